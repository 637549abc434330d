"""Matching of a count sheet's movements, such as the northbound left, to paths through an intersection."""

import itertools
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, override

import numpy as np
from scipy.optimize import linear_sum_assignment

from traffic_rl.arrays import FloatArray
from traffic_rl.errors import InputError
from traffic_rl.importers.counts.labels import TURN_ANGLES, format_direction
from traffic_rl.importers.counts.reader import format_movement
from traffic_rl.importers.intersections import Intersection
from traffic_rl.importers.road_graph import EdgePath, RoadGraph, get_far_junction
from traffic_rl.scenario.geometry import compute_turn_deg, is_u_turn
from traffic_rl.scenario.network import Edge

type MovementKey = tuple[int, str]
"""The count sheet's heading in degrees, and its turn name."""

_MAX_SLIP_LENGTH_M = 150
_MAX_DEVIATION_DEG = 67.5
_MAX_UNUSED_DEVIATION_DEG = 45
_AMBIGUITY_MARGIN_DEG = 10
_UNASSIGNED_COST = 1000.0
_MAX_PARALLEL_DEG = 15
_MAX_BRANCH_DEG = 70
_MAX_THROUGH_DEG = 40
_MAX_PATH_PREFIX_EDGES = 5


@dataclass(frozen=True)
class Arm:
    """One approach or exit of an intersection, with any slip lane that ends beside it. The main edge is first."""

    edges: tuple[Edge, ...]
    heading_deg: float
    street: str

    @override
    def __str__(self) -> str:
        return f"{self.street or 'edge ' + self.edges[0].id} heading {self.heading_deg:.0f}°"


@dataclass(frozen=True)
class MatchedMovement:
    """A count sheet's movement. `approach` and `exit` are None where the intersection has no such arm."""

    intersection: Intersection
    heading_deg: int
    """The sheet's direction, which only approximates the street's."""
    turn: str
    approach: Arm | None
    exit: Arm | None
    paths: tuple[EdgePath, ...]
    """Every path that makes the turn; empty if the network has none. Traffic is routed over the first."""
    lane_count: int
    """The smallest number of lanes along the first path; 0 without a path."""

    @property
    def name(self) -> str:
        return format_movement(self.heading_deg, self.turn)

    @override
    def __str__(self) -> str:
        return f"the {self.name} at {self.intersection.name}"


class _ArmQuery(NamedTuple):
    """A direction of the count sheet that needs an arm."""

    heading_deg: float
    has_traffic: bool
    name: str


