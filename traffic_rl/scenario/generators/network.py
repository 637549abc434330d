"""Convert a street layout to a SUMO network. netconvert runs twice: to find conflicting links, then to add plans."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from lxml import etree

from traffic_rl.output_paths import TemporaryDirectory
from traffic_rl.scenario.generators.streets import RIGHT, Edge, StreetLayout, Turn
from traffic_rl.scenario.plans import Plan, build_plan_element
from traffic_rl.scenario.sumo_tools import run_program
from traffic_rl.scenario.xml_writer import create_element, write_xml

_SIDEWALK_WIDTH_M = 2


@dataclass(frozen=True)
class Link:
    """What one character of a signal's state controls: one lane's turn, or a crossing (`turn` is None)."""

    turn: Turn | None
    lane_index: int
    """Among the vehicle lanes, counted from the right."""
    foes: frozenset[int]
    yields_to: frozenset[int]
    crossed_edge_ids: tuple[str, ...] = ()

    @property
    def direction(self) -> str:
        return self.turn.direction if self.turn else "crossing"


def build_draft_network(layout: StreetLayout) -> etree._Element:
    """Return the SUMO network of `layout`, with netconvert's default signal plans."""
    connections = [*_iter_connection_elements(layout), *_iter_crossing_elements(layout)]
    return run_netconvert(
        {
            "node-files": create_element("nodes", {}, list(_iter_node_elements(layout))),
            "edge-files": create_element("edges", {}, list(_iter_edge_elements(layout))),
            "connection-files": create_element("connections", {}, connections),
        }
    )


def apply_plans(draft: etree._Element, plans: Sequence[Plan], options: Sequence[str] = ()) -> etree._Element:
    """Return `draft` with `plans`, from which netconvert derives the right of way and the waiting points of turns.

    `options` are further arguments for netconvert.
    """
    plan_elements = create_element("tlLogics", {}, [build_plan_element(plan) for plan in plans])
    network = run_netconvert({"sumo-net-file": draft, "tllogic-files": plan_elements}, options)
    plans_by_signal = {plan.signal: plan for plan in plans}
    for logic in network.findall("tlLogic"):  # netconvert drops a static plan's minimum greens.
        network.replace(logic, build_plan_element(plans_by_signal[logic.get("id")]))
    return network


def read_signal_links(layout: StreetLayout, network: etree._Element) -> dict[str, tuple[Link, ...]]:
    """Return each signal's links in `network`, by signal id and in the order of its state string."""
    turns = {(turn.source.edges[-1].id, turn.target.edges[0].id): turn for turn in layout.list_turns()}
    crossed_edges = {
        edge.get("id"): edge.get("crossingEdges") for edge in network.iterfind("edge[@function='crossing']")
    }
    requests = {node.get("id"): node.findall("request") for node in network.iterfind("junction[@type='traffic_light']")}
    links_by_signal: dict[str, dict[int, Link]] = defaultdict(dict)
    for connection in network.iterfind("connection[@tl]"):
        signal_id = connection.get("tl")
        link_index = int(connection.get("linkIndex"))
        request = requests[signal_id][link_index]
        links_by_signal[signal_id][link_index] = Link(
            turn=turns.get((connection.get("from"), connection.get("to"))),
            lane_index=int(connection.get("fromLane")) - _count_sidewalk_lanes(layout),
            foes=parse_bit_set(request.get("foes")),
            yields_to=parse_bit_set(request.get("response")),
            crossed_edge_ids=tuple(crossed_edges.get(connection.get("to"), "").split()),
        )
    return {
        signal_id: tuple(links[index] for index in range(len(links)))
        for signal_id, links in sorted(links_by_signal.items())
    }


def _count_sidewalk_lanes(layout: StreetLayout) -> int:
    """Return the offset from an edge's vehicle lane indices to SUMO's, in which a sidewalk is lane 0."""
    return 1 if layout.crossing_signal_ids else 0


