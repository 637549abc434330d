"""The actuated program of one signal.

It contains the same stage transitions that the interlock applies for the adaptive controllers, so both have the same
clearance times. Conditions on SUMO's loops select among the transitions.
"""

from dataclasses import replace
from itertools import accumulate, pairwise

import numpy as np

from traffic_rl.arrays import FloatArray
from traffic_rl.control.actuated.conditions import TRUE, ConditionTable
from traffic_rl.control.actuated.loops import InductionLoop, build_loops
from traffic_rl.control.heuristics import PERMISSIVE_WEIGHT
from traffic_rl.scenario.config import Scenario
from traffic_rl.scenario.plans import Phase, Plan
from traffic_rl.sensors.zones import compute_link_shares
from traffic_rl.signals.aspects import GREEN
from traffic_rl.signals.max_wait import build_successors, compute_service_steps, find_covering_stages
from traffic_rl.signals.signal_model import SignalModel
from traffic_rl.signals.transitions import StageTransition

MAX_GREEN_S = 50.0
"""The maximum green of a stage whose plan states none, unless its planned green is longer."""
_ASPECT_WEIGHTS = {"G": 1.0, "O": 1.0, "g": PERMISSIVE_WEIGHT, "o": PERMISSIVE_WEIGHT, "s": 0.3}
_POLL_INTERVAL_S = 1.0
"""The interval at which SUMO evaluates the conditions of a green that it may end."""
_PROGRAM_ID = "actuated"
_PROGRAM_KIND = "actuated"


