import numpy as np
import pytest
from scipy.sparse import csr_array

from traffic_rl.env.options import load_layout
from traffic_rl.env.reward import BACKLOG, CreditMatrices, RewardWeights, build_credit_matrices
from traffic_rl.env.reward_transforms import compute_mean_loss_rates
from traffic_rl.policy.network import DISCHARGE_VALUE, LOSS_VALUE, PRIVILEGED_FEATURE_COUNT, VALUE_COUNT
from traffic_rl.training.credit_assignment import (
    Congestion,
    RolloutMeasurements,
    aggregate_lane_advantages,
    build_privileged_features,
    compute_horizon_scales,
    compute_value_loss_weights,
    compute_value_scales,
    estimate_advantages,
    fit_arrival_baseline,
    measure_congestion,
    normalize_advantages,
    rescale_values,
)
from traffic_rl.training.settings import Settings

STEP_COUNT = 200


def make_loss_rates(on_road, backlog):
    """Return loss rates of shape (steps, 2, zones) from two nested lists of shape (steps, zones)."""
    return np.stack([on_road, backlog], axis=1, dtype=float)


def predict_zeros(privileged_features):
    return np.zeros((*privileged_features.shape[:2], VALUE_COUNT))


def estimate_single_lane(backlog, discharge_counts=0, arrival_counts=0, weights=None):
    """Return the estimates for traffic on one lane of signal 1, between signals 0 and 2, and that lane's zone index."""
    layout = load_layout("arterial")
    zone_signals = layout.zone_signal_indices
    zone_count = len(layout.zones)
    zones_fed_by_first = {feed.downstream_zone for feed in layout.feeds if zone_signals[feed.upstream_zone] == 0}
    zones_feeding_last = {feed.upstream_zone for feed in layout.feeds if zone_signals[feed.downstream_zone] == 2}
    zone_index = min(zone for zone in zones_fed_by_first & zones_feeding_last if zone_signals[zone] == 1)

    loss_rates = np.zeros((STEP_COUNT + 1, 2, zone_count))
    loss_rates[:, BACKLOG, zone_index] = backlog
    measurements = RolloutMeasurements(
        loss_rates,
        mean_loss_rates=compute_mean_loss_rates(loss_rates, loss_rates[1:, BACKLOG], np.ones(STEP_COUNT), 1),
        discharge_counts=np.zeros((STEP_COUNT, zone_count)),
        arrival_counts=np.zeros((STEP_COUNT, zone_count, 1)),
    )
    measurements.discharge_counts[:, zone_index] = discharge_counts
    measurements.arrival_counts[:, zone_index, 0] = arrival_counts
    credit = build_credit_matrices(layout, weights or RewardWeights())
    return estimate_advantages(layout, credit, measurements, predict_zeros, Settings()), zone_index


@pytest.mark.parametrize(("downstream", "upstream", "expected_signals"), [(0, 0, [1]), (1, 0, [0, 1]), (0, 1, [1, 2])])
def test_lane_loss_is_attributed_to_signals_by_reward_weights(downstream, upstream, expected_signals):
    weights = RewardWeights(downstream=downstream, neighbours=0, upstream=upstream)
    estimates, zone_index = estimate_single_lane(np.repeat([2, 4], [100, 101]), weights=weights)
    assert estimates.value_targets[99, zone_index, LOSS_VALUE] < 0
    assert estimates.value_targets[100:] == pytest.approx(0, abs=1e-9)  # A constant backlog has no residual value.
    assert np.flatnonzero(estimates.advantages[99] < -1).tolist() == expected_signals


@pytest.mark.parametrize(("backlog", "uses_discharge"), [(25, True), (0, False)])
def test_saturated_lane_takes_advantage_from_discharge(backlog, uses_discharge):
    estimates, zone_index = estimate_single_lane(backlog, discharge_counts=np.repeat([0.5, 0], 100))
    assert (estimates.advantages[20, 1] > 0.5 and estimates.advantages[120, 1] < -0.5) == uses_discharge
    assert (estimates.value_loss_weights[0, zone_index, DISCHARGE_VALUE] > 0) == uses_discharge


def test_arrival_is_attributed_only_to_upstream_signal():
    arrival_counts = np.zeros(STEP_COUNT)
    arrival_counts[[50, 150]] = (30, -30)
    backlog = np.r_[0, arrival_counts.cumsum()] / 30
    without_baseline, _ = estimate_single_lane(backlog)
    with_baseline, _ = estimate_single_lane(backlog, arrival_counts=arrival_counts)
    assert without_baseline.advantages[50, :2].max() < -1
    assert with_baseline.advantages[50, 0] < -1
    assert abs(with_baseline.advantages[50, 1]) < 0.1


