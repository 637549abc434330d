"""The policy network as an RLlib module."""

from collections.abc import Mapping, Sequence
from typing import Any, override

import numpy as np
import torch
from ray.rllib.core.columns import Columns
from ray.rllib.core.distribution.torch.torch_distribution import TorchCategorical
from ray.rllib.core.rl_module.apis import ValueFunctionAPI
from ray.rllib.core.rl_module.torch import TorchRLModule

from traffic_rl.env.observation import CURRENT, PRESENT
from traffic_rl.errors import InputError
from traffic_rl.policy.batch import ILLEGAL_LOGIT, PolicyBatch
from traffic_rl.policy.network import (
    LOSS_VALUE,
    VALUE_COUNT,
    CriticInputs,
    compute_relations,
    initialize_weights,
    run_forward_pass,
)

type ColumnBatch = dict[str, Any]
"""RLlib's batch, by column name. A column is a tensor or a dict of tensors."""
type ModuleOutputs = dict[str, torch.Tensor]

LANE_VALUES = "lane_values"
"""The output column with the critic's estimates, of shape (samples, lanes, VALUE_COUNT)."""


class TorchBackend:
    """The `ArrayBackend` for PyTorch tensors."""

    def stack_arrays(self, arrays: Sequence[torch.Tensor], axis: int) -> torch.Tensor:
        return torch.stack(list(arrays), axis)

    def gather_rows(self, array: torch.Tensor, indices: torch.Tensor) -> torch.Tensor:
        return array.index_select(0, indices)

    def gather_row_sets(self, array: torch.Tensor, index_sets: Sequence[torch.Tensor]) -> Sequence[torch.Tensor]:
        # One selection, so that the backward pass allocates one gradient for `array`.
        rows = array.index_select(0, torch.cat(list(index_sets)))
        return torch.split(rows, [len(indices) for indices in index_sets])

    def scatter_rows(self, rows: torch.Tensor, indices: torch.Tensor, row_count: int) -> torch.Tensor:
        return rows.new_zeros(row_count, *rows.shape[1:]).index_copy_(0, indices, rows)

    def apply_relu(self, values: torch.Tensor) -> torch.Tensor:
        return values.relu()

    def apply_biased_relu(self, values: torch.Tensor, bias: torch.Tensor) -> torch.Tensor:
        values += bias
        return values.relu()


_BACKEND = TorchBackend()


class StageScorer(TorchRLModule, ValueFunctionAPI):
    """The actor and the critic, on a `PolicyBatch`. Its parameters have the names of a stored policy's weights."""

    @override
    def setup(self) -> None:
        for name, weight in initialize_weights(self.model_config.get("seed", 0)).items():
            self.register_parameter(name, torch.nn.Parameter(torch.from_numpy(weight)))
        self.action_dist_cls = TorchCategorical

    def unpack_observations(self, batch: ColumnBatch) -> PolicyBatch[torch.Tensor]:
        """Return the network's inputs from the observation column of `batch`."""
        observations: PolicyBatch[torch.Tensor] = batch[Columns.OBS]
        return observations

    @override
    def _forward(self, batch: ColumnBatch, **kwargs: object) -> ModuleOutputs:
        observations = self.unpack_observations(batch)
        lanes = observations["lanes"]
        service = observations["service"]
        stages = observations["stages"]
        action_mask = observations["mask"].bool()
        lane_mask = lanes[..., PRESENT]
        sample_count, stage_count = action_mask.shape

        current_stage_indices = stages[..., CURRENT].argmax(dim=1) + torch.arange(sample_count) * stage_count
        current_service = service.flatten(0, 1)[current_stage_indices, None]
        # Padding is about half of a mixed batch, so only existing lanes and legal stages pass through the layers.
        lane_indices = lane_mask.flatten().nonzero()[:, 0]
        stage_indices = action_mask.flatten().nonzero()[:, 0]
        privileged_features = observations["privileged_features"].flatten(0, 1).index_select(0, lane_indices)
        outputs = run_forward_pass(
            self._parameters,
            lanes,
            compute_relations(service, current_service, lane_mask[:, None], _BACKEND),
            stages,
            backend=_BACKEND,
            lane_indices=lane_indices,
            stage_indices=stage_indices,
            critic_inputs=CriticInputs(current_stage_indices, privileged_features),
        )

        logits = torch.full((action_mask.numel(),), ILLEGAL_LOGIT).index_copy_(0, stage_indices, outputs.logits)
        lane_values = _BACKEND.scatter_rows(outputs.lane_values, lane_indices, lane_mask.numel())
        lane_values = lane_values.view(sample_count, -1, VALUE_COUNT)
        return {
            Columns.ACTION_DIST_INPUTS: logits.view(sample_count, -1),
            LANE_VALUES: lane_values,
            # RLlib passes this column to `compute_values`, so it carries the state value: the mean over the lanes.
            Columns.EMBEDDINGS: lane_values[..., LOSS_VALUE].sum(dim=1) / lane_mask.sum(dim=1).clamp(min=1),
        }

    @override
    def compute_values(self, batch: ColumnBatch, embeddings: torch.Tensor | None = None) -> torch.Tensor:
        return self._forward(batch)[Columns.EMBEDDINGS] if embeddings is None else embeddings


def load_weights(module: torch.nn.Module, weights: Mapping[str, np.ndarray]) -> None:
    """Copy `weights` into `module`.

    Raises:
        InputError: The names or the shapes of `weights` differ from those of `module`.
    """
    expected_shapes = {name: tuple(tensor.shape) for name, tensor in module.state_dict().items()}
    shapes = {name: weight.shape for name, weight in weights.items()}
    for name in sorted(expected_shapes.keys() | shapes.keys()):
        if shapes.get(name) != expected_shapes.get(name):
            raise InputError(
                f"The stored weights do not fit the module: '{name}' has the shape {shapes.get(name)} in the file and "
                f"{expected_shapes.get(name)} in the module. Use the code that they were trained with."
            )
    module.load_state_dict({name: torch.tensor(weight) for name, weight in weights.items()})
