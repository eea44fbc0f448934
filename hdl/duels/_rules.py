# amaranth: UnusedElaboratable=no
"""The rules of a duel as a circuit that judges and makes one move a clock.

Each vertex has its own logic, which says whether it can be played. In Heat Toggle that is a
threshold gate over its neighbours, and in Yama Nim a comparison of its pile with its out-degree.
"""

from __future__ import annotations

from abc import ABCMeta, abstractmethod
from collections.abc import Sequence
from itertools import combinations
from math import comb
from typing import Any

from amaranth import Cat, Const, Module, Mux, Signal, Value
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ... import model
from ..circuits._cells import join
from ..circuits._circuit import ModulePort, index_width, module_ports
from ..console._commands import MOVES_WIDTH

_MOST_PRODUCTS = 20  # in a threshold gate; a wider one counts with adders


def duel_ports(duel: model.Duel) -> dict[str, ModulePort]:
    """The ports of the Verilog of a `DuelCircuit` with no serial port, in order."""
    return module_ports(duel_members(duel), is_clocked=True)


def duel_members(duel: model.Duel) -> dict[str, Any]:
    """The ports of a `DuelCircuit` with no serial port, which describes them."""
    return move_members(duel) | {"hold": In(1), "ready": Out(1)} | standing_members(duel)


def move_members(duel: model.Duel) -> dict[str, Any]:
    """The inputs by which a player moves."""
    take = {"take": In(duel.pile_width)} if duel.has_amounts else {}
    return {"vertex": In(index_width(len(duel.graph))), **take, "play": In(1), "restart": In(1)}


def standing_members(duel: model.Duel) -> dict[str, Any]:
    """The outputs that say how a duel stands."""
    count, width = len(duel.graph), duel.pile_width
    members = {
        "lamps": Out(count),
        "tokens": Out(count * width),
        "legal": Out(count),
        "turn": Out(1, init=duel.first),
        "over": Out(1),
        "winner": Out(1),
        "moves": Out(MOVES_WIDTH),
        "last_vertex": Out(index_width(count)),
        "last_take": Out(width),
        "last_valid": Out(1),
        "refused": Out(1),
    }
    unused = () if duel.has_amounts else ("tokens", "last_take")
    return {name: member for name, member in members.items() if name not in unused}


class RulesCircuit(wiring.Component, metaclass=ABCMeta):
    """Takes a move at every clock at which `play` is high, for whoever's turn it is.

    Its ports are a `DuelCircuit`'s, without `hold` and `ready`. A game's own class adds what
    makes a vertex playable and what a move does. `position` has all the piles, in any game.
    """

    def __init__(self, duel: model.Duel) -> None:
        self._duel = duel
        self._piles = [
            Signal(duel.pile_width, init=pile, name=f"pile_{vertex}")
            for vertex, pile in enumerate(duel.start)
        ]
        self.position = join(self._piles)
        super().__init__(move_members(duel) | standing_members(duel))

    @abstractmethod
    def _is_playable(self, vertex: int) -> Value:
        """Whether some move at this vertex is legal."""

    @abstractmethod
    def _allows(self, vertex: int) -> Value:
        """Whether the move on offer would be legal at this vertex."""

    @abstractmethod
    def _next_pile(self, vertex: int, played: Value, reached: Value) -> Value:
        """A vertex's pile, given whether it is played and whether a move elsewhere reaches it."""

    def elaborate(self, platform: Any) -> Module:
        m, duel, piles = Module(), self._duel, self._piles
        vertices = range(len(piles))
        played = [Signal(name=f"played_{vertex}") for vertex in vertices]
        reached_by: list[list[Signal]] = [[] for _ in vertices]
        for vertex in vertices:
            is_offered = self.play & (self.vertex == vertex)
            m.d.comb += played[vertex].eq(is_offered & self._allows(vertex))
            for neighbor in duel.graph.neighbors(vertex).tolist():
                reached_by[neighbor].append(played[vertex])
        accepted = Signal()
        m.d.comb += [
            accepted.eq(join(played).any()),
            self.lamps.eq(join([pile.any() for pile in piles])),
            self.legal.eq(join([self._is_playable(vertex) for vertex in vertices])),
            self.over.eq(~self.legal.any()),
            self.winner.eq(self.turn if duel.misere else ~self.turn),
        ]
        for vertex, pile in enumerate(piles):
            reached = join([Const(0), *reached_by[vertex]]).any()
            m.d.sync += pile.eq(self._next_pile(vertex, played[vertex], reached))

        record = [
            (self.turn, ~self.turn),
            (self.moves, self.moves + 1),
            (self.last_vertex, self.vertex),
            (self.last_valid, 1),
        ]
        if duel.has_amounts:
            m.d.comb += self.tokens.eq(self.position)
            record.append((self.last_take, self.take))
        with m.If(self.play):
            m.d.sync += self.refused.eq(~accepted)
        with m.If(accepted):
            m.d.sync += [register.eq(value) for register, value in record]
        with m.If(self.restart):
            registers = [*piles, *(register for register, _ in record), self.refused]
            m.d.sync += [register.eq(register.init) for register in registers]
        return m


class HeatToggleCircuit(RulesCircuit):
    """A lit vertex with at least half of its neighbours lit toggles itself and them."""

    def _is_playable(self, vertex: int) -> Value:
        neighbors = [self._piles[each] for each in self._duel.graph.neighbors(vertex).tolist()]
        return self._piles[vertex] & _at_least((len(neighbors) + 1) // 2, neighbors)

    def _allows(self, vertex: int) -> Value:
        return self.legal[vertex]

    def _next_pile(self, vertex: int, played: Value, reached: Value) -> Value:
        return self._piles[vertex] ^ (played | reached)


class YamaNimCircuit(RulesCircuit):
    """A move takes more tokens from a vertex than it has out-neighbours, and gives each one."""

    def _is_playable(self, vertex: int) -> Value:
        return self._is_enough(self._piles[vertex], vertex)

    def _allows(self, vertex: int) -> Value:
        return self._is_enough(self.take, vertex) & (self.take <= self._piles[vertex])

    def _next_pile(self, vertex: int, played: Value, reached: Value) -> Value:
        # The sums do not wait for the verdict on the move, which keeps the longest path short.
        pile = self._piles[vertex]
        return Mux(played, pile - self.take, Mux(reached, pile + 1, pile))

    def _is_enough(self, tokens: Value, vertex: int) -> Value:
        least = self._duel.least(vertex)
        return tokens >= least if least < 2 ** len(tokens) else Const(0)


RULES_CIRCUITS: dict[str, type[RulesCircuit]] = {
    "heat-toggle": HeatToggleCircuit,
    "yama-nim": YamaNimCircuit,
}


def _at_least(count: int, bits: Sequence[Value]) -> Value:
    """A threshold gate: whether so many of the bits are high."""
    if not count:
        return Const(1)
    if comb(len(bits), count) <= _MOST_PRODUCTS:
        return Cat(Cat(some).all() for some in combinations(bits, count)).any()
    return _population_count(bits) >= count


def _population_count(bits: Sequence[Value]) -> Value:
    if (half := len(bits) // 2) == 0:
        return bits[0]
    return _population_count(bits[:half]) + _population_count(bits[half:])
