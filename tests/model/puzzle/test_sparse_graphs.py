"""Sparse kernels, components, narrow graphs and lopsided switchboards."""

import math
import tracemalloc

import networkx as nx
import numpy as np
import pytest
from scipy.sparse import csr_array

from lights_out import model
from lights_out.model._budget import Budget
from lights_out.model.linear import _factorise, _system
from lights_out.model.linear.lightest import _closest
from lights_out.model.linear.lightest._fewest_presses import lightest
from lights_out.model.linear.lightest._narrow_graphs import cheapest_on_narrow_graph

from .brute_force import distances, effects, random_puzzle, random_puzzles


@pytest.fixture(params=["eliminated", "thin", "strip"])
def sparse(request, monkeypatch):
    """Small matrices are factorised as large sparse ones are, and keep their kernels sparse."""
    for name, value in {"SMALL": 0, "_SMALL_RESIDUES": 0, "_SPARSE": 0, "_BLOCK": 2}.items():
        monkeypatch.setattr(_factorise, name, value)
    monkeypatch.setattr(_factorise, "_BULK", math.inf if request.param == "strip" else -math.inf)
    monkeypatch.setattr(_factorise, "_THIN", 99 if request.param == "thin" else -1)
    if request.param == "strip":
        monkeypatch.setattr(_factorise, "_LOPSIDED", 0)
    monkeypatch.setattr(_system, "_DENSE_KERNEL", 0)
    monkeypatch.setattr(_system, "_SPARSE", 0)
    monkeypatch.setattr(_closest, "_SMALL_IMAGE", 0)


@pytest.mark.usefixtures("sparse")
@pytest.mark.parametrize("colors", [2, 3, 4, 6])
def test_every_search_on_a_sparse_kernel_agrees_with_brute_force(colors):
    random = np.random.default_rng(colors)
    for puzzle in random_puzzles(7, colors):
        fewest, (presses, changes) = distances(puzzle), effects(puzzle)
        kernel = sorted(each.tolist() for each in puzzle._system.kernel)
        assert kernel == presses[~changes.any(axis=1)].tolist()
        assert not (puzzle.invariant_matrix @ puzzle.matrix % colors).any()
        assert puzzle.class_count * len(fewest) == colors ** len(puzzle)
        change, costs = random.choice(changes), random.integers(5, size=presses.shape[1])
        found = puzzle.solve({}, change, minimal=True)
        assert np.array_equal(puzzle.apply({}, found.presses), change)
        assert found.count == fewest[tuple(change)]
        assert puzzle.solve_many([{}, change], change, minimal=True).counts.tolist() == [
            found.count,
            0,
        ]
        least = (presses[(changes == change).all(axis=1)] @ costs).min()
        assert puzzle.solve({}, change, costs=costs).cost == least
        assert puzzle.distribution() == np.bincount(list(fewest.values())).tolist()
        hardest = puzzle.hardest()
        assert fewest[tuple(-hardest.state % colors)] == hardest.count == max(fewest.values())
        goal = random.integers(colors, size=len(puzzle))
        closest = puzzle.closest({}, goal)
        assert closest.wrong_count == closest.lower_bound == (changes != goal).sum(axis=1).min()


@pytest.mark.parametrize(("colors", "width"), [(2, 5), (3, 2), (4, 2), (6, 1)])
def test_dynamic_programming_on_a_narrow_graph_agrees_with_brute_force(colors, width):
    random, narrow = np.random.default_rng(colors), 0
    for seed in range(60):
        puzzle = random_puzzle(seed, colors)
        if seed % 3 == 0:
            weighted = puzzle.matrix * random.integers(colors, size=puzzle.matrix.shape)
            puzzle = model.LightsOut.from_matrix(weighted, colors=colors)
        (presses, changes), costs = effects(puzzle), random.integers(4, size=len(puzzle))
        change = random.choice(changes) if seed % 4 else random.integers(colors, size=len(puzzle))
        expected = presses[(changes == change).all(axis=1)]
        found = cheapest_on_narrow_graph(puzzle._matrix, colors, change, costs, 0)
        if found is None:
            assert not len(expected) or len(puzzle) > width + 1
            continue
        narrow += 1
        assert found.tolist() in expected.tolist()
        assert found @ costs == (expected @ costs).min()
    assert narrow > 25


