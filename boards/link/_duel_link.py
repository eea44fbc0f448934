"""The host's side of a duel's serial protocol."""

import operator
import os
import re
from collections.abc import Callable
from typing import NamedTuple

from ...hdl._internal import BAUD, duel_identity
from ...model import Duel, InputError
from ...model._internal import DuelMove, DuelPosition, printable, public
from ._serial_link import IDENTITY, NUMBER, Port, SerialLink

_STANDING = f"([0-9a-f]+) {NUMBER} ([01]) ([012]) {NUMBER} {NUMBER}"


@public
class DuelStatus(NamedTuple):
    """How a board's duel stands.

    Attributes:
        position: The lamps or the tokens, in vertex order.
        moves: Those of both players since the start.
        turn: The player to move: 0 is you or the first of two people, and 1 the opponent.
        winner: The player who has won, or None while a move is left.
        last: The latest move, as a vertex's index and an amount, or None at the start.
    """

    position: DuelPosition
    moves: int
    turn: int
    winner: int | None
    last: DuelMove | None


@public
class DuelLink(SerialLink):
    """A duel on a board, over its serial port. Use it from one thread at a time.

    `duel` is the `model.Duel` that the board was built with. The other arguments and the errors are
    as for `Link`, and `on_update` gets a `DuelStatus`.

    >>> duel = model.Duel(model.YamaNim(model.load_graph("path:2")), [3, 4])
    >>> with boards.DuelLink(duel, sim.SimulatedDuel(duel)) as link:
    ...     link.play(0, 3)
    DuelStatus(position=(1, 0), moves=2, turn=0, winner=1, last=(1, 5))
    """

    _answers = re.compile(f"S {_STANDING}|M [01]+|{IDENTITY}|E")

    def __init__(
        self,
        duel: Duel,
        port: str | os.PathLike[str] | Port,
        *,
        timeout: float = 3.0,
        baud: int = BAUD,
        on_update: Callable[[DuelStatus], object] | None = None,
    ) -> None:
        self._duel = duel
        super().__init__(port, timeout, baud, on_update, len(duel.graph) * duel.pile_digits)

    def status(self) -> DuelStatus:
        """Return how the duel stands."""
        return self._status(self.ask("?"))

    def legal(self) -> list[int]:
        """Return the indices of the vertices that the board says can be played."""
        if not (line := self.ask("m")).startswith("M "):
            raise self._garbled(line, "its legal moves")
        return [vertex for vertex, flag in enumerate(self._row(line[2:], line)) if flag]

    def play(self, index: int, take: int = 1) -> DuelStatus:
        """Play the vertex at this index, and in Yama Nim take so many tokens from it.

        Returns:
            The status, after the computer's reply if there is one.

        Raises:
            InputError: The board refuses the move as illegal.
        """
        lines = [f"t{operator.index(take):x}"] * self._duel.has_amounts
        for line in *lines, f"p{operator.index(index):x}":
            if (answer := self.ask(line)) == "E":
                amount = f"{take} from " * self._duel.has_amounts
                raise InputError(
                    f"{self._name} refuses to play {amount}index {index}: it is illegal"
                )
        return self._status(answer)

    def restart(self) -> DuelStatus:
        """Go back to the start, and return the status. A computer that goes first has moved."""
        return self._status(self.ask("r"))

    def _recognise(self, line: str, *, count: int, colors: int) -> None:
        if line == duel_identity(self._duel):
            return
        if colors:
            held, advice = "Lights Out", "Leave --game out"
        else:
            held = "another duel"
            advice = (
                "Give the graph, start, --opponent, --first and --misere that it was built with"
            )
        raise InputError(
            f"{self._name} holds {held}, and not {printable(self._duel.name)}. "
            f"{advice}, or flash this duel"
        )

    def _status(self, line: str, letter: str = "S") -> DuelStatus:
        if not (fields := re.fullmatch(f"{letter} {_STANDING}", line)):
            raise self._garbled(line, "its status")
        moves, turn, winner, vertex, amount = (int(field, 16) for field in fields.groups()[1:])
        last = (vertex, amount) if amount else None
        return DuelStatus(
            self._row(fields[1], line), moves, turn, winner - 1 if winner else None, last
        )

    def _row(self, digits: str, line: str) -> tuple[int, ...]:
        """A number for each vertex."""
        width = self._duel.pile_digits
        if len(digits) != len(self._duel.graph) * width:
            raise self._garbled(line, "a number for each vertex")
        return tuple(int(digits[at : at + width], 16) for at in range(0, len(digits), width))
