"""sumo-rl's rewards and observations return the same values here as in sumo-rl."""

import os
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest
import sumo  # noqa: F401 (sets SUMO_HOME)
from env_helpers import get_rewards, run_episode
from scenario_helpers import format_program, write_crossroads
from sumo_rl import SumoEnvironment, TrafficSignal
from sumo_rl.environment import env as sumo_rl_env_module
from sumo_rl.environment.observations import DefaultObservationFunction

from traffic_rl.errors import InputError
from traffic_rl.simulation.simulator import Simulation, load_libsumo

REQUESTED_STAGES = [0] * 3 + [1] * 3 + [0] * 34 + [1] * 6 + [0, 0, 1, 1] * 3
"""One per 5 s. The long red exceeds SUMO's default waiting-time memory."""


def get_signal_state(ts):
    return [
        ts.green_phase,
        ts.num_green_phases,
        ts.is_yellow,
        ts.time_since_last_phase_change,
        ts.yellow_time,
        ts.min_green,
        ts.delta_time,
        ts.env.sim_step,
        ts.time_to_act,
    ]


class ExtendedObservation(DefaultObservationFunction):
    def __call__(self):
        return [*super().__call__(), *get_signal_state(self.ts), *sorted(self.ts.get_out_lanes_density())]


@pytest.mark.parametrize("reward", [*TrafficSignal.reward_fns, lambda ts: ts.green_phase - ts.get_total_queued()])
def test_values_equal_those_of_sumo_rl(reward, make_env, monkeypatch):
    scenario = write_crossroads(
        "s", one_way=True, additional=format_program((30, "Gr"), (3, "yr"), (30, "rG"), (3, "ry"))
    )
    monkeypatch.setattr(sumo_rl_env_module, "LIBSUMO", True)
    monkeypatch.setattr(sumo_rl_env_module, "traci", load_libsumo())
    functions = {"reward_fn": reward, "observation_class": ExtendedObservation}
    reference_env = SumoEnvironment("s/n.net.xml", "s/n.rou.xml", yellow_time=3, sumo_warnings=False, **functions)
    with closing(reference_env):
        expected = [reference_env.reset(seed=5), *(reference_env.step({"C": stage})[:2] for stage in REQUESTED_STAGES)]
        expected_space = reference_env.observation_spaces("C")
    env = make_env(scenario, decision_interval=5, max_wait=300, **functions)
    assert Simulation.is_available()
    assert env.observation_space("C") == expected_space
    assert [env.reset(seed=5)[0], *(env.step({"C": stage})[:2] for stage in REQUESTED_STAGES)] == expected
    assert len({step_rewards["C"] for _, step_rewards in expected[1:]}) > 5


def test_yellow_time_covers_whole_clearance(make_env):
    program = format_program((30, "Gr"), (3, "yr"), (2, "rr"), (30, "rG"), (4, "ry"), (2, "rr"))
    scenario = write_crossroads(
        "s", one_way=True, additional=program, config='<end value="60"/><step-length value="0.5"/>'
    )
    env = make_env(scenario, observation=ExtendedObservation)
    env.reset(seed=1)
    signal_states = np.array([env.step({"C": 1})[0]["C"][7:12] for _ in range(11)])
    assert signal_states[4].tolist() == [0, 2, False, 5, 5]
    assert signal_states[5:].tolist() == [[1, 2, elapsed_s < 5, elapsed_s, 5] for elapsed_s in range(1, 7)]


def test_reward_dict_accepts_registered_names_and_functions(make_env, monkeypatch):
    monkeypatch.setitem(TrafficSignal.reward_fns, "seven", lambda ts: 7)
    first_agent, *other_agents = make_env("arterial").possible_agents
    by_signal = {first_agent: "seven", **dict.fromkeys(other_agents, lambda ts: len(ts.env.traffic_signals))}
    step_rewards = get_rewards(run_episode(make_env("arterial", end=2, reward=by_signal), 1))
    assert step_rewards == [{first_agent: 7, **dict.fromkeys(other_agents, 1 + len(other_agents))}] * 2


def test_switching_from_function_and_unused_faults_are_rejected(crossroads, make_env):
    with pytest.raises(InputError, match="cannot switch"):
        run_episode(make_env(crossroads, reward=lambda ts: ts.set_next_phase(1)))
    with pytest.raises(InputError, match="would have no effect"):
        make_env(crossroads, observation=ExtendedObservation, faults={"missed": 0.5})


SCRIPT = """
import sys
import traffic_rl
import sumo
from gymnasium.spaces import Discrete
from sumo_rl.environment.observations import ObservationFunction

class PhaseObservation(ObservationFunction):
    def __call__(self):
        return self.ts.green_phase
    def observation_space(self):
        return Discrete(self.ts.num_green_phases)

env = traffic_rl.gym_env(sys.argv[1], observation_class=PhaseObservation, isolated=sys.argv[2] == "isolated")
env.reset(seed=1)
print(env.observation_space, [env.step(1)[0] for _ in range(6)], "ray" in sys.modules or "torch" in sys.modules)
"""


@pytest.mark.parametrize(("has_foreign_sumo_home", "mode"), [(False, "isolated"), (True, "in-process")])
def test_user_script_runs_with_missing_or_foreign_sumo_home(has_foreign_sumo_home, mode, crossroads, tmp_path):
    environment = {name: value for name, value in os.environ.items() if name != "SUMO_HOME"}
    if has_foreign_sumo_home:
        (tmp_path / "old" / "tools").mkdir(parents=True)
        (tmp_path / "old" / "tools" / "traci.py").write_text("raise ImportError('another version')")
        environment["SUMO_HOME"] = str(tmp_path / "old")
    (tmp_path / "script.py").write_text(SCRIPT)
    (tmp_path / "temporary").mkdir()
    environment["TMPDIR"] = str(tmp_path / "temporary")
    command = [sys.executable, "script.py", crossroads, mode]
    process = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert process.stdout == "Discrete(2) [0, 0, 0, 0, 0, 1] False\n"
    assert process.stderr == ""
    assert not list((tmp_path / "temporary").iterdir())
