"""The parser of states: deals, and lamps as people type them and as programs save them."""

import os
import re
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path

import numpy as np

from .._budget import unless_limited
from .._errors import InputError, LimitExceeded, wrong_type
from .._text import counted
from ..formats._stream import decoded, opened
from ..graphs._graph import Graph
from ..graphs._vectors import Vector, VectorLike
from ._linear_puzzle import DEAL_SECONDS, LinearPuzzle, require_any_puzzle
from ._typed_boards import DECIMAL, TypedBoard, TypedRow, readings

_NUMBER = "[0-9]{1,100}"
_DEAL = re.compile(rf"(random|presses:(?P<presses>{_NUMBER}))(:(?P<seed>{_NUMBER}))?")
_MAX_BYTES_A_LAMP = 64  # beyond the first megabyte, which leaves room for titles and comments
_FORMS = (
    "on, off, random[:SEED], presses:D[:SEED], @FILE, or the lamps' colours, such as 010/110/011"
)
_DARK = {"", ".", "·", "_", "-", "false", "no", "off"}
_BRIGHT = {"#", "*", "true", "yes", "on"}  # which are lit even with no dark symbol beside them
_AT_HOLES = {"0", *_DARK}


def is_dealt(text: str) -> bool:
    """Whether a state, as typed, asks for a deal."""
    return text.strip().lower().startswith(("random", "presses"))


def names_presses(text: str) -> bool:
    """Whether it asks for a deal that needs so many presses."""
    return text.strip().lower().startswith("presses")


def _dealt_state(puzzle: LinearPuzzle, text: str, goal: VectorLike | None) -> Vector:
    """The deal that `text` asks for, from which `goal` can be reached."""
    if match := _DEAL.fullmatch(text.strip().lower()):
        numbers = {name: int(digits) for name, digits in match.groupdict().items() if digits}
        return puzzle.deal(goal=goal, timeout=unless_limited(DEAL_SECONDS), **numbers)
    if names_presses(text):
        raise InputError(
            f"cannot read {text!r}: write presses:D or presses:D:SEED with whole numbers, "
            "as in presses:5"
        )
    raise InputError(f"in {text!r} the seed must be a whole number, as in random:7")


def parse_state(
    puzzle: LinearPuzzle,
    text: str,
    *,
    reaching: VectorLike | None = None,
    lit: str | None = None,
    encoding: str | None = None,
) -> Vector:
    """The state that `text` describes.

    That is `on`, `off`, `random[:SEED]`, `presses:D[:SEED]`, `@FILE`, or the lamps themselves: one
    digit each, above ten colours numbers with commas, or two symbols such as `#` and `.`. A line or
    a `/` ends a row, and spaces and commas are optional. A board's holes are left out or typed `.`.

    Args:
        puzzle: The puzzle whose lamps these are.
        text: The state.
        reaching: A random state can reach this one, and `presses:D` needs exactly D presses to do
            so. By default it is the puzzle's goal.
        lit: The symbol of a lit lamp, where that is not evident, as with `X` and `O`.
        encoding: The file's, if it is neither UTF-8 nor UTF-16 with its mark.

    Returns:
        A colour for each lamp.

    Raises:
        InputError: The text is no state, or has the wrong shape for the board.

    >>> puzzle = model.LightsOut(model.load_graph("grid:2x3"))
    >>> model.parse_state(puzzle, "010/1 1 0")
    array([0, 1, 0, 1, 1, 0])
    >>> model.parse_state(puzzle, "OXO/XXO", lit="X")
    array([0, 1, 0, 1, 1, 0])
    """
    require_any_puzzle(puzzle)
    if not isinstance(text, str):
        raise wrong_type("the state to parse", "text", text, "puzzle.state takes a vector")
    if not isinstance(lit, str | None):
        raise wrong_type("the lit symbol", "text", lit)
    word = text.strip().lower()
    if word in ("on", "off"):
        return np.full(len(puzzle), word == "on", np.int64)
    if is_dealt(text):
        return _dealt_state(puzzle, text, reaching)
    source = "the state"
    if is_file := text.startswith("@"):
        source = os.path.expanduser(text[1:])  # noqa: PTH111 (Path raises for an unknown user)
        text = _read(Path(source), len(puzzle), encoding)
    *firsts, last = readings(text, puzzle._frame, puzzle.colors, source)
    for reading in firsts:
        with suppress(InputError):
            return _typed_state(puzzle, reading, source, is_file, lit)
    return _typed_state(puzzle, last, source, is_file, lit)