def test_congestion_matches_known_answer():
    loss_rates = make_loss_rates(on_road=[[4, 0, 1], [4, 8, 1]], backlog=[[0, 8, 0], [0, 8, 0]])  # Means: 4, 12, 1.
    congestion = measure_congestion(loss_rates, np.array([10.0, 100, 5]), zone_signals=np.array([0, 0, 1]))
    assert congestion.ratio == pytest.approx([0.5, 0.75, 0.2])
    assert congestion.signal_ratio == pytest.approx([0.75, 0.75, 0.2])
    assert congestion.saturation_weight == pytest.approx([16 / (16 + 16), 144 / (144 + 36), 1 / (1 + 4)])


def test_horizon_scale_is_linear_in_congestion():
    assert compute_horizon_scales(np.array([0, 0.5, 1]), max_scale=4).tolist() == [1, 2.5, 4]


def test_value_scales_match_known_answer():
    scales = compute_value_scales(make_loss_rates([[0, 24]], [[0, np.e - 1]]), throughput=np.array([0.0, 2]))
    assert scales[0, :, LOSS_VALUE] == pytest.approx([0.4, 2 + 2.4 + 0.3])
    assert scales[0, :, DISCHARGE_VALUE] == pytest.approx([0.5 + 0.2, 0.5 + 2.35 + 2])


def test_privileged_features_match_known_answer():
    congestion = Congestion(ratio=np.array([0.25]), signal_ratio=np.array([0.75]), saturation_weight=np.zeros(1))
    loss_rates = make_loss_rates(on_road=[[0], [1]], backlog=[[0], [3]])
    features = build_privileged_features(loss_rates, np.array([[1.0], [20]]), congestion, np.array([1.5]), interval_s=2)
    assert features.shape == (2, 1, PRIVILEGED_FEATURE_COUNT)
    assert features[0, 0] == pytest.approx([0, 0.5, 0, 0, 0.75, 0.25, 1.5])
    assert features[1, 0] == pytest.approx([np.log(2), 4, np.log(2), np.tanh(2), 0.75, 0.25, 1.5])


def test_rescaled_loss_value_includes_persistent_queue():
    values = rescale_values(np.array([[[1.0, 2]]]), np.array([[[3.0, 4]]]), make_loss_rates([[10]], [[7]]))
    assert values.tolist() == [[[3 - 5 - 7, 8]]]


def test_arrival_baseline_fits_each_kind_with_ridge_penalty():
    arrival_counts = np.array([[[3.0, 0]], [[0, 1]], [[0, 0]]])
    baseline = fit_arrival_baseline(np.array([[-10.0], [4], [7]]), arrival_counts)
    assert baseline[:, 0] == pytest.approx([-10 * 9 / (9 + 1), 4 * 1 / (1 + 1), 0])


def test_value_loss_weights_are_inverse_to_signal_error():
    zone_errors = np.array([0.4, 0.4, 1.4])  # Mean squared errors by signal: 0.16 and 1.96.
    value_errors = np.broadcast_to(zone_errors[:, None], (5, 3, VALUE_COUNT))
    weights = compute_value_loss_weights(value_errors, np.array([1, 0, 0.5]), zone_signals=np.array([0, 0, 1]))
    assert weights[:, LOSS_VALUE] == pytest.approx([0.5, 0.5, 0.05])
    assert weights[:, DISCHARGE_VALUE] == pytest.approx([0.5, 0, 0.025])


def test_aggregated_advantage_matches_known_answer():
    # One signal, with a local, a downstream and an upstream zone. Their effective weights are 2, 2 and 1.
    credit = CreditMatrices(*(csr_array(row[None]) for row in np.eye(3)))
    congestion = Congestion(ratio=np.full(3, 0.5), signal_ratio=np.zeros(3), saturation_weight=np.array([0.25, 1, 0]))
    advantages = aggregate_lane_advantages(
        lane_advantages=np.array([[[5.0, 8], [3, 99], [7, 99]]]),
        arrival_baseline=np.ones((1, 3)),
        loss_scales=np.full((1, 3), 2.0),
        credit=credit,
        congestion=congestion,
        horizon_scales=np.full(3, 2.0),
    )
    expected_sum = 2 * (0.75 * (5 - 1) + 0.25 * 8) + 2 * 3 + 1 * (7 - 1)
    assert advantages.item() == pytest.approx(expected_sum / np.sqrt(4**2 + 4**2 + 2**2))


def test_normalization_shrinks_mean_and_variance_towards_prior():
    # 20 samples weigh as much as the prior. The centred values are 1 and 7, so the pooled variance is 25.
    normalized = normalize_advantages(np.tile([2.0, 14], (20, 1)))
    assert normalized[0] == pytest.approx([1 / np.sqrt((1 + 25) / 2), 7 / np.sqrt((49 + 25) / 2)], rel=1e-4)
