"""Credit assignment: from a rollout to the critic's targets for each lane and the advantages of each signal's actions.

The critic estimates the value of every lane separately, from that lane's sensors. An action's advantage is the weighted
sum of the advantages of the lanes that it affects, so events that a neighbour could predict add no variance to it.

Each lane has two value heads, for loss and for discharge. A saturated lane refills as fast as it is served, so its loss
does not show the benefit of a green. Each vehicle that it discharges is one fewer in some queue, so its advantage comes
from the discharge head, in the same unit (vehicles).
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from traffic_rl.arrays import FloatArray, IntArray
from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.reward import BACKLOG, ON_ROAD, CreditMatrices
from traffic_rl.env.reward_transforms import compute_lane_rewards
from traffic_rl.policy.network import DISCHARGE_VALUE, LOSS_VALUE
from traffic_rl.training.advantages import compute_gae, compute_td_errors
from traffic_rl.training.settings import Settings

_HALF_CONGESTION_QUEUE_VEH = 4.0
"""The mean queue at which the congestion ratio is 0.5."""
_HALF_SATURATION_QUEUE_VEH = 6.0
_HALF_SATURATION_OCCUPANCY = 0.4
"""The saturation weight is 0.5 at this share of the storage capacity, or at the queue above if that is smaller."""

_LOSS_SCALE_ROOT_WEIGHT = 0.4
_LOSS_SCALE_LINEAR_DIVISOR = 10
_LOSS_SCALE_BACKLOG_WEIGHT = 0.3
_DISCHARGE_SCALE_OFFSET = 0.5
_DISCHARGE_SCALE_PERIOD_S = 4
_PERSISTENT_QUEUE_VEH = 10
"""The on-road loss rate of which half is expected to persist over the horizon."""
_MAX_SCALE_FEATURE_INPUT = 8

_MAX_VALUE_ERROR = 6.0
_VALUE_WEIGHT_SCALE = 0.1
_VALUE_WEIGHT_EPSILON = 0.04
_RIDGE_PENALTY = 1
_PRIOR_SAMPLE_COUNT = 20
_VARIANCE_EPSILON = 1e-4


class RolloutMeasurements(NamedTuple):
    """The ground truth of a rollout."""

    loss_rates: FloatArray
    """Shape (steps + 1, 2, zones), from `TimeLossReward.compute_loss_rates`."""
    mean_loss_rates: FloatArray
    """Shape (steps, zones), from `compute_mean_loss_rates`."""
    discharge_counts: FloatArray
    """Shape (steps, zones)."""
    arrival_counts: FloatArray
    """Shape (steps, zones, kinds). Arrivals that the zone's signal does not control. Each step has only one kind."""


class AdvantageEstimates(NamedTuple):
    """The training data that is derived from a rollout."""

    privileged_features: FloatArray
    """Shape (steps + 1, zones, PRIVILEGED_FEATURE_COUNT). Inputs of the critic that no sensor provides."""
    value_targets: FloatArray
    """Shape (steps, zones, VALUE_COUNT). Regression targets for the critic's outputs."""
    value_loss_weights: FloatArray
    """Shape (steps, zones, VALUE_COUNT). The weight of each target."""
    advantages: FloatArray
    """Shape (steps, signals)."""


class Congestion(NamedTuple):
    """Congestion over a whole rollout. Each array has shape (zones,), with values from 0 (free flow) to 1."""

    ratio: FloatArray
    signal_ratio: FloatArray
    """The maximum of `ratio` over the zones of the same signal."""
    saturation_weight: FloatArray
    """The share of the lane's advantage that comes from the discharge head."""


