"""The versions, options and input hashes that are saved with every result, so that it can be reproduced."""

import json
import platform
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import TypedDict, Unpack

from traffic_rl.output_paths import write_atomically
from traffic_rl.scenario.config import Scenario
from traffic_rl.signals.timing import Timing

FORMAT_VERSION = 1
_PACKAGES = ("traffic-rl", "libsumo", "sumo-rl", "ray", "torch", "numpy", "pandas")


class ScenarioProvenance(TypedDict):
    """One scenario's options and input hashes. The field names are the JSON keys."""

    name: str
    source: str
    begin_s: float
    end_s: float | None
    """None if the scenario runs until its last vehicle arrives."""
    warm_up_s: float
    demand_scale: float
    signals: Sequence[str] | None
    """None if all signals are selected."""
    notes: Sequence[str]
    sha256: Mapping[str, str]


class BudgetSettings(TypedDict, total=False):
    """The length of a training: one of these keys."""

    minutes: float
    steps: int


class JobSettings(BudgetSettings, total=False):
    """The settings that depend on the command. The field names are the JSON keys."""

    # `evaluate` and `stress`
    command: str
    """A command line that reproduces the result."""
    controllers: list[str]
    seeds: list[int]
    uncontrolled: Mapping[str, str]
    """By signal id: why the signal runs its own program."""
    left_hand: bool
    policy_sha256: Mapping[str, str]
    """By controller label: the hash of the policy file."""

    # `train`, and each trial of `tune`
    algo: str
    per_signal: bool
    generated: int | None
    start: str
    seed: int
    learner: Mapping[str, object]
    validation_delay_s: float
    """Only in a saved policy's metadata: its delay on the validation seeds."""
    components: Mapping[str, object]
    """The names of the user's reward, observation and module, and the user's values for RLlib's config."""
    code: Mapping[str, Mapping[str, str | None]]
    """The source and the hash of each of those names."""

    # `tune`
    experiment: Mapping[str, object]

    # `report`, for a comparison of several results, whose provenance has no other key
    notes: list[str]


class Provenance(JobSettings, total=False):
    """The content of evaluation.json, stress.json, training.json and tuning.json."""

    format_version: int
    versions: dict[str, str]
    timing: dict[str, float | str | None]
    scenarios: list[ScenarioProvenance]


def build_provenance(scenarios: Sequence[Scenario], timing: Timing, **settings: Unpack[JobSettings]) -> Provenance:
    """Return the provenance of a command that runs `scenarios` under `timing`, with its other `settings`."""
    return {
        "format_version": FORMAT_VERSION,
        "versions": {"python": platform.python_version(), **{name: version(name) for name in _PACKAGES}},
        "timing": asdict(timing),
        **settings,
        "scenarios": [_describe_scenario(scenario) for scenario in scenarios],
    }


def add_notes(provenance: Provenance, notes: Iterable[str], scenario_index: int = 0) -> None:
    """Append `notes` to those of the scenario at `scenario_index`, without duplicates."""
    scenario = provenance["scenarios"][scenario_index]
    scenario["notes"] = tuple(dict.fromkeys([*scenario["notes"], *notes]))


def write_json(path: Path, content: Mapping[str, object]) -> None:
    """Write `content` to `path` atomically. Values that JSON lacks, such as paths, are written as strings."""
    text = json.dumps(content, indent=1, ensure_ascii=False, default=str)
    with write_atomically(path) as temporary_path:
        temporary_path.write_text(text + "\n", encoding="utf-8")


def _describe_scenario(scenario: Scenario) -> ScenarioProvenance:
    has_all_signals = len(scenario.selected_signals) == len(scenario.network.signals)
    return ScenarioProvenance(
        name=scenario.name,
        source=scenario.source,
        begin_s=scenario.begin_s,
        end_s=None if scenario.is_open_ended else scenario.end_s,
        warm_up_s=scenario.warm_up_s,
        demand_scale=scenario.demand_scale,
        signals=None if has_all_signals else scenario.selected_signals,
        notes=scenario.notes,
        sha256=scenario.compute_file_hashes(),
    )
