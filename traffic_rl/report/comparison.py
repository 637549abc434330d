"""The report that compares several runs, or shows a training run that has no evaluation yet."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from traffic_rl.evaluation.findings import Finding, summarize_delay, summarize_failures
from traffic_rl.evaluation.results import Evaluation
from traffic_rl.evaluation.stress import NOMINAL
from traffic_rl.evaluation.stress_summary import describe_stress_results
from traffic_rl.report import charts, style
from traffic_rl.report.findings import summarize_safety
from traffic_rl.report.page import to_records, write_page
from traffic_rl.tables import write_table


def write_comparison(output_directory: Path, runs: Mapping[str, Evaluation]) -> Evaluation:
    """Write the combined tables and the report of `runs`, by name. A stress test contributes its nominal condition."""
    summaries = {
        name: _select_nominal_rows(run.summary).assign(sumo_version=run.settings["versions"]["libsumo"])
        for name, run in runs.items()
        if "summary" in run.tables
    }
    notes = _describe_version_differences(runs)
    curves = {name: run.tables["learning"] for name, run in runs.items() if "learning" in run.tables}
    tables = {name: _concatenate_runs(parts) for name, parts in (("summary", summaries), ("learning", curves)) if parts}
    for name, table in tables.items():
        write_table(table, output_directory / f"{name}.csv")

    summary = tables.get("summary", pd.DataFrame(columns=["controller"]))
    palette = style.assign_colors(summary.controller)
    figures = {}
    with style.use_report_style():
        if summaries:
            figures["delay"] = charts.plot_delay(summary, palette)
        if curves:
            learning = _rename_duplicate_labels(tables["learning"])
            learning_palette = style.assign_colors([*palette, *learning.controller])
            figures["learning"] = charts.plot_learning_curves(learning, learning_palette)
        figure_urls = {name: style.save_figure(figure, output_directory, name) for name, figure in figures.items()}
    write_page(
        output_directory,
        "comparison.html",
        title=next(iter(runs)) if len(runs) == 1 else f"{len(runs)} runs",
        kind="Comparison" if summaries else "Training",
        palette=palette,
        version_notes=notes,
        figures=figure_urls,
        summary=to_records(summary),
        runs=[{"name": name, "settings": run.settings, "findings": _list_findings(run)} for name, run in runs.items()],
    )
    return Evaluation(output_directory, tables, {"notes": notes})


def _describe_version_differences(runs: Mapping[str, Evaluation]) -> list[str]:
    """Return a note for each package that determines the metrics and whose version differs between `runs`."""
    notes = []
    for package, title in (("libsumo", "SUMO"), ("traffic-rl", "traffic-rl")):
        names_by_version = defaultdict(list)
        for name, run in runs.items():
            names_by_version[run.settings["versions"][package]].append(name)
        if len(names_by_version) > 1:
            listing = "; ".join(f"{version} in {', '.join(names)}" for version, names in names_by_version.items())
            notes.append(
                f"These runs used different {title} versions ({listing}), "
                "so a difference between runs may come from the version."
            )
    return notes


def _select_nominal_rows(summary: pd.DataFrame) -> pd.DataFrame:
    return summary[summary.condition == NOMINAL] if "condition" in summary else summary


def _concatenate_runs(tables_by_run: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(tables_by_run, names=["run_name"]).reset_index("run_name").reset_index(drop=True)


def _rename_duplicate_labels(curves: pd.DataFrame) -> pd.DataFrame:
    """Prefix a label that occurs in several runs with the run's name. `run` gives every policy the same label."""
    is_duplicate = curves.groupby("controller").run_name.transform("nunique") > 1
    return curves.assign(controller=curves.controller.mask(is_duplicate, curves.run_name + ": " + curves.controller))


def _list_findings(run: Evaluation) -> list[Finding]:
    if "summary" not in run.tables:
        return []
    if "condition" in run.summary:
        return describe_stress_results(run.summary)
    return [*summarize_delay(run.summary), summarize_safety(run.summary), *summarize_failures(run.summary)]
