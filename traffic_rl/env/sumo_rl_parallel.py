"""The PettingZoo adapter with sumo-rl's infos, seeds, CSV files and attributes."""

import csv
import itertools
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import SupportsIndex, cast, override

import numpy as np
from gymnasium import spaces

from traffic_rl.arrays import BoolArray, FloatArray
from traffic_rl.env.episode_driver import EpisodeDriver, StepResult
from traffic_rl.env.parallel import AgentDict, AgentInfo, ResetReturn, SignalParallelEnv, StepReturn
from traffic_rl.env.sumo_rl_config import SumoRlConfig, SumoRlStep
from traffic_rl.env.sumo_rl_options import SumoRlSetup
from traffic_rl.env.sumo_rl_proxies import EpisodeProxy
from traffic_rl.env.sumo_rl_single import SumoRlEnv
from traffic_rl.errors import InputError

_BIN_COUNT = 10
_labels = itertools.count()


class SumoRlParallelEnv(SignalParallelEnv):
    """A parallel environment that was built from sumo-rl's keywords. See docs/sumo-rl.md.

    Attributes:
        ts_ids: The ids of the controlled signals.
        label: Distinguishes the CSV files of the environments of one process.
        episode: The number of resets so far.
        metrics: One row of sumo-rl's infos for the reset and for each step of the current episode.
        sumo_seed: The seed of each later episode, or ``"random"``.
        reward_space: The space of a reward vector, or of a scalar reward with shape (1,).
    """

    def __init__(self, setup: SumoRlSetup) -> None:
        super().__init__(setup.config)
        self.setup = setup
        self._sumo_rl_config = setup.config.sumo_rl or SumoRlConfig()
        if not setup.has_padded_actions:
            self.action_spaces = self._to_agent_dict(map(spaces.Discrete, self.layout.stage_counts.tolist()))
        self._action_counts = [int(cast("spaces.Discrete[np.int64]", space).n) for space in self.action_spaces.values()]
        self.ts_ids = list(self.possible_agents)
        self.label = str(next(_labels))
        self.episode = 0
        self.metrics: list[dict[str, float]] = []
        self.out_csv_name = setup.out_csv_name
        self.sumo_seed: int | str = "random" if setup.sumo_seed is None else setup.sumo_seed
        self.begin_time = self.layout.scenario.begin_s
        self.sim_max_time = self.layout.scenario.end_s
        self.delta_time = int(self.layout.interval_s) if self.layout.interval_s % 1 == 0 else self.layout.interval_s
        self.min_green = self.layout.timing.min_green
        self.max_green = self._sumo_rl_config.max_green_s
        self.yellow_time = self.layout.timing.yellow
        self.fixed_ts = self._sumo_rl_config.is_fixed
        self.reward_dim = self._sumo_rl_config.reward_size or 1
        self.reward_space = spaces.Box(-np.inf, np.inf, (self.reward_dim,), np.float32)
        self._has_unsaved_steps = False

    @property
    def env(self) -> SumoRlEnv:
        """This environment with the interface of `SumoEnvironment`, which sumo-rl exposes as ``env.unwrapped.env``."""
        return SumoRlEnv(self)

    @property
    def sim_step(self) -> float:
        """SUMO's clock, in seconds."""
        return self._last_result.time_s if self._last_result else self.begin_time

    @property
    def sumo(self) -> EpisodeProxy:
        """The libsumo connection of the running episode."""
        return EpisodeProxy(self._call_driver, None)

    @property
    def traffic_signals(self) -> AgentDict[EpisodeProxy]:
        """sumo-rl's read-only ``TrafficSignal`` objects, by id."""
        return {
            agent: EpisodeProxy(self._call_driver, agent, constants=self._build_signal_constants(agent))
            for agent in self.ts_ids
        }

    @override
    def reset(self, seed: int | None = None, options: Mapping[str, object] | None = None) -> ResetReturn:
        """Start a new episode. As in sumo-rl, `seed` replaces a numeric `sumo_seed`."""
        self._save_pending_csv()
        fixed_seed = None if isinstance(self.sumo_seed, str) else self.sumo_seed
        result = super().reset(fixed_seed if seed is None else seed, options)
        if seed is not None and fixed_seed is not None:
            self.sumo_seed = int(seed)
        self.episode += 1
        self.metrics = [self._build_metrics_row()]
        return result

    @override
    def step(self, actions: Mapping[str, SupportsIndex]) -> StepReturn:
        observations, rewards, terminations, truncations, infos = super().step({} if self.fixed_ts else actions)
        self.metrics.append(self._build_metrics_row())
        self._has_unsaved_steps = True
        if not self.agents:
            self._save_pending_csv()
        if self._sumo_rl_config.reward_size:
            # The declared type of a reward is that of the scalar case.
            rewards = cast("AgentDict[float]", self._to_agent_dict(self._get_reward_vectors()))
        return observations, rewards, terminations, truncations, infos

    @override
    def action_masks(self) -> AgentDict[BoolArray]:
        masks = super().action_masks().values()
        return self._to_agent_dict(mask[:count] for mask, count in zip(masks, self._action_counts, strict=True))

    @override
    def close(self) -> None:
        super().close()
        self._save_pending_csv()

    def encode(self, state: FloatArray, ts_id: str) -> tuple[int, ...]:
        """Discretize sumo-rl's default observation into the stage, the minimum-green flag and lane values in tenths."""
        stage_count = int(self.layout.stage_counts[self._signal_indices[ts_id]])
        if not isinstance(state, np.ndarray):
            raise InputError("encode() takes sumo-rl's default observation. Give net_file= or observation_class=.")
        bins = np.minimum((state[stage_count + 1 :] * _BIN_COUNT).astype(int), _BIN_COUNT - 1)
        return (int(state[:stage_count].argmax()), int(state[stage_count]), *bins.tolist())

    def save_csv(self, out_csv_name: str | Path | None, episode: int) -> None:
        """Write `metrics` to ``<out_csv_name>_conn<label>_ep<episode>.csv``, unless `out_csv_name` is None."""
        if out_csv_name is None:
            return
        path = Path(f"{out_csv_name}_conn{self.label}_ep{episode}.csv")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("w", newline="", encoding="utf-8") as file:
                writer = csv.DictWriter(file, list(self.metrics[0]) if self.metrics else [], lineterminator="\n")
                writer.writeheader()
                writer.writerows(self.metrics)
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}. Give a writable out_csv_name.") from None

    @override
    def _build_infos(self, result: StepResult) -> AgentDict[AgentInfo]:
        infos = super()._build_infos(result)
        step = self._get_sumo_rl_step()
        for index, info in enumerate(infos.values()):
            info["action_mask"] = info["action_mask"][: self._action_counts[index]]
            info["stage"] = step.green_phases[index]
            cast("dict[str, object]", info).update(step.system_info | step.agent_infos[index])
        return infos

    def _get_sumo_rl_step(self) -> SumoRlStep:
        step = self._get_last_result().sumo_rl
        assert step is not None
        return step

    def _get_reward_vectors(self) -> FloatArray:
        vectors = self._get_sumo_rl_step().reward_vectors
        if vectors is None or self._get_last_result().error:
            return np.zeros((len(self.ts_ids), self.reward_dim), np.float32)
        return vectors

    def _build_metrics_row(self) -> dict[str, float]:
        step = self._get_sumo_rl_step()
        row = {"step": float(self.sim_step), **step.system_info}
        for agent_info in step.agent_infos:
            row |= agent_info
        return row | step.total_info

    def _save_pending_csv(self) -> None:
        if self._has_unsaved_steps:
            self._has_unsaved_steps = False
            self.save_csv(self.out_csv_name, self.episode)

    def _build_signal_constants(self, agent: str) -> dict[str, object]:
        model = self.layout.signals[self._signal_indices[agent]]
        connections = sorted(model.signal.connections, key=lambda connection: connection.index)
        return {
            "id": agent,
            "lanes": list(dict.fromkeys(connection.source for connection in connections)),
            "num_green_phases": len(model.stages),
            "observation_space": self.observation_spaces[agent],
            "action_space": self.action_spaces[agent],
            "reward_space": self.reward_space,
            "reward_dim": self.reward_dim,
        }

    def _call_driver[Result, *Arguments](
        self, function: Callable[[EpisodeDriver, *Arguments], Result], *arguments: *Arguments
    ) -> Result:
        # Collecting the trip metrics closes the simulation.
        if not self._host.is_open or self._get_last_result().metrics is not None:
            raise InputError("No simulation is running. Call reset() first.")
        return self._host.call_driver(function, *arguments)
