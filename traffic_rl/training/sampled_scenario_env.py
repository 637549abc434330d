"""One RLlib multi-agent environment over all the scenarios of a `ScenarioSampler`."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, override

import numpy as np
from gymnasium import spaces
from ray.rllib.env.multi_agent_env import MultiAgentEnv

from traffic_rl.arrays import FloatArray
from traffic_rl.env.config import EnvConfig, load_env_config
from traffic_rl.env.flat import build_flat_space
from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.parallel import AgentDict, AgentInfo, SignalParallelEnv, sample_training_seed
from traffic_rl.env.reward_transforms import compute_root_loss, compute_root_loss_rewards
from traffic_rl.errors import InputError, SimulationError
from traffic_rl.training.env_runner_common import SamplingConfig, get_sampling_config
from traffic_rl.training.module_inputs import SampleBuilder, build_sample_space
from traffic_rl.training.padding import pad_flat_observations
from traffic_rl.training.rllib_trainer import format_module_id
from traffic_rl.training.scenario_sampler import sample_faults

_TARGET_STEP_S = 5.0
"""RLlib's env runner costs more per step than SUMO does, so in training each action is held for about this long."""
_MAX_CONSECUTIVE_CRASH_COUNT = 3

type Observations = AgentDict[Any]
"""By agent: an element of `build_flat_space`, or of `build_sample_space` for a user's module or observation."""
type Infos = AgentDict[AgentInfo]


@dataclass
class SampleCounters:
    """Totals over environment steps. The field names are the env runner's metric keys."""

    simulated_s: float = 0.0
    decision_count: float = 0.0
    signal_s: float = 0.0
    """Simulated seconds times signals."""
    lost_s: float = 0.0
    reward_sum: float = 0.0
    """The environment's rewards over all signals, before the root-loss transform."""


class _HeldActionResult(NamedTuple):
    observations: Observations
    infos: Infos
    rewards: FloatArray
    """Shape (signals,). The environment's rewards, summed over the decisions."""
    lost_s: float
    time_s: float
    is_truncated: bool


def count_decisions_per_step(interval_s: float) -> int:
    """Return how many decision intervals of `interval_s` make one step of `SampledScenarioEnv`."""
    return max(round(_TARGET_STEP_S / interval_s), 1)


