"""Subprocesses for tests, and simulated machines: Linux namespaces on a network with no external route."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pandas as pd
import pytest

TIMEOUT_S = 180


def wait_until(condition, process=None):
    """Poll `condition` until it is truthy, and return its value. Fail if `process` exits first."""
    deadline_s = time.monotonic() + TIMEOUT_S
    while not (value := condition()):
        assert process is None or process.poll() is None or condition(), process.log_path.read_text()
        assert time.monotonic() < deadline_s
        time.sleep(0.1)
    return value


def count_iterations(output_directory):
    path = Path(output_directory, "progress.csv")
    return len(pd.read_csv(path)) if path.exists() else 0


def find_processes(working_directory):
    """Return the ids of the processes that were started in `working_directory`, and of their descendants."""
    pids = []
    for link in Path("/proc").glob("[0-9]*/cwd"):
        with suppress(OSError):
            if link.readlink() == working_directory:
                pids.append(int(link.parent.name))
    return pids


def find_ray_directories(pids, proc_directory="/proc"):
    """Return the temporary directories of the Ray processes in `pids`, which remain if those are killed."""
    paths = set()
    for pid in pids:
        with suppress(OSError):
            paths.update(re.findall(rb"/tmp/ray-\w+", Path(proc_directory, str(pid), "cmdline").read_bytes()))
    return {Path(path.decode()) for path in paths}


class Workspace:
    """Starts processes with `directory` as their working and home directory. `close` kills all of them."""

    command_prefix = ()

    def __init__(self, directory):
        self.directory = directory
        self._processes = []
        directory.mkdir(parents=True)

    def start_process(self, *command, **variables):
        """Start `command` with the extra environment `variables`. Its output goes to the result's ``log_path``."""
        search_path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
        environment = {**os.environ, "PATH": search_path, "HOME": str(self.directory), **variables}
        log_path = self.directory.with_name(f"{self.directory.name}-{len(self._processes)}.log")
        with log_path.open("w") as stream:
            process = subprocess.Popen(
                [*self.command_prefix, *map(str, command)],
                cwd=self.directory,
                env=environment,
                stdout=stream,
                stderr=stream,
                start_new_session=True,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background shell ignores SIGINT.
            )
        process.log_path = log_path
        self._processes.append(process)
        return process

    def run_command(self, *command, expected_status=0, **variables):
        """Run `command` to its end, check its exit status, and return its output."""
        process = self.start_process(*command, **variables)
        assert process.wait(TIMEOUT_S) == expected_status, process.log_path.read_text()
        return process.log_path.read_text()

    def close(self):
        for pid in find_processes(self.directory):
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        for process in self._processes:
            process.kill()
            process.wait()


class Machine(Workspace):
    """A workspace with separate network, mount and PID namespaces, as a container has."""

    def __init__(self, directory):
        namespace_flags = ["--net", "--mount", "--pid"]
        unshare = ["unshare", *namespace_flags, "--fork", "--mount-proc", "--kill-child"]
        try:
            subprocess.run([*unshare, "ip", "link", "add", "type", "veth"], check=True, capture_output=True)
        except OSError, subprocess.CalledProcessError:
            pytest.skip("Namespaces cannot be created here.")
        super().__init__(directory)
        self._unshare_process = subprocess.Popen(
            [*unshare, "sh", "-c", "echo; exec sleep 3600"], stdout=subprocess.PIPE
        )
        with self._unshare_process.stdout:
            self._unshare_process.stdout.readline()
        unshare_pid = self._unshare_process.pid
        self.pid = int(Path(f"/proc/{unshare_pid}/task/{unshare_pid}/children").read_text())
        self.command_prefix = ("nsenter", f"--target={self.pid}", *namespace_flags, f"--wd={directory}")
        self.run_shell("ip link set lo up")

    def run_shell(self, script):
        return self.run_command("sh", "-ec", script)

    def connect_to_bridge(self, hub, host_id):
        """Connect this machine to the bridge on the machine `hub`, with the address 10.77.0.`host_id`."""
        veth_command = f"ip link add eth0 netns {self.pid} type veth peer to{host_id} netns {hub.pid}"
        subprocess.run(veth_command.split(), check=True)
        hub.run_shell(f"ip link show br0 || ip link add br0 up type bridge; ip link set to{host_id} master br0 up")
        self.run_shell(
            f"ip address add 10.77.0.{host_id}/24 dev eth0; ip link set eth0 up; ip route add default dev eth0"
        )

    def close(self):
        """Kill all processes at once, as in a power failure."""
        if self._unshare_process.poll() is not None:
            return
        proc_directory = Path(f"/proc/{self.pid}/root/proc")
        ray_directories = find_ray_directories([path.name for path in proc_directory.glob("[0-9]*")], proc_directory)
        self._unshare_process.kill()
        self._unshare_process.wait()
        wait_until(lambda: not proc_directory.exists())
        super().close()
        for directory in ray_directories:
            shutil.rmtree(directory, ignore_errors=True)
