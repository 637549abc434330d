"""Parses the ways in which a user selects controllers: labels, paths, code references and Python objects."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from traffic_rl.control.registry import BUILT_IN_LABELS
from traffic_rl.errors import InputError, format_suggestion
from traffic_rl.user_code import is_code_reference

MAX_LABEL_LENGTH = 60
_LABEL_PATTERN = re.compile(rf"\w(?:[\w.+ -]{{0,{MAX_LABEL_LENGTH - 2}}}[\w+-])?")


@dataclass(frozen=True, eq=False)
class ControllerObject:
    """A controller or a model that the user passed as a Python object."""

    label: str | None
    value: object


type ControllerName = str | ControllerObject
"""One controller. A string is ``SOURCE`` or ``LABEL=SOURCE``, with a built-in label, a path or a code reference."""
type ControllerNames = str | Sequence[object] | Mapping[str, object]
"""A comma-separated string of names, or a sequence or a mapping by label of names, paths and Python objects."""


def list_controllers(controllers: object) -> list[ControllerName]:
    """Return `controllers`, which are `ControllerNames` or a single controller, normalized and without duplicates."""
    names: list[ControllerName]
    if isinstance(controllers, Mapping):
        names = [_attach_label(label, _normalize_name(value)) for label, value in controllers.items()]
    elif isinstance(controllers, str):
        names = list(map(_normalize_name, _split_at_commas(controllers)))
    elif isinstance(controllers, Sequence | Iterator | set):
        names = list(map(_normalize_name, controllers))
    else:
        names = [_normalize_name(controllers)]
    return list(dict.fromkeys(filter(None, names)))


def parse_controller_names(controllers: ControllerNames) -> list[ControllerName]:
    """Return `list_controllers`, or raise `InputError` if a name selects nothing or a label cannot be used."""
    names = list_controllers(controllers)
    labels: list[str] = []
    for name in names or [""]:
        label, source = split_label(name)
        if isinstance(source, str) and not _is_source(source):
            raise InputError(_describe_unknown_source(source))
        if label is None:
            continue
        if label.lower() in (*BUILT_IN_LABELS, *labels):
            owner = "a built-in" if label.lower() in BUILT_IN_LABELS else "another"
            raise InputError(f"The label '{label}' belongs to {owner} controller. Choose a different one.")
        labels.append(label.lower())
    return names


def split_label(name: ControllerName) -> tuple[str | None, object]:
    """Return the label that the user gave to `name`, if any, and its source: a string or a Python object."""
    if isinstance(name, ControllerObject):
        return name.label, name.value
    label, separator, source = name.partition("=")
    if separator and _LABEL_PATTERN.fullmatch(label) and not _is_existing_path(name):
        return label, source
    return None, name


def _is_existing_path(text: str) -> bool:
    return os.path.exists(os.path.expanduser(text))


def _is_source(text: str) -> bool:
    return text in BUILT_IN_LABELS or _is_existing_path(text) or is_code_reference(text)


def _describe_unknown_source(source: str) -> str:
    return (
        f"There is no controller '{source}'.{format_suggestion(source, BUILT_IN_LABELS)} "
        f"Give a training directory, or one of {', '.join(BUILT_IN_LABELS)}. Your own is FILE.py:NAME, MODULE:NAME, "
        "an RLlib checkpoint directory or a Stable-Baselines3 .zip file."
    )


def _split_at_commas(text: str) -> Iterator[str]:
    """Yield the items of `text`. A comma within an existing path, as in a trial directory of Tune, separates none."""
    parts = text.split(",")
    start = 0
    while start < len(parts):
        longer_ends = range(len(parts), start + 1, -1)
        end = next((end for end in longer_ends if _names_existing_path(",".join(parts[start:end]))), start + 1)
        yield ",".join(parts[start:end])
        start = end


def _names_existing_path(name: str) -> bool:
    source = str(split_label(name.strip())[1])
    return _is_existing_path(source.rpartition(":")[0] if is_code_reference(source) else source)


def _normalize_name(name: object) -> ControllerName:
    if isinstance(name, ControllerObject):
        return name
    if isinstance(name, os.PathLike):
        return str(Path(name).expanduser().absolute())  # An absolute path cannot equal a built-in label.
    if not isinstance(name, str):
        return ControllerObject(None, name)
    label, source = split_label(name.strip())
    text = str(source)
    text = text.lower() if text.lower() in BUILT_IN_LABELS else os.path.expanduser(text)
    return text if label is None else _attach_label(label, text)


def _attach_label(label: object, name: ControllerName) -> ControllerName:
    if not (isinstance(label, str) and _LABEL_PATTERN.fullmatch(label)):
        raise InputError(
            f"The label {label!r} cannot name a directory. Give up to {MAX_LABEL_LENGTH} letters, digits, spaces and "
            "any of _.+-, starting with a letter or a digit."
        )
    if isinstance(name, ControllerObject):
        return ControllerObject(label, name.value)
    return name if name == label.lower() and name in BUILT_IN_LABELS else f"{label}={name}"
