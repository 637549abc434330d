"""The PettingZoo and Gymnasium adapters conform to their libraries' APIs and to docs/environments.md."""

import inspect
import pickle
from contextlib import closing
from dataclasses import fields
from functools import partial
from itertools import islice

import numpy as np
import pytest
from env_helpers import get_rewards, iter_steps, run_episode
from gymnasium import spaces
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import parallel_api_test, parallel_seed_test
from scenario_helpers import format_program, write_crossroads, write_scenario

import traffic_rl
from traffic_rl.env.config import ENVIRONMENT_OPTIONS
from traffic_rl.env.episode import Episode
from traffic_rl.env.feature_builder import FeatureBuilder
from traffic_rl.env.flat import unflatten
from traffic_rl.env.options import SCENARIO_OPTIONS, TIMING_OPTIONS, LayoutOptions
from traffic_rl.env.reward import RewardWeights, TimeLossReward
from traffic_rl.errors import InputError
from traffic_rl.scenario.catalogue import CATALOGUE
from traffic_rl.seeds import TRAINING_SEEDS
from traffic_rl.simulation.config import SimulationConfig
from traffic_rl.simulation.simulator import Simulation

pytestmark = pytest.mark.filterwarnings("error")


class SumoStateObservation:
    """Observes each signal's state and the seed, as SUMO reports them."""

    def __init__(self, episode):
        self.sumo = episode.simulation.sumo
        self.signal_ids = episode.layout.ids

    @staticmethod
    def space(layout, row):
        return spaces.Tuple([spaces.Text(100), spaces.Text(10)])

    def observe(self):
        seed = self.sumo.simulation.getOption("seed")
        return [(self.sumo.trafficlight.getRedYellowGreenState(signal_id), seed) for signal_id in self.signal_ids]


class ConstantReward:
    def __init__(self, episode, value=(2.5,)):
        self.value = value

    def reward(self):
        return self.value


@pytest.mark.parametrize("name", CATALOGUE)
def test_catalogue_scenario_conforms_and_is_deterministic(name, make_env):
    env = make_env(name, decision_interval=5)
    parallel_api_test(env, 3)
    first_results = list(islice(iter_steps(env, 1), 10))
    second_results = list(islice(iter_steps(env, 1), 10))
    assert data_equivalence(first_results, second_results, exact=True)
    assert env.possible_agents == env.layout.ids
    shared_space = env.observation_space(env.agents[0])
    assert all(env.observation_space(agent) == shared_space for agent in env.agents)
    for observations, *_ in first_results:
        assert all(shared_space.contains(observation) for observation in observations.values())


def test_pettingzoo_checks_pass_on_whole_episodes(crossroads, make_env):
    parallel_api_test(make_env(crossroads))
    parallel_seed_test(lambda: make_env(crossroads))


def test_state_concatenates_observations(make_env):
    env = make_env("arterial", end=30, decision_interval=10)
    for observations, *_ in iter_steps(env, 1):
        state = env.state()
        assert env.state_space.contains(state)
        for row, agent in zip(state.reshape(len(observations), -1), env.possible_agents, strict=True):
            assert data_equivalence(
                spaces.unflatten(env.observation_space(agent), row), observations[agent], exact=True
            )
            assert np.array_equal(env.action_masks()[agent], observations[agent]["action_mask"])


def test_adjacency_of_arterial_links_consecutive_signals(make_env):
    layout = make_env("arterial").layout
    order = np.argsort([model.signal.position[0] for model in layout.signals])
    indices = np.arange(len(order))
    assert np.array_equal(layout.adjacency[np.ix_(order, order)], abs(indices[:, None] - indices) == 1)


