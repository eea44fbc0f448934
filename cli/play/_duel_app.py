"""A two-player game on the screen, against perfect play, a second person or a board."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from string import digits
from typing import Any, ClassVar

from textual import events
from textual.binding import BindingType
from textual.content import Content
from textual.style import Style

from ...boards import DuelLink, DuelStatus
from ...model import Duel, InputError, LimitExceeded
from ...model._internal import DuelGame, DuelMove
from ._board_view import HINT, LEGAL, MARK, BoardView, TileFace, bind, lamp_text
from ._game_app import POLL_SECONDS, GameApp, figure, legend

_STEPS = {"up": 1, "plus": 1, "down": -1, "minus": -1}
_BUTTONS = {"−": "minus", "+": "plus", "Take": "enter", "Cancel": "escape"}
_MOST_DIGITS = 30
_MOST_PILE_DIGITS = 24
_LONGEST_NAME = 20  # so that the question takes one line
KEYS = (*digits, *_STEPS, "backspace", "enter", "space", "escape")


class AmountQuestion:
    """How many tokens to take. The answer begins as `suggested`, which the first digit replaces.

    It is not a widget: one would have to be mounted and focused first, and would lose keys that
    are typed ahead.
    """

    def __init__(self, vertex: int, name: str, amounts: range, suggested: int) -> None:
        self.vertex, self._amounts = vertex, amounts
        self._choices = f"{amounts[0]:,} to {amounts[-1]:,}"
        self._heading = Content.assemble(
            "Take how many from ",
            Content(name).truncate(_LONGEST_NAME, ellipsis=True),
            f"? {self._choices}",
        )
        self._typed, self._is_fresh = str(suggested), True

    @property
    def content(self) -> Content:
        """The question, and under it the answer and buttons that run the app's action `answer`."""
        line = Content.styled(self._typed + "▏", "bold $primary") + " " * (24 - len(self._typed))
        for label, key in _BUTTONS.items():
            click = Style.from_meta({"@click": f"app.answer({key!r})"})
            line += Content(" ") + Content(f" {label} ").stylize(click)
        return Content("\n").join([self._heading, line])

    def press(self, key: str) -> int | None:
        """Apply one of `KEYS`. Returns the amount once a legal one is confirmed."""
        amount = int(self._typed or 0)
        if key in ("enter", "space"):
            if amount in self._amounts:
                return amount
            self._heading = Content.styled(f"Give a number from {self._choices}", "$error")
        elif key in _STEPS:
            self._typed = str(min(max(amount + _STEPS[key], self._amounts[0]), self._amounts[-1]))
        elif key == "backspace":
            self._typed = self._typed[:-1]
        else:
            self._typed = key if self._is_fresh else (self._typed + key)[:_MOST_DIGITS]
        self._is_fresh = key not in (*digits, "backspace")
        return None


