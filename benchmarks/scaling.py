"""How sampling grows with a second worker, and how many workers one learner can serve.

python benchmarks/scaling.py        # needs two idle cores; writes results/benchmark/scaling.csv
"""

import time
from contextlib import closing
from operator import methodcaller
from pathlib import Path

import click
import pandas as pd

from traffic_rl.control.learned import load_named_policy
from traffic_rl.env.options import load_layout
from traffic_rl.tables import write_table
from traffic_rl.training.cluster import local_ray
from traffic_rl.training.ppo.trainer import PPOTrainer
from traffic_rl.training.scenario_bundle import BundleScenarioSampler
from traffic_rl.training.settings import Settings

_DECISIONS_PER_REQUEST = 2048


def measure_sampling_rate(trainer: PPOTrainer, workers: list[int], seconds: float) -> dict[str, float]:
    """Sample on `workers` without learning. Each worker's rate is measured up to its last result."""
    group = trainer.algorithm.env_runner_group
    request = methodcaller("sample", weights=trainer.get_policy().weights, decision_count=_DECISIONS_PER_REQUEST)
    totals = pd.DataFrame(0.0, workers, ["simulated_s", "decisions", "wall_s"])
    busy_workers = set(workers)
    started_s = time.monotonic()
    group.foreach_env_runner_async(request, "timed", remote_worker_ids=workers)
    while busy_workers:
        for worker, fragments in group.fetch_ready_async_reqs(tags="timed", timeout_seconds=0.005):
            totals.loc[worker, "simulated_s"] += sum(fragment.simulated_s for fragment in fragments)
            totals.loc[worker, "decisions"] += sum(fragment.decision_count for fragment in fragments)
            totals.loc[worker, "wall_s"] = time.monotonic() - started_s
            if time.monotonic() - started_s < seconds:
                group.foreach_env_runner_async(request, "timed", remote_worker_ids=[worker])
            else:
                busy_workers.remove(worker)
    return {f"{name}_per_s": (totals[name] / totals.wall_s).sum() for name in ("simulated_s", "decisions")}


@click.command()
@click.option("--scenario", default="cologne8", show_default=True)
@click.option("--seconds", default=15.0, show_default=True, help="For each number of workers.")
@click.option("--out", default="results/benchmark/scaling.csv", type=click.Path(path_type=Path), show_default=True)
def main(scenario: str, seconds: float, out: Path) -> None:
    settings = Settings()
    with local_ray(2), closing(PPOTrainer(BundleScenarioSampler([load_layout(scenario)]), settings, 2, [0])) as trainer:
        trainer.set_state(load_named_policy("pretrained").weights)
        measure_sampling_rate(trainer, [1, 2], 0)  # Both load SUMO and the scenario.
        rows = [
            {"workers": len(workers), **measure_sampling_rate(trainer, workers, seconds)} for workers in ([1], [1, 2])
        ]
        # The learner runs in this thread, and sleeps while it waits for samples.
        before_s = time.thread_time()
        decision_count = sum(
            trainer.train_iteration(settings.learning_rate, pause_sampling=True).decision_count for _ in range(2)
        )
        learned_per_s = decision_count / (time.thread_time() - before_s)
    table = pd.DataFrame(rows)
    table.insert(0, "scenario", scenario)
    table["speed_up"] = table.simulated_s_per_s / table.simulated_s_per_s[0]
    table["learned_decisions_per_s"] = learned_per_s
    table["workers_per_learner"] = learned_per_s / table.decisions_per_s[0]
    out.parent.mkdir(parents=True, exist_ok=True)
    write_table(table.round(2), out)
    print(table.round(2).to_string(index=False))


if __name__ == "__main__":
    main()
