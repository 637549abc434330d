"""Runs an environment's consecutive episodes, in the process that holds the simulation."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from gymnasium import Space

from traffic_rl.arrays import IntArray
from traffic_rl.env.config import EnvConfig, ObservationBuilder, Observations, Reward, SumoRlCallables
from traffic_rl.env.episode import Episode
from traffic_rl.env.reward import TimeLossReward
from traffic_rl.env.snapshot import Snapshot, read_snapshot
from traffic_rl.env.sumo_rl_config import SumoRlConfig, SumoRlStep
from traffic_rl.errors import InputError
from traffic_rl.output_paths import TemporaryDirectory
from traffic_rl.simulation.config import SimulationConfig
from traffic_rl.simulation.output_readers import TRIPINFO_FILE_NAME
from traffic_rl.simulation.trips import TripCollector

if TYPE_CHECKING:
    from traffic_rl.env.sumo_rl_adapter import EnvironmentView


class StepResult(NamedTuple):
    """The result of a reset or a step. Each sequence has one item per signal."""

    observations: Observations
    rewards: list[float]
    action_masks: IntArray
    stages: list[int]
    time_s: float
    is_truncated: bool
    is_gridlocked: bool
    error: str = ""
    time_loss_s: float = 0.0
    """The step's time loss over all signals. It is measured only with `EnvConfig.loss_weights`."""
    metrics: dict[str, float] | None = None
    """The result of `EnvConfig.compute_trip_metrics`, in the last step."""
    sumo_rl: SumoRlStep | None = None
    """It is measured only with `EnvConfig.sumo_rl`."""


class EpisodeDriver:
    """Owns the current episode with its reward and observation objects. `ProcessHost` calls its methods."""

    def __init__(self, config: EnvConfig) -> None:
        self._config = config
        self._episode: Episode | None = None
        self._sumo_rl_view: EnvironmentView | None = None
        self._record_directory: TemporaryDirectory | None = None
        self._trip_collector: TripCollector | None = None
        self._final_snapshot: Snapshot | None = None

    def reset(self, seed: int) -> StepResult:
        """Start a new episode with SUMO's `seed`."""
        self._start_episode(seed)
        return self.read_initial_result()

    def step(self, stages: IntArray) -> StepResult:
        """Request `stages`, shape (signals,), and simulate until the next decision."""
        self._get_episode().step(stages)
        result = self.read_step_result()
        return result._replace(metrics=self._collect_metrics()) if result.is_truncated else result

    def attach_episode(self, episode: Episode) -> None:
        """Make `episode`, which has not been stepped, the current episode."""
        self._episode = episode
        reward_functions, observation_classes = _get_sumo_rl_callables(self._config)
        if reward_functions or observation_classes or self._config.sumo_rl:
            from traffic_rl.env.sumo_rl_adapter import EnvironmentView  # Importing sumo-rl takes a second.

            sumo_rl_config = self._config.sumo_rl or SumoRlConfig()
            self._sumo_rl_view = EnvironmentView(episode, reward_functions, observation_classes, sumo_rl_config)

    def read_initial_result(self) -> StepResult:
        """Build the reward and the observation of the current episode, and return the result of its reset."""
        episode = self._get_episode()
        reward = self._config.reward
        observation = self._config.observation
        self._reward: Reward = self.get_sumo_rl_view() if isinstance(reward, dict) else reward(episode)
        self._observation_builder: ObservationBuilder | EnvironmentView = (
            self.get_sumo_rl_view() if isinstance(observation, dict) else observation(episode)
        )
        loss_weights = self._config.loss_weights
        self._loss_meter = TimeLossReward(episode, loss_weights) if loss_weights else None
        result = _build_step_result(episode, self._observation_builder.observe(), np.zeros(len(episode.layout.ids)))
        return self._add_sumo_rl_step(result)

    def read_step_result(self) -> StepResult:
        """Return the result of the episode's latest step. Call it once after each."""
        if self._sumo_rl_view:
            self._sumo_rl_view.sync_signals()
        # sumo-rl computes observations before rewards, and its functions are stateful.
        observations = self._observation_builder.observe()
        result = _build_step_result(self._get_episode(), observations, self._reward.reward())
        if self._loss_meter:
            result = result._replace(time_loss_s=-float(self._loss_meter.reward().sum()))
        return self._add_sumo_rl_step(result)

    def read_snapshot(self) -> Snapshot:
        """Return the state to render. It remains available after the last step."""
        return self._final_snapshot or read_snapshot(self._get_episode().simulation)

    def read_sumo_rl_spaces(self) -> list[Space[object]]:
        """Return `get_sumo_rl_spaces` of a new episode."""
        self._start_episode(0)
        return self.get_sumo_rl_spaces()

    def get_sumo_rl_spaces(self) -> list[Space[object]]:
        """Return the spaces of sumo-rl's observation functions, which need an episode."""
        return self.get_sumo_rl_view().get_observation_spaces()

    def get_sumo_rl_view(self) -> EnvironmentView:
        assert self._sumo_rl_view is not None
        return self._sumo_rl_view

    def close(self) -> None:
        if self._episode:
            self._episode.close()
        if self._record_directory:
            self._record_directory.cleanup()
        self._episode = None
        self._sumo_rl_view = None
        self._record_directory = None
        self._trip_collector = None
        self._final_snapshot = None

    def _get_episode(self) -> Episode:
        assert self._episode is not None
        return self._episode

    def _add_sumo_rl_step(self, result: StepResult) -> StepResult:
        return result._replace(sumo_rl=self.get_sumo_rl_view().build_step()) if self._config.sumo_rl else result

    def _start_episode(self, seed: int) -> None:
        self.close()
        config = self._config
        simulation_config = SimulationConfig(seed, settings=build_sumo_settings(config))
        if config.compute_trip_metrics:
            self._record_directory = TemporaryDirectory()
            simulation_config = replace(
                simulation_config, record_directory=Path(self._record_directory.name), records_signal_log=False
            )
        is_controlled = not (config.sumo_rl and config.sumo_rl.is_fixed)
        episode = Episode(config.layout, simulation_config, is_controlled, config.faults)
        self.attach_episode(episode)
        if config.compute_trip_metrics:
            self._trip_collector = TripCollector(episode.simulation)
            if self._trip_collector.needs_step_callback:
                episode.step_callbacks.append(self._trip_collector.on_step)

    def _collect_metrics(self) -> dict[str, float] | None:
        """If metrics are measured, close the simulation, which completes its tripinfo, and return them."""
        if not (self._config.compute_trip_metrics and self._trip_collector and self._record_directory):
            return None
        if self._config.render_mode:
            self._final_snapshot = self.read_snapshot()
        trips = self._trip_collector.collect_trips(Path(self._record_directory.name, TRIPINFO_FILE_NAME))
        return self._config.compute_trip_metrics(trips)


