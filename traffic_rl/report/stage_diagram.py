"""Stage diagrams: each stage as arrows on the junction, above a timing chart of its plan.

Positions and heights are in cells. A cell is the square in which one stage is drawn, and y points down.
"""

import math
from collections.abc import Sequence
from itertools import accumulate, batched, groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from traffic_rl.arrays import FloatArray
from traffic_rl.report import style
from traffic_rl.scenario.network import Connection, Network
from traffic_rl.signals.aspects import (
    GREEN,
    PERMISSIVE_PRIORITY,
    PROTECTED_PRIORITY,
    RED_AMBER,
    STOP_PRIORITY,
    YELLOW,
    get_priority,
)
from traffic_rl.signals.signal_model import SignalModel

SIGNALS_PER_PAGE = 4
_COLUMN_COUNT = 5
_CELL_SIZE_IN = 1.7
_DPI = 130
_TITLE_HEIGHT = 0.2
_CAPTION_HEIGHT = 0.24
_CHART_HEIGHT = 0.55
_CHART_MARGIN = 0.1
_FOOTER_HEIGHT = 0.32
_JUNCTION_SIZE = 0.9
_ARROWHEAD_LENGTH = 0.035
_BAR_FILL_RATIO = 0.82
_APPROACH_LENGTH_M = 10.0
_EXIT_LENGTH_M = 4.0
_WALK_LINE_WIDTH = 2.2
_PRIORITY_COLORS = {
    STOP_PRIORITY: style.GRID_COLOR,
    PERMISSIVE_PRIORITY: "#56b4e9",
    PROTECTED_PRIORITY: style.ASPECT_COLORS["green"],
}
_WALK_COLOR = "#882255"
_RED_COLOR = "#f2d5d0"
_RED_AMBER_COLOR = "#d55e00"


class _Panel(NamedTuple):
    """The stages of `model`, numbered from `first_index`."""

    title: str
    model: SignalModel
    first_index: int

    @property
    def height(self) -> float:
        row_count = math.ceil(len(self.model.stages) / _COLUMN_COUNT)
        return _TITLE_HEIGHT + row_count * (1 + _CAPTION_HEIGHT) + _CHART_HEIGHT + _FOOTER_HEIGHT


def write_stage_diagrams(
    network: Network, signal_groups: Sequence[Sequence[SignalModel]], step_s: float, output_directory: Path
) -> list[Path]:
    """Write stages.png, stages-2.png and so on, and return their paths.

    Each of `signal_groups` is a list of identical signals, of which the first is drawn.
    """
    paths = []
    with style.use_report_style():
        for page_number, page_groups in enumerate(batched(signal_groups, SIGNALS_PER_PAGE, strict=False), start=1):
            panels = [panel for group in page_groups for panel in _list_panels(group)]
            path = output_directory / ("stages.png" if page_number == 1 else f"stages-{page_number}.png")
            style.write_figure(_draw_page(network, panels, step_s), path, dpi=_DPI)
            paths.append(path)
    return paths


def _list_panels(identical_models: Sequence[SignalModel]) -> list[_Panel]:
    """Return one panel for each controlled stage group of the first of `identical_models`."""
    model, *other_models = identical_models
    title = f"Signal {style.shorten_label(model.signal.id)}"
    if model.groups:
        return [
            _Panel(f"{title}, program {style.shorten_label(', '.join(group.programs))}", group.model, group.first_index)
            for group in model.groups
            if group.model
        ]
    if other_models:
        title += f", and {len(other_models)} more with the same plan"
    return [_Panel(title, model, 0)]


