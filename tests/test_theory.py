"""The simulation and its delay metrics agree with traffic flow theory."""

import pytest
from scenario_helpers import format_program, write_crossroads
from signal_log_helpers import LoggedEpisode

from traffic_rl.control.webster.splits import SATURATION_VEH_S, compute_webster_delay_s

DETERMINISTIC_TYPE = '<vType id="DEFAULT_VEHTYPE" sigma="0" speedDev="0"/>'
YELLOW_S = 3
CYCLE_COUNT = 15
APPROACH_LENGTH_M = 400


def measure_approach(directory, demand, green_s, cycle_s, end_s):
    """Return the metrics of `demand` on the approach from the north, whose green starts each cycle."""
    phases = [(green_s, "Gr"), (YELLOW_S, "yr"), (cycle_s - green_s - 2 * YELLOW_S, "rG"), (YELLOW_S, "ry")]
    config = write_crossroads(
        directory,
        demand,
        APPROACH_LENGTH_M,
        one_way=True,
        additional=format_program(*phases),
        config=f'<end value="{end_s}"/>',
    )
    return LoggedEpisode(config, "fixed").metrics


def format_flow(flow_veh_h, end_s):
    return f'<flow id="f" from="NC" to="CS" end="{end_s}" vehsPerHour="{flow_veh_h}" departSpeed="max"/>'


def measure_discharge_per_cycle(vehicle_type, green_s):
    """Return the vehicles per cycle of a saturated approach.

    The red is long enough to fill the approach. The first two cycles are excluded, as the first has no queue.
    """
    cycle_s = green_s + 100
    demand = vehicle_type + format_flow(2400, 9999)
    initial_count, final_count = (
        measure_approach(f"{green_s}-{cycle_count}", demand, green_s, cycle_s, cycle_count * cycle_s)["arrived"]
        for cycle_count in (2, 2 + CYCLE_COUNT)
    )
    return (final_count - initial_count) / CYCLE_COUNT


def measure_saturation_flow(vehicle_type):
    """Return the saturation flow in vehicles per second, and the effective green minus the displayed green."""
    short_green_s = 20
    long_green_s = 50
    short_count = measure_discharge_per_cycle(vehicle_type, short_green_s)
    long_count = measure_discharge_per_cycle(vehicle_type, long_green_s)
    saturation_veh_s = (long_count - short_count) / (long_green_s - short_green_s)
    return saturation_veh_s, short_count / saturation_veh_s - short_green_s


def test_single_vehicle_on_green_has_no_delay():
    trip = '<trip id="car" depart="0" from="NC" to="CS" departSpeed="max"/>'
    metrics = measure_approach("s", DETERMINISTIC_TYPE + trip, green_s=60, cycle_s=90, end_s=90)
    assert metrics["arrived"] == 1
    assert metrics["mean_delay_s"] < 0.1


def test_single_vehicle_on_red_is_delayed_by_remaining_red():
    trip = '<trip id="car" depart="20" from="NC" to="CS" departSpeed="max"/>'
    metrics = measure_approach("s", DETERMINISTIC_TYPE + trip, green_s=30, cycle_s=90, end_s=150)
    stop_line_arrival_s = 20 + 390 / 13.89
    acceleration_loss_s = 13.89 / (2 * 2.6)
    assert metrics["mean_delay_s"] == pytest.approx(90 - stop_line_arrival_s + acceleration_loss_s, abs=1.5)


def test_saturation_flow_matches_documented_value():
    saturation_veh_s, _ = measure_saturation_flow("")
    assert saturation_veh_s * 3600 == pytest.approx(1820, rel=0.03)
    assert saturation_veh_s == pytest.approx(SATURATION_VEH_S, rel=0.05)


def test_uniform_arrivals_match_websters_first_term():
    saturation_veh_s, green_gain_s = measure_saturation_flow(DETERMINISTIC_TYPE)
    assert saturation_veh_s * 3600 == pytest.approx(2280, rel=0.03)
    for flow_veh_h, green_s, cycle_s in ((310, 30, 90), (710, 40, 80), (910, 60, 100)):
        green_ratio = (green_s + green_gain_s) / cycle_s
        saturation_degree = flow_veh_h / 3600 / (saturation_veh_s * green_ratio)
        uniform_delay_s = cycle_s * (1 - green_ratio) ** 2 / (2 * (1 - green_ratio * saturation_degree))
        end_s = CYCLE_COUNT * cycle_s
        demand = DETERMINISTIC_TYPE + format_flow(flow_veh_h, end_s)
        metrics = measure_approach(str(flow_veh_h), demand, green_s, cycle_s, end_s + 2 * cycle_s)
        # The formula assumes instantaneous acceleration and braking, so SUMO's delay is slightly higher.
        assert 0 < metrics["mean_delay_s"] - uniform_delay_s < 2


def test_delay_model_converges_to_websters_two_terms_over_long_period():
    cycle_s = 80
    green_ratio = 0.5
    saturation_degree = 0.7
    capacity_veh_s = 0.25
    uniform_delay_s = cycle_s * (1 - green_ratio) ** 2 / (2 * (1 - green_ratio * saturation_degree))
    random_delay_s = saturation_degree**2 / (2 * saturation_degree * capacity_veh_s * (1 - saturation_degree))
    delay_s = compute_webster_delay_s(40**2 / cycle_s, green_ratio, saturation_degree, capacity_veh_s, 1e7)
    assert delay_s == pytest.approx(uniform_delay_s + random_delay_s, rel=1e-4)
