"""A streaming census: lines of graph6 are read in batches, shared out, and answered in order.

It takes constant memory, and a batch ends early where a pipe runs dry.
"""

from __future__ import annotations

import gzip
import json
import os
import re
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from .._budget import Budget
from .._errors import InputError, InputWarning, LimitExceeded
from .._progress import report
from ..formats._stream import GZIP, FileName, name_of, opened
from ..graphs._graph import Graph, as_graph
from ..graphs._graph6 import Header, bare, header_of
from ..graphs._limits import MAX_LINE_BYTES
from ._records import Questions
from ._stacks import MAX_STACKED, Record

if TYPE_CHECKING:
    from concurrent.futures import Executor


_STACK_ENTRIES = 1 << 19
_SEARCH_BATCH_BYTES = 128  # a task with searches has 14 graphs of 10 vertices, or one of 40
_SHORT_LINE = 21  # of graph6 for 16 vertices, whose searches cost next to nothing in a stack


def survey(
    source: FileName | Iterable[Any],
    *,
    rule: str = "classic",
    colors: int = 2,
    broken: Iterable[int] = (),
    fewest: bool = False,
    hardest: bool = False,
    heat_toggle: bool = False,
    timeout: float | None = None,
    executor: Executor | None = None,
) -> Iterator[Record]:
    """Count the classes of the puzzle on each graph of a stream, in constant memory.

    Args:
        source: A file of graph6, sparse6 or digraph6 (gzipped or not), `-` for standard input,
            or an iterable of such lines, `Graph`s and networkx graphs.
        rule: As for `LightsOut`.
        colors: Likewise.
        broken: The numbers of the vertices whose button skips its own lamp, in every graph.
        fewest: Add the `count`, `lower_bound` and `optimal` of the shortest solution from all
            lamps on, or None if there is no solution.
        hardest: Add the hardest state's `state`, `count`, `upper_bound` and `optimal`.
        heat_toggle: Add the Grundy value of Heat Toggle with all lit, or None past a limit.
        timeout: The seconds for each of those searches, on each graph.
        executor: Shares the graphs out in batches.

    Returns:
        An iterator with a dict for each graph, in order: its `line` number (from 1), its `graph6`
        text, `vertex_count`, `edge_count`, `directed`, `classes`, `nullity`, and `class_count`,
        which is `classes` as a number if that is below 2^63. `fewest` and `hardest` each add their
        dict under their own name, and its count as `fewest_count` or `hardest_count`.

    Raises:
        InputError: For a bad option at once, and for a bad line after the graphs before it.

    >>> [(found["graph6"], found["classes"]) for found in model.survey(["Bg", "Bw"])]
    [('Bg', '2^0'), ('Bw', '2^2')]
    """
    budget = Budget(executor=executor)
    asked = {"fewest": fewest, "hardest": hardest, "heat_toggle": heat_toggle}
    questions = Questions(rule, colors, broken, timeout, **asked)
    return (record for batch in _answered(source, questions, budget, list) for record in batch)


def survey_text(
    file: FileName, *, as_csv: bool, executor: Executor | None, **options: Any
) -> Iterator[str]:
    """`survey` with all these `options`, as JSON Lines or as CSV, many lines at a time."""
    questions = Questions(**options)
    finish = questions.csv_lines if as_csv else _json_lines
    texts = filter(None, _answered(file, questions, Budget(executor=executor), finish))
    if not as_csv:
        return texts
    first = list(islice(texts, 1))  # so that a file that cannot be read gets no header
    return chain([",".join(questions.columns)], first, texts)


def _json_lines(records: list[Record]) -> str:
    # One call is twice as fast as one for each record. graph6 has no spaces, so this is safe.
    return json.dumps(records)[1:-1].replace("}, {", "}\n{")


class _Outcome(NamedTuple):
    """What a task sends back. Its messages are raised in order, by the process that asked."""

    result: Any
    last_line: int
    simplified_line: int | None
    error: InputError | None


def _answered(
    source: FileName | Iterable[Any],
    questions: Questions,
    budget: Budget,
    finish: Callable[[list[Record]], Any],
) -> Iterator[Any]:
    """`finish` of each batch's records. It runs in the workers, so that they share that work."""
    name = name_of(source) if isinstance(source, str | PathLike) else "the stream"
    work, has_warned = partial(_survey_batch, questions, finish), False
    for burst in line_bursts(source):  # all that has arrived is answered before the next wait
        batches = _in_small_batches(burst, questions) if questions.searches else burst
        for result, last_line, simplified_line, error in budget.map(work, batches):
            if simplified_line and not has_warned:
                has_warned = True
                message = "dropped loops or merged parallel edges, here and wherever they follow"
                warnings.warn(f"{name} line {simplified_line}: {message}", InputWarning, 2)
            yield result
            if error:
                raise type(error)(f"{name} line {last_line}: {error}")
            report("Graphs surveyed", last_line)


def _in_small_batches(batches: Iterable[Batch], questions: Questions) -> Iterator[Batch]:
    free = _SHORT_LINE if questions.can_be_stacked else 0
    for first, lines in batches:
        start = size = 0
        if max(map(len, lines), default=0) <= free:
            yield first, lines
            continue
        for end, line in enumerate(lines, 1):
            size += len(line) if len(line) > free else 0
            if size >= _SEARCH_BATCH_BYTES or end == len(lines):
                yield first + start, lines[start:end]
                start, size = end, 0


def _survey_batch(
    questions: Questions, finish: Callable[[list[Record]], Any], batch: Batch
) -> _Outcome:
    """Graphs of one size are counted together. Only those before the first bad line are sent."""
    first, lines = batch
    records: list[Record] = []
    alike: defaultdict[Header, list[Record]] = defaultdict(list)
    number, error = first + len(lines) - 1, None
    lines, last_broken = list(map(bytes.strip, lines)), max(questions.broken, default=0)
    if (common := _common_header(lines)) and last_broken < common.size:
        numbered = enumerate(map(bytes.decode, lines), first)
        records = alike[common] = [{"line": at, "graph6": line} for at, line in numbered]
    else:
        try:
            for number, line in enumerate(map(bare, lines), first):
                if line:
                    header = header_of(line)
                    if last_broken >= header.size:
                        raise InputError(f"the graph has no vertex {last_broken} to be broken")
                    records.append({"line": number, "graph6": line.decode()})
                    alike[header].append(records[-1])
        except InputError as refusal:
            error = refusal
    simplified: list[int] = []
    for header, group in alike.items():
        step = _STACK_ENTRIES // header.size**2 if header.size <= MAX_STACKED else 1
        for start in range(0, len(group), step):
            try:
                simplified += questions.answer(header, group[start : start + step])
            except InputError as refusal:  # past a limit
                if group[start]["line"] <= number:
                    number, error = group[start]["line"], refusal
                break
    done = [record for record in records if record["line"] < number] if error else records
    return _Outcome(finish(done), number, min(simplified, default=None), error)


def _common_header(lines: list[bytes]) -> Header | None:
    """The header of sound lines that all begin alike, as a generator's do. One match checks all."""
    try:
        header = header_of(lines[0])
    except (IndexError, InputError):
        return None
    if header.length is None:
        return None
    line = rb"%b[?-~]{%d}\n" % (re.escape(lines[0][: header.start]), header.length - header.start)
    is_sound = re.fullmatch(rb"(?:%b){%d}+" % (line, len(lines)), b"\n".join([*lines, b""]))
    return header if is_sound else None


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
