"""Wraps a user's RLlib module, so that it selects only legal stages and suits PPO, APPO and DQN alike."""

from collections.abc import Mapping
from dataclasses import asdict, is_dataclass, replace
from typing import override

import numpy as np
import torch
from gymnasium import spaces
from gymnasium.vector.utils import create_empty_array
from ray.rllib.algorithms.dqn.dqn_learner import QF_PREDS
from ray.rllib.core.columns import Columns
from ray.rllib.core.distribution.torch.torch_distribution import TorchCategorical
from ray.rllib.core.rl_module.apis import QNetAPI, ValueFunctionAPI
from ray.rllib.core.rl_module.rl_module import RLModuleSpec
from ray.rllib.core.rl_module.torch import TorchRLModule
from ray.rllib.utils.torch_utils import convert_to_torch_tensor

from traffic_rl.errors import InputError
from traffic_rl.policy.architecture import Architecture
from traffic_rl.policy.batch import ILLEGAL_LOGIT
from traffic_rl.training.flat_modules import DuellingQMixin, TargetNetworkMixin
from traffic_rl.training.mlp_module import MLPModule
from traffic_rl.training.module_inputs import INPUTS_KEY, STATE_KEY, build_sample_space
from traffic_rl.training.padding import map_arrays
from traffic_rl.training.rl_module import ColumnBatch, ModuleOutputs
from traffic_rl.user_code import CodeReference

SEQUENCE_LENGTH_KEY = "max_seq_len"
_DEFAULT_SEQUENCE_LENGTH = 20
_PROBE_SAMPLE_COUNT = 2


class MaskedModule(TorchRLModule, ValueFunctionAPI):
    """The user's module on the samples of `SampleBuilder`. `build_model_config` gives its ``model_config``."""

    @override
    def setup(self) -> None:
        architecture: Architecture = self.model_config["architecture"]
        self._has_state = bool(architecture.state_size)
        self._sample_space = build_sample_space(architecture)
        self.action_dist_cls = TorchCategorical
        spec = resolve_module_spec(architecture.module)
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(self.model_config["seed"])
            # `RLModuleSpec.build` would hide an AttributeError of the user's code.
            self.network = spec.module_class(
                observation_space=self._sample_space[INPUTS_KEY],
                action_space=spaces.Discrete(architecture.stage_count),
                inference_only=False,
                model_config={**spec.model_config, **architecture.model_config},
                catalog_class=spec.catalog_class,
            )
            self._probe_network()

    @override
    def get_initial_state(self) -> object:
        return self.network.get_initial_state()

    def build_initial_states(self, sample_count: int) -> object:
        """Return the ``state_in`` column of a recurrent module for `sample_count` new episodes."""
        initial_state = convert_to_torch_tensor(self.get_initial_state())
        return map_arrays(lambda tensor: torch.stack([tensor] * sample_count), initial_state)

    @override
    def _forward(self, batch: ColumnBatch, **kwargs: object) -> ModuleOutputs:
        return self._run_actor("forward_train", batch)

    @override
    def _forward_inference(self, batch: ColumnBatch, **kwargs: object) -> ModuleOutputs:
        with torch.no_grad():
            return self._run_actor("forward_inference", batch)

    @override
    def _forward_exploration(self, batch: ColumnBatch, **kwargs: object) -> ModuleOutputs:
        """Omit the other outputs, which the env runner would store with every step."""
        with torch.no_grad():
            outputs = self._run_actor("forward_exploration", batch)
        return {key: outputs[key] for key in (Columns.ACTION_DIST_INPUTS, Columns.STATE_OUT) if key in outputs}

    @override
    def compute_values(self, batch: ColumnBatch, embeddings: torch.Tensor | None = None) -> torch.Tensor:
        network_batch = {**batch, Columns.OBS: batch[Columns.OBS][INPUTS_KEY]}
        values: torch.Tensor = self.network.compute_values(network_batch, embeddings)
        return values

    def _run_actor(self, method_name: str, batch: ColumnBatch) -> ModuleOutputs:
        """Call the network's forward method `method_name` without the global state, and mask its logits."""
        inputs = batch[Columns.OBS][INPUTS_KEY]
        if self._has_state:
            inputs = {key: value for key, value in inputs.items() if key != STATE_KEY}
        network_batch = {**batch, Columns.OBS: inputs}
        if isinstance(self.network, QNetAPI):
            outputs = {Columns.ACTION_DIST_INPUTS: self.network.compute_q_values(network_batch)[QF_PREDS]}
        else:
            outputs = getattr(self.network, method_name)(network_batch)
        action_mask = batch[Columns.OBS]["action_mask"].bool()
        logits = outputs.get(Columns.ACTION_DIST_INPUTS) if isinstance(outputs, Mapping) else None
        _validate_shape(logits, action_mask.shape, f"The '{Columns.ACTION_DIST_INPUTS}' output of {method_name}")
        assert logits is not None
        return {**outputs, Columns.ACTION_DIST_INPUTS: logits.where(action_mask, ILLEGAL_LOGIT)}

    def _probe_network(self) -> None:
        """Run the network on zeros, which initializes its lazy layers and validates the shapes of its outputs."""
        samples = convert_to_torch_tensor(create_empty_array(self._sample_space, _PROBE_SAMPLE_COUNT, np.zeros))
        samples["action_mask"].fill_(1)
        batch = {Columns.OBS: samples}
        if self.network.is_stateful():
            batch[Columns.OBS] = map_arrays(lambda tensor: tensor[:, None], samples)
            batch[Columns.STATE_IN] = self.build_initial_states(_PROBE_SAMPLE_COUNT)
        self.network.eval()
        with torch.no_grad():
            self._run_actor("forward_inference", batch)
            if isinstance(self.network, ValueFunctionAPI):
                expected_shape = batch[Columns.OBS]["action_mask"].shape[:-1]
                _validate_shape(MaskedModule.compute_values(self, batch), expected_shape, "compute_values")
        self.network.train()


