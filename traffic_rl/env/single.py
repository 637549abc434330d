"""The Gymnasium adapter."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, SupportsIndex, override

import gymnasium
from gymnasium.envs.registration import EnvSpec

from traffic_rl.arrays import BoolArray
from traffic_rl.env.config import EnvConfig
from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.parallel import AgentObservation, SignalParallelEnv, select_sumo_seed, validate_seed
from traffic_rl.env.rendering import build_render_metadata, validate_render_mode
from traffic_rl.errors import InputError
from traffic_rl.registration import GYMNASIUM_ID

if TYPE_CHECKING:
    from traffic_rl.env.frames import Frame

_MAX_LISTED_SIGNALS = 8


class SignalGymEnv(gymnasium.Env[AgentObservation, SupportsIndex]):
    """An environment for one signal. Any other signals run their programs. See docs/environments.md."""

    metadata = build_render_metadata()

    def __init__(self, config: EnvConfig) -> None:
        self.config = config
        self.layout = config.layout
        require_single_signal(self.layout)
        self.signal = self.layout.ids[0]
        self._parallel_env = SignalParallelEnv(config)
        self.observation_space = self._parallel_env.observation_space(self.signal)
        self.action_space = self._parallel_env.action_space(self.signal)
        self.render_mode = config.render_mode
        self.metadata = {key: self._parallel_env.metadata[key] for key in self.metadata}
        self.spec = EnvSpec(GYMNASIUM_ID, partial(_create_env, config), kwargs={"render_mode": config.render_mode})

    @override
    def reset(
        self, *, seed: int | None = None, options: dict[str, object] | None = None
    ) -> tuple[AgentObservation, dict[str, object]]:
        """Start a new episode with SUMO's `seed`, or with a sampled training seed if it is None or too large."""
        seed = None if seed is None else validate_seed(seed)
        super().reset(seed=seed)
        observations, infos = self._parallel_env.reset(select_sumo_seed(seed, self.np_random))
        return observations[self.signal], dict(infos[self.signal])

    @override
    def step(self, action: SupportsIndex) -> tuple[AgentObservation, float, bool, bool, dict[str, object]]:
        """Request the stage with index `action`, and simulate one decision interval."""
        agent = self.signal
        observations, rewards, terminations, truncations, infos = self._parallel_env.step({agent: action})
        return observations[agent], rewards[agent], terminations[agent], truncations[agent], dict(infos[agent])

    def action_masks(self) -> BoolArray:
        """Return the legal actions of the next step, shape (stages,). sb3-contrib's MaskablePPO calls this."""
        return self._parallel_env.action_masks()[self.signal]

    @override
    def render(self) -> Frame | None:  # type: ignore[override]  # Gymnasium's return type is an unbound TypeVar.
        """Return the current frame in the mode ``"rgb_array"``. In ``"human"``, `reset` and `step` display it."""
        return self._parallel_env.render()

    @override
    def close(self) -> None:
        self._parallel_env.close()


def require_single_signal(layout: SignalLayout) -> None:
    """Raise `InputError` if `layout` has several controlled signals."""
    signal_ids = layout.ids
    if len(signal_ids) > 1:
        listed_ids = ", ".join(signal_ids[:_MAX_LISTED_SIGNALS])
        if len(signal_ids) > _MAX_LISTED_SIGNALS:
            listed_ids += ", ..."
        raise InputError(
            f"A Gymnasium environment controls one signal, and {layout.scenario.source} has {len(signal_ids)} "
            f"({listed_ids}). Name one, as in signals='{signal_ids[0]}', or use parallel_env."
        )


def _create_env(config: EnvConfig, render_mode: str | None) -> SignalGymEnv:
    return SignalGymEnv(replace(config, render_mode=validate_render_mode(render_mode)))
