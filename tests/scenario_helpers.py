"""Small scenarios for tests, and runners for the command line and for plain SUMO."""

import subprocess
import sys
from pathlib import Path
from tempfile import mkdtemp

from lxml import etree

from traffic_rl.control.protocol import ControllerSpec
from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.options import LayoutOptions, load_layout
from traffic_rl.evaluation.episodes import EpisodeSpec, evaluate_episode
from traffic_rl.scenario.sumo_tools import run_program

TWO_WAY_FLOWS = """<flow id="we" from="WC" to="CE" end="600" period="exp(0.15)"/>
<flow id="ns" from="NC" to="CS" end="600" period="exp(0.08)"/>"""
LEG_DIRECTIONS = {"N": (0, 1), "E": (1, 0), "S": (0, -1), "W": (-1, 0)}
DEFAULT_CONFIG = '<end value="300"/>'


def write_scenario(directory, nodes, edges, demand, additional="", config=DEFAULT_CONFIG, netconvert=()):
    """Write a scenario from XML fragments and extra `netconvert` arguments, and return the path of its .sumocfg."""
    directory = Path(directory)
    directory.mkdir(parents=True, exist_ok=True)
    (directory / "n.nod.xml").write_text(f"<nodes>{nodes}</nodes>")
    (directory / "n.edg.xml").write_text(f"<edges>{edges}</edges>")
    arguments = ["-n", "n.nod.xml", "-e", "n.edg.xml", "-o", "n.net.xml", "--no-turnarounds", "-X", "never"]
    run_program("netconvert", [*arguments, *netconvert], cwd=directory)
    (directory / "n.rou.xml").write_text(f"<routes>{demand}</routes>")
    (directory / "n.add.xml").write_text(f"<additional>{additional}</additional>")
    config_path = directory / "scenario.sumocfg"
    config_path.write_text(
        '<configuration><net-file value="n.net.xml"/><route-files value="n.rou.xml"/>'
        f'<additional-files value="n.add.xml"/>{config}</configuration>'
    )
    return config_path


def write_crossroads(
    directory,
    demand=TWO_WAY_FLOWS,
    length=200,
    lanes=1,
    one_way=False,
    kind="traffic_light",
    additional="",
    config=DEFAULT_CONFIG,
    netconvert=(),
):
    """Write a scenario with the signal C, the legs N, E, S and W, and edges such as NC and CN.

    With `one_way`, the signal has two links: NC to CS, then WC to CE.
    """
    nodes = f'<node id="C" x="0" y="0" type="{kind}"/>' + "".join(
        f'<node id="{leg}" x="{x * length}" y="{y * length}"/>' for leg, (x, y) in LEG_DIRECTIONS.items()
    )
    if one_way:
        edge_ids = ["NC", "CS", "WC", "CE"]
        Path(directory).mkdir(parents=True, exist_ok=True)
        Path(directory, "n.con.xml").write_text(
            '<connections><connection from="NC" to="CS"/><connection from="WC" to="CE"/></connections>'
        )
        netconvert = ["-x", "n.con.xml", *netconvert]
    else:
        edge_ids = [edge_id for leg in LEG_DIRECTIONS for edge_id in (f"{leg}C", f"C{leg}")]
    edges = "".join(
        f'<edge id="{edge_id}" from="{edge_id[0]}" to="{edge_id[1]}" numLanes="{lanes}" speed="13.89"/>'
        for edge_id in edge_ids
    )
    return write_scenario(directory, nodes, edges, demand, additional, config, netconvert)


def format_program(*phases, signal="C", name="own", kind="static"):
    """Return a tlLogic from `phases`, each (duration, state) or (duration, state, extra attributes)."""
    body = "".join(
        f'<phase duration="{duration_s}" state="{state}" {"".join(attributes)}/>'
        for duration_s, state, *attributes in phases
    )
    return f'<tlLogic id="{signal}" programID="{name}" type="{kind}" offset="0">{body}</tlLogic>'


def run_cli(*arguments, **subprocess_options):
    command = [sys.executable, "-m", "traffic_rl", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, **subprocess_options)


def run_existing_programs(source, options=None, **episode_spec_fields):
    """Run the model's programs with seed 1 in this process. Return the result and the path of the tripinfo."""
    layout = source if isinstance(source, SignalLayout) else load_layout(source, LayoutOptions(**(options or {})))
    output_directory = Path(mkdtemp(dir="."))
    controller = ControllerSpec("existing", has_computed_clearances=False, is_retimed=False)
    spec = EpisodeSpec(controller, 1, output_directory=output_directory, keep_sumo_output=True, **episode_spec_fields)
    return evaluate_episode(layout, spec), output_directory / "tripinfo.xml"


def read_tripinfo_delays(path):
    """Return the delay of each vehicle, independently of the product's tripinfo reader."""
    return [float(trip.get("timeLoss")) + float(trip.get("departDelay")) for trip in etree.parse(path).iter("tripinfo")]


def run_plain_sumo(config, seed, output_directory, *extra_arguments):
    """Run `config` in SUMO alone, and return the delay of each vehicle."""
    tripinfo_path = Path(output_directory) / "plain.xml"
    arguments = ["-c", config, "--seed", str(seed), "--tripinfo-output", tripinfo_path, "-X", "never"]
    arguments += [
        "--tripinfo-output.write-unfinished",
        "--tripinfo-output.write-undeparted",
        "--time-to-teleport",
        "-1",
    ]
    run_program("sumo", [*arguments, *extra_arguments])
    return read_tripinfo_delays(tripinfo_path)
