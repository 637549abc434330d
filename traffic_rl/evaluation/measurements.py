"""The typed measurements of one episode, from which every metric is computed."""

import math
from dataclasses import dataclass, field

from traffic_rl.evaluation.safety import SafetyResult
from traffic_rl.simulation.trips import Trips


@dataclass(frozen=True)
class DetailMeasurements:
    """The measurements of a detailed episode. A value that was not measured is NaN."""

    mean_queue_veh: float = math.nan
    fuel_kg: float = math.nan
    co2_kg: float = math.nan
    untraced_count: float = math.nan
    """The number of vehicles whose edge exit times do not match their routes, as after a teleport."""


@dataclass(frozen=True)
class EpisodeMeasurements:
    """The input of `Metric.compute`."""

    trips: Trips
    safety: SafetyResult
    details: DetailMeasurements = field(default_factory=DetailMeasurements)
