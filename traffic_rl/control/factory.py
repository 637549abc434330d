"""Builds the `ControllerSpec`s of the controllers that a user selects."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name

from traffic_rl.control.learned import load_policy_spec
from traffic_rl.control.model_formats import build_model_spec, load_model_controller
from traffic_rl.control.names import (
    MAX_LABEL_LENGTH,
    ControllerName,
    ControllerNames,
    parse_controller_names,
    split_label,
)
from traffic_rl.control.protocol import ControllerSpec
from traffic_rl.control.registry import (
    BUILT_IN_CONTROLLERS,
    BUILT_IN_LABELS,
    BuiltInController,
    ProgramBuilder,
    StageSelector,
    StoredPolicy,
    find_entry,
)
from traffic_rl.control.user_controller import build_user_spec
from traffic_rl.env.layout import SignalLayout
from traffic_rl.errors import InputError
from traffic_rl.progress import ProgressCallback, discard_progress


def get_default_names(layout: SignalLayout) -> list[str]:
    """Return the labels of the controllers that are compared on `layout` if the user names none."""
    return [entry.label for entry in BUILT_IN_CONTROLLERS if _is_default(entry, layout)]


def resolve_controller_names(names: ControllerNames | None, layout: SignalLayout) -> list[ControllerName]:
    """Return `names` normalized and without duplicates, or the defaults for None.

    Raises:
        InputError: A name selects no controller, or `names` is None and no signal of `layout` can be controlled.
    """
    if names is None:
        layout.require_signals()
        return list(get_default_names(layout))
    return parse_controller_names(names)


def get_policy_paths(names: ControllerNames | None) -> list[object]:
    """Validate `names`, and return the sources that may supply timing: all that are not built in."""
    parsed_names = [] if names is None else parse_controller_names(names)
    return [split_label(name)[1] for name in parsed_names if find_named_entry(name) is None]


def find_named_entry(name: ControllerName) -> BuiltInController | None:
    """Return the registry's entry for the source of `name`, or None if that is not built in."""
    _, source = split_label(name)
    return find_entry(source) if isinstance(source, str) else None


def validate_controller_names(names: Sequence[ControllerName], layout: SignalLayout) -> None:
    """Raise the `InputError` that `build_controller_specs` would raise, without running any simulation."""
    build_controller_specs([name for name in names if not _needs_simulations(name)], layout)


def build_controller_specs(
    names: Sequence[ControllerName],
    layout: SignalLayout,
    workers: int | None = None,
    progress: ProgressCallback = discard_progress,
) -> list[ControllerSpec]:
    """Build the specs of the named controllers.

    Controllers that need simulations are built last, so that an invalid policy is rejected before any slow work. If no
    signal can be controlled, every controller leaves the programs unchanged; `SignalLayout.uncontrolled` has the
    reasons.

    Args:
        names: The result of `resolve_controller_names`.
        layout: The signals to control.
        workers: The number of processes for those simulations.
        progress: The progress callback for those simulations.

    Returns:
        One spec per name, in the order of `names`. Each label is unique and valid as a directory name.
    """
    specs: dict[ControllerName, ControllerSpec] = {}
    used_labels = {*BUILT_IN_LABELS, *(label.lower() for label, _ in map(split_label, names) if label)}
    for name in sorted(names, key=_needs_simulations):
        label, source = split_label(name)
        if entry := find_named_entry(name):
            spec = _build_registered_spec(entry, layout, workers, progress)
            label = label or entry.label
        else:
            spec = _load_spec(label, source, layout)
            label = label or _make_unique_label(spec.label, used_labels)
            used_labels.add(label.lower())
        spec = replace(spec, label=label)
        specs[name] = spec if layout.signals else replace(spec, create_controller=None, user_controller=None)
    return [specs[name] for name in names]


def _load_spec(label: str | None, source: object, layout: SignalLayout) -> ControllerSpec:
    """Return the spec of a controller that is not built in. Without `label`, its label may be taken or invalid."""
    path = Path(source) if isinstance(source, str) and Path(source).exists() else None
    if path and path.suffix == ".py":
        raise InputError(f"{path} is a Python file. Name the controller in it, as in {path}:select_actions.")
    if model_controller := load_model_controller(source):
        if path:
            default_label = path.resolve().name.removesuffix(".zip")
        else:
            default_label = source.rpartition(":")[2] if isinstance(source, str) else type(source).__name__
        return build_model_spec(label or default_label, model_controller, layout)
    return load_policy_spec(str(source), layout, label) if path else build_user_spec(label, source, layout)


def _build_registered_spec(
    entry: BuiltInController, layout: SignalLayout, workers: int | None, progress: ProgressCallback
) -> ControllerSpec:
    match entry.implementation:
        case StageSelector(entry_point):
            return ControllerSpec(entry.label, resolve_name(entry_point))
        case StoredPolicy():
            return load_policy_spec(entry.label, layout)
        case ProgramBuilder(entry_point) as builder:
            build_programs = resolve_name(entry_point)
            programs = build_programs(layout, workers, progress) if builder.runs_simulations else build_programs(layout)
            return ControllerSpec(
                entry.label,
                programs=programs,
                has_computed_clearances=builder.has_computed_clearances,
                is_retimed=builder.is_retimed,
                clears_before_program_change=builder.clears_before_program_change,
                exports_plans=builder.exports_plans,
            )


def _is_default(entry: BuiltInController, layout: SignalLayout) -> bool:
    if isinstance(entry.is_default, bool):
        return entry.is_default
    return bool(resolve_name(entry.is_default)(layout))


def _needs_simulations(name: ControllerName) -> bool:
    entry = find_named_entry(name)
    if entry is None:
        return False
    return isinstance(entry.implementation, ProgramBuilder) and entry.implementation.runs_simulations


def _make_unique_label(requested_label: str, used_labels: set[str]) -> str:
    """Return a valid directory name whose lower case is not in `used_labels`. Some file systems ignore case."""
    stem = re.sub(r"[^\w.+= -]+", "-", requested_label.strip("<>"))[:MAX_LABEL_LENGTH].strip(". ") or "policy"
    labels = itertools.chain([stem], (f"{stem}-{suffix}" for suffix in itertools.count(2)))
    return next(label for label in labels if label.lower() not in used_labels)
