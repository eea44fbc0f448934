# amaranth: UnusedElaboratable=no
"""Dealers: a state machine for each source of levels, between a player's commands and the game.

Each has `tasks`, those that it gives the game, a stream of `commands`, and a `Console`'s `won`,
`level`, `fewest` and `fewest_valid`. While `commands.ready` is high, all outputs are final.
"""

from typing import Any

import numpy as np
from amaranth import Cat, Module, Signal
from amaranth.lib import stream, wiring
from amaranth.lib.wiring import In, Out

from ...model._internal import LevelSource, PackLevels
from ..circuits._gate_circuits import Synchronous
from ._commands import LEVEL_WIDTH, MOVES_WIDTH, Action, command_signature
from ._game import PLAYER_TASKS, Game, Task
from ._hints import HintPlan, rom


class Dealer(wiring.Component):
    """Passes every command on to the `game`, which deals at random. It keeps no score.

    At power-up the `circuit` shows a deal of `first_level`, which the `plan` solves.
    """

    tasks = PLAYER_TASKS

    def __init__(
        self, levels: LevelSource, circuit: Synchronous, first_level: int, plan: HintPlan
    ) -> None:
        self.levels, self._first_level = levels, first_level
        self.game = Game(circuit, levels.goal, plan, self.tasks)
        members = {"commands": In(command_signature(len(levels.puzzle))), "won": Out(1)}
        if levels.last:
            members["chosen"] = In(stream.Signature(range(levels.last + 1), always_ready=True))
        self.score_members = {  # which level is in play, and how few presses solve it
            "level": Out(max(LEVEL_WIDTH, levels.last.bit_length())),
            "fewest": Out(MOVES_WIDTH),
            "fewest_valid": Out(1),
        }
        super().__init__(members | self.score_members)

    def elaborate(self, platform: Any) -> Module:
        m = self._module()
        self._pass_on(m)
        return m

    def _module(self) -> Module:
        """A module that holds the game."""
        m = Module()
        m.submodules.game = self.game
        m.d.comb += self.game.tasks.p.vertex.eq(self.commands.p.vertex)
        return m

    def _pass_on(self, m: Module) -> None:
        """Join the player to the game."""
        tasks = self.game.tasks
        m.d.comb += [
            tasks.valid.eq(self.commands.valid),
            tasks.p.task.eq(self.commands.p.action),
            self.commands.ready.eq(tasks.ready),
            self.won.eq(self.game.won),
        ]

    def _give(self, m: Module, task: Task, *, then: str) -> None:
        """Offer the game a task, and go to another state when it is taken."""
        m.d.comb += [self.game.tasks.valid.eq(1), self.game.tasks.p.task.eq(task)]
        with m.If(self.game.tasks.ready):
            m.next = then


class ScoringDealer(Dealer):
    """Deals at random, and then has the game count the fewest presses."""

    tasks = PLAYER_TASKS | {Task.WEIGH}

    def elaborate(self, platform: Any) -> Module:
        m, game, commands = self._module(), self.game, self.commands
        solution = game.plan.solution
        fewest = Signal(len(game.fewest), init=0 if solution is None else int(solution.sum()))
        m.d.comb += [self.fewest.eq(fewest), self.fewest_valid.eq(game.solvable)]
        with m.FSM():
            with m.State("PLAY"):
                self._pass_on(m)
                with m.If(commands.valid & commands.ready & (commands.p.action == Action.DEAL)):
                    m.next = "WEIGH"
            with m.State("WEIGH"):
                self._give(m, Task.WEIGH, then="RECORD")
            with m.State("RECORD"):
                with m.If(game.tasks.ready):
                    m.d.sync += fewest.eq(game.fewest)
                    m.next = "PLAY"
        return m


class LevelDealer(Dealer):
    """Counts levels. After a win, a press or a deal leads to the next. A subclass deals them.

    Ports:
        chosen: In(stream of levels, always ready). Given together with a deal, the level to deal.
    """

    def _count_levels(self, m: Module) -> Signal:
        level = Signal(range(self.levels.last + 1), init=self._first_level)
        m.d.comb += self.level.eq(level)
        return level

    def _play(self, m: Module, level: Signal, *, then: str) -> None:
        """Let the player play, and go to another state when a level is to be dealt."""
        commands, won = self.commands, self.game.won
        action = commands.p.action
        wants_deal = (action == Action.DEAL) | ((action == Action.PRESS) & won)
        # The game takes no notice of a deal. It does make the press that follows a win, but that
        # is undone with the rest of the old level.
        self._pass_on(m)
        with m.If(commands.valid & commands.ready & wants_deal):
            with m.If(won & (level != self.levels.last)):
                m.d.sync += level.eq(level + 1)
            m.next = then
        with m.If(self.chosen.valid):
            m.d.sync += level.eq(self.chosen.payload)


