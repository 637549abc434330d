"""Several environments in one process, and the release of their resources."""

import os
import signal
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

import pytest
from env_helpers import iter_steps, run_episode
from gymnasium.utils.env_checker import data_equivalence

import traffic_rl
from traffic_rl.simulation.simulator import Simulation


class ResourceUsage(NamedTuple):
    resident_bytes: int
    file_descriptor_count: int
    temporary_entry_count: int


@pytest.fixture
def temporary_directory(tmp_path, monkeypatch):
    """An empty directory that receives the temporary files of this process and of its children."""
    directory = tmp_path / "temporary"
    directory.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(directory))
    monkeypatch.setenv("TMPDIR", str(directory))
    return directory


def list_worker_pids():
    """Return the set of ids of this process's worker processes."""
    pids = set()
    for directory in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            is_child = f"PPid:\t{os.getpid()}\n".encode() in (directory / "status").read_bytes()
            if is_child and b"popen_loky" in (directory / "cmdline").read_bytes():
                pids.add(int(directory.name))
    return pids


def test_interleaved_episodes_equal_sequential_episodes(crossroads, make_env, temporary_directory):
    initial_pids = list_worker_pids()
    first_env = make_env("arterial", end=120)
    second_env = traffic_rl.parallel_env(crossroads, reward=lambda ts: -ts.get_total_queued())
    sequential = []
    for env, seed in ((first_env, 1), (second_env, 2)):
        with closing(env):
            sequential.append(run_episode(env, seed))
            assert list_worker_pids() == initial_pids
    result_pairs = list(zip(iter_steps(first_env, 1), iter_steps(second_env, 2), strict=True))
    interleaved = [list(results) for results in zip(*result_pairs, strict=True)]
    assert data_equivalence(interleaved, sequential, exact=True)
    assert len(list_worker_pids() - initial_pids) == 1
    first_env.close()
    del env, second_env  # Garbage-collected without a call to close().
    assert list_worker_pids() == initial_pids
    assert not list(temporary_directory.iterdir())


def test_garbage_collected_env_releases_simulator(crossroads, temporary_directory):
    env = traffic_rl.parallel_env(crossroads, reward="queue")
    env.reset()
    assert not Simulation.is_available()
    del env
    assert Simulation.is_available()
    assert not list(temporary_directory.iterdir())


def test_worker_crash_does_not_affect_other_env(crossroads, make_env, temporary_directory):
    initial_pids = list_worker_pids()
    isolated_env = make_env(crossroads, isolated=True)
    other_env = make_env(crossroads)
    isolated_env.reset(seed=1)
    expected = run_episode(other_env, 1)
    steps = iter_steps(other_env, 1)
    reset_result = next(steps)
    (worker_pid,) = list_worker_pids() - initial_pids
    os.kill(worker_pid, signal.SIGKILL)
    *_, truncations, infos = isolated_env.step({})
    assert truncations["C"]
    assert infos["C"]["crashed"]
    assert not isolated_env.agents
    assert data_equivalence([reset_result, *steps], expected, exact=True)
    other_env.close()
    assert list_worker_pids() == initial_pids
    assert not list(temporary_directory.iterdir())
    assert data_equivalence(run_episode(isolated_env, 1), expected, exact=True)


def test_evaluate_runs_while_env_is_open(crossroads, make_env):
    env = make_env(crossroads)
    expected = run_episode(env, 1)
    steps = iter_steps(env, 1)
    first_results = [next(steps) for _ in range(50)]
    assert traffic_rl.evaluate(crossroads, "fixed,greedy", 1, workers=1).episodes.arrived.min() > 0
    assert data_equivalence([*first_results, *steps], expected, exact=True)


def test_repeated_episodes_leak_no_memory_or_files(crossroads, make_env, temporary_directory):
    env = make_env(crossroads, end=40, decision_interval=10, reward="diff-waiting-time")

    def measure_usage_after(episode_count):
        for _ in range(episode_count):
            run_episode(env)
        resident_pages = int(Path("/proc/self/statm").read_text().split()[1])
        return ResourceUsage(
            resident_bytes=resident_pages * os.sysconf("SC_PAGE_SIZE"),
            file_descriptor_count=len(os.listdir("/proc/self/fd")),
            temporary_entry_count=len(list(temporary_directory.iterdir())),
        )

    initial = measure_usage_after(20)
    final = measure_usage_after(200)
    assert final.resident_bytes - initial.resident_bytes < 4e6
    assert final.file_descriptor_count <= initial.file_descriptor_count
    assert final.temporary_entry_count == initial.temporary_entry_count == 1
