"""Copying and editing of a SUMO network file."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from lxml import etree

from traffic_rl.errors import InputError
from traffic_rl.importers.bounded_xml import read_xml_bytes
from traffic_rl.scenario.geometry import parse_shape
from traffic_rl.scenario.network import Network
from traffic_rl.scenario.network_reader import EmptyNetworkError, read_network
from traffic_rl.scenario.plans import Plan, build_plan_element
from traffic_rl.scenario.street_names import unescape_street_name


def copy_network(source_path: Path, target_path: Path) -> Network:
    """Validate a user's network, write it decompressed to `target_path`, and return it."""
    target_path.write_bytes(read_xml_bytes(source_path))
    try:
        unescape_street_names(target_path)
        network = read_network(target_path)
        _validate_geometry(network)
    except EmptyNetworkError:
        raise InputError(f"{source_path} holds no SUMO edges. Give a .net.xml file; a map goes to --osm.") from None
    except InputError as error:
        raise InputError(str(error).replace(str(target_path), str(source_path))) from None
    except (etree.XMLSyntaxError, OSError, ValueError) as error:
        if isinstance(error, OSError) and error.errno:  # A storage error. lxml reports bad encodings without errno.
            raise
        cause = str(error).replace(str(target_path), source_path.name).replace(target_path.name, source_path.name)
        raise InputError(f"{source_path} is not a whole SUMO network ({cause}). Give a .net.xml file.") from None
    return network


def unescape_street_names(path: Path) -> None:
    """Remove netconvert's double escaping from the street names in the network file `path`."""
    tree = etree.parse(path)
    if b"&amp;" in path.read_bytes():
        for edge in tree.iterfind("edge[@name]"):
            edge.set("name", unescape_street_name(edge.attrib["name"]))
        tree.write(path, encoding="UTF-8", xml_declaration=True)


def install_plans(path: Path, plans: Iterable[Plan]) -> None:
    """Make each of `plans` its signal's only program in the network file, so that netedit shows what is simulated."""
    root = etree.parse(path, etree.XMLParser(remove_comments=True)).getroot()  # netconvert's comment holds paths.
    programs_by_signal = defaultdict(list)
    for program in root.iterfind("tlLogic"):
        programs_by_signal[program.get("id")].append(program)
    for plan in plans:
        first_program, *other_programs = programs_by_signal[plan.signal]
        replacement = build_plan_element(replace(plan, program=first_program.get("programID", "0")))
        etree.indent(replacement, "    ", level=1)
        replacement.tail = first_program.tail
        root.replace(first_program, replacement)
        for program in other_programs:
            root.remove(program)
    etree.ElementTree(root).write(path, encoding="UTF-8", xml_declaration=True)


def _validate_geometry(network: Network) -> None:
    """Raise `ValueError` for a malformed shape or a dangling reference, which `read_network` does not check."""
    for edge in network.edges.values():
        for outline in (edge.outline, *(lane.outline for lane in edge.lanes)):
            parse_shape(outline)
        if edge.function in ("normal", "crossing"):
            for junction_id in (edge.from_junction, edge.to_junction):
                if junction_id not in network.junctions:
                    raise ValueError(f"junction {junction_id!r} of edge {edge.id} is missing")
        is_crossing_valid = edge.crossed_edge_ids and network.edges.keys() >= set(edge.crossed_edge_ids)
        if edge.function == "crossing" and not is_crossing_valid:
            raise ValueError(f"the crossingEdges of {edge.id} are missing")
