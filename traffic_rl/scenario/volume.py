"""The number of vehicles in a catalogue scenario, estimated from its route files without simulating."""

from lxml import etree

from traffic_rl.scenario.config import Scenario
from traffic_rl.scenario.demand import SECONDS_PER_HOUR, parse_exponential_rate
from traffic_rl.scenario.xml_reader import iter_root_children


def estimate_vehicle_count(scenario: Scenario) -> int:
    """Return the expected number of vehicles due in the period. Times in the route files must be plain seconds."""
    vehicle_count = 0.0
    for path in scenario.inputs.get("route-files", ()):
        for element in iter_root_children(path, "route file"):
            if element.tag == "flow":
                vehicle_count += _estimate_flow_count(element, scenario.begin_s, scenario.end_s)
            elif element.tag in ("vehicle", "trip") and (
                scenario.begin_s <= float(element.get("depart")) < scenario.end_s
            ):
                vehicle_count += 1
    return round(vehicle_count)


def _estimate_flow_count(flow: etree._Element, begin_s: float, end_s: float) -> float:
    """Return the expected number of departures of `flow` from `begin_s` to `end_s`."""
    flow_begin_s = float(flow.get("begin", begin_s))
    flow_end_s = float(flow.get("end", end_s))
    overlap_s = max(min(flow_end_s, end_s) - max(flow_begin_s, begin_s), 0)
    if period := flow.get("period"):
        rate_per_s = parse_exponential_rate(period)
        return overlap_s / float(period) if rate_per_s is None else overlap_s * rate_per_s
    if "number" in flow.attrib:
        flow_count = int(flow.get("number"))
        if flow_end_s > flow_begin_s:
            return flow_count * (overlap_s / (flow_end_s - flow_begin_s))
        return flow_count if begin_s <= flow_begin_s < end_s else 0
    return overlap_s * (float(flow.get("probability", 0)) + float(flow.get("vehsPerHour", 0)) / SECONDS_PER_HOUR)
