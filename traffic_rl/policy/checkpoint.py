"""The policy file: weights in safetensors format, with JSON metadata."""

import json
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from traffic_rl.errors import InputError
from traffic_rl.output_paths import write_atomically
from traffic_rl.policy.architecture import Architecture, read_architecture, write_architecture
from traffic_rl.policy.network import NumpyWeights, initialize_weights
from traffic_rl.provenance import Provenance

FORMAT_VERSION = 3
"""The version of a policy of the built-in network, and of a training checkpoint."""
_ARCHITECTURE_FORMAT_VERSION = 4
"""The version of a policy with an `Architecture`."""
_READABLE_VERSIONS = [str(version) for version in range(1, _ARCHITECTURE_FORMAT_VERSION + 1)]
_ARCHITECTURE_KEY = "architecture"
_METADATA_KEYS = {
    "settings": "settings",
    "signal_ids": "signals",
    "uses_median_switch": "chances",
    "spillback": "spillback",
}
"""The stored key of each field of `Policy`."""


@dataclass(frozen=True)
class Policy:
    """The contents of a policy file."""

    weights: NumpyWeights
    settings: Provenance = field(default_factory=Provenance)
    """The options and inputs of the training run."""
    signal_ids: tuple[str, ...] = ()
    """Empty for a shared policy. Otherwise each weight has a leading axis over these signals."""
    uses_median_switch: bool = False
    """Whether `MedianSwitch` selects the actions. Otherwise the legal stage with the highest logit is selected."""
    spillback: float = 0.0
    """The additional weight, in lanes, of a full lane whose queue would block a junction."""
    architecture: Architecture | None = None
    """None for the built-in network."""

    def get_signal_weights(self, signal_index: int) -> NumpyWeights:
        """Return the weights of the signal at `signal_index` on the leading axis, or else the shared ones."""
        if not self.signal_ids:
            return self.weights
        return {name: weight[signal_index] for name, weight in self.weights.items()}

    def save(self, path: Path) -> None:
        """Write the policy file `path` atomically, and beside it a copy of the user's code in `architecture`."""
        metadata = {key: json.dumps(getattr(self, name), default=str) for name, key in _METADATA_KEYS.items()}
        metadata["format_version"] = str(FORMAT_VERSION)
        if self.architecture:
            metadata["format_version"] = str(_ARCHITECTURE_FORMAT_VERSION)
            metadata[_ARCHITECTURE_KEY] = write_architecture(self.architecture, path.parent)
        tensors = {name: np.asarray(weight, order="C") for name, weight in self.weights.items()}
        with write_atomically(path) as temporary_path:
            temporary_path.write_bytes(save(tensors, metadata))


def load_policy(path: Path) -> Policy:
    """Read the policy file `path`. This runs none of a user's code.

    Raises:
        InputError: The file cannot be read, or a weight is missing, has the wrong shape or is not finite.
    """
    weights, metadata = read_tensors(path)
    fields = {name: json.loads(metadata[key]) for name, key in _METADATA_KEYS.items() if key in metadata}
    signal_ids = tuple(fields.pop("signal_ids", ()))
    if _ARCHITECTURE_KEY in metadata:
        architecture = read_architecture(metadata[_ARCHITECTURE_KEY], path.parent)
        return Policy(weights, signal_ids=signal_ids, architecture=architecture, **fields)
    for name, shared_shape in _get_weight_shapes().items():
        expected_shape = (len(signal_ids), *shared_shape) if signal_ids else shared_shape
        if name not in weights or weights[name].shape != expected_shape or not np.isfinite(weights[name]).all():
            raise InputError(f"{path} is not a usable policy: its '{name}' is missing or invalid. Train it again.")
    return Policy(weights, signal_ids=signal_ids, **fields)


def read_tensors(path: Path) -> tuple[NumpyWeights, dict[str, str]]:
    """Return the tensors of a policy file or training checkpoint, migrated to `FORMAT_VERSION`, and its metadata.

    Raises:
        InputError: The file is missing or damaged, or its format version is not supported.
    """
    try:
        with safe_open(path, "numpy") as file:
            tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118 (not a mapping)
            metadata = file.metadata() or {}
    except (OSError, SafetensorError) as error:
        raise InputError(
            f"{path} is missing or damaged ({error}). Give a directory that `train` or `run` wrote."
        ) from None
    version = metadata.get("format_version", "none")
    if version not in _READABLE_VERSIONS:
        raise InputError(
            f"{path} has format version {version}, and this traffic-rl reads 1 to {_READABLE_VERSIONS[-1]}. "
            "Upgrade traffic-rl, or give a directory that `train` or `run` wrote."
        )
    if int(version) < FORMAT_VERSION:
        tensors = _migrate_tensors(tensors, int(version))
    return tensors, metadata


def _get_weight_shapes() -> dict[str, tuple[int, ...]]:
    return {name: weight.shape for name, weight in initialize_weights(0).items()}


def _migrate_tensors(tensors: NumpyWeights, version: int) -> NumpyWeights:
    """Pad the tensors of an older `version` with zeros, which leaves every logit unchanged.

    Later versions only append inputs and outputs. The critic of version 1 estimated the value of a whole signal, so
    its weights for the privileged features are reset. The optimiser's state, named ``weight/moment``, is migrated with
    its weight.
    """
    shapes = _get_weight_shapes()
    migrated = dict(tensors)
    for name, tensor in tensors.items():
        weight_name, separator, moment = name.partition("/")
        signal_shape = tensor.shape[:-2]
        if version == 1 and weight_name == "value_truth_weight":
            for new_name in (weight_name, "value_lane_weight"):
                zeros = np.zeros(signal_shape + shapes[new_name], np.float32)
                migrated[new_name + separator + moment] = tensor if moment == "step" else zeros
        elif weight_name in shapes and tensor.ndim >= 2:
            padding = np.subtract(signal_shape + shapes[weight_name], tensor.shape).clip(0)
            migrated[name] = np.pad(tensor, [(0, width) for width in padding])
    return migrated
