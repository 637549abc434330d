"""List the scenarios of the catalogue, with their sizes."""

from typing import NamedTuple

from traffic_rl.scenario.catalogue import CATALOGUE, CatalogueEntry
from traffic_rl.scenario.config import load_scenario
from traffic_rl.scenario.volume import estimate_vehicle_count


class ScenarioSummary(NamedTuple):
    """A catalogue entry with the size of its scenario."""

    entry: CatalogueEntry
    signal_count: int
    vehicle_count: int
    begin_s: float
    end_s: float


def list_scenarios() -> list[ScenarioSummary]:
    """Load each scenario that can be run by name, and return their summaries in catalogue order."""
    return [_summarize_scenario(entry) for entry in CATALOGUE.values()]


def _summarize_scenario(entry: CatalogueEntry) -> ScenarioSummary:
    # Loaded by path if possible, because a directory of that name in the working directory would take precedence.
    scenario = load_scenario(entry.config or entry.name)
    signal_count = len(scenario.network.signals)
    return ScenarioSummary(entry, signal_count, estimate_vehicle_count(scenario), scenario.begin_s, scenario.end_s)
