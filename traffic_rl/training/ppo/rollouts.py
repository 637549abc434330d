"""Running episodes with exploration, and converting their steps to training samples. Needs no Ray or PyTorch."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.special import log_softmax, softmax

from traffic_rl.arrays import BoolArray, FloatArray, IntArray
from traffic_rl.control.lookahead import LookaheadPlanner
from traffic_rl.env.episode import Episode
from traffic_rl.env.feature_builder import FeatureArrays, FeatureBuilder
from traffic_rl.env.reward import TimeLossReward
from traffic_rl.env.reward_transforms import compute_mean_loss_rates
from traffic_rl.errors import SimulationError
from traffic_rl.policy.action_selection import select_masked_argmax
from traffic_rl.policy.batch import ILLEGAL_LOGIT
from traffic_rl.policy.network import Weights
from traffic_rl.policy.numpy_policy import NumpyPolicy
from traffic_rl.seeds import TRAINING_SEEDS
from traffic_rl.sensors.faults import SensorFaults
from traffic_rl.simulation.config import SimulationConfig
from traffic_rl.training.credit_assignment import AdvantageEstimates, RolloutMeasurements, estimate_advantages
from traffic_rl.training.critic import compute_lane_values
from traffic_rl.training.flow_counts import DischargeCounter, LaneTransitions, compute_excess_arrivals
from traffic_rl.training.ppo.batch import RolloutBatch, RolloutFragment
from traffic_rl.training.scenario_sampler import ScenarioSampler, sample_faults
from traffic_rl.training.settings import Settings

_MIN_FRAGMENT_S = 150.0
_MIN_FRAGMENT_DECISION_COUNT = 32
"""A fragment counts as at least this many decisions, so that sampling ends even if no signal ever has a choice."""
_MAX_FAILURE_COUNT = 3
_NEAR_DETERMINISTIC_PROBABILITY = 0.97
_SUBSAMPLING_FACTOR = 5
_EXPERT_BASE_TEMPERATURE = 0.25
"""In vehicle-seconds, as the expert's scores are."""
_EXPERT_RELATIVE_TEMPERATURE = 0.003


class ExpertMode(Enum):
    """The role of the expert, `lookahead`, while sampling."""

    DISABLED = auto()
    LABEL = auto()
    """The policy selects the stages, and the expert's probabilities are recorded."""
    CONTROL = auto()
    """The expert also selects the stages."""


class _Snapshot(NamedTuple):
    """The state at a decision."""

    features: FeatureArrays
    loss_rates: FloatArray
    lane_transitions: LaneTransitions


class _Trajectory(NamedTuple):
    """Consecutive steps of one episode. Arrays of states have one more row than there are steps."""

    lanes: FloatArray
    """Shape (steps + 1, signals, lanes, LANE_FEATURES)."""
    stages: FloatArray
    """Shape (steps + 1, signals, stages, STAGE_FEATURES)."""
    loss_rates: FloatArray
    """Shape (steps + 1, 2, zones)."""
    times_s: Sequence[float]
    """Length steps + 1."""
    mask: BoolArray
    """Shape (steps, signals, stages)."""
    actions: IntArray
    """Shape (steps, signals)."""
    logits: FloatArray
    """Shape (steps, signals, stages)."""
    expert_scores: FloatArray | None
    """Shape (steps, signals, stages), or None if the expert is disabled."""
    lane_transitions: Sequence[LaneTransitions]
    """Length steps."""
    lost_s: FloatArray
    """Shape (steps, zones)."""
    decision_count: int


