"""Training for a number of steps: identical weights, resuming, and the TensorBoard log."""

import itertools
import json
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from safetensors.numpy import load_file
from scenario_helpers import write_crossroads
from tensorboard_helpers import read_scalars

import traffic_rl
from traffic_rl.training.cluster import local_ray
from traffic_rl.training.env_runner_group import SamplingRounds
from traffic_rl.training.settings import Settings

SETTINGS = Settings(batch_size=64, minibatch_size=32, epochs=1)
TRAFFIC_TAGS = {"hourly_return", "loss_rate", "simulated_s", "validation_delay_s", "best_validation_delay_s"}
LOSS_TAGS = {"learning_rate", "total_loss", "value_loss"}
POLICY_GRADIENT_TAGS = {"policy_loss", "entropy", "kl"}


@pytest.fixture(scope="module", autouse=True)
def two_cpu_ray(tmp_path_factory):
    tmp_path_factory.getbasetemp()  # Otherwise it is created in Ray's temporary directory, and deleted with it.
    with local_ray(2):
        yield


@pytest.fixture
def local_sampling(monkeypatch):
    """Sample in this process, because a remote worker takes seconds to start."""
    monkeypatch.setattr("traffic_rl.api.train.resolve_cluster_worker_count", lambda _: 0)


class ReversedSet(set):
    """Stands in for another ``PYTHONHASHSEED``."""

    def __iter__(self):
        return reversed(list(super().__iter__()))


def speed_up_clock(monkeypatch):
    """Make a minute pass between any two readings of the clock by the loop and the trainers."""
    clock = SimpleNamespace(monotonic=itertools.count(10**9, 60).__next__)
    for module_name in ("loop", "multi_agent_trainer"):
        monkeypatch.setattr(f"traffic_rl.training.{module_name}.time", clock)


def load_checkpoint(result):
    return load_file(result.folder / "checkpoint.safetensors")


def assert_identical(first_result, second_result):
    first_state = load_checkpoint(first_result)
    assert np.all(first_state["score_weight/step"] > 1)
    np.testing.assert_equal(load_checkpoint(second_result), first_state)
    pd.testing.assert_frame_equal(
        first_result.progress.drop(columns="wall_s"), second_result.progress.drop(columns="wall_s"), check_exact=True
    )


def assert_linear_decay(progress, initial_rate):
    expected_rates = initial_rate * (1 - progress.decisions.shift() / progress.decisions.iloc[-1])
    updates = progress.learning_rate.notna()
    np.testing.assert_allclose(progress.learning_rate[updates], expected_rates[updates], rtol=1e-5)


def assert_log_matches_progress(result, expected_tags):
    scalars = read_scalars(result.folder / "tensorboard")
    assert set(scalars) == expected_tags
    for tag, points in scalars.items():
        expected_points = result.progress[["decisions", tag]].dropna().drop_duplicates("decisions")
        np.testing.assert_allclose(points, expected_points.to_numpy(float), rtol=1e-6)


@pytest.mark.slow
def test_ppo_with_two_workers_gives_identical_weights(monkeypatch):
    options = {"steps": 4000, "workers": 2, "start": "scratch", "end": 100, "settings": SETTINGS}
    first_result = traffic_rl.train("arterial", out="first", **options)
    speed_up_clock(monkeypatch)
    assert_identical(first_result, traffic_rl.train("arterial", out="second", **options))

    progress = first_result.progress
    assert progress.decisions.iloc[-1] == 4000
    updates = progress.learning_rate.notna()
    assert_linear_decay(progress, SETTINGS.learning_rate)
    assert updates.sum() > progress.validation_delay_s.count()  # Some batches were sampled during an update.
    assert (progress.kl[updates] > 0).all()
    assert (progress.hourly_return[updates] <= -3600 * progress.loss_rate[updates]).all()  # It adds neighbours' loss.
    assert_log_matches_progress(first_result, TRAFFIC_TAGS | LOSS_TAGS | POLICY_GRADIENT_TAGS)


