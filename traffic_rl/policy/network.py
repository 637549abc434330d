"""The policy network: its weights, and one forward pass for NumPy arrays and PyTorch tensors.

A shared encoder maps each lane to an embedding. The logit of a stage is computed from sums of the embeddings over the
lanes that the stage would start, keep green, stop and leave red. The network is invariant to the number and order of
lanes and stages, so it applies to any junction.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from traffic_rl.arrays import FloatArray
from traffic_rl.env.observation import LANE_FEATURES, STAGE_FEATURES
from traffic_rl.policy.backend import NUMPY_BACKEND, Array, ArrayBackend

type Weights = Mapping[str, Array]
"""By stored name. With one policy per signal, each weight has a leading axis over the signals."""
type NumpyWeights = dict[str, FloatArray]

RELATION_COUNT = 6
EMBEDDING_SIZE = 32
PRIVILEGED_FEATURE_COUNT = 7
"""Lane features that no sensor could measure. The critic reads them, and the actor does not."""
LOSS_VALUE, DISCHARGE_VALUE, VALUE_COUNT = range(3)
"""The critic's outputs for a lane: its future time loss, and its future discharge."""

_POOLED_SIZE = RELATION_COUNT * EMBEDDING_SIZE
_HIDDEN_GAIN = 1.2
_POOLED_GAIN = 0.6
_OUTPUT_GAIN = 0.05


class _Layer(NamedTuple):
    input_size: int
    output_size: int
    gain: float = _HIDDEN_GAIN
    """The initial weights have the standard deviation ``gain / sqrt(input_size)``."""
    has_bias: bool = True


# Policy files store the weights under these names. The order determines the initial weights for a seed.
_LAYERS = {
    # Encoder
    "lane1": _Layer(LANE_FEATURES, 64),
    "lane2": _Layer(64, EMBEDDING_SIZE),
    # Actor
    "stage1": _Layer(_POOLED_SIZE, 64, _POOLED_GAIN),
    "timing": _Layer(STAGE_FEATURES, 64, has_bias=False),
    "stage2": _Layer(64, 32),
    "score": _Layer(32, 1, _OUTPUT_GAIN),
    # Critic
    "value1": _Layer(_POOLED_SIZE, 96, _POOLED_GAIN),
    "value_timing": _Layer(STAGE_FEATURES, 96, has_bias=False),
    "value2": _Layer(96, 48),
    "value_lane": _Layer(EMBEDDING_SIZE, 48, has_bias=False),
    "value_truth": _Layer(PRIVILEGED_FEATURE_COUNT, 48, has_bias=False),
    "value": _Layer(48, VALUE_COUNT, _OUTPUT_GAIN),
}


class CriticInputs(NamedTuple):
    """The additional inputs of the critic."""

    current_stage_indices: Array
    """Shape (samples,): each sample's current stage, as an index into the flattened (samples, stages) axes."""
    privileged_features: Array
    """Shape (encoded lanes, PRIVILEGED_FEATURE_COUNT), in the order of `lane_indices`."""


class NetworkOutputs(NamedTuple):
    """An output that was not requested is None."""

    logits: Array
    """One logit per evaluated stage, in the order of `stage_indices` or of the flattened (samples, stages) axes."""
    lane_values: Array
    """Shape (encoded lanes, VALUE_COUNT)."""


def initialize_weights(seed: int) -> NumpyWeights:
    """Return random float32 weights.

    Biases have shape (1, width), so that stacked per-signal weights broadcast in the same way as shared weights.
    """
    rng = np.random.default_rng(seed)
    weights: NumpyWeights = {}
    for name, layer in _LAYERS.items():
        weight = rng.normal(0, layer.gain / np.sqrt(layer.input_size), (layer.input_size, layer.output_size))
        weights[f"{name}_weight"] = weight.astype(np.float32)
        if layer.has_bias:
            weights[f"{name}_bias"] = np.zeros((1, layer.output_size), np.float32)
    return weights


def compute_relations(
    service: Array, current_service: Array, lane_mask: Array, backend: ArrayBackend = NUMPY_BACKEND
) -> Array:
    """Compute how each stage serves each lane, relative to the current stage.

    Args:
        service: Shape (..., stages, lanes, 2): the protected and the permissive share of each lane's traffic.
        current_service: Shape (..., 1, lanes, 2): the same for the current stage.
        lane_mask: Shape (..., 1, lanes): 1 for a lane, and 0 for padding.
        backend: The operations of the arrays' library.

    Returns:
        The pooling weights, of shape (..., stages × RELATION_COUNT, lanes).
    """
    green = service[..., 0] + service[..., 1]
    current_green = current_service[..., 0] + current_service[..., 1]
    started = (green - current_green).clip(0)
    stopped = (current_green - green).clip(0)
    kept_green = green - started
    kept_red = lane_mask - green - stopped
    permissive = service[..., 1] + 0 * current_green  # Broadcasts to the shape of the other relations.
    protected_change = service[..., 0] - current_service[..., 0] * (green > 0)
    relations = backend.stack_arrays([started, kept_green, stopped, kept_red, permissive, protected_change], -2)
    return relations.reshape(*relations.shape[:-3], -1, relations.shape[-1])


