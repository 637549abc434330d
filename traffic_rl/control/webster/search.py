"""The search for plans: the delay model proposes candidates, which are simulated and refined on the tuning seeds."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import mode

import numpy as np

from traffic_rl.control.webster.constraints import NetworkTiming, TimingConstraints
from traffic_rl.control.webster.local_search import LocalSearch
from traffic_rl.control.webster.measurement import PlanMeasurement, measure_plans
from traffic_rl.control.webster.model import NetworkDelayModel, TimingTrial
from traffic_rl.env.layout import SignalLayout
from traffic_rl.errors import SimulationError
from traffic_rl.process_pool import ProcessPool
from traffic_rl.progress import ProgressCallback
from traffic_rl.scenario.plans import Plan
from traffic_rl.seeds import TUNING_SEEDS

TARGET_VEHICLE_STEPS = 10e6
MAX_VEHICLE_STEPS = 30e6
"""For the whole search. One core simulates about 200,000 vehicle steps per second."""
MIN_EPISODES = 16
MAX_EPISODES = 40
MIN_WINDOW_S = 900.0
_LOADING_STEPS_PER_LANE = 20
"""The cost of loading the network, in vehicle steps."""
_PERIOD_PER_EPISODE_S = 8
"""A short period gets at most one episode per this many seconds."""
_WINDOW_STRIDE_S = 60
_PEAK_DEMAND_SHARE = 0.95
"""The simulated window is the earliest that has this share of the busiest window's departures."""
_BATCH_SIZE = 4
"""Episodes per batch. It is constant, so that the result does not depend on the number of workers."""
_MAX_FINALIST_DELAY_RATIO = 1.25
"""A candidate with more than this multiple of the least delay is not evaluated again."""
_MAX_CALIBRATION_DELAY_RATIO = 1.5
"""A jam spreads delay to movements that did not cause it, so worse trials than this would bias the calibration."""
_CYCLE_FACTORS = (1.4, 1.2, 1.1, 1.05)
_EPISODES_PER_CYCLE_FACTOR = 10
_COORDINATION_BENEFIT_S = 2.0
_TASK_NAME = "Retiming"

type Window = tuple[float, float]
"""The begin and the end of a part of the period, in seconds."""


@dataclass(frozen=True)
class SearchBudget:
    episode_count: int
    window: Window | None
    """The part of the period that is simulated, if the whole would cost too much."""


def search_plans(layout: SignalLayout, workers: int | None, progress: ProgressCallback) -> dict[str, Plan]:
    """Return the best static plan that the search finds for each controlled signal, by signal id."""
    constraints = [TimingConstraints(model) for model in layout.signals]
    initial = tuple(signal_constraints.compute_initial_timing() for signal_constraints in constraints)
    with ProcessPool(layout, workers) as pool:
        evaluator = _CandidateEvaluator(pool, constraints, progress)
        ((_, measurement),) = evaluator.run_trials([initial], TUNING_SEEDS[0])
        if not measurement.movements.demand.any():
            return evaluator.build_plans(initial)
        evaluator.set_budget(compute_budget(layout, measurement))
        model = NetworkDelayModel(layout, constraints, measurement)
        local_search = LocalSearch(model, np.random.default_rng(TUNING_SEEDS[0]))
        proposals = _evaluate_proposals(model, local_search, initial, evaluator)
        refined = _refine_candidate(local_search, proposals[0].candidate, evaluator)
        finalists = [proposals[0].candidate, refined]
        if any(trial.candidate == initial for trial in _filter_trials(proposals, _MAX_FINALIST_DELAY_RATIO)):
            finalists.insert(0, initial)
        best = _select_finalist(list(dict.fromkeys(finalists)), initial, evaluator)
    progress(_TASK_NAME, 1, 1, "")
    return evaluator.build_plans(best)


