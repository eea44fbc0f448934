import itertools
import time
from concurrent.futures import Executor, Future, ThreadPoolExecutor

import pytest

from lights_out.model import _budget
from lights_out.model._budget import Budget, OutOfTime


class Stalled(Executor):
    """Finishes its first task only."""

    def __init__(self):
        self.futures = []

    def submit(self, function, task):
        self.futures.append(Future())
        if len(self.futures) == 3:
            self.futures[0].set_result("first")
        return self.futures[-1]


def test_results_come_in_the_order_of_the_tasks():
    def late_ones_first(task):
        time.sleep((5 - task) / 500)
        return task

    with ThreadPoolExecutor(5) as executor:
        assert list(Budget(executor=executor).map(late_ones_first, range(5))) == [0, 1, 2, 3, 4]


def test_endless_tasks_are_drawn_a_window_at_a_time_and_closing_cancels_them(monkeypatch):
    monkeypatch.setattr(_budget, "_WINDOW", 3)
    executor = Stalled()
    results = Budget(executor=executor).map(abs, itertools.count())
    assert next(results) == "first"
    results.close()
    assert [future.cancelled() for future in executor.futures] == [False, True, True]


def test_a_deadline_ends_the_wait_and_cancels_every_task():
    executor = Stalled()
    with pytest.raises(OutOfTime):
        list(Budget(0, executor=executor).map(abs, range(2)))
    assert [future.cancelled() for future in executor.futures] == [True, True]


def test_a_task_s_error_reaches_the_caller():
    with ThreadPoolExecutor(1) as executor, pytest.raises(ValueError, match="invalid literal"):
        list(Budget(executor=executor).map(int, ["1", "one"]))
