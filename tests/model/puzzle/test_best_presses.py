"""Costs, all the shortest solutions, and solutions counted by their presses."""

import math

import numpy as np
import pytest

from lights_out import model
from lights_out.model.linear import _coset
from lights_out.model.linear.lightest import _enumeration, _fewest_presses, _walsh_hadamard

from .brute_force import effects, random_puzzle, random_puzzles


def solutions_of(puzzle, start):
    presses, changes = effects(puzzle)
    return presses[~((start + changes) % puzzle.colors).any(axis=1)]


@pytest.fixture(params=["small", "large"])
def way(request, monkeypatch):
    """Small cosets take the way of large ones too."""
    if request.param == "large":
        monkeypatch.setattr(_coset, "_TINY_ENTRIES", 0)
        monkeypatch.setattr(_fewest_presses, "_WEIGHING_SECONDS", 0)
        monkeypatch.setattr(_enumeration, "_QUICK_SECONDS", 0)
        monkeypatch.setattr(_walsh_hadamard, "_BLOCK", 8)


@pytest.mark.usefixtures("way")
@pytest.mark.parametrize("colors", [2, 3, 4, 6])
def test_the_cheapest_presses_are_those_of_brute_force(colors):
    random = np.random.default_rng(colors)
    for seed, puzzle in enumerate(random_puzzles(12, colors)):
        start, size = puzzle.deal(seed=seed), puzzle.matrix.shape[1]
        whole = random.integers(4, size=size)
        for costs in whole, whole / 10, random.integers(10**9, size=size), random.random(size):
            found = puzzle.solve(start, minimal=True, costs=costs)
            assert not puzzle.apply(start, found.presses).any()
            assert found.optimal
            assert found.lower_bound == found.cost == found.presses @ costs
            assert found.cost == pytest.approx(
                (solutions_of(puzzle, start) @ costs).min(), rel=1e-12
            )


@pytest.mark.slow
def test_equal_costs_give_the_published_fewest_presses_among_billions_of_solutions():
    found = model.load_puzzle("grid:39x39").solve([1] * 39**2, costs=[2.5] * 39**2)
    assert (found.count, found.cost, found.optimal) == (561, 561 * 2.5, True)


def test_a_button_that_a_mapping_leaves_out_costs_one():
    board = model.Switchboard({"left": "ab", "right": "bc", "ends": "ac"})
    assert board.solve({"a", "c"}, costs={"ends": 3}).presses.tolist() == [1, 1, 0]


def test_a_timeout_gives_costly_presses_and_a_true_bound():
    puzzle, random = model.load_puzzle("hypercube:9"), np.random.default_rng(0)
    presses, costs = random.integers(2, size=512), random.random(512)
    found = puzzle.solve({}, puzzle.apply({}, presses), costs=costs, timeout=0.2)
    assert not found.optimal
    assert found.lower_bound < min(found.cost, presses @ costs)


@pytest.mark.parametrize(
    ("costs", "words"),
    [
        ([1, 2], "2 costs, but 3 buttons"),
        ([1, -2, 1], "button 1 costs -2"),
        ([1, 1, math.nan], "button 2 costs nan"),
        ([math.inf, 1, 1], "finite"),
        (["1", "2", "3"], "must be numbers"),
        ({7: 1}, "no vertex 7"),
        ([2**53, 1, 1], "larger unit"),
    ],
)
def test_bad_costs_are_refused_with_their_cause(costs, words):
    with pytest.raises(model.InputError, match=words):
        model.load_puzzle("path:3").solve([1, 1, 1], costs=costs)


@pytest.mark.usefixtures("way")
@pytest.mark.parametrize("colors", [2, 3, 4, 6, 7])
def test_solutions_are_counted_and_listed_as_brute_force_does(colors):
    random = np.random.default_rng(colors)
    for seed in range(25):
        puzzle = random_puzzle(seed, colors)
        start = puzzle.deal(seed=seed) if seed % 5 else random.integers(colors, size=len(puzzle))
        expected, solutions = solutions_of(puzzle, start), puzzle.solutions(start)
        counts = expected.sum(axis=1)
        assert solutions.distribution() == np.bincount(counts).tolist()
        shortest = expected[counts == counts.min(initial=10**6)]
        assert [each.tolist() for each in solutions.minimal()] == shortest.tolist()
        assert np.array(solutions).shape == expected.shape
        assert np.array(solutions).tolist() == [each.tolist() for each in solutions]


@pytest.mark.parametrize(("side", "shortest", "presses"), [(19, 28, 141), (30, 4, 376)])
def test_all_on_has_as_many_shortest_solutions_as_a_plain_enumeration_finds(
    side, shortest, presses
):
    solutions = model.load_puzzle(f"grid:{side}x{side}").solutions([1] * side**2)
    counts = solutions.distribution()
    assert (counts[: presses + 1], sum(counts)) == ([0] * presses + [shortest], solutions.count)
    assert [each.sum() for each in solutions.minimal()] == [presses] * shortest


def test_solutions_that_are_far_too_many_to_count_or_to_hold_are_refused():
    solutions = model.load_puzzle("grid:61x61").solutions([1] * 61**2)
    for too_many in solutions.distribution, lambda: np.array(solutions):
        with pytest.raises(model.LimitExceeded):
            too_many()


def test_each_button_of_a_complete_graph_is_a_shortest_solution():
    solutions = model.load_puzzle("complete:300").solutions([1] * 300)
    assert np.array_equal(solutions.minimal(), np.eye(300)[::-1])
    assert solutions.distribution() == [count % 2 * math.comb(300, count) for count in range(300)]


@pytest.mark.parametrize("colors", [2, 3, 4, 6])
def test_the_trellis_counts_the_solutions_as_brute_force_does(colors, monkeypatch):
    monkeypatch.setattr(_enumeration, "_trellis_seconds", lambda coset: 0)
    for puzzle in random_puzzles(15, colors):
        presses, changes = effects(puzzle)
        expected = np.bincount(presses[(changes == changes[-1]).all(axis=1)].sum(axis=1))
        assert puzzle.solutions({}, changes[-1]).distribution() == expected.tolist()


def test_too_many_shortest_solutions_are_refused():
    edges = model.load_puzzle([(2 * i, 2 * i + 1) for i in range(60)])
    assert edges.solutions([1] * 120).distribution() == [0] * 60 + [2**60]
    with pytest.raises(model.LimitExceeded, match="too many to list"):
        edges.solutions([1] * 120).minimal()
