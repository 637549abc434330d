"""The map of the network, with each approach and signal colored by its delay."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from traffic_rl.arrays import FloatArray
from traffic_rl.control.registry import REFERENCE_LABEL
from traffic_rl.evaluation.plot_data import parse_linestring
from traffic_rl.report import style
from traffic_rl.report.junction_tables import DELAY_DIFFERENCE_COLUMN, MAX_NUMBERED_SIGNAL_COUNT

_DIVERGING_COLORS = ["#053d6b", "#4a9fd4", "#e9e4d8", "#ef9550", "#9c3400"]
_DIVERGING_COLORMAP = LinearSegmentedColormap.from_list("difference", _DIVERGING_COLORS)
_SEQUENTIAL_COLORMAP = LinearSegmentedColormap.from_list("delay", _DIVERGING_COLORS[2:])
_ROAD_COLOR = "#c3c9d0"
_COLOR_LIMIT_QUANTILE = 0.95
_DARK_FILL_THRESHOLD = 0.55
_MIN_SIGNAL_MARGIN_M = 250.0
_SIGNAL_MARGIN_SHARE = 0.08
_ROAD_MARGIN_M = 40
_MAX_VECTOR_LINE_COUNT = 1500
_MAP_WIDTH_IN = 7.6
_LEFT_MARGIN_IN = 0.15
_POINTS_PER_INCH = 72


def plot_network_map(
    roads: pd.DataFrame, movements: pd.DataFrame, junctions: pd.DataFrame, left_hand: bool = False
) -> Figure:
    """Plot one controller's difference in delay from the reference plan, or its delay if there is no such plan.

    Args:
        roads: The table ``roads``.
        movements: The controller's movements.
        junctions: The controller's junctions.
        left_hand: Whether traffic drives on the left.
    """
    has_reference = movements[DELAY_DIFFERENCE_COLUMN].notna().any()
    column = DELAY_DIFFERENCE_COLUMN if has_reference else "control_delay_s"
    approach_values = _compute_approach_means(movements, column)
    color_scale = _create_color_scale(approach_values, is_diverging=has_reference)
    shapes = dict(zip(roads.edge, map(parse_linestring, roads["shape"]), strict=True))
    approach_values = approach_values[approach_values.index.isin(shapes)]
    signal_positions = junctions[["x_m", "y_m"]].to_numpy()
    figure, axes, metres_per_in = _create_map_axes(signal_positions, np.concatenate(list(shapes.values())))

    width_pt = max(3.6 * min(1, (MAX_NUMBERED_SIGNAL_COUNT / len(junctions)) ** 0.3), 0.8)
    # The two directions of a street would overlap, so each is offset to its driving side.
    offset_m = width_pt / _POINTS_PER_INCH * metres_per_in * (-0.5 if left_hand else 0.5)
    rasterized = len(shapes) > _MAX_VECTOR_LINE_COUNT
    axes.add_collection(
        LineCollection(list(shapes.values()), colors=_ROAD_COLOR, linewidths=0.7, rasterized=rasterized)
    )
    approach_lines = [_translate_sideways(shapes[edge], offset_m) for edge in approach_values.index]
    approach_colors = color_scale.to_rgba(approach_values.to_numpy())
    axes.add_collection(
        LineCollection(approach_lines, colors=approach_colors, linewidths=width_pt, rasterized=rasterized)
    )
    _draw_signals(axes, junctions, color_scale.to_rgba(junctions[column].fillna(0).to_numpy()), width_pt)
    _draw_scale_bar(axes, metres_per_in * _MAP_WIDTH_IN)

    label = style.shorten_label(str(junctions.controller.iloc[0]))
    if has_reference:
        axes.set_title(f"Change in control delay, {label} against {REFERENCE_LABEL}")
    else:
        axes.set_title(f"Control delay under {label}")
    colorbar_axes = figure.add_axes((0.89, 0.22, 0.018, 0.56))
    colorbar = figure.colorbar(color_scale, colorbar_axes, extend="both" if has_reference else "max")
    colorbar.set_label("Seconds per vehicle")
    return figure


def _compute_approach_means(movements: pd.DataFrame, column: str) -> pd.Series:
    """Return the mean of `column` per vehicle, by approach edge."""
    rows = movements.dropna(subset=column)
    return (rows[column] * rows.due_veh).groupby(rows.from_edge).sum() / rows.groupby("from_edge").due_veh.sum()


def _create_color_scale(values: pd.Series, is_diverging: bool) -> ScalarMappable:
    limit = float(np.fmax(values.abs().quantile(_COLOR_LIMIT_QUANTILE), 1.0))
    if is_diverging:
        return ScalarMappable(Normalize(-limit, limit), _DIVERGING_COLORMAP)
    return ScalarMappable(Normalize(0, limit), _SEQUENTIAL_COLORMAP)


def _create_map_axes(signal_positions: FloatArray, road_points: FloatArray) -> tuple[Figure, Axes, float]:
    """Return a figure, its axes around the signals with equal scales in x and y, and that scale in metres per inch."""
    margin_m = max(_MIN_SIGNAL_MARGIN_M, _SIGNAL_MARGIN_SHARE * float(np.ptp(signal_positions, axis=0).max()))
    lower_corner = np.maximum(signal_positions.min(axis=0) - margin_m, road_points.min(axis=0) - _ROAD_MARGIN_M)
    upper_corner = np.minimum(signal_positions.max(axis=0) + margin_m, road_points.max(axis=0) + _ROAD_MARGIN_M)
    width_m, height_m = np.maximum(upper_corner - lower_corner, 1)
    max_height_in = 6.5 if len(signal_positions) > 1 else 3.6
    height_in = float(np.clip(_MAP_WIDTH_IN * height_m / width_m, 2.4, max_height_in))
    metres_per_in = max(width_m / _MAP_WIDTH_IN, height_m / height_in)
    right_in = style.WIDTH_IN - _MAP_WIDTH_IN - _LEFT_MARGIN_IN
    figure, (axes,) = style.create_figure(height_in + 0.9, left_in=_LEFT_MARGIN_IN, right_in=right_in)
    centre = (lower_corner + upper_corner) / 2
    half_extent_m = metres_per_in * np.array([_MAP_WIDTH_IN, height_in]) / 2
    x_limits, y_limits = np.column_stack([centre - half_extent_m, centre + half_extent_m])
    axes.set(xlim=x_limits, ylim=y_limits)
    axes.set_axis_off()
    return figure, axes, metres_per_in


def _draw_signals(axes: Axes, junctions: pd.DataFrame, fill_colors: FloatArray, line_width_pt: float) -> None:
    """Draw each signal as a circle, with its number unless there are too many."""
    is_numbered = len(junctions) <= MAX_NUMBERED_SIGNAL_COUNT
    diameter_pt = line_width_pt * (4.4 if is_numbered else 3)
    axes.scatter(
        junctions.x_m,
        junctions.y_m,
        s=diameter_pt**2,
        c=fill_colors,
        edgecolors=style.TEXT_COLOR,
        linewidths=0.8 if is_numbered else 0.3,
        zorder=3,
    )
    if not is_numbered:
        return
    for row, fill_color in zip(junctions.itertuples(), fill_colors, strict=True):
        color = "white" if fill_color[:3].mean() < _DARK_FILL_THRESHOLD else style.TEXT_COLOR
        text = str(row.number)
        axes.text(
            row.x_m, row.y_m, text, ha="center", va="center_baseline", size=8, weight="bold", color=color, zorder=4
        )


def _draw_scale_bar(axes: Axes, map_width_m: float) -> None:
    length_m = MaxNLocator(4, steps=[1, 2, 5, 10]).tick_values(0, map_width_m / 2)[1]
    x_values = [0.01, 0.01 + length_m / map_width_m]
    axes.plot(x_values, [-0.02] * 2, color=style.TEXT_COLOR, transform=axes.transAxes, clip_on=False)
    axes.annotate(f"{length_m:,.0f} m", (0.01, -0.02), (0, -12), "axes fraction", "offset points")


def _translate_sideways(points: FloatArray, right_m: float) -> FloatArray:
    """Return the polyline `points`, offset by `right_m` to the right of its direction."""
    tangents = np.gradient(points, axis=0)
    tangents /= np.maximum(np.hypot(*tangents.T), 1e-6)[:, None]
    return np.asarray(points + right_m * tangents[:, ::-1] * [1, -1])
