"""The site description: what every source produces, and what `writer` turns into a scenario."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from lxml import etree

from traffic_rl.errors import InputError
from traffic_rl.importers.matched_counts import Interval, MatchedCounts
from traffic_rl.importers.road_graph import RoadGraph
from traffic_rl.importers.timing_checks import validate_sheet_plans
from traffic_rl.scenario.network import Network
from traffic_rl.scenario.plans import Plan


@dataclass(frozen=True)
class StatedDemand:
    """The vehicles of a source that lists them, as elements of a route file."""

    vehicle_types: Sequence[etree._Element]
    vehicles: Sequence[etree._Element]
    period: Interval


@dataclass(frozen=True)
class Site:
    """A network with its signal plans and its counts or vehicles."""

    network_path: Path
    """A temporary SUMO network file, which the writer moves into the scenario."""
    graph: RoadGraph
    plans: dict[str, Plan]
    """By signal id."""
    has_draft_plans: bool
    """Whether the source generated `plans`, which then replace the network file's programs and are retimed.

    Otherwise `plans` are the network file's programs. Neither applies to the plans from a timing sheet.
    """
    plan_origin: str
    """Where the source's plans come from, as the rest of a sentence that starts "The signal plans"."""
    counts: MatchedCounts | None
    """Without `counts` or `demand`, the demand is synthetic."""
    notes: tuple[str, ...]
    """The source's assumptions and omissions."""
    demand: StatedDemand | None = None
    timing_sheet_path: Path | None = None
    sheet_plans: tuple[Plan, ...] = ()
    """The subset of `plans` that comes from the timing sheet."""

    @property
    def network(self) -> Network:
        return self.graph.network

    @property
    def untimed_signals(self) -> list[str]:
        """The sorted ids of the signals that have no plan in the timing sheet."""
        return sorted(self.plans.keys() - {plan.signal for plan in self.sheet_plans})


def apply_timing_sheet(site: Site, sheet_path: Path, sheet_plans: Sequence[Plan]) -> Site:
    """Validate `sheet_plans`, and return `site` with them as the plans of their signals."""
    validate_sheet_plans(sheet_path, sheet_plans, site.network, site.plans)
    plans = site.plans | {plan.signal: plan for plan in sheet_plans}
    return replace(site, plans=plans, timing_sheet_path=sheet_path, sheet_plans=tuple(sheet_plans))


def require_signal(graph: RoadGraph, source_path: Path) -> None:
    if not graph.signal_ids:
        raise InputError(f"{source_path} gives no signal that cars pass. Use an area with one, or add one in netedit.")