def run_forward_pass(
    weights: Weights,
    lanes: Array,
    relations: Array,
    stages: Array,
    *,
    backend: ArrayBackend = NUMPY_BACKEND,
    lane_indices: Array | None = None,
    stage_indices: Array | None = None,
    scale_embeddings: Callable[[Array, Array], None] | None = None,
    critic_inputs: CriticInputs | None = None,
    with_logits: bool = True,
) -> NetworkOutputs:
    """Encode the lanes, pool their embeddings by stage, and evaluate the actor, the critic or both.

    A sample is one signal at one decision. Per-signal weights require one sample per signal and no index arguments.

    Args:
        weights: The network's weights.
        lanes: Shape (samples, lanes, LANE_FEATURES).
        relations: Shape (samples, stages × RELATION_COUNT, lanes), from `compute_relations`.
        stages: Shape (samples, stages, STAGE_FEATURES).
        backend: The operations of the arrays' library.
        lane_indices: The lanes to encode, as indices into the flattened (samples, lanes) axes. Default: all, padding
            included. The critic requires them.
        stage_indices: The stages that get a logit, as indices into the flattened (samples, stages) axes. Default: all.
        scale_embeddings: Called with `lanes` and the (samples, lanes, EMBEDDING_SIZE) embeddings, which it may modify
            in place before they are pooled.
        critic_inputs: If given, the lane values are computed.
        with_logits: Whether the logits are computed.
    """
    sample_count, lane_count, _ = lanes.shape
    flat_shape = (*weights["score_bias"].shape[:-2], -1)  # Per-signal weights keep the signal axis.

    lane_rows = lanes.reshape(*flat_shape, LANE_FEATURES)
    if lane_indices is None:
        embeddings = padded_embeddings = encode_lanes(weights, lane_rows, backend)
    else:
        embeddings = encode_lanes(weights, backend.gather_rows(lane_rows, lane_indices), backend)
        padded_embeddings = backend.scatter_rows(embeddings, lane_indices, sample_count * lane_count)
    padded_embeddings = padded_embeddings.reshape(sample_count, lane_count, EMBEDDING_SIZE)
    if scale_embeddings is not None:
        scale_embeddings(lanes, padded_embeddings)

    pooled = (relations @ padded_embeddings).reshape(*flat_shape, _POOLED_SIZE)
    stage_rows = stages.reshape(*flat_shape, STAGE_FEATURES)
    current_indices = None if critic_inputs is None else critic_inputs.current_stage_indices
    actor_pooled, critic_pooled = _gather_pooled(pooled, stage_indices, current_indices, backend)

    logits = lane_values = None
    if with_logits:
        actor_stages = stage_rows if stage_indices is None else backend.gather_rows(stage_rows, stage_indices)
        logits = _compute_logits(weights, actor_pooled, actor_stages, backend).reshape(-1)
    if critic_inputs is not None:
        if lane_indices is None:
            raise ValueError("critic_inputs requires lane_indices.")
        contexts = _compute_contexts(weights, critic_pooled, backend.gather_rows(stage_rows, current_indices), backend)
        lane_contexts = backend.gather_rows(contexts, lane_indices // lane_count)
        lane_values = _compute_values(weights, lane_contexts, embeddings, critic_inputs.privileged_features, backend)
    return NetworkOutputs(logits, lane_values)


def encode_lanes(weights: Weights, lanes: Array, backend: ArrayBackend = NUMPY_BACKEND) -> Array:
    """Map (..., LANE_FEATURES) features to (..., EMBEDDING_SIZE) embeddings."""
    hidden = backend.apply_biased_relu(lanes @ weights["lane1_weight"], weights["lane1_bias"])
    return backend.apply_biased_relu(hidden @ weights["lane2_weight"], weights["lane2_bias"])


def _gather_pooled(
    pooled: Array, actor_indices: Array | None, critic_indices: Array | None, backend: ArrayBackend
) -> tuple[Array, Array]:
    """Return the rows of `pooled` for the actor and for the critic. Indices of None select all rows."""
    if actor_indices is not None and critic_indices is not None:
        actor_rows, critic_rows = backend.gather_row_sets(pooled, [actor_indices, critic_indices])
    else:
        actor_rows = pooled if actor_indices is None else backend.gather_rows(pooled, actor_indices)
        critic_rows = pooled if critic_indices is None else backend.gather_rows(pooled, critic_indices)
    return actor_rows, critic_rows


def _compute_logits(weights: Weights, pooled: Array, stages: Array, backend: ArrayBackend) -> Array:
    """Return one logit for each row of `pooled` and `stages`, with a last axis of length 1."""
    timing = stages @ weights["timing_weight"]
    hidden = pooled @ weights["stage1_weight"]
    hidden += timing
    hidden = backend.apply_biased_relu(hidden, weights["stage1_bias"])
    hidden = backend.apply_biased_relu(hidden @ weights["stage2_weight"], weights["stage2_bias"])
    return _apply_linear(hidden, weights["score_weight"], weights["score_bias"])


def _compute_contexts(weights: Weights, pooled: Array, stages: Array, backend: ArrayBackend) -> Array:
    """Return the critic's embedding of each whole signal, from the current stage's rows of `pooled` and `stages`."""
    timing = stages @ weights["value_timing_weight"]
    hidden = pooled @ weights["value1_weight"]
    hidden += timing
    hidden = backend.apply_biased_relu(hidden, weights["value1_bias"])
    return _apply_linear(hidden, weights["value2_weight"], weights["value2_bias"])


def _compute_values(
    weights: Weights, contexts: Array, embeddings: Array, privileged_features: Array, backend: ArrayBackend
) -> Array:
    """Return the (lanes, VALUE_COUNT) value estimates. Each argument has one row per lane."""
    hidden = contexts + embeddings @ weights["value_lane_weight"] + privileged_features @ weights["value_truth_weight"]
    return _apply_linear(backend.apply_relu(hidden), weights["value_weight"], weights["value_bias"])


def _apply_linear(inputs: Array, weight: Array, bias: Array) -> Array:
    outputs = inputs @ weight
    outputs += bias
    return outputs
