"""Cooperative limits: the time, the memory and the workers that one piece of work may take.

Every `timeout`, `memory_limit` and `executor` argument becomes a `Budget` at once, so all of them
are checked alike, and is passed down as that.
"""

from __future__ import annotations

import copy
import math
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from functools import cached_property
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from ._errors import InputError, LimitExceeded
from ._progress import Progress, _listener, on_progress, report

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future


_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

_CHECK_SECONDS = 0.1
_GRACE_SECONDS = 1.5  # past a time limit, in which work that has no partial answer may still end
_WINDOW = 32  # tasks that an executor has at once
_LONGEST_WAIT = 86_400.0  # a lock cannot wait for ever, or for just any number of seconds

_overall: ContextVar[Budget | None] = ContextVar("overall", default=None)


class OutOfTime(LimitExceeded):
    """A budget's time is up. Work that has a partial answer catches this, and returns that."""


class TurnOver(Exception):
    """A search has used the steps of its turn."""


class Budget:
    """Limits that run from now. One budget can span several searches.

    Long work calls `check`, `report` or `tick` as it goes, and `reserve` before it allocates a
    table. Memory counts from the first look at it, so work that ends at once never asks the system.

    Args:
        timeout: Seconds, 0 or more. None is no limit, other than that of a `time_limit`.
        memory_limit: Bytes that the work may add to the process. None is half of what is free.
        executor: Who does the tasks of `map` and `run`. None is this thread.
    """

    def __init__(
        self,
        timeout: float | None = None,
        memory_limit: int | None = None,
        executor: Executor | None = None,
    ) -> None:
        if timeout is not None and not (isinstance(timeout, Real) and float(timeout) >= 0):
            raise InputError(f"the timeout must be 0 or more seconds, not {timeout!r}")
        if memory_limit is not None and not (isinstance(memory_limit, Real) and memory_limit >= 1):
            raise InputError(f"the memory limit must be 1 or more bytes, not {memory_limit!r}")
        if executor is not None and not hasattr(executor, "submit"):
            raise InputError(
                f"the executor must be a concurrent.futures.Executor, not {executor!r}"
            )
        now = time.monotonic()
        self.executor = executor
        self._timeout = math.inf if timeout is None else float(timeout)
        self._deadline = now + self._timeout
        if (overall := _overall.get()) and overall._deadline < self._deadline:
            self._timeout, self._deadline = overall._timeout, overall._deadline
        self._memory_limit = memory_limit
        self._next_check = min(now + _CHECK_SECONDS, self._deadline)
        self._steps, self._last_step = 0, math.inf

    # Time

    @property
    def seconds_left(self) -> float:
        """From 0 to infinity, so it can be passed on as a `timeout`."""
        return max(0.0, self._deadline - time.monotonic())

    def check(self, task: str = "the search") -> None:
        """Raise OutOfTime, which names the task, once the time is up."""
        if time.monotonic() >= self._deadline:
            raise self._out_of_time(task)

    def report(self, task: str, done: int, total: int | None = None) -> None:
        """Report progress, and `check`."""
        report(task, done, total)
        self.check(task.lower())

    def share(self, fraction: float, *, at_least: float = 0, at_most: float = math.inf) -> Budget:
        """This fraction of the time that is left, within these seconds, and never past the end."""
        part = copy.copy(self)
        seconds = min(max(self.seconds_left * fraction, at_least), at_most)
        part._deadline = min(self._deadline, time.monotonic() + seconds)
        part._next_check = min(self._next_check, part._deadline)
        return part

    def with_overtime(self, seconds: float) -> Budget:
        """The time left and these seconds more, for a step that is of no use unless it ends."""
        longer = self.alone()
        longer._deadline = longer._next_check = max(self._deadline, time.monotonic()) + seconds
        return longer

    @contextmanager
    def enforced(self, grace: float = 0.5) -> Iterator[None]:
        """Stop work that knows no budget, such as an elimination, once the time is up.

        A report of its progress raises OutOfTime from `grace` seconds past the limit. Compiling
        cannot be stopped, so a first run on a machine has those seconds anew once that is over.
        """
        if self._deadline == math.inf:
            yield
            return
        outer, last = _listener.get(), self._deadline + grace

        def check(progress: Progress) -> None:
            nonlocal last
            if outer:
                outer(progress)
            if progress.done is None:  # a notice that a kernel is being compiled
                last = math.inf
            elif last == math.inf:
                last = max(self._deadline, time.monotonic()) + grace
            elif time.monotonic() >= last:
                raise self._out_of_time(progress.task.lower())

        with on_progress(check):
            yield

    def _out_of_time(self, task: str) -> OutOfTime:
        return OutOfTime(
            f"{task} took more than {self._timeout:.4g} s, its time limit: raise the timeout"
        )

    # Steps

    def tick(self, steps: int = 1) -> None:
        """Count some positions. Ten times a second, report progress and check both limits."""
        self._steps += steps
        if self._steps > self._last_step:
            raise TurnOver
        if (now := time.monotonic()) < self._next_check:
            return
        self.check()
        self._next_check = min(now + _CHECK_SECONDS, self._deadline)
        report("Searching positions", self._steps)
        self.reserve(0)

    @contextmanager
    def turn(self, steps: int) -> Iterator[None]:
        """Let `tick` raise TurnOver after so many steps, so that two searches can alternate."""
        self._last_step = self._steps + steps
        try:
            yield
        finally:
            self._last_step = math.inf

    # Memory

    @cached_property
    def memory_limit(self) -> int:
        """In bytes: as given, or half of what is free."""
        return self._memory_limit or default_memory_limit()

    def room(self) -> int:
        """The bytes that the work may still take."""
        return self.memory_limit + self._resident_at_first - resident_memory()

    def reserve(self, size: int) -> None:
        """Refuse to go on unless `size` more bytes fit."""
        if size > self.room():
            raise LimitExceeded(
                f"the search needs more than its memory limit of {in_units(self.memory_limit)}: "
                "raise the limit"
            )

    @cached_property
    def _resident_at_first(self) -> int:
        return resident_memory()

    # Workers

    def alone(self) -> Budget:
        """The same limits with no executor, for tasks too short to be worth sending."""
        here = copy.copy(self)
        here.executor = None
        return here

    def map(
        self, function: Callable[[_Task], _Result], tasks: Iterable[_Task]
    ) -> Generator[_Result, None, None]:
        """Yield `function(task)` for each task, in order.

        Tasks are drawn lazily, so a later one can use what earlier ones found. `function` must be
        pure and picklable: a cluster may run a task twice. Closing the generator cancels the tasks
        that have not begun. The time limit holds even while a busy or empty cluster owes a result.
        """
        if self.executor is None:
            yield from map(function, tasks)
            return
        pending: deque[Future[_Result]] = deque()
        try:
            for task in tasks:
                pending.append(self.executor.submit(function, task))
                while pending and (len(pending) >= _WINDOW or pending[0].done()):
                    yield self._take_first(pending)
            while pending:
                yield self._take_first(pending)
        finally:
            for future in pending:
                future.cancel()

    def _take_first(self, pending: deque[Future[_Result]]) -> _Result:
        """The future stays in `pending` while it is awaited, so that an interruption cancels it."""
        left = self.seconds_left
        try:
            result = pending[0].result(left if left <= _LONGEST_WAIT else None)
        except TimeoutError:
            if left > _LONGEST_WAIT:  # the executor's own, since this wait had no limit
                raise
            raise self._out_of_time("the search") from None
        pending.popleft()
        return result

    def run(
        self, name: str, function: Callable[[_Task], _Result], tasks: Iterable[_Task], total: float
    ) -> Iterator[_Result]:
        """`map`, with a check and a report under `name` after each of about `total` tasks."""
        self.check()
        with closing(self.map(function, tasks)) as results:
            for done, result in enumerate(results, 1):
                yield result
                report(name, done, max(done, int(total)) if total < math.inf else None)
                if done != total:
                    self.check()


