import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from traffic_rl.policy.median_switch import MedianSwitch


def list_switches(probabilities, decision_count=200):
    """Return the 1-based decision and the target of each switch from stage 0, with constant `probabilities`."""
    selector = MedianSwitch(1)
    logits = np.log([probabilities])
    mask = np.ones(logits.shape, bool)
    actions = [selector.select_stages(logits, mask, np.zeros(1, int))[0] for _ in range(decision_count)]
    return [(decision, action) for decision, action in enumerate(actions, 1) if action]


@pytest.mark.parametrize(("probabilities", "decision", "stage"), [([0.9, 0.04, 0.06], 7, 2), ([0.45, 0.35, 0.2], 1, 1)])
def test_green_ends_at_median_switch_time(probabilities, decision, stage):
    """0.9 to the power of 6 is 0.53, and to the power of 7 is 0.48."""
    assert list_switches(probabilities)[:2] == [(decision, stage), (2 * decision, stage)]


def test_residual_exploration_probability_never_ends_green():
    assert list_switches([0.99, 0.01]) == []


@given(st.integers(0, 10**6), st.sampled_from([0.1, 3, 5000]))
def test_action_is_legal_for_extreme_logits(seed, logit_scale):
    rng = np.random.default_rng(seed)
    selector = MedianSwitch(6)
    signal_indices = np.arange(6)
    for _ in range(10):
        mask = rng.random((6, 4)) < 0.4
        mask[signal_indices, rng.integers(4, size=6)] = True
        actions = selector.select_stages(rng.normal(0, logit_scale, mask.shape), mask, rng.integers(4, size=6))
        assert mask[signal_indices, actions].all()
