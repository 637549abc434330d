"""Build a scenario directory from a map, a SUMO network, a CityFlow data set or a generator."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypedDict, Unpack

import pandas as pd

from traffic_rl.control.webster import retime_signals
from traffic_rl.env.options import LayoutOptions, load_layout
from traffic_rl.errors import InputError
from traffic_rl.importers.count_matching import CountSelection
from traffic_rl.importers.counts.reader import read_counts
from traffic_rl.importers.fit import compute_fit, describe_fit
from traffic_rl.importers.matched_counts import Interval, MatchedCounts
from traffic_rl.importers.osm.source import import_map
from traffic_rl.importers.site import Site, apply_timing_sheet
from traffic_rl.importers.sumo_source import import_sumo_network
from traffic_rl.importers.timing_sheet import read_timing_sheet
from traffic_rl.importers.writer import CONFIG_FILE_NAME, ScenarioWriter, read_notes
from traffic_rl.output_paths import (
    TemporaryDirectory,
    create_output_directory,
    manage_directories,
    resolve_output_directory,
)
from traffic_rl.process_pool import resolve_worker_count
from traffic_rl.progress import ProgressCallback, discard_progress
from traffic_rl.scenario.generators import write_arterial, write_grid
from traffic_rl.scenario.plans import Plan
from traffic_rl.scenario.sumo_tools import run_program
from traffic_rl.simulation.output_readers import iter_vehicle_routes
from traffic_rl.tables import read_table, write_table

_MAX_SEED = 2**31 - 1
_FIT_FILE_NAME = "fit.csv"


@dataclass(frozen=True)
class BuildResult:
    folder: Path
    """The scenario directory."""
    notes: tuple[str, ...]
    """The assumptions that every report on the scenario states."""
    fit: pd.DataFrame | None
    """Counted and simulated flow per movement; None without counts."""
    count_summary: tuple[str, ...] = ()
    """What was read from the count sheet, and where the sheet declares it."""


class GridOptions(TypedDict, total=False):
    """The keywords of `scenario.generators.write_grid`."""

    inner_m: float
    entry_m: float
    exit_m: float
    lanes: int
    speed_m_s: float
    inflow_veh_h: float
    green_s: float
    yellow_s: float
    duration_s: float
    jitter_s: float
    random_arrivals: bool


class ArterialOptions(TypedDict, total=False):
    """The keywords of `scenario.generators.write_arterial`."""

    spacing_m: float
    lanes: int
    speed_m_s: float
    main_veh_h: float
    peak_share: float
    side_veh_h: float
    duration_s: float


@manage_directories
def build(
    *,
    osm: str | Path | None = None,
    net: str | Path | None = None,
    cityflow: tuple[str | Path, str | Path] | None = None,
    counts: str | Path | None = None,
    timing: str | Path | None = None,
    left_hand: bool = False,
    period: str | None = None,
    day: str | None = None,
    seed: int = 1,
    workers: int | None = None,
    out: str | Path | None = None,
    progress: ProgressCallback = discard_progress,
) -> BuildResult:
    """Write a plain SUMO scenario from an OpenStreetMap file, a SUMO network or a CityFlow data set.

    Args:
        osm: An OpenStreetMap file. Exactly one of `osm`, `net` and `cityflow` is required.
        net: A SUMO network file.
        cityflow: A CityFlow roadnet file and its flow file, which give the signal plans and the demand too.
        counts: A sheet of turning counts. Without one, the demand is synthetic.
        timing: A timing sheet with the real signal plans.
        left_hand: Whether traffic on the map keeps left.
        period: The part of `counts` to simulate: ``peak`` (the default), ``all`` or a range such as ``07:00-09:00``.
        day: The day of `counts` to simulate, written as in the sheet.
        seed: Seeds the routes and departure times.
        workers: The number of processes that retime a map's plans.
        out: A new or empty directory. The default is a new one under results/.
        progress: Receives progress updates.

    Returns:
        The scenario's directory and notes, and its fit to the counts.
    """
    if sum(source is not None for source in (osm, net, cityflow)) != 1:
        raise InputError("Give either a map (--osm), a SUMO network (--net) or a CityFlow data set (--cityflow).")
    if cityflow is not None and (not isinstance(cityflow, tuple | list) or len(cityflow) != 2):
        raise InputError(f"--cityflow is {cityflow!r}. Give two paths: the roadnet file and the flow file.")
    if cityflow and (counts is not None or left_hand):
        raise InputError(f"{'--left-hand' if left_hand else '--counts'} does not apply to --cityflow. Leave it out.")
    if counts is None and (period or day):
        raise InputError("--period and --day choose from a count sheet. Give --counts too, or leave them out.")
    if not 0 <= seed <= _MAX_SEED:
        raise InputError(f"--seed is {seed}. Give a whole number from 0 to {_MAX_SEED}.")
    source_path = Path(cityflow[0] if cityflow else osm or net or "")
    import_site = import_sumo_network if osm is None else import_map

    def write_site(scenario_directory: Path) -> Site:
        selection = None if counts is None else CountSelection(read_counts(Path(counts)), period or "peak", day)
        worker_count = resolve_worker_count(workers)
        sheet_plans = [] if timing is None else read_timing_sheet(Path(timing))
        progress("Importing", 0, 2, "network")
        if cityflow:
            from traffic_rl.importers.cityflow.source import import_cityflow  # Only this source needs Pydantic.

            site = import_cityflow(source_path, Path(cityflow[1]), scenario_directory.parent)
        else:
            site = import_site(source_path, selection, left_hand, scenario_directory.parent)
        if timing is not None:
            site = apply_timing_sheet(site, Path(timing), sheet_plans)
        _write_scenario(site, scenario_directory, seed, worker_count, progress)
        return site

    output_directory, site = _write_staged(write_site, out, label=source_path.name.partition(".")[0] or "site")
    return _load_result(output_directory, tuple(site.counts.summary) if site.counts else ())


@manage_directories
def build_grid(rows: int, columns: int, out: str | Path | None = None, **options: Unpack[GridOptions]) -> BuildResult:
    """Write a grid of `rows` by `columns` signals to `out`. The defaults of `options` are Flow's."""
    output_directory, _ = _write_staged(
        lambda directory: write_grid(directory, rows, columns, **options), out, label=f"grid{rows}x{columns}"
    )
    return _load_result(output_directory)


