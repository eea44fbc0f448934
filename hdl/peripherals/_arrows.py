"""A cursor that four arrow keys steer, by a table of each vertex's nearest neighbours."""

from collections.abc import Sequence
from typing import Any

import networkx as nx
import numpy as np
from amaranth import Cat, Module, Signal, Value
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out
from numpy.typing import NDArray

from ...model import Graph, InputError
from ...model._internal import public
from ..circuits._circuit import index_width
from ..console._commands import Action, command_signature, in_words, offer_actions
from ..console._hints import rom
from ._debouncer import Debouncer
from ._gestures import Gesture, recognized
from ._timebase import Timebase

DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_LEVEL = 1e-3  # two vertices this close along an axis are level with each other
_ASIDE_COST = 2  # in a drawing, straying from an arrow's line counts this much more than distance


def arrow_moves(graph: Graph) -> NDArray[np.int64]:
    """For each vertex, the one that each of the `DIRECTIONS` leads to.

    That is the nearest one in that direction, or from the edge, one at the far side. On a board of
    square cells the cursor keeps to its row or column if it can. Every vertex can be reached.
    """
    points, cells = graph.positions, graph.cells
    far = 2 * float(points.max()) + 2
    aside_cost = 2 * far if cells and not cells.hexagonal else _ASIDE_COST
    moves = np.empty((len(graph), len(DIRECTIONS)), np.int64)
    for vertex, point in enumerate(points):
        for arrow, (x, y) in enumerate(DIRECTIONS.values()):
            along, aside = (points - point) @ (x, y), np.abs((points - point) @ (y, x))
            cost = np.where(along > 0, along, along + 2 * far) + aside_cost * aside
            cost[np.abs(along) < _LEVEL] = np.inf
            moves[vertex, arrow] = cost.argmin() if np.isfinite(cost.min()) else vertex
    if not nx.is_strongly_connected(nx.DiGraph(dict(enumerate(moves.tolist())))):
        from_left = np.lexsort((points[:, 1], points[:, 0]))  # then left and right visit them all
        moves[from_left, 2], moves[from_left, 3] = np.roll(from_left, 1), np.roll(from_left, -1)
    return moves


_PRESS_KEY = len(DIRECTIONS)
_REPEAT = 1 / 8  # seconds between the steps of an arrow that is held
_REPEATS_SKIPPED = 3  # at first, so that a tap is one step
_HOLD_SECONDS = 2  # more, for each further action of a key


@public
class Arrows(wiring.Component):
    """A cursor that arrow keys steer over a graph as it is laid out. An arrow repeats while held.

    The attribute `guide` says how to play, in sentences.

    Args:
        timebase: The design's `Timebase`.
        graph: Its `positions` say what lies in each direction.
        controls: For each control key, the `Action` of a tap, and then those of holds of 2, 4 and 6
            seconds.
        names: What the guide calls the key that presses, and then each control key.

    Ports:
        keys: In(5 + len(controls)). High while pressed: up, down, left, right, the key that
            presses, and the control keys.
        vertex: Out(index). Where the cursor is.
        commands: Out(command_signature).

    Raises:
        InputError: There is no control key, or not one name for each key but the arrows.
    """

    def __init__(
        self,
        timebase: Timebase,
        graph: Graph,
        *,
        controls: Sequence[Sequence[Action]],
        names: Sequence[str] | None = None,
    ) -> None:
        names = names or [f"button {key + 1}" for key in range(1 + len(controls))]
        if not controls or len(names) != 1 + len(controls):
            raise InputError("arrows need at least one control key, and a name for each other key")
        self.timebase, self._moves = timebase, arrow_moves(graph)
        self._holds = [
            Gesture((key,), _HOLD_SECONDS * rung, action)
            for key, actions in enumerate(controls)
            for rung, action in enumerate(actions)
        ]
        key_count, moves = _PRESS_KEY + len(names), self._moves.T.tolist()
        self.gestures = [
            *(Gesture((key,), 0, way, moves[key]) for key, way in enumerate(DIRECTIONS)),
            Gesture((_PRESS_KEY,), 0, Action.PRESS),
            *(hold.on(range(_PRESS_KEY + 1, key_count)) for hold in self._holds),
        ]
        self.instructions = [
            "The arrows move the cursor, and go on while one is held.",
            *(each.instruction([*DIRECTIONS, *names]) for each in self.gestures[_PRESS_KEY:]),
        ]
        self.guide = in_words(self.instructions)
        super().__init__(
            {
                "keys": In(key_count),
                "vertex": Out(index_width(len(graph))),
                "commands": Out(command_signature(len(graph))),
            }
        )

    def elaborate(self, platform: Any) -> Module:
        m, commands = Module(), self.commands
        m.submodules.debouncer = debouncer = Debouncer(self.timebase, len(self.keys))
        held, held_before = debouncer.pressed, Signal(_PRESS_KEY + 1)
        m.d.sync += held_before.eq(held)
        pushed = held[: len(held_before)] & ~held_before

        # A press acts as its key goes down, since the next arrow may come before it is let go.
        press_waits, presses = Signal(), Signal()
        m.d.comb += [
            debouncer.keys.eq(self.keys),
            presses.eq(press_waits & ~commands.valid),
            commands.payload.vertex.eq(self.vertex),
        ]
        m.d.sync += press_waits.eq(pushed[_PRESS_KEY] | (press_waits & ~presses))
        wait = commands.valid | press_waits
        made = recognized(m, self.timebase, self._holds, held[_PRESS_KEY + 1 :], wait=wait)
        offer_actions(m, commands, {Action.PRESS: presses, **made})
        self._steer(m, held[:_PRESS_KEY], pushed[:_PRESS_KEY], wait=wait)
        return m

    def _steer(self, m: Module, held: Value, pushed: Value, *, wait: Value) -> None:
        """Step the way of the latest arrow, but not while a press at the cursor has to `wait`."""
        direction, skipped = Signal(range(len(DIRECTIONS))), Signal(range(_REPEATS_SKIPPED + 1))
        wants_step, is_stepping = Signal(), Signal()  # the table takes a clock between the two
        m.submodules.moves = table = rom(len(self.vertex), self._moves.ravel().tolist())
        entry = table.read_port()
        m.d.comb += entry.addr.eq(Cat(direction, self.vertex))
        m.d.sync += is_stepping.eq(wants_step & ~wait & ~is_stepping)
        with m.If(is_stepping):
            m.d.sync += [self.vertex.eq(entry.data), wants_step.eq(0)]

        with m.If(pushed.any()):
            m.d.sync += [wants_step.eq(1), skipped.eq(0)]
            for arrow in range(len(DIRECTIONS)):
                with m.If(pushed[arrow]):
                    m.d.sync += direction.eq(arrow)
        with m.Elif(self.timebase.tick(_REPEAT) & held.bit_select(direction, 1)):
            with m.If(skipped == _REPEATS_SKIPPED):
                m.d.sync += wants_step.eq(1)
            with m.Else():
                m.d.sync += skipped.eq(skipped + 1)
