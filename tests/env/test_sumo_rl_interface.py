"""sumo-rl's constructor keywords, attributes and example programs."""

import copy
import itertools
from contextlib import ExitStack, closing
from pathlib import Path

import gymnasium
import numpy as np
import pandas as pd
import pytest
import sumo  # noqa: F401 (sets SUMO_HOME)
import sumo_rl
from gymnasium.spaces import Discrete
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test
from pettingzoo.utils import parallel_to_aec
from scenario_helpers import format_program, write_crossroads, write_scenario
from sumo_rl.agents import QLAgent
from sumo_rl.environment import env as sumo_rl_env_module
from sumo_rl.exploration import EpsilonGreedy

import traffic_rl
from traffic_rl import InputError, SumoEnvironment
from traffic_rl.simulation.simulator import load_libsumo

EASTBOUND_FLOW = '<flow id="we" from="WC" to="CE" end="9000" period="exp(0.25)"/>'
FILE_NAMES = {"net_file": "n.net.xml", "route_file": "n.rou.xml"}


def get_files(config_path):
    return {name: str(config_path.parent / file) for name, file in FILE_NAMES.items()}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """The signal "C" with two links and 3 s yellows. Stage 0 serves southbound traffic, and stage 1 eastbound."""
    return get_files(write_crossroads(tmp_path_factory.mktemp("one 100% way"), one_way=True))


@pytest.fixture(scope="module")
def eastbound_files(tmp_path_factory):
    return get_files(write_crossroads(tmp_path_factory.mktemp("eastbound"), EASTBOUND_FLOW, one_way=True))


@pytest.fixture(scope="module")
def two_signal_files(tmp_path_factory):
    """The signal "A" with three stages, and "B" with four."""
    directory = tmp_path_factory.mktemp("two-signals")
    positions = {"W": (0, 0), "A": (200, 0), "B": (400, 0), "E": (600, 0), "M": (200, 200), "N": (400, 200)}
    positions["S"] = (400, -200)
    nodes = "".join(f'<node id="{name}" x="{x}" y="{y}"/>' for name, (x, y) in positions.items())
    edge_ids = ["WA", "AB", "BE", "MA", "EB", "NB", "BN", "SB", "BS", "BA", "AW"]
    edges = "".join(f'<edge id="{name}" from="{name[0]}" to="{name[1]}" speed="13.89"/>' for name in edge_ids)
    demand = '<flow id="we" from="WA" to="BE" end="600" period="exp(0.2)"/>'
    netconvert = ["--tls.set", "A,B", "--tls.layout", "incoming"]
    return get_files(write_scenario(directory, nodes, edges, demand, netconvert=netconvert))


@pytest.fixture
def create_env(files):
    """`SumoEnvironment` on `files`, with each environment closed after the test."""
    with ExitStack() as stack:
        yield lambda **keywords: stack.enter_context(closing(SumoEnvironment(**(files | keywords))))


def record_states(env, select_stage, step_count):
    """Return the (state, seconds) of each completed signal state, for an environment with 1 s steps."""
    env.reset(seed=1)
    states = []
    for _ in range(step_count):
        env.step({"C": select_stage(env.traffic_signals["C"])})
        states.append(env.sumo.trafficlight.getRedYellowGreenState("C"))
    return [(state, len(list(group))) for state, group in itertools.groupby(states)][:-1]


def request_switch(signal):
    return 1 - signal.green_phase