class SampledScenarioEnv(MultiAgentEnv):
    """Each episode runs a sampled scenario. Observations are padded to the largest, and agents are named by index.

    A signal's loss rate ranges from 0 to hundreds of vehicles. The reward is the decrease in its square root. The
    discounted sum of that is the negative root loss plus a term that no action changes, and it stays near 1 in a jam.
    A user's reward is not transformed.
    """

    def __init__(self, config: Mapping[str, SamplingConfig]) -> None:
        sampling_config = get_sampling_config(config)
        self.scenario_sampler = sampling_config.fetch_scenario_sampler()
        self._settings = sampling_config.settings
        self._components = sampling_config.components
        self._architecture = architecture = sampling_config.architecture
        self._has_state = bool(architecture and architecture.state_size)
        layouts = [
            self.scenario_sampler.get_validation_layout(index)
            for index in range(self.scenario_sampler.validation_scenario_count)
        ]
        self._lane_count = max(layout.lanes for layout in layouts)
        self._stage_count = architecture.stage_count if architecture else max(layout.stages for layout in layouts)
        signal_count = max(len(layout.ids) for layout in layouts)
        self.possible_agents = [format_module_id(index) for index in range(signal_count)]
        observation_space = (
            build_sample_space(architecture) if architecture else build_flat_space(self._lane_count, self._stage_count)
        )
        self.observation_spaces = dict.fromkeys(self.possible_agents, observation_space)
        action_space: spaces.Discrete[np.int64] = spaces.Discrete(self._stage_count)
        self.action_spaces = dict.fromkeys(self.possible_agents, action_space)
        super().__init__()
        self._rng = sampling_config.create_worker_rng(getattr(config, "worker_index", 0))
        self._env: SignalParallelEnv | None = None
        self._consecutive_crash_count = 0
        self._counters = SampleCounters()

    @override
    def reset(
        self, *, seed: int | None = None, options: Mapping[str, object] | None = None
    ) -> tuple[Observations, AgentDict[object]]:
        """Start an episode on a sampled scenario. `seed` and `options` are ignored."""
        self.close()
        layout = self.scenario_sampler.sample_scenario(self._rng)
        self._env = SignalParallelEnv(self._build_env_config(layout))
        self._sample_builder = SampleBuilder(self._architecture, layout) if self._architecture else None
        self.agents = self.possible_agents[: len(layout.ids)]
        self._time_s = layout.scenario.begin_s
        self._root_loss: FloatArray = np.ones(len(self.agents))
        observations, infos = self._env.reset(seed=sample_training_seed(self._rng))
        return self._build_observations(self._env, observations, infos), {}

    @override
    def step(
        self, action_dict: Mapping[str, int]
    ) -> tuple[Observations, AgentDict[float], AgentDict[bool], AgentDict[bool], AgentDict[object]]:
        assert self._env is not None
        layout = self._env.layout
        actions = {signal_id: action_dict[agent] for signal_id, agent in zip(layout.ids, self.agents, strict=True)}
        result = self._apply_actions(self._env, actions)
        elapsed_s = result.time_s - self._time_s or layout.interval_s  # A crash does not advance the simulation time.
        self._time_s = result.time_s

        self._counters.simulated_s += elapsed_s
        self._counters.decision_count += len(layout.ids)
        self._counters.signal_s += elapsed_s * len(layout.ids)
        self._counters.lost_s += result.lost_s
        self._counters.reward_sum += float(result.rewards.sum())

        rewards = dict(zip(self.agents, self._compute_rewards(result, elapsed_s).tolist(), strict=True))
        truncations = dict.fromkeys([*self.agents, "__all__"], result.is_truncated)
        terminations = dict.fromkeys(truncations, False)
        observations = self._build_observations(self._env, result.observations, result.infos)
        return observations, rewards, terminations, truncations, {}

    @override
    def close(self) -> None:
        if self._env:
            self._env.close()

    def pop_counters(self) -> SampleCounters:
        """Return the totals since the previous call."""
        counters = self._counters
        self._counters = SampleCounters()
        return counters

    def _apply_actions(self, env: SignalParallelEnv, actions: Mapping[str, int]) -> _HeldActionResult:
        """Step `env` with `actions`, then hold the stages for the rest of one step of this environment."""
        layout = env.layout
        reward_sums = np.zeros(len(layout.ids))
        measured_loss_s = 0.0
        for _ in range(count_decisions_per_step(layout.interval_s)):
            observations, rewards, _, _, infos = env.step(actions)
            reward_sums += list(rewards.values())
            measured_loss_s += env.time_loss_s
            actions = {}
            if not env.agents:
                break
        info = infos[layout.ids[0]]
        is_truncated = not env.agents
        if is_truncated:
            self._consecutive_crash_count = self._consecutive_crash_count + 1 if info["crashed"] else 0
        if self._consecutive_crash_count == _MAX_CONSECUTIVE_CRASH_COUNT:
            raise SimulationError(info["error"])
        lost_s = measured_loss_s if self._components.reward else -float(reward_sums.sum())
        return _HeldActionResult(observations, infos, reward_sums, lost_s, info["time_s"], is_truncated)

    def _build_env_config(self, layout: SignalLayout) -> EnvConfig:
        faults = sample_faults(layout, self._rng, self._settings.fault_rate)
        config = load_env_config(layout, {"reward": self._settings.reward, **self._components.resolve_env_options()})
        if self._components.reward:
            config = replace(config, loss_weights=self._settings.reward)
        # sumo-rl's observation functions read SUMO directly, so sensor faults do not apply to them.
        return config if isinstance(config.observation, dict) else replace(config, faults=faults)

    def _build_observations(self, env: SignalParallelEnv, observations: Observations, infos: Infos) -> Observations:
        """Return the `observations` of `env` keyed by agent, and zero-padded to this environment's spaces."""
        values = list(observations.values())
        if self._sample_builder:
            masks = [info["action_mask"] for info in infos.values()]
            samples = self._sample_builder.build_samples(values, masks, env.state() if self._has_state else None)
        else:
            samples = pad_flat_observations(values, env.layout, self._lane_count, self._stage_count)
        return dict(zip(self.agents, samples, strict=True))

    def _compute_rewards(self, result: _HeldActionResult, elapsed_s: float) -> FloatArray:
        """Return a user's rewards unchanged, and otherwise the decrease of each signal's root loss."""
        if self._components.reward:
            if not np.isfinite(result.rewards).all():
                raise InputError(
                    f"The reward '{self._components.reward.name}' is {result.rewards} at {result.time_s:g} s. "
                    "Return finite numbers."
                )
            return result.rewards
        previous_root_loss = self._root_loss
        self._root_loss = compute_root_loss(-result.rewards, elapsed_s)
        return compute_root_loss_rewards(previous_root_loss, self._root_loss)
