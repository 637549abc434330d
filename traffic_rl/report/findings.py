"""The top of an evaluation's report: its key numbers as cards, and its findings as sentences."""

import math
from dataclasses import dataclass

import pandas as pd

from traffic_rl.control.registry import REFERENCE_LABEL
from traffic_rl.evaluation.findings import (
    Finding,
    PairedDifference,
    Tone,
    has_distinct_baseline,
    select_primary_controller,
    summarize_delay,
    summarize_failures,
)
from traffic_rl.evaluation.metrics import Metric, get_metric
from traffic_rl.evaluation.statistics import VS_BEST_BASELINE, VS_REFERENCE
from traffic_rl.report.junction_tables import DELAY_DIFFERENCE_COLUMN
from traffic_rl.report.page import format_number, format_signed


@dataclass(frozen=True)
class Card:
    """One key number, with a title above it and a caption below."""

    topic: str
    value: str
    caption: str
    tone: Tone = "neutral"


def build_cards(summary: pd.DataFrame) -> list[Card]:
    """Return the cards of the primary controller: its delay, its paired differences and its violations."""
    row = _get_primary_row(summary)
    cards = [Card("Mean delay", f"{format_number(row.mean_delay_s)} s", "per vehicle")]
    for base_label, column_suffix in _list_comparisons(row):
        cards += _build_difference_cards(row, get_metric("mean_delay_s"), base_label, column_suffix)
    if row.controller != REFERENCE_LABEL:
        cards += _build_difference_cards(row, get_metric("throughput_veh_h"), REFERENCE_LABEL, VS_REFERENCE)
    audited_count = row.episodes - row.crashed
    caption = f"in {audited_count} audited {'episode' if audited_count == 1 else 'episodes'}"
    tone: Tone = "bad" if row.violations else "neutral"
    return [*cards, Card("Safety violations", format_number(row.violations, 0), caption, tone)]


def build_findings(summary: pd.DataFrame, groups: pd.DataFrame, movements: pd.DataFrame) -> list[Finding]:
    """Return the findings of an evaluation.

    Args:
        summary: The table ``summary``.
        groups: The primary controller's rows of the table ``groups``.
        movements: The result of `select_movements` for the primary controller.
    """
    row = _get_primary_row(summary)
    findings = summarize_delay(summary) + _summarize_throughput(row)
    if row.controller != REFERENCE_LABEL:
        findings += _describe_worst_group(groups) + _describe_worst_movement(movements)
    return [*findings, summarize_safety(summary), *summarize_failures(summary)]


def summarize_safety(summary: pd.DataFrame) -> Finding:
    """Return the number of violations under each controller of `summary` that has any."""
    audited_count = int((summary.episodes - summary.crashed).sum())
    counts = summary.groupby("controller", sort=False).violations.sum()
    if not counts.any():
        episodes = f"any of the {audited_count:,} episodes" if audited_count > 1 else "the one episode"
        return Finding("Safety audit", f"SUMO's signal log shows no violation in {episodes}.", "good")
    listing = ", ".join(f"{count:,} under {label}" for label, count in counts[counts > 0].items())
    remark = "" if counts.all() else " The other controllers have none."
    return Finding("Safety audit", f"SUMO's signal log shows violations: {listing}.{remark}", "bad")


def _get_primary_row(summary: pd.DataFrame) -> pd.Series:
    return summary[summary.controller == select_primary_controller(summary)].iloc[0]


def _list_comparisons(row: pd.Series) -> list[tuple[str, str]]:
    """Return the label and the column suffix of each controller with which the summary `row` is compared."""
    comparisons = []
    if row.controller != REFERENCE_LABEL:
        comparisons.append((REFERENCE_LABEL, VS_REFERENCE))
    if has_distinct_baseline(row):
        comparisons.append((row.best_baseline, VS_BEST_BASELINE))
    return comparisons


def _build_difference_cards(row: pd.Series, metric: Metric, base_label: str, column_suffix: str) -> list[Card]:
    """Return one card with the relative difference in `metric` from `base_label`, or none if that is NaN."""
    difference = PairedDifference.from_row(row, metric.column + column_suffix)
    if pd.isna(difference.percent):
        return []
    caption = "one seed, no interval"
    if difference.has_interval:
        caption = "beyond noise" if difference.sign else "within noise"
    value = f"{format_signed(difference.percent, difference.percent_digits)}%"
    return [Card(f"{metric.label} vs {base_label}", value, caption, difference.get_tone(metric.is_higher_better))]


def _summarize_throughput(row: pd.Series) -> list[Finding]:
    if pd.isna(row.throughput_veh_h):
        return []
    text = f"{row.throughput_veh_h:,.0f} vehicles arrive per hour."
    tones: list[Tone] = []
    for base_label, column_suffix in _list_comparisons(row):
        difference = PairedDifference.from_row(row, "throughput_veh_h" + column_suffix)
        if pd.notna(difference.mean):
            caveat = ", which is within noise" if difference.is_within_noise else ""
            text += f" Against {base_label}: {difference.format_with_unit('veh/h', 0)}{caveat}."
            tones.append(difference.get_tone(is_higher_better=True))
    return [Finding("Throughput", text, "bad" if "bad" in tones else next(iter(tones), "neutral"))]


def _describe_worst_group(groups: pd.DataFrame) -> list[Finding]:
    """Describe the group with the largest relative increase in delay, or else the smallest decrease."""
    compared = groups.dropna(subset="delay_s_vs_fixed")
    if compared.empty:
        return []
    # A group without delay under the reference plan has no percentage, so any difference counts as infinite.
    percentages = compared.delay_s_vs_fixed_pct.fillna(compared.delay_s_vs_fixed * math.inf).fillna(0)
    row = compared.loc[percentages.idxmax()]
    difference = PairedDifference.from_row(row, "delay_s_vs_fixed")
    if difference.mean > 0:
        text = f"{row.group.capitalize()}: {difference.format_percent()}more"
    else:
        text = f"No group loses. The least gain is for {row.group}: {difference.format_percent()}less"
    text += f" delay than under {REFERENCE_LABEL} ({difference.format_with_unit('s')})."
    if difference.is_within_noise:
        text += " That is within noise."
    return [Finding("Worst-hit group", text, difference.get_tone())]


def _describe_worst_movement(movements: pd.DataFrame) -> list[Finding]:
    """Describe the movement with the most added delay in total, preferring those whose interval excludes zero."""
    column = DELAY_DIFFERENCE_COLUMN
    if movements.empty or movements[column].isna().all():
        return []
    worse = movements[movements[column] > 0]
    if worse.empty:
        return [Finding("Movements", f"None of the {len(movements):,} movements has more delay.", "good")]
    significant = movements[movements[f"{column}_low"] > 0]
    candidates = significant if len(significant) else worse
    row = candidates.loc[(candidates[column] * candidates.due_veh).idxmax()]
    text = f"More delay than under {REFERENCE_LABEL} on {len(worse):,} of {len(movements):,} movements"
    if movements[f"{column}_low"].notna().any():
        text += f", {len(significant):,} of them beyond noise"
    difference = PairedDifference.from_row(row, column).format_with_unit("s each")
    text += f". Most time is lost on {row.label}, at signal {row.tag}: {row.volume_veh_h:,.0f} veh/h, {difference}."
    return [Finding("Movements", text, "bad" if len(significant) else "neutral")]
