"""Worker processes without Ray: for parallel episodes, and for a second simulation beside the current process's."""

import gc
import os
import pickle
import signal
import sys
import tempfile
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack
from functools import partial
from typing import Self, cast, override

from loky import BrokenProcessPool, ProcessPoolExecutor, cpu_count
from loky.backend.reduction import dumps

from traffic_rl.dispatch import WorkerBackend, dispatch_tasks
from traffic_rl.errors import InputError, SimulationError
from traffic_rl.output_paths import TemporaryDirectory
from traffic_rl.simulation.simulator import load_libsumo

MAX_WORKERS = 512
SINGLE_THREAD_ENVIRONMENT = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
# loky would replace a worker whose memory grows, and the replacement would have no state.
_WORKER_ENVIRONMENT = {**SINGLE_THREAD_ENVIRONMENT, "LOKY_MAX_MEMORY_LEAK_SIZE": "1e15"}
_PARENT_POLL_INTERVAL_S = 1
_CRASH_MESSAGE = "SUMO's process crashed or was killed."

_worker_state: object = None
"""In a worker process: the `state` of its `WorkerProcess`."""


def resolve_worker_count(workers: int | None) -> int:
    """Validate and return `workers`. For None, return the number of cores that this process may use."""
    if workers is not None and not 1 <= workers <= MAX_WORKERS:
        raise InputError(f"--workers is {workers}. Give 1 to {MAX_WORKERS}.")
    return workers or int(cpu_count())


class WorkerProcess[State]:
    """A child process that owns a copy of `state`. It needs no ``__main__`` guard and exits with its parent.

    Functions and arguments are serialized with cloudpickle, so lambdas work. The process's temporary files are in a
    directory that `close` removes, so none remain if it is killed or crashes.
    """

    def __init__(self, state: State) -> None:
        self._temporary_directory = TemporaryDirectory(ignore_cleanup_errors=True)
        self._executor = ProcessPoolExecutor(
            1, initializer=_initialize_child, initargs=(os.getpid(),), env=_WORKER_ENVIRONMENT
        )
        try:
            self._executor.submit(_set_worker_state, state, self._temporary_directory.name)
        except BaseException:
            self.close(kill=True)
            raise

    def submit_call[*Arguments, Result](
        self, function: Callable[[State, *Arguments], Result], *arguments: *Arguments
    ) -> Future[Result]:
        """Start ``function(state, *arguments)`` in the process, and return its future."""
        future: Future[Result] = self._executor.submit(_call_with_state, function, arguments)
        return future

    def call_function[*Arguments, Result](
        self, function: Callable[[State, *Arguments], Result], *arguments: *Arguments
    ) -> Result:
        """Return ``function(state, *arguments)``, run in the process. Raise `SimulationError` if it crashes."""
        try:
            return self.submit_call(function, *arguments).result()
        except BrokenProcessPool:
            raise SimulationError(_CRASH_MESSAGE) from None

    def close(self, kill: bool = False) -> None:
        """Stop the process: immediately with `kill`, and otherwise after its pending calls."""
        try:
            self._executor.shutdown(kill_workers=kill)
        finally:
            self._temporary_directory.cleanup()