class DuelApp(GameApp):
    """Player 0 is the one at the keyboard. `limits` are those of each search."""

    BINDINGS: ClassVar[list[BindingType]] = [bind(key, f"answer({key!r})") for key in KEYS]
    _FINALLY = "Press n for a new deal."

    def __init__(self, duel: Duel, *, seed: int | None = None, **limits: Any) -> None:
        if max(duel.start) >= 10**_MOST_PILE_DIGITS:
            raise LimitExceeded(
                f"a pile on the screen has at most {_MOST_PILE_DIGITS} digits: yama-nim takes more"
            )
        self._duel, self._rules, self._limits = duel, duel.rules, limits
        self._game, self._random = DuelGame(duel), Random(seed)
        self._players = ("You", "The computer") if duel.computer else ("Player 1", "Player 2")
        self._legal: dict[int, range] = {}  # the game's amounts, unless the computer is to move
        self._hint: DuelMove | None = None
        self._question: AmountQuestion | None = None
        width = len(str(self._rules.largest_pile(self._rules.largest_deal(duel.start))))
        board = BoardView(duel.graph, self._face, self._rules.reach, self._choose, width)
        aim = f"whoever moves last {'loses' if duel.misere else 'wins'}"
        super().__init__(duel.graph, board, duel.title, f"{duel.graph.name}, {aim}")

    def on_mount(self) -> None:
        self._next_turn()

    def on_paste(self, paste: events.Paste) -> None:
        for key in paste.text:
            if key in KEYS:
                self.action_answer(key)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """While no amount is asked for, the board has the keys."""
        return action != "answer" or self._question is not None

    def action_answer(self, key: str) -> None:
        if key == "escape":
            self._question = None
        elif self._question and (amount := self._question.press(key)):
            self._play((self._question.vertex, amount))
        self.show_message()

    def action_hint(self) -> None:
        if self._legal:
            self._think("Looking for a winning move", self._show_hint)

    def action_undo(self) -> None:
        if self._game.undo():
            self._next_turn()
        else:
            self.say("There is no move to take back.")

    def action_restart(self) -> None:
        self._game.restart()
        self._next_turn()

    def action_deal(self) -> None:
        self._game.deal(self._random)
        self._next_turn()

    def playable(self) -> list[int]:
        return list(self._game.amounts)

    def describe(self) -> Iterator[Content | str]:
        game = self._game
        yield figure("Moves", f"{game.moves:,}")
        if game.winner is None:
            yield figure("Turn", self._players[game.turn])
        else:
            yield figure("Winner", self._players[game.winner])
        yield ""
        yield self.about_cursor(self._rules.verb, self._rules.reach(self.board.cursor).tolist())
        yield ""
        yield legend((LEGAL, "can be played"), (MARK, "changes if played"), (HINT, "hint"))

    def say(self, message: str, style: str = "") -> None:
        """Whatever is said ends the question of an amount."""
        self._question = None
        super().say(message, style)

    def message(self) -> Content:
        return self._question.content if self._question else super().message()

    def failed(self, error: Exception) -> None:
        """At a limit nothing is guessed: the move is left to the person."""
        if not isinstance(error, LimitExceeded):
            return super().failed(error)
        way_out = "" if self._legal else " The computer will not guess: move for it, or undo."
        self._legal = self._game.amounts
        self.say(f"Stopped: {error}.{way_out}", "$error")
        return self.redraw()

    def _face(self, vertex: int) -> TileFace:
        value = self._game.position[vertex]
        is_hinted = self._hint and vertex == self._hint[0]
        flag = HINT if is_hinted else LEGAL if vertex in self._legal else " "
        text = str(value) if self._duel.has_amounts else lamp_text(value, 2)
        return TileFace(text, min(value, 1), flag)

    def _choose(self, vertex: int) -> None:
        if vertex not in self._legal:
            if self._legal:
                self.say(f"That is not legal. A move needs {self._rules.requirement(vertex)}.")
            return
        self.worker.cancel()  # a hint would come too late
        amounts = self._legal[vertex]
        if amounts[1:]:
            suggested = self._hint[1] if self._hint and self._hint[0] == vertex else amounts[0]
            self._question = AmountQuestion(vertex, self.name_of(vertex), amounts, suggested)
            self.show_message()
        else:
            self._play((vertex, amounts[0]))

    def _play(self, move: DuelMove) -> None:
        self._game.play(move)
        self._next_turn()

    def _next_turn(self) -> None:
        self.worker.cancel()
        game, players = self._game, self._players
        self._legal, self._hint = {}, None
        played = f"{players[1 - game.turn]} played {self._phrase(game.last)}. " if game.last else ""
        if game.winner is not None:
            won = f"No move is left. {players[game.winner]} won!"
            self.say(f"{played}{won} {self._FINALLY}", "bold $success")
        elif game.computer_to_move:
            self.say(f"{played}The computer is thinking…")
            self._think("The computer is thinking", self._reply)
        else:
            self._legal = game.amounts
            whose = "Your" if self._duel.computer else f"{players[game.turn]}'s"
            self.say(f"{played}{whose} turn: {LEGAL} marks the legal moves.")
        self.redraw()

    def _think(self, what: str, done: Callable[[DuelMove | None], None]) -> None:
        """Hand `done` a winning move, or None if it is proved that there is none."""
        position = self._game.position

        def search() -> DuelMove | None:
            return next(self._duel.winning_moves(position, **self._limits), None)

        self.worker.cancel()
        self.wait_for(what)
        self.worker.submit(search, done)

    def _reply(self, move: DuelMove | None) -> None:
        vertex = self._random.choice(self.playable())  # in a lost position, any move is as good
        self._play(move or (vertex, self._duel.least(vertex)))

    def _show_hint(self, move: DuelMove | None) -> None:
        if move:
            self._hint = move
            self.board.point_at(move[0])
            self.say(f"Hint: play {self._phrase(move)}, and you can force a win.")
        else:
            self.say("There is no winning move: each one loses against perfect play.")

    def _phrase(self, move: DuelMove) -> str:
        return self._rules.phrase(move[1], self.name_of(move[0]))


class BoardDuelApp(DuelApp):
    """The game is on a board, whose circuit judges each move and replies."""

    _FINALLY = "Press r to play again."

    def __init__(self, duel: Duel, link: DuelLink, **limits: Any) -> None:
        super().__init__(duel, **limits)
        self._link, self._line = link, self.start_thread()
        status = link.status()
        self._game.resume(status.position, status.moves, status.last)
        link.on_update = partial(self.call_later, self._show)  # from the link's thread to this one

    def on_mount(self) -> None:
        self._watch_board()

    def action_undo(self) -> None:
        self.say("A board takes no move back. Press r to begin again.")

    def action_restart(self) -> None:
        self._ask(self._link.restart)

    def action_deal(self) -> None:
        self.action_restart()

    def _play(self, move: DuelMove) -> None:
        def play() -> DuelStatus:
            try:
                return self._link.play(*move)
            except InputError:  # its own controls were quicker
                return self._link.status()

        self._ask(play)

    def _ask(self, command: Callable[[], DuelStatus]) -> None:
        self._legal = {}
        self.say("Waiting for the board…")
        self._line.submit(command, self._show)

    def _watch_board(self, _: None = None) -> None:
        self.set_timer(POLL_SECONDS, partial(self._line.submit, self._link.poll, self._watch_board))

    def _show(self, status: DuelStatus) -> None:
        self._game.resume(status.position, status.moves, status.last)
        self._next_turn()
