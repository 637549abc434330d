"""Fuel consumption and CO2, from the emissions devices' records in the tripinfo."""

from typing import NamedTuple

import numpy as np

from traffic_rl.scenario.config import Scenario
from traffic_rl.simulation.output_readers import Tripinfo
from traffic_rl.simulation.simulator import TIME_TOLERANCE_S
from traffic_rl.simulation.trips import get_measurement_begin_s

EMISSION_SETTINGS = {"device.emissions.probability": "1", "device.emissions.deterministic": "true"}
"""Equips every vehicle. A deterministic assignment draws no random number, so the episode is unchanged."""
_MG_PER_KG = 1e6


class Emissions(NamedTuple):
    """Totals over the vehicles that were due after the warm-up."""

    fuel_kg: float
    co2_kg: float


def compute_emissions(tripinfo: Tripinfo, scenario: Scenario, end_s: float) -> Emissions:
    """Return the totals of an episode that ended at `end_s`. They are NaN if no vehicle has an emissions device."""
    earliest_due_s = get_measurement_begin_s(scenario) - TIME_TOLERANCE_S
    emissions_mg = [
        trip.emissions_mg
        for trip in tripinfo.vehicles
        if trip.emissions_mg is not None and trip.get_due_time_s(end_s) >= earliest_due_s
    ]
    if not emissions_mg:
        return Emissions(np.nan, np.nan)
    fuel_kg, co2_kg = np.sum(emissions_mg, axis=0) / _MG_PER_KG
    return Emissions(float(fuel_kg), float(co2_kg))