class RolloutSampler:
    """Runs sampled episodes one after another. An unfinished episode continues in the next `sample` call."""

    def __init__(self, scenario_sampler: ScenarioSampler, settings: Settings, rng: np.random.Generator) -> None:
        self._scenario_sampler = scenario_sampler
        self._settings = settings
        self._rng = rng
        self._episode: Episode | None = None

    def sample(
        self, weights: Weights, decision_count: int, expert_mode: ExpertMode = ExpertMode.DISABLED
    ) -> list[RolloutFragment]:
        """Return fragments with at least `decision_count` decisions at which a signal has a choice.

        Raises:
            SimulationError: `_MAX_FAILURE_COUNT` episodes crashed during this call.
        """
        fragments = []
        failure_count = 0
        remaining_count = decision_count
        while remaining_count > 0:
            try:
                episode = self._episode or self._start_episode(weights)
                fragment = self._sample_fragment(episode, weights, remaining_count, expert_mode)
            except SimulationError:
                self.close()
                failure_count += 1
                if failure_count == _MAX_FAILURE_COUNT:
                    raise
            else:
                fragments.append(fragment)
                remaining_count -= max(fragment.decision_count, _MIN_FRAGMENT_DECISION_COUNT)
        return fragments

    def close(self) -> None:
        """Close the running episode. The next `sample` call starts a new one."""
        if self._episode:
            self._episode.close()
        self._episode = None

    def _start_episode(self, weights: Weights) -> Episode:
        layout = self._scenario_sampler.sample_scenario(self._rng)
        faults = sample_faults(layout, self._rng, self._settings.fault_rate)
        seed = int(self._rng.integers(TRAINING_SEEDS.start, TRAINING_SEEDS.stop))
        episode = Episode(layout, SimulationConfig(seed), faults=faults)
        self._episode = episode
        self._has_intact_sensors = faults == SensorFaults()
        self._feature_builder = FeatureBuilder(layout)
        self._policy = NumpyPolicy(layout, weights)
        self._expert: LookaheadPlanner | None = None
        self._reward = TimeLossReward(episode, self._settings.reward)
        self._discharge_counter = DischargeCounter(episode)
        self._record_snapshot(episode)
        return episode

    def _record_snapshot(self, episode: Episode) -> _Snapshot:
        """Observe `episode`, and store and return the snapshot. Call it exactly once after each step."""
        self._observation = episode.observe()
        features = self._feature_builder.build_features(self._observation)
        features = FeatureArrays(features.lanes.copy(), features.service, features.stages.copy(), features.mask)
        self._snapshot = _Snapshot(
            features, self._reward.compute_loss_rates(), self._discharge_counter.read_lane_transitions()
        )
        return self._snapshot

    def _sample_fragment(
        self, episode: Episode, weights: Weights, decision_count: int, expert_mode: ExpertMode
    ) -> RolloutFragment:
        self._policy.weights = weights
        if expert_mode is ExpertMode.DISABLED:
            self._expert = None
        elif self._expert is None:
            self._expert = LookaheadPlanner(episode.layout)
        trajectory = self._collect_trajectory(episode, decision_count, expert_mode)
        if _has_ended(episode):
            self.close()
        estimates = self._estimate_advantages(episode, trajectory)
        simulated_s = trajectory.times_s[-1] - trajectory.times_s[0]
        zone_lost_s = trajectory.lost_s.sum(axis=0)
        return RolloutFragment(
            batch=self._build_batch(episode, trajectory, estimates),
            step_count=len(trajectory.actions),
            decision_count=trajectory.decision_count,
            simulated_s=simulated_s,
            signal_s=simulated_s * len(episode.layout.ids),
            lost_s=float(trajectory.lost_s.sum()),
            reward_sum=-sum(float((credit @ zone_lost_s).sum()) for credit in self._reward.credit),
        )

    def _collect_trajectory(self, episode: Episode, min_decision_count: int, expert_mode: ExpertMode) -> _Trajectory:
        """Step `episode` until it ends, or for at least `min_decision_count` decisions and `_MIN_FRAGMENT_S`."""
        min_step_count = _MIN_FRAGMENT_S / episode.layout.interval_s
        snapshots = [self._snapshot]
        times_s = [episode.simulation.time_s]
        actions: list[IntArray] = []
        logits: list[np.ndarray] = []
        expert_scores: list[FloatArray] = []
        lost_s: list[FloatArray] = []
        decision_count = 0
        while (decision_count < min_decision_count or len(actions) < min_step_count) and not _has_ended(episode):
            features = snapshots[-1].features
            choice_count = int(np.count_nonzero(features.mask.sum(axis=1) > 1))
            decision_count += choice_count
            # If no signal has a choice, any logits give the same actions.
            logits.append(
                self._policy.compute_logits(features, self._observation.stage) if choice_count else features.mask
            )
            if self._expert:
                expert_scores.append(self._expert.compute_scores(self._observation))
            if expert_mode is ExpertMode.CONTROL:
                scores = expert_scores[-1]
            else:  # The Gumbel-max trick: the argmax is a sample from the softmax of the logits.
                scores = logits[-1] + self._rng.gumbel(size=logits[-1].shape)
            actions.append(select_masked_argmax(scores, features.mask))
            episode.step(actions[-1])
            snapshots.append(self._record_snapshot(episode))
            lost_s.append(self._reward.compute_interval_loss_s(snapshots[-1].loss_rates))
            times_s.append(episode.simulation.time_s)
        return _Trajectory(
            lanes=np.array([snapshot.features.lanes for snapshot in snapshots]),
            stages=np.array([snapshot.features.stages for snapshot in snapshots]),
            loss_rates=np.array([snapshot.loss_rates for snapshot in snapshots]),
            times_s=times_s,
            mask=np.array([snapshot.features.mask for snapshot in snapshots[:-1]]),
            actions=np.array(actions),
            logits=np.array(logits),
            expert_scores=np.array(expert_scores) if self._expert else None,
            lane_transitions=[snapshot.lane_transitions for snapshot in snapshots[1:]],
            lost_s=np.array(lost_s),
            decision_count=decision_count,
        )

    def _estimate_advantages(self, episode: Episode, trajectory: _Trajectory) -> AdvantageEstimates:
        layout = episode.layout
        mean_loss_rates = compute_mean_loss_rates(
            trajectory.loss_rates, trajectory.lost_s, np.diff(trajectory.times_s), layout.scenario.step_s
        )
        discharge_counts = self._discharge_counter.count_discharges(trajectory.lane_transitions)
        arrival_counts = compute_excess_arrivals(layout, trajectory.lanes, discharge_counts)
        if not self._has_intact_sensors:  # Arrivals are derived from the sensors' counts.
            arrival_counts = np.zeros_like(arrival_counts)
        measurements = RolloutMeasurements(trajectory.loss_rates, mean_loss_rates, discharge_counts, arrival_counts)
        critic = partial(compute_lane_values, layout, self._policy, trajectory.lanes, trajectory.stages)
        return estimate_advantages(layout, self._reward.credit, measurements, critic, self._settings)

    def _build_batch(self, episode: Episode, trajectory: _Trajectory, estimates: AdvantageEstimates) -> RolloutBatch:
        """Convert `trajectory` to samples. Near-deterministic ones have almost no gradient, so they are subsampled."""
        layout = episode.layout
        masked_logits = np.where(trajectory.mask, trajectory.logits, ILLEGAL_LOGIT)
        log_probabilities = log_softmax(masked_logits, axis=2).astype(np.float32)
        is_near_deterministic = _find_near_deterministic(trajectory, log_probabilities)
        is_retained = self._rng.random(is_near_deterministic.shape) < 1 / _SUBSAMPLING_FACTOR
        step_indices, signal_indices = (~is_near_deterministic | is_retained).nonzero()
        selection = (step_indices, signal_indices)

        def select_by_lane(zone_values: FloatArray) -> FloatArray:
            """Convert shape (steps, zones, ...) to (samples, lanes, ...)."""
            padded = np.zeros((len(zone_values), len(layout.ids), layout.lanes, *zone_values.shape[2:]), np.float32)
            padded[:, layout.zone_signal_indices, layout.zone_lane_indices] = zone_values
            return padded[selection]

        mask = trajectory.mask[selection]
        expert_probabilities: FloatArray = np.zeros(mask.shape, np.float32)
        if trajectory.expert_scores is not None:
            expert_probabilities = _compute_expert_probabilities(trajectory.expert_scores[selection], mask)
        return RolloutBatch(
            lanes=trajectory.lanes[selection],
            service=layout.service[signal_indices],
            stages=trajectory.stages[selection],
            mask=mask,
            privileged_features=select_by_lane(estimates.privileged_features),
            actions=trajectory.actions[selection],
            log_probabilities=log_probabilities[selection],
            advantages=estimates.advantages[selection],
            value_targets=select_by_lane(estimates.value_targets),
            value_loss_weights=select_by_lane(estimates.value_loss_weights),
            sample_weights=np.where(is_near_deterministic[selection], _SUBSAMPLING_FACTOR, 1).astype(np.float32),
            expert_probabilities=expert_probabilities,
        )


