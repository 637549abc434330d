"""The main command: train, evaluate and report, into one directory."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path

from traffic_rl.api.evaluate import evaluate_controllers
from traffic_rl.api.evaluation_setup import create_executor, map_sources
from traffic_rl.api.train import NO_UPDATE_NOTE, train
from traffic_rl.control.factory import (
    build_controller_specs,
    get_policy_paths,
    resolve_controller_names,
    validate_controller_names,
)
from traffic_rl.control.learned import load_policy_spec
from traffic_rl.control.names import ControllerName, ControllerNames, list_controllers
from traffic_rl.control.policy_timing import resolve_policy_timing
from traffic_rl.control.registry import REFERENCE_LABEL, TRAINED_LABEL
from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.options import LayoutOptions, load_layout
from traffic_rl.errors import reject_unknown_keywords
from traffic_rl.evaluation.results import Evaluation
from traffic_rl.output_paths import manage_directories
from traffic_rl.progress import ProgressCallback, discard_progress
from traffic_rl.seeds import DEFAULT_SEEDS, SeedSpec, parse_seeds
from traffic_rl.training.algorithm_spec import resolve_start
from traffic_rl.training.components import ModuleSource, ObservationSource, RewardSource, load_user_components


@reject_unknown_keywords
@manage_directories
def run(
    scenario: str | Path,
    minutes: float | None = None,
    *,
    steps: int | None = None,
    controllers: ControllerNames | None = None,
    seeds: SeedSpec = DEFAULT_SEEDS,
    algo: str = "ppo",
    per_signal: bool = False,
    start: str | Path | None = None,
    reward: RewardSource | None = None,
    observation: ObservationSource | None = None,
    module: ModuleSource | None = None,
    rllib: Mapping[str, object] | None = None,
    seed: int = 0,
    workers: int | None = None,
    address: str | None = None,
    out: str | Path | None = None,
    keep_sumo_output: bool = False,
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
    """Train a policy, and then compare it, labelled ``trained``, with other controllers.

    Args:
        scenario: A catalogue name, a .sumocfg file, or a directory that contains one.
        minutes: The wall-clock time for training, validation included. By default 2.5, unless `steps` is given.
        steps: The number of decisions to train on, instead of `minutes`, as in `train`.
        controllers: The baselines, as in `evaluate`.
        seeds: The SUMO seeds of the evaluation, as in `evaluate`.
        algo: The RLlib algorithm: ``"ppo"``, ``"appo"`` or ``"dqn"``.
        per_signal: Whether to train one policy per signal, instead of one shared policy.
        start, reward, observation, module, rllib: The initial policy and the user's components, as in `train`.
        seed: Seeds the training episodes and the exploration.
        workers, address, out, keep_sumo_output, progress: As in `evaluate`.
        begin, end, warm_up, demand_scale, signals: The scenario options, as in `evaluate`.
        decision_interval, yellow, all_red, min_green, max_wait, order: The timing options, as in `evaluate`.

    Returns:
        The evaluation. Its directory also contains the policy and its learning curve.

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
    start = resolve_start(start, load_user_components(reward, observation, module, rllib))
    policy_paths = get_policy_paths(list_baselines(controllers, TRAINED_LABEL))
    policy_timing = resolve_policy_timing([start, *policy_paths], options.to_dict())
    options = options.override(policy_timing.options)
    layout = load_layout(scenario, options)
    evaluation_seeds = parse_seeds(seeds)
    baseline_names = resolve_baseline_names(controllers, layout, TRAINED_LABEL)
    training = train(
        scenario,
        minutes,
        steps=steps,
        algo=algo,
        per_signal=per_signal,
        start=start,
        reward=reward,
        observation=observation,
        module=module,
        rllib=rllib,
        seed=seed,
        workers=workers,
        address=address,
        out=out,
        progress=progress,
        **asdict(options),
    )
    output_directory = training.folder
    try:
        return evaluate_policy(
            TRAINED_LABEL,
            output_directory,
            output_directory,
            layout,
            baseline_names=baseline_names,
            seeds=evaluation_seeds,
            workers=workers,
            address=address,
            keep_sumo_output=keep_sumo_output,
            progress=progress,
            notes=policy_timing.notes if training.is_updated else [*policy_timing.notes, NO_UPDATE_NOTE],
        )
    except KeyboardInterrupt:
        raise KeyboardInterrupt(
            f"The trained policy is in {output_directory}. Evaluate it with --controllers {output_directory}."
        ) from None


def list_baselines(controllers: ControllerNames | None, label: str) -> list[ControllerName] | None:
    """Return `controllers` without `label`, which names the policy that is yet to be trained."""
    if controllers is None:
        return None
    return [name for name in list_controllers(controllers) if name != label] or [REFERENCE_LABEL]


def resolve_baseline_names(
    controllers: ControllerNames | None, layout: SignalLayout, label: str
) -> list[ControllerName]:
    """Return the controllers to compare with the policy `label`, validated so that an error precedes the training."""
    names = resolve_controller_names(list_baselines(controllers, label), layout)
    validate_controller_names(names, layout)
    return names


def evaluate_policy(
    label: str,
    training_directory: Path,
    output_directory: Path,
    layout: SignalLayout,
    *,
    baseline_names: Sequence[ControllerName],
    seeds: Sequence[int],
    workers: int | None,
    address: str | None,
    keep_sumo_output: bool = False,
    progress: ProgressCallback,
    notes: Sequence[str] = (),
) -> Evaluation:
    """Compare the policy in `training_directory`, labelled `label`, with `baseline_names`, in `output_directory`."""
    # Retiming runs on this machine, which a cluster's worker count could overload.
    baselines = build_controller_specs(baseline_names, layout, None if address else workers, progress)
    specs = [replace(spec, label=f"{label}-2") if spec.label == label else spec for spec in baselines]
    specs.append(load_policy_spec(training_directory, layout, label))
    return evaluate_controllers(
        output_directory,
        layout,
        specs,
        seeds=seeds,
        executor=create_executor(address, workers),
        keep_sumo_output=keep_sumo_output,
        progress=progress,
        sources=map_sources(specs, [*baseline_names, str(training_directory)]),
        notes=notes,
    )
