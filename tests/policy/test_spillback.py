from contextlib import closing

import numpy as np
import pytest
from scenario_helpers import write_scenario

from traffic_rl.env.episode import Episode
from traffic_rl.env.feature_builder import FeatureBuilder
from traffic_rl.env.observation import FULLEST_DOWNSTREAM, MEAN_FULL
from traffic_rl.env.options import load_layout
from traffic_rl.policy.network import compute_relations, initialize_weights, run_forward_pass
from traffic_rl.policy.numpy_policy import NumpyPolicy
from traffic_rl.simulation.config import SimulationConfig

POSITIONS = {"N": (0, 200), "M": (0, 90), "S": (0, -99), "W": (-200, 0), "J": (-90, 0), "X": (-90, -99), "E": (99, 0)}


@pytest.fixture
def layout():
    """The western approach has a side road. The northern approach has two edges and no side road."""
    nodes = '<node id="C" x="0" y="0" type="traffic_light"/>'
    nodes += "".join(f'<node id="{node}" x="{x}" y="{y}"/>' for node, (x, y) in POSITIONS.items())
    edges = "".join(
        f'<edge id="{start}{end}" from="{start}" to="{end}"/>'
        for start, end in ("NM", "MC", "CS", "WJ", "JX", "JC", "CE")
    )
    return load_layout(write_scenario("s", nodes, edges, '<trip id="t" depart="0" from="WJ" to="CE"/>'))


def test_only_lane_whose_queue_reaches_junction_can_block_upstream(layout):
    assert [(zone.lane, zone.can_block_upstream) for zone in layout.zones] == [("MC_0", False), ("JC_0", True)]


@pytest.mark.parametrize(
    ("occupancy", "downstream_occupancy", "spillback", "copy_count"),
    [(0, 0, 2, 1), (1.4, 0, 2, 3), (0.5, 0, 4, 2), (1, 0.5, 2, 2), (1, 1.5, 2, 1), (1, 0, 0, 1)],
)
def test_full_blocking_lane_is_weighted_as_several_lanes(
    layout, occupancy, downstream_occupancy, spillback, copy_count
):
    weights = initialize_weights(1)
    with closing(Episode(layout, SimulationConfig(1))) as episode:
        observation = episode.observe()
        features = FeatureBuilder(layout).build_features(observation)
    features.lanes[..., MEAN_FULL] = occupancy
    features.lanes[..., FULLEST_DOWNSTREAM] = downstream_occupancy
    logits = NumpyPolicy(layout, weights, spillback).compute_logits(features, observation.stage)

    lane_indices = [0] + [1] * copy_count
    service = features.service[:, :, lane_indices]
    relations = compute_relations(service, service[:, :1], np.ones((1, 1, len(lane_indices))))
    expected = run_forward_pass(weights, features.lanes[:, lane_indices], relations, features.stages).logits
    assert logits[0] == pytest.approx(expected, abs=1e-6)
