"""The part of a rendered frame that changes: road users and signal states."""

from typing import NamedTuple

from traffic_rl.scenario.geometry import Point
from traffic_rl.simulation.simulator import Simulation


class VehiclePose(NamedTuple):
    position: Point
    """The centre of the front bumper."""
    bearing_deg: float
    length_m: float
    width_m: float
    speed_m_s: float


class Snapshot(NamedTuple):
    """A simulation at one instant. It is small, so a worker process can return it for each frame."""

    time_s: float
    vehicles: list[VehiclePose]
    pedestrians: list[Point]
    signal_states: dict[str, str]
    """One aspect per link, by signal id. Signals that are not controlled are included."""


def read_snapshot(simulation: Simulation) -> Snapshot:
    """Return the current state of `simulation`. This only reads, so the episode is unchanged."""
    vehicle = simulation.sumo.vehicle
    person = simulation.sumo.person
    signal = simulation.sumo.trafficlight
    getters = (vehicle.getPosition, vehicle.getAngle, vehicle.getLength, vehicle.getWidth, vehicle.getSpeed)
    return Snapshot(
        simulation.time_s,
        [VehiclePose._make(getter(vehicle_id) for getter in getters) for vehicle_id in vehicle.getIDList()],
        [person.getPosition(person_id) for person_id in person.getIDList() if not person.getVehicle(person_id)],
        {signal_id: signal.getRedYellowGreenState(signal_id) for signal_id in signal.getIDList()},
    )
