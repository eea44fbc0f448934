"""Level packs: a list of starting states, its audit, and its text file.

The file is a stored format. Each level is a state as `parse_state` takes it, under an optional
title line, and blank lines stand between levels. docs/levels-and-duels.md has the details.
"""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .._errors import InputError, LimitExceeded
from .._files import export_file
from .._text import counted, printable, public
from ..formats._stream import read_text
from ..graphs._vectors import Vector, VectorLike
from ..puzzle._lights_out import LightsOut, require_puzzle
from ..puzzle._states import is_dealt, parse_state

MAX_PACK_LAMPS = 10_000_000  # over all the levels
MAX_PACK_LEVELS = 100_000

_BLANK = re.compile(r"""[\s,;"']*|\s*```\w*\s*""")  # a spreadsheet's empty row too, and a fence
_COMMENT = re.compile(r"\s*+#++(?:\s++|(?=\w))(.*[^\W_0xo].*)", re.IGNORECASE)
_NAMED_STATE = re.compile(r"(?:on|off|@.+|(?:random|presses)(?::\S*)?)", re.IGNORECASE)
_LAMP_WORDS = re.compile(r"\b(?:true|false|yes|no|on|off|dtype=[\w.]+)\b", re.IGNORECASE)
_NUMBER = re.compile(r" *(\d+)[.):]? *")
_RULED_LINE = re.compile(r"\s*([-=*_~])\1{2,}\s*")
# A title and a state on one line: `Easy: 110/100`, a spreadsheet's two cells, or `1. 110/100`.
_ONE_LINE = [re.compile(each) for each in (r"(.*):(.*)", r"(.*?)[,;\t](.*)", r"(.*?[.)])\s(.*)")]
_SEEDED = re.compile(r"(?:random|presses:\d+):\d+", re.IGNORECASE)


@public
class AuditedLevel(NamedTuple):
    """What `Pack.audit` finds about a level.

    Attributes:
        title, start: As in the pack.
        solvable: Whether presses lead to the goal. If not, the next two are None.
        count, presses: The fewest presses that were found.
        optimal: Whether it is proved that no fewer will do.
        repeats: The number of the first level that is this one, as it stands or under a symmetry
            of the puzzle. It is None if no earlier level is.
    """

    title: str
    start: Vector
    solvable: bool
    count: int | None  # type: ignore[assignment]
    presses: Vector | None
    optimal: bool
    repeats: int | None


@public
class Pack:
    """Levels of a puzzle, numbered from 1. Whatever takes `levels=True` takes a pack there too.

    Args:
        puzzle: A `LightsOut`.
        starts: The state of each level.
        goal: The state that wins, which is the puzzle's own by default.
        titles: A line for each level, or none at all.

    Attributes:
        puzzle, goal, titles: As given.
        starts: An array with a row for each level.

    Raises:
        InputError: There is no level, or a state does not suit the puzzle.

    >>> pack = model.Pack(model.load_puzzle("path:2"), [[1, 1], [1, 0]])
    >>> [level.count for level in pack.audit()]
    [1, None]
    """

    def __init__(
        self,
        puzzle: LightsOut,
        starts: Iterable[VectorLike],
        *,
        goal: VectorLike | None = None,
        titles: Iterable[str] | None = None,
    ) -> None:
        require_puzzle(puzzle)
        self.puzzle = puzzle
        self.goal = puzzle.state(puzzle.goal if goal is None else goal, what="the goal")
        rows = [puzzle.state(row, what=f"level {number}") for number, row in enumerate(starts, 1)]
        if not rows:
            raise InputError("a pack needs at least one level")
        self.starts = np.array(rows, np.int64)
        self.starts.flags.writeable = False
        self.titles = ("",) * len(rows) if titles is None else tuple(titles)
        if len(self.titles) != len(rows):
            raise InputError(f"{counted(len(self.titles), 'title')} for {len(rows):,} levels")

    def __len__(self) -> int:
        return len(self.starts)

    def __repr__(self) -> str:
        return f"<Pack: {counted(len(self), 'level')} of {self.puzzle.name}>"

    def audit(self, *, timeout: float | None = None) -> list[AuditedLevel]:
        """Solve each level in the fewest presses, and look for repeats.

        Args:
            timeout: Seconds for the whole pack. After them, counts are no longer `optimal`.

        Returns:
            An `AuditedLevel` for each level, in order.

        Raises:
            LimitExceeded: The graph has so many symmetries that repeats cannot be found.
        """
        solved = self.puzzle.solve_many(self.starts, self.goal, minimal=True, timeout=timeout)
        forms = self.puzzle.canonical(self.starts, fixing=self.goal)
        firsts: dict[bytes, int] = {}  # the number of the first level with each form
        levels = []
        for row, (title, start) in enumerate(zip(self.titles, self.starts, strict=True)):
            first = firsts.setdefault(forms[row].tobytes(), row + 1)
            solvable, optimal = bool(solved.solvable[row]), bool(solved.optimal[row])
            count = int(solved.counts[row]) if solvable else None
            presses = solved.presses[row] if solvable else None
            repeats = first if first <= row else None
            levels.append(AuditedLevel(title, start, solvable, count, presses, optimal, repeats))
        return levels

    def text(self) -> str:
        """Return the pack's file, which `read_pack` reads back."""
        levels = zip(map(_heading, self.titles), self.starts, strict=True)
        return "\n".join(f"{heading}{_typed(self.puzzle, start)}\n" for heading, start in levels)

    def write(self, path: str | os.PathLike[str], *, force: bool = False) -> Path:
        """Save `text` in a file, which is replaced whole or not at all.

        Returns:
            The path.

        Raises:
            InputError: The file was typed or edited by someone, and `force` is not set.
            OSError: The file cannot be written.
        """
        return export_file(path, self.text(), force=force)


