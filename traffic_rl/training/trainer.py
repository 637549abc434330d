"""The interface between the training loop and an algorithm. Imports neither Ray nor PyTorch."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from traffic_rl.policy.checkpoint import Policy

type TrainerState = Mapping[str, np.ndarray]
"""The weights by name, and each weight's optimizer state as ``weight/key``, for example ``score_weight/exp_avg``.
With one policy per signal, the first axis of each array is the signal."""


class LearnerMetrics(NamedTuple):
    """Means over the updates of one iteration, each on its last minibatch. None if the algorithm has no such value."""

    learning_rate: float | None = None
    total_loss: float | None = None
    policy_loss: float | None = None
    value_loss: float | None = None
    entropy: float | None = None
    kl: float | None = None
    """The KL divergence of the updated policy from the one that was sampled."""


class IterationStats(NamedTuple):
    """Totals over the samples of one training iteration."""

    simulated_s: float
    decision_count: int
    loss_rate: float
    """Time loss in seconds per signal per second, under the exploring policy."""
    reward_rate: float | None = None
    """The environment's reward per signal per second, under the exploring policy."""
    learner_metrics: LearnerMetrics = LearnerMetrics()


class DecisionQuota(NamedTuple):
    """The size of an iteration whose result must not depend on the clock, or on the order in which workers finish."""

    minimum_count: int
    """An algorithm with smaller batches learns from several, until it has this many decisions."""
    remaining_count: int
    """The decisions that are left in the budget. No more are needed, in this iteration or the next."""


class ValidationEpisode(NamedTuple):
    """An episode on one of a `ScenarioSampler`'s validation scenarios."""

    scenario_index: int
    seed: int


class Trainer(Protocol):
    """An algorithm with its learner and workers."""

    def run_behavior_cloning(self, quota: DecisionQuota | None = None) -> IterationStats:
        """Sample one batch under `lookahead`'s control, and fit the policy to its choices."""

    def train_iteration(
        self, learning_rate: float, pause_sampling: bool, quota: DecisionQuota | None = None
    ) -> IterationStats:
        """Sample and learn once.

        Args:
            learning_rate: The learning rate, from which the exploration schedules also derive their progress.
            pause_sampling: Whether not to sample ahead, because a validation follows.
            quota: Makes the iteration deterministic. Give one in every call, or in none.
        """

    def validate_policy(self, policy: Policy, episodes: Sequence[ValidationEpisode]) -> list[float]:
        """Return the mean delay in seconds of `policy`, without exploration, in each of `episodes`."""

    def get_policy(self) -> Policy:
        """Return a copy of the current policy."""

    def get_state(self) -> TrainerState:
        """Return a copy of the weights and the optimizer state."""

    def set_state(self, state: TrainerState) -> None:
        """Load the result of `get_state`, or only a policy's weights."""

    def close(self) -> None:
        """Stop the workers."""
