# amaranth: UnusedElaboratable=no
"""A whole duel as one component: the rules, and beside them the opponent and the serial port."""

from __future__ import annotations

from typing import Any

from amaranth import Cat, Const, Module, Mux, Signal, Value
from amaranth.lib import memory, wiring
from amaranth.lib.wiring import In, Out

from ... import model
from ...model import LimitExceeded
from ...model._internal import public
from ..console._commands import MOVES_WIDTH
from ..console._uart import SERIAL
from ._duel_protocol import DuelProtocol
from ._rules import RULES_CIRCUITS, RulesCircuit, duel_members, move_members, standing_members

MAX_PILE_BITS = 12_000  # over all the vertices: Amaranth's simulator takes no signal much wider
MAX_EDGES = 50_000
MAX_TOKENS = 2**MOVES_WIDTH - 1  # every move takes one away, so the count of moves cannot wrap
_READ_DELAY = 2  # clocks from choosing an address until its word can be used


class Opponent(wiring.Component):
    """The perfect opponent: a lookup in a static function, one word a clock.

    `model.Duel.replies` explains the table. Its hashes are trees of exclusive-or gates over the
    position, and its words are one read-only memory.

    Ports:
        position (In): The piles, with vertex 0 in the lowest bits. It must stand still meanwhile.
        due (In): A reply is wanted. While this is low, the lookup stays at its beginning.
        reply (Out): The vertex in the low bits, and any amount above them.
        play (Out): High for one clock when `reply` is ready, five or six clocks after `due` rose.
    """

    def __init__(self, duel: model.Duel) -> None:
        self._table = table = duel.replies
        members = {"position": In(len(duel.graph) * duel.pile_width), "due": In(1)}
        super().__init__(members | {"reply": Out(table.word_width), "play": Out(1)})

    def elaborate(self, platform: Any) -> Module:
        m, table = Module(), self._table
        m.submodules.replies = words = memory.Memory(
            shape=table.word_width, depth=len(table.words), init=table.words
        )
        port = words.read_port()
        # One bit for each clock of the lookup but the first, which has none set.
        steps = Signal(len(table.masks) + _READ_DELAY)
        beginning = ~steps.any()
        with m.If(self.due):
            m.d.sync += steps.eq(Cat(beginning, steps))
        with m.Else():
            m.d.sync += steps.eq(0)

        m.d.sync += port.addr.eq(self._address(0))
        for block in range(1, len(table.masks)):
            with m.If(steps[block - 1]):
                m.d.sync += port.addr.eq(self._address(block))
        with m.If(steps[_READ_DELAY - 1 : -1].any()):
            m.d.sync += self.reply.eq(self.reply ^ port.data)
        with m.Else():
            m.d.sync += self.reply.eq(0)
        m.d.comb += self.play.eq(steps[-1] & self.due)
        return m

    def _address(self, block: int) -> Value:
        """The position's hash within that block of the words."""
        width = len(self.position)
        parities = [(self.position & Const(mask, width)).xor() for mask in self._table.masks[block]]
        return Cat(*parities, Const(block, 2))


