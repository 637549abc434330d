"""The schema of CityFlow's two JSON files, and their readers. Keys that the import does not use are ignored."""

import itertools
import json
import math
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, FailFast, Field, TypeAdapter, ValidationError
from pydantic.alias_generators import to_camel

from traffic_rl.errors import InputError
from traffic_rl.importers.bounded_xml import make_limit_error
from traffic_rl.scenario.generators.limits import MAX_DURATION_S

MAX_FILE_MB = 100
MAX_VALUE_COUNT = 10_000_000
MAX_ROAD_COUNT = 20_000
OPEN_END_TIME = -1
"""The ``endTime`` of a flow that never ends."""

type _Array[Item] = Annotated[tuple[Item, ...], FailFast()]
type _Id = Annotated[str, Field(min_length=1, max_length=200)]
type _Index = Annotated[int, Field(ge=0)]
type _Coordinate = Annotated[float, Field(ge=-1e8, le=1e8)]
type _Magnitude = Annotated[float, Field(ge=0.1, le=200)]
"""A length in m, a speed in m/s or an acceleration in m/s²."""
type _Time = Annotated[float, Field(ge=0, le=MAX_DURATION_S)]


class _Record(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, allow_inf_nan=False, coerce_numbers_to_str=True, frozen=True)


class Point(_Record):
    x: _Coordinate
    y: _Coordinate


class Lane(_Record):
    width: _Magnitude
    max_speed: _Magnitude


class Road(_Record):
    """One direction of a street. Its lanes lie to the right of `points`, with lane 0 at the centre line."""

    id: _Id
    start_intersection: _Id
    end_intersection: _Id
    points: Annotated[tuple[Point, ...], Field(min_length=2, max_length=1000)]
    lanes: Annotated[tuple[Lane, ...], Field(min_length=1, max_length=16)]

    @property
    def length_m(self) -> float:
        return sum(math.hypot(end.x - start.x, end.y - start.y) for start, end in itertools.pairwise(self.points))


class LaneLink(_Record):
    start_lane_index: _Index
    end_lane_index: _Index


class RoadLink(_Record):
    """A movement from one road to another."""

    type: Literal["go_straight", "turn_left", "turn_right", "turn_u"]
    start_road: _Id
    end_road: _Id
    lane_links: _Array[LaneLink]


class LightPhase(_Record):
    time: _Time
    available_road_links: _Array[_Index]
    """Indices into the intersection's `road_links`."""


class TrafficLight(_Record):
    lightphases: Annotated[tuple[LightPhase, ...], Field(max_length=100)] = ()


class Intersection(_Record):
    id: _Id
    point: Point
    virtual: bool = False
    """Whether this is an end of the network. CityFlow ignores the links and phases of such an intersection."""
    road_links: _Array[RoadLink] = ()
    traffic_light: TrafficLight | None = None

    @property
    def phases(self) -> list[LightPhase]:
        """The light phases that have a duration."""
        return [phase for phase in self.traffic_light.lightphases if phase.time] if self.traffic_light else []

    @property
    def is_signalised(self) -> bool:
        """Whether the phases serve some movement and stop some movement."""
        used_indices = {index for index, link in enumerate(self.road_links) if link.lane_links}
        green_sets = [used_indices.intersection(phase.available_road_links) for phase in self.phases]
        return not self.virtual and any(green_sets) and any(green_set != used_indices for green_set in green_sets)


class Roadnet(_Record):
    intersections: Annotated[tuple[Intersection, ...], Field(max_length=MAX_ROAD_COUNT), FailFast()]
    roads: Annotated[tuple[Road, ...], Field(max_length=MAX_ROAD_COUNT), FailFast()]

    @property
    def real_intersections(self) -> list[Intersection]:
        return [intersection for intersection in self.intersections if not intersection.virtual]


class VehicleParameters(_Record):
    length: _Magnitude
    width: _Magnitude
    max_pos_acc: _Magnitude
    max_neg_acc: _Magnitude
    usual_neg_acc: _Magnitude
    min_gap: Annotated[float, Field(ge=0, le=200)]
    max_speed: _Magnitude
    headway_time: Annotated[float, Field(ge=0, le=60)]


class Flow(_Record):
    """A vehicle every `interval` seconds from `start_time` to `end_time`, both included."""

    vehicle: VehicleParameters
    route: Annotated[tuple[_Id, ...], Field(min_length=1), FailFast()]
    """The roads to pass, in order. They need not be adjacent."""
    interval: float
    start_time: _Time = 0
    end_time: Annotated[float, Field(ge=OPEN_END_TIME, le=MAX_DURATION_S)] = OPEN_END_TIME


def read_roadnet(path: Path) -> Roadnet:
    """Return the roadnet file `path`. Raise `InputError` if it does not match the schema."""
    return _read_file(path, TypeAdapter(Roadnet), "roadnet")


def read_flows(path: Path) -> tuple[Flow, ...]:
    """Return the flows in the flow file `path`. Raise `InputError` if it does not match the schema."""
    return _read_file(path, TypeAdapter[tuple[Flow, ...]](_Array[Flow]), "flow")


def _read_file[Content](path: Path, schema: TypeAdapter[Content], kind: str) -> Content:
    try:
        return schema.validate_python(_load_json(path))
    except ValidationError as validation_error:
        error = validation_error.errors(include_url=False)[0]
    if not error["loc"]:
        raise InputError(f"{path} is not a CityFlow {kind} file. Give the roadnet file first, and then the flow file.")
    location = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in error["loc"]).removeprefix(".")
    if error["type"] == "missing":
        raise InputError(f"{path}: {location} is missing. A CityFlow {kind} file needs it.")
    value = "invalid" if isinstance(error["input"], dict | list) else json.dumps(error["input"])[:60]
    raise InputError(f"{path}: {location} is {value}. {error['msg'].replace('tuple', 'array')}.")


def _load_json(path: Path) -> object:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_MB * 10**6 + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Give a CityFlow JSON file.") from None
    if len(content) > MAX_FILE_MB * 10**6:
        raise make_limit_error(path, f"{MAX_FILE_MB} MB")
    if sum(content.count(delimiter) for delimiter in b",[{") > MAX_VALUE_COUNT:
        raise make_limit_error(path, f"{MAX_VALUE_COUNT:,} JSON values")
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid JSON ({error}). Give a CityFlow JSON file, in UTF-8.") from None
