"""Presents an episode to sumo-rl's reward and observation functions, so that sumo-rl's own code computes them.

The public attributes of these classes have sumo-rl's names.
"""

from collections.abc import Callable
from typing import override

import numpy as np
import sumo  # noqa: F401 (sets SUMO_HOME if the user has not; sumo-rl cannot be imported without it)
from gymnasium import Space
from sumo_rl.environment.observations import DefaultObservationFunction as DefaultObservationFunction
from sumo_rl.environment.traffic_signal import TrafficSignal

from traffic_rl.env.config import SumoRlCallables
from traffic_rl.env.episode import Episode
from traffic_rl.env.sumo_rl_config import DEFAULT_REWARD, SumoRlConfig, SumoRlStep
from traffic_rl.errors import InputError, format_suggestion
from traffic_rl.signals.timing import round_down_to_steps

SUMO_SETTINGS = {"waiting-time-memory": "1000"}
"""sumo-rl's default, on which its waiting times depend. SUMO's default is 100 s."""
_HALTING_SPEED_M_S = 0.1


def get_reward_function(name: str) -> Callable[[TrafficSignal], float]:
    """Return one of sumo-rl's built-in rewards, or one registered with ``TrafficSignal.register_reward_fn``."""
    functions: dict[str, Callable[[TrafficSignal], float]] = TrafficSignal.reward_fns
    if name not in functions:
        suggestion = format_suggestion(name, list(functions))
        raise InputError(f"There is no reward '{name}'.{suggestion} The names are {', '.join(functions)}.")
    return functions[name]


class SignalView(TrafficSignal):
    """A read-only TrafficSignal whose green phases are the stages, and whose yellow time is the whole clearance."""

    green_phase: int

    def __init__(self, env: EnvironmentView, signal_index: int, reward_fn: str | Callable[..., object]) -> None:
        model = env.episode.layout.signals[signal_index]
        self._signal_index = signal_index
        self._model = model
        self._switch_step = 0
        clearance_steps = max(
            transition.length_steps for (from_stage, _), transition in model.transitions.items() if from_stage == 0
        )
        yellow_s = env.to_seconds(clearance_steps)
        min_green_s = env.to_seconds(model.initial_ready_step)
        super().__init__(
            env,
            model.signal.id,
            env.delta_time,
            yellow_s,
            min_green_s,
            env.config.max_green_s,
            env.begin_time,
            reward_fn,
            env.sumo,
        )

    @override
    def _build_phases(self) -> None:
        # The base class would replace the signal's program.
        phase_class = self.sumo.trafficlight.Phase
        self.green_phases = [phase_class(stage.duration_s, stage.state) for stage in self._model.stages]
        self.all_phases = list(self.green_phases)
        self.num_green_phases = len(self.green_phases)

    @override
    def set_next_phase(self, new_phase: int) -> None:
        raise InputError("A reward or an observation cannot switch a signal. Pass the stage to step().")

    def sync_state(self, decision_step: int) -> None:
        """Update the attributes after the decision that was taken at simulation step `decision_step`."""
        if self.env.fixed_ts:
            self._sync_program_state(decision_step)
        else:
            self._sync_interlock_state(decision_step)
        elapsed_steps = self.env.episode.simulation.current_step - self._switch_step
        self.time_since_last_phase_change = self.env.to_seconds(elapsed_steps)
        self.next_action_time = self.env.sim_step

    def _sync_program_state(self, decision_step: int) -> None:
        """Follow the program that SUMO runs. During a clearance, `green_phase` remains the previous stage."""
        state = self.sumo.trafficlight.getRedYellowGreenState(self.id)
        matches = [index for index, stage in enumerate(self._model.stages) if state.startswith(stage.state)]
        self.is_yellow = not matches
        if matches and self.green_phase not in matches:
            self.green_phase = matches[0]
            self._switch_step = decision_step

    def _sync_interlock_state(self, decision_step: int) -> None:
        interlock = self.env.episode.interlock
        stage = int(interlock.stage[self._signal_index])
        green_start_step = int(interlock.green_start_step[self._signal_index])
        if stage != self.green_phase:
            self.green_phase = stage
            self._switch_step = decision_step
            self.yellow_time = self.env.to_seconds(green_start_step - decision_step)
            self.min_green = self.env.to_seconds(int(interlock.ready_step[self._signal_index]) - green_start_step)
        self.is_yellow = self.env.episode.simulation.current_step < green_start_step


