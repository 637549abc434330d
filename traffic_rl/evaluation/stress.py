"""The conditions of a stress test."""

from dataclasses import dataclass, field

import pandas as pd

from traffic_rl.control.protocol import ControllerSpec
from traffic_rl.env.layout import SignalLayout
from traffic_rl.evaluation.episodes import EpisodeSpec, get_edge_index
from traffic_rl.sensors.faults import SensorFaults
from traffic_rl.simulation.perturbations import Breakdown, DriverFactors

NOMINAL = "nominal"
DEMAND_KIND = "demand"
SENSOR_KINDS = ("sensors", "stuck on", "stuck off")
DEMAND_FACTORS = (0.6, 0.8, 1.2, 1.4, 1.6)

# The values of the column ``applied``.
APPLIED = "yes"
PARTLY = "partly"
NOT_APPLIED = "no"
NO_SENSORS = "no sensors"
TESTED = (APPLIED, PARTLY)

_MAX_BREAKDOWN_DURATION_S = 300.0
_MIN_DEMAND_PERIOD_S = 3
_STOPPING_DISTANCE_M = 50.0


@dataclass(frozen=True)
class Condition:
    """A perturbation of the scenario. `name`, `kind` and `description` are written to summary.csv."""

    name: str
    kind: str
    description: str
    demand_factor: float = 1.0
    drivers: DriverFactors | None = None
    breakdown: Breakdown | None = None
    faults: SensorFaults = field(default_factory=SensorFaults)

    def create_episode_spec(self, controller: ControllerSpec, seed: int) -> EpisodeSpec:
        """Return the episode of `controller` and `seed` under this condition."""
        return EpisodeSpec(
            controller,
            seed,
            self.faults,
            detailed=self.name == NOMINAL,  # Its volumes determine the blocked lane and the faulty detectors.
            demand_factor=self.demand_factor,
            drivers=self.drivers,
            breakdown=self.breakdown,
        )

    def get_applicability(self, controller: ControllerSpec, layout: SignalLayout) -> str:
        """Return the value of ``applied`` for `controller`. An episode may still report that it was not applied."""
        if self.faults == SensorFaults():
            return APPLIED
        if controller.selects_stages:
            return NOT_APPLIED if controller.bypasses_sensors else APPLIED
        sensing_kinds = {
            plan.kind
            for signal_id in layout.ids
            for plan in controller.programs.get(signal_id, [layout.scenario.get_initial_plan(signal_id)])
            if plan and plan.kind != "static"
        }
        # SUMO allows overriding induction loops, but not the area detectors of its delay-based and NEMA programs.
        if "actuated" in sensing_kinds:
            return APPLIED if len(sensing_kinds) == 1 else PARTLY
        return NOT_APPLIED if sensing_kinds else NO_SENSORS


NOMINAL_CONDITION = Condition(NOMINAL, NOMINAL, "The scenario as it is.")
_DRIVER_CONDITIONS = (
    Condition(
        "cautious drivers", "drivers", "30% longer gaps, 20% less acceleration.", drivers=DriverFactors(1.3, 0.8)
    ),
    Condition("brisk drivers", "drivers", "20% shorter gaps, 20% more acceleration.", drivers=DriverFactors(0.8, 1.2)),
)
_SENSOR_NOISE_CONDITIONS = (
    Condition("10% missed", "sensors", "One vehicle in ten is never detected.", faults=SensorFaults(missed=0.1)),
    Condition("2 s late", "sensors", "Every detection comes 2 s late.", faults=SensorFaults(late_s=2)),
)


def build_standard_conditions(layout: SignalLayout, movements: pd.DataFrame) -> list[Condition]:
    """Return the default conditions. `movements` is the table ``movement_episodes`` of the nominal episodes."""
    conditions = [
        Condition(f"demand x{factor}", DEMAND_KIND, f"{factor} times the demand.", demand_factor=factor)
        for factor in DEMAND_FACTORS
    ]
    conditions += _DRIVER_CONDITIONS
    if not layout.zones:
        return conditions
    volumes = _estimate_lane_volumes(layout, movements)
    signal_indices = {zone.lane: zone.signal_index for zone in layout.zones}
    busiest_lane = max(volumes, key=volumes.__getitem__)
    same_signal_lanes = [lane for lane in volumes if signal_indices[lane] == signal_indices[busiest_lane]]
    quietest_lane = min(same_signal_lanes, key=volumes.__getitem__)
    return [
        *conditions,
        _build_breakdown_condition(layout, volumes),
        *_SENSOR_NOISE_CONDITIONS,
        _build_stuck_on_condition("stuck on", quietest_lane, ", the quietest at the busiest lane's signal,"),
        _build_stuck_off_condition("stuck off", busiest_lane, ", the busiest,"),
    ]


def build_detector_conditions(layout: SignalLayout) -> list[Condition]:
    """Return one condition for each detector stuck on, and then one for each detector stuck off."""
    return [
        *(_build_stuck_on_condition(f"stuck on: {zone.lane}", zone.lane) for zone in layout.zones),
        *(_build_stuck_off_condition(f"stuck off: {zone.lane}", zone.lane) for zone in layout.zones),
    ]


def _build_stuck_on_condition(name: str, lane: str, lane_note: str = "") -> Condition:
    description = f"The detector of lane {lane}{lane_note} always reports a queue."
    return Condition(name, "stuck on", description, faults=SensorFaults(stuck_on=frozenset([lane])))


def _build_stuck_off_condition(name: str, lane: str, lane_note: str = "") -> Condition:
    description = f"The detector of lane {lane}{lane_note} reports nothing."
    return Condition(name, "stuck off", description, faults=SensorFaults(stuck_off=frozenset([lane])))


def _build_breakdown_condition(layout: SignalLayout, volumes: dict[str, float]) -> Condition:
    """Block the busiest lane that is long enough to stop on, starting one third into the demand period."""
    scenario = layout.scenario

    def rank_lane(lane: str) -> tuple[bool, bool, float]:
        return volumes[lane] > 0, scenario.network.lanes[lane].length_m >= _STOPPING_DISTANCE_M, volumes[lane]

    blocked_lane = max(volumes, key=rank_lane)
    begin_s = scenario.begin_s + scenario.warm_up_s
    end_s = min(scenario.end_s, max(scenario.demand.last_departure_s, begin_s + _MIN_DEMAND_PERIOD_S))
    third_s = (end_s - begin_s) / 3
    breakdown = Breakdown(blocked_lane, begin_s + third_s, min(_MAX_BREAKDOWN_DURATION_S, third_s))
    description = f"A vehicle stands on lane {blocked_lane} for {breakdown.duration_s:.0f} s."
    return Condition("blocked lane", "incident", description, breakdown=breakdown)


def _estimate_lane_volumes(layout: SignalLayout, movements: pd.DataFrame) -> dict[str, float]:
    """Return the volume of each approach lane with a detector. A movement's traffic is split evenly between lanes."""
    volumes = {zone.lane: 0.0 for zone in layout.zones if not zone.is_crossing}
    due_counts = movements.groupby("movement").due_veh.sum()
    lanes = layout.scenario.network.lanes
    for movement in get_edge_index(layout).movements:
        links = [link for link in movement.links if lanes[link.source].road] or movement.links
        for link in links:
            if link.source in volumes:
                volumes[link.source] += due_counts.get(movement.id, 0) / len(links)
    return volumes