@pytest.mark.parametrize("colors", [2, 3])
def test_a_large_tree_has_the_same_fewest_presses_by_its_kernel_and_by_its_branches(colors):
    puzzle = model.load_puzzle("tree:25000,1", colors=colors)
    start = puzzle.deal(seed=1)
    found = puzzle.solve(start, minimal=True)
    assert found.optimal
    assert not puzzle.apply(start, found.presses).any()
    by_kernel = lightest(found.presses, puzzle._system.kernel, Budget())
    assert by_kernel[1:] == (True, found.count)
    assert puzzle.solve_many([start], minimal=True).counts.tolist() == [found.count]


@pytest.mark.parametrize("colors", [2, 3])
def test_a_graph_of_width_two_whose_kernel_is_one_huge_part_is_solved(colors):
    random, edges = np.random.default_rng(0), [(0, 1)]
    for vertex in range(2, 20_000):
        edges += [(end, vertex) for end in edges[random.integers(len(edges))]]
    puzzle = model.load_puzzle(edges, colors=colors)
    starts = [puzzle.deal(seed=1)]
    found = puzzle.solve_many(starts, minimal=True, timeout=60)
    assert found.optimal.all()
    assert not puzzle.apply(starts, found.presses).any()


def test_the_leaves_of_a_large_star_are_one_button_under_the_non_reflexive_rule():
    """The centre's button toggles every leaf, so the lesser half of the leaves stays wrong."""
    puzzle = model.load_puzzle("star:30000", rule="non-reflexive")
    closest = puzzle.closest(set(range(20_000)))
    assert (closest.wrong_count, closest.optimal) == (len(puzzle) - 20_000, True)
    assert puzzle.solve_many([[1] * len(puzzle)] * 2, minimal=True).counts.tolist() == [2, 2]


def test_the_closest_state_is_found_where_one_part_of_the_invariant_is_very_long():
    """Each sum that no press changes on a cycle takes in two of every three lamps."""
    closest = model.load_puzzle("cycle:150000").closest({0, 7, 500, 90_000, 90_001})
    assert (closest.wrong_count, closest.optimal) == (1, True)


def test_a_chain_of_triangles_is_solved_though_its_kernel_is_huge():
    """Pressing each triangle's shared corner lights five lamps, and no button lights more."""
    graph = nx.Graph()
    for first in range(0, 50_000, 5):
        nx.add_cycle(graph, [first, first + 1, first + 2])
        nx.add_cycle(graph, [first, first + 3, first + 4])
    found = model.LightsOut(graph).solve([1] * 50_000, minimal=True)
    assert (found.count, found.optimal) == (10_000, True)


def test_disjoint_edges_are_solved_once_for_each_kind():
    ends = np.random.default_rng(0).permutation(40_000).reshape(-1, 2)
    puzzle = model.load_puzzle(ends.tolist())
    start = np.random.default_rng(1).integers(2, size=40_000)
    places = [puzzle.graph.index(vertex) for vertex in ends.ravel().tolist()]
    unlike = np.count_nonzero(np.diff(start[places].reshape(-1, 2)))
    closest, hardest = puzzle.closest(start), puzzle.hardest()
    assert (closest.wrong_count, closest.optimal) == (unlike, True)
    assert (hardest.count, hardest.optimal) == (20_000, True)


def peak_megabytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def test_many_buttons_and_few_lamps_take_little_memory():
    matrix = np.random.default_rng(0).integers(2, size=(8, 60_000))
    board = model.Switchboard(matrix)

    def work():
        assert (board.class_count, board.invariant([1] * 8)) == (1, ())
        assert board.solve([1] * 8, minimal=True).count == board.hardest().count == 1

    assert peak_megabytes(work) < 150


def test_berlekamp_s_large_board_has_a_hardest_state_of_half_its_switches():
    """Pressing all 400 switches changes nothing, and is the only way to change nothing."""
    cells = np.arange(200 * 200)
    entries = np.tile(cells, 2), np.concatenate([cells // 200, 200 + cells % 200])
    hardest = model.Switchboard(csr_array((np.ones(80_000, int), entries))).hardest(timeout=30)
    assert (hardest.count, hardest.optimal) == (200, True)


@pytest.mark.parametrize("rule", ["second-neighbors", "neighborhood"])
@pytest.mark.parametrize("density", [0.01, 0.5])
def test_paths_of_length_two_are_found_in_blocks_of_rows(rule, density, monkeypatch):
    monkeypatch.setattr("lights_out.model.puzzle._matrix._PATHS_AT_ONCE", 500)
    graph = nx.gnp_random_graph(150, density, seed=1, directed=True)
    arcs = nx.to_numpy_array(graph, dtype=int)
    expected = (arcs @ arcs + arcs * (rule == "neighborhood")) % 2
    np.fill_diagonal(expected, 1)
    assert np.array_equal(model.LightsOut(graph, rule=rule).matrix, expected.T)
