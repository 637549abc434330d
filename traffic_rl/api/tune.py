"""Search over settings, and evaluate the best trial on seeds that no trial has used."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from traffic_rl.api.run import evaluate_policy, list_baselines, resolve_baseline_names
from traffic_rl.control.factory import get_policy_paths
from traffic_rl.control.names import ControllerName
from traffic_rl.control.policy_timing import resolve_policy_timing
from traffic_rl.control.registry import TUNED_LABEL
from traffic_rl.env.layout import SignalLayout
from traffic_rl.errors import InputError
from traffic_rl.evaluation.results import Evaluation
from traffic_rl.output_paths import create_output_directory, manage_directories, resolve_output_directory
from traffic_rl.policy.checkpoint import Policy
from traffic_rl.process_pool import resolve_worker_count
from traffic_rl.progress import ProgressCallback, discard_progress
from traffic_rl.provenance import Provenance, build_provenance, write_json
from traffic_rl.report.tuning import write_tuning_report
from traffic_rl.seeds import parse_seeds
from traffic_rl.tables import read_table
from traffic_rl.training.algorithm_spec import build_algorithm_spec, load_initial_policy, resolve_start
from traffic_rl.training.cluster import connect_cluster, local_ray, resolve_cluster_worker_count
from traffic_rl.training.history import PROGRESS_FILE, has_updates
from traffic_rl.training.resume import find_resumable_directory
from traffic_rl.training.scenario_bundle import ScenarioBundle
from traffic_rl.training.tuning.component_table import ComponentTable
from traffic_rl.training.tuning.experiment import Experiment, load_experiment_layouts, read_experiment
from traffic_rl.training.tuning.records import (
    RUNG_COUNT,
    TrialRecord,
    TrialStatus,
    describe_missing_updates,
    export_best_trial,
    read_records,
)
from traffic_rl.training.tuning.space import SettingValues, build_timing

_PROVENANCE_FILE = "tuning.json"
_RESUME_KEYS = ("experiment", "scenarios")
"""The keys of the provenance that may not change when a search is resumed."""


@dataclass(frozen=True)
class Tuning:
    """The result of `tune`."""

    folder: Path
    """The output directory. It holds the best trial's policy, as a training directory does."""
    trials: pd.DataFrame
    """The table of trials.csv, with the best trial first."""
    best: SettingValues
    """The best trial's values of the searched settings."""
    evaluations: list[Evaluation]
    """The evaluation of the best trial's policy, labelled ``tuned``, on each scenario."""
    is_updated: bool = True
    """Whether the best trial's weights were updated at least once within its time budget."""


class _SearchInputs(NamedTuple):
    """An experiment, and everything that it names, loaded and validated."""

    experiment: Experiment
    layouts: list[SignalLayout]
    initial_policy: Policy | None
    component_table: ComponentTable
    evaluation_seeds: Sequence[int]
    baseline_names: list[list[ControllerName]]
    """By layout."""
    timing_notes: Sequence[str]


@manage_directories
def tune(
    experiment: str | Path,
    *,
    workers: int | None = None,
    address: str | None = None,
    resume: bool = False,
    out: str | Path | None = None,
    progress: ProgressCallback = discard_progress,
) -> Tuning:
    """Run a hyperparameter search, and evaluate the best trial's policy.

    Args:
        experiment: The experiment's YAML file, which docs/tuning.md describes.
        workers: The number of concurrent trials. By default, one per CPU.
        address: The ``host:port`` of a Ray cluster's head. By default, a private Ray runs on this machine.
        resume: Whether to continue the search in `out`, or else the latest matching one under results/.
        out: The output directory. By default, a new one under results/.
        progress: Called whenever a trial reports a result, and during the evaluation.

    Returns:
        The ranked trials, the best settings and their evaluations.

    Raises:
        InputError: An argument or an input file is invalid.
    """
    path = Path(experiment)
    resolve_worker_count(workers)
    try:
        inputs = _load_inputs(path)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    provenance = _build_search_provenance(inputs)
    directory = find_resumable_directory(out, _PROVENANCE_FILE, provenance, _RESUME_KEYS) if resume else None
    if not directory:
        resolve_output_directory(out, path.stem)  # Fails before Ray starts if `out` is not empty.
    try:
        with connect_cluster(address):
            worker_count = min(resolve_cluster_worker_count(workers), inputs.experiment.trials)
            directory = directory or create_output_directory(out, path.stem)
            write_json(directory / _PROVENANCE_FILE, provenance)
            _run_remaining_trials(inputs, directory, worker_count, progress)
            trials, best_record = export_best_trial(directory)
            evaluations = _evaluate_best_trial(inputs, best_record, directory, workers, address, progress)
    except KeyboardInterrupt:
        if not directory:
            raise
        raise KeyboardInterrupt(
            f"The trials so far are saved. To continue, tune with --resume --out {directory}."
        ) from None
    write_tuning_report(directory, path.stem, inputs.experiment, trials, evaluations)
    is_updated = has_updates(read_table(directory / PROGRESS_FILE))
    return Tuning(directory, trials, best_record.values, evaluations, is_updated)


