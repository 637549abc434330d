"""The signal states that SUMO displays under control, and the provenance of an evaluation, checked on the outputs."""

import hashlib
import json
from pathlib import Path

import numpy as np
import pytest
from scenario_helpers import format_program, write_crossroads, write_scenario
from signal_log_helpers import LoggedEpisode, read_signal_states

import traffic_rl
from traffic_rl.control.protocol import ControllerSpec
from traffic_rl.scenario.sumo_tools import run_program

PHASES = [(30, "Gr"), (3, "yr"), (2, "rr"), (30, "rG"), (3, "ry"), (2, "rr")]
JUNCTION_SPACING_M = 200
DEFAULT_LEG_OFFSETS_M = [(0, 200), (0, -200)]


class LastActionController:
    """Requests the last index of the padded action space from every signal."""

    def __init__(self, layout, seed):
        self._requests = np.full(len(layout.ids), layout.stages - 1)

    def select_stages(self, observation):
        return self._requests


def write_two_link_junction(phases=PHASES, **crossroads_options):
    return write_crossroads("s", one_way=True, additional=format_program(*phases), **crossroads_options)


def write_street(junction_ids, level_crossing_ids=(), leg_offsets_m=None):
    """Write a street from W to E through `junction_ids`, each with side legs. Those of a level crossing are railways.

    `leg_offsets_m` has, by junction id, the (x, y) offsets of the ends of its legs.
    """
    node_ids = ["W", *junction_ids, "E"]
    nodes = ""
    edges = ""
    demand = '<vType id="train" vClass="rail"/>'
    for index, node_id in enumerate(node_ids):
        x_m = JUNCTION_SPACING_M * index
        if index > 0:
            edges += f'<edge id="123#{index}" from="{node_ids[index - 1]}" to="{node_id}"/>'
            edges += f'<edge id="-123#{index}" from="{node_id}" to="{node_ids[index - 1]}"/>'
        if node_id not in junction_ids:
            nodes += f'<node id="{node_id}" x="{x_m}" y="0" type="priority"/>'
            continue
        is_level_crossing = node_id in level_crossing_ids
        node_type = "rail_crossing" if is_level_crossing else "traffic_light"
        permissions = ' allow="rail"' if is_level_crossing else ""
        nodes += f'<node id="{node_id}" x="{x_m}" y="0" type="{node_type}"/>'
        for leg_index, (dx_m, dy_m) in enumerate((leg_offsets_m or {}).get(node_id, DEFAULT_LEG_OFFSETS_M)):
            leg_id = f"{index}{leg_index}"
            nodes += f'<node id="leg{leg_id}" x="{x_m + dx_m}" y="{dy_m}"/>'
            edges += f'<edge id="in{leg_id}" from="leg{leg_id}" to="{node_id}"{permissions}/>'
            edges += f'<edge id="out{leg_id}" from="{node_id}" to="leg{leg_id}"{permissions}/>'
        if is_level_crossing:
            demand += f'<flow id="t" type="train" from="in{index}0" to="out{index}1" end="300" period="100"/>'
        else:
            demand += f'<flow id="s{index}" from="in{index}0" to="-123#1" end="300" period="20"/>'
    demand += f'<flow id="main" from="123#1" to="123#{len(node_ids) - 1}" end="300" period="8"/>'
    return write_scenario("s", nodes, edges, demand)


def test_all_red_is_displayed_in_full_and_is_not_an_action():
    episode = LoggedEpisode(write_two_link_junction())
    assert episode.layout.stage_counts.tolist() == [2]
    assert set(episode.measure_durations("rr")) == {2}


def test_every_transition_has_its_yellow():
    episode = LoggedEpisode(write_two_link_junction(), end=51)
    assert episode.measure_durations("yr") == [3, 3, 3]
    assert episode.measure_durations("ry") == [3, 3]


@pytest.mark.parametrize("step_s", [0.1, 0.3])
def test_clearance_durations_are_independent_of_the_step_length(step_s):
    episode = LoggedEpisode(write_two_link_junction(config=f'<end value="100"/><step-length value="{step_s}"/>'))
    all_reds_s = episode.measure_durations("rr")
    assert set(episode.measure_durations("yr")) == {3}
    assert all(2 <= duration_s < 2 + step_s for duration_s in all_reds_s)
    assert len(all_reds_s) == pytest.approx(9, abs=1)
    assert episode.metrics["violations"] == 0


