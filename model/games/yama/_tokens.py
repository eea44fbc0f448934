"""Validation of tokens as callers give them. They may be too large for a numpy vector."""

import reprlib
from collections.abc import Mapping, Set
from numbers import Integral, Real
from typing import Any

import numpy as np

from ..._errors import InputError
from ...graphs._graph import Graph
from ...graphs._vectors import by_label


def as_tokens(graph: Graph, given: Any) -> tuple[int, ...]:
    """The tokens in vertex order, from a sequence, an array or a mapping (0 where missing)."""
    is_plain = type(given) in (tuple, list) and len(given) == len(graph)
    if is_plain and all(type(count) is int and count >= 0 for count in given):
        return tuple(given)  # as in a loop over positions, where the rest would take the most time
    given = by_label(graph, given, "the tokens")
    if isinstance(given, Mapping):
        placed = {graph.index(vertex): count for vertex, count in given.items()}
        given = [placed.get(index, 0) for index in range(len(graph))]
    elif isinstance(given, np.ndarray | list | tuple):
        array = np.array(given, object)
        given = (array.ravel() if array.shape == graph.shape else array).tolist()
    if isinstance(given, str | bytes | Set) or not hasattr(given, "__iter__"):
        raise InputError(
            f"the tokens must be a number for each vertex, or a mapping, not {reprlib.repr(given)}"
        )
    counts = list(given)
    if len(counts) != len(graph):
        piles = "1 pile was" if len(counts) == 1 else f"{len(counts):,} piles were"
        raise InputError(
            f"{piles} given, but {graph.name} needs {len(graph):,}: give the tokens of each vertex"
        )
    for vertex, count in zip(graph.vertices, counts, strict=True):
        if not _is_whole(count) or count < 0:
            raise InputError(
                f"vertex {vertex!r} cannot hold {reprlib.repr(count)} tokens: "
                "give an integer that is not negative"
            )
    return tuple(map(int, counts))


def most_tokens(graph: Graph, given: Any) -> tuple[int, ...]:
    """The far corner of a table: tokens as for a position, or one number for every pile."""
    return as_tokens(graph, [given] * len(graph) if isinstance(given, Real) else given)


def _is_whole(count: Any) -> bool:
    """A float of 2^53 or more may already have been rounded."""
    if isinstance(count, int | Integral):
        return True
    return isinstance(count, Real) and abs(float(count)) < 2**53 and count % 1 == 0
