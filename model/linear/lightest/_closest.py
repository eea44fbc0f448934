"""Syndrome decoding: the fewest lamps that must be left wrong.

The wrong lamps are a vector e that has the invariant of the change to be made: H·e = s, where the
rows of H, the *checks*, generate the left kernel. The sparsest e is found in each independent part
of H, by meeting in the middle among sums of columns, or else by the search for the fewest presses.
"""

import math
from contextlib import suppress
from itertools import combinations

import numpy as np

from ..._budget import Budget, OutOfTime, require_memory
from .._coset import Array, Coset, Syndromes, equal_rows
from .._modular import product, residue_type
from .._span import Span
from .._sparse import SparseMatrix, grouped
from .._system import System
from ._fewest_presses import minimise
from ._independent_parts import alike_parts

MANY_COLOURS = 16  # past these, trying a lamp's every colour costs more than solving for it
MAX_SUMS = 2**24  # that are made for one shell
_MAX_CHECKS = 512
_MAX_COLUMNS = 2048  # that the search for the lightest vector is given, of those that H has
_FEW_LAMPS = 12  # whose every set is quicker to try than many colours are
_SMALL_IMAGE = 2**20  # entries of a matrix that is searched as it is, with no need for the checks
_WORKING_BYTES = 8  # for each entry of the matrix, while the search has it
_PATIENCE = 10  # seconds, for a search that can prove nothing
_QUICK_SECONDS = 0.02
_SUM_SECONDS, _SHELL_SUM_SECONDS = 1e-9, 5e-8
_BATCH = 2**18


def fewest_wrong_lamps(
    system: System, effects: SparseMatrix, wrong: Array, budget: Budget
) -> tuple[Array, int]:
    """The sparsest e for which `wrong - e` can be made, and a lower bound on its lamps.

    `wrong` itself cannot be made, and row j of `effects` is what button j does. The search works
    from those rows or from the checks, whichever are fewer.
    """
    lamps, checks, modulus = len(wrong), len(system.left_orders), system.modulus
    if not _suits_checks(checks, lamps, modulus):
        buttons = np.flatnonzero(np.diff(effects.indptr))
        if 3 * checks > 2 * lamps and effects.values is None:  # many buttons may be twins
            distinct = {effects.row(j).tobytes(): j for j in buttons.tolist()}
            buttons = np.fromiter(distinct.values(), np.intp)
        if len(buttons) * lamps <= _SMALL_IMAGE or 2 * len(buttons) < checks:
            _require_image(len(buttons), lamps)
            images = np.zeros((len(buttons), lamps), residue_type(modulus))
            ends, stored = effects.entries_in(buttons)
            rows = np.arange(len(buttons)).repeat(np.diff(ends))
            images[rows, effects.indices[stored]] = effects.entries()[stored]
            return _by_image(wrong, images, modulus, budget)
    if effects.symmetric:
        return _by_parts(wrong, system.kernel, budget)
    return _by_parts(wrong, System(effects, modulus, (system.columns, lamps)).kernel, budget)


def _by_parts(wrong: Array, checks: Span, budget: Budget) -> tuple[Array, int]:
    """Alike parts that have alike wrong lamps, as disjoint edges do, are searched once."""
    tasks = []
    for columns, group in alike_parts(checks):
        firsts, kinds, _ = equal_rows(wrong[columns], checks.modulus)
        for alike, first in zip(grouped(kinds), firsts, strict=True):
            if product(group.rows, vector := wrong[columns[first]], checks.modulus).any():
                tasks.append((columns[alike], group, vector))
    tasks.sort(key=lambda task: task[1].rows.size)
    sparsest, total = np.zeros_like(wrong), 0
    for done, (columns, group, vector) in enumerate(tasks):
        turn, bound = budget.share(1 / (len(tasks) - done), at_least=_QUICK_SECONDS), 1
        with suppress(OutOfTime):
            if np.count_nonzero(vector) > 1:
                budget.check()
                vector, bound = _in_part(vector, group, turn)
        sparsest[columns] = vector
        total += bound * len(columns)
    return sparsest, total


def _in_part(vector: Array, checks: Coset, budget: Budget) -> tuple[Array, int]:
    if _suits_checks(len(checks.orders), checks.length, checks.modulus):
        return _by_checks(vector, checks, budget)
    _require_image(checks.length - len(checks.orders), checks.length)
    images = System.of(checks.rows, checks.modulus).kernel.generators
    return _by_image(vector, images, checks.modulus, budget)


def _suits_checks(checks: int, lamps: int, modulus: int) -> bool:
    few_supports = modulus > MANY_COLOURS and lamps <= _FEW_LAMPS
    return few_supports or (checks <= _MAX_CHECKS and 2 * checks < lamps)


