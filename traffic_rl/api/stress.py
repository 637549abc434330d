"""Run the same controllers under changed demand, changed drivers, an incident and sensor faults."""

from collections.abc import Sequence
from pathlib import Path

from traffic_rl.api.evaluation_setup import (
    add_warning_notes,
    build_evaluation_provenance,
    create_executor,
    load_policy_layout,
    map_sources,
)
from traffic_rl.control.factory import build_controller_specs, resolve_controller_names
from traffic_rl.control.names import ControllerNames
from traffic_rl.control.registry import is_stress_default
from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.options import LayoutOptions
from traffic_rl.errors import InputError, reject_unknown_keywords
from traffic_rl.evaluation.results import Evaluation
from traffic_rl.evaluation.stress import build_detector_conditions, build_standard_conditions
from traffic_rl.evaluation.stress_runner import evaluate_conditions, evaluate_nominal
from traffic_rl.output_paths import create_output_directory, manage_directories
from traffic_rl.progress import ProgressCallback, discard_progress
from traffic_rl.report import result_store
from traffic_rl.seeds import DEFAULT_STRESS_SEEDS, SeedSpec, parse_seeds
from traffic_rl.simulation.simulator import validate_scenario

MAX_DETECTOR_EPISODES = 50_000
_FAULTS_PER_DETECTOR = 2  # Stuck on and stuck off.


@reject_unknown_keywords
@manage_directories
def stress(
    scenario: str | Path,
    controllers: ControllerNames | None = None,
    seeds: SeedSpec = DEFAULT_STRESS_SEEDS,
    *,
    each_detector: bool = False,
    workers: int | None = None,
    address: str | None = None,
    out: str | Path | None = None,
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
    """Run each controller under each stress condition, and write the tables and the report to a new directory.

    Plans and policies are built once, for the nominal scenario, and stay the same under every condition.

    Args:
        scenario: A catalogue name, a .sumocfg file, or a directory that contains one.
        controllers: As in `evaluate`. None selects its defaults, except those too slow for so many episodes.
        seeds: SUMO seeds, as in `evaluate`.
        each_detector: Replace the standard conditions by each single detector stuck on, and stuck off.
        workers, address, out, report, progress: As in `evaluate`.
        begin, end, warm_up, demand_scale, signals: The scenario options, as in `evaluate`.
        decision_interval, yellow, all_red, min_green, max_wait, order: The timing options, as in `evaluate`.

    Returns:
        The output directory, the saved settings, and the tables ``episodes``, ``violations`` and ``summary``.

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
    layout, timing_notes = load_policy_layout(scenario, controllers, options)
    names = resolve_controller_names(controllers, layout)
    evaluation_seeds = parse_seeds(seeds)
    if controllers is None:
        names = [name for name in names if is_stress_default(str(name))]
    if each_detector:
        _check_detector_episode_count(scenario, layout, len(names) * len(evaluation_seeds))
    validate_scenario(layout.scenario)
    output_directory = create_output_directory(out, f"{layout.scenario.name}-stress")
    executor = create_executor(address, workers)
    specs = build_controller_specs(names, layout, workers, progress)
    subcommand = ["stress", "--each-detector"] if each_detector else ["stress"]
    sources = map_sources(specs, names)
    provenance = build_evaluation_provenance(subcommand, layout, specs, sources, evaluation_seeds, timing_notes)

    nominal_tables = evaluate_nominal(layout, specs, evaluation_seeds, executor, progress)
    add_warning_notes(provenance, nominal_tables.pop("warnings"))
    if each_detector:
        conditions = build_detector_conditions(layout)
    else:
        conditions = build_standard_conditions(layout, nominal_tables["movement_episodes"])
    tables = evaluate_conditions(layout, specs, evaluation_seeds, executor, progress, conditions, nominal_tables)

    result = Evaluation(output_directory, tables, provenance)
    result_store.save_results(result_store.STRESS, result)
    if report:
        from traffic_rl.report.stress import write_stress_report  # Matplotlib takes half a second to import.

        write_stress_report(result)
    return result


def _check_detector_episode_count(scenario: str | Path, layout: SignalLayout, episodes_per_condition: int) -> None:
    if _FAULTS_PER_DETECTOR * len(layout.zones) * episodes_per_condition > MAX_DETECTOR_EPISODES:
        raise InputError(
            f"{scenario} has {len(layout.zones):,} detectors, so --each-detector would exceed its limit of "
            f"{MAX_DETECTOR_EPISODES:,} episodes. Name fewer --signals, --controllers or --seeds."
        )
