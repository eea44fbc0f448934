"""A duel's user interface: a state machine from commands to moves, and from the game to a view."""

from typing import Any

from amaranth import Cat, Module, Mux, Signal, Value
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ...model import Duel
from ..console._commands import Action, command_signature
from ._logic import lookup, merge
from ._timebase import Timebase
from ._view import GameFace, lamp_colors, view_with_face

_TICK = 1 / 8  # seconds


class DuelConsole(wiring.Component):
    """Plays a duel's circuit from keys, and says how the game stands to displays.

    A press makes a move. Where moves have amounts it picks up tokens instead, the fewest at first
    and then one more each time, and a deal or a hint takes them. A hint with no tokens picked up,
    or a press with no legal move, leaves only the legal moves lit for a while.

    Args:
        timebase: The toy's.
        circuit: The `DuelCircuit` of `duel`, which this holds.
        colors: One more than the most tokens that a lamp shows.
        face: For the view.
        sources: How many streams of commands it takes.
        press_restarts: Whether a press starts a new game, once the last move has had time to show.
        pause_takes: Whether a pause takes the tokens, as it ends a letter on a telephone's keypad.

    Ports:
        controls: In(command_signature).array(sources).
        view: Out(view_with_face). Without a cursor.
    """

    PAUSE_SECONDS = 0.5  # at most, for which players see their own move before the circuit replies
    MARK_SECONDS = 2  # at most, for which lamps show the latest move, or the legal ones alone
    EXTRAS = ("tokens", "player", "marked", "take", "legal")  # of its view, for its face

    def __init__(
        self,
        timebase: Timebase,
        circuit: Any,
        duel: Duel,
        *,
        colors: int,
        face: GameFace,
        sources: int,
        press_restarts: bool,
        pause_takes: bool,
    ) -> None:
        self.timebase, self.circuit, self._duel = timebase, circuit, duel
        self._count, self._colors = len(duel.graph), colors
        self._press_restarts, self._pause_takes = press_restarts, pause_takes
        tokens = circuit.tokens if duel.has_amounts else circuit.lamps
        self._piles = lamp_colors(tokens, 2**duel.pile_width)
        # The move in hand: its vertex, its tokens, and those that it would leave.
        self._command = Signal(command_signature(self._count).members["payload"].shape)
        self._vertex = Signal.like(self._command.vertex, name="vertex")
        self._take = Signal(duel.pile_width, name="take")
        self._left = Signal(duel.pile_width, name="left")
        self._picked = Signal(name="picked")  # tokens are picked up, and not yet taken
        self._shows_legal = Signal(name="shows_legal")
        self._age = Signal(range(round(self.MARK_SECONDS / _TICK) + 1), name="age")  # of an event
        controls = In(command_signature(self._count)).array(sources)
        view = Out(view_with_face(self._count, colors, face))
        super().__init__({"controls": controls, "view": view})

    def elaborate(self, platform: Any) -> Module:
        m, circuit, age = Module(), self.circuit, self._age
        m.submodules.circuit = circuit
        is_fresh = age != round(self.MARK_SECONDS / _TICK)
        with m.If(self.timebase.tick(_TICK) & is_fresh):
            m.d.sync += age.eq(age + 1)
        with m.If(age == round(self.PAUSE_SECONDS / _TICK)):
            m.d.sync += circuit.hold.eq(0)
        with m.If(~is_fresh):
            m.d.sync += self._shows_legal.eq(0)
        self._obey(m, is_fresh)

        # A move may also come from the circuit itself, or by the serial port.
        standing, before = Cat(circuit.moves[0], circuit.last_valid), Signal(2)
        m.d.sync += before.eq(standing)
        with m.If(standing != before):
            m.d.sync += [age.eq(0), self._picked.eq(0), self._shows_legal.eq(0)]
        self._show(m, is_fresh)
        return m

    def _obey(self, m: Module, is_fresh: Value) -> None:
        circuit, duel, command = self.circuit, self._duel, self._command
        incoming = command_signature(self._count).create()
        merge(m, self.controls, incoming)
        is_legal, pile = Signal(), Signal(duel.pile_width)
        m.d.sync += is_legal.eq(circuit.legal.bit_select(command.vertex, 1))
        m.d.sync += pile.eq(Cat(self._piles).word_select(command.vertex, duel.pile_width))
        m.d.comb += circuit.vertex.eq(self._vertex)
        if duel.has_amounts:
            m.d.comb += circuit.take.eq(self._take)

        is_press, is_deal = command.action == Action.PRESS, command.action == Action.DEAL
        restarts = (command.action == Action.RESTART) | (is_deal & (not duel.has_amounts))
        restarts |= circuit.over & (is_deal | (is_press & ~is_fresh & self._press_restarts))
        is_waiting = circuit.over | (circuit.turn & duel.computer)
        with m.FSM():
            with m.State("IDLE"):
                m.d.comb += incoming.ready.eq(1)
                m.d.sync += command.eq(incoming.payload)
                with m.If(incoming.valid):
                    m.next = "LOOK"
                with m.Elif(self._picked & ~is_fresh & self._pause_takes):
                    m.next = "PLAY"
            with m.State("LOOK"):
                m.next = "DECIDE"
            with m.State("DECIDE"):
                m.next = "IDLE"
                with m.If(restarts):
                    m.d.sync += [self._picked.eq(0), self._shows_legal.eq(0), circuit.hold.eq(0)]
                    m.next = "RESTART"
                with m.Elif(is_waiting | (command.action == Action.UNDO)):
                    pass  # a press that was kept for later would be a move made blind
                with m.Elif(is_press & is_legal):
                    m.d.sync += [self._vertex.eq(command.vertex), self._shows_legal.eq(0)]
                    if duel.has_amounts:
                        self._pick_up(m, pile)
                    else:
                        m.next = "PLAY"
                with m.Elif(~is_press & self._picked):
                    m.next = "PLAY"
                with m.Else():
                    m.d.sync += [self._age.eq(0), self._picked.eq(0), self._shows_legal.eq(1)]
            with m.State("PLAY"):
                m.d.comb += circuit.play.eq(1)
                with m.If(circuit.ready):
                    m.d.sync += [self._age.eq(0), circuit.hold.eq(1)]
                    m.next = "IDLE"
            with m.State("RESTART"):
                m.d.comb += circuit.restart.eq(1)
                with m.If(circuit.ready):
                    m.next = "IDLE"

    def _pick_up(self, m: Module, pile: Value) -> None:
        """Pick up one more token, or the fewest if this is another pile or it has none left."""
        vertex, take, left = self._command.vertex, self._take, self._left
        least = lookup(vertex, [self._duel.least(each) for each in range(self._count)])
        m.d.sync += [self._picked.eq(1), self._age.eq(0), take.eq(least), left.eq(pile - least)]
        with m.If(self._picked & (vertex == self._vertex) & (left != 0)):
            m.d.sync += [take.eq(take + 1), left.eq(left - 1)]

    def _show(self, m: Module, is_fresh: Value) -> None:
        circuit, view, picked = self.circuit, self.view, self._picked
        shown = lamp_colors(view.tokens, self._colors), lamp_colors(view.lamps, self._colors)
        for vertex, (pile, tokens, lamp) in enumerate(zip(self._piles, *shown, strict=True)):
            m.d.comb += tokens.eq(Mux(picked & (self._vertex == vertex), self._left, pile))
            m.d.sync += lamp.eq(Mux(self._shows_legal & ~circuit.legal[vertex], 0, tokens))
        is_busy = picked | self._shows_legal | circuit.over
        m.d.sync += view.hint_valid.eq(circuit.last_valid & is_fresh & ~is_busy)
        m.d.comb += [
            view.legal.eq(circuit.legal),
            view.won.eq(circuit.over),
            view.player.eq(Mux(circuit.over, circuit.winner, circuit.turn)),
            view.moves.eq(circuit.moves),
            view.hint.eq(Mux(picked, self._vertex, circuit.last_vertex)),
            view.marked.eq(picked | circuit.last_valid),
        ]
        if self._duel.has_amounts:
            latest = Mux(circuit.last_valid, circuit.last_take, 0)
            m.d.comb += view.take.eq(Mux(picked, self._take, latest))
