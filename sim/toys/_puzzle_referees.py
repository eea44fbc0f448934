"""What a check plays on a bare circuit, a console and the wiring test: every key, on to a win."""

import math
from collections import Counter

import numpy as np

from ...boards._internal import PuzzleMachine
from ...hdl import Action
from ...model._internal import PuzzleGame
from .._report import Report
from ..console._serial_check import verify_port
from ..devices._device import Keys, Violation, blaming, require
from ..devices._serial_host import SerialLine
from ._referee import Referee, Standing
from ._rig import Rig

_MOST_HINTS = 15  # in one game, since each takes seconds to show. No 5×5 game needs more.
_HINTED_LEVELS = 2  # that are won by following hints
_MOST_STORED_LEVELS = 64  # of a pack, that are won
_MOST_DEALS = 12
_QUICK_LEVELS = 3  # these are dealt before a key is up again, as all of a pack are
_WALK_SECONDS = 0.5


class BareReferee(Referee):
    """Presses every key, and then solves the puzzle."""

    def __init__(self, rig: Rig, presses: int | None, seed: int) -> None:
        super().__init__(rig, presses, seed)
        assert isinstance(rig.machine, PuzzleMachine)
        self.game = PuzzleGame(rig.machine.levels, rig.machine.start)

    def standing(self) -> Standing:
        return Standing(self.game.lamps)

    def play(self) -> None:
        self.compare(closely=True)
        self._press_every_key()
        if self.game.solvable:
            self._leave_the_goal()
            self._solve()
            self.compare(closely=True)

    def press(self, keys: Keys, vertex: int) -> None:
        """Press a button."""
        self.tap(keys, vertex)
        self.game.press(vertex)
        self.compare()
        self.checked.add(keys.part)

    def _press_every_key(self) -> None:
        for keys, vertex in self.sweep():
            self.press(keys, vertex)
        self.compare(closely=True)

    def _stray_vertex(self, keys: Keys) -> int:
        """The nearest vertex whose press changes a lamp."""
        vertices = self.from_cursor(keys, list(range(len(self.puzzle))))
        return next(vertex for vertex in vertices if len(self.puzzle.lamps_of(vertex)))

    def _leave_the_goal(self) -> None:
        if self.game.won:
            vertex = self._stray_vertex(self.rig.keys_of(0))
            self.press(self.rig.keys_of(vertex), vertex)

    def _solve(self, *, all_but: int = 0) -> None:
        game = self.game
        found = self.puzzle.solve(game.lamps, game.goal, minimal=game.knows_fewest)
        vertices = np.repeat(np.arange(len(self.puzzle)), found.presses).tolist()
        for vertex in vertices[: max(len(vertices) - all_but, 0)]:
            if not game.won:
                self.press(self.rig.keys_of(vertex), vertex)


