"""The interface of sumo-rl's ``SumoEnvironment``: Gymnasium's for one agent, and a dict-based one for several."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, SupportsIndex, override

import gymnasium
import numpy as np

from traffic_rl.arrays import BoolArray
from traffic_rl.env.parallel import AgentDict, AgentInfo, AgentObservation, validate_seed
from traffic_rl.env.rendering import build_render_metadata
from traffic_rl.env.single import require_single_signal
from traffic_rl.errors import InputError

if TYPE_CHECKING:
    from traffic_rl.env.frames import Frame
    from traffic_rl.env.sumo_rl_parallel import SumoRlParallelEnv

_SETTABLE_ATTRIBUTES = ("out_csv_name", "sumo_seed", "label", "episode", "metrics")
_FORWARDED_ATTRIBUTES = (
    *_SETTABLE_ATTRIBUTES,
    *("layout", "ts_ids", "traffic_signals", "sumo", "sim_step", "encode", "save_csv", "reward_space", "reward_dim"),
    *("begin_time", "sim_max_time", "delta_time", "yellow_time", "min_green", "max_green", "fixed_ts"),
)
_AGENT_INFO_KEYS = ("action_mask", "stage")

type ModeDependent = Any
"""A value whose type depends on ``single_agent``."""


class SumoRlEnv(gymnasium.Env[AgentObservation, ModeDependent]):
    """Presents a `SumoRlParallelEnv`, which holds all state, as sumo-rl's ``SumoEnvironment``.

    `observation_space` and `action_space` are those of the first signal.
    """

    metadata = build_render_metadata()

    def __init__(self, parallel_env: SumoRlParallelEnv) -> None:
        self._parallel_env = parallel_env
        self.single_agent = parallel_env.setup.is_single_agent
        if self.single_agent:
            require_single_signal(parallel_env.layout)
        self.signal = parallel_env.ts_ids[0]
        self.observation_space = parallel_env.observation_space(self.signal)
        self.action_space = parallel_env.action_space(self.signal)
        self.render_mode = parallel_env.render_mode
        self.metadata = {key: parallel_env.metadata[key] for key in self.metadata}

    def __getattr__(self, name: str) -> Any:
        if name not in _FORWARDED_ATTRIBUTES:
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return getattr(self._parallel_env, name)

    @override
    def __setattr__(self, name: str, value: object) -> None:
        if name in _SETTABLE_ATTRIBUTES:
            setattr(self._parallel_env, name, value)
        elif name in _FORWARDED_ATTRIBUTES:
            raise AttributeError(f"{name!r} is read-only. Pass the option to the constructor.")
        else:
            super().__setattr__(name, value)

    def observation_spaces(self, ts_id: str) -> gymnasium.Space[object]:
        """Return the observation space of the signal `ts_id`."""
        return self._parallel_env.observation_space(ts_id)

    def action_spaces(self, ts_id: str) -> gymnasium.Space[np.int64]:
        """Return the action space of the signal `ts_id`."""
        return self._parallel_env.action_space(ts_id)

    @override
    def reset(self, seed: int | None = None, options: dict[str, object] | None = None) -> ModeDependent:
        """Start a new episode. Return ``(observation, info)`` with `single_agent`, else the observations by signal."""
        super().reset(seed=None if seed is None else validate_seed(seed))
        observations, infos = self._parallel_env.reset(seed)
        if self.single_agent:
            return observations[self.signal], self._build_info(infos)
        self._parallel_env.metrics.clear()  # As in sumo-rl, a reset that returns no info adds no row.
        return observations

    @override
    def step(self, action: SupportsIndex | Mapping[str, SupportsIndex] | None) -> ModeDependent:
        """Simulate one decision interval.

        Args:
            action: The requested stage with `single_agent`, and otherwise the stages by signal. A signal without a
                request holds its stage while that is legal.

        Returns:
            Gymnasium's five values with `single_agent`. Otherwise ``(observations, rewards, dones, info)``, where
            ``dones["__all__"]`` ends the episode.
        """
        observations, rewards, terminations, truncations, infos = self._parallel_env.step(self._parse_action(action))
        agent = self.signal
        info = self._build_info(infos)
        if self.single_agent:
            return observations[agent], rewards[agent], terminations[agent], truncations[agent], info
        return observations, rewards, terminations | {"__all__": truncations[agent]}, info

    def action_masks(self) -> BoolArray | AgentDict[BoolArray]:
        """Return the legal actions of the next step: one mask with `single_agent`, and otherwise one per signal."""
        masks = self._parallel_env.action_masks()
        return masks[self.signal] if self.single_agent else masks

    @override
    def render(self) -> Frame | None:  # type: ignore[override]  # Gymnasium's return type is an unbound TypeVar.
        return self._parallel_env.render()

    @override
    def close(self) -> None:
        self._parallel_env.close()

    def _parse_action(self, action: SupportsIndex | Mapping[str, SupportsIndex] | None) -> Mapping[str, SupportsIndex]:
        if action is None:
            return {}
        if isinstance(action, Mapping):
            return action
        if not self.single_agent:
            raise InputError(f"The action is {action!r}. Give a dict of stages by signal id, or set single_agent=True.")
        return {self.signal: action}

    def _build_info(self, infos: AgentDict[AgentInfo]) -> dict[str, object]:
        """Return sumo-rl's info, followed by our keys. Those that describe one agent need `single_agent`."""
        info: dict[str, object] = dict(self._parallel_env.metrics[-1])
        excluded_keys = () if self.single_agent else _AGENT_INFO_KEYS
        return info | {key: value for key, value in infos[self.signal].items() if key not in excluded_keys}
