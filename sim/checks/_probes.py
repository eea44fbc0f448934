"""Directed tests that need runs of their own: the design's deals, a held button, and its scan."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import numpy as np

from ...model import LimitExceeded, Unsolvable
from ...model._internal import Vector, counted
from ..contracts._causes import as_state
from ..contracts._contracts import controls_of
from ..contracts._controls import CYCLES, Move, PlanPart
from ..contracts._paced import COUNTS_TWICE, CYCLES_A_FRAME
from ..contracts._specification import Specification
from ..simulators._simulation import Stopped
from ._judge import Judge, Run
from ._stimuli import one_by_one, presses_between

_DEAD_RESET = (
    "the reset does nothing: the lamps stay as the presses left them. If it is not meant to start "
    "a game, hold its port under [constants]"
)
# A fair deal of even one lamp repeats the old state 32 times only once in four thousand million.
_RESETS, _SLOW_RESETS = 32, 8
_WINS, _SLOW_WINS = 6, 2
_LONG_HOLD = 1100  # cycles


def first_state(spec: Specification, run: Run) -> Vector:
    """The start. Where the design chooses it, a run of the first reset finds it out."""
    if spec.start is not None:
        return spec.start
    state = _final_state(_judged(spec, [], run))
    return spec.circuit.start if state is None else state


def check_deals(spec: Specification, run: Run, judge: Judge) -> None:
    """Fail `judge` unless the states that the design deals are new games that can be won."""
    controls, scoreboard = controls_of(spec), judge.scoreboard
    deals, goal = [dealt for _, dealt in scoreboard.deals], spec.bus(spec.goal)
    if spec.start is None and controls.can_reset:
        resets = _deals_at_resets(spec, run)
        deals += [dealt for _, dealt in resets]
        # If no press changes a lamp, there is nothing for a reset to undo.
        if all(old == new for old, new in resets[1:]) and len({new for _, new in resets}) > 1:
            judge.fail(PlanPart.RESET, _DEAD_RESET)
    if spec.start is None and set(deals) == {goal} and not controls.can_load:
        judge.fail(PlanPart.DEAL, "every deal is already won")
    if spec.after_win == "deal":
        deals += (after_wins := _deals_after_wins(spec, run))
        played_on = spec.bus(spec.puzzle.apply(spec.goal, {spec.puzzle.vertices[0]: 1}))
        start = None if spec.start is None else spec.bus(spec.start)
        if set(after_wins) == {goal}:
            judge.fail(PlanPart.DEAL, "a press after a win deals no new game: it stays won")
        elif set(after_wins) == {played_on} and played_on != start:
            judge.fail(PlanPart.DEAL, "a press after a win deals no new game: it plays on")
    states = [scoreboard.digits(dealt) for dealt in deals]
    if bad := [digits for digits in states if _is_unsolvable(spec, as_state(digits))]:
        share = f"{len(bad):,} of the {counted(len(states), 'deal')} that were seen"
        judge.fail(PlanPart.DEAL, f"{share} cannot be solved, such as {bad[0]}")
    if deals:
        judge.accept(PlanPart.DEAL)


def held_button_note(spec: Specification, run: Run) -> str | None:
    """What to say if a button that is held for far longer than `hold` counts again."""
    if not spec.is_paced:
        return None
    longer = replace(spec, hold=max(4 * spec.hold, _LONG_HOLD), bounce=0)
    failure = _judged(longer, [controls_of(spec).pressing(spec.busiest_button)], run).failure
    if not (failure and failure.diagnosis.cause == COUNTS_TWICE):
        return None
    if spec.hold == 1:
        return "a held button repeats. That suits a strobe, but not a finger: for one, set hold"
    return f"a held button repeats, if it is held for {longer.hold:,} cycles"


def scan_cycles(spec: Specification, run: Run, limit: int) -> int | None:
    """At least how long a scanned display takes to show each row. None if it is over `limit`."""
    controls = controls_of(spec)
    frames = [controls.pins, *(frame for frame in controls.begin() if frame.get("rst"))]
    elapsed = [0] * len(frames)
    while elapsed[-1] < limit:
        cycles = min(elapsed[-1] // 4 + 1, CYCLES_A_FRAME)
        frames.append(controls.pins | {CYCLES: cycles})
        elapsed.append(elapsed[-1] + cycles)
    with suppress(Stopped):
        for cycles, outputs in zip(elapsed, run(frames), strict=True):
            if outputs["scanned"] == 1:
                return cycles
    return None


def _judged(spec: Specification, moves: list[Move], run: Run) -> Judge:
    moves = [controls_of(spec).beginning(), *moves]
    return Judge(spec).run(lambda: moves, run)


def _final_state(judge: Judge) -> Vector | None:
    lamps = judge.scoreboard.expected
    return None if lamps is None else as_state(judge.scoreboard.digits(lamps))


def _deals_at_resets(spec: Specification, run: Run) -> list[tuple[int | None, int]]:
    """The games are of uneven length, since many a deal depends on the time."""
    controls, random, moves = controls_of(spec), Random(0), []
    for _ in range(_SLOW_RESETS if spec.is_slow else _RESETS):
        buttons = random.choices(range(len(spec.puzzle)), k=random.choice((1, 1, 2, 3)))
        moves += [*map(controls.pressing, buttons), controls.resetting()]
    return _judged(spec, moves, run).scoreboard.deals


def _deals_after_wins(spec: Specification, run: Run) -> list[int]:
    """A deal must be seen before it can be solved, so each win takes one more run."""
    controls, start = controls_of(spec), first_state(spec, run)
    state: Vector | None = start
    moves: list[Move] = []
    deals = []
    for _ in range(_SLOW_WINS if spec.is_slow else _WINS):
        if state is None or (presses := presses_between(spec.puzzle, state, spec.goal)) is None:
            break
        buttons = one_by_one(presses)
        # The last press is on vertex 0, so a cursor is there whether or not a deal takes it home.
        first = [] if presses[0] else [0] * (spec.puzzle.colors - 1)
        moves += map(controls.pressing, [*first, *buttons[::-1], *first[:1], 0] if buttons else [0])
        if (state := _final_state(_judged(spec, moves, run))) is not None:
            deals.append(spec.bus(state))
            if np.array_equal(state, start):
                break
    return deals


def _is_unsolvable(spec: Specification, state: Vector) -> bool:
    try:
        with suppress(LimitExceeded):
            spec.puzzle.solve(state, spec.goal)
    except Unsolvable:
        return True
    return False
