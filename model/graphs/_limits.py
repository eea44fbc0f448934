"""How large a graph may be. Every family and reader asks here before it allocates."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from .._errors import LimitExceeded

MAX_VERTICES = 10_000_000
MAX_EDGES = 50_000_000
MAX_LINE_BYTES = 100_000_000  # of graph6
MAX_ORDER = 500_000  # of a group whose elements have to be listed

# A graph that is no board is laid out by comparing every pair of its vertices.
MAX_DRAWN_VERTICES = 500
MAX_DRAWN_EDGES = 5_000

_limit = ContextVar("limit", default=("the limit is", MAX_VERTICES, MAX_EDGES))


@contextmanager
def size_limit(taker: str, vertices: int, edges: int | None = None) -> Iterator[None]:
    """Within this block a larger graph is refused unbuilt, as more than `taker` takes."""
    token = _limit.set((f"{taker} takes at most", vertices, edges or MAX_EDGES))
    try:
        yield
    finally:
        _limit.reset(token)


def check_size(name: str, vertices: int, edges: int = 0) -> None:
    """Refuse a graph from its claimed size, before anything is allocated for it.

    Raises:
        LimitExceeded: It has too many vertices or edges.
    """
    wording, most_vertices, most_edges = _limit.get()
    for count, limit, what in (vertices, most_vertices, "vertices"), (edges, most_edges, "edges"):
        if count > limit:
            amount = f"{count:,}" if count < 10**18 else "too many"
            raise LimitExceeded(f"{name} has {amount} {what}, but {wording} {limit:,}")
