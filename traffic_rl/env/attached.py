"""A read-only environment on an episode that an evaluation runs, so that a user's controller gets the same inputs."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NoReturn, SupportsIndex, override

import numpy as np
from gymnasium import spaces

from traffic_rl.arrays import FloatArray
from traffic_rl.env.config import EnvConfig
from traffic_rl.env.episode import Episode
from traffic_rl.env.episode_driver import EpisodeDriver
from traffic_rl.env.parallel import AgentDict, AgentInfo, AgentObservation, SignalParallelEnv
from traffic_rl.errors import InputError

_READ_ONLY_MESSAGE = "The evaluation runs the episode. A controller may only read env."


class _ZeroReward:
    def __init__(self, episode: Episode) -> None:
        self._rewards = np.zeros(len(episode.layout.ids))

    def reward(self) -> FloatArray:
        return self._rewards


class AttachedEnv(SignalParallelEnv):
    """A view of `episode`, which the caller steps and closes. A gridlock does not end it.

    Args:
        config: The observation and the reward.
        episode: A controlled episode before its first step, started with `build_sumo_settings(config)`.
        computes_rewards: If false, the reward is not built, and every reward is 0.
    """

    def __init__(self, config: EnvConfig, episode: Episode, computes_rewards: bool = False) -> None:
        if not computes_rewards:
            config = replace(config, reward=_ZeroReward)
        self._simulation = episode.simulation
        self._driver = EpisodeDriver(config)
        self._driver.attach_episode(episode)
        super().__init__(config)
        self.agents = list(self.possible_agents)
        self._seed = episode.seed
        self._last_result = self._driver.read_initial_result()
        self._observed_step = self._simulation.current_step

    def observe_episode(self) -> tuple[AgentDict[AgentObservation], AgentDict[float], AgentDict[AgentInfo]]:
        """Return the observations, rewards and infos. Call it before the first step and after each step."""
        if self._simulation.current_step != self._observed_step:
            self._observed_step = self._simulation.current_step
            self._last_result = self._driver.read_step_result()
        result = self._get_last_result()
        return self._to_agent_dict(result.observations), self._to_agent_dict(result.rewards), self._build_infos(result)

    @override
    def reset(self, seed: int | None = None, options: Mapping[str, object] | None = None) -> NoReturn:
        raise InputError(_READ_ONLY_MESSAGE)

    @override
    def step(self, actions: Mapping[str, SupportsIndex]) -> NoReturn:
        raise InputError(_READ_ONLY_MESSAGE)

    @override
    def _read_sumo_rl_spaces(self) -> list[spaces.Space[object]]:
        return self._driver.get_sumo_rl_spaces()
