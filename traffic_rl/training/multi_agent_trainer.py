"""The trainer for APPO, DQN, and per-signal or customized PPO: RLlib's multi-agent env runner, no behavior cloning."""

import time
from collections.abc import Sequence
from dataclasses import fields, replace
from functools import partial
from typing import override

import numpy as np
from ray.rllib.core.rl_module.multi_rl_module import MultiRLModuleSpec
from ray.rllib.core.rl_module.rl_module import RLModuleSpec
from ray.rllib.utils.metrics import ENV_RUNNER_RESULTS

from traffic_rl.training import ray_internals
from traffic_rl.training.algorithm_spec import AlgorithmSpec
from traffic_rl.training.env_runner_common import SamplingConfig
from traffic_rl.training.flat_modules import DuellingQMixin, TargetNetworkMixin
from traffic_rl.training.learner_metrics import read_learner_metrics
from traffic_rl.training.masked_module import MASKED_MODULE_CLASSES, build_model_config
from traffic_rl.training.multi_agent_algorithms import MULTI_AGENT_ALGORITHMS, SamplingGeometry
from traffic_rl.training.multi_agent_env_runner import ValidatingEnvRunner
from traffic_rl.training.rllib_overrides import apply_overrides
from traffic_rl.training.rllib_trainer import RLlibTrainer, format_module_id
from traffic_rl.training.sampled_scenario_env import SampleCounters, SampledScenarioEnv, count_decisions_per_step
from traffic_rl.training.scenario_sampler import ScenarioSampler
from traffic_rl.training.settings import Settings
from traffic_rl.training.trainer import DecisionQuota, IterationStats, TrainerState

_MIN_ITERATION_DURATION_S = 1.0
"""An iteration repeats RLlib's for this long, so that writing a checkpoint after each stays cheap."""
_SHARED_MODULE_ID = "shared"
_INITIAL_EPSILON = 0.5
_MIN_EPSILON = 0.03
_EPSILON_DECAY_EXPONENT = 6
_RLLIB_SEED_LIMIT = 2**30