def _heading(title: str) -> str:
    """A title's line. One that could be taken for lamps is written as a comment."""
    if not (title := printable(title.strip())):
        return ""
    if _is_prose(title):
        return f"{title}\n"
    return f"# {title}\n" if _COMMENT.fullmatch(f"# {title}") else f"# Level {title}\n"


def _typed(puzzle: LightsOut, state: Vector) -> str:
    """A state as rows of digits, or of numbers with commas. A board's holes are dots."""
    marks = [*map(str, state.tolist()), "."]  # the last is at the index of a hole
    gap, cells = "" if puzzle.colors <= 10 else ",", puzzle.graph.cells
    rows = cells.vertex_at.tolist() if cells else [range(len(state))]
    return "\n".join(gap.join([marks[vertex] for vertex in row]) for row in rows)


def read_pack(
    puzzle: LightsOut,
    path: str | os.PathLike[str],
    *,
    goal: VectorLike | None = None,
    lit: str | None = None,
    encoding: str | None = None,
) -> Pack:
    """Read a pack's file: states as `parse_state` takes them, with blank lines between.

    Each state may stand under a title line. Levels are not solved here: `Pack.audit` does that.

    Args:
        puzzle: The puzzle whose lamps these are.
        path: The file, or `-` for standard input.
        goal: The state that wins, which is the puzzle's own by default.
        lit: The symbol of a lit lamp, where that is not evident, as with `X` and `O`.
        encoding: The file's, if it is neither UTF-8 nor UTF-16 with its mark.

    Returns:
        The pack.

    Raises:
        InputError: The file cannot be read, or a level is no state of the puzzle. The message
            names its line.
        LimitExceeded: It has over 100,000 levels, or over ten million lamps in all.
    """
    require_puzzle(puzzle)
    reader = _PackReader(puzzle, os.fspath(path), goal, lit, encoding)
    blocks = list(_blocks(reader.lines(read_text(os.fspath(path), encoding))))
    check_pack_size(puzzle, len(blocks))
    levels = list(reader.levels(list(reader.rejoined(blocks))))
    if not levels:
        raise InputError(f"{printable(path)} has no levels: give states, with blank lines between")
    titles, starts = zip(*levels, strict=True)
    return Pack(puzzle, starts, goal=goal, titles=titles)


