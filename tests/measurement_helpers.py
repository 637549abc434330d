"""Evaluate episodes in the test's process, which saves the start of a worker."""

from pathlib import Path

import pandas as pd

from traffic_rl.control.factory import build_controller_specs
from traffic_rl.env.options import LayoutOptions, load_layout
from traffic_rl.evaluation.comparison import evaluate_episodes
from traffic_rl.evaluation.episodes import EpisodeSpec, evaluate_episode
from traffic_rl.evaluation.tables import build_result_tables


def execute_in_process(layout, specs):
    """An `EpisodeExecutor` without workers."""
    for index, spec in enumerate(specs):
        yield index, evaluate_episode(layout, spec)


def measure_episode(config: Path, **options) -> dict[str, pd.DataFrame]:
    """Return the result tables of ``fixed`` on seed 1. SUMO's outputs go to the directory ``out`` beside `config`."""
    layout = load_layout(config, LayoutOptions(**options))
    (controller,) = build_controller_specs(["fixed"], layout)
    spec = EpisodeSpec(
        controller, 1, output_directory=config.parent / "out", keep_sumo_output=True, detailed=True, record_trace=True
    )
    return build_result_tables(layout, evaluate_episodes(layout, [spec], execute_in_process))
