"""The distribution of delay over vehicles, and over groups of road users."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from traffic_rl.arrays import FloatArray
from traffic_rl.evaluation.statistics import compare_with_reference
from traffic_rl.simulation.trips import Trips

PERCENTILES = (*range(0, 95, 5), 92.5, 95, 97.5, 99, 100)
MAIN_STREET = "main street"
SIDE_STREET = "side street"
PEDESTRIANS = "pedestrians"
_OTHER_VEHICLES = "other vehicles"
_VEHICLE_CLASSES_BY_GROUP = {
    "cars": ("passenger", "private", "taxi", "hov", "evehicle", "vip"),
    "buses": ("bus", "coach"),
    "trams and trains": ("tram", "rail", "rail_urban", "rail_electric", "rail_fast", "subway"),
    "goods vehicles": ("delivery", "truck", "trailer"),
    "motorcycles": ("motorcycle", "moped"),
    "bicycles": ("bicycle", "scooter"),
}
_GROUP_BY_VEHICLE_CLASS = {name: group for group, names in _VEHICLE_CLASSES_BY_GROUP.items() for name in names}


def compute_delay_percentiles(trips: Trips) -> dict[str, FloatArray]:
    """Return the columns ``percentile`` and ``delay_s``. They are empty if there is no vehicle."""
    if not len(trips.delay_s):
        return {"percentile": np.empty(0), "delay_s": np.empty(0)}
    return {"percentile": np.array(PERCENTILES, float), "delay_s": np.percentile(trips.delay_s, PERCENTILES)}


def compute_road_user_delays(trips: Trips, vehicle_classes: Mapping[str, str]) -> dict[str, list[object]]:
    """Return the size and the mean trip delay of each non-empty group. A pedestrian's delay is the waiting time.

    Args:
        trips: The episode's trips.
        vehicle_classes: SUMO's vehicle class by vehicle type.
    """
    group_by_type = {name: _get_group(name, vehicle_classes) for name in set(trips.vehicle_types)}
    groups = np.array([group_by_type[name] for name in trips.vehicle_types])
    delays_by_group = {group: trips.delay_s[groups == group] for group in (*_VEHICLE_CLASSES_BY_GROUP, _OTHER_VEHICLES)}
    delays_by_group[PEDESTRIANS] = trips.pedestrian_wait_s
    delays_by_group = {group: delays_s for group, delays_s in delays_by_group.items() if len(delays_s)}
    return {
        "group": list(delays_by_group),
        "count": [len(delays_s) for delays_s in delays_by_group.values()],
        "delay_s": [delays_s.mean() for delays_s in delays_by_group.values()],
    }


def compare_groups(road_users: pd.DataFrame, movements: pd.DataFrame) -> pd.DataFrame:
    """Return one row per controller and group. Main and side streets are groups if there is a side street.

    Args:
        road_users: The rows of `compute_road_user_delays` for every episode.
        movements: The movements of every episode, with the column ``road``.
    """
    parts = [road_users]
    if (movements.road == SIDE_STREET).any():
        parts.append(_compute_street_delays(movements))
    rows = pd.concat(parts, ignore_index=True)
    keys = ["scenario", "group"]
    means = rows.groupby([*keys, "controller"], sort=False)[["count", "delay_s"]].mean()
    return means.join(compare_with_reference(rows, keys, "delay_s")).reset_index()


def _get_group(vehicle_type: str, vehicle_classes: Mapping[str, str]) -> str:
    base_type = vehicle_type.partition("@")[0]  # SUMO names the type of a modified vehicle TYPE@VEHICLE.
    return _GROUP_BY_VEHICLE_CLASS.get(vehicle_classes.get(base_type, ""), _OTHER_VEHICLES)


def _compute_street_delays(movements: pd.DataFrame) -> pd.DataFrame:
    """Return each episode's mean control delay on main streets and on side streets."""
    rows = movements.assign(group=movements.road + "s", total_delay_s=movements.control_delay_s * movements.due_veh)
    grouped = rows.sort_values("group", kind="stable").groupby(["scenario", "controller", "seed", "group"], sort=False)
    sums = grouped[["due_veh", "total_delay_s"]].sum()
    return pd.DataFrame({"count": sums.due_veh, "delay_s": sums.total_delay_s / sums.due_veh}).reset_index()