class MaskedTargetModule(TargetNetworkMixin, MaskedModule):
    """For APPO."""


class MaskedQModule(DuellingQMixin, MaskedModule):
    """For DQN. The logits of a module without a critic are its Q-values."""

    @override
    def compute_q_values(self, batch: ColumnBatch) -> ModuleOutputs:
        if isinstance(self.network, ValueFunctionAPI):
            return super().compute_q_values(batch)
        logits = self._forward(batch)[Columns.ACTION_DIST_INPUTS]
        return {QF_PREDS: logits.where(batch[Columns.OBS]["action_mask"].bool(), -torch.inf)}


MASKED_MODULE_CLASSES: dict[str, type[MaskedModule]] = {
    "ppo": MaskedModule,
    "appo": MaskedTargetModule,
    "dqn": MaskedQModule,
}


def build_model_config(architecture: Architecture, seed: int = 0) -> dict[str, object]:
    """Return the ``model_config`` of a `MaskedModule`. `seed` determines its initial weights."""
    network_config = {**resolve_module_spec(architecture.module).model_config, **architecture.model_config}
    sequence_length = network_config.get(SEQUENCE_LENGTH_KEY, _DEFAULT_SEQUENCE_LENGTH)
    return {"architecture": architecture, "seed": seed, SEQUENCE_LENGTH_KEY: sequence_length}


def resolve_module_spec(reference: CodeReference | None) -> RLModuleSpec:
    """Return the class and the ``model_config`` dict that `reference` names, or those of the default module.

    Raises:
        InputError: `reference` is neither a subclass of ``TorchRLModule`` nor an ``RLModuleSpec`` of one.
    """
    if reference is None:
        return RLModuleSpec(MLPModule, model_config={})
    value = reference.resolve()
    spec = value if isinstance(value, RLModuleSpec) else RLModuleSpec(value)
    if not (isinstance(spec.module_class, type) and issubclass(spec.module_class, TorchRLModule)):
        raise InputError(
            f"The module '{reference.name}' is not an RLModule class. Give a subclass of RLlib's TorchRLModule, "
            "or an RLModuleSpec of one."
        )
    model_config = spec.model_config or {}
    if is_dataclass(model_config) and not isinstance(model_config, type):
        model_config = asdict(model_config)
    return replace(spec, model_config=model_config)


def _validate_shape(output: object, expected_shape: torch.Size, description: str) -> None:
    if not (isinstance(output, torch.Tensor) and output.shape == expected_shape):
        actual = f"has the shape {tuple(output.shape)}" if isinstance(output, torch.Tensor) else "is not a tensor"
        raise InputError(f"{description} {actual}. For this batch, return a tensor of shape {tuple(expected_shape)}.")
