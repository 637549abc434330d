"""A site from an existing SUMO network."""

from pathlib import Path

from traffic_rl.errors import InputError
from traffic_rl.importers.count_matching import CountSelection, match_counts
from traffic_rl.importers.network_file import copy_network
from traffic_rl.importers.road_graph import RoadGraph
from traffic_rl.importers.site import Site, require_signal
from traffic_rl.scenario.projection import Projection


def import_sumo_network(
    path: Path, count_selection: CountSelection | None, left_hand: bool, temporary_directory: Path
) -> Site:
    """Return the site of the network in `path`, with the network's programs as its plans.

    Args:
        path: A ``.net.xml`` file, plain or gzipped.
        count_selection: The counts to match, if any.
        left_hand: If true, the network must be built for left-hand traffic.
        temporary_directory: Receives the site's network file.
    """
    network_path = temporary_directory / "imported.net.xml"
    network = copy_network(path, network_path)
    graph = RoadGraph(network)
    require_signal(graph, path)
    counts = None
    notes = []
    if count_selection:
        counts = match_counts(count_selection, graph, map_nodes={})
        if not Projection(network.location).is_defined:
            notes.append(f"{path.name} has no geographic projection, so north was taken to be up.")
    if left_hand and not network.left_hand:
        raise InputError(f"{path} is built for right-hand traffic. Drop --left-hand, which is for maps.")
    return Site(
        network_path=network_path,
        graph=graph,
        plans={plan.signal: plan for plan in network.plans},
        has_draft_plans=False,
        plan_origin=f"are those in {path.name}. If netconvert guessed them, they are not the city's.",
        counts=counts,
        notes=tuple(notes),
    )
