"""The configuration of one simulation, and its translation into SUMO's command line."""

import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from lxml import etree

from traffic_rl.errors import InputError
from traffic_rl.scenario.config import Scenario
from traffic_rl.scenario.plans import Plan, build_plan_element, write_additional
from traffic_rl.simulation.output_readers import SIGNAL_LOG_FILE_NAME, TRIPINFO_FILE_NAME

REPLACEMENT_PROGRAM_SUFFIX = "+traffic-rl"
"""The suffix of the id of each program that replaces one of the scenario's."""
PERSONINFO_OPTION = "personinfo-output"
ROUTE_OUTPUT_OPTION = "vehroute-output"
_ROUTE_FORMAT_OPTIONS = [f"{ROUTE_OUTPUT_OPTION}.{flag}" for flag in ("exit-times", "internal", "last-route")]
_FIXED_OPTIONS = {
    "no-step-log": "true",
    "no-warnings": "true",
    "xml-validation": "never",
    "xml-validation.net": "never",
    "xml-validation.routes": "never",
}


@dataclass(frozen=True)
class SimulationConfig:
    """The seed of a simulation, and its differences from the scenario's files."""

    seed: int
    programs: Mapping[str, Sequence[Plan]] = field(default_factory=dict)
    """Replacement programs by signal id. A signal keeps its WAUT if they include the id of each scheduled program."""
    record_directory: Path | None = None
    """The directory for the tripinfo and the signal log. None disables both."""
    output_directory: Path | None = None
    """The directory for the outputs that the scenario configures. None discards them."""
    additional_files: Sequence[Path] = ()
    settings: Mapping[str, str] = field(default_factory=dict)
    """SUMO options that override all others."""
    records_signal_log: bool = True
    """If false, `record_directory` receives only the tripinfo."""


def build_sumo_arguments(scenario: Scenario, config: SimulationConfig, temporary_directory: Path) -> list[str]:
    """Return SUMO's command-line arguments, and write the files that they refer to.

    Args:
        scenario: The scenario to simulate.
        config: The seed and the differences from the scenario's files.
        temporary_directory: Receives the generated input files. It must exist until the simulation ends.
    """
    options = {"time-to-teleport": "-1", **scenario.settings}
    signal_elements = _build_signal_elements(scenario, config.programs)
    if config.record_directory:
        record_directory = _sanitize_directory(config.record_directory, temporary_directory)
        if config.records_signal_log:
            signal_log_path = record_directory / SIGNAL_LOG_FILE_NAME
            signal_elements.append(etree.Element("timedEvent", type="SaveTLSSwitchStates", dest=str(signal_log_path)))
        options["tripinfo-output"] = str(record_directory / TRIPINFO_FILE_NAME)
        options["tripinfo-output.write-unfinished"] = "true"
        options["tripinfo-output.write-undeparted"] = "true"

    output_directory = config.output_directory and _sanitize_directory(config.output_directory, temporary_directory)
    inputs = _write_input_copies(scenario, output_directory, temporary_directory)
    inputs.setdefault("additional-files", []).extend(config.additional_files)
    if signal_elements:
        signal_path = temporary_directory / "signals.add.xml"
        write_additional(signal_path, signal_elements)
        inputs["additional-files"].append(signal_path)
    options |= {name: _format_paths(paths, temporary_directory) for name, paths in inputs.items() if paths}

    options = _redirect_outputs(options, scenario, output_directory)
    if ROUTE_OUTPUT_OPTION in config.settings:
        options = {name: value for name, value in options.items() if name not in _ROUTE_FORMAT_OPTIONS}
    if scenario.demand_scale != 1:
        options["scale"] = str(_parse_model_scale(scenario) * scenario.demand_scale)
    options |= {"begin": str(scenario.begin_s), "seed": str(config.seed), **_FIXED_OPTIONS}
    if not scenario.is_open_ended:
        options["end"] = str(scenario.end_s)
    options |= config.settings
    return [argument for name, value in options.items() for argument in (f"--{name}", value)]


def create_load_error(scenario: Scenario, cause: str) -> InputError:
    """Return the error for a `scenario` that SUMO rejects with the message `cause`."""
    return InputError(
        f"SUMO cannot load {scenario.source}: {' '.join(cause.split()).rstrip('.')}. "
        "Correct that in the configuration or in the files that it names."
    )


def _build_signal_elements(scenario: Scenario, programs: Mapping[str, Sequence[Plan]]) -> list[etree._Element]:
    """Return the elements of the replacement `programs` and of the schedules that remain in effect."""
    elements = [_build_replacement_element(plan) for plans in programs.values() for plan in plans]
    for signal, schedule in scenario.schedules.items():
        scheduled_programs = set(schedule.list_programs_between(scenario.begin_s, scenario.end_s)) - {"off"}
        if signal not in programs:
            elements += schedule.build_elements(signal, "", scenario.begin_s, scenario.end_s)
        elif scheduled_programs <= {plan.program for plan in programs[signal]}:
            elements += schedule.build_elements(signal, REPLACEMENT_PROGRAM_SUFFIX, scenario.begin_s, scenario.end_s)
    return elements


def _build_replacement_element(plan: Plan) -> etree._Element:
    """Return `plan` without its ``file`` parameter: the original program stays loaded and writes that output."""
    params = tuple((key, value) for key, value in plan.params if key != "file")
    return build_plan_element(replace(plan, program=plan.program + REPLACEMENT_PROGRAM_SUFFIX, params=params))


def _write_input_copies(
    scenario: Scenario, output_directory: Path | None, temporary_directory: Path
) -> dict[str, list[Path]]:
    """Write the input files that need a copy, and return the paths to load by SUMO option."""
    model_scale = _parse_model_scale(scenario)
    inputs = {name: list(paths) for name, paths in scenario.inputs.items()}
    for name, files in scenario.input_files.items():
        inputs[name] = []
        for index, file in enumerate(files):
            target_path = temporary_directory / f"{name}-{index}.xml"
            inputs[name].append(file.write_copy(target_path, output_directory, model_scale, scenario.demand_scale))
    return inputs


def _redirect_outputs(options: dict[str, str], scenario: Scenario, output_directory: Path | None) -> dict[str, str]:
    """Return `options` with the scenario's outputs in `output_directory`, or disabled if that is None."""
    if output_directory is None:
        remaining_options = {name: value for name, value in options.items() if not name.startswith("save-state.")}
        return remaining_options | {name: "NUL" for name in scenario.outputs if name.endswith(".file")}
    return options | {
        name: ",".join(str(output_directory / file_name) for file_name in file_names.split(","))
        for name, file_names in scenario.outputs.items()
        if name != PERSONINFO_OPTION  # It would remove the persons from the tripinfo.
    }


def _parse_model_scale(scenario: Scenario) -> float:
    text = scenario.settings.get("scale", "1")
    try:
        return float(text)
    except ValueError:
        raise create_load_error(scenario, f"scale '{text}' is not a valid float") from None


def _format_paths(paths: Sequence[Path], temporary_directory: Path) -> str:
    return ",".join(str(_sanitize_directory(path.parent, temporary_directory) / path.name) for path in paths)


def _sanitize_directory(directory: Path, temporary_directory: Path) -> Path:
    """Return a path to `directory` without a comma or a colon, which SUMO parses as a file list and as host:port."""
    directory = directory.absolute()
    if not {",", ":"} & set(str(directory).removeprefix(directory.drive)):
        return directory
    symlink = Path(tempfile.mkdtemp(dir=temporary_directory), "link")
    symlink.symlink_to(directory, target_is_directory=True)
    return symlink