def _draw_page(network: Network, panels: Sequence[_Panel], step_s: float) -> Figure:
    *panel_tops, bottom = [0.0, *accumulate(panel.height for panel in panels)]
    page_height = bottom + _TITLE_HEIGHT
    figure = Figure(figsize=(style.WIDTH_IN, page_height * _CELL_SIZE_IN))
    axes = figure.add_axes((0, 0, 1, 1))
    margin = (style.WIDTH_IN / _CELL_SIZE_IN - _COLUMN_COUNT) / 2
    axes.set(xlim=(-margin, _COLUMN_COUNT + margin), ylim=(page_height, 0))
    axes.set_axis_off()
    for panel, top in zip(panels, panel_tops, strict=True):
        _draw_panel(axes, network, panel, top, step_s)
    _draw_legend(figure)
    return figure


def _draw_panel(axes: Axes, network: Network, panel: _Panel, top: float, step_s: float) -> None:
    title, model, first_index = panel
    axes.text(0, top + _TITLE_HEIGHT * 0.7, title, weight="bold", size=10)
    connections = model.signal.connections
    polylines = _fit_to_cell([_build_polyline(network, connection) for connection in connections])
    for index, stage in enumerate(model.stages):
        row, column = divmod(index, _COLUMN_COUNT)
        center = np.array([column + 0.5, top + _TITLE_HEIGHT + row * (1 + _CAPTION_HEIGHT) + 0.5])
        _draw_stage(axes, stage.state, connections, [polyline + center for polyline in polylines])
        next_index = (index + 1) % len(model.stages)
        transition_s = model.transitions[index, next_index].length_steps * step_s
        caption = (
            f"Stage {first_index + index}: at least {model.min_greens_s[index]:g} s\n"
            f"{transition_s:g} s to stage {first_index + next_index}"
        )
        axes.text(center[0], center[1] + 0.5, caption, ha="center", va="top", size=8)
    _draw_timing_chart(axes, model, first_index, top + panel.height - _CHART_HEIGHT - _FOOTER_HEIGHT + _CHART_MARGIN)


def _draw_stage(axes: Axes, state: str, connections: Sequence[Connection], polylines: Sequence[FloatArray]) -> None:
    """Draw each of `connections` along its polyline, in the style of its aspect in `state`."""
    for priority, color in _PRIORITY_COLORS.items():
        is_green = priority > STOP_PRIORITY
        solid_lines = []
        walk_lines = []
        for connection, polyline in zip(connections, polylines, strict=True):
            if get_priority(state[connection.index]) != priority:
                continue
            if is_green and connection.crossing:
                walk_lines.append(polyline)
            else:
                solid_lines.append(polyline)
        arrowheads = [_build_arrowhead(polyline) for polyline in solid_lines] if is_green else []
        axes.add_collection(LineCollection(solid_lines, colors=color, linewidths=0.7 + 0.4 * priority, zorder=priority))
        axes.add_collection(
            LineCollection(walk_lines, colors=_WALK_COLOR, linewidths=_WALK_LINE_WIDTH, linestyles=":", zorder=3)
        )
        axes.add_collection(PolyCollection(arrowheads, color=color, zorder=priority))


def _draw_timing_chart(axes: Axes, model: SignalModel, first_index: int, top: float) -> None:
    """Draw one cycle of the plan, with a bar for each link in use and a marker above each stage."""
    phases = model.plan.phases
    links = sorted(model.signal.used)
    boundaries_s = np.array([0.0, *accumulate(phase.duration_s for phase in phases)])
    boundaries_x = boundaries_s * (_COLUMN_COUNT / model.plan.cycle_s)
    row_height = _CHART_HEIGHT / len(links)
    rectangles = []
    colors = []
    for row, link in enumerate(links):
        upper = top + row * row_height
        lower = top + (row + _BAR_FILL_RATIO) * row_height
        start_index = 0
        for aspect, run in groupby(phase.state[link] for phase in phases):
            stop_index = start_index + len(list(run))
            left, right = boundaries_x[[start_index, stop_index]]
            rectangles.append([(left, upper), (right, upper), (right, lower), (left, lower)])
            colors.append(_get_aspect_color(aspect, link in model.signal.crossings))
            start_index = stop_index
    axes.add_collection(PolyCollection(rectangles, facecolors=colors, linewidths=0))
    for stage_index, stage in enumerate(model.stages, start=first_index):
        for index in stage.phase_indices:
            axes.plot(boundaries_x[index : index + 2], [top - 0.02] * 2, color=style.TEXT_COLOR, solid_capstyle="butt")
        if stage.phase_indices:
            axes.text(boundaries_x[stage.phase_indices[0]], top - 0.04, str(stage_index), size=7)
    footer = f"The plan's {model.plan.cycle_s:g} s cycle, links {links[0]} (top) to {links[-1]}, with the stages marked"
    axes.text(0, top + _CHART_HEIGHT + 0.02, footer, va="top", size=8, color=style.MUTED_COLOR)


