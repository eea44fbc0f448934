"""Dynamic programming's inner loop, compiled by numba. `_token_box.py` explains its terms."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._jit import kernel, trailing_zeros

_Integers = NDArray[np.int64]
_Reals = NDArray[np.float64]
_u = np.uint64  # an unsigned index is not checked for counting from the end


@kernel
def fill_rows(
    total: int,
    rows: int,
    cell: _Integers,
    sides: _Integers,
    strides: _Integers,
    weights: _Reals,
    limits: _Reals,
    least: _Integers,
    sources: _Integers,
    target: int,
    values: NDArray[np.int32],
    seen: NDArray[Any],
    misere: bool,
) -> None:
    """Find the values of the next rows of the layer with `total` tokens, and advance `cell`.

    A cell's value goes to `values[target + place]`, and that of its smallest take on vertex v
    comes from `values[sources[v] + place]`. `seen[v, line]` is a line's bitset.
    """
    size, lines_each, words = seen.shape
    falling, rising = size - 2, size - 1  # the two piles that change along a row
    bits, lines = seen.reshape(seen.size), np.empty(size, np.int64)
    rest = total  # on those two together
    for v in range(falling):
        rest -= cell[v]
    for _ in range(rows):
        first, last = max(0, rest - sides[falling] + 1), min(rest, sides[rising] - 1)
        for v in range(size):  # keep to the cells with `weights @ cell <= limits`
            if first > last:
                break
            room = limits[v] - weights[v, falling] * rest
            for u in range(falling):
                room -= weights[v, u] * cell[u]
            slope = weights[v, rising] - weights[v, falling]
            if slope * last > room:
                last = -1 if slope * first > room else int(room / slope)
            elif slope * first > room:
                first = int(room / slope)

        if first <= last:
            cell[falling], cell[rising] = rest - first, first
            for v in range(size):
                # Numbered by `rest`, the lines across a row lie side by side in memory.
                digit = rest % sides[falling] if v < falling else cell[falling]
                line = strides[v, falling] * digit + strides[v, rising] * first
                for u in range(falling):
                    line += strides[v, u] * cell[u]
                lines[v] = (v * lines_each + line) * words
            start = lines[falling] // words - falling * lines_each
            for place in range(start, start + last - first + 1):
                value = int(misere)
                for v in range(size):
                    if cell[v] >= least[v]:
                        option = values[_u(sources[v] + place)]
                        bits[_u(lines[v] + (option >> 6))] |= _u(1) << _u(option & 63)
                        value = 0
                for word in range(words):
                    taken = _u(0)
                    for v in range(size):
                        taken |= bits[_u(lines[v] + word)]
                    if ~taken:
                        value += 64 * word + trailing_zeros(~taken)
                        break
                values[_u(target + place)] = value
                for v in range(rising):
                    lines[v] += words
                lines[rising] -= words
                cell[falling] -= 1
                cell[rising] += 1

        for v in range(falling - 1, -1, -1):  # the next row, as an odometer counts
            if cell[v] + 1 < sides[v]:
                cell[v] += 1
                rest -= 1
                break
            rest += cell[v]
            cell[v] = 0
