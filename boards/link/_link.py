"""The host's side of a console's serial protocol."""

import operator
import os
import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ...hdl._internal import BAUD, identity
from ...model import InputError, LightsOut
from ...model._internal import Hint, LevelInPlay, Vector, printable, public
from ._serial_link import IDENTITY, NUMBER, Port, SerialLink

_MOVE_DIGITS = 4  # a console counts moves in 16 bits
_LEVEL = f"L {NUMBER} {NUMBER} ([01])"


@public
class Status(NamedTuple):
    """A console's lamps, and its moves since the last deal or restart."""

    lamps: Vector
    moves: int


class ConsoleCommands(ABC):
    """The commands of a console, each checked here and then carried out by a board or a model."""

    _puzzle: LightsOut
    _name: str
    _how_to_get_levels: str

    @abstractmethod
    def _command(self, letter: str, *number: int) -> Status:
        """Carry out a good line of the serial protocol, of those that a status answers."""

    @abstractmethod
    def level(self) -> LevelInPlay | None: ...

    def status(self) -> Status:
        """Return how the game stands."""
        return self._command("?")

    def press(self, index: int) -> Status:
        """Press the button at this index, and return the status. After a won level, deal the next.

        Raises:
            InputError: There is no such button.
        """
        return self._command("p", checked_button(self._puzzle, index))

    def undo(self, index: int) -> Status:
        """Take back a press of that button, and return the status.

        Raises:
            InputError: There is no such button.
        """
        return self._command("u", checked_button(self._puzzle, index))

    def deal(self, level: int | None = None) -> Status:
        """Deal a solvable and unsolved puzzle, of this level if given, and return the status.

        Raises:
            InputError: There is no such level.
        """
        if level is None:
            return self._command("n")
        if level not in range(1, (last := self.required_level().last) + 1):
            raise InputError(f"there is no level {level!r}: they are 1 to {last}")
        return self._command("g", operator.index(level))

    def restart(self) -> Status:
        """Go back to the last deal, or to the start if there was none, and return the status."""
        return self._command("r")

    def required_level(self) -> LevelInPlay:
        """Return the level in play.

        Raises:
            InputError: The console has no levels.
        """
        if level := self.level():
            return level
        raise InputError(f"{self._name} has no levels: {self._how_to_get_levels}")


@public
class Link(ConsoleCommands, SerialLink):
    """A game on a console, over its serial port. Use it from one thread at a time.

    Args:
        puzzle: The `model.LightsOut` that the console was built with.
        port: A device such as `/dev/ttyUSB1`, which the link opens and closes, or an object with
            `write(data)` and `read(size)`, such as a `sim.SimulatedConsole`.
        timeout: Seconds to wait for an answer.
        baud: Of a device. A console always means 115,200, but one on a chip's own oscillator may
            be a few per cent off.
        on_update: Gets the `Status` that the board sends when its own controls are used. It is
            called from `poll` and from any method that waits for an answer, in the order in which
            things happened.

    Raises:
        InputError: The console holds another puzzle.
        ToolError: The board is missing or silent, a line is garbled, or the link drops. Every
            method may raise this too.

    >>> puzzle = model.LightsOut(model.load_graph("path:3"))
    >>> with boards.Link(puzzle, sim.SimulatedConsole(puzzle)) as link:
    ...     link.press(link.hint())
    Status(lamps=array([0, 0, 0]), moves=1)
    """

    _answers = re.compile(f"S [0-9a-f]+ {NUMBER}|H ({NUMBER}|-|!)|{IDENTITY}|{_LEVEL}|E")
    _how_to_get_levels = "flash it with --levels, or leave that out"

    def __init__(
        self,
        puzzle: LightsOut,
        port: str | os.PathLike[str] | Port,
        *,
        timeout: float = 3.0,
        baud: int = BAUD,
        on_update: Callable[[Status], object] | None = None,
    ) -> None:
        self._puzzle = puzzle
        super().__init__(port, timeout, baud, on_update, len(puzzle))

    def level(self) -> LevelInPlay | None:
        """Return the level in play, or None if the console was built without levels."""
        if (line := self.ask("l")) == "E":
            return None
        if not (fields := re.fullmatch(_LEVEL, line)):
            raise self._garbled(line, "its level")
        return LevelInPlay(int(fields[1], 16), int(fields[2], 16), fields[3] == "1")

    def hint(self) -> Hint:
        """Return the index of a button to press, or else `"solved"` or `"unsolvable"`."""
        line = self.ask("h")
        if line in ("H -", "H !"):
            return "solved" if line == "H -" else "unsolvable"
        if not line.startswith("H ") or int(line[2:], 16) >= len(self._puzzle):
            raise self._garbled(line, "a hint")
        return int(line[2:], 16)

    def _command(self, letter: str, *number: int) -> Status:
        return self._status(self.ask(letter + "".join(f"{each:x}" for each in number)))

    def _recognise(self, line: str, *, count: int, colors: int) -> None:
        puzzle = self._puzzle
        if not colors:
            raise InputError(
                f"{self._name} holds a duel, and not Lights Out: "
                "give the --game that it was built with, or flash this puzzle"
            )
        if (count, colors) != (len(puzzle), puzzle.colors):
            other = f"{count:,} vertices and {colors} colours"
        elif not puzzle.is_binary or line != identity(puzzle):
            other = "as many vertices, but other edges, another rule or other broken buttons"
        else:
            return
        raise InputError(
            f"{self._name} holds a different puzzle from {printable(puzzle.name)}: "
            f"it has {other}. Name the puzzle that it was built with, or flash this one"
        )

    def _status(self, line: str, letter: str = "S") -> Status:
        digits = "0123456789abcdef"[: self._puzzle.colors]
        fields = re.fullmatch(f"{letter} ([{digits}]{{{len(self._puzzle)}}}) {NUMBER}", line)
        if not fields or len(fields[2]) > _MOVE_DIGITS:
            raise self._garbled(line, "its status")
        return Status(np.array([int(digit, 16) for digit in fields[1]]), int(fields[2], 16))


def checked_button(puzzle: LightsOut, index: int) -> int:
    """The index, if the puzzle has such a button."""
    if not 0 <= operator.index(index) < len(puzzle):
        raise InputError(f"there is no button {index}: they are 0 to {len(puzzle) - 1}")
    return int(index)