class EnvironmentView:
    """The object that functions access as ``ts.env``. After each step, call `sync_signals`, `observe` and `reward`."""

    def __init__(
        self,
        episode: Episode,
        reward_functions: SumoRlCallables,
        observation_classes: SumoRlCallables,
        config: SumoRlConfig,
    ) -> None:
        layout = episode.layout
        self.episode = episode
        self.config = config
        self.fixed_ts = config.is_fixed
        self.sumo = episode.simulation.sumo
        self.ts_ids = list(layout.ids)
        self.begin_time = layout.scenario.begin_s
        self.sim_max_time = layout.scenario.end_s
        self.delta_time = self.to_seconds(layout.interval_steps)
        self.vehicles: dict[str, dict[str, float]] = {}
        self._decision_step = 0
        self.traffic_signals: dict[str, SignalView] = {}
        for signal_index, signal_id in enumerate(layout.ids):
            # TrafficSignal's constructor reads this attribute.
            self.observation_class = observation_classes.get(signal_id, DefaultObservationFunction)
            reward_function = reward_functions.get(signal_id, DEFAULT_REWARD)
            self.traffic_signals[signal_id] = SignalView(self, signal_index, reward_function)

    @property
    def sim_step(self) -> float:
        return self.episode.simulation.time_s

    def to_seconds(self, step_count: int) -> float:
        """Convert simulation steps to seconds. A whole number of seconds is an int, as in sumo-rl."""
        time_s = round(step_count * self.episode.layout.scenario.step_s, 3)
        return int(time_s) if time_s == int(time_s) else time_s

    def sync_signals(self) -> None:
        for signal in self.traffic_signals.values():
            signal.sync_state(self._decision_step)
        self._decision_step = self.episode.simulation.current_step
        if self.config.enforces_max_green and not self.fixed_ts:
            self._mask_expired_stages()

    def get_observation_spaces(self) -> list[Space[object]]:
        return [signal.observation_space for signal in self.traffic_signals.values()]

    def observe(self) -> list[object]:
        return [signal.compute_observation() for signal in self.traffic_signals.values()]

    def reward(self) -> list[float]:
        """Return each signal's reward. For a reward vector this is its sum, and `build_step` returns the vector."""
        rewards = [signal.compute_reward() for signal in self.traffic_signals.values()]
        return [float(vector.sum()) for vector in rewards] if self.config.reward_size else rewards

    def build_step(self) -> SumoRlStep:
        """Measure the infos. As in sumo-rl, call this after `reward`, because both update `vehicles`."""
        signals = list(self.traffic_signals.values())
        agent_infos: list[dict[str, float]] = [{} for _ in signals]
        total_info: dict[str, float] = {}
        if self.config.has_agent_info:
            for signal, agent_info in zip(signals, agent_infos, strict=True):
                summed_values = {
                    "stopped": signal.get_total_queued(),
                    "accumulated_waiting_time": sum(signal.get_accumulated_waiting_time_per_lane()),
                }
                for name, value in summed_values.items():
                    agent_info[f"{signal.id}_{name}"] = value
                    total_info[f"agents_total_{name}"] = total_info.get(f"agents_total_{name}", 0) + value
                agent_info[f"{signal.id}_average_speed"] = signal.get_average_speed()
        has_vectors = self.config.reward_size and self._decision_step > 0
        return SumoRlStep(
            self._measure_system() if self.config.has_system_info else {},
            agent_infos,
            total_info,
            green_phases=[signal.green_phase for signal in signals],
            reward_vectors=np.array([signal.last_reward for signal in signals]) if has_vectors else None,
        )

    def _measure_system(self) -> dict[str, float]:
        vehicle_ids = self.sumo.vehicle.getIDList()
        get_function = self.episode.simulation.get_function
        speeds_m_s = np.fromiter(map(get_function("vehicle", "getSpeed"), vehicle_ids), float)
        waiting_times_s = np.fromiter(map(get_function("vehicle", "getWaitingTime"), vehicle_ids), float)
        divisor = max(len(vehicle_ids), 1)
        return {
            "system_total_stopped": int((speeds_m_s < _HALTING_SPEED_M_S).sum()),
            "system_total_waiting_time": float(waiting_times_s.sum()),
            "system_mean_waiting_time": float(waiting_times_s.sum() / divisor),
            "system_mean_speed": float(speeds_m_s.sum() / divisor),
        }

    def _mask_expired_stages(self) -> None:
        """Forbid holding a stage beyond the maximum green, wherever the safety rules allow another stage."""
        episode = self.episode
        layout = episode.layout
        next_decision_step = episode.simulation.current_step + layout.interval_steps
        max_green_steps = round_down_to_steps(self.config.max_green_s, layout.scenario.step_s)
        is_expired = next_decision_step - episode.interlock.green_start_step > max_green_steps
        switch_mask = episode.mask & (np.arange(layout.stages) != episode.interlock.stage[:, None])
        episode.mask = np.where((is_expired & switch_mask.any(axis=1))[:, None], switch_mask, episode.mask)
