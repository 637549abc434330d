"""``traffic-rl inspect``"""

import math
from typing import TYPE_CHECKING

import click

from traffic_rl.cli import options

if TYPE_CHECKING:
    import pandas as pd
    from rich.console import Console
    from rich.table import Table

    from traffic_rl.api.inspect import Inspection
    from traffic_rl.scenario.config import Scenario

_MAX_PRINTED_SIGNALS = 25
"""Identical signals count as one."""
_MAX_LISTED_PROGRAMS = 8
_ORDER_DESCRIPTIONS = {
    "free": "any order",
    "cyclic": "the plan's order",
    "plan": "switched by playing the plan's own phases",
}
_STAGE_COLUMN_TITLES = {
    "programs": "program",
    "stage": "stage",
    "state": "aspects by link",
    "planned_s": "plan\n(s)",
    "min_green_s": "min green\n(s)",
    "yellow_s": "yellow\n(s)",
    "all_red_s": "all-red\n(s)",
    "walk_clearance_s": "ped. clear\n(s)",
    "to_next_s": "to next\n(s)",
}


@click.command("inspect")
@click.argument("scenario")
@options.out_option
@options.scenario_options
@options.timing_options
def command(scenario: str, **keywords: object) -> None:
    """Show the stages, clearances and detection zones that were found, and draw them."""
    from rich.console import Console

    from traffic_rl.api.inspect import inspect

    result = options.call_api(inspect, scenario, **keywords)
    _print_inspection(Console(markup=False, highlight=False, emoji=False), result)


def _print_inspection(console: Console, result: Inspection) -> None:
    from traffic_rl.signals.notes import format_signal_ids

    scenario = result.layout.scenario
    signals = result.tables["signals"]
    end_text = "until empty" if scenario.is_open_ended else f"to {scenario.end_s:g} s"
    console.print(
        f"{scenario.name}: {len(signals)} of {len(scenario.network.signals)} signals controlled; "
        f"{scenario.begin_s:g} s {end_text}, in steps of {scenario.step_s:g} s\n",
        style="bold",
    )
    groups = [group for _, group in signals.groupby("like_signal", sort=False)]
    for group in groups[:_MAX_PRINTED_SIGNALS]:
        _print_signal_group(console, result, group)
    if omitted_count := sum(map(len, groups[_MAX_PRINTED_SIGNALS:])):
        console.print(f"{omitted_count} more signals are in the CSV files. Name any with --signals to see it here.")
    for reason, group in result.tables["uncontrolled"].groupby("reason", sort=False):
        console.print(f"Left on its own program, as {reason}: {format_signal_ids(group.signal.tolist())}")
    for note in result.notes:
        console.print(f"Note: {note}")
    if result.diagrams:
        console.print(_describe_diagrams(result, len(groups)), soft_wrap=True)
    console.print(f"Every switch, link and zone: {result.folder}", soft_wrap=True)


def _describe_diagrams(result: Inspection, group_count: int) -> str:
    from traffic_rl.api.inspect import MAX_DRAWN_SIGNALS

    text = f"Stage diagram: {result.diagrams[0]}"
    if len(result.diagrams) > 1:
        text += f" and {len(result.diagrams) - 1} more"
    if group_count > MAX_DRAWN_SIGNALS:
        text += f", for the first {MAX_DRAWN_SIGNALS} of {group_count} different signals"
    return text


def _print_signal_group(console: Console, result: Inspection, group: pd.DataFrame) -> None:
    """Print the first of the identical signals in `group`, a part of the table ``signals``."""
    from traffic_rl.signals.notes import format_signal_heading

    row = next(group.itertuples())

    def select_rows(table_name: str) -> pd.DataFrame:
        table = result.tables[table_name]
        return table[table.signal == row.signal]

    console.print(format_signal_heading(group.signal.tolist()), style="bold")
    console.print(
        f"Program '{row.program}' ({row.kind}), cycle {row.cycle_s:g} s; {_ORDER_DESCRIPTIONS[row.order]}; "
        f"no red over {row.max_wait_s:g} s"
    )
    if row.signal in result.layout.scenario.schedules:
        console.print(_describe_schedule(result.layout.scenario, row.signal))
    console.print(_describe_zones(select_rows("zones"), row.crossings))
    links = select_rows("links")
    if unserved_links := links.link[~links.ever_green].unique().tolist():
        console.print(f"Never green in this plan, so never served: links {', '.join(map(str, unserved_links))}")
    console.print(_build_stage_table(select_rows("stages"), has_crossings=row.crossings > 0))


def _describe_schedule(scenario: Scenario, signal_id: str) -> str:
    switches = scenario.schedules[signal_id].get_switches(scenario.begin_s, scenario.end_s)
    items = [f"'{program_id}' from {time_s:g} s" for time_s, program_id in switches[:_MAX_LISTED_PROGRAMS]]
    if len(switches) > _MAX_LISTED_PROGRAMS:
        items.append("...")
    return f"Time-of-day schedule: {', '.join(items)}"


def _describe_zones(zones: pd.DataFrame, crossing_count: int) -> str:
    lengths_m = zones[zones.kind == "approach"].length_m
    length_range = " to ".join(dict.fromkeys(f"{length_m:.0f}" for length_m in (lengths_m.min(), lengths_m.max())))
    text = f"Detection zones: {_format_count(len(lengths_m), 'lane')}, {length_range} m long"
    if crossing_count:
        text += f", and {_format_count(crossing_count, 'crossing')}"
    return text


def _build_stage_table(stages: pd.DataFrame, has_crossings: bool) -> Table:
    from rich import box
    from rich.table import Table

    titles = dict(_STAGE_COLUMN_TITLES)
    if not has_crossings:
        del titles["walk_clearance_s"]
    if stages.programs.nunique() <= 1:
        del titles["programs"]
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for column, title in titles.items():
        is_state = column == "state"
        table.add_column(title, justify="left" if is_state else "right", no_wrap=not is_state, overflow="fold")
    for row in stages[list(titles)].itertuples(index=False):
        table.add_row(*map(_format_cell, row))
    return table


def _format_cell(value: str | float) -> str:
    if isinstance(value, str):
        return value
    return "-" if math.isnan(value) else f"{value:g}"


def _format_count(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
