"""Chip-firing bounds on Yama Nim's piles, and its rules on any subset of a digraph's vertices.

A *pile* is the tokens on one vertex. It is *dead* if no play can ever bring it enough for a move.
"""

from collections.abc import Iterator
from typing import TypeAlias

from ..._budget import Budget
from ...graphs._graph import Graph

# The tokens on some vertices, by rising index. It is a game of its own: a token that is sent to
# any other vertex is lost, and the least take still counts that arc.
Piles: TypeAlias = dict[int, int]
Move: TypeAlias = tuple[int, int]  # a vertex's index, and the tokens taken

_MANY_MOVES = 1 << 12


class YamaBoard:
    """Each vertex's out-neighbours, `heads`, and the `least` that a move may take from it."""

    def __init__(self, graph: Graph) -> None:
        self.heads: list[list[int]] = [graph.neighbors(v).tolist() for v in range(len(graph))]
        self.least = [len(heads) + 1 for heads in self.heads]
        self._neighbors = self.heads
        if graph.directed:
            tails = graph._adjacency.transposed()
            self._neighbors = [heads + tails.row(v).tolist() for v, heads in enumerate(self.heads)]

    def can_move(self, piles: Piles) -> bool:
        """Whether some pile is large enough to be played."""
        return any(tokens >= self.least[vertex] for vertex, tokens in piles.items())

    def moves(self, piles: Piles) -> Iterator[Move]:
        """Every legal move, lazily."""
        for vertex, tokens in piles.items():
            yield from self.leaving(piles, vertex, 0, tokens)

    def leaving(self, piles: Piles, vertex: int, fewest: int, most: int) -> Iterator[Move]:
        """The legal moves that leave from `fewest` to `most` tokens on `vertex`."""
        takes = range(max(piles[vertex] - most, self.least[vertex]), piles[vertex] - fewest + 1)
        return ((vertex, take) for take in takes)

    def after(self, piles: Piles, move: Move) -> Piles:
        """The piles after a legal move."""
        (vertex, take), piles = move, piles.copy()
        piles[vertex] -= take
        for head in self.heads[vertex]:
            if head in piles:
                piles[head] += 1
        return piles

    def components(self, piles: Piles) -> list[Piles]:
        """The groups of piles that no arc joins, which are independent games."""
        unseen, groups = set(piles), []
        for root in piles:
            if root in unseen:
                unseen.remove(root)
                group = [root]
                for vertex in group:
                    if found := unseen.intersection(self._neighbors[vertex]):
                        unseen -= found
                        group += found
                groups.append({vertex: piles[vertex] for vertex in sorted(group)})
        return groups

    def ceilings(self, piles: Piles, budget: Budget) -> Piles:
        """For each vertex, a bound on its tokens plus all that it can ever be sent.

        To take the least each time, for as long as any vertex can, plays every vertex as often
        as any game does. As in a sandpile, the order does not matter.
        """
        least, held, ceilings = self.least, piles.copy(), piles.copy()
        total = sum(piles.values())
        ready = [vertex for vertex, tokens in piles.items() if tokens >= least[vertex]]
        while ready:
            budget.tick(0)
            playing, ready = ready, []
            for vertex in playing:
                moves, held[vertex] = divmod(held[vertex], least[vertex])
                if moves > _MANY_MOVES:  # counting on takes long, and no game outlasts the total
                    del held[vertex]
                    moves, ceilings[vertex] = total, piles[vertex] + total
                for head in self.heads[vertex]:
                    if head in held:
                        if held[head] < least[head] <= held[head] + moves:
                            ready.append(head)
                        held[head] += moves
                        ceilings[head] += moves
        return ceilings

    def live(self, piles: Piles, budget: Budget) -> Piles:
        """Without the dead piles, which can never be played and have no bearing on the game."""
        ceilings = self.ceilings(piles, budget)
        return {v: tokens for v, tokens in piles.items() if ceilings[v] >= self.least[v]}
