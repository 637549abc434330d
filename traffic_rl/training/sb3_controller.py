"""A Stable-Baselines3 model as a controller. Stable-Baselines3 is an optional dependency."""

import hashlib
import inspect
import pickle
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from gymnasium import spaces
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.policies import BasePolicy
from stable_baselines3.common.save_util import load_from_zip_file
from stable_baselines3.common.vec_env import VecNormalize

from traffic_rl.env.flat import build_flat_space
from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.parallel import AgentInfo, AgentObservation, SignalParallelEnv
from traffic_rl.errors import InputError
from traffic_rl.signals.timing import Timing
from traffic_rl.training.model_spaces import (
    Space,
    find_observation_adapter,
    get_observation_spaces,
    require_observation_adapter,
)
from traffic_rl.user_code import report_user_errors


class _SavedPolicy(NamedTuple):
    """The arguments and the weights of a model's policy, without its environment, buffers and optimizer."""

    policy_class: type[BasePolicy]
    observation_space: Space
    action_space: spaces.Discrete[np.int64]
    keywords: dict[str, Any]
    weights: dict[str, np.ndarray]

    def build_policy(self) -> BasePolicy:
        keywords = dict(self.keywords)
        if "lr_schedule" in inspect.signature(self.policy_class).parameters:
            keywords["lr_schedule"] = lambda _: 0.0
        policy = self.policy_class(self.observation_space, self.action_space, **keywords)
        policy.load_state_dict({name: torch.tensor(weight) for name, weight in self.weights.items()})
        return policy


class Sb3Controller:
    """Applies one Stable-Baselines3 policy, deterministically, to every signal.

    A maskable policy receives the action masks, and a recurrent one has a state for each signal.

    Args:
        model: A model, or the .zip file that its ``save()`` wrote. Loading the file runs the code that it contains.
        observation: The observation that it was trained with, as `parallel_env` takes it. By default, that of the
            model's environment. For a file: the default observation if the shapes match, and otherwise sumo-rl's.
        normalization: A ``VecNormalize``, or the file that its ``save()`` wrote. By default, the model's own, if any.

    Raises:
        InputError: `model` cannot be loaded, or its action space is not ``Discrete``.
    """

    def __init__(
        self,
        model: BaseAlgorithm | str | Path,
        observation: object = None,
        normalization: VecNormalize | str | Path | None = None,
    ) -> None:
        self.observation = observation
        self.timing: Timing | None = None
        if isinstance(model, BaseAlgorithm):
            self._name = f"The {type(model).__name__} model"
            self._saved_policy = _extract_policy(vars(model), model.policy.state_dict())
            weights = self._saved_policy.weights.values()
            self.sha256 = hashlib.sha256(b"".join(weight.tobytes() for weight in weights)).hexdigest()
            normalization = normalization or model.get_vec_normalize_env()
            self._copy_env_options(model)
        else:
            self._name = str(model)
            with report_user_errors(f"Loading {model}"):
                attributes, parameters, _ = load_from_zip_file(model, device="cpu")
                self._saved_policy = _extract_policy(attributes or {}, dict(parameters["policy"]))
                path = Path(model) if Path(model).is_file() else Path(f"{model}.zip")
                self.sha256 = hashlib.sha256(path.read_bytes()).hexdigest()
        action_space = self._saved_policy.action_space
        if not isinstance(action_space, spaces.Discrete):
            raise InputError(f"{self._name} has the action space {action_space}, but a signal's is Discrete.")
        if isinstance(normalization, str | Path):
            with report_user_errors(f"Loading {normalization}"):
                normalization = pickle.loads(Path(normalization).read_bytes())
        # A VecNormalize can be pickled only while it wraps an environment, so a copy would not reach the workers.
        self._normalization = _ObservationStatistics(normalization) if isinstance(normalization, VecNormalize) else None

    def check_layout(self, layout: SignalLayout) -> None:
        """Infer the observation if it is unknown. Raise `InputError` if the model does not fit `layout`."""
        model_space = self._saved_policy.observation_space
        is_default = find_observation_adapter(model_space, build_flat_space(layout.lanes, layout.stages)) is not None
        if self.observation is None and not is_default and _is_unit_box(model_space):
            from traffic_rl.env.sumo_rl_adapter import DefaultObservationFunction  # Importing sumo-rl takes a second.

            self.observation = DefaultObservationFunction
        for agent, env_space in get_observation_spaces(layout, self.observation).items():
            require_observation_adapter(self._name, agent, model_space, env_space)

    def reset(self, env: SignalParallelEnv) -> None:
        model_space = self._saved_policy.observation_space
        self._adapters = {
            agent: require_observation_adapter(self._name, agent, model_space, env_space)
            for agent, env_space in env.observation_spaces.items()
        }
        self._policy = self._saved_policy.build_policy()
        self._is_maskable = "action_masks" in inspect.signature(self._policy.predict).parameters
        self._state: tuple[np.ndarray, ...] | None = None

    def select_actions(
        self, observations: Mapping[str, AgentObservation], infos: Mapping[str, AgentInfo]
    ) -> dict[str, int]:
        batch = _stack_observations([adapt(observations[agent]) for agent, adapt in self._adapters.items()])
        if self._normalization:
            batch = self._normalization.normalize(batch)
        keywords = {}
        if self._is_maskable:
            masks = np.array([infos[agent]["action_mask"] for agent in self._adapters], bool)
            action_count = int(self._saved_policy.action_space.n)
            keywords["action_masks"] = np.pad(masks, ((0, 0), (0, action_count)))[:, :action_count]
        episode_starts = np.full(len(self._adapters), self._state is None)
        actions, self._state = self._policy.predict(batch, self._state, episode_starts, deterministic=True, **keywords)
        return dict(zip(self._adapters, actions.reshape(-1).tolist(), strict=True))

    def _copy_env_options(self, model: BaseAlgorithm) -> None:
        """Take the timing and the observation from the model's environment, if it is ours and in this process."""
        envs = getattr(model.env.unwrapped, "envs", []) if model.env else []
        if config := getattr(envs[0].unwrapped, "config", None) if envs else None:
            self.timing = config.layout.timing
            self.observation = self.observation or config.observation


class _ObservationStatistics:
    """The frozen observation statistics of a ``VecNormalize``."""

    def __init__(self, wrapper: VecNormalize) -> None:
        names = ("norm_obs", "norm_obs_keys", "obs_rms", "epsilon", "clip_obs")
        self._attributes = {name: value for name, value in vars(wrapper).items() if name in names}

    def normalize(self, batch: AgentObservation) -> AgentObservation:
        wrapper = VecNormalize.__new__(VecNormalize)
        vars(wrapper).update(self._attributes)
        return wrapper.normalize_obs(batch)


def _extract_policy(attributes: Mapping[str, Any], state_dict: Mapping[str, torch.Tensor]) -> _SavedPolicy:
    return _SavedPolicy(
        attributes["policy_class"],
        attributes["observation_space"],
        attributes["action_space"],
        dict(attributes["policy_kwargs"]),
        {name: tensor.detach().cpu().numpy().copy() for name, tensor in state_dict.items()},
    )


def _is_unit_box(space: Space) -> bool:
    """Return whether `space` has the form of sumo-rl's default observation."""
    return isinstance(space, spaces.Box) and bool((space.low == 0).all() and (space.high == 1).all())


def _stack_observations(observations: list[AgentObservation]) -> AgentObservation:
    if isinstance(observations[0], Mapping):
        return {key: np.stack([observation[key] for observation in observations]) for key in observations[0]}
    return np.stack(observations)