def compute_budget(layout: SignalLayout, measurement: PlanMeasurement) -> SearchBudget:
    """Return the budget from the size of the first episode. Run times are not used, so that plans are reproducible."""
    scenario = layout.scenario
    period_s = measurement.period_s
    departures_s = measurement.departures_s
    episode_cost = measurement.vehicle_steps + _LOADING_STEPS_PER_LANE * len(scenario.network.lanes)
    affordable_count = min(TARGET_VEHICLE_STEPS / episode_cost, period_s / _PERIOD_PER_EPISODE_S)
    episode_count = int(np.clip(affordable_count, MIN_EPISODES, MAX_EPISODES))
    window_s = max(round(period_s * MAX_VEHICLE_STEPS / (episode_count * episode_cost)), MIN_WINDOW_S)
    if window_s >= period_s or not len(departures_s):
        return SearchBudget(episode_count, None)
    begin_s = scenario.begin_s
    if "load-state" not in scenario.inputs:
        starts_s = begin_s + np.arange(0, period_s - window_s, _WINDOW_STRIDE_S)
        counts = departures_s.searchsorted(starts_s + window_s) - departures_s.searchsorted(starts_s)
        begin_s = float(starts_s[np.argmax(counts >= _PEAK_DEMAND_SHARE * counts.max())])
    return SearchBudget(episode_count, (begin_s, begin_s + window_s))


class _CandidateEvaluator:
    """Simulates candidates, each at most once per seed, and counts the episodes."""

    def __init__(
        self, pool: ProcessPool[SignalLayout], constraints: Sequence[TimingConstraints], progress: ProgressCallback
    ) -> None:
        self._pool = pool
        self._constraints = constraints
        self._progress = progress
        self._cache: dict[tuple[NetworkTiming, int], PlanMeasurement] = {}
        self.budget = SearchBudget(MAX_EPISODES, None)
        self.episode_count = 0
        progress(_TASK_NAME, 0, self.budget.episode_count, "measuring flows")

    def set_budget(self, budget: SearchBudget) -> None:
        self.budget = budget
        if budget.window:
            self._cache.clear()

    def build_plans(self, candidate: NetworkTiming) -> dict[str, Plan]:
        return {
            constraints.model.signal.id: constraints.build_plan(timing)
            for constraints, timing in zip(self._constraints, candidate, strict=True)
        }

    def run_trials(self, candidates: Sequence[NetworkTiming], *seeds: int) -> list[TimingTrial]:
        """Return one trial for each candidate and seed, in that order."""
        keys = [(candidate, seed) for candidate in candidates for seed in seeds]
        uncached_keys = [key for key in dict.fromkeys(keys) if key not in self._cache]
        tasks = [(self.build_plans(candidate), seed, self.budget.window) for candidate, seed in uncached_keys]
        for index, result in self._pool.run_tasks(_measure_window, tasks):
            if isinstance(result, SimulationError):
                raise result
            self._cache[uncached_keys[index]] = result
            self.episode_count += 1
            self._progress(_TASK_NAME, self.episode_count, max(self.budget.episode_count, self.episode_count + 1), "")
        return [TimingTrial(candidate, self._cache[candidate, seed]) for candidate, seed in keys]


def _measure_window(layout: SignalLayout, task: tuple[Mapping[str, Plan], int, Window | None]) -> PlanMeasurement:
    plans, seed, window = task
    if window:
        begin_s, end_s = window
        layout = copy.copy(layout)
        layout.scenario = replace(layout.scenario, begin_s=begin_s, end_s=end_s, is_open_ended=False, warm_up_s=0)
    return measure_plans(layout, plans, seed)


def _filter_trials(sorted_trials: Sequence[TimingTrial], max_delay_ratio: float) -> list[TimingTrial]:
    """Return the trials whose mean delay is at most `max_delay_ratio` times that of the first."""
    max_delay_s = max_delay_ratio * sorted_trials[0].measurement.mean_delay_s
    return [trial for trial in sorted_trials if trial.measurement.mean_delay_s <= max_delay_s]


