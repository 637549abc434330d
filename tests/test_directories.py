"""Locks on output directories, storage errors, and cleanup after a stop signal."""

import errno
import os
import resource
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

import pytest

from traffic_rl.cli import COMMANDS
from traffic_rl.errors import InputError
from traffic_rl.output_paths import (
    TemporaryDirectory,
    create_output_directory,
    manage_directories,
    resolve_output_directory,
    write_atomically,
)
from traffic_rl.scenario.config import load_scenario
from traffic_rl.training.resume import find_resumable_directory
from traffic_rl.training.scenario_sampler import ensure_random_network

LOCK_HOLDER = """
import sys
from traffic_rl.output_paths import manage_directories, create_output_directory

@manage_directories
def hold_lock():
    print(create_output_directory("out", ""), flush=True)
    sys.stdin.read()

hold_lock()
"""
POOL_COMMAND = """
import pathlib, time
from traffic_rl.output_paths import TemporaryDirectory, manage_directories, create_output_directory
from traffic_rl.process_pool import ProcessPool

def run_task(_state, _task):
    with TemporaryDirectory():
        pathlib.Path("started").touch()
        time.sleep(60)

@manage_directories
def run_command():
    create_output_directory("out", "")
    with TemporaryDirectory(), ProcessPool(None, 1, preload=int) as pool:
        pool.map_tasks(run_task, [0])

run_command()
"""
create_locked_directory = manage_directories(create_output_directory)


@contextmanager
def limit_file_size(byte_count):
    """Make larger writes run_failing_command, as on a full disk, also for root."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (byte_count, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_directory_is_locked_until_its_process_is_killed():
    resume = manage_directories(lambda: find_resumable_directory("out", "training.json", {"scenarios": []}, ()))
    with subprocess.Popen([sys.executable, "-c", LOCK_HOLDER], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline() == b"out\n"
        with pytest.raises(InputError, match="out is in use by another traffic-rl command"):
            create_locked_directory("out", "")
        assert os.listdir("out") == []
        Path("out/training.json").write_text("{}")
        with pytest.raises(InputError, match="out is in use by another traffic-rl command"):
            resume()
        holder.kill()
    assert resume() == Path("out")


def test_nested_command_shares_the_lock_and_a_failure_removes_only_new_directories():
    @manage_directories
    def run_failing_command(out):
        resolve_output_directory(out, "")
        assert create_locked_directory(out, "").is_dir()
        raise KeyError

    Path("existing").mkdir()
    for out in ("new", "existing", "new/parent/out", "existing/parent/out", None):
        with pytest.raises(KeyError):
            run_failing_command(out)
    assert os.listdir() == ["existing"]
    assert os.listdir("existing") == []


def test_default_directories_are_distinct():
    assert len({create_locked_directory(None, "label") for _ in range(3)}) == 3


@pytest.mark.parametrize("name", sorted(set(COMMANDS) - {"scenarios"}))
def test_every_command_checks_the_temporary_directory_before_its_input(name, monkeypatch):
    command = getattr(import_module(f"traffic_rl.api.{name}"), name)
    monkeypatch.setattr(tempfile, "tempdir", "missing")
    with pytest.raises(InputError, match=r"temporary directory missing: No such file.*set TMPDIR"):
        if name == "build":
            command(net="no-such-input")
        else:
            command("no-such-input")


@pytest.mark.parametrize("reserve_directory", [create_output_directory, resolve_output_directory])
@pytest.mark.parametrize("out", ["out", None])
def test_output_directory_without_space_is_rejected_before_any_work(reserve_directory, out):
    with pytest.raises(InputError, match=r"Cannot write to .*: File too large. Give --out"), limit_file_size(10**6):
        reserve_directory(out, "label")


def test_disk_that_fills_during_a_command_is_named():
    @manage_directories
    def write_table():
        with write_atomically(create_output_directory("out", "") / "table.csv"):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with pytest.raises(InputError, match=r"Cannot write to out/table.csv: No space left on device"):
        write_table()


def test_truncated_temporary_file_is_attributed_to_the_full_disk():
    directory = TemporaryDirectory()
    with pytest.raises(InputError, match="Cannot write to the temporary directory"), limit_file_size(10**5), directory:
        raise InputError("tripinfo.xml is not XML")
    assert not Path(directory.name).exists()


@pytest.mark.parametrize(
    ("signal_number", "expected_status"), [(signal.SIGINT, -signal.SIGINT), (signal.SIGTERM, 128 + signal.SIGTERM)]
)
def test_stop_signal_leaves_no_temporary_directory(signal_number, expected_status, tmp_path):
    (temporary_root := tmp_path / "temporary").mkdir()
    with subprocess.Popen(
        [sys.executable, "-c", POOL_COMMAND],
        env={**os.environ, "TMPDIR": str(temporary_root)},
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job inherits SIG_IGN.
    ) as process:
        while not Path("started").exists():
            assert process.poll() is None
            time.sleep(0.02)
        assert len(list(temporary_root.rglob("traffic-rl-*"))) == 3
        os.killpg(process.pid, signal_number)
    assert process.returncode == expected_status
    assert os.listdir(temporary_root) == []
    assert not Path("out").exists()


def test_generated_network_needs_no_cache_directory():
    Path(".cache").touch()
    assert load_scenario(ensure_random_network(0)).network.signals
