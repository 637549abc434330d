"""RLlib's multi-agent env runner, extended with validation and error reporting."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any, override

from ray.rllib.env.multi_agent_env_runner import MultiAgentEnvRunner
from ray.rllib.env.multi_agent_episode import MultiAgentEpisode

from traffic_rl.training import ray_internals
from traffic_rl.training.env_runner_common import ValidationMixin, convert_worker_error
from traffic_rl.training.sampled_scenario_env import SampledScenarioEnv
from traffic_rl.training.scenario_sampler import ScenarioSampler


class ValidatingEnvRunner(ValidationMixin, MultiAgentEnvRunner):
    """Samples from one `SampledScenarioEnv`, and logs its `SampleCounters` as metrics.

    When a call raises, RLlib only marks the runner as unhealthy and restores it, so `failure` keeps the exception.
    """

    @property
    def _scenario_env(self) -> SampledScenarioEnv:
        env: SampledScenarioEnv = self.env.envs[0].unwrapped
        return env

    @override
    def sample(self, **arguments: object) -> list[MultiAgentEpisode]:
        try:
            with ray_internals.sort_agent_ids():
                episodes: list[MultiAgentEpisode] = super().sample(**arguments)
        except Exception as error:
            self.failure = convert_worker_error(error)
            raise self.failure from None
        for name, value in asdict(self._scenario_env.pop_counters()).items():
            self.metrics.log_value(name, value, reduce="sum")
        return episodes

    @override
    def apply(self, func: Callable[..., Any], *args: object, **kwargs: object) -> Any:
        """Call `func` on this runner. On an exception, RLlib's version exits the process, which loses the message."""
        try:
            return func(self, *args, **kwargs)
        except Exception as error:
            self.failure = self.failure or convert_worker_error(error)
            raise

    @override
    def get_scenario_sampler(self) -> ScenarioSampler:
        return self._scenario_env.scenario_sampler

    @override
    def close_training_episode(self) -> None:
        self._scenario_env.close()
        ray_internals.request_env_reset(self)
