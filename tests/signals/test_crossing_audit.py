from signal_helpers import audit_plan, make_log, make_plan, make_signal

from traffic_rl.signals.timing import Timing


def test_audit_requires_crossing_time_although_a_non_foe_starts_when_the_walk_ends():
    signal = make_signal(4, foes=[(0, 2), (1, 2), (3, 2)], crossings=[3])
    plan = make_plan("20 GrrG, 15 GGrr, 1 yyrr, 20 rrGr, 3 rryr")

    def list_violations(second_stage_s):
        phases = make_plan(f"7 GrrG, {second_stage_s} GGrr, 1 yyrr, 5 rrGr, 3 rryr").phases
        return [
            (item.kind, item.link, item.other_link) for item in audit_plan(make_log(phases), signal, plan, Timing())
        ]

    assert list_violations(5) == [("pedestrian clearance", 2, 3)]  # 6 s, where 12 m take 11.2 s.
    assert list_violations(11) == []
