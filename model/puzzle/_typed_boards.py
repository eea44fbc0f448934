"""The tokeniser of states: a board as rows of marks, which are numbers or symbols such as `#`.

`readings` first strips what surrounds a saved board: a program's syntax, rules, sizes and labels.
It empties lines and never removes one, so that the others keep their numbers.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from .._errors import InputError
from ..graphs._cells import Cells
from ..graphs._graph import Graph

WORDS = ("true", "false", "yes", "no", "on", "off")  # each is one mark
DECIMAL = re.compile(r"(?<![0-9])(?:[0-9](?:\.[0-9]++)?e\+?[0-9][0-9]?|[0-9]++\.0++)", re.I)

# What a program has around its rows, as in `board = np.array([[0, 1]], dtype=int);`.
_CODE = re.compile(
    r"""^[^=:]*+[=:]\s*+(?=[\[{]|[\w.]++\(|["'][^a-z]|["'][xo]++["'])|(?<![\w.])[\w.]++\((?=\[)"""
    r"|,\s*+dtype=[\w.]++",
    re.IGNORECASE,
)
_NUMPY_FLOATS = re.compile(r"\s*+\[++(?:\s*+[0-9]++\.,?)++")  # `[0. 1.`, where no dot is a lamp
_WORD_AFTER_HASH = re.compile(r"(?:^\s*+#++|\s#) *+(?![xo]++\b)[^\W\d_].*", re.IGNORECASE)
_ROW_END = re.compile(r"/|[\])}]\s*+,?")
_CELL_END = re.compile(r"\s*+[,;|]\s*+|\s++")
_WRAPPING = str.maketrans("", "", "[({\"'\ufe0f")  # the last makes an emoji colourful
_GROUP_ENDS = (r"[\"']\s*,", ";", r"\|", ",", r"\s\s++", r"\s++")


class TypedRow(NamedTuple):
    """A row's marks, its text, and where it stands, such as `line 3`."""

    marks: list[str]
    text: str
    place: str


class TypedBoard:
    """The rows of a state that was typed, or saved in a file, which may have titles.

    Attributes:
        rows: The rows that have marks, of which an empty cell is one.
        in_symbols: Whether the marks are symbols, rather than colours.
    """

    def __init__(
        self, text: str, *, is_file: bool, colors: int, has_holes: bool, lit: str | None
    ) -> None:
        self._lines, self._is_file = text.replace("```", "").splitlines(), is_file
        self._colors, self._has_holes = colors, has_holes
        bare = (_CODE.sub("", line.partition("#")[0]) for line in self._lines)
        self.in_symbols = not any(re.search("[0-9]", x) and not _is_title(x) for x in bare)
        if lit and not self.in_symbols:  # digits are symbols too, if they stand beside the lit one
            rows, _ = self._read(_without_remark, _is_prose, _symbols)
            self.in_symbols = lit != "1" and any(lit in row.marks for row in rows)
        self._marks: Callable[[str], list[str]] = _symbols if self.in_symbols else self._numbers
        if self.in_symbols:
            self.rows, self._skipped = self._read(_without_remark, _is_prose, self._marks)
        else:
            self.rows, self._skipped = self._read(_without_comment, _is_title, self._marks)

    def error(self, message: str) -> InputError:
        """An error about the number of rows or lamps. It names what was skipped."""
        if skipped := "; ".join(self._skipped[:3]):
            more = f"; and {len(self._skipped) - 3:,} more" if self._skipped[3:] else ""
            return InputError(f"{message} ({skipped}{more})")
        return InputError(message)

    def group_size(self) -> int | None:
        """The size of each group, if the only row comes in equal ones, as in `0 1; 1 1; 0 0`."""
        for pattern in _GROUP_ENDS:
            groups = re.split(pattern, self.rows[0].text.strip())
            size = len(self._marks(groups[0]))
            is_even = size > 1 and size * len(groups) == len(self.rows[0].marks) > size
            if is_even and all(len(self._marks(group)) == size for group in groups):
                return size
        return None

    def _read(
        self,
        uncommented: Callable[[str], str],
        is_title: Callable[[str], bool],
        marks_of: Callable[[str], list[str]],
    ) -> tuple[list[TypedRow], list[str]]:
        """The rows, and a phrase for each line that lost something that could be lamps."""
        rows: list[TypedRow] = []
        skipped, has_lamps = [], False
        for number, whole in enumerate(self._lines, 1):
            line = uncommented(whole)
            if line != whole:
                skipped.append(f"on line {number}, {whole[len(line) :][:20]!r} is a comment")
            line = _CODE.sub("", line)
            if self._is_file and not has_lamps and is_title(line):
                rows.clear()
                skipped.append(f"line {number}, {line[:20]!r}, was skipped as a title")
                continue
            for part in _ROW_END.split(line):
                if marks := marks_of(part):
                    place = f"line {number}" if self._is_file else f"row {len(rows) + 1}"
                    rows.append(TypedRow(marks, part, place))
                    has_lamps |= any(marks)
        return rows, skipped

    def _numbers(self, text: str) -> list[str]:
        """Up to ten colours, `010` is three marks; but not in `0 10`, where it is a wrong one."""
        cells = _cells(text)
        if _NUMPY_FLOATS.fullmatch(text):
            return [cell.removesuffix(".") for cell in cells]
        if self._has_holes and len(cells) == 1 and re.fullmatch("[0-9._-]+", cells[0]):
            return cells if self._colors > 10 else list(cells[0])
        marks: list[str] = []
        has_single = any(len(cell) == 1 for cell in cells[:-1])
        for cell in cells:
            is_run = re.fullmatch("[0-9]+|[1-9.]+", cell) and ("." in cell or not has_single)
            marks += cell if is_run and self._colors <= 10 else [cell]
        return marks


def _cells(text: str) -> list[str]:
    """A row's cells. Between commas, semicolons, bars or tabs, a cell may be empty."""
    bare = text.translate(_WRAPPING)
    if "\t" in text and not re.search(r"[,;|]|\S \S", text):
        bare = bare.replace("\t", ",")
    bare = bare.strip()
    if bare[:1] == "|":  # a frame
        bare = bare[1:].removesuffix("|").strip()
    if re.search(r"[\[({]", text) or bare == ";":  # a program's syntax
        bare = bare.rstrip(",; ")
    return _CELL_END.split(bare) if bare else []


def _symbols(text: str) -> list[str]:
    marks: list[str] = []
    for cell in _cells(text):
        marks += [cell.lower()] if cell.lower() in ("", *WORDS) else cell
    return marks


def _without_comment(line: str) -> str:
    return line.partition("#")[0]


def _without_remark(line: str) -> str:
    """Among symbols, `#` starts a comment only where a word follows it."""
    return _WORD_AFTER_HASH.sub("", line)


def _is_title(line: str) -> bool:
    """Whether a line has letters, and is not mostly single digits like a row with a bad cell."""
    cells = _CELL_END.split(DECIMAL.sub("0", line))
    digits = sum(len(cell) == 1 and cell.isdigit() for cell in cells)
    return any(map(str.isalpha, "".join(cells))) and 2 * digits <= len(cells)


def _is_prose(line: str) -> bool:
    """Whether a line has more letters and digits than a row of two symbols can have."""
    marks = {mark.lower() for part in _ROW_END.split(line) for mark in _symbols(part)}
    return sum(len(mark) == 1 and mark.isalnum() for mark in marks) > 2


_NAMED_ARRAY = re.compile(  # with any type, as in TypeScript
    r"""\b(\w++)(?:["']?\s*+(?::[^=\n]{1,40}=|[:=])|(?<=default)|(?<=return))\s*+(?=\[)"""
)
_SIDES = re.compile(r"(?i)\W*+(?:size\W*+)?(\d{1,9}) ?[x×] ?(\d{1,9})\W*+$")
_R_LABEL = re.compile(r"\[,(\d+)\]|^ *\[(\d+),\]", re.MULTILINE)
_STATED_SIDE = re.compile(r"""\b(?:(rows|height)|cols|columns|width)["']?\s*+[:=]\s*+(\d{1,9})\b""")
_NESTED = re.compile(r"[\[{(]\s*+[\[{(]")
_INNERMOST = re.compile(r"[\[{(][^\[\]{}()]*+[\]})],?")
_COMMENT = re.compile(r"//+ *+[^\W\d_]{2}.*|(?<=[,\]}] )//.*")
_MASK = re.compile(r"(?m)^(?:.*[=:])?\s*+(0x[0-9a-f_]{2,}|0b[01_]++)\W*+$", re.IGNORECASE)
_RULE = re.compile(r"(?=.*(?:--|==|[─━═]))[-+=:|\s─-╿]++")
_BARS = str.maketrans("│┃║", "|||")
_FIRST_CELL = re.compile(r"""[\s|"]*+((?i:row ?)?\w{1,8})("?[:.)]?"?) *+(?:[,;|\t]|(?<= ))""")


def readings(text: str, graph: Graph, colors: int, source: str) -> Iterator[str]:
    """The text without its syntax and rules; and then without what could be sizes or labels."""
    if mask := _MASK.search(text):
        raise InputError(
            f"{source}: {mask[1][:20]} is one number, and the order of its bits is not known. "
            "Write the lamps row by row, as in 010/111/010"
        )
    text = _R_LABEL.sub(r"\1\2", text) if "[,1]" in text else text  # as R prints a matrix
    lines = _array_in(_COMMENT.sub("", text), graph, source).translate(_BARS).splitlines()
    if re.search(r"[\d|│┃║]", text):  # among bare symbols, `---` is a row of dark lamps
        lines = ["" if _RULE.fullmatch(line) else line for line in lines]
    filled = [place for place, line in enumerate(lines) if line.strip(" \t,;`")]
    if len(filled) == 2:
        stated = _SIDES.match(lines[filled[0]])  # with the lamps in one row, nothing else tells
        if stated and graph.shape not in (None, (int(stated[1]), int(stated[2]))):
            raise InputError(f"{source} says {stated[0]!r}, which does not fit {graph.name}")
        _check_headings(lines[filled[0]], graph, source)
    yield "\n".join(lines)
    sides = (graph.cells.rows, graph.cells.columns) if graph.cells else (len(graph),)
    sizes = [[len(graph)], [*sides], sorted(set(sides))]
    sizes += [[*sides[::-1]]] if len(filled) > sides[0] else []  # the rows will show which is which
    for place in filled[:-1][:3]:
        if re.fullmatch(r"(?:[\s,;\"×]*+\d{1,9}\b){1,2}[\s,;\"]*+", lines[place]):
            if list(map(int, re.findall(r"\d+", lines[place]))) in sizes:
                yield "\n".join([*lines[:place], "", *lines[place + 1 :]])
            break
    if graph.cells:
        yield from map("\n".join, _without_labels(lines, filled, graph.cells, colors))


def _check_headings(line: str, graph: Graph, source: str) -> None:
    """A line of the lamps' names is passed over as a title, so it must have them in order."""
    gap = "[,;\t]" if re.search("[,;\t]", line) else " +"
    cells = [cell.strip(' "') for cell in re.split(gap, line.strip())]
    if len(cells) == len(graph) and not isinstance(graph._names, range):
        names = list(map(str, graph.vertices))
        if cells != names and set(cells) == set(names):
            order = ", ".join(names)[:200]
            raise InputError(f"{source} has its columns in another order: put them as {order}")


def _array_in(text: str, graph: Graph, source: str) -> str:
    """The one array that has a name, if any has. Each innermost array is put on one line."""
    found = list(_NAMED_ARRAY.finditer(text))
    if len(names := list(dict.fromkeys(name[1] for name in found))) > 1:
        raise InputError(f"{source} has the arrays {' and '.join(names[:6])}: keep only the lamps")
    if len(found) == 1:
        for side in _STATED_SIDE.finditer(text):
            if graph.shape and int(side[2]) != graph.shape[not side[1]]:
                raise InputError(f"{source} says {side[0]!r}, which does not fit {graph.name}")
        start, end, depth = found[0].end(), len(text), 0
        for bracket in re.compile(r"[\[\]]").finditer(text, start):
            if not (depth := depth + (1 if bracket[0] == "[" else -1)):
                end = bracket.end()
                break
        text = "\n" * text.count("\n", 0, start) + text[start:end]
    if not _NESTED.search(text):
        return text
    return _INNERMOST.sub(lambda row: " ".join(row[0].split()) + "\n" * row[0].count("\n"), text)


def _without_labels(
    lines: list[str], filled: list[int], board: Cells, colors: int
) -> Iterator[list[str]]:
    """The lines without the columns' labels, above or below; and then without the rows' too.

    Digits that could all be colours are labels only if the rows and the columns both have them.
    """

    def are_colours(labels: list[str]) -> bool:
        return all(label.isdecimal() and int(label) < colors for label in labels)

    bare = list(lines)
    for place in filled[-board.rows - 1 :][:: board.rows] if len(filled) > board.rows else ():
        cells = re.findall(r"\w+", re.sub(r"(?i)\b(col(?:umn)?) ", r"\1", lines[place]))
        cells = list(cells[0]) if len(cells) == 1 < board.columns else cells  # as in `123`
        has_corner = len(cells) == board.columns + 1 and not cells[0].isdecimal()
        if len(cells) - has_corner == board.columns and _is_series(cells[has_corner:]):
            bare[place] = ""
            yield from [] if are_colours(cells) else [list(bare)]
            break
    rows = [place for place in filled if bare[place]][-board.rows :]
    firsts = [first for place in rows if (first := _FIRST_CELL.match(lines[place]))]
    is_clear = bare != lines or not are_colours([one[1] + one[2].strip('"') for one in firsts])
    if len(firsts) == board.rows and is_clear and _is_series([first[1] for first in firsts]):
        for place, first in zip(rows, firsts, strict=True):
            bare[place] = lines[place][first.end() :]
        yield bare


def _is_series(labels: list[str]) -> bool:
    """Whether these count up or down, as `1 2 3`, `r0 r1 r2` and `C B A` do."""
    parts = [re.fullmatch(r"\D*(\d{1,9})|([A-Za-z])", label) for label in labels]
    values = [int(part[1]) if part[1] else ord(part[2].lower()) - 96 for part in parts if part]
    counts = [list(range(first, first + len(labels))) for first in (0, 1)]
    return values in counts or values[::-1] in counts
