"""A scenario: a validated SUMO configuration with its network, signal programs and period."""

import hashlib
import itertools
import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from sumolib.miscutils import parseTime

from traffic_rl.errors import InputError, format_suggestion
from traffic_rl.scenario.additional import Schedule
from traffic_rl.scenario.catalogue import CATALOGUE
from traffic_rl.scenario.demand import Demand
from traffic_rl.scenario.input_files import InputFile, InputScanner, read_root
from traffic_rl.scenario.model_reader import build_model_notes, index_programs, read_model
from traffic_rl.scenario.network import Network
from traffic_rl.scenario.plans import Plan
from traffic_rl.scenario.sumocfg import SumoOptions, classify_options, is_enabled, read_sumocfg

CLEARING_TIME_S = 3600.0
"""How long after its last departure a scenario without an end may run."""
MAX_INITIAL_GAP_S = 60.0
"""Without an explicit begin, a first departure later than this begins the period. A shorter gap is only a headway."""
MAX_PERIOD_DAYS = 8
MAX_DEMAND_SCALE = 100.0
MIN_STEP_S = 0.001
_SECONDS_PER_DAY = 86400.0


@dataclass(frozen=True)
class Scenario:
    """A SUMO model with a period and a demand factor. Create it with `load_scenario`."""

    name: str
    source: str
    """The `source` argument of `load_scenario`."""
    directory: Path | None
    """The directory of the configuration file, if there is one."""
    network: Network
    programs: dict[str, dict[str, Plan]]
    """By signal and program id, in load order."""
    schedules: dict[str, Schedule]
    demand: Demand
    settings: dict[str, str]
    """SUMO's options that are not files, except ``begin`` and ``end``."""
    inputs: dict[str, tuple[Path, ...]]
    """SUMO's input options, except the additional files."""
    input_files: dict[str, tuple[InputFile, ...]]
    """The network, route, additional and state files, by SUMO option."""
    outputs: dict[str, str]
    """SUMO's output options, each with comma-separated file names without a directory."""
    has_outputs: bool
    """Whether an option or an input file configures an output."""
    has_tripinfo_output: bool
    begin_s: float
    end_s: float
    is_open_ended: bool
    """Whether no end is set. An episode then ends when the network is empty, and at `end_s` at the latest."""
    step_s: float
    warm_up_s: float
    demand_scale: float
    selected_signals: tuple[str, ...]
    """The ids of the signals to control. The default is all."""
    notes: tuple[str, ...]
    """Statements that every report on this scenario must include."""

    def get_initial_plan(self, signal: str) -> Plan | None:
        """Return the program of `signal` that is active at `begin_s`, or None if it has none or is switched off."""
        programs = self.programs.get(signal, {})
        schedule = self.schedules.get(signal)
        program = schedule.get_program_at(self.begin_s) if schedule else next(reversed(programs), "")
        plan = programs.get(program)
        return plan if plan and plan.phases and not is_enabled(self.settings, "tls.all-off") else None

    @property
    def files(self) -> list[Path]:
        """Every input file and its dependencies, without duplicates."""
        paths = list(itertools.chain.from_iterable(self.inputs.values()))
        for file in itertools.chain.from_iterable(self.input_files.values()):
            paths += [file.path, *file.dependencies]
        return list(dict.fromkeys(paths))

    def compute_file_hashes(self) -> dict[str, str]:
        """Return the SHA-256 of each input file, by file name."""
        hashes: dict[str, str] = {}
        for path in filter(Path.is_file, self.files):
            name = f"{path.parent.name}/{path.name}" if path.name in hashes else path.name
            with path.open("rb") as stream:
                hashes[name] = hashlib.file_digest(stream, "sha256").hexdigest()
        return hashes


class Configuration(NamedTuple):
    """SUMO's options, before validation."""

    name: str
    path: Path | None
    """The .sumocfg. If there is none, relative paths in `raw_options` start from the working directory."""
    raw_options: dict[str, str]


