"""How a scenario's signals are interpreted, as tables and a stage diagram."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.options import LayoutOptions, load_layout
from traffic_rl.errors import reject_unknown_keywords
from traffic_rl.output_paths import create_output_directory, manage_directories
from traffic_rl.report.signal_tables import build_signal_tables, group_identical_signals
from traffic_rl.report.stage_diagram import write_stage_diagrams
from traffic_rl.simulation.simulator import validate_scenario
from traffic_rl.tables import write_table

MAX_DRAWN_SIGNALS = 48
"""Identical signals count as one."""


@dataclass(frozen=True)
class Inspection:
    """The result of `inspect`."""

    layout: SignalLayout
    folder: Path
    """The output directory."""
    tables: dict[str, pd.DataFrame]
    """``signals``, ``stages``, ``switches``, ``links``, ``zones`` and ``uncontrolled``, each saved as a CSV file."""
    diagrams: list[Path]
    """The pages of the stage diagram."""
    notes: tuple[str, ...] = ()
    """Notes on the scenario and its plans, and SUMO's warnings about the model."""


@reject_unknown_keywords
@manage_directories
def inspect(
    scenario: str | Path,
    *,
    out: str | Path | None = None,
    begin: float | str | None = None,
    end: float | str | None = None,
    warm_up: float | str | None = None,
    demand_scale: float | None = None,
    signals: str | Sequence[str] | None = None,
    decision_interval: float | None = None,
    yellow: float | None = None,
    all_red: float | None = None,
    min_green: float | None = None,
    max_wait: float | None = None,
    order: str | None = None,
) -> Inspection:
    """Find the stages, clearances and detection zones of `scenario`, and save them to a new directory.

    Args:
        scenario: A catalogue name, a .sumocfg file, or a directory that contains one.
        out: The output directory. By default, a new one in ``results``.
        begin, end, warm_up, demand_scale, signals: The scenario options, as in `evaluate`.
        decision_interval, yellow, all_red, min_green, max_wait, order: The timing options, as in `evaluate`.

    Returns:
        The tables, the paths of the stage diagram, and the notes.

    Raises:
        InputError: An argument or an input file is invalid.
    """
    options = LayoutOptions(
        begin=begin,
        end=end,
        warm_up=warm_up,
        demand_scale=demand_scale,
        signals=signals,
        decision_interval=decision_interval,
        yellow=yellow,
        all_red=all_red,
        min_green=min_green,
        max_wait=max_wait,
        order=order,
    )
    layout = load_layout(scenario, options)
    notes = (*layout.scenario.notes, *layout.notes, *validate_scenario(layout.scenario))
    tables = build_signal_tables(layout)
    output_directory = create_output_directory(out, f"{layout.scenario.name}-inspect")
    for name, table in tables.items():
        write_table(table, output_directory / f"{name}.csv")
    signal_groups = group_identical_signals(layout.signals)[:MAX_DRAWN_SIGNALS]
    diagrams = write_stage_diagrams(layout.scenario.network, signal_groups, layout.scenario.step_s, output_directory)
    return Inspection(layout, output_directory, tables, diagrams, notes)