class ProcessPool[State]:
    """A context manager for worker processes that start on first use, and that run each task in a new fork.

    Args:
        state: The first argument of every task. It is sent to each worker once.
        worker_count: The maximum number of workers. None means one per core.
        preload: Called in the worker before each fork, to load what every task would otherwise load again.
    """

    def __init__(
        self, state: State, worker_count: int | None = None, preload: Callable[[], object] = load_libsumo
    ) -> None:
        self._state = state
        self._preload = preload
        self.worker_count = resolve_worker_count(worker_count)
        self._workers: list[WorkerProcess[State]] = []
        self._idle_workers: list[WorkerProcess[State]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with ExitStack() as stack:  # An interrupt while one worker closes must not skip the others.
            for worker in self._workers:
                stack.callback(worker.close, kill=worker not in self._idle_workers)

    def acquire_worker(self) -> WorkerProcess[State]:
        """Return an idle worker, or start a new one. It is killed on exit unless `release_worker` receives it."""
        if self._idle_workers:
            return self._idle_workers.pop()
        self._workers.append(WorkerProcess(self._state))
        return self._workers[-1]

    def release_worker(self, worker: WorkerProcess[State]) -> None:
        """Mark `worker` as idle."""
        self._idle_workers.append(worker)

    def run_tasks[Task, Result](
        self, function: Callable[[State, Task], Result], tasks: Sequence[Task]
    ) -> Iterator[tuple[int, Result | SimulationError]]:
        """Yield each task's index and ``function(state, task)``, in order of completion.

        A crash of SUMO affects only its own task, whose result is then a `SimulationError`.
        """
        backend: _PoolBackend[State, Task, Result] = _PoolBackend(self, partial(_run_in_fork, self._preload, function))
        return dispatch_tasks(backend, tasks)

    def map_tasks[Task, Result](self, function: Callable[[State, Task], Result], tasks: Sequence[Task]) -> list[Result]:
        """Return ``function(state, task)`` for each task, in order. Raise `SimulationError` if one crashes."""
        results = {}
        for index, result in self.run_tasks(function, tasks):
            if isinstance(result, SimulationError):
                raise result
            results[index] = result
        return [results[index] for index in range(len(tasks))]


class _PoolBackend[State, Task, Result](WorkerBackend[Task, Result | SimulationError]):
    """The running tasks of one call of `ProcessPool.run_tasks`."""

    def __init__(self, pool: ProcessPool[State], function: Callable[[State, Task], Result]) -> None:
        self._pool = pool
        self._function = function
        self._running: dict[Future[Result], tuple[WorkerProcess[State], int]] = {}

    @override
    def count_free_workers(self) -> int:
        return self._pool.worker_count - len(self._running)

    @override
    def submit_task(self, index: int, task: Task) -> None:
        worker = self._pool.acquire_worker()
        self._running[worker.submit_call(self._function, task)] = worker, index

    @override
    def wait_for_results(self) -> Iterator[tuple[int, Result | SimulationError]]:
        for future in wait(self._running, return_when=FIRST_COMPLETED).done:
            worker, index = self._running.pop(future)
            error = future.exception()
            if isinstance(error, BrokenProcessPool):
                worker.close(kill=True)
                yield index, SimulationError(_CRASH_MESSAGE)
            else:
                self._pool.release_worker(worker)
                yield index, error if isinstance(error, SimulationError) else future.result()


def _run_in_fork[State, Task, Result](
    preload: Callable[[], object], function: Callable[[State, Task], Result], state: State, task: Task
) -> Result:
    """Return ``function(state, task)``, run in a fork, so that a worker's earlier tasks cannot affect the result."""
    preload()
    gc.freeze()  # Otherwise the child's garbage collector would write to, and so copy, every memory page.
    read_descriptor, write_descriptor = os.pipe()
    parent_pid = os.getpid()
    child_pid = os.fork()
    if child_pid == 0:
        try:
            _initialize_child(parent_pid)
            response = _capture_result(function, state, task)
            sys.stdout.flush()  # `os._exit` would discard what a user's controller has printed.
            with open(write_descriptor, "wb") as pipe:
                pipe.write(dumps(response))
        finally:
            os._exit(0)
    os.close(write_descriptor)
    with open(read_descriptor, "rb") as pipe:
        payload = pipe.read()
    os.waitpid(child_pid, 0)
    if not payload:
        raise SimulationError(_CRASH_MESSAGE)
    response = pickle.loads(payload)
    if isinstance(response, Exception):
        raise response
    return cast(Result, response)


def _capture_result[State, Task, Result](
    function: Callable[[State, Task], Result], state: State, task: Task
) -> Result | Exception:
    """Return the result or the exception. An unexpected one gets its traceback as a note, which survives pickling."""
    try:
        return function(state, task)
    except Exception as error:
        if not isinstance(error, InputError | SimulationError):
            error.add_note(traceback.format_exc())
        return error


def _initialize_child(parent_pid: int) -> None:
    """Ignore Ctrl-C, which the parent handles, and exit when the parent does."""

    def wait_for_parent_exit() -> None:
        while os.getppid() == parent_pid:
            time.sleep(_PARENT_POLL_INTERVAL_S)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait_for_parent_exit, daemon=True).start()


def _set_worker_state(state: object, temporary_directory: str) -> None:
    global _worker_state
    tempfile.tempdir = temporary_directory
    _worker_state = state


def _call_with_state[Result](function: Callable[..., Result], arguments: tuple[object, ...]) -> Result:
    return function(_worker_state, *arguments)
