"""Movements and junctions over all seeds: level of service, and the difference from the reference plan."""

import numpy as np
import pandas as pd

from traffic_rl.evaluation.fairness import MAIN_STREET, SIDE_STREET
from traffic_rl.evaluation.statistics import compare_with_reference
from traffic_rl.scenario.edge_index import EdgeIndex

LEVEL_OF_SERVICE_LIMITS_S = (10, 20, 35, 55, 80)
"""The Highway Capacity Manual's maximum control delay for levels A to E."""
_SAME_STREET_TOLERANCE_DEG = 35
_MAX_STREETS_IN_NAME = 3
_PER_VEHICLE_COLUMNS = ["control_delay_s", "entry_wait_s", "arrivals_on_green_pct"]


def classify_level_of_service(delay_s: pd.Series) -> pd.Series:
    """Return the grade of each control delay. `compare_movements` also applies the v/c rule for lane groups."""
    return pd.cut(delay_s, [-np.inf, *LEVEL_OF_SERVICE_LIMITS_S, np.inf], labels=list("ABCDEF")).astype(object)


def label_movements(rows: pd.DataFrame, edge_index: EdgeIndex) -> pd.DataFrame:
    """Return `rows`, one per episode and movement, with the movement's signal, street, direction, turn and edges.

    The column ``road`` says whether it is on the main street, which is collinear with the signal's busiest approach.
    """
    attributes = ["signal", "street", "direction", "turn", "from_edge", "to_edge", "bearing_deg"]
    labels = pd.DataFrame([[getattr(item, name) for name in ("id", *attributes)] for item in edge_index.movements])
    labels = labels.reindex(columns=range(len(attributes) + 1)).set_axis(["movement", *attributes], axis=1)
    movement_volumes = labels.movement.map(rows.groupby("movement").due_veh.sum()).fillna(0)
    labels["approach_volume"] = movement_volumes.groupby(labels.from_edge).transform("sum")
    main_bearings_deg = labels.sort_values("approach_volume", kind="stable").groupby("signal").bearing_deg.last()
    angles_deg = (labels.bearing_deg - labels.signal.map(main_bearings_deg) + 90) % 180 - 90
    labels["road"] = np.where(angles_deg.abs() <= _SAME_STREET_TOLERANCE_DEG, MAIN_STREET, SIDE_STREET)
    table = rows.merge(labels.drop(columns=["approach_volume", "bearing_deg"]), on="movement")
    first_columns = ["scenario", "controller", "seed", "signal", "movement", "street", "direction", "turn", "road"]
    return table[[*first_columns, *table.columns.difference(first_columns, sort=False)]]


def compare_movements(rows: pd.DataFrame, episode_counts: pd.Series) -> pd.DataFrame:
    """Return one row per controller and movement.

    Args:
        rows: The result of `label_movements`.
        episode_counts: The number of completed episodes by controller.
    """
    label_columns = ["signal", "street", "direction", "turn", "road", "from_edge", "to_edge"]
    table = _aggregate_over_seeds(rows, "movement", label_columns, episode_counts)
    ratios = rows.groupby(["scenario", "movement", "controller"]).volume_capacity_ratio.mean().round(2)
    table = table.merge(ratios.reset_index(), "left")
    return table.assign(los=table.los.mask(table.volume_capacity_ratio > 1, "F"))


def compare_junctions(rows: pd.DataFrame, edge_index: EdgeIndex, episode_counts: pd.Series) -> pd.DataFrame:
    """Return one row per controller and signal. `rows` and `episode_counts` are as for `compare_movements`."""
    junctions = _aggregate_by_signal(rows)
    streets = rows.sort_values("road", kind="stable").drop_duplicates(["signal", "street"])
    streets_by_signal = streets[streets.street != ""].groupby("signal").street
    names = streets_by_signal.agg(lambda street_names: " / ".join(street_names[:_MAX_STREETS_IN_NAME]))
    junctions["name"] = [names.get(signal_id, signal_id) for signal_id in junctions.signal]
    signals = edge_index.network.signals
    junctions["x_m"] = [signals[signal_id].position[0] for signal_id in junctions.signal]
    junctions["y_m"] = [signals[signal_id].position[1] for signal_id in junctions.signal]
    junctions["number"] = junctions.groupby(["x_m", "y_m", "signal"]).ngroup() + 1  # From west to east.
    return _aggregate_over_seeds(junctions, "signal", ["number", "name", "x_m", "y_m"], episode_counts)


def compute_episode_means(sums: pd.DataFrame, episode_counts: pd.Series) -> pd.DataFrame:
    """Divide each row of `sums`, whose index has the level ``controller``, by that controller's episode count."""
    return sums.div(episode_counts.reindex(sums.index.get_level_values("controller")).to_numpy(), axis=0)


def _aggregate_by_signal(rows: pd.DataFrame) -> pd.DataFrame:
    """Return one row per episode and signal. A vehicle that crosses two stop lines of one signal counts once."""
    totals = rows.assign(
        **{column: rows[column] * rows.due_veh for column in _PER_VEHICLE_COLUMNS},
        volume_veh_h=rows.new_to_signal_veh_h,
    )
    grouped = totals.groupby(["scenario", "controller", "seed", "signal"], sort=False)
    sums = grouped[["due_veh", "new_to_signal_veh", "volume_veh_h", *_PER_VEHICLE_COLUMNS]].sum(min_count=1)
    vehicle_counts = sums.new_to_signal_veh.clip(lower=1)
    return sums.assign(
        control_delay_s=sums.control_delay_s / vehicle_counts,
        entry_wait_s=sums.entry_wait_s / vehicle_counts,
        arrivals_on_green_pct=sums.arrivals_on_green_pct / sums.due_veh,
        due_veh=vehicle_counts,
        p95_queue_veh=grouped.p95_queue_veh.max(),
    ).reset_index()


def _aggregate_over_seeds(
    rows: pd.DataFrame, key: str, label_columns: list[str], episode_counts: pd.Series
) -> pd.DataFrame:
    """Return the means by `key` and controller. A seed without traffic has zero volume and queue, and no delay."""
    grouped = rows.groupby(["scenario", key, "controller"], sort=False)
    means = compute_episode_means(grouped[["due_veh", "volume_veh_h", "p95_queue_veh"]].sum(), episode_counts)
    table = grouped[label_columns].first().join([means, grouped[_PER_VEHICLE_COLUMNS].mean()])
    table["los"] = classify_level_of_service(table.control_delay_s)
    return table.join(compare_with_reference(rows, ["scenario", key], "control_delay_s")).reset_index()
