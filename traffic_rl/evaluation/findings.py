"""The results as sentences, for the terminal and the top of the report."""

from dataclasses import dataclass
from typing import Literal, Self

import pandas as pd

from traffic_rl.control.registry import REFERENCE_LABEL, TRAINED_LABEL, Role, get_labels
from traffic_rl.evaluation.metrics import list_failure_columns
from traffic_rl.evaluation.statistics import VS_BEST_BASELINE, VS_REFERENCE

type Tone = Literal["good", "bad", "neutral"]

_MIN_WHOLE_PERCENT = 9.95
"""A percentage that rounds to 10 or more is shown without decimals."""
_BEST_BASELINE_SUFFIX = ", the best non-learning controller"


@dataclass(frozen=True)
class Finding:
    """One statement about the results."""

    topic: str
    text: str
    tone: Tone = "neutral"


@dataclass(frozen=True)
class PairedDifference:
    """A mean paired difference and its 95% interval. Any field may be NaN."""

    mean: float
    low: float
    high: float
    percent: float

    @classmethod
    def from_row(cls, row: pd.Series, column: str) -> Self:
        """Read `column` of `row`, and the columns with the suffixes ``_low``, ``_high`` and ``_pct``."""
        return cls(*(float(row[column + suffix]) for suffix in ("", "_low", "_high", "_pct")))

    @property
    def has_interval(self) -> bool:
        """False with fewer than two pairs."""
        return not pd.isna(self.low)

    @property
    def sign(self) -> int:
        """1 if the interval is above zero, -1 if it is below zero, and otherwise 0."""
        if self.low > 0:
            return 1
        return -1 if self.high < 0 else 0

    @property
    def is_within_noise(self) -> bool:
        """Whether there is an interval and it contains zero."""
        return self.has_interval and not self.sign

    @property
    def percent_digits(self) -> int:
        """The number of decimals with which to display `percent`."""
        return 0 if abs(self.percent) >= _MIN_WHOLE_PERCENT else 1

    def get_tone(self, is_higher_better: bool = False) -> Tone:
        """Return ``good`` or ``bad`` if the interval excludes zero, and otherwise ``neutral``."""
        if not self.sign:
            return "neutral"
        return "good" if (self.sign > 0) == is_higher_better else "bad"

    def format_compact(self, digits: int = 1) -> str:
        """Return text such as ``-9.0 [-11.5, -6.5]``, or an empty string if the mean is NaN."""
        if pd.isna(self.mean):
            return ""
        interval = f" [{self.low:+z.{digits}f}, {self.high:+z.{digits}f}]" if self.has_interval else ""
        return f"{self.mean:+z.{digits}f}{interval}"

    def format_with_unit(self, unit: str, digits: int = 1) -> str:
        """Return text such as ``-9.0 s, 95% interval -11.5 to -6.5``."""
        interval = f", 95% interval {self.low:+z,.{digits}f} to {self.high:+z,.{digits}f}" if self.has_interval else ""
        return f"{self.mean:+z,.{digits}f} {unit}{interval}"

    def format_percent(self) -> str:
        """Return the absolute percentage and a trailing space, or an empty string if it is NaN."""
        return "" if pd.isna(self.percent) else f"{abs(self.percent):.{self.percent_digits}f}% "


def select_primary_controller(summary: pd.DataFrame) -> str:
    """Return the label of the controller that the findings are about.

    That is the policy that this run trained, else the best learned one, else the best of the user's own, else the
    best alternative to the reference plan. A shipped policy never takes precedence over a user's own controller.
    """
    is_user_defined = summary.get("user_defined", pd.Series(False, summary.index))  # Stored results may predate it.
    sort_keys = pd.DataFrame(
        {
            "is_not_trained": summary.controller != TRAINED_LABEL,
            "is_superseded": summary.controller.isin(get_labels(Role.LEARNED)) & is_user_defined.any(),
            "is_not_learned": ~summary.learned,
            "is_not_user_defined": ~is_user_defined,
            "is_reference": summary.controller == REFERENCE_LABEL,
            "is_random": summary.controller.isin(get_labels(Role.RANDOM)),
            "crashed": summary.crashed,
            "mean_delay_s": summary.mean_delay_s,
        }
    )
    ranked = sort_keys.assign(controller=summary.controller).sort_values(list(sort_keys.columns))
    return str(ranked.controller.iloc[0])


