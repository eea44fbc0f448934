"""The test plan: directed stimuli, and then constrained-random ones, all from one seed.

The plan is open loop. It never sees the design's outputs, so every simulator runs the same one.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random

import numpy as np

from ...hdl._internal import lamp_width
from ...model import InputError, LightsOut, LimitExceeded, Unsolvable
from ...model._internal import Vector
from ..contracts._contracts import controls_of
from ..contracts._controls import Frame, Move, PlanPart
from ..contracts._specification import Specification, board_shape

_RANDOM_PRESSES, _SLOW_RANDOM_PRESSES = 200, 20
# A long game outlasts a counter of eight bits, or of ten if that fits in so many clock cycles.
# Through a real debouncer it outlasts one of six.
_LONG_GAME_PRESSES, _LONG_GAME_CYCLES, _SLOW_LONG_GAME_PRESSES = (260, 1030), 100_000, 66
_ODD_MOVE_CHANCE = 0.125  # how often random play does something other than one press
_REPEAT_CHANCE = 0.125  # and how often it stays with a button, however many there are
_NEAR_WINS_BY_PRESSES = 64  # without a load, each near win takes a solution
_EDGE_TRIES, _EDGE_LAMPS = 40, 1000  # each try takes one too, so only on boards of this size


class Plan:
    """The moves of a check, the same every time.

    After power-up come loads, resets and corner cases; then every button; then with `long_game`
    many presses with no load or reset; then a game to the goal; then random play. The plan ends
    after exactly `press_count` presses, which by default is enough for all of that. `start` is what
    the first reset leaves, which a design may choose itself.
    """

    def __init__(
        self,
        spec: Specification,
        start: Vector,
        *,
        presses: int | None,
        seed: int,
        long_game: bool = False,
    ) -> None:
        self.spec, self.start, self.seed = spec, start, seed
        self._puzzle, self._random = spec.puzzle, np.random.default_rng(seed)
        self.controls = controls = controls_of(spec)
        self._script: list[Move] = []
        self._state = start.copy()  # the lamps at the end of the script
        self._ends_at_win = spec.after_win != "play"
        if self._ends_at_win and controls.can_load:  # a corner case may have loaded the goal
            self._restart()
        sweep = _sweep(self._puzzle, self._random)
        self._play(sweep)
        if presses is None or presses > len(sweep):
            if long_game:
                self._long_game(presses)
            self._win()
            if controls.can_reset and not controls.can_load:
                self._resets_after_presses()
        needed = sum(move.presses for move in self._script)
        extra = _SLOW_RANDOM_PRESSES if spec.is_slow else _RANDOM_PRESSES
        self.press_count = needed + extra if presses is None else presses

    def moves(self) -> Iterator[Move]:
        """Every move, from power-up on."""
        controls, random = self.controls, Random(self.seed)
        yield controls.beginning()
        if controls.can_load:
            yield from self._loads_and_reset(random)
        yield from controls.corner_cases(self.start)
        left = self.press_count
        for move in self._script:
            if not left:
                return
            yield move
            left -= move.presses
        yield from self._random_play(random, left)

    def _loads_and_reset(self, random: Random) -> Iterator[Move]:
        controls, colors = self.controls, self._puzzle.colors
        state = controls.random_state(random)
        for shift in range(colors):  # every lamp is loaded with every colour
            yield controls.loading((state + shift) % colors)
        if "won" in self.spec.outputs:
            yield from map(controls.loading, self._near_wins())
        yield controls.loading((self.start + 1) % colors)
        if controls.can_reset:
            yield controls.resetting()

    def _near_wins(self) -> Iterator[Vector]:
        """The goal with one lamp changed, for each bit of each lamp. None of them is a win."""
        puzzle, goal = self._puzzle, self.spec.goal
        for lamp in range(len(puzzle)):
            for bit in range(lamp_width(puzzle)):
                state = goal.copy()
                state[lamp] = (goal[lamp] + (1 << bit)) % puzzle.colors
                yield state

    def _lit_edges(self) -> Iterator[Vector]:
        """For each edge of the board, a solvable state that differs from the goal only there.

        One lamp alone is often unsolvable, so only these show a `won` that overlooks a row.
        """
        puzzle, goal, size = self._puzzle, self.spec.goal, len(self._puzzle)
        places = np.arange(size).reshape(board_shape(puzzle))
        edges = [places[0], places[-1], places[:, 0], places[:, -1]]
        for edge in edges if len(places) > 1 else [places[0, : size // 2], places[0, size // 2 :]]:
            for _ in range(_EDGE_TRIES if size <= _EDGE_LAMPS else 0):
                state = goal.copy()
                state[edge] = self._random.integers(puzzle.colors, size=len(edge))
                if (state != goal).any() and presses_between(puzzle, state, goal) is not None:
                    yield state
                    break

    def _long_game(self, presses: int | None) -> None:
        """Of a number of presses that is given, it takes half of those that nothing else needs."""
        count = int(np.clip(_LONG_GAME_CYCLES // self.spec.press_cycles, *_LONG_GAME_PRESSES))
        if self.spec.is_slow:  # the game began with a press of every button
            count = max(_SLOW_LONG_GAME_PRESSES - len(self._puzzle), 0)
        if presses is not None:
            count = max(presses - _RANDOM_PRESSES - 4 * len(self._puzzle), 0) // 2
        self._play(self._random.integers(len(self._puzzle), size=count).tolist())

    def _win(self) -> None:
        """Deal, by a load or by presses, and play to the goal. Some starts cannot reach it."""
        puzzle, goal, watches = self._puzzle, self.spec.goal, "won" in self.spec.outputs
        scramble = self._random.integers(puzzle.colors, size=len(puzzle))
        if self.controls.can_load:
            self._load(puzzle.apply(goal, scramble))
        else:
            self._play(self._shuffled(scramble))
            count = _NEAR_WINS_BY_PRESSES if watches and not self.spec.is_slow else 0
            for near_win in [
                *islice(self._near_wins(), count),
                *(self._lit_edges() if watches else ()),
            ]:
                if (presses := presses_between(puzzle, self._state, near_win)) is not None:
                    self._play(self._shuffled(presses))
        solution = presses_between(puzzle, self._state, goal)
        if solution is None and self.controls.can_load:  # too large to solve, but not to undo
            solution = -scramble % puzzle.colors
        if solution is None:
            return
        self._play(self._shuffled(solution), PlanPart.WIN)
        if not self._ends_at_win:
            if watches and (wait := self.controls.waiting()):  # `won` may be a cycle late
                self._script.append(wait)
            # From the goal and back to it: by every button, if there is a `won` to watch.
            count = len(puzzle) if watches and not self.spec.is_slow else 1
            self._play(np.repeat(np.arange(count), puzzle.colors).tolist(), PlanPart.WIN)

    def _resets_after_presses(self) -> None:
        """Resets, until each lamp that can change has been away from the start before one."""
        puzzle, controls = self._puzzle, self.controls
        self._script.append(controls.resetting())
        waiting = [lamp for lamp in range(len(puzzle)) if len(puzzle.buttons_of(lamp))]
        while waiting:
            advances, presses = np.zeros(len(puzzle), np.int64), []
            for lamp in waiting:
                if not advances[lamp] % puzzle.colors:
                    button = int(puzzle.buttons_of(lamp)[0])
                    advances[puzzle.lamps_of(button)] += 1
                    presses.append(controls.pressing(button))
            self._script += [*presses, controls.resetting()]
            if contested := controls.resetting_during_press():
                self._script += [*presses, contested]
            waiting = [lamp for lamp in waiting if not advances[lamp] % puzzle.colors]

    def _play(self, buttons: list[int], part: PlanPart = PlanPart.PRESS) -> None:
        """Press these buttons. Where a win ends the game, one that would win early waits a turn."""
        waiting = deque(buttons)
        while waiting:
            if self._ends_at_win and self._wins(waiting[0]):
                waiting.rotate(-1)
            button = waiting.popleft()
            is_over = self._ends_at_win and self._wins(button)
            self._script.append(self.controls.pressing(button, part))
            self._advance(self._state, button)
            if is_over:
                tries_all = self.spec.after_win == "freeze" and not self.spec.is_slow
                for each in range(len(self._puzzle) if tries_all and part is PlanPart.WIN else 1):
                    self._script.append(self.controls.pressing(each, PlanPart.WIN))
                self._restart()

    def _wins(self, button: int) -> bool:
        return np.array_equal(self._advance(self._state.copy(), button), self.spec.goal)

    def _advance(self, state: Vector, button: int) -> Vector:
        lamps = self._puzzle.lamps_of(button)
        state[lamps] = (state[lamps] + 1) % self._puzzle.colors
        return state

    def _restart(self) -> None:
        """Leave a won game, as well as the design allows."""
        if self.controls.can_load:
            self._load((self.spec.goal + 1) % self._puzzle.colors)
            return
        if self.controls.can_reset:
            self._script.append(self.controls.resetting())
        self._state = self.start.copy()

    def _load(self, state: Vector) -> None:
        self._script.append(self.controls.loading(state))
        self._state = state.copy()

    def _shuffled(self, presses: Vector) -> list[int]:
        return list(map(int, self._random.permutation(one_by_one(presses))))

    def _random_play(self, random: Random, presses: int) -> Iterator[Move]:
        controls, left, button = self.controls, presses, None
        while left:
            if random.random() > _REPEAT_CHANCE or button is None:
                button, part = random.randrange(len(self._puzzle)), PlanPart.PRESS
            else:
                part = PlanPart.REPEAT
            # The first move is always a press, which a won game must still take.
            is_odd = 1 < left < presses and random.random() < _ODD_MOVE_CHANCE
            if is_odd and (odd := controls.odd_move(random)):
                yield odd
                left -= odd.presses
                if odd.presses:
                    continue
            yield controls.pressing(button, part)
            left -= 1


def played(spec: Specification, moves: Iterable[Move]) -> Iterator[tuple[Move, list[Frame]]]:
    """Each move of one run, with its frames."""
    controls = controls_of(spec)
    return ((move, move.play(controls)) for move in moves)


def frames_of(spec: Specification, moves: Iterable[Move]) -> Iterator[Frame]:
    """The frames of one run."""
    return (frame for _, frames in played(spec, moves) for frame in frames)


def check_plan_options(presses: int | None, seed: int) -> None:
    """Refuse what no plan can take."""
    if seed < 0 or (presses or 0) < 0:
        raise InputError(f"the {'seed' if seed < 0 else 'number of presses'} must be 0 or more")


def moves_between(spec: Specification, start: Vector, state: Vector) -> list[Move] | None:
    """A load of a state, or else the presses from the start to it. None if no way is known."""
    controls = controls_of(spec)
    if controls.can_load:
        return [controls.loading(state)]
    presses = presses_between(spec.puzzle, start, state)
    return None if presses is None else list(map(controls.pressing, one_by_one(presses)))


def one_by_one(presses: Vector) -> list[int]:
    """Each button in order, as often as it is pressed."""
    return list(map(int, np.repeat(np.arange(len(presses)), presses)))


def presses_between(puzzle: LightsOut, state: Vector, goal: Vector) -> Vector | None:
    """How often to press each button. None if that cannot be done, or is too large to work out."""
    try:
        return puzzle.solve(state, goal).presses
    except (Unsolvable, LimitExceeded):
        return None


def _sweep(puzzle: LightsOut, random: np.random.Generator) -> list[int]:
    """Every button, and then more until each lamp that can change has been through every colour."""
    order = random.permutation(len(puzzle)).tolist()
    advances = np.zeros(len(puzzle), int)
    presses = []
    for again in range(puzzle.colors):
        for button in order:
            lamps = puzzle.lamps_of(button)
            if not again or (advances[lamps] < puzzle.colors).any():
                advances[lamps] += 1
                presses.append(button)
    return presses
