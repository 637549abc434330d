"""Notes for reports on how the scenario's plans were interpreted."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from traffic_rl.scenario.config import Scenario
from traffic_rl.signals.missing_clearances import add_missing_clearances
from traffic_rl.signals.overrides import override_clearances
from traffic_rl.signals.scenario_models import get_schedule
from traffic_rl.signals.signal_model import SignalModel
from traffic_rl.signals.timing import Timing

_MAX_LISTED_SIGNALS = 8


def build_notes(scenario: Scenario, models: Sequence[SignalModel], timing: Timing) -> tuple[str, ...]:
    """Return one note for each finding, with the signals that it applies to."""
    signal_ids: dict[str, list[str]] = defaultdict(list)
    findings: dict[int, list[str]] = {}
    for model in models:
        key = id(model.transitions)  # Identical signals share this object.
        if key not in findings:
            findings[key] = list(_iter_findings(scenario, model, timing))
        for finding in findings[key]:
            signal_ids[finding].append(model.signal.id)
    return tuple(f"{format_signal_heading(ids)}: {finding}" for finding, ids in signal_ids.items())


def format_signal_ids(signal_ids: Sequence[str]) -> str:
    """Return the first of `signal_ids`, separated by commas, and the count of the rest."""
    text = ", ".join(signal_ids[:_MAX_LISTED_SIGNALS])
    omitted_count = len(signal_ids) - _MAX_LISTED_SIGNALS
    return f"{text} and {omitted_count} more" if omitted_count > 0 else text


def format_signal_heading(signal_ids: Sequence[str]) -> str:
    """Return "Signal A" or "Signals A, B"."""
    noun = "Signals" if len(signal_ids) > 1 else "Signal"
    return f"{noun} {format_signal_ids(signal_ids)}"


def _iter_findings(scenario: Scenario, model: SignalModel, timing: Timing) -> Iterator[str]:
    yellow_s = model.computed_yellow_s
    yellow_text = f"a yellow of {yellow_s:g} s" if timing.yellow else f"a computed yellow of {yellow_s:g} s"
    plans = {plan for _, plan in get_schedule(scenario, model.signal.id) if plan.phases}
    plans |= {override_clearances(plan, model.signal, timing) for plan in plans}
    if any(add_missing_clearances(plan, model.signal, yellow_s) is not plan for plan in plans):
        crossing_text = ", or a crossing's walking time" if model.signal.crossings else ""
        yield (
            "the plan switches from a green to a foe's green with no clearance. "
            f"Every controller but existing gets {yellow_text} there{crossing_text}."
        )
    if any(controlled.clearances.computed_yellow_mask.any() for controlled in model.list_controlled_models()):
        yield (
            f"some links have no yellow in the plan. They get {yellow_text} from every controller that chooses stages."
        )
    if model.groups:
        yield (
            "the time-of-day programs have different stages. Controllers choose among those of the program in force, "
            "and change program through all-red."
        )
    for group in model.groups:
        if group.model is None:
            yield f"SUMO runs program '{group.programs[0]}' while it is in force, as {group.reason}."
