"""Pedestrians and other road users are detected, served and measured; failures are flagged."""

import os
from contextlib import closing

import pytest
from lxml import etree
from scenario_helpers import format_program, write_crossroads
from signal_log_helpers import ALWAYS_HOLD, LoggedEpisode

from traffic_rl.control.protocol import ControllerSpec
from traffic_rl.env.episode import Episode
from traffic_rl.env.options import LayoutOptions, load_layout
from traffic_rl.env.reward import TimeLossReward
from traffic_rl.evaluation.comparison import create_local_executor, evaluate_episodes
from traffic_rl.evaluation.episodes import EpisodeSpec
from traffic_rl.scenario.plans import Phase, Plan
from traffic_rl.scenario.sumo_tools import get_sumo_home
from traffic_rl.simulation.config import SimulationConfig
from traffic_rl.simulation.simulator import load_libsumo

CROSSINGS = ["--sidewalks.guess", "--crossings.guess"]
# The first stage is north-south, so a pedestrian from west to east has a red.
PEDESTRIAN = '<person id="p" depart="0" departPos="190"><walk from="WC" to="CE" arrivalPos="10"/></person>'
PLAN = format_program((30, "Gr"), (3, "yr"), (2, "rr"), (30, "rG"), (3, "ry"), (2, "rr"))


def test_waiting_pedestrian_is_detected_and_counts_in_reward():
    layout = load_layout(write_crossroads("s", PEDESTRIAN, netconvert=CROSSINGS))
    with closing(Episode(layout, SimulationConfig(1))) as episode:
        for _ in range(40):
            episode.step()
        assert episode.reading.sum() == 1
        assert TimeLossReward(episode).reward().tolist() == [-1]


def test_pedestrian_is_served_and_measured_under_any_controller():
    config = write_crossroads("s", PEDESTRIAN, netconvert=CROSSINGS)
    holding = LoggedEpisode(config, ALWAYS_HOLD)
    greedy = LoggedEpisode(config, "greedy")
    walk = next(etree.parse(holding.output_directory / "tripinfo.xml").iter("walk"))
    assert (holding.metrics["pedestrians"], holding.violations) == (1, [])
    assert 100 < holding.metrics["mean_pedestrian_wait_s"] == float(walk.get("waitingTime")) <= 120
    assert holding.metrics["longest_wait_s"] == pytest.approx(holding.metrics["mean_pedestrian_wait_s"], abs=2)
    assert greedy.metrics["mean_pedestrian_wait_s"] < 15


def test_pedestrian_waiting_at_end_is_counted():
    metrics = LoggedEpisode(write_crossroads("s", PEDESTRIAN, netconvert=CROSSINGS), ALWAYS_HOLD, end=80).metrics
    assert (metrics["pedestrians"], metrics["mean_pedestrian_wait_s"]) == (
        1,
        pytest.approx(metrics["longest_wait_s"], abs=2),
    )
    assert metrics["longest_wait_s"] > 60


@pytest.mark.parametrize("vehicle_class", ["bicycle", "bus", "tram"])
def test_every_vehicle_class_is_detected_and_served(vehicle_class):
    demand = f'<vType id="t" vClass="{vehicle_class}"/><trip id="a" type="t" depart="0" from="WC" to="CE"/>'
    config = write_crossroads("s", demand, one_way=True, additional=PLAN)
    assert LoggedEpisode(config, "greedy").metrics["mean_delay_s"] < 20
    assert LoggedEpisode(config, ALWAYS_HOLD).metrics["mean_delay_s"] > 60


def test_longest_red_and_wait_are_measured():
    demand = '<trip id="a" depart="0" from="WC" to="CE"/>'
    episode = LoggedEpisode(write_crossroads("s", demand, one_way=True, additional=PLAN), ALWAYS_HOLD)
    expected_wait_s = float(
        next(etree.parse(episode.output_directory / "tripinfo.xml").iter("tripinfo")).get("waitingTime")
    )
    assert (episode.metrics["longest_red_s"], episode.metrics["longest_wait_s"]) == (
        120,
        pytest.approx(expected_wait_s, abs=1),
    )


def test_evaluation_reports_program_that_violates_safety_rules():
    phases = [Phase(150, "Gr"), Phase(1, "yr"), Phase(20, "rG"), Phase(3, "ry"), Phase(2, "rr")]
    unsafe = ControllerSpec("unsafe", programs={"C": [Plan("C", tuple(phases))]})
    episode = LoggedEpisode(write_crossroads("s", one_way=True, additional=PLAN), unsafe, end=200)
    assert [(row["time_s"], row["rule"], row["kind"]) for row in episode.violations] == [
        (150, 2, "yellow"),
        (151, 2, "all-red"),
        (151, 5, "maximum wait"),
    ]
    assert episode.metrics["violations"] == 3


class InterlockBypassingController:
    """Holds the current stage, and at step 20 sets conflicting greens directly in SUMO."""

    def __init__(self, layout, seed):
        pass

    def select_stages(self, observation):
        if observation.step == 20:
            load_libsumo().trafficlight.setRedYellowGreenState("C", "GG")
        return observation.stage.copy()


def test_evaluation_reports_controller_that_bypasses_interlock():
    controller = ControllerSpec("bypass", InterlockBypassingController)
    episode = LoggedEpisode(write_crossroads("s", one_way=True, additional=PLAN), controller, end=40)
    assert [(row["signal"], row["time_s"], row["rule"]) for row in episode.violations] == [("C", 20, 1)]


class FailureInjectingController:
    """Holds the current stage. At step 30, it ends the process for seed 1 and stops a vehicle for seed 2."""

    def __init__(self, layout, seed):
        self._seed = seed

    def select_stages(self, observation):
        if observation.step == 30 and self._seed == 1:
            os._exit(1)
        if observation.step == 30 and self._seed == 2:
            vehicles = load_libsumo().vehicle
            vehicles.setSpeed(vehicles.getIDList()[-1], 0)
        return observation.stage.copy()


def test_crash_and_gridlock_are_flagged_and_other_episodes_are_kept():
    layout = load_layout(write_crossroads("s", one_way=True, additional=PLAN), LayoutOptions(end=800))
    specs = [EpisodeSpec(ControllerSpec("failing", FailureInjectingController), seed) for seed in (1, 2, 3)]
    episodes = evaluate_episodes(layout, specs, create_local_executor(1))["episodes"]
    assert episodes.crashed.tolist() == [True, False, False]
    assert episodes.gridlocked[1:].tolist() == [True, False]
    assert episodes.mean_delay_s[1] > episodes.mean_delay_s[2] > 0


@pytest.mark.parametrize("controller", ["fixed", "random", "greedy"])
@pytest.mark.parametrize(("name", "end"), [("fokr_bs_demo", "15:3:0"), ("fkk_in", 180)])
def test_field_plans_run_without_a_violation(name, end, controller):
    episode = LoggedEpisode(get_sumo_home() / "tools" / "game" / f"{name}.sumocfg", controller, end=end)
    assert (episode.violations, episode.layout.uncontrolled) == ([], {})
    assert (episode.metrics["pedestrians"] > 0) == (name == "fokr_bs_demo")
