"""The log of the states that one signal displayed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from traffic_rl.arrays import BoolArray, FloatArray, IntArray
from traffic_rl.signals.audit.constraints import AspectArrays


@dataclass(frozen=True)
class AspectIntervals:
    """The contiguous intervals of an aspect, ordered by link and time. Every array has one element per interval."""

    links: IntArray
    start_indices: IntArray
    """The first log entry of the interval."""
    stop_indices: IntArray
    """The first log entry after the interval."""
    start_times_s: FloatArray
    durations_s: FloatArray


class StateLog:
    """Each of `states` is displayed from its time in `times_s` until the next, and the last until `end_s`."""

    def __init__(self, times_s: Sequence[float], states: Sequence[str], end_s: float) -> None:
        self.times_s: FloatArray = np.array([*times_s, end_s])
        self.states = states
        self.aspects = AspectArrays(states)

    def find_intervals(self, mask: BoolArray) -> AspectIntervals:
        """Return the intervals in which `mask`, of shape (entries, links), is true."""
        entry_count, link_count = mask.shape
        padded_mask = np.zeros((link_count, entry_count + 2), bool)
        padded_mask[:, 1:-1] = mask.T
        links, edge_indices = np.divmod(np.flatnonzero(padded_mask[:, 1:] != padded_mask[:, :-1]), entry_count + 1)
        start_indices = edge_indices[::2]
        stop_indices = edge_indices[1::2]
        start_times_s = self.times_s[start_indices]
        durations_s = self.times_s[stop_indices] - start_times_s
        return AspectIntervals(links[::2], start_indices, stop_indices, start_times_s, durations_s)

    @cached_property
    def reds(self) -> AspectIntervals:
        return self.find_intervals(self.aspects.red)

    def compute_waits_s(self, samples: Sequence[tuple[int, float, float]]) -> FloatArray:
        """Return, for each of `reds`, the longest time that a road user waited at it.

        Args:
            samples: The link, the sample time and the time at which the wait began, for road users that were stopped.
        """
        reds = self.reds
        waits_s = np.zeros(len(reds.links))
        if not len(samples) or not len(waits_s):
            return waits_s
        links, sample_times_s, wait_starts_s = np.array(samples).T
        stride_s = self.times_s[-1] + 1  # Combines link and time into one sorted key.
        red_keys = reds.links * stride_s + reds.start_times_s
        red_indices = np.searchsorted(red_keys, links * stride_s + sample_times_s, "right") - 1
        red_ends_s = self.times_s[reds.stop_indices[red_indices]]
        is_at_red = (red_indices >= 0) & (reds.links[red_indices] == links) & (sample_times_s <= red_ends_s)
        sample_waits_s = red_ends_s - np.maximum(wait_starts_s, reds.start_times_s[red_indices])
        np.maximum.at(waits_s, red_indices[is_at_red], sample_waits_s[is_at_red])
        return waits_s
