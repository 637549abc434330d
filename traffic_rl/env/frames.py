"""Draws a `Snapshot` as a plan view, with Pillow. It needs no display."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.snapshot import Snapshot, VehiclePose
from traffic_rl.scenario.geometry import Point, compute_bearing_deg, parse_shape
from traffic_rl.scenario.network import Connection, Network
from traffic_rl.signals.aspects import PERMISSIVE, PROTECTED, YELLOW

type Frame = NDArray[np.uint8]
"""Shape (height, width, 3). RGB."""
type Color = tuple[int, int, int]

BACKGROUND_COLOR = (240, 240, 234)
ROAD_COLOR = (70, 74, 80)
MOVING_COLOR = (120, 190, 255)
HALTED_COLOR = (255, 255, 255)
PEDESTRIAN_COLOR = (200, 60, 220)
RED_COLOR = (235, 40, 30)
YELLOW_COLOR = (255, 205, 0)
PROTECTED_COLOR = (0, 225, 110)
PERMISSIVE_COLOR = (0, 150, 80)
_PATH_COLOR = (175, 175, 170)
_ASPECT_COLORS = {
    **dict.fromkeys(PROTECTED, PROTECTED_COLOR),
    **dict.fromkeys(PERMISSIVE, PERMISSIVE_COLOR),
    **dict.fromkeys(YELLOW, YELLOW_COLOR),
}

_LONG_SIDE_PX = 1024
_MIN_SIDE_PX = 256
_SIDE_MULTIPLE_PX = 16  # Video codecs encode blocks of this size.
_SUPERSAMPLING = 2
_MARGIN_M = 120.0
_LANE_WIDTH_M = 3.2
_PATH_WIDTH_M = 2.0
_PEDESTRIAN_SIZE_M = 1.0
_SIGNAL_BAR_LENGTH_M = 2.0
_HALTING_SPEED_M_S = 0.1
# Minimum sizes in the frame, so that everything stays visible in a large network.
_MIN_WIDTH_PX = 1.5
_MIN_LENGTH_PX = 3.0
_CLOCK_SIZE_PX = 16


class _SignalBar(NamedTuple):
    """The rectangle at a stop line that displays the aspect of one link."""

    signal_id: str
    link_index: int
    corners_px: list[Point]


class FrameRenderer:
    """Draws the controlled signals of `layout` and `_MARGIN_M` around them, with north up."""

    def __init__(self, layout: SignalLayout) -> None:
        network = layout.scenario.network
        stop_lines = np.array([network.lanes[zone.lane].shape[-1] for zone in layout.zones])
        centre_x_m, centre_y_m = ((stop_lines.min(axis=0) + stop_lines.max(axis=0)) / 2).tolist()
        extent_m = np.ptp(stop_lines, axis=0) + 2 * _MARGIN_M
        sides_px = np.maximum(extent_m / extent_m.max() * _LONG_SIDE_PX, _MIN_SIDE_PX)
        width_px, height_px = (
            math.ceil(side / _SIDE_MULTIPLE_PX) * _SIDE_MULTIPLE_PX * _SUPERSAMPLING for side in sides_px
        )
        self._px_per_m = float(_LONG_SIDE_PX * _SUPERSAMPLING / extent_m.max())
        self._origin_px = (width_px / 2 - centre_x_m * self._px_per_m, height_px / 2 + centre_y_m * self._px_per_m)
        self._min_width_m = _MIN_WIDTH_PX * _SUPERSAMPLING / self._px_per_m
        self._min_length_m = _MIN_LENGTH_PX * _SUPERSAMPLING / self._px_per_m
        self._background = Image.new("RGB", (width_px, height_px), BACKGROUND_COLOR)
        self._draw_roads(network)
        self._signal_bars = list(self._iter_signal_bars(network))

    def draw_frame(self, snapshot: Snapshot) -> Frame:
        canvas = self._background.copy()
        draw = ImageDraw.Draw(canvas)
        for vehicle in snapshot.vehicles:
            color = HALTED_COLOR if vehicle.speed_m_s < _HALTING_SPEED_M_S else MOVING_COLOR
            draw.polygon(self._compute_vehicle_corners(vehicle), color)
        pedestrian_radius_px = max(_PEDESTRIAN_SIZE_M, self._min_length_m) / 2 * self._px_per_m
        for position in self._to_pixels(snapshot.pedestrians):
            draw.circle(position, pedestrian_radius_px, PEDESTRIAN_COLOR)
        for bar in self._signal_bars:
            if state := snapshot.signal_states.get(bar.signal_id):
                draw.polygon(bar.corners_px, _ASPECT_COLORS.get(state[bar.link_index], RED_COLOR))
        image = canvas.reduce(_SUPERSAMPLING)
        clock_position = (_CLOCK_SIZE_PX / 2, _CLOCK_SIZE_PX / 2)
        ImageDraw.Draw(image).text(clock_position, f"{snapshot.time_s:g} s", ROAD_COLOR, font_size=_CLOCK_SIZE_PX)
        return np.array(image)

    def _draw_roads(self, network: Network) -> None:
        draw = ImageDraw.Draw(self._background)

        def draw_lane(shape: Sequence[Point], width_m: float, color: Color) -> None:
            line_width_px = math.ceil(max(width_m, self._min_width_m) * self._px_per_m)
            draw.line(self._to_pixels(shape), color, line_width_px, joint="curve")

        for lane in network.lanes.values():
            if lane.function == "normal" and not lane.road:
                draw_lane(lane.shape, _PATH_WIDTH_M, _PATH_COLOR)
        for junction in network.junctions.values():
            if len(outline := parse_shape(junction.outline)) > 2:
                draw.polygon(self._to_pixels(outline), ROAD_COLOR)
        for lane in network.lanes.values():
            if lane.function in ("normal", "internal") and lane.road:
                draw_lane(lane.shape, _LANE_WIDTH_M, ROAD_COLOR)
        for lane in network.lanes.values():
            if lane.function == "crossing":
                draw_lane(lane.shape, _PATH_WIDTH_M, _PATH_COLOR)

    def _iter_signal_bars(self, network: Network) -> Iterator[_SignalBar]:
        """Yield the bars of each link. The links of one lane share its width, in their order from the kerb."""
        kerb_offset_m = max(_LANE_WIDTH_M, self._min_width_m) / (-2 if network.left_hand else 2)
        for signal in network.signals.values():
            links_by_lane: dict[str, list[Connection]] = defaultdict(list)
            for link in signal.connections:
                links_by_lane[link.crossing or link.source].append(link)
            for lane_id, links in links_by_lane.items():
                shape = network.lanes[lane_id].shape
                if links[0].crossing:  # One bar at each end.
                    for path in (shape, shape[::-1]):
                        corners = self._compute_bar_corners(path, -_PATH_WIDTH_M / 2, _PATH_WIDTH_M / 2)
                        yield _SignalBar(signal.id, links[0].index, corners)
                else:
                    offsets_m = np.linspace(kerb_offset_m, -kerb_offset_m, len(links) + 1).tolist()
                    for link, side_offsets_m in zip(links, pairwise(offsets_m), strict=True):
                        yield _SignalBar(signal.id, link.index, self._compute_bar_corners(shape, *side_offsets_m))

    def _compute_bar_corners(
        self, shape: Sequence[Point], first_offset_m: float, second_offset_m: float
    ) -> list[Point]:
        """Return the rectangle that extends the lane `shape` beyond its end."""
        length_m = max(_SIGNAL_BAR_LENGTH_M, self._min_length_m)
        bearing_deg = compute_bearing_deg(shape[-2], shape[-1])
        return self._compute_corners(shape[-1], bearing_deg, length_m, first_offset_m, second_offset_m)

    def _compute_vehicle_corners(self, vehicle: VehiclePose) -> list[Point]:
        half_width_m = max(vehicle.width_m, self._min_width_m) / 2
        length_m = max(vehicle.length_m, self._min_length_m)
        return self._compute_corners(vehicle.position, vehicle.bearing_deg, -length_m, -half_width_m, half_width_m)

    def _compute_corners(
        self, origin: Point, bearing_deg: float, length_m: float, first_offset_m: float, second_offset_m: float
    ) -> list[Point]:
        """Return a rectangle in pixels: `length_m` ahead of `origin`, between two offsets to the right of it."""
        x, y = origin
        east = math.sin(math.radians(bearing_deg))
        north = math.cos(math.radians(bearing_deg))
        corners = ((0, first_offset_m), (length_m, first_offset_m), (length_m, second_offset_m), (0, second_offset_m))
        return self._to_pixels(
            [(x + ahead * east + right * north, y + ahead * north - right * east) for ahead, right in corners]
        )

    def _to_pixels(self, points: Sequence[Point]) -> list[Point]:
        scale = self._px_per_m
        return [(self._origin_px[0] + x * scale, self._origin_px[1] - y * scale) for x, y in points]
