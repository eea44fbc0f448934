"""Direct-sum decomposition: a group of vectors as parts that share no column.

The lightest vector of a coset is the lightest in each part, so each search starts here. It also
sets aside twins: buttons with the same effect, of which one can take all the presses.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from ..._budget import Budget, OutOfTime
from ..._progress import report
from .._coset import Array, Coset, equal_rows
from .._factors import Entries
from .._span import Span, zero_rows
from .._sparse import components, grouped

_SAMPLE = 1024  # columns, which are usually enough to show that dense rows are all one part


class IndependentPart(NamedTuple):
    """The entries in `columns` run through `coset`, whatever the other entries are."""

    columns: Array
    coset: Coset


class AlikeParts(NamedTuple):
    """Independent parts that have the same `group`. Each has a row of `columns`."""

    columns: Array
    group: Coset

    def through(self, vector: Array) -> Iterator[IndependentPart]:
        """Each part of the coset that holds this vector."""
        return (IndependentPart(own, self.group.through(vector[own])) for own in self.columns)


def alike_parts(span: Span) -> list[AlikeParts]:
    """The independent parts of a span. A sparse one is never written out as a whole."""
    if span.entries:
        return list(_alike_sparse_parts(span.entries, span))
    return [AlikeParts(columns[None], group) for columns, group in independent_parts(span.group)]


def independent_parts(coset: Coset) -> Iterator[IndependentPart]:
    """Rows that share a column belong to one part."""
    if not coset.orders:
        return
    step = coset.length // _SAMPLE | 1
    if step > 1 and not _linked_rows(coset.rows[:, ::step])[0].any():
        columns = np.flatnonzero(coset.rows.any(axis=0))
        yield IndependentPart(columns, coset.on(columns))
        return
    labels, owners = _linked_rows(coset.rows)
    used = np.flatnonzero(owners >= 0)
    for rows, within in zip(grouped(labels), grouped(labels[owners[used]]), strict=True):
        columns = used[within]
        table = coset.rows[np.ix_(rows, columns)]
        orders = tuple(coset.orders[row] for row in rows)
        yield IndependentPart(columns, Coset(coset.offset[columns], table, orders, coset.modulus))


def _linked_rows(rows: Array) -> tuple[Array, Array]:
    """The first row of each row's part, and the last row that uses each column, or -1."""
    owners, links = np.full(rows.shape[1], -1), []
    for index, row in enumerate(rows):
        if index % 64 == 63:
            report("Finding independent parts", index, len(rows))
        used = np.flatnonzero(row != 0)
        links.append(np.flatnonzero(np.bincount(owners[used] + 1)[1:]))
        owners[used] = index
    later = np.arange(len(links)).repeat([len(earlier) for earlier in links])
    return components(len(links), later, np.concatenate(links)), owners


def _alike_sparse_parts(entries: Entries, span: Span) -> Iterator[AlikeParts]:
    """All the parts of one shape are written out together, and equal ones are then merged."""
    vectors, places, values = entries
    leaders = components(span.length, places, places[vectors.searchsorted(vectors)])
    part_of = np.unique(leaders[places], return_inverse=True)[1]  # each entry's
    rows, heights = _ranks(part_of, vectors)
    columns, widths = _ranks(part_of, places)
    orders = np.array(span.orders)
    for own in grouped((heights << 32 | widths)[part_of]):
        parts, copies = np.unique(part_of[own], return_inverse=True)
        count, height, width = len(parts), int(heights[parts[0]]), int(widths[parts[0]])
        report("Finding independent parts", height)
        stack = zero_rows(count * height, width, span.modulus).reshape(count, height, width)
        stack[copies, rows[own], columns[own]] = values[own]
        orders_of, columns_of = np.empty((count, height), int), np.empty((count, width), int)
        orders_of[copies, rows[own]] = orders[vectors[own]]
        columns_of[copies, columns[own]] = places[own]
        for alike in grouped(equal_rows(stack.reshape(count, -1), span.modulus)[1]):
            own_orders = tuple(orders_of[alike[0]].tolist())
            group = Coset.of(np.zeros(width), stack[alike[0]], own_orders, span.modulus)
            yield AlikeParts(columns_of[alike], group)


def _ranks(part_of: Array, numbers: Array) -> tuple[Array, Array]:
    """The rank of each number among the distinct ones of its part, and how many each part has."""
    distinct, which = np.unique(part_of << 32 | numbers, return_inverse=True)
    counts = np.bincount(distinct >> 32)
    return which - (counts.cumsum() - counts)[part_of], counts


