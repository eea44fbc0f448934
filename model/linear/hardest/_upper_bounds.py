"""Upper bounds on the covering radius: an integer program, and Mattson's inequality.

The integer program asks whether some coset has no vector lighter than a target. Its unknowns are a
tally, and each element of the group gives the constraint that its vector weighs enough. It does not
ask which of them is the lightest. That leaves the group free to put some bunches in their lightest
shifts, which cuts the search by the group's size.

Mattson's inequality gives a bound from a *chain* of small problems. Split the columns into sets, in
some order. Make a vector as light as can be on the first set. Then do so on the second, with only
those elements of the group that are zero on the first, and so on. No step undoes an earlier one, so
no leader is heavier than the sum of the steps' heaviest leaders. A random walk looks for a good
chain.
"""

from collections.abc import Generator, Iterator
from typing import NamedTuple

import numpy as np

from .._coset import Array, Coset, equal_rows
from ..lightest._information_sets import echelon_seconds
from ._leaders import Bounds, Bunches, Steps

_MAX_UNKNOWNS = 200
_MAX_ENTRIES = 2**22  # unknowns × elements of the group
_STEP_SECONDS = 0.02
_FIRST_GUESS = 1e-3  # a history that predicts a loss of 1, and gives way to the first real one
_TILT = 1e-6  # of the objective, so that the simplex method meets no ties

LINK_SIZE = 256
"""The most elements in the group of one step, which the integer program can then often solve."""

_LINK_SECONDS = 0.03  # for a step's bound. One step in 4^n gets 2^n times as much.
_GREED = 0, 1, 3, 10  # powers of a bunch's size, by which it is favoured as a pivot
_EVEN_BUNCH = 0.1  # the favour for a bunch that can be even, and so seldom lowers a bound
_NONE = np.empty(0, np.int64)


def suits_integer_program(bunches: Bunches) -> bool:
    unknowns = len(bunches) * (bunches.modulus - 1)
    return unknowns <= _MAX_UNKNOWNS and unknowns * bunches.merged.size <= _MAX_ENTRIES


def branch_and_bound(bounds: Bounds, bunches: Bunches) -> Steps:
    """Rule out the heaviest weight that is still open, and the next, until a leader has it.

    Each takes several times as long as the last, so the bound falls early at little cost.
    """
    program = _constraints(bunches)
    while not bounds.proved:
        yield from _try_the_bound(bounds, bunches, *program)


def _try_the_bound(
    bounds: Bounds, bunches: Bunches, rows: Array, floors: Array, highest: Array
) -> Steps:
    """Find a leader that weighs `bounds.most`, or lower that. `search` describes the arrays."""
    from ._leader_loops import EXHAUSTED, FOUND, PAUSED, search

    size, target = len(highest), bounds.most
    pivot_seconds = 2e-10 * rows.size + 1e-9 * size**2 + 1e-6
    step = max(size, int(_STEP_SECONDS / pivot_seconds))
    rows = np.vstack([np.eye(size), -np.eye(size), rows])
    floors = np.concatenate([np.zeros(size - 1), [target], -highest, floors])
    objective = np.append(_TILT * bounds.random.uniform(1, 2, size - 1), 1)
    program = rows, np.ascontiguousarray(rows.T), floors, objective
    tight = size + np.arange(size)  # the best corner of the box
    path, depth = np.zeros((int(highest[:-1].sum()) + 1, 3), np.int64), 0
    history, outcome = np.full((2, 2 * size), _FIRST_GUESS), PAUSED
    while outcome == PAUSED and target == bounds.most:
        # Inverting afresh keeps rounding errors from piling up. If they have, start from the box.
        if np.linalg.slogdet(rows[tight]).logabsdet < -1:  # of integers: 0, or 1 and up
            tight = size + np.arange(size)
        edges = np.linalg.inv(rows[tight])
        outcome, depth, pivots = search(*program, tight, edges, path, depth, history, step)
        if outcome == EXHAUSTED:
            bounds.prove(target - 1)
        elif outcome == FOUND:
            entries = floors[: size - 1].astype(np.int64).reshape(len(bunches), -1)
            zeros = bunches.sizes - entries.sum(axis=1)
            bounds.offer(bunches.leader(np.column_stack([zeros, entries]), bounds.random))
        yield pivots * pivot_seconds + 1e-3


