# amaranth: UnusedElaboratable=no
"""The console: the game, its dealer and its serial protocol as one component."""

import warnings
from typing import Any

from amaranth import Module, Value
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ...model import InputWarning, LightsOut, LimitExceeded
from ...model._internal import LevelsLike, VectorLike, level_source, public
from ..circuits._circuit import check_buildable, lamp_width
from ..circuits._gate_circuits import Synchronous
from ._commands import command_signature
from ._dealers import dealer_for
from ._hints import plan_hints
from ._protocol import SerialProtocol
from ._uart import SERIAL

MAX_LAMP_BITS = 12_000  # Amaranth's simulator takes no signal much wider


@public
class Console(wiring.Component):
    """A game of Lights Out in the `sync` domain, with deals, restarts, undo, hints and a win.

    An unsolvable start is an InputWarning.

    Args:
        puzzle: With n vertices, and colours that take w bits.
        start: The state at power-up and reset. It is all on by default, or with `levels` a deal of
            level 1. With both, play begins at the level of this state.
        goal: The state that wins, all off by default.
        sources: How many streams of commands it takes.
        serial: Whether it speaks the serial protocol.
        levels: With `True`, level L is a deal that needs exactly L presses. With a `model.Pack`, it
            is that level of the pack. After a win, a press or a deal leads to the next.
        fewest: Whether it counts the fewest presses of each deal, as it always does with `levels`.
        seeded: Whether it has a `seed` port. Without one, the player's timing alone decides the
            deals.

    Attributes:
        puzzle, start, goal: As given, with the states as vectors.
        first_level, last_level: The level at power-up, and the highest. Both are 0 without levels.
        most_presses: A number that `fewest` never exceeds.
        guide: What a player must know about the levels, in sentences.

    Ports:
        controls: In(stream of commands).array(sources). Each command is an `action` and a `vertex`.
            None is lost, and lower sources go first.
        serial: Out(streams of bytes `received` and `sent`). Connects to a `Uart`'s `serial`. It is
            there only with `serial`.
        lamps: Out(n * w). The colour of each lamp, with vertex 0 in the lowest bits.
        won: Out(1). The lamps show the goal.
        moves: Out(16). Presses, less those taken back, since the last deal or restart.
        hint: Out(max(1, ceil(log2 n))). The index of a vertex to press.
        hint_valid: Out(1). High from a hint command to the next command, unless the game is won or
            unsolvable.
        solvable: Out(1). Low from an unsolvable start until the first deal.
        busy: Out(1). A command or a line is in hand. While this is low, the other outputs are
            final.
        level: Out(8). The level in play, or 0. It is wider for a pack of more than 255. This and
            the next two are there only with `levels` or `fewest`.
        fewest: Out(16). The fewest presses that solve the present deal.
        fewest_valid: Out(1). Low if the deal is unsolvable, or has more solutions than the 256 that
            a console compares.
        seed: In(stream, always ready). Sets the dice to any value but 0. It is there only with
            `seeded`.

    Raises:
        InputError: No button changes a lamp, or the start is none of the levels.
        LimitExceeded: The lamps take more than 12,000 bits.
    """

    def __init__(
        self,
        puzzle: LightsOut,
        *,
        start: VectorLike | None = None,
        goal: VectorLike | None = None,
        sources: int = 0,
        serial: bool = True,
        levels: LevelsLike = False,
        fewest: bool = False,
        seeded: bool = False,
    ) -> None:
        check_playable(puzzle)
        source = level_source(puzzle, goal, levels)
        opening = source.opening(None if start is None else puzzle.state(start, what="the start"))
        circuit = Synchronous(puzzle, start=opening.lamps)
        plan = plan_hints(source, circuit.start, opening.solution)
        if plan.solution is None:
            message = "no presses lead from the start to the goal: deal a new puzzle to play"
            warnings.warn(message, InputWarning, stacklevel=2)
        self.puzzle, self.start, self.goal = puzzle, circuit.start, source.goal.copy()
        self.goal.flags.writeable = False
        self.first_level, self.last_level, self.guide = opening.level, source.last, source.guide
        self.most_presses = source.most_presses

        self._dealer = dealer_for(source, fewest=fewest)(source, circuit, opening.level, plan)
        self._protocol = SerialProtocol(self._dealer) if serial else None
        self._seeded = seeded
        score = self._dealer.score_members if source.last or fewest else {}
        self._status = self._dealer.game.status_members | score
        members = {"controls": In(command_signature(len(puzzle))).array(sources), "busy": Out(1)}
        members |= self._status
        if serial:
            members["serial"] = Out(SERIAL)
        if seeded:
            members["seed"] = self._dealer.game.signature.members["seed"]
        super().__init__(members)

    def elaborate(self, platform: Any) -> Module:
        m = Module()
        m.submodules.dealer = dealer = self._dealer
        for name in self._status:
            source = dealer if name in dealer.signature.members else dealer.game
            m.d.comb += getattr(self, name).eq(getattr(source, name))
        if self._seeded:
            wiring.connect(m, wiring.flipped(self.seed), dealer.game.seed)
        merged, talking = dealer.commands, Value.cast(0)
        if protocol := self._protocol:
            m.submodules.protocol = protocol
            wiring.connect(m, wiring.flipped(self.serial), protocol.serial)
            merged, talking = protocol.controls, protocol.busy
        self._merge(m, merged)
        m.d.comb += self.busy.eq(merged.valid | ~dealer.commands.ready | talking)
        return m

    def _merge(self, m: Module, merged: Any) -> None:
        """Feed `merged`, through a register, from the first source that has a command."""
        with m.If(merged.valid):
            m.d.sync += merged.valid.eq(~merged.ready)
        for source in self.controls:
            with m.Elif(source.valid):
                m.d.comb += source.ready.eq(1)
                m.d.sync += [merged.valid.eq(1), merged.payload.eq(source.payload)]


def check_playable(puzzle: LightsOut) -> None:
    """Refuse a puzzle that no console can hold."""
    check_buildable(puzzle)
    if len(puzzle) > (most := MAX_LAMP_BITS // lamp_width(puzzle)):
        raise LimitExceeded(
            f"{puzzle.graph.name} has {len(puzzle):,} vertices, "
            f"but a console with {puzzle.colors} colours takes at most {most:,}"
        )
