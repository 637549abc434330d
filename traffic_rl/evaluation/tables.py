"""Aggregate the episodes' tables into the tables that an evaluation saves."""

from collections.abc import Mapping

import pandas as pd

from traffic_rl.env.layout import SignalLayout
from traffic_rl.evaluation.episodes import get_edge_index
from traffic_rl.evaluation.fairness import compare_groups
from traffic_rl.evaluation.junctions import compare_junctions, compare_movements, compute_episode_means, label_movements
from traffic_rl.evaluation.plot_data import build_corridor_tables, build_road_table
from traffic_rl.evaluation.statistics import summarize_episodes


def build_result_tables(layout: SignalLayout, raw_tables: Mapping[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    """Return the tables to save, by name. `raw_tables` is the result of `evaluate_episodes` for detailed episodes."""
    episodes = raw_tables["episodes"]
    edge_index = get_edge_index(layout)
    episode_counts = episodes[~episodes.crashed].groupby("controller").size()
    movements = label_movements(raw_tables["movement_episodes"], edge_index)
    tables = {
        "episodes": episodes,
        "summary": summarize_episodes(episodes),
        "violations": raw_tables["violations"],
        "delay_distribution": _aggregate_percentiles(raw_tables["distributions"]),
        "queues": _aggregate_queues(raw_tables["queues"], episode_counts),
        "groups": compare_groups(raw_tables["road_users"], movements),
    }
    if len(movements):
        tables["movement_episodes"] = movements
        tables["movements"] = compare_movements(movements, episode_counts)
        tables["junctions"] = compare_junctions(movements, edge_index, episode_counts)
        tables["roads"] = build_road_table(edge_index)
    if len(raw_tables.get("trace", ())):
        tables |= build_corridor_tables(edge_index, raw_tables["turns"], raw_tables["trace"], raw_tables["states"])
    return tables


def _aggregate_percentiles(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.drop(columns="seed").groupby(["scenario", "controller", "percentile"], sort=False).mean().reset_index()


def _aggregate_queues(rows: pd.DataFrame, episode_counts: pd.Series) -> pd.DataFrame:
    """Return the means over seeds. An episode ends early only with an empty network, so its later queues are zero."""
    sums = rows.drop(columns="seed").groupby(["scenario", "controller", "time_s"], sort=False).sum()
    return compute_episode_means(sums, episode_counts).reset_index()
