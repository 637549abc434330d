"""The registry of metrics.

To add a metric, append a `Metric` to `METRICS`. It becomes a column of episodes.csv, of summary.csv and of the report's
table. Each column is documented in docs/reports.md.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto

import numpy as np

from traffic_rl.arrays import FloatArray
from traffic_rl.evaluation.measurements import EpisodeMeasurements
from traffic_rl.simulation.trips import TripStatus, compute_mean

SECONDS_PER_HOUR = 3600


class Aggregation(Enum):
    """How summary.csv aggregates a metric over seeds. Its columns are grouped in this order."""

    COUNT = auto()
    """The total."""
    PAIRED = auto()
    """The mean, and the paired differences from the reference plan and the best baseline, with 95% intervals."""
    MEAN = auto()
    MAXIMUM = auto()


class ReportTable(Enum):
    """A table of the evaluation report that has one row per controller."""

    CONTROLLERS = auto()
    TRIPS = auto()
    FAIRNESS = auto()
    SAFETY = auto()


@dataclass(frozen=True)
class Metric:
    """One number per episode, and how it is aggregated and displayed."""

    column: str
    """The CSV column. Its suffix is the unit."""
    label: str
    unit: str
    digits: int
    """The number of decimals in the report."""
    compute: Callable[[EpisodeMeasurements], float] | None
    """None if the value is not derived from measurements."""
    aggregation: Aggregation | None = Aggregation.MEAN
    """None leaves the metric out of the summary and the report."""
    _: KW_ONLY
    report_table: ReportTable | None = ReportTable.CONTROLLERS
    qualifier: str = ""
    """The report shows this before the unit, where `label` does not name the quantity."""
    is_higher_better: bool = False
    is_failure: bool = False
    """Whether a nonzero total is flagged beside the controller's name."""
    needs_details: bool = False
    """Whether `compute` reads `EpisodeMeasurements.details`, which only a detailed episode measures."""
    needs_safety: bool = False
    """Whether `compute` reads `EpisodeMeasurements.safety`, which an environment's episode does not measure."""


def compute_gini_coefficient(values: FloatArray) -> float:
    """Return 0 if all `values` are equal, and towards 1 as one value holds the whole sum. NaN if there are none."""
    sorted_values = np.sort(np.maximum(values, 0))
    count = len(sorted_values)
    if not sorted_values.sum():
        return 0.0 if count else np.nan
    return float((2 * np.arange(count) + 1 - count) @ sorted_values / (count * sorted_values.sum()))


def _compute_p95(values: FloatArray) -> float:
    return float(np.percentile(values, 95)) if len(values) else np.nan


def _compute_maximum(values: FloatArray) -> float:
    return float(values.max()) if len(values) else np.nan


def _count_trips(episode: EpisodeMeasurements, status: TripStatus) -> int:
    return int(np.count_nonzero(episode.trips.status == status))


def _compute_space_mean_speed_m_s(episode: EpisodeMeasurements) -> float:
    """Return the total distance over the total time in the network, or NaN if no vehicle spent time in it."""
    trips = episode.trips
    total_time_s = trips.travel_time_s[trips.was_inserted].sum()
    return float(trips.distance_m[trips.was_inserted].sum() / total_time_s) if total_time_s else np.nan


