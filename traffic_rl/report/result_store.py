"""Save and load results: one CSV file per table, and the settings as JSON."""

import json
import shutil
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from traffic_rl.errors import InputError
from traffic_rl.evaluation.results import Evaluation
from traffic_rl.provenance import FORMAT_VERSION, Provenance, write_json
from traffic_rl.report.integrity import TABLE_SETS, TABLES_KEY, describe_tables, validate_tables
from traffic_rl.tables import read_table, write_table

# The kinds of results. Each has its settings in a JSON file of that name.
EVALUATION = "evaluation"
STRESS = "stress"
TRAINING = "training"

_REQUIRED_TABLES = {
    EVALUATION: ("episodes", "summary", "violations", "groups", "queues", "delay_distribution"),
    STRESS: ("episodes", "summary", "violations"),
    TRAINING: (),
}
_OPTIONAL_TABLES = (*(name for names in TABLE_SETS for name in names), "learning", "fit")
_UNROUNDED_TABLES = ("episodes", "summary", "violations", "learning", "fit")
_DECIMALS = 3


def round_tables(tables: Mapping[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    """Return `tables` with the long ones rounded, which halves the size of their files."""
    return {name: table if name in _UNROUNDED_TABLES else table.round(_DECIMALS) for name, table in tables.items()}


def save_results(kind: str, result: Evaluation) -> None:
    """Write the tables of `result` and ``{kind}.json`` into `result.folder`."""
    for name, table in result.tables.items():
        write_table(table, result.folder / f"{name}.csv")
    write_json(result.folder / f"{kind}.json", {**result.settings, TABLES_KEY: describe_tables(result.tables)})


def load_results(directory: Path) -> tuple[str, Evaluation]:
    """Return the kind of the results in `directory`, and the results. The output of `run` counts as an evaluation.

    Raises:
        InputError: `directory` has no results, or they are incomplete or in another format version.
    """
    kind = _detect_kind(directory)
    settings = _read_settings(directory / f"{kind}.json")
    optional_names = [name for name in _OPTIONAL_TABLES if (directory / f"{name}.csv").exists()]
    tables = {name: read_table(directory / f"{name}.csv") for name in (*_REQUIRED_TABLES[kind], *optional_names)}
    if kind == TRAINING:
        tables["learning"] = read_learning_curves({directory.resolve().name: directory})
    else:
        validate_tables(directory, tables, settings)
    return kind, Evaluation(directory, tables, settings)


def read_learning_curves(training_directories: Mapping[str, Path]) -> pd.DataFrame:
    """Concatenate the progress.csv of each of `training_directories`. Its key becomes the column ``controller``."""
    tables = {}
    for label, directory in training_directories.items():
        path = directory / "progress.csv"
        tables[label] = read_table(path)
        if missing_columns := [column for column in ("iteration", "wall_s") if column not in tables[label]]:
            raise InputError(f"{path} lacks the column {missing_columns[0]}. Restore it.")
    return pd.concat(tables, names=["controller"]).reset_index("controller").reset_index(drop=True)


def copy_fit(source_directory: Path | None, output_directory: Path) -> dict[str, pd.DataFrame]:
    """Copy a built scenario's fit.svg, and return its fit.csv as the table ``fit``. Either file may be absent."""
    if source_directory is None:
        return {}
    if (source_directory / "fit.svg").is_file():
        shutil.copyfile(source_directory / "fit.svg", output_directory / "fit.svg")
    table_path = source_directory / "fit.csv"
    return {"fit": read_table(table_path)} if table_path.is_file() else {}


def _detect_kind(directory: Path) -> str:
    for kind in _REQUIRED_TABLES:
        if (directory / f"{kind}.json").is_file():
            return kind
    if directory.is_dir():
        cause = "holds no results"
    elif directory.exists():
        cause = "is not a directory"
    else:
        cause = "does not exist"
    raise InputError(f"{directory} {cause}. Give a directory that `run`, `evaluate`, `stress` or `train` wrote.")


def _read_settings(path: Path) -> Provenance:
    try:
        settings: Provenance = json.loads(path.read_bytes())
        version = settings["format_version"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} is damaged ({error}). Restore it, or run the job again.") from None
    if version != FORMAT_VERSION:
        raise InputError(
            f"{path} has format version {version}, and this traffic-rl reads {FORMAT_VERSION}. Upgrade it."
        )
    return settings
