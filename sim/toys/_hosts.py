"""A host on a toy's serial port, as keys and a display that stand in for those that it lacks."""

import math
from abc import ABC, abstractmethod
from contextlib import suppress
from functools import cached_property
from typing import Any

import numpy as np

from ...boards import DuelLink, Link
from ...boards._internal import DuelMachine, Machine
from ...hdl import Action, ToolError
from ...model import InputError
from ...model._internal import MAX_MOVES, DuelMove, Vector
from ..devices._device import Display, Keys, Violation
from ..devices._serial_host import SerialLine


class Host(Keys, Display, ABC):
    """What the hosts of all protocols share. `_open` makes the link."""

    shows = quick = frozenset({"lamps", "numbers"})
    largest = {"moves": MAX_MOVES}  # noqa: RUF012 (never changed)

    def __init__(self, machine: Machine, port: SerialLine) -> None:
        self._machine, self.port, self.part = machine, port, port.part

    @cached_property
    def link(self) -> Any:
        """A wrong game on the other end is a finding about the toy, and no slip of the user's."""
        try:
            return self._open()
        except (InputError, ToolError) as error:
            raise Violation(str(error)) from None

    @abstractmethod
    def _open(self) -> Any: ...

    def numbers(self) -> dict[str, int]:
        return {"moves": self.link.status().moves}


class ConsoleHost(Host):
    """Plays the console's protocol."""

    actions = frozenset({Action.PRESS, Action.DEAL, Action.RESTART, Action.HINT})

    def _open(self) -> Link:
        return Link(self._machine.puzzle, self.port, timeout=math.inf)

    def press(self, vertex: int) -> None:
        self.link.press(vertex)

    def control(self, action: Action) -> None:
        link = self.link
        {Action.DEAL: link.deal, Action.RESTART: link.restart, Action.HINT: link.hint}[action]()

    def lamps(self, *, marked: bool) -> Vector:
        return np.asarray(self.link.status().lamps)


class DuelHost(Host):
    """Plays a duel's protocol."""

    shows = quick = frozenset({"lamps", "numbers", "won"})
    largest = {"moves": MAX_MOVES, "player": 2}  # noqa: RUF012 (never changed)
    actions = frozenset({Action.PRESS, Action.RESTART})
    _machine: DuelMachine

    def _open(self) -> DuelLink:
        return DuelLink(self._machine.duel, self.port, timeout=math.inf)

    def play(self, move: DuelMove) -> None:
        """Ask for a move. One that the toy refuses changes nothing."""
        with suppress(InputError):
            self.link.play(*move)

    def press(self, vertex: int) -> None:
        self.play((vertex, self._machine.duel.least(vertex)))

    def control(self, action: Action) -> None:
        self.link.restart()

    def lamps(self, *, marked: bool) -> Vector:
        return np.array(self.link.status().position)

    def won(self) -> bool:
        return self.link.status().winner is not None

    def numbers(self) -> dict[str, int]:
        status = self.link.status()
        player = status.turn if status.winner is None else status.winner
        return {"moves": status.moves, "player": player + 1}


HOSTS: dict[str, type[Host]] = {"console": ConsoleHost, "duel": DuelHost}