def check_pack_size(puzzle: LightsOut, count: int) -> None:
    """Refuse more levels than a pack holds."""
    if count > (most := min(MAX_PACK_LEVELS, max(1, MAX_PACK_LAMPS // len(puzzle)))):
        raise LimitExceeded(
            f"a pack of {puzzle.graph.name} holds at most {most:,} levels, not {count:,}: "
            "make several packs"
        )


@dataclass
class _PackBlock:
    """The lines of one level. `line` is the number of its first row, or else of its title."""

    line: int
    title: str = ""
    is_comment: bool = False  # the title is one, so it may stand alone
    rows: list[str] = field(default_factory=list)
    gap: list[str] = field(default_factory=list)  # the blank lines above it


def _blocks(lines: Iterable[tuple[int, str]]) -> Iterator[_PackBlock]:
    """A blank line ends a level, and so does the next one's title."""
    block = _PackBlock(0)
    for number, line in lines:
        comment = _COMMENT.fullmatch(line)
        is_blank, is_title = _BLANK.fullmatch(line), not comment and _is_prose(line)
        if (is_blank and block.line) or (is_title and block.rows):
            yield block
            block = _PackBlock(0)
        if is_title or (comment and not block.rows and (block.is_comment or not block.title)):
            block = _PackBlock(number, _bare(comment[1] if comment else line), bool(comment))
        elif is_blank:
            block.gap.append(line)
        elif not comment:
            block.line = block.line if block.rows else number
            block.rows.append(line)
    if block.line:
        yield block


def _bare(line: str) -> str:
    """A line without the quotes and empty cells that a spreadsheet adds."""
    line = line.strip().strip(",;\t ")
    return line[1:-1] if len(line) > 1 and line[0] == line[-1] == '"' else line


def _is_prose(line: str) -> bool:
    """Whether a line has words. A row of lamps has at most two different letters."""
    if "[" in line or _NAMED_STATE.fullmatch(_bare(line)):
        return False
    words = _LAMP_WORDS.sub("", line.partition("#")[0])
    return len({letter for letter in words.lower() if letter.isalpha()}) > 2


@dataclass(frozen=True)
class _PackReader:
    puzzle: LightsOut
    path: str
    goal: VectorLike | None
    lit: str | None
    encoding: str | None

    def lines(self, text: str) -> Iterator[tuple[int, str]]:
        """Each line with its number. One such as `Easy: 110/100` is a title, a state and a gap."""
        for number, line in enumerate(text.splitlines(), 1):
            for part in self._parts(line):
                yield number, part

    def _parts(self, line: str) -> tuple[str, ...]:
        for form in _ONE_LINE:
            if found := form.fullmatch(line):
                title, tail = found.groups()
                is_titled = _is_prose(title) or _NUMBER.fullmatch(line[: found.start(2)])
                if is_titled and not _is_prose(tail) and self._is_state([tail]):
                    return title, tail, ""
        return (line,)

    def rejoined(self, blocks: list[_PackBlock]) -> Iterator[_PackBlock]:
        """Blank lines cut nothing where all that is under a title is one state."""
        cuts = [place for place, block in enumerate(blocks) if block.title or not place]
        for start, stop in pairwise([*cuts, len(blocks)]):
            first, *rest = blocks[start:stop]
            rows = first.rows + [line for block in rest for line in block.gap + block.rows]
            is_cut = first.title and first.rows and rest and not self._is_state(first.rows)
            if is_cut and self._is_state(rows):
                first.rows, rest = rows, []
            yield from (first, *rest)

    def levels(self, blocks: list[_PackBlock]) -> Iterator[tuple[str, Vector]]:
        """Each title and state. A title may stand apart, and the file may have a heading."""
        waiting, count = None, 0  # a title with no state yet
        is_numbered = True  # each level so far has had its number for a title
        for block, following in zip_longest(blocks, blocks[1:]):
            if is_numbered and not (block.title or (waiting and _NUMBER.fullmatch(waiting.title))):
                self._take_number(block, count + 1)
            if waiting and count and not waiting.is_comment and block.title:
                raise self._error(waiting, count, "there is no state under that title")
            if not block.rows:
                waiting = block
                continue
            if waiting and not block.title and not waiting.is_comment:
                block.title = waiting.title
            try:
                found = self._states(block)
            except InputError as error:
                if not block.title and _RULED_LINE.fullmatch("\n".join(block.rows)):
                    continue
                cut = following and not following.title and len(block.rows) != len(following.rows)
                advice = "; note that a blank line ends a level" if cut else ""
                raise self._error(block, count, f"{error}{advice}") from None
            waiting, count = None, count + len(found)
            is_numbered = is_numbered and bool(_NUMBER.fullmatch(block.title))
            yield from found
        if waiting and count and not waiting.is_comment:
            raise self._error(waiting, count, "there is no state under that title")

    def _take_number(self, block: _PackBlock, number: int) -> None:
        """Make a first row that is the level's number its title, even if it is like lamps."""
        first = _bare(block.rows[0])
        if not (found := _NUMBER.fullmatch(first)) or found[1] != str(number):
            return
        if number > 1 or not (self._is_state(block.rows) or self._is_state([first])):
            block.title, block.rows = first, block.rows[1:]

    def _states(self, block: _PackBlock) -> list[tuple[str, Vector]]:
        """One state; or one under a title with no word, such as `B`; or a state on each line."""
        first, *rest = block.rows
        try:
            return [(block.title, self._state(block.rows))]
        except InputError:
            if rest and not _is_like(first, rest):
                with suppress(InputError):
                    return [(_bare(first), self._state(rest))]
            titles = [block.title, *[""] * len(rest)]
            with suppress(InputError):
                return list(zip(titles, (self._state([row]) for row in block.rows), strict=True))
            raise

    def _is_state(self, rows: list[str]) -> bool:
        with suppress(InputError):
            self._state(rows)
            return True
        return False

    def _state(self, rows: list[str]) -> Vector:
        text = "\n".join(rows)
        if _NAMED_STATE.fullmatch(named := _bare(text)):
            text = f"@{Path(self.path).parent / named[1:]}" if named[0] == "@" else named
            if is_dealt(text) and not _SEEDED.fullmatch(text):
                raise InputError(
                    f"{text!r} would differ at each reading: give a seed, as in random:7 or "
                    "presses:5:7"
                )
        return parse_state(
            self.puzzle, text, reaching=self.goal, lit=self.lit, encoding=self.encoding
        )

    def _error(self, block: _PackBlock, earlier: int, message: str) -> InputError:
        where = f"{printable(self.path)} line {block.line:,}, level {earlier + 1:,}"
        title = f", titled {block.title[:40]!r}" if block.title else ""
        return InputError(f"{where}{title}: {message}")


def _is_like(line: str, rows: list[str]) -> bool:
    """Whether a line could be one more of these rows, and so must not be skipped as a title."""
    if _bare(line).startswith("@"):
        return True
    marks, below = (re.sub(r"[\s,;|]", "", each) for each in (line, rows[0]))
    alphabet = set("".join(rows) + "01")
    return 2 * sum(mark in alphabet for mark in marks) > max(len(marks), len(below))
