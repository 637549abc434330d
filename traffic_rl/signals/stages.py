"""Classification of a plan's phases into stages and clearances."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from traffic_rl.scenario.network import Signal
from traffic_rl.scenario.plans import Phase
from traffic_rl.signals.aspects import clear_transition_aspects, get_green_links, get_priority, is_steady_state

MIN_STAGE_S = 4.0
MAX_CLEARANCE_S = 10.0
"""A phase whose greens are a subset of an adjacent phase's is a clearance up to this duration, and else a stage."""


@dataclass(frozen=True)
class Stage:
    """A signal state that a controller can select and hold."""

    state: str
    phase_indices: tuple[int, ...]
    """Its phases in the plan's sequence. Empty for a ring pair that the sequence does not run."""
    duration_s: float
    stated_min_s: float
    """The sum of its phases' minimum durations; 0 where the plan states none."""

    def get_min_green_s(self, default_s: float) -> float:
        """Return the greater of `default_s` and the minimum that the plan states."""
        return max(default_s, self.stated_min_s)


def find_stages(phases: Sequence[Phase], signal: Signal, ring_pairs: Sequence[Phase] = ()) -> list[Stage]:
    """Return the stages of `phases`, in order. Every link that the plan ever turns green is green in one of them.

    Args:
        phases: A static sequence.
        signal: The signal that runs it.
        ring_pairs: For a NEMA program, the phase pairs that may run together. These are then the stages.
    """
    candidates = _merge_equal_phases(phases)
    if ring_pairs:
        return _build_ring_stages(candidates, ring_pairs)
    steady_candidates = [
        candidate
        for candidate in candidates
        if is_steady_state(candidate.state) and get_green_links(candidate.state) & signal.used
    ]
    stopping_links = {
        link
        for link in signal.used - signal.crossings
        if any(link not in get_green_links(candidate.state) for candidate in candidates)
    }
    stages = []
    for index, candidate in enumerate(steady_candidates):
        neighbors = (steady_candidates[index - 1], steady_candidates[(index + 1) % len(steady_candidates)])
        if _is_stage(candidate, neighbors, phases, signal, stopping_links):
            stages.append(candidate)
    stages += _build_stages_for_unserved_links(stages, candidates, steady_candidates, signal)
    stages.sort(key=lambda stage: min(stage.phase_indices))
    return [stage for index, stage in enumerate(stages) if index == 0 or stage.state != stages[index - 1].state]


def get_service_time_s(stage: Stage, phases: Sequence[Phase], signal: Signal) -> float:
    """Return the duration of `stage`, plus that of the following phases in which only its walks have ended."""
    service_time_s = stage.duration_s
    if not stage.phase_indices:
        return service_time_s
    vehicle_links = signal.used - signal.crossings
    for offset in range(1, len(phases) - len(stage.phase_indices) + 1):
        phase = phases[(stage.phase_indices[-1] + offset) % len(phases)]
        has_same_vehicle_aspects = all(phase.state[link] == stage.state[link] for link in vehicle_links)
        if not (has_same_vehicle_aspects and get_green_links(phase.state) < get_green_links(stage.state)):
            break
        service_time_s += phase.duration_s
    return service_time_s


def find_idle_stages(phases: Sequence[Phase], signal: Signal) -> list[Stage]:
    """Return the stages that serve only links absent from the network. They are neither needed nor clearances."""
    return [
        candidate
        for candidate in _merge_equal_phases(phases)
        if is_steady_state(candidate.state) and candidate.duration_s > MAX_CLEARANCE_S
        if get_green_links(candidate.state) and not get_green_links(candidate.state) & signal.used
    ]


def _build_ring_stages(candidates: Sequence[Stage], ring_pairs: Sequence[Phase]) -> list[Stage]:
    """Return one stage per distinct state in `ring_pairs`, with the phases of the candidate that has that state."""
    candidates_by_state = {candidate.state: candidate for candidate in candidates}
    pairs_by_state = {pair.state: pair for pair in ring_pairs}
    stages = []
    for state, pair in pairs_by_state.items():
        candidate = candidates_by_state.get(state, Stage(state, (), 0.0, 0.0))
        stages.append(replace(candidate, stated_min_s=pair.min_s or 0.0))
    return stages


def _is_stage(
    candidate: Stage, neighbors: Sequence[Stage], phases: Sequence[Phase], signal: Signal, stopping_links: set[int]
) -> bool:
    """Return whether the steady `candidate` is a stage, and not the lead-in or clearance of one of its `neighbors`.

    `stopping_links` are the vehicle links that are not green throughout the cycle.
    """
    vehicle_links = signal.used - signal.crossings
    green_links = get_green_links(candidate.state)
    is_extendable = any(
        (phases[index].max_s or 0) > (phases[index].min_s or phases[index].duration_s)
        for index in candidate.phase_indices
    )
    for neighbor in neighbors:
        neighbor_green_links = get_green_links(neighbor.state)
        if not green_links < neighbor_green_links:
            continue
        if _is_adjacent(candidate, neighbor, len(phases)):
            if not (neighbor_green_links - green_links) & vehicle_links:
                return False  # Pedestrian clearance: the same vehicle links stay green.
            if not green_links & vehicle_links:
                return False  # Leading pedestrian interval.
        adds_protection = any(
            get_priority(candidate.state[link]) > get_priority(neighbor.state[link]) for link in stopping_links
        )
        if not adds_protection and not is_extendable and candidate.duration_s <= MAX_CLEARANCE_S:
            return False
    return is_extendable or get_service_time_s(candidate, phases, signal) >= MIN_STAGE_S


def _build_stages_for_unserved_links(
    stages: Sequence[Stage], candidates: Sequence[Stage], steady_candidates: Sequence[Stage], signal: Signal
) -> list[Stage]:
    """Return a greedy cover, taken from `candidates`, of the links that the plan serves but `stages` do not."""
    unserved_links = (_collect_green_links(candidates) & signal.used) - _collect_green_links(stages)

    def score_candidate(candidate: Stage) -> tuple[int, bool, int, float]:
        green_links = get_green_links(candidate.state)
        return len(green_links & unserved_links), candidate in steady_candidates, len(green_links), candidate.duration_s

    added_stages = []
    while unserved_links:
        best = max(candidates, key=score_candidate)
        added_stages.append(replace(best, state=clear_transition_aspects(best.state)))
        unserved_links -= get_green_links(best.state)
    return added_stages


def _collect_green_links(stages: Sequence[Stage]) -> set[int]:
    return {link for stage in stages for link in get_green_links(stage.state)}


def _is_adjacent(first: Stage, second: Stage, phase_count: int) -> bool:
    """Return whether either stage directly follows the other in the cycle."""
    return any(
        (earlier.phase_indices[-1] + 1) % phase_count == later.phase_indices[0]
        for earlier, later in ((first, second), (second, first))
    )


def _merge_equal_phases(phases: Sequence[Phase]) -> list[Stage]:
    """Return one stage candidate per run of consecutive phases with the same state, also across the cycle's end."""
    runs = [list(run) for _, run in groupby(range(len(phases)), key=lambda index: phases[index].state)]
    if len(runs) > 1 and phases[0].state == phases[-1].state:
        runs[0] = runs.pop() + runs[0]
    return [
        Stage(
            state=phases[run[0]].state,
            phase_indices=tuple(run),
            duration_s=sum(phases[index].duration_s for index in run),
            stated_min_s=sum(phases[index].min_s or 0.0 for index in run),
        )
        for run in runs
    ]
