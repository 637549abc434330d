"""Detection zones: one for each approach lane and crossing, found by traversing the road network."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from traffic_rl.scenario.network import Connection, Network, Signal

RANGE_M = 200.0
"""Detection range before the stop line."""
EXIT_RANGE_M = 75.0
"""Detection range beyond the junction."""
NEIGHBOUR_RANGE_M = 500.0
"""Maximum distance at which an upstream signal is a neighbour."""
_MINIMUM_SHARE = 0.04
_MINIMUM_LANE_LENGTH_M = 0.1
_STRAIGHT = "s"
_U_TURN = "t"
_TURN_WEIGHTS = {_STRAIGHT: 3.0, _U_TURN: 0.1}


@dataclass(frozen=True)
class LaneSegment:
    """A lane that leads to, or away from, a stop line."""

    lane: str
    distance_m: float
    """Distance from the stop line to the lane's nearer end."""
    share: float
    """Expected fraction of the lane's traffic that uses this stop line, estimated from the geometry alone."""


type Feeder = tuple[Connection, LaneSegment]
"""An upstream signal link and its source lane."""


@dataclass(frozen=True)
class Zone:
    """The lanes that are observed for one stop line or crossing."""

    signal_index: int
    """Index of the zone's signal among the controlled signals."""
    lane: str
    """The lane that ends at the stop line, or the crossing."""
    links: tuple[Connection, ...]
    approach: tuple[LaneSegment, ...]
    """Upstream lanes, as far as the previous signals or `NEIGHBOUR_RANGE_M`. Sensors cover `RANGE_M` of them."""
    feeders: tuple[Feeder, ...]
    """The upstream signal links that release traffic towards this zone."""
    exits: tuple[LaneSegment, ...]
    """The lanes inside and just beyond the junction."""
    length_m: float
    can_block_upstream: bool = False
    """Whether a long queue would reach an upstream junction and block traffic with other destinations."""

    @property
    def is_crossing(self) -> bool:
        return self.links[0].crossing is not None


def find_zones(network: Network, signals: Sequence[Signal]) -> list[Zone]:
    """Return the zones of `signals`, ordered by signal and then by link index."""
    zones = []
    for signal_index, signal in enumerate(signals):
        links_by_lane = defaultdict(list)
        for link in signal.connections:
            links_by_lane[link.crossing or link.source].append(link)
        zones += [_build_zone(network, signal_index, lane, tuple(links)) for lane, links in links_by_lane.items()]
    return zones


def compute_link_shares(links: Sequence[Connection]) -> list[tuple[Connection, float]]:
    """Return each of one lane's `links` with its expected traffic share: high for straight on, low for U-turns."""
    weights = [_TURN_WEIGHTS.get(link.direction, 1.0) for link in links]
    return [(link, weight / sum(weights)) for link, weight in zip(links, weights, strict=True)]


def _build_zone(network: Network, signal_index: int, lane: str, links: tuple[Connection, ...]) -> Zone:
    if links[0].crossing:
        return Zone(signal_index, lane, links, approach=(), feeders=(), exits=(), length_m=network.lanes[lane].length_m)
    approach, feeders = _trace_upstream(network, lane)
    approach_length_m = max(segment.distance_m + network.lanes[segment.lane].length_m for segment in approach)
    exits = [segment for link, share in compute_link_shares(links) for segment in _trace_exits(network, link, share)]
    return Zone(
        signal_index,
        lane,
        links,
        approach,
        feeders,
        tuple(exits),
        length_m=min(approach_length_m, RANGE_M),
        can_block_upstream=bool(feeders) or any(_is_diverging(network, segment.lane) for segment in approach[1:]),
    )


def _is_diverging(network: Network, lane: str) -> bool:
    """Return whether `lane` leads to more than one edge, U-turns excluded."""
    return len({network.lanes[link.target].edge for link in network.leaving[lane] if link.direction != _U_TURN}) > 1


def _trace_upstream(network: Network, lane: str) -> tuple[tuple[LaneSegment, ...], tuple[Feeder, ...]]:
    """Return the approach and the feeders of `lane`, by breadth-first search."""
    approach = [LaneSegment(lane, 0.0, 1.0)]
    feeders = []
    visited_lanes = {lane}
    for segment in approach:  # The list is also the search queue.
        distance_m = segment.distance_m + network.lanes[segment.lane].length_m
        if distance_m >= NEIGHBOUR_RANGE_M:
            continue
        for link in network.entering.get(segment.lane, ()):
            share = segment.share * dict(compute_link_shares(network.leaving[link.source]))[link]
            if link.signal:
                feeders.append((link, LaneSegment(link.source, distance_m, share)))
            elif link.direction != _U_TURN and share >= _MINIMUM_SHARE and link.source not in visited_lanes:
                visited_lanes.add(link.source)
                approach.append(LaneSegment(link.source, distance_m, share))
    return tuple(approach), tuple(feeders)


def _trace_exits(network: Network, link: Connection, share: float) -> Iterator[LaneSegment]:
    """Yield the lanes after the stop line of `link`.

    Distances are measured from the far side of the junction, so they are negative for its internal lanes.
    """
    lane = link.via
    while lane and lane != link.target:
        yield LaneSegment(lane, -network.lanes[lane].length_m, share)
        next_link = network.leaving.get(lane, [link])[0]
        lane = next_link.via if next_link is not link else None

    queue = [LaneSegment(link.target, 0.0, share)]
    for segment in queue:
        yield segment
        distance_m = segment.distance_m + max(network.lanes[segment.lane].length_m, _MINIMUM_LANE_LENGTH_M)
        if distance_m >= EXIT_RANGE_M:
            continue
        for next_link, link_share in compute_link_shares(network.leaving.get(segment.lane, ())):
            next_share = segment.share * link_share
            if not next_link.signal and next_link.direction != _U_TURN and next_share >= _MINIMUM_SHARE:
                queue.append(LaneSegment(next_link.via or next_link.target, distance_m, next_share))