def _draw_legend(figure: Figure) -> None:
    handles = [
        Line2D([], [], color=_PRIORITY_COLORS[PROTECTED_PRIORITY], label="protected"),
        Line2D([], [], color=_PRIORITY_COLORS[PERMISSIVE_PRIORITY], label="permissive"),
        Line2D([], [], color=_WALK_COLOR, linestyle=":", linewidth=_WALK_LINE_WIDTH, label="walk"),
        Patch(color=style.ASPECT_COLORS["yellow"], label="yellow"),
        Patch(color=_RED_AMBER_COLOR, label="red-amber"),
        Patch(color=_RED_COLOR, label="red"),
    ]
    figure.legend(handles=handles, loc="lower center", ncols=len(handles))


def _get_aspect_color(aspect: str, is_crossing: bool) -> str:
    if aspect in GREEN:
        return _WALK_COLOR if is_crossing else _PRIORITY_COLORS[get_priority(aspect)]
    if aspect in YELLOW:
        return style.ASPECT_COLORS["yellow"]
    return _RED_AMBER_COLOR if aspect == RED_AMBER else _RED_COLOR


def _build_polyline(network: Network, connection: Connection) -> FloatArray:
    """Return the path of `connection` in metres, with shape (points, 2), from its approach to beyond the junction."""
    if connection.crossing:
        return _get_lane_shape(network, connection.crossing)
    source = _get_lane_shape(network, connection.source)
    target = _get_lane_shape(network, connection.target)
    internal_shapes = []
    lane_id = connection.via
    while lane_id:
        internal_shapes.append(_get_lane_shape(network, lane_id))
        lane_id = next((successor.via for successor in network.leaving.get(lane_id, ())), None)
    first_point = _move_toward(source[-1], source[-2], _APPROACH_LENGTH_M)
    last_point = _move_toward(target[0], target[1], _EXIT_LENGTH_M)
    return np.vstack([first_point, source[-1], *internal_shapes, target[0], last_point])


def _get_lane_shape(network: Network, lane_id: str) -> FloatArray:
    return np.array(network.lanes[lane_id].shape or [(0.0, 0.0)] * 2)


def _move_toward(point: FloatArray, target: FloatArray, distance_m: float) -> FloatArray:
    direction = target - point
    return point + direction * distance_m / max(math.hypot(*direction), 1e-6)


def _fit_to_cell(polylines: Sequence[FloatArray]) -> list[FloatArray]:
    """Center `polylines` on the origin, scale them from metres to `_JUNCTION_SIZE`, and flip their y axis."""
    points = np.vstack(polylines)
    lower = points.min(axis=0)
    upper = points.max(axis=0)
    scale = _JUNCTION_SIZE / max(*(upper - lower), 1.0)
    return [(polyline - (lower + upper) / 2) * scale * (1, -1) for polyline in polylines]


def _build_arrowhead(polyline: FloatArray) -> FloatArray:
    """Return the corners of a triangle at the end of `polyline`."""
    end = polyline[-1]
    direction = end - polyline[-2]
    tip_offset = direction * _ARROWHEAD_LENGTH / max(np.hypot(*direction), 1e-9)
    side_offset = tip_offset[::-1] * (0.4, -0.4)
    return np.array([end + tip_offset, end + side_offset, end - side_offset])
