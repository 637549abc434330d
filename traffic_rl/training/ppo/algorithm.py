"""RLlib's PPO on the array env runner. Workers sample the next batch while the learner processes the previous one."""

import math
from collections.abc import Sequence
from operator import methodcaller
from typing import override

import numpy as np
from ray.rllib.algorithms.ppo import PPO, PPOConfig
from ray.rllib.core import DEFAULT_MODULE_ID
from ray.rllib.core.rl_module.rl_module import RLModuleSpec
from ray.rllib.policy.sample_batch import MultiAgentBatch
from ray.rllib.utils.metrics import ENV_RUNNER_RESULTS, LEARNER_RESULTS, NUM_ENV_STEPS_SAMPLED_LIFETIME

from traffic_rl.training.env_runner_common import SamplingConfig, get_sampling_config
from traffic_rl.training.env_runner_group import FaultToleranceMixin, SamplingRounds, fetch_ready_results
from traffic_rl.training.ppo.array_env_runner import ArrayEnvRunner
from traffic_rl.training.ppo.batch import RolloutFragment, concatenate_fragments
from traffic_rl.training.ppo.learner import GuidedPPOLearner, build_ppo_batch, clone_expert
from traffic_rl.training.ppo.rollouts import ExpertMode
from traffic_rl.training.ray_internals import get_local_learner
from traffic_rl.training.rl_module import StageScorer
from traffic_rl.training.scenario_sampler import ScenarioSampler
from traffic_rl.training.settings import Settings
from traffic_rl.training.trainer import DecisionQuota

_GUIDANCE_DECISION_COUNT = 1_500_000
"""The number of decisions over which `Settings.guidance` decays to 0."""
_SAMPLE_TAG = "sample"


def build_ppo_config(
    scenario_sampler: ScenarioSampler, settings: Settings, worker_count: int, seed_sequence: Sequence[int]
) -> PPOConfig:
    """Return the config of an `ArrayPPO`. `create_trainer` describes the parameters."""
    return (
        PPOConfig(algo_class=ArrayPPO)
        .environment(env_config=SamplingConfig.create(scenario_sampler, settings, seed_sequence).to_env_config())
        .env_runners(env_runner_cls=ArrayEnvRunner, num_env_runners=worker_count, create_local_env_runner=True)
        # There are no connectors, and requesting their states would make each iteration wait for every busy worker.
        .env_runners(merge_env_runner_states=False, broadcast_env_runner_states=False)
        .rl_module(rl_module_spec=RLModuleSpec(StageScorer, model_config={"seed": seed_sequence[0]}))
        .training(
            lr=settings.learning_rate,
            clip_param=settings.clip,
            entropy_coeff=settings.entropy,
            use_critic=False,  # `GuidedPPOLearner` trains a critic with one value per lane instead.
            use_kl_loss=False,
            grad_clip=1.0,
            grad_clip_by="global_norm",
            train_batch_size_per_learner=settings.batch_size,
            minibatch_size=min(settings.minibatch_size, settings.batch_size),
            num_epochs=settings.epochs,
        )
        .learners(learner_class=GuidedPPOLearner)
        .reporting(min_time_s_per_iteration=0)
    )


