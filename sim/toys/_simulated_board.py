"""A board on the desk, for a user's own tests."""

import os
from collections.abc import Hashable
from typing import Unpack

from ...boards import plan_wiring
from ...boards._internal import BoardLike, Playable, SetupOptions
from ...model import InputError
from ...model._internal import Vector, VectorLike, public
from ..devices._device import blaming
from ..devices._screen_reader import Monitor
from ..devices._video_signal import Frame
from ._players import PLAYERS, Player
from ._rig import Rig


@public
class SimulatedBoard:
    """A toy on its board, played through its real keys and read off its real display.

    It runs at the board's clock with nothing sped up. Keys bounce, and each part's model holds the
    toy to its data sheet: a breach raises `sim.Violation`. Where the toy has no keys or no lamps,
    the serial port stands in for them.

    Args:
        puzzle, board, start, goal, **setup: As for `boards.build`, so a `HeatToggle`, a `YamaNim`
            or a `Duel` may be the puzzle.
        bitstream: A build's bitstream, to run in place of the logic before synthesis.
        seed: Decides how the keys bounce.

    Attributes:
        wiring: The `boards.Wiring` of the toy.

    Raises:
        InputError: As for `boards.plan_wiring`. Each method raises it too, if the toy has no key
            for what is asked, or no display for what is read.

    >>> puzzle = model.LightsOut(model.load_graph("grid:2x2"))
    >>> board = sim.SimulatedBoard(puzzle, "icestick", attach=["key-matrix", "ws2812b"])
    >>> board.press(0)
    >>> board.lamps
    array([0, 0, 0, 1])
    """

    def __init__(
        self,
        puzzle: Playable,
        board: BoardLike,
        bitstream: str | os.PathLike[str] | None = None,
        *,
        start: VectorLike | None = None,
        goal: VectorLike | None = None,
        seed: int = 0,
        **setup: Unpack[SetupOptions],
    ) -> None:
        self.wiring = plan_wiring(puzzle, board, start=start, goal=goal, **setup)
        self._rig = Rig(self.wiring, bitstream, seed)
        self._player = PLAYERS.get(self._rig.machine.kind, Player)(self._rig)

    def __repr__(self) -> str:
        return f"<SimulatedBoard {self.wiring.board.name}: {self._rig.machine.name}>"

    @property
    def seconds(self) -> float:
        """The simulated time since power-up."""
        return self._rig.bench.now

    def wait(self, seconds: float) -> None:
        """Let simulated time pass."""
        self._rig.bench.wait(seconds)

    def press(self, vertex: Hashable) -> None:
        """Press the key of the vertex with this name, or steer the cursor there and press.

        In a duel this makes the smallest move there, as `take` would.

        Raises:
            InputError: There is no such vertex, or no key for it.
        """
        self._player.press(self._rig.puzzle.graph.index(vertex))

    def take(self, vertex: Hashable, tokens: int) -> None:
        """Make a move in a duel, and wait for the reply. An illegal move changes nothing.

        Raises:
            InputError: The toy is no duel, or has no such vertex.
        """
        self._player.take(self._rig.puzzle.graph.index(vertex), tokens)

    def deal(self) -> None:
        """Deal a new puzzle, with whichever key or gesture does that, or start a new duel."""
        self._player.deal()

    def restart(self) -> None:
        """Go back to the last deal, or start a new duel."""
        self._player.restart()

    def undo(self) -> None:
        """Take the last press back. A duel allows none."""
        self._player.undo()

    def hint(self) -> Hashable | None:
        """Ask for a hint.

        Returns:
            The vertex that is marked, or None in a game that is won or hopeless.
        """
        return self._vertex(self._player.hint())

    @property
    def lamps(self) -> Vector:
        """Each lamp's colour, or each pile's tokens, read off the display.

        A hinted lamp that counts its colour in flashes reads as -1.
        """
        return self._player.lamps()

    @property
    def cursor(self) -> Hashable | None:
        """The vertex that the display marks with the cursor, if the toy has one."""
        with self._rig.reading("cursor") as display:
            return self._vertex(display.marked_cursor())

    @property
    def won(self) -> bool:
        """Whether the toy shows a win, by either player, or if it cannot, is at the goal."""
        return self._player.won()

    @property
    def numbers(self) -> dict[str, int]:
        """Those of `moves`, `fewest` and `level` that the toy shows.

        A duel may show `take`, and `player`: 1 or 2, whose turn it is or who has won.
        """
        found: dict[str, int] = {}
        for display in self._rig.showing("numbers"):
            with blaming(display.part):
                found = display.numbers() | found
        return found

    def listen(self) -> list[str]:
        """Wait until the buzzer is silent.

        Returns:
            Each `click` and `tune` since this was last asked.

        Raises:
            InputError: The toy has no buzzer.
        """
        for display in self._rig.showing("sounds"):
            with blaming(display.part):
                return display.sounds()
        raise InputError("this toy makes no sound: attach buzzer")

    def frame(self) -> Frame:
        """Watch a `vga` or `hdmi` monitor.

        Returns:
            Its next picture, as a 480×640×3 array of bytes.

        Raises:
            InputError: The toy has no monitor.
        """
        for display in self._rig.displays:
            if isinstance(display, Monitor):
                with blaming(display.part):
                    return display.frame()
        raise InputError("this toy has no screen: attach vga or hdmi")

    def _vertex(self, index: int | None) -> Hashable | None:
        return None if index is None else self._rig.puzzle.vertices[index]
