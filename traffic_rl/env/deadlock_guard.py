"""Deadlock prevention for the two closely spaced signals of a dual carriageway.

A vehicle that waits for a gap to turn fills the short edge between the signals. If one waits at each signal, the
through traffic that each must yield to stops in the junction behind the other, and no vehicle can move. That is too
rare for training to learn. A single bus or lorry fills such an edge before a yellow can stop the traffic behind it, so
the guard intervenes as soon as a long vehicle is present.
"""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from traffic_rl.arrays import BoolArray, IntArray
from traffic_rl.env.layout import SignalLayout
from traffic_rl.scenario.network import Connection
from traffic_rl.sensors.detectors import Detectors
from traffic_rl.signals.aspects import PERMISSIVE_PRIORITY, PROTECTED_PRIORITY, get_priority
from traffic_rl.signals.extension import CRAWL_SPEED_M_S

_MAX_PAIR_DISTANCE_M = 50.0
"""Distance between the two stop lines."""
_MAX_CAR_LENGTH_M = 7.5
_STANDSTILL_GAP_M = 2.5


class _TurnGroup(NamedTuple):
    """One signal's protected-permissive turns from the edge that its partner feeds."""

    signal_index: int
    internal_lanes: list[str]
    source_lanes: list[str]
    protected_stage_mask: BoolArray
    """Shape (stages,). The stages that protect all of the turns."""
    monitored_lanes: list[str]
    """The edge's lanes that the protecting stages discharge, and the internal lanes into and out of them."""
    storage_length_m: float
    """A longer vehicle fills the edge."""


class DeadlockGuard:
    """Restricts the action mask of paired signals while their turning vehicles could deadlock."""

    def __init__(self, layout: SignalLayout, detectors: Detectors) -> None:
        self._detectors = detectors
        self._pairs = _find_signal_pairs(layout)

    def restrict_mask(self, mask: BoolArray) -> BoolArray:
        """Return `mask` with only the protecting stages at each signal that is at risk, if any of them is legal."""
        get_minimum_speed_m_s = self._detectors.get_minimum_speed_m_s
        get_maximum_length_m = self._detectors.get_maximum_length_m
        for pair in self._pairs:
            has_long_vehicle = any(
                get_maximum_length_m(turns.monitored_lanes) > turns.storage_length_m for turns in pair
            )
            for turns, partner in (pair, pair[::-1]):
                speed_m_s = get_minimum_speed_m_s(turns.internal_lanes)
                partner_speed_m_s = get_minimum_speed_m_s(partner.internal_lanes + partner.source_lanes)
                if has_long_vehicle or max(speed_m_s, partner_speed_m_s) < CRAWL_SPEED_M_S:
                    legal_stages = mask[turns.signal_index] & turns.protected_stage_mask
                    if legal_stages.any():
                        mask = mask.copy()
                        mask[turns.signal_index] = legal_stages
        return mask


@lru_cache(maxsize=1)
def _find_signal_pairs(layout: SignalLayout) -> list[tuple[_TurnGroup, _TurnGroup]]:
    """Return the pairs of close signals that feed each other's protected-permissive turns."""
    turn_links: dict[tuple[int, int], set[Connection]] = defaultdict(set)
    for feed in layout.feeds:
        zone = layout.zones[feed.downstream_zone]
        partner_index = layout.zones[feed.upstream_zone].signal_index
        if feed.distance_m >= _MAX_PAIR_DISTANCE_M or partner_index == zone.signal_index:
            continue
        for link in zone.links:
            if {PERMISSIVE_PRIORITY, PROTECTED_PRIORITY} <= set(_get_stage_priorities(layout, zone.signal_index, link)):
                turn_links[zone.signal_index, partner_index].add(link)
    return [
        (
            _build_turn_group(layout, first, second, links),
            _build_turn_group(layout, second, first, turn_links[second, first]),
        )
        for (first, second), links in turn_links.items()
        if first < second and (second, first) in turn_links
    ]


def _get_stage_priorities(layout: SignalLayout, signal_index: int, link: Connection) -> IntArray:
    """Return the priority of `link` in each stage, shape (stages,), padded with zeros."""
    priorities = [get_priority(stage.state[link.index]) for stage in layout.signals[signal_index].stages]
    return np.pad(priorities, (0, layout.stages - len(priorities)))


def _build_turn_group(
    layout: SignalLayout, signal_index: int, partner_index: int, links: set[Connection]
) -> _TurnGroup:
    lanes = layout.scenario.network.lanes
    internal_lanes = sorted({link.via for link in links if link.via})
    source_lanes = sorted({link.source for link in links})
    is_protected = [_get_stage_priorities(layout, signal_index, link) == PROTECTED_PRIORITY for link in links]
    protected_stage_mask = np.all(is_protected, axis=0)

    source_edges = {lanes[lane].edge for lane in source_lanes}
    connections = layout.signals[signal_index].signal.connections
    exit_links = [link for link in connections if lanes[link.source].edge in source_edges]
    stopped_lanes = {
        link.source
        for link in exit_links
        if not _get_stage_priorities(layout, signal_index, link)[protected_stage_mask].all()
    }
    discharged_lanes = {link.source for link in exit_links} - stopped_lanes
    partner_connections = layout.signals[partner_index].signal.connections
    entry_lanes = {link.via for link in partner_connections if link.via and link.target in discharged_lanes}

    edge_length_m = min(lanes[lane].length_m for lane in source_lanes)
    return _TurnGroup(
        signal_index,
        internal_lanes,
        source_lanes,
        protected_stage_mask,
        monitored_lanes=sorted({*discharged_lanes, *entry_lanes, *internal_lanes}),
        storage_length_m=max(edge_length_m - _STANDSTILL_GAP_M, _MAX_CAR_LENGTH_M),
    )
