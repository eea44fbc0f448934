"""graph6, sparse6 and digraph6, as Brendan McKay's formats.txt defines them.

networkx has no digraph6, and takes a Python step for each bit of the other two. Here a whole batch
of lines is decoded at once, which a survey needs.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._errors import InputError, LimitExceeded
from ..linear._sparse import SparseMatrix
from ._limits import MAX_LINE_BYTES, check_size

_FIRST_CHARACTER = 63  # each character holds six bits, as its code less this
_TO_SIX_BITS = bytes((code - _FIRST_CHARACTER) % 64 for code in range(256))
_LONG_SIZE = 63  # announces a number of vertices in three characters
_PREAMBLE = re.compile(rb"(?:\xef\xbb\xbf)?(?:>>(?:graph|sparse|digraph)6<<)?")
_LINE = re.compile(rb"([:&]?(?:~~[?-~]{6}|~[?-}][?-~]{2}|[?-}]))[?-~]*")
_KINDS = {b":": "sparse6", b"&": "digraph6"}


class Header(NamedTuple):
    """What the start of a line says."""

    kind: str
    size: int
    start: int  # where the edges begin
    length: int | None  # of the whole line; sparse6 has no fixed one


def encode(adjacency: SparseMatrix, *, directed: bool) -> str:
    """The line of graph6, or of digraph6: the number of vertices, and then the matrix."""
    size, heads = len(adjacency), adjacency.indices
    length = (_bit_count("digraph6" if directed else "graph6", size) + 5) // 6
    if length > MAX_LINE_BYTES:
        cause = f"graph6 for {size:,} vertices takes {length:,} bytes"
        raise LimitExceeded(f"{cause}, but the limit is {MAX_LINE_BYTES:,}: write its edges")
    tails = adjacency.entry_rows().astype(np.int64)
    # digraph6 has the whole matrix by rows, and graph6 its upper triangle by columns.
    places = tails * size + heads if directed else (tails * (tails - 1) // 2 + heads)[heads < tails]
    bits = np.zeros(length, np.uint8)
    np.bitwise_or.at(bits, places // 6, (0b100000 >> places % 6).astype(np.uint8))
    count = [size] if size < _LONG_SIZE else [_LONG_SIZE, size >> 12, size >> 6 & 63, size & 63]
    line = np.append(np.array(count, np.uint8), bits) + _FIRST_CHARACTER
    return ("&" if directed else "") + line.tobytes().decode()


def decode_short(line: str) -> SparseMatrix | None:
    """The adjacency of a line of graph6 with up to 62 vertices, or None for any other line.

    This takes a few microseconds, which a loop over a census needs.
    """
    size, count = ord(line[0]) - _FIRST_CHARACTER, 6 * (len(line) - 1)
    padding = count - size * (size - 1) // 2
    is_sound = 0 <= padding < 6 and not (ord(line[-1]) - _FIRST_CHARACTER) % (1 << padding)
    if not 0 < size < _LONG_SIZE or not is_sound:
        return None
    bits = np.unpackbits(np.frombuffer(line.encode().translate(_TO_SIX_BITS), np.uint8))
    places, starts, columns = _layout(size)
    entries = bits.take(places).view(np.bool_).nonzero()[0]
    return SparseMatrix(entries.searchsorted(starts), columns[entries])


@cache
def _layout(size: int) -> tuple[NDArray[Any], NDArray[Any], NDArray[np.int32]]:
    """For the flattened matrix: each entry's bit in the line, where rows start, and the columns."""
    rows, columns = np.divmod(np.arange(size * size), size)
    high, low = np.maximum(rows, columns), np.minimum(rows, columns)
    character, bit = np.divmod(high * (high - 1) // 2 + low, 6)
    places = np.where(rows == columns, 0, 8 * (character + 1) + 2 + bit)  # bit 0 is always clear
    return places, np.arange(size + 1) * size, columns.astype(np.int32)


def triangle_pairs(size: int, places: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """The pairs at these places in the order (0, 1), (0, 2), (1, 2), (0, 3), ..."""
    starts = np.arange(size).cumsum()  # where the pairs (0, 1), (0, 2), (0, 3), ... stand
    column = starts.searchsorted(places, side="right")
    return places - starts[column - 1], column


def is_graph6(text: str) -> bool:
    """Whether a text is one line of the three formats, exactly as nauty would write it."""
    line = bare(text.encode(errors="replace"))
    try:
        kind, size, start, _ = header_of(line)
    except InputError:
        return False
    padding = 0 if kind == "sparse6" else -_bit_count(kind, size) % 6
    return len(line) == start or (line[-1] - _FIRST_CHARACTER) % 2**padding == 0


def bare(line: bytes) -> bytes:
    """A line without spaces, a byte-order mark or a preamble such as `>>graph6<<`."""
    line = line.strip()
    return _PREAMBLE.sub(b"", line, 1) if line.startswith((b">", b"\xef")) else line


def header_of(line: bytes) -> Header:
    """The header of a bare line, once the line has proved sound."""
    if not (match := _LINE.fullmatch(line)):
        raise InputError(f"{ascii(line[:30])[1:]} is not graph6, sparse6 or digraph6")
    header = _header(match[1])
    if header.length not in (None, len(line)):
        cause = f"{header.kind} for {header.size:,} vertices has {header.length:,} characters"
        raise InputError(f"{cause}, but this line has {len(line):,}")
    return header


def decode(
    header: Header, lines: Sequence[bytes]
) -> tuple[range, NDArray[Any], NDArray[Any], bool]:
    """The vertices, tails, heads and direction of the disjoint union of lines with one header."""
    kind, size, start, _ = header
    if kind == "sparse6":
        edges = [_sparse_edges(size, line[start:]) + size * i for i, line in enumerate(lines)]
        tails, heads = np.concatenate(edges, axis=1)
        return range(size * len(lines)), tails, heads, False
    characters = np.frombuffer(b"".join(lines), np.uint8).reshape(len(lines), -1)
    digits = characters[:, start:] - _FIRST_CHARACTER
    check_size("the graph", size, int(np.bitwise_count(digits).sum()))
    graphs, columns = np.nonzero(digits)
    which, bits = np.nonzero(_bits(digits[graphs, columns]))
    places = columns[which] * 6 + bits
    is_directed = kind == "digraph6"
    kept = places < _bit_count(kind, size)  # not the padding
    places, first = places[kept], graphs[which[kept]] * size
    tails, heads = np.divmod(places, size) if is_directed else triangle_pairs(size, places)
    return range(size * len(lines)), first + tails, first + heads, is_directed


@lru_cache(maxsize=256)
def _header(start: bytes) -> Header:
    kind, size = _KINDS.get(start[:1], "graph6"), 0
    for digit in start.lstrip(b":&").removeprefix(b"~").removeprefix(b"~"):
        size = size * 64 + digit - _FIRST_CHARACTER
    if not size:
        raise InputError("the graph has no vertices, and needs at least one")
    check_size("the graph", size)
    length = None if kind == "sparse6" else len(start) + (_bit_count(kind, size) + 5) // 6
    return Header(kind, size, len(start), length)


def _bit_count(kind: str, size: int) -> int:
    return size * size if kind == "digraph6" else size * (size - 1) // 2


def _bits(digits: NDArray[Any]) -> NDArray[np.uint8]:
    return np.unpackbits(digits[:, None], axis=1)[:, 2:]


def _sparse_edges(size: int, body: bytes) -> NDArray[np.int64]:
    """Each record (b, x) adds b to the current vertex v, then joins x to v or moves v up to x."""
    width = (size - 1).bit_length() + 1
    count = 6 * len(body) // width
    check_size("the graph", size, count - size)
    records = _bits(np.frombuffer(body, np.uint8) - _FIRST_CHARACTER).ravel()[: count * width]
    records = records.reshape(count, width)
    x = np.einsum("ij,j", records[:, 1:], 1 << np.arange(width - 1)[::-1])
    steps = records[:, 0].cumsum(dtype=np.int64)
    v = steps + np.maximum.accumulate(np.append(0, x - steps))[:-1]
    return np.stack([x, v])[:, (x <= v) & (v < size)]
