"""A self-checking testbench for a duel's circuit, written once for every simulator.

It is a generator: it yields the inputs for each clock, and reads the outputs in between. Random
games check the rules. Then a depth-first walk makes the computer show its reply in every position
that it can meet, and the model's own solver judges each one.
"""

import random
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias

from ...hdl._internal import duel_ports, index_width
from ...model import Duel
from ...model._internal import DuelGame, DuelMove, DuelPosition, counted, printable
from .._report import Case, Report
from ..console._playthrough import Disagreement, Playthrough

Clocks: TypeAlias = Generator[dict[str, int], None, None]
Reader: TypeAlias = Callable[[str], int | str]  # an output's value, or its bits if some are X or Z

_FEWEST_PRESSES, _MOST_PRESSES = 300, 2000  # of the random games, unless a number is given
_REPLY_CLOCKS = 1000  # that the computer may take
_HELD_CLOCKS = 12  # for which it is held back, which is longer than a reply takes
_SHOWN_VERTICES, _SHOWN_MOVES = 64, 12


def in_words(duel: Duel, move: DuelMove) -> str:
    """A move for a message. It need not be legal."""
    vertex, amount = move
    names = duel.graph.vertices
    name = f"vertex {printable(names[vertex])}" if vertex < len(names) else f"index {vertex}"
    return duel.rules.phrase(amount, name)


def as_typed(duel: Duel, piles: Sequence[int]) -> str:
    """A position as `--start` or `--tokens` takes it, cut short if it is long."""
    text = ("," if duel.has_amounts else "").join(map(str, piles[:_SHOWN_VERTICES]))
    return text + "..." * (len(piles) > _SHOWN_VERTICES)


class DuelScoreboard(Playthrough):
    """The model's side of any check of a duel: its game, and the dice."""

    _task = "Checking the duel"

    def __init__(self, duel: Duel, seed: int) -> None:
        super().__init__(seed)
        self.duel, self._game = duel, DuelGame(duel)
        self._dice, self._played = random.Random(seed), Counter[int]()
        self._replies: dict[DuelPosition, DuelMove] = {}  # that the model has passed

    def _random_move(self) -> DuelMove:
        """Mostly a legal move at a vertex that was seldom played; else any move, or a near miss."""
        duel, game, dice = self.duel, self._game, self._dice
        if game.amounts and dice.random() < 0.7:
            vertex = min(game.amounts, key=lambda each: self._played[each] + 2 * dice.random())
            legal = game.amounts[vertex]
            return vertex, dice.choice([legal[0], legal[0], legal[-1], dice.choice(legal)])
        vertex = dice.getrandbits(index_width(len(duel.graph)))
        if not duel.has_amounts:
            return vertex, 1
        amounts = [dice.getrandbits(duel.pile_width)]
        if vertex < len(duel.graph):
            amounts += [duel.least(vertex) - 1, game.position[vertex] + 1]
        return vertex, dice.choice(amounts) % 2**duel.pile_width

    def _step_to_play(self, move: DuelMove) -> None:
        self._step(f"play {in_words(self.duel, move)}")
        self._press_count += 1
        self._played[move[0]] += self._game.is_legal(move)

    def _take_reply(self, reply: DuelMove) -> None:
        """Play the computer's move, which must be legal, miss no win, and never vary."""
        duel, game, position = self.duel, self._game, self._game.position
        played = f"the computer played {in_words(duel, reply)}"
        if not game.is_legal(reply):
            raise self._fault(f"{played}, which is illegal")
        if position not in self._replies:
            has_won = duel.game.outcome(duel.after(position, reply), misere=duel.misere) == "P"
            if not has_won and (win := next(duel.winning_moves(position), None)):
                raise self._fault(f"{played}, and missed the win {in_words(duel, win)}")
        if self._replies.setdefault(position, reply) != reply:
            raise self._fault("the computer gave another reply here before")
        game.play(reply)

    def _fault(self, what: str) -> Disagreement:
        duel, game = self.duel, self._game
        moves = "; ".join(in_words(duel, move) for move in game.played[-_SHOWN_MOVES:])
        way = f"after {'...; ' * (game.moves > _SHOWN_MOVES)}{moves}" if moves else "at the start"
        position = as_typed(duel, game.position)
        return super()._fault(f"{what}\nThe model's position is {position}, {way}.")