def has_distinct_baseline(row: pd.Series) -> bool:
    """Return whether the best baseline of the summary `row` is neither the reference plan nor the row's controller."""
    return not pd.isna(row.best_baseline) and row.best_baseline not in (REFERENCE_LABEL, row.controller)


def format_failure_counts(row: pd.Series) -> str:
    """Return the nonzero failure counts of the summary `row`, such as ``2 gridlocked, 1 violation``."""
    parts = []
    for column in list_failure_columns():
        count = row.get(column)  # Stored results may predate the metric.
        if count and not pd.isna(count):
            noun = column.removesuffix("s") if count == 1 else column
            parts.append(f"{count:,.0f} {noun}")
    return ", ".join(parts)


def summarize_delay(summary: pd.DataFrame) -> list[Finding]:
    """Compare the primary controller's delay with the reference plan's, and with the best baseline's."""
    rows = {row.controller: row for _, row in summary.iterrows()}
    primary = rows[select_primary_controller(summary)]
    if pd.isna(primary.mean_delay_s):
        cause = "every episode crashed" if primary.crashed == primary.episodes else "no vehicle was due in the period"
        return [Finding("Delay", f"{primary.controller} has no figures: {cause}.", "bad")]

    if primary.controller != REFERENCE_LABEL and pd.notna(primary.mean_delay_s_vs_fixed):
        is_under_test = primary.learned or primary.get("user_defined", False)
        is_best_baseline = is_under_test and primary.best_baseline == REFERENCE_LABEL
        topic = f"Against {REFERENCE_LABEL}"
        findings = [_compare_delay(topic, primary, rows[REFERENCE_LABEL], VS_REFERENCE, is_best_baseline)]
    else:
        text = f"{primary.controller} has a mean delay of {primary.mean_delay_s:,.1f} s per vehicle."
        if REFERENCE_LABEL not in rows:
            text += f" Add {REFERENCE_LABEL} to the controllers for the change from the fixed plans."
        findings = [Finding("Delay", text)]
    if pd.notna(primary.mean_delay_s_vs_best) and has_distinct_baseline(primary):
        baseline = rows[primary.best_baseline]
        topic = "Against the best baseline"
        findings.append(_compare_delay(topic, primary, baseline, VS_BEST_BASELINE, is_best_baseline=True))
    return findings


def summarize_failures(summary: pd.DataFrame) -> list[Finding]:
    """Return a finding for crashed episodes and one for gridlocked episodes, where there are any."""
    findings = []
    for column, topic, consequence in (
        ("crashed", "Crashes", "Those episodes have no figures; episodes.csv gives the cause."),
        ("gridlocked", "Gridlock", "Those episodes stay in every figure."),
    ):
        affected = summary[summary[column] > 0]
        if len(affected):
            counts = "; ".join(f"{row.controller}, {row[column]} of {row.episodes}" for _, row in affected.iterrows())
            findings.append(Finding(topic, f"Episodes that {column}: {counts}. {consequence}", "bad"))
    return findings


def _compare_delay(topic: str, row: pd.Series, base: pd.Series, column_suffix: str, is_best_baseline: bool) -> Finding:
    difference = PairedDifference.from_row(row, "mean_delay_s" + column_suffix)
    values = f"{row.mean_delay_s:,.1f} s against {base.mean_delay_s:,.1f} s per vehicle"
    values += f" ({difference.format_with_unit('s')})"
    if row.crashed or base.crashed:
        values += "; the difference is over the seeds on which neither crashed"
    label = row.controller
    base_name = base.controller + (_BEST_BASELINE_SUFFIX if is_best_baseline else "")
    percent = difference.format_percent()
    if difference.sign < 0:
        return Finding(topic, f"{label} has {percent}less delay than {base_name}: {values}.", "good")
    if difference.sign > 0:
        return Finding(topic, f"{label} loses to {base_name}: {percent}more delay, {values}.", "bad")
    if not difference.mean:
        return Finding(topic, f"{label} has the same delay as {base_name}: {values}.")
    direction = "less" if difference.mean < 0 else "more"
    caveat = "That is within noise." if difference.has_interval else "One seed gives no interval, so this may be noise."
    return Finding(topic, f"{label} has {percent}{direction} delay than {base_name}: {values}. {caveat}")