class ConsoleReferee(BareReferee):
    """Also works each control, judges each deal, and wins by the toy's own hints."""

    _hinted = False

    def standing(self) -> Standing:
        game = self.game
        fewest = game.source.fewest(game.level) if game.level else game.fewest(game.dealt)
        numbers = {"moves": game.moves, "level": game.level or None, "fewest": fewest}
        return Standing(game.lamps, game.won, self._hinted, numbers)

    def play(self) -> None:
        self.compare(closely=True)
        if self.game.level:
            self._win_levels()
        self._press_every_key()
        for keys in self.rig.keys:
            self._work_controls(keys)
        if not self.game.level and self.game.solvable:
            self._win()

    def play_serial(self, port: SerialLine) -> Report:
        source = self.game.source
        return verify_port(
            self.puzzle,
            port,
            goal=source.goal,
            levels=source if source.last else False,
            presses=self.presses,
            seed=self.seed,
            timeout=math.inf,
        )

    def step(self, action: str, keys: Keys) -> None:
        super().step(action, keys)
        self._hinted = False

    def press(self, keys: Keys, vertex: int) -> None:
        if self.game.leads_on:
            self._lead_on(keys)
        super().press(keys, vertex)

    def _win_levels(self) -> None:
        """Levels that are dealt share their logic, but each one of a pack could be stored wrong."""
        stored = self.game.source.last if self.rig.machine.table_bits else 0
        count = max(_HINTED_LEVELS, min(stored, _MOST_STORED_LEVELS) if self.presses is None else 0)
        for number in range(count):
            if number < _HINTED_LEVELS:
                self._win()
            else:
                self._solve()
            self._lead_on(self.rig.keys_of(0))
        if count < stored and not self.rig.host:  # which would deal them all
            self.notes.append(f"Only {count} of the pack's {stored:,} levels were played.")

    def _lead_on(self, keys: Keys) -> None:
        """After a win in a game of levels, any press deals the next."""
        self.step("press to go on", keys)
        self.rig.press(keys, keys.cursor)
        self._take_deal()

    def _take_deal(self) -> None:
        if self.game.due_level > _QUICK_LEVELS and not self.rig.machine.table_bits:
            self.rig.await_deal()
        display = self.rig.showing("lamps")[0]
        with blaming(display.part):
            lamps = display.lamps(marked=False)
            require((lamps < self.puzzle.colors).all(), "it shows a colour that the puzzle lacks")
        if objection := self.game.adopt(lamps):
            raise Violation(objection)
        self.compare(closely=True)

    def _hint(self, keys: Keys) -> int:
        """The vertex that every display marks, which must lie on a shortest solution."""
        self.control(keys, Action.HINT)
        self._hinted = True
        hints = set()
        for display in self.rig.showing("hint"):
            with blaming(display.part):
                hints.add(hint := display.hint())
                require(hint is not None, "it shows no hint")
                require(len(hints) == 1, "it shows another hint than the others")
        assert hint is not None
        if objection := self.game.hint_objection(hint):
            raise Violation(objection)
        return hint

    def _work_controls(self, keys: Keys) -> None:
        """Each control follows a press, so that one which does nothing is found out."""
        rig, game, actions = self.rig, self.game, keys.actions
        presser = keys if Action.PRESS in actions else rig.keys_of(0)
        vertex = self._stray_vertex(presser)
        if Action.UNDO in actions and presser != rig.host:  # it remembers only the keys' presses
            self.press(presser, vertex)
            self.control(keys, Action.UNDO)
            game.undo(vertex)
            self.compare(closely=True)
        if Action.RESTART in actions:
            self.press(presser, vertex)
            self.control(keys, Action.RESTART)
            game.restart()
            self.compare(closely=True)
        if Action.DEAL in actions:
            self._deal_another(keys)
        if Action.HINT in actions and rig.showing("hint") and game.solvable and not game.won:
            self._hint(keys)
        self.checked.add(keys.part)

    def _deal_another(self, keys: Keys) -> None:
        """A small puzzle may deal the same lamps, or lamps one press away, but not time after time.

        A pack's deal is always the same, and is told from no deal by the press before it.
        """
        game, presser, changes = self.game, self.rig.keys_of(0), set()
        for attempt in range(_MOST_DEALS):
            if attempt % 2:  # were each deal to follow a press, a two-state puzzle's would be alike
                self.press(presser, self._stray_vertex(presser))
            before = game.lamps
            near = [before, *map(game.after, range(len(self.puzzle)))]
            self.control(keys, Action.DEAL)
            self._take_deal()
            changes.add(((game.lamps - before) % self.puzzle.colors).tobytes())
            if len(changes) > 1 or not any(np.array_equal(game.lamps, lamps) for lamps in near):
                return
        is_dead = np.array_equal(game.lamps, before)
        raise Violation(
            "its lamps stay as they are" if is_dead else "it acts as a press", keys.part
        )

    def _win(self) -> None:
        """Win by the toy's own hints, as far as it has them, and then by the model's."""
        self._leave_the_goal()
        if self.rig.showing("hint") and (hinters := self.rig.able_to(Action.HINT)):
            self._follow_hints(hinters[0])
        self._solve()

    def _follow_hints(self, keys: Keys) -> None:
        """The model begins a long solution, if the hints are known to go on with a shortest."""
        followed = Counter[int]()
        if self.game.knows_fewest:
            self._solve(all_but=_MOST_HINTS)
        while not self.game.won and followed.total() < _MOST_HINTS:
            vertex = self._hint(keys)
            followed[vertex] += 1
            if followed[vertex] == self.puzzle.colors:  # so many presses undo each other
                raise Violation("its hints go round in a circle")
            self.press(self.rig.keys_of(vertex), vertex)


class WiringTestReferee(Referee):
    """Each key must light its own lamp and no other. With no keys, each lamp must light in turn."""

    _lit = 0

    def standing(self) -> Standing:
        return Standing((np.arange(len(self.puzzle)) == self._lit).astype(np.int64))

    def play(self) -> None:
        for keys, vertex in self.sweep():
            self.tap(keys, vertex)
            self._look(vertex, quickly=False)
            self.checked.add(keys.part)
        for vertex in range(0 if self.press_count else len(self.puzzle)):
            self.step_count += 1
            self.action = "the walk"
            self.rig.bench.wait((vertex + 0.25) * _WALK_SECONDS - self.rig.bench.now)
            self._look(vertex, quickly=True)  # a slow display takes longer than a lamp stays lit

    def _look(self, vertex: int, *, quickly: bool) -> None:
        self._lit = vertex
        for display in self.rig.showing("lamps"):
            if "lamps" in display.quick or not quickly:
                with blaming(display.part):
                    lit = np.sign(display.lamps(marked=False))
                    self.compare_lamps(display, lit, self.standing().lamps)
                self.checked.add(display.part)
