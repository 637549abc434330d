"""The report of a stress test, built from its tables alone."""

import math
from pathlib import Path

from traffic_rl.evaluation.results import Evaluation
from traffic_rl.evaluation.stress import APPLIED, DEMAND_KIND, NO_SENSORS, NOMINAL, NOT_APPLIED, PARTLY
from traffic_rl.evaluation.stress_summary import MAX_UNSERVED_SHARE, describe_stress_results
from traffic_rl.report import charts, style
from traffic_rl.report.findings import summarize_safety
from traffic_rl.report.page import to_records, write_page

_MAX_CELL_COUNT = 3000
_APPLIED_NOTES = {APPLIED: "", PARTLY: "partly applied", NOT_APPLIED: "not applied", NO_SENSORS: "no sensors"}


def write_stress_report(result: Evaluation) -> Path:
    """Write report.html and figures/ into `result.folder`, and return the path of report.html."""
    summary = result.summary
    palette = style.assign_colors(summary.controller)
    figure_urls = {}
    demand_sweep = summary[summary.kind.isin([NOMINAL, DEMAND_KIND])]
    if demand_sweep.demand_factor.nunique() > 1:
        with style.use_report_style():
            figure = charts.plot_capacity(demand_sweep, palette)
            figure_urls["capacity"] = style.save_figure(figure, result.folder, "capacity")
    added_delays_s = summary.groupby("condition", sort=False).mean_delay_s_vs_nominal.max()
    added_delays_s[NOMINAL] = math.inf  # The nominal condition is always displayed.
    displayed = summary[summary.condition.isin(added_delays_s.nlargest(_MAX_CELL_COUNT // len(palette)).index)]
    return write_page(
        result.folder,
        "stress.html",
        title=summary.scenario.iloc[0],
        kind="Stress test",
        settings=result.settings,
        palette=palette,
        figures=figure_urls,
        findings=[*describe_stress_results(summary), summarize_safety(summary[summary.applied != NO_SENSORS])],
        conditions=[to_records(rows) for _, rows in displayed.groupby("condition", sort=False)],
        condition_count=len(added_delays_s),
        unserved_pct=100 * MAX_UNSERVED_SHARE,
        applied_notes=_APPLIED_NOTES,
    )
