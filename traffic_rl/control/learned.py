"""A learned policy as a controller."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from pkgutil import resolve_name

import numpy as np

from traffic_rl.arrays import IntArray
from traffic_rl.control.protocol import ControllerSpec
from traffic_rl.control.registry import is_built_in_policy, resolve_policy_file
from traffic_rl.control.user_controller import build_user_spec
from traffic_rl.env.feature_builder import FeatureBuilder
from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.signal_observation import SignalObservation
from traffic_rl.errors import InputError
from traffic_rl.policy.action_selection import propagate_cyclic_scores, select_masked_argmax
from traffic_rl.policy.checkpoint import Policy, load_policy
from traffic_rl.policy.median_switch import MedianSwitch
from traffic_rl.policy.numpy_policy import NumpyPolicy

_MODULE_CONTROLLER_ENTRY_POINT = "traffic_rl.training.module_controller:ModuleController"
_LATER_STAGE_PENALTY = 5.0
"""In log odds. The logit of a stage beyond the next ignores the stages in between, so only a large one counts."""


class PolicyController:
    """Selects stages deterministically from a policy's logits. Per-signal weights are in the order of `layout.ids`."""

    def __init__(self, policy: Policy, layout: SignalLayout, seed: int) -> None:
        self._layout = layout
        self._feature_builder = FeatureBuilder(layout)
        self._network = NumpyPolicy(layout, policy.weights, policy.spillback)
        self._median_switch = MedianSwitch(len(layout.ids)) if policy.uses_median_switch else None

    def select_stages(self, observation: SignalObservation) -> IntArray:
        features = self._feature_builder.build_features(observation)  # It has state, so it runs at every decision.
        mask = observation.action_mask
        has_choice = np.count_nonzero(mask) != len(mask)
        logits = self._network.compute_logits(features, observation.stage) if has_choice else mask.astype(float)
        if self._median_switch is None:
            return select_masked_argmax(logits, mask)
        logits = propagate_cyclic_scores(logits, self._layout, observation, _LATER_STAGE_PENALTY)
        return self._median_switch.select_stages(logits, mask, observation.stage)


def load_named_policy(source: str | Path) -> Policy:
    """Load the policy `source`: ``pretrained``, a training directory or a policy file."""
    return load_policy(resolve_policy_file(source))


def build_policy_spec(label: str, policy: Policy, layout: SignalLayout) -> ControllerSpec:
    """Return the spec of a controller that applies `policy` to `layout`.

    Raises:
        InputError: `policy` has per-signal weights, and lacks those of a signal of `layout`.
    """
    if policy.signal_ids:
        if missing_ids := [signal_id for signal_id in layout.ids if signal_id not in policy.signal_ids]:
            raise InputError(
                f"'{label}' has one policy per signal, and none for signal '{missing_ids[0]}' of "
                f"{layout.scenario.source}. Evaluate it on the scenario that it was trained on."
            )
        indices = [policy.signal_ids.index(signal_id) for signal_id in layout.ids]
        policy = replace(policy, weights={name: weight[indices] for name, weight in policy.weights.items()})
    if policy.architecture is not None:
        controller = resolve_name(_MODULE_CONTROLLER_ENTRY_POINT)(policy, layout)
        return replace(build_user_spec(label, controller, layout), is_learned=True, is_user_defined=False, sha256=None)
    return ControllerSpec(label, partial(PolicyController, policy), is_learned=True)


def load_policy_spec(source: str | Path, layout: SignalLayout, label: str | None = None) -> ControllerSpec:
    """Load a policy, and return the spec of its controller.

    Args:
        source: ``pretrained``, a training directory or a policy file.
        layout: The signals to control.
        label: Default: `source` for a shipped policy, and otherwise the name of the policy's directory.
    """
    policy_file = resolve_policy_file(source)
    spec = build_policy_spec(label or _get_default_label(source), load_policy(policy_file), layout)
    training_directory = None if is_built_in_policy(source) else policy_file.parent
    return replace(spec, policy_file=policy_file, training_directory=training_directory)


def _get_default_label(source: str | Path) -> str:
    if is_built_in_policy(source):
        return str(source)
    path = Path(source).resolve()
    return path.name if path.is_dir() else path.parent.name