def _constraints(bunches: Bunches) -> tuple[Array, Array, Array]:
    """`rows @ z >= floors` and `0 <= z <= highest`, in integers.

    z holds, for each bunch, how many entries are 1, 2, ..., and last the least weight in the coset.
    """
    count, modulus, sizes = len(bunches), bunches.modulus, bunches.sizes
    gains = (bunches.sums[1:] - bunches.sums[0]).T  # at [s, a - 1]: of a over 0, with s added
    shifts = bunches.shifts.T
    weight_rows = gains[shifts].reshape(len(shifts), -1)
    rows, floors = [np.pad(weight_rows, [(0, 0), (0, 1)], constant_values=-1)], [-(shifts @ sizes)]

    def require(bunch: int, factors: Array, floor: int) -> None:
        row = np.zeros((1, count * (modulus - 1) + 1), np.int64)
        divisor = int(np.gcd.reduce(factors))  # the sum is a multiple, so the floor rounds up
        row[0, bunch * (modulus - 1) : (bunch + 1) * (modulus - 1)] = factors // divisor
        rows.append(row)
        floors.append(np.array([-(-floor // divisor)]))

    if modulus > 2:
        for bunch, size in enumerate(sizes.tolist()):
            require(bunch, np.full(modulus - 1, -1), -size)
    # A bunch that cannot be even has no tally that is its own shift, so it rules out the most.
    for bunch, steps in bunches.anchors(np.lexsort((sizes, sizes % modulus == 0))).items():
        for shift in steps[1:]:
            require(bunch, gains[shift] - gains[0], -shift * int(sizes[bunch]))
    highest = np.append(sizes.repeat(modulus - 1), sizes.sum() * (modulus - 1))
    return np.vstack(rows), np.concatenate(floors), highest


class _Link(NamedTuple):
    """One step of a chain: its set of columns, and a bound on the weight there."""

    columns: Array
    most: int


def chain_bounds(bounds: Bounds) -> Steps:
    """Split a few neighbouring links anew, and keep that unless it is worse, without end."""
    group, random = bounds.group, np.random.default_rng(0)
    chain = list(_link_for_each_row(group))
    while True:
        bounds.prove(sum(link.most for link in chain))
        yield 3 * echelon_seconds(group)
        start = int(random.integers(len(chain)))
        stop = start + int(random.integers(2, 6))
        earlier = np.concatenate([_NONE, *(link.columns for link in chain[:start])])
        columns = np.concatenate([link.columns for link in chain[start:stop]])
        window = _step(group, earlier, columns)
        links, done = [], _NONE
        for part in _random_sets(window, random):
            seconds = _LINK_SECONDS * 2.0 ** (random.geometric(3 / 4) - 1)
            most = yield from _bound(_step(window, done, part), seconds)
            links.append(_Link(columns[part], most))
            done = np.append(done, part)
        if sum(link.most for link in links) <= sum(link.most for link in chain[start:stop]):
            chain[start:stop] = links


def _link_for_each_row(form: Coset) -> Iterator[_Link]:
    """The first chain: each row of an echelon form, with the columns that no later row touches."""
    last_rows = len(form.rows) - 1 - (form.rows[::-1] != 0).argmax(axis=0)
    for row in range(len(form.rows)):
        columns = np.flatnonzero(last_rows == row)
        yield _Link(columns, Bounds(form[row : row + 1].on(columns)).most)


def _step(group: Coset, earlier: Array, columns: Array) -> Coset:
    """The elements that are zero in the `earlier` columns, as they are in `columns`."""
    form = group.echelon(earlier)
    return form[int(np.isin(form.pivots, earlier).sum()) :].on(columns).echelon()


def _random_sets(group: Coset, random: np.random.Generator) -> Iterator[Array]:
    """A random split. Each set holds a few pivots, and every column that they determine."""
    left, greed = np.arange(group.length), random.choice(_GREED)
    while len(left):
        size_before, allowed = group.size, 2 ** int(random.integers(1, LINK_SIZE.bit_length()))
        while group.orders and size_before < allowed * group.size:
            first, _, sizes = equal_rows(group.rows.T, group.modulus)
            favour = np.where(sizes % group.modulus, 1, _EVEN_BUNCH)
            favour *= (sizes / sizes.max()) ** greed
            favour[~group.rows[:, first].any(axis=0)] = 0
            group = group.echelon(random.choice(first, 1, p=favour / favour.sum()))[1:]
        still_open = group.rows.any(axis=0)
        yield left[~still_open]
        left, group = left[still_open], group.on(np.flatnonzero(still_open))


def _bound(group: Coset, seconds: float) -> Generator[float, None, int]:
    """What the integer program proves in about this time."""
    bounds, bunches = Bounds(group), Bunches(group)
    yield echelon_seconds(group) * (len(group.rows) + 4)  # of making this step
    if suits_integer_program(bunches):
        for spent in branch_and_bound(bounds, bunches):
            yield spent
            if (seconds := seconds - spent) <= 0:
                break
    return bounds.most
