"""Roadside detectors. They report positions and speeds near each stop line, never routes."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from traffic_rl.arrays import FloatArray, IntArray
from traffic_rl.sensors.coverage import CHANNEL_COUNT, HALTED, MEASURES, NEAREST, QUEUE_REACH, Coverage
from traffic_rl.sensors.faults import SensorFaults
from traffic_rl.simulation.simulator import Simulation

_STOPPED_FLAG = 1
"""The bit of SUMO's stop state that is set while a vehicle is at a scheduled stop."""
_PEDESTRIAN_HALTING_M_S = 0.1
_INTERNAL_EDGE_PREFIX = ":"

# A zone that is stuck on reports one halted vehicle in each of its first three bands.
_STUCK_ON_MEASURES = np.zeros(MEASURES)
_STUCK_ON_MEASURES[HALTED : 3 * CHANNEL_COUNT : CHANNEL_COUNT] = 1
_STUCK_ON_MEASURES[QUEUE_REACH] = 0.21
_STUCK_ON_MEASURES[NEAREST] = 0.94


class Detectors:
    """The sensors of one episode. Faults affect only the result of `read_measures`.

    The attributes hold the ground truth of the latest read, for rewards.

    Attributes:
        vehicle_ids: The vehicles in the network, except those at a scheduled stop.
        lane_indices: Shape (vehicles,). Indices as in `Coverage.lane_indices`.
        speeds_m_s: Shape (vehicles,).
        pedestrian_counts: Shape (zones,). The number of pedestrians waiting at each crossing.
    """

    def __init__(self, simulation: Simulation, coverage: Coverage, faults: SensorFaults, interval_s: float) -> None:
        self._simulation = simulation
        self._coverage = coverage
        self._faults = faults
        self._get_vehicle_ids = simulation.get_function("vehicle", "getIDList")
        self._get_lane_id = simulation.get_function("vehicle", "getLaneID")
        self._get_position_m = simulation.get_function("vehicle", "getLanePosition")
        self._get_speed_m_s = simulation.get_function("vehicle", "getSpeed")
        self._get_length_m = simulation.get_function("vehicle", "getLength")
        self._get_lane_vehicle_ids = simulation.get_function("lane", "getLastStepVehicleIDs")
        self._delay_buffer: deque[FloatArray] = deque(maxlen=1 + int(np.ceil(faults.late_s / interval_s)))

        stuck_lanes = faults.stuck_on | faults.stuck_off
        self._stuck_zones = [index for index, zone in enumerate(coverage.zones) if zone.lane in stuck_lanes]
        is_stuck_on = [coverage.zones[index].lane in faults.stuck_on for index in self._stuck_zones]
        self._stuck_measures = np.outer(is_stuck_on, _STUCK_ON_MEASURES)

        self._has_pedestrians = simulation.scenario.demand.has_persons and bool(coverage.crossing_zones)
        self._previous_vehicle_ids: set[str] = set()
        self._vehicles_with_stops: set[str] = set()
        self.vehicle_ids: Sequence[str] = ()
        self.lane_indices: IntArray = np.zeros(0, int)
        self.speeds_m_s: FloatArray = np.zeros(0)
        self.pedestrian_counts: FloatArray = np.zeros(len(coverage.zones))

    def read_measures(self) -> FloatArray:
        """Return the measures, shape (zones, MEASURES). Waiting pedestrians are halted in a crossing's first band."""
        self.read_ground_truth()
        vehicle_count = len(self.vehicle_ids)
        lane_indices = self.lane_indices
        speeds_m_s = self.speeds_m_s
        positions_m = np.fromiter(map(self._get_position_m, self.vehicle_ids), float, vehicle_count)
        if self._faults.missed:
            is_detected = np.fromiter(map(self._faults.is_detected, self.vehicle_ids), bool, vehicle_count)
            lane_indices = lane_indices[is_detected]
            positions_m = positions_m[is_detected]
            speeds_m_s = speeds_m_s[is_detected]
        measures = self._coverage.compute_measures(lane_indices, positions_m, speeds_m_s)
        if self._has_pedestrians:
            measures[:, HALTED] += self.pedestrian_counts
        if self._stuck_zones:
            measures[self._stuck_zones] = self._stuck_measures
        self._delay_buffer.append(measures)
        return self._delay_buffer[0]

    def read_ground_truth(self) -> None:
        """Update only the attributes. This is cheaper than `read_measures`, and does not advance delayed readings."""
        vehicle_ids = self._get_vehicle_ids()
        if self._simulation.scenario.demand.has_stops:
            vehicle_ids = self._exclude_stopped_vehicles(vehicle_ids)
        self.vehicle_ids = vehicle_ids
        lane_ids = map(self._get_lane_id, vehicle_ids)
        self.lane_indices = np.fromiter(map(self._coverage.lane_indices.__getitem__, lane_ids), int, len(vehicle_ids))
        speeds_m_s = np.fromiter(map(self._get_speed_m_s, vehicle_ids), float, len(vehicle_ids))
        self.speeds_m_s = np.maximum(speeds_m_s, 0, out=speeds_m_s)
        if self._has_pedestrians:
            self._count_pedestrians()

    def get_minimum_speed_m_s(self, lanes: Sequence[str]) -> float:
        """Return the speed of the slowest vehicle on `lanes`, or infinity if they are empty."""
        speeds_m_s = (self._get_speed_m_s(vehicle) for lane in lanes for vehicle in self._get_lane_vehicle_ids(lane))
        return float(min(speeds_m_s, default=np.inf))

    def get_maximum_length_m(self, lanes: Sequence[str]) -> float:
        """Return the length of the longest vehicle on `lanes`, or 0 if they are empty."""
        lengths_m = (self._get_length_m(vehicle) for lane in lanes for vehicle in self._get_lane_vehicle_ids(lane))
        return float(max(lengths_m, default=0.0))

    def _exclude_stopped_vehicles(self, vehicle_ids: Sequence[str]) -> Sequence[str]:
        """Drop vehicles at a scheduled stop, which are not waiting for the signal.

        Only vehicles that entered the network with scheduled stops are queried.
        """
        vehicle_api = self._simulation.sumo.vehicle
        current_ids = set(vehicle_ids)
        new_ids = current_ids - self._previous_vehicle_ids
        self._previous_vehicle_ids = current_ids
        self._vehicles_with_stops &= current_ids
        self._vehicles_with_stops.update(vehicle for vehicle in new_ids if vehicle_api.getStops(vehicle, 1))
        stopped = {
            vehicle for vehicle in self._vehicles_with_stops if vehicle_api.getStopState(vehicle) & _STOPPED_FLAG
        }
        return [vehicle for vehicle in vehicle_ids if vehicle not in stopped] if stopped else vehicle_ids

    def _count_pedestrians(self) -> None:
        person_api = self._simulation.sumo.person
        self.pedestrian_counts[:] = 0
        for person in person_api.getIDList():
            is_halted = person_api.getSpeed(person) < _PEDESTRIAN_HALTING_M_S
            if is_halted and person_api.getRoadID(person).startswith(_INTERNAL_EDGE_PREFIX):
                zone_index = self._coverage.crossing_zones.get(person_api.getNextEdge(person))
                if zone_index is not None:
                    self.pedestrian_counts[zone_index] += 1
