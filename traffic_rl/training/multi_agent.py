"""The RLlib adapter. RLlib's PettingZoo wrapper orders agents through a set, so its runs are not reproducible."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, SupportsIndex, override

import numpy as np
from gymnasium import spaces
from ray.rllib.env.multi_agent_env import MultiAgentEnv
from ray.tune.registry import register_env

from traffic_rl.arrays import BoolArray, FloatArray
from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.parallel import (
    AgentDict,
    ResetReturn,
    SignalParallelEnv,
    StepReturn,
    select_sumo_seed,
    validate_seed,
)
from traffic_rl.evaluation.trip_metrics import parse_measured_env_config
from traffic_rl.training.cluster import is_restarted_actor

if TYPE_CHECKING:
    from traffic_rl.env.frames import Frame

ENV_ID = "traffic-rl"
_ENV_CHECK_SEED = 42
"""RLlib's environment check calls ``reset(seed=42, options={})``."""


class SignalMultiAgentEnv(MultiAgentEnv):
    """An RLlib environment with one agent for each controlled signal.

    Args:
        config: A layout, or an ``env_config``: ``{"scenario": name, path or layout, **options}``.
    """

    def __init__(self, config: SignalLayout | Mapping[str, object]) -> None:
        values = {"scenario": config} if isinstance(config, SignalLayout) else config
        self._parallel_env = SignalParallelEnv(parse_measured_env_config(values))
        self.layout = self._parallel_env.layout
        self.possible_agents = list(self._parallel_env.possible_agents)
        self.agents = list(self.possible_agents)
        self.observation_spaces = self._parallel_env.observation_spaces
        self.action_spaces = self._parallel_env.action_spaces
        self.render_mode = self._parallel_env.render_mode
        self.metadata = self._parallel_env.metadata
        super().__init__()
        self._worker_index: int | None = getattr(config, "worker_index", None)
        self._is_restarted = getattr(config, "recreated_worker", False) or is_restarted_actor()
        self._seed_rng = np.random.default_rng()

    @property
    def state_space(self) -> spaces.Box:
        """The space of `state`."""
        return self._parallel_env.state_space

    @override
    def reset(self, *, seed: int | None = None, options: Mapping[str, object] | None = None) -> ResetReturn:
        """Start a new episode. `seed` is SUMO's, except in an env runner, which only runs training seeds."""
        # Two kinds of seed would make runners repeat episodes: RLlib's environment check passes the same seed in all
        # runners, and a restarted runner passes the seed that it started with.
        is_env_check = seed == _ENV_CHECK_SEED and options == {}
        if seed is not None and not is_env_check and not self._is_restarted:
            rng_seed = validate_seed(seed) if self._worker_index is None else (seed, self._worker_index)
            self._seed_rng = np.random.default_rng(rng_seed)
        is_in_env_runner = self._worker_index is not None or self._is_restarted
        return self._parallel_env.reset(select_sumo_seed(None if is_in_env_runner else seed, self._seed_rng))

    @override
    def step(self, action_dict: Mapping[str, SupportsIndex]) -> StepReturn:
        observations, rewards, terminations, truncations, infos = self._parallel_env.step(action_dict)
        terminations["__all__"] = False
        truncations["__all__"] = not self._parallel_env.agents
        return observations, rewards, terminations, truncations, infos

    def state(self) -> FloatArray:
        """Return the latest observations, flattened and concatenated in the order of `possible_agents`."""
        return self._parallel_env.state()

    def action_masks(self) -> AgentDict[BoolArray]:
        """Return the legal actions of the next step by agent, each of shape (stages,)."""
        return self._parallel_env.action_masks()

    @override
    def render(self) -> Frame | None:
        """Return the current frame in the mode ``"rgb_array"``. In ``"human"``, `reset` and `step` display it."""
        return self._parallel_env.render()

    @override
    def close(self) -> None:
        self._parallel_env.close()


def register() -> None:
    """Register the environment id ``"traffic-rl"`` with RLlib and Tune. This does not start Ray."""
    register_env(ENV_ID, SignalMultiAgentEnv)
