# amaranth: UnusedElaboratable=no
"""A cursor with gestures, to play any graph, with every control, on as few buttons as one."""

from collections.abc import Sequence
from typing import Any

from amaranth import Module, Signal
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ...model import InputError
from ...model._internal import public
from ..circuits._circuit import index_width
from ..console._commands import Action, command_signature, in_words, offer_actions
from ._debouncer import DEBOUNCE, Debouncer
from ._gestures import Gesture, recognized
from ._timebase import Timebase


def _cursor_gestures(vertex_count: int, buttons: int, columns: int | None) -> list[Gesture]:
    """Each button has a tap, the most needed first, and holds and chords add the controls."""

    def ahead(distance: int) -> list[int]:
        return [(vertex + distance) % vertex_count for vertex in range(vertex_count)]

    forward = Gesture((0,), 0, "to the next lamp", ahead(1))
    if buttons == 1:
        ladder = Action.PRESS, Action.HINT, Action.UNDO, Action.RESTART, Action.DEAL
        holds = [Gesture((0,), 2 * rung + 1, action) for rung, action in enumerate(ladder)]
        return [forward, *holds]
    moves: dict[Action | str, list[int]] = {"to the previous lamp": ahead(-1)}
    if columns and 1 < columns < vertex_count:
        moves = {"down": ahead(columns), **moves, "up": ahead(-columns)}
    controls = Action.HINT, Action.DEAL, Action.UNDO, Action.RESTART
    taps = [Action.PRESS, *moves, *controls][: buttons - 1]
    return [
        forward,
        *(Gesture((key,), 0, tap, moves.get(tap, ())) for key, tap in enumerate(taps, 1)),
        Gesture((0,), 2, Action.HINT),
        Gesture((1,), 2, Action.UNDO),
        Gesture((0, 1), 0, Action.RESTART),
        Gesture((0, 1), 2, Action.DEAL),
    ]


@public
class Cursor(wiring.Component):
    """A cursor that taps move, with long presses and chords for the controls.

    A gesture acts when its last button is let go, and the cursor wraps round. The attribute `guide`
    has a sentence for each gesture.

    Args:
        timebase: The design's `Timebase`.
        vertex_count: How many lamps the cursor moves over.
        buttons: How many buttons work it, from 1 to 7.
        columns: If the vertices lie in rows of this length, the cursor moves up and down too.
        names: What the guide calls the buttons.
        debounce: The least seconds between two looks at a button.

    Ports:
        keys: In(buttons). High while pressed.
        vertex: Out(index). Where the cursor is.
        commands: Out(command_signature).

    Raises:
        InputError: There are not 1 to 7 buttons, or not one name for each.
    """

    MAX_BUTTONS = 7

    def __init__(
        self,
        timebase: Timebase,
        vertex_count: int,
        *,
        buttons: int,
        columns: int | None = None,
        names: Sequence[str] | None = None,
        debounce: float = DEBOUNCE,
    ) -> None:
        self.timebase = timebase
        if not 1 <= buttons <= self.MAX_BUTTONS:
            raise InputError(f"a cursor takes 1 to {self.MAX_BUTTONS} buttons, not {buttons}")
        names = names or [f"button {button + 1}" for button in range(buttons)]
        if len(names) != buttons:
            raise InputError(f"a cursor with {buttons} buttons was given {len(names)} names")
        self.gestures = _cursor_gestures(vertex_count, buttons, columns)
        self._vertex_count = vertex_count
        self._debouncer = Debouncer(timebase, buttons, debounce=debounce)
        self.instructions = [gesture.instruction(names) for gesture in self.gestures]
        self.guide = in_words(self.instructions)
        super().__init__(
            {
                "keys": In(buttons),
                "vertex": Out(index_width(vertex_count)),
                "commands": Out(command_signature(vertex_count)),
            }
        )

    def elaborate(self, platform: Any) -> Module:
        m, commands = Module(), self.commands
        m.submodules.debouncer = debouncer = self._debouncer
        m.d.comb += [debouncer.keys.eq(self.keys), commands.payload.vertex.eq(self.vertex)]
        # No gesture ends while a command waits, so the cursor stands still until it is taken.
        made = recognized(m, self.timebase, self.gestures, debouncer.pressed, wait=commands.valid)
        offer_actions(m, commands, made)

        # Each move is made as single steps forward, one a cycle, which needs no modular adder.
        # Its distance is the vertex that it leads to from vertex 0.
        distances = {each.effect: each.leads_to[0] for each in self.gestures if each.leads_to}
        more_steps = Signal(range(-1, max(1, *distances.values())), init=-1)  # after this one
        is_moving = ~more_steps[-1]
        with m.If(is_moving):
            m.d.sync += [more_steps.eq(more_steps - 1), self.vertex.eq(self.vertex + 1)]
            with m.If(self.vertex == self._vertex_count - 1):
                m.d.sync += self.vertex.eq(0)
        for move, distance in distances.items():
            with m.If(made[move]):
                m.d.sync += more_steps.eq(distance - 1)
        return m
