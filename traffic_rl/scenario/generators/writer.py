"""Write the files of a generated scenario."""

import json
from collections.abc import Sequence
from pathlib import Path

from lxml import etree

from traffic_rl.scenario.xml_writer import create_element, write_xml


def write_scenario(
    output_directory: Path,
    network: etree._Element,
    demand: Sequence[etree._Element],
    end_s: float,
    notes: Sequence[str],
    jitter_s: float = 0,
) -> Path:
    """Write a plain SUMO scenario with relative paths, and return the path of its .sumocfg.

    SUMO delays each departure by a seeded random time of up to `jitter_s`.
    """
    output_directory.mkdir(parents=True, exist_ok=True)
    input_files = {"net-file": "scenario.net.xml", "route-files": "scenario.rou.xml"}
    write_xml(output_directory / input_files["net-file"], network)
    # SUMO skips flows that are not sorted by begin. Types and routes, which have no begin, must precede them.
    sorted_demand = sorted(demand, key=lambda element: float(element.get("begin", -1)))
    write_xml(output_directory / input_files["route-files"], create_element("routes", {}, sorted_demand))
    (output_directory / "about.json").write_text(json.dumps({"notes": list(notes)}, indent=2) + "\n", encoding="utf-8")
    options_by_section = {"input": input_files, "time": {"begin": "0", "end": f"{end_s:g}"}}
    if jitter_s:
        options_by_section["processing"] = {"random-depart-offset": f"{jitter_s:g}"}
    sections = [
        create_element(section, {}, [create_element(option, {"value": value}) for option, value in options.items()])
        for section, options in options_by_section.items()
    ]
    config_path = output_directory / "scenario.sumocfg"
    write_xml(config_path, create_element("configuration", {}, sections))
    return config_path