def test_q_learning_example_learns_to_serve_the_only_flow(create_env, eastbound_files):
    np.random.seed(1)
    env = create_env(**eastbound_files, out_csv_name="outputs/ql", num_seconds=3000, min_green=10, reward_fn="queue")
    env.action_space.seed(1)
    observations = env.reset(seed=1)
    agents = {
        ts: QLAgent(
            env.encode(observations[ts], ts),
            env.observation_space,
            env.action_space,
            alpha=0.3,
            gamma=0.9,
            exploration_strategy=EpsilonGreedy(initial_epsilon=1, min_epsilon=0, decay=0.99),
        )
        for ts in env.ts_ids
    }
    dones = {"__all__": False}
    while not dones["__all__"]:
        observations, rewards, dones, _ = env.step(action={ts: agent.act() for ts, agent in agents.items()})
        for ts, agent in agents.items():
            agent.learn(next_state=env.encode(observations[ts], ts), reward=rewards[ts])
    env.save_csv("outputs/copy", 7)
    table = pd.read_csv(f"outputs/ql_conn{env.label}_ep1.csv")
    assert table.equals(pd.read_csv(f"outputs/copy_conn{env.label}_ep7.csv"))
    assert table["step"].tolist() == list(range(5, 3001, 5))
    assert table["C_stopped"][-150:].mean() < 0.6 * table["C_stopped"][:150].mean()


def test_dqn_example_trains_across_episodes(create_env):
    stable_baselines3 = pytest.importorskip("stable_baselines3")
    env = create_env(out_csv_name="outputs/dqn", single_agent=True, use_gui=False, num_seconds=200)
    model = stable_baselines3.DQN("MlpPolicy", env, learning_starts=0, train_freq=1, buffer_size=200, seed=1)
    initial_weights = model.policy.parameters_to_vector()
    model.learn(total_timesteps=100)
    env.close()
    assert (model.policy.parameters_to_vector() != initial_weights).any()
    assert [episode["l"] for episode in model.ep_info_buffer] == [40, 40]
    assert [len(pd.read_csv(path)) for path in sorted(Path("outputs").iterdir())] == [41, 41, 21]


@pytest.mark.parametrize("keywords", [{"yellow_time": 2, "begin_time": 20, "max_depart_delay": 0}, {"fixed_ts": True}])
def test_steps_and_csv_equal_those_of_sumo_rl(keywords, files, monkeypatch):
    monkeypatch.setattr(sumo_rl_env_module, "LIBSUMO", True)
    monkeypatch.setattr(sumo_rl_env_module, "traci", load_libsumo())
    local_files = {name: Path(path).copy_into(".").name for name, path in files.items()}
    results = []
    for name, env_class in {"expected": sumo_rl.SumoEnvironment, "actual": SumoEnvironment}.items():
        with closing(env_class(**local_files, num_seconds=200, sumo_seed=4, sumo_warnings=False, **keywords)) as env:
            env.reset()
            steps = [env.step({"C": stage}) for stage in [0, 0, 0, 1, 1, 0, 1, 1] * 5]
            env.save_csv(name, 1)
            results.append((steps, pd.read_csv(f"{name}_conn{env.label}_ep1.csv"), env.sim_step))
    (expected_steps, expected_table, expected_time_s), (steps, table, time_s) = results
    pd.testing.assert_frame_equal(table, expected_table, check_dtype=False)
    assert time_s == expected_time_s
    first_index = 3 if "fixed_ts" in keywords else 0  # With fixed_ts, sumo-rl does not update the phase features.
    for (observations, rewards, dones, info), expected in zip(steps, expected_steps, strict=True):
        assert observations["C"][first_index:].tolist() == expected[0]["C"][first_index:].tolist()
        assert (rewards, dones) == expected[1:3]
        assert {key: info[key] for key in expected[3]} == pytest.approx(expected[3])
    assert {observations["C"][:2].argmax() for observations, *_ in steps} == {0, 1}


@pytest.mark.parametrize(("yellow_time", "expected_yellow_s"), [(None, 4), (2, 2), (6, 6)])
def test_yellow_time_replaces_yellow_and_keeps_all_red(yellow_time, expected_yellow_s, create_env):
    program = format_program((30, "Gr"), (4, "yr"), (2, "rr"), (30, "rG"), (4, "ry"), (2, "rr"))
    Path("plan.xml").write_text(f"<additional>{program}</additional>")
    env = create_env(yellow_time=yellow_time, delta_time=1, min_green=7, additional_sumo_cmd="-a plan.xml")
    assert record_states(env, request_switch, 24)[:4] == [("Gr", 7), ("yr", expected_yellow_s), ("rr", 2), ("rG", 7)]


