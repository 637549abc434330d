"""The sensors' measures and the lane features, against known answers."""

from contextlib import closing

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scenario_helpers import format_program, write_crossroads

from traffic_rl.env import observation as feature
from traffic_rl.env.episode import Episode
from traffic_rl.env.feature_builder import FeatureBuilder
from traffic_rl.env.options import load_layout
from traffic_rl.sensors.coverage import BANDED, BANDS, COMMITTED, HALTED, MOVING, NEAREST, QUEUE_REACH, SPEED
from traffic_rl.sensors.faults import SensorFaults
from traffic_rl.simulation.config import SimulationConfig


@pytest.fixture(scope="module")
def measure_vehicles(tmp_path_factory):
    """A function from (distance to the stop line, speed) pairs to the measures of the western approach."""
    layout = load_layout(write_crossroads(tmp_path_factory.mktemp("s"), "", 300, one_way=True))
    zone_index = [zone.lane for zone in layout.zones].index("WC_0")

    def compute_measures(*vehicles):
        distances_m, speeds_m_s = np.array(vehicles, float).T.copy()
        lane_indices = np.full(len(vehicles), layout.coverage.lane_indices["WC_0"])
        positions_m = layout.scenario.network.lanes["WC_0"].length_m - distances_m
        measures = layout.coverage.compute_measures(lane_indices, positions_m, speeds_m_s)
        assert not measures[1 - zone_index].any()
        return measures[zone_index]

    return compute_measures


def test_measures_match_known_answer(measure_vehicles):
    measures = measure_vehicles((10, 13.9), (40, 10), (45, 0), (250, 0))
    expected_bands = np.zeros((13, 3))
    expected_bands[1, [MOVING, SPEED]] = 1
    expected_bands[4] = (1, 1, 10 / 13.9)
    assert measures[:BANDED] == pytest.approx(expected_bands.ravel())
    # The two moving vehicles arrive after 0.72 s and 4 s.
    assert measures[BANDED:COMMITTED] == pytest.approx([0.52, 0.48, 0.5, 0.5, 0, 0, 0], abs=0.01)
    assert measures[[COMMITTED, QUEUE_REACH, NEAREST]] == pytest.approx([1, 0.5, 0.6])


@given(st.lists(st.tuples(st.integers(0, 199), st.floats(0, 30)), min_size=1, max_size=30))
def test_every_vehicle_in_range_is_counted_once(measure_vehicles, vehicles):
    measures = measure_vehicles(*vehicles)
    halted_count = sum(speed_m_s < 1 for _, speed_m_s in vehicles)
    moving_count = len(vehicles) - halted_count
    channel_sums = measures[: 3 * BANDS].reshape(-1, 3).sum(axis=0)
    assert channel_sums[[HALTED, MOVING]].tolist() == [halted_count, moving_count]
    assert measures[BANDED:COMMITTED].sum() <= moving_count + 1e-9


@pytest.mark.parametrize(
    ("faults", "expected_occupancy"), [(SensorFaults(), 1), (SensorFaults(stuck_off=frozenset(["WC_0"])), 0)]
)
def test_lane_queued_at_red_is_full_unless_sensor_is_stuck_off(faults, expected_occupancy):
    program = format_program((30, "Gr"), (3, "yr"), (30, "rG"), (3, "ry"))
    demand = '<flow id="f" end="99" period="2" from="WC" to="CE"/>'
    layout = load_layout(write_crossroads("s", demand, length=100, lanes=1, one_way=True, additional=program))
    feature_builder = FeatureBuilder(layout)
    with closing(Episode(layout, SimulationConfig(1), faults=faults)) as episode:
        for _ in range(90):
            episode.step()
            lane = feature_builder.build_features(episode.observe()).lanes[0, 1]
    assert lane[feature.FULL] == pytest.approx(expected_occupancy, abs=0.08)
    assert lane[feature.QUEUE] == pytest.approx(1.25 * expected_occupancy, abs=0.1)
    assert lane[[feature.PROTECTED, feature.GREEN_SHARE, feature.DISCHARGE]].tolist() == [0, 0, 0]


def test_feature_groups_keep_indices_that_saved_policies_use():
    groups = [
        feature.BAND_FEATURES,
        feature.HISTORY_FEATURES,
        feature.NEIGHBOUR_MESSAGE_FEATURES,
        feature.ASPECT_FEATURES,
        feature.STATIC_FEATURES,
        feature.MEASURE_FEATURES,
        feature.LOAD_FEATURES,
        feature.NEIGHBOUR_LOAD_FEATURES,
    ]
    assert [group.start for group in groups] == [0, 39, 42, 47, 51, 60, 70, 78]
    assert [index for group in groups for index in range(group.start, group.stop)] == list(range(85))
    assert feature.LANE_FEATURES == 85