class MultiAgentTrainer(RLlibTrainer):
    """A `Trainer` for one of `MULTI_AGENT_ALGORITHMS`. `create_trainer` describes the parameters."""

    def __init__(
        self,
        spec: AlgorithmSpec,
        scenario_sampler: ScenarioSampler,
        settings: Settings,
        worker_count: int,
        seed_sequence: Sequence[int],
    ) -> None:
        algorithm = MULTI_AGENT_ALGORITHMS[spec.name]
        signal_ids = spec.signal_ids
        geometry = _compute_geometry(scenario_sampler, settings, worker_count, per_signal=bool(signal_ids))
        module_ids = [format_module_id(index) for index in range(len(signal_ids))] or [_SHARED_MODULE_ID]
        module_specs = {module_id: _build_module_spec(spec, seed_sequence[0]) for module_id in module_ids}
        sampling_config = SamplingConfig.create(scenario_sampler, settings, seed_sequence)
        env_config = replace(
            sampling_config, components=spec.components, architecture=spec.architecture
        ).to_env_config()
        map_agent = _map_to_signal_module if signal_ids else _map_to_shared_module
        config = (
            algorithm.build_config(settings, geometry)
            .environment(SampledScenarioEnv, env_config=env_config, disable_env_checking=True)
            .env_runners(env_runner_cls=ValidatingEnvRunner, num_env_runners=worker_count, sample_timeout_s=None)
            .multi_agent(policies=module_ids, policy_mapping_fn=map_agent)
            .rl_module(rl_module_spec=MultiRLModuleSpec(rl_module_specs=module_specs))
            .training(
                lr=settings.learning_rate,
                gamma=settings.discount**geometry.step_s,
                grad_clip=1.0,
                grad_clip_by="global_norm",
            )
            .reporting(min_time_s_per_iteration=0, min_sample_timesteps_per_iteration=0)
            .debugging(seed=int(np.random.default_rng(seed_sequence).integers(_RLLIB_SEED_LIMIT)))
        )
        apply_overrides(config, spec.components.rllib)
        super().__init__(config, signal_ids, spec.architecture)
        self._has_rllib_learning_rate = "lr" in spec.components.rllib
        self._initial_learning_rate = settings.learning_rate
        self._is_epsilon_greedy = issubclass(algorithm.module_class, DuellingQMixin)

    def run_behavior_cloning(self, quota: DecisionQuota | None = None) -> IterationStats:
        raise NotImplementedError("Only the shared PPO policy starts with behavior cloning.")

    def train_iteration(
        self, learning_rate: float, pause_sampling: bool, quota: DecisionQuota | None = None
    ) -> IterationStats:
        if not self._has_rllib_learning_rate:
            if quota:
                ray_internals.remove_learning_rate_schedules(self.algorithm)
            self.set_learning_rate(learning_rate)
        if self._is_epsilon_greedy:
            remaining_fraction = learning_rate / self._initial_learning_rate  # The learning rate decays linearly.
            epsilon = max(_INITIAL_EPSILON * remaining_fraction**_EPSILON_DECAY_EXPONENT, _MIN_EPSILON)
            self._env_runner_group.foreach_env_runner(partial(_set_epsilon, epsilon))
        # Only APPO reads these. PPO and DQN never sample ahead.
        self.algorithm.is_deterministic = quota is not None
        self.algorithm.pause_sampling = pause_sampling
        totals = SampleCounters()
        results = []
        minimum_count = quota.minimum_count if quota else 1
        deadline_s = time.monotonic() + _MIN_ITERATION_DURATION_S
        while totals.decision_count < minimum_count or (not quota and time.monotonic() < deadline_s):
            with ray_internals.sort_agent_ids():
                results.append(self.algorithm.train())
            metrics = results[-1].get(ENV_RUNNER_RESULTS, {})
            for field in fields(totals):
                setattr(totals, field.name, getattr(totals, field.name) + np.nan_to_num(metrics.get(field.name, 0)))
        return IterationStats(
            simulated_s=float(totals.simulated_s),
            decision_count=int(totals.decision_count),
            loss_rate=float(totals.lost_s / totals.signal_s),
            reward_rate=float(totals.reward_sum / totals.signal_s),
            learner_metrics=read_learner_metrics(results),
        )

    @override
    def set_state(self, state: TrainerState) -> None:
        super().set_state(state)
        for module in self._modules:
            if isinstance(module, TargetNetworkMixin):
                _, target_network = module.get_target_network_pairs()[0]
                target_network.load_state_dict(module.state_dict())
        self._env_runner_group.sync_weights(
            from_worker_or_learner_group=self.algorithm.learner_group, timeout_seconds=None
        )


def _build_module_spec(spec: AlgorithmSpec, seed: int) -> RLModuleSpec:
    if spec.architecture:
        return RLModuleSpec(MASKED_MODULE_CLASSES[spec.name], model_config=build_model_config(spec.architecture, seed))
    return RLModuleSpec(MULTI_AGENT_ALGORITHMS[spec.name].module_class, model_config={"seed": seed})


def _compute_geometry(
    scenario_sampler: ScenarioSampler, settings: Settings, worker_count: int, per_signal: bool
) -> SamplingGeometry:
    layouts = [
        scenario_sampler.get_validation_layout(index) for index in range(scenario_sampler.validation_scenario_count)
    ]
    interval_s = layouts[0].interval_s
    # RLlib counts environment steps, each of which holds one decision of every signal that shares a policy.
    signals_per_policy = 1 if per_signal else float(np.mean([len(layout.ids) for layout in layouts]))
    return SamplingGeometry(
        steps_per_batch=settings.batch_size / signals_per_policy,
        env_runner_count=max(worker_count, 1),
        step_s=count_decisions_per_step(interval_s) * interval_s,
    )


def _map_to_signal_module(agent_id: str, *_: object, **__: object) -> str:
    return agent_id


def _map_to_shared_module(*_: object, **__: object) -> str:
    return _SHARED_MODULE_ID


def _set_epsilon(epsilon: float, env_runner: ValidatingEnvRunner) -> None:
    for module in env_runner.module.values():
        module.epsilon = epsilon
