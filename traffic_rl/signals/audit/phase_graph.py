"""A program as a directed graph of phases, with shortest-path measurements on it."""

import heapq
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.sparse.csgraph import shortest_path

from traffic_rl.arrays import BoolArray, FloatArray
from traffic_rl.scenario.plans import Plan
from traffic_rl.signals.audit.constraints import AspectArrays, LinkArrays, find_priority_gains

_MIN_SERVICE_S = 4.0
"""A phase in which a link gains priority serves traffic if it lasts at least this long."""
_MAX_CLEARANCE_S = 10.0
"""Any steady phase with a green serves traffic if it lasts longer than this."""


class _ByLinkKind(NamedTuple):
    """A flag that may differ between a vehicle link and a crossing."""

    vehicle: bool
    crossing: bool


class PhaseGraph:
    """The phases of a program, with an edge for each change that it can make. A phase's weight is its minimum time."""

    def __init__(self, plan: Plan, links: LinkArrays) -> None:
        self.links = links
        self.phases = plan.phases
        self.aspects = AspectArrays([phase.state for phase in plan.phases])
        self.min_durations_s = [
            phase.duration_s if plan.kind == "static" or phase.min_s is None else min(phase.duration_s, phase.min_s)
            for phase in plan.phases
        ]
        self.successors = _list_successors(plan)
        self.edges = [(source, target) for source, targets in enumerate(self.successors) for target in targets]
        self.predecessors = [
            [source for source, targets in enumerate(self.successors) if index in targets]
            for index in range(len(plan.phases))
        ]

    def measure_min_intervals_s(self, first_index: int, mask: BoolArray, neighbors: list[list[int]]) -> FloatArray:
        """Return, for each link, the minimum time for which `mask` (phases, links) stays true from `first_index`.

        `neighbors` is `successors` to measure forward in time, or `predecessors` to measure backward.
        """
        durations_s = np.full(mask.shape[1], np.inf)
        for index, elapsed_s in self._iter_reachable_phases(first_index, neighbors):
            durations_s[~mask[index] & np.isinf(durations_s)] = elapsed_s
            if np.isfinite(durations_s).all():
                break
        return durations_s

    def find_equal_phases(self, index: int) -> set[int]:
        """Return `index` and the phases with the same state that are joined to it without a branch."""
        indices = [index]
        for current in indices:  # The list grows during the iteration.
            neighbors = (self.successors[current], self.predecessors[current])
            indices += {
                others[0]
                for others in neighbors
                if len(others) == 1 and others[0] not in indices
                if self.phases[others[0]].state == self.phases[index].state
            }
        return set(indices)

    def measure_gaps(self, first_source: int, first_target: int) -> tuple[FloatArray, BoolArray]:
        """Measure the time from the edge (`first_source`, `first_target`) to each link's next priority gains.

        Returns:
            The times to the next `START` and `PROMOTION`, with shape (2, links); and, with shape (2, 2, links),
            whether each of those times is pure clearance for an ending vehicle link and for an ending crossing.
        """
        priorities = self.aspects.priorities
        gaps_s = np.full((2, self.links.link_count), np.inf)
        is_clearance = np.zeros((2, 2, self.links.link_count), bool)
        origins = self._find_steady_origins(first_source)
        queue = [(0.0, first_source, first_target, _ByLinkKind(True, True))]
        visited = set()
        while queue:
            elapsed_s, source, target, is_clearing = heapq.heappop(queue)
            if (source, target) in visited:
                continue
            visited.add((source, target))
            is_first_gain = find_priority_gains(priorities[source], priorities[target]) & np.isinf(gaps_s)
            gaps_s[is_first_gain] = elapsed_s
            is_clearance[:, is_first_gain] = np.array(is_clearing)[:, None]
            if any(is_clearing):
                is_service = self._is_service_phase(target, origins)
                is_clearing = _ByLinkKind(
                    vehicle=is_clearing.vehicle and not is_service.vehicle,
                    crossing=is_clearing.crossing and not is_service.crossing,
                )
            for successor in self.successors[target]:
                heapq.heappush(queue, (elapsed_s + self.min_durations_s[target], target, successor, is_clearing))
        return gaps_s, is_clearance

    def _is_service_phase(self, index: int, origins: list[int]) -> _ByLinkKind:
        """Return whether phase `index` serves other traffic, and so ends a clearance that began in one of `origins`."""
        priorities = self.aspects.priorities
        if not self.aspects.is_steady[index] or not priorities[index].any():
            return _ByLinkKind(False, False)
        equal_phases = [self.phases[other] for other in self.find_equal_phases(index)]
        duration_s = sum(phase.duration_s for phase in equal_phases)
        service_time_s = duration_s + self._get_pedestrian_clearance_s(index)
        is_extendable = any((phase.max_s or 0) > (phase.min_s or phase.duration_s) for phase in equal_phases)
        has_gain = not origins or (priorities[index] > priorities[origins]).any()
        if not (is_extendable or duration_s > _MAX_CLEARANCE_S or (has_gain and service_time_s >= _MIN_SERVICE_S)):
            return _ByLinkKind(False, False)
        # However long the same vehicle links stay green after a crossing's green, that is the crossing's clearance.
        ends_crossing_clearance = (
            has_gain or (priorities[index] != priorities[origins])[:, self.links.vehicle_mask].any()
        )
        return _ByLinkKind(vehicle=True, crossing=bool(ends_crossing_clearance))

    def _get_pedestrian_clearance_s(self, index: int) -> float:
        """Return how long the vehicle aspects of phase `index` continue after one of its walks has ended."""
        green = self.aspects.green
        vehicle_links = np.flatnonzero(self.links.vehicle_mask)
        indices = [index]
        for current in indices:  # The list grows during the iteration.
            indices += [
                successor
                for successor in self.successors[current]
                if successor not in indices and (green[successor] <= green[index]).all()
                if all(self.phases[successor].state[link] == self.phases[index].state[link] for link in vehicle_links)
            ]
        return sum(self.phases[other].duration_s for other in indices if (green[other] < green[index]).any())

    def _find_steady_origins(self, index: int) -> list[int]:
        """Return the nearest steady phases at or before `index`."""
        indices = [index]
        for current in indices:  # The list grows during the iteration.
            if not self.aspects.is_steady[current]:
                indices += [other for other in self.predecessors[current] if other not in indices]
        return [other for other in indices if self.aspects.is_steady[other]]

    def _iter_reachable_phases(self, first_index: int, neighbors: list[list[int]]) -> Iterator[tuple[int, float]]:
        """Yield each phase with its minimum time from `first_index`, nearest first (Dijkstra's algorithm)."""
        queue = [(0.0, first_index)]
        visited = set()
        while queue:
            elapsed_s, index = heapq.heappop(queue)
            if index in visited:
                continue
            visited.add(index)
            yield index, elapsed_s
            for neighbor in neighbors[index]:
                heapq.heappush(queue, (elapsed_s + self.min_durations_s[index], neighbor))


