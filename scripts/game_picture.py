"""The README's picture of a game in progress.

Textual's own export needs a web font to keep its columns straight. This one places each character
in its cell, and draws the frames as lines, so that any monospaced font will do.
"""

import asyncio
from collections.abc import Iterator
from html import escape
from pathlib import Path

from rich.cells import cell_len
from textual.strip import Strip

from lights_out import boards, model, sim
from lights_out.cli.play._puzzle_app import PuzzleApp
from lights_out.model.play._session import PuzzleSession

COLUMNS, ROWS = 80, 24
WIDTH, HEIGHT = 10, 20  # of a cell
# Each shape's stroke width, and its path from the centre of its cell.
SHAPES = {
    "●": (10, "h0"), "·": (3, "h0"),
    "━": (3, "m-5 0h10"), "┃": (3, "m0-10v20"),
    "┏": (3, "m5 0h-5v10"), "┓": (3, "m-5 0h5v10"),
    "┗": (3, "m5 0h-5v-10"), "┛": (3, "m-5 0h5v-10"),
    "┌": (1, "m5 0h-5v10"), "┐": (1, "m-5 0h5v10"),
    "└": (1, "m5 0h-5v-10"), "┘": (1, "m-5 0h5v-10"),
}  # fmt: skip


def draw(folder: Path) -> None:
    """Save `game.svg` in the folder."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "game.svg").write_text(as_svg(asyncio.run(play())), encoding="utf-8")


async def play() -> list[Strip]:
    """The screen after three hints have been followed, and with the fourth showing."""
    puzzle = model.LightsOut(model.load_graph("grid:5x5"))
    start = puzzle.apply({}, dict.fromkeys([0, 3, 4, 7, 9, 10, 21, 23], 1))
    link = boards.Link(puzzle, sim.SimulatedConsole(puzzle, start=start))
    game = PuzzleSession(puzzle, link)
    app = PuzzleApp(game, puzzle.state({}), source="simulated circuit", timeout=10)
    async with app.run_test(size=(COLUMNS, ROWS)) as pilot:
        for key in [*["h", "space"] * 3, "h"]:
            await pilot.press(key)
            while app.is_working:
                await pilot.pause(0.01)
        await pilot.pause()
        return app.screen._compositor.render_strips()


def as_svg(screen: list[Strip]) -> str:
    """The screen, with rounded corners."""
    width, height = COLUMNS * WIDTH, ROWS * HEIGHT
    rows = [list(elements(strip, y * HEIGHT)) for y, strip in enumerate(screen)]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-size="16" text-anchor="middle" '
        'font-family="Menlo, Consolas, DejaVu Sans Mono, monospace" stroke-linecap="round">\n'
        "<title>Lights Out in a terminal</title>\n"
        f'<clipPath id="window"><rect width="{width}" height="{height}" rx="6"/></clipPath>\n'
        '<g clip-path="url(#window)">\n'
        + "".join("".join(cells for cells, _ in row) + "\n" for row in rows)
        + "".join("".join(ink for _, ink in row) + "\n" for row in rows)
        + "</g></svg>\n"
    )


def elements(strip: Strip, top: int) -> Iterator[tuple[str, str]]:
    """The background and the characters of each run of one style."""
    left = 0
    for text, style, _ in strip.simplify():
        colors = style.color or style.bgcolor, style.bgcolor  # blank cells have no ink
        ink, paper = (color.get_truecolor().hex for color in colors)
        # Each background runs under the next, so that no seam shows at any scale.
        size = f'width="{cell_len(text) * WIDTH + 1}" height="{HEIGHT + 1}"'
        background, glyphs = f'<rect x="{left}" y="{top}" {size} fill="{paper}"/>', ""
        for character in text:
            x, y = left + WIDTH // 2, top + HEIGHT // 2
            if shape := SHAPES.get(character):
                stroke = f'fill="none" stroke="{ink}" stroke-width="{shape[0]}"'
                glyphs += f'<path d="M{x} {y}{shape[1]}" {stroke}/>'
            elif character != " ":
                glyphs += f'<text x="{x}" y="{y + 5}">{escape(character)}</text>'
            left += cell_len(character) * WIDTH
        weight = ' font-weight="bold"' if style.bold else ""
        yield background, glyphs and f'<g fill="{ink}"{weight}>{glyphs}</g>'