@manage_directories
def build_arterial(signals: int, out: str | Path | None = None, **options: Unpack[ArterialOptions]) -> BuildResult:
    """Write a main street with `signals` signalised side streets to `out`."""
    output_directory, _ = _write_staged(
        lambda directory: write_arterial(directory, signals, **options), out, label=f"arterial{signals}"
    )
    return _load_result(output_directory)


def _write_staged[Result](write: Callable[[Path], Result], out: str | Path | None, label: str) -> tuple[Path, Result]:
    """Call `write` on a staging directory, and move its files to the output directory only if it succeeds.

    The staging directory's parent is temporary too, and is free for intermediate files. The configuration is moved
    last. Returns the output directory and the result of `write`.
    """
    resolve_output_directory(out, label)
    with TemporaryDirectory() as temporary_directory:
        staging_directory = Path(temporary_directory, "scenario")
        staging_directory.mkdir()
        result = write(staging_directory)
        output_directory = create_output_directory(out, label)
        paths = sorted(staging_directory.iterdir(), key=lambda path: path.name == CONFIG_FILE_NAME)
        try:
            for path in paths:
                shutil.move(path, output_directory / path.name)
        except BaseException:
            for path in paths:
                (output_directory / path.name).unlink(missing_ok=True)
            raise
    return output_directory, result


def _load_result(scenario_directory: Path, count_summary: tuple[str, ...] = ()) -> BuildResult:
    fit_path = scenario_directory / _FIT_FILE_NAME
    fit = read_table(fit_path) if fit_path.exists() else None
    return BuildResult(scenario_directory, read_notes(scenario_directory), fit, count_summary)


def _write_scenario(
    site: Site, scenario_directory: Path, seed: int, worker_count: int, progress: ProgressCallback
) -> None:
    """Run the writer on `site`, with the steps that simulate: retiming and the fit."""
    writer = ScenarioWriter(site, scenario_directory, scenario_directory.parent)
    writer.write_network()
    progress("Importing", 1, 2, "demand")
    peak_interval = writer.write_demand(seed)
    progress("Importing", 2, 2, "")
    writer.write_plans(partial(_retime_plans, scenario_directory, worker_count, progress), peak_interval)
    fit_notes = []
    if site.counts:
        progress("Checking the fit", 0, 1, "")
        fit_notes.append(describe_fit(_write_fit(scenario_directory, site.counts, site.network.left_hand)))
        progress("Checking the fit", 1, 1, "")
    writer.write_notes(fit_notes)


def _retime_plans(
    scenario_directory: Path, worker_count: int, progress: ProgressCallback, signal_ids: list[str], interval: Interval
) -> dict[str, Plan]:
    begin_s, end_s = interval
    layout = load_layout(scenario_directory, LayoutOptions(signals=signal_ids, begin=begin_s, end=end_s))
    return retime_signals(layout, worker_count, progress)


def _write_fit(scenario_directory: Path, counts: MatchedCounts, left_hand: bool) -> pd.DataFrame:
    """Run the scenario in plain SUMO, write the table and the drawing of its fit to `counts`, and return the table."""
    from traffic_rl.report.fit import draw_fit  # matplotlib is slow to import, and only counts need it.

    routes_path = scenario_directory.parent / "vehicle_routes.xml"
    arguments: list[str | Path] = [
        *("-c", scenario_directory / CONFIG_FILE_NAME),
        *("--vehroute-output", routes_path, "--vehroute-output.exit-times", "--vehroute-output.write-unfinished"),
        *("--time-to-teleport", "-1", "--no-step-log", "--no-warnings", "--seed", "1"),
    ]
    run_program("sumo", arguments, error_prefix="SUMO could not run the built scenario")
    fit = compute_fit(counts, iter_vehicle_routes(routes_path))
    write_table(fit, scenario_directory / _FIT_FILE_NAME)
    draw_fit(fit, scenario_directory, left_hand)
    return fit
