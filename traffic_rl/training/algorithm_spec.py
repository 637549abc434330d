"""The choice of algorithm and initial policy, and the default settings for each. Imports neither Ray nor PyTorch."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

import numpy as np

from traffic_rl.control.learned import load_named_policy
from traffic_rl.control.registry import PRETRAINED_LABEL, UNTRAINED_SOURCE
from traffic_rl.env.layout import SignalLayout
from traffic_rl.errors import InputError, format_suggestion
from traffic_rl.policy.architecture import Architecture
from traffic_rl.policy.checkpoint import Policy
from traffic_rl.training.components import UserComponents
from traffic_rl.training.env_probe import probe_env
from traffic_rl.training.settings import Settings

ALGORITHMS = ("ppo", "appo", "dqn")
_PER_SIGNAL_PPO = "per-signal ppo"
_CUSTOMIZED_PPO = "customized ppo"
_ARRAY_RUNNER_SETTINGS = ("exploration", "guidance", "stretch")
UNUSED_SETTINGS = {
    _PER_SIGNAL_PPO: _ARRAY_RUNNER_SETTINGS,
    _CUSTOMIZED_PPO: _ARRAY_RUNNER_SETTINGS,
    "appo": ("gae_lambda", "minibatch_size", *_ARRAY_RUNNER_SETTINGS),
    "dqn": ("gae_lambda", "clip", "entropy", "value_weight", *_ARRAY_RUNNER_SETTINGS),
}
"""By the result of `get_variant_name`: the fields of `Settings` that the algorithm ignores."""

_ARRAY_FINE_TUNING_RATE = 6e-4
_MULTI_AGENT_FINE_TUNING_RATE = 3e-4
_UNTRAINED_GUIDANCE = 1.0
_CLONING_BATCH_COUNT = 2
_GENERATED_CLONING_BATCH_COUNT = 6
_GENERATED_SETTINGS = Settings(batch_size=40960, minibatch_size=1536)
"""A batch should contain episodes of a dozen networks or more."""
_MULTI_AGENT_BASE_SETTINGS = Settings(learning_rate=1e-3, discount=0.98, gae_lambda=0.88)
# RLlib's multi-agent env runner samples far fewer decisions per second than the array runner, so batches are smaller.
_MULTI_AGENT_SETTINGS = {
    "ppo": replace(_MULTI_AGENT_BASE_SETTINGS, batch_size=512, minibatch_size=128, epochs=4, entropy=0.01),
    "appo": replace(_MULTI_AGENT_BASE_SETTINGS, batch_size=128, epochs=2, clip=0.3, entropy=0.003),
    "dqn": replace(_MULTI_AGENT_BASE_SETTINGS, batch_size=64, minibatch_size=64, epochs=4),
}


@dataclass(frozen=True)
class AlgorithmSpec:
    """An algorithm, its policy sharing and its initial policy. `build_algorithm_spec` validates the combination."""

    name: str
    """One of `ALGORITHMS`."""
    signal_ids: tuple[str, ...]
    """The signals that have one policy each. Empty for one shared policy."""
    initial_policy: Policy | None
    """None for randomly initialized weights."""
    components: UserComponents = field(default_factory=UserComponents)
    architecture: Architecture | None = None
    """None for the built-in network."""

    @property
    def uses_array_runner(self) -> bool:
        """Whether samples come from `ArrayEnvRunner`, as opposed to RLlib's multi-agent env runner."""
        return self.name == "ppo" and not self.signal_ids and not self.components.is_customized

    @property
    def keeps_latest_policy(self) -> bool:
        """Whether each validated policy is saved. Selection by delay would discard what a user's reward teaches."""
        return self.components.reward is not None

    def apply_reward_weights(self, settings: Settings) -> Settings:
        """Return `settings` with the weights that the user gave as the reward, if any."""
        return replace(settings, reward=self.components.reward_weights or settings.reward)

    def get_default_settings(self, is_generated: bool = False) -> Settings:
        """Return the default settings. `is_generated` selects those for training on random networks."""
        if not self.uses_array_runner:
            settings = _MULTI_AGENT_SETTINGS[self.name]
            return replace(settings, learning_rate=_MULTI_AGENT_FINE_TUNING_RATE) if self.initial_policy else settings
        settings = _GENERATED_SETTINGS if is_generated else Settings()
        if self.initial_policy:
            return replace(settings, learning_rate=_ARRAY_FINE_TUNING_RATE)
        return replace(settings, guidance=_UNTRAINED_GUIDANCE)

    def describe_settings(self, settings: Settings) -> dict[str, object]:
        """Return the `settings` that this algorithm uses, for the provenance of the training.

        Raises:
            InputError: A setting that the algorithm ignores differs from its default.
        """
        variant_name = get_variant_name(self.name, bool(self.signal_ids), self.components.is_customized)
        unused_names = UNUSED_SETTINGS.get(variant_name, ())
        settings = self.apply_reward_weights(settings)
        if self.components.reward:
            unused_names += ("reward",)
        for name in unused_names:
            if getattr(settings, name) not in (getattr(Settings(), name), getattr(self.get_default_settings(), name)):
                raise InputError(f"{variant_name} has no use for the setting '{name}'. Remove it.")
        return {name: value for name, value in asdict(settings).items() if name not in unused_names}

    def count_cloning_batches(self, is_generated: bool) -> int:
        """Return the number of batches of behavior cloning from `lookahead` that precede reinforcement learning."""
        if self.initial_policy or not self.uses_array_runner:
            return 0
        return _GENERATED_CLONING_BATCH_COUNT if is_generated else _CLONING_BATCH_COUNT