@contextmanager
def time_limit(timeout: float | None) -> Iterator[None]:
    """One time limit for all the work inside, as a command's `--timeout` is.

    No budget that is made inside outlasts it, so each search ends with the best that it has. Other
    work is stopped a moment later.
    """
    if timeout is None:
        yield
        return
    budget = Budget(timeout)
    token = _overall.set(budget)
    try:
        with budget.enforced(_GRACE_SECONDS):
            yield
    finally:
        _overall.reset(token)


def unless_limited(seconds: float) -> float | None:
    """A default timeout, which gives way to a `time_limit` even if that is longer."""
    return None if _overall.get() else seconds


MAX_ARRAY_BYTES = 2**31
"""The most that one dense matrix, or one kernel, may take."""

_SMALL_BYTES = 2**24  # always fits, so a small puzzle never asks the system

# For cgroups 2 and 1: the file with a container's limit, and the line of the memory.stat beside it
# that counts what its processes hold. Cached files are left out, since they give way.
_CONTAINER_LIMITS = (
    (Path("/sys/fs/cgroup/memory.max"), "anon"),
    (Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"), "total_rss"),
)


def default_memory_limit() -> int:
    """Half of the bytes that are free, on the machine and in the container if there is one."""
    import psutil

    return max(1, min([int(psutil.virtual_memory().available), *_free_in_container()]) // 2)


def resident_memory() -> int:
    """The bytes that this process holds."""
    import psutil

    return int(psutil.Process().memory_info().rss)


def require_memory(what: str, size: int, advice: str) -> None:
    """Refuse an array of `size` bytes if it passes the limit for one array, or is not free."""
    if size >= _SMALL_BYTES and size > (limit := min(MAX_ARRAY_BYTES, default_memory_limit())):
        raise LimitExceeded(
            f"{what} would take {size / 2**20:,.0f} MiB, but the limit is "
            f"{limit / 2**20:,.0f} MiB: {advice}"
        )


def in_units(size: float) -> str:
    """A number of bytes to three figures, such as `9.15 GB`."""
    for unit in "bytes", "kB", "MB", "GB":
        if size < 999.5:
            return f"{size:.3g} {unit}"
        size /= 1000
    return f"{size:.3g} TB"


def _free_in_container() -> Iterator[int]:
    """psutil sees the whole machine, even from inside a container."""
    for path, held in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):  # no such cgroup, or its limit is "max"
            limit = int(path.read_text())
            lines = path.with_name("memory.stat").read_text().splitlines()
            yield limit - int(dict(map(str.split, lines)).get(held, 0))
