"""Minimum-weight decoding: the lightest vector of a coset, which is the fewest presses.

This module splits the coset into independent parts, and chooses which method searches each part and
for how long. docs/notes/solvers.md compares the methods.

For the cheapest presses, a small part has all its vectors weighed. In a large one, a column of cost
c stands c times, so that every method for the fewest presses serves. Costs that are too fine for
that are rounded down, which gives a good vector and a bound; the proof is to weigh every vector.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

import numpy as np

from ..._budget import Budget, OutOfTime
from ..._progress import report
from .._coset import Array, Coset
from .._span import Span
from ._bucket_elimination import eliminate
from ._exhaustive import Halves, exhaust, exhaustive_seconds
from ._flats import pair_flats
from ._incumbent import Proved, Search
from ._independent_parts import (
    IndependentPart,
    alike_parts,
    independent_parts,
    simplified,
    without_sparse_twins,
)
from ._information_sets import climb, echelon_seconds, improve
from ._lightest_sum import add, lightest_each
from ._short_vectors import descend
from ._walsh_hadamard import weight_seconds, weights_by_piece

_QUICK_SECONDS = 0.005  # no other method beats trying every vector in this time
_MANY_COLOURS = 16  # past these, short vectors are worth looking for
_LEAST_TURN_SECONDS = 0.05
_BATCH_ENTRIES = 2**21  # of a binary group that is still quicker to try in full for many offsets


def lightest(
    offset: Array, span: Span, budget: Budget, *, known_bound: int = 0
) -> tuple[Array, bool, int]:
    """The element of `offset + span` with the least sum, whether that is proved, and a bound.

    The search stops as soon as it meets `known_bound`, which no element may be lighter than.
    """
    if not span.entries and span.group.is_tiny:
        table = add(span.elements, offset.astype(span.elements.dtype), span.modulus)
        vector = table[table.sum(axis=1).argmin()].astype(np.int64)
        return vector, True, int(vector.sum())
    vector, bound = _minimise(*solve_tiny_parts(offset, span), budget, False, known_bound)
    bound = max(bound, known_bound)
    return vector, bound >= int(vector.sum()), bound


def lightest_nonzero(span: Span, budget: Budget) -> tuple[Array, bool, int]:
    """Likewise for the non-zero elements of a span that has some."""
    zero = np.zeros(span.length, np.int64)
    parts = [next(alike.through(zero)) for alike in alike_parts(span)]
    vector, bound = _minimise(zero, parts, budget, True, 0)
    return vector, bound >= int(vector.sum()), bound


def lightest_of_each(offsets: Array, span: Span, budget: Budget) -> tuple[Array, Array] | None:
    """The lightest vector in each row's coset, and whether the time sufficed to reach that row.

    Every element of each independent part is tried. None if some part has too many for that.
    """
    if _suits_batches(span):
        return _in_runs(offsets, span.group, budget)
    vectors, proved = offsets.astype(np.int64), np.ones(len(offsets), np.bool_)
    parts = alike_parts(_merge_twins(vectors.T, span))
    if not all(_suits_batches(group) for _, group in parts):
        return None
    for columns, group in parts:
        found, reached = _in_runs(vectors[:, columns].reshape(-1, group.length), group, budget)
        vectors[:, columns] = found.reshape(-1, *columns.shape)
        proved &= reached.reshape(-1, len(columns)).all(axis=1)
    return vectors, proved


def _suits_batches(group: Span | Coset) -> bool:
    return group.size * group.length <= _BATCH_ENTRIES // (1 if group.modulus == 2 else 8)


def _in_runs(offsets: Array, group: Coset, budget: Budget) -> tuple[Array, Array]:
    """`lightest_each` for as many rows as there is time for, and which those are."""
    vectors, step = offsets.copy(), max(1, 64 * _BATCH_ENTRIES // (group.size * group.length))
    reached = np.zeros(len(offsets), np.bool_)
    for start in range(0, len(offsets), step):
        if start and not budget.seconds_left:
            break
        report("Finding the fewest presses", start, len(offsets))
        run = slice(start, start + step)
        vectors[run], reached[run] = lightest_each(offsets[run], group), True
    return vectors, reached


def _merge_twins(presses: Array, span: Span, costs: Array | None = None) -> Span:
    """Move each button's presses to its cheapest twin, and return the span that is left."""
    span, dropped, twins = without_sparse_twins(span, costs)
    np.add.at(presses, twins, presses[dropped])
    presses[dropped] = 0
    presses[twins] %= span.modulus
    return span


def solve_tiny_parts(
    offset: Array, span: Span, costs: Array | None = None
) -> tuple[Array, list[IndependentPart]]:
    """A vector of the coset that is lightest in each tiny part, and the parts that are left."""
    vector = offset.astype(np.int64)
    parts: list[IndependentPart] = []
    for alike in alike_parts(_merge_twins(vector, span, costs)):
        columns, group = alike
        if group.is_tiny:
            own_costs = None if costs is None else costs[columns]
            vector[columns] = lightest_each(vector[columns], group, own_costs)
        else:
            parts += alike.through(vector)
    return vector, parts


def minimise(coset: Coset, budget: Budget, nonzero: bool, known: int = 0) -> tuple[Array, int]:
    """The lightest vector found, and a bound. No vector is lighter than `known`.

    With `nonzero`, the offset is zero, and the answer is the lightest of any one part.
    """
    return _minimise(coset.offset.copy(), independent_parts(coset), budget, nonzero, known)