class ExactDealer(LevelDealer):
    """Deals level L by rejection sampling.

    It solves the game and scrambles it by L presses. If a shorter solution turns up, it begins
    again.
    """

    tasks = PLAYER_TASKS - {Task.DEAL} | {Task.SOLVE, Task.SCRAMBLE, Task.WEIGH}

    def elaborate(self, platform: Any) -> Module:
        m, game, exact = self._module(), self.game, self.levels.exact
        level = self._count_levels(m)
        m.d.comb += [self.fewest.eq(level), self.fewest_valid.eq(exact)]
        presses = Signal.like(level, init=0)  # that have scrambled the game so far
        with m.If(game.scrambled):
            m.d.sync += presses.eq(presses + 1)
        # These are a clock late, which keeps the paths short. The game is busy for longer.
        is_scrambled = Signal()
        is_fair = Signal()  # the deal needs as many presses as its level says
        m.d.sync += is_scrambled.eq(presses == level)
        m.d.sync += is_fair.eq(game.fewest == level if exact else ~game.won)

        with m.FSM():
            with m.State("PLAY"):
                self._play(m, level, then="SOLVE")
            with m.State("SOLVE"):
                m.d.sync += presses.eq(0)
                self._give(m, Task.SOLVE, then="SCRAMBLE")
            with m.State("SCRAMBLE"):
                with m.If(is_scrambled):
                    self._give(m, Task.WEIGH, then="JUDGE")
                with m.Else():
                    self._give(m, Task.SCRAMBLE, then="SCRAMBLE")
            with m.State("JUDGE"):
                with m.If(game.tasks.ready & is_fair):
                    m.next = "PLAY"
                with m.Elif(game.tasks.ready):
                    m.next = "SOLVE"
        return m


class PackDealer(LevelDealer):
    """Deals a pack from a ROM: it solves the game, and makes the level's solution backwards.

    The hint logic follows those presses, so it begins each level with the shortest solution that
    the model found, even where there are too many for it to compare.
    """

    tasks = PLAYER_TASKS - {Task.DEAL} | {Task.SOLVE, Task.SET_UP}
    levels: PackLevels

    def elaborate(self, platform: Any) -> Module:
        m, game, levels = self._module(), self.game, self.levels
        level = self._count_levels(m)
        # Level 0 has a row too. Rows as long as a power of two make the address a concatenation.
        padding = [(1, 0), (0, 2 ** len(game.next_vertex) - len(levels.puzzle))]
        presses = np.pad(-levels.solutions % levels.puzzle.colors, padding)
        counts = [0, *(levels.fewest(each) or 0 for each in range(1, levels.last + 1))]
        m.submodules.presses = press_table = rom(len(game.given), presses.ravel().tolist())
        m.submodules.counts = count_table = rom(levels.most_presses.bit_length(), counts)
        press, count = press_table.read_port(), count_table.read_port()
        m.d.comb += [
            press.addr.eq(Cat(game.next_vertex, level)),
            game.given.eq(press.data),
            count.addr.eq(level),
        ]
        fewest = Signal.like(count.data, init=counts[self._first_level])
        m.d.comb += [self.fewest.eq(fewest), self.fewest_valid.eq(fewest != 0)]

        with m.FSM():
            with m.State("PLAY"):
                self._play(m, level, then="SOLVE")
            with m.State("SOLVE"):
                self._give(m, Task.SOLVE, then="SET_UP")
            with m.State("SET_UP"):
                m.d.sync += fewest.eq(count.data)
                self._give(m, Task.SET_UP, then="PLAY")
        return m


_DEALERS: dict[str, type[Dealer]] = {"random": Dealer, "exact": ExactDealer, "pack": PackDealer}


def dealer_for(levels: LevelSource, *, fewest: bool) -> type[Dealer]:
    """The dealer of a source of levels. With `fewest`, it counts the fewest presses if it can."""
    dealer = _DEALERS[levels.kind]
    return ScoringDealer if dealer is Dealer and fewest and levels.knows_fewest else dealer
