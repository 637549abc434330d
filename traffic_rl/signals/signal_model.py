"""The signal model: a signal's stages, the transitions between them, and the limits on each link's wait."""

from dataclasses import dataclass

from traffic_rl.arrays import BoolArray, FloatArray
from traffic_rl.scenario.network import Signal
from traffic_rl.scenario.plans import Plan
from traffic_rl.signals.clearance import Clearances
from traffic_rl.signals.missing_clearances import MIN_YELLOW_S
from traffic_rl.signals.stages import Stage
from traffic_rl.signals.transitions import StageTransition, TransitionTable


@dataclass(frozen=True, eq=False)
class StageGroup:
    """The stages of one time-of-day program, or of several that differ only in their times."""

    programs: tuple[str, ...]
    """The program ids."""
    indices: range
    """The group's indices in the signal's stages."""
    model: SignalModel | None
    """None where SUMO runs the program. The group then has a single placeholder stage."""
    reason: str
    """Why SUMO runs the program; empty otherwise."""
    served_mask: BoolArray
    """Shape (links,). The links that the program turns green."""
    exits: tuple[StageTransition, ...]
    """By stage: the transition to all-red with which a handover to another group starts."""
    entries: tuple[StageTransition, ...]
    """By stage: the transition from all-red with which a handover from another group ends."""

    @property
    def first_index(self) -> int:
        return self.indices.start


@dataclass(frozen=True)
class SignalModel:
    """One controlled signal. Signals with identical plans and links share their `transitions` object.

    With `groups`, the fields `stages`, `transitions`, `green_mask` and `min_greens_s` cover all groups, the maximum
    wait is the longest of any group, and the other fields describe the first group.
    """

    signal: Signal
    plan: Plan
    """The active program as a static sequence, with the clearances of the timing options."""
    stages: tuple[Stage, ...]
    clearances: Clearances
    transitions: TransitionTable
    """The transitions that the stage order allows."""
    max_wait_s: float
    max_wait_steps: int
    initial_ready_step: int
    """The step at which stage 0, with which an episode starts, may first end."""
    green_mask: BoolArray
    """Shape (stages, links). The links in use that each stage serves."""
    service_steps: FloatArray
    """Shape (old stage, new stage, next stage, links). The steps until each red link turns green, if the signal
    switches now to the new stage, then to the next stage, and then cycles in the plan's order, all at minimum greens.
    Infinite where that sequence would exceed the maximum wait."""
    min_greens_s: tuple[float, ...]
    """The minimum green of each stage."""
    follows_plan: bool
    """Whether the transitions replay the plan's phases. The stage order is then cyclic, whatever `Timing.order` is."""
    computed_yellow_s: float = MIN_YELLOW_S
    """The yellow that is added where a plan has none."""
    min_feasible_wait_steps: float = 0.0
    """The longest red in a cycle at minimum greens."""
    groups: tuple[StageGroup, ...] = ()
    """Empty unless the time-of-day programs in the period have different stages."""
    group_changes: tuple[tuple[int, StageGroup], ...] = ()
    """Each group with the step from which it is active. The first step is 0."""

    def list_controlled_models(self) -> list[SignalModel]:
        """Return the model of each group that is under control, or this model if there are no groups."""
        return [group.model for group in self.groups if group.model] or [self]
