"""The time-space diagram of the busiest corridor: trajectories, and the aspects at each stop line."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from traffic_rl.report import style
from traffic_rl.signals.aspects import GREEN, YELLOW

_ASPECT_WIDTHS_PT = {"green": 1.6, "yellow": 3.2, "red": 4.5}
"""The line width identifies the aspect without its color."""
_MAX_VECTOR_POINT_COUNT = 12_000
_MAX_TRAJECTORY_GAP_S = 10
_TOP_MARGIN_M = 30


def classify_aspect(aspect: str) -> str:
    """Return ``green``, ``yellow`` or ``red`` for a character of a SUMO signal state."""
    if aspect in GREEN:
        return "green"
    return "yellow" if aspect in YELLOW else "red"


def plot_time_space(
    tables: Mapping[str, pd.DataFrame], labels: Sequence[str], signal_tags: Mapping[str, str], palette: style.Palette
) -> Figure:
    """Plot one panel for each controller of `labels`. `signal_tags` has the report's name for each signal id."""
    corridor = tables["corridor"]
    trace = tables["trajectories"]
    states = tables["signal_states"]
    begin_s = trace.time_s.min()
    end_s = trace.time_s.max()
    trace = trace.dropna(subset="corridor_m")
    top_m = max(trace.corridor_m.max() if len(trace) else 0, corridor.corridor_m.max() + _TOP_MARGIN_M)
    signal_names = {
        signal_id: style.shorten_label(f"signal {signal_tags.get(signal_id, signal_id)}")
        for signal_id in corridor.signal
    }
    height_in = min(3.2 + 0.35 * len(corridor), 5.6)
    right_in = style.estimate_label_width_in(signal_names.values())
    figure, panels = style.create_figure(height_in, len(labels), right_in=right_in, gap=0.09, share_y=True)
    for axes, label in zip(panels, labels, strict=True):
        _draw_trajectories(axes, trace[trace.controller == label], begin_s, palette[label])
        _draw_aspects(axes, corridor, states[states.controller == label], begin_s, end_s)
        axes.set(xlim=(0, max(end_s - begin_s, 1)), ylim=(0, top_m), xlabel="Seconds", title=style.shorten_label(label))
    panels[0].set_ylabel("Metres along the corridor")
    for line in corridor.drop_duplicates("signal").itertuples():
        name = signal_names[line.signal]
        panels[-1].annotate(name, (1, line.corridor_m), (5, 0), ("axes fraction", "data"), "offset points", va="center")
    handles = [
        Line2D([], [], color=style.ASPECT_COLORS[aspect], linewidth=width_pt)
        for aspect, width_pt in _ASPECT_WIDTHS_PT.items()
    ]
    figure.legend(handles, list(_ASPECT_WIDTHS_PT), loc="upper right", ncols=3, borderaxespad=0.2, columnspacing=1)
    return figure


def _draw_trajectories(axes: Axes, trace: pd.DataFrame, begin_s: float, color: str) -> None:
    trace = trace.sort_values(["vehicle_id", "time_s"])
    points = np.column_stack([trace.time_s - begin_s, trace.corridor_m])
    is_start = (trace.vehicle_id != trace.vehicle_id.shift()) | (trace.time_s.diff() > _MAX_TRAJECTORY_GAP_S)
    trajectories = np.split(points, np.flatnonzero(is_start)[1:])
    rasterized = len(points) > _MAX_VECTOR_POINT_COUNT
    axes.add_collection(LineCollection(trajectories, colors=color, linewidths=0.7, rasterized=rasterized))


def _draw_aspects(axes: Axes, corridor: pd.DataFrame, states: pd.DataFrame, begin_s: float, end_s: float) -> None:
    segments = []
    aspects = []
    for line in corridor.itertuples():
        rows = states[states.signal == line.signal]
        times_s = np.append(rows.time_s, end_s) - begin_s
        for start_s, stop_s, state in zip(times_s, times_s[1:], rows.state, strict=False):
            segments.append([(start_s, line.corridor_m), (stop_s, line.corridor_m)])
            aspects.append(classify_aspect(state[line.link]))
    colors = [style.ASPECT_COLORS[aspect] for aspect in aspects]
    widths_pt = [_ASPECT_WIDTHS_PT[aspect] for aspect in aspects]
    axes.add_collection(LineCollection(segments, colors=colors, linewidths=widths_pt, capstyle="butt", zorder=3))
