"""The report of an evaluation, built from its tables alone."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from matplotlib.figure import Figure

from traffic_rl.control.registry import REFERENCE_LABEL
from traffic_rl.evaluation.findings import select_primary_controller
from traffic_rl.evaluation.metrics import ReportTable, list_report_metrics
from traffic_rl.evaluation.results import Evaluation
from traffic_rl.report import charts, style
from traffic_rl.report.findings import build_cards, build_findings
from traffic_rl.report.junction_tables import (
    build_junction_section,
    select_controller_rows,
    select_junctions,
    select_movements,
)
from traffic_rl.report.network_map import plot_network_map
from traffic_rl.report.page import Record, to_records, write_page
from traffic_rl.report.replay import PANE_COUNT, build_replay_data
from traffic_rl.report.time_space import plot_time_space

# These limits keep the report readable and under 10 MB for any network. The CSV files have every row.
_MAX_INCIDENT_COUNT = 20
_MAX_FIT_ROW_COUNT = 1000
_MAX_FIT_IMAGE_BYTES = 1_000_000
_MAX_STREETS_IN_NAME = 3


class _IncidentTable(NamedTuple):
    """The first rows of a list of violations or of crashed episodes."""

    title: str
    file_name: str
    rows: list[Record]
    total_count: int


def write_evaluation_report(result: Evaluation) -> Path:
    """Write report.html and figures/ into `result.folder`, and return the path of report.html."""
    tables = result.tables
    summary = result.summary
    primary_label = select_primary_controller(summary)
    palette = style.assign_colors(summary.controller)
    groups = select_controller_rows(tables["groups"], primary_label)
    junctions = select_junctions(tables, primary_label)
    movements = select_movements(tables, primary_label, junctions)
    traced_labels = _list_traced_controllers(tables, primary_label)

    with style.use_report_style():
        figures = _plot_figures(result, junctions, movements, traced_labels[:PANE_COUNT], palette)
        figure_urls = {name: style.save_figure(figure, result.folder, name) for name, figure in figures}
    fit_image_path = result.folder / "fit.svg"
    if fit_image_path.is_file() and fit_image_path.stat().st_size <= _MAX_FIT_IMAGE_BYTES:
        figure_urls["fit"] = style.encode_data_url(fit_image_path)

    return write_page(
        result.folder,
        "evaluation.html",
        title=summary.scenario.iloc[0],
        kind="Signal control evaluation",
        settings=result.settings,
        palette=palette,
        figures=figure_urls,
        primary_label=primary_label,
        has_reference=primary_label != REFERENCE_LABEL and summary.mean_delay_s_vs_fixed.notna().any(),
        cards=build_cards(summary),
        findings=build_findings(summary, groups, movements),
        summary=to_records(summary),
        controller_metrics=list_report_metrics(ReportTable.CONTROLLERS, summary.columns),
        trip_metrics=list_report_metrics(ReportTable.TRIPS, summary.columns),
        fairness_metrics=list_report_metrics(ReportTable.FAIRNESS, summary.columns),
        safety_metrics=list_report_metrics(ReportTable.SAFETY, summary.columns),
        groups=to_records(groups),
        group_delays=tables["groups"].set_index(["group", "controller"]).delay_s.to_dict(),
        network=build_junction_section(tables["junctions"], junctions, movements) if len(junctions) else None,
        replay=build_replay_data(tables, traced_labels, palette) if traced_labels else None,
        corridor_name=_format_corridor_name(tables["corridor"]) if traced_labels else "",
        incident_tables=_build_incident_tables(tables),
        fit=_select_fit_rows(tables.get("fit", pd.DataFrame())),
    )


def _list_traced_controllers(tables: Mapping[str, pd.DataFrame], primary_label: str) -> list[str]:
    """Return the controllers with trajectories: one to compare with, then `primary_label`, then the others."""
    traced_labels = list(tables["trajectories"].controller.unique()) if "trajectories" in tables else []
    labels = [label for label in traced_labels if label != primary_label]
    labels.sort(key=lambda label: label != REFERENCE_LABEL)
    if primary_label in traced_labels:
        labels.insert(1, primary_label)
    return labels


def _format_corridor_name(corridor: pd.DataFrame) -> str:
    streets = corridor.street.dropna()
    name = ", then ".join(streets[streets != ""].unique()[:_MAX_STREETS_IN_NAME])
    return f"{name or 'The heaviest stream'}, entering {corridor.direction.iloc[0]}"


def _build_incident_tables(tables: Mapping[str, pd.DataFrame]) -> list[_IncidentTable]:
    episodes = tables["episodes"]
    crashes = episodes.loc[episodes.crashed, ["controller", "seed", "error"]]
    return [
        _build_incident_table("Violations", "violations.csv", tables["violations"].drop(columns="scenario")),
        _build_incident_table("Crashed episodes", "episodes.csv", crashes),
    ]


def _build_incident_table(title: str, file_name: str, rows: pd.DataFrame) -> _IncidentTable:
    """Divide the row limit evenly between the controllers, with at least one row each."""
    rows_per_controller = max(_MAX_INCIDENT_COUNT // max(rows.controller.nunique(), 1), 1)
    return _IncidentTable(title, file_name, to_records(rows.groupby("controller").head(rows_per_controller)), len(rows))


def _select_fit_rows(fit: pd.DataFrame) -> list[Record]:
    columns = [column for column in fit.columns if not str(column).endswith(("_id", "_edge", "_deg"))]
    return to_records(fit[columns].head(_MAX_FIT_ROW_COUNT))


def _plot_figures(
    result: Evaluation,
    junctions: pd.DataFrame,
    movements: pd.DataFrame,
    traced_labels: Sequence[str],
    palette: style.Palette,
) -> Iterator[tuple[str, Figure]]:
    """Yield the name and the figure of each plot for which `result` has data."""
    tables = result.tables
    yield "delay", charts.plot_delay(result.summary, palette)
    yield "throughput", charts.plot_throughput(result.summary, palette)
    if len(tables["queues"]):
        yield "queues", charts.plot_queues(tables["queues"], result.settings["scenarios"][0]["begin_s"], palette)
    if len(tables["delay_distribution"]):
        yield "distribution", charts.plot_delay_distribution(tables["delay_distribution"], palette)
    if len(junctions) and len(tables["roads"]):
        yield "map", plot_network_map(tables["roads"], movements, junctions, result.settings["left_hand"])
    if traced_labels:
        signal_tags = dict(zip(junctions.signal, junctions.tag, strict=True)) if len(junctions) else {}
        yield "time_space", plot_time_space(tables, traced_labels, signal_tags, palette)
    if "learning" in tables:
        yield "learning", charts.plot_learning_curves(tables["learning"], palette)