class IntersectionArms:
    """The approaches and exits of `intersection`, and the paths between them. `sheet_path` is for error messages."""

    def __init__(self, graph: RoadGraph, intersection: Intersection, sheet_path: Path) -> None:
        self.intersection = intersection
        self._graph = graph
        self._sheet_path = sheet_path
        self._junction_ids = intersection.junction_ids
        car_edges = [
            edge
            for junction_id in self._junction_ids
            for edge in (*graph.network.incoming_edges[junction_id], *graph.network.outgoing_edges[junction_id])
            if edge.car_lane_count
        ]
        self.approaches = self._group_arms(car_edges, downstream=False)
        self.exits = self._group_arms(car_edges, downstream=True)

    def match_movements(self, has_traffic: Mapping[MovementKey, bool]) -> list[MatchedMovement]:
        """Return one movement per key of `has_traffic`, whose value is false where no vehicle was counted."""
        turns_by_heading: dict[int, dict[str, bool]] = {}
        for (heading_deg, turn), is_used in has_traffic.items():
            turns_by_heading.setdefault(heading_deg, {})[turn] = is_used
        queries = {
            heading_deg: _ArmQuery(heading_deg, any(turns.values()), format_direction(heading_deg))
            for heading_deg, turns in turns_by_heading.items()
        }
        advice = "Name the directions to the nearest eighth, such as NEB or From Southwest."
        approaches = self._assign_arms(queries, self.approaches, advice)
        movements = []
        for heading_deg, turns in turns_by_heading.items():
            approach = approaches.get(heading_deg)
            exits = self._match_exits(approach, heading_deg, turns) if approach else {}
            for turn in turns:
                exit_arm = exits.get(turn)
                paths = self._find_paths(approach, exit_arm) if approach and exit_arm else ()
                lane_count = self._count_lanes(paths[0]) if paths else 0
                movements.append(
                    MatchedMovement(self.intersection, heading_deg, turn, approach, exit_arm, paths, lane_count)
                )
        return movements

    def _match_exits(self, approach: Arm, heading_deg: int, has_traffic: Mapping[str, bool]) -> dict[str, Arm]:
        """Return the exit of each turn in `has_traffic` that has one."""
        queries = {
            turn: _ArmQuery(approach.heading_deg + TURN_ANGLES[turn], is_used, format_movement(heading_deg, turn))
            for turn, is_used in has_traffic.items()
        }
        advice = 'Name the turn more closely, such as "slight left" or "sharp left".'
        # A left or right turn whose exit is missing must not be assigned the opposite carriageway.
        return {
            turn: arm
            for turn, arm in self._assign_arms(queries, self.exits, advice).items()
            if turn == "U-turn"
            or not is_u_turn(compute_turn_deg(approach.heading_deg, arm.heading_deg), approach.street, arm.street)
        }

    def _assign_arms[Key: Hashable](
        self, queries: Mapping[Key, _ArmQuery], arms: Sequence[Arm], advice: str
    ) -> dict[Key, Arm]:
        """Assign `arms` to `queries` with the smallest total deviation. `advice` ends the error for an ambiguity."""
        used_keys = [key for key, query in queries.items() if query.has_traffic]
        used_queries = [queries[key] for key in used_keys]
        deviations_deg = _compute_deviations_deg(used_queries, arms, _MAX_DEVIATION_DEG)
        assignment, cost = _solve_assignment(deviations_deg)
        for query_index, arm_index in assignment.items():
            restricted_deg = deviations_deg.copy()
            restricted_deg[query_index, arm_index] = np.inf
            alternative, alternative_cost = _solve_assignment(restricted_deg)
            change_count = sum(alternative.get(index) != assignment.get(index) for index in range(len(used_keys)))
            if query_index in alternative and alternative_cost - cost < _AMBIGUITY_MARGIN_DEG * change_count:
                raise InputError(
                    f"{self._sheet_path}: at {self.intersection.name}, {used_queries[query_index].name} may mean "
                    f"{arms[arm_index]} or {arms[alternative[query_index]]} (clockwise from north). {advice}"
                )
        arms_by_key = {used_keys[query_index]: arms[arm_index] for query_index, arm_index in assignment.items()}

        # Sheets keep empty columns for arms that do not exist, so these may only take unassigned arms.
        unused_keys = [key for key in queries if key not in used_keys]
        free_arms = [arm for arm_index, arm in enumerate(arms) if arm_index not in assignment.values()]
        unused_queries = [queries[key] for key in unused_keys]
        assignment, _ = _solve_assignment(_compute_deviations_deg(unused_queries, free_arms, _MAX_UNUSED_DEVIATION_DEG))
        for query_index, arm_index in assignment.items():
            arms_by_key[unused_keys[query_index]] = free_arms[arm_index]
        return arms_by_key

    def _group_arms(self, car_edges: list[Edge], downstream: bool) -> list[Arm]:
        """Group the exit edges (`downstream`) or approach edges among `car_edges` that are parallel or that merge."""

        def list_far_junctions(edge: Edge) -> set[str]:
            path = self._graph.trace_street(edge, downstream, _MAX_SLIP_LENGTH_M / 2)
            return {get_far_junction(item, downstream) for item in path}

        edges = [edge for edge in car_edges if get_far_junction(edge, downstream) not in self._junction_ids]
        arms: list[Arm] = []
        for edge in sorted(edges, key=lambda edge: (edge.is_slip_road, -edge.car_lane_count)):
            heading_deg = self._graph.compute_heading_deg(edge, downstream)
            for index, arm in enumerate(arms):
                angle_deg = abs(compute_turn_deg(arm.heading_deg, heading_deg))
                if angle_deg < _MAX_PARALLEL_DEG or (
                    angle_deg < _MAX_BRANCH_DEG and list_far_junctions(edge) & list_far_junctions(arm.edges[0])
                ):
                    arms[index] = replace(arm, edges=(*arm.edges, edge))
                    break
            else:
                arms.append(Arm((edge,), heading_deg, self._graph.find_street_name(edge, downstream)))
        return arms

    def _count_lanes(self, path: EdgePath) -> int:
        return min(self._graph.count_lanes_between(edge, target) for edge, target in itertools.pairwise(path))

    def _find_paths(self, approach: Arm, exit_arm: Arm) -> tuple[EdgePath, ...]:
        """Return the paths from `approach` to `exit_arm`. A turn prefers a slip lane, and through traffic avoids it."""
        direct_paths = [
            path for edge in approach.edges for path in self._iter_direct_paths((edge,)) if path[-1] in exit_arm.edges
        ]
        is_turn = abs(compute_turn_deg(approach.heading_deg, exit_arm.heading_deg)) > _MAX_THROUGH_DEG
        direct_paths.sort(key=lambda path: (any(edge.is_slip_road for edge in path) != is_turn, len(path)))
        bypasses = self._iter_bypasses(approach, exit_arm) if is_turn else ()
        return (*bypasses, *direct_paths)

    def _iter_direct_paths(self, prefix: EdgePath) -> Iterator[EdgePath]:
        """Yield each extension of `prefix` through the intersection's junctions to an exit edge."""
        for edge in self._graph.network.successors[prefix[-1]]:
            if edge.is_normal and edge not in prefix and self._graph.count_lanes_between(prefix[-1], edge):
                if edge.to_junction not in self._junction_ids:
                    yield (*prefix, edge)
                elif len(prefix) < _MAX_PATH_PREFIX_EDGES:
                    yield from self._iter_direct_paths((*prefix, edge))

    def _iter_bypasses(self, approach: Arm, exit_arm: Arm) -> Iterator[EdgePath]:
        """Yield the paths over slip lanes that diverge before the intersection and merge after it."""
        upstream_edges = self._graph.trace_street(approach.edges[0], False, _MAX_SLIP_LENGTH_M)
        downstream_edges = self._graph.trace_street(exit_arm.edges[0], True, _MAX_SLIP_LENGTH_M)
        for edge in upstream_edges[1:]:
            for branch in self._graph.successors[edge]:
                may_be_slip_lane = branch.is_slip_road or branch.street in ("", approach.street, exit_arm.street)
                if branch in upstream_edges or not may_be_slip_lane or not self._is_one_way(branch):
                    continue
                if path := self._trace_slip_lane(branch, downstream_edges):
                    yield (edge, *path)

    def _is_one_way(self, edge: Edge) -> bool:
        following_edges = self._graph.network.outgoing_edges[edge.to_junction]
        return all(other.to_junction != edge.from_junction for other in following_edges)

    def _trace_slip_lane(self, first_edge: Edge, downstream_edges: list[Edge]) -> EdgePath:
        """Return the unbranched path from `first_edge` to one of `downstream_edges`, or () if there is none."""
        path = [first_edge]
        while (
            sum(edge.length_m for edge in path) < _MAX_SLIP_LENGTH_M and path[-1].to_junction not in self._junction_ids
        ):
            successors = self._graph.successors[path[-1]]
            for edge in successors:
                if edge in downstream_edges:
                    return (*path, edge)
            if len(successors) != 1:
                break
            path.append(successors[0])
        return ()


def _compute_deviations_deg(queries: Sequence[_ArmQuery], arms: Sequence[Arm], max_deviation_deg: float) -> FloatArray:
    """Return the angles between headings, of shape (query_count, arm_count); infinite above `max_deviation_deg`."""
    deviations_deg = np.array(
        [[abs(compute_turn_deg(query.heading_deg, arm.heading_deg)) for arm in arms] for query in queries], float
    )
    return np.where(deviations_deg <= max_deviation_deg, deviations_deg, np.inf).reshape(len(queries), len(arms))


def _solve_assignment(costs: FloatArray) -> tuple[dict[int, int], float]:
    """Assign a column to as many rows of `costs` as possible. Return the column of each such row and the total cost."""
    row_count, column_count = costs.shape
    padded_costs = np.hstack([costs, np.full((row_count, row_count), _UNASSIGNED_COST)])
    rows, columns = linear_sum_assignment(padded_costs)
    assignment = {int(row): int(column) for row, column in zip(rows, columns, strict=True) if column < column_count}
    return assignment, float(padded_costs[rows, columns].sum())
