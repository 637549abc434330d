"""Wall time of every command and Python entry point, on a small and a large town that nothing was tuned on.

python benchmarks/commands.py      # needs two idle cores and xvfb-run; writes results/benchmark/commands.csv

Each town is built from a synthetic map and count sheet. Every job runs in a new process, so imports are included.
"""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

import click
import pandas as pd

from traffic_rl.tables import write_table

STREET_COUNTS = {"small": 1, "large": 6}
"""The number of street_count in each direction. Every crossing has a signal."""
_RUN_EPISODE = "env.reset(seed=1); [env.step({}) for _ in range(900)]"
JOBS = {
    "scenarios": "traffic-rl scenarios",
    "build --osm --counts": "traffic-rl build --osm town.osm --counts counts.csv --out site",
    "build --grid": "traffic-rl build --grid {street_count}x{street_count}",
    "plain SUMO, one episode": "sumo -c site/scenario.sumocfg --no-step-log -X never",
    "inspect": "traffic-rl inspect site",
    "evaluate": "traffic-rl evaluate site --controllers fixed,pretrained --seeds 1-2 --out study",
    "report": "traffic-rl report study",
    "stress": "traffic-rl stress site --controllers pretrained --seeds 1",
    "train": "traffic-rl train site --minutes 0.25",
    "run": "traffic-rl run site --minutes 0.25 --controllers fixed --seeds 1-2",
    "tune": "traffic-rl tune experiment.yaml",
    "watch": "xvfb-run -a traffic-rl watch site --end 7:02:00 --speed 1000",
    "import traffic_rl": "",
    "traffic_rl.evaluate": "traffic_rl.evaluate('site', 'fixed,pretrained', '1-2', report=False)",
    "parallel_env": f"env = traffic_rl.parallel_env('site'); {_RUN_EPISODE}",
    "rllib_env": f"env = traffic_rl.rllib_env('site'); {_RUN_EPISODE}",
    "gym_env": "env = traffic_rl.gym_env('site', signals='10101'); " + _RUN_EPISODE.replace("{}", "0"),
}
"""A command, or else Python code."""
_EXPERIMENT = """
scenarios: [site]
minutes: 0.1
search: grid
space: {learning_rate: [1e-4, 3e-4]}
validation_seeds: 1
controllers: [fixed]
evaluation_seeds: 1
"""


def write_town(directory: Path, street_count: int) -> None:
    """Write a map with blocks of about 220 m, and a quarter of an hour of counts at every junction."""

    def get_node_id(row: int, column: int) -> int:
        return 10000 + 100 * row + column

    def format_way(way_id: int, name: str, lanes: int, nodes: list[int]) -> str:
        tags = {"highway": "secondary", "name": name, "lanes": lanes}
        parts = [f'<nd ref="{ref}"/>' for ref in nodes] + [f'<tag k="{k}" v="{v}"/>' for k, v in tags.items()]
        return f'<way id="{way_id}">{"".join(parts)}</way>'

    signal_indices = range(1, street_count + 1)
    all_indices = range(street_count + 2)
    elements = []
    for row, column in product(all_indices, all_indices):
        tag = '<tag k="highway" v="traffic_signals"/>' if row in signal_indices and column in signal_indices else ""
        elements.append(
            f'<node id="{get_node_id(row, column)}" lat="{48 + row / 500}" lon="{11 + column / 333}">{tag}</node>'
        )
    for line in signal_indices:
        elements.append(format_way(line, f"Avenue {line}", 4, [get_node_id(line, column) for column in all_indices]))
        elements.append(format_way(100 + line, f"Street {line}", 2, [get_node_id(row, line) for row in all_indices]))
    (directory / "town.osm").write_text(f'<osm version="0.6">{"".join(elements)}</osm>')
    rows = [
        f"{get_node_id(*position)},07:00-07:15,6,30,7,5,28,8,9,85,10,8,70,11"
        for position in product(signal_indices, signal_indices)
    ]
    (directory / "counts.csv").write_text("\n".join(["id,time,NBL,NBT,NBR,SBL,SBT,SBR,EBL,EBT,EBR,WBL,WBT,WBR", *rows]))
    (directory / "experiment.yaml").write_text(_EXPERIMENT)


def measure_wall_time_s(job: str, directory: Path, street_count: int) -> float:
    is_command = job.startswith(("traffic-rl", "sumo", "xvfb-run"))
    arguments = (
        shlex.split(job.format(street_count=street_count))
        if is_command
        else ["python", "-c", f"import traffic_rl; {job}"]
    )
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "XDG_CACHE_HOME": str(directory / "cache")}
    started_s = time.monotonic()
    result = subprocess.run(arguments, cwd=directory, env=environment, capture_output=True, text=True)
    if result.returncode:
        raise click.ClickException(f"{shlex.join(arguments)} failed:\n{result.stderr}")
    return time.monotonic() - started_s


@click.command(help=__doc__)
@click.option("--out", type=Path, default="results/benchmark/commands.csv", show_default=True)
def main(out: Path) -> None:
    table = pd.DataFrame({"job": list(JOBS)}, index=list(JOBS))
    for size, street_count in STREET_COUNTS.items():
        with tempfile.TemporaryDirectory() as temporary_directory:
            write_town(Path(temporary_directory), street_count)
            for name, job in JOBS.items():
                table.loc[name, f"{size}_s"] = elapsed_s = measure_wall_time_s(
                    job, Path(temporary_directory), street_count
                )
                click.echo(f"{size}, {name}: {elapsed_s:.2f} s")
    out.parent.mkdir(parents=True, exist_ok=True)
    write_table(table.round(2), out)


if __name__ == "__main__":
    main()
