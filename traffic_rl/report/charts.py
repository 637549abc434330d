"""Bar and line charts that compare controllers, drawn from saved tables."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from traffic_rl.evaluation.findings import format_failure_counts
from traffic_rl.evaluation.metrics import get_metric
from traffic_rl.report import style
from traffic_rl.report.style import Palette

_BAR_THICKNESS = 0.68
_ANNOTATION_SHARE_PER_CHARACTER = 0.016
"""The x axis is extended by this share of the longest bar for each character of the failure counts."""


def plot_delay(summary: pd.DataFrame, palette: Palette) -> Figure:
    """Plot the mean delay of each row of `summary` as a bar."""
    return _plot_bars(summary, "mean_delay_s", "Mean delay (s per vehicle)", palette)


def plot_throughput(summary: pd.DataFrame, palette: Palette) -> Figure:
    """Plot the throughput of each row of `summary` as a bar."""
    return _plot_bars(summary, "throughput_veh_h", "Throughput (arrivals per hour)", palette)


def plot_queues(queues: pd.DataFrame, begin_s: float, palette: Palette) -> Figure:
    """Plot the number of queued vehicles against the time since `begin_s`."""
    table = queues.assign(
        minute=(queues.time_s - begin_s) / 60, queue=queues.standing_veh + queues.waiting_to_enter_veh
    )
    figure, axes = _plot_lines(table.sort_values("time_s", kind="stable"), "minute", "queue", palette)
    axes.set(title="Vehicles standing or waiting to enter", xlabel="Minutes into the period", ylabel="Vehicles")
    axes.set_xlim(left=0)
    return figure


def plot_delay_distribution(distribution: pd.DataFrame, palette: Palette) -> Figure:
    """Plot delay against its percentile, without the maximum."""
    figure, axes = _plot_lines(distribution[distribution.percentile < 100], "percentile", "delay_s", palette)
    axes.set(title="Delay, from the minimum to the 99th percentile", xlim=(0, 100))
    axes.set(xlabel="Share of vehicles with at most this delay (%)", ylabel="Delay (s)")
    return figure


def plot_learning_curves(curves: pd.DataFrame, palette: Palette) -> Figure:
    """Plot the validation delay, with each controller's minimum circled, and the loss rate during training."""
    table = curves.reindex(columns=["controller", "wall_s", "validation_delay_s", "loss_rate"])
    table["minute"] = table.wall_s / 60
    labels = list(table.controller.unique())
    figure, (left, right) = style.create_figure(3.0, 2, right_in=style.estimate_legend_width_in(labels), gap=0.3)
    validated = table.dropna(subset="validation_delay_s")
    _draw_lines(left, validated, "minute", "validation_delay_s", palette, marker="o")
    best = validated.sort_values("validation_delay_s", kind="stable").drop_duplicates("controller")
    left.scatter(best.minute, best.validation_delay_s, s=130, facecolors="none", edgecolors=style.TEXT_COLOR)
    _draw_lines(right, table.dropna(subset="loss_rate"), "minute", "loss_rate", palette)
    left.set(title="On the validation seeds", ylabel="Mean delay (s)", xlabel="Minutes of training")
    right.set(title="While exploring", ylabel="Time lost per signal (s/s)", xlabel="Minutes of training")
    style.add_controller_legend(figure, labels, palette)
    return figure


def plot_capacity(summary: pd.DataFrame, palette: Palette) -> Figure:
    """Plot throughput and delay against demand. `summary` has one row per controller and ``demand_factor``."""
    table = summary.sort_values("demand_factor", kind="stable")
    legend_width_in = style.estimate_legend_width_in(table.controller.unique())
    figure, (left, right) = style.create_figure(3.4, 2, right_in=legend_width_in, gap=0.3)
    gridlocked = table[table.gridlocked > 0]
    for axes, column in ((left, "throughput_veh_h"), (right, "mean_delay_s")):
        _draw_lines(axes, table, "demand_factor", column, palette, marker="o")
        axes.scatter(
            gridlocked.demand_factor, gridlocked[column], s=60, c=style.TEXT_COLOR, marker="x", linewidths=1.2, zorder=3
        )
        axes.set(xlabel="Demand, times the scenario's", xticks=table.demand_factor.unique())
    left.set(title="Throughput", ylabel="Arrivals per hour")
    right.set(title="Delay", ylabel="Seconds per vehicle", ylim=(0, None))
    style.add_controller_legend(figure, _list_labels(table, palette), palette)
    return figure


def _plot_bars(summary: pd.DataFrame, column: str, title: str, palette: Palette) -> Figure:
    """Plot one bar per row for the paired metric `column`, with its 95% interval and the row's failure counts."""
    run_names = list(summary.run_name.mask(summary.run_name.duplicated(), "")) if "run_name" in summary else []
    left_in = style.estimate_label_width_in(summary.controller)
    if run_names:
        left_in += style.estimate_label_width_in(run_names)
    figure, (axes,) = style.create_figure(1.1 + 0.27 * len(summary), left_in=left_in)
    for position, run_name in enumerate(map(style.shorten_label, run_names)):
        axes.annotate(run_name, (0.01, position), xycoords=("figure fraction", "data"), va="center", weight="bold")

    positions = np.arange(len(summary))
    means = summary[column].fillna(0)
    lows = summary[f"{column}_low"].fillna(means).clip(lower=0)
    highs = summary[f"{column}_high"].fillna(means)
    axes.barh(positions, means, _BAR_THICKNESS, color=[palette[label] for label in summary.controller])
    axes.hlines(positions, lows, highs, "white", linewidth=3.0)  # An outline keeps the interval visible on a dark bar.
    axes.hlines(positions, lows, highs, style.TEXT_COLOR, linewidth=1.2)

    digits = get_metric(column).digits
    failure_counts = [format_failure_counts(row) for _, row in summary.iterrows()]
    for position, (value, high, failures) in enumerate(zip(summary[column], highs, failure_counts, strict=True)):
        text = "" if pd.isna(value) else f"{value:,.{digits}f}"
        if failures:
            text += f"  ({failures})"
        axes.annotate(text, (high, position), (5, 0), textcoords="offset points", va="center")

    axes.set_yticks(positions, list(map(style.shorten_label, summary.controller)))
    x_scale = 1.1 + _ANNOTATION_SHARE_PER_CHARACTER * max(map(len, failure_counts))
    axes.set(xlim=(0, max(highs.max(), 1) * x_scale), ylim=(len(summary) - 0.4, -0.6))
    axes.set_xlabel("Mean over seeds, with its 95% interval")
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")
    axes.set_title(title)
    return figure


def _plot_lines(table: pd.DataFrame, x_column: str, y_column: str, palette: Palette) -> tuple[Figure, Axes]:
    figure, (axes,) = style.create_figure(3.1, right_in=style.estimate_legend_width_in(table.controller.unique()))
    _draw_lines(axes, table, x_column, y_column, palette)
    style.add_controller_legend(figure, _list_labels(table, palette), palette)
    axes.set_ylim(bottom=0)
    return figure, axes


def _draw_lines(
    axes: Axes, table: pd.DataFrame, x_column: str, y_column: str, palette: Palette, marker: str = ""
) -> None:
    for label in _list_labels(table, palette):
        rows = table[table.controller == label]
        properties = style.get_line_properties(label, palette)
        axes.plot(rows[x_column], rows[y_column], marker=marker, markersize=3.5, **properties)
    axes.grid(axis="y")


def _list_labels(table: pd.DataFrame, palette: Palette) -> list[str]:
    """Return the controllers of `table` in the order of `palette`."""
    return [label for label in palette if (table.controller == label).any()]