def _minimise(
    vector: Array, given: Iterable[IndependentPart], budget: Budget, nonzero: bool, known: int
) -> tuple[Array, int]:
    """The same for a vector, which this changes, and the parts in which it may vary."""
    parts = list(simplified(vector, given, budget, nonzero=nonzero))
    parts.sort(key=lambda part: part.coset.size)
    searches = [Search(part.coset, nonzero=nonzero) for part in parts]
    for part in parts:
        vector[part.columns] = 0
    fixed = int(vector.sum())  # the weight in the columns that no part has
    for search in searches:
        if search.coset.is_tiny:
            table = search.coset.elements()[int(nonzero) :]
            with suppress(Proved):
                search.offer(table[table.sum(axis=1).argmin()])
                search.prove(search.weight)

    # Each part has an equal share of the time that is left, and another turn if any is left over.
    while (unproved := [s for s in searches if not s.proved]) and budget.seconds_left > 0:
        for done, search in enumerate(unproved):
            with suppress(Proved, OutOfTime):
                others = [other.weight for other in searches if other is not search]
                if nonzero:
                    search.only_below(min(others, default=search.weight))
                else:
                    search.prove(known - fixed - sum(others))
                turn = budget.share(1 / (len(unproved) - done), at_least=_LEAST_TURN_SECONDS)
                _solve(search, turn)

    if nonzero:
        part, search = min(zip(parts, searches, strict=True), key=lambda pair: pair[1].best.sum())
        vector[part.columns] = search.best
        return vector, min(search.bound for search in searches)
    for part, search in zip(parts, searches, strict=True):
        vector[part.columns] = search.best
    return vector, fixed + sum(search.bound for search in searches)


def _solve(search: Search, budget: Budget) -> None:
    """Run the methods that suit, the most special first. This ends in Proved or OutOfTime."""
    coset = search.coset = search.coset.echelon(check=budget.check)
    modulus = coset.modulus
    search.offer(coset.offset)
    search.prove(1)
    seconds = exhaustive_seconds(coset)
    last_resort = partial(exhaust, search, coset, budget)
    if seconds > _QUICK_SECONDS:
        if modulus > _MANY_COLOURS:
            descend(search, budget)
        if seconds > budget.seconds_left:
            improve(search, budget, min(budget.seconds_left / 16, 4 * echelon_seconds(coset)))
        if not search.nonzero:
            with suppress(OutOfTime):
                eliminate(search, budget.share(1 / 2))
        if modulus == 2:
            pair_flats(search, budget, minimise)
        elif modulus % 2 == 0 and (halves := Halves.of(coset, budget)).seconds < seconds:
            seconds, last_resort = halves.seconds, partial(halves.search, search, budget, minimise)
        climb(search, budget, seconds)
    last_resort()
    search.prove(search.weight)


_WEIGHING_SECONDS = 0.1  # in which weighing every vector beats a search
_MAX_REPEATS = 2**17  # columns, once each stands as often as it costs
_MEAN_REPEATS = 64  # of a column, if the costs must be rounded
_DECIMALS = 4  # of costs that are taken for exact multiples of a unit


def cheapest(offset: Array, span: Span, costs: Array, budget: Budget) -> tuple[Array, bool, float]:
    """The element of `offset + span` that costs least, whether that is proved, and a bound."""
    vector, parts = solve_tiny_parts(offset, span, costs)
    gap = 0.0
    for done, (columns, coset) in enumerate(parts):
        own = costs[columns].astype(np.float64)
        vector[columns], bound = _cheapest_in(coset, own, budget.share(1 / (len(parts) - done)))
        gap += 0 if bound is None else max(0.0, float(vector[columns] @ own) - bound)
    return vector, not gap, float(vector @ costs.astype(np.float64) - gap)


def _cheapest_in(coset: Coset, costs: Array, budget: Budget) -> tuple[Array, float | None]:
    """The cheapest vector found, and a bound, which is None if the vector is proved."""
    best, bound = coset.offset, 0.0
    if not costs.any():
        return best, None
    with suppress(OutOfTime):
        if weight_seconds(coset) > _WEIGHING_SECONDS:
            repeats, unit, is_exact = _in_units(costs)
            turn = budget if is_exact else budget.share(1 / 2)
            repeated = coset.on(np.arange(coset.length).repeat(repeats))
            found, units = minimise(repeated.echelon(check=budget.check), turn, nonzero=False)
            paid = np.flatnonzero(repeats)
            best, bound = _completed(coset, paid, found[repeats.cumsum()[paid] - 1]), units * unit
            if is_exact and units >= found.sum():
                return best, None
        for piece, weights in weights_by_piece(coset, costs, budget):
            vector = piece.element(int(weights.argmin()))
            best = min(best, vector, key=lambda each: float(each @ costs))
        return best, None
    return best, bound


def _in_units(costs: Array) -> tuple[Array, float, bool]:
    """Whole numbers, the unit that they count, and whether they are the costs or fall short."""
    for scale in 10.0 ** np.arange(_DECIMALS):
        if costs.max() * scale < 2**53 and (np.rint(costs * scale) / scale == costs).all():
            whole = np.rint(costs * scale).astype(np.int64)
            common = int(np.gcd.reduce(whole))
            if (whole // common).sum(dtype=np.float64) <= max(_MAX_REPEATS, 4 * len(costs)):
                return whole // common, common / scale, True
    unit = float(costs.mean()) / _MEAN_REPEATS
    return (costs // unit).astype(np.int64), unit, False


def _completed(coset: Coset, columns: Array, entries: Array) -> Array:
    """A vector of the coset that has these entries in these columns."""
    if len(columns) == coset.length:
        return entries
    wanted = np.zeros(coset.length, np.int64)
    wanted[columns] = entries
    # Less `wanted`, some vector is zero in the columns. A reduced offset is then such a vector.
    form = coset.through((coset.offset.astype(np.int64) - wanted) % coset.modulus).echelon(columns)
    return np.asarray((form.offset.astype(np.int64) + wanted) % coset.modulus)
