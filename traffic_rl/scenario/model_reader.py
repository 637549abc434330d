"""Reading and cross-checking the network, additional, state and route files of a configuration."""

from collections import defaultdict
from dataclasses import dataclass

from lxml import etree

from traffic_rl.errors import InputError
from traffic_rl.scenario.additional import ProgramReader, Schedule
from traffic_rl.scenario.demand import Demand, DemandValidator
from traffic_rl.scenario.input_files import InputScanner
from traffic_rl.scenario.network import Network, remove_internal_lanes
from traffic_rl.scenario.network_reader import read_network
from traffic_rl.scenario.plans import Plan
from traffic_rl.scenario.sumocfg import SumoOptions, is_enabled

_LOAD_ORDER = ("additional-files", "load-state", "route-files")


@dataclass(frozen=True)
class SumoModel:
    """The content of a configuration's input files."""

    network: Network
    demand: Demand
    plans: list[Plan]
    """In load order."""
    schedules: dict[str, Schedule]
    scanner: InputScanner


def read_model(options: SumoOptions, begin_s: float, end_s: float) -> SumoModel:
    """Read the input files of `options` in SUMO's load order, for the period from `begin_s` to `end_s`."""
    (network_path,) = options.inputs["net-file"]
    network_elements: list[etree._Element] = []
    network = read_network(network_path, begin_s, network_elements)
    if not any(signal.rail is None for signal in network.signals.values()):
        raise InputError(
            f"The network {network_path} has no traffic signals, so there is nothing to control. "
            "Add some in netedit or with netconvert --tls.guess."
        )
    if is_enabled(options.settings, "no-internal-links"):
        network = remove_internal_lanes(network)
    demand_validator = DemandValidator(network, options.settings, begin_s, end_s)
    program_reader = ProgramReader(begin_s, list(network.plans))
    scanner = InputScanner(begin_s)
    for element in network_elements:
        if element.tag != "tlLogic":  # Those are in `network.plans`.
            program_reader.add_element(element, network_path)
    scanner.scan_network(network_path, network_elements)
    for option in _LOAD_ORDER:
        for path in options.inputs.get(option, ()):
            for source_path, element in scanner.scan_file(option, path):
                demand_validator.add_element(element, source_path)
                if option == "additional-files":
                    program_reader.add_element(element, source_path)
    demand = demand_validator.summarize_demand()
    return SumoModel(network, demand, program_reader.plans, program_reader.schedules, scanner)


def index_programs(model: SumoModel, label: str) -> dict[str, dict[str, Plan]]:
    """Return the validated programs of `model` by signal and program id. `label` names the model in errors."""
    programs: dict[str, dict[str, Plan]] = defaultdict(dict)
    for plan in model.plans:
        signal = model.network.signals.get(plan.signal)
        state_lengths = {len(phase.state) for phase in plan.phases}
        if signal and state_lengths and (len(state_lengths) > 1 or min(state_lengths) <= max(signal.used)):
            raise InputError(
                f"{label}: program '{plan.program}' of signal '{plan.signal}' has states of {sorted(state_lengths)} "
                f"letters, but the signal has {max(signal.used) + 1} links. Give every phase one letter per link."
            )
        programs[plan.signal][plan.program] = plan
    for signal_id, schedule in model.schedules.items():
        for program in (schedule.start_program, *(program for _, program in schedule.switches)):
            if program != "off" and program not in programs.get(signal_id, ()):
                raise InputError(
                    f"{label}: a WAUT switches signal '{signal_id}' to program '{program}', which is not loaded. "
                    "Add that tlLogic to an additional file, or correct the name."
                )
    return dict(programs)


def build_model_notes(model: SumoModel, settings: dict[str, str]) -> list[str]:
    """Return the notes on properties of `model` and its `settings` that affect the results."""
    notes = [
        f"{path.name} is not sorted by departure time. All of its demand is simulated, from a sorted copy; "
        "plain SUMO would drop the entries that are out of order."
        for path in model.scanner.unsorted_paths
    ]
    if model.demand.has_persons and settings.get("pedestrian.model") == "nonInteracting":
        notes.append("pedestrian.model is nonInteracting, so pedestrians ignore the signals and never wait.")
    return notes
