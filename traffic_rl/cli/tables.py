"""Print results as terminal tables that are readable at 80 columns."""

import pandas as pd
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from traffic_rl.control.registry import REFERENCE_LABEL
from traffic_rl.evaluation.findings import (
    PairedDifference,
    format_failure_counts,
    summarize_delay,
    summarize_failures,
)
from traffic_rl.evaluation.results import Evaluation
from traffic_rl.evaluation.stress import NO_SENSORS, NOMINAL, NOT_APPLIED
from traffic_rl.evaluation.stress_summary import describe_stress_results

type _Columns = dict[str, list[str]]
"""The cells of each column, by its title."""

_TONE_STYLES = {"good": "bold", "bad": "bold yellow", "neutral": "bold"}
_MAX_LISTED_SIGNALS = 5
_MAX_LISTED_CONDITIONS = 15
_CONDITION_COLUMN_WIDTH = 19
_COLUMN_PADDING = 2


def print_evaluation(result: Evaluation) -> None:
    """Print one row per controller, the findings, the notes and the report's path."""
    summary = result.summary
    console = _create_console()
    columns = {
        "controller": list(summary.controller),
        "delay\n(s)": _format_numbers(summary.mean_delay_s),
        f"change from {REFERENCE_LABEL}\n(s) [95% interval]": [_format_change(row) for _, row in summary.iterrows()],
        "throughput\n(veh/h)": _format_numbers(summary.throughput_veh_h, 0),
        "ped. wait\n(s)": _format_numbers(summary.mean_pedestrian_wait_s),
        "flags": [format_failure_counts(row) for _, row in summary.iterrows()],
    }
    seed_count = int(summary.episodes.max())
    console.print(f"{summary.scenario.iloc[0]}: means over {seed_count} {'seed' if seed_count == 1 else 'seeds'}")
    console.print(_build_table(columns))
    for finding in summarize_delay(summary) + summarize_failures(summary):
        console.print(finding.text, style=_TONE_STYLES[finding.tone])
    _print_footer(console, result)


def print_stress(result: Evaluation) -> None:
    """Print the mean delay by condition and controller, the findings, the notes and the report's path."""
    summary = result.summary
    console = _create_console()
    added_delay_s = summary.groupby("condition", sort=False).mean_delay_s_vs_nominal.max().drop(NOMINAL)
    listed_rows = summary[summary.condition.isin([NOMINAL, *added_delay_s.nlargest(_MAX_LISTED_CONDITIONS).index])]
    title = f"{summary.scenario.iloc[0]}: mean delay in seconds"
    if len(added_delay_s) > _MAX_LISTED_CONDITIONS:
        title += f", in the {_MAX_LISTED_CONDITIONS} most harmful of {len(added_delay_s)} conditions"
    console.print(title)
    columns = {str(label): _format_stress_cells(rows) for label, rows in listed_rows.groupby("controller", sort=False)}
    for column_group in _split_columns(columns, console.width - _CONDITION_COLUMN_WIDTH):
        console.print(_build_table({"condition": list(listed_rows.condition.unique()), **column_group}))
    console.print("! breaks   - the condition does not reach this controller\n")
    for finding in describe_stress_results(summary):
        console.print(Text.assemble((f"{finding.topic}: ", _TONE_STYLES[finding.tone]), finding.text))
    _print_footer(console, result)


def _create_console() -> Console:
    # Names come from the user's files, so they must not be interpreted as markup.
    return Console(markup=False, highlight=False, emoji=False)


def _format_numbers(values: pd.Series, digits: int = 1) -> list[str]:
    return ["" if pd.isna(value) else f"{value:.{digits}f}" for value in values]


def _format_change(row: pd.Series) -> str:
    if row.controller == REFERENCE_LABEL:
        return ""
    return PairedDifference.from_row(row, f"mean_delay_s_vs_{REFERENCE_LABEL}").format_compact()


def _format_stress_cells(rows: pd.DataFrame) -> list[str]:
    """Return each row's delay, followed by ``!`` if the controller breaks, or ``-`` if the condition is not applied."""
    cells = []
    for delay, row in zip(_format_numbers(rows.mean_delay_s), rows.itertuples(), strict=True):
        if row.breaks:
            cells.append(f"{delay}!")
        elif row.applied in (NO_SENSORS, NOT_APPLIED):
            cells.append(f"{delay}-")
        else:
            cells.append(f"{delay} ")
    return cells


def _split_columns(columns: _Columns, max_width: int) -> list[_Columns]:
    """Split `columns` into consecutive groups that each fit in `max_width` characters."""
    groups: list[_Columns] = []
    remaining_width = 0
    for title, cells in columns.items():
        width = max(len(title), *map(len, cells)) + _COLUMN_PADDING
        if width > remaining_width:
            groups.append({})
            remaining_width = max_width
        groups[-1][f"{title} "] = cells  # The space aligns the title with the digits, not with their marker.
        remaining_width -= width
    return groups


def _build_table(columns: _Columns) -> Table:
    """Build a table of the non-empty `columns`. Only text columns wrap, so that no number is ever truncated."""
    visible_columns = {title: cells for title, cells in columns.items() if any(cells)}
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for index, title in enumerate(visible_columns):
        is_text = index == 0 or title == "flags"
        table.add_column(title, justify="left" if is_text else "right", no_wrap=not is_text, overflow="fold")
    for row in zip(*visible_columns.values(), strict=True):
        table.add_row(*row)
    return table


def _print_footer(console: Console, result: Evaluation) -> None:
    if uncontrolled := result.settings.get("uncontrolled"):
        console.print(f"Signals left on their own programs: {len(uncontrolled)}")
        for signal_id, reason in list(uncontrolled.items())[:_MAX_LISTED_SIGNALS]:
            console.print(f"  {signal_id}: {reason}")
        if len(uncontrolled) > _MAX_LISTED_SIGNALS:
            console.print(f"  and {len(uncontrolled) - _MAX_LISTED_SIGNALS} more, which the report lists")
    for scenario in result.settings.get("scenarios", ()):
        for note in scenario["notes"]:
            console.print(f"Note: {note}")
    console.print(f"Report: {result.report}" if result.report else f"Tables: {result.folder}", soft_wrap=True)
