"""Delay of every controller on the benchmark scenarios, under four timing settings.

python benchmarks/quality.py      # everything: several hours on two cores

It adds to results/benchmark/episodes.csv whatever that lacks, so it can be stopped, resumed and run in parts.
Delete the file to measure again. `trained` is `pretrained` after fine-tuning on the scenario, and `peer` is sumo-rl
with RLlib PPO.
"""

import tempfile
from pathlib import Path

import click
import numpy as np
import pandas as pd
from peer import train_peer
from standings import SETTINGS, write_standings

import traffic_rl
from traffic_rl.control.factory import build_controller_specs
from traffic_rl.control.learned import load_policy_spec
from traffic_rl.env.options import LayoutOptions, load_layout
from traffic_rl.evaluation.comparison import create_local_executor, evaluate_episodes
from traffic_rl.evaluation.episodes import EpisodeSpec
from traffic_rl.seeds import parse_seeds
from traffic_rl.tables import read_table, write_table

CITIES = "cologne1,cologne3,cologne8,ingolstadt1,ingolstadt7,ingolstadt21"
SYNTHETIC = ("grid4x4", "arterial4x4", "flow-grid0", "flow-grid1")
CONTROLLERS = "fixed,webster,actuated,max-pressure,greedy,lookahead,pretrained,trained,peer"
TRAINED_LABELS = ("trained", "peer")
KEY_COLUMNS = ["setting", "scenario", "controller", "seed"]
METRIC_COLUMNS = ["mean_delay_s", "p95_delay_s", "throughput_veh_h", "teleports", "violations", "gridlocked", "crashed"]


def measure_episodes(
    source: str, options: LayoutOptions, seeds_by_controller: dict[str, list[int]], minutes: float
) -> pd.DataFrame:
    """Return one row for each controller in `seeds_by_controller` and each of its seeds."""
    layout = load_layout(source, options)
    parts = []
    controllers = build_controller_specs([name for name in seeds_by_controller if name not in TRAINED_LABELS], layout)
    if "trained" in seeds_by_controller:
        with tempfile.TemporaryDirectory() as temporary_directory:
            traffic_rl.train(source, minutes, out=temporary_directory, **options.to_dict())
            controllers.append(load_policy_spec(temporary_directory, layout, "trained"))
    if specs := [
        EpisodeSpec(controller, seed) for controller in controllers for seed in seeds_by_controller[controller.label]
    ]:
        episodes = evaluate_episodes(layout, specs, create_local_executor(None))["episodes"]
        parts.append(episodes[["controller", "seed", *METRIC_COLUMNS]])
    if seeds := seeds_by_controller.get("peer"):
        delays_s = train_peer(source, minutes * 60, 2, seeds)[1]
        parts.append(pd.DataFrame({"controller": "peer", "seed": seeds, "mean_delay_s": delays_s}))
    rows = pd.concat(parts)
    return rows.assign(training_minutes=np.where(rows.controller.isin(TRAINED_LABELS), minutes, np.nan))


def is_default(source: str, options: LayoutOptions) -> bool:
    """Return whether the options change nothing, as a 3 s yellow does where the plans have one."""
    if set(options.to_dict()) != {"yellow"}:
        return False
    default_plans = [model.plan for model in load_layout(source).signals]
    return default_plans == [model.plan for model in load_layout(source, options).signals]


def is_applicable(setting: str, source: str, name: str) -> bool:
    return not (
        (setting == "field" and source in SYNTHETIC)
        or (name == "peer" and setting != "yellow-3")
        or (name == "trained" and setting not in ("defaults", "yellow-3"))
    )


@click.command(help=__doc__)
@click.option("--settings", default=",".join(SETTINGS), show_default=True)
@click.option("--scenarios", default=",".join([CITIES, *SYNTHETIC]), help="Catalogue names, or your own models.")
@click.option("--controllers", default=CONTROLLERS, show_default=True)
@click.option("--seeds", default="1-10", show_default=True)
@click.option("--minutes", default=5.0, show_default=True, help="Training time for `trained` and `peer`.")
@click.option("--out", type=Path, default="results/benchmark", show_default=True)
def main(settings: str, scenarios: str, controllers: str, seeds: str, minutes: float, out: Path) -> None:
    path = out / "episodes.csv"
    table = read_table(path) if path.exists() else pd.DataFrame(columns=KEY_COLUMNS)
    out.mkdir(parents=True, exist_ok=True)
    for setting in settings.split(","):
        for source in scenarios.split(","):
            key = {"setting": setting, "scenario": Path(source).stem}
            if is_default(source, SETTINGS[setting]):
                default_rows = table[(table.setting == "defaults") & (table.scenario == key["scenario"])].assign(**key)
                table = pd.concat([table, default_rows], ignore_index=True).drop_duplicates(KEY_COLUMNS)
            recorded_keys = set(table[KEY_COLUMNS].itertuples(index=False, name=None))
            seeds_by_controller = {
                name: missing
                for name in controllers.split(",")
                if is_applicable(setting, source, name)
                and (
                    missing := [seed for seed in parse_seeds(seeds) if (*key.values(), name, seed) not in recorded_keys]
                )
            }
            if seeds_by_controller:
                rows = measure_episodes(source, SETTINGS[setting], seeds_by_controller, minutes).assign(**key)
                table = pd.concat([table, rows.round(3)], ignore_index=True)
                click.echo(f"{setting} {source}: {rows.groupby('controller').mean_delay_s.mean().round(1).to_dict()}")
            write_table(table, path)
    click.echo(write_standings(read_table(path), out))


if __name__ == "__main__":
    main()
