"""The variables and the constraints of retiming one signal's plan."""

import math
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from traffic_rl.arrays import BoolArray, FloatArray
from traffic_rl.scenario.plans import Phase, Plan
from traffic_rl.signals.aspects import GREEN, YELLOW, clear_transition_aspects, get_priority
from traffic_rl.signals.signal_model import SignalModel

PROGRAM_ID = "webster"
MAX_SEARCHED_CYCLE_S = 360
"""The limit of any work per second of the cycle. Plans may contain placeholder durations such as 1,000,000 s."""
_TOLERANCE_S = 1e-6
_EXCESS_REDUCTION_DIVISOR = 20


@dataclass(frozen=True)
class PlanTiming:
    """The phase durations of one signal. Its first phase starts at `offset_s`, and again after every cycle."""

    durations_s: tuple[float, ...]
    offset_s: float = 0.0

    @property
    def cycle_s(self) -> float:
        return round(sum(self.durations_s), 3)


type NetworkTiming = tuple[PlanTiming, ...]
"""A candidate solution: one timing per signal."""


class TimingConstraints:
    """A plan's phase sequence with each stage merged into one phase. Only the durations of those phases vary."""

    def __init__(self, model: SignalModel) -> None:
        self.model = model
        original_phases = model.plan.phases
        stages_by_phase = {
            stage.phase_indices[0]: stage
            for stage in model.stages
            if stage.phase_indices
            and original_phases[stage.phase_indices[0]].state == clear_transition_aspects(stage.state)
        }
        merged_indices = {index for stage in stages_by_phase.values() for index in stage.phase_indices[1:]}
        kept_indices = [index for index in range(len(original_phases)) if index not in merged_indices]
        self.phases: list[Phase] = []
        for index in kept_indices:
            phase_indices = stages_by_phase[index].phase_indices if index in stages_by_phase else (index,)
            self.phases.append(_merge_phases([original_phases[phase_index] for phase_index in phase_indices]))
        self.variable_indices = np.flatnonzero([index in stages_by_phase for index in kept_indices])
        """The indices in `phases` of the stages."""
        self._original_durations_s = np.array([phase.duration_s for phase in self.phases], float)
        self._original_offset_s = model.plan.offset_s + sum(
            phase.duration_s for phase in original_phases[: kept_indices[0]]
        )

        min_greens_s = dict(zip(model.stages, model.min_greens_s, strict=True))
        self.min_durations_s = self._original_durations_s.copy()
        self.min_durations_s[self.variable_indices] = [
            min_greens_s[stages_by_phase[index]] for index in kept_indices if index in stages_by_phase
        ]
        self._extend_minimums_to_protected_spans()
        self._red_matrix = self._build_red_matrix()
        self._max_reds_s = np.maximum(model.max_wait_s, self._red_matrix @ self.min_durations_s) + _TOLERANCE_S

    def find_spans(self, link: int, aspects: str, *, invert: bool = False) -> list[list[int]]:
        """Return the phase indices of each cyclic run in which `link` has one of `aspects` or, with `invert`, none."""
        runs = groupby(range(len(self.phases)), key=lambda index: (self.phases[index].state[link] in aspects) != invert)
        spans = [list(indices) for is_match, indices in runs if is_match]
        if len(spans) > 1 and spans[0][0] == 0 and spans[-1][-1] == len(self.phases) - 1:
            spans[0] = spans.pop() + spans[0]
        return spans

    def is_feasible(self, durations_s: FloatArray) -> BoolArray:
        """Return whether (..., phases) `durations_s` meet every minimum, and keep every red within the maximum wait."""
        meets_minimums = (durations_s >= self.min_durations_s - _TOLERANCE_S).all(axis=-1)
        meets_max_wait = (durations_s @ self._red_matrix.T <= self._max_reds_s).all(axis=-1)
        return np.asarray(meets_minimums & meets_max_wait)

    def compute_shortest_durations_s(self) -> FloatArray:
        """Return the minimum durations, padded to a cycle of whole seconds so that signals can share it."""
        cycle_s = round(self.min_durations_s.sum(), 3)
        padded_s = self.min_durations_s.copy()
        padded_s[self.variable_indices[:1]] += math.ceil(cycle_s) - cycle_s
        return padded_s if self.is_feasible(padded_s) else self.min_durations_s

    def compute_initial_timing(self) -> PlanTiming:
        """Return the scenario's timing, changed only where it violates a minimum or the maximum wait."""
        durations_s = np.maximum(self._original_durations_s, self.min_durations_s)
        while True:
            slack_s = durations_s - self.min_durations_s
            excess_s = math.inf
            if self.is_feasible(durations_s):
                excess_s = durations_s.sum() - self._original_durations_s.sum()
            if min(excess_s, slack_s.max()) < _TOLERANCE_S:
                return PlanTiming(tuple(durations_s.tolist()), self._original_offset_s)
            # The step is 1 s for ordinary durations and geometric above them, so the iteration count is logarithmic.
            step_s = max(1, (slack_s.max() - MAX_SEARCHED_CYCLE_S) // _EXCESS_REDUCTION_DIVISOR)
            durations_s[slack_s.argmax()] -= min(excess_s, slack_s.max(), step_s)

    def build_plan(self, timing: PlanTiming) -> Plan:
        """Return the static program with `timing`."""
        phases = []
        for phase, duration_s in zip(self.phases, timing.durations_s, strict=True):
            rounded_s = round(duration_s, 3)
            max_s = max(phase.max_s, rounded_s) if phase.max_s else phase.max_s
            phases.append(replace(phase, duration_s=rounded_s, max_s=max_s))
        offset_s = round(timing.offset_s % timing.cycle_s, 3)
        return Plan(self.model.signal.id, tuple(phases), PROGRAM_ID, offset_s=offset_s)

    def _build_red_matrix(self) -> FloatArray:
        """Return the phases of each distinct red interval of a served link, as a (reds, phases) indicator matrix."""
        phase_count = len(self.phases)
        served_links = [
            link for link in self.model.signal.used if any(phase.state[link] in GREEN for phase in self.phases)
        ]
        spans = {tuple(span) for link in served_links for span in self.find_spans(link, GREEN + YELLOW, invert=True)}
        return np.array([np.isin(range(phase_count), span) for span in spans], float).reshape(-1, phase_count)

    def _extend_minimums_to_protected_spans(self) -> None:
        """Raise `min_durations_s`, at most to the original durations, until each protected span is long enough."""
        for span, required_s in self._find_protected_spans():
            for index in np.intersect1d(span, self.variable_indices):
                deficit_s = required_s - self.min_durations_s[span].sum()
                available_s = self._original_durations_s[index] - self.min_durations_s[index]
                self.min_durations_s[index] += max(0.0, min(deficit_s, available_s))

    def _find_protected_spans(self) -> list[tuple[list[int], float]]:
        """Return runs of phases with a minimum total duration: each walk, and each clearance that contains a stage."""
        clearances = self.model.clearances
        priorities = np.array([[get_priority(aspect) for aspect in phase.state] for phase in self.phases])
        gains_priority = (priorities > np.roll(priorities, 1, axis=0)) & clearances.used_mask
        all_permissive = np.ones(priorities.shape[1], int)
        conflicts = clearances.foe_matrix | ~clearances.get_compatibility_matrix(all_permissive, all_permissive)
        spans = []
        for link in sorted(self.model.signal.used):
            if clearances.walk_s[link]:
                spans += [(span, clearances.walk_s[link]) for span in self.find_spans(link, GREEN)]
            for red_span in self.find_spans(link, GREEN, invert=True):
                for length, index in enumerate(red_span[1:], 1):
                    clearances_s = np.where(
                        priorities[index - 1], clearances.promotion_s[link], clearances.intergreen_s[link]
                    )
                    if required_s := clearances_s.max(where=gains_priority[index] & conflicts[link], initial=0):
                        spans.append((red_span[:length], required_s))
        return [(span, required_s) for span, required_s in spans if self.min_durations_s[span].sum() < required_s]


def _merge_phases(phases: list[Phase]) -> Phase:
    min_s = sum(phase.min_s or 0 for phase in phases)
    max_s = None
    if any(phase.max_s for phase in phases):
        max_s = sum(phase.max_s or phase.duration_s for phase in phases)
    return Phase(sum(phase.duration_s for phase in phases), phases[0].state, min_s or None, max_s)
