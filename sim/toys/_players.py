"""Players: how a person works each kind of machine, through whichever keys a toy has."""

from collections.abc import Callable

import numpy as np

from ...boards._internal import DuelMachine
from ...hdl import Action
from ...hdl._internal import DuelConsole
from ...model import InputError
from ...model._internal import DuelMove, Vector
from ..devices._blinking import BlinkingDisplay
from ..devices._device import Keys, blaming
from ._hosts import DuelHost
from ._rig import Rig

MARK_SECONDS, REPLY_SECONDS = DuelConsole.MARK_SECONDS, DuelConsole.PAUSE_SECONDS + 0.01


class Player:
    """Plays Lights Out. The methods are those of `SimulatedBoard`, with indices for vertices."""

    def __init__(self, rig: Rig) -> None:
        self.rig = rig
        self._has_levels = "level" in rig.machine.face.numbers

    def press(self, vertex: int) -> None:
        leads_on = self._has_levels and self.won()
        self.rig.press(self.rig.keys_of(vertex), vertex)
        if leads_on:
            self.rig.await_deal()

    def take(self, vertex: int, tokens: int) -> None:
        raise InputError("only a duel has tokens to take: use press")

    def deal(self) -> None:
        self._control(Action.DEAL)
        if self._has_levels:
            self.rig.await_deal()

    def restart(self) -> None:
        self._control(Action.RESTART)

    def undo(self) -> None:
        self._control(Action.UNDO)

    def hint(self) -> int | None:
        rig = self.rig
        if rig.host and not (rig.showing("hint") and rig.able_to(Action.HINT)):
            with blaming(rig.host.part):
                answer = rig.host.link.hint()
            return answer if isinstance(answer, int) else None
        self._control(Action.HINT)
        with rig.reading("hint") as display:
            return None if self.won() else display.hint()

    def lamps(self) -> Vector:
        with self.rig.reading("lamps") as display:
            return display.lamps(marked=self.rig.machine.has_marks)

    def won(self) -> bool:
        if not (self.rig.machine.has_marks and self.rig.showing("won")):
            return np.array_equal(self.lamps(), self.rig.machine.goal)
        with self.rig.reading("won") as display:
            return display.won()

    def _control(self, action: Action) -> None:
        keys, host = self.rig.able_to(action), self.rig.host
        if host and action in host.actions:
            keys.append(host)
        if not keys:
            raise InputError(f"this toy has no {action.name.lower()} key: attach controls")
        self.rig.control(keys[0], action)


class DuelPlayer(Player):
    """Plays a duel, and waits for each reply."""

    def __init__(self, rig: Rig) -> None:
        super().__init__(rig)
        assert isinstance(rig.machine, DuelMachine)
        self.duel = rig.machine.duel
        self._touched_at = rig.bench.now

    def press(self, vertex: int) -> None:
        self.take(vertex, self.duel.least(vertex))

    def take(self, vertex: int, tokens: int) -> None:
        rig, duel, keys = self.rig, self.duel, self.rig.keys_of(vertex)
        if not duel.has_amounts or keys == rig.host:
            is_on_offer = duel.has_amounts or tokens == 1
        else:  # the keys go round the legal amounts, and cannot ask for another
            piles = rig.host.lamps(marked=False) if rig.host else self.lamps()
            is_on_offer = duel.least(vertex) <= tokens <= piles[vertex]
        if is_on_offer and not self._press_restarts():
            self.ask_for(keys, (vertex, tokens))
            rig.bench.wait(REPLY_SECONDS if duel.computer else 0)
            self._touched_at = rig.bench.now

    def ask_for(
        self, keys: Keys, move: DuelMove, picked_up: Callable[[], None] = lambda: None
    ) -> None:
        """Ask for a move, and do not wait for the reply. Keys can pick up only a legal amount."""
        rig, (vertex, amount) = self.rig, move
        if isinstance(keys, DuelHost):
            with blaming(keys.part):
                keys.play(move)
            return
        for _ in range(amount - self.duel.least(vertex) + 1):
            rig.press(keys, vertex)
        if not self.duel.has_amounts:
            return
        taken_at = rig.bench.now + MARK_SECONDS  # where no key takes them
        picked_up()
        takers = [(each, act) for act in (Action.HINT, Action.DEAL) for each in rig.able_to(act)]
        if takers:
            rig.control(*takers[amount % len(takers)])  # so that each gets its turn
        else:
            rig.bench.wait(taken_at - rig.bench.now)

    def deal(self) -> None:
        self.restart()

    def restart(self) -> None:
        rig = self.rig
        if self._press_restarts():
            rig.bench.wait(MARK_SECONDS)
            rig.press(rig.keys_of(0), 0)
        elif rig.able_to(Action.DEAL) and (not self.duel.has_amounts or self.won()):
            self._control(Action.DEAL)
        else:
            self._control(Action.RESTART)
        self._touched_at = rig.bench.now

    def undo(self) -> None:
        raise InputError("a duel's moves cannot be taken back: use restart")

    def hint(self) -> int | None:
        raise InputError("a duel gives no hints: ask the game for its winning_moves")

    def lamps(self) -> Vector:
        with self.rig.reading("lamps") as display:
            if isinstance(display, BlinkingDisplay):  # which marks a move, or the legal ones
                self.rig.bench.wait(self._touched_at + MARK_SECONDS - self.rig.bench.now)
            return display.lamps(marked=True)

    def _press_restarts(self) -> bool:
        """Whether the game is over, on a toy that has no control to start another."""
        has_control = self.rig.able_to(Action.RESTART) or self.rig.able_to(Action.DEAL)
        return not has_control and self.won()


PLAYERS = {"duel": DuelPlayer}  # by a machine's `kind`, and otherwise a plain `Player`
