"""Compare controllers on a scenario, and save the results."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from traffic_rl.api.evaluation_setup import (
    add_warning_notes,
    build_evaluation_provenance,
    create_executor,
    load_policy_layout,
    map_sources,
)
from traffic_rl.control.factory import build_controller_specs, resolve_controller_names
from traffic_rl.control.names import ControllerName, ControllerNames
from traffic_rl.control.protocol import ControllerSpec
from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.options import LayoutOptions
from traffic_rl.errors import reject_unknown_keywords
from traffic_rl.evaluation.comparison import EpisodeExecutor, evaluate_episodes
from traffic_rl.evaluation.episodes import EpisodeSpec
from traffic_rl.evaluation.results import Evaluation
from traffic_rl.evaluation.tables import build_result_tables
from traffic_rl.importers.timing_sheet import write_timing_sheet
from traffic_rl.output_paths import create_output_directory, manage_directories
from traffic_rl.progress import ProgressCallback, discard_progress
from traffic_rl.report import result_store
from traffic_rl.scenario.plans import write_plans
from traffic_rl.seeds import DEFAULT_SEEDS, SeedSpec, parse_seeds
from traffic_rl.simulation.simulator import validate_scenario


@reject_unknown_keywords
@manage_directories
def evaluate(
    scenario: str | Path,
    controllers: ControllerNames | None = None,
    seeds: SeedSpec = DEFAULT_SEEDS,
    *,
    workers: int | None = None,
    address: str | None = None,
    out: str | Path | None = None,
    keep_sumo_output: bool = False,
    report: bool = True,
    progress: ProgressCallback = discard_progress,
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
) -> Evaluation:
    """Run each controller on each seed, and write the tables and the report to a new directory.

    A timing option that is None takes the value that the stored policies were trained with, or else its default.

    Args:
        scenario: A catalogue name, a .sumocfg file, or a directory that contains one.
        controllers: A sequence, a mapping by label, or a comma-separated string. Each item is a built-in name, a
            training directory, an RLlib checkpoint directory, a Stable-Baselines3 model or its .zip file, or a user's
            controller: ``FILE.py:NAME``, ``MODULE:NAME`` or the object. None selects the scenario's defaults.
        seeds: SUMO seeds: an integer, a collection, or text such as ``"1-10"``. All controllers run on each.
        workers: The number of parallel simulations. None means one per core.
        address: The address of a running Ray cluster that runs the episodes. None means local processes.
        out: A new or empty output directory. None means a new one under results/.
        keep_sumo_output: Whether to keep each episode's tripinfo.xml and signals.xml.
        report: Whether to write the figures and report.html, in addition to the tables.
        progress: Receives progress reports.
        begin: The start of the simulated period, in seconds or as ``H:M:S``.
        end: The end of the simulated period, in the same formats.
        warm_up: Vehicles that are due within this many seconds of `begin` are excluded from the metrics.
        demand_scale: A factor on the demand.
        signals: The ids of the signals to control. The others run their own programs.
        decision_interval: The time between decisions, in seconds.
        yellow: The yellow time in seconds, instead of each plan's.
        all_red: The all-red time in seconds, instead of each plan's.
        min_green: The minimum green in seconds, unless the plan states a longer one.
        max_wait: The maximum red time, in seconds.
        order: ``"free"`` allows any stage next, and ``"cyclic"`` keeps the plan's stage order.

    Returns:
        The output directory, the result tables and the saved settings.

    Raises:
        InputError: An argument or an input file is invalid, or a user's controller raised an exception.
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
    layout, timing_notes = load_policy_layout(scenario, controllers, options)
    names = resolve_controller_names(controllers, layout)
    evaluation_seeds = parse_seeds(seeds)
    validate_scenario(layout.scenario)
    output_directory = create_output_directory(out, layout.scenario.name)
    executor = create_executor(address, workers)
    specs = build_controller_specs(names, layout, workers, progress)
    return evaluate_controllers(
        output_directory,
        layout,
        specs,
        seeds=evaluation_seeds,
        executor=executor,
        keep_sumo_output=keep_sumo_output,
        progress=progress,
        sources=map_sources(specs, names),
        report=report,
        notes=timing_notes,
    )


def evaluate_controllers(
    output_directory: Path,
    layout: SignalLayout,
    controllers: Sequence[ControllerSpec],
    *,
    seeds: Sequence[int],
    executor: EpisodeExecutor,
    keep_sumo_output: bool = False,
    progress: ProgressCallback = discard_progress,
    sources: Mapping[str, ControllerName] | None = None,
    report: bool = True,
    notes: Sequence[str] = (),
) -> Evaluation:
    """Run `controllers` on `seeds`, and save the results in the existing `output_directory`.

    Args:
        output_directory, layout, controllers, seeds: What to evaluate, and where to save it.
        executor: Runs the episodes.
        keep_sumo_output, progress, report: As in `evaluate`.
        sources: By label, the name or the Python object that selected each controller. The default is the label.
        notes: Added to the scenario's notes in the saved settings.
    """
    # Read first, so that a corrupt file is rejected before the episodes run.
    input_tables = _read_learning_tables(controllers)
    input_tables |= result_store.copy_fit(layout.scenario.directory, output_directory)
    provenance = build_evaluation_provenance(["evaluate"], layout, controllers, sources or {}, seeds, notes)
    episode_specs = [
        EpisodeSpec(
            controller,
            seed,
            output_directory=output_directory / "sumo" / controller.label / str(seed),
            keep_sumo_output=keep_sumo_output,
            detailed=True,
            record_trace=seed == seeds[0],
        )
        for controller in controllers
        for seed in seeds
    ]
    raw_tables = evaluate_episodes(layout, episode_specs, executor, progress)
    add_warning_notes(provenance, raw_tables.pop("warnings"))
    tables = result_store.round_tables(build_result_tables(layout, raw_tables) | input_tables)
    result = Evaluation(output_directory, tables, provenance)
    result_store.save_results(result_store.EVALUATION, result)
    for controller in controllers:
        if controller.exports_plans:
            _export_plans(output_directory, layout, controller)
    if report:
        from traffic_rl.report.evaluation import write_evaluation_report  # Matplotlib takes half a second to import.

        write_evaluation_report(result)
    return result


def _read_learning_tables(controllers: Sequence[ControllerSpec]) -> dict[str, pd.DataFrame]:
    """Return the ``learning`` table by its name, if any of `controllers` has a learning curve."""
    training_directories = {
        controller.label: directory
        for controller in controllers
        if (directory := controller.training_directory) and (directory / "progress.csv").is_file()
    }
    return {"learning": result_store.read_learning_curves(training_directories)} if training_directories else {}


def _export_plans(output_directory: Path, layout: SignalLayout, controller: ControllerSpec) -> None:
    """Write the plans of `controller` as a SUMO additional file and as a timing sheet."""
    # Of a signal's time-of-day programs, only one is retimed.
    plans = [
        plan
        for model in layout.signals
        for plan in controller.programs[model.signal.id]
        if not model.groups or plan.program == model.plan.program
    ]
    label = controller.label
    write_plans(output_directory / f"{label}.add.xml", [replace(plan, program=label) for plan in plans])
    write_timing_sheet(output_directory / f"{label}_timing.csv", plans)
