from pathlib import Path
from statistics import median

import pytest
from scenario_helpers import format_program, write_crossroads
from signal_log_helpers import LoggedEpisode

TWO_STAGES = [(30, "Gr"), (3, "yr"), (2, "rr"), (30, "rG"), (3, "ry"), (2, "rr")]
END_CONFIG = '<end value="600"/>'


def format_flow(origin, destination, vehicles_per_hour):
    route = f'id="{origin}{destination}" from="{origin}C" to="C{destination}"'
    return f'<flow {route} end="600" vehsPerHour="{vehicles_per_hour}" departLane="best" departSpeed="max"/>'


def write_one_way_crossroads(demand, phases=TWO_STAGES):
    return write_crossroads("s", demand, one_way=True, additional=format_program(*phases), config=END_CONFIG)


@pytest.mark.parametrize("max_wait", [60, 120])
def test_empty_side_street_gets_minimum_green_only_at_max_wait(max_wait):
    episode = LoggedEpisode(write_one_way_crossroads(format_flow("W", "E", 600)), "actuated", max_wait=max_wait)
    assert set(episode.measure_durations("Gr")) == {5}
    assert all(max_wait - 2 <= red_s <= max_wait for red_s in episode.measure_durations("r", slice(0, 1)))
    assert not episode.violations


def test_single_vehicle_on_side_street_is_served_immediately():
    main_flow = format_flow("W", "E", 300).replace("end=", 'begin="41" end=')
    config = write_one_way_crossroads('<trip id="car" depart="40" from="NC" to="CS"/>' + main_flow)
    assert LoggedEpisode(config, "actuated").metrics["longest_wait_s"] <= 12


def test_green_extends_with_demand_up_to_stated_maximum():
    phases = [(30, "Gr", 'minDur="8" maxDur="20"'), *TWO_STAGES[1:]]
    demand = format_flow("N", "S", 1800) + format_flow("W", "E", 400)
    episode = LoggedEpisode(write_one_way_crossroads(demand, phases), "actuated")
    assert set(episode.measure_durations("Gr")[2:]) == {20}
    assert max(episode.measure_durations("rG")) < 20


def test_shared_left_and_through_lane_extends_green():
    """SUMO's built-in gap logic drops this lane's loop, because its left turn is permissive."""
    demand = format_flow("W", "N", 1300) + format_flow("N", "S", 500)
    episode = LoggedEpisode(write_crossroads("s", demand, lanes=2, config=END_CONFIG), "actuated")
    (model,) = episode.layout.signals
    link_indices = {link.direction: link.index for link in model.signal.connections if link.source == "WC_1"}
    assert len(link_indices) == 2
    (state,) = (stage.state for stage in model.stages if stage.state[link_indices["l"]] == "g")
    assert median(episode.measure_durations(state)) > 30


def test_stage_without_call_is_skipped():
    demand = format_flow("W", "E", 500) + format_flow("N", "S", 500)
    config = write_crossroads("s", demand, config=END_CONFIG, netconvert=["--tls.layout", "incoming"])
    episode = LoggedEpisode(config, "actuated")
    green_counts = sorted(len(episode.measure_durations(stage.state)) for stage in episode.layout.signals[0].stages)
    assert len(green_counts) == 4
    assert green_counts[1] <= 7
    assert green_counts[2] >= 14
    assert not episode.violations


@pytest.mark.parametrize("controller", ["actuated", "greedy"])
def test_cyclic_order_responds_to_call_beyond_next_stage(controller):
    trips = '<trip id="N" depart="0" from="NC" to="CS"/><trip id="S" depart="5" from="SC" to="CN"/>'
    config = write_crossroads("s", trips, netconvert=["--tls.layout", "incoming"])
    assert LoggedEpisode(config, controller, order="cyclic").metrics["longest_wait_s"] < 25


def test_stages_are_omitted_if_full_cycle_exceeds_max_wait():
    assert not LoggedEpisode("grid4x4", "actuated", end=300, max_wait=45, signals="B1").violations


def test_stage_with_several_phases_gets_sum_of_their_minimums():
    phases = [(10, "Gr", 'minDur="4"'), (20, "Gr", 'minDur="8"'), *TWO_STAGES[1:]]
    episode = LoggedEpisode(write_one_way_crossroads(format_flow("W", "E", 600), phases), "actuated")
    assert set(episode.measure_durations("Gr")) == {12}


def test_push_button_calls_crossing_and_walk_time_is_kept():
    pedestrians = '<personFlow id="p" end="500" period="70"><walk from="WC" to="CE"/></personFlow>'
    config = write_crossroads(
        "s",
        format_flow("N", "S", 400) + pedestrians,
        length=40,
        config=END_CONFIG,
        netconvert=["--sidewalks.guess", "--crossings.guess", "--bikelanes.guess"],
    )
    episode = LoggedEpisode(config, "actuated")
    assert episode.metrics["pedestrians"] == 8
    assert episode.metrics["mean_pedestrian_wait_s"] < 25
    assert not episode.violations


def test_nema_signal_has_no_violations_and_less_delay_than_fixed():
    connections = "".join(
        f'<connection from="{origin}C" to="C{"NESW"[(leg + 3 - lane) % 4]}" fromLane="{lane}" toLane="{lane}"/>'
        for leg, origin in enumerate("NESW")
        for lane in range(3)
    )
    Path("lanes.xml").write_text(f"<connections>{connections}</connections>")
    demand = format_flow("W", "E", 600) + format_flow("N", "E", 200) + format_flow("S", "N", 300)
    config = write_crossroads("s", demand, lanes=3, netconvert=["--tls.default-type", "NEMA", "-x", "../lanes.xml"])
    episode = LoggedEpisode(config, "actuated")
    assert not episode.violations
    assert episode.metrics["mean_delay_s"] < 0.7 * LoggedEpisode(config, "fixed").metrics["mean_delay_s"]


@pytest.mark.parametrize("options", [{}, {"order": "cyclic", "all_red": 2, "max_wait": 70}])
def test_real_junctions_have_no_violations_and_less_delay_than_fixed(options):
    actuated = LoggedEpisode("ingolstadt7", "actuated", end=58100, **options)
    fixed = LoggedEpisode("ingolstadt7", "fixed", end=58100, **options)
    assert not actuated.violations
    assert actuated.metrics["mean_delay_s"] < fixed.metrics["mean_delay_s"]