def _has_ended(episode: Episode) -> bool:
    return episode.finished or episode.gridlocked


def _find_near_deterministic(trajectory: _Trajectory, log_probabilities: FloatArray) -> BoolArray:
    """Return where the action was almost certain or, with expert labels, the only legal one. Shape (steps, signals)."""
    if trajectory.expert_scores is not None:
        has_one_legal_stage: BoolArray = trajectory.mask.sum(axis=2) == 1
        return has_one_legal_stage
    action_log_probabilities = np.take_along_axis(log_probabilities, trajectory.actions[..., None], 2)[..., 0]
    is_almost_certain: BoolArray = action_log_probabilities > np.log(_NEAR_DETERMINISTIC_PROBABILITY)
    return is_almost_certain


def _compute_expert_probabilities(expert_scores: FloatArray, mask: BoolArray) -> FloatArray:
    """Return the softmax of the legal `expert_scores`, so that near-ties get similar probabilities."""
    scores = np.where(mask, expert_scores, -np.inf)
    best_scores = scores.max(axis=1, keepdims=True)
    temperatures = _EXPERT_BASE_TEMPERATURE + _EXPERT_RELATIVE_TEMPERATURE * np.abs(best_scores)
    probabilities: FloatArray = softmax((scores - best_scores) / temperatures, axis=1).astype(np.float32)
    return probabilities
