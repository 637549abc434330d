"""One running SUMO simulation."""

import contextlib
import io
import os
import weakref
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

from traffic_rl.errors import InputError, SimulationError
from traffic_rl.output_paths import TemporaryDirectory
from traffic_rl.scenario.config import Scenario
from traffic_rl.scenario.sumo_tools import create_missing_library_error, get_sumo_home, run_program
from traffic_rl.simulation.config import (
    REPLACEMENT_PROGRAM_SUFFIX,
    SimulationConfig,
    build_sumo_arguments,
    create_load_error,
)
from traffic_rl.simulation.link_allocator import allocate_links_in_order, load_link_allocator
from traffic_rl.simulation.sumo_warnings import WarningGroup, format_warning_notes, read_warnings

MAX_SEED = 2**31 - 1
TIME_TOLERANCE_S = 1e-6
"""The tolerance for floating-point error in comparisons of simulation times."""
LOG_OPTION = "error-log"
"""Receives SUMO's warnings, which ``no-warnings`` suppresses on the terminal."""
_MAX_PRELOADED_ROUTE_BYTES = 20e6
_MAX_ERROR_LINE_COUNT = 6
_STDERR_DESCRIPTOR = 2

type Libsumo = Any
"""The libsumo module, which has no type information."""


@cache
def load_libsumo() -> Libsumo:
    """Import and return libsumo."""
    os.environ["SUMO_HOME"] = str(get_sumo_home())
    try:
        with contextlib.redirect_stdout(io.StringIO()):  # The import warns about pyarrow, harmlessly on Linux.
            import libsumo
    except ImportError as error:
        raise create_missing_library_error(str(error)) from None
    load_link_allocator()  # Here, so that forked workers inherit it.
    return libsumo


def read_model_warnings(log_path: Path, has_generated_programs: bool = False) -> list[WarningGroup]:
    """Return the warnings in the log of `LOG_OPTION`, except those about the programs that a controller loads.

    SUMO's warnings about an actuated program omit the program's id, so `has_generated_programs` excludes them all.
    """
    groups = read_warnings(log_path, excluded_text=REPLACEMENT_PROGRAM_SUFFIX)
    return [group for group in groups if not (has_generated_programs and "actuated tlLogic" in group.pattern)]


def validate_scenario(scenario: Scenario) -> tuple[str, ...]:
    """Load `scenario` in a SUMO subprocess, so that its errors are raised early, and return its warnings as notes."""
    settings = {"end": str(scenario.begin_s + scenario.step_s)}
    if sum(path.stat().st_size for path in scenario.inputs.get("route-files", ())) < _MAX_PRELOADED_ROUTE_BYTES:
        settings["route-steps"] = "0"
    with TemporaryDirectory() as temporary_directory:
        log_path = Path(temporary_directory, "warnings.log")
        settings[LOG_OPTION] = str(log_path)
        arguments = build_sumo_arguments(scenario, SimulationConfig(0, settings=settings), Path(temporary_directory))
        try:
            run_program("sumo", arguments, error_prefix="sumo")
        except InputError as error:
            if not str(error).startswith("sumo: "):
                raise
            raise create_load_error(scenario, str(error).removeprefix("sumo: ")) from None
        return format_warning_notes(read_model_warnings(log_path))


