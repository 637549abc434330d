"""The interface of a controller, and the record that describes one to the other packages."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import Protocol

from traffic_rl.arrays import IntArray
from traffic_rl.env.episode import Episode
from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.signal_observation import SignalObservation
from traffic_rl.scenario.plans import Plan


class Controller(Protocol):
    """Selects the stages of all signals during one episode. The interlock applies the safety rules to its requests."""

    def select_stages(self, observation: SignalObservation) -> IntArray:
        """Return the stage that each signal requests, of shape (signals,). It is called once per decision."""


type ControllerFactory = Callable[[SignalLayout, int], Controller]
"""Creates the controller of one episode from the layout and the seed. It must be picklable, as a class is."""
type EpisodeControllerFactory = Callable[[Episode], AbstractContextManager[Controller]]
"""Like `ControllerFactory`, for a controller whose observation is computed from the whole episode."""
type SignalPrograms = Mapping[str, Sequence[Plan]]
"""SUMO programs, by signal id."""


@dataclass(frozen=True)
class ControllerSpec:
    """A picklable description of a controller. Either it selects stages, or SUMO runs its `programs`."""

    label: str
    """Its name in tables, plots and output paths."""
    create_controller: ControllerFactory | None = None
    """None if SUMO runs the programs, or if there is a `user_controller`."""
    programs: SignalPrograms = field(default_factory=dict)
    """A signal that is not listed keeps the scenario's programs."""
    _: KW_ONLY
    user_controller: EpisodeControllerFactory | None = None
    """Runs a user's code, whose state may outlive the episode. Evaluation therefore never reuses its process."""
    libraries: tuple[str, ...] = ()
    """Modules that a worker imports once, instead of in each episode's process."""
    sumo_settings: Mapping[str, str] = field(default_factory=dict)
    """SUMO options that its observation needs."""
    bypasses_sensors: bool = False
    """Whether its observation reads SUMO directly, so that sensor faults have no effect."""
    has_computed_clearances: bool = True
    """Whether the clearances that a scenario's plan lacks are added, and therefore audited."""
    is_retimed: bool = True
    """False if `programs` keep the scenario's green and red durations, which are then not audited."""
    clears_before_program_change: bool = False
    """Whether the junction is cleared before SUMO switches between the time-of-day programs in `programs`."""
    exports_plans: bool = False
    """Whether an evaluation writes `programs` to an additional file and a timing sheet."""
    is_learned: bool = False
    is_user_defined: bool = False
    """Whether it is a user's function, object or model. A policy that this package trained is not."""
    sha256: str | None = None
    """The hash of its code or model, unless it has a `policy_file`."""
    policy_file: Path | None = None
    """The file that the policy was loaded from, if any."""
    training_directory: Path | None = None
    """The directory of `policy_file`. None for the shipped policy."""

    @property
    def selects_stages(self) -> bool:
        """Whether a `Controller` sets the signals through the interlock."""
        return self.create_controller is not None or self.user_controller is not None