def load_scenario(
    source: str | Path | Configuration,
    *,
    begin: float | str | None = None,
    end: float | str | None = None,
    warm_up: float | str = 0.0,
    demand_scale: float = 1.0,
    signals: str | Sequence[str] | None = None,
) -> Scenario:
    """Load and validate a scenario without simulating it. Times are seconds or ``H:M:S``.

    Args:
        source: A catalogue name, a .sumocfg, a directory that contains one, or the options themselves.
        begin: The clock time at which the period begins. The default is the configuration's.
        end: The clock time at which the period ends. The default is the configuration's.
        warm_up: The duration at the start of the period that the metrics exclude.
        demand_scale: The factor on the demand. Timetabled vehicles are exempt.
        signals: The ids of the signals to control, as a sequence or comma-separated. The default is all.

    Returns:
        The scenario.

    Raises:
        InputError: If an argument or a file is invalid.
    """
    configuration = source if isinstance(source, Configuration) else _find_configuration(str(source))
    directory = configuration.path.parent if configuration.path else None
    label = str(configuration.path or configuration.name)
    options = classify_options(configuration.raw_options, directory or Path(), label)
    explicit_begin_s = _resolve_begin_s(begin, options, label)
    explicit_end_s = _resolve_end_s(end, options, label)
    step_s = parse_seconds(options.settings.get("step-length", "1"), f"{label}: step-length")
    _check_options(options, demand_scale, step_s, label)

    begin_s = 0.0 if explicit_begin_s is None else explicit_begin_s
    latest_end_s = explicit_end_s or math.inf
    model = read_model(options, begin_s, latest_end_s)
    if explicit_begin_s is None and MAX_INITIAL_GAP_S < model.demand.first_departure_s < latest_end_s:
        begin_s = round(math.floor(model.demand.first_departure_s / step_s + 1e-9) * step_s, 3)
        # The schedules stay as SUMO would run them from time 0.
        model = replace(read_model(options, begin_s, latest_end_s), schedules=model.schedules)
    outputs = _assign_output_names(options, model.scanner)
    end_s = max(begin_s, model.demand.last_departure_s) + CLEARING_TIME_S if explicit_end_s is None else explicit_end_s
    warm_up_s = parse_seconds(warm_up, "--warm-up")
    _check_period(begin_s, end_s, warm_up_s, label)
    return Scenario(
        name=configuration.name,
        source=source.name if isinstance(source, Configuration) else str(source),
        directory=directory,
        network=model.network,
        programs=index_programs(model, label),
        schedules=model.schedules,
        demand=model.demand,
        settings={name: value for name, value in options.settings.items() if name not in ("begin", "end")},
        inputs={name: paths for name, paths in options.inputs.items() if name != "additional-files"},
        input_files=model.scanner.build_files(),
        outputs=outputs,
        has_outputs=model.scanner.has_outputs,
        has_tripinfo_output=options.has_tripinfo_output,
        begin_s=begin_s,
        end_s=end_s,
        is_open_ended=explicit_end_s is None,
        step_s=step_s,
        warm_up_s=warm_up_s,
        demand_scale=demand_scale,
        selected_signals=_select_signals(signals, model.network, label),
        notes=(*_read_notes(directory), *build_model_notes(model, options.settings)),
    )


def parse_seconds(value: float | str, label: str) -> float:
    """Parse `value`, in seconds or ``H:M:S``, as a non-negative time. `label` names the value in errors."""
    try:
        time_s = float(parseTime(str(value)))
    except ValueError, TypeError:
        time_s = math.nan
    if not math.isfinite(time_s):
        raise InputError(f"{label} is '{value}', which is not a time. Give seconds or H:M:S.")
    if time_s < 0 or str(value).startswith("-"):
        raise InputError(f"{label} is {value}, which is negative. Give a time of 0 s or more.")
    return time_s


def _find_configuration(source: str) -> Configuration:
    path = Path(source).expanduser()
    is_directory = path.is_dir()
    if is_directory:
        default_path = path / "scenario.sumocfg"
        candidates = [default_path] if default_path.exists() else sorted(path.glob("*.sumocfg"))
        if len(candidates) == 1:
            path = candidates[0]
        elif source not in CATALOGUE:
            file_names = ", ".join(candidate.name for candidate in candidates) or "no .sumocfg"
            raise InputError(f"The directory {path} contains {file_names}. Name the one .sumocfg to run.")
    if path.is_file():
        path = path.absolute()
        name = path.resolve().parent.name if is_directory or path.stem in ("scenario", "run") else path.stem
        return Configuration(name, path, read_sumocfg(path))
    if entry := CATALOGUE.get(source):
        return Configuration(source, entry.config, read_sumocfg(entry.config) if entry.config else dict(entry.options))
    if path.suffix or len(path.parts) > 1:
        raise InputError(f"The scenario {path} does not exist. Correct the path to its .sumocfg.")
    raise InputError(
        f"There is no scenario '{source}'.{format_suggestion(source, list(CATALOGUE))} "
        "Give a .sumocfg, or a name from `traffic-rl scenarios`."
    )


