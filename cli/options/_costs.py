"""--costs: the buttons' costs as people type them, or save them from a spreadsheet."""

import csv
import os
import re
from typing import Any, NamedTuple

from ...model import Graph, InputError
from ...model._internal import read_text

_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE | re.ASCII)
_FORMS = "a number for each button, such as 1,2,1/2,5,2, or pairs such as a=3,b=2.5, or @FILE"


class _CostRow(NamedTuple):
    where: str
    cells: list[str]

    @property
    def is_numbers(self) -> bool:
        return all(map(_NUMBER.fullmatch, self.cells))


def parse_costs(buttons: Graph, text: str, encoding: str | None = None) -> Any:
    """The costs that `text` describes, in a form that `solve` takes.

    They are numbers in the buttons' order, with `/` or a line between a board's rows, or pairs of
    a name and a number. `@FILE` reads either from a file, and passes over any titles at its top.

    Raises:
        InputError: If a cell is no number, or a name is no button or is given twice.
    """
    names = {str(button): button for button in buttons.vertices}
    if is_file := text.startswith("@"):
        source = os.path.expanduser(text[1:])  # noqa: PTH111 (Path raises for an unknown user)
        lines = read_text(source, encoding).splitlines()
    else:
        source, lines = "--costs", re.split("," if "=" in text else "[/\n]", text)
    rows = [
        _CostRow(f"{source} line {number}" if is_file else source, cells)
        for number, line in enumerate(lines, 1)
        if (cells := _cells(line))
    ]
    while is_file and rows and _is_title(rows[0], names):
        del rows[0]
    if not rows:
        raise InputError(f"{source} has no costs: give {_FORMS}")
    is_board = all(row.is_numbers for row in rows) and (
        buttons.cells is not None and buttons.cells.columns == 2 and len(rows) < len(buttons)
    )
    if "=" in text or (len(rows) > 1 and not is_board and {len(row.cells) for row in rows} == {2}):
        return _pairs(rows, names)
    table = [[_number(cell, row.where) for cell in row.cells] for row in rows]
    if buttons.shape and 1 < len(table) < len(buttons):
        for row in rows:
            if len(row.cells) != buttons.shape[1]:
                raise InputError(
                    f"{row.where}: a row has {len(row.cells)} costs, but one of {buttons.name} has "
                    f"{buttons.shape[1]}. Put commas or spaces between them"
                )
    return [cost for costs in table for cost in costs]


def _cells(line: str) -> list[str]:
    """Beside semicolons or tabs, a comma is a decimal comma."""
    line = line.strip().strip("[](){},").strip("[]")
    if line.startswith(("#", "```")) or not line:
        return []
    separator = next((sign for sign in "=;\t,|:" if sign in line), " ")
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return [line]
    while cells and not cells[-1].strip():
        cells.pop()
    return [cell.strip() for cell in cells]


def _is_title(row: _CostRow, names: dict[str, Any]) -> bool:
    is_pair = len(row.cells) == 2 and (row.cells[0] in names or _NUMBER.fullmatch(row.cells[1]))
    return not is_pair and not _NUMBER.fullmatch(row.cells[0])


def _pairs(rows: list[_CostRow], names: dict[str, Any]) -> dict[Any, float]:
    costs: dict[Any, float] = {}
    for where, cells in rows:
        if len(cells) != 2:
            raise InputError(f"{where}: {' '.join(cells)[:40]!r} is no pair of a name and a cost")
        if cells[0] not in names:
            raise InputError(
                f"{where}: there is no button {cells[0][:40]!r}; a pair is a name, then a cost"
            )
        if names[cells[0]] in costs:
            raise InputError(f"{where}: {cells[0][:40]!r} has a cost already")
        costs[names[cells[0]]] = _number(cells[1], where)
    return costs


def _number(cell: str, where: str) -> float:
    if not _NUMBER.fullmatch(cell):
        raise InputError(f"{where}: {cell[:20]!r} is no cost; give {_FORMS}")
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", cell):
        raise InputError(
            f"{where}: the comma in {cell!r} is ambiguous: leave it out, or use a point"
        )
    return float(cell.replace(",", "."))
