"""Wall seconds per simulated hour, beside plain SUMO and sumo-rl with RLlib PPO, in one run.

python benchmarks/speed.py      # needs two idle cores; writes results/benchmark/speed.csv and speed.png
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import click
import pandas as pd
from matplotlib.figure import Figure
from peer import DECISION_INTERVAL_S, PEER_LABEL, create_peer_env, train_peer
from pettingzoo import ParallelEnv

import traffic_rl
from traffic_rl.control.factory import build_controller_specs
from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.options import load_layout
from traffic_rl.evaluation.comparison import preload_libraries
from traffic_rl.evaluation.episodes import EpisodeSpec, evaluate_episode
from traffic_rl.process_pool import ProcessPool
from traffic_rl.scenario.sumo_tools import run_program
from traffic_rl.simulation.config import SimulationConfig, build_sumo_arguments
from traffic_rl.tables import write_table


def measure_median_s(run_episode: Callable[[int], object]) -> float:
    times_s = []
    for seed in range(1, 8):
        started_s = time.monotonic()
        run_episode(seed)
        times_s.append(time.monotonic() - started_s)
    return median(times_s)


def run_cyclic_episode(env: ParallelEnv, layout: SignalLayout, seed: int) -> None:
    """Run one episode in which each signal requests its next stage every 20 s."""
    env.reset(seed=seed)
    for time_s in range(0, int(layout.scenario.end_s - layout.scenario.begin_s), DECISION_INTERVAL_S):
        env.step(dict(zip(layout.ids, (time_s // 20 % layout.stage_counts).tolist(), strict=True)))
    env.close()


def train_from_random_weights(scenario: str, out: Path) -> tuple[float, float]:
    """Return the wall time of a short training command with the peer's timing, and the delay that it reaches."""
    timing = ["--decision-interval", str(DECISION_INTERVAL_S), "--yellow", "3"]
    command = ["train", scenario, "--from", "scratch", "--minutes", "0.3", "--workers", "1", "--out", str(out), *timing]
    started_s = time.monotonic()
    subprocess.run([sys.executable, "-m", "traffic_rl", *command], check=True, capture_output=True)
    wall_s = time.monotonic() - started_s
    options = {"decision_interval": DECISION_INTERVAL_S, "yellow": 3, "out": out / "evaluation", "report": False}
    return wall_s, traffic_rl.evaluate(scenario, [out], "1-10", **options).episodes.mean_delay_s.mean()


@click.command(help=__doc__)
@click.option("--scenario", default="cologne8", show_default=True)
@click.option(
    "--seconds",
    default=45.0,
    type=click.FloatRange(40),
    show_default=True,
    help="How long our training runs. The peer's gets half.",
)
@click.option("--out", type=Path, default="results/benchmark", show_default=True)
def main(scenario: str, seconds: float, out: Path) -> None:
    layout = load_layout(scenario)
    hours = (layout.scenario.end_s - layout.scenario.begin_s) / 3600
    times_s = {}
    with tempfile.TemporaryDirectory() as name, ProcessPool(layout, 1, preload_libraries) as pool:
        directory = Path(name)
        plain_s = measure_median_s(
            lambda seed: run_program("sumo", build_sumo_arguments(layout.scenario, SimulationConfig(seed), directory))
        )
        times_s["plain SUMO"] = plain_s / hours
        for controller in build_controller_specs(["fixed", "greedy", "lookahead", "pretrained"], layout):
            episode_s = measure_median_s(
                lambda seed, spec=controller: pool.map_tasks(evaluate_episode, [EpisodeSpec(spec, seed, detailed=True)])
            )
            times_s[f"evaluating {controller.label}"] = episode_s / hours
        parallel_env = traffic_rl.parallel_env(scenario, decision_interval=DECISION_INTERVAL_S, yellow=3)
        for label, env in (("parallel_env", parallel_env), ("sumo-rl", create_peer_env(scenario))):
            times_s[f"stepping {label}"] = measure_median_s(partial(run_cyclic_episode, env, layout)) / hours
        options = {"workers": 1, "decision_interval": DECISION_INTERVAL_S}
        rows = traffic_rl.train(scenario, seconds / 60, out=directory / "tuned", **options).progress
        # An iteration that ends in a validation is not training time.
        learning = rows[["wall_s", "simulated_s"]].diff()[rows.validation_delay_s.isna()]
        times_s["training"] = learning.wall_s.sum() * 3600 / learning.simulated_s.sum()
        totals = rows[["wall_s", "simulated_s"]].diff().sum()
        times_s["training, with its validations"] = totals.wall_s * 3600 / totals.simulated_s
        training_s, delay_s = train_from_random_weights(scenario, directory / "untrained")
    times_s[f"training, {PEER_LABEL}"] = train_peer(scenario, seconds / 2, 1)[0]
    table = pd.DataFrame({"scenario": scenario, "job": list(times_s), "wall_s_per_hour": list(times_s.values())})
    table["times_plain_sumo"] = table.wall_s_per_hour / times_s["plain SUMO"]
    out.mkdir(parents=True, exist_ok=True)
    write_table(table.round(3), out / "speed.csv")
    start = pd.DataFrame({"scenario": [scenario], "wall_s": training_s, "mean_delay_s": delay_s})
    write_table(start.round(2), out / "from_scratch.csv")
    figure = Figure((7, 3.2), layout="constrained")
    axes = figure.subplots()
    axes.bar_label(axes.barh(table.job, table.wall_s_per_hour, color="#0072b2"), fmt="%.2f", padding=2)
    axes.set(xlabel=f"Wall seconds per simulated hour of {scenario}")
    axes.invert_yaxis()
    figure.savefig(out / "speed.png", dpi=100)
    click.echo(
        f"{table.round(2).to_string(index=False)}\nFrom scratch: {delay_s:.1f} s of delay after {training_s:.0f} s"
    )


if __name__ == "__main__":
    main()
