"""Samples of the road users who wait at each signal link. With the signal log, they give each wait at red."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from traffic_rl.simulation.simulator import Simulation

SAMPLE_INTERVAL_S = 15.0
"""A longer wait is always detected, and its full duration is measured."""
_MAX_STOP_LINE_DISTANCE_M = 30.0

type _SignalLink = tuple[str, int]
"""A signal id and a link index."""


class WaitSample(NamedTuple):
    """The longest wait at one link at one time."""

    link_index: int
    time_s: float
    waiting_since_s: float


class WaitMonitor:
    """Call `on_step` after each step. It reads the true state, so detector faults do not affect it."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._interval_steps = max(1, round(SAMPLE_INTERVAL_S / simulation.scenario.step_s))
        network = simulation.scenario.network
        self._crossing_links = {
            network.lanes[link.target].edge: (signal.id, link.index)
            for signal in network.signals.values()
            for link in signal.connections
            if link.crossing == link.target
        }
        self.samples: dict[str, list[WaitSample]] = defaultdict(list)
        """By signal id."""

    def on_step(self) -> None:
        simulation = self._simulation
        if simulation.current_step % self._interval_steps and simulation.current_step != simulation.last_step:
            return
        longest_waits_s: dict[_SignalLink, float] = defaultdict(float)
        for link, wait_s in chain(self._iter_vehicle_waits(), self._iter_pedestrian_waits()):
            longest_waits_s[link] = max(longest_waits_s[link], wait_s)
        time_s = simulation.time_s
        log_time_s = time_s - simulation.scenario.step_s  # SUMO logs a state at the time when its step begins.
        for (signal_id, link_index), wait_s in longest_waits_s.items():
            self.samples[signal_id].append(WaitSample(link_index, log_time_s, time_s - wait_s))

    def _iter_vehicle_waits(self) -> Iterator[tuple[_SignalLink, float]]:
        get_waiting_time_s = self._simulation.get_function("vehicle", "getWaitingTime")
        get_next_signals = self._simulation.get_function("vehicle", "getNextTLS")
        for vehicle_id in self._simulation.sumo.vehicle.getIDList():
            # A bus at its stop has no waiting time.
            if (wait_s := get_waiting_time_s(vehicle_id)) and (next_signals := get_next_signals(vehicle_id)):
                signal_id, link_index, distance_m, _ = next_signals[0]
                if distance_m <= _MAX_STOP_LINE_DISTANCE_M:
                    yield (signal_id, link_index), wait_s

    def _iter_pedestrian_waits(self) -> Iterator[tuple[_SignalLink, float]]:
        if not self._crossing_links:
            return
        persons = self._simulation.sumo.person
        for person_id in persons.getIDList():
            wait_s = persons.getWaitingTime(person_id)
            if wait_s and (link := self._crossing_links.get(persons.getNextEdge(person_id))):
                yield link, wait_s