def _evaluate_proposals(
    model: NetworkDelayModel, local_search: LocalSearch, initial: NetworkTiming, evaluator: _CandidateEvaluator
) -> list[TimingTrial]:
    """Simulate the model's candidates over a narrowing range of cycles, and calibrate the model after each batch.

    Returns:
        The trials within `_MAX_CALIBRATION_DELAY_RATIO` of the best, in order of increasing delay.
    """
    trials: dict[NetworkTiming, TimingTrial] = {}

    def evaluate_candidates(candidates: Sequence[NetworkTiming]) -> list[TimingTrial]:
        """Add `candidates` to `trials`, and return the best of all trials so far."""
        trials.update((trial.candidate, trial) for trial in evaluator.run_trials(candidates, TUNING_SEEDS[0]))
        sorted_trials = sorted(trials.values(), key=lambda trial: trial.measurement.mean_delay_s)
        return _filter_trials(sorted_trials, _MAX_CALIBRATION_DELAY_RATIO)

    best_trials = evaluate_candidates([initial])
    model.calibrate_capacities(best_trials)
    cycle_s = model.find_common_cycle_s()
    common_cycles_s: dict[NetworkTiming, float] = {}
    batch_count = max(2, evaluator.budget.episode_count // _EPISODES_PER_CYCLE_FACTOR)
    for batch_index, factor in enumerate(_CYCLE_FACTORS[:batch_count]):
        batch = {model.build_common_timing(cycle_s * scale): cycle_s * scale for scale in (1 / factor, 1, factor)}
        if batch_index % 2:
            alternative = model.build_mixed_timing(cycle_s, _COORDINATION_BENEFIT_S)
        else:
            alternative = model.build_isolated_timing()
        common_cycles_s |= batch
        best_trials = evaluate_candidates([*batch, alternative])
        best_common = min(common_cycles_s, key=lambda candidate: trials[candidate].measurement.mean_delay_s)
        cycle_s = common_cycles_s[best_common]
        model.calibrate_capacities(best_trials)

    # Signals differ in their best trial, so combine their timings: from all trials, and from those on the best cycle.
    same_cycle_trials = [trial for trial in best_trials if _get_modal_cycle_s(trial.candidate) == round(cycle_s)]
    combinations = [local_search.select_best_timings(group) for group in (best_trials, same_cycle_trials) if group]
    return evaluate_candidates([model.assign_offsets(timings) for timings in combinations])


def _get_modal_cycle_s(candidate: NetworkTiming) -> float:
    return mode(timing.cycle_s for timing in candidate)


def _refine_candidate(
    local_search: LocalSearch, candidate: NetworkTiming, evaluator: _CandidateEvaluator
) -> NetworkTiming:
    """Run local search on the budget that `_select_finalist` does not need, with a new seed for each batch."""
    available_count = max(0, evaluator.budget.episode_count - evaluator.episode_count - _BATCH_SIZE + 1)
    for seed in TUNING_SEEDS[: available_count // _BATCH_SIZE]:
        perturbations = [local_search.perturb_candidate(candidate) for _ in range(_BATCH_SIZE - 1)]
        candidate = local_search.merge_improvements(evaluator.run_trials([candidate, *perturbations], seed))
    return candidate


def _select_finalist(
    finalists: Sequence[NetworkTiming], initial: NetworkTiming, evaluator: _CandidateEvaluator
) -> NetworkTiming:
    """Return the best finalist on held-out seeds. If `initial` is a finalist, another must beat it on every seed."""
    if len(finalists) == 1:
        return finalists[0]
    trials = evaluator.run_trials(finalists, *TUNING_SEEDS[-2:])
    delays_s = {
        finalist: np.array([trial.measurement.mean_delay_s for trial in trials if trial.candidate == finalist])
        for finalist in finalists
    }
    best = min(finalists, key=lambda finalist: delays_s[finalist].sum())
    if initial in finalists and (delays_s[best] >= delays_s[initial]).any():
        return initial
    return best
