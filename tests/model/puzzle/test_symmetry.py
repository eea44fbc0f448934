"""Section 7 of "Lights Out on graphs": automorphisms, and what they do to solutions."""

import itertools
import math

import networkx as nx
import numpy as np
import pytest

from lights_out import model
from lights_out.model._internal import Budget

from .brute_force import adjacency, as_set, puzzle_on, random_puzzle, small_digraphs, small_graphs


def symmetries_of(matrix):
    permutations = itertools.permutations(range(len(matrix)))
    return {p for p in permutations if np.array_equal(matrix[np.ix_(p, p)], matrix)}


def test_the_automorphisms_are_the_permutations_that_keep_the_adjacency_matrix():
    for graph in [*small_graphs(5), *small_digraphs(3)]:
        group, expected = model.automorphisms(graph), symmetries_of(adjacency(graph))
        assert as_set(group) == expected
        assert group.order == len(expected)


def test_the_orders_of_all_groups_on_seven_vertices_count_the_labelled_graphs():
    orders = [model.automorphisms(graph).order for graph in small_graphs(7) if len(graph) == 7]
    assert sum(math.factorial(7) // order for order in orders) == 2**21


@pytest.mark.parametrize(
    ("graph", "order"),
    [
        (nx.hypercube_graph(6), 2**6 * math.factorial(6)),
        (nx.complete_graph(30), math.factorial(30)),
        (nx.dodecahedral_graph(), 120),
        (nx.heawood_graph(), 336),
        (nx.frucht_graph(), 1),
        (nx.paley_graph(29).to_undirected(), 29 * 14),
        (nx.disjoint_union_all(map(nx.cycle_graph, [3, 3, 6])), 6 * 6 * 2 * 12),
    ],
)
def test_regular_graphs_have_their_known_groups(graph, order):
    assert model.automorphisms(graph).order == order


def test_directed_triangles_have_the_order_of_their_wreath_product():
    triangles = nx.disjoint_union_all([nx.cycle_graph(3, nx.DiGraph)] * 8)
    assert model.automorphisms(triangles, timeout=30).order == 3**8 * math.factorial(8)


def test_components_that_refinement_cannot_tell_apart_do_not_multiply_the_search():
    """The 4×4 rook's graph has 1,152 symmetries, and Shrikhande's graph has 192."""
    rook = nx.cartesian_product(nx.complete_graph(4), nx.complete_graph(4))
    shrikhande = model.cayley_graph(
        [(0, 1), (1, 0), (1, 1)], product=lambda a, b: ((a[0] + b[0]) % 4, (a[1] + b[1]) % 4)
    )
    union = nx.disjoint_union_all([rook, shrikhande.to_networkx()] * 3)
    assert model.automorphisms(union).order == (1152 * 192) ** 3 * 6 * 6


@pytest.mark.parametrize(
    ("name", "order"), [("path:3000", 2), ("cycle:999", 1998), ("grid:70x70", 8)]
)
def test_a_long_graph_takes_few_rounds_of_refinement(name, order):
    reports = []
    with model.on_progress(reports.append):
        assert model.automorphisms(model.load_graph(name)).order == order
    assert len(reports) < 300


@pytest.mark.parametrize("name", ["complete:22", "hypercube:7"])
def test_listing_orbits_and_burnside_s_sum_both_stop_at_the_timeout(name):
    puzzle = puzzle_on(name)
    with pytest.raises(model.LimitExceeded, match=r"took more than 0\.2 s"):
        puzzle.solutions([1] * len(puzzle)).count_up_to_symmetry(timeout=0.2)


def test_a_group_can_be_asked_to_keep_a_state():
    assert model.automorphisms(model.load_graph("grid:5x5"), fixing={0}).order == 2


def test_an_image_moves_each_value_to_its_vertex_s_image():
    group = model.automorphisms(model.load_graph("cycle:3"))
    assert group.image([1, 2, 0], [7, 0, 0]).tolist() == [0, 7, 0]
    with pytest.raises(model.InputError, match=r"each of 0\.\.2 once"):
        group.image([1, 1, 0], [7, 0, 0])


@pytest.mark.parametrize("kind", ["inverting", "self-reproducing", "self-avoiding", "neutral"])
def test_the_images_of_a_special_set_are_of_its_kind(kind):
    """Proposition 22."""
    for graph in small_graphs(5):
        group, sets = model.automorphisms(graph), model.special_sets(model.LightsOut(graph), kind)
        everything = list(group)
        for presses in sets:
            images = as_set(group.image(symmetry, presses) for symmetry in everything)
            assert images == as_set(group.orbit(presses)) <= as_set(sets)


@pytest.mark.parametrize("colors", [2, 3, 4])
def test_solutions_are_counted_up_to_the_symmetries_that_keep_the_problem(colors):
    for seed in range(80):
        puzzle = random_puzzle(seed, colors, most_states=colors**5)
        start = puzzle.apply(
            {}, np.full(len(puzzle), seed % 3 > 0) | (puzzle.matrix[0] == seed % 2)
        )
        labels = np.diag(2 + 2 * start + puzzle.matrix.diagonal())
        group = symmetries_of(adjacency(puzzle.graph.to_networkx()) + labels)
        solutions = puzzle.solutions(start)
        expected = {frozenset(tuple(x[list(p)].tolist()) for p in group) for x in solutions}
        assert {frozenset(as_set(orbit)) for orbit in solutions.orbits()} == expected
        assert solutions.count_up_to_symmetry() == len(expected)


def test_too_many_solutions_and_symmetries_are_refused():
    with pytest.raises(model.LimitExceeded, match="more of both"):
        puzzle_on("complete:40").solutions([1] * 40).count_up_to_symmetry()


def projective_plane(order):
    """The incidence graph of the plane over the integers modulo a prime."""
    triples = itertools.product(range(order), repeat=3)
    points = [triple for triple in triples if next(filter(None, triple), 0) == 1]
    pairs = itertools.product(points, repeat=2)
    return nx.Graph(((0, p), (1, line)) for p, line in pairs if np.dot(p, line) % order == 0)


@pytest.mark.parametrize("q", [5, 7, 11])
def test_a_projective_plane_has_the_symmetries_of_pgl_3_and_a_duality(q):
    reports = []
    with model.on_progress(reports.append):
        group = model.automorphisms(projective_plane(q))
    assert group.order == 2 * q**3 * (q**3 - 1) * (q**2 - 1)
    assert len(reports) < 2_000


def test_the_conjugacy_classes_of_s_5_have_their_known_sizes():
    classes = model.automorphisms(model.load_graph("petersen"))._classes(Budget())
    assert sorted(size for _, size in classes) == [1, 10, 15, 20, 20, 24, 30]


@pytest.mark.parametrize("graph", [projective_plane(3), "torus:5x5", "cube:3"], ids=str)
def test_burnside_s_sum_over_classes_counts_the_orbits_that_are_listed(graph, monkeypatch):
    solutions = puzzle_on(graph).solutions({})
    listed = sum(1 for _ in solutions.orbits())
    monkeypatch.setattr("lights_out.model.puzzle._solutions._MAX_LISTED_ENTRIES", 0)
    assert solutions.count_up_to_symmetry() == listed > 1


@pytest.mark.parametrize("row", [[1, 2, 0, 1], [0, 1, 2, 1], [1, 1, 2], [2, 1, 2, 2, 1]])
def test_the_symmetries_of_a_matrix_keep_its_values(row):
    matrix = np.array([np.roll(row, shift) for shift in range(len(row))])
    orders = map(list, itertools.permutations(range(len(row))))
    group = [order for order in orders if np.array_equal(matrix[np.ix_(order, order)], matrix)]
    puzzle = model.LightsOut.from_matrix(matrix, colors=3)
    assert puzzle.solutions({}).symmetries.order == len(group)
    state = np.arange(len(row))[::-1] % 3
    assert tuple(puzzle.canonical(state)) == min(tuple(state[order]) for order in group)
