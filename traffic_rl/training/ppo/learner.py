"""The losses of the shared policy: RLlib's clipped PPO loss with auxiliary terms, and behavior cloning."""

from collections.abc import Mapping
from typing import NamedTuple, TypedDict, override

import numpy as np
import torch
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.algorithms.ppo.torch.ppo_torch_learner import PPOTorchLearner
from ray.rllib.core.columns import Columns
from ray.rllib.core.learner.learner import VF_LOSS_KEY
from ray.rllib.policy.sample_batch import SampleBatch
from ray.rllib.utils.torch_utils import convert_to_torch_tensor

from traffic_rl.env.observation import PRESENT
from traffic_rl.policy.batch import ILLEGAL_LOGIT, PolicyBatch
from traffic_rl.training.env_runner_common import get_sampling_config
from traffic_rl.training.learner_metrics import KLLoggingMixin
from traffic_rl.training.ppo.batch import RolloutBatch
from traffic_rl.training.rl_module import LANE_VALUES, StageScorer

_FINAL_EXPLORATION_FRACTION = 0.25
"""The fraction of `Settings.exploration` that remains when the learning rate reaches 0."""
_CLONING_EPOCH_COUNT = 4
_CLONING_MINIBATCH_SIZE = 256
_CLONING_LEARNING_RATE = 2e-3
_CLONING_VALUE_WEIGHT = 0.5
_CLONING_LABEL_SMOOTHING = 0.01
"""The probability that cloning leaves to the stages that the expert does not select, so that PPO can explore them."""


class AuxiliaryBatch[ArrayT](TypedDict):
    """The columns of an RLlib batch that `compute_auxiliary_loss` reads. `RolloutBatch` gives the shapes."""

    obs: PolicyBatch[ArrayT]
    """RLlib's ``Columns.OBS``."""
    lane_value_targets: ArrayT
    value_loss_weights: ArrayT
    sample_weights: ArrayT
    expert_probabilities: ArrayT
    """Multiplied by the weight of the expert's cross-entropy."""


class AuxiliaryLoss(NamedTuple):
    total: torch.Tensor
    value_loss: torch.Tensor
    """The critic's part of `total`, without a gradient."""


class GuidedPPOLearner(KLLoggingMixin, PPOTorchLearner):
    """Adds `compute_auxiliary_loss` to RLlib's policy loss. It takes the batches of `build_ppo_batch`."""

    @override
    def compute_loss_for_module(
        self,
        *,
        module_id: str,
        config: PPOConfig,
        batch: AuxiliaryBatch[torch.Tensor],
        fwd_out: Mapping[str, torch.Tensor],
    ) -> torch.Tensor:
        policy_loss: torch.Tensor = super().compute_loss_for_module(
            module_id=module_id, config=config, batch=batch, fwd_out=fwd_out
        )
        settings = get_sampling_config(config.env_config).settings
        remaining_fraction = self.get_optimizer(module_id).param_groups[0]["lr"] / config.lr
        exploration_fraction = _FINAL_EXPLORATION_FRACTION + (1 - _FINAL_EXPLORATION_FRACTION) * remaining_fraction
        uniform_weight = settings.exploration * exploration_fraction
        auxiliary_loss = compute_auxiliary_loss(fwd_out, batch, settings.value_weight, uniform_weight)
        self.metrics.log_value((module_id, VF_LOSS_KEY), auxiliary_loss.value_loss, window=1)
        return policy_loss + auxiliary_loss.total


def compute_auxiliary_loss(
    outputs: Mapping[str, torch.Tensor], batch: AuxiliaryBatch[torch.Tensor], value_weight: float, uniform_weight: float
) -> AuxiliaryLoss:
    """Return the critic's squared error plus the policy's cross-entropies from the expert and the uniform distribution.

    Args:
        outputs: The result of `StageScorer.forward_train` on `batch`.
        batch: The samples.
        value_weight: The weight of the squared error, which is averaged over the lanes that are not padding.
        uniform_weight: The weight of the cross-entropy from the uniform distribution over legal stages.
    """
    mask = batch["obs"]["mask"]
    lane_mask = batch["obs"]["lanes"][..., PRESENT]
    target_probabilities = batch["expert_probabilities"] + uniform_weight * mask / mask.sum(dim=1, keepdim=True)
    cross_entropy = -(target_probabilities * outputs[Columns.ACTION_DIST_INPUTS].log_softmax(dim=1)).sum(dim=1)
    squared_errors = (outputs[LANE_VALUES] - batch["lane_value_targets"]) ** 2
    value_loss = (squared_errors * batch["value_loss_weights"]).sum(dim=(1, 2))
    value_loss = value_loss * (value_weight * len(mask) / lane_mask.sum())
    total_loss = ((cross_entropy + value_loss) * batch["sample_weights"]).mean()
    return AuxiliaryLoss(total_loss, (value_loss.detach() * batch["sample_weights"]).mean())


def build_ppo_batch(batch: RolloutBatch, guidance_weight: float) -> SampleBatch:
    """Convert `batch` for `GuidedPPOLearner`. `guidance_weight` is the weight of the expert's cross-entropy."""
    batch = _normalize_sample_weights(batch)
    batch = batch._replace(expert_probabilities=batch.expert_probabilities * guidance_weight)
    logits = np.where(batch.mask, batch.log_probabilities, np.float32(ILLEGAL_LOGIT))
    return SampleBatch(
        {
            **_select_auxiliary_columns(batch),
            Columns.ACTIONS: batch.actions,
            Columns.ACTION_DIST_INPUTS: logits,
            Columns.ACTION_LOGP: logits[np.arange(batch.sample_count), batch.actions],
            Columns.ADVANTAGES: batch.advantages * batch.sample_weights,
            Columns.VALUE_TARGETS: np.zeros_like(batch.advantages),  # RLlib's scalar critic is disabled.
        }
    )


def clone_expert(module: StageScorer, batch: RolloutBatch) -> None:
    """Fit the actor of `module` to the expert's probabilities in `batch`, and its critic to the value targets."""
    batch = _normalize_sample_weights(batch)
    optimizer = torch.optim.Adam(module.parameters(), _CLONING_LEARNING_RATE, foreach=True)
    for _ in range(_CLONING_EPOCH_COUNT):
        for start in range(0, batch.sample_count, _CLONING_MINIBATCH_SIZE):
            samples = batch.select_samples(slice(start, start + _CLONING_MINIBATCH_SIZE))
            minibatch = convert_to_torch_tensor(_select_auxiliary_columns(samples))
            outputs = module.forward_train(minibatch)
            loss = compute_auxiliary_loss(outputs, minibatch, _CLONING_VALUE_WEIGHT, _CLONING_LABEL_SMOOTHING)
            optimizer.zero_grad()
            torch.autograd.backward(loss.total)
            optimizer.step()


def _normalize_sample_weights(batch: RolloutBatch) -> RolloutBatch:
    return batch._replace(sample_weights=batch.sample_weights / batch.sample_weights.mean())


def _select_auxiliary_columns(batch: RolloutBatch) -> AuxiliaryBatch[np.ndarray]:
    return AuxiliaryBatch(
        obs=batch.observations,
        lane_value_targets=batch.value_targets,
        value_loss_weights=batch.value_loss_weights,
        sample_weights=batch.sample_weights,
        expert_probabilities=batch.expert_probabilities,
    )