@pytest.mark.parametrize("function_name", ["parallel_env", "gym_env", "rllib_env"])
def test_seed_above_sumo_range_selects_reproducible_training_seed(crossroads, function_name):
    with closing(getattr(traffic_rl, function_name)(crossroads)) as env:
        infos = [env.reset(seed=seed)[1] for seed in (2**31 - 1, np.uint32(2**31), 2**70, None, 2**70, None)]
    sumo_seeds = [info.get("C", info)["seed"] for info in infos]
    assert sumo_seeds[0] == 2**31 - 1
    assert all(seed in TRAINING_SEEDS for seed in sumo_seeds[1:])
    assert len(set(sumo_seeds)) == 4
    assert sumo_seeds[2:4] == sumo_seeds[4:]


def test_gymnasium_check_passes_for_one_of_several_signals(make_env, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    with pytest.raises(InputError, match=r"controls one signal.*signals='"):
        traffic_rl.gym_env("arterial")
    signal_id = make_env("arterial").possible_agents[1]
    with closing(traffic_rl.gym_env("arterial", signals=signal_id, end=30)) as env:
        check_env(env)
        assert env.reset(seed=4)[1]["seed"] == 4
        assert env.reset()[1]["seed"] in TRAINING_SEEDS
        assert [env.step(0)[2:4] for _ in range(30)] == [(False, False)] * 29 + [(False, True)]


def test_adapter_returns_arrays_of_episode(make_env):
    env = make_env("arterial", end=60)
    layout = env.layout
    results = run_episode(env, 3)
    env.close()
    with closing(Episode(layout, SimulationConfig(3))) as episode:
        feature_builder = FeatureBuilder(layout)
        time_loss = TimeLossReward(episode)
        feature_builder.build_features(episode.observe())
        for observations, rewards, _, _, infos in results[1:]:
            episode.step(np.array([info["stage"] for info in infos.values()]))
            features = feature_builder.build_features(episode.observe())
            flat = np.stack([observation["observation"] for observation in observations.values()])
            for actual, expected in zip(unflatten(flat, layout.lanes, layout.stages), features[:3], strict=True):
                assert np.array_equal(actual, expected)
            for by_agent in (observations, infos):
                assert np.array_equal([item["action_mask"] for item in by_agent.values()], features.mask)
            assert list(rewards.values()) == time_loss.reward().tolist()
    assert min(rewards.values()) < 0


def test_reset_without_seed_starts_new_reproducible_episode(crossroads, make_env):
    env = make_env(crossroads, observation=SumoStateObservation)
    episodes = [run_episode(env, seed) for seed in (1, None, None, 1, None)]
    sumo_seeds = [int(results[0][0]["C"][1]) for results in episodes]
    assert sumo_seeds == [results[-1][4]["C"]["seed"] for results in episodes]
    assert sumo_seeds[0] == 1
    assert sumo_seeds[1] in TRAINING_SEEDS
    assert sumo_seeds[2] in TRAINING_SEEDS
    assert sumo_seeds[3:] == sumo_seeds[:2]
    assert get_rewards(episodes[0]) != get_rewards(episodes[1]) != get_rewards(episodes[2])
    assert data_equivalence(episodes[:2], episodes[3:], exact=True)


def test_padded_action_is_never_applied(make_env):
    positions = {"a": (-200, 0), "b": (-120, 160), "c": (80, 180), "d": (0, -200), "e": (500, 0), "f": (300, -200)}
    nodes = '<node id="five" x="0" y="0" type="traffic_light"/><node id="T" x="300" y="0" type="traffic_light"/>'
    nodes += "".join(f'<node id="{name}" x="{x}" y="{y}"/>' for name, (x, y) in positions.items())
    streets = [*((end, "five") for end in "abcd"), ("five", "T"), ("e", "T"), ("f", "T")]
    edges = "".join(f'<edge id="{a}{b}" from="{a}" to="{b}"/>' for street in streets for a, b in (street, street[::-1]))
    scenario = write_scenario("s", nodes, edges, '<flow id="f" from="afive" to="Te" end="99" period="5"/>')
    env = make_env(scenario, observation=SumoStateObservation, end=60)
    signal_index = env.layout.ids.index("T")
    padded_action = env.action_space("T").n - 1
    assert env.layout.stage_counts[signal_index] <= padded_action
    env.reset(seed=1)
    signal_states = set()
    while env.agents:
        observations, _, _, _, infos = env.step({"T": padded_action, "five": padded_action})
        signal_states.add(observations["T"][0])
        assert infos["T"]["stage"] == 0
        assert infos["T"]["action_mask"][padded_action] == 0
    assert signal_states == {env.layout.signals[signal_index].stages[0].state}
    assert infos["five"]["stage"] == padded_action


def test_illegal_and_missing_actions_hold_stage(crossroads, make_env):
    env = make_env(crossroads)
    env.reset(seed=1)
    action_sequence = [{"C": 1}] * 5 + [{}, {"C": -1}, {"C": 99}, {"C": np.int8(1)}, {"C": 0}]
    assert [env.step(actions)[4]["C"]["stage"] for actions in action_sequence] == [0] * 8 + [1, 1]


def test_observation_of_buses_queued_on_short_lane_is_within_space(make_env):
    positions = {"W": (-200, 0), "M": (-9, 0), "E": (200, 0), "N": (0, 200), "S": (0, -200)}
    nodes = '<node id="C" x="0" y="0" type="traffic_light"/>'
    nodes += "".join(f'<node id="{name}" x="{x}" y="{y}"/>' for name, (x, y) in positions.items())
    edges = "".join(f'<edge id="{edge}" from="{edge[0]}" to="{edge[1]}"/>' for edge in ("WM", "CE", "NC", "CS"))
    edges += '<edge id="MC" from="M" to="C" length="0.2"/>'
    buses = '<vType id="bus" vClass="bus"/><flow id="f" type="bus" from="WM" to="CE" end="300" period="3"/>'
    env = make_env(write_scenario("s", nodes, edges, buses), max_wait=1000, decision_interval=2)
    lane_index = [zone.lane for zone in env.layout.zones].index("MC_0")
    red_stage = int(env.layout.service[0, :, lane_index].sum(axis=1).argmin())
    env.reset(seed=1)
    while env.agents:
        observations, rewards, *_ = env.step({"C": red_stage})
        assert env.observation_space("C").contains(observations["C"])
    assert rewards["C"] < -20


def test_gridlock_truncates_episode_and_sets_flag(make_env):
    demand = '<trip id="a" depart="0" from="WC" to="CE"><stop lane="WC_0" endPos="100" duration="5000"/></trip>'
    demand += '<trip id="b" depart="5" from="WC" to="CE"/><trip id="c" depart="750" from="NC" to="CS"/>'
    scenario = write_crossroads("s", demand, config='<end value="3000"/>')
    results = run_episode(make_env(scenario, decision_interval=10), 1)
    *_, previous_infos = results[-2]
    *_, terminations, truncations, infos = results[-1]
    assert terminations == {"C": False}
    assert truncations == {"C": True}
    assert infos["C"]["gridlocked"]
    assert not previous_infos["C"]["gridlocked"]
    assert 600 < infos["C"]["time_s"] < 700
    assert infos["C"]["metrics"]["demanded"] == infos["C"]["metrics"]["running"] == 2


def test_sumo_error_truncates_episode_and_sets_flag(make_env):
    invalid_trip = '<trip id="a" depart="20" from="WC" to="CE" departSpeed="13" departPos="190" departLane="7"/>'
    env = make_env(write_crossroads("s", '<trip id="b" depart="0" from="WC" to="CE"/>' + invalid_trip, one_way=True))
    for _ in range(2):
        observations, rewards, _, truncations, infos = run_episode(env, 1)[-1]
        assert truncations["C"]
        assert infos["C"]["crashed"]
        assert "SUMO stopped" in infos["C"]["error"]
        assert env.observation_space("C").contains(observations["C"])
        assert rewards == {"C": 0}
        assert "metrics" not in infos["C"]
        assert Simulation.is_available()


def test_custom_reward_class_is_used_and_validated(crossroads, make_env):
    with closing(make_env(crossroads, reward=ConstantReward)) as env:
        assert get_rewards(run_episode(env, 1)) == [{"C": 2.5}] * 120
    with pytest.raises(InputError, match="one number for each"):
        run_episode(make_env(crossroads, reward=partial(ConstantReward, value=1)), 1)


def test_reward_weights_change_return(make_env):
    returns = []
    for weights in (None, RewardWeights(), RewardWeights(downstream=0, neighbours=0)):
        with closing(make_env("arterial", end=90, reward=weights)) as env:
            returns.append(sum(sum(rewards.values()) for rewards in get_rewards(run_episode(env, 1))))
    assert returns[0] == returns[1] < returns[2] < 0


def test_faults_change_observations_but_not_rewards(crossroads, make_env):
    episodes = []
    for faults in (None, {"missed": 1.0}, {"stuck_off": ["NC_0", "EC_0", "SC_0", "WC_0"]}):
        with closing(make_env(crossroads, faults=faults)) as env:
            episodes.append(run_episode(env, 1))
    without_faults, all_missed, all_stuck_off = episodes
    assert get_rewards(without_faults) == get_rewards(all_missed)
    assert not data_equivalence(without_faults, all_missed)
    assert data_equivalence(all_missed, all_stuck_off)


def test_pickled_copy_has_no_running_episode(crossroads, make_env):
    env = make_env(crossroads)
    expected = run_episode(env, 1)
    env.reset()
    with closing(pickle.loads(pickle.dumps(env))) as copy:
        env.close()
        with pytest.raises(InputError, match="Call reset"):
            copy.step({})
        assert data_equivalence(run_episode(copy, 1), expected)


@pytest.mark.parametrize("function_name", ["parallel_env", "gym_env", "rllib_env"])
def test_factory_declares_every_option_and_rejects_others(function_name):
    factory = getattr(traffic_rl, function_name)
    layout_options = tuple(field.name for field in fields(LayoutOptions))
    assert layout_options == SCENARIO_OPTIONS + TIMING_OPTIONS
    parameters = inspect.signature(factory).parameters
    names = tuple(name for name, parameter in parameters.items() if parameter.kind != parameter.VAR_KEYWORD)
    assert names == ("scenario", *layout_options, *ENVIRONMENT_OPTIONS)
    with pytest.raises(InputError, match="Did you mean 'reward'"):
        factory("junction", rewrd="queue")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"reward": "presure"}, "Did you mean 'pressure'"),
        ({"reward": 3}, "reward= is 3"),
        ({"reward": "queue", "reward_fn": "queue"}, "alias of reward="),
        ({"reward": {"X": "queue"}}, "not a signal"),
        ({"reward": {}}, "no entry for signal 'C'"),
        ({"observation": len}, "observation= is"),
        ({"faults": {"missed": 2}}, "Give 0 to 1"),
        ({"faults": {"mist": 0.1}}, "any of missed"),
        ({"faults": {"stuck_on": "WC"}}, "Did you mean 'WC_0'"),
    ],
)
def test_invalid_option_raises_input_error(crossroads, options, message):
    with pytest.raises(InputError, match=message):
        traffic_rl.parallel_env(crossroads, **options)


def test_invalid_call_raises_input_error(crossroads, make_env):
    env = make_env(crossroads)
    with pytest.raises(InputError, match="Call reset"):
        env.step({"C": 0})
    with pytest.raises(InputError, match="The seed is -1"):
        env.reset(seed=-1)
    env.reset(seed=1)
    with pytest.raises(InputError, match="no agent 'D'"):
        env.step({"D": 0})
    with pytest.raises(InputError, match="index of a stage"):
        env.step({"C": 0.7})
    with pytest.raises(InputError, match="no signal that can be controlled"):
        make_env(write_crossroads("s", one_way=True, additional=format_program((60, "Gr"))))
