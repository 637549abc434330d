"""Irregular plans and time-of-day schedules, checked on SUMO's signal log."""

from itertools import pairwise
from pathlib import Path

import pytest
from lxml import etree
from scenario_helpers import format_program, write_crossroads
from signal_helpers import audit_plan, get_kinds, make_log, make_plan, make_signal
from signal_log_helpers import ALWAYS_HOLD, ALWAYS_SWITCH, LoggedEpisode

import traffic_rl
from traffic_rl.control.factory import get_default_names
from traffic_rl.errors import InputError
from traffic_rl.scenario.plans import Phase
from traffic_rl.signals.model_builder import build_signal_model
from traffic_rl.signals.timing import Timing

NORTH_LEFT_LINK = 2
EAST_THROUGH_LINK = 4
NEMA_PHASE_LINKS = {1: 11, 2: 4, 4: 1, 5: 5, 6: 10, 8: 7}
NEMA_MAX_GREENS_S = {1: 15, 2: 35, 4: 25, 5: 8, 6: 42, 8: 25}


def format_stage_program(name, *states, green_s=20):
    """Return a tlLogic in which each of `states` is followed by a yellow and an all-red."""
    phases = []
    for state in states:
        phases += [(green_s, state), (3, state.replace("G", "y").replace("g", "y")), (2, "r" * len(state))]
    return format_program(*phases, name=name)


def format_schedule(start_program, *switches):
    """Return a WAUT for signal "C". Each of `switches` is (time_s, program id)."""
    body = "".join(f'<wautSwitch time="{time_s}" to="{name}"/>' for time_s, name in switches)
    return (
        f'<WAUT id="w" startProg="{start_program}" refTime="0">{body}</WAUT><wautJunction wautID="w" junctionID="C"/>'
    )


def format_coordinated_nema_program(controller_type, cycle_s):
    logic = etree.Element("tlLogic", id="C", type="NEMA", programID="nema", offset="10")
    parameters = {
        "ring1": "1,2,0,4",
        "ring2": "5,6,0,8",
        "barrierPhases": "4,8",
        "coordinatePhases": "2,6",
        "coordinate-mode": "true",
        "total-cycle-length": str(cycle_s),
        "controllerType": controller_type,
        "maxRecall": "1,2,4,5,6,8",
        "ignore-errors": "true",
    }
    for key, value in parameters.items():
        etree.SubElement(logic, "param", key=key, value=value)
    for number, link in NEMA_PHASE_LINKS.items():
        state = "".join("G" if index == link else "r" for index in range(12))
        attributes = {"maxDur": str(NEMA_MAX_GREENS_S[number]), "yellow": "3", "red": "2", "vehext": "2"}
        etree.SubElement(logic, "phase", attributes, duration="99", minDur="5", name=str(number), state=state)
    return etree.tostring(logic, encoding="unicode")


def write_turn_lane_connections(path):
    """Write connections that give each of the three lanes of each approach a single movement."""
    connections = "".join(
        f'<connection from="{leg}C" to="C{"NESW"[(index + 3 - lane) % 4]}" fromLane="{lane}" toLane="{lane}"/>'
        for index, leg in enumerate("NESW")
        for lane in range(3)
    )
    Path(path).write_text(f"<connections>{connections}</connections>")


def list_green_starts_s(episode, link):
    return [
        time_s
        for (_, old_state), (time_s, new_state) in pairwise(episode.read_states())
        if new_state[link] in "Gg" and old_state[link] not in "Gg"
    ]


NO_TURNS_PROGRAM = format_stage_program("am", "GGrrrrGGrrrr", "rrrGGrrrrGGr")
TURNS_PROGRAM = format_stage_program("day", "GGgrrrGGgrrr", "rrrGGgrrrGGg")


