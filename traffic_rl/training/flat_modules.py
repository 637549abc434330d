"""The policy network on the environments' flat observations, for RLlib's unmodified PPO, APPO and DQN."""

from typing import Self, override

import torch
from ray.rllib.algorithms.dqn.dqn_learner import QF_NEXT_PREDS, QF_PREDS, QF_TARGET_NEXT_PREDS
from ray.rllib.core.columns import Columns
from ray.rllib.core.learner.utils import make_target_network
from ray.rllib.core.rl_module.apis import TARGET_NETWORK_ACTION_DIST_INPUTS, QNetAPI, TargetNetworkAPI
from ray.rllib.core.rl_module.torch import TorchRLModule

from traffic_rl.env.flat import compute_flat_size, unflatten
from traffic_rl.policy.batch import PolicyBatch
from traffic_rl.policy.network import PRIVILEGED_FEATURE_COUNT
from traffic_rl.training.rl_module import ColumnBatch, ModuleOutputs, StageScorer


class FlatScorer(StageScorer):
    """The actor and the critic. It applies to any scenario, because it infers the sizes from each batch."""

    @override
    def unpack_observations(self, batch: ColumnBatch) -> PolicyBatch[torch.Tensor]:
        flat_observations = batch[Columns.OBS]["observation"]
        action_mask = batch[Columns.OBS]["action_mask"]
        sample_count, stage_count = action_mask.shape
        size_without_lanes = compute_flat_size(0, stage_count)
        size_per_lane = compute_flat_size(1, stage_count) - size_without_lanes
        lane_count = (flat_observations.shape[1] - size_without_lanes) // size_per_lane
        lanes, service, stages = unflatten(flat_observations, lane_count, stage_count)
        return PolicyBatch(
            lanes=lanes,
            service=service,
            stages=stages,
            mask=action_mask,
            privileged_features=torch.zeros(sample_count, lane_count, PRIVILEGED_FEATURE_COUNT),
        )

    @override
    def _forward_exploration(self, batch: ColumnBatch, **kwargs: object) -> ModuleOutputs:
        """Omit the critic's outputs, which the environment runner would store with every step."""
        return {Columns.ACTION_DIST_INPUTS: self._forward(batch)[Columns.ACTION_DIST_INPUTS]}


class TargetNetworkMixin(TorchRLModule, TargetNetworkAPI):
    """Adds the target network that APPO requires to an actor-critic module. List it before that module's class."""

    @override
    def make_target_networks(self) -> None:
        # Inside a list it is not registered as a child module, so it is neither sent to workers nor saved.
        self._target_networks: list[Self] = [make_target_network(self)]

    @override
    def get_target_network_pairs(self) -> list[tuple[Self, Self]]:
        return [(self, self._target_networks[0])]

    @override
    def forward_target(self, batch: ColumnBatch) -> ModuleOutputs:
        return {TARGET_NETWORK_ACTION_DIST_INPUTS: self._target_networks[0]._forward(batch)[Columns.ACTION_DIST_INPUTS]}


class DuellingQMixin(TargetNetworkMixin, QNetAPI):
    """Makes an actor-critic module a duelling network for DQN. Its logits are the advantages of the Q-values."""

    epsilon = 1.0
    """The probability of a random legal stage during exploration."""

    @override
    def compute_q_values(self, batch: ColumnBatch) -> ModuleOutputs:
        outputs = self._forward(batch)
        action_mask = batch[Columns.OBS]["action_mask"].bool()
        advantages = outputs[Columns.ACTION_DIST_INPUTS].where(action_mask, 0)
        mean_advantages = advantages.sum(dim=1) / action_mask.sum(dim=1)
        values = self.compute_values(batch, outputs.get(Columns.EMBEDDINGS))
        q_values = advantages + (values - mean_advantages)[:, None]
        # RLlib's learner identifies an illegal action by a Q-value of exactly minus infinity.
        return {QF_PREDS: q_values.where(action_mask, -torch.inf)}

    @override
    def forward_target(self, batch: ColumnBatch) -> ModuleOutputs:
        return self._target_networks[0].compute_q_values(batch)

    @override
    def _forward_inference(self, batch: ColumnBatch, **kwargs: object) -> ModuleOutputs:
        return {Columns.ACTIONS: super()._forward_inference(batch)[Columns.ACTION_DIST_INPUTS].argmax(dim=1)}

    @override
    def _forward_exploration(self, batch: ColumnBatch, **kwargs: object) -> ModuleOutputs:
        greedy_actions = self._forward_inference(batch)[Columns.ACTIONS]
        random_actions = torch.multinomial(batch[Columns.OBS]["action_mask"].float(), 1)[:, 0]
        is_exploring = torch.rand(len(greedy_actions)) < self.epsilon
        return {Columns.ACTIONS: random_actions.where(is_exploring, greedy_actions)}

    @override
    def _forward_train(self, batch: ColumnBatch, **kwargs: object) -> ModuleOutputs:
        next_batch = {Columns.OBS: batch[Columns.NEXT_OBS]}
        with torch.no_grad():
            next_outputs = {
                QF_NEXT_PREDS: self.compute_q_values(next_batch)[QF_PREDS],
                QF_TARGET_NEXT_PREDS: self.forward_target(next_batch)[QF_PREDS],
            }
        return next_outputs | self.compute_q_values(batch)


class TargetScorer(TargetNetworkMixin, FlatScorer):
    """The policy network for APPO."""


class QScorer(DuellingQMixin, TargetScorer):
    """The policy network for DQN."""
