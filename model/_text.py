"""Text formatting: public classes, users' names, counts, and tables as plain text or CSV."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import TypeVar

_Class = TypeVar("_Class", bound=type)
_FORMULA_SIGNS = ("=", "+", "-", "@")


def public(cls: _Class) -> _Class:
    """Make a class print, and pickle, under its package's name and not its private module's."""
    cls.__module__ = ".".join(cls.__module__.split(".")[:2])
    return cls


def printable(name: object) -> str:
    """A name as it was typed, on one line, with control characters written as escapes."""
    text = str(name)
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def counted(count: int, one: str, many: str | None = None) -> str:
    """`1 press`, `2 presses`."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """The rows under their header, with the columns aligned."""
    lines = [list(header), *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def csv_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """The rows under their header as CSV, in which no text is a formula to a spreadsheet."""

    def inert(cell: object) -> object:
        is_formula = isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_SIGNS)
        return f"'{cell}" if is_formula else cell

    text = io.StringIO()
    csv.writer(text).writerows([header, *(map(inert, row) for row in rows)])
    return text.getvalue()
