"""The diagram of a scenario's fit: which count was matched to which street and turn, and how well it is simulated."""

import itertools
import math
import textwrap
from pathlib import Path

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch
from matplotlib.path import Path as CurvePath

from traffic_rl.arrays import FloatArray
from traffic_rl.importers.fit import GEH_THRESHOLD
from traffic_rl.report.style import shorten_label, write_figure
from traffic_rl.scenario.geometry import compute_turn_deg

MAX_PANELS = 12
_MAX_COLUMN_COUNT = 3
_PANEL_SIZE_IN = 7
_CAPTION_HEIGHT_IN = 0.6
_FITTING_COLOR = "#0072b2"
_MISFIT_COLOR = "#d55e00"
_UNCOUNTED_COLOR = "#777777"
_ROAD_COLOR = "#e8e8e8"
_MIN_SAME_ARM_COSINE = 0.92
# Lengths in a panel's data coordinates.
_ROAD_HALF_WIDTH = 0.4
_ARM_LENGTH = 1.15
_MARGIN = 0.15


def draw_fit(fit: pd.DataFrame, output_directory: Path, left_hand: bool = False) -> None:
    """Write fit.png and fit.svg from the table `fit`: one panel per junction, with each arm at its true bearing."""
    max_geh = fit.groupby("junction_id", sort=False)["geh"].max()
    junction_ids = list(max_geh.fillna(0).nlargest(MAX_PANELS).index if len(max_geh) > MAX_PANELS else max_geh.index)
    column_count = min(math.ceil(math.sqrt(len(junction_ids))), _MAX_COLUMN_COUNT)
    row_count = math.ceil(len(junction_ids) / column_count)
    caption = (
        f"Counted / simulated veh/h. Blue: GEH under {GEH_THRESHOLD}. Orange: {GEH_THRESHOLD} or more. "
        "Grey: no count. North is up."
    )
    if len(junction_ids) < len(max_geh):
        caption += f" These are the {len(junction_ids)} worst of {len(max_geh)} junctions; fit.csv has all."
    # Street names are user input, so a dollar sign in one must not start a formula.
    with matplotlib.rc_context({"text.parse_math": False, "svg.hashsalt": "fit"}):
        size_in = (_PANEL_SIZE_IN * column_count, _PANEL_SIZE_IN * row_count + _CAPTION_HEIGHT_IN)
        figure = Figure(figsize=size_in, layout="constrained")
        for panel_index, junction_id in enumerate(junction_ids):
            axes = figure.add_subplot(row_count, column_count, panel_index + 1)
            _draw_junction(axes, fit[fit["junction_id"] == junction_id], left_hand)
        figure.supxlabel(caption, fontsize=9)
        write_figure(figure, output_directory / "fit.png", dpi=110)
        write_figure(figure, output_directory / "fit.svg", metadata={"Date": None})


def _draw_junction(axes: Axes, rows: pd.DataFrame, left_hand: bool) -> None:
    axes.set_title(textwrap.fill(rows["junction"].iloc[0], 70, max_lines=2), fontsize=11)
    axes.axis("off")
    kerb_deg = -90 if left_hand else 90
    movements = rows.dropna(subset=["from_heading_deg", "to_heading_deg"]).fillna({"from_street": "", "to_street": ""})
    streets_by_bearing = _collect_arms(movements)
    # The stop lines are set back from the sharpest corner, so that the turn around it is visible.
    corner_deg = min(
        (abs(compute_turn_deg(*pair)) for pair in itertools.combinations(streets_by_bearing, 2)), default=90
    )
    stop_line_radius = _ROAD_HALF_WIDTH / math.tan(math.radians(np.clip(corner_deg, 45, 90) / 2)) + 0.1
    axis_limit = stop_line_radius + _ARM_LENGTH + _MARGIN
    axes.set(xlim=(-axis_limit, axis_limit), ylim=(-axis_limit, axis_limit), aspect="equal")
    for outward_deg, street in streets_by_bearing.items():
        along = _to_unit_vector(outward_deg)
        across = _to_unit_vector(outward_deg + kerb_deg)
        corners = [
            radius * along + side * _ROAD_HALF_WIDTH * across
            for radius, side in ((0, 1), (axis_limit - _MARGIN, 1), (axis_limit - _MARGIN, -1), (0, -1))
        ]
        axes.fill(*np.transpose(corners), color=_ROAD_COLOR, zorder=0)
        _draw_arm_label(axes, (stop_line_radius + 0.06) * along + 0.2 * across, outward_deg, shorten_label(street))
    max_flow_veh_h = max(movements["simulated_veh_h"].max(), 1)
    for _, approach_movements in movements.groupby("from_heading_deg"):
        _draw_approach(axes, approach_movements, stop_line_radius, kerb_deg, max_flow_veh_h)


