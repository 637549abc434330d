"""A policy with a user's module or observation, as an object with the interface of a user's controller."""

from collections.abc import Mapping, Sequence
from typing import Protocol

import numpy as np
import torch
from ray.rllib.core.columns import Columns
from ray.rllib.utils.torch_utils import convert_to_torch_tensor

from traffic_rl.arrays import FloatArray
from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.parallel import AgentInfo, AgentObservation
from traffic_rl.policy.action_selection import select_masked_argmax
from traffic_rl.policy.checkpoint import Policy
from traffic_rl.policy.median_switch import MedianSwitch
from traffic_rl.training.architecture_builder import build_module, validate_layout
from traffic_rl.training.masked_module import MaskedModule
from traffic_rl.training.module_inputs import SampleBuilder
from traffic_rl.training.padding import map_arrays
from traffic_rl.training.rl_module import load_weights
from traffic_rl.training.sampled_scenario_env import count_decisions_per_step


class ModuleController:
    """Selects stages deterministically, and holds each for as many decisions as in training.

    Args:
        policy: A policy with an `architecture`. Per-signal weights are in the order of ``layout.ids``.
        layout: The signals to control.

    Raises:
        InputError: The user's code fails, or the module does not fit `layout` or the weights.
    """

    def __init__(self, policy: Policy, layout: SignalLayout) -> None:
        assert policy.architecture is not None
        self._policy = policy
        self._architecture = policy.architecture.load_code()
        self._module_count = len(layout.ids) if policy.signal_ids else 1
        self.observation = self._architecture.observation.resolve() if self._architecture.observation else None
        validate_layout(self._architecture, layout)
        self._load_module(0)

    def reset(self, env: _Env) -> None:
        torch.set_num_threads(1)
        layout = env.layout
        self._sample_builder = SampleBuilder(self._architecture, layout)
        self._runners = [_ModuleRunner(self._load_module(index)) for index in range(self._module_count)]
        self._median_switch = MedianSwitch(len(layout.ids)) if self._policy.uses_median_switch else None
        self._decisions_per_step = count_decisions_per_step(layout.interval_s)
        self._decision_count = 0

    def select_actions(
        self, observations: Mapping[str, AgentObservation], infos: Mapping[str, AgentInfo]
    ) -> dict[str, int]:
        stages = np.array([info["stage"] for info in infos.values()])
        if self._decision_count % self._decisions_per_step == 0:
            masks = [info["action_mask"] for info in infos.values()]
            logits = self._compute_logits(self._sample_builder.build_samples(list(observations.values()), masks))
            mask = np.array(masks, bool)
            logits = np.ascontiguousarray(logits[:, : mask.shape[1]])
            if self._median_switch:
                stages = self._median_switch.select_stages(logits, mask, stages)
            else:
                stages = select_masked_argmax(logits, mask)
        self._decision_count += 1
        return dict(zip(infos, stages.tolist(), strict=True))

    def _load_module(self, signal_index: int) -> MaskedModule:
        module = build_module(self._architecture)
        load_weights(module, self._policy.get_signal_weights(signal_index))
        module.eval()
        return module

    def _compute_logits(self, samples: Sequence[AgentObservation]) -> FloatArray:
        """Return the logits, of shape (signals, padded stages)."""
        batches = [[sample] for sample in samples] if self._policy.signal_ids else [samples]
        return np.vstack([runner.compute_logits(batch) for runner, batch in zip(self._runners, batches, strict=True)])


class _Env(Protocol):
    layout: SignalLayout


class _ModuleRunner:
    """Runs a module during one episode, and carries the state of a recurrent one."""

    def __init__(self, module: MaskedModule) -> None:
        self._module = module
        self._states: object = None

    def compute_logits(self, samples: Sequence[AgentObservation]) -> FloatArray:
        """Return the logits of `samples`, which belong to the same signals in every call."""
        observations = convert_to_torch_tensor(map_arrays(lambda *arrays: np.stack(arrays), *samples))
        batch = {Columns.OBS: observations}
        if self._module.is_stateful():
            batch[Columns.OBS] = map_arrays(lambda tensor: tensor[:, None], observations)
            batch[Columns.STATE_IN] = self._states or self._module.build_initial_states(len(samples))
        outputs = self._module.forward_inference(batch)
        self._states = outputs.get(Columns.STATE_OUT)
        logits: FloatArray = outputs[Columns.ACTION_DIST_INPUTS].reshape(len(samples), -1).numpy()
        return logits
