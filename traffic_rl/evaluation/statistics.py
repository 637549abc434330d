"""Means over seeds, and paired differences with their 95% intervals."""

from collections.abc import Sequence

import pandas as pd
from scipy.special import stdtrit

from traffic_rl.control.registry import REFERENCE_LABEL, Role, get_labels
from traffic_rl.evaluation.metrics import Aggregation, list_summary_columns

VS_REFERENCE = "_vs_fixed"
"""The column suffix of a paired difference from the reference plan."""
VS_BEST_BASELINE = "_vs_best"
"""The column suffix of a paired difference from the best non-learning controller."""
_UPPER_QUANTILE = 0.975
"""Of a two-sided 95% interval."""


def compute_mean_intervals(rows: pd.DataFrame, keys: Sequence[str], values: pd.Series, name: str) -> pd.DataFrame:
    """Return the mean of `values` for each group of `rows` by `keys`, with its 95% Student's t interval.

    The columns are `name`, ``{name}_low`` and ``{name}_high``. A group of one value has no interval.
    """
    grouped = values.astype(float).groupby([rows[key] for key in keys], sort=False)
    mean = grouped.mean()
    half_width = stdtrit(grouped.count() - 1, _UPPER_QUANTILE) * grouped.sem()
    return pd.DataFrame({name: mean, f"{name}_low": mean - half_width, f"{name}_high": mean + half_width})


def compute_paired_differences(
    rows: pd.DataFrame, keys: Sequence[str], column: str, is_base: pd.Series, name: str
) -> pd.DataFrame:
    """Return the mean difference of each row from the base row with the same `keys` and seed.

    Args:
        rows: One row per key, controller and seed.
        keys: The columns that must be equal within a pair, besides ``seed``.
        column: The column to compare.
        is_base: Whether each row is a base row.
        name: The name of the resulting column.

    Returns:
        The columns of `compute_mean_intervals` and ``{name}_pct``, indexed by `keys` and controller.
    """
    pair_keys = [*keys, "seed"]
    group_keys = [*keys, "controller"]
    base_rows = rows.loc[is_base, [*pair_keys, column]]
    base_values = rows[pair_keys].merge(base_rows, how="left", on=pair_keys)[column].set_axis(rows.index)
    differences = rows[column] - base_values
    table = compute_mean_intervals(rows, group_keys, differences, name)
    base_means = base_values.where(differences.notna()).groupby([rows[key] for key in group_keys], sort=False).mean()
    table[f"{name}_pct"] = 100 * table[name] / base_means.where(base_means > 0)
    return table


def compare_with_reference(rows: pd.DataFrame, keys: Sequence[str], column: str) -> pd.DataFrame:
    """Return the paired differences of `column` from the reference plan. They are NaN if `rows` lacks that plan."""
    return compute_paired_differences(rows, keys, column, rows.controller == REFERENCE_LABEL, column + VS_REFERENCE)


def summarize_episodes(episodes: pd.DataFrame, keys: Sequence[str] = ("scenario",)) -> pd.DataFrame:
    """Return one row per key and controller, with each metric aggregated over seeds as the registry specifies."""
    columns = [column for aggregation in Aggregation for column in list_summary_columns(aggregation)]
    group_keys = [*keys, "controller"]
    rows = episodes[[*group_keys, "seed", "learned"]].join(episodes.reindex(columns=columns).astype(float))
    rows["user_defined"] = episodes.get("user_defined", False)  # Stored results may lack the column.
    summary = _aggregate_metrics(rows, group_keys)

    best_baselines = _select_best_baselines(summary, keys)
    best_labels = rows[list(keys)].merge(best_baselines, how="left").best_baseline.set_axis(rows.index)
    paired_columns = list_summary_columns(Aggregation.PAIRED)
    differences = [compare_with_reference(rows, keys, column) for column in paired_columns]
    differences += [
        compute_paired_differences(rows, keys, column, rows.controller == best_labels, column + VS_BEST_BASELINE)
        for column in paired_columns
    ]
    return summary.merge(best_baselines, how="left").merge(pd.concat(differences, axis=1).reset_index(), on=group_keys)


def _aggregate_metrics(rows: pd.DataFrame, group_keys: list[str]) -> pd.DataFrame:
    grouped = rows.groupby(group_keys, sort=False)
    paired_columns = list_summary_columns(Aggregation.PAIRED)
    parts = [
        grouped.agg(learned=("learned", "first"), user_defined=("user_defined", "first"), episodes=("seed", "size")),
        grouped[list_summary_columns(Aggregation.COUNT)].sum().astype(int),
        *(compute_mean_intervals(rows, group_keys, rows[column], column) for column in paired_columns),
        grouped[list_summary_columns(Aggregation.MEAN)].mean(),
        grouped[list_summary_columns(Aggregation.MAXIMUM)].max(),
    ]
    return pd.concat(parts, axis=1).reset_index()


def _select_best_baselines(summary: pd.DataFrame, keys: Sequence[str]) -> pd.DataFrame:
    """Return the columns `keys` and ``best_baseline``: the built-in, non-learning controller with least delay."""
    is_random = summary.controller.isin(get_labels(Role.RANDOM))
    candidates = summary[~summary.learned & ~summary.user_defined & ~is_random & summary.mean_delay_s.notna()]
    # A mean without its crashed seeds is not comparable, so such a controller is selected only if all have crashes.
    best = candidates.sort_values(["crashed", "mean_delay_s"], kind="stable").drop_duplicates(list(keys))
    return best[[*keys, "controller"]].rename(columns={"controller": "best_baseline"})
