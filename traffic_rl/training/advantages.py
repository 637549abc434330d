"""Generalised advantage estimation (GAE; Schulman et al., 2016), in its two steps."""

from traffic_rl.arrays import FloatArray


def compute_td_errors(rewards: FloatArray, values: FloatArray, discount: float | FloatArray) -> FloatArray:
    """Return ``rewards[t] + discount * values[t + 1] - values[t]``.

    Args:
        rewards: Shape (steps, ...). ``rewards[t]`` follows the decision at step t.
        values: Shape (steps + 1, ...). A rollout always ends by truncation, so the last row is the bootstrap value.
        discount: The discount per step, broadcast against one row of `values`.
    """
    return rewards + discount * values[1:] - values[:-1]


def compute_gae(td_errors: FloatArray, decay: float | FloatArray) -> FloatArray:
    """Return the sum over k of ``decay**k * td_errors[t + k]`` for each step t.

    Args:
        td_errors: Shape (steps, ...).
        decay: The discount times lambda, per step, broadcast against one row of `td_errors`.
    """
    advantages = td_errors.copy()
    window = 1
    while window < len(advantages):  # A parallel scan: each pass doubles the number of terms in each sum.
        advantages[:-window] += decay**window * advantages[window:]
        window *= 2
    return advantages