class Simulation:
    """A scenario that runs in this process.

    Attributes:
        scenario: The simulated scenario.
        sumo: The libsumo module.
        current_step: The number of steps since the scenario's begin.
        last_step: The value of `current_step` at the scenario's end.
        set_signal_state: Takes a signal id and a state with one letter per link, and displays that state.
    """

    _latest_instance: ClassVar[weakref.ref[Simulation] | None] = None

    def __init__(self, scenario: Scenario, config: SimulationConfig) -> None:
        self._is_open = False
        self.scenario = scenario
        self.current_step = 0
        # Floor division of the negated duration rounds the step count up.
        self.last_step = max(1, int(-((scenario.begin_s - scenario.end_s + TIME_TOLERANCE_S) // scenario.step_s)))
        self._temporary_directory = TemporaryDirectory()
        self.sumo = load_libsumo()
        self._sumo_errors = (self.sumo.TraCIException, self.sumo.FatalTraCIError)
        temporary_directory = Path(self._temporary_directory.name)
        stderr_path = temporary_directory / "errors.txt"
        try:
            with _redirect_stderr(stderr_path):
                self._start_sumo(build_sumo_arguments(scenario, config, temporary_directory))
        except self._sumo_errors as error:
            # The exception's message is often only "Process Error", and the cause is on stderr.
            lines = stderr_path.read_text(errors="replace").replace("Error: ", "").splitlines()
            self._temporary_directory.cleanup()
            raise create_load_error(scenario, " ".join(lines[:_MAX_ERROR_LINE_COUNT]) or str(error)) from None
        self._is_open = True
        self._advance_sumo = self.get_function("simulation", "step")  # Bypasses the wrapper's step listeners.
        self.set_signal_state: Callable[[str, str], None] = self.sumo.trafficlight.setRedYellowGreenState

    @staticmethod
    def is_available() -> bool:
        """Return whether a simulation can start. libsumo has one per process, and a second would replace the first."""
        instance = Simulation._latest_instance() if Simulation._latest_instance else None
        return instance is None or not instance._is_open

    @property
    def time_s(self) -> float:
        return self.scenario.begin_s + self.current_step * self.scenario.step_s

    @property
    def is_finished(self) -> bool:
        if self.current_step >= self.last_step:
            return True
        return self.scenario.is_open_ended and self.current_step > 0 and self._is_demand_exhausted()

    def get_function(self, domain: str, name: str) -> Callable[..., Any]:
        """Return libsumo's compiled function `domain`.`name` without its Python wrapper, for use in a hot loop."""
        function: Callable[..., Any] = getattr(self.sumo._libsumo, f"{domain}_{name}")
        return function

    def step(self) -> None:
        """Advance by one simulation step."""
        try:
            self._advance_sumo(0.0)
        except self._sumo_errors as error:
            raise SimulationError(f"SUMO stopped at {self.time_s:g} s of {self.scenario.source}: {error}") from None
        self.current_step += 1

    def get_longest_standstill_s(self) -> float:
        """Return the maximum time for which a vehicle has not moved. Scheduled stops do not count."""
        return max(map(self.get_function("vehicle", "getWaitingTime"), self.sumo.vehicle.getIDList()), default=0.0)

    def get_statistic(self, name: str) -> int:
        """Return SUMO's counter `name`, such as ``vehicles.running`` or ``teleports.total``."""
        return int(self.sumo.simulation.getParameter("", f"stats.{name}"))

    def close(self) -> None:
        """End the simulation, which completes its output files. Further calls have no effect."""
        if self._is_open:
            self._is_open = False
            with contextlib.suppress(*self._sumo_errors):
                self.sumo.close()
            self._temporary_directory.cleanup()

    def __del__(self) -> None:
        self.close()

    def _start_sumo(self, arguments: list[str]) -> None:
        if not self.is_available():
            raise RuntimeError("This process already runs a simulation. Close it first.")
        # SUMO breaks some ties by the addresses of the objects that it loads, so heap fragmentation can change an
        # episode. glibc gives a new thread a separate arena, which is empty for the first simulation in a process.
        with allocate_links_in_order(len(self.scenario.network.connections)), ThreadPoolExecutor(1) as executor:
            executor.submit(self.sumo.start, ["sumo", *arguments]).result()
        Simulation._latest_instance = weakref.ref(self)

    def _is_demand_exhausted(self) -> bool:
        """Return whether only triggered vehicles remain that nobody will board. Their departure delay is 0."""
        expected_count = self.sumo.simulation.getMinExpectedNumber()
        if expected_count == 0:
            return True
        if self.time_s <= self.scenario.demand.last_departure_s or self.sumo.vehicle.getIDCount():
            return False
        loaded_ids = self.sumo.vehicle.getLoadedIDList()
        return (
            expected_count == len(loaded_ids)
            and self.get_statistic("vehicles.running") == self.get_statistic("vehicles.waiting") == 0
            and not any(map(self.sumo.vehicle.getDepartDelay, loaded_ids))
        )


@contextlib.contextmanager
def _redirect_stderr(path: Path) -> Iterator[None]:
    """Redirect the stderr file descriptor to `path`. libsumo writes to the descriptor, not to `sys.stderr`."""
    original_descriptor = os.dup(_STDERR_DESCRIPTOR)
    try:
        with path.open("wb") as file:
            os.dup2(file.fileno(), _STDERR_DESCRIPTOR)
        yield
    finally:
        os.dup2(original_descriptor, _STDERR_DESCRIPTOR)
        os.close(original_descriptor)
