"""A player's fingers: contacts that bounce, worked by the gestures that a build's guide gives."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from random import Random

import numpy as np

from ...boards._internal import FittedPart
from ...hdl import Action
from ...hdl._internal import Gesture
from ...model._internal import Vector
from ..contracts._specification import DIRECTIONS
from ._bench import Bench
from ._device import Keys

BOUNCE = 0.002  # seconds
_CHATTERS = 20
_LEAST_REST = 0.024  # three looks of a debouncer: about the quickest that anyone taps
_HOLD_MARGIN = 0.2  # a hold lasts this much longer than the least that counts


def bouncing(before: int, after: int, seconds: float, noise: Random) -> list[tuple[int, float]]:
    """Contacts that chatter on their way from `before` to `after`, as (levels, for how long)."""
    changing = before ^ after
    masks = (noise.getrandbits(changing.bit_length()) for _ in range(_CHATTERS))
    return [(before ^ (changing & mask), seconds / _CHATTERS) for mask in masks]


class Fingers:
    """Works some contacts, and tells `on_change` which are closed, as a bit for each.

    After each change they rest for 24 ms, or for `rest` seconds if that is longer.
    """

    def __init__(self, bench: Bench, on_change: Callable[[int], None], *, rest: float = 0) -> None:
        self._bench, self._on_change, self._rest = bench, on_change, max(rest, _LEAST_REST)
        self._closed = 0
        on_change(0)

    def throw(self, keys: Iterable[int]) -> None:
        """Close those of these contacts that are open, and open the others."""
        after = self._closed ^ sum(1 << key for key in keys)
        for closed, seconds in bouncing(self._closed, after, BOUNCE, self._bench.random):
            self._on_change(closed)
            self._bench.wait(seconds)
        self._closed = after
        self._on_change(after)
        self._bench.wait(self._rest)

    def tap(self, keys: Sequence[int], *, hold: float = 0) -> None:
        """Press keys together, keep them down for `hold` seconds more, and let them go."""
        self.throw(keys)
        self._bench.wait(hold)
        self.throw(keys)

    def make(self, gesture: Gesture) -> None:
        """Tap or hold a gesture's buttons, for no longer than the guide says."""
        self.tap(gesture.buttons, hold=min(gesture.least_seconds + _HOLD_MARGIN, gesture.seconds))


def guide_gestures(bench: Bench, fitted: FittedPart) -> list[Gesture]:
    """The gestures of a part's guide, with each move leading where its words say.

    Off a grid of squares, "up" has no one meaning, so there the part's own table is taken.
    """
    vertices, cells = np.arange(len(fitted.puzzle)), fitted.puzzle.graph.cells
    ways: dict[Hashable, Vector] = {
        "to the next lamp": np.roll(vertices, -1),
        "to the previous lamp": np.roll(vertices, 1),
    }
    if fitted.columns and cells and not cells.hexagonal:
        grid = vertices.reshape(-1, fitted.columns)
        for way, (down, right) in DIRECTIONS.items():
            ways[way] = np.roll(grid, (-down, -right), axis=(0, 1)).ravel()
    return [
        each._replace(leads_to=ways[each.effect].tolist()) if each.effect in ways else each
        for each in fitted.component(bench.clock_hz).gestures
    ]


class GestureKeys(Keys):
    """Keys that are worked by the quickest gesture for each effect.

    A cursor starts at vertex 0, and takes the route of fewest taps, by breadth-first search.
    """

    def __init__(self, fingers: Fingers, gestures: Sequence[Gesture]) -> None:
        self._fingers, self._moves = fingers, [each for each in gestures if each.leads_to]
        slowest_first = sorted(gestures, key=lambda each: -each.seconds)
        self._gestures = {each.effect: each for each in slowest_first}
        self.actions = {act if isinstance(act, Action) else Action.PRESS for act in self._gestures}
        self.has_cursor = bool(self._moves)

    def press(self, vertex: int) -> None:
        if self.has_cursor:
            self._steer_to(vertex)
        self._fingers.make(self._gestures[Action.PRESS if self.has_cursor else vertex])

    def control(self, action: Action) -> None:
        self._fingers.make(self._gestures[action])

    def wander(self) -> Iterator[int]:
        for move in self._moves:
            starts = [vertex for vertex, reached in enumerate(move.leads_to) if reached != vertex]
            if starts:  # on a path, up and down lead nowhere
                self._steer_to(self.cursor if self.cursor in starts else starts[0])
                self._step(move)
                yield self.cursor

    def _steer_to(self, end: int) -> None:
        routes, waiting = {self.cursor: list[Gesture]()}, deque([self.cursor])
        while end not in routes:
            vertex = waiting.popleft()
            for move in self._moves:
                if (reached := move.leads_to[vertex]) not in routes:
                    routes[reached] = [*routes[vertex], move]
                    waiting.append(reached)
        for move in routes[end]:
            self._step(move)

    def _step(self, move: Gesture) -> None:
        self._fingers.make(move)
        self.cursor = move.leads_to[self.cursor]
