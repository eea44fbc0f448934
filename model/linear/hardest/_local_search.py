"""Local searches for a heavy coset leader: tabu search, and growth where the group is too large.

The least weight in a coset seldom changes when one entry does. So the tabu search lowers the
*energy*, the sum of exp(-sharpness · weight) over the coset, which also feels the nearly lightest
vectors. Growth adds to a few entries, and then runs the whole search for the lightest vector of
that coset. Only a vector that it proves to be the lightest counts.
"""

import time
from collections.abc import Callable
from itertools import count

import numpy as np

from ..._budget import Budget
from .._coset import Array
from ..lightest._fewest_presses import minimise
from ..lightest._walsh_hadamard import as_numbers, walsh_hadamard
from ._leaders import Bounds, Bunches, Steps

_MAX_ENTRIES = 2**26  # bunches × residues × elements of the group
_MAX_MODULUS = 64
_SHORT_TRANSFORM = 256  # elements, up to which one matrix product is quicker
_MOVES_A_STEP = 32
_MOVES_A_BUNCH = 20  # in one run, after which the search starts afresh
_SHARPNESS = 0.3, 2.5  # each run draws one from this range, since no one value suits every group
_FRESH_STEPS = 16  # one step of growth in so many tries a new vector, even in each bunch
_LEAST_SECONDS = 0.25  # for one proof
_SHARE = 1 / 8  # of all the time so far, that one proof may take
_FIRST_STEPS = 8  # before the one long turn
_LONG_SECONDS, _OVERTIME = 4, 1.5  # of that turn, and the most of it that may pass the time limit


def suits_tabu_search(bunches: Bunches) -> bool:
    entries = len(bunches) * bunches.modulus * bunches.merged.size
    return bunches.modulus <= _MAX_MODULUS and entries <= _MAX_ENTRIES


def tabu_search(bounds: Bounds, bunches: Bunches) -> Steps:
    """Offer ever heavier leaders, without end."""
    random = bounds.random
    binary = bunches.modulus == 2
    is_long = binary and bunches.merged.size > _SHORT_TRANSFORM
    by_shift = _sums_by_transform(bunches) if is_long else _sums_by_product(bunches)
    element_seconds = 1.1e-8 if binary else 2e-10 * len(bunches) * bunches.modulus
    move_seconds = 6e-5 + bunches.merged.size * element_seconds
    while True:
        walk = _Walk(bunches, by_shift, random)
        for move in range(_MOVES_A_BUNCH * len(bunches)):
            if walk.weights.min() > bounds.weight:
                bounds.offer(bunches.leader(walk.tally, random))
            if move % _MOVES_A_STEP == 0:
                yield _MOVES_A_STEP * move_seconds
            walk.move()


class _Walk:
    """One run. It starts with each bunch as near to even as it can be."""

    def __init__(
        self, bunches: Bunches, by_shift: Callable[[Array], Array], random: np.random.Generator
    ) -> None:
        self._bunches, self._by_shift, self._random = bunches, by_shift, random
        modulus, sizes = bunches.modulus, bunches.sizes[:, None]
        turns = random.permuted(np.tile(np.arange(modulus), (len(sizes), 1)), axis=1)
        self.tally = sizes // modulus + (turns < sizes % modulus)
        self.weights = bunches.weights(self.tally).astype(np.int32)
        self._sharpness = np.float32(np.exp(random.uniform(*np.log(_SHARPNESS))) / (modulus - 1))
        # At [a, b, s]: what turning an entry from a to b does to a vector that adds s to it.
        self._changes = (bunches.sums - bunches.sums[:, None]).astype(np.int32)
        self._factors = np.exp(-self._sharpness * self._changes).reshape(-1, modulus).T
        self._is_move = ~np.eye(modulus, dtype=bool)
        self._moves = 0
        self._barred_until = np.zeros(self.tally.shape, np.int64)  # from gaining this residue

    def move(self) -> None:
        """Change the entry that leaves the least energy, without undoing a recent move."""
        above = (self.weights - self.weights.min()).astype(np.float32)
        terms = np.exp(np.maximum(-self._sharpness * above, -60))  # tinier floats are slow
        energies = (self._by_shift(terms) @ self._factors).reshape(-1, *self._is_move.shape)
        allowed = (self.tally > 0)[:, :, None] & (self._barred_until <= self._moves)[:, None]
        allowed &= self._is_move
        self._moves += 1
        if allowed.any():
            best = np.where(allowed, energies, np.inf).argmin()
            bunch, old, new = np.unravel_index(best, allowed.shape)
            self.tally[bunch, old] -= 1
            self.tally[bunch, new] += 1
            self.weights += self._changes[old, new].take(self._bunches.shifts[bunch])
            longest = 4 + len(self.tally) // 8
            self._barred_until[bunch, old] = self._moves + self._random.integers(1, longest)


def _sums_by_product(bunches: Bunches) -> Callable[[Array], Array]:
    """From a term for each element to, at [b, s], the sum of those that add s to bunch b."""
    adds = (bunches.shifts[:, None] == np.arange(bunches.modulus)[:, None]).astype(np.float32)
    return lambda terms: (adds.reshape(-1, len(terms)) @ terms).reshape(len(bunches), -1)


def _sums_by_transform(bunches: Bunches) -> Callable[[Array], Array]:
    """The same modulo 2, where one Walsh–Hadamard transform has all the sums' differences."""
    columns = as_numbers(bunches.merged.rows)

    def sums(terms: Array) -> Array:
        terms = walsh_hadamard(terms)
        return np.asarray((terms[0] + np.outer(terms[columns], [1, -1])) / 2)

    return sums


def grow(bounds: Bounds, bunches: Bunches, budget: Budget, first: Array | None = None) -> Steps:
    """Offer ever heavier leaders, without end. Steps double while they gain, and else halve.

    Small steps come first, so that there is something to show. Then the coset of `first`, or else a
    random one, gets one long turn, since its leader is likely to be far heavier.
    """
    group, random = bounds.group, bounds.random
    current, changes, spent = bounds.leader, 8, 0.0
    allowed, had_long_turn = budget.seconds_left, False
    for step in count(1):
        started = time.monotonic()
        usual = min(_LEAST_SECONDS, allowed * _SHARE)
        turn = budget.share(1, at_most=max(usual, spent * _SHARE))
        if not had_long_turn and (step > _FIRST_STEPS or budget.seconds_left < allowed * 3 / 4):
            guess, had_long_turn = bunches.even_vector(random) if first is None else first, True
            turn = budget.with_overtime(_OVERTIME).share(1, at_most=_LONG_SECONDS)
        elif step % _FRESH_STEPS == 0:
            guess = bunches.even_vector(random)
        else:
            guess, below_top = current.copy(), np.flatnonzero(current < group.modulus - 1)
            columns = random.permutation(below_top)[: changes + random.integers(1, 3)]
            guess[columns] = random.integers(current[columns] + 1, group.modulus)
        vector, bound = minimise(group.through(guess), turn, nonzero=False)
        is_leader = bound >= vector.sum()
        changes = 2 * changes + 1 if is_leader and bound > bounds.weight else changes // 2
        changes = min(changes, group.length // 2)
        if is_leader and bound >= bounds.weight - 1:  # a step down leads off a peak
            current = vector.astype(np.int64)
            bounds.offer(current)
        spent += (seconds := time.monotonic() - started)
        if had_long_turn:  # until then, neither another method nor the time limit comes between
            yield seconds
