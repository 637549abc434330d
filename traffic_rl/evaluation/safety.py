"""The safety result of an evaluated episode: the audit, run on SUMO's signal log."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from traffic_rl.arrays import FloatArray
from traffic_rl.control.protocol import ControllerSpec
from traffic_rl.env.episode import Episode
from traffic_rl.errors import SimulationError
from traffic_rl.scenario.network import Signal
from traffic_rl.scenario.plans import Plan
from traffic_rl.signals.audit.checks import (
    RULE_NUMBERS,
    Violation,
    ViolationKind,
    audit_log,
    check_max_wait,
    get_max_wait_s,
    get_served_reds_s,
)
from traffic_rl.signals.audit.constraints import SafetyConstraints
from traffic_rl.signals.audit.plan_reader import derive_constraints
from traffic_rl.signals.audit.schedule import ScheduledConstraints, audit_schedule
from traffic_rl.signals.audit.state_log import StateLog
from traffic_rl.signals.overrides import override_clearances
from traffic_rl.signals.plan_adjustment import adjust_plan
from traffic_rl.signals.sequence import truncate_states
from traffic_rl.simulation.config import REPLACEMENT_PROGRAM_SUFFIX
from traffic_rl.simulation.output_readers import SignalLog, SignalLogEntry
from traffic_rl.simulation.wait_monitor import WaitMonitor

_ONLINE_PROGRAM = "online"
"""SUMO's program id for states that are set through its API."""
_OFF_PROGRAM = "off"
_GREEN_DURATION_KINDS = (ViolationKind.MINIMUM_GREEN, ViolationKind.WALK)


class SignalViolation(NamedTuple):
    """A row of violations.csv. `shown_s` is the measured time and `limit_s` the required one."""

    signal: str
    rule: int
    time_s: float
    kind: str
    link: int
    other_link: int | None
    shown_s: float | None
    limit_s: float | None


@dataclass(frozen=True)
class SafetyResult:
    """The outcome of one episode's audit."""

    violations: tuple[SignalViolation, ...]
    """In order of time."""
    longest_red_s: float
    """The longest red on a link that the active program serves, or `longest_wait_s` where that is longer."""
    longest_wait_s: float
    """The longest time that a road user waited at one red."""
    gridlocked: bool


