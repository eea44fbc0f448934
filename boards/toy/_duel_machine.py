# amaranth: UnusedElaboratable=no
"""The machine for a duel: Heat Toggle or Yama Nim, for two people or against the circuit."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from amaranth import Module
from amaranth.lib import wiring

from ... import hdl
from ...hdl._internal import (
    LARGEST_NUMERAL,
    MAX_COLORS,
    DuelConsole,
    GameFace,
    duel_identity,
    in_words,
)
from ...model import Duel, InputError, LightsOut
from ...model._internal import DuelGame, Vector
from ..parts._on_board import BOARD_PLAYER_LED
from ..parts._part import Part, Role
from ._machine import Drivers, Footprint, Machine


class _Wording(NamedTuple):
    """A game's rule, what each control does in it, and the option that gives it a first move."""

    rule: str
    controls: Mapping[hdl.Action, str]
    first_move: str


_HEAT_TOGGLE = _Wording(
    "A move presses a lit lamp with at least half of its neighbours lit, and toggles it and them.",
    {
        hdl.Action.DEAL: "starts a new game",
        hdl.Action.RESTART: "starts a new game",
        hdl.Action.HINT: "shows the legal moves",
    },
    "another --start",
)
_YAMA_NIM = _Wording(
    "A move takes more tokens from a pile than it has arcs leaving it, and adds one token at the "
    "end of each of those arcs.",
    {
        hdl.Action.DEAL: "takes the tokens that are picked up, or starts a new game after the last",
        hdl.Action.RESTART: "starts a new game",
        hdl.Action.HINT: "takes the tokens that are picked up, or else shows the legal moves",
    },
    "more --tokens",
)
_CAPTIONS = {  # by whether the circuit is player 2
    False: ("PLAYER 1", "1 WINS", "PLAYER 2", "2 WINS"),
    True: ("YOUR GO", "YOU WIN", "MY GO", "I WIN"),
}
_MARK = f"{DuelConsole.MARK_SECONDS} s"
_TAKING = {hdl.Action.DEAL, hdl.Action.HINT}
_RESTARTING = {hdl.Action.DEAL, hdl.Action.RESTART}
_MOST_TEST_DIGITS = 4000  # in the answers to a test of the serial port, which is slow to simulate
_TWO_PLAYERS = "play a smaller game, or let two people play with --opponent person"
_PICKING_UP = (
    "A press on a pile picks up the fewest tokens that a move there takes, and each further press "
    "one more. A press on another pile puts them back."
)
_ON_A_SCREEN = (
    "On the screen, a lamp with a legal move is amber for player 1 and blue for player 2, and any "
    "other lit lamp is grey. A green ring marks the latest move, and a rainbow ends the game."
)
_ON_LAMPS = (
    f"The lamp of the latest move blinks for {_MARK}, or stays lit if it counts flashes. "
    "After an illegal press, only the legal moves are lit for as long. All lamps blink at the end."
)