def parse_bit_set(bits: str) -> frozenset[int]:
    """Return the link indices in a ``foes`` or ``response`` attribute, whose last bit is link 0."""
    return frozenset(index for index, bit in enumerate(reversed(bits)) if bit == "1")


def run_netconvert(inputs: dict[str, etree._Element], options: Sequence[str] = ()) -> etree._Element:
    """Return the network that netconvert builds from `inputs`, the root elements of its files by option name.

    `options` are further arguments for netconvert.
    """
    with TemporaryDirectory() as directory_name:
        directory = Path(directory_name)
        arguments = ["--output-file", "net.xml", "--no-turnarounds", "--xml-validation", "never", *options]
        for option, root in inputs.items():
            write_xml(directory / f"{option}.xml", root)
            arguments += [f"--{option}", f"{option}.xml"]
        run_program("netconvert", arguments, cwd=directory, error_prefix="netconvert cannot build the network")
        # netconvert's header comment contains the date, which would make the files of equal networks differ.
        parser = etree.XMLParser(remove_comments=True, remove_blank_text=True)
        return etree.parse(directory / "net.xml", parser).getroot()


def _iter_node_elements(layout: StreetLayout) -> Iterator[etree._Element]:
    nodes = {node.id: node for road in layout.turns for edge in road.edges for node in (edge.start, edge.end)}
    for node in nodes.values():
        node_type = "traffic_light" if node.has_signal else "priority"
        yield create_element("node", {"id": node.id, "x": f"{node.x_m:.2f}", "y": f"{node.y_m:.2f}", "type": node_type})


def _iter_edge_elements(layout: StreetLayout) -> Iterator[etree._Element]:
    for road in layout.turns:
        for edge in road.edges:
            yield create_element(
                "edge",
                {
                    "id": edge.id,
                    "from": edge.start.id,
                    "to": edge.end.id,
                    "numLanes": edge.lane_count,
                    "speed": road.street.speed_m_s,
                    "priority": road.street.priority,
                    "length": road.street.length_m,
                    "sidewalkWidth": _SIDEWALK_WIDTH_M if layout.crossing_signal_ids else None,
                    "disallow": "pedestrian",
                },
            )


def _iter_connection_elements(layout: StreetLayout) -> Iterator[etree._Element]:
    lane_offset = _count_sidewalk_lanes(layout)

    def connect_lanes(source: Edge, target: Edge, lane_pairs: Sequence[tuple[int, int]]) -> Iterator[etree._Element]:
        for source_lane, target_lane in lane_pairs:
            lanes = {"fromLane": source_lane + lane_offset, "toLane": target_lane + lane_offset}
            yield create_element("connection", {"from": source.id, "to": target.id, **lanes})

    for road, turns in layout.turns.items():
        for source, target in pairwise(road.edges):
            # A right-turn pocket is lane 0, so it shifts the indices of the other lanes.
            shift = target.pocket_turns.count(RIGHT) - source.pocket_turns.count(RIGHT)
            lane_pairs = [(min(max(lane - shift, 0), source.lane_count - 1), lane) for lane in range(target.lane_count)]
            yield from connect_lanes(source, target, lane_pairs)
        for turn in turns:
            yield from connect_lanes(road.edges[-1], turn.target.edges[0], turn.lane_pairs)


def _iter_crossing_elements(layout: StreetLayout) -> Iterator[etree._Element]:
    edge_ids_by_leg = defaultdict(list)
    for road in layout.turns:
        edge_ids_by_leg[road.end.id, road.start.id].append(road.edges[-1].id)
        edge_ids_by_leg[road.start.id, road.end.id].append(road.edges[0].id)
    for (node_id, _), edge_ids in edge_ids_by_leg.items():
        if node_id in layout.crossing_signal_ids:
            yield create_element("crossing", {"node": node_id, "edges": " ".join(edge_ids)})