class SafetyAuditor:
    """Audits one episode. Create it before the first step, since it samples the waits at red signals.

    Args:
        episode: The episode to audit.
        spec: Its controller. `has_computed_clearances` and `is_retimed` select the rules that apply.
    """

    def __init__(self, episode: Episode, spec: ControllerSpec) -> None:
        self._episode = episode
        self._scenario = episode.layout.scenario
        self._timing = episode.layout.timing
        self._models = {model.signal.id: model for model in episode.layout.signals}
        self._has_computed_clearances = spec.has_computed_clearances
        self._retimed_signal_ids = set(spec.programs) if spec.is_retimed else set()
        self._constraints_cache: dict[Hashable, SafetyConstraints] = {}
        self._wait_monitor = WaitMonitor(episode.simulation)
        episode.step_callbacks.append(self._wait_monitor.on_step)

    def audit(self, signal_log: SignalLog) -> SafetyResult:
        """Audit every signal but the rail signals. `signal_log` is complete only once SUMO has closed.

        Raises:
            SimulationError: If `signal_log` lacks a controlled signal.
        """
        if missing_ids := self._models.keys() - signal_log.keys():
            raise SimulationError(
                f"SUMO's signal log has nothing on signal '{min(missing_ids)}', so it is not audited."
            )
        signal_violations = []
        longest_red_s = 0.0
        longest_wait_s = 0.0
        for signal_id, signal in self._scenario.network.signals.items():
            if signal.rail:
                continue
            for program_id, log in self._split_by_program(signal_log.get(signal_id, [])):
                waits_s = log.compute_waits_s(self._wait_monitor.samples[signal_id])
                if program_id == _ONLINE_PROGRAM and signal_id in self._models:
                    # Rule 5 applies to every red, with or without a sampled wait: a detector may have failed.
                    violations, red_s = audit_schedule(log, self._build_schedule(signal, log), self._timing)
                elif constraints := self._get_program_constraints(signal, program_id, log):
                    violations = self._audit_program(log, constraints, waits_s, signal_id in self._retimed_signal_ids)
                    red_s = float(get_served_reds_s(log, constraints).max(initial=0))
                else:
                    continue
                longest_red_s = max(longest_red_s, red_s)
                longest_wait_s = float(waits_s.max(initial=longest_wait_s))
                signal_violations += [_to_signal_violation(signal_id, violation) for violation in violations]
        return SafetyResult(
            violations=tuple(sorted(signal_violations, key=lambda violation: violation.time_s)),
            longest_red_s=round(max(longest_red_s, longest_wait_s), 3),
            longest_wait_s=round(longest_wait_s, 3),
            gridlocked=self._episode.gridlocked,
        )

    def _split_by_program(self, entries: Sequence[SignalLogEntry]) -> Iterator[tuple[str, StateLog]]:
        """Yield each run of `entries` in which SUMO reports one program id, with that id."""
        runs = [list(run) for _, run in groupby(entries, lambda entry: entry.program)]
        end_times_s = [*(run[0].time_s for run in runs[1:]), self._episode.simulation.time_s]
        for run, end_s in zip(runs, end_times_s, strict=False):
            yield run[0].program, StateLog([entry.time_s for entry in run], [entry.state for entry in run], end_s)

    def _audit_program(
        self, log: StateLog, constraints: SafetyConstraints, waits_s: FloatArray, is_retimed: bool
    ) -> list[Violation]:
        """Audit a program that SUMO ran. Unless it `is_retimed`, the durations of its greens and reds are exempt."""
        violations = audit_log(log, constraints, self._timing, self._scenario.step_s)
        if is_retimed:
            return violations + check_max_wait(log, waits_s, get_max_wait_s(constraints, self._timing))
        return [violation for violation in violations if violation.kind not in _GREEN_DURATION_KINDS]

    def _get_program_constraints(self, signal: Signal, program_id: str, log: StateLog) -> SafetyConstraints | None:
        """Return the constraints of the program that SUMO ran under `program_id`; None if the signal was off."""
        scenario = self._scenario
        scheduled_plans = scenario.programs.get(signal.id, {}) if signal.id in scenario.schedules else {}
        original_id = program_id.removesuffix(REPLACEMENT_PROGRAM_SUFFIX)
        plan = scheduled_plans.get(original_id) or scenario.get_initial_plan(signal.id)
        if not (plan and plan.phases) or program_id == _OFF_PROGRAM:
            return None
        is_replaced = program_id.endswith(REPLACEMENT_PROGRAM_SUFFIX) and signal.id in self._models
        is_retimed = is_replaced and signal.id in self._retimed_signal_ids
        link_count = len(log.states[0])
        return self._get_constraints(signal, plan, link_count, is_replaced, include_unreachable=not is_retimed)

    def _build_schedule(self, signal: Signal, log: StateLog) -> list[ScheduledConstraints]:
        """Return the constraints of the programs that are active during `log`."""
        scenario = self._scenario
        begin_s = float(log.times_s[0])
        end_s = float(log.times_s[-1])
        plans = [(begin_s, scenario.get_initial_plan(signal.id))]
        if program_schedule := scenario.schedules.get(signal.id):
            programs = scenario.programs[signal.id]
            switches = program_schedule.get_switches(begin_s, end_s)
            plans = [(time_s, programs.get(program_id)) for time_s, program_id in switches]
        link_count = len(log.states[0])
        schedule: list[ScheduledConstraints] = []
        for time_s, plan in plans:
            constraints = None
            if plan and plan.phases:
                constraints = self._get_constraints(
                    signal, plan, link_count, is_replaced=True, include_unreachable=False
                )
            schedule.append((time_s, constraints))
        return schedule

    def _get_constraints(
        self, signal: Signal, plan: Plan, link_count: int, is_replaced: bool, include_unreachable: bool
    ) -> SafetyConstraints:
        """Return the constraints of `plan`, from the cache where possible.

        With `is_replaced`, they include the clearances of the timing options, and the computed ones if the controller
        has them.
        """
        yellow_s = self._models[signal.id].computed_yellow_s if is_replaced else 0.0
        key = (signal.pattern, plan.phases, plan.kind, plan.params, link_count, yellow_s, include_unreachable)
        if key not in self._constraints_cache:
            plan = truncate_states(plan, link_count)
            if is_replaced and self._has_computed_clearances:
                plan = adjust_plan(plan, signal, self._timing, yellow_s)
            elif is_replaced:
                plan = override_clearances(plan, signal, self._timing)
            self._constraints_cache[key] = derive_constraints(signal, plan, include_unreachable)
        return self._constraints_cache[key]


def _to_signal_violation(signal_id: str, violation: Violation) -> SignalViolation:
    """Convert `violation`, whose fields may be NumPy scalars, to a row of built-in types."""
    return SignalViolation(
        signal=signal_id,
        rule=RULE_NUMBERS[violation.kind],
        time_s=float(violation.time_s),
        kind=violation.kind.value,
        link=int(violation.link),
        other_link=violation.other_link,
        shown_s=None if violation.shown_s is None else float(violation.shown_s),
        limit_s=None if violation.limit_s is None else float(violation.limit_s),
    )
