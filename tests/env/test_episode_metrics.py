"""The metrics in an episode's last info."""

from contextlib import closing

import numpy as np
import pytest
from scenario_helpers import TWO_WAY_FLOWS, write_crossroads

from traffic_rl.control.protocol import ControllerSpec
from traffic_rl.evaluation.episodes import EpisodeSpec, evaluate_episode

SAFETY_COLUMNS = {"violations", "longest_red_s", "longest_wait_s", "gridlocked"}


class RoundRobinController:
    def __init__(self, layout, seed):
        self.stage_counts = layout.stage_counts

    def select_stages(self, observation):
        return (observation.stage + 1) % self.stage_counts


@pytest.mark.parametrize(
    ("config", "options"),
    [("", {"warm_up": 30}), ("", {"reward": "queue"}), ('<max-depart-delay value="3"/>', {"demand_scale": 4})],
)
def test_last_info_equals_evaluation(make_env, config, options):
    scenario = write_crossroads("s", TWO_WAY_FLOWS, config=f'<end value="150"/>{config}')
    with closing(make_env(scenario, decision_interval=10, **options)) as env:
        _, infos = env.reset(seed=3)
        while env.agents:
            assert "metrics" not in infos["C"]
            *_, infos = env.step({"C": (infos["C"]["stage"] + 1) % env.layout.stages})
    evaluated = evaluate_episode(
        env.layout, EpisodeSpec(ControllerSpec("round-robin", RoundRobinController), 3)
    ).metrics
    expected = {
        column: value for column, value in evaluated.items() if column not in SAFETY_COLUMNS and not np.isnan(value)
    }
    assert infos["C"]["metrics"] == expected
    assert expected["mean_delay_s"] > 0
    assert (expected["discarded"] > 0) == bool(config)