METRICS: Sequence[Metric] = (
    Metric(
        "demanded", "Demanded", "veh", 0, lambda episode: len(episode.trips.status), Aggregation.MEAN, report_table=None
    ),
    Metric(
        "arrived",
        "Arrived",
        "veh",
        0,
        lambda episode: _count_trips(episode, TripStatus.ARRIVED),
        Aggregation.MEAN,
        report_table=None,
    ),
    Metric("running", "Running", "veh", 0, lambda episode: _count_trips(episode, TripStatus.RUNNING), aggregation=None),
    Metric(
        "waiting_to_enter",
        "Never entered",
        "veh",
        0,
        lambda episode: _count_trips(episode, TripStatus.WAITING),
        Aggregation.MEAN,
        report_table=ReportTable.FAIRNESS,
    ),
    Metric(
        "discarded",
        "Discarded",
        "veh",
        0,
        lambda episode: _count_trips(episode, TripStatus.DISCARDED),
        aggregation=None,
    ),
    Metric(
        "teleports",
        "Teleports",
        "",
        0,
        lambda episode: episode.trips.teleport_count,
        Aggregation.COUNT,
        report_table=ReportTable.SAFETY,
        is_failure=True,
    ),
    Metric("mean_delay_s", "Delay", "s", 1, lambda episode: compute_mean(episode.trips.delay_s), Aggregation.PAIRED),
    Metric(
        "p95_delay_s",
        "95th percentile",
        "s",
        1,
        lambda episode: _compute_p95(episode.trips.delay_s),
        Aggregation.PAIRED,
        report_table=ReportTable.FAIRNESS,
        qualifier="delay",
    ),
    Metric(
        "throughput_veh_h",
        "Throughput",
        "veh/h",
        0,
        lambda episode: episode.trips.arrival_count * SECONDS_PER_HOUR / episode.trips.period_s,
        Aggregation.PAIRED,
        is_higher_better=True,
    ),
    Metric(
        "mean_travel_time_s",
        "Travel time",
        "s",
        1,
        lambda episode: compute_mean(episode.trips.travel_time_s[episode.trips.status == TripStatus.ARRIVED]),
        Aggregation.MEAN,
    ),
    Metric(
        "mean_travel_time_all_s",
        "Travel time",
        "s",
        1,
        lambda episode: compute_mean(episode.trips.travel_time_s + episode.trips.entry_wait_s),
        Aggregation.PAIRED,
        report_table=ReportTable.TRIPS,
        qualifier="all vehicles",
    ),
    Metric(
        "mean_waiting_time_s",
        "Waiting time",
        "s",
        1,
        lambda episode: compute_mean(episode.trips.waiting_time_s[episode.trips.was_inserted]),
        Aggregation.PAIRED,
        report_table=ReportTable.TRIPS,
    ),
    Metric(
        "mean_speed_m_s",
        "Mean speed",
        "m/s",
        2,
        _compute_space_mean_speed_m_s,
        Aggregation.PAIRED,
        report_table=ReportTable.TRIPS,
        is_higher_better=True,
    ),
    Metric(
        "mean_stops", "Stops", "per veh", 2, lambda episode: compute_mean(episode.trips.stop_counts), Aggregation.MEAN
    ),
    Metric(
        "pedestrians",
        "Pedestrians",
        "",
        0,
        lambda episode: len(episode.trips.pedestrian_wait_s),
        Aggregation.MEAN,
        report_table=None,
    ),
    Metric(
        "mean_pedestrian_wait_s",
        "Pedestrian wait",
        "s",
        1,
        lambda episode: compute_mean(episode.trips.pedestrian_wait_s),
        Aggregation.MEAN,
        report_table=None,
    ),
    Metric(
        "max_delay_s",
        "Worst trip",
        "s",
        0,
        lambda episode: _compute_maximum(episode.trips.delay_s),
        Aggregation.MAXIMUM,
        report_table=ReportTable.FAIRNESS,
        qualifier="delay",
    ),
    Metric(
        "delay_gini",
        "Gini",
        "0 is equal",
        2,
        lambda episode: compute_gini_coefficient(episode.trips.delay_s),
        Aggregation.MEAN,
        report_table=ReportTable.FAIRNESS,
    ),
    Metric(
        "mean_queue_veh",
        "Queue",
        "veh",
        1,
        lambda episode: episode.details.mean_queue_veh,
        Aggregation.MEAN,
        needs_details=True,
    ),
    Metric("fuel_kg", "Fuel", "kg", 1, lambda episode: episode.details.fuel_kg, Aggregation.MEAN, needs_details=True),
    Metric("co2_kg", "CO₂", "kg", 1, lambda episode: episode.details.co2_kg, Aggregation.MEAN, needs_details=True),
    Metric(
        "untraced",
        "Untraced",
        "veh",
        0,
        lambda episode: episode.details.untraced_count,
        aggregation=None,
        needs_details=True,
    ),
    Metric(
        "violations",
        "Violations",
        "",
        0,
        lambda episode: len(episode.safety.violations),
        Aggregation.COUNT,
        report_table=ReportTable.SAFETY,
        is_failure=True,
        needs_safety=True,
    ),
    Metric(
        "longest_red_s",
        "Longest red",
        "s",
        0,
        lambda episode: episode.safety.longest_red_s,
        Aggregation.MAXIMUM,
        report_table=ReportTable.SAFETY,
        needs_safety=True,
    ),
    Metric(
        "longest_wait_s",
        "Longest wait",
        "s",
        0,
        lambda episode: episode.safety.longest_wait_s,
        Aggregation.MAXIMUM,
        report_table=ReportTable.FAIRNESS,
        needs_safety=True,
    ),
    Metric(
        "gridlocked",
        "Gridlocked",
        "",
        0,
        lambda episode: episode.safety.gridlocked,
        Aggregation.COUNT,
        report_table=ReportTable.SAFETY,
        is_failure=True,
        needs_safety=True,
    ),
    # A crashed episode has no measurements, so `evaluate_episodes` sets this column.
    Metric("crashed", "Crashed", "", 0, None, Aggregation.COUNT, report_table=ReportTable.SAFETY, is_failure=True),
)
"""In the column order of episodes.csv."""