class DuelMachine(Machine):
    """A duel. Its `puzzle` has a colour for each number of tokens, and is never played."""

    kind = protocol = "duel"
    spare_led = BOARD_PLAYER_LED
    footprint = Footprint(cells=200, serial_cells=230, cells_per_lamp_bit=16)

    def __init__(self, duel: Duel) -> None:
        # A display numbers its lamps from three colours up, which piles always need.
        colors = max(duel.most_tokens + 1, 3) if duel.has_amounts else 2
        super().__init__(LightsOut(duel.graph, colors=colors))
        self.duel, self.title, self.name = duel, duel.title, duel.name
        self._wording = _YAMA_NIM if duel.has_amounts else _HEAT_TOGGLE

    @property
    def start(self) -> Vector:
        return np.array(self.duel.start, np.int64)

    @property
    def face(self) -> GameFace:
        first, second = self.title.upper().split()
        numbers = ("moves", "take") if self.duel.has_amounts else ("moves",)
        return GameFace(numbers, (first, second), _CAPTIONS[self.duel.computer], DuelConsole.EXTRAS)

    @property
    def table_bits(self) -> int:
        return self.duel.replies.bits if self.duel.computer else 0

    @property
    def way_out(self) -> str:
        return _TWO_PLAYERS if self.duel.computer else ""

    def check(self) -> None:
        hdl.DuelCircuit(self.duel)  # which refuses a duel or an opponent that is too large
        if not self.duel.amounts(self.duel.start):
            raise InputError(
                f"{self.title} on {self.duel.graph.name} has no legal move at its start, so there "
                f"is no game: give {self._wording.first_move}"
            )

    def refusal(self, part: Part) -> str | None:
        is_lamps = Role.LAMPS in part.roles and Role.SCREEN not in part.roles
        most = MAX_COLORS - 1 if is_lamps else LARGEST_NUMERAL
        if not part.roles & (Role.LAMPS | Role.KEYS) or self.duel.most_tokens <= most:
            return super().refusal(part)
        return (
            f"a pile may grow to {self.duel.most_tokens:,} tokens, but {part.name} is for at most "
            f"{most}: use fewer --tokens, a monitor for up to {LARGEST_NUMERAL}, or the serial port"
        )

    def serial_test(self) -> dict[str, object]:
        duel, game = self.duel, DuelGame(self.duel)

        def after_reply() -> list[int]:
            if game.computer_to_move:
                game.play(duel.replies.reply(game.position))
            return list(game.position)

        start = after_reply()
        turns: list[tuple[list[str], list[int]]] = []
        while game.amounts and len(turns) * (len(start) + 15) < _MOST_TEST_DIGITS:
            vertex, amounts = next(iter(game.amounts.items()))
            game.play((vertex, amounts[-1]))
            lines = [f"t{amounts[-1]:x}"] * duel.has_amounts + [f"p{vertex:x}"]
            turns.append((lines, after_reply()))
        return {
            "identity": repr(duel_identity(duel)),
            "pile_digits": duel.pile_digits,
            "start": start,
            "turns": "".join(f"    {turn},\n" for turn in turns),
            "winner": 0 if game.winner is None else game.winner + 1,
        }

    def description(self, drivers: Drivers) -> str:
        return " ".join([f"This is {self.title} on {len(self.puzzle)} vertices.", *self._rules()])

    def guide(self, drivers: Drivers) -> Iterator[str | None]:
        has_keys = Role.KEYS in drivers.roles
        yield from self._rules()
        yield from in_words(drivers.instructions, self._wording.controls)
        if has_keys and self.duel.has_amounts:
            yield _PICKING_UP
            if not drivers.controls & _TAKING:
                yield f"A pause of {_MARK} takes the tokens that are picked up."
        if has_keys and not drivers.controls & _RESTARTING:
            yield f"From {_MARK} after the last move, any press starts a new game."
        if self.duel.has_amounts and Role.LAMPS in drivers.roles:
            yield "A lamp's colour is its number of tokens."
        yield from drivers.legend("numbers")
        for fitted, _ in drivers.by_part:
            if Role.LAMPS in fitted.part.roles:
                yield _ON_A_SCREEN if Role.SCREEN in fitted.part.roles else _ON_LAMPS
        if drivers.serial:
            yield from self.core(drivers).circuit.guide

    def core(self, drivers: Drivers) -> DuelConsole:
        return DuelConsole(
            drivers.timebase,
            hdl.DuelCircuit(self.duel, serial=drivers.serial is not None),
            self.duel,
            colors=self.puzzle.colors,
            face=self.face,
            sources=len(drivers.sources),
            press_restarts=not drivers.controls & _RESTARTING,
            pause_takes=not drivers.controls & _TAKING,
        )

    def join(self, m: Module, core: DuelConsole, drivers: Drivers) -> None:
        super().join(m, core, drivers)
        if drivers.serial:
            wiring.connect(m, core.circuit.serial, drivers.serial.serial)

    def _rules(self) -> list[str]:
        duel = self.duel
        players = "Two people take turns"
        if duel.computer:
            players = "You are player 1, and the circuit, which never misses a win, is player 2"
        return [
            self._wording.rule,
            f"{players}. Player {duel.first + 1} begins, and whoever moves last "
            f"{'loses' if duel.misere else 'wins'}.",
        ]
