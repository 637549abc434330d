"""The set-up that `evaluate`, `stress` and `watch` share: the layout, the executor and the saved settings."""

import hashlib
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

import pandas as pd

from traffic_rl.control.factory import find_named_entry, get_policy_paths
from traffic_rl.control.names import ControllerName, ControllerNames
from traffic_rl.control.policy_timing import resolve_policy_timing
from traffic_rl.control.protocol import ControllerSpec
from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.options import LayoutOptions, load_layout
from traffic_rl.evaluation.comparison import EpisodeExecutor, create_local_executor
from traffic_rl.process_pool import resolve_worker_count
from traffic_rl.provenance import Provenance, add_notes, build_provenance
from traffic_rl.signals.timing import Timing
from traffic_rl.simulation.sumo_warnings import WarningGroup, format_warning_notes


def load_policy_layout(
    scenario: str | Path, controllers: ControllerNames | None, options: LayoutOptions
) -> tuple[SignalLayout, list[str]]:
    """Load `scenario`, with the timing that `options` omits taken from the stored policies among `controllers`.

    Returns:
        The layout, and notes on the timing for the user.
    """
    policy_timing = resolve_policy_timing(get_policy_paths(controllers), options.to_dict())
    return load_layout(scenario, options.override(policy_timing.options)), policy_timing.notes


def create_executor(address: str | None, workers: int | None) -> EpisodeExecutor:
    """Return an executor for the Ray cluster at `address`, or for local processes if `address` is None."""
    if address is None:
        return create_local_executor(resolve_worker_count(workers))
    from traffic_rl.training.ray_executor import create_ray_executor

    return create_ray_executor(address, workers)


def map_sources(controllers: Sequence[ControllerSpec], names: Sequence[ControllerName]) -> dict[str, ControllerName]:
    """Return, by label, the item of `names` that each of `controllers` was built from."""
    return {controller.label: name for controller, name in zip(controllers, names, strict=True)}


def build_evaluation_provenance(
    subcommand: Sequence[str],
    layout: SignalLayout,
    controllers: Sequence[ControllerSpec],
    sources: Mapping[str, ControllerName],
    seeds: Sequence[int],
    notes: Sequence[str],
) -> Provenance:
    """Return the settings that are saved with an evaluation.

    Args:
        subcommand: The command's name and its boolean flags.
        layout, controllers, seeds: What is evaluated.
        sources: By label, the name or the Python object that selected each controller. The default is the label.
        notes: Added after the notes of the scenario and the layout.
    """
    labels = [controller.label for controller in controllers]
    provenance = build_provenance(
        [layout.scenario],
        layout.timing,
        command=_format_command(subcommand, layout, {label: sources.get(label, label) for label in labels}, seeds),
        controllers=labels,
        seeds=list(seeds),
        uncontrolled=layout.uncontrolled,
        left_hand=layout.scenario.network.left_hand,
        policy_sha256={controller.label: sha256 for controller in controllers if (sha256 := _get_hash(controller))},
    )
    add_notes(provenance, [*layout.notes, *notes])
    return provenance


def add_warning_notes(provenance: Provenance, warnings: pd.DataFrame) -> None:
    """Summarize `warnings`, a table from `evaluate_episodes`, in the scenario's notes in `provenance`."""
    groups = map(WarningGroup._make, warnings.itertuples(index=False))
    add_notes(provenance, format_warning_notes(groups))


def _get_hash(controller: ControllerSpec) -> str | None:
    if controller.policy_file and controller.policy_file.is_file():
        return hashlib.sha256(controller.policy_file.read_bytes()).hexdigest()
    return controller.sha256


def _format_command(
    subcommand: Sequence[str], layout: SignalLayout, sources: Mapping[str, ControllerName], seeds: Sequence[int]
) -> str:
    """Return a shell command that reproduces the evaluation, with a comment on each controller that it cannot name."""
    object_labels = [label for label, source in sources.items() if not isinstance(source, str)]
    names = [source if isinstance(source, str) else f"{label}=FILE.py:NAME" for label, source in sources.items()]
    scenario = layout.scenario
    has_all_signals = len(scenario.selected_signals) == len(scenario.network.signals)
    # A schedule depends on whether the begin was stated or follows from the first departure.
    has_same_schedules = all(schedule.begin_s == scenario.begin_s for schedule in scenario.schedules.values())
    # A stored policy would supply any timing option that is omitted.
    has_stored_policy = any(find_named_entry(name) is None for name in names)
    options: dict[str, str | float | None] = {
        "controllers": ",".join(names),
        "seeds": _format_seeds(seeds),
        "begin": scenario.begin_s if has_same_schedules else None,
        "end": None if scenario.is_open_ended else scenario.end_s,
        "warm_up": scenario.warm_up_s or None,
        "demand_scale": None if scenario.demand_scale == 1 else scenario.demand_scale,
        "signals": None if has_all_signals else ",".join(scenario.selected_signals),
    }
    for name, value in asdict(layout.timing).items():
        if has_stored_policy or value != getattr(Timing, name):
            options[name] = value
    arguments = ["traffic-rl", *subcommand, scenario.source]
    for name, value in options.items():
        if value is not None:
            arguments += [f"--{name.replace('_', '-')}", value if isinstance(value, str) else f"{value:.12g}"]
    comments = [
        f"# {label} was a Python object, which a command cannot name. Define it in a file, and replace FILE.py:NAME."
        for label in object_labels
    ]
    return "\n".join([shlex.join(arguments), *comments])


def _format_seeds(seeds: Sequence[int]) -> str:
    is_range = len(seeds) > 2 and list(seeds) == list(range(seeds[0], seeds[0] + len(seeds)))
    return f"{seeds[0]}-{seeds[-1]}" if is_range else ",".join(map(str, seeds))
