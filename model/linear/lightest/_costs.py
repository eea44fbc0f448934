"""Minimum-weight decoding with a cost for each column: the cheapest presses.

A small part has all its vectors weighed. In a large one, a column of cost c stands c times, so that
every method for the fewest presses serves. Costs that are too fine for that are rounded down, which
gives a good vector and a bound; the proof is then to weigh every vector.
"""

from contextlib import suppress

import numpy as np

from ..._budget import Budget, OutOfTime
from .._coset import Array, Coset
from .._span import Span
from ._fewest_presses import minimise, solve_tiny_parts
from ._walsh_hadamard import weight_seconds, weights_by_piece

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
