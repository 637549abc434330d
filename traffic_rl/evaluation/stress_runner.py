"""Run the episodes of a stress test."""

from collections.abc import Mapping, Sequence

import pandas as pd

from traffic_rl.control.protocol import ControllerSpec
from traffic_rl.env.layout import SignalLayout
from traffic_rl.evaluation.comparison import EpisodeExecutor, evaluate_episodes
from traffic_rl.evaluation.metrics import list_detail_columns
from traffic_rl.evaluation.stress import NOMINAL, NOMINAL_CONDITION, NOT_APPLIED, TESTED, Condition
from traffic_rl.evaluation.stress_summary import summarize_stress
from traffic_rl.progress import ProgressCallback

type _Applicability = Mapping[tuple[str, str], str]
"""The result of `Condition.get_applicability` by (condition name, controller label), in the order of the tables."""


def evaluate_nominal(
    layout: SignalLayout,
    controllers: Sequence[ControllerSpec],
    seeds: Sequence[int],
    executor: EpisodeExecutor,
    progress: ProgressCallback,
) -> dict[str, pd.DataFrame]:
    """Return the result of `evaluate_episodes` for every controller and seed under the nominal condition."""
    specs = [NOMINAL_CONDITION.create_episode_spec(controller, seed) for controller in controllers for seed in seeds]
    return evaluate_episodes(layout, specs, executor, progress, "As it is", [NOMINAL] * len(specs))


def evaluate_conditions(
    layout: SignalLayout,
    controllers: Sequence[ControllerSpec],
    seeds: Sequence[int],
    executor: EpisodeExecutor,
    progress: ProgressCallback,
    conditions: Sequence[Condition],
    nominal_tables: Mapping[str, pd.DataFrame],
) -> dict[str, pd.DataFrame]:
    """Run every controller and seed under `conditions`.

    Where a condition does not apply to a controller, its rows are copied from `nominal_tables`, the result of
    `evaluate_nominal`.

    Returns:
        The tables ``episodes``, ``violations`` and ``summary``. They include the nominal condition.
    """
    all_conditions = [NOMINAL_CONDITION, *conditions]
    applicability = {
        (condition.name, controller.label): condition.get_applicability(controller, layout)
        for condition in all_conditions
        for controller in controllers
    }
    specs = []
    condition_names = []
    for condition in conditions:
        for controller in controllers:
            if applicability[condition.name, controller.label] in TESTED:
                specs += [condition.create_episode_spec(controller, seed) for seed in seeds]
                condition_names += [condition.name] * len(seeds)
    stressed_tables = {}
    if specs:
        stressed_tables = evaluate_episodes(layout, specs, executor, progress, "Under stress", condition_names)

    episodes = _merge_rows(nominal_tables["episodes"], stressed_tables.get("episodes"), applicability)
    episodes["applied"] = _resolve_applied_column(episodes, applicability)
    episodes = episodes.drop(columns=list_detail_columns())
    return {
        "episodes": episodes,
        "violations": _merge_rows(nominal_tables["violations"], stressed_tables.get("violations"), applicability),
        "summary": summarize_stress(episodes, all_conditions),
    }


def _merge_rows(
    nominal_rows: pd.DataFrame, stressed_rows: pd.DataFrame | None, applicability: _Applicability
) -> pd.DataFrame:
    """Return the rows of every condition and controller. Untested pairs get a copy of their `nominal_rows`."""
    copied_rows = [
        nominal_rows[nominal_rows.controller == label].assign(condition=condition_name)
        for (condition_name, label), applied in applicability.items()
        if applied not in TESTED
    ]
    rows = pd.concat([nominal_rows, stressed_rows, *copied_rows], ignore_index=True)
    ranks = {key: rank for rank, key in enumerate(applicability)}
    row_ranks = pd.Series([ranks[key] for key in zip(rows.condition, rows.controller, strict=True)], dtype=int)
    return rows.iloc[row_ranks.argsort(kind="stable")].reset_index(drop=True)


def _resolve_applied_column(episodes: pd.DataFrame, applicability: _Applicability) -> list[str]:
    """Return `applicability` for each episode, or `NOT_APPLIED` where the episode reported no effect."""
    had_no_effect = episodes.reindex(columns=["applied"]).applied.eq(False)
    return [
        NOT_APPLIED if is_ineffective else applicability[condition_name, label]
        for condition_name, label, is_ineffective in zip(
            episodes.condition, episodes.controller, had_no_effect, strict=True
        )
    ]
