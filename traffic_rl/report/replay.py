"""The JSON data of the report's replay, which templates/replay.js draws. Integer coordinates keep it small."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypedDict

import numpy as np
import pandas as pd

from traffic_rl.arrays import FloatArray, IntArray
from traffic_rl.evaluation.plot_data import VIEW_RADIUS_M, parse_linestring
from traffic_rl.report import style
from traffic_rl.report.time_space import classify_aspect

PANE_COUNT = 2
"""The number of controllers that are displayed side by side."""
_MAX_POSITION_COUNT = 150_000
"""Over all controllers. Each position takes about 20 bytes of the page."""
_UNITS_PER_M = 5
_STANDING_SPEED_M_S = 0.15

type _Polyline = list[list[int]]
type _StateChanges = list[tuple[float, str]]
"""The time since the replay's begin, and the state with one of ``g``, ``y`` and ``r`` per link."""


class _SignalHead(NamedTuple):
    lane_kind: str
    lane_shape: _Polyline
    signal_id: str
    link_indices: list[int]


class _Track(NamedTuple):
    """The consecutive frames in which one vehicle or person is in view."""

    first_frame: int
    length_m: float
    samples: list[int]
    """For each frame: x, y, the bearing in degrees, and 1 if it is standing."""


class _ReplayRun(TypedDict):
    label: str
    color: str
    tracks: list[_Track]
    states: list[tuple[str, _StateChanges]]
    """By signal id."""


class ReplayData(TypedDict):
    """One frame per second. Coordinates are relative to the centre of the view."""

    begin_s: float
    frame_count: int
    units_per_m: int
    view_radius_m: float
    aspect_colors: dict[str, str]
    lanes: list[tuple[str, _Polyline]]
    """The kind and the shape of each lane."""
    signal_heads: list[_SignalHead]
    runs: list[_ReplayRun]


def build_replay_data(tables: Mapping[str, pd.DataFrame], labels: Sequence[str], palette: style.Palette) -> ReplayData:
    """Return the replay of the first `PANE_COUNT` of `labels`, and of later ones while the size limit allows."""
    lanes = tables["replay_lanes"]
    trace = tables["trajectories"]
    centre = lanes[["centre_x_m", "centre_y_m"]].to_numpy()[0]
    begin_s = float(trace.time_s.min())
    trace = trace[((trace[["x_m", "y_m"]] - centre).abs() <= VIEW_RADIUS_M).all(axis=1)]
    trace = trace.assign(frame=(trace.time_s - begin_s).round().astype(int))
    labels, trace = _limit_positions(labels, trace)
    signal_links = lanes.dropna(subset="signal")
    states = tables["signal_states"]
    states = states[states.signal.isin(signal_links.signal)]

    def encode_shape(linestring: str) -> _Polyline:
        return list(_encode_points(parse_linestring(linestring), centre).tolist())

    return {
        "begin_s": begin_s,
        "frame_count": int(trace.frame.max()) + 1 if len(trace) else 1,
        "units_per_m": _UNITS_PER_M,
        "view_radius_m": VIEW_RADIUS_M,
        "aspect_colors": style.ASPECT_COLORS,
        "lanes": [(lane.kind, encode_shape(lane.shape)) for lane in lanes.drop_duplicates("lane").itertuples()],
        "signal_heads": [
            _SignalHead(
                links.kind.iloc[0],
                encode_shape(links["shape"].iloc[0]),
                links.signal.iloc[0],
                links.link.astype(int).tolist(),
            )
            for _, links in signal_links.groupby("lane", sort=False)
        ],
        "runs": [
            {
                "label": label,
                "color": palette[label],
                "tracks": _encode_tracks(trace[trace.controller == label], centre),
                "states": _encode_states(states[states.controller == label], begin_s),
            }
            for label in labels
        ],
    }


def _limit_positions(labels: Sequence[str], trace: pd.DataFrame) -> tuple[list[str], pd.DataFrame]:
    """Drop the last controllers and then the last frames until `trace` has at most `_MAX_POSITION_COUNT` rows."""
    cumulative_counts = trace.controller.value_counts().reindex(labels, fill_value=0).cumsum()
    included_labels = [
        label
        for index, label in enumerate(labels)
        if index < PANE_COUNT or cumulative_counts[label] <= _MAX_POSITION_COUNT
    ]
    trace = trace[trace.controller.isin(included_labels)]
    counts_until_frame = trace.frame.value_counts().sort_index().cumsum()
    return included_labels, trace[trace.frame.map(counts_until_frame) <= _MAX_POSITION_COUNT]


def _encode_points(points_m: FloatArray, centre: FloatArray) -> IntArray:
    return np.asarray(np.rint((points_m - centre) * _UNITS_PER_M), int)


def _encode_states(states: pd.DataFrame, begin_s: float) -> list[tuple[str, _StateChanges]]:
    def encode_state(state: str) -> str:
        return "".join(classify_aspect(aspect)[0] for aspect in state)

    return [
        (str(signal_id), [(row.time_s - begin_s, encode_state(row.state)) for row in rows.itertuples()])
        for signal_id, rows in states.groupby("signal")
    ]


def _encode_tracks(trace: pd.DataFrame, centre: FloatArray) -> list[_Track]:
    trace = trace.sort_values(["vehicle_id", "length_m", "frame"])
    start_indices = np.flatnonzero((trace.vehicle_id != trace.vehicle_id.shift()) | (trace.frame.diff() != 1))
    points = _encode_points(trace[["x_m", "y_m"]].to_numpy(), centre)
    samples = np.column_stack([points, trace.bearing_deg.astype(int), trace.speed_m_s < _STANDING_SPEED_M_S])
    first_rows = trace.iloc[start_indices]
    return [
        _Track(frame, length_m, track_samples.ravel().tolist())
        for frame, length_m, track_samples in zip(
            first_rows.frame, first_rows.length_m, np.split(samples, start_indices[1:]), strict=False
        )
    ]
