import itertools
from collections import Counter

import networkx as nx
import numpy as np
import pytest

from lights_out import model


def fewest_by_class(puzzle, goal=None):
    """By brute force: a function that gives a state's class, and each class's fewest presses."""
    graph, goal = puzzle.graph.to_networkx(), puzzle.state(goal or {})
    places = [
        [puzzle.graph.index(image[vertex]) for vertex in puzzle.vertices]
        for image in nx.vf2pp_all_isomorphisms(graph, graph)
    ]
    places = np.array([each for each in places if (goal[each] == goal).all()])

    def class_of(state):
        return min(map(tuple, state[places].tolist()))

    fewest, matrix = {}, puzzle.matrix
    for presses in sorted(itertools.product(range(puzzle.colors), repeat=len(puzzle)), key=sum):
        fewest.setdefault(class_of((goal - matrix @ presses) % puzzle.colors), sum(presses))
    return class_of, fewest


@pytest.mark.parametrize(
    ("graph", "colors", "goal"),
    [("grid:3x3", 2, None), ("grid:2x5", 2, {0: 1}), ("petersen", 2, None), ("cycle:6", 3, None)],
)
def test_every_level_that_exists_can_be_had_and_no_more(graph, colors, goal):
    puzzle = model.load_puzzle(graph, colors=colors)
    class_of, fewest = fewest_by_class(puzzle, goal)
    total, span = len(fewest) - 1, (1, max(fewest.values()))
    pack = model.make_pack(puzzle, total, span, goal=goal)
    classes = [class_of(start) for start in pack.starts]
    assert len(set(classes)) == total
    assert [fewest[each] for each in classes] == sorted(fewest.values())[1:]
    with pytest.raises(model.InputError, match=f"has only {total} levels"):
        model.make_pack(puzzle, total + 1, span, goal=goal)


def test_a_thousand_levels_of_the_5x5_are_spread_up_to_the_hardest():
    puzzle = model.load_puzzle("grid:5x5")
    pack = model.make_pack(puzzle, 1000, (1, 15), seed=3)
    counts = [puzzle.solve(start, minimal=True).count for start in pack.starts]
    assert counts == sorted(counts)
    shares = Counter(counts)
    assert (shares[1], shares[2]) == (6, 49)  # one cell and two, by Burnside's lemma
    assert {shares[count] for count in range(3, 16)} == {72, 73}
    assert pack.titles[-1] == "Level 1000: 15 presses"


def test_the_seed_decides_the_pack():
    def text(seed):
        return model.make_pack(model.load_puzzle("grid:4x4"), 12, (2, 7), seed=seed).text()

    assert text(1) == text(1) != text(2)


def test_a_range_past_the_hardest_state_ends_there_or_is_refused():
    puzzle = model.load_puzzle("grid:4x4")
    with pytest.warns(model.InputWarning, match="more than 7 presses"):
        assert model.make_pack(puzzle, 2, (5, 99)).titles[1] == "Level 2: 7 presses"
    with pytest.raises(model.InputError, match="more than 7 presses"):
        model.make_pack(puzzle, 1, 8)


@pytest.mark.parametrize(
    ("count", "presses"), [(0, 3), (1, 0), (1, (4, 3)), (1.5, 3), (1, "3-4"), (10**9, 3)]
)
def test_wrong_arguments_are_refused(count, presses):
    with pytest.raises(model.InputError):
        model.make_pack(model.load_puzzle("grid:3x3"), count, presses)


def test_a_grade_too_large_to_list_is_searched_and_a_shortfall_is_no_proof(monkeypatch):
    monkeypatch.setattr("lights_out.model.play._pack_maker._MOST_LISTED", 0)
    puzzle = model.load_puzzle("grid:3x3")
    exist = Counter(fewest_by_class(puzzle)[1].values())[4]
    with pytest.raises(model.LimitExceeded, match=f"a search .* found only {exist} levels"):
        model.make_pack(puzzle, exist + 1, 4)
