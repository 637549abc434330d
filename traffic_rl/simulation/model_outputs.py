"""The outputs that both a scenario and the evaluation request.

SUMO writes each kind of output to one file only. The evaluation takes that file, and the scenario's is derived from it.
"""

import copy
import shutil
from pathlib import Path

from lxml import etree

from traffic_rl.scenario.config import Scenario
from traffic_rl.scenario.xml_reader import iter_root_children
from traffic_rl.simulation.config import PERSONINFO_OPTION, ROUTE_OUTPUT_OPTION
from traffic_rl.simulation.simulator import LOG_OPTION

_GZIP_LEVEL = 6


def write_shared_outputs(scenario: Scenario, tripinfo_path: Path, log_path: Path, output_directory: Path) -> None:
    """Write the error log and the personinfo to `output_directory`, if `scenario` configures them."""
    if file_name := scenario.outputs.get(LOG_OPTION):
        shutil.copyfile(log_path, output_directory / file_name)
    if file_name := scenario.outputs.get(PERSONINFO_OPTION):
        root = etree.Element("tripinfos")
        elements = iter_root_children(tripinfo_path, "tripinfo")
        root.extend(copy.deepcopy(element) for element in elements if element.tag != "tripinfo")
        path = output_directory / file_name
        root.getroottree().write(path, encoding="UTF-8", compression=_get_compression_level(path))


def write_model_route_output(route_path: Path, scenario: Scenario, output_directory: Path | None) -> None:
    """Write the route output that `scenario` configures, if any, in the format that it requests.

    Args:
        route_path: The route output written with `build_route_output_settings`.
        scenario: The simulated scenario.
        output_directory: Receives the file. None discards it.
    """
    if not output_directory or ROUTE_OUTPUT_OPTION not in scenario.outputs:
        return

    def is_requested(flag: str) -> bool:
        return scenario.settings.get(f"{ROUTE_OUTPUT_OPTION}.{flag}", "false") != "false"

    tree = etree.parse(route_path)
    if not is_requested("write-unfinished"):
        for element in list(tree.iter("vehicle", "person", "container")):
            if "arrival" not in element.attrib:
                element.getparent().remove(element)
    for route in tree.iter("route"):
        edges = route.get("edges").split()
        exit_times = route.attrib.pop("exitTimes", "").split()
        indices = [index for index, edge in enumerate(edges) if is_requested("internal") or not edge.startswith(":")]
        route.set("edges", " ".join(edges[index] for index in indices))
        if is_requested("exit-times"):
            route.set("exitTimes", " ".join(exit_times[index] for index in indices if index < len(exit_times)))
    path = output_directory / scenario.outputs[ROUTE_OUTPUT_OPTION]
    tree.write(path, encoding="UTF-8", xml_declaration=True, compression=_get_compression_level(path))


def _get_compression_level(path: Path) -> int:
    return _GZIP_LEVEL if path.suffix == ".gz" else 0