@pytest.mark.parametrize(
    ("keywords", "expected_green_s"),
    [({"max_green": 20}, 20), ({"enforce_max_green": True}, 50), ({"max_green": 20, "enforce_max_green": False}, 117)],
)
def test_held_green_ends_at_max_green_or_max_wait(keywords, expected_green_s, create_env):
    env = create_env(delta_time=1, **keywords)
    assert record_states(env, lambda signal: 0, 125)[:2] == [("Gr", expected_green_s), ("yr", 3)]


def test_minimum_green_of_plan_overrides_max_green(create_env):
    program = format_program((30, "Gr", 'minDur="15" maxDur="40"'), (3, "yr"), (30, "rG"), (3, "ry"), kind="actuated")
    Path("plan.xml").write_text(f"<additional>{program}</additional>")
    env = create_env(delta_time=1, max_green=8, additional_sumo_cmd="--additional-files=plan.xml")
    assert record_states(env, lambda signal: signal.green_phase, 30)[:3] == [("Gr", 15), ("yr", 3), ("rG", 8)]


def test_reward_list_gives_vector_or_weighted_sum(create_env):
    def get_reward(**keywords):
        with closing(create_env(single_agent=True, sumo_seed=1, **keywords)) as env:
            env.reset()
            reward = [env.step(0)[1] for _ in range(12)][-1]
            assert env.reward_space.contains(np.atleast_1d(reward).astype(np.float32))
            return reward

    queue_reward = get_reward(reward_fn="queue")
    assert queue_reward < 0
    assert get_reward(reward_fn=["queue", lambda ts: 3]).tolist() == [queue_reward, 3]
    assert get_reward(reward_fn=["queue", lambda ts: 3], reward_weights=[2, 0.5]) == 2 * queue_reward + 1.5


def test_numeric_sumo_seed_repeats_and_random_does_not(create_env):
    env = create_env(single_agent=True, sumo_seed=7)
    assert [env.reset(seed=seed)[1]["seed"] for seed in (None, None, 3, None)] == [7, 7, 3, 3]
    assert env.episode == 4
    env.sumo_seed = "random"
    assert len({env.reset(seed=seed)[1]["seed"] for seed in (3, None, None)}) == 3


def test_traffic_signals_are_readable_in_second_process(create_env):
    envs = [create_env(sumo_seed=1), create_env(sumo_seed=1)]
    signals = [env.traffic_signals["C"] for env in envs]
    assert (signals[0].lanes, signals[0].num_green_phases) == (["NC_0", "WC_0"], 2)
    with pytest.raises(InputError, match=r"Call reset\(\)"):
        signals[0].get_total_queued()
    for env, signal in zip(envs, signals, strict=True):
        env.reset()
        info = [env.step({})[3] for _ in range(12)][-1]
        assert signal.get_total_queued() == info["C_stopped"] > 0
        assert env.sumo.simulation.getTime() == env.sim_step == 60


def test_parallel_env_has_sumo_rl_defaults_and_unpadded_actions(two_signal_files):
    with closing(traffic_rl.parallel_env(**two_signal_files, num_seconds=50)) as env:
        assert env.action_spaces == {"A": Discrete(3), "B": Discrete(4)}
        parallel_api_test(env, num_cycles=12)
        observations, infos = env.reset(seed=1)
        assert observations["B"].tolist() == [1] + [0] * 12
        assert len(infos["A"]["action_mask"]) == len(env.action_masks()["A"]) == 3
        assert {"system_mean_speed", "A_stopped"} <= infos["A"].keys()
        assert "B_stopped" not in infos["A"]
        last_info = [env.step({})[4]["A"] for _ in range(10)][-1]
        assert (env.agents, last_info["time_s"]) == ([], 50)
        assert last_info["metrics"]["mean_delay_s"] > 0
        aec_env = parallel_to_aec(env)
        aec_env.reset()
        assert aec_env.unwrapped.env.encode(aec_env.observe("B"), "B") == (0,) * 10


