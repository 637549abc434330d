"""The records of a count sheet that is matched to a network."""

import math
from dataclasses import dataclass
from functools import cached_property

from traffic_rl.importers.counts.times import HOUR_S
from traffic_rl.importers.movements import Arm, IntersectionArms, MatchedMovement

type Interval = tuple[int, int]
"""Start and end, in seconds after midnight."""
type CountSeries = dict[Interval, dict[str, float]]
"""Counts by interval and vehicle class; NaN where the sheet has no count."""


@dataclass(frozen=True)
class MovementCounts:
    movement: MatchedMovement
    counts: CountSeries

    @cached_property
    def counted_intervals(self) -> list[Interval]:
        """The intervals in which no class is missing."""
        return [interval for interval, by_class in self.counts.items() if not math.isnan(sum(by_class.values()))]

    @cached_property
    def counted_duration_h(self) -> float:
        return sum(end_s - start_s for start_s, end_s in self.counted_intervals) / HOUR_S

    @cached_property
    def flow_veh_h(self) -> float:
        """The mean flow over `counted_intervals`; NaN if there are none."""
        if not self.counted_intervals:
            return math.nan
        vehicle_count = sum(sum(self.counts[interval].values()) for interval in self.counted_intervals)
        return vehicle_count / self.counted_duration_h


@dataclass(frozen=True)
class PedestrianCounts:
    """The pedestrians who cross one arm."""

    arms: IntersectionArms
    heading_deg: int
    """The sheet's direction of the traffic that enters on the crossed arm."""
    approach: Arm | None
    counts: dict[Interval, float]


@dataclass(frozen=True)
class MatchedCounts:
    """The counts of the selected period."""

    begin_s: int
    end_s: int
    movements: list[MovementCounts]
    pedestrians: list[PedestrianCounts]
    notes: list[str]
    summary: list[str]
    """What was read from the count sheet, one line per attribute."""

    @property
    def missing_u_turns(self) -> list[tuple[str, str]]:
        """The approach and exit edge ids of the U-turns that were counted and that the network lacks."""
        return [
            (item.movement.approach.edges[0].id, item.movement.exit.edges[0].id)
            for item in self.movements
            if item.movement.turn == "U-turn" and item.flow_veh_h > 0 and not item.movement.paths
            if item.movement.approach and item.movement.exit
        ]
