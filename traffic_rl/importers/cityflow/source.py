"""A site from a CityFlow roadnet file and flow file."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from lxml import etree

from traffic_rl.errors import InputError
from traffic_rl.importers.cityflow.checks import validate_roadnet
from traffic_rl.importers.cityflow.demand import MIN_HEADWAY_S, convert_flows
from traffic_rl.importers.cityflow.network import NETCONVERT_OPTIONS, RoadnetConverter
from traffic_rl.importers.cityflow.plans import MIN_ALL_RED_S, ConvertedPlan, convert_plan
from traffic_rl.importers.cityflow.reader import OPEN_END_TIME, Flow, read_flows, read_roadnet
from traffic_rl.importers.road_graph import RoadGraph
from traffic_rl.importers.site import Site, StatedDemand
from traffic_rl.scenario.generators.network import apply_plans, parse_bit_set, run_netconvert
from traffic_rl.scenario.network import Network
from traffic_rl.scenario.network_reader import read_network
from traffic_rl.scenario.xml_writer import write_xml

_MAX_LISTED_ITEMS = 8


def import_cityflow(roadnet_path: Path, flow_path: Path, temporary_directory: Path) -> Site:
    """Return the site of a CityFlow data set, with its light phases as plans and its flows as demand.

    Args:
        roadnet_path: The roadnet file.
        flow_path: The flow file.
        temporary_directory: Receives the site's network file.
    """
    roadnet = read_roadnet(roadnet_path)
    validate_roadnet(roadnet, roadnet_path)
    flows = read_flows(flow_path)
    converter = RoadnetConverter(roadnet)
    demand = convert_flows(flows, roadnet, converter.edge_ids, flow_path)

    # netconvert runs twice: to find the foes, and then to derive the right of way from the plans.
    network_path = temporary_directory / "imported.net.xml"
    draft = run_netconvert(converter.build_netconvert_inputs(), NETCONVERT_OPTIONS)
    write_xml(network_path, draft)
    draft_network = read_network(network_path)
    _check_connections(converter, draft_network, roadnet_path)
    converted_plans = _convert_plans(converter, draft, draft_network)
    plans = {signal_id: converted.plan for signal_id, converted in converted_plans.items()}
    write_xml(network_path, apply_plans(draft, list(plans.values()), NETCONVERT_OPTIONS))
    return Site(
        network_path=network_path,
        graph=RoadGraph(read_network(network_path)),
        plans=plans,
        has_draft_plans=False,
        plan_origin=(
            f"are the light phases of {roadnet_path.name}, with their order and times. CityFlow has no yellow, so a "
            "yellow and an all-red were added wherever a green ends. They follow ITE, unless a note says otherwise."
        ),
        counts=None,
        notes=(
            *_describe_plans(converted_plans),
            *_describe_network(converter),
            *_describe_demand(flows, demand, flow_path),
        ),
        demand=demand,
    )


def _check_connections(converter: RoadnetConverter, network: Network, path: Path) -> None:
    """Raise `InputError` unless the connections of `network` are exactly the lane links of the roadnet in `path`."""
    expected_pairs = {
        connection.lane_ids
        for intersection in converter.roadnet.real_intersections
        for connection in converter.map_connections(intersection)
    }
    actual_pairs = {
        (link.source, link.target) for link in network.connections if network.get_edge(link.source).is_normal
    }
    if differences := expected_pairs ^ actual_pairs:
        source, target = (network.lanes[lane_id].edge for lane_id in min(differences))
        raise InputError(
            f"{path}: netconvert cannot build the lane links from road {source!r} to {target!r} as stated. "
            "Check the points of these roads."
        )


def _convert_plans(converter: RoadnetConverter, draft: etree._Element, network: Network) -> dict[str, ConvertedPlan]:
    """Return the plan of each signal by its id. `draft` is the XML of `network`."""
    junctions = {junction.get("id"): junction for junction in draft.iterfind("junction[@type='traffic_light']")}
    plans = {}
    for intersection in converter.roadnet.intersections:
        if intersection.is_signalised:
            signal = network.signals[converter.junction_ids[intersection.id]]
            responses = [parse_bit_set(request.attrib["response"]) for request in junctions[signal.id].iter("request")]
            connections = converter.map_connections(intersection)
            plans[signal.id] = convert_plan(intersection, connections, signal, network, responses)
    return plans


def _describe_plans(plans: Mapping[str, ConvertedPlan]) -> Iterator[str]:
    if count := sum(plan.has_transition_phase for plan in plans.values()):
        yield (
            f"At {count} of the {len(plans)} signals the file has a short transition phase, which serves only "
            "movements that continue, such as right turns. It is not a stage: its time is that of the yellow plus "
            f"the all-red at every change, with an all-red of at least {MIN_ALL_RED_S} s."
        )
    if any("g" in phase.state for converted in plans.values() for phase in converted.plan.phases):
        yield (
            "Where a phase serves conflicting movements, right turns yield to all others, and left turns to through "
            "traffic."
        )
    if signal_ids := [signal_id for signal_id, plan in plans.items() if plan.has_conflicting_throughs]:
        yield f"A phase serves conflicting through movements, so one of them yields, at: {_format_list(signal_ids)}."
    if signal_ids := [signal_id for signal_id, plan in plans.items() if plan.has_unserved_links]:
        yield f"Some movements are in no phase, so their vehicles wait for ever, at: {_format_list(signal_ids)}."


def _describe_network(converter: RoadnetConverter) -> Iterator[str]:
    if junction_ids := [
        converter.junction_ids[intersection.id]
        for intersection in converter.roadnet.real_intersections
        if intersection.road_links and not intersection.is_signalised
    ]:
        yield f"These intersections have no phases that alternate, and are unsignalised: {_format_list(junction_ids)}."
    id_pairs = [*converter.junction_ids.items(), *converter.edge_ids.items()]
    if changes := [f"{source_id!r} is {sumo_id}" for source_id, sumo_id in id_pairs if source_id != sumo_id]:
        yield f"Characters that SUMO forbids in ids were replaced: {_format_list(changes)}."


def _describe_demand(flows: Sequence[Flow], demand: StatedDemand, path: Path) -> Iterator[str]:
    yield (
        f"The demand is the {len(demand.vehicles):,} vehicles of {path.name}, with their routes, departure times and "
        "parameters. They drive by SUMO's models, so results are not comparable with those of the CityFlow simulator."
    )
    if count := sum(flow.end_time == OPEN_END_TIME for flow in flows):
        yield f"Flows without an end time ({count:,}) stop at the end of the period, at {demand.period[1]:,} s."
    if any(flow.vehicle.headway_time < MIN_HEADWAY_S for flow in flows):
        yield f"Each headwayTime under SUMO's step of {MIN_HEADWAY_S:g} s was raised to that, to prevent collisions."


def _format_list(items: Sequence[str]) -> str:
    omitted_count = len(items) - _MAX_LISTED_ITEMS
    return ", ".join(items[:_MAX_LISTED_ITEMS]) + (f" and {omitted_count:,} more" if omitted_count > 0 else "")
