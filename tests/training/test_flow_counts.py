from contextlib import closing

import numpy as np
import pytest
from scenario_helpers import write_crossroads

from traffic_rl.env.episode import Episode
from traffic_rl.env.feature_builder import FeatureBuilder
from traffic_rl.env.options import LayoutOptions, load_layout
from traffic_rl.simulation.config import SimulationConfig
from traffic_rl.training.flow_counts import DischargeCounter, compute_excess_arrivals

# Vehicles depart on the left lane, so they must change lanes to keep right or to turn.
DEMAND = """<flow id="we" from="WC" to="CS" begin="10" end="70" number="12" departLane="1"/>
<flow id="ns" from="NC" to="CS" begin="10" end="70" number="5" departLane="1"/>"""
SWITCH_TIME_S = 100


def record_episode(interval_s):
    """Serve north and south, then east and west. Return the layout, the lane features and the discharge counts."""
    scenario = write_crossroads("s", DEMAND, length=150, lanes=2)
    layout = load_layout(scenario, LayoutOptions(decision_interval=interval_s, max_wait=600))
    feature_builder = FeatureBuilder(layout)
    lane_features = []
    transitions = []
    with closing(Episode(layout, SimulationConfig(1))) as episode:
        counter = DischargeCounter(episode)
        while not episode.finished:
            lane_features.append(feature_builder.build_features(episode.observe()).lanes.copy())
            transitions.append(counter.read_lane_transitions())
            stage = 0 if episode.simulation.time_s < SWITCH_TIME_S else 1
            episode.step(np.array([stage]))
    return layout, np.array(lane_features), counter.count_discharges(transitions[1:])


def build_edge_mask(layout, edge):
    """Return whether each zone is on `edge`."""
    return np.array([zone.lane.startswith(edge) for zone in layout.zones])


@pytest.mark.parametrize("interval_s", [1, 10])
def test_each_vehicle_is_discharged_once_and_only_on_green(interval_s):
    layout, _, discharge_counts = record_episode(interval_s)
    edge_masks = np.array([build_edge_mask(layout, edge) for edge in ("NC", "WC", "EC")])
    switch_step = SWITCH_TIME_S // interval_s
    assert edge_masks @ discharge_counts[:switch_step].sum(axis=0) == pytest.approx([5, 0, 0])
    assert edge_masks @ discharge_counts[switch_step:].sum(axis=0) == pytest.approx([0, 12, 0])


def test_arrivals_depend_on_demand_and_not_on_signal():
    layout, lane_features, discharge_counts = record_episode(1)
    arrivals = compute_excess_arrivals(layout, lane_features, discharge_counts)
    on_green, on_red = arrivals[:, build_edge_mask(layout, "WC")].sum(axis=1).T
    mean_arrivals = 12 / len(arrivals)
    assert on_red[:SWITCH_TIME_S].sum() == pytest.approx(12 - SWITCH_TIME_S * mean_arrivals, abs=1e-4)
    assert on_green[SWITCH_TIME_S + 1 :] == pytest.approx(-mean_arrivals, abs=1e-4)
