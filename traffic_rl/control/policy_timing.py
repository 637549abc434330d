"""Timing options that the user omits take the values that the named policies were trained with."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from traffic_rl.control.learned import load_named_policy
from traffic_rl.control.model_formats import load_model_controller
from traffic_rl.control.registry import UNTRAINED_SOURCE, is_built_in_policy
from traffic_rl.env.options import TIMING_OPTIONS
from traffic_rl.errors import InputError
from traffic_rl.signals.timing import Timing
from traffic_rl.user_code import is_code_reference

type TimingValues = dict[str, float | str | None]


class PolicyTiming(NamedTuple):
    options: TimingValues
    """The timing options that the policies supply, where they differ from the defaults."""
    notes: list[str]
    """For the user: which values were supplied, and which of the user's differ from a policy's."""


def resolve_policy_timing(sources: Iterable[object], user_options: Mapping[str, object]) -> PolicyTiming:
    """Find the timing that the policies supply.

    Args:
        sources: Paths of policies or models, or models. ``pretrained``, ``scratch`` and rules supply nothing.
        user_options: The options of the command. A missing key or None means that the user gave no value.

    Raises:
        InputError: Two policies differ in an option that the user did not give.
    """
    timings = {_describe_source(source): timing for source in sources if (timing := _read_timing(source))}
    unspecified_names = [name for name in TIMING_OPTIONS if user_options.get(name) is None]
    options: TimingValues = {}
    notes = []
    if timings:
        first_source, first_timing = next(iter(timings.items()))
        for source, timing in timings.items():
            if names := [name for name in unspecified_names if timing[name] != first_timing[name]]:
                raise InputError(
                    f"The policies were trained with different timing: {first_source} with "
                    f"{_format_options(first_timing, names)}, and {source} with {_format_options(timing, names)}. "
                    f"Give {', '.join(map(_format_flag, names))} for all controllers, or use one policy at a time."
                )
        defaults = asdict(Timing())
        options = {name: first_timing[name] for name in unspecified_names if first_timing[name] != defaults[name]}
        if options:
            notes.append(
                f"This run uses the timing that {first_source} was trained with: {_format_options(options, options)}."
            )
    for source, timing in timings.items():
        if names := [name for name in timing if name not in unspecified_names and timing[name] != user_options[name]]:
            notes.append(
                f"{source} was trained with {_format_options(timing, names)}, and runs here with the given timing."
            )
    return PolicyTiming(options, notes)


def _describe_source(source: object) -> str:
    return str(source) if isinstance(source, str | Path) else f"the {type(source).__name__} model"


def _read_timing(source: object) -> TimingValues | None:
    """Return None for a policy that has no single timing: on generated networks, each episode samples one."""
    if isinstance(source, str) and (source == UNTRAINED_SOURCE or is_built_in_policy(source)):
        return None
    if model_controller := load_model_controller(source):
        return asdict(model_controller.timing) if model_controller.timing else None
    if not isinstance(source, str | Path) or is_code_reference(source) or Path(source).suffix == ".py":
        return None
    settings = load_named_policy(source).settings
    if settings.get("generated") or not settings.get("timing"):
        return None
    try:
        return asdict(Timing(**settings["timing"]))  # type: ignore[arg-type]  # Timing validates the stored values.
    except (TypeError, InputError) as error:
        raise InputError(f"{source} has invalid timing in its metadata ({error}). Train it again.") from None


def _format_flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _format_options(timing: TimingValues, names: Iterable[str]) -> str:
    def format_option(name: str) -> str:
        value = timing[name]
        if value is None:
            return f"the default {_format_flag(name)}"
        return f"{_format_flag(name)} {value if isinstance(value, str) else format(value, 'g')}"

    return ", ".join(map(format_option, names))