def _require_image(buttons: int, lamps: int) -> None:
    what = f"the search on {buttons:,} buttons and {lamps:,} lamps"
    require_memory(what, _WORKING_BYTES * buttons * lamps, "use a smaller puzzle")


def _by_image(vector: Array, images: Array, modulus: int, budget: Budget) -> tuple[Array, int]:
    """The sparsest of `vector` plus any combination of the rows `images`, and a lower bound."""
    with suppress(OutOfTime):
        coset = Coset.of(vector, images, (modulus,) * len(images), modulus)
        found, bound = _sparsest(coset.echelon(check=budget.check), 1, budget)
        return min(found, vector, key=np.count_nonzero), bound
    return vector, 1


def _by_checks(vector: Array, checks: Coset, budget: Budget) -> tuple[Array, int]:
    """The sparsest e with H·e = H·`vector` ≠ 0, and a lower bound."""
    columns, kinds, _ = equal_rows(checks.rows.T, checks.modulus)  # one of equal ones is enough
    start = np.zeros(len(columns), np.int64)
    np.add.at(start, kinds, vector)
    search = _CheckSearch(checks.on(columns), start % checks.modulus)
    with suppress(OutOfTime):
        if checks.modulus > MANY_COLOURS:
            search.try_each_support(budget)
        else:
            search.try_each_lamp()
            with suppress(OutOfTime):
                search.meet_in_the_middle(budget.share(3 / 4))
            search.search_the_solutions(budget)
    sparsest = np.zeros(len(vector), np.int64)
    sparsest[columns] = search.best
    return sparsest, search.bound


