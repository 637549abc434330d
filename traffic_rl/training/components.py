"""A user's reward, observation, module and RLlib settings for a training. Imports neither Ray nor PyTorch."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from traffic_rl.env.reward import RewardWeights
from traffic_rl.errors import InputError
from traffic_rl.user_code import CodeReference, is_code_reference, load_code_reference

type _RewardItem = str | Callable[..., object]
type RewardSource = RewardWeights | _RewardItem | Mapping[str, _RewardItem]
"""`BUILT_IN_REWARD`, ``FILE.py:NAME``, ``MODULE:NAME``, or any value of the environments' ``reward``."""
type ObservationSource = str | Callable[..., object] | Mapping[str, Callable[..., object]]
"""``FILE.py:NAME``, ``MODULE:NAME``, or any value of the environments' ``observation``."""
type ModuleSource = object
"""``FILE.py:NAME``, ``MODULE:NAME``, a subclass of ``TorchRLModule``, or an ``RLModuleSpec``."""

BUILT_IN_REWARD = "time-loss"


@dataclass(frozen=True, kw_only=True)
class UserComponents:
    """The parts of a training that the user replaces. None selects the built-in one."""

    reward: CodeReference | None = None
    reward_weights: RewardWeights | None = None
    """Weights for the built-in reward, which replace those in the `Settings`."""
    observation: CodeReference | None = None
    module: CodeReference | None = None
    rllib: Mapping[str, object] = field(default_factory=dict)
    """Values for RLlib's ``AlgorithmConfig``, by key. A dot selects an item of a dict, as in ``model_config.width``."""

    @property
    def has_user_code(self) -> bool:
        return bool(self._references)

    @property
    def replaces_network(self) -> bool:
        """Whether the built-in network does not apply. It reads only the default observation."""
        return bool(self.module or self.observation)

    @property
    def is_customized(self) -> bool:
        """Whether the training needs RLlib's own env runner and learner, even for shared PPO."""
        return self.has_user_code or bool(self.rllib)

    def describe(self) -> dict[str, object]:
        """Return the names of the components and the RLlib settings, which must not change on a resumed run."""
        names: dict[str, object] = {role: reference.name for role, reference in self._references.items()}
        return names | ({"rllib": dict(self.rllib)} if self.rllib else {})

    def describe_code(self) -> dict[str, dict[str, str | None]]:
        """Return the source and the hash of each component, for the provenance."""
        return {role: {"source": code.source, "sha256": code.sha256} for role, code in self._references.items()}

    def resolve_env_options(self) -> dict[str, object]:
        """Return the environment's ``reward`` and ``observation`` options, where the user has replaced them."""
        return {role: reference.resolve() for role, reference in self._references.items() if role != "module"}

    @property
    def _references(self) -> dict[str, CodeReference]:
        references = {"reward": self.reward, "observation": self.observation, "module": self.module}
        return {role: reference for role, reference in references.items() if reference}


def load_user_components(
    reward: RewardSource | None = None,
    observation: ObservationSource | None = None,
    module: ModuleSource | None = None,
    rllib: Mapping[str, object] | None = None,
) -> UserComponents:
    """Load a user's code. `build_algorithm_spec` validates it against the algorithm and the scenarios.

    Args:
        reward: The reward. None selects the built-in one.
        observation: The observation. None selects the default one.
        module: The RLlib module. None selects the built-in network, or a multi-layer perceptron for `observation`.
        rllib: Values for RLlib's ``AlgorithmConfig``, by key.

    Raises:
        InputError: A file, a module or a name does not exist, or the user's code raises an exception.
    """
    if rllib is not None and not (isinstance(rllib, Mapping) and all(isinstance(key, str) for key in rllib)):
        raise InputError(f"rllib= is {rllib!r}. Give a dict of RLlib's config keys, as in {{'grad_clip': 10}}.")
    components = UserComponents(
        observation=None if observation is None else load_code_reference(observation),
        module=None if module is None else load_code_reference(module),
        rllib=dict(rllib or {}),
    )
    if reward is None or reward == BUILT_IN_REWARD:
        return components
    reward_reference = _load_reward(reward)
    resolved_reward = reward_reference.resolve()
    if isinstance(resolved_reward, RewardWeights):
        return replace(components, reward_weights=resolved_reward)
    return replace(components, reward=reward_reference)


def _load_reward(reward: RewardSource) -> CodeReference:
    if is_code_reference(reward):
        return load_code_reference(reward)
    reference = load_code_reference(_resolve_reward_names(reward))
    return replace(reference, name=reward, source=reward) if isinstance(reward, str) else reference


def _resolve_reward_names(reward: object) -> object:
    """Replace sumo-rl's names with their functions, because a worker lacks those that the user has registered."""
    if isinstance(reward, str):
        from traffic_rl.env.sumo_rl_adapter import get_reward_function  # Importing sumo-rl takes a second.

        try:
            return get_reward_function(reward)
        except InputError as error:
            raise InputError(f"{error} Or give {BUILT_IN_REWARD}, FILE.py:NAME or MODULE:NAME.") from None
    if isinstance(reward, Mapping):
        return {signal_id: _resolve_reward_names(item) for signal_id, item in reward.items()}
    return reward
