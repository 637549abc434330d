"""The dispatch loop that distributes tasks, such as episodes, over the workers of any backend."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol


class TaskLost:
    """Replaces the result of a task whose worker was lost. `dispatch_tasks` submits that task again."""


class WorkerBackend[Task, Result](Protocol):
    """Workers that each run one task at a time: local processes, Ray tasks or RLlib's env runners."""

    def count_free_workers(self) -> int:
        """Return how many tasks may be submitted now. Called once per round, before that round's submissions."""

    def submit_task(self, index: int, task: Task) -> None:
        """Start `task` on a free worker. `wait_for_results` reports its result under `index`."""

    def wait_for_results(self) -> Iterable[tuple[int, Result | TaskLost]]:
        """Block until a task ends, and return the index and result of each ended task: none after a timeout."""


def dispatch_tasks[Task, Result](
    backend: WorkerBackend[Task, Result], tasks: Sequence[Task]
) -> Iterator[tuple[int, Result]]:
    """Run `tasks` on `backend`, lowest index first, and yield each index and result in order of completion."""
    pending_indices = list(range(len(tasks)))  # A min-heap.
    unfinished_count = len(tasks)
    while unfinished_count:
        for _ in range(min(backend.count_free_workers(), len(pending_indices))):
            index = heapq.heappop(pending_indices)
            backend.submit_task(index, tasks[index])
        for index, result in backend.wait_for_results():
            if isinstance(result, TaskLost):
                heapq.heappush(pending_indices, index)
            else:
                unfinished_count -= 1
                yield index, result
