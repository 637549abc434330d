"""Describe what was read from a count sheet, so that the user can verify it."""

from traffic_rl.importers.counts.labels import CROSSING, LOCATION_ROLES
from traffic_rl.importers.counts.period import Period
from traffic_rl.importers.counts.reader import Counts
from traffic_rl.importers.counts.times import HOUR_S

_MAX_LISTED_ORIGINS = 6


def format_summary(counts: Counts, period: Period, junction_names: dict[str, str]) -> list[str]:
    """Return one line per attribute of the counts in `period`, each with its origin in the sheet."""
    table = period.table
    durations_min = " and ".join(f"{length_s / 60:g}" for length_s in sorted(set(table["end_s"] - table["start_s"])))
    class_totals = ", ".join(f"{name} {total:,.0f}" for name, total in table.groupby("vehicle")["count"].sum().items())
    rates = [
        f"vehicles per {unit_s // 60} min".replace("60 min", "hour") for unit_s in sorted(counts.units_s) if unit_s
    ]
    units = " and ".join(["vehicles per interval", *rates] if 0 in counts.units_s else rates)

    def format_origin(*roles: str) -> str:
        origins = list(dict.fromkeys(origin for role in roles for origin in counts.origins.get(role, ())))
        listed = ", ".join(origins[:_MAX_LISTED_ORIGINS])
        if len(origins) > _MAX_LISTED_ORIGINS:
            listed += f" and {len(origins) - _MAX_LISTED_ORIGINS} more"
        return f"(from {listed})" if origins else "(not declared, so the default)"

    location_roles = [role for role in sorted(LOCATION_ROLES - {"hint"}) if counts.origins.get(role)] or ["hint"]
    lines = [
        f"Period: {period.description}",
        f"Interval: {durations_min} min {format_origin('duration')}",
        f"Unit: {units} {format_origin('unit')}",
        f"Classes: {class_totals} {format_origin('vehicle')}",
        f"Junctions: {table['junction'].nunique()} {format_origin(*location_roles)}",
    ]
    for junction_id, rows in table[table["turn"] != CROSSING].groupby("junction", sort=False):
        total = rows["count"].sum()
        flow_veh_h = total * HOUR_S / (period.end_s - period.begin_s)
        name = f"{rows['location'].iloc[0]} = {junction_names[junction_id]}"
        lines.append(f"  {name}: {total:,.0f} vehicles, {flow_veh_h:,.0f} veh/h")
    return lines
