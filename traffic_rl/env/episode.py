"""One episode of a scenario, advanced one decision at a time. Every environment adapter is built on it."""

from collections.abc import Callable
from dataclasses import replace

from traffic_rl.arrays import BoolArray, FloatArray, IntArray
from traffic_rl.env.deadlock_guard import DeadlockGuard
from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.signal_observation import SignalObservation
from traffic_rl.sensors.detectors import Detectors
from traffic_rl.sensors.faults import SensorFaults
from traffic_rl.signals.scheduled_interlock import ScheduledInterlock
from traffic_rl.simulation.config import SimulationConfig
from traffic_rl.simulation.simulator import Simulation

_GRIDLOCK_CHECK_INTERVAL_S = 60.0
_UNSCHEDULED_PROGRAM = "unscheduled"


class Episode:
    """A running simulation with its sensors and its interlock.

    Args:
        layout: The scenario and its controlled signals.
        config: The seed and the other settings of the simulation.
        controlled: If true, the layout's signals follow the requests passed to `step`. Otherwise SUMO runs their
            programs, and neither `observe` nor `measures`, `reading` and `mask` are available.
        faults: Faults of the sensors.
        simulation_class: The class that runs SUMO.

    Attributes:
        measures: Shape (zones, MEASURES). The sensors' output at the current decision.
        mask: Shape (signals, stages). The legal requests at the current decision.
        switched: Indices of the signals that the previous decision switched.
        gridlocked: Whether a vehicle has been halted for `layout.gridlock_s` at any check so far.
        step_callbacks: Functions that are called after every simulation step.
    """

    measures: FloatArray
    mask: BoolArray

    def __init__(
        self,
        layout: SignalLayout,
        config: SimulationConfig,
        controlled: bool = True,
        faults: SensorFaults = SensorFaults(),  # noqa: B008 (frozen)
        simulation_class: type[Simulation] = Simulation,
    ) -> None:
        self.layout = layout
        self.seed = config.seed
        self.controlled = controlled
        if controlled:
            layout.require_signals()
            config = _disable_schedules(layout, config)
        self.simulation = simulation_class(layout.scenario, config)
        self.detectors = Detectors(self.simulation, layout.coverage, faults, layout.interval_s)
        # The lambda below captures `signal_api`, not `self`, to avoid a reference cycle.
        signal_api = self.simulation.sumo.trafficlight
        self._signal_api = signal_api
        self.interlock = ScheduledInterlock(
            layout.signals if controlled else [],
            layout.interval_steps,
            layout.scenario.step_s,
            self.detectors.get_minimum_speed_m_s,
            lambda signal_index: signal_api.getRedYellowGreenState(layout.ids[signal_index]),
        )
        self._deadlock_guard = DeadlockGuard(layout, self.detectors)
        self.step_callbacks: list[Callable[[], None]] = []
        self.switched: list[int] = []
        self.gridlocked = False
        self._next_gridlock_check_s = self.simulation.time_s
        self._read_sensors()

    @property
    def finished(self) -> bool:
        return self.simulation.is_finished

    @property
    def reading(self) -> FloatArray:
        """Shape (zones, bands + exit bands, channels). The banded part of `measures`."""
        return self.observe().reading

    def observe(self) -> SignalObservation:
        """Return what a controller may know at the current decision. This neither reads SUMO nor copies arrays."""
        interlock = self.interlock
        return SignalObservation(
            self.simulation.current_step,
            self.measures,
            self.mask,
            interlock.stage,
            interlock.active_mask,
            interlock.green_start_step,
            interlock.ready_step,
            interlock.last_hold_step,
            interlock.due_step,
        )

    def step(self, stages: IntArray | None = None) -> None:
        """Request a stage at each signal, and simulate until the next decision.

        Args:
            stages: Shape (signals,). None requests the current stages. The interlock replaces illegal requests.
        """
        simulation = self.simulation
        interlock = self.interlock
        signal_ids = self.layout.ids
        start_step = simulation.current_step
        if self.controlled:
            requested_stages = interlock.stage if stages is None else stages
            self.switched = interlock.request_stages(requested_stages, start_step, self.mask)
        for step in range(start_step, min(start_step + self.layout.interval_steps, simulation.last_step)):
            for signal_index, state in interlock.pop_state_changes(step):
                simulation.set_signal_state(signal_ids[signal_index], state)
            for signal_index, program in interlock.pop_program_changes(step):
                self._signal_api.setProgram(signal_ids[signal_index], program)
            simulation.step()
            for callback in self.step_callbacks:
                callback()
        if simulation.time_s >= self._next_gridlock_check_s or simulation.current_step == simulation.last_step:
            self._next_gridlock_check_s += _GRIDLOCK_CHECK_INTERVAL_S
            self.gridlocked |= simulation.get_longest_standstill_s() >= self.layout.gridlock_s
        self._read_sensors()

    def close(self) -> None:
        self.simulation.close()

    def _read_sensors(self) -> None:
        """Update `measures` and `mask`."""
        if self.controlled:
            self.measures = self.detectors.read_measures()
            self.mask = self._deadlock_guard.restrict_mask(self.interlock.compute_mask(self.simulation.current_step))


def _disable_schedules(layout: SignalLayout, config: SimulationConfig) -> SimulationConfig:
    """Return `config` with a new program for each scheduled signal, which detaches it from its time-of-day schedule."""
    programs = {
        model.signal.id: [replace(model.plan, program=_UNSCHEDULED_PROGRAM)]
        for model in layout.signals
        if model.signal.id in layout.scenario.schedules
    }
    return replace(config, programs={**config.programs, **programs})
