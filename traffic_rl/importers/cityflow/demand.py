"""Expand CityFlow's flows into SUMO vehicles."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path

from lxml import etree

from traffic_rl.errors import InputError
from traffic_rl.importers.bounded_xml import make_limit_error
from traffic_rl.importers.cityflow.reader import OPEN_END_TIME, Flow, Roadnet, VehicleParameters
from traffic_rl.importers.cityflow.routes import complete_routes
from traffic_rl.importers.counts.times import HOUR_S
from traffic_rl.importers.demand import create_vehicle
from traffic_rl.importers.site import StatedDemand
from traffic_rl.scenario.xml_writer import create_element

MAX_VEHICLE_COUNT = 300_000
MIN_HEADWAY_S = 1.0
"""SUMO's step length. Vehicles with a shorter headway collide."""
_COUNT_TOLERANCE = 1e-9
"""Absorbs the floating-point error of a division by a flow's interval."""


def convert_flows(flows: Sequence[Flow], roadnet: Roadnet, edge_ids: Mapping[str, str], path: Path) -> StatedDemand:
    """Return the vehicles of `flows`, with CityFlow's ids. The period is an hour, or lasts until the last departure.

    Args:
        flows: The flows of the file `path`.
        roadnet: The validated road network.
        edge_ids: SUMO's edge id, by road id.
        path: The flow file, for error messages.
    """
    _validate_times(flows, path)
    last_departure_s = max(
        flow.start_time + (_count_vehicles(flow, flow.start_time) - 1) * flow.interval for flow in flows
    )
    last_step_s = max(math.ceil(last_departure_s), HOUR_S - 1)  # SUMO never loads a vehicle that is due later.
    vehicle_counts = [_count_vehicles(flow, last_step_s) for flow in flows]
    if sum(vehicle_counts) > MAX_VEHICLE_COUNT:
        raise make_limit_error(path, f"{MAX_VEHICLE_COUNT:,} vehicles")
    routes = complete_routes(flows, vehicle_counts, roadnet, path)

    type_ids: dict[VehicleParameters, str] = {}
    vehicles = []
    for flow_index, (flow, route, vehicle_count) in enumerate(zip(flows, routes, vehicle_counts, strict=True)):
        type_id = type_ids.setdefault(flow.vehicle, f"type_{len(type_ids)}")
        edges = " ".join(edge_ids[road_id] for road_id in route)
        vehicles += [
            create_vehicle(f"flow_{flow_index}_{index}", type_id, flow.start_time + index * flow.interval, edges)
            for index in range(vehicle_count)
        ]
    vehicle_types = [_create_vehicle_type(type_id, parameters) for parameters, type_id in type_ids.items()]
    return StatedDemand(vehicle_types, vehicles, (0, last_step_s + 1))


def _validate_times(flows: Sequence[Flow], path: Path) -> None:
    if not flows:
        raise InputError(f"{path} has no flows. Give a flow file with at least one.")
    for index, flow in enumerate(flows):
        if flow.end_time != OPEN_END_TIME and flow.end_time < flow.start_time:
            raise InputError(
                f"{path}: [{index}].endTime is {flow.end_time:g}, which is before its startTime of "
                f"{flow.start_time:g}. Give a later time, or {OPEN_END_TIME} for a flow that never ends."
            )
        if flow.interval <= 0 and flow.end_time != flow.start_time:
            raise InputError(f"{path}: [{index}].interval is {flow.interval:g}. Give a positive number of seconds.")


def _count_vehicles(flow: Flow, open_end_s: float) -> int:
    """Return the departure count of `flow`, capped just past the limit. A flow without an end lasts to `open_end_s`."""
    duration_s = (open_end_s if flow.end_time == OPEN_END_TIME else flow.end_time) - flow.start_time
    return 1 + (int(min(duration_s / flow.interval + _COUNT_TOLERANCE, MAX_VEHICLE_COUNT)) if duration_s else 0)


def _create_vehicle_type(type_id: str, parameters: VehicleParameters) -> etree._Element:
    attributes = {
        "id": type_id,
        "length": parameters.length,
        "width": parameters.width,
        "minGap": parameters.min_gap,
        "maxSpeed": parameters.max_speed,
        "accel": parameters.max_pos_acc,
        "decel": parameters.usual_neg_acc,
        "emergencyDecel": max(parameters.max_neg_acc, parameters.usual_neg_acc),
        "tau": max(parameters.headway_time, MIN_HEADWAY_S),
    }
    return create_element("vType", attributes)
