"""Measurements on one cycle of a static sequence: when each link's aspect changes, and the gaps between changes."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

import numpy as np

from traffic_rl.arrays import BoolArray, FloatArray, IntArray
from traffic_rl.scenario.network import Signal
from traffic_rl.scenario.plans import Phase
from traffic_rl.signals.aspects import PERMISSIVE_PRIORITY, PROTECTED_PRIORITY, STOP_PRIORITY, YELLOW, get_priorities
from traffic_rl.signals.stages import MIN_STAGE_S, Stage, find_idle_stages, get_service_time_s


class Gaps(NamedTuple):
    """The times from an event of one link to the next event of another. Shape (links, links)."""

    direct_s: FloatArray
    """The longest gap that contains no stage; NaN if there is none."""
    shortest_s: FloatArray
    """The shortest gap; infinity if there is none."""


class PhaseCycle:
    """One cycle of a static sequence.

    Event masks have shape (phases, links), and mark the changes at the start of each phase.
    """

    def __init__(self, phases: Sequence[Phase], stages: Sequence[Stage], signal: Signal) -> None:
        self.phases = phases
        self.link_count = len(phases[0].state)
        self._start_times_s = [0.0, *accumulate(phase.duration_s for phase in phases)]
        self._cycle_s = self._start_times_s.pop()

        self.priorities: IntArray = np.array([get_priorities(phase.state) for phase in phases])
        """Shape (phases, links)."""
        self.previous_priorities: IntArray = np.roll(self.priorities, 1, axis=0)
        before = self.previous_priorities
        after = self.priorities
        self.green_starts: BoolArray = (before == STOP_PRIORITY) & (after > STOP_PRIORITY)
        self.green_ends: BoolArray = (before > STOP_PRIORITY) & (after == STOP_PRIORITY)
        self.promotions: BoolArray = (before == PERMISSIVE_PRIORITY) & (after == PROTECTED_PRIORITY)
        self.demotions: BoolArray = (before == PROTECTED_PRIORITY) & (after == PERMISSIVE_PRIORITY)
        self.priority_gains: BoolArray = after > before

        self.stage_mask = np.zeros(len(phases), bool)
        """Shape (phases,). The phases that belong to a stage, and therefore end a clearance."""
        for stage in stages:
            self.stage_mask[list(stage.phase_indices)] = get_service_time_s(stage, phases, signal) >= MIN_STAGE_S
        for stage in find_idle_stages(phases, signal):
            self.stage_mask[list(stage.phase_indices)] = True

        self.yellows_s = self._measure_yellows_s()
        """Shape (phases, links). The duration of the yellow that starts with each phase."""

    def iter_phases(self, first_index: int) -> Iterator[tuple[int, float]]:
        """Yield each phase index of one cycle from `first_index`, with the time from the start of `first_index`."""
        phase_count = len(self.phases)
        origin_s = self._start_times_s[first_index % phase_count]
        for offset in range(phase_count):
            index = (first_index + offset) % phase_count
            yield index, round((self._start_times_s[index] - origin_s) % self._cycle_s, 3)

    def iter_exit_phases(self, stage: Stage) -> Iterator[tuple[int, float]]:
        """Yield as `iter_phases` does, from the end of `stage` up to and including the next stage's first phase."""
        if not stage.phase_indices:
            return
        for index, elapsed_s in self.iter_phases(stage.phase_indices[-1] + 1):
            yield index, elapsed_s
            if self.stage_mask[index]:
                return

    def list_link_aspects(self) -> list[str]:
        """Return, for each link, a string with its aspect in each phase."""
        return ["".join(aspects) for aspects in zip(*(phase.state for phase in self.phases), strict=True)]

    def list_interval_durations_s(self, link: int, aspects: str) -> list[float]:
        """Return the duration of each contiguous interval in which `link` displays one of `aspects`."""
        runs = groupby(self.phases, key=lambda phase: phase.state[link] in aspects)
        intervals = [(is_match, sum(phase.duration_s for phase in run)) for is_match, run in runs]
        if len(intervals) > 1 and intervals[0][0] == intervals[-1][0]:  # The interval wraps around the cycle's end.
            is_match, last_duration_s = intervals.pop()
            intervals[0] = (is_match, intervals[0][1] + last_duration_s)
        return [duration_s for is_match, duration_s in intervals if is_match]

    def measure_longest_intervals_s(self, aspects: str) -> FloatArray:
        """Return, for each link, its longest contiguous interval of `aspects`; 0 if there is none."""
        links = range(self.link_count)
        return np.array([max(self.list_interval_durations_s(link, aspects), default=0.0) for link in links])

    def measure_gaps(self, from_events: BoolArray, to_events: BoolArray, delays_s: FloatArray | None = None) -> Gaps:
        """Measure the time from each event of `from_events` to each link's next event of `to_events`.

        Args:
            from_events: Shape (phases, links).
            to_events: Shape (phases, links).
            delays_s: Shape (phases, links). A gap starts this long after its event of `from_events`.
        """
        direct_s = np.full((self.link_count, self.link_count), np.nan)
        shortest_s = np.full((self.link_count, self.link_count), np.inf)
        for first_index in np.flatnonzero(from_events.any(axis=1)).tolist():
            gaps_s = np.full(self.link_count, np.inf)
            is_direct = np.zeros(self.link_count, bool)
            contains_stage = False
            for index, elapsed_s in self.iter_phases(first_index):
                is_first_event = to_events[index] & np.isinf(gaps_s)
                gaps_s[is_first_event] = elapsed_s
                is_direct[is_first_event] = not contains_stage
                contains_stage |= self.stage_mask[index]
            from_mask = from_events[first_index]
            if delays_s is not None:
                gaps_s = (gaps_s - delays_s[first_index, from_mask, None]).round(3)
            direct_s[from_mask] = np.fmax(direct_s[from_mask], np.where(is_direct, gaps_s, np.nan))
            shortest_s[from_mask] = np.minimum(shortest_s[from_mask], gaps_s)
        return Gaps(direct_s, shortest_s)

    def measure_exit_times_s(self, stage: Stage) -> FloatArray:
        """Return when each green ends as the plan leaves `stage`; NaN for one that continues into the next stage."""
        end_times_s = np.full(len(stage.state), np.nan)
        for index, elapsed_s in self.iter_exit_phases(stage):
            end_times_s[np.isnan(end_times_s) & self.green_ends[index]] = elapsed_s
        return end_times_s

    def measure_lead_times_s(self, stage: Stage) -> FloatArray:
        """Return how long before `stage` each of its greens starts as the plan enters it; 0 for one that continues."""
        lead_times_s = np.zeros(len(stage.state))
        if not stage.phase_indices:
            return lead_times_s
        is_green = np.ones(len(stage.state), bool)
        for offset in range(1, len(self.phases)):
            index = stage.phase_indices[0] - offset
            is_green &= self.priorities[index] > STOP_PRIORITY
            if self.stage_mask[index]:
                break
            lead_times_s[is_green] += self.phases[index].duration_s
        return np.where(is_green, 0.0, lead_times_s)

    def _measure_yellows_s(self) -> FloatArray:
        yellows_s = np.zeros(self.green_ends.shape)
        for first_index, link in np.argwhere(self.green_ends).tolist():
            yellows_s[first_index, link] = next(
                elapsed_s
                for index, elapsed_s in self.iter_phases(first_index)
                if self.phases[index].state[link] not in YELLOW
            )
        return yellows_s
