"""Checks that saved tables are complete. A CSV file that is cut off between two rows is still a valid CSV file."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TypedDict, cast

import pandas as pd

from traffic_rl.errors import InputError
from traffic_rl.evaluation.fairness import PEDESTRIANS, SIDE_STREET
from traffic_rl.provenance import Provenance

TABLES_KEY = "tables"
"""The key of the table descriptions in the settings file."""
TABLE_SETS = (
    ("movement_episodes", "movements", "junctions", "roads"),
    ("corridor", "trajectories", "signal_states", "replay_lanes"),
)
"""The tables of each set are saved together or not at all."""


class TableDescription(TypedDict):
    row_count: int
    columns: list[str]


def describe_tables(tables: Mapping[str, pd.DataFrame]) -> dict[str, TableDescription]:
    """Return the row count and the columns of each of `tables`, for `validate_tables` to check on loading."""
    return {name: {"row_count": len(table), "columns": list(table.columns)} for name, table in tables.items()}


def validate_tables(directory: Path, tables: Mapping[str, pd.DataFrame], settings: Provenance) -> None:
    """Raise InputError if a table in `directory` is missing, or has lost or gained rows since it was saved."""
    try:
        if TABLES_KEY in settings:
            descriptions = cast(Mapping[str, TableDescription], settings.get(TABLES_KEY))
            defect = next(_compare_with_descriptions(tables, descriptions), None)
        else:
            defect = next(_check_consistency(tables, settings), None)
    except (AttributeError, KeyError, IndexError, TypeError, ValueError) as error:
        raise InputError(
            f"The results in {directory} are not as traffic-rl wrote them ({error!r}). "
            "Restore them, or run the job again."
        ) from None
    if defect:
        name, cause = defect
        raise InputError(f"{directory / name}.csv is cut off or edited: {cause}. Restore it, or run the job again.")


def _compare_with_descriptions(
    tables: Mapping[str, pd.DataFrame], descriptions: Mapping[str, TableDescription]
) -> Iterator[tuple[str, str]]:
    """Yield (table name, cause) for each table that differs from its saved description."""
    for name, description in descriptions.items():
        if name not in tables:
            yield name, "the file is missing"
        elif missing_columns := [column for column in description["columns"] if column not in tables[name]]:
            yield name, f"it lacks the column {missing_columns[0]}"
        elif len(tables[name]) != description["row_count"]:
            yield name, f"it has {len(tables[name])} rows, and {description['row_count']} were saved"


def _check_consistency(tables: Mapping[str, pd.DataFrame], settings: Provenance) -> Iterator[tuple[str, str]]:
    """Yield (table name, cause) for each table that lacks what another implies. Version 0.3.1 saved no descriptions."""
    for names in TABLE_SETS:
        if any(name in tables for name in names):
            yield from ((name, "the file is missing") for name in names if name not in tables)
    for name, expected_keys in _derive_expected_keys(tables, settings):
        if name in tables:
            present_keys = set(tables[name][expected_keys.columns].itertuples(index=False, name=None))
            for key in expected_keys.drop_duplicates().itertuples(index=False, name=None):
                if key not in present_keys:
                    values = ", ".join(
                        f"{column} {value}" for column, value in zip(expected_keys.columns, key, strict=True)
                    )
                    yield name, f"it has no row for {values}"
    violation_count = tables["summary"].violations.sum()
    if len(tables["violations"]) != violation_count:
        yield "violations", f"it has {len(tables['violations'])} rows, and summary.csv counts {violation_count}"
    if "movements" in tables:
        seed_counts = tables["summary"].set_index("controller").eval("episodes - crashed")
        movements = tables["movements"]
        expected_count = (movements.due_veh * movements.controller.map(seed_counts)).round().sum()
        if (due_count := tables["movement_episodes"].due_veh.sum()) < expected_count:
            yield "movement_episodes", f"it counts {due_count} vehicles, and movements.csv {expected_count:.0f}"


def _derive_expected_keys(
    tables: Mapping[str, pd.DataFrame], settings: Provenance
) -> Iterator[tuple[str, pd.DataFrame]]:
    """Yield (table name, key columns) for rows that the table must have."""
    episodes, summary = tables["episodes"], tables["summary"]
    key_columns = [column for column in ("condition", "controller") if column in episodes]
    controllers = pd.DataFrame({"controller": list(settings["controllers"])})
    yield "summary", controllers
    yield "episodes", summary[key_columns].merge(pd.DataFrame({"seed": settings["seeds"]}), "cross")
    yield "summary", episodes[key_columns]
    if "groups" not in tables:
        return
    with_traffic = summary.loc[summary.demanded > 0, ["controller"]]
    yield "delay_distribution", with_traffic.assign(percentile=100)
    yield "groups", with_traffic
    yield "groups", summary.loc[summary.pedestrians > 0, ["controller"]].assign(group=PEDESTRIANS)
    yield "queues", with_traffic
    if (end_s := settings["scenarios"][0]["end_s"]) is not None:
        yield "queues", with_traffic.assign(time_s=round(end_s, 3))
    if "movements" in tables:
        movements, movement_episodes = tables["movements"], tables["movement_episodes"]
        yield "movements", movement_episodes[["controller", "movement"]]
        yield "movement_episodes", movements[["controller", "movement"]]
        yield "junctions", movements[["controller", "signal"]]
        yield "roads", pd.DataFrame({"edge": pd.concat([movements.from_edge, movements.to_edge])})
        if (movements.road == SIDE_STREET).any():
            yield "groups", movements[["controller"]].assign(group=movements.road + "s")
