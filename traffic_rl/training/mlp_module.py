"""The default module for a user's observation."""

from typing import override

import torch
from gymnasium import spaces
from ray.rllib.core.columns import Columns
from ray.rllib.core.rl_module.apis import ValueFunctionAPI
from ray.rllib.core.rl_module.torch import TorchRLModule

from traffic_rl.env.parallel import AgentObservation
from traffic_rl.training.padding import ObservationSpace
from traffic_rl.training.rl_module import ColumnBatch, ModuleOutputs

MLP_CONFIG = {"fcnet_hiddens": (64, 64)}
"""The keys of the module's ``model_config``, with their defaults."""


class MLPModule(TorchRLModule, ValueFunctionAPI):
    """Separate multi-layer perceptrons for the actor and the critic, on the flattened observation."""

    @override
    def setup(self) -> None:
        self.actor = self._build_network(int(self.action_space.n))
        self.critic = self._build_network(1)

    @override
    def _forward(self, batch: ColumnBatch, **kwargs: object) -> ModuleOutputs:
        return {Columns.ACTION_DIST_INPUTS: self.actor(_flatten_batch(batch[Columns.OBS], self.observation_space))}

    @override
    def compute_values(self, batch: ColumnBatch, embeddings: torch.Tensor | None = None) -> torch.Tensor:
        values: torch.Tensor = self.critic(_flatten_batch(batch[Columns.OBS], self.observation_space))
        return values[:, 0]

    def _build_network(self, output_size: int) -> torch.nn.Sequential:
        """Return a network whose first layer infers its input size from the first batch."""
        layers: list[torch.nn.Module] = []
        for hidden_size in (MLP_CONFIG | self.model_config)["fcnet_hiddens"]:
            layers += [torch.nn.LazyLinear(hidden_size), torch.nn.ReLU()]
        return torch.nn.Sequential(*layers, torch.nn.LazyLinear(output_size))


def _flatten_batch(observations: AgentObservation, space: ObservationSpace) -> torch.Tensor:
    """Return a batch of elements of `space` with shape (samples, features). A `Discrete` is one-hot encoded."""
    if isinstance(space, spaces.Dict):
        return torch.cat([_flatten_batch(observations[key], space[key]) for key in sorted(space.spaces)], dim=1)
    if isinstance(space, spaces.Tuple):
        return torch.cat(list(map(_flatten_batch, observations, space.spaces, strict=True)), dim=1)
    if isinstance(space, spaces.Discrete):
        return torch.eq(observations[:, None] - int(space.start), torch.arange(int(space.n))).float()
    features: torch.Tensor = observations.reshape(len(observations), -1).float()
    return features
