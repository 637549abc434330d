"""The metrics that depend only on an episode's trips, for the last info of an environment."""

import math
from collections.abc import Mapping
from dataclasses import replace

from traffic_rl.env.config import EnvConfig, parse_env_config
from traffic_rl.evaluation.measurements import EpisodeMeasurements
from traffic_rl.evaluation.metrics import METRICS
from traffic_rl.evaluation.safety import SafetyResult
from traffic_rl.simulation.trips import Trips

_UNMEASURED_SAFETY = SafetyResult(violations=(), longest_red_s=math.nan, longest_wait_s=math.nan, gridlocked=False)


def compute_trip_metrics(trips: Trips) -> dict[str, float]:
    """Return the metrics by column. Those that are NaN are omitted, so that equal episodes have equal infos."""
    measurements = EpisodeMeasurements(trips, _UNMEASURED_SAFETY)
    values = {
        metric.column: metric.compute(measurements)
        for metric in METRICS
        if metric.compute and not (metric.needs_details or metric.needs_safety)
    }
    return {column: value for column, value in values.items() if not math.isnan(value)}


def parse_measured_env_config(values: Mapping[str, object]) -> EnvConfig:
    """Return `parse_env_config(values)`, for an environment that reports `compute_trip_metrics` in its last info."""
    return replace(parse_env_config(values), compute_trip_metrics=compute_trip_metrics)
