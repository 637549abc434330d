"""Derive routes from turning shares, and the flow ratio of each stage from routes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from lxml import etree

from traffic_rl.scenario.generators.network import Link
from traffic_rl.scenario.generators.signal_plans import GREEN_ASPECTS
from traffic_rl.scenario.generators.streets import LEFT, THROUGH, Road, StreetLayout, Turn
from traffic_rl.scenario.xml_writer import create_element

DEFAULT_MIN_ROUTE_SHARE = 0.002
_SHARE_TOLERANCE = 1e-9
_TURN_EQUIVALENT = 1.15
"""The number of through cars that need as much green as one turning car."""
_PERMISSIVE_LEFT_EQUIVALENT = 2.2
"""The same for a left turn that is never protected."""


@dataclass(frozen=True)
class Route:
    """A path from `origin`, with its `share` of the trips that start there."""

    origin: Road
    turns: tuple[Turn, ...]
    share: float

    @property
    def roads(self) -> list[Road]:
        return [self.origin, *(turn.target for turn in self.turns)]

    @property
    def edge_ids(self) -> list[str]:
        return [edge.id for road in self.roads for edge in road.edges]


def enumerate_routes(
    origin: Road, layout: StreetLayout, shares: Mapping[Turn, float], min_share: float = DEFAULT_MIN_ROUTE_SHARE
) -> list[Route]:
    """Return the routes from `origin`, with shares that sum to 1.

    If a road's turning `shares` sum to less than 1, the remaining trips end on it. So do trips whose route would have
    a share below `min_share`, which keeps the number of routes proportional to the size of the network.
    """
    routes = []
    stack = [Route(origin, (), 1.0)]
    while stack:
        route = stack.pop()
        visited_roads = route.roads
        extensions = [
            Route(origin, (*route.turns, turn), route.share * shares[turn])
            for turn in layout.turns[visited_roads[-1]]
            if turn.target not in visited_roads and route.share * shares[turn] >= min_share
        ]
        stack += extensions
        ending_share = route.share - sum(extension.share for extension in extensions)
        if route.turns and ending_share > _SHARE_TOLERANCE:
            routes.append(Route(origin, route.turns, ending_share))
    total_share = sum(route.share for route in routes)
    return [Route(origin, route.turns, route.share / total_share) for route in routes]


def build_route_distribution(distribution_id: str, routes: Sequence[Route]) -> etree._Element:
    """Return a ``routeDistribution`` element of `routes`."""
    elements = [
        create_element(
            "route", {"id": f"{distribution_id}.{index}", "edges": " ".join(route.edge_ids), "probability": route.share}
        )
        for index, route in enumerate(routes)
    ]
    return create_element("routeDistribution", {"id": distribution_id}, elements)


def format_poisson_period(flow_veh_h: float) -> str:
    """Return the ``period`` attribute of a SUMO flow with Poisson arrivals, which then depend on SUMO's seed."""
    return f"exp({flow_veh_h / 3600:.6f})"


def compute_turn_flows(
    routes: Mapping[Road, Sequence[Route]], origin_flows_veh_h: Mapping[Road, float]
) -> dict[Turn, float]:
    """Return the flow on each turn, in veh/h, from the `routes` and the flow of each origin."""
    turn_flows_veh_h: dict[Turn, float] = defaultdict(float)
    for origin, origin_routes in routes.items():
        for route in origin_routes:
            for turn in route.turns:
                turn_flows_veh_h[turn] += origin_flows_veh_h[origin] * route.share
    return turn_flows_veh_h


def compute_stage_flow_ratios(
    links: Sequence[Link], states: Sequence[str], turn_flows_veh_h: Mapping[Turn, float], saturation_veh_h: float
) -> list[float]:
    """Return the fraction of time for which each stage must be green. The sum is Webster's critical flow ratio."""
    flow_ratios = [0.0] * len(states)
    green_link_counts = [sum(aspect in GREEN_ASPECTS for aspect in state) for state in states]
    # Flows that few stages serve come first, so that the others can use the time that those stages need anyway.
    demands = sorted(_iter_stage_demands(links, states, turn_flows_veh_h), key=lambda demand: len(demand[0]))
    for stages, flow_veh_h in demands:
        deficit = flow_veh_h / saturation_veh_h - sum(flow_ratios[stage] for stage in stages)
        if deficit > 0:
            flow_ratios[max(stages, key=green_link_counts.__getitem__)] += deficit
    return flow_ratios


def _iter_stage_demands(
    links: Sequence[Link], states: Sequence[str], turn_flows_veh_h: Mapping[Turn, float]
) -> Iterator[tuple[list[int], float]]:
    """Yield sets of stage indices, each with the flow in through-car equivalents that they must serve together."""
    lane_flows_veh_h: dict[tuple[Road, int], float] = defaultdict(float)
    lane_stages: dict[tuple[Road, int], set[int]] = defaultdict(lambda: set(range(len(states))))
    for index, link in enumerate(links):
        if not link.turn:
            continue
        lane = link.turn.source, link.lane_index
        lane_stages[lane] &= {stage for stage, state in enumerate(states) if state[index] in GREEN_ASPECTS}
        flow_veh_h = turn_flows_veh_h.get(link.turn, 0.0) / len(link.turn.lane_pairs)
        protected_stages = [stage for stage, state in enumerate(states) if state[index] == "G"]
        if link.direction == LEFT and not protected_stages:
            flow_veh_h *= _PERMISSIVE_LEFT_EQUIVALENT
        elif link.direction != THROUGH:
            flow_veh_h *= _TURN_EQUIVALENT
        if link.direction == LEFT and protected_stages:
            yield protected_stages, flow_veh_h / 2  # The other half accepts gaps, or is counted with its lane below.
        lane_flows_veh_h[lane] += flow_veh_h
    # Through traffic distributes itself so that its lanes carry equal flows.
    for turn in dict.fromkeys(link.turn for link in links if link.turn and link.direction == THROUGH):
        lanes = [(turn.source, lane_index) for lane_index, _ in turn.lane_pairs]
        mean_veh_h = sum(lane_flows_veh_h[lane] for lane in lanes) / len(lanes)
        for lane in lanes:
            turning_veh_h = lane_flows_veh_h[lane] - turn_flows_veh_h.get(turn, 0.0) / len(lanes)
            lane_flows_veh_h[lane] = max(mean_veh_h, turning_veh_h)
    for lane, flow_veh_h in lane_flows_veh_h.items():
        yield sorted(lane_stages[lane]), flow_veh_h
