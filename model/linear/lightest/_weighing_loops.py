"""A blocked Walsh–Hadamard transform, and brute force on the sums of two lists, compiled.

Each has a plain numpy twin beside its caller. numba widens all arithmetic to 64 bits. Casting each
result straight back keeps the loops in narrow SIMD lanes, which is three or four times as fast.
"""

import numpy as np

from ..._jit import kernel, popcount
from .._coset import Array

LANES = 64  # the patterns that `transform` writes at once, and the side of its Hadamard matrix
_RUN = 512  # the entries that are searched for a light one at once


@kernel
def transform(
    columns: Array, values: Array, hadamard: Array, table: Array, block: int, blocks: int,
    floor: int, cut: int, patterns: Array, scores: Array,
) -> tuple[int, int]:  # fmt: skip
    """List each pattern p whose sum of `values[j] * (-1) ** popcount(p & columns[j])` is from
    `floor` up to `cut`. Return the next block and the number listed, once there may be no room.

    A block is `len(table)` patterns that share their high bits. Those bits give each value a sign,
    the lowest six choose a row of `hadamard`, and butterflies do the bits between, two at a time.
    """
    narrow, size, found = table.dtype.type, len(table), 0
    while block < blocks and found + size <= len(patterns):
        table[:] = 0
        for j in range(len(columns)):
            column = columns[j]
            value = narrow(values[j] * (1 - 2 * (popcount(column & block * size) & 1)))
            to, row = np.uint64(column & size - LANES), np.uint64(column % LANES * LANES)
            for lane in range(np.uint64(LANES)):
                table[to + lane] += narrow(value * hadamard[row + lane])
        step = LANES
        while step < size:
            for at in range(0, size, 4 * step):
                p, q = table[at:], table[at + step :]
                r, s = table[at + 2 * step :], table[at + 3 * step :]
                for i in range(step):
                    a, b = narrow(p[i] + q[i]), narrow(p[i] - q[i])
                    c, d = narrow(r[i] + s[i]), narrow(r[i] - s[i])
                    p[i], q[i], r[i], s[i] = a + c, b + d, a - c, b - d
            step *= 4
        for at in range(0, size, _RUN):
            run = table[at:]
            least = run[0]
            for i in range(_RUN):
                least = min(least, run[i])
            for i in range(_RUN if least < cut else 0):
                if floor <= run[i] < cut:
                    patterns[found], scores[found] = block * size + at + i, run[i]
                    found += 1
        block += 1
    return block, found


@kernel
def lightest_sum(
    left: Array, tiles: Array, modulus: int, repeats: Array, totals: Array
) -> tuple[int, int]:
    """The row of `left` and the column of the tiles whose sum has the least weight above 0.

    `totals` has room for the weights of one tile.
    """
    narrow, wide, width = left.dtype.type, totals.dtype.type, len(totals)
    none = best = wide(-1)  # weights are held less one, so that 0 wraps round to the heaviest
    best_left = best_right = 0
    for t in range(len(tiles)):
        for i in range(len(left)):
            totals[:] = none
            for place in range(left.shape[1]):
                entry, times = left[i, place], repeats[place]
                if modulus == 2:
                    for j in range(width):
                        totals[j] += popcount(narrow(entry ^ tiles[t, place, j]))
                else:
                    for j in range(width):
                        total = narrow(entry + tiles[t, place, j])
                        totals[j] += wide(times * min(total, narrow(total - narrow(modulus))))
            least = none
            for j in range(width):
                least = min(least, totals[j])
            if least < best:
                best, best_left, best_right = least, i, t * width
                while totals[best_right % width] != least:
                    best_right += 1
    return best_left, best_right
