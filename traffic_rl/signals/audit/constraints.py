"""The safety constraints that a plan imposes on every controller."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from traffic_rl.arrays import BoolArray, FloatArray, IntArray
from traffic_rl.scenario.network import Signal

STOPPED, PERMISSIVE, PROTECTED = range(3)
"""The priorities of an aspect."""
END, DEMOTION = range(2)
"""The kinds of priority loss: a green ends, or it goes from protected directly to permissive."""
START, PROMOTION = range(2)
"""The kinds of priority gain: a green starts, or it goes from permissive to protected."""
WALK_S = 7.0
WALKING_SPEED_M_S = 1.07
MIN_CLEARANCE_S = 3.0
"""Whatever the plan states, a vehicle green that ends without a yellow needs this gap to a foe's green."""


def _build_lookup_table(*aspect_groups: str) -> IntArray:
    """Return a table from an aspect's byte to the 1-based index of its group in `aspect_groups`, or 0."""
    table = np.zeros(256, np.int8)
    for value, aspects in enumerate(aspect_groups, 1):
        table[list(aspects.encode())] = value
    return table


_PRIORITY_TABLE = _build_lookup_table("go", "GO")
_YELLOW_TABLE = _build_lookup_table("yY")
_RED_AMBER_TABLE = _build_lookup_table("u")
_RED_TABLE = _build_lookup_table("ru")


class AspectArrays:
    """A list of signal states as arrays of shape (states, links)."""

    def __init__(self, states: Sequence[str]) -> None:
        codes = np.frombuffer("".join(states).encode(), np.uint8).reshape(len(states), -1)
        self.priorities: IntArray = _PRIORITY_TABLE[codes]
        self.green: BoolArray = self.priorities > STOPPED
        self.yellow: BoolArray = _YELLOW_TABLE[codes] > 0
        self.red_amber: BoolArray = _RED_AMBER_TABLE[codes] > 0
        self.red: BoolArray = _RED_TABLE[codes] > 0
        self.is_steady: BoolArray = ~np.asarray((self.yellow | self.red_amber).any(axis=1))
        """Shape (states,). The states with neither a yellow nor a red-amber."""


def find_priority_losses(before: IntArray, after: IntArray) -> BoolArray:
    """Return the `END` and `DEMOTION` events between two arrays of priorities, stacked on a new first axis."""
    return np.array([(before > STOPPED) & (after == STOPPED), (before == PROTECTED) & (after == PERMISSIVE)])


def find_priority_gains(before: IntArray, after: IntArray) -> BoolArray:
    """Return the `START` and `PROMOTION` events between two arrays of priorities, stacked on a new first axis."""
    return find_priority_losses(after, before)


def find_concurrent_pairs(green: BoolArray) -> BoolArray:
    """Return, with shape (links, links), the pairs that are green together in a row of `green` (states, links)."""
    shared_state_counts: IntArray = green.T.astype(int) @ green
    return shared_state_counts > 0


class LinkArrays:
    """A signal's links as arrays of shape (links,) or (links, links)."""

    def __init__(self, signal: Signal, link_count: int) -> None:
        self.link_count = link_count
        self.used_mask: BoolArray = np.zeros(link_count, bool)
        self.crossing_mask: BoolArray = np.zeros(link_count, bool)
        lengths_m = np.zeros(link_count)
        for connection in signal.connections:
            self.used_mask[connection.index] = True
            self.crossing_mask[connection.index] = connection.index in signal.crossings
            lengths_m[connection.index] = max(lengths_m[connection.index], connection.crossing_m)
        self.crossing_times_s: FloatArray = lengths_m / WALKING_SPEED_M_S
        self.vehicle_mask: BoolArray = self.used_mask & ~self.crossing_mask
        self.foe_matrix: BoolArray = np.zeros((link_count, link_count), bool)
        self.foe_matrix[tuple(np.array(list(signal.foes), int).reshape(-1, 2).T)] = True

    def find_conflicts(self, green: BoolArray) -> BoolArray:
        """Return the pairs of links that are foes, or are both green in `green` (states, links) but never together."""
        is_ever_green = green.any(axis=0)
        is_exclusive = ~find_concurrent_pairs(green) & np.outer(is_ever_green, is_ever_green)
        return (self.foe_matrix | is_exclusive) & self.used_mask & self.used_mask[:, None]


@dataclass(frozen=True, kw_only=True)
class SafetyConstraints:
    """The limits of one program. Arrays are indexed by link, or by (link that loses priority, link that gains it)."""

    links: LinkArrays
    allowed_priorities: IntArray
    """Shape (states, links). The priorities that the plan displays together."""
    yellow_s: FloatArray
    """Shape (2, links). The minimum yellow after a permissive green, and after a protected one."""
    red_amber_s: FloatArray
    gap_s: FloatArray
    """Shape (2, 2, links, links). The minimum time from an `END` or `DEMOTION` to a `START` or `PROMOTION`."""
    all_red_s: FloatArray
    """Shape (2, links, links). The minimum time from the end of a yellow to a `START` or `PROMOTION`."""
    allowed_demotions: BoolArray
    """The links that the plan takes from protected directly to permissive."""
    allowed_traps: BoolArray
    """Index (i, j): whether the plan ends the permissive green of link i while link j stays green."""
    shortest_green_s: FloatArray
    stated_min_s: dict[str, float]
    """By state, for every state without a yellow or a red-amber; 0 where the plan states no minimum."""
    longest_red_s: float
    has_rings: bool = False
    """Whether two rings drive the links. When SUMO runs such a plan, one ring's green may hide the other's yellow."""

    @property
    def concurrent_matrix(self) -> BoolArray:
        """Shape (links, links). The pairs that are green together in some state of the plan."""
        return find_concurrent_pairs(self.allowed_priorities > STOPPED)

    @property
    def served_mask(self) -> BoolArray:
        """Shape (links,). The links in use that the plan turns green."""
        return self.links.used_mask & self.allowed_priorities.any(axis=0)