def _sparsest(coset: Coset, known: int, budget: Budget) -> tuple[Array, int]:
    """By the search for the least sum: x and -x add up to the modulus, unless both are 0."""
    modulus, length = coset.modulus, coset.length
    if modulus == 2:
        vector, bound = minimise(coset, budget, nonzero=False, known=known)
        return vector.astype(np.int64), max(bound, known)
    offset, rows = (np.hstack([x, (modulus - x) % modulus]) for x in (coset.offset, coset.rows))
    doubled = Coset(offset, rows, coset.orders, modulus)
    vector, bound = minimise(doubled, budget, nonzero=False, known=known * modulus)
    return vector[:length].astype(np.int64), max(-(-bound // modulus), known)


class _CheckSearch:
    """The `best` solution of H·e = s so far, and a `bound` on the non-zero entries of any."""

    def __init__(self, checks: Coset, start: Array) -> None:
        self._checks, self._modulus, self._orders = checks.rows, checks.modulus, checks.orders
        self._target = product(checks.rows, start, checks.modulus)
        self.best, self.bound = start, 1

    @property
    def _weight(self) -> int:
        return int(np.count_nonzero(self.best))

    def try_each_lamp(self) -> None:
        """Look for a multiple of one column, which serves where `Shells` has too many checks.

        Each check leaves far fewer columns to compare.
        """
        for times in range(1, self._modulus):
            columns = np.arange(len(self.best))
            for row, wanted in zip(self._checks, self._target, strict=True):
                columns = columns[row[columns] * times % self._modulus == wanted]
            if len(columns):
                self.best = times * (np.arange(len(self.best)) == columns[0])
                return
        self.bound = 2

    def meet_in_the_middle(self, budget: Budget) -> None:
        """For as long as that is quicker than searching the solutions."""
        if math.prod(self._orders) >= 2**63 or self._checks.size * self._modulus > 4 * MAX_SUMS:
            return
        shells = Shells(self._checks, Syndromes(self._orders, self._modulus), self._target)
        while self.bound < self._weight and shells.seconds() < self._rival_seconds():
            if (found := shells.search(budget)) is not None:
                self.best = found
            self.bound = max(self.bound, shells.lower_bound)

    def search_the_solutions(self, budget: Budget) -> None:
        """With too many columns, only some are used, which proves nothing."""
        if self.bound >= self._weight:
            return
        budget.check()
        length = len(self.best)
        some = np.random.default_rng(0).permutation(length)[:_MAX_COLUMNS]
        columns = np.union1d(np.flatnonzero(self.best), some)
        system = System.of(self._checks[:, columns], self._modulus)
        coset = Coset.of(self.best[columns], system.kernel.generators, system.orders, self._modulus)
        if len(columns) < length:
            budget = budget.share(1, at_most=_PATIENCE)
        found, bound = _sparsest(coset, self.bound, budget)
        self.best[columns] = min(found, self.best[columns], key=np.count_nonzero)
        if len(columns) == length:
            self.bound = bound

    def try_each_support(self, budget: Budget) -> None:
        """Solve on every set of 1, 2, ... columns, in a time that the modulus hardly changes."""
        length = len(self.best)
        while self.bound < self._weight:
            for done, columns in enumerate(combinations(range(length), self.bound)):
                task = f"Ruling out {self.bound} wrong lamps"
                budget.report(task, done, math.comb(length, self.bound))
                system = System.of(self._checks[:, columns], self._modulus)
                if (found := system.solve(self._target)) is not None:
                    self.best = np.zeros(length, np.int64)
                    self.best[list(columns)] = found
                    return
            self.bound += 1

    def _rival_seconds(self) -> float:
        """About how long information sets take to rule out the next weight."""
        length = len(self.best)
        if length > _MAX_COLUMNS:
            return math.inf
        rank = max(1, length - len(self._orders))
        terms = min(rank, self.bound // (length // rank))
        sums = min(math.comb(rank, terms) * (self._modulus - 1) ** (2 * terms), 2**1000)
        return max(_QUICK_SECONDS, sums * _SUM_SECONDS)


class Shells:
    """Meet in the middle. `lower_bound` rises as `search` rules out each weight.

    Shell w holds the syndromes that need w non-zero entries. So s needs a + b + c of them if it is
    the sum of a member of each of the shells a, b and c, and of no smaller three.
    """

    def __init__(self, checks: Array, syndromes: Syndromes, target: Array) -> None:
        self._syndromes, self._length = syndromes, checks.shape[1]
        self._target = int(syndromes.numbers(target))
        multiples = np.arange(1, syndromes.modulus)[:, None, None] * checks.T
        # For each syndrome in shell 1, the first multiple of a column that has it.
        self._steps, self._origins = np.unique(syndromes.numbers(multiples), return_index=True)
        self._shells = [np.zeros(1, np.int64)]
        self.lower_bound = 0

    def seconds(self) -> float:
        """About how long the next weight takes: infinity if the shells are too large for it."""
        largest = len(self._shells[-1])
        if self._should_grow:
            return largest * len(self._steps) * _SHELL_SUM_SECONDS
        if self.lower_bound > 3 * (len(self._shells) - 1):
            return np.inf
        first, second, _ = self._three_shells()
        return len(self._shells[first]) * len(self._shells[second]) * _SHELL_SUM_SECONDS

    def search(self, budget: Budget) -> Array | None:
        """A solution with `lower_bound` non-zero entries. If there is none, that rises."""
        if self._should_grow:
            self._grow()
        weights = self._three_shells()
        first, second, third = (self._shells[weight] for weight in weights)
        # A shell holds the negatives of its members, so s + a + b is in the third if s is a sum.
        step = 1 + _BATCH // len(second)
        for start in range(0, len(first), step):
            budget.report(f"Ruling out {self.lower_bound} wrong lamps", start, len(first))
            some = first[start : start + step]
            sums = self._syndromes.add(self._syndromes.add(some, self._target)[:, None], second)
            for i, j in np.argwhere(_holds(third, sums))[:1]:
                a, b, c = map(self._vector, (some[i], second[j], sums[i, j]), weights)
                return np.asarray((c - a - b) % self._syndromes.modulus)
        self.lower_bound += 1
        return None

    def _grow(self) -> None:
        """One step from a shell leads to the next, to itself or to the one before."""
        sums = np.sort(self._syndromes.add(self._shells[-1][:, None], self._steps), axis=None)
        sums = sums[np.diff(sums, prepend=-1) > 0]  # ten times as fast as `np.unique`
        for known in self._shells[-2:]:
            sums = sums[~_holds(known, sums)]
        self._shells.append(sums)

    @property
    def _should_grow(self) -> bool:
        """Whether two shells fall short of the next weight, and there is room for a larger one."""
        has_room = len(self._shells[-1]) * len(self._steps) <= MAX_SUMS
        return has_room and self.lower_bound > 2 * (len(self._shells) - 1)

    def _three_shells(self) -> tuple[int, int, int]:
        """Rising weights that add up to `lower_bound`, with as little as can be in the first."""
        third = min(self.lower_bound, len(self._shells) - 1)
        second = min(self.lower_bound - third, third)
        return self.lower_bound - second - third, second, third

    def _vector(self, number: int, weight: int) -> Array:
        """A vector of this weight whose syndrome has this number, by stepping down the shells."""
        vector = np.zeros(self._length, np.int64)
        for shell in reversed(self._shells[:weight]):
            neighbours = self._syndromes.add(self._steps, number)
            step = _holds(shell, neighbours).argmax()
            multiple, column = divmod(int(self._origins[step]), self._length)
            vector[column] -= multiple + 1
            number = neighbours[step]
        return vector


def _holds(shell: Array, numbers: Array) -> Array:
    return np.asarray(shell.take(shell.searchsorted(numbers), mode="clip") == numbers)
