"""The solver on graphs far too large for dense elimination, and at its limits."""

import subprocess
import sys

import numpy as np
import pytest

from lights_out import model
from lights_out.model import _budget
from lights_out.model._progress import on_progress
from lights_out.model.graphs._graph import from_arcs
from lights_out.model.linear._chase_order import band_order
from lights_out.model.linear._compile_switch import switch


def shuffled(size, tails, heads, *, directed=False):
    place = np.random.default_rng(0).permutation(size)
    return from_arcs(range(size), place[tails], place[heads], directed=directed)


def copies(name, count):
    graph = model.load_graph(name)
    ends = np.array(list(graph.edges())) + len(graph) * np.arange(count)[:, None, None]
    return shuffled(len(graph) * count, *ends.reshape(-1, 2).T)


def tree(size):
    """A random tree, and the size of its largest matching, which pairs off leaves first."""
    children = np.arange(1, size)
    parents, matched = np.random.default_rng(1).integers(children), set()
    for child, parent in zip(children[::-1].tolist(), parents[::-1].tolist(), strict=True):
        if child not in matched and parent not in matched:
            matched |= {child, parent}
    return shuffled(size, parents, children), len(matched) // 2


def check(graph, nullity, **options):
    puzzle = model.LightsOut(graph, **options)
    assert puzzle.nullity == nullity
    state = puzzle.deal(seed=2)
    assert not puzzle.apply(state, puzzle.solve(state).presses).any()
    assert not any(puzzle.invariant(state))
    if nullity:
        random = np.random.default_rng(3)
        while not any(puzzle.invariant(state)):
            state = random.integers(puzzle.colors, size=len(puzzle))
        with pytest.raises(model.Unsolvable) as caught:
            puzzle.solve(state)
        certificate = caught.value.certificate
        assert certificate @ state % puzzle.colors
        assert not puzzle._matrix.transposed().dot(certificate, puzzle.colors).any()


@pytest.fixture(params=[30_000, pytest.param(4_000_000, marks=pytest.mark.slow)])
def size(request, monkeypatch):
    """The limit shrinks with the graph, so that a needlessly large core fails at either size."""
    monkeypatch.setattr(_budget, "MAX_ARRAY_BYTES", 512 * request.param)
    return request.param


def test_a_shuffled_path_is_singular_if_its_length_is_two_modulo_three(size):
    length = size // 3 * 3 + 2
    check(shuffled(length, np.arange(length - 1), np.arange(1, length)), 1)


@pytest.mark.parametrize("colors", [2, 3])
def test_the_adjacency_matrix_of_a_star_has_rank_two(size, colors):
    check(model.load_graph(f"star:{size}"), size - 2, rule="non-reflexive", colors=colors)


@pytest.mark.parametrize("rule", ["classic", "non-reflexive"])
def test_without_edges_each_button_does_all_or_nothing(size, rule):
    check(from_arcs(range(size), [], []), 0 if rule == "classic" else size, rule=rule)


@pytest.mark.parametrize("colors", [2, 3])
def test_the_rank_of_a_tree_is_twice_its_largest_matching(size, colors):
    graph, matching = tree(size)
    check(graph, size - 2 * matching, rule="non-reflexive", colors=colors)


@pytest.mark.parametrize(
    ("name", "order", "colors", "nullity"),
    [("path:2", 2, 5, 1), ("complete:4", 4, 2, 3), ("grid:5x5", 25, 2, 2), ("grid:5x5", 25, 3, 3)],
)
def test_nullities_add_over_components(size, name, order, colors, nullity):
    check(copies(name, size // order), nullity * (size // order), colors=colors)


def test_an_acyclic_digraph_is_always_solvable(size):
    heads = np.arange(1, size).repeat(2)
    tails = np.random.default_rng(4).integers(heads)
    check(shuffled(size, tails, heads, directed=True), 0, colors=7)


def test_the_adjacency_matrix_of_a_square_grid_has_the_nullity_of_its_side(size):
    side = int(size**0.5)
    check(copies(f"grid:{side}x{side}", 1), side, rule="non-reflexive")


@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize("name", ["grid:95x95", "grid:9x1199", "grid:1199x9", "torus:1200x9"])
def test_a_board_in_its_own_order_has_the_nullity_of_its_polynomials(name, compiled, monkeypatch):
    monkeypatch.setattr(switch, "compiled", compiled)
    monkeypatch.setattr(switch, "worth_compiling", lambda *_, **__: compiled)
    graph = model.load_graph(name)
    check(graph, model.grid_nullity(*graph.shape, wrap=name.startswith("torus")))


@pytest.mark.parametrize("seed", range(3))
def test_a_band_with_gaps_has_the_nullity_of_its_shuffled_copy(seed):
    size, random = 9000, np.random.default_rng(seed)
    tails = random.integers(size - 5, size=2 * size)
    heads = tails + random.integers(1, 5, size=len(tails))
    tails, heads = np.append(tails, np.arange(size - 5)), np.append(heads, np.arange(5, size))
    kept = ~np.isin(heads, [5, *random.integers(size, size=20)])
    arcs = heads[kept], tails[kept]
    graph, rule = from_arcs(range(size), *arcs, directed=True), "non-reflexive"
    assert band_order(model.LightsOut(graph, rule=rule)._matrix)
    check(
        graph, model.LightsOut(shuffled(size, *arcs, directed=True), rule=rule).nullity, rule=rule
    )


def test_a_core_too_large_is_refused():
    tails, heads = np.random.default_rng(5).integers(100_000, size=(2, 400_000))
    puzzle = model.LightsOut(from_arcs(range(100_000), tails, heads), colors=2 * 65537)
    with pytest.raises(model.LimitExceeded, match=r"dense core of [\d,]+ unknowns.*the limit is"):
        puzzle.solve({})


def test_a_kernel_too_large_is_refused_but_the_rest_still_works():
    puzzle = model.LightsOut(model.load_graph("star:100000"), rule="non-reflexive")
    with pytest.raises(model.LimitExceeded, match="kernel of 99,998 vectors of length 100,000"):
        puzzle.solutions({}).kernel  # noqa: B018
    assert puzzle.solve({0: 1}).count == 1


@pytest.mark.parametrize(("order", "colors"), [(4500, 2), (300, 3)])
def test_a_long_elimination_reports_and_can_be_stopped_and_begun_again(order, colors):
    matrix = np.triu(np.ones((order, order), np.uint8))
    puzzle, reports = model.LightsOut.from_matrix(matrix, colors=colors), []

    def stop(progress):
        if progress.task == "Eliminating":
            reports.append(progress.done / progress.total)
            if len(reports) == 3:
                raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), on_progress(stop):
        puzzle.solve({})
    assert 0 <= reports[0] < reports[1] < reports[2] < 1
    assert puzzle.nullity == 0


def test_numba_loads_only_once_it_pays():
    script = """
import sys
from lights_out import model
for name, colors in [("grid:5x5", 2), ("grid:20x20", 12), ("grid:100x100", 2), ("grid:100x100", 2)]:
    model.LightsOut(model.load_graph(name), colors=colors).solve({})
    print("numba" in sys.modules, "scipy.sparse" in sys.modules)
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.splitlines()[:3] == ["False False"] * 3
    assert run.stdout.splitlines()[3].startswith("True")