def test_stated_minimum_green_is_kept():
    phases = [(duration_s, state, 'minDur="12"' if "G" in state else "") for duration_s, state in PHASES]
    episode = LoggedEpisode(write_two_link_junction(phases))
    assert set(episode.measure_durations("Gr") + episode.measure_durations("rG")) == {12}


def test_uncontrolled_signal_runs_as_in_plain_sumo():
    config = write_street(["A", "B"])
    episode = LoggedEpisode(config, signals="A")
    Path("log.xml").write_text('<additional><timedEvent type="SaveTLSSwitchStates" dest="plain.xml"/></additional>')
    run_program("sumo", ["-c", config, "-a", "log.xml", "-X", "never"])
    assert episode.layout.uncontrolled == {"B": "it is not named in --signals"}
    assert episode.read_states("B") == read_signal_states("plain.xml", "B")
    assert len(episode.read_states("A")) > 2 * len(read_signal_states("plain.xml", "A")) > 10


def test_level_crossing_is_not_an_agent_and_closes_for_trains():
    episode = LoggedEpisode(write_street(["A", "X"], level_crossing_ids=["X"]))
    assert episode.layout.ids == ["A"]
    assert episode.layout.uncontrolled == {"X": "it is a level crossing"}
    assert "".join(state[0] for _, state in episode.read_states("X")).count("yr") == 3


def test_pedestrian_clearance_is_not_a_stage():
    episode = LoggedEpisode(write_crossroads("s", netconvert=["--sidewalks.guess", "--crossings.guess"]))
    (model,) = episode.layout.signals
    assert len(model.stages) == 2
    assert episode.metrics["violations"] == 0
    for stage in model.stages:
        clearance_phase = model.plan.phases[stage.phase_indices[-1] + 1]
        assert set(episode.measure_durations(stage.state)) == {7}
        assert set(episode.measure_durations(clearance_phase.state)) == {clearance_phase.duration_s} == {5}


def test_last_loaded_program_defines_the_baseline_and_the_stages():
    config = write_two_link_junction([(17, "rG"), (4, "ry"), (11, "Gr"), (4, "yr")])
    fixed_episode = LoggedEpisode(config, "fixed")
    assert [stage.state for stage in fixed_episode.layout.signals[0].stages] == ["rG", "Gr"]
    assert set(fixed_episode.measure_durations("Gr")) == {11}
    assert set(LoggedEpisode(config).measure_durations("yr")) == {4}


def test_arbitrary_signal_ids_are_supported():
    signal_ids = ["1", "10", "GS_cluster_1_2", "-123#0"]
    episode = LoggedEpisode(write_street(signal_ids), "greedy")
    assert episode.layout.ids == sorted(signal_ids)
    assert episode.metrics["violations"] == 0
    assert all(len(episode.read_states(signal_id)) > 10 for signal_id in signal_ids)


def test_padded_action_is_never_applied():
    five_legs_and_t = {"A": [(0, 200), (-120, -160), (120, -160)], "T": [(0, 200)]}
    config = write_street(["A", "T"], leg_offsets_m=five_legs_and_t)
    episode = LoggedEpisode(config, ControllerSpec("last-action", LastActionController))
    assert episode.layout.stage_counts[0] > episode.layout.stage_counts[1]
    first_change_s, _ = episode.read_states("T")[1]
    assert first_change_s > 100  # T holds its stage until the maximum wait forces a transition.
    assert episode.metrics["violations"] == 0
    assert LoggedEpisode(config, "random").metrics["violations"] == 0


def test_versions_settings_and_input_hashes_are_saved():
    traffic_rl.evaluate(write_two_link_junction(), "fixed", 7, out="out", yellow=4, end=60)
    provenance = json.loads(Path("out/evaluation.json").read_bytes())
    (scenario,) = provenance["scenarios"]
    assert {"traffic-rl", "libsumo", "python"} <= provenance["versions"].keys()
    assert provenance["timing"]["yellow"] == 4
    assert provenance["seeds"] == [7]
    assert scenario["end_s"] == 60
    for name in ("n.net.xml", "n.rou.xml", "n.add.xml"):
        assert scenario["sha256"][name] == hashlib.sha256(Path("s", name).read_bytes()).hexdigest()
