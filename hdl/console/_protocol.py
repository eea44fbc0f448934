"""The serial protocol: whose turn it is, and which line answers what."""

import enum
from typing import Any

from amaranth import Module, Signal, Value
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ..circuits._circuit import lamp_width
from ._commands import Action, command_signature
from ._dealers import Dealer
from ._identity import identity
from ._lines import ROW, LineMeaning, LinePart, LinePrinter, LineReader
from ._uart import SERIAL


class Line(enum.Enum):
    """The lines that a board can send."""

    STATUS = 0
    UPDATE = 1
    HINT = 2
    SOLVED = 3
    UNSOLVABLE = 4
    ERROR = 5
    IDENTITY = 6
    LEVEL = 7


class SerialProtocol(wiring.Component):
    """Drives a dealer's commands, from the host's lines and from the board's own controls.

    The controls wait while a line goes out, so each line shows one state. They go before a `U`
    line, so a chord is reported once.

    Args:
        dealer: Takes the commands. Its outputs, and those of its game, are what the lines report.

    Ports:
        serial (Out): Streams of bytes, to and from the host.
        controls (In): A stream of commands, from the board's own keys.
        busy (Out): A line is still to be sent.
    """

    def __init__(self, dealer: Dealer) -> None:
        self._dealer, self._levels, self._puzzle = dealer, dealer.levels, dealer.levels.puzzle
        controls = In(command_signature(len(self._puzzle)))
        super().__init__({"serial": Out(SERIAL), "controls": controls, "busy": Out(1)})

    def elaborate(self, platform: Any) -> Module:
        m, dealer, levels = Module(), self._dealer, self._levels
        game, commands = dealer.game, dealer.commands
        m.submodules.reader = reader = LineReader(self._requests())
        printer = LinePrinter(self._lines(), game.lamps, lamp_width(self._puzzle))
        m.submodules.printer = printer
        wiring.connect(m, wiring.flipped(self.serial.received), reader.received)
        wiring.connect(m, wiring.flipped(self.serial.sent), printer.sent)
        line = printer.lines.payload
        update_due = Signal()  # the controls have changed the game since the last `U` line
        m.d.comb += [
            commands.payload.eq(self.controls.payload),
            self.busy.eq(reader.accepted | reader.refused | update_due),
        ]

        def send(which: Line) -> None:
            m.d.sync += line.eq(which)
            m.next = "SEND"

        # The dealer is ready on leaving IDLE, so it takes a command in the one clock after that.
        with m.FSM():
            with m.State("IDLE"):
                with m.If(commands.ready):
                    with m.If(reader.accepted):
                        m.next = "OBEY_HOST"
                    with m.Elif(reader.refused):
                        send(Line.ERROR)
                    with m.Elif(self.controls.valid):
                        m.next = "OBEY_CONTROL"
                    with m.Elif(update_due):
                        send(Line.UPDATE)
            with m.State("OBEY_CONTROL"):
                m.d.comb += [commands.valid.eq(1), self.controls.ready.eq(1)]
                with m.If(self.controls.p.action != Action.HINT):
                    m.d.sync += update_due.eq(1)
                m.next = "IDLE"
            with m.State("OBEY_HOST"):
                m.d.comb += [
                    commands.valid.eq(reader.has_action),
                    commands.p.action.eq(reader.action),
                    commands.p.vertex.eq(reader.number),
                ]
                if levels.last:
                    m.d.comb += dealer.chosen.valid.eq(reader.asks("g"))
                m.next = "ANSWER"
            with m.State("ANSWER"):
                with m.If(commands.ready):
                    with m.If(reader.asks("i")):
                        send(Line.IDENTITY)
                    with m.Elif(reader.asks("l")):
                        send(Line.LEVEL)
                    with m.Elif(~reader.asks("h")):
                        send(Line.STATUS)
                    with m.Elif(game.won):
                        send(Line.SOLVED)
                    with m.Elif(game.solvable):
                        send(Line.HINT)
                    with m.Else():
                        send(Line.UNSOLVABLE)
            add_send_state(m, printer, reader, update_due, is_update=line == Line.UPDATE)
        if levels.last:
            m.d.comb += dealer.chosen.payload.eq(reader.number)
        return m

    def _requests(self) -> dict[str, LineMeaning]:
        """The lines that a console takes, by their first character."""
        buttons, levels = range(len(self._puzzle)), range(1, self._levels.last + 1)
        requests = {
            "?": LineMeaning(),
            "i": LineMeaning(),
            "p": LineMeaning(Action.PRESS, buttons),
            "u": LineMeaning(Action.UNDO, buttons),
            "n": LineMeaning(Action.DEAL),
            "r": LineMeaning(Action.RESTART),
            "h": LineMeaning(Action.HINT),
        }
        if levels:
            requests |= {"l": LineMeaning(), "g": LineMeaning(Action.DEAL, levels)}
        return requests

    def _lines(self) -> dict[enum.Enum, list[LinePart]]:
        game, moves = self._dealer.game, self._dealer.game.moves
        lines: dict[enum.Enum, list[LinePart]] = {
            Line.STATUS: ["S ", ROW, " ", moves],
            Line.UPDATE: ["U ", ROW, " ", moves],
            Line.HINT: ["H ", game.hint],
            Line.SOLVED: ["H -"],
            Line.UNSOLVABLE: ["H !"],
            Line.ERROR: ["E"],
            Line.IDENTITY: [identity(self._puzzle)],
        }
        if (levels := self._levels).last:
            level = self._dealer.level[: levels.last.bit_length()]
            lines[Line.LEVEL] = ["L ", level, f" {levels.last:x} {levels.exact:d}"]
        return lines


def add_send_state(
    m: Module, printer: LinePrinter, reader: LineReader, update_due: Signal, *, is_update: Value
) -> None:
    """A protocol's state SEND: print the line, settle the update or the request, and go to IDLE."""
    with m.State("SEND"):
        m.d.comb += printer.lines.valid.eq(1)
        with m.If(printer.lines.ready):
            with m.If(is_update):
                m.d.sync += update_due.eq(0)
            with m.Else():
                m.d.comb += reader.answered.eq(1)
            m.next = "IDLE"
