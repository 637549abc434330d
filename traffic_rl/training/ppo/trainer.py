"""The trainer for PPO with one shared policy."""

import sys
from collections.abc import Sequence
from typing import override

import torch

from traffic_rl.training import ray_internals
from traffic_rl.training.learner_metrics import read_learner_metrics
from traffic_rl.training.ppo.algorithm import build_ppo_config
from traffic_rl.training.ppo.batch import RolloutFragment
from traffic_rl.training.rllib_trainer import RLlibTrainer
from traffic_rl.training.scenario_sampler import ScenarioSampler
from traffic_rl.training.settings import Settings
from traffic_rl.training.trainer import DecisionQuota, IterationStats

_MIN_SIGNAL_S = 1e-9


class PPOTrainer(RLlibTrainer):
    """A `Trainer` for `ArrayPPO`. `create_trainer` describes the parameters."""

    def __init__(
        self,
        scenario_sampler: ScenarioSampler,
        settings: Settings,
        worker_count: int,
        seed_sequence: Sequence[int],
        decision_count: int = 0,
    ) -> None:
        super().__init__(build_ppo_config(scenario_sampler, settings, worker_count, seed_sequence))
        self.algorithm.decision_count = decision_count
        ray_internals.remove_learning_rate_schedules(self.algorithm)
        self._was_flushing_denormals = _is_flushing_denormals()
        torch.set_flush_denormal(True)  # Arithmetic on denormal numbers is slow. This applies to the whole thread.

    def run_behavior_cloning(self, quota: DecisionQuota | None = None) -> IterationStats:
        self.algorithm.is_cloning = True
        return self._run_iteration(quota)

    def train_iteration(
        self, learning_rate: float, pause_sampling: bool, quota: DecisionQuota | None = None
    ) -> IterationStats:
        self.algorithm.is_cloning = False
        self.algorithm.pause_sampling = pause_sampling
        self.set_learning_rate(learning_rate)
        return self._run_iteration(quota)

    @override
    def close(self) -> None:
        torch.set_flush_denormal(self._was_flushing_denormals)
        super().close()

    def _run_iteration(self, quota: DecisionQuota | None) -> IterationStats:
        self.algorithm.quota = quota
        result = self.algorithm.train()
        fragments: list[RolloutFragment] = self.algorithm.fragments
        lost_s = sum(fragment.lost_s for fragment in fragments)
        signal_s = max(sum(fragment.signal_s for fragment in fragments), _MIN_SIGNAL_S)
        return IterationStats(
            simulated_s=sum(fragment.simulated_s for fragment in fragments),
            decision_count=sum(fragment.decision_count for fragment in fragments),
            loss_rate=lost_s / signal_s,
            reward_rate=sum(fragment.reward_sum for fragment in fragments) / signal_s,
            learner_metrics=read_learner_metrics([result]),
        )


def _is_flushing_denormals() -> bool:
    """Return whether this thread rounds denormal numbers to zero. PyTorch has no getter for that mode."""
    return sys.float_info.min / 2 == 0