class ActuatedProgramBuilder:
    """The program's phases are the minimum greens, then the stages' extensions, then each transition's clearances."""

    def __init__(self, scenario: Scenario, model: SignalModel) -> None:
        self._scenario = scenario
        self._model = model
        self._stage_count = len(model.stages)
        self._conditions = ConditionTable()
        self._loops, self._parameters = build_loops(scenario.network, model.signal, self._conditions)
        self._service_weights = np.array(
            [[_compute_service_weight(loop, stage.state) for stage in model.stages] for loop in self._loops]
        )
        """Shape (loops, stages): how well each stage serves each loop's lane."""
        for cycle_stages in (list(range(self._stage_count)), find_covering_stages(model.green_mask)):
            self._successors = build_successors(cycle_stages, self._stage_count)
            """The cycle that enforces the maximum wait: all stages, unless that is too long even at minimum greens."""
            self._service_steps, required_wait_steps = compute_service_steps(
                model.transitions,
                model.green_mask,
                model.clearances.used_mask,
                self._successors,
                1,
                model.max_wait_steps,
                model.initial_ready_step,
            )
            if required_wait_steps <= model.max_wait_steps:
                break
        states = [state for transition in model.transitions.values() for _, state in transition.states]
        aspects_by_link = list(zip(*states, strict=True))
        self._timed_links = sorted({aspects_by_link[link]: link for link in sorted(model.signal.used)}.values())
        """One link for each group of links that always have the same aspect."""

        # Transitions share a minimum-green phase if possible: SUMO's loading time grows steeply with branching phases.
        min_greens = {(stage, _count_min_green_steps(item)) for (_, stage), item in model.transitions.items()}
        self._min_greens = list(dict.fromkeys([(0, model.initial_ready_step), *sorted(min_greens)]))
        """The stage and the step count of each minimum-green phase."""
        phase_counts = [max(len(transition.states) - 1, 1) for transition in model.transitions.values()]
        first_indices = accumulate(phase_counts, initial=len(self._min_greens) + self._stage_count)
        self._first_phase_indices = dict(zip(model.transitions, first_indices, strict=False))
        """By transition."""

    def build_plan(self) -> Plan:
        step_s = self._scenario.step_s
        phases = [self._build_green_phase(stage, step_count * step_s) for stage, step_count in self._min_greens]
        for stage, extension_s in enumerate(self._compute_max_extensions_s()):
            extension = replace(self._build_green_phase(stage, _POLL_INTERVAL_S), max_s=extension_s)
            phases.append(_add_entry_conditions(extension, *self._define_hold_conditions(stage)))
        for source, target in self._model.transitions:
            phases += self._build_transition_phases(source, target)
        return Plan(
            self._model.signal.id,
            tuple(phases),
            _PROGRAM_ID,
            _PROGRAM_KIND,
            self._scenario.begin_s,
            tuple(self._parameters.items()),
            self._conditions.format_elements(),
        )

    def _build_green_phase(self, stage: int, duration_s: float) -> Phase:
        """After `duration_s`, SUMO enters the first of the next phases whose condition is true."""
        next_indices = [len(self._min_greens) + stage]
        next_indices += [self._first_phase_indices[stage, target] for target in self._list_targets(stage)]
        return _build_phase(duration_s, self._model.stages[stage].state, next_indices)

    def _build_transition_phases(self, source: int, target: int) -> list[Phase]:
        step_s = self._scenario.step_s
        transition = self._model.transitions[source, target]
        min_green_steps = _count_min_green_steps(transition)
        phases = []
        for (start_step, state), (end_step, _) in pairwise(transition.states):
            is_last = end_step == transition.length_steps
            next_indices = [self._min_greens.index((target, min_green_steps))] if is_last else []
            phases.append(_build_phase((end_step - start_step) * step_s, state, next_indices))
        if not phases:
            phases.append(self._build_green_phase(target, min_green_steps * step_s))
        condition = self._define_switch_condition(source, target)
        return [_add_entry_conditions(phases[0], condition, condition), *phases[1:]]

    def _list_targets(self, source: int) -> list[int]:
        """Return the stages that can follow `source`, in cyclic order."""
        targets = ((source + offset) % self._stage_count for offset in range(1, self._stage_count))
        return [target for target in targets if (source, target) in self._model.transitions]

    def _define_hold_conditions(self, stage: int) -> tuple[str, str]:
        """Return when the green continues: before its maximum until it gaps out, and after it until there is a call."""
        define_any = self._conditions.define_disjunction
        is_forced_off = define_any(self._define_overdue_tests(stage, self._successors[stage], _POLL_INTERVAL_S))
        calls = [call for target in range(self._stage_count) for call in self._list_calls(stage, target)]
        # Some field plans serve a link only during a transition.
        is_served = self._model.green_mask.any(axis=0)
        calls += [loop.has_demand for loop in self._loops if not all(is_served[link.index] for link in loop.links)]
        has_call = define_any(calls)
        should_extend = define_any([*self._list_extension_tests(stage), f"!{has_call}"])
        before_maximum = self._conditions.define_condition(should_extend, "and", f"!{is_forced_off}")
        after_maximum = f"!{define_any([has_call, is_forced_off])}"
        return before_maximum, after_maximum

    def _define_switch_condition(self, source: int, target: int) -> str:
        """`target` is skipped if it has no call and the next target meets the maximum wait, or if it violates it."""
        define_any = self._conditions.define_disjunction
        targets = self._list_targets(source)
        if target == targets[-1]:
            return TRUE
        next_target = targets[targets.index(target) + 1]
        is_needed = define_any([*self._list_calls(source, target), *self._define_overdue_tests(source, next_target)])
        if target == self._successors[source]:
            return is_needed
        is_overdue = define_any(self._define_overdue_tests(source, target))
        return self._conditions.define_condition(is_needed, "and", f"!{is_overdue}")

    def _define_overdue_tests(self, source: int, target: int, margin_s: float = 0.0) -> list[str]:
        """Return tests that a link would exceed the maximum wait, with minimum greens from `target` in `margin_s`."""
        step_s = self._scenario.step_s
        service_steps = self._service_steps[source, target, self._successors[target]]
        if np.isposinf(service_steps).any():
            return [TRUE]
        slack_s = (self._model.max_wait_steps - service_steps - np.ceil(margin_s / step_s)) * step_s
        return [
            self._conditions.define_condition(f"r:{link}", ">", round(slack_s[link], 3))
            for link in self._timed_links
            if np.isfinite(slack_s[link])
        ]

    def _list_calls(self, source: int, target: int) -> list[str]:
        """Return the demand expressions of the lanes that call `target` during `source`.

        A lane calls the stages that serve it best, and those that serve one of its links that the best leaves red.
        """
        stages = self._model.stages
        calls = []
        for loop, weights in zip(self._loops, self._service_weights, strict=True):
            best_state = stages[weights.argmax()].state
            is_best_stage = weights[target] == weights.max()
            started_links = [
                link.index
                for link in loop.links
                if stages[target].state[link.index] in GREEN and stages[source].state[link.index] not in GREEN
            ]
            improves_service = is_best_stage and weights[source] < weights[target]
            if improves_service or any(is_best_stage or best_state[link] not in GREEN for link in started_links):
                calls.append(loop.has_demand)
        return calls

    def _list_extension_tests(self, stage: int) -> list[str]:
        """A lane whose first vehicle may be waiting for another stage extends `stage` only while it is moving."""
        state = self._model.stages[stage].state
        tests = []
        for loop, weights in zip(self._loops, self._service_weights, strict=True):
            is_green = [state[link.index] in GREEN for link in loop.links]
            if all(is_green) and weights[stage] == weights.max():
                tests.append(loop.is_flowing)
            elif any(is_green):
                tests.append(loop.is_moving)
        return tests

    def _compute_max_extensions_s(self) -> FloatArray:
        """Return each stage's green beyond its minimum, scaled so that a cycle at maximums meets the maximum wait."""
        model = self._model
        step_s = self._scenario.step_s
        transitions = [model.transitions[(stage - 1) % self._stage_count, stage] for stage in range(self._stage_count)]
        min_greens_s = np.array([_count_min_green_steps(transition) * step_s for transition in transitions])
        max_greens_s = []
        for stage in model.stages:
            stated_max_s = sum(model.plan.phases[index].max_s or 0 for index in stage.phase_indices)
            max_greens_s.append(stated_max_s or max(MAX_GREEN_S, stage.duration_s))
        planned_s = np.array([max(stage.duration_s, 1.0) for stage in model.stages])
        slack_s = model.max_wait_s - sum(transition.ready_step for transition in transitions) * step_s + min_greens_s
        scale = (slack_s / (planned_s.sum() - planned_s)).min()
        extensions_s: FloatArray = np.minimum(max_greens_s - min_greens_s, planned_s * scale).round()
        return np.maximum(extensions_s, 2 * _POLL_INTERVAL_S)


def _count_min_green_steps(transition: StageTransition) -> int:
    return transition.ready_step - transition.length_steps


def _compute_service_weight(loop: InductionLoop, state: str) -> float:
    shares = compute_link_shares(loop.links)
    return round(sum(share * _ASPECT_WEIGHTS.get(state[link.index], 0.0) for link, share in shares), 6)


def _build_phase(duration_s: float, state: str, next_indices: list[int]) -> Phase:
    """The phase lasts `duration_s`. Its maximum is longer only because SUMO shortens the loops of a fixed green."""
    attributes = (("next", " ".join(map(str, next_indices))),) if next_indices else ()
    return Phase(duration_s, state, duration_s, duration_s + _POLL_INTERVAL_S, attributes)


def _add_entry_conditions(phase: Phase, early: str, final: str) -> Phase:
    """SUMO evaluates `early` before the current green has reached its maximum, and `final` from then on."""
    return replace(phase, extra=(*phase.extra, ("earlyTarget", early), ("finalTarget", final)))
