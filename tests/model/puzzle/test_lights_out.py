"""The puzzle's interface, and sections 1 and 2 of "Lights Out on graphs"."""

import pickle

import galois
import networkx as nx
import numpy as np
import pytest
import scipy.sparse

from lights_out import model

from .brute_force import (
    adjacency,
    all_vectors,
    as_set,
    certifies,
    distances,
    effects,
    puzzle_on,
    random_puzzle,
    reachable,
    small_graphs,
)

COLORS = [2, 3, 4, 6, 8, 12]


def test_a_press_adds_its_column_of_a_plus_i_in_any_order():
    for graph in small_graphs(4):
        puzzle, size = model.LightsOut(graph), len(graph)
        assert np.array_equal(puzzle.matrix, adjacency(graph) + np.eye(size))
        for presses in all_vectors(size):
            state = np.zeros(size, int)
            for vertex in reversed(np.flatnonzero(presses)):
                state[[vertex, *graph[vertex]]] ^= 1
            assert np.array_equal(puzzle.apply({}, presses), state)
            assert np.array_equal(puzzle.apply({}, presses + 2), state)


def test_the_image_is_what_is_orthogonal_to_the_adjoint_s_kernel():
    """Proposition 3, on every 3×3 matrix."""
    states = all_vectors(3)
    for entries in all_vectors(9):
        puzzle = model.LightsOut.from_matrix(entries.reshape(3, 3))
        orthogonal = ~(states @ puzzle.invariant_matrix.T % 2).any(axis=1)
        assert as_set(states[orthogonal]) == reachable(puzzle)


def test_the_invariant_separates_the_classes_of_every_small_graph():
    """Theorem 4, and the remark that there are 2^(n-r) classes."""
    for graph in small_graphs(5):
        puzzle = model.LightsOut(graph)
        image, states = reachable(puzzle), all_vectors(len(graph))
        invariants = [puzzle.invariant(state) for state in states]
        for first, one in zip(states, invariants, strict=True):
            for second, other in zip(states, invariants, strict=True):
                assert (one == other) == (tuple(first ^ second) in image)
        assert len(set(invariants)) == puzzle.class_count == 2**puzzle.nullity


@pytest.mark.parametrize("colors", COLORS)
def test_the_invariant_and_the_class_count_hold_for_any_colours(colors):
    for seed in range(24):
        puzzle = random_puzzle(seed, colors, most_states=300)
        image, states = reachable(puzzle), all_vectors(len(puzzle), colors)
        other = states[seed % len(states)]
        for state in states:
            connected = tuple((other - state) % colors) in image
            assert (puzzle.invariant(state) == puzzle.invariant(other)) == connected
            assert puzzle.equivalent(state, other) == connected
            assert puzzle.invariant(state) == tuple(puzzle.invariant_matrix @ state % colors)
        assert puzzle.class_count * len(image) == len(states)


@pytest.mark.parametrize("colors", COLORS)
def test_solutions_certificates_and_fewest_presses_match_brute_force(colors):
    for seed in range(40):
        puzzle = random_puzzle(seed, colors)
        presses, changes = effects(puzzle)
        start, goal = np.random.default_rng(seed).integers(colors, size=(2, len(puzzle)))
        for first in start, puzzle.deal(goal=goal, seed=seed):
            expected = presses[(changes == (goal - first) % colors).all(axis=1)]
            solutions = puzzle.solutions(first, goal)
            assert sorted(x.tolist() for x in solutions) == expected.tolist()
            assert solutions.count == len(expected)
            assert (presses[-1] in solutions) == (tuple(presses[-1]) in as_set(expected))
            if not len(expected):
                with pytest.raises(model.Unsolvable) as unsolvable:
                    puzzle.solve(first, goal)
                assert certifies(puzzle, unsolvable.value.certificate, goal - first)
                continue
            fewest = expected.sum(axis=1).min()
            quick, best = puzzle.solve(first, goal), puzzle.solve(first, goal, minimal=True)
            assert as_set([quick.presses, best.presses]) <= as_set(expected)
            assert (best.count, best.lower_bound, best.optimal) == (fewest, fewest, True)
            assert quick.lower_bound <= fewest
            assert quick.count == fewest or not quick.optimal


def test_a_timeout_gives_a_solution_and_a_true_bound_but_no_claim():
    puzzle = puzzle_on("grid:123x123")  # 2^80 solutions
    start = puzzle.deal(seed=1)
    solution = puzzle.solve(start, minimal=True, timeout=0)
    assert not puzzle.apply(start, solution.presses).any()
    assert not solution.optimal
    assert 0 < solution.lower_bound < solution.count


def test_solutions_are_listed_lazily():
    solutions = puzzle_on("complete:200").solutions([1] * 200)
    assert solutions.count == 2**199
    assert next(iter(solutions)).sum() % 2 == 1


@pytest.mark.parametrize("colors", [2**31 - 1, 2**31 - 2, 2**31])
def test_two_thousand_million_colours_do_not_overflow(colors):
    puzzle = puzzle_on("grid:5x5", colors=colors)
    start = puzzle.deal(seed=1)
    presses = puzzle.solve(start).presses
    assert not ((start + puzzle.matrix.astype(object) @ presses) % colors).any()


@pytest.mark.parametrize("colors", [2, 3, 4, 6])
def test_a_deal_needs_exactly_the_presses_asked_for_or_is_refused(colors):
    for seed in range(12):
        puzzle = random_puzzle(seed, colors, most_states=300)
        fewest, goal = distances(puzzle), puzzle.deal(seed=seed)
        farthest = max(fewest.values())
        for count in range(farthest + 1):
            start = puzzle.deal(goal=goal, presses=count, seed=seed)
            assert fewest[tuple((goal - start) % colors)] == count
        with pytest.raises(model.InputError, match=f"no state .* needs {farthest + 1} presses"):
            puzzle.deal(presses=farthest + 1)


