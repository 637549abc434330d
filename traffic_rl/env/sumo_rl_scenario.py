"""Translates sumo-rl's file keywords and its ``additional_sumo_cmd`` into a SUMO configuration."""

import re
import shlex
from collections.abc import Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from urllib.parse import quote

from traffic_rl.errors import InputError, format_suggestion
from traffic_rl.scenario.config import Configuration
from traffic_rl.scenario.option_groups import Treatment, get_treatment
from traffic_rl.scenario.sumocfg import list_sumo_options

_OPTION_PATTERN = re.compile(r"--?([A-Za-z][^=]*)(?:=(.*))?")
_REPORTING_OPTIONS = ("tripinfo-output*", "duration-log.*", "verbose", "no-step-log", "no-warnings", "xml-validation*")
"""A scenario drops these. They do not change the traffic, so a command line may set them."""
_KEYWORDS_BY_OPTION = {
    "seed": "sumo_seed",
    "random": "sumo_seed",
    "begin": "begin_time",
    "end": "num_seconds",
    "net-file": "net_file",
    "route-files": "route_file",
}


def build_configuration(net_file: object, route_file: object, sumo_options: Mapping[str, str]) -> Configuration:
    """Return the configuration of a network, its comma-separated route files and further `sumo_options`."""
    net_path = _check_file(net_file, "net_file")
    route_files = route_file.split(",") if isinstance(route_file, str) else [route_file]
    route_paths = [_check_file(item, "route_file") for item in route_files]
    files = {"net-file": quote(str(net_path)), "route-files": ",".join(quote(str(path)) for path in route_paths)}
    return Configuration(str(net_path), None, files | dict(sumo_options))


def parse_sumo_command(command: object) -> tuple[dict[str, str], dict[str, str]]:
    """Parse ``additional_sumo_cmd``.

    Returns:
        The options that belong to the scenario, and the outputs and logging options, which go to SUMO directly.
    """
    scenario_options: dict[str, str] = {}
    output_options: dict[str, str] = {}
    for key, value in _split_options(command).items():
        known_options = list_sumo_options()
        if key not in known_options:
            raise InputError(
                f"additional_sumo_cmd has '{key}', which is no option of SUMO.{format_suggestion(key, known_options)}"
            )
        name = known_options[key] or ""
        treatment = get_treatment(name)
        if name in _KEYWORDS_BY_OPTION:
            raise InputError(f"additional_sumo_cmd sets '{name}'. Use {_KEYWORDS_BY_OPTION[name]}= instead.")
        if treatment is Treatment.OUTPUT or any(fnmatchcase(name, pattern) for pattern in _REPORTING_OPTIONS):
            output_options[name] = value
        elif treatment in (Treatment.SETTING, Treatment.INPUT):
            scenario_options[name] = value
        else:
            raise InputError(f"additional_sumo_cmd sets '{key}', which traffic-rl does not support. Remove it.")
    return scenario_options, output_options


def _split_options(command: object) -> dict[str, str]:
    """Return the values of a command line by option name. An option without a value is true."""
    if not isinstance(command, str):
        raise InputError(f"additional_sumo_cmd is {command!r}. Give SUMO's options in one string.")
    try:
        tokens = shlex.split(command)
    except ValueError as error:
        raise InputError(f"additional_sumo_cmd cannot be parsed: {error}.") from None
    options: dict[str, str] = {}
    pending_key = None
    for token in tokens:
        if match := _OPTION_PATTERN.fullmatch(token):
            options[match[1]] = match[2] or "true"
            pending_key = None if match[2] else match[1]
        elif pending_key:
            options[pending_key] = token
            pending_key = None
        else:
            raise InputError(f"additional_sumo_cmd has the value '{token}' without an option before it.")
    return options


def _check_file(value: object, keyword: str) -> Path:
    if not isinstance(value, str | Path):
        raise InputError(f"{keyword} is {value!r}. Give the path of a file.")
    path = Path(value).expanduser()
    if not path.is_file():
        raise InputError(f"{keyword} names {path}, which is not a file. Correct the path.")
    return path
