"""The report of a hyperparameter search: the best settings, and the effect of each setting."""

import base64
import io
import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from jinja2 import Environment
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from traffic_rl.evaluation.findings import Finding, summarize_delay, summarize_failures
from traffic_rl.evaluation.results import Evaluation
from traffic_rl.output_paths import write_atomically
from traffic_rl.report.style import write_figure
from traffic_rl.tables import write_table
from traffic_rl.training.budget import Budget, StepBudget
from traffic_rl.training.tuning.experiment import Experiment
from traffic_rl.training.tuning.records import RUNG_COUNT, TrialStatus, get_rung_column
from traffic_rl.training.tuning.space import LOG_SCALE, Dimension

_PERMUTATION_COUNT = 2000
_SIGNIFICANCE_LEVEL = 0.05
_TIE_TOLERANCE = 1e-9
_RANGE_GROUP_COUNT = 3
_MAX_LISTED_TRIAL_COUNT = 100
_MAX_PANEL_COLUMN_COUNT = 3
_LOG_TICK_COUNT = 3
_BEST_COLOR = "#d55e00"
_FINISHED_COLOR = "#0072b2"
_STOPPED_COLOR = "#999999"
_TRIAL_TITLES = {"validation_delay_s": "validation delay (s)", "sd_between_repeats_s": "SD between repeats (s)"}
_SUMMARY_TITLES = {"controller": "controller", "mean_delay_s": "delay (s)", "throughput_veh_h": "throughput (veh/h)"}
_TEMPLATE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{{ name }}: tuning</title>
<style>
body { font: 16px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem; color: #222 }
table { border-collapse: collapse; display: block; overflow-x: auto; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .6rem; text-align: right; border-bottom: 1px solid #ddd }
th:first-child, td:first-child { text-align: left } img { max-width: 100% }
</style>
{% macro table(frame) %}<table><tr>{% for title in frame.columns %}<th>{{ title }}</th>{% endfor %}</tr>
{% for row in frame.itertuples(index=False) %}<tr>{% for cell in row %}<td>{{ cell | format_value }}</td>
{%- endfor %}</tr>
{% endfor %}</table>{% endmacro %}
<h1>{{ name }}</h1>
<p>{{ experiment.trials }} trials of {{ experiment.algo }} from {{ experiment.start }}, by {{ experiment.search }}
search. Each is {{ experiment.repeats }} × {{ budget_text }} on one CPU, ranked by its
delay on {{ experiment.validation_seeds }} validation seeds.</p>
<h2>The winner</h2>
<p>Trial {{ best_trial.trial }}:
{% for key in experiment.space %}<b>{{ key }}</b> {{ best_trial[key] | format_value }}
{{- "." if loop.last else "," }} {% endfor %}
Its validation delay of {{ best_trial.validation_delay_s | format_value }} s flatters it, being the least of many.
The figures below come from seeds that no trial saw.</p>
{% for evaluation, summary, findings in evaluation_sections %}
<h3>{{ evaluation.summary.scenario.iloc[0] }}</h3>
{% for finding in findings %}<p>{{ finding.text }}</p>{% endfor %}{{ table(summary) }}
{% if evaluation.report %}<p><a href="{{ evaluation.folder.name }}/report.html">The full evaluation</a></p>{% endif %}
{% endfor %}
<h2>What mattered</h2>
<p>{% if significant_names %}<b>{{ significant_names | join(", ") }}</b> changed the delay by more than chance would.
{% else %}<b>No setting changed the delay by more than chance would.</b> More trials may show one.{% endif %}
{% if seed_sd_s is not none %}The training seed alone moves a result by {{ seed_sd_s | format_value }} s
(standard deviation).
{% else %}With one repeat, the luck of the training seed is not measured.{% endif %}</p>
{{ table(effects) }}
<p>Trials are compared {{ comparison_time }}. They are grouped by value, or a range into thirds. The effect is the gap
between the best and the worst group's mean delay. p is how often shuffled delays differ as much between groups.
Settings are taken one at a time, so interactions are not seen{% if experiment.search == "optuna" %}, and Optuna's
later trials favour good values of all settings together, which inflates each one's effect{% endif %}.</p>
<img alt="Validation delay against each setting, and over training" src="data:image/png;base64,{{ png_base64 }}">
<h2>Trials</h2>
{{ table(listed_trials) }}
<p>trials.csv has every trial.</p>
</html>
"""


class SettingEffect(NamedTuple):
    """A row of effects.csv. The field names are the column names."""

    setting: str
    best: str
    """The value, or the range of values, in the group with the lowest mean delay."""
    effect_s: float
    """The difference between the highest and the lowest group mean."""
    p: float
    """The p-value of a permutation test on the sum of squares between groups."""


class _EvaluationSection(NamedTuple):
    evaluation: Evaluation
    summary: pd.DataFrame
    findings: list[Finding]


def write_tuning_report(
    output_directory: Path, name: str, experiment: Experiment, trials: pd.DataFrame, evaluations: Sequence[Evaluation]
) -> None:
    """Write report.html, effects.csv and effects.png.

    Args:
        output_directory: The search's directory.
        name: The title of the report.
        experiment: The search's definition.
        trials: The table of trials.csv, with the best trial first.
        evaluations: The evaluation of the best trial on each scenario.
    """
    # A trial that ASHA stopped has had less training, so all are compared at the last rung that all reached.
    rung = round(trials.trained_share.min() * RUNG_COUNT)
    effects = compute_effects(trials, experiment.space, trials[get_rung_column(rung)])
    write_table(effects, output_directory / "effects.csv")
    png = _plot_effects(trials, experiment.space, rung)
    seed_sd_s = math.sqrt((trials.sd_between_repeats_s**2).mean())
    listed_trials = trials[["rank", "trial", "status", *experiment.space, *_TRIAL_TITLES]].head(_MAX_LISTED_TRIAL_COUNT)
    comparison_time = "at the end"
    if rung < RUNG_COUNT:
        comparison_time = f"at {rung / RUNG_COUNT:.0%} of their budget, before ASHA stopped any"
    environment = Environment(autoescape=True)
    environment.filters["format_value"] = _format_value
    page = environment.from_string(_TEMPLATE).render(
        name=name,
        experiment=experiment,
        budget_text=_format_budget(experiment.budget),
        best_trial=trials.iloc[0],
        evaluation_sections=[_build_evaluation_section(evaluation) for evaluation in evaluations],
        significant_names=list(effects.setting[effects.p < _SIGNIFICANCE_LEVEL]),
        seed_sd_s=None if math.isnan(seed_sd_s) else seed_sd_s,
        effects=effects.rename(columns={"effect_s": "effect (s)"}),
        comparison_time=comparison_time,
        png_base64=base64.b64encode(png).decode(),
        listed_trials=listed_trials.dropna(axis=1, how="all").rename(columns=_TRIAL_TITLES),
    )
    for file_name, content in (("effects.png", png), ("report.html", page.encode())):
        with write_atomically(output_directory / file_name) as temporary_path:
            temporary_path.write_bytes(content)


def compute_effects(trials: pd.DataFrame, space: Mapping[str, Dimension], delays_s: pd.Series) -> pd.DataFrame:
    """Return the `SettingEffect` of each setting in `space`, largest first.

    Args:
        trials: One row per trial, with a column per setting. Trials are grouped by value, or for a range by tercile.
        space: The searched settings.
        delays_s: Each trial's validation delay.
    """
    rng = np.random.default_rng(0)
    # Shape (1 + permutations, trials). Row 0 is the observed order.
    permuted_delays_s = np.array([delays_s, *(rng.permutation(delays_s) for _ in range(_PERMUTATION_COUNT))])
    effects = []
    for name, dimension in space.items():
        values = trials[name]
        groups = (values.rank(method="min") - 1) * _RANGE_GROUP_COUNT // len(values) if dimension.scale else values
        membership = pd.get_dummies(groups).to_numpy(float)  # Shape (trials, groups).
        group_sizes = membership.sum(axis=0)
        group_means_s = permuted_delays_s @ membership / group_sizes
        sums_of_squares = (group_means_s - delays_s.mean()) ** 2 @ group_sizes
        best_values = values[membership[:, group_means_s[0].argmin()] > 0]
        best_bounds = dict.fromkeys(map(_format_value, (best_values.min(), best_values.max())))
        p_value = np.mean(sums_of_squares >= sums_of_squares[0] - _TIE_TOLERANCE)
        effects.append(SettingEffect(name, " to ".join(best_bounds), np.ptp(group_means_s[0]), float(p_value)))
    return pd.DataFrame(effects).sort_values("effect_s", ascending=False)


def _build_evaluation_section(evaluation: Evaluation) -> _EvaluationSection:
    summary = evaluation.summary
    findings = summarize_delay(summary) + summarize_failures(summary)
    return _EvaluationSection(evaluation, summary[[*_SUMMARY_TITLES]].rename(columns=_SUMMARY_TITLES), findings)


def _format_budget(budget: Budget) -> str:
    return f"{budget.total:,} steps" if isinstance(budget, StepBudget) else f"{_format_value(budget.minutes)} minutes"


def _format_value(value: object) -> str:
    """Format a float with three significant digits and no positive exponent, and NaN as an empty string."""
    if not isinstance(value, float):
        return str(value)
    if math.isnan(value):
        return ""
    return f"{value:.0f}" if abs(value) >= 1000 else f"{value:.3g}"


def _plot_effects(trials: pd.DataFrame, space: Mapping[str, Dimension], rung: int) -> bytes:
    """Return a PNG with the delay at `rung` against each setting, and a last panel with the learning curves."""
    panel_count = len(space) + 1
    column_count = min(panel_count, _MAX_PANEL_COLUMN_COUNT)
    row_count = math.ceil(panel_count / column_count)
    figure = Figure(figsize=(3.6 * column_count, 3 * row_count + 0.3), layout="constrained")
    colors = [_STOPPED_COLOR if status == TrialStatus.STOPPED else _FINISHED_COLOR for status in trials.status]
    colors[0] = _BEST_COLOR
    delay_label = f"delay at {rung / RUNG_COUNT:.0%} (s)"
    for panel_index, (name, dimension) in enumerate(space.items(), start=1):
        axes = figure.add_subplot(row_count, column_count, panel_index, xlabel=name, ylabel=delay_label)
        _plot_setting(axes, trials[name], trials[get_rung_column(rung)], dimension, colors)
    axes = figure.add_subplot(
        row_count, column_count, panel_count, xlabel="budget spent (%)", ylabel="best delay so far (s)"
    )
    _plot_learning_curves(axes, trials, colors)
    figure.supxlabel("Delay on validation seeds. Orange: the winner. Blue: finished. Grey: stopped early.", fontsize=9)
    stream = io.BytesIO()
    write_figure(figure, stream, format="png", dpi=130)
    return stream.getvalue()


def _plot_setting(axes: Axes, values: pd.Series, delays_s: pd.Series, dimension: Dimension, colors: list[str]) -> None:
    axes.scatter(values if dimension.scale else values.map(dimension.values.index), delays_s, c=colors)
    if dimension.scale == LOG_SCALE:
        axes.set_xscale("log")
        axes.tick_params(axis="x", which="minor", labelbottom=False)
        low, high = map(float, dimension.values)
        ticks = np.geomspace(low, high, _LOG_TICK_COUNT)
        axes.set_xticks(ticks, list(map(_format_value, ticks)))
    elif not dimension.scale:
        axes.set_xticks(range(len(dimension.values)), list(map(_format_value, dimension.values)))
        axes.set_xlim(-0.5, len(dimension.values) - 0.5)


def _plot_learning_curves(axes: Axes, trials: pd.DataFrame, colors: list[str]) -> None:
    percentages = np.arange(1, RUNG_COUNT + 1) * 100 / RUNG_COUNT
    curves = trials[[get_rung_column(rung) for rung in range(1, RUNG_COUNT + 1)]].to_numpy()
    for curve, color in zip(curves[::-1], colors[::-1], strict=True):  # The best trial is drawn last, on top.
        axes.plot(percentages, curve, ".-", color=color)
    axes.set_xticks(percentages)
