"""Replay of an episode in sumo-gui.

sumo-gui is never controlled over TraCI, whose port would be open to other hosts without authentication. It replays the
signal states of a completed episode, which with the same seed reproduces the traffic.
"""

import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from traffic_rl.errors import InputError
from traffic_rl.output_paths import TemporaryDirectory
from traffic_rl.scenario.config import Scenario
from traffic_rl.scenario.plans import Phase, Plan
from traffic_rl.scenario.sumo_tools import run_program
from traffic_rl.simulation.config import SimulationConfig, build_sumo_arguments
from traffic_rl.simulation.output_readers import SignalLogEntry

_DISPLAY_HINT = "Run it on a desktop or over `ssh -X`, or open the replay in the report.html that `evaluate` writes."
_VIEW_SETTINGS = """<viewsettings><scheme name="real world">
<vehicles vehicleQuality="2" vehicle_minSize="5" vehicle_exaggeration="1"/></scheme></viewsettings>"""


def require_display() -> None:
    """Raise `InputError` if there is no display for sumo-gui."""
    if sys.platform != "win32" and not os.environ.get("DISPLAY"):
        raise InputError(f"There is no display for sumo-gui to open on: DISPLAY is not set. {_DISPLAY_HINT}")


def build_replay_plan(signal: str, log: Sequence[SignalLogEntry], end_s: float) -> Plan:
    """Return a static program for `signal` that reproduces its `log` until `end_s`."""
    end_times_s = [*(entry.time_s for entry in log[1:]), end_s + 1]
    phases = tuple(
        Phase(phase_end_s - entry.time_s, entry.state) for entry, phase_end_s in zip(log, end_times_s, strict=True)
    )
    return Plan(signal, phases, program="recorded", offset_s=log[0].time_s)


def run_gui(
    scenario: Scenario, seed: int, programs: Mapping[str, Sequence[Plan]], delay_ms: float, keep_open: bool
) -> None:
    """Run `scenario` in sumo-gui, and return when the window has closed.

    Args:
        scenario: The scenario to simulate.
        seed: SUMO's seed.
        programs: Replacement programs by signal id.
        delay_ms: The pause between steps.
        keep_open: Whether the window stays open after the last step.
    """
    with TemporaryDirectory() as temporary_directory:
        view_path = Path(temporary_directory, "view.xml")
        view_path.write_text(_VIEW_SETTINGS, encoding="utf-8")
        settings = {
            "start": "true",
            "delay": f"{delay_ms:g}",
            "quit-on-end": "false" if keep_open else "true",
            "gui-settings-file": str(view_path),
            "window-size": "1200,780",
        }
        config = SimulationConfig(seed, programs, settings=settings)
        arguments = build_sumo_arguments(scenario, config, Path(temporary_directory))
        try:
            run_program("sumo-gui", arguments)
        except InputError as error:
            if "display" not in str(error).lower():
                raise
            raise InputError(f"sumo-gui cannot open the display {os.environ.get('DISPLAY')}. {_DISPLAY_HINT}") from None
