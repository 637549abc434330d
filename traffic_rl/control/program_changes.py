"""Safe time-of-day changes for baselines whose programs SUMO runs.

SUMO changes program at the scheduled time, regardless of the signal's state. So the junction is cleared just before it.
"""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from traffic_rl.control.protocol import SignalPrograms
from traffic_rl.env.episode import Episode
from traffic_rl.scenario.plans import Plan
from traffic_rl.signals.clearance import WALK_S
from traffic_rl.signals.scenario_models import get_schedule
from traffic_rl.signals.signal_model import SignalModel, StageGroup
from traffic_rl.signals.timing import count_steps
from traffic_rl.simulation.config import REPLACEMENT_PROGRAM_SUFFIX


class _PendingChange(NamedTuple):
    first_hold_step: int
    """The first step at which a stage is held."""
    change_step: int
    model: SignalModel
    outgoing_group: StageGroup


class ProgramChanger:
    """Holds the last stage before each scheduled change, and ends it so that the change falls in all-red.

    An actuated program in `programs` then starts at its first stage; a static one keeps its offset. Call `on_step`
    after every simulation step.
    """

    def __init__(self, episode: Episode, programs: SignalPrograms) -> None:
        self._simulation = episode.simulation
        self._traffic_lights = episode.simulation.sumo.trafficlight
        self._pending_changes: list[_PendingChange] = []
        self._states_by_step: dict[int, list[tuple[str, str]]] = defaultdict(list)
        self._plans_by_step: dict[int, list[tuple[str, Plan]]] = defaultdict(list)
        scenario = episode.layout.scenario
        for model in episode.layout.signals:
            signal_id = model.signal.id
            schedule = dict(get_schedule(scenario, signal_id)) if model.groups else {}
            plans = {plan.program: plan for plan in programs[signal_id]}
            for (_, outgoing_group), (step, _) in pairwise(model.group_changes):
                if outgoing_group.model:
                    min_green_s = max(WALK_S, *outgoing_group.model.min_greens_s)
                    lead_steps = max(item.length_steps for item in outgoing_group.model.transitions.values())
                    lead_steps += max(transition.ready_step for transition in outgoing_group.exits)
                    lead_steps += count_steps(min_green_s, scenario.step_s)
                    self._pending_changes.append(_PendingChange(step - lead_steps - 1, step, model, outgoing_group))
                self._plans_by_step[step].append((signal_id, plans.get(schedule[step].program, schedule[step])))

    def on_step(self) -> None:
        step = self._simulation.current_step
        self._pending_changes = [
            change
            for change in self._pending_changes
            if step < change.first_hold_step or not self._schedule_exit(step, change)
        ]
        for signal_id, state in self._states_by_step.pop(step, ()):
            self._traffic_lights.setRedYellowGreenState(signal_id, state)
        for signal_id, plan in self._plans_by_step.pop(step, ()):
            self._start_program(signal_id, plan)

    def _start_program(self, signal_id: str, plan: Plan) -> None:
        # SUMO's schedule skips a signal whose state was set externally.
        program_id = plan.program + REPLACEMENT_PROGRAM_SUFFIX if plan.phases else plan.program
        self._traffic_lights.setProgram(signal_id, program_id)
        if plan.kind == "actuated":
            self._traffic_lights.setPhase(signal_id, 0)
            self._traffic_lights.setPhaseDuration(signal_id, plan.phases[0].duration_s)

    def _schedule_exit(self, step: int, change: _PendingChange) -> bool:
        """If the signal is in a stage of the outgoing group, hold it and schedule its exit. Return False to retry."""
        signal_id = change.model.signal.id
        group = change.outgoing_group
        state = self._traffic_lights.getRedYellowGreenState(signal_id)
        for stage_index, transition in zip(group.indices, group.exits, strict=True):
            exit_step = change.change_step - transition.ready_step
            if state == change.model.stages[stage_index].state and step < exit_step:
                self._states_by_step[step].append((signal_id, state))
                for relative_step, exit_state in transition.states:
                    self._states_by_step[exit_step + relative_step].append((signal_id, exit_state))
                return True
        return step >= change.change_step
