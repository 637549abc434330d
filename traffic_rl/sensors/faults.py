"""Sensor faults, and their injection into the induction loops of SUMO's actuated programs."""

import zlib
from collections import deque
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from traffic_rl.sensors.zones import Zone
from traffic_rl.simulation.simulator import Simulation

_CRC32_RANGE = 2**32
_NEVER_S = 1e6
"""The time since detection of a loop that has detected nothing."""
_CLEAR_OVERRIDE = -1


@dataclass(frozen=True)
class SensorFaults:
    """Faults of the sensors. A zone is identified by its lane id."""

    missed: float = 0.0
    """Fraction of vehicles that is never detected."""
    late_s: float = 0.0
    """Latency of every reading."""
    stuck_on: frozenset[str] = frozenset()
    """Zones that always report a short standing queue."""
    stuck_off: frozenset[str] = frozenset()
    """Zones that always report no traffic."""

    def is_detected(self, vehicle_id: str) -> bool:
        """Return whether the vehicle is detected. The result depends only on its id, so all sensors agree."""
        return zlib.crc32(vehicle_id.encode()) >= self.missed * _CRC32_RANGE


class _LoopReading(NamedTuple):
    time_since_detection_s: float
    occupied_s: float


class InductionLoopFaults:
    """Applies `SensorFaults` to SUMO's induction loops by overriding their time since the last detection.

    Attributes:
        has_faulty_loops: Whether the faults affect any loop.
    """

    def __init__(self, simulation: Simulation, zones: Sequence[Zone], faults: SensorFaults) -> None:
        self._simulation = simulation
        self._faults = faults
        self._loop_api = simulation.sumo.inductionloop
        loop_lanes = {loop_id: self._loop_api.getLaneID(loop_id) for loop_id in self._loop_api.getIDList()}

        stuck_times_s = dict.fromkeys(_find_loops(faults.stuck_off, zones, loop_lanes), _NEVER_S)
        stuck_times_s |= dict.fromkeys(_find_loops(faults.stuck_on, zones, loop_lanes), 0.0)
        for loop_id, time_s in stuck_times_s.items():
            self._loop_api.overrideTimeSinceDetection(loop_id, time_s)

        noisy_loops = []
        if faults.missed or faults.late_s:
            approach_lanes = {segment.lane for zone in zones for segment in zone.approach}
            noisy_loops = [
                loop_id
                for loop_id, lane in loop_lanes.items()
                if lane in approach_lanes and loop_id not in stuck_times_s
            ]
        self._detection_times_s = dict.fromkeys(noisy_loops, -_NEVER_S)
        latency_steps = round(faults.late_s / simulation.scenario.step_s)
        self._delay_buffer = deque([[_LoopReading(_NEVER_S, 0.0)] * len(noisy_loops)], maxlen=1 + latency_steps)
        self.has_faulty_loops = bool(stuck_times_s or noisy_loops)

    def on_step(self) -> None:
        """Override each noisy loop with its delayed reading. Call after every simulation step."""
        now_s = self._simulation.time_s
        self._delay_buffer.append([self._read_loop(loop_id, now_s) for loop_id in self._detection_times_s])
        for loop_id, (elapsed_s, occupied_s) in zip(self._detection_times_s, self._delay_buffer[0], strict=True):
            # SUMO measures occupancy from the earliest override, so clear the previous one and backdate the new one.
            for time_s in (_CLEAR_OVERRIDE, max(elapsed_s, occupied_s), elapsed_s):
                self._loop_api.overrideTimeSinceDetection(loop_id, time_s)

    def _read_loop(self, loop_id: str, now_s: float) -> _LoopReading:
        """Return the loop's current reading without the missed vehicles, and update its last detection time."""
        detection_time_s = self._detection_times_s[loop_id]
        occupied_s = 0.0
        for vehicle_id, _, entry_time_s, exit_time_s, _ in self._loop_api.getVehicleData(loop_id):
            if not self._faults.is_detected(vehicle_id):
                continue
            if exit_time_s < 0:  # The vehicle is still on the loop.
                detection_time_s = max(detection_time_s, now_s)
                occupied_s = max(occupied_s, now_s - entry_time_s)
            else:
                detection_time_s = max(detection_time_s, exit_time_s)
        self._detection_times_s[loop_id] = detection_time_s
        return _LoopReading(max(now_s - detection_time_s, 0.0), occupied_s)


def _find_loops(zone_lanes: Collection[str], zones: Sequence[Zone], loop_lanes: Mapping[str, str]) -> list[str]:
    """Return the ids of the loops of the zones in `zone_lanes`. SUMO puts a short lane's loop on an upstream lane."""
    loop_ids = []
    for zone in zones:
        if zone.lane not in zone_lanes:
            continue
        for segment in zone.approach:
            if segment_loops := [loop_id for loop_id, lane in loop_lanes.items() if lane == segment.lane]:
                loop_ids += segment_loops
                break
    return loop_ids
