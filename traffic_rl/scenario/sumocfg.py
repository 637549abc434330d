"""The options of a .sumocfg, classified as input files, output files and settings."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import unquote

from lxml import etree

from traffic_rl.errors import InputError
from traffic_rl.output_paths import TemporaryDirectory
from traffic_rl.scenario.option_groups import Treatment, get_treatment
from traffic_rl.scenario.sumo_tools import run_program
from traffic_rl.scenario.xml_reader import iter_root_children

NULL_OUTPUTS = ("NUL", "nul", "/dev/null", "")
_TRUE_VALUES = ("true", "1", "yes", "on", "x", "t")
# Most configurations use only these, which saves the subprocess that lists SUMO's options.
_COMMON_OPTIONS = ("net-file", "route-files", "additional-files", "begin", "end", "step-length", "time-to-teleport")


@dataclass(frozen=True)
class SumoOptions:
    """The options of a configuration by their main names, grouped by `Treatment`."""

    settings: dict[str, str]
    inputs: dict[str, tuple[Path, ...]]
    outputs: dict[str, tuple[Path, ...]]
    has_tripinfo_output: bool


def is_enabled(settings: Mapping[str, str], name: str) -> bool:
    """Return whether the boolean option `name` is true in `settings`."""
    return settings.get(name, "").lower() in _TRUE_VALUES


def read_sumocfg(path: Path) -> dict[str, str]:
    """Return the options of the configuration file `path` as written, except the ``gui_only`` section."""
    raw_options: dict[str, str] = {}
    for section in iter_root_children(path, "configuration"):
        if section.tag == "gui_only":
            continue
        for option in section.iter():
            value = option.get("value", option.get("v", option.text or "")).strip()
            if value and raw_options.setdefault(option.tag, value) != value:
                raise InputError(f"{path}, line {option.sourceline}: option '{option.tag}' is set twice. Remove one.")
    return raw_options


def classify_options(raw_options: Mapping[str, str], directory: Path, label: str) -> SumoOptions:
    """Group the options of a configuration by their treatment.

    Args:
        raw_options: The values by option name or synonym.
        directory: The base of relative paths.
        label: The name of the configuration in error messages.
    """
    settings: dict[str, str] = {}
    inputs: dict[str, tuple[Path, ...]] = {}
    outputs: dict[str, tuple[Path, ...]] = {}
    has_tripinfo_output = False
    for key, value in raw_options.items():
        if (name := _resolve_synonym(key, label)) is None:
            continue
        has_tripinfo_output |= name == "tripinfo-output"
        match get_treatment(name):
            case Treatment.SETTING:
                settings[name] = os.path.expandvars(value)
            case Treatment.INPUT:
                inputs[name] = tuple(path.resolve() for path in _parse_paths(value, directory))
            case Treatment.OUTPUT if value not in NULL_OUTPUTS:
                paths = _parse_paths(value, directory)
                outputs[name] = paths if name == "save-state.files" else paths[:1]
            case Treatment.REFUSED if is_enabled({name: value}, name):
                raise InputError(
                    f"{label}: option '{name}' is on, but detectors and delay need SUMO's microscopic model. "
                    f"Remove '{name}' from the configuration."
                )
            case None:
                raise InputError(f"{label}: traffic-rl does not support SUMO's option '{name}'. Remove it.")
    if any(name.startswith("save-state.") for name in settings) and "save-state.files" not in outputs:
        outputs.setdefault("save-state.prefix", (directory / "state",))
    return SumoOptions(settings, inputs, outputs, has_tripinfo_output)


def _resolve_synonym(key: str, label: str) -> str | None:
    """Return the main name of the option `key`, or None if it does not affect the simulation."""
    if key in _COMMON_OPTIONS:
        return key
    if key not in list_sumo_options():
        raise InputError(f"{label}: SUMO has no option '{key}'. Is this a .sumocfg? If so, remove or correct it.")
    return list_sumo_options()[key]


def _parse_paths(value: str, directory: Path) -> tuple[Path, ...]:
    """Split the comma-separated `value` into paths, expanding variables, percent escapes and ``~``."""
    parts = [part.strip() for part in value.split(",") if part.strip()]
    return tuple(directory / os.path.expanduser(unquote(os.path.expandvars(part))) for part in parts)


@cache
def list_sumo_options() -> dict[str, str | None]:
    """Map each option and synonym to its main name, or to None if it concerns only the GUI or saving options."""
    with TemporaryDirectory() as temporary_directory:
        template = Path(temporary_directory, "template.xml")
        run_program("sumo", ["--save-template", template])
        root = etree.parse(template).getroot()
    return {
        name: None if section.tag in ("gui_only", "configuration") else option.tag
        for section in root.iterchildren("*")
        for option in section.iterchildren("*")
        for name in (option.tag, *option.get("synonymes", "").split())
    }