def _typed_state(
    puzzle: LinearPuzzle, text: str, source: str, is_file: bool, lit: str | None
) -> Vector:
    graph = puzzle._frame
    has_holes = bool(graph.cells and not graph.shape)
    board = TypedBoard(text, is_file=is_file, colors=puzzle.colors, has_holes=has_holes, lit=lit)
    _trim_empty_cells(board, graph)
    holes = _take_out_holes(board, graph)
    if board.in_symbols:
        colours = _symbols_colours(board, source, lit, is_file)
    else:
        colours = _numbers_colours(board, source, puzzle.colors, is_file)
    for mark, place in holes.items():
        is_lit = colours.get(mark, mark == lit) if board.in_symbols else mark not in _AT_HOLES
        if is_lit:
            raise InputError(f"{source} {place}: {mark[:20]!r} is at a hole of {graph.name}")
    _check_counts(board, graph, source, puzzle.colors)
    return puzzle.state([colours[mark] for row in board.rows for mark in row.marks], what=source)


def _read(path: Path, lamps: int, encoding: str | None) -> str:
    limit = 2**20 + _MAX_BYTES_A_LAMP * lamps
    with opened(path) as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise LimitExceeded(f"{path} is too long for a state of {lamps:,} lamps")
    return decoded(data, str(path), encoding)


def _trim_empty_cells(board: TypedBoard, graph: Graph) -> None:
    """An empty cell is a lamp that is off, except around the board, which has no room for it."""
    if not any("" in row.marks for row in board.rows):
        return
    filled = [row for row in board.rows if any(row.marks)]
    height, width = graph.cells.present.shape if graph.cells else (1, len(graph))
    lengths = [max(place for place, mark in enumerate(row.marks, 1) if mark) for row in filled]
    if sum(lengths) == len(graph) and not (graph.cells and 1 < len(filled) != len(graph)):
        board.rows = [
            row._replace(marks=row.marks[:n]) for row, n in zip(filled, lengths, strict=True)
        ]
        return
    if len(filled) in (height, len(graph)):
        board.rows = filled
    rows = board.rows[_fitting([any(row.marks) for row in board.rows], height)]
    columns = zip_longest(*(row.marks for row in rows))
    kept = _fitting(list(map(any, columns)), width)
    board.rows = [row._replace(marks=row.marks[kept]) for row in rows]


def _fitting(is_filled: list[bool], size: int) -> slice:
    """The only `size` lines in a row that hold all the filled ones; or else all the lines."""
    filled = [place for place, has_marks in enumerate(is_filled) if has_marks]
    starts = range(max(0, filled[-1] + 1 - size), filled[0] + 1) if filled else [0]
    starts = [start for start in starts if start + size <= len(is_filled)]
    return slice(starts[0], starts[0] + size) if len(starts) == 1 else slice(None)


def _take_out_holes(board: TypedBoard, graph: Graph) -> dict[str, str]:
    """Leave only lamps in the rows that are typed with their holes. Give what stood at those."""
    if not graph.cells or graph.shape:
        return {}
    lines = graph.cells.present
    if len(board.rows) != len(lines):  # a row of holes alone may be left out
        lines = lines[lines.any(axis=1)]
    if len(board.rows) != len(lines):
        return {}
    holes: dict[str, str] = {}
    for row, present in zip(board.rows, lines, strict=True):
        if len(row.marks) <= len(present) and not present[len(row.marks) :].any():
            pairs = list(zip(row.marks, present.tolist(), strict=False))
            holes |= {mark: row.place for mark, is_lamp in pairs if not is_lamp}
            row.marks[:] = [mark for mark, is_lamp in pairs if is_lamp]
    board.rows = [row for row in board.rows if row.marks]
    return holes


def _first_places(rows: list[TypedRow]) -> dict[str, str]:
    """Each distinct mark, and where it first stands."""
    places: dict[str, str] = {}
    for row in rows:
        for mark in dict.fromkeys(row.marks):
            places.setdefault(mark, row.place)
    return places


