"""``traffic-rl scenarios``"""

import click

_PIPE_WIDTH = 200
"""Fits each scenario on one line, for grep."""
_MIN_PADDED_WIDTH = 100
_MIN_DESCRIPTION_WIDTH = 120


@click.command("scenarios")
def command() -> None:
    """List the scenarios that can be run by name."""
    from rich.console import Console
    from rich.table import Column, Table

    from traffic_rl.api.scenarios import list_scenarios

    console = Console()
    if not console.is_terminal:
        console.width = _PIPE_WIDTH
    table = Table(
        Column("name", no_wrap=True),
        *(Column(title, justify="right", no_wrap=True) for title in ("signals", "vehicles", "period (s)")),
        "source",
        Column("licence", no_wrap=True),
        box=None,
        pad_edge=False,
        collapse_padding=console.width < _MIN_PADDED_WIDTH,
    )
    has_descriptions = console.width >= _MIN_DESCRIPTION_WIDTH
    if has_descriptions:
        table.add_column("description")
    for entry, signal_count, vehicle_count, begin_s, end_s in list_scenarios():
        period = f"{begin_s:g}-{end_s:g}"
        cells = [entry.name, str(signal_count), f"{vehicle_count:,}", period, entry.source, entry.licence]
        if has_descriptions:
            cells.append(entry.description)
        table.add_row(*cells)
    console.print(table)
