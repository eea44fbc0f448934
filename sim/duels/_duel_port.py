# amaranth: UnusedElaboratable=no
"""A duel behind its serial port: a simulated one, and the black-box check of any."""

import os
from functools import partial

from ...boards import DuelLink, DuelStatus
from ...boards._internal import Port
from ...hdl import DuelCircuit
from ...hdl._internal import BAUD, index_width
from ...model import Duel, InputError
from ...model._internal import DuelMove, printable, public
from .._report import Report
from ..checks._stimuli import check_plan_options
from ..console._simulated_console import SimulatedPort
from ._duel_referee import DuelScoreboard, as_typed

_PRESSES = 40


@public
class SimulatedDuel(SimulatedPort):
    """An `hdl.DuelCircuit` behind the `write` and `read` of a serial port, for a `boards.DuelLink`.

    >>> board = sim.SimulatedDuel(model.Duel(model.HeatToggle(model.load_graph("path:4"))))
    >>> board.write(b"p0\\n")
    >>> board.read(100)
    b'S 0000 2 0 2 3 1\\r\\n'
    """

    def __init__(self, duel: Duel) -> None:
        super().__init__(DuelCircuit(duel, serial=True), valid="play", ready="ready")
        self._duel = duel

    def play(self, index: int, take: int = 1) -> None:
        """Offer a move on the board's own controls. The board then sends a `U` line.

        Raises:
            InputError: The index or the amount does not fit the circuit's ports.
        """
        duel = self._duel
        if index >> index_width(len(duel.graph)) or take >> duel.pile_width:
            raise InputError(f"no control can take {take} from index {index}")
        self._keys.append({"vertex": index} | ({"take": take} if duel.has_amounts else {}))


def verify_duel_port(
    duel: Duel,
    port: str | os.PathLike[str] | Port,
    *,
    presses: int | None = None,
    seed: int = 0,
    timeout: float = 3.0,
    baud: int = BAUD,
) -> Report:
    """Play random games of a duel over a serial port, and compare each answer with the model.

    It offers `presses` moves, 40 by default, some of them illegal, and then finishes the game. It
    also sends bad lines. The game that was on the board is lost. `port`, `timeout` and `baud` are
    as for `boards.Link`.

    Returns:
        The report.

    Raises:
        InputError: The board holds another game.
        ToolError: The link is faulty.
    """
    check_plan_options(presses, seed)
    updates: list[DuelStatus] = []
    with DuelLink(duel, port, timeout=timeout, baud=baud, on_update=updates.append) as link:
        referee = _DuelPortReferee(duel, link, seed)
        play = partial(referee.play, _PRESSES if presses is None else presses)
        return referee.over_a_port(printable(duel.name), play, updates)


class _DuelPortReferee(DuelScoreboard):
    """Plays the same games on the board and on the model."""

    def __init__(self, duel: Duel, link: DuelLink, seed: int) -> None:
        super().__init__(duel, seed)
        self._link = link

    def play(self, presses: int) -> None:
        self._restart()
        lines = f"p{len(self.duel.graph):x}", "p100000000", "p", "t100000", "r0", "x"
        self._send_bad_lines(self._link.ask, lines)
        self._compare(self._link.status())
        for _ in range(presses):
            was_over = not self._game.amounts
            self._offer(self._random_move())
            if was_over:
                self._restart()
        while amounts := self._game.amounts:
            vertex = self._dice.choice(list(amounts))
            self._offer((vertex, amounts[vertex][-1]))
        self._restart()

    def _restart(self) -> None:
        self._step("restart")
        self._game.restart()
        self._compare(self._link.restart())

    def _offer(self, move: DuelMove) -> None:
        self._step_to_play(move)
        try:
            status = self._link.play(*move)
        except InputError:
            if self._game.is_legal(move):
                raise self._fault("it refused a legal move") from None
            status = self._link.status()
        else:
            if not self._game.is_legal(move):
                raise self._fault("it took an illegal move")
            self._game.play(move)
        self._compare(status)

    def _compare(self, status: DuelStatus) -> None:
        game = self._game
        if game.computer_to_move:
            if status.last is None or status.moves != game.moves + 1:
                raise self._fault("the computer did not make one move in reply")
            self._take_reply(status.last)
        if status.position != game.position:
            raise self._fault(f"its position is {as_typed(self.duel, status.position)}")
        for name in "moves", "turn", "winner", "last":
            if (seen := getattr(status, name)) != (due := getattr(game, name)):
                raise self._fault(f"it gives {seen} for `{name}`, but the model has {due}")
        if self._link.legal() != list(game.amounts):
            raise self._fault("it shows other legal moves than the model")
