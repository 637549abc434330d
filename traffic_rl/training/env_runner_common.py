"""What the array and multi-agent env runners share: configuration, seeding, validation and error reporting."""

import traceback
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np
import ray

from traffic_rl.control.episode_runner import evaluate_mean_delay
from traffic_rl.control.learned import build_policy_spec
from traffic_rl.errors import InputError, SimulationError
from traffic_rl.policy.architecture import Architecture
from traffic_rl.policy.checkpoint import Policy
from traffic_rl.training.cluster import is_restarted_actor
from traffic_rl.training.components import UserComponents
from traffic_rl.training.scenario_sampler import ScenarioSampler
from traffic_rl.training.settings import Settings
from traffic_rl.training.trainer import ValidationEpisode

_ENV_CONFIG_KEY = "sampling"


@dataclass(frozen=True)
class SamplingConfig:
    """What the driver sends to every env runner, inside RLlib's ``env_config``."""

    scenario_sampler_ref: ray.ObjectRef
    """A reference, because RLlib copies its config many times and a sampler may contain whole scenarios."""
    settings: Settings
    seed_sequence: tuple[int, ...]
    components: UserComponents = field(default_factory=UserComponents)
    architecture: Architecture | None = None
    """None for the built-in network."""

    @classmethod
    def create(cls, scenario_sampler: ScenarioSampler, settings: Settings, seed_sequence: Sequence[int]) -> Self:
        """Put `scenario_sampler` in Ray's object store, and return a config that refers to it."""
        return cls(ray.put(scenario_sampler), settings, tuple(seed_sequence))

    def to_env_config(self) -> dict[str, Self]:
        """Return the value for ``AlgorithmConfig.environment(env_config=...)``."""
        return {_ENV_CONFIG_KEY: self}

    def fetch_scenario_sampler(self) -> ScenarioSampler:
        """Return a copy of the scenario sampler from Ray's object store."""
        scenario_sampler: ScenarioSampler = ray.get(self.scenario_sampler_ref)
        return scenario_sampler

    def create_worker_rng(self, worker_index: int | None) -> np.random.Generator:
        """Return the generator of the env runner at `worker_index`, which is 0 or None for the local one."""
        if worker_index and is_restarted_actor():
            return np.random.default_rng()  # With its original seed, the worker would repeat its first episodes.
        return np.random.default_rng([*self.seed_sequence, worker_index or 0])


def get_sampling_config(env_config: Mapping[str, SamplingConfig]) -> SamplingConfig:
    """Return the config in `env_config`, the result of `SamplingConfig.to_env_config`."""
    return env_config[_ENV_CONFIG_KEY]


class ValidationMixin:
    """Lets an env runner run validation episodes between its ``sample`` calls."""

    failure: Exception | None = None
    """The exception that made RLlib mark this runner as unhealthy. The driver raises it on restoring the runner."""

    def get_scenario_sampler(self) -> ScenarioSampler:
        """Return the source of the validation scenarios."""
        raise NotImplementedError

    def close_training_episode(self) -> None:
        """Close the running episode, so that the next ``sample`` call starts a new one."""
        raise NotImplementedError

    def validate_policy(self, policy: Policy, episode: ValidationEpisode) -> float:
        """Return the mean delay in seconds of `policy`, without exploration, in `episode`."""
        self.close_training_episode()  # libsumo runs one simulation per process.
        layout = self.get_scenario_sampler().get_validation_layout(episode.scenario_index)
        return evaluate_mean_delay(layout, (build_policy_spec("", policy, layout), episode.seed))


def convert_worker_error(error: BaseException) -> Exception:
    """Return the exception for the driver to raise: an expected `error` itself, or else one with its traceback."""
    for candidate in (error, error.__cause__):  # RLlib wraps an environment's exception in one without its message.
        if isinstance(candidate, InputError | SimulationError):
            return candidate
    return RuntimeError(f"A training worker failed:\n{''.join(traceback.format_exception(error))}")