# Where summary.csv and the report differ from the order of `METRICS`. A metric that is not listed comes last.
_SUMMARY_ORDER = (
    *("crashed", "gridlocked", "violations", "teleports"),
    *("demanded", "arrived", "waiting_to_enter", "mean_travel_time_s", "mean_stops", "mean_queue_veh", "delay_gini"),
)
_REPORT_ORDER = (
    *("p95_delay_s", "max_delay_s", "longest_wait_s", "delay_gini"),
    *("violations", "longest_red_s", "gridlocked", "crashed"),
)


def compute_metrics(measurements: EpisodeMeasurements, is_detailed: bool) -> dict[str, float]:
    """Return one episode's metrics by column. Unless `is_detailed`, those that need details are left out."""
    return {
        metric.column: metric.compute(measurements)
        for metric in METRICS
        if metric.compute and (is_detailed or not metric.needs_details)
    }


def get_metric(column: str) -> Metric:
    """Return the metric of `column`. Raise KeyError if there is none."""
    return {metric.column: metric for metric in METRICS}[column]


def list_summary_columns(aggregation: Aggregation) -> list[str]:
    """Return the columns of the metrics with this `aggregation`, in the order of summary.csv."""
    return [metric.column for metric in _sort_metrics(_SUMMARY_ORDER) if metric.aggregation is aggregation]


def list_failure_columns() -> list[str]:
    """Return the columns of summary.csv that count failures."""
    return [metric.column for metric in _sort_metrics(_SUMMARY_ORDER) if metric.is_failure]


def list_detail_columns() -> list[str]:
    """Return the columns that only a detailed episode has."""
    return [metric.column for metric in METRICS if metric.needs_details]


def list_report_metrics(table: ReportTable, summary_columns: Iterable[str]) -> list[Metric]:
    """Return the metrics of `table` that are in `summary_columns`. Stored results may predate a metric."""
    available_columns = set(summary_columns)
    return [
        metric
        for metric in _sort_metrics(_REPORT_ORDER)
        if metric.report_table is table and metric.column in available_columns
    ]


def _sort_metrics(first_columns: Sequence[str]) -> list[Metric]:
    """Return the metrics of `first_columns` in that order, and then the others in the order of `METRICS`."""
    ranks = {column: rank for rank, column in enumerate(first_columns)}
    return sorted(METRICS, key=lambda metric: ranks.get(metric.column, len(ranks)))