class DuelReferee(DuelScoreboard):
    """Plays so many random moves on a circuit, and if it `walks`, meets each of its replies.

    `clocks` ends at the first fault. `report` then says how it went.

    Attributes:
        idle: Each input but `clk`, at rest, as it must be before the first clock.
    """

    def __init__(self, duel: Duel, presses: int | None, seed: int, *, walks: bool = True) -> None:
        super().__init__(duel, seed)
        usual = min(max(8 * len(duel.graph), _FEWEST_PRESSES), _MOST_PRESSES)
        self._presses = usual if presses is None else presses
        self._walks, self._refused = walks and duel.computer, False
        inputs = [name for name, port in duel_ports(duel).items() if port.direction == "input"]
        self.idle = {name: 0 for name in inputs if name != "clk"}
        self._cases: list[Case] = []

    def clocks(self, read: Reader) -> Clocks:
        """Yield the inputs that change before each clock, and `read` the outputs in between."""
        self._read, before = read, self.idle
        parts = {"rules": self._play_at_random}
        for name, part in (parts | {"replies": self._walk} if self._walks else parts).items():
            try:
                for used in part():
                    inputs = self.idle | used
                    yield dict(inputs.items() - before.items())
                    before = inputs
            except Disagreement as fault:
                self._cases.append(Case(name, "failed", str(fault)))
                return
            self._cases.append(Case(name, "passed"))

    def report(self, checker: str) -> Report:
        """The verdict, once `clocks` has ended."""
        fault = self._cases[-1].detail or None
        replies = counted(len(self._replies), "reply", "replies")
        note = f"The computer has {replies} in all, and none of them misses a win."
        return replace(
            self._report(f"circuit for {printable(self.duel.name)}", checker, fault),
            cases=tuple(self._cases),
            notes=(note,) if self._walks and not fault else (),
        )

    # The two parts. They and their steps yield only the inputs that are not at rest.

    def _play_at_random(self) -> Clocks:
        dice = self._dice
        yield from self._settle()
        while self._press_count < self._presses:
            move = self._random_move()
            if dice.random() < (0.02 if self._game.amounts else 0.5):
                how = dice.choice(["restart", "rst"])
                yield from self._restart(how, self._offer(move) if dice.random() < 0.5 else {})
            elif dice.random() < 0.1:
                self._step("wait")
                yield self._offer(move) | {"play": 0}
            else:
                yield from self._play(move)
            yield from self._settle()

    def _walk(self) -> Clocks:
        """Lead the computer into each position that it can meet, by a game from the start."""
        game, met = self._game, set[DuelPosition]()
        expanded = set[DuelPosition]()  # the player's, whose moves have all been listed
        waiting: list[list[DuelMove]] = [[]]  # the player's moves that lead to a new position
        path: list[DuelMove] | None = None  # those of the game in the circuit
        while waiting:
            wanted = waiting.pop()
            if path is None or path != wanted[: len(path)]:
                yield from self._restart("restart", {})
                yield from self._await_reply()
                path = []
            for move in wanted[len(path) :]:
                yield from self._play(move)
                yield from self._await_reply()
            path = wanted
            self._compare()
            if game.position not in expanded:
                expanded.add(game.position)
                for move, option in self._options():
                    if option not in met:
                        met.add(option)
                        waiting.append([*path, move])

    def _options(self) -> Iterator[tuple[DuelMove, DuelPosition]]:
        for vertex, amounts in self._game.amounts.items():
            for amount in amounts:
                yield (vertex, amount), self.duel.after(self._game.position, (vertex, amount))

    # Steps. Each holds the computer back, so that the position after it can be compared.

    def _restart(self, how: str, also: dict[str, int]) -> Clocks:
        self._step(("reset" if how == "rst" else how) + " with a move on offer" * bool(also))
        yield also | {how: 1, "hold": 1}
        self._game.restart()
        self._refused = False

    def _play(self, move: DuelMove) -> Clocks:
        self._step_to_play(move)
        yield self._offer(move) | {"hold": 1}
        self._refused = not self._game.is_legal(move)
        if not self._refused:
            self._game.play(move)

    def _settle(self) -> Clocks:
        """Compare, meddle while the computer is held back, let it reply, and compare again."""
        self._compare()
        if self._game.computer_to_move and self._dice.random() < 0.3:
            self._step("play and restart while the computer is held back")
            for _ in range(_HELD_CLOCKS):
                offer = self._offer(self._random_move())
                yield offer | {"hold": 1, "restart": self._dice.getrandbits(1)}
            self._compare()
        yield from self._await_reply()
        self._compare()

    def _await_reply(self) -> Clocks:
        """Wait until the circuit is ready for the player, and judge any move of the computer's."""
        game = self._game
        for _ in range(_REPLY_CLOCKS):
            if self._value("ready"):
                break
            yield {}
        else:
            raise self._fault(f"it is not ready after {_REPLY_CLOCKS:,} clocks")
        if not game.computer_to_move:
            return
        self._step("the computer's reply")
        if self._value("moves") == game.moves:
            raise self._fault("it is ready for the player, but the computer has not moved")
        amount = self._value("last_take") if self.duel.has_amounts else 1
        self._take_reply((self._value("last_vertex"), amount))
        self._refused = False

    def _offer(self, move: DuelMove) -> dict[str, int]:
        take = {"take": move[1]} if self.duel.has_amounts else {}
        return {"vertex": move[0], **take, "play": 1}

    # Comparing

    def _compare(self) -> None:
        game, duel = self._game, self.duel
        vertices = range(len(duel.graph))
        rows: dict[str, Sequence[int]] = {"tokens": game.position} if duel.has_amounts else {}
        rows["lamps"] = [min(pile, 1) for pile in game.position]
        rows["legal"] = [int(vertex in game.amounts) for vertex in vertices]
        for name, row in rows.items():
            width = duel.pile_width if name == "tokens" else 1
            bus, mask = self._value(name), 2**width - 1
            if (shown := [bus >> vertex * width & mask for vertex in vertices]) != list(row):
                wrong = next(vertex for vertex in vertices if shown[vertex] != row[vertex])
                raise self._fault(
                    f"`{name}` is {shown[wrong]} at vertex {printable(duel.graph.vertices[wrong])}"
                    f", but the model has {row[wrong]}"
                )
        numbers = {
            "turn": game.turn,
            "over": int(game.winner is not None),
            "winner": game.winner,
            "moves": game.moves,
            "last_valid": int(game.last is not None),
            "last_vertex": game.last and game.last[0],
            "last_take": game.last[1] if game.last and duel.has_amounts else None,
            "refused": int(self._refused),
            "ready": 0 if game.computer_to_move else None,
        }
        for name, number in numbers.items():
            if number is not None and (seen := self._value(name)) != number:
                raise self._fault(f"`{name}` is {seen}, but the model has {number}")

    def _value(self, name: str) -> int:
        if isinstance(value := self._read(name), str):
            raise self._fault(f"`{name}` is unknown: {value[:_SHOWN_VERTICES]}")
        return value