def estimate_advantages(
    layout: SignalLayout,
    credit: CreditMatrices,
    measurements: RolloutMeasurements,
    critic: Callable[[FloatArray], FloatArray],
    settings: Settings,
) -> AdvantageEstimates:
    """Run GAE on each lane of a rollout, and aggregate the result by signal.

    Args:
        layout: The layout of the episode.
        credit: The weights of the zones in each signal's reward.
        measurements: The ground truth of the rollout.
        critic: Maps the privileged features to normalised values of shape (steps + 1, zones, VALUE_COUNT).
        settings: Provides `discount`, `gae_lambda` and `stretch`.
    """
    loss_rates = measurements.loss_rates
    congestion = measure_congestion(loss_rates, layout.zone_storage_capacity, layout.zone_signal_indices)
    horizon_scales = compute_horizon_scales(congestion.signal_ratio, settings.stretch)
    discounts = settings.discount ** (layout.interval_s / horizon_scales)
    gae_lambdas = settings.gae_lambda ** (layout.interval_s / horizon_scales)

    throughput = _DISCHARGE_SCALE_PERIOD_S * measurements.discharge_counts.mean(axis=0) / layout.interval_s
    value_scales = compute_value_scales(loss_rates, throughput)
    loss_scales = value_scales[..., LOSS_VALUE]
    privileged_features = build_privileged_features(loss_rates, loss_scales, congestion, throughput, layout.interval_s)
    predictions = critic(privileged_features)
    values = rescale_values(predictions, value_scales, loss_rates)

    rewards = compute_lane_rewards(measurements.mean_loss_rates, measurements.discharge_counts, discounts)
    td_errors = compute_td_errors(rewards, values, discounts[:, None])
    decays = discounts * gae_lambdas
    lane_advantages = compute_gae(td_errors, decays[:, None])
    arrival_td_errors = fit_arrival_baseline(td_errors[..., LOSS_VALUE], measurements.arrival_counts)
    arrival_baseline = compute_gae(arrival_td_errors, decays)

    value_errors = (lane_advantages / value_scales[:-1]).clip(-_MAX_VALUE_ERROR, _MAX_VALUE_ERROR)
    value_targets = (predictions[:-1] + value_errors).astype(np.float32)
    loss_weights = compute_value_loss_weights(value_errors, congestion.saturation_weight, layout.zone_signal_indices)
    signal_advantages = aggregate_lane_advantages(
        lane_advantages, arrival_baseline, loss_scales[:-1], credit, congestion, horizon_scales
    )
    return AdvantageEstimates(
        privileged_features,
        value_targets,
        np.broadcast_to(loss_weights, value_targets.shape),
        normalize_advantages(signal_advantages),
    )


def measure_congestion(loss_rates: FloatArray, storage_capacity: FloatArray, zone_signals: IntArray) -> Congestion:
    """Compute each zone's congestion from its mean loss rate, which approximates its queue in vehicles.

    Args:
        loss_rates: Shape (steps + 1, 2, zones).
        storage_capacity: Shape (zones,), in vehicles.
        zone_signals: Shape (zones,). Each zone's signal index, in ascending order.
    """
    mean_queue = (loss_rates[:, ON_ROAD] + loss_rates[:, BACKLOG]).mean(axis=0)
    ratio = mean_queue / (mean_queue + _HALF_CONGESTION_QUEUE_VEH)
    signal_ratio = np.maximum.reduceat(ratio, _find_first_zones(zone_signals))[zone_signals]
    half_saturation_queue = np.minimum(_HALF_SATURATION_QUEUE_VEH, _HALF_SATURATION_OCCUPANCY * storage_capacity)
    saturation_weight = mean_queue**2 / (mean_queue**2 + half_saturation_queue**2)
    return Congestion(ratio, signal_ratio, saturation_weight)


def compute_horizon_scales(congestion_ratio: FloatArray, max_scale: float) -> FloatArray:
    """Return the factors on the horizons of the discount and lambda: 1 in free flow, `max_scale` at saturation.

    An action matters until the queues that it leaves have cleared. A longer horizon only adds variance.
    """
    return 1 + (max_scale - 1) * congestion_ratio


def compute_value_scales(loss_rates: FloatArray, throughput: FloatArray) -> FloatArray:
    """Return the units of the critic's outputs, shape (steps + 1, zones, VALUE_COUNT).

    Returns range from zero to hundreds of vehicles, so the units grow with the queues.

    Args:
        loss_rates: Shape (steps + 1, 2, zones).
        throughput: Shape (zones,). The mean number of vehicles discharged per `_DISCHARGE_SCALE_PERIOD_S`.
    """
    on_road = loss_rates[:, ON_ROAD]
    loss_scales = (
        _LOSS_SCALE_ROOT_WEIGHT * np.sqrt(1 + on_road)
        + on_road / _LOSS_SCALE_LINEAR_DIVISOR
        + _LOSS_SCALE_BACKLOG_WEIGHT * np.log1p(loss_rates[:, BACKLOG])
    )
    discharge_scales = _DISCHARGE_SCALE_OFFSET + loss_scales / 2 + throughput
    return np.stack([loss_scales, discharge_scales], axis=2)


def build_privileged_features(
    loss_rates: FloatArray, loss_scales: FloatArray, congestion: Congestion, throughput: FloatArray, interval_s: float
) -> FloatArray:
    """Return the critic's ground-truth inputs, shape (steps + 1, zones, PRIVILEGED_FEATURE_COUNT)."""
    on_road = loss_rates[:, ON_ROAD]
    backlog = loss_rates[:, BACKLOG]
    total = on_road + backlog
    trend = np.tanh(np.diff(total, axis=0, prepend=total[:1]) / interval_s)
    features = np.broadcast_arrays(
        np.log1p(on_road),
        np.minimum(loss_scales, _MAX_SCALE_FEATURE_INPUT) / 2,
        np.log1p(backlog) / 2,
        trend,
        congestion.signal_ratio,
        congestion.ratio,
        throughput,
    )
    return np.stack(features, axis=2, dtype=np.float32)