def _collect_arms(movements: pd.DataFrame) -> dict[float, str]:
    """Return the street of each arm by its outward bearing. Nearly parallel approaches and exits form one arm."""
    approaches = zip(movements["from_heading_deg"] + 180, movements["from_street"], strict=True)
    exits = zip(movements["to_heading_deg"], movements["to_street"], strict=True)
    streets_by_bearing: dict[float, str] = {}
    for outward_deg, street in itertools.chain(approaches, exits):
        cosines = (_to_unit_vector(outward_deg) @ _to_unit_vector(other_deg) for other_deg in streets_by_bearing)
        if all(cosine < _MIN_SAME_ARM_COSINE for cosine in cosines):
            streets_by_bearing[outward_deg] = street
    return streets_by_bearing


def _draw_approach(
    axes: Axes, movements: pd.DataFrame, stop_line_radius: float, kerb_deg: int, max_flow_veh_h: float
) -> None:
    """Draw an arrow and a label for each of one approach's `movements`, in lane order from the centre to the kerb."""
    heading_deg = movements["from_heading_deg"].iloc[0]
    entry_direction = _to_unit_vector(heading_deg)
    kerbward_turns_deg = movements["to_heading_deg"].map(lambda exit_deg: compute_turn_deg(heading_deg, exit_deg))
    kerbward_turns_deg *= np.sign(kerb_deg)
    lane_order = kerbward_turns_deg.mask(movements["movement"].str.endswith("U-turn"), -180).sort_values().index
    for lane_index, movement in enumerate(movements.loc[lane_order].to_dict("records")):
        lane_offset = _ROAD_HALF_WIDTH * (lane_index + 0.6) / (len(movements) + 0.2)
        exit_direction = _to_unit_vector(movement["to_heading_deg"])
        start = -stop_line_radius * entry_direction + lane_offset * _to_unit_vector(heading_deg + kerb_deg)
        end = stop_line_radius * exit_direction + lane_offset * _to_unit_vector(movement["to_heading_deg"] + kerb_deg)
        curve = _create_turn_curve(start, entry_direction, end, exit_direction)
        color = _select_color(movement["geh"])
        line_width = 0.7 + 3 * movement["simulated_veh_h"] / max_flow_veh_h
        axes.add_patch(
            FancyArrowPatch(path=curve, arrowstyle="-|>", mutation_scale=13, color=color, lw=line_width, alpha=0.8)
        )
        counted = "none" if math.isnan(movement["geh"]) else f"{movement['counted_veh_h']:.0f}"
        label = f"{movement['movement']}  {counted} / {movement['simulated_veh_h']:.0f}"
        _draw_arm_label(axes, start - 0.03 * entry_direction, heading_deg + 180, label, color)


def _create_turn_curve(
    start: FloatArray, entry_direction: FloatArray, end: FloatArray, exit_direction: FloatArray
) -> CurvePath:
    """Return a cubic Bézier curve that is tangent to both directions."""
    handle_length = 0.4 * float(np.linalg.norm(end - start)) + 0.05
    control_points = [start, start + handle_length * entry_direction, end - handle_length * exit_direction, end]
    return CurvePath(control_points, [CurvePath.MOVETO, *[CurvePath.CURVE4] * 3])


def _select_color(geh: float) -> str:
    if math.isnan(geh):
        return _UNCOUNTED_COLOR
    return _FITTING_COLOR if geh < GEH_THRESHOLD else _MISFIT_COLOR


def _draw_arm_label(axes: Axes, point: FloatArray, outward_deg: float, text: str, color: str | None = None) -> None:
    """Draw `text` from `point` outward along an arm, never upside down."""
    is_eastward = outward_deg % 360 < 180
    label = axes.text(point[0], point[1], text, color=color, fontsize=8)
    label.set(
        rotation=(90 if is_eastward else 270) - outward_deg,
        rotation_mode="anchor",
        ha="left" if is_eastward else "right",
        va="center",
    )


def _to_unit_vector(heading_deg: float) -> FloatArray:
    return np.array([math.sin(math.radians(heading_deg)), math.cos(math.radians(heading_deg))])
