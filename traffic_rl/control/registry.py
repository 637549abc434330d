"""The registry of built-in controllers, and queries by label.

A new built-in controller needs one entry in `BUILT_IN_CONTROLLERS`. The command-line help, the default comparison and
the plot styles are derived from the entries. An entry refers to its implementation by an entry point,
``module:attribute``, so this module imports only the standard library and ``--help`` stays fast.
"""

from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from traffic_rl.policy.paths import POLICY_FILE, PRETRAINED_FILE

type LineStyle = str | tuple[int, tuple[int, ...]]
"""A Matplotlib line style."""

REFERENCE_LABEL = "fixed"
"""The controller from which paired differences are computed."""
PRETRAINED_LABEL = "pretrained"
"""The shipped policy, as a controller and as a source of initial weights."""
TRAINED_LABEL = "trained"
"""The policy that `run` trains."""
TUNED_LABEL = "tuned"
"""The policy of the best trial of `tune`."""
UNTRAINED_SOURCE = "scratch"
"""The value of ``--from`` that selects random initial weights."""

_TRAINED_COLOR = "#0072b2"
_SOLID_LINE = "-"


class Role(Enum):
    """The function of a controller in a comparison."""

    REFERENCE = auto()
    """The scenario's fixed-time plans. It is also a baseline."""
    BASELINE = auto()
    RANDOM = auto()
    """A sanity check, which is never reported as the best baseline."""
    LEARNED = auto()


@dataclass(frozen=True)
class StageSelector:
    """An implementation that selects stages. `entry_point` names a `ControllerFactory`."""

    entry_point: str


@dataclass(frozen=True)
class ProgramBuilder:
    """An implementation that SUMO runs. `entry_point` names a function from the layout to `SignalPrograms`.

    The flags are copied to the `ControllerSpec`, which documents them.
    """

    entry_point: str
    has_computed_clearances: bool = True
    is_retimed: bool = True
    clears_before_program_change: bool = False
    exports_plans: bool = False
    runs_simulations: bool = False
    """If true, the function also takes a worker count and a progress callback, and is called after all others."""


@dataclass(frozen=True)
class StoredPolicy:
    """An implementation that is a policy file."""

    path: Path


@dataclass(frozen=True)
class BuiltInController:
    """One entry of the registry."""

    label: str
    """The name that users type, in lower case."""
    implementation: StageSelector | ProgramBuilder | StoredPolicy
    role: Role = Role.BASELINE
    color: str | None = None
    """With None, the report assigns a spare colour."""
    line_style: LineStyle = _SOLID_LINE
    is_default: bool | str = True
    """Whether it is evaluated if the user names no controllers, or the entry point of a predicate on the layout."""
    is_stress_default: bool = True
    """False excludes it from the defaults of `stress`, which runs many episodes."""


# The colours are from Okabe and Ito's and Paul Tol's palettes, which are safe for colour vision deficiency.
BUILT_IN_CONTROLLERS = (
    BuiltInController(
        REFERENCE_LABEL,
        ProgramBuilder("traffic_rl.control.fixed_time:build_fixed_programs", is_retimed=False),
        role=Role.REFERENCE,
        color="#4d4d4d",
        line_style="--",
    ),
    BuiltInController(
        "existing",
        ProgramBuilder(
            "traffic_rl.control.fixed_time:build_existing_programs", has_computed_clearances=False, is_retimed=False
        ),
        color="#999933",
        line_style=":",
        is_default="traffic_rl.control.fixed_time:has_adaptive_programs",
    ),
    BuiltInController(
        "webster",
        ProgramBuilder(
            "traffic_rl.control.webster:build_retimed_programs",
            clears_before_program_change=True,
            exports_plans=True,
            runs_simulations=True,
        ),
        color="#56b4e9",
        line_style="-.",
    ),
    BuiltInController(
        "actuated",
        ProgramBuilder("traffic_rl.control.actuated:build_actuated_programs", clears_before_program_change=True),
        color="#009e73",
        line_style=(0, (4, 1)),
    ),
    BuiltInController(
        "max-pressure", StageSelector("traffic_rl.control.heuristics:MaxPressureController"), color="#e69f00"
    ),
    BuiltInController(
        "greedy", StageSelector("traffic_rl.control.heuristics:GreedyController"), color="#cc79a7", line_style="-."
    ),
    BuiltInController(
        "lookahead",
        StageSelector("traffic_rl.control.lookahead:LookaheadController"),
        color="#882255",
        is_stress_default=False,
    ),
    BuiltInController(
        "random",
        StageSelector("traffic_rl.control.heuristics:RandomController"),
        role=Role.RANDOM,
        color="#aaaaaa",
        line_style=":",
        is_default=False,
    ),
    BuiltInController(PRETRAINED_LABEL, StoredPolicy(PRETRAINED_FILE), role=Role.LEARNED, color="#332288"),
)
BUILT_IN_LABELS = tuple(entry.label for entry in BUILT_IN_CONTROLLERS)
"""In display order."""


def find_entry(label: str | Path) -> BuiltInController | None:
    """Return the entry for `label`, or None if there is none. A `Path` never matches an entry."""
    return next((entry for entry in BUILT_IN_CONTROLLERS if entry.label == label), None)


def get_labels(role: Role) -> tuple[str, ...]:
    """Return the labels of the built-in controllers that have `role`, in display order."""
    return tuple(entry.label for entry in BUILT_IN_CONTROLLERS if entry.role is role)


def get_color(label: str) -> str | None:
    """Return the colour that is reserved for `label` in plots, if any."""
    if label == TRAINED_LABEL:
        return _TRAINED_COLOR
    entry = find_entry(label)
    return entry.color if entry else None


def get_line_style(label: str) -> LineStyle:
    """Return the line style of `label` in plots."""
    entry = find_entry(label)
    return entry.line_style if entry else _SOLID_LINE


def is_stress_default(label: str) -> bool:
    """Return whether `stress` keeps `label` among the default controllers."""
    entry = find_entry(label)
    return entry is None or entry.is_stress_default


def is_built_in_policy(source: str | Path) -> bool:
    """Return whether `source` is the label of a shipped policy."""
    entry = find_entry(source)
    return entry is not None and isinstance(entry.implementation, StoredPolicy)


def resolve_policy_file(source: str | Path) -> Path:
    """Return the policy file for `source`: the label of a shipped policy, a training directory or a file."""
    entry = find_entry(source)
    if entry and isinstance(entry.implementation, StoredPolicy):
        return entry.implementation.path
    path = Path(source)
    return path / POLICY_FILE if path.is_dir() else path
