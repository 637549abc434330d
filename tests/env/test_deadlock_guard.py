from types import SimpleNamespace

import numpy as np
import pytest

from traffic_rl.env.deadlock_guard import DeadlockGuard
from traffic_rl.env.options import load_layout

NORTH = "243641585"
SOUTH = "gneJ257"


@pytest.fixture(scope="module")
def get_restrictions():
    """A function from the names of occupied lanes to the remaining stages of each restricted signal."""
    layout = load_layout("ingolstadt21")
    lanes = {}
    for signal_id, link_index in ((NORTH, 2), (SOUTH, 7)):
        for link in layout.scenario.network.signals[signal_id].connections:
            if link.index == link_index:
                lanes[f"internal {signal_id}"] = link.via
                lanes[f"source {signal_id}"] = link.source
    lanes["entry"] = ":cluster_1840209209_268417350_1_0"  # Through the south junction, to the lane beside the turn's.

    def apply_guard(*lane_names, legal_stages=(0, 1, 2), speed_m_s=0, length_m=5):
        occupied_lanes = {lanes[name] for name in lane_names}
        detectors = SimpleNamespace(
            get_minimum_speed_m_s=lambda queried: speed_m_s if occupied_lanes & set(queried) else np.inf,
            get_maximum_length_m=lambda queried: length_m if occupied_lanes & set(queried) else 0,
        )
        mask = np.tile(np.isin(range(layout.stages), legal_stages), (len(layout.ids), 1))
        restricted_mask = DeadlockGuard(layout, detectors).restrict_mask(mask)
        restricted_signals = np.flatnonzero((restricted_mask != mask).any(axis=1))
        return {layout.ids[index]: np.flatnonzero(restricted_mask[index]).tolist() for index in restricted_signals}

    return apply_guard


def test_turn_is_protected_only_while_vehicle_waits_at_partner(get_restrictions):
    assert get_restrictions(f"internal {NORTH}") == {}
    assert get_restrictions(f"source {NORTH}", f"source {SOUTH}") == {}
    assert get_restrictions(f"internal {NORTH}", f"source {SOUTH}") == {NORTH: [1]}
    assert get_restrictions(f"internal {NORTH}", f"internal {SOUTH}") == {NORTH: [1], SOUTH: [1]}


@pytest.mark.parametrize("lane_name", ["entry", f"source {NORTH}", f"internal {SOUTH}"])
def test_moving_long_vehicle_protects_both_turns(get_restrictions, lane_name):
    assert get_restrictions(lane_name, speed_m_s=8, length_m=12) == {NORTH: [1], SOUTH: [1]}
    assert get_restrictions(lane_name, speed_m_s=8, length_m=5) == {}


def test_guard_keeps_at_least_one_legal_stage(get_restrictions):
    assert get_restrictions(f"internal {NORTH}", f"internal {SOUTH}", legal_stages=(0, 2)) == {}
