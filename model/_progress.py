"""Progress reports, from long work to a listener that a context variable holds."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from ._text import public

ENTRIES_PER_REPORT = 1 << 22
"""How many array entries long work handles between reports."""


@public
class Progress(NamedTuple):
    """One report from long work.

    `done` counts towards `total`, which is None where it is not known. A report with no `done`
    is a notice that explains a wait, such as a kernel being compiled.
    """

    task: str
    done: int | None = None
    total: int | None = None


_listener: ContextVar[Callable[[Progress], None] | None] = ContextVar("listener", default=None)


@contextmanager
def on_progress(listener: Callable[[Progress], None]) -> Iterator[None]:
    """Pass this thread's reports to `listener`, which may raise to stop the work."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def report(task: str, done: int | None = None, total: int | None = None) -> None:
    """Tell the listener, if there is one. Long loops call this a few times a second."""
    if listener := _listener.get():
        listener(Progress(task, done, total))
