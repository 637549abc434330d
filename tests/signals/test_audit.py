"""The audit detects each kind of violation, and reports no false positives."""

import ast
from pathlib import Path

import pytest
from signal_helpers import audit_plan, get_kinds, make_log, make_plan, make_signal

from traffic_rl.signals import audit as audit_package
from traffic_rl.signals.audit.checks import RULE_NUMBERS, ViolationKind, audit_log
from traffic_rl.signals.audit.plan_reader import derive_constraints
from traffic_rl.signals.timing import Timing

# Links: a through movement, the left turn that crosses it, the side street, and a crossing over the first two.
SIGNAL = make_signal(4, [(0, 1), (0, 2), (1, 2), (0, 3), (1, 3)], crossings=[3])
PLAN = "1 uurr, 30 Ggrr, 3 ygrr, 1 rgrr, 8 rGrr, 3 ryrr, 1 rrrr, 1 rrur, 20 rrGG 12, 6 rrGr, 3 rryr, 1 rrrr"
# By kind of violation: phases of PLAN, the replacement that causes it, and the other kinds that this also causes.
MUTATIONS = {
    "greens together": ("30 Ggrr", "30 GGrr, 1 Ggrr", {"protected to permissive", "all-red"}),
    "yellow": ("3 ryrr, 1 rrrr", "2 ryrr, 2 rrrr", set()),
    "all-red": ("3 rryr, 1 rrrr", "3 rryr, 0.5 rrrr", set()),
    "no clearance": ("3 ryrr, 1 rrrr, 1 rrur", "1 rrur", {"yellow", "all-red"}),
    "red-amber": ("1 rrur", "1 rrrr", set()),
    "protected to permissive": ("8 rGrr", "8 rGrr, 1 rgrr", set()),
    "yellow trap": ("3 ygrr, 1 rgrr, 8 rGrr, 3 ryrr", "3 Gyrr, 9 Grrr, 3 yrrr", set()),
    "minimum green": ("30 Ggrr", "4 Ggrr", set()),
    "walk": ("20 rrGG 12, 6 rrGr", "6 rrGG, 20 rrGr", set()),
    "pedestrian clearance": ("6 rrGr", "5 rrGr", set()),
    "maximum wait": ("30 Ggrr", "130 Ggrr", set()),
}


def audit_phases(displayed_phases, plan=PLAN, signal=SIGNAL, timing=None, later_plans=()):
    """Audit three cycles of `displayed_phases` against `plan`. Both are in the format of `make_plan`."""
    log = make_log(make_plan(displayed_phases).phases, cycle_count=3)
    return audit_plan(log, signal, make_plan(plan), timing or Timing(), later_plans)


def test_unmodified_plan_has_no_violation():
    assert audit_phases(PLAN) == []


@pytest.mark.parametrize("kind", ViolationKind)
def test_each_violation_kind_is_detected(kind):
    original, replacement, side_effects = MUTATIONS[kind]
    assert get_kinds(audit_phases(PLAN.replace(original, replacement))) - side_effects == {kind}
    assert kind in RULE_NUMBERS


def test_violation_records_time_links_and_durations():
    violation = audit_phases(PLAN.replace("6 rrGr", "5 rrGr"))[0]
    assert violation.time_s == 78
    assert (violation.link, violation.other_link) == (0, 3)
    assert (violation.shown_s, violation.limit_s) == (10, 11)


def test_stated_minimum_green_is_enforced():
    violations = audit_phases(PLAN.replace("20 rrGG 12, 6 rrGr", "11 rrGG, 6 rrGr"))
    assert {violation.limit_s for violation in violations} == {12}


def test_gap_that_contains_a_stage_is_not_a_clearance():
    without_turn_stage = PLAN.replace("3 ygrr, 1 rgrr, 8 rGrr, 3 ryrr", "3 yyrr")
    assert audit_phases(without_turn_stage) == []
    assert get_kinds(audit_phases(without_turn_stage.replace("3 yyrr, 1 rrrr", "3 yyrr"))) == {"all-red"}


def test_inner_link_green_of_a_joined_signal_is_a_clearance():
    signal = make_signal(3, [(1, 2)])
    plan = "30 GGr, 3 yGr, 7 rGr, 3 ryr, 2 rrr, 20 rrG, 3 rry, 2 rrr"
    assert get_kinds(audit_phases(plan.replace("3 yGr, 7 rGr, 3 ryr", "3 yyr"), plan, signal)) == {"all-red"}


def test_all_red_of_a_plan_without_yellow_is_enforced():
    signal = make_signal(2, [(0, 1)])
    plan = "30 Gr, 4 rr, 30 rG, 4 rr"
    assert audit_phases(plan, plan, signal) == []
    assert get_kinds(audit_phases(plan.replace("4 rr", "3 rr"), plan, signal)) == {"all-red"}


def test_timing_options_and_later_programs_tighten_the_constraints():
    assert get_kinds(audit_phases(PLAN, timing=Timing(yellow=4))) == {"yellow", "all-red"}
    assert get_kinds(audit_phases(PLAN, timing=Timing(max_wait=40))) == {"maximum wait"}
    longer_yellow_plan = make_plan(PLAN.replace("3 ryrr", "5 ryrr"))
    assert "yellow" in get_kinds(audit_phases(PLAN, later_plans=[(60, longer_yellow_plan)]))


def test_planned_short_green_and_long_red_are_exempt_when_sumo_runs_the_program():
    signal = make_signal(2, [(0, 1)])
    plan = make_plan("200 Gr, 3 yr, 2 rG, 3 ry")
    log = make_log(plan.phases, cycle_count=3)
    assert audit_log(log, derive_constraints(signal, plan), Timing(), program_step_s=1) == []
    assert get_kinds(audit_plan(log, signal, plan, Timing())) == {"minimum green"}


def test_wait_runs_from_the_later_of_stop_and_red_until_green():
    log = make_log(make_plan("30 Gr, 3 yr, 30 rG, 3 ry").phases, cycle_count=2)
    samples = [(0, 45, 40), (1, 75, 50), (0, 70, 10)]  # The last vehicle is stopped at a green.
    assert sorted(log.compute_waits_s(samples)) == [0, 0, 26, 33]


def test_audit_imports_no_transition_logic():
    trees = [ast.parse(path.read_bytes()) for path in Path(audit_package.__file__).parent.glob("*.py")]
    modules = {node.module for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    signal_modules = {module for module in modules if module.startswith("traffic_rl.signals")}
    assert {module for module in signal_modules if ".audit" not in module} == {"traffic_rl.signals.timing"}
