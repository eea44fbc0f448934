# amaranth: UnusedElaboratable=no
"""A duel's serial protocol: the lines of a console's, with moves that may be refused.

docs/levels-and-duels.md lists the lines.
"""

from __future__ import annotations

import enum
from typing import Any

from amaranth import Cat, Const, Module, Mux, Signal, Value
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ... import model
from ..circuits._cells import join
from ..console._identity import duel_identity
from ..console._lines import DIGIT_BITS, ROW, LineMeaning, LinePart, LinePrinter, LineReader
from ..console._protocol import add_send_state
from ..console._uart import SERIAL
from ._rules import RulesCircuit, move_members


class _DuelLine(enum.Enum):
    STATUS = 0
    UPDATE = 1
    LEGAL = 2
    ERROR = 3
    IDENTITY = 4


class DuelProtocol(wiring.Component):
    """Makes the player's moves, from the host's lines and from the board's own controls.

    A line goes out only while a person is to move, and the controls wait for it, so each line
    shows one position. The answer to a move thus has the computer's reply in it.

    Args:
        duel: For the identity, and the widths of the ports.
        rules: Its outputs are what the lines report.

    Ports:
        serial (Out): Streams of bytes, to and from the host.
        controls (In): The moves of the board's own keys, with `ready`.
        player (Out): The moves of both, with `ready`.
        busy (Out): A line or a reply is still to come.
    """

    def __init__(self, duel: model.Duel, rules: RulesCircuit) -> None:
        self._duel, self._rules = duel, rules
        moves = wiring.Signature(move_members(duel) | {"ready": Out(1)}).flip()
        members = {"serial": Out(SERIAL), "controls": In(moves), "player": Out(moves)}
        super().__init__(members | {"busy": Out(1)})

    def elaborate(self, platform: Any) -> Module:
        m, duel, player, controls = Module(), self._duel, self.player, self.controls
        rules = self._rules
        requests = {letter: LineMeaning() for letter in "?irm"}
        requests["p"] = LineMeaning(numbers=range(len(duel.graph)))
        if duel.has_amounts:
            requests["t"] = LineMeaning(numbers=range(2**duel.pile_width))
        m.submodules.reader = reader = LineReader(requests)
        line = Signal(_DuelLine)
        row = Mux(line == _DuelLine.LEGAL, self._row(rules.legal), self._row(rules.position))
        m.submodules.printer = printer = LinePrinter(self._lines(), row, DIGIT_BITS)
        wiring.connect(m, wiring.flipped(self.serial.received), reader.received)
        wiring.connect(m, wiring.flipped(self.serial.sent), printer.sent)
        update_due = Signal()  # the controls have been used since the last `U` line
        asked = reader.accepted | reader.refused
        m.d.comb += [
            printer.lines.payload.eq(line),
            self.busy.eq(asked | update_due | ~player.ready),
        ]

        # Moves go through registers, from either source. `play` and `restart` last for one clock.
        m.d.sync += [player.play.eq(0), player.restart.eq(0)]
        host_take = Signal(duel.pile_width)  # as the latest `t` line said

        def send(which: _DuelLine) -> None:
            m.d.sync += line.eq(which)
            m.next = "SEND"

        with m.FSM():
            with m.State("IDLE"):
                m.d.comb += controls.ready.eq(player.ready)
                with m.If(player.ready):
                    with m.If(controls.play | controls.restart):
                        for name in move_members(duel):
                            m.d.sync += getattr(player, name).eq(getattr(controls, name))
                        m.d.sync += update_due.eq(1)
                        m.next = "OBEY_CONTROL"
                    with m.Elif(reader.accepted):
                        m.d.sync += [
                            player.vertex.eq(reader.number),
                            player.play.eq(reader.asks("p")),
                            player.restart.eq(reader.asks("r")),
                        ]
                        if duel.has_amounts:
                            m.d.sync += player.take.eq(host_take)
                        with m.If(reader.asks("t")):
                            m.d.sync += host_take.eq(reader.number)
                        m.next = "OBEY_HOST"
                    with m.Elif(reader.refused):
                        send(_DuelLine.ERROR)
                    with m.Elif(update_due):
                        send(_DuelLine.UPDATE)
            with m.State("OBEY_CONTROL"):
                m.next = "IDLE"
            with m.State("OBEY_HOST"):
                m.next = "ANSWER"
            with m.State("ANSWER"):
                with m.If(player.ready):
                    with m.If(reader.asks("i")):
                        send(_DuelLine.IDENTITY)
                    with m.Elif(reader.asks("m")):
                        send(_DuelLine.LEGAL)
                    with m.Elif(reader.asks("p") & rules.refused):
                        send(_DuelLine.ERROR)
                    with m.Else():
                        send(_DuelLine.STATUS)
            add_send_state(m, printer, reader, update_due, is_update=line == _DuelLine.UPDATE)
        return m

    def _row(self, bus: Value) -> Value:
        """A number for each vertex, as hexadecimal digits in the order in which they are sent."""
        count, digits = len(self._duel.graph), self._duel.pile_digits
        width, row = len(bus) // count, []
        for low in range(0, len(bus), width):
            number = Cat(bus[low : low + width], Const(0, DIGIT_BITS * digits))
            row += [number.word_select(place, DIGIT_BITS) for place in reversed(range(digits))]
        return join(row)

    def _lines(self) -> dict[enum.Enum, list[LinePart]]:
        rules = self._rules
        winner = Cat(rules.over & ~rules.winner, rules.over & rules.winner)  # 0 until it is over
        amount = rules.last_take if self._duel.has_amounts else rules.last_valid
        numbers = rules.moves, rules.turn, winner, rules.last_vertex, amount
        standing: list[LinePart] = [ROW, *(part for number in numbers for part in (" ", number))]
        return {
            _DuelLine.STATUS: ["S ", *standing],
            _DuelLine.UPDATE: ["U ", *standing],
            _DuelLine.LEGAL: ["M ", ROW],
            _DuelLine.ERROR: ["E"],
            _DuelLine.IDENTITY: [duel_identity(self._duel)],
        }
