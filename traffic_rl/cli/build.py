"""``traffic-rl build``"""

import re
import shlex
from collections.abc import Set
from pathlib import Path
from typing import TYPE_CHECKING

import click

from traffic_rl.cli import options
from traffic_rl.errors import InputError

if TYPE_CHECKING:
    from traffic_rl.api.build import BuildResult

_IMPORT_OPTIONS = {"counts", "timing", "left_hand", "period", "day", "seed", "workers"}
_GENERATOR_OPTIONS = {"lanes", "speed_m_s", "duration_s"}
_GRID_OPTIONS = {"inner_m", "entry_m", "exit_m", "inflow_veh_h", "green_s", "yellow_s", "jitter_s", "random_arrivals"}
_OPTIONS_BY_SOURCE = {
    "osm": _IMPORT_OPTIONS,
    "net": _IMPORT_OPTIONS,
    "cityflow": {"timing", "workers"},
    "grid": _GENERATOR_OPTIONS | _GRID_OPTIONS,
    "arterial": _GENERATOR_OPTIONS | {"spacing_m", "main_veh_h", "peak_share", "side_veh_h"},
}
_FIT_COLUMN_TITLES = {
    "movement": "Movement",
    "from_street": "From",
    "to_street": "To",
    "counted_veh_h": "Counted",
    "simulated_veh_h": "Simulated",
    "geh": "GEH",
}


def _create_file_option(flag: str, help_text: str) -> options.OptionDecorator:
    return click.option(flag, type=click.Path(path_type=Path), metavar="FILE", help=help_text)


def _create_float_option(flag: str, name: str, unit: str, help_text: str) -> options.OptionDecorator:
    return click.option(flag, name, type=float, metavar=unit, help=help_text)


@click.command("build")
@_create_file_option("--osm", "An OpenStreetMap export: .osm or .osm.gz.")
@_create_file_option("--net", "A SUMO network instead of a map.")
@click.option(
    "--cityflow",
    type=click.Path(path_type=Path),
    nargs=2,
    metavar="ROADNET FLOW",
    help="The two JSON files of a CityFlow data set.",
)
@click.option("--grid", metavar="RxC", help="Generate a grid of signals, as in Flow's benchmarks.")
@click.option("--arterial", type=int, metavar="N", help="Generate a main street with N signals.")
@options.out_option
@_create_file_option("--counts", "Turning counts, as CSV or Excel.  [default: invented demand]")
@click.option("--period", metavar="peak|all|FROM-TO", help="Which counts to use, as 07:00-09:00.  [default: peak]")
@click.option("--day", metavar="DATE", help="A date as the count sheet writes it.  [default: the busiest]")
@_create_file_option("--timing", "The real signal plans, in the layout of a built timing.csv.")
@click.option("--left-hand", is_flag=True, default=None, help="Traffic on the map drives on the left.")
@click.option(
    "--seed", type=int, metavar="N", help="Seeds the routes and departures of a map or network.  [default: 1]"
)
@options.workers_option
@click.option("--lanes", type=int, metavar="N", help="Grid, arterial: lanes per direction.  [default: 1, 2]")
@_create_float_option("--speed", "speed_m_s", "M/S", "Grid, arterial: speed limit.  [default: 35, 13.89]")
@_create_float_option("--duration", "duration_s", "S", "Grid, arterial: simulated time.  [default: 400, 3600]")
@_create_float_option("--inner-length", "inner_m", "M", "Grid: between signals.  [default: 300]")
@_create_float_option("--entry-length", "entry_m", "M", "Grid: of each entry edge.  [default: 300]")
@_create_float_option("--exit-length", "exit_m", "M", "Grid: of each exit edge.  [default: 100]")
@_create_float_option("--inflow", "inflow_veh_h", "VEH/H", "Grid: on each entry edge.  [default: 300]")
@_create_float_option("--green", "green_s", "S", "Grid: the plan's green.  [default: 31]")
@_create_float_option("--yellow", "yellow_s", "S", "Grid: the plan's yellow.  [default: 3]")
@_create_float_option("--jitter", "jitter_s", "S", "Grid: largest random delay of a departure.  [default: 3]")
@click.option("--random-arrivals", is_flag=True, default=None, help="Grid: random arrivals, not evenly spaced ones.")
@_create_float_option("--spacing", "spacing_m", "M", "Arterial: between signals.  [default: 300]")
@_create_float_option("--main-flow", "main_veh_h", "VEH/H", "Arterial: both directions together.  [default: 1500]")
@_create_float_option(
    "--peak-share", "peak_share", "SHARE", "Arterial: of the main flow that goes east.  [default: 0.62]"
)
@_create_float_option("--side-flow", "side_veh_h", "VEH/H", "Arterial: on each side approach.  [default: 260]")
def command(out: Path | None, **keywords: object) -> None:
    """Build a scenario from a map and counts, import one, or generate one."""
    keywords = options.drop_unset_options(keywords)
    source = _select_source(keywords.keys())

    from traffic_rl.api.build import build, build_arterial, build_grid
    from traffic_rl.cli.progress import render_progress

    if source == "grid":
        rows, columns = _parse_grid_size(str(keywords.pop("grid")))
        result = options.call_api(build_grid, rows, columns, out, **keywords)
    elif source == "arterial":
        signal_count = keywords.pop("arterial")
        result = options.call_api(build_arterial, signal_count, out, **keywords)
    else:
        with render_progress() as progress:
            result = options.call_api(build, out=out, progress=progress, **keywords)
    _print_result(result)


def _select_source(option_names: Set[str]) -> str:
    """Return the one source among `option_names`. Raise `InputError` unless all other options apply to it."""
    sources = [name for name in _OPTIONS_BY_SOURCE if name in option_names]
    if len(sources) != 1:
        raise InputError(
            "Give exactly one of --osm FILE, --net FILE, --cityflow ROADNET FLOW, --grid RxC and --arterial N."
        )
    (source,) = sources
    inapplicable_names = option_names - _OPTIONS_BY_SOURCE[source] - {source}
    for parameter in command.params:
        if parameter.name in inapplicable_names:
            raise InputError(f"{parameter.opts[0]} does not apply to --{source}. Leave it out.")
    return source


def _parse_grid_size(text: str) -> tuple[int, int]:
    """Return the rows and columns of `text`, such as ``3x4``."""
    match = re.fullmatch(r"(\d{1,9})[xX×](\d{1,9})", text)
    if not match:
        raise InputError(f"--grid is {text!r}. Give rows and columns, such as 3x4.")
    return int(match[1]), int(match[2])


def _print_result(result: BuildResult) -> None:
    if result.count_summary:
        click.echo("\n  ".join(["Read from the count sheet:", *result.count_summary]) + "\n")
    if result.fit is not None:
        format_flow = "{:.0f}".format
        for _, rows in result.fit.groupby("junction_id", sort=False):
            table = rows[list(_FIT_COLUMN_TITLES)].rename(columns=_FIT_COLUMN_TITLES)
            text = table.to_string(
                index=False, na_rep="-", formatters={"Counted": format_flow, "Simulated": format_flow}
            )
            click.echo(f"{rows['junction'].iloc[0]} (veh/h)\n{text}\n")
    for note in result.notes:
        click.echo(f"- {note}")
    click.echo(f"\nBuilt {result.folder}. Next: traffic-rl run {shlex.quote(str(result.folder))}")
