"""The dispatch loop, on a backend that completes its oldest task at each wait."""

from traffic_rl.dispatch import TaskLost, dispatch_tasks


class FakeBackend:
    """Doubles each task, on two workers. The first attempt of each task in `lost_indices` is lost."""

    def __init__(self, lost_indices=()):
        self.lost_indices = set(lost_indices)
        self.running = []
        self.submitted_indices = []
        self.max_running_count = 0

    def count_free_workers(self):
        return 2 - len(self.running)

    def submit_task(self, index, task):
        self.running.append((index, task))
        self.submitted_indices.append(index)
        self.max_running_count = max(self.max_running_count, len(self.running))

    def wait_for_results(self):
        index, task = self.running.pop(0)
        if index in self.lost_indices:
            self.lost_indices.remove(index)
            return [(index, TaskLost())]
        return [(index, 2 * task)]


def test_tasks_use_all_free_workers_and_no_more():
    backend = FakeBackend()
    assert list(dispatch_tasks(backend, [5, 6, 7])) == [(0, 10), (1, 12), (2, 14)]
    assert backend.max_running_count == 2


def test_lost_task_is_resubmitted_before_later_tasks():
    backend = FakeBackend(lost_indices=[0])
    assert list(dispatch_tasks(backend, [5, 6, 7])) == [(1, 12), (0, 10), (2, 14)]
    assert backend.submitted_indices == [0, 1, 0, 2]


def test_empty_task_list_does_not_wait():
    assert list(dispatch_tasks(FakeBackend(), [])) == []
