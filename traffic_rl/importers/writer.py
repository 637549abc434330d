"""The writer that turns a `Site` into a scenario directory."""

import json
from bisect import bisect
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from lxml import etree

from traffic_rl.importers.counts.times import HOUR_S
from traffic_rl.importers.demand import sample_counted_vehicles, sample_synthetic_vehicles, write_demand
from traffic_rl.importers.link_table import build_link_table
from traffic_rl.importers.matched_counts import Interval
from traffic_rl.importers.network_file import install_plans
from traffic_rl.importers.pedestrians import sample_counted_pedestrians
from traffic_rl.importers.site import Site
from traffic_rl.importers.timing_sheet import write_timing_sheet
from traffic_rl.scenario.plans import Plan
from traffic_rl.scenario.xml_writer import create_element, write_xml
from traffic_rl.tables import write_table

CONFIG_FILE_NAME = "scenario.sumocfg"
_NETWORK_FILE_NAME = "scenario.net.xml"
_ROUTES_FILE_NAME = "scenario.rou.xml"
_NOTES_FILE_NAME = "about.json"
_PEAK_DURATION_S = 900
_PEAK_SEARCH_STEP_S = 60

type Retimer = Callable[[list[str], Interval], Mapping[str, Plan]]
"""Takes signal ids and an interval of the written scenario, and returns the plans of those signals retimed for it."""


class ScenarioWriter:
    """Writes `site` to `output_directory`. Call `write_network`, `write_demand`, `write_plans` and `write_notes`.

    Args:
        site: The description to write.
        output_directory: An existing, empty directory.
        temporary_directory: For the intermediate files of SUMO's tools.
    """

    def __init__(self, site: Site, output_directory: Path, temporary_directory: Path) -> None:
        self._site = site
        self._output_directory = output_directory
        self._temporary_directory = temporary_directory
        self._network_path = output_directory / _NETWORK_FILE_NAME
        self._notes = [*_describe_plans(site), *site.notes]

    def write_network(self) -> None:
        site = self._site
        site.network_path.move(self._network_path)
        install_plans(self._network_path, site.plans.values() if site.has_draft_plans else site.sheet_plans)

    def write_demand(self, seed: int) -> Interval:
        """Write the route file and the configuration, and return the 15 minutes with the most vehicle departures."""
        demand = self._site.demand
        counts = self._site.counts
        if demand:
            trips = demand.vehicles
            period = demand.period
        else:
            trips = self._sample_trips(seed)
            period = (counts.begin_s, counts.end_s) if counts else (0, HOUR_S)
        write_demand(self._output_directory / _ROUTES_FILE_NAME, trips, demand.vehicle_types if demand else ())
        _write_config(self._output_directory / CONFIG_FILE_NAME, period)
        departures_s = [float(trip.attrib["depart"]) for trip in trips if trip.tag == "vehicle"]
        return _find_peak_interval(departures_s, period)

    def write_plans(self, retime_plans: Retimer, peak_interval: Interval) -> None:
        """Retime any draft plans for `peak_interval`, and write timing.csv and links.csv."""
        site = self._site
        plans = dict(site.plans)
        if site.has_draft_plans and site.untimed_signals:
            plans.update(retime_plans(site.untimed_signals, peak_interval))
            install_plans(self._network_path, plans.values())
        write_timing_sheet(self._output_directory / "timing.csv", plans.values())
        write_table(build_link_table(site.graph), self._output_directory / "links.csv")

    def write_notes(self, extra_notes: Iterable[str] = ()) -> None:
        """Write the notes of the site and of the previous steps, then `extra_notes`, without duplicates."""
        notes = list(dict.fromkeys([*self._notes, *extra_notes]))
        text = json.dumps({"notes": notes}, indent=2, ensure_ascii=False)
        (self._output_directory / _NOTES_FILE_NAME).write_text(text + "\n", encoding="utf-8")

    def _sample_trips(self, seed: int) -> list[etree._Element]:
        graph = self._site.graph
        counts = self._site.counts
        if counts is None:
            vehicles = sample_synthetic_vehicles(graph, seed)
            self._notes.append(
                f"The demand is invented: {len(vehicles):,} random car trips in one hour, and no pedestrians. "
                "Give counts for a real study."
            )
            return vehicles
        self._notes += counts.notes
        vehicles = sample_counted_vehicles(graph, counts, seed, self._temporary_directory)
        persons = sample_counted_pedestrians(graph.network, counts, seed, self._notes)
        signal_ids = set(graph.signal_ids.values())
        if uncounted_ids := signal_ids - {item.movement.intersection.id for item in counts.movements}:
            self._notes.append(
                f"{len(uncounted_ids)} of the {len(signal_ids)} signals had no counts. Only traffic on its "
                "way to or from a counted junction passes there, and its turns there are invented."
            )
        return vehicles + persons


def read_notes(scenario_directory: Path) -> tuple[str, ...]:
    return tuple(json.loads((scenario_directory / _NOTES_FILE_NAME).read_bytes())["notes"])


def _describe_plans(site: Site) -> list[str]:
    notes = []
    subject = "The signal plans"
    if site.timing_sheet_path:
        sheet_count = len(site.sheet_plans)
        notes.append(
            f"The plans of {sheet_count} of the {sheet_count + len(site.untimed_signals)} signals "
            f"come from the timing sheet {site.timing_sheet_path.name}."
        )
        subject = "The other signal plans"
    if site.untimed_signals:
        notes.append(f"{subject} {site.plan_origin}")
    return notes


def _write_config(path: Path, period: Interval) -> None:
    def create_section(name: str, options: Mapping[str, str | int]) -> etree._Element:
        return create_element(name, {}, [create_element(option, {"value": value}) for option, value in options.items()])

    begin_s, end_s = period
    sections = [
        create_section("input", {"net-file": _NETWORK_FILE_NAME, "route-files": _ROUTES_FILE_NAME}),
        create_section("time", {"begin": begin_s, "end": end_s}),
    ]
    write_xml(path, create_element("configuration", {}, sections))


def _find_peak_interval(departures_s: list[float], period: Interval) -> Interval:
    """Return the busiest 15 minutes, for which plans are usually timed. The whole period is much slower to retime."""
    begin_s, end_s = period
    departures_s = sorted(departures_s)
    start_s = max(
        range(begin_s, max(end_s - _PEAK_DURATION_S, begin_s) + 1, _PEAK_SEARCH_STEP_S),
        key=lambda time_s: bisect(departures_s, time_s + _PEAK_DURATION_S) - bisect(departures_s, time_s),
    )
    return start_s, min(start_s + _PEAK_DURATION_S, end_s)