def build_sumo_settings(config: EnvConfig) -> dict[str, str]:
    """Return the SUMO options that the reward, the observation and the sumo-rl keywords of `config` need."""
    if not (any(_get_sumo_rl_callables(config)) or config.sumo_rl):
        return {}
    from traffic_rl.env.sumo_rl_adapter import SUMO_SETTINGS  # Importing sumo-rl takes a second.

    settings = {name: config.layout.scenario.settings.get(name, value) for name, value in SUMO_SETTINGS.items()}
    return {**settings, **config.sumo_rl.settings} if config.sumo_rl else settings


def _get_sumo_rl_callables(config: EnvConfig) -> tuple[SumoRlCallables, SumoRlCallables]:
    """Return sumo-rl's reward functions and observation classes. Each is empty if `config` has none."""
    reward_functions = config.reward if isinstance(config.reward, dict) else {}
    observation_classes = config.observation if isinstance(config.observation, dict) else {}
    return reward_functions, observation_classes


def _build_step_result(
    episode: Episode, observations: Observations, rewards: Sequence[float] | np.ndarray
) -> StepResult:
    """Validate the results of the user's classes, and combine them with the episode's state."""
    signal_count = len(episode.layout.ids)
    reward_array = np.asarray(rewards, float)
    if reward_array.shape != (signal_count,):
        raise InputError(
            f"The rewards have shape {reward_array.shape}. Give one number for each of {signal_count} signals."
        )
    if len(observations) != signal_count:
        raise InputError(
            f"observe() returned {len(observations)} observations. Give one for each of {signal_count} signals."
        )
    return StepResult(
        observations,
        reward_array.tolist(),
        action_masks=(episode.mask if episode.controlled else episode.layout.valid_stage_mask).astype(np.int8),
        stages=episode.interlock.stage.tolist() if episode.controlled else [0] * signal_count,
        time_s=episode.simulation.time_s,
        is_truncated=episode.finished or episode.gridlocked,
        is_gridlocked=episode.gridlocked,
    )
