"""Memoised depth-first search, in two forms, for positions with few tokens.

`Memo` suits many vertices: it simplifies each position, and splits it into independent components.
`SmallMemo` suits loops over small positions, where that and the theorems cost more than to play.
"""

from collections.abc import Generator, Iterator
from functools import partial
from typing import TypeAlias

from ..._budget import Budget
from .._recursion import evaluate, mex
from ._yama_board import Piles, YamaBoard

_Key: TypeAlias = tuple[tuple[int, ...], tuple[int, ...]]  # vertices, and their tokens
_Question: TypeAlias = tuple[_Key, int]  # has this position this value?


class Memo:
    """Drops the dead piles of every position that it meets, and solves each component alone.

    Misère play has no sums, so there nothing is split. Its values follow the same mex rule from
    the value 1 for a finished game, and 0 still marks the P-positions.
    """

    def __init__(self, board: YamaBoard, *, misere: bool) -> None:
        self.board, self.misere = board, misere
        self._values: dict[_Key, int] = {}
        self._answers: dict[_Question, bool] = {}
        self._vertex_sets: dict[tuple[int, ...], tuple[int, ...]] = {}  # so that keys share them

    def value(self, piles: Piles, budget: Budget) -> int:
        """The Grundy value."""
        return self._value(self._key(piles), budget)

    def has_value(self, piles: Piles, value: int, budget: Budget) -> bool:
        """Whether the Grundy value is this one. The first option that has it too refutes that."""
        question = self._key(piles), value
        return evaluate(partial(self._answer_rule, budget), question, self._answers, budget)

    def _value(self, key: _Key, budget: Budget) -> int:
        return evaluate(partial(self._value_rule, budget), key, self._values, budget)

    def _value_rule(self, budget: Budget, key: _Key) -> Generator[_Key, int, int]:
        parts, options = self._simplified(key, budget)
        if parts != [key]:
            total = int(self.misere and not parts)
            for part in parts:
                total ^= yield part
            return total
        values = set()
        for option in options:
            values.add((yield option))
        return mex(values)

    def _answer_rule(self, budget: Budget, question: _Question) -> Generator[_Question, bool, bool]:
        key, value = question
        if key in self._values:
            return self._values[key] == value
        parts, options = self._simplified(key, budget)
        if not parts:
            return value == self.misere
        if parts != [key]:
            *others, largest = sorted(parts, key=lambda part: sum(part[1]))
            for part in others:
                value ^= self._value(part, budget)
            return (yield largest, value)
        if value > sum(key[1]):
            return False
        for smaller in range(value):
            if (yield key, smaller):
                return False
        for option in options:
            if (yield option, value):
                return False
        self._values[key] = value
        return True

    def _simplified(self, key: _Key, budget: Budget) -> tuple[list[_Key], Iterator[_Key]]:
        """The simplest positions whose sum is this one; and its options, in case that is itself.

        Tokens that can never add up to one more move are dropped, and so are dead piles.
        """
        piles = dict(zip(*key, strict=True))
        live, ceilings = {}, self.board.ceilings(piles, budget)
        for vertex, tokens in piles.items():
            if (ceiling := ceilings[vertex]) >= (least := self.board.least[vertex]):
                live[vertex] = min(tokens, ceiling - ceiling % least)
        parts = [live] if self.misere else self.board.components(live)
        return [self._key(part) for part in parts if part], self._options(key[0], piles, ceilings)

    def _options(self, vertices: tuple[int, ...], piles: Piles, ceilings: Piles) -> Iterator[_Key]:
        """Those that differ by more than useless tokens. Large takes, which end it sooner, lead."""
        for place, (vertex, tokens) in enumerate(piles.items()):
            if tokens >= (least := self.board.least[vertex]):
                option = list(self.board.after(piles, (vertex, tokens)).values())
                fewest_useful = least - (ceilings[vertex] - tokens)
                for left in range(tokens - least + 1):
                    if not 0 < left % least < fewest_useful:
                        option[place] = left
                        yield vertices, tuple(option)

    def _key(self, piles: Piles) -> _Key:
        vertices = tuple(piles)
        return self._vertex_sets.setdefault(vertices, vertices), tuple(piles.values())


FEW_VERTICES = 16
_MOST_TOKENS = 255  # in all, so that no pile can outgrow its byte
_NEW_POSITIONS = 400  # for one call: about a millisecond
_SPARE_POSITIONS = 40_000  # for all the patient calls together: less than numba takes to load


class _TooMany(Exception):
    """The call has used its share of new positions."""


class SmallMemo:
    """Values every position that it meets, so each call builds on the earlier ones.

    A position is one integer, with a byte for each pile. Its *flag* is `1 << value`, which is the
    lowest zero in the union of its options' flags.
    """

    def __init__(self, board: YamaBoard, *, misere: bool) -> None:
        self._finished = 1 << misere
        self._flags: dict[int, int] = {}
        self._allowed, self._spare = 0, _SPARE_POSITIONS
        self._piles: list[tuple[int, int, int, dict[int, int]]] = []
        for vertex, (least, heads) in enumerate(zip(board.least, board.heads, strict=True)):
            shift = 8 * vertex
            smallest_move = sum(1 << 8 * head for head in heads) - (least << shift)
            # For a position, the union of its flag and those with fewer tokens on this pile.
            lines: dict[int, int] = {}
            self._piles.append((shift, least, smallest_move, lines))

    def value(self, tokens: tuple[int, ...], *, patient: bool = False) -> int | None:
        """The value, or None if too much is still unknown. What was found is kept."""
        if sum(tokens) > _MOST_TOKENS:
            return None
        position = int.from_bytes(bytes(tokens), "little")
        self._allowed = self._spare if patient else _NEW_POSITIONS
        try:
            return (self._flags.get(position) or self._new_flag(position)).bit_length() - 1
        except _TooMany:
            return None
        finally:
            self._spare = self._allowed if patient else self._spare

    def _new_flag(self, position: int) -> int:
        """The options on one pile are that of its smallest move, and the line below that."""
        self._allowed -= 1
        if self._allowed < 0:
            raise _TooMany
        flags, seen = self._flags, 0
        for shift, least, smallest_move, lines in self._piles:
            if position >> shift & 255 >= least:
                top = bottom = position + smallest_move
                token = 1 << shift
                while bottom not in lines and bottom >> shift & 255:
                    bottom -= token
                line = lines.get(bottom, 0)
                for option in range(bottom + token if line else bottom, top + 1, token):
                    line |= flags[option] if option in flags else self._new_flag(option)
                    lines[option] = line
                seen |= line
        flag = flags[position] = ~seen & (seen + 1) if seen else self._finished
        return flag
