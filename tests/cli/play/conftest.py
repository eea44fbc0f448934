import asyncio
import re
import time

import pytest
from textual import events

from lights_out.cli.commands import _play
from lights_out.cli.play._game_app import GameApp

TILE = re.compile(r"(\+ ?)?([●·]|\d+)(→[●·\d]+)?( ?[?*])?")


class Player:
    """Someone who sees the screen, and has a keyboard and a mouse."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def board(self):
        return [line[: self.app.board.size.width] for line in self.lines[1:-3]]

    @property
    def text(self):
        """The panel, and then the lines under it, with single spaces."""
        panel = [line[self.app.board.size.width :] for line in self.lines[1:-3]]
        return " ".join(" ".join(panel + self.lines[-3:]).split())

    @property
    def lamps(self):
        """A grid's values, row by row."""
        return [value_of(tile[2]) for tile in self._tiles()]

    def showing(self, sign):
        """The places of a grid's tiles that hold this sign."""
        return [place for place, tile in enumerate(self._tiles()) if sign in tile[0]]

    async def press(self, *keys, wait=True):
        for key in keys:
            await self.pilot.press(key)
            await self.until(lambda: not (wait and self.app.is_working))

    async def type_ahead(self, *keys):
        """All the keys arrive before the screen has dealt with the first."""
        for key in keys:
            self.app.post_message(events.Key(key, None))
        await self.pilot.pause()
        await self.until(lambda: not self.app.is_working)

    async def click(self, target):
        await self.pilot.click(offset=self.find(target))
        await self.until(lambda: not self.app.is_working)

    def find(self, target):
        """Where some text is, or a grid's tile by its place."""
        if isinstance(target, str):
            return next(
                (line.index(target), y) for y, line in enumerate(self.lines) if target in line
            )
        rows = enumerate(self.board, 1)
        return [(tile.start(2), y) for y, line in rows for tile in TILE.finditer(line)][target]

    async def sees(self, text):
        await self.until(lambda: text in self.text)

    async def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, "\n".join(self.lines)
            await asyncio.sleep(0.01)
        await self.pilot.pause(0)

    def _tiles(self):
        return [tile for line in self.board for tile in TILE.finditer(line)]


def value_of(glyph):
    return int({"·": 0, "●": 1}.get(glyph, glyph))


@pytest.fixture
def play(cli, monkeypatch):
    """Run `lights-out play ARGUMENTS` in 80×24, with `script(player)` at the controls."""

    def run(arguments, script, *, status=0, wait=True):
        finished = []

        async def scripted(app):
            async with app.run_test(size=(80, 24)) as pilot:
                player = Player(pilot)
                await pilot.pause()
                await player.until(lambda: not (wait and app.is_working))
                await script(player)
                finished.append(True)
            return app.return_value

        monkeypatch.setattr(_play, "_find_terminal", lambda: None)
        monkeypatch.setattr(GameApp, "run", lambda app: asyncio.run(scripted(app)))
        result = cli("play", *arguments.split())
        assert (result.exit_code, finished) == (status, [True]), result.output
        return result

    return run
