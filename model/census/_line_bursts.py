"""Batched reading in constant memory: a stream's lines, with a pause where a pipe runs dry."""

import gzip
import os
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any, TypeAlias

from .._errors import InputError, LimitExceeded
from ..formats._stream import GZIP, FileName, name_of, opened
from ..graphs._graph import Graph, as_graph
from ..graphs._limits import MAX_LINE_BYTES

Batch: TypeAlias = tuple[int, list[bytes]]  # the first line's number, and the lines

_BATCH_BYTES = 1 << 15  # less than a pipe holds, so that a short read means a slow writer


def line_bursts(source: FileName | Iterable[Any]) -> Iterator[Iterator[Batch]]:
    """The lines in batches, and the batches in bursts. A burst ends where a pipe runs dry."""
    batches = _file_batches(source) if isinstance(source, str | os.PathLike) else _batches(source)
    for first in batches:
        if first:
            yield chain([first], iter(partial(next, batches, None), None))


def _file_batches(file: FileName) -> Iterator[Batch | None]:
    """None follows a batch after which no more has arrived."""
    number, rest = 1, bytearray()
    with opened(file) as stream:
        is_packed = stream.peek(1).startswith(GZIP)
        read = gzip.GzipFile(fileobj=stream).read if is_packed else stream.read1
        while chunk := read(_BATCH_BYTES):
            rest += chunk
            if len(rest) > MAX_LINE_BYTES:
                raise LimitExceeded(
                    f"{name_of(file)} line {number} is longer than {MAX_LINE_BYTES:,} bytes"
                )
            if b"\n" in chunk:
                *lines, tail = bytes(rest).split(b"\n")
                yield number, lines
                number, rest = number + len(lines), bytearray(tail)
            if len(chunk) < _BATCH_BYTES and not stream.seekable():
                yield None
    yield number, [bytes(rest)]


def _batches(items: Any) -> Iterator[Batch | None]:
    """A caller's lines and graphs, all as lines."""
    if isinstance(items, Graph) or hasattr(items, "is_multigraph"):
        items = [items]
    if isinstance(items, bytes) or not isinstance(items, Iterable):
        raise InputError(
            f"a survey needs a file's name, or lines or graphs, not {type(items).__name__}"
        )
    first, size = 1, 0
    lines: list[bytes] = []
    for number, item in enumerate(items, 1):
        try:
            line = item if isinstance(item, str | bytes) else as_graph(item).to_graph6()
        except InputError as error:
            yield first, lines
            yield None  # so that the graphs before it are answered first
            raise type(error)(f"the stream line {number}: {error}") from None
        lines.append(line.encode() if isinstance(line, str) else line)
        size += len(line) + 1
        if size >= _BATCH_BYTES:
            yield first, lines
            first, lines, size = number + 1, [], 0
    yield first, lines