class ArrayPPO(FaultToleranceMixin, PPO):
    """PPO on `RolloutFragment`s. After each ``train`` call, `fragments` holds that iteration's samples."""

    is_cloning = False
    """Whether an iteration runs behavior cloning instead of a PPO update."""
    pause_sampling = False
    """Whether to leave the workers idle after this iteration's batch, so that they are free for validation."""
    quota: DecisionQuota | None = None
    """If set, the batch is limited to the remaining decisions, and sampled in `SamplingRounds`."""
    decision_count = 0
    """The decisions sampled in this run and the runs that it resumes."""

    @override
    def setup(self, config: PPOConfig) -> None:
        super().setup(config)
        sampling_config = get_sampling_config(config.env_config)
        self.fragments: list[RolloutFragment] = []
        self._training_settings = sampling_config.settings
        self._learner_module: StageScorer = get_local_learner(self).module[DEFAULT_MODULE_ID]
        self._shuffle_rng = np.random.default_rng(sampling_config.seed_sequence)
        self._busy_worker_ids: set[int] = set()
        self._sampling_rounds: SamplingRounds[list[RolloutFragment]] = SamplingRounds(self)

    @override
    def training_step(self) -> None:
        self.fragments = self._collect_fragments()
        step_count = sum(fragment.step_count for fragment in self.fragments)
        self.decision_count += sum(fragment.decision_count for fragment in self.fragments)
        self.metrics.log_value((ENV_RUNNER_RESULTS, NUM_ENV_STEPS_SAMPLED_LIFETIME), step_count, reduce="lifetime_sum")
        batch = concatenate_fragments(self.fragments, self._shuffle_rng)
        if batch is None:
            return
        if self.is_cloning:
            clone_expert(self._learner_module, batch)
            return
        ppo_batch = build_ppo_batch(batch, self._compute_guidance_weight())
        results = self.learner_group.update(
            batch=MultiAgentBatch({DEFAULT_MODULE_ID: ppo_batch}, step_count),
            num_epochs=self.config.num_epochs,
            minibatch_size=min(self.config.minibatch_size, batch.sample_count),
        )
        self.metrics.aggregate(results, key=LEARNER_RESULTS)

    def _compute_guidance_weight(self) -> float:
        remaining_fraction = max(1 - self.decision_count / _GUIDANCE_DECISION_COUNT, 0)
        return self._training_settings.guidance * remaining_fraction**2

    def _select_expert_mode(self) -> ExpertMode:
        if self.is_cloning:
            return ExpertMode.CONTROL
        return ExpertMode.LABEL if self._compute_guidance_weight() else ExpertMode.DISABLED

    def _build_sample_call(self, decision_limit: float = math.inf) -> methodcaller:
        """Return the call with which each env runner samples its share of a batch, with the learner's weights."""
        decision_count = min(self.config.train_batch_size_per_learner, decision_limit)
        return methodcaller(
            "sample",
            weights={name: array.copy() for name, array in self._learner_module.get_state().items()},
            decision_count=math.ceil(decision_count / max(self.config.num_env_runners, 1)),
            expert_mode=self._select_expert_mode(),
        )

    def _collect_fragments(self) -> list[RolloutFragment]:
        if self.quota:
            return self._collect_ordered_fragments(self.quota.remaining_count)
        sample_call = self._build_sample_call()
        if self.config.num_env_runners:
            return self._collect_remote_fragments(sample_call)
        fragments: list[RolloutFragment] = sample_call(self.env_runner)
        return fragments

    def _collect_ordered_fragments(self, remaining_count: int) -> list[RolloutFragment]:
        """Wait for one result of every worker, and start the next batch if any of `remaining_count` is left."""
        results = self._sampling_rounds.collect_round(self._build_sample_call(remaining_count))
        fragments = [fragment for worker_fragments in results for fragment in worker_fragments]
        remaining_count -= sum(fragment.decision_count for fragment in fragments)
        if remaining_count > 0 and not (self.pause_sampling or self.is_cloning):
            self._sampling_rounds.start_round(self._build_sample_call(remaining_count))
        return fragments

    def _collect_remote_fragments(self, sample_call: methodcaller) -> list[RolloutFragment]:
        """Wait, with no timeout, for as many results as there are healthy workers, and restart each worker at once.

        Unlike `dispatch_tasks`, this has no fixed list of tasks, and leaves calls running for the next iteration.
        """
        group = self.env_runner_group
        fragments: list[RolloutFragment] = []
        result_count = 0
        while True:
            healthy_ids = group.healthy_worker_ids()
            self._busy_worker_ids &= set(healthy_ids)
            idle_ids = [worker_id for worker_id in healthy_ids if worker_id not in self._busy_worker_ids]
            if self.pause_sampling or self.is_cloning:
                missing_count = max(len(healthy_ids) - result_count - len(self._busy_worker_ids), 0)
                idle_ids = idle_ids[:missing_count]
            if idle_ids:
                group.foreach_env_runner_async(sample_call, _SAMPLE_TAG, remote_worker_ids=idle_ids)
                self._busy_worker_ids.update(idle_ids)
            if result_count >= max(len(healthy_ids), 1):
                return fragments
            for worker_id, worker_fragments in fetch_ready_results(group, _SAMPLE_TAG):
                self._busy_worker_ids.discard(worker_id)
                fragments += worker_fragments
                result_count += 1
            if not healthy_ids:
                self.restore_env_runners(group)
