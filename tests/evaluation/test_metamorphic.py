"""Metamorphic tests: two descriptions of the same traffic give the same metrics."""

from itertools import pairwise
from pathlib import Path

import pandas as pd
import pytest
from measurement_helpers import measure_episode
from scenario_helpers import format_program, write_scenario

PERIOD_S = 400
CYCLE_S = 60
PLAN = format_program((17, "rG"), (3, "ry"), (37, "Gr"), (3, "yr"))
EPISODE_COLUMNS = ["demanded", "arrived", "mean_delay_s", "p95_delay_s", "throughput_veh_h", "mean_queue_veh"]
MOVEMENT_COLUMNS = [
    *("due_veh", "volume_veh_h", "control_delay_s", "p95_queue_veh", "volume_capacity_ratio", "arrivals_on_green_pct")
]


def evaluate_variant(
    directory: Path, edge_count: int = 1, begin_s: int = 0, reverse_demand: bool = False, options: str = ""
) -> dict[str, pd.DataFrame]:
    """Evaluate a signal whose 900 m approach, cut into `edge_count` edges, has a queue of more than 300 m."""
    names = [*(f"W{index}" for index in range(edge_count)), "C"]
    nodes = '<node id="C" x="0" y="0" type="traffic_light"/><node id="E" x="100" y="0"/>'
    nodes += '<node id="N" x="0" y="200"/><node id="S" x="0" y="-100"/>'
    nodes += "".join(f'<node id="W{i}" x="{900 * (i / edge_count - 1)}" y="0"/>' for i in range(edge_count))
    pairs = [*pairwise(names), ("C", "E"), ("N", "C"), ("C", "S")]
    edges = "".join(f'<edge id="{source}{target}" from="{source}" to="{target}"/>' for source, target in pairs)
    directory.mkdir()
    (directory / "n.con.xml").write_text(
        f'<connections><connection from="NC" to="CS"/><connection from="{names[-2]}C" to="CE"/></connections>'
    )
    departures = sorted(
        [(time_s, "main") for time_s in range(0, PERIOD_S, 2)] + [(time_s, "side") for time_s in range(1, PERIOD_S, 14)]
    )
    vehicles = [
        f'<vehicle id="{route}{time_s}" route="{route}" depart="{begin_s + time_s}" departSpeed="max"/>'
        for time_s, route in (reversed(departures) if reverse_demand else departures)
    ]
    main_route = " ".join(source + target for source, target in pairs[:-2])
    demand = f"""<vType id="DEFAULT_VEHTYPE" sigma="0" speedDev="0"/>
    <route id="main" edges="{main_route}"/><route id="side" edges="NC CS"/>{"".join(vehicles)}"""
    config = f'<begin value="{begin_s}"/><end value="{begin_s + PERIOD_S}"/>{options}'
    path = write_scenario(directory, nodes, edges, demand, PLAN, config, ["-x", "n.con.xml"])
    return measure_episode(path, warm_up=CYCLE_S)


@pytest.fixture(scope="module")
def reference(tmp_path_factory) -> dict[str, pd.DataFrame]:
    tables = evaluate_variant(tmp_path_factory.mktemp("metamorphic") / "reference")
    assert tables["movements"].p95_queue_veh.max() * 7.5 > 600
    return tables


def test_splitting_an_edge_changes_no_metric(reference, tmp_path):
    """SUMO adds 0.1 m of road at each cut, so the metrics agree closely, not exactly."""
    tables = evaluate_variant(tmp_path / "split", edge_count=9)
    for name, columns in (("episodes", EPISODE_COLUMNS), ("movements", MOVEMENT_COLUMNS)):
        pd.testing.assert_frame_equal(tables[name][columns], reference[name][columns], rtol=0.02, check_exact=False)


@pytest.mark.parametrize(
    "variant",
    [
        {"begin_s": 1500 * CYCLE_S},
        {"reverse_demand": True},
        {
            "options": """<tripinfo-output value="t.xml"/><vehroute-output value="r.xml"/><fcd-output value="f.xml"/>
            <vehroute-output.intended-depart value="true"/><vehroute-output.sorted value="true"/>
            <personinfo-output value="p.xml"/><emissions.volumetric-fuel value="true"/>"""
        },
        {"options": '<human-readable-time value="true"/><precision value="0"/><output-prefix value="my-"/>'},
    ],
    ids=["clock-shifted", "demand-reordered", "outputs-added", "output-format-changed"],
)
def test_equivalent_scenario_gives_identical_metrics(reference, tmp_path, variant):
    tables = evaluate_variant(tmp_path / "variant", **variant)
    for name in ("episodes", "movements", "junctions", "groups", "delay_distribution"):
        pd.testing.assert_frame_equal(tables[name], reference[name].assign(scenario=tables[name].scenario), atol=2e-3)
