"""A site from an OpenStreetMap file."""

from pathlib import Path

from traffic_rl.importers.count_matching import CountSelection, match_counts
from traffic_rl.importers.osm.clearance import create_draft_plans
from traffic_rl.importers.osm.converter import MapConverter
from traffic_rl.importers.osm.reader import StreetMap, read_map
from traffic_rl.importers.road_graph import RoadGraph
from traffic_rl.importers.site import Site, require_signal

_PLAN_ORIGIN = (
    "are not the city's, as a map has no timings. Their stages are guessed, with no turn on red, and their greens are "
    "retimed to the busiest 15 minutes; yellow and all-red follow ITE, and pedestrian times the MUTCD."
)


def import_map(path: Path, count_selection: CountSelection | None, left_hand: bool, temporary_directory: Path) -> Site:
    """Return the site of the map in `path`, with draft plans. Counted U-turns are added to its network.

    Args:
        path: An ``.osm`` or ``.osm.gz`` file.
        count_selection: The counts to match, if any.
        left_hand: Whether traffic keeps left.
        temporary_directory: Receives the site's network file and netconvert's intermediate files.
    """
    street_map = read_map(path)
    converter = MapConverter(street_map, left_hand, temporary_directory)
    network_path = temporary_directory / "imported.net.xml"
    graph = RoadGraph(converter.write_network(network_path))
    require_signal(graph, path)
    counts = None
    if count_selection:
        counts = match_counts(count_selection, graph, street_map.coordinates)
        if counts.missing_u_turns:
            graph = RoadGraph(converter.write_network(network_path, counts.missing_u_turns))
            counts = match_counts(count_selection, graph, street_map.coordinates)
    return Site(
        network_path=network_path,
        graph=graph,
        plans={plan.signal: plan for plan in create_draft_plans(graph.network)},
        has_draft_plans=True,
        plan_origin=_PLAN_ORIGIN,
        counts=counts,
        notes=tuple(_describe_import(street_map, left_hand, converter.list_dropped_signals(graph.network))),
    )


def _describe_import(street_map: StreetMap, left_hand: bool, dropped_signals: list[str]) -> list[str]:
    side = "left" if left_hand else "right"
    source_note = (
        f"The network was imported from {street_map.path.name} (map data © OpenStreetMap contributors, ODbL), "
        f"with traffic on the {side}. Signals are assumed to have a crossing over each arm, except on roads faster "
        "than 80 km/h."
    )
    notes = [source_note]
    if street_map.transit_modes:
        notes.append(
            f"The map's tracks and busways were left out ({', '.join(street_map.transit_modes)}), "
            "so their vehicles, level crossings and signal priority are not simulated."
        )
    if dropped_signals:
        notes.append(
            "These signals on the map were dropped, because no junction of the imported roads is near them "
            f"(a mid-block crossing, or a cross street that the map leaves out): {'; '.join(dropped_signals)}."
        )
    return notes
