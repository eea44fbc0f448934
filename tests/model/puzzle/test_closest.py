import numpy as np
import pytest

from lights_out import model
from lights_out.model.linear.lightest import _closest

from .brute_force import effects, puzzle_on, random_puzzles

# Settings under which small puzzles take each way that is meant for large ones.
METHODS = {
    "default": {},
    "image": {"_MAX_CHECKS": 0},
    "image of each part": {"_MAX_CHECKS": 0, "_SMALL_IMAGE": 0},
    "shells": {"_suits_checks": lambda *_: True},
    "few shells": {"_suits_checks": lambda *_: True, "MAX_SUMS": 40},
    "solutions": {"_suits_checks": lambda *_: True, "MAX_SUMS": 0},
    "supports": {"MANY_COLOURS": 0},
}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("colors", [2, 3, 4, 6])
def test_the_closest_state_has_as_few_wrong_lamps_as_brute_force_finds(colors, method, monkeypatch):
    for name, value in METHODS[method].items():
        monkeypatch.setattr(_closest, name, value)
    random = np.random.default_rng(colors)
    for puzzle in random_puzzles(20, colors):
        start, goal = random.integers(colors, size=(2, len(puzzle)))
        least = ((start + effects(puzzle)[1]) % colors != goal).sum(axis=1).min()
        closest = puzzle.closest(start, goal)
        assert (closest.wrong_count, closest.lower_bound, closest.optimal) == (least, least, True)
        assert np.array_equal(puzzle.apply(start, closest.presses), closest.reached)
        assert (closest.reached != goal).sum() == least


@pytest.mark.parametrize(
    ("source", "colors", "lamps"),
    [
        ("grid:39x39", 2, 3),
        ("grid:99x99", 2, 2),
        ("grid:26x26", 3, 2),
        ("grid:5x5", 2**31 - 1, 1),
        ("torus:96x96", 2, 1),  # with too many checks for the shells
    ],
)
def test_a_deal_with_some_lamps_changed_is_no_further_than_those(source, colors, lamps):
    puzzle = puzzle_on(source, colors=colors)
    start = puzzle.deal(seed=1)
    changed = np.random.default_rng(1).choice(len(puzzle), lamps, replace=False)
    start[changed] = (start[changed] + 1) % colors
    closest = puzzle.closest(start)
    assert closest.optimal
    assert (
        0 < closest.wrong_count == np.count_nonzero(puzzle.apply(start, closest.presses)) <= lamps
    )


@pytest.mark.parametrize("source", ["hypercube:9", "grid:79x79"])
@pytest.mark.parametrize("timeout", [0, 0.2])
def test_a_timeout_gives_a_state_that_is_reached_but_no_claim(source, timeout):
    puzzle = puzzle_on(source)
    start = np.random.default_rng(0).integers(2, size=len(puzzle))
    closest = puzzle.closest(start, timeout=timeout)
    assert not closest.optimal
    assert (
        0 < closest.lower_bound < closest.wrong_count == puzzle.apply(start, closest.presses).sum()
    )


def test_a_solvable_start_reaches_the_goal():
    closest = model.load_puzzle("grid:5x5").closest([1] * 25)
    assert (closest.wrong_count, closest.optimal, closest.reached.any()) == (0, True, False)
