"""The reward of a decision interval is the sum over its simulation steps."""

from contextlib import closing

import numpy as np
import pytest
from scenario_helpers import write_crossroads

from traffic_rl.env.options import LayoutOptions, load_layout
from traffic_rl.policy.network import initialize_weights
from traffic_rl.training.credit_assignment import estimate_advantages
from traffic_rl.training.ppo import rollouts
from traffic_rl.training.scenario_sampler import ListScenarioSampler
from traffic_rl.training.settings import Settings

# The short approach fills, so the loss includes vehicles that wait to enter, and pedestrians.
DEMAND = """<flow id="we" from="WC" to="CE" end="90" period="2"/><flow id="ns" from="NC" to="CS" end="90" period="7"/>
<personFlow id="p" end="90" period="9" departPos="50"><walk from="WC" to="CE" arrivalPos="10"/></personFlow>"""


@pytest.fixture(scope="module", params=[1, 0.5], ids=lambda step_s: f"{step_s} s steps")
def scenario(request, tmp_path_factory):
    return write_crossroads(
        tmp_path_factory.mktemp("reward"),
        DEMAND,
        length=60,
        config=f'<end value="91"/><step-length value="{request.param}"/>',
        netconvert=["--sidewalks.guess", "--crossings.guess"],
    )


def aggregate_intervals(values):
    """Sum ten rows at a time. The last interval of the 91 s period has one row."""
    return np.add.reduceat(values, np.arange(0, 91, 10))


def test_reward_equals_sum_of_one_second_rewards(scenario, make_env):
    rewards = {}
    for interval_s in (1, 10):
        with closing(make_env(scenario, decision_interval=interval_s, faults={"late_s": 3})) as env:
            env.reset(seed=1)
            rewards[interval_s] = [env.step({})[1]["C"] for _ in range(0, 91, interval_s)]
    assert sum(rewards[1]) < -500
    assert rewards[10] == pytest.approx(aggregate_intervals(rewards[1]))


def test_rollout_loss_equals_sum_of_one_second_losses(scenario, monkeypatch):
    recorded_measurements = []

    def record_measurements(layout, credit, measurements, critic, settings):
        recorded_measurements.append(measurements)
        return estimate_advantages(layout, credit, measurements, critic, settings)

    monkeypatch.setattr(rollouts, "estimate_advantages", record_measurements)
    monkeypatch.setattr(rollouts, "select_masked_argmax", lambda scores, mask: np.zeros(len(mask), int))
    fragments = []
    for interval_s in (1, 10):
        scenario_sampler = ListScenarioSampler([load_layout(scenario, LayoutOptions(decision_interval=interval_s))])
        with closing(
            rollouts.RolloutSampler(scenario_sampler, Settings(fault_rate=0), np.random.default_rng(0))
        ) as sampler:
            fragments += sampler.sample(initialize_weights(0), 1)
    assert [fragment.simulated_s for fragment in fragments] == [91, 91]
    assert fragments[1].lost_s == pytest.approx(fragments[0].lost_s)
    short_intervals, long_intervals = (measurements.mean_loss_rates for measurements in recorded_measurements)
    assert short_intervals.sum() > 500
    assert long_intervals * aggregate_intervals(np.ones((91, 1))) == pytest.approx(aggregate_intervals(short_intervals))
