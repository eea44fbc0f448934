"""Memoised depth-first search with an explicit stack, and the arithmetic of Grundy values.

A rule is a generator that yields each position whose value it needs. `evaluate` keeps those
generators on a stack of its own, so that a long game does not overflow Python's.
"""

import operator
import reprlib
from collections.abc import Callable, Container, Generator, Iterable
from functools import reduce
from typing import Any, Protocol, TypeVar, cast

from .._budget import Budget
from .._errors import InputError

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")
_Looked = TypeVar("_Looked", contravariant=True)


class Memory(Protocol[_Looked, _Value]):
    """What `evaluate` needs of a dictionary."""

    def get(self, key: _Looked, /) -> _Value | None: ...

    def __setitem__(self, key: _Looked, value: _Value, /) -> None: ...


def evaluate(
    rule: Callable[[_Key], Generator[_Key, _Value, _Value]],
    root: _Key,
    known: Memory[_Key, _Value],
    budget: Budget,
) -> _Value:
    """The value of `root`, where `rule` writes `(yield key)` in place of a call to itself.

    Only finished values enter `known`, so a search that was stopped can be taken up again.
    """
    if (found := known.get(root)) is not None:
        return found
    frame = rule(root)
    stack = {root: frame}  # a dictionary, so that a position that recurs is seen at once
    value: Any = None
    while True:
        budget.tick()
        try:
            key = frame.send(value)
        except StopIteration as finished:
            value = known[stack.popitem()[0]] = finished.value
            if not stack:
                return cast(_Value, value)
            frame = next(reversed(stack.values()))
            continue
        try:
            value = known.get(key)
        except TypeError:
            hashable(key)
            raise
        if value is None:
            if key in stack:
                raise InputError(
                    f"play can return to the position {reprlib.repr(key)}, but every game must end"
                )
            frame = stack[key] = rule(key)


def hashable(position: _Key) -> _Key:
    """The position, if it can be remembered."""
    try:
        hash(position)
    except TypeError:
        raise InputError(
            f"a position must be hashable, such as a tuple, not {reprlib.repr(position)}"
        ) from None
    return position


def nim_sum(values: Iterable[int]) -> int:
    """The exclusive or of `values`, which by Sprague and Grundy is the value of a sum of games."""
    return reduce(operator.xor, values, 0)


def mex(values: Container[int]) -> int:
    """The minimum excludant: the least number from 0 up that is not among `values`."""
    value = 0
    while value in values:
        value += 1
    return value
