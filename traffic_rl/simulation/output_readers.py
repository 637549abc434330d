"""One typed reader for each SUMO output: the tripinfo, the vehicle routes and the signal log."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from traffic_rl.scenario.xml_reader import iter_root_children

TRIPINFO_FILE_NAME = "tripinfo.xml"
SIGNAL_LOG_FILE_NAME = "signals.xml"


class VehicleTrip(NamedTuple):
    """One ``tripinfo`` element."""

    vehicle_id: str
    vehicle_type: str
    depart_s: float
    """Negative if the vehicle was never inserted."""
    depart_delay_s: float
    depart_edge: str
    depart_position_m: float
    arrival_s: float
    """Negative if the vehicle has not arrived."""
    duration_s: float
    route_length_m: float
    time_loss_s: float
    stop_time_s: float
    """The time spent at scheduled stops."""
    waiting_time_s: float
    """The time spent at 0.1 m/s or less, without scheduled stops."""
    waiting_count: int
    """The number of unscheduled stops."""
    speed_factor: float
    is_vaporized: bool
    """Whether SUMO removed the vehicle before the end of its route."""
    emissions_mg: tuple[float, float] | None
    """(fuel, CO2), or None if the vehicle has no emissions device."""

    def get_entry_time_s(self, end_s: float) -> float:
        """Return the insertion time, or the episode's `end_s` if the vehicle was never inserted."""
        return end_s if self.depart_s < 0 else self.depart_s

    def get_due_time_s(self, end_s: float) -> float:
        """Return the intended departure time, in an episode that ended at `end_s`."""
        return self.get_entry_time_s(end_s) - self.depart_delay_s


class PersonTrip(NamedTuple):
    """One ``personinfo`` element that contains at least one walk."""

    depart_s: float
    """Negative if the person never departed."""
    waiting_time_s: float
    """The sum over the person's walks."""


class Tripinfo(NamedTuple):
    """The records of a ``tripinfo-output`` file, in file order."""

    vehicles: list[VehicleTrip]
    persons: list[PersonTrip]


class RouteStop(NamedTuple):
    """A scheduled stop. Each time is negative if the event has not occurred."""

    start_s: float
    end_s: float


class VehicleRoute(NamedTuple):
    """One ``vehicle`` element of a ``vehroute-output`` file."""

    vehicle_id: str
    depart_s: float | None
    """None for a departure without a time, such as ``triggered``."""
    edges: list[str]
    exit_times_s: list[float]
    """Negative for an edge that the vehicle has not left. After a teleport, the length can differ from `edges`."""
    stops: list[RouteStop]


class SignalLogEntry(NamedTuple):
    """A signal state, and the time from which it applies."""

    time_s: float
    state: str
    program: str


type SignalLog = dict[str, list[SignalLogEntry]]
"""The entries of each signal in order of time, by signal id."""


def read_tripinfo(path: Path) -> Tripinfo:
    """Read the vehicles and the pedestrians of the ``tripinfo-output`` file `path`."""
    tripinfo = Tripinfo([], [])
    for element in iter_root_children(path, "tripinfo"):
        if element.tag == "tripinfo":
            tripinfo.vehicles.append(_parse_vehicle_trip(element))
        elif element.tag == "personinfo" and (walks := element.findall("walk")):
            waiting_time_s = sum(max(float(walk.get("waitingTime", 0)), 0) for walk in walks)
            tripinfo.persons.append(PersonTrip(float(element.attrib["depart"]), waiting_time_s))
    return tripinfo


def iter_vehicle_routes(path: Path) -> Iterator[VehicleRoute]:
    """Yield the vehicles of the ``vehroute-output`` file `path`.

    A rerouted vehicle is skipped unless the file was written with ``vehroute-output.last-route``.
    """
    for element in iter_root_children(path, "route output"):
        if element.tag != "vehicle" or (route := element.find("route")) is None:
            continue
        depart = element.attrib["depart"]
        stops = element.iterfind("stop") if len(element) > 1 else ()
        yield VehicleRoute(
            vehicle_id=element.attrib["id"],
            depart_s=float(depart) if depart[0].isdigit() else None,
            edges=route.attrib["edges"].split(),
            exit_times_s=list(map(float, route.get("exitTimes", "").split())),
            stops=[RouteStop(float(stop.get("started", -1)), float(stop.get("ended", -1))) for stop in stops],
        )


def read_signal_log(path: Path) -> SignalLog:
    """Read the ``SaveTLSSwitchStates`` file `path`. A signal without entries has no key."""
    log: SignalLog = {}
    for element in iter_root_children(path, "signal log"):
        attributes = element.attrib
        entry = SignalLogEntry(float(attributes["time"]), attributes["state"], attributes["programID"])
        log.setdefault(attributes["id"], []).append(entry)
    return log


def _parse_vehicle_trip(element: etree._Element) -> VehicleTrip:
    attributes = element.attrib
    emissions_mg = None
    if len(element) and (emissions := element.find("emissions")) is not None:
        emissions_mg = (float(emissions.attrib["fuel_abs"]), float(emissions.attrib["CO2_abs"]))
    return VehicleTrip(
        vehicle_id=attributes["id"],
        vehicle_type=attributes["vType"],
        depart_s=float(attributes["depart"]),
        depart_delay_s=float(attributes["departDelay"]),
        depart_edge=attributes["departLane"].rpartition("_")[0],
        depart_position_m=float(attributes["departPos"]),
        arrival_s=float(attributes["arrival"]),
        duration_s=float(attributes["duration"]),
        route_length_m=float(attributes["routeLength"]),
        time_loss_s=float(attributes["timeLoss"]),
        stop_time_s=float(attributes["stopTime"]),
        waiting_time_s=float(attributes["waitingTime"]),
        waiting_count=int(attributes["waitingCount"]),
        speed_factor=float(attributes["speedFactor"]),
        is_vaporized=bool(attributes.get("vaporized")),
        emissions_mg=emissions_mg,
    )
