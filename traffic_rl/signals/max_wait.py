"""How soon each link can be served, from which the interlock enforces the maximum wait. Times are simulation steps."""

import numpy as np

from traffic_rl.arrays import BoolArray, FloatArray
from traffic_rl.signals.transitions import TransitionTable


def build_successors(stage_indices: list[int], stage_count: int) -> list[int]:
    """Return, for each of `stage_count` stages, the next of `stage_indices` in the plan's cyclic order."""
    return [
        min(stage_indices, key=lambda index: (index - current_index - 1) % stage_count)
        for current_index in range(stage_count)
    ]


def find_covering_stages(green_mask: BoolArray) -> list[int]:
    """Return a small set of at least two stages that serves every link. `green_mask` has shape (stages, links)."""
    kept_indices = list(range(len(green_mask)))
    for index in np.argsort(green_mask.sum(axis=1), kind="stable").tolist():
        other_indices = [other for other in kept_indices if other != index]
        if len(other_indices) > 1 and (green_mask[other_indices].any(axis=0) >= green_mask[index]).all():
            kept_indices = other_indices
    return kept_indices


def round_up_to_decision(step: int, interval_steps: int) -> int:
    """Return the first multiple of `interval_steps` that is at least `step`."""
    return -(-step // interval_steps) * interval_steps


def compute_service_steps(
    transitions: TransitionTable,
    green_mask: BoolArray,
    used_mask: BoolArray,
    successors: list[int],
    interval_steps: int,
    max_wait_steps: int,
    initial_ready_step: int,
) -> tuple[FloatArray, float]:
    """Compute how soon each link turns green if the signal switches and then cycles at minimum greens.

    Args:
        transitions: The allowed transitions.
        green_mask: Shape (stages, links). The links in use that each stage serves.
        used_mask: Shape (links,). The links in use.
        successors: For each stage, the next stage of the cycle.
        interval_steps: The decision interval.
        max_wait_steps: The maximum wait.
        initial_ready_step: The step at which stage 0 may first end.

    Returns:
        `SignalModel.service_steps`, and the longest red while the cycle runs at minimum greens.
    """
    stage_count, link_count = green_mask.shape
    durations = {
        pair: max(interval_steps, round_up_to_decision(transition.ready_step, interval_steps))
        for pair, transition in transitions.items()
    }
    served_masks = {
        (old, new): green_mask[new] | (transition.transient_mask & used_mask)
        for (old, new), transition in transitions.items()
    }
    is_ever_served = np.any(list(served_masks.values()), axis=0)
    cycle_steps = _compute_cycle_green_steps(transitions, durations, served_masks, successors, link_count)

    # Index (old, new, next): the longest red that starts in the transition (old, new), if stage `next` follows.
    longest_reds = np.full((stage_count, stage_count, stage_count), np.inf)
    for (old, new), transition in transitions.items():
        is_stopped = (green_mask[old] | served_masks[old, new]) & ~green_mask[new]
        reds = durations[old, new] + cycle_steps[new] - transition.red_steps
        longest_reds[old, new] = np.max(reds, axis=1, where=is_stopped, initial=0)
    longest_cycle_reds = longest_reds[:, np.arange(stage_count), successors]

    service_steps = np.full((stage_count, stage_count, stage_count, link_count), np.inf)
    for (old, new), transition in transitions.items():
        steps = np.where(served_masks[old, new], transition.green_steps, durations[old, new] + cycle_steps[new])
        steps[:, green_mask[old] | ~is_ever_served] = -np.inf
        exceeds_max_wait = (
            (longest_reds[old, new] > max_wait_steps)
            | (longest_cycle_reds[new] > max_wait_steps)
            | (transition.length_steps > max_wait_steps)
        )
        steps[exceeds_max_wait] = np.inf
        service_steps[old, new] = steps

    first_cycle_wait = np.max(cycle_steps[0, successors[0]], where=is_ever_served & ~green_mask[0], initial=0)
    initial_red = round_up_to_decision(initial_ready_step, interval_steps) + first_cycle_wait
    cycle_reds = [max(longest_cycle_reds[pair], transitions[pair].length_steps) for pair in enumerate(successors)]
    return service_steps, max(initial_red, *cycle_reds)


def _compute_cycle_green_steps(
    transitions: TransitionTable,
    durations: dict[tuple[int, int], int],
    served_masks: dict[tuple[int, int], BoolArray],
    successors: list[int],
    link_count: int,
) -> FloatArray:
    """Return, at (old, new, link), when the link first turns green in the transition (old, new) or the cycle after it.

    `durations` has the steps from the start of each transition to the first decision at which its new stage may end,
    and `served_masks` the links that each transition serves.
    """
    stage_count = len(successors)
    green_steps = np.full((stage_count, stage_count, link_count), np.inf)
    for first_pair in transitions:
        link_steps = green_steps[first_pair]
        pair = first_pair
        elapsed_steps = 0
        for _ in range(stage_count + 1):
            is_first_green = served_masks[pair] & np.isinf(link_steps)
            link_steps[is_first_green] = elapsed_steps + transitions[pair].green_steps[is_first_green]
            elapsed_steps += durations[pair]
            pair = (pair[1], successors[pair[1]])
    return green_steps