def _load_inputs(path: Path) -> _SearchInputs:
    experiment = read_experiment(path)
    component_table = ComponentTable(experiment)
    variants = component_table.list_variants()
    # All trials have the same start, so one that has a user's code decides the default.
    start = str(resolve_start(experiment.start, max(variants, key=lambda components: components.has_user_code)))
    policy_paths = get_policy_paths(list_baselines(experiment.controllers, TUNED_LABEL))
    policy_timing = resolve_policy_timing([start, *policy_paths], {**experiment.fixed, **experiment.space})
    timing_values = {name: value for name, value in policy_timing.options.items() if value is not None}
    experiment = replace(experiment, start=start, fixed=experiment.fixed | timing_values)
    layouts = load_experiment_layouts(experiment)
    evaluation_seeds = parse_seeds(experiment.evaluation_seeds)
    initial_policy = load_initial_policy(start)
    for components in variants:  # Only to validate.
        build_algorithm_spec(experiment.algo, experiment.per_signal, initial_policy, layouts, components)
    baseline_names = [resolve_baseline_names(experiment.controllers, layout, TUNED_LABEL) for layout in layouts]
    return _SearchInputs(
        experiment, layouts, initial_policy, component_table, evaluation_seeds, baseline_names, policy_timing.notes
    )


def _build_search_provenance(inputs: _SearchInputs) -> Provenance:
    # The omitted fields may change on --resume: scenarios are compared by hash, and the others affect no trial.
    search_definition = asdict(replace(inputs.experiment, scenarios=(), controllers=None, evaluation_seeds=""))
    del search_definition["budget"]
    search_definition.update(inputs.experiment.budget.to_provenance())
    scenarios = [layout.scenario for layout in inputs.layouts]
    return build_provenance(
        scenarios, inputs.layouts[0].timing, experiment=search_definition, code=inputs.component_table.describe_code()
    )


def _run_remaining_trials(
    inputs: _SearchInputs, output_directory: Path, worker_count: int, progress: ProgressCallback
) -> None:
    """Run the trials that have not ended. If all have, Ray is not started."""
    trial_count = inputs.experiment.trials

    def report_progress(records: Mapping[int, TrialRecord]) -> None:
        completed_count = sum(
            len(record.delays_s) / RUNG_COUNT if record.status is TrialStatus.RUNNING else 1
            for record in records.values()
        )
        best_delay_s = min((np.mean(record.delays_s[-1]) for record in records.values() if record.delays_s), default=0)
        detail = f"best delay {best_delay_s:.1f} s" if best_delay_s else "starting Ray"
        progress("Tuning", completed_count, trial_count, detail)

    records = read_records(output_directory)
    report_progress(records)
    if sum(record.status is not TrialStatus.RUNNING for record in records.values()) >= trial_count:
        return
    with local_ray(worker_count):
        from traffic_rl.training.tuning.search import run_search
        from traffic_rl.training.tuning.trial import TrialConfig

        bundles = [ScenarioBundle(layout) for layout in inputs.layouts]
        config = TrialConfig(inputs.experiment, bundles, inputs.initial_policy, inputs.component_table)
        run_search(config, output_directory, worker_count, report_progress)


def _evaluate_best_trial(
    inputs: _SearchInputs,
    best_record: TrialRecord,
    output_directory: Path,
    workers: int | None,
    address: str | None,
    progress: ProgressCallback,
) -> list[Evaluation]:
    """Evaluate the policy in `output_directory` on each scenario, under the timing of `best_record`."""
    notes = [*inputs.timing_notes, *describe_missing_updates(output_directory)]
    timing = build_timing(inputs.experiment.fixed | best_record.values)
    evaluations = []
    for index, layout in enumerate(inputs.layouts):
        directory_name = "evaluation" if len(inputs.layouts) == 1 else f"evaluation-{index + 1}"
        (output_directory / directory_name).mkdir(exist_ok=True)
        evaluation = evaluate_policy(
            TUNED_LABEL,
            output_directory,
            output_directory / directory_name,
            SignalLayout(layout.scenario, timing),
            baseline_names=inputs.baseline_names[index],
            seeds=inputs.evaluation_seeds,
            workers=workers,
            address=address,
            progress=progress,
            notes=notes,
        )
        evaluations.append(evaluation)
    return evaluations
