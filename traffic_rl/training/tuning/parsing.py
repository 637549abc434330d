"""Reading YAML with every scalar as a string, and converting those strings with errors that name the key.

YAML's implicit types are not used, because they read 3e-4 as a string and the signal id 007 as a number.
"""

import math
from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import cast, override

import yaml

from traffic_rl.errors import InputError, format_suggestion

REWARD_PREFIX = "reward."
RLLIB_PREFIX = "rllib."
RLLIB_KEYS = f"{RLLIB_PREFIX}KEY"
"""Among the known keys of a mapping, this stands for every key with `RLLIB_PREFIX`."""
_MAX_FILE_BYTES = 1_000_000
_MAX_QUOTED_LENGTH = 80
_TYPE_DESCRIPTIONS: dict[type, str] = {
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    str: "one word or path",
}


class _UniqueKeyLoader(yaml.BaseLoader):
    """Rejects a repeated key, of which PyYAML would keep only the last value."""

    @override
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, object]:
        mapping: dict[Hashable, object] = super().construct_mapping(node, deep)
        line_numbers: dict[str, int] = {}
        for key_node, _ in node.value:
            key = key_node.value
            line_number = key_node.start_mark.line + 1
            if key in line_numbers:
                raise InputError(
                    f"The key '{key}' on line {line_number} repeats the one on line {line_numbers[key]}. Keep one."
                )
            line_numbers[key] = line_number
        return mapping


def read_yaml(path: Path) -> object:
    """Return the content of the experiment file at `path`, as nested dicts, lists and strings."""
    try:
        if path.stat().st_size > _MAX_FILE_BYTES:
            raise InputError(
                "It is over 1 MB, the limit for an experiment. Give a YAML file like those in experiments/."
            )
        return yaml.load(path.read_bytes(), _UniqueKeyLoader)
    except OSError as error:
        raise InputError(f"It cannot be read ({error.strerror}). Give the path of an experiment's YAML file.") from None
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"It is not YAML ({' '.join(str(error).split())}). Correct it.") from None


def parse_mapping(node: object, known_keys: Sequence[str], description: str) -> dict[str, object]:
    """Return `node` if it is a mapping with only `known_keys`. `description` names it in error messages."""
    if not isinstance(node, dict):
        raise InputError(
            f"{description} must hold lines of the form 'key: value'. The keys are {', '.join(known_keys)}."
        )
    for key in node:
        if (RLLIB_KEYS if key.startswith(RLLIB_PREFIX) else key) not in known_keys:
            containing_keys = [known_key for known_key in known_keys if key in known_key]
            suggestion = format_suggestion(key, known_keys) or format_suggestion(REWARD_PREFIX + key, containing_keys)
            raise InputError(f"{description} has no key '{key}'.{suggestion} The keys are {', '.join(known_keys)}.")
    return node


def parse_scalar[T: float | str](node: object, value_type: type[T], key: str) -> T:
    """Convert `node`, the value of `key`, to `value_type`: bool, int, float or str. Numbers must be finite."""
    value = _convert_text(node, value_type) if isinstance(node, str) and node.strip() else None
    if value is None:
        quoted = repr(node)[:_MAX_QUOTED_LENGTH] if isinstance(node, str) else "a collection"
        raise InputError(f"'{key}' is {quoted}. Give {_TYPE_DESCRIPTIONS[value_type]}.")
    return cast(T, value)


def parse_string_list(node: object, key: str) -> list[str]:
    """Convert `node`, the value of `key`, from a list or a comma-separated string."""
    if isinstance(node, str):
        node = node.strip(", ").split(",")
    items = node if isinstance(node, list) else [node]
    return [parse_scalar(item, str, key).strip() for item in items]


def parse_untyped(node: object) -> object:
    """Convert each string in `node` to None, a bool, an int or a float, whichever is the first that it spells."""
    if isinstance(node, dict):
        return {key: parse_untyped(item) for key, item in node.items()}
    if isinstance(node, list):
        return [parse_untyped(item) for item in node]
    text = str(node)
    if text.lower() in ("", "~", "null", "none"):
        return None
    conversions = (_convert_text(text, value_type) for value_type in (bool, int, float))
    return next((value for value in conversions if value is not None), text)


def _convert_text(text: str, value_type: type) -> float | str | None:
    """Return None if `text` is not a valid `value_type`."""
    if value_type is str:
        return text
    if value_type is bool:
        return {"true": True, "false": False}.get(text.lower())
    try:
        number: float = value_type(text)
        return number if math.isfinite(number) else None
    except ValueError, OverflowError:
        return None
