"""Compare `webster` with the scenario's own plan, and with SUMO's tlsCycleAdaptation.py and tlsCoordinator.py.

python benchmarks/retiming.py [--scenarios cologne1,cologne8] [--seeds 1-10] [--workers 2]
"""

import tempfile
from dataclasses import replace
from pathlib import Path

import click
import pandas as pd
from scipy.stats import gmean, sem, t

from traffic_rl.control.episode_runner import evaluate_mean_delay
from traffic_rl.control.factory import build_controller_specs
from traffic_rl.control.protocol import ControllerSpec
from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.options import load_layout
from traffic_rl.errors import InputError
from traffic_rl.process_pool import ProcessPool
from traffic_rl.scenario.plans import read_plan
from traffic_rl.scenario.sumo_tools import run_program
from traffic_rl.scenario.xml_reader import iter_root_children
from traffic_rl.seeds import TUNING_SEEDS, parse_seeds
from traffic_rl.tables import write_table

SCENARIOS = "cologne1,cologne3,cologne8,ingolstadt1,ingolstadt7,ingolstadt21,grid4x4,arterial4x4,flow-grid0,flow-grid1"
TOOL_SETTINGS = {"sumo-tools": [], "sumo-tools-unified": ["--unified-cycle"]}
"""The coordinator needs a common cycle to do much, so the tools run both with and without one."""


def retime_with_sumo_tools(layout: SignalLayout, label: str) -> ControllerSpec:
    """Retime with the whole demand, routed by duarouter, and the same minimum green as `webster`."""
    scenario = layout.scenario
    network = ["--net-file", str(scenario.inputs["net-file"][0])]
    demand = ["--route-files", ",".join(map(str, scenario.inputs["route-files"]))]
    period = ["--begin", f"{scenario.begin_s:g}", "--end", f"{scenario.end_s:g}"]
    yellow_s = max(model.clearances.yellow_s.max() for model in layout.signals)
    timing = ["--yellow-time", f"{yellow_s:.0f}", "--min-green", f"{layout.timing.min_green:.0f}"]
    with tempfile.TemporaryDirectory() as temporary_directory:
        routes, splits, offsets = (
            Path(temporary_directory, name) for name in ("all.rou.xml", "splits.xml", "offsets.xml")
        )
        run_program(
            "duarouter", [*network, *demand, *period, "--seed", str(TUNING_SEEDS[0]), "-X", "never", "-o", routes]
        )
        run_program(
            "tlsCycleAdaptation.py", [*network, "-r", routes, *period[:2], *timing, *TOOL_SETTINGS[label], "-o", splits]
        )
        run_program("tlsCoordinator.py", [*network, "-r", routes, "-a", splits, "-o", offsets])
        plans = {model.signal.id: model.plan for model in layout.signals}
        plans |= {plan.signal: plan for plan in map(read_plan, iter_root_children(splits, "plan"))}
        for offset_plan in map(read_plan, iter_root_children(offsets, "plan")):
            plans[offset_plan.signal] = replace(plans[offset_plan.signal], offset_s=offset_plan.offset_s)
    return ControllerSpec(label, programs={name: [plan] for name, plan in plans.items()})


def compare_plans(name: str, seeds: list[int], workers: int | None) -> pd.DataFrame:
    """Return the mean delay by controller, and its paired difference from `fixed` with the 95% half-width."""
    layout = load_layout(name)
    controllers = build_controller_specs(["fixed", "webster"], layout, workers)
    for label in TOOL_SETTINGS:
        try:
            controllers.append(retime_with_sumo_tools(layout, label))
        except InputError as error:
            click.echo(f"{name} has no row for {label}: {str(error).partition(':')[0]}.")
    with ProcessPool(layout, workers) as pool:
        delays_s = pd.DataFrame(
            {spec.label: pool.map_tasks(evaluate_mean_delay, [(spec, seed) for seed in seeds]) for spec in controllers}
        )
    changes_s = delays_s.sub(delays_s["fixed"], axis=0)
    columns = {
        "scenario": name,
        "seeds": len(seeds),
        "mean_delay_s": delays_s.mean(),
        "ratio_to_fixed": delays_s.mean() / delays_s["fixed"].mean(),
        "change_s": changes_s.mean(),
        "change_ci95_s": changes_s.apply(sem) * t.ppf(0.975, len(seeds) - 1),
    }
    return pd.DataFrame(columns).rename_axis("controller").reset_index()


@click.command(help=__doc__)
@click.option("--scenarios", default=SCENARIOS)
@click.option("--seeds", default="1-10")
@click.option("--workers", type=int)
@click.option("--out", type=Path, default="results/benchmark/retiming.csv")
def main(scenarios: str, seeds: str, workers: int | None, out: Path) -> None:
    tables = []
    for name in scenarios.split(","):
        tables.append(compare_plans(name, parse_seeds(seeds), workers))
        click.echo(tables[-1].round(2).to_string(index=False))
    table = pd.concat(tables).set_index(["scenario", "controller"]).reset_index()
    out.parent.mkdir(parents=True, exist_ok=True)
    write_table(table.round(3), out)
    ratios = table.pivot(index="scenario", columns="controller", values="ratio_to_fixed")
    ratios["better of the tools' two"] = ratios[list(TOOL_SETTINGS)].min(axis=1)
    means = {"all scenarios": ratios.apply(gmean), "where the tools ran": ratios.dropna().apply(gmean)}
    click.echo(f"Geometric mean of the ratio to fixed:\n{pd.DataFrame(means).round(3)}")


if __name__ == "__main__":
    main()