def test_single_agent_controls_first_signal(create_env, two_signal_files):
    assert create_env(**two_signal_files, single_agent=True).ts_ids == ["A"]
    assert create_env(**two_signal_files, single_agent=True, ts_ids=["B"]).action_space == Discrete(4)
    with pytest.raises(InputError, match="controls one signal"):
        traffic_rl.gym_env(**two_signal_files)


def test_gymnasium_make_accepts_sumo_rl_keywords(files):
    with closing(gymnasium.make("traffic_rl:TrafficSignal-v0", **files, num_seconds=30)) as env:
        check_env(env.unwrapped, skip_render_check=True)
        assert copy.deepcopy(env.unwrapped).ts_ids == ["C"]


def test_keywords_with_scenario_keep_our_defaults(crossroads, make_env):
    env = make_env(crossroads, begin_time=10, num_seconds=20, delta_time=10, add_system_info=False)
    observations, infos = env.reset()
    assert observations["C"].keys() == {"observation", "action_mask"}
    assert "system_mean_speed" not in infos["C"]
    assert [env.step({})[4]["C"]["time_s"] for _ in range(2)] == [20, 30]
    assert env.agents == []


def test_additional_sumo_cmd_sets_options_and_outputs(files):
    command = "--tripinfo-output 'my trips.xml' --tripinfo-output.write-unfinished --step-length 0.5"
    with closing(traffic_rl.gym_env(**files, num_seconds=30, sumo_seed=1, additional_sumo_cmd=command)) as env:
        env.reset()
        assert [env.step(0)[3] for _ in range(6)] == [False] * 5 + [True]
        assert env.sumo.simulation.getDeltaT() == 0.5
    assert "<tripinfo " in Path("my trips.xml").read_text()


def test_use_gui_selects_human_render_mode(create_env):
    assert create_env(use_gui=True).render_mode == "human"


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"net_file": "missing.net.xml"}, "net_file names missing.net.xml"),
        ({"route_file": None}, "route_file is None"),
        ({"num_second": 5}, "Did you mean 'num_seconds'"),
        ({"num_seconds": 0}, "num_seconds is 0"),
        ({"delta_time": "5"}, "delta_time is '5', which is not a number"),
        ({"yellow_time": 0}, "yellow_time is 0, which is out of range"),
        ({"max_green": 4}, "less than the min_green of 5 s"),
        ({"sumo_seed": -1}, "sumo_seed is -1"),
        ({"reward_fn": ["queue", "presure"]}, "Did you mean 'pressure'"),
        ({"reward_fn": ["queue"], "reward_weights": [1, 2]}, "one number for each of 1 rewards"),
        ({"reward_weights": [1]}, "needs a list of rewards"),
        ({"virtual_display": (800, 600)}, "virtual_display= is not supported"),
        ({"use_gui": True, "render_mode": "rgb_array"}, "use_gui=True means"),
        ({"additional_sumo_cmd": "--seed 3"}, "Use sumo_seed="),
        ({"additional_sumo_cmd": "--threads 2"}, "'threads', which traffic-rl does not support"),
        ({"additional_sumo_cmd": "--step-lenght 1"}, "Did you mean 'step-length'"),
    ],
)
@pytest.mark.parametrize("constructor", [SumoEnvironment, traffic_rl.parallel_env])
def test_invalid_keyword_is_refused_by_name(constructor, keywords, message, files):
    with pytest.raises(InputError, match=message):
        constructor(**(files | keywords))


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"net_file": "n.net.xml"}, "cannot be combined with a scenario"),
        ({"delta_time": 5, "decision_interval": 5}, "set the same thing"),
        ({"single_agent": True}, "does not take single_agent"),
        ({"fixed_ts": True}, "fixed_ts=True needs"),
        ({"scenario": None}, "Give a scenario"),
    ],
)
def test_conflicting_keywords_are_refused(keywords, message, crossroads):
    with pytest.raises(InputError, match=message):
        traffic_rl.parallel_env(**({"scenario": crossroads} | keywords))
