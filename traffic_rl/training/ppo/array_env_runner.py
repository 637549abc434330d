"""An RLlib env runner that samples directly into arrays. RLlib's runners cost more per step than SUMO does."""

from collections.abc import Callable, Mapping
from typing import Any, override

import gymnasium as gym
import ray
from ray.rllib.algorithms.algorithm_config import AlgorithmConfig
from ray.rllib.core import COMPONENT_RL_MODULE, DEFAULT_MODULE_ID
from ray.rllib.env import INPUT_ENV_SINGLE_SPACES, INPUT_ENV_SPACES
from ray.rllib.env.env_runner import EnvRunner
from ray.rllib.utils.checkpoints import Checkpointable

from traffic_rl.policy.network import Weights
from traffic_rl.training.env_runner_common import ValidationMixin, convert_worker_error, get_sampling_config
from traffic_rl.training.ppo.batch import RolloutFragment
from traffic_rl.training.ppo.rollouts import ExpertMode, RolloutSampler
from traffic_rl.training.ray_internals import ComponentNames, is_component_selected
from traffic_rl.training.scenario_sampler import ScenarioSampler

type _Spaces = tuple[gym.Space[object], gym.Space[object]]

# The module accepts any number of lanes and stages, so these placeholders only satisfy RLlib's interface.
_PLACEHOLDER_SPACES: _Spaces = (gym.spaces.Box(0, 1, (1,)), gym.spaces.Discrete(2))
_DEFAULT_DECISION_COUNT = 4096


class ArrayEnvRunner(ValidationMixin, EnvRunner, Checkpointable):
    """Wraps a `RolloutSampler`. The algorithm's ``env_config`` must come from `SamplingConfig.to_env_config`."""

    def __init__(self, *, config: AlgorithmConfig, **arguments: object) -> None:
        super().__init__(config=config, **arguments)
        self.module = config.get_multi_rl_module_spec(spaces=self.get_spaces()).build()
        sampling_config = get_sampling_config(config.env_config)
        self._scenario_sampler = sampling_config.fetch_scenario_sampler()
        rng = sampling_config.create_worker_rng(self.worker_index)
        self._rollout_sampler = RolloutSampler(self._scenario_sampler, sampling_config.settings, rng)

    @override
    def sample(
        self,
        *,
        weights: Weights | None = None,
        decision_count: int = _DEFAULT_DECISION_COUNT,
        expert_mode: ExpertMode = ExpertMode.DISABLED,
        **_: object,
    ) -> list[RolloutFragment]:
        """Call `RolloutSampler.sample`. `weights` defaults to those of this runner's module."""
        weights = weights or self.module[DEFAULT_MODULE_ID].get_state()
        return self._rollout_sampler.sample(weights, decision_count, expert_mode)

    @override
    def apply(self, func: Callable[..., object], *args: object, **kwargs: object) -> object:
        """Call `func` on this runner, and return an exception as the result, for `fetch_ready_results` to raise.

        RLlib would restart a worker that raises, up to 1,000 times, so a bug would not end the run with its message.
        """
        try:
            return func(self, *args, **kwargs)
        except Exception as error:
            return convert_worker_error(error)

    @override
    def get_scenario_sampler(self) -> ScenarioSampler:
        return self._scenario_sampler

    @override
    def close_training_episode(self) -> None:
        self._rollout_sampler.close()

    @override
    def assert_healthy(self) -> None:
        assert self.module is not None

    @override
    def get_spaces(self) -> dict[str, _Spaces]:
        return dict.fromkeys((INPUT_ENV_SPACES, INPUT_ENV_SINGLE_SPACES, DEFAULT_MODULE_ID), _PLACEHOLDER_SPACES)

    @override
    def get_metrics(self) -> Any:
        return self.metrics.reduce()

    @override
    def get_state(
        self, components: ComponentNames = None, *, not_components: ComponentNames = None, **_: object
    ) -> dict[str, object]:
        if not is_component_selected(self, COMPONENT_RL_MODULE, components, not_components):
            return {}
        return {COMPONENT_RL_MODULE: self.module.get_state()}

    @override
    def set_state(self, state: Mapping[str, object]) -> None:
        module_state = state.get(COMPONENT_RL_MODULE)
        if isinstance(module_state, ray.ObjectRef):
            module_state = ray.get(module_state)
        if module_state is not None:
            self.module.set_state(module_state)

    @override
    def get_ctor_args_and_kwargs(self) -> tuple[tuple[()], dict[str, object]]:
        return (), {"config": self.config}

    @override
    def stop(self) -> None:
        self._rollout_sampler.close()
