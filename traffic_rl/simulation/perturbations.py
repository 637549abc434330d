"""Perturbations of a running simulation for stress tests: changed driver behaviour, and a breakdown."""

from dataclasses import dataclass

from traffic_rl.simulation.simulator import Simulation

_BREAKDOWN_DISTANCE_M = 30.0
"""The distance of a breakdown from the stop line."""
_MIN_BREAKDOWN_LANE_FRACTION = 0.8
"""The minimum position of a breakdown, as a fraction of the lane length."""


@dataclass(frozen=True)
class DriverFactors:
    """Factors on the parameters of every vehicle type."""

    headway: float
    """Applies to the time headway and to the minimum gap."""
    acceleration: float


@dataclass(frozen=True)
class Breakdown:
    """The first vehicle on `lane` after `begin_s` that can brake before the stop line stops for `duration_s`."""

    lane: str
    begin_s: float
    duration_s: float


class DriverPerturbation:
    """Applies `DriverFactors`. Call `on_step` after each step: SUMO loads route files, and so types, incrementally."""

    def __init__(self, simulation: Simulation, factors: DriverFactors) -> None:
        self._vehicle_types = simulation.sumo.vehicletype
        self._step_s = simulation.scenario.step_s
        self._factors = factors
        self._processed_ids: set[str] = set()
        self.on_step()

    def on_step(self) -> None:
        if self._vehicle_types.getIDCount() == len(self._processed_ids):
            return
        type_ids = set(self._vehicle_types.getIDList())
        for type_id in type_ids - self._processed_ids:
            is_copy = "@" in type_id  # SUMO's copy, for one vehicle, of a type that is already scaled.
            if not is_copy and self._vehicle_types.getVehicleClass(type_id) != "pedestrian":
                self._scale_type(type_id)
        self._processed_ids = type_ids

    def _scale_type(self, type_id: str) -> None:
        types = self._vehicle_types
        factors = self._factors
        headway_s = types.getTau(type_id)
        # A headway below the step length causes collisions.
        types.setTau(type_id, max(headway_s * factors.headway, min(headway_s, self._step_s)))
        types.setMinGap(type_id, types.getMinGap(type_id) * factors.headway)
        types.setAccel(type_id, types.getAccel(type_id) * factors.acceleration)
        # SUMO's random deceleration grows with the acceleration, which would make the faster drivers slower.
        if (imperfection := types.getImperfection(type_id)) > 0:
            types.setImperfection(type_id, min(imperfection / factors.acceleration, 1.0))


class BreakdownPerturbation:
    """Applies a `Breakdown` to one of the scenario's vehicles, so the demand is unchanged. The stop is not delay."""

    def __init__(self, simulation: Simulation, breakdown: Breakdown) -> None:
        self._simulation = simulation
        self._breakdown = breakdown
        self.is_applied = False

    def on_step(self) -> None:
        simulation = self._simulation
        if self.is_applied or simulation.time_s < self._breakdown.begin_s:
            return
        vehicles = simulation.sumo.vehicle
        lane = simulation.scenario.network.lanes[self._breakdown.lane]
        lane_index = int(lane.id.rpartition("_")[2])
        position_m = max(lane.length_m - _BREAKDOWN_DISTANCE_M, _MIN_BREAKDOWN_LANE_FRACTION * lane.length_m)
        for vehicle_id in reversed(simulation.sumo.lane.getLastStepVehicleIDs(lane.id)):
            speed_m_s = vehicles.getSpeed(vehicle_id)
            braking_m = speed_m_s**2 / (2 * vehicles.getDecel(vehicle_id)) + speed_m_s * simulation.scenario.step_s
            if vehicles.getLanePosition(vehicle_id) + braking_m < position_m and not vehicles.getStops(vehicle_id):
                vehicles.setStop(vehicle_id, lane.edge, position_m, lane_index, self._breakdown.duration_s)
                self.is_applied = True
                return
