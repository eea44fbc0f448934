"""What a check plays on a duel: whole games, with illegal moves among them, through every part."""

import math

import numpy as np

from ...hdl import Action
from ...model import LimitExceeded
from ...model._internal import DuelGame, DuelMove, printable
from .._report import Report
from ..devices._blinking import BlinkingDisplay
from ..devices._device import Keys, blaming, require
from ..devices._serial_host import SerialLine
from ..duels._duel_port import verify_duel_port
from ..duels._duel_referee import in_words
from ._players import MARK_SECONDS, REPLY_SECONDS, DuelPlayer
from ._referee import Referee, Standing, compare_numbers
from ._rig import Rig

_MOST_GAMES = 16  # on one part, in search of a legal move for each of its keys
_SEARCH_SECONDS = 5  # for a winning move


class DuelToyReferee(Referee):
    """Plays the first game as well as can be, and then others to try each key and control."""

    def __init__(self, rig: Rig, presses: int | None, seed: int) -> None:
        super().__init__(rig, presses, seed)
        self.player = DuelPlayer(rig)
        self.duel = self.player.duel
        self.game = DuelGame(self.duel)
        self._reply()

    def standing(self) -> Standing:
        game = self.game
        player = game.turn if game.winner is None else game.winner
        numbers = {"moves": game.moves, "player": player + 1, "take": (game.last or (0, 0))[1]}
        return Standing(np.array(game.position), game.winner is not None, bool(game.last), numbers)

    def play(self) -> None:
        self.compare(closely=True)
        for keys in self.rig.able_to(Action.PRESS):
            untried = set(range(len(self.puzzle)))
            for number in range(_MOST_GAMES):
                before = len(untried)
                self._play_a_game(keys, untried, to_win=number == 0)
                self._begin_again(keys)
                is_one_key = keys.has_cursor or keys == self.rig.host
                has_stalled = len(untried) in (0, before)
                if number and (is_one_key or has_stalled or self.presses is not None):
                    break
            if untried and not is_one_key:
                names = ", ".join(printable(self.puzzle.vertices[each]) for each in sorted(untried))
                self.notes.append(f"No game had a move on these keys of {keys.part}: {names}.")
            for _ in keys.wander():
                self.step("move the cursor", keys)
                self.compare(closely=True)
        for keys in self.rig.keys:
            self._work_controls(keys)

    def play_serial(self, port: SerialLine) -> Report:
        return verify_duel_port(
            self.duel, port, presses=self.presses, seed=self.seed, timeout=math.inf
        )

    def compare(self, *, closely: bool = False) -> None:
        if closely and any("lamps" not in each.quick for each in self.rig.showing("lamps")):
            self.rig.bench.wait(MARK_SECONDS)  # the mark must not go out while flashes are counted
        super().compare(closely=closely)
        self._compare_screens()

    def _compare_screens(self) -> None:
        """A screen marks the legal moves in the hue of the player to move, and the latest move."""
        game = self.game
        for display in self.rig.showing("legal"):
            with blaming(display.part):
                self.compare_lamps(display, display.lamps(marked=True), np.array(game.position))
                compare_numbers(display, self.standing().numbers)
                seen, legal = display.legal(), dict.fromkeys(game.amounts, game.turn)
                require(seen.keys() == legal.keys(), f"it marks {[*seen]} as legal, not {[*legal]}")
                require(seen == legal, "it shows the legal moves in the other player's hue")
                self._require_mark(display.hint())

    def _require_mark(self, seen: int | None) -> None:
        latest = self.game.last[0] if self.game.last else None
        require(seen == latest, f"it marks index {seen} as the latest move, not {latest}")

    def _reply(self) -> None:
        if self.game.computer_to_move:
            self.game.play(self.duel.replies.reply(self.game.position))

    def _play_a_game(self, keys: Keys, untried: set[int], *, to_win: bool) -> None:
        game, has_strayed = self.game, False
        while game.amounts:
            barred = [vertex for vertex in range(len(self.puzzle)) if vertex not in game.amounts]
            if barred and not has_strayed:
                # A lit lamp, or a pile with too few tokens, is the likeliest to be let through.
                self._try_illegal(keys, max(barred, key=lambda vertex: game.position[vertex]))
                has_strayed = True
            move = (to_win and self._winning_move()) or self._any_move(untried)
            untried.discard(move[0])
            self._move(keys, move)

    def _winning_move(self) -> DuelMove | None:
        try:
            return next(self.duel.winning_moves(self.game.position, timeout=_SEARCH_SECONDS), None)
        except LimitExceeded:
            return None

    def _any_move(self, untried: set[int]) -> DuelMove:
        amounts = self.game.amounts
        vertex = int(self.random.choice(sorted(untried & amounts.keys()) or list(amounts)))
        return vertex, int(self.random.choice(amounts[vertex]))

    def _move(self, keys: Keys, move: DuelMove) -> None:
        game, rig = self.game, self.rig
        self.step(f"play {in_words(self.duel, move)}", keys)
        self.press_count += 1
        self.player.ask_for(keys, move, lambda: self._compare_picked_up(move))
        game.play(move)
        if game.computer_to_move and keys != rig.host:
            self._compare_screens()  # nothing else can be read before the reply comes
            rig.bench.wait(REPLY_SECONDS)
        self._reply()
        if (blinking := self._blinking()) and game.amounts:
            display = blinking[game.moves // 2 % len(blinking)]  # there is time for one
            with blaming(display.part):
                self._require_mark(display.hint())
        self.compare(closely=game.moves <= 2)
        self.checked.add(keys.part)

    def _compare_picked_up(self, move: DuelMove) -> None:
        left = np.array(self.game.position)
        left[move[0]] -= move[1]
        for display in (each for each in self.rig.displays if each is not self.rig.host):
            with blaming(display.part):
                if "lamps" in display.quick:
                    self.compare_lamps(display, display.lamps(marked=False), left)
                if "numbers" in display.quick:
                    compare_numbers(display, {"take": move[1]})

    def _try_illegal(self, keys: Keys, vertex: int) -> None:
        self.tap(keys, vertex, ", which has no legal move,")
        self._compare_legal_alone(is_asked=keys != self.rig.host)

    def _compare_legal_alone(self, *, is_asked: bool) -> None:
        """Lamps show the legal moves alone for a while, and then all is as it was."""
        legal = [pile * (at in self.game.amounts) for at, pile in enumerate(self.game.position)]
        for display in self._blinking():
            if is_asked and "lamps" in display.quick:
                with blaming(display.part):
                    self.compare_lamps(display, display.lamps(marked=False), np.array(legal))
        self.rig.bench.wait(MARK_SECONDS if self._blinking() else REPLY_SECONDS)
        self.compare()

    def _begin_again(self, presser: Keys) -> None:
        """Once a game is over, a press starts another only where no control can."""
        for action in Action.DEAL, Action.RESTART:
            if able := self.rig.able_to(action):
                return self._restart(able[0], action)
        return self._restart(presser, Action.PRESS)

    def _restart(self, keys: Keys, action: Action) -> None:
        if action == Action.PRESS:
            self.step("press to begin again", keys)
            self.rig.bench.wait(MARK_SECONDS)
            self.rig.press(keys, 0)
        else:
            self.control(keys, action)
        self.game.restart()
        self._reply()
        self.compare()
        self.checked.add(keys.part)

    def _work_controls(self, keys: Keys) -> None:
        """Each control follows a move, so that one which does nothing is found out."""
        presser = self.rig.keys_of(0)
        if Action.HINT in keys.actions and self.game.amounts:
            self._move(presser, self._any_move(set()))
            self.control(keys, Action.HINT)
            self._compare_legal_alone(is_asked=bool(self.game.amounts))
        if Action.RESTART in keys.actions:
            if self.game.amounts:
                self._move(presser, self._any_move(set()))
            self._restart(keys, Action.RESTART)

    def _blinking(self) -> list[BlinkingDisplay]:
        return [each for each in self.rig.displays if isinstance(each, BlinkingDisplay)]
