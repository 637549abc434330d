"""Conversion from longitude and latitude to a network's coordinates."""

import pyproj

from traffic_rl.scenario.geometry import Point
from traffic_rl.scenario.network import Location

type LonLat = tuple[float, float]

_NO_PROJECTION = "!"


class Projection:
    """The geographic reference of a network, from its `Network.location`."""

    def __init__(self, location: Location) -> None:
        self._location = location
        self._proj: pyproj.Proj | None = None

    @property
    def is_defined(self) -> bool:
        return self._location.projection != _NO_PROJECTION

    def project_point(self, lon_lat: LonLat) -> Point:
        """Return the network coordinates of `lon_lat`. Requires `is_defined`."""
        if self._proj is None:
            self._proj = pyproj.Proj(self._location.projection)
        x, y = self._proj(*lon_lat)
        x_offset, y_offset, *_ = map(float, self._location.offset.split(","))
        return x + x_offset, y + y_offset

    def contains_point(self, point: Point, margin_m: float) -> bool:
        """Return whether `point` is inside the network's bounding box, extended by `margin_m` on each side."""
        west, south, east, north = map(float, self._location.boundary.split(","))
        x, y = point
        return west - margin_m < x < east + margin_m and south - margin_m < y < north + margin_m