def rescale_values(predictions: FloatArray, value_scales: FloatArray, loss_rates: FloatArray) -> FloatArray:
    """Convert the critic's `predictions` to values in vehicles, shape (steps + 1, zones, VALUE_COUNT).

    The loss head predicts a residual. Its baseline assumes that the backlog and a long queue persist.
    """
    on_road = loss_rates[:, ON_ROAD]
    values = value_scales * predictions
    values[..., LOSS_VALUE] -= on_road**2 / (on_road + _PERSISTENT_QUEUE_VEH) + loss_rates[:, BACKLOG]
    return values


def fit_arrival_baseline(td_errors: FloatArray, arrival_counts: FloatArray) -> FloatArray:
    """Return the part of `td_errors`, shape (steps, zones), that each zone's arrivals explain, by ridge regression.

    The kinds in `arrival_counts`, shape (steps, zones, kinds), are orthogonal, so each slope is fitted separately.
    """
    slopes = np.einsum("szk,sz->zk", arrival_counts, td_errors) / ((arrival_counts**2).sum(axis=0) + _RIDGE_PENALTY)
    baseline: FloatArray = np.einsum("szk,zk->sz", arrival_counts, slopes)
    return baseline


def compute_value_loss_weights(
    value_errors: FloatArray, saturation_weight: FloatArray, zone_signals: IntArray
) -> FloatArray:
    """Return weights, shape (zones, VALUE_COUNT), that are inverse to the mean squared error of each zone's signal.

    The errors at a congested signal are thirty times those at a free one, and would dominate the critic's loss.

    Args:
        value_errors: Shape (steps, zones, VALUE_COUNT), in the units of the critic's outputs.
        saturation_weight: Shape (zones,). An additional factor for the discharge head.
        zone_signals: Shape (zones,). Each zone's signal index, in ascending order.
    """
    error_sums = np.add.reduceat((value_errors**2).mean(axis=0), _find_first_zones(zone_signals))
    mean_squared_errors = error_sums / np.bincount(zone_signals)[:, None]
    weights: FloatArray = _VALUE_WEIGHT_SCALE / (mean_squared_errors[zone_signals] + _VALUE_WEIGHT_EPSILON)
    weights[:, DISCHARGE_VALUE] *= saturation_weight
    return weights


def aggregate_lane_advantages(
    lane_advantages: FloatArray,
    arrival_baseline: FloatArray,
    loss_scales: FloatArray,
    credit: CreditMatrices,
    congestion: Congestion,
    horizon_scales: FloatArray,
) -> FloatArray:
    """Return each signal's weighted sum of lane advantages, divided by its expected magnitude, shape (steps, signals).

    An action can only harm an upstream lane while that lane has a queue, so the upstream weights grow with congestion.
    A signal controls the arrivals of its downstream lanes, so their arrival baseline is not subtracted.

    Args:
        lane_advantages: Shape (steps, zones, VALUE_COUNT).
        arrival_baseline: Shape (steps, zones). The part of the loss advantages that arrivals explain.
        loss_scales: Shape (steps, zones). The units of the loss head.
        credit: The weights of the zones in each signal's reward.
        congestion: The congestion of the zones.
        horizon_scales: Shape (zones,). They convert means over horizons of different lengths to vehicle-seconds.
    """
    incoming_weights = ((credit.local + credit.upstream * congestion.ratio) * horizon_scales).tocsr()
    outgoing_weights = (credit.downstream * horizon_scales).tocsr()
    loss_advantages = lane_advantages[..., LOSS_VALUE]
    incoming_advantages = (loss_advantages - arrival_baseline) * (1 - congestion.saturation_weight)
    incoming_advantages += lane_advantages[..., DISCHARGE_VALUE] * congestion.saturation_weight
    weighted_sums = incoming_weights @ incoming_advantages.T + outgoing_weights @ loss_advantages.T
    magnitudes = np.sqrt((incoming_weights + outgoing_weights).power(2) @ loss_scales.T**2)
    signal_advantages: FloatArray = (weighted_sums / magnitudes).T
    return signal_advantages


def normalize_advantages(advantages: FloatArray) -> FloatArray:
    """Standardise `advantages`, shape (steps, signals), by signal, so that congested signals do not dominate.

    Each signal's mean is shrunk towards 0, and its variance towards that of all signals.
    """
    sample_count = len(advantages) + _PRIOR_SAMPLE_COUNT
    centred = advantages - advantages.mean(axis=0) * len(advantages) / sample_count
    prior_variance = (centred**2).mean() + _VARIANCE_EPSILON
    variances = ((centred**2).sum(axis=0) + _PRIOR_SAMPLE_COUNT * prior_variance) / sample_count
    normalized: FloatArray = (centred / np.sqrt(variances)).astype(np.float32)
    return normalized


def _find_first_zones(zone_signals: IntArray) -> IntArray:
    """Return the index of each signal's first zone."""
    return np.unique(zone_signals, return_index=True)[1]