def test_the_hardest_5x5_deals_are_found_and_harder_ones_refused():
    puzzle = puzzle_on("grid:5x5")
    assert puzzle.solve(puzzle.deal(presses=15, seed=0), minimal=True).count == 15
    with pytest.raises(model.InputError, match="needs 16 presses"):
        puzzle.deal(presses=16)


def test_a_search_for_a_deal_stops_at_its_timeout():
    with pytest.raises(model.LimitExceeded, match="found no deal"):
        puzzle_on("grid:9x9").deal(presses=40, timeout=0)


def test_random_deals_cover_the_solvable_states_evenly():
    puzzle = puzzle_on("cycle:3", colors=4, broken=[0])
    deals = [tuple(puzzle.deal(seed=seed)) for seed in range(100 * len(reachable(puzzle)))]
    assert set(deals) == reachable(puzzle)
    assert all(60 < deals.count(state) < 140 for state in set(deals))


def test_a_vector_may_be_a_list_a_grid_a_mapping_or_a_set():
    puzzle = puzzle_on("grid:2x2")
    for lamps in [0, 1, 1, 0], [[0, 1], [1, 0]], np.array([0.0, 1, 1, 0]), {1: 1, 2: True}, {1, 2}:
        assert puzzle.state(lamps).tolist() == [0, 1, 1, 0]
    named = model.LightsOut(nx.Graph([("b", "a"), ("a", (1, 2))]))
    assert named.vertices == ("b", "a", (1, 2))
    assert named.apply({"b": 1}, {(1, 2): 1}).tolist() == [1, 1, 1]


@pytest.mark.parametrize(
    ("lamps", "message"),
    [
        ([1, 1], "has 2 values, but the graph has 3 vertices"),
        ([0, 2, 0], "has 2 at vertex 1, but the colours are 0 to 1"),
        ([0, -1, 0], "has -1 at vertex 1"),
        ([0, 0.5, 0], "whole numbers"),
        ([0, 2**70, 0], "whole numbers"),
        ("010", "is text: .* parse_state"),
        ({7: 1}, "no vertex 7"),
    ],
)
def test_a_wrong_state_is_refused(lamps, message):
    with pytest.raises(model.InputError, match=message):
        puzzle_on("path:3").solve(lamps)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"colors": 1}, "2 or more"),
        ({"colors": 2.5}, "whole number"),
        ({"colors": 2**31 + 1}, "at most 2,147,483,648"),
        ({"rule": "clasic"}, "did you mean classic"),
        ({"broken": [9]}, "no vertex 9"),
    ],
)
def test_a_wrong_option_is_refused(options, message):
    with pytest.raises(model.InputError, match=message):
        puzzle_on("path:3", **options)


@pytest.mark.parametrize("form", [list, np.array, np.int8, np.float64, scipy.sparse.coo_array])
def test_a_matrix_s_columns_are_its_buttons(form):
    puzzle = model.LightsOut.from_matrix(form([[1, -1], [0, 7]]), colors=5)
    assert puzzle.apply({}, {1: 1}).tolist() == [4, 2]
    assert puzzle.solve([1, 3]).presses.tolist() == [0, 1]
    assert list(puzzle.graph.edges()) == [(1, 0)]


@pytest.mark.parametrize("matrix", [[], [[1, 0]], [[1, 0], [1]], [[0.5]], np.ones((2, 2, 2), int)])
def test_a_matrix_must_be_square_and_whole(matrix):
    with pytest.raises(model.InputError, match="the matrix must"):
        model.LightsOut.from_matrix(matrix)


def test_a_puzzle_does_not_change_with_the_arrays_that_go_in_and_out():
    matrix = np.eye(2, dtype=np.uint8)
    puzzle = model.LightsOut.from_matrix(matrix)
    matrix[0, 1] = puzzle.matrix[1, 0] = puzzle.lamps_of(0)[0] = 1
    assert puzzle.matrix.tolist() == [[1, 0], [0, 1]]


def test_a_puzzle_and_its_refusal_survive_pickling():
    puzzle = puzzle_on("path:2")
    with pytest.raises(model.Unsolvable) as unsolvable:
        puzzle.solve([1, 0])
    assert pickle.loads(pickle.dumps(unsolvable.value)).certificate.tolist() == [1, 1]
    assert pickle.loads(pickle.dumps(puzzle)).solve([1, 1]).count == 1


def test_matrices_convert_to_galois_arrays_for_prime_colours():
    puzzle = puzzle_on("grid:5x5")
    assert type(puzzle.to_galois()) is galois.GF2
    assert np.linalg.matrix_rank(puzzle.to_galois()) == 23
    assert puzzle.to_galois(puzzle.invariant_matrix).shape == (2, 25)
    with pytest.raises(model.InputError, match="needs a prime"):
        puzzle_on("grid:5x5", colors=4).to_galois()


@pytest.mark.parametrize("broken", ["ab", 1, [True, False], np.array([False, True])])
def test_broken_buttons_that_are_no_list_of_vertices_are_refused(broken):
    with pytest.raises(model.InputError, match="a list of vertices"):
        model.LightsOut(nx.path_graph(["a", "b", "ab", 0, 1]), broken=broken)


def test_each_button_is_connected_to_its_own_lamp_and_across_each_edge():
    assert model.load_puzzle("grid:5x5").connection_count == 25 + 2 * 40


def test_a_press_vector_is_taken_modulo_the_colours():
    assert model.load_puzzle("path:3", colors=3).press_vector({0: 4, 2: -1}).tolist() == [1, 0, 2]