@pytest.mark.parametrize("controller", [ALWAYS_HOLD, "pretrained", "lookahead", "actuated"])
def test_link_is_served_only_while_its_program_is_active(controller):
    additional = NO_TURNS_PROGRAM + TURNS_PROGRAM + format_schedule("am", (100, "day"), (300, "am"))
    demand = '<flow id="left" from="NC" to="CE" begin="100" end="200" period="20"/>'
    config = write_crossroads("s", demand, additional=additional, config='<end value="450"/>')
    episode = LoggedEpisode(config, controller, begin=0)
    green_starts_s = list_green_starts_s(episode, NORTH_LEFT_LINK)
    assert 100 <= green_starts_s[0] <= 220
    assert green_starts_s[-1] < 320
    assert episode.violations == []
    assert episode.metrics["arrived"] == 5
    assert episode.layout.stage_counts.tolist() == [4]

    # Rules 1 to 4 hold across both changes. `episode.violations` covers rule 5, which depends on the controller.
    log = make_log([Phase(end_s - time_s, state) for (time_s, state), (end_s, _) in pairwise(episode.read_states())])
    programs = episode.layout.scenario.programs["C"]
    later_plans = [(100, programs["day"]), (300, programs["am"])]
    violations = audit_plan(log, episode.layout.signals[0].signal, programs["am"], Timing(), later_plans)
    assert get_kinds(violations) <= {"maximum wait"}


def test_mask_follows_the_active_program_and_inspect_lists_both():
    config = write_crossroads("s", additional=NO_TURNS_PROGRAM + TURNS_PROGRAM + format_schedule("am", (20, "day")))
    env = traffic_rl.parallel_env(config, decision_interval=10)
    env.reset(seed=1)
    masks = []
    for _ in range(2):
        observations, *_ = env.step({"C": 0})
        masks.append(observations["C"]["action_mask"].tolist())
    env.close()
    assert masks == [[1, 1, 0, 0], [0, 0, 1, 1]]
    assert traffic_rl.inspect(config, out="out").tables["stages"].programs.tolist() == ["am", "am", "day", "day"]
    with pytest.raises(InputError, match="the change from program 'am' to 'day' may keep a link red"):
        traffic_rl.inspect(config, out="rejected", max_wait=25)


@pytest.mark.parametrize("controller", [ALWAYS_SWITCH, "actuated"], ids=["always-switch", "actuated"])
def test_signal_is_controlled_only_while_it_is_switched_on(controller):
    additional = TURNS_PROGRAM + format_schedule("off", (60, "day"), (160, "off"), (240, "day"))
    episode = LoggedEpisode(write_crossroads("s", additional=additional), controller)
    first_off_s, second_off_s = [time_s for time_s, state in episode.read_states() if set(state) <= set("oO")]
    assert first_off_s == 0
    assert 160 <= second_off_s <= 180
    assert max(list_green_starts_s(episode, EAST_THROUGH_LINK)) > 240
    assert episode.violations == []
    if controller is ALWAYS_SWITCH:
        assert episode.read_states()[1:3] == [(60, "y" * 12), (64, "r" * 12)]
        assert set(episode.measure_durations("GGgrrrGGgrrr")) == {5}


def test_unreachable_phases_yield_no_stage_and_no_clearance():
    phases = [(20, "Gr"), (3, "yr"), (20, "rG"), (3, "ry", 'next="0"'), (9, "GG"), (6, "yy"), (9, "rr")]
    episode = LoggedEpisode(write_crossroads("s", one_way=True, additional=format_program(*phases, kind="actuated")))
    assert {state for _, state in episode.read_states()} == {"Gr", "yr", "rG", "ry"}
    assert set(episode.measure_durations("yr")) == {3}
    assert episode.violations == []


def test_plan_without_clearance_gets_a_computed_yellow_except_under_existing():
    config = write_crossroads("s", one_way=True, additional=format_program((30, "Gr"), (30, "rG")))
    for controller in ("fixed", "actuated", "greedy"):
        episode = LoggedEpisode(config, controller)
        assert set(episode.measure_durations("yr")) == {4}
        assert set(episode.measure_durations("ry")) == {4}
        assert episode.violations == []
    assert "computed yellow of 4 s" in episode.layout.notes[0]
    assert "existing" in get_default_names(episode.layout)
    violations = [(row["time_s"], row["kind"]) for row in LoggedEpisode(config, "existing").violations]
    assert violations == [(time_s, "no clearance") for time_s in range(30, 300, 30)]


