"""Lit-only play, by a direct construction where there is one, and otherwise by A* search.

Only a lit lamp's button may be pressed, so order matters. A sequence still adds up to a solution of
the plain game, and both methods keep the `pending` presses of such a solution as they go.
"""

from __future__ import annotations

import heapq
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._budget import Budget
from .._errors import InputError, LimitExceeded
from .._text import public
from ..graphs._vectors import Vector
from ..linear._sparse import components
from ._answers import Solution, Unsolvable
from ._best_presses import best_solution
from ._matrix import diagonal

if TYPE_CHECKING:
    from ._linear_puzzle import LinearPuzzle

_Trail: TypeAlias = "tuple[_Trail, int] | None"  # the earlier presses, and the last
_Lamps: TypeAlias = NDArray[np.bool_]
_TRIES_A_BUTTON = 50  # of those that are stuck, before the search takes over
_MOST_NULLITY = 16  # up to which the search for the fewest starts from every plain solution


@public
@dataclass(frozen=True, eq=False)
class LitOnlySolution(Solution):
    """A `sequence` of vertices, each lit when its turn comes. `presses` counts them by button."""

    sequence: tuple[Hashable, ...]


class NoLitOrder(Unsolvable):
    """The plain game has a solution, but lit-only play has none. So `certificate` is all zeros."""

    def __str__(self) -> str:
        return "no presses of lit buttons lead from the start to the goal, though other presses do"


def lit_only_solution(
    puzzle: LinearPuzzle, change: Vector, goal: Vector, minimal: bool, budget: Budget
) -> LitOnlySolution:
    """A sequence that adds `change` to reach `goal`; with `minimal`, the shortest that is found.

    Raises:
        Unsolvable: There is none.
        LimitExceeded: The search ran out of time or memory before it found any.
    """
    if puzzle.colors != 2:
        raise InputError("lit-only play needs two colours, since a lamp must be lit or dark")
    start = goal ^ change
    plain = best_solution(puzzle, change, None, budget.share(0.5)) if minimal else None
    plain = plain or puzzle._any_solution(change)
    order = None
    if _has_both_ends(puzzle, start, goal):
        order = _constructed(puzzle, start, plain.presses, budget)
        if order is None:
            order = _OrderSearch(puzzle, start, goal, budget).any_order(plain.presses)
    if order is None:
        raise NoLitOrder(np.zeros_like(start))
    bound = plain.lower_bound
    if minimal and len(order) > bound:
        with suppress(LimitExceeded):
            search = _OrderSearch(puzzle, start, goal, budget)
            order, bound = search.shortest_order(plain, order)
    presses = np.bincount(order, minlength=len(puzzle)).astype(np.int64)
    sequence = tuple(puzzle._frame._names[button] for button in order)
    return LitOnlySolution(presses, len(order) == bound, bound, sequence)


def _constructed(
    puzzle: LinearPuzzle, start: Vector, presses: Vector, budget: Budget
) -> list[int] | None:
    """Make the presses by detours. Where those get stuck, light a way to a pending button.

    The presses along that way are pending in their turn, so this may fail, and then gives None.
    """
    state, pending, random = start.astype(np.bool_), presses.astype(np.bool_), Random(0)
    order = _by_detours(puzzle, state, pending, random)
    for _ in range(_TRIES_A_BUTTON * int(pending.sum())):
        if not pending.any():
            break
        budget.tick()
        ways = [[random.choice(np.flatnonzero(pending).tolist())]]
        seen = set(ways[0])
        for way in ways:  # breadth first, back to the nearest lit lamp
            if state[way[0]]:
                break
            causes = [cause for cause in puzzle._matrix.row(way[0]).tolist() if cause not in seen]
            ways += [[cause, *way] for cause in random.sample(causes, len(causes))]
            seen.update(causes)
        else:
            return None
        for button in way:
            pending[button] ^= True
            state[puzzle._effects.row(button)] ^= True
        order += way + _by_detours(puzzle, state, pending, random)
    return None if pending.any() else order


def _by_detours(puzzle: LinearPuzzle, state: _Lamps, pending: _Lamps, random: Random) -> list[int]:
    """Press the pending buttons that are lit. A dark one, v, is reached from a lit u by u, v, u.

    Under the classic rule on a graph this always leads to all off: a lit lamp that is not pending
    has a pending neighbour. Elsewhere some may stay `pending`. That and `state` change in place.
    """
    effects, causes, order = puzzle._effects, puzzle._matrix, []
    reflexive = diagonal(causes).astype(np.bool_)
    ready, waiting = np.flatnonzero(pending & state).tolist(), set(np.flatnonzero(pending).tolist())
    random.shuffle(ready)  # so that what is stuck does not move to and fro
    while ready or waiting:  # a detour is the last resort
        is_direct = bool(ready)
        button = ready.pop() if is_direct else waiting.pop()
        if not pending[button] or (is_direct and not state[button]):
            continue
        lamps, helpers = effects.row(button), causes.row(button)
        if state[button]:
            order.append(button)
        else:  # the helper must be lit again after the first two presses
            helpers = helpers[state[helpers] & (reflexive[helpers] == np.isin(helpers, lamps))]
            if not len(helpers):
                continue
            order += [int(helpers[0]), button, int(helpers[0])]
        pending[button] = False
        state[lamps] ^= True
        lit = lamps[state[lamps]]
        ready += lit[pending[lit]].tolist()
        near = effects.indices[effects.entries_in(lit)[1]]
        waiting.update(near[pending[near]].tolist())
    return order


