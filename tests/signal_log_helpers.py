"""Helpers that run an episode in the test's process, and read SUMO's signal log independently of the product."""

from itertools import groupby, pairwise
from pathlib import Path
from tempfile import mkdtemp

from lxml import etree

from traffic_rl.control.factory import build_controller_specs
from traffic_rl.control.protocol import ControllerSpec
from traffic_rl.env.options import LayoutOptions, load_layout
from traffic_rl.evaluation.episodes import EpisodeSpec, evaluate_episode


class AlwaysSwitchController:
    """Requests the next stage at every decision."""

    def __init__(self, layout, seed):
        self._stage_counts = layout.stage_counts

    def select_stages(self, observation):
        return (observation.stage + 1) % self._stage_counts


class AlwaysHoldController:
    """Requests the current stage at every decision."""

    def __init__(self, layout, seed):
        pass

    def select_stages(self, observation):
        return observation.stage.copy()


ALWAYS_SWITCH = ControllerSpec("always-switch", AlwaysSwitchController)
ALWAYS_HOLD = ControllerSpec("always-hold", AlwaysHoldController)


class LoggedEpisode:
    """Runs `controller`, a spec or a built-in name, on the scenario `config` with seed 1."""

    def __init__(self, config, controller=ALWAYS_SWITCH, **options):
        self.layout = load_layout(config, LayoutOptions(**options))
        self.output_directory = Path(mkdtemp(dir="."))
        if isinstance(controller, str):
            (controller,) = build_controller_specs([controller], self.layout, workers=1)
        spec = EpisodeSpec(controller, 1, output_directory=self.output_directory, keep_sumo_output=True)
        result = evaluate_episode(self.layout, spec)
        self.metrics = result.metrics
        self.violations = result.tables["violations"]

    def read_states(self, signal_id="C"):
        return read_signal_states(self.output_directory / "signals.xml", signal_id)

    def measure_durations(self, pattern, links=slice(None), signal_id="C"):
        """Return the duration of each complete interval in which the slice `links` of the state equals `pattern`."""
        entries = [(time_s, state[links]) for time_s, state in self.read_states(signal_id)]
        changes = [next(run) for _, run in groupby(entries, key=lambda entry: entry[1])]
        return [
            round(end_s - start_s, 2) for (start_s, aspects), (end_s, _) in pairwise(changes[1:]) if aspects == pattern
        ]


def read_signal_states(path, signal_id):
    """Return the (time_s, state) entries of `signal_id` in the signal log at `path`."""
    elements = etree.parse(path).iter("tlsState")
    return [
        (float(element.get("time")), element.get("state")) for element in elements if element.get("id") == signal_id
    ]