def remove_unreachable_phases(plan: Plan) -> Plan:
    """Return `plan` with only the phases that recur once it has been started at its first phase."""
    successors = _list_successors(plan)
    adjacency = np.zeros((len(successors), len(successors)))
    for index, targets in enumerate(successors):
        adjacency[index, targets] = 1
    is_reachable = adjacency @ np.isfinite(shortest_path(adjacency, unweighted=True)) > 0
    first_index = int((is_reachable[0] & is_reachable.diagonal()).argmax())
    recurrent_indices = np.flatnonzero(is_reachable[first_index] & is_reachable[:, first_index]).tolist()
    new_indices = {index: str(new_index) for new_index, index in enumerate(recurrent_indices)}
    phases = [
        replace(
            plan.phases[index],
            extra=(("next", " ".join(new_indices[other] for other in successors[index] if other in new_indices)),),
        )
        for index in recurrent_indices
    ]
    return replace(plan, phases=tuple(phases))


def _list_successors(plan: Plan) -> list[list[int]]:
    """Return the phases that may follow each phase. In a static program, SUMO takes the first that ``next`` lists."""
    successors = []
    for index, phase in enumerate(plan.phases):
        targets = [int(token) for token in dict(phase.extra).get("next", "").split()]
        if plan.kind == "static":
            targets = targets[:1]
        valid_targets = [target for target in targets if 0 <= target < len(plan.phases)]
        successors.append(valid_targets or [(index + 1) % len(plan.phases)])
    return successors
