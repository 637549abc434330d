"""Summarize a stress test: the conditions under which each controller fails."""

from collections.abc import Sequence

import pandas as pd

from traffic_rl.control.registry import REFERENCE_LABEL
from traffic_rl.evaluation.findings import Finding, PairedDifference
from traffic_rl.evaluation.statistics import VS_REFERENCE, compute_paired_differences, summarize_episodes
from traffic_rl.evaluation.stress import DEMAND_FACTORS, NOMINAL, NOT_APPLIED, PARTLY, SENSOR_KINDS, TESTED, Condition

MAX_UNSERVED_SHARE = 0.05
"""A controller fails a condition if a larger share of the vehicles never enters."""
_MAX_LISTED_CONDITION_COUNT = 6


def summarize_stress(episodes: pd.DataFrame, conditions: Sequence[Condition]) -> pd.DataFrame:
    """Return one row per condition and controller. Differences between controllers are under the same condition."""
    keys = ["scenario", "condition"]
    descriptions = pd.DataFrame(
        [(item.name, item.kind, item.description, item.demand_factor) for item in conditions],
        columns=["condition", "kind", "description", "demand_factor"],
    )
    applied = episodes.groupby(["condition", "controller"]).applied.agg(
        lambda values: values.iloc[0] if values.nunique() == 1 else PARTLY
    )
    table = summarize_episodes(episodes, keys).merge(_compare_with_nominal(episodes), "left")
    table = table.merge(descriptions, "left").merge(applied.reset_index(), "left")
    table["breaks"] = [", ".join(_list_failures(row)) for _, row in table.iterrows()]
    first_columns = [*keys, "controller", "applied", "breaks"]
    return table[[*first_columns, *table.columns.difference(first_columns, sort=False)]]


def describe_stress_results(summary: pd.DataFrame) -> list[Finding]:
    """Return one finding per controller, and then one for the conditions that were not fully applied, if any."""
    findings = [_describe_controller(str(label), rows) for label, rows in summary.groupby("controller", sort=False)]
    unapplied = summary[summary.applied.isin([NOT_APPLIED, PARTLY])]
    if len(unapplied):
        listing = "; ".join(
            f"{label}: {_format_conditions(rows)}" for label, rows in unapplied.groupby("controller", sort=False)
        )
        causes = "SUMO has no induction loop there to override, or no vehicle came that could block the lane."
        findings.append(Finding("Not applied, or in part", f"{listing}. {causes}"))
    return findings


def _compare_with_nominal(episodes: pd.DataFrame) -> pd.DataFrame:
    """Return the paired difference in delay of each controller and condition from the nominal condition."""
    # `compute_paired_differences` compares the values of the column ``controller``, so that holds the conditions here.
    swapped = episodes.assign(label=episodes.controller, controller=episodes.condition)
    is_nominal = episodes.condition == NOMINAL
    differences = compute_paired_differences(swapped, ["label"], "mean_delay_s", is_nominal, "mean_delay_s_vs_nominal")
    return differences.rename_axis(["controller", "condition"]).reset_index()


def _list_failures(row: pd.Series) -> list[str]:
    failures = [column for column in ("crashed", "gridlocked", "violations") if row[column]]
    if row.waiting_to_enter > MAX_UNSERVED_SHARE * row.demanded:
        failures.append("demand unserved")
    difference = PairedDifference.from_row(row, "mean_delay_s" + VS_REFERENCE)
    if difference.mean > 0:
        qualifier = "" if difference.sign else " within noise"
        failures.append(f"worse than {REFERENCE_LABEL}{qualifier}")
    return failures


def _describe_controller(label: str, rows: pd.DataFrame) -> Finding:
    tested = rows[rows.applied.isin(TESTED)]
    failed = tested[tested.breaks.fillna("") != ""]
    if len(failed):
        listing = "; ".join(
            f"{_format_conditions(group)} ({cause})" for cause, group in failed.groupby("breaks", sort=False)
        )
        text = f"Breaks in {len(failed)} of {len(tested)} conditions: {listing}."
    elif len(tested) > 1:
        text = f"Holds in all {len(tested)} conditions."
    else:
        text = "Holds in the one condition tested."

    measured = tested.dropna(subset="mean_delay_s")
    for row in measured[measured.demand_factor == DEMAND_FACTORS[-1]].itertuples():
        text += (
            f" At {row.demand_factor:g} times the demand it serves {row.throughput_veh_h:,.0f} veh/h, "
            f"with {row.mean_delay_s:,.1f} s of delay."
        )
    faulty = measured[measured.kind.isin(SENSOR_KINDS)]
    if len(faulty):
        worst = faulty.loc[faulty.mean_delay_s.idxmax()]
        nominal_delay_s = rows.mean_delay_s[rows.condition == NOMINAL].iloc[0]
        text += (
            f" Its worst sensor fault ({worst.condition}) takes delay from {nominal_delay_s:,.1f} to "
            f"{worst.mean_delay_s:,.1f} s; "
            f"under faults, nobody waits at a red for over {faulty.longest_wait_s.max():,.0f} s."
        )
    return Finding(label, text, "bad" if len(failed) else "good")


def _format_conditions(rows: pd.DataFrame) -> str:
    listing = ", ".join(rows.condition[:_MAX_LISTED_CONDITION_COUNT])
    omitted_count = len(rows) - _MAX_LISTED_CONDITION_COUNT
    return f"{listing} and {omitted_count} more" if omitted_count > 0 else listing
