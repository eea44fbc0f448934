# amaranth: UnusedElaboratable=no
"""The perfect opponent: a lookup in a static function, which the model has filled in.

`model.Duel.replies` explains the table. Its hashes are trees of exclusive-or gates over the
position, and its words are one read-only memory.
"""

from typing import Any

from amaranth import Cat, Const, Module, Signal, Value
from amaranth.lib import memory, wiring
from amaranth.lib.wiring import In, Out

from ...model import Duel

_READ_DELAY = 2  # clocks from choosing an address until its word can be used


class Opponent(wiring.Component):
    """Looks a position up, one word a clock.

    Ports:
        position (In): The piles, with vertex 0 in the lowest bits. It must stand still meanwhile.
        due (In): A reply is wanted. While this is low, the lookup stays at its beginning.
        reply (Out): The vertex in the low bits, and any amount above them.
        play (Out): High for one clock when `reply` is ready, five or six clocks after `due` rose.
    """

    def __init__(self, duel: Duel) -> None:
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
