"""Rebuild a report from saved results, or compare several, without simulating."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from jinja2 import TemplateError

from traffic_rl.errors import InputError, reject_unknown_keywords
from traffic_rl.evaluation.results import Evaluation
from traffic_rl.output_paths import create_output_directory, manage_directories
from traffic_rl.report import result_store
from traffic_rl.report.comparison import write_comparison
from traffic_rl.report.evaluation import write_evaluation_report
from traffic_rl.report.stress import write_stress_report

MAX_DIRECTORIES = 50


@reject_unknown_keywords
@manage_directories
def report(*directories: str | Path, out: str | Path | None = None) -> Evaluation:
    """Rebuild the report of one saved result, with a copy of its tables, or write one page that compares several.

    Args:
        directories: Output directories of `run`, `evaluate`, `stress` or `train`.
        out: A new or empty output directory. None means a new one under results/.

    Returns:
        The new output directory, with the tables that the page shows.

    Raises:
        InputError: A directory contains no results, or its files are corrupt.
    """
    paths = list({Path(directory).resolve(): Path(directory) for directory in directories}.values())
    if not 1 <= len(paths) <= MAX_DIRECTORIES:
        raise InputError(f"{len(paths)} directories were given. Give 1 to {MAX_DIRECTORIES} directories of results.")
    kinds, results = zip(*map(result_store.load_results, paths), strict=True)
    names = _choose_display_names(paths)
    output_directory = create_output_directory(out, f"{names[0]}-report" if len(paths) == 1 else "comparison")
    try:
        if len(paths) > 1 or kinds[0] == result_store.TRAINING:
            return write_comparison(output_directory, dict(zip(names, results, strict=True)))
        result = _rebuild_report(kinds[0], results[0], output_directory)
    except (KeyError, AttributeError, IndexError, TypeError, ValueError, TemplateError) as error:
        shutil.rmtree(output_directory)  # It was new or empty, so it contains only this incomplete report.
        raise InputError(
            f"The tables in {', '.join(map(str, paths))} are not as traffic-rl wrote them ({error!r}). "
            "Restore them, or run the command again."
        ) from error
    for file_name in (*(f"{table_name}.csv" for table_name in result.tables), f"{kinds[0]}.json"):
        shutil.copyfile(paths[0] / file_name, output_directory / file_name)
    return result


def _choose_display_names(paths: Sequence[Path]) -> list[str]:
    """Return the directory names if they are distinct, and otherwise the whole paths."""
    names = [path.resolve().name for path in paths]
    return names if len(set(names)) == len(names) else list(map(str, paths))


def _rebuild_report(kind: str, saved_result: Evaluation, output_directory: Path) -> Evaluation:
    result_store.copy_fit(saved_result.folder, output_directory)
    result = replace(saved_result, folder=output_directory)
    if kind == result_store.EVALUATION:
        write_evaluation_report(result)
    else:
        write_stress_report(result)
    return result