@public
class DuelCircuit(wiring.Component):
    """Heat Toggle or Yama Nim in the `sync` domain, for two players or against a perfect opponent.

    The graph has n vertices, and a pile takes w = `duel.pile_width` bits. Player 0 is you, or the
    first of two people, and player 1 is the opponent. Heat Toggle has no `take`, `tokens` or
    `last_take`.

    Args:
        duel: A `model.Duel`.
        serial: Whether it speaks the duel's serial protocol.

    Attributes:
        duel: As given.
        guide: What a player must know about the serial port, in sentences.

    Ports:
        vertex, take (In): A move: the index of a vertex, and the tokens to take from it.
        play (In): Make that move. Hold it until a clock edge at which `ready` is high.
        restart (In): Go back to the start. It is held likewise, and wins over `play`.
        hold (In): While this is high the computer waits, so that a player can see their own move.
        ready (Out): Low while the computer is to move, which takes it six or seven clocks.
        lamps (Out, n): Bit v is high if vertex v is lit, or has a token.
        tokens (Out, n * w): The piles, with vertex 0 in the lowest bits.
        legal (Out, n): Bit v is high if the player to move can play vertex v.
        turn (Out): The player to move.
        over, winner (Out): No move is left; and then, the player who has won.
        moves (Out, 16): Those of both players since the start.
        last_vertex, last_take, last_valid (Out): The latest move, if there has been one.
        refused (Out): The latest move on offer was illegal, and changed nothing else.
        serial (Out, streams of bytes): Connects to a `Uart`'s. It is there only with `serial`.
        busy (Out): A line or a reply is in hand. It is there only with `serial`.

    Raises:
        LimitExceeded: The duel is too large for a circuit, or its perfect opponent is.

    >>> duel = model.Duel(model.HeatToggle(model.load_graph("grid:4x4")), opponent="person")
    >>> "output wire [15:0] legal" in hdl.to_verilog(hdl.DuelCircuit(duel))
    True
    """

    def __init__(self, duel: model.Duel, *, serial: bool = False) -> None:
        _check_size(duel)
        move = "t3 and then p0 take 3 tokens from" if duel.has_amounts else "p0 plays"
        guide = f"On the serial port, {move} vertex 0, r restarts, and ? shows the game."
        self.duel, self.guide = duel, (guide,) if serial else ()
        self._rules = rules = RULES_CIRCUITS[duel.rules.name](duel)
        self._opponent = Opponent(duel) if duel.computer else None
        self._protocol = DuelProtocol(duel, rules) if serial else None
        port = {"serial": Out(SERIAL), "busy": Out(1)} if serial else {}
        super().__init__(duel_members(duel) | port)

    def elaborate(self, platform: Any) -> Module:
        m, duel = Module(), self.duel
        m.submodules.rules = rules = self._rules
        m.d.comb += [getattr(self, n).eq(getattr(rules, n)) for n in standing_members(duel)]
        player: Any = self  # whose ports have the player's moves
        if protocol := self._protocol:
            m.submodules.protocol = protocol
            wiring.connect(m, wiring.flipped(self.serial), protocol.serial)
            controls, player = protocol.controls, protocol.player
            m.d.comb += [getattr(controls, n).eq(getattr(self, n)) for n in move_members(duel)]
            m.d.comb += [self.ready.eq(controls.ready), self.busy.eq(protocol.busy)]
        m.d.comb += [getattr(rules, n).eq(getattr(player, n)) for n in move_members(duel)]
        if self._opponent:
            self._seat_opponent(m, self._opponent, rules, player)
        else:
            m.d.comb += player.ready.eq(1)
        return m

    def _seat_opponent(
        self, m: Module, opponent: Opponent, rules: RulesCircuit, player: Any
    ) -> None:
        """In the computer's turn, it moves in place of the player."""
        m.submodules.opponent = opponent
        finished = Signal()  # the game is over, known a clock late to keep the paths short
        m.d.sync += finished.eq(rules.over & ~rules.restart)
        m.d.comb += [
            player.ready.eq(~rules.turn | finished),
            opponent.position.eq(rules.position),
            opponent.due.eq(~player.ready & ~self.hold),
            rules.play.eq(Mux(player.ready, player.play, opponent.play)),
            rules.restart.eq(player.ready & player.restart),
        ]
        with m.If(~player.ready):
            m.d.comb += rules.vertex.eq(opponent.reply)
            if self.duel.has_amounts:
                m.d.comb += rules.take.eq(opponent.reply[len(rules.vertex) :])


def _check_size(duel: model.Duel) -> None:
    """Refuse a duel that no circuit can hold."""
    if not isinstance(duel, model.Duel):
        raise TypeError(f"a duel's circuit is made from a model.Duel, not {type(duel).__name__}")
    graph = duel.graph
    if duel.has_amounts and (total := sum(duel.start)) > MAX_TOKENS:
        shown = f"{total:,}" if total < 10**12 else "far more"
        raise LimitExceeded(f"a circuit holds at most {MAX_TOKENS:,} tokens in all, not {shown}")
    if len(graph) > (most := MAX_PILE_BITS // duel.pile_width):
        raise LimitExceeded(
            f"{graph.name} has {len(graph):,} vertices, "
            f"but this duel's circuit takes at most {most:,}"
        )
    if graph.edge_count > (most := MAX_EDGES):
        raise LimitExceeded(
            f"{graph.name} has {graph.edge_count:,} edges, "
            f"but a duel's circuit takes at most {most:,}"
        )