def test_all_red_option_that_shortens_a_clearance_without_yellow_adds_a_yellow():
    model = build_signal_model(make_signal(2, [(0, 1)]), make_plan("30 Gr, 4 rr, 30 rG, 4 rr"), Timing(all_red=1), 1)
    assert model.transitions[0, 1].states == ((0, "yr"), (3, "rr"), (4, "rG"))


def test_walk_that_ends_as_a_foe_starts_gets_its_crossing_time():
    signal = make_signal(2, [(0, 1)], crossings=[1])
    plan = make_plan("30 Gr, 3 yr, 10 rG")
    assert build_signal_model(signal, plan, Timing(), 1).transitions[1, 0].states == ((0, "rr"), (12, "Gr"))
    assert get_kinds(audit_plan(make_log(plan.phases, 2), signal, plan, Timing())) == {"pedestrian clearance"}


def test_protected_turn_keeps_its_planned_yellow_and_all_red():
    signal = make_signal(3, [(0, 1), (0, 2), (1, 2)])
    plan = make_plan("12 rGr, 3 ryr, 1 rrr, 30 Ggr, 4 yyr, 2 rrr, 20 rrG, 4 rry, 2 rrr")
    transitions = build_signal_model(signal, plan, Timing(), 1).transitions
    assert transitions[0, 1].states == ((0, "ryr"), (3, "rrr"), (4, "Ggr"))
    assert transitions[1, 2].states == ((0, "yyr"), (4, "rrr"), (6, "rrG"))
    log_without_all_red = make_log(make_plan("12 rGr, 4 ryr, 30 Ggr").phases)
    (violation,) = audit_plan(log_without_all_red, signal, plan, Timing())
    assert (violation.kind, violation.shown_s, violation.limit_s) == ("all-red", 0, 1)


def test_stage_with_a_short_walk_is_not_part_of_a_clearance():
    signal = make_signal(4, [(0, 1), (0, 2), (1, 2), (0, 3), (1, 3)], crossings=[3])
    plan = make_plan("20 Grrr, 3 yrrr, 2 rrrr, 3 rrGG, 22 rrGr, 3 rryr, 2 rrrr, 20 rGrr, 3 ryrr, 2 rrrr")
    model = build_signal_model(signal, plan, Timing(), 1)
    assert model.transitions[0, 2].states == ((0, "yrrr"), (3, "rrrr"), (5, "rGrr"))


@pytest.mark.parametrize(
    ("controller_type", "cycle_s", "timing_options"),
    [("TS2", 90, {}), ("Type170", 90, {}), ("Type170", 100, {}), ("TS2", 90, {"yellow": 4, "all_red": 3})],
)
def test_fixed_keeps_the_cycle_and_offset_of_a_coordinated_nema_plan(controller_type, cycle_s, timing_options):
    write_turn_lane_connections("lanes.xml")
    additional = format_coordinated_nema_program(controller_type, cycle_s)
    config = write_crossroads("s", lanes=3, additional=additional, netconvert=["-x", "../lanes.xml"])
    existing_episode = LoggedEpisode(config, "existing", end=400, **timing_options)
    fixed_episode = LoggedEpisode(config, "fixed", end=400, **timing_options)
    for link in NEMA_PHASE_LINKS.values():
        green_starts_s = list_green_starts_s(fixed_episode, link)[-2:]
        assert green_starts_s == list_green_starts_s(existing_episode, link)[-2:]
        assert green_starts_s[1] - green_starts_s[0] == cycle_s


@pytest.mark.parametrize("controller", ["greedy", "lookahead"])
def test_sumo_runs_a_scheduled_program_that_has_one_stage(controller):
    night_program = format_stage_program("night", "GGgrrrGGgrrr", green_s=40)
    additional = TURNS_PROGRAM + night_program + format_schedule("day", (40, "night"), (150, "day"))
    episode = LoggedEpisode(write_crossroads("s", additional=additional), controller, end=220)
    green_starts_s = list_green_starts_s(episode, EAST_THROUGH_LINK)
    assert [time_s for time_s in green_starts_s if 46 < time_s < 150] == []
    assert max(green_starts_s) > 150
    assert episode.violations == []
    assert "SUMO runs program 'night' while it is in force" in episode.layout.notes[1]