def _resolve_begin_s(begin: float | str | None, options: SumoOptions, label: str) -> float | None:
    """Return the first that is set of `begin`, the ``begin`` option and the time of the loaded state, or None."""
    if begin is not None:
        return parse_seconds(begin, "--begin")
    if "begin" in options.settings:
        return parse_seconds(options.settings["begin"], f"{label}: begin")
    if not (state_paths := options.inputs.get("load-state")):
        return None
    _, attributes = read_root(state_paths[0], "state")
    state_time_s = parse_seconds(attributes.get("time", "0"), f"{state_paths[0]}: time")
    return state_time_s - float(parseTime(options.settings.get("load-state.offset", "0")))


def _resolve_end_s(end: float | str | None, options: SumoOptions, label: str) -> float | None:
    """Return the first that is set of `end` and the ``end`` option, or None. In SUMO, -1 means no end."""
    if end is not None:
        return parse_seconds(end, "--end")
    configured_end = options.settings.get("end", "-1")
    return None if configured_end.split(".")[0] == "-1" else parse_seconds(configured_end, f"{label}: end")


def _check_options(options: SumoOptions, demand_scale: float, step_s: float, label: str) -> None:
    if not 0 < demand_scale <= MAX_DEMAND_SCALE:
        raise InputError(f"--demand-scale is {demand_scale}. Give a factor above 0 and up to {MAX_DEMAND_SCALE:g}.")
    if step_s < MIN_STEP_S:
        raise InputError(f"{label}: step-length is {step_s:g} s. Give at least {MIN_STEP_S:g} s.")
    if len(options.inputs.get("net-file", ())) != 1:
        raise InputError(f"{label} must name one net-file. Is it a SUMO configuration (.sumocfg)?")


def _check_period(begin_s: float, end_s: float, warm_up_s: float, label: str) -> None:
    if end_s <= begin_s:
        raise InputError(
            f"{label} would end at {end_s:g} s but begins at {begin_s:g} s. "
            "--begin and --end are clock times, as in SUMO: give an end after the begin."
        )
    if end_s - begin_s > MAX_PERIOD_DAYS * _SECONDS_PER_DAY:
        raise InputError(f"{label} runs for more than {MAX_PERIOD_DAYS} days, the limit. Give an earlier --end.")
    if warm_up_s >= end_s - begin_s:
        raise InputError(f"--warm-up {warm_up_s:g} leaves nothing of the {end_s - begin_s:g} s period. Shorten it.")


def _assign_output_names(options: SumoOptions, scanner: InputScanner) -> dict[str, str]:
    """Return the value of `Scenario.outputs`."""
    output_paths = dict(options.outputs)
    if scanner.has_ssm_device or any(option.startswith("device.ssm.") for option in options.settings):
        output_paths.setdefault("device.ssm.file", (Path("ssm.xml"),))  # SUMO's default is the working directory.
    return {option: ",".join(map(scanner.assign_output_name, paths)) for option, paths in output_paths.items()}


def _select_signals(signals: str | Sequence[str] | None, network: Network, label: str) -> tuple[str, ...]:
    """Return the validated ids of `signals` in the order of `network`."""
    if signals is None:
        return tuple(network.signals)
    requested = [part.strip() for part in signals.split(",")] if isinstance(signals, str) else list(map(str, signals))
    for signal_id in requested:
        if signal_id not in network.signals:
            raise InputError(
                f"{label} has no signal '{signal_id}'.{format_suggestion(signal_id, list(network.signals))} "
                "`traffic-rl inspect` lists its signals."
            )
    return tuple(signal_id for signal_id in network.signals if signal_id in requested)


def _read_notes(directory: Path | None) -> tuple[str, ...]:
    """Return the notes of the about.json in `directory`, if there is one."""
    if directory is None or not (path := directory / "about.json").is_file():
        return ()
    try:
        return tuple(map(str, json.loads(path.read_bytes()).get("notes", ())))
    except (ValueError, AttributeError, TypeError) as error:
        raise InputError(f'{path} is not of the form {{"notes": [...]}} ({error}). Correct or remove it.') from None
