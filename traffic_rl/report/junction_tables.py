"""The junctions and movements of the primary controller, prepared for the evaluation report."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from traffic_rl.control.registry import REFERENCE_LABEL
from traffic_rl.evaluation.statistics import VS_REFERENCE
from traffic_rl.report.page import Record, to_records, truncate_name

DELAY_DIFFERENCE_COLUMN = "control_delay_s" + VS_REFERENCE
MAX_NUMBERED_SIGNAL_COUNT = 40
"""The map of a larger network has no signal numbers, so the report refers to its signals by id."""
# These limits keep the report readable and under 10 MB for any network. The CSV files have every row.
_MAX_SIGNAL_COUNT = 200
_MAX_WORSE_MOVEMENT_COUNT = 1500
_REFERENCE_COLUMNS = ("control_delay_s", "los", "volume_capacity_ratio", "p95_queue_veh", "arrivals_on_green_pct")
_TURN_RANKS = {"U-turn": 0, "left": 1, "through": 2, "right": 3}


@dataclass(frozen=True)
class JunctionSection:
    """What the template shows about junctions and movements."""

    junctions: list[Record]
    junction_count: int
    """The total, of which `junctions` may be a subset."""
    is_numbered: bool
    delays: dict[tuple[str, str], tuple[float, str]]
    """The control delay and the level of service by (signal id, controller label)."""
    movements_by_signal: dict[str, list[Record]]
    movement_count: int
    worse_movements: list[Record]
    """Those with more delay than under the reference plan, in descending order of the total added delay."""
    worse_movement_count: int


def select_junctions(tables: Mapping[str, pd.DataFrame], label: str) -> pd.DataFrame:
    """Return the junctions of the controller `label`. The column ``tag`` is the report's name for the signal."""
    if "junctions" not in tables:
        return pd.DataFrame()
    junctions = select_controller_rows(tables["junctions"], label).sort_values("number")
    is_numbered = len(junctions) <= MAX_NUMBERED_SIGNAL_COUNT
    return junctions.assign(tag=junctions.number.astype(str) if is_numbered else junctions.signal.map(truncate_name))


def select_movements(tables: Mapping[str, pd.DataFrame], label: str, junctions: pd.DataFrame) -> pd.DataFrame:
    """Return the movements of the controller `label` in display order. `junctions` is from `select_junctions`.

    The added columns are ``label``, the signal's ``number`` and ``tag``, and the reference plan's values with the
    suffix ``_reference``.
    """
    if "junctions" not in tables:
        return pd.DataFrame()
    reference = select_controller_rows(tables["movements"], REFERENCE_LABEL)
    reference = reference.reindex(columns=["movement", *_REFERENCE_COLUMNS])
    movements = select_controller_rows(tables["movements"], label)
    if "volume_capacity_ratio" not in movements:  # Results saved by version 0.3.1.
        movements = movements.assign(volume_capacity_ratio=float("nan"))
    movements = movements.merge(reference, "left", "movement", suffixes=("", "_reference"))
    streets = movements.street.where(movements.street.fillna("") != "", "edge " + movements.from_edge)
    movements["label"] = streets.map(truncate_name) + ", " + movements.direction + " " + movements.turn
    is_ambiguous = movements.duplicated(["signal", "label"], keep=False)
    movements.loc[is_ambiguous, "label"] += " (" + movements.movement[is_ambiguous].map(truncate_name) + ")"
    movements = movements.merge(junctions[["signal", "number", "tag"]])
    movements["turn_rank"] = movements.turn.map(_TURN_RANKS)
    return movements.sort_values(["number", "road", "direction", "from_edge", "turn_rank"])


def build_junction_section(
    all_junctions: pd.DataFrame, junctions: pd.DataFrame, movements: pd.DataFrame
) -> JunctionSection:
    """Return the rows to display. In a large network, they are the signals whose delay increased most.

    Args:
        all_junctions: The table ``junctions``, with every controller.
        junctions: The result of `select_junctions`.
        movements: The result of `select_movements`.
    """
    is_numbered = len(junctions) <= MAX_NUMBERED_SIGNAL_COUNT
    displayed = junctions
    if not is_numbered:
        displayed = junctions.sort_values([DELAY_DIFFERENCE_COLUMN, "control_delay_s"], ascending=False)
        displayed = displayed.head(_MAX_SIGNAL_COUNT)
    worse = movements[movements[DELAY_DIFFERENCE_COLUMN] > 0]
    worse = worse.loc[(worse[DELAY_DIFFERENCE_COLUMN] * worse.due_veh).sort_values(ascending=False).index]
    delay_rows = all_junctions[all_junctions.signal.isin(displayed.signal)]
    movement_groups = movements[movements.signal.isin(displayed.signal)].groupby("signal")
    return JunctionSection(
        junctions=to_records(displayed),
        junction_count=len(junctions),
        is_numbered=is_numbered,
        delays={(row.signal, row.controller): (row.control_delay_s, row.los) for row in delay_rows.itertuples()},
        movements_by_signal={str(signal_id): to_records(rows) for signal_id, rows in movement_groups},
        movement_count=len(movements),
        worse_movements=to_records(worse.head(_MAX_WORSE_MOVEMENT_COUNT)),
        worse_movement_count=len(worse),
    )


def select_controller_rows(table: pd.DataFrame, label: str) -> pd.DataFrame:
    """Return the rows of `table` that belong to the controller `label`."""
    return table[table.controller == label]