def build_algorithm_spec(
    name: str,
    per_signal: bool,
    initial_policy: Policy | None,
    layouts: Sequence[SignalLayout],
    components: UserComponents = UserComponents(),  # noqa: B008 (frozen)
) -> AlgorithmSpec:
    """Validate a choice of algorithm.

    Args:
        name: One of `ALGORITHMS`.
        per_signal: Whether each signal has a separate policy.
        initial_policy: The policy to fine-tune, or None for randomly initialized weights.
        layouts: The training scenarios. Empty for generated networks.
        components: The user's components. The module and the observation default to those of `initial_policy`.

    Raises:
        InputError: The algorithm is unknown, a component is invalid, or the arguments are incompatible.
    """
    if name not in ALGORITHMS:
        suggestion = format_suggestion(name, ALGORITHMS)
        raise InputError(f"There is no algorithm '{name}'.{suggestion} Give {', '.join(ALGORITHMS)}.")
    if name != "ppo" and not layouts:
        raise InputError(f"{name} needs observations of one size, which random networks lack. Use ppo, or scenarios.")
    if per_signal and len(layouts) != 1:
        raise InputError("A policy per signal belongs to one scenario. Name exactly one, or train a shared policy.")
    signal_ids = tuple(layouts[0].ids) if per_signal else ()
    if initial_policy:
        initial_policy = _align_policy(initial_policy, signal_ids)
        components = _inherit_components(components, initial_policy)
    architecture = _validate_components(name, components, layouts, initial_policy)
    if initial_policy:
        initial_policy = replace(initial_policy, architecture=architecture)
    return AlgorithmSpec(name, signal_ids, initial_policy, components, architecture)


def get_variant_name(name: str, per_signal: bool, is_customized: bool = False) -> str:
    """Return the algorithm's key in `UNUSED_SETTINGS`. Per-signal and customized PPO do not use the array runner."""
    if name == "ppo" and per_signal:
        return _PER_SIGNAL_PPO
    return _CUSTOMIZED_PPO if name == "ppo" and is_customized else name


def resolve_start(start: str | Path | None, components: UserComponents) -> str | Path:
    """Return the ``--from`` value `start`, or its default. The shipped policy learned from the built-in components."""
    if start is not None:
        return start
    return UNTRAINED_SOURCE if components.has_user_code else PRETRAINED_LABEL


def load_initial_policy(start: str | Path) -> Policy | None:
    """Load the policy that the ``--from`` value `start` names. Return None for randomly initialized weights."""
    return None if start == UNTRAINED_SOURCE else load_named_policy(start)


def _inherit_components(components: UserComponents, initial_policy: Policy) -> UserComponents:
    if initial_policy.architecture:
        stored = initial_policy.architecture.load_code()
        return replace(
            components,
            module=components.module or stored.module,
            observation=components.observation or stored.observation,
        )
    if components.replaces_network:
        raise InputError(
            "The initial policy is the built-in network on the default observation, so its weights do not fit your "
            f"module or observation. Start from {UNTRAINED_SOURCE}, or from a training with the same components."
        )
    return components


def _validate_components(
    name: str, components: UserComponents, layouts: Sequence[SignalLayout], initial_policy: Policy | None
) -> Architecture | None:
    """Return the architecture, or None for the built-in network. RLlib is imported only for components that need it."""
    if not components.is_customized:
        return None
    if not layouts:
        raise InputError(
            "A reward, an observation, a module or RLlib's keys need observations of one size, which random networks "
            "lack. Name scenarios."
        )
    if components.rllib:
        from traffic_rl.training.rllib_overrides import validate_overrides

        validate_overrides(name, components.rllib, has_model_config=components.replaces_network)
    if components.replaces_network:
        from traffic_rl.training.architecture_builder import build_architecture

        return build_architecture(name, components, layouts, initial_policy)
    if components.reward:
        for layout in layouts:
            probe_env(layout, components)
    return None


def _align_policy(policy: Policy, signal_ids: tuple[str, ...]) -> Policy:
    """Return `policy` with one set of weights per signal in `signal_ids`, in that order. A shared policy is copied."""
    if not policy.signal_ids:
        if not signal_ids:
            return policy
        weights = {name: np.stack([weight] * len(signal_ids)) for name, weight in policy.weights.items()}
        return replace(policy, weights=weights, signal_ids=signal_ids)
    if not signal_ids or set(signal_ids) - set(policy.signal_ids):
        raise InputError(
            "The initial policy has one network per signal. Train it with --per-signal on its original scenario, "
            "or start from a shared policy."
        )
    signal_indices = [policy.signal_ids.index(signal_id) for signal_id in signal_ids]
    weights = {name: weight[signal_indices] for name, weight in policy.weights.items()}
    return replace(policy, weights=weights, signal_ids=signal_ids)