@pytest.mark.usefixtures("local_sampling")
@pytest.mark.parametrize(("algo", "per_signal"), [("ppo", True), ("appo", False), ("dqn", False)])
def test_weights_depend_on_neither_clock_nor_set_order(algo, per_signal, monkeypatch):
    settings = Settings(batch_size=64, epochs=1) if algo == "appo" else SETTINGS
    options = {"steps": 260, "algo": algo, "per_signal": per_signal, "end": 40, "settings": settings}
    first_result = traffic_rl.train("arterial", out="first", **options)
    speed_up_clock(monkeypatch)
    for module_name in ("env.multi_agent_episode", "utils.replay_buffers.multi_agent_episode_buffer"):
        monkeypatch.setattr(f"ray.rllib.{module_name}.set", ReversedSet, raising=False)
    assert_identical(first_result, traffic_rl.train("arterial", out="second", **options))
    assert first_result.progress.decisions.iloc[-1] == 260
    assert_linear_decay(first_result.progress, settings.learning_rate)
    policy_tags = set() if algo == "dqn" else POLICY_GRADIENT_TAGS
    assert_log_matches_progress(first_result, TRAFFIC_TAGS | LOSS_TAGS | policy_tags)


@pytest.mark.usefixtures("local_sampling")
def test_seed_changes_weights():
    options = {"steps": 200, "end": 40, "settings": SETTINGS}
    states = [load_checkpoint(traffic_rl.train("junction", seed=seed, **options)) for seed in (0, 1)]
    assert not np.array_equal(states[0]["score_weight"], states[1]["score_weight"])


@pytest.mark.usefixtures("local_sampling")
def test_resumed_run_reaches_same_step_count_and_logs_each_point_once():
    options = {"steps": 600, "end": 60, "settings": SETTINGS, "out": "out"}

    def interrupt_halfway(task_name, completed, total, detail):
        if completed >= total / 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt, match="--resume"):
        traffic_rl.train("junction", progress=interrupt_halfway, **options)
    interrupted_progress = pd.read_csv("out/progress.csv")
    assert 300 <= interrupted_progress.decisions.iloc[-1] < 600

    result = traffic_rl.train("junction", resume=True, **options)
    pd.testing.assert_frame_equal(result.progress[: len(interrupted_progress)], interrupted_progress)
    assert result.progress.decisions.iloc[-1] == 600
    assert result.progress.validation_delay_s.notna().iloc[-1]
    assert_log_matches_progress(result, TRAFFIC_TAGS | LOSS_TAGS | POLICY_GRADIENT_TAGS)
    provenance = json.loads(Path("out/training.json").read_text())
    assert (provenance["steps"], provenance.get("minutes")) == (600, None)

    pd.testing.assert_frame_equal(traffic_rl.train("junction", resume=True, **options).progress, result.progress)
    with pytest.raises(traffic_rl.InputError, match="begun with other 'components'"):
        traffic_rl.train("junction", resume=True, rllib={"grad_clip": 2}, **options)


@pytest.mark.usefixtures("local_sampling")
def test_scenario_without_decisions_is_rejected():
    with pytest.raises(traffic_rl.InputError, match="cannot reach 100 steps"):
        traffic_rl.train(write_crossroads("roads"), steps=100, end=20, min_green=30, settings=SETTINGS)


def test_round_results_are_in_worker_order_without_lost_workers():
    healthy_ids = [1, 2, 3]
    arrivals = iter([[(3, "third")], [], [(1, "first")]])

    def fetch_arrival(**_):
        healthy_ids[:] = [1, 3]
        return next(arrivals)

    group = SimpleNamespace(
        num_remote_workers=lambda: 3,
        healthy_worker_ids=lambda: list(healthy_ids),
        foreach_env_runner_async=lambda *_, **__: None,
        fetch_ready_async_reqs=fetch_arrival,
    )
    rounds = SamplingRounds(SimpleNamespace(env_runner_group=group, restore_env_runners=lambda _: []))
    assert rounds.collect_round(repr) == ["first", "third"]