def _has_both_ends(puzzle: LinearPuzzle, start: Vector, goal: Vector) -> bool:
    """Whether each component that must change has a button to press first, and one for last."""
    matrix = puzzle._matrix
    parts = components(
        len(puzzle), matrix.entry_rows().astype(np.int64), matrix.indices.astype(np.int64)
    )
    can_start, can_end = parts[start == 1], parts[goal != diagonal(matrix)]
    return bool(np.isin(parts[start != goal], np.intersect1d(can_start, can_end)).all())


class _OrderSearch:
    """Best-first search, on states and pending presses as the bits of integers."""

    def __init__(self, puzzle: LinearPuzzle, start: Vector, goal: Vector, budget: Budget) -> None:
        budget.reserve(len(puzzle) ** 2 // 8)
        self._puzzle, self._budget = puzzle, budget
        self._start, self._goal = _mask(start), _mask(goal)
        rows = map(puzzle._effects.row, range(len(puzzle)))
        self._effects = [sum(1 << lamp for lamp in row.tolist()) for row in rows]
        matrix = puzzle._matrix
        self._is_classic = bool(diagonal(matrix).all()) and matrix.equals(puzzle._effects)

    def any_order(self, presses: Vector) -> list[int] | None:
        """Greedy search, for the fewest pending presses first. It ends once it has seen all."""
        ties, seen = count(0, -1), set()
        queue: list[tuple[int, int, int, int, _Trail]] = [(0, 0, self._start, _mask(presses), None)]
        while queue:
            _, _, state, pending, trail = heapq.heappop(queue)
            if trail:
                state, pending = state ^ self._effects[trail[1]], pending ^ 1 << trail[1]
            if state == self._goal:
                return _unwound(trail)
            if state not in seen:
                seen.add(state)
                self._budget.tick()
                left = pending.bit_count()
                for button in _bits(state):
                    after = left - 1 if pending >> button & 1 else left + 1
                    heapq.heappush(queue, (after, next(ties), state, pending, (trail, button)))
        return None

    def shortest_order(self, plain: Solution, known: list[int]) -> tuple[list[int], int]:
        """A*, for a sequence shorter than a `known` one. Give the best, and a lower bound.

        A press that is not pending is wasted, and must be made again. So a sequence takes the
        presses of its plain solution, and two more for each that it wastes.
        """
        kernel, solutions = self._puzzle._system.kernel, [_mask(plain.presses)]
        if is_complete := len(kernel.orders) <= _MOST_NULLITY:
            for generator in map(_mask, kernel.generators):
                solutions += [solution ^ generator for solution in solutions]
        queue: list[tuple[int, int, int, int, int, int, _Trail]] = []
        ties, best, least = count(0, -1), known, len(known)
        for pending in solutions:
            if (left := pending.bit_count()) < len(known):
                queue.append((left, left, next(ties), 0, self._start, pending, None))
        heapq.heapify(queue)
        fewest: dict[int, int] = {}  # presses made, by the presses that are pending
        with suppress(LimitExceeded):
            while queue and (least := queue[0][0]) < len(known):
                _, left, _, made, state, pending, trail = heapq.heappop(queue)
                if state == self._goal:
                    best = _unwound(trail)
                    break
                if fewest.get(pending, len(known)) <= made:
                    continue
                self._budget.tick()
                if (total := made + left + 2 * self._least_waste(state, pending)) > least:
                    heapq.heappush(queue, (total, left, next(ties), made, state, pending, trail))
                    continue
                fewest[pending] = made
                for button in _bits(state):
                    after = left - 1 if pending >> button & 1 else left + 1
                    rank = max(least, made + 1 + after), after, next(ties), made + 1
                    moved = state ^ self._effects[button], pending ^ 1 << button
                    heapq.heappush(queue, (*rank, *moved, (trail, button)))
            else:
                least = len(known)
        return best, max(plain.lower_bound, min(least, len(best)) if is_complete else 0)

    def _least_waste(self, state: int, pending: int) -> int:
        """A lower bound on the wasted presses under the classic rule, by a parity argument.

        If none is wasted near a connected part of the pending buttons, each is lit at its turn: it
        is lit now, or an odd number of its neighbours go before. Summed over the part, that counts
        each edge once, so its edges and its dark lamps are both even or both odd. Each wasted
        press changes the parity of their total over all parts.
        """
        parity, near_all = 0, -1  # the buttons that are near every part that needs waste
        while pending and self._is_classic:
            part, near, ends, new = 0, 0, 0, pending & -pending
            while new:
                part |= new
                for button in _bits(new):
                    near |= self._effects[button]
                    ends += (self._effects[button] & pending).bit_count() - 1
                new = near & pending & ~part
            is_odd = (ends // 2 + (part & ~state).bit_count()) % 2
            near_all &= near if is_odd or not part & state else -1
            parity, pending = parity ^ is_odd, pending ^ part
        waste = 0 if near_all < 0 else 1 if near_all else 2
        return waste + (waste + parity) % 2


def _mask(vector: Vector) -> int:
    return int.from_bytes(np.packbits(vector != 0, bitorder="little").tobytes(), "little")


def _bits(mask: int) -> Iterator[int]:
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1


def _unwound(trail: _Trail) -> list[int]:
    order = []
    while trail:
        trail, button = trail
        order.append(button)
    return order[::-1]
