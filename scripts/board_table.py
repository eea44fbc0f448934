"""Rewrite the table in docs/boards.md from the builds of test_every_board.py."""

import json
import re
import sys
from contextlib import suppress
from pathlib import Path

from lights_out import boards, model

ROOT = Path(__file__).parent.parent
HEADER = (
    "| Board | Chip | Plays with no parts | Free pins | `flash` | 5×5 LUTs | Clock, MHz "
    "| Fastest, MHz |\n"
    "| --- | --- | --- | ---: | --- | ---: | ---: | ---: |\n"
)


def ways_to_flash(board: boards.Board) -> str:
    """The usual way comes first."""
    ways = []
    for persist in (None, True, False):
        with suppress(model.InputError):
            ways.append(boards.plan_flash("any", board, persist=persist).persistent)
    words = {True: "persist", False: "volatile", None: "no programmer"}
    return ", ".join(words[way] for way in dict.fromkeys(ways))


def row(board: boards.Board) -> str:
    record = ROOT / "build" / "boards" / f"{board.name}.json"
    if not record.exists():
        sys.exit(f"{board.name} has not been built: run `make test-all`")
    built = json.loads(record.read_text())
    if not built["played"]:
        sys.exit(f"the bitstream for {board.name} was not played to a win")
    cells = (
        f"`{board.name}`",
        board.device,
        board.plays,
        len(board.free_pins),
        ways_to_flash(board),
        built["luts"],
        f"{board.clock_mhz:g}",
        int(built["fmax_mhz"]),
    )
    return f"| {' | '.join(map(str, cells))} |\n"


if __name__ == "__main__":
    page = ROOT / "docs" / "boards.md"
    table = HEADER + "".join(map(row, boards.supported_boards()))
    text = re.sub(r"(?m)^\| Board \| Chip .*\n(\|.*\n)*", table, page.read_text(encoding="utf-8"))
    page.write_text(text, encoding="utf-8")
