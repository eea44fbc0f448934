"""Duels: a two-player game's terms, and the reference model of its turns.

Player 0 is the person, or the first of two, and player 1 is the computer or the second.
"""

from collections.abc import Iterator
from functools import cached_property
from random import Random
from typing import Any

from .._errors import InputError, unknown, wrong_type
from .._text import public
from ..games.heat._heat_toggle import HeatToggle
from ..games.yama._yama_nim import YamaNim
from ..graphs._vectors import VectorLike
from ._duel_rules import DUEL_RULES, DuelMove, DuelPosition
from ._replies import ReplyTable, find_replies

OPPONENTS = ("computer", "person")
FIRSTS = ("you", "opponent")


@public
class Duel:
    """The terms of a two-player game, for a circuit, a page or the terminal.

    Args:
        game: A `HeatToggle` or a `YamaNim`.
        start: The lamps, all lit by default, or the tokens.
        opponent: `"computer"`, which never misses a win, or a second `"person"`.
        first: Who moves first: `"you"` or the `"opponent"`.
        misere: Whether whoever moves last loses.

    Attributes:
        game, graph, misere: As given.
        start: The opening position, as a tuple in vertex order.
        computer: Whether the opponent is the computer.
        first: 0 if you move first, and 1 if the opponent does.
        title: The game's name.
        has_amounts: Whether a player chooses how many tokens to take.
        most_tokens: A number that no pile ever exceeds, which is 1 for lamps.
        pile_width: The bits that hold that number, as each pile has in a circuit's ports.
        pile_digits: The hexadecimal digits that each pile has in a status on the serial port.

    Raises:
        InputError: The start does not suit the game, or a choice is none of those above.

    >>> duel = model.Duel(model.YamaNim(model.load_graph("path:2")), [3, 7], first="opponent")
    >>> duel.amounts(duel.start)
    {0: range(2, 4), 1: range(2, 8)}
    >>> duel.replies.reply(duel.start), duel.after(duel.start, (1, 4))
    ((1, 4), (4, 3))
    """

    def __init__(
        self,
        game: HeatToggle | YamaNim,
        start: VectorLike | None = None,
        *,
        opponent: str = "computer",
        first: str = "you",
        misere: bool = False,
    ) -> None:
        rules = next((each for kind, each in DUEL_RULES.items() if isinstance(game, kind)), None)
        if rules is None:
            raise wrong_type("a duel's game", "a HeatToggle or a YamaNim", game)
        if opponent not in OPPONENTS:
            raise unknown("opponent", opponent, OPPONENTS)
        if first not in FIRSTS:
            raise unknown("first player", first, FIRSTS)
        self.game, self.graph, self.rules = game, game.graph, rules(game)
        self.start = self.rules.opening(start)
        self.computer, self.first = opponent == "computer", FIRSTS.index(first)
        self.misere = bool(misere)
        self.title, self.has_amounts = self.rules.title, self.rules.has_amounts
        self.most_tokens = self.rules.largest_pile(self.start)
        self.pile_width = max(1, self.most_tokens.bit_length())
        self.pile_digits = -(-self.pile_width // 4)

    def __repr__(self) -> str:
        return f"<Duel: {self.name}>"

    @property
    def name(self) -> str:
        """The duel in a few words, such as `Heat Toggle on grid:5x5, against the computer`."""
        players = "against the computer" if self.computer else "for two players"
        return f"{'misère ' * self.misere}{self.title} on {self.graph.name}, {players}"

    @cached_property
    def replies(self) -> ReplyTable:
        """The computer's reply in every position that it can meet, worked out on first use.

        Raises:
            LimitExceeded: There are too many, or the search for them takes too long.
        """
        return find_replies(self)

    def least(self, vertex: int) -> int:
        """Return the smallest amount of a move at the vertex with this index."""
        return self.rules.least(vertex)

    def amounts(self, position: DuelPosition) -> dict[int, range]:
        """Return the legal amounts at each vertex that has any, by its index."""
        return self.rules.amounts(position)

    def after(self, position: DuelPosition, move: DuelMove) -> DuelPosition:
        """Return the position after a move, which is a vertex's index and an amount.

        Raises:
            InputError: The move is not legal.
        """
        if move[0] not in range(len(self.graph)):
            raise InputError(f"there is no index {move[0]!r}: they are 0 to {len(self.graph) - 1}")
        return tuple(self.rules.game.play(position, self.rules.named(move)))

    def winning_moves(self, position: DuelPosition, **limits: Any) -> Iterator[DuelMove]:
        """Yield each move that wins, as the game's own `winning_moves` finds it within `limits`.

        Raises:
            LimitExceeded: The search reached its `timeout` or `memory_limit`.
        """
        found = self.game.winning_moves(position, misere=self.misere, **limits)
        return map(self.rules.numbered, found)


class DuelGame:
    """A duel being played. Nothing moves by itself: a caller plays the computer's moves too.

    Attributes:
        position: The lamps or the tokens.
        moves: How many moves the two players have made.
        last: The latest move, or None at the start.
        amounts: The legal amounts at each vertex that has any. With none, the game is over.
    """

    def __init__(self, duel: Duel) -> None:
        self.duel = duel
        self.resume(duel.start)

    @property
    def played(self) -> list[DuelMove]:
        """The moves since the game began or was resumed."""
        return [last for _, _, last in self._history[1:] if last]

    @property
    def turn(self) -> int:
        """The player to move, or who would be if a move were left."""
        return (self.duel.first + self.moves) % 2

    @property
    def winner(self) -> int | None:
        """The player who has won, or None while a move is left."""
        if self.amounts:
            return None
        return self.turn if self.duel.misere else 1 - self.turn

    @property
    def computer_to_move(self) -> bool:
        """Whether the next move is the computer's."""
        return bool(self.duel.computer and self.turn == 1 and self.amounts)

    def is_legal(self, move: DuelMove) -> bool:
        """Whether the player to move may make this move."""
        return move[1] in self.amounts.get(move[0], ())

    def play(self, move: DuelMove) -> None:
        """Make a move for the player whose turn it is. An illegal one is an InputError."""
        self._history.append((self.duel.after(self.position, move), self.moves + 1, move))
        self._show_latest()

    def undo(self) -> bool:
        """Go back to a person's last turn, and return whether there was one."""
        steps = 2 if self.duel.computer and self.turn == 0 else 1  # a reply goes too
        if len(self._history) <= steps:
            return False
        del self._history[-steps:]
        self._show_latest()
        return True

    def restart(self) -> None:
        """Go back to the last deal, or to the start if there was none."""
        self.resume(*self._history[0])

    def deal(self, random: Random) -> None:
        """Begin from a random position that has a move."""
        while not self.duel.amounts(position := self.duel.rules.deal(self.duel.start, random)):
            pass
        self.resume(position)

    def resume(self, position: DuelPosition, moves: int = 0, last: DuelMove | None = None) -> None:
        """Take up a game that stands so, such as a board's. Its earlier moves cannot be undone."""
        self._history = [(position, moves, last)]  # how the game has stood, with the latest last
        self._show_latest()

    def _show_latest(self) -> None:
        self.position, self.moves, self.last = self._history[-1]
        self.amounts = self.duel.amounts(self.position)
