"""The learner's diagnostics: logging the KL divergence, and reading RLlib's results."""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any, override

import torch
from ray.rllib.algorithms.algorithm_config import AlgorithmConfig
from ray.rllib.algorithms.dqn.dqn_learner import QF_LOSS_KEY
from ray.rllib.core.columns import Columns
from ray.rllib.core.learner.learner import DEFAULT_OPTIMIZER, ENTROPY_KEY, LR_KEY, POLICY_LOSS_KEY, VF_LOSS_KEY, Learner
from ray.rllib.utils.metrics import LEARNER_RESULTS

from traffic_rl.training.trainer import LearnerMetrics

_KL_KEY = "approximate_kl"


class KLLoggingMixin(Learner):
    """Logs the KL divergence of the current policy from the sampled one. RLlib does so only with a KL loss."""

    @override
    def compute_loss_for_module(
        self, *, module_id: str, config: AlgorithmConfig, batch: Any, fwd_out: Mapping[str, torch.Tensor]
    ) -> torch.Tensor:
        log_probabilities = fwd_out[Columns.ACTION_DIST_INPUTS].detach().log_softmax(dim=-1)
        action_indices = batch[Columns.ACTIONS].long()[..., None]
        log_ratios = log_probabilities.gather(-1, action_indices)[..., 0] - batch[Columns.ACTION_LOGP]
        if Columns.LOSS_MASK in batch:
            log_ratios = log_ratios[batch[Columns.LOSS_MASK].bool()]
        # The non-negative estimator (r - 1) - log r of the divergence, for the probability ratio r.
        self.metrics.log_value((module_id, _KL_KEY), (log_ratios.expm1() - log_ratios).mean().item(), window=1)
        loss: torch.Tensor = super().compute_loss_for_module(
            module_id=module_id, config=config, batch=batch, fwd_out=fwd_out
        )
        return loss


def read_learner_metrics(results: Sequence[Mapping[str, Any]]) -> LearnerMetrics:
    """Return the means over modules and over `results`, each the return value of one ``Algorithm.train`` call."""
    module_results = [
        module_result
        for result in results
        for module_result in result.get(LEARNER_RESULTS, {}).values()
        if isinstance(module_result, Mapping)
    ]

    def compute_mean(*keys: str) -> float | None:
        values = [float(result[key]) for result in module_results for key in keys if key in result]
        finite_values = list(filter(math.isfinite, values))
        return fmean(finite_values) if finite_values else None

    return LearnerMetrics(
        learning_rate=compute_mean(f"{DEFAULT_OPTIMIZER}_{LR_KEY}"),
        total_loss=compute_mean(Learner.TOTAL_LOSS_KEY),
        policy_loss=compute_mean(POLICY_LOSS_KEY),
        value_loss=compute_mean(VF_LOSS_KEY, QF_LOSS_KEY),
        entropy=compute_mean(ENTROPY_KEY),
        kl=compute_mean(_KL_KEY),
    )