def _numbers_colours(board: TypedBoard, source: str, colors: int, is_file: bool) -> dict[str, int]:
    colours = {}
    for mark, place in _first_places(board.rows).items():
        where = f"{source} {place}" if is_file else source
        if DECIMAL.fullmatch(mark) and float(mark).is_integer():
            colours[mark] = int(float(mark))
        elif re.fullmatch(r"[0-9]{1,18}|\." if colors > 10 else "[0-9.]", mark):
            colours[mark] = int(mark.replace(".", "0"))
        elif not mark:
            colours[mark] = 0
        else:
            advice = f"they are 0 to {colors - 1}" if is_file else f"a state is {_FORMS}"
            raise InputError(f"{where}: {mark[:20]!r} is no colour; {advice}")
    return colours


def _symbols_colours(
    board: TypedBoard, source: str, lit: str | None, is_file: bool
) -> dict[str, int]:
    """1 for the lit symbol, and 0 for the other."""
    places = _first_places(board.rows)
    if "" in places and len(places) > 2:  # beside a dark symbol, an empty cell is that too
        del places[""]
    # Letter case tells two symbols apart only where nothing else does.
    spelling = str if len(set(map(str.lower, places))) == 1 < len(places) else str.lower
    symbols = list(dict.fromkeys(map(spelling, places)))
    listed = ", ".join(map(repr, symbols[:6]))
    if len(symbols) > 2:
        place = next(place for mark, place in places.items() if spelling(mark) == symbols[2])
        advice = "colours are typed as digits" if is_file else f"a state is {_FORMS}"
        raise InputError(f"{source} {place}: over two symbols, with {listed}; {advice}")
    others = [symbol for symbol in symbols if symbol not in _DARK]
    dark_count = len(symbols) - len(others)
    if lit is not None and spelling(lit) in symbols:
        bright = [spelling(lit)]
    elif dark_count == 1 or "" in symbols or (len(symbols) < 2 and set(symbols) <= _BRIGHT):
        bright = others
    elif lit is not None and len(symbols) == 1:
        bright = []
    else:
        raise InputError(
            f"{source} is typed with {listed}: say which symbol is a lit lamp, as in "
            f"--lit {next(iter(places))!r}"
        )
    return {mark: int(spelling(mark) in bright) for mark in places} | {"": 0}


def _check_counts(board: TypedBoard, graph: Graph, source: str, colors: int) -> None:
    """A board's lamps must come as its rows, as one long row, or as one column."""
    advice = "; above ten colours, put commas between the lamps" if colors > 10 else ""
    rows, count = board.rows, sum(len(row.marks) for row in board.rows)
    if graph.cells and len(rows) > 1 and not len(rows) == count == len(graph):
        widths = [width for width in graph.cells.present.sum(axis=1).tolist() if width]
        if graph.shape and [len(row.marks) for row in rows] == [len(widths)] * widths[0] != widths:
            advice = _transposed(graph)
        for row, width in zip(rows, widths, strict=False):
            if len(row.marks) != width:
                raise board.error(
                    f"{source} {row.place}: {counted(len(row.marks), 'lamp')}, "
                    f"but {'a' if graph.shape else 'that'} row of {graph.name} has {width}{advice}"
                )
        if len(rows) != len(widths):
            raise board.error(
                f"{source} has {len(rows)} rows of lamps, but {graph.name} has {len(widths)}"
            )
    if count != len(graph):
        raise board.error(
            f"{source} has {counted(count, 'lamp')}, but {graph.name} has {len(graph):,}{advice}"
        )
    if graph.shape and min(graph.shape) > 1 and len(rows) == 1 and (size := board.group_size()):
        height, width = graph.shape
        # Groups may be whole rows, or equal parts of a row, unless they look like the columns.
        if size % width and (size == height or width % size):
            raise InputError(
                f"{source} has {count // size} rows of {size} lamps, but {graph.name} has {height} "
                f"of {width}{_transposed(graph) if size == height else ''}"
            )


def _transposed(graph: Graph) -> str:
    return f": it looks transposed. Type it row by row, or swap the two sizes in {graph.name}"
