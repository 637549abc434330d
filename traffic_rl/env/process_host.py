"""Selects the process that simulates an environment.

libsumo supports one simulation per process, so each further simulation runs in a subprocess.
"""

import multiprocessing
import os
import weakref
from collections.abc import Callable
from typing import override

from traffic_rl.env.config import EnvConfig
from traffic_rl.env.episode_driver import EpisodeDriver
from traffic_rl.errors import SimulationError
from traffic_rl.process_pool import WorkerProcess
from traffic_rl.simulation.simulator import Simulation

_inherited_resources: list[object] = []
"""In a forked process: the parent's drivers and workers, which must be neither closed nor garbage-collected here."""


class ProcessHost:
    """Calls the methods of an `EpisodeDriver`, in this process or in a worker process.

    It is closed when it is garbage-collected. A copy of it has no running episode, nor has a fork.
    """

    def __init__(self, config: EnvConfig) -> None:
        self._config = config
        self._driver = EpisodeDriver(config)
        self._worker: WorkerProcess[EpisodeDriver] | None = None
        self._finalizer: Callable[[], object] | None = None
        self._owner_pid = os.getpid()

    @override
    def __reduce__(self) -> tuple[type[ProcessHost], tuple[EnvConfig]]:
        return ProcessHost, (self._config,)

    @property
    def is_open(self) -> bool:
        return self._finalizer is not None and self._owner_pid == os.getpid()

    def start_simulation[Result, *Arguments](
        self, method: Callable[[EpisodeDriver, *Arguments], Result], *arguments: *Arguments
    ) -> Result:
        """Call a `method` that starts a simulation. A worker is reused for later episodes, unless they are isolated."""
        if self._worker is None or self._config.isolated or not self.is_open:
            self.close()
            self._owner_pid = os.getpid()
            self._driver = EpisodeDriver(self._config)
            if Simulation.is_available() and not self._config.isolated:
                self._finalizer = weakref.finalize(self, _close_resource, self._driver, self._owner_pid)
            else:
                self._worker = _start_worker(self._driver)
                self._finalizer = weakref.finalize(self, _close_resource, self._worker, self._owner_pid)
        try:
            return self.call_driver(method, *arguments)
        except BaseException:
            self.close()
            raise

    def call_driver[Result, *Arguments](
        self, method: Callable[[EpisodeDriver, *Arguments], Result], *arguments: *Arguments
    ) -> Result:
        """Call `method` on the driver of the running simulation. A `SimulationError` closes the host."""
        try:
            if self._worker:
                return self._worker.call_function(method, *arguments)
            return method(self._driver, *arguments)
        except SimulationError:
            self.close()
            raise

    def close(self) -> None:
        finalizer = self._finalizer
        self._finalizer = None
        self._worker = None
        if finalizer:
            finalizer()


def _start_worker(driver: EpisodeDriver) -> WorkerProcess[EpisodeDriver]:
    """Start a worker, even from a daemonic process, such as a worker of a vector environment.

    `multiprocessing` forbids that because the child would be orphaned, but a `WorkerProcess` exits with its parent.
    """
    process = multiprocessing.current_process()
    is_daemon = process.daemon
    process.daemon = False
    try:
        return WorkerProcess(driver)
    finally:
        process.daemon = is_daemon


def _close_resource(resource: EpisodeDriver | WorkerProcess[EpisodeDriver], owner_pid: int) -> None:
    """Close `resource` if this process created it. In a fork, that would remove the files of the parent's episode."""
    if owner_pid == os.getpid():
        resource.close()
    else:
        _inherited_resources.append(resource)