def without_twins(form: Coset, copies: int) -> Coset:
    """Of buttons that have the same effect, keep `copies`: one can take all the others' presses.

    A pivot of 1 has the effect of its row's other entries, negated. Dropping the row keeps the
    pivot at 0. A lightest non-zero vector may be two twins that cancel, so it needs two copies.
    """
    modulus = form.modulus
    units = np.flatnonzero(np.array(form.orders) == modulus)
    if not len(units):
        return form
    others = form.rows[units]
    others[np.arange(len(units)), np.array(form.pivots)[units]] = 0
    _, twin_sets, sizes = equal_rows(others, modulus)
    # A row whose one other entry is -1 makes its pivot the twin of that column, which stays.
    twin_outside = (np.count_nonzero(others, axis=1) == 1) & (others.max(axis=1) == modulus - 1)
    kept = np.ones(len(form.rows), bool)
    if len(sizes) < len(units) or twin_outside.any():
        for twins in grouped(twin_sets):
            staying = copies - 1 if twin_outside[twins[0]] else copies
            kept[units[twins[staying:]]] = False
    orders = tuple(np.array(form.orders)[kept].tolist())
    return Coset(form.offset, form.rows[kept], orders, modulus)


def without_sparse_twins(span: Span, costs: Array | None = None) -> tuple[Span, Array, Array]:
    """The same for a sparse span, before its parts are written out. The cheapest twin stays.

    Returns:
        The smaller span, the columns that it drops, and the twin that stays for each of those.
    """
    if not span.entries:
        return span, np.empty(0, int), np.empty(0, int)
    vectors, places, values = span.entries
    is_own = (np.bincount(places)[places] == 1) & (values == 1)  # serves as its row's pivot
    is_own &= np.bincount(vectors, is_own)[vectors] == 1
    rows, pivots = vectors[is_own], places[is_own]
    order = np.arange(len(rows)) if costs is None else np.argsort(costs[pivots], kind="stable")
    rows, pivots = rows[order], pivots[order]
    others = (places << 32 | values)[~is_own].tobytes()
    starts, stops = (8 * vectors[~is_own].searchsorted(at) for at in (rows, rows + 1))
    first: dict[bytes, int] = {}
    spans = zip(starts.tolist(), stops.tolist(), pivots.tolist(), strict=True)
    twins = np.array([first.setdefault(others[i:j], pivot) for i, j, pivot in spans], int)
    kept = np.ones(len(span.orders), bool)
    kept[rows[is_dropped := twins != pivots]] = False
    stays = kept[vectors]
    entries = Entries(kept.cumsum()[vectors[stays]] - 1, places[stays], values[stays])
    orders = tuple(np.array(span.orders)[kept].tolist())
    return Span(entries, orders, span.modulus, span.length), pivots[is_dropped], twins[is_dropped]


def simplified(
    vector: Array, parts: Iterable[IndependentPart], budget: Budget, *, nonzero: bool
) -> Iterator[IndependentPart]:
    """The parts without their twins, split further if they can be. `vector` moves to suit them."""
    for columns, part in parts:
        inner = [IndependentPart(np.arange(part.length), part)]
        if not part.is_tiny:
            with suppress(OutOfTime):
                form = part.echelon(check=budget.check)
                inner = list(independent_parts(without_twins(form, 2 if nonzero else 1)))
                vector[columns] = form.offset
        yield from (IndependentPart(columns[within], piece) for within, piece in inner)


def leader_parts(kernel: Span, budget: Budget) -> tuple[Array, list[AlikeParts]]:
    """For coset leaders: the columns that no vector touches, and the parts, in echelon form.

    A leader may have anything in the first. A column in neither leaves its presses to a twin.
    """
    kernel, dropped, _ = without_sparse_twins(kernel)
    free, parts = np.asarray(kernel.steps == kernel.modulus), []
    free[dropped] = False
    for columns, group in alike_parts(kernel):
        form = group.echelon(check=budget.check)
        slim = without_twins(form, copies=1)
        # Of each set of twins, the one that is kept is now free.
        freed = np.asarray(~slim.rows.any(axis=0))
        freed[list(form.pivots)] = False
        free[columns[:, freed]] = True
        for within, piece in independent_parts(slim):
            parts.append(AlikeParts(columns[:, within], piece.echelon(check=budget.check)))
    return np.flatnonzero(free), parts
