"""Graphs, tokens and moves as users give them."""

import networkx as nx
import numpy as np
import pytest

from lights_out import model

NAMED = model.YamaNim(nx.DiGraph([("a", "b, c"), ("b, c", "a")]))


@pytest.mark.parametrize(
    "tokens",
    [
        [0, 7],
        iter((0, 7)),
        {"b, c": 7},
        np.array([0, 7], np.uint8),
        [0.0, 7.0],
        [False, np.int8(7)],
    ],
)
def test_tokens_become_python_integers_in_vertex_order(tokens):
    position = NAMED.position(tokens)
    assert position == (0, 7)
    assert set(map(type, position)) == {int}


def test_tokens_at_the_top_of_64_bits_do_not_wrap():
    tokens = np.array([2**63 - 1, 5])
    assert NAMED.play(tokens, ("b, c", np.int64(2))) == (2**63, 3)


def test_a_grid_takes_its_tokens_as_rows():
    game = model.YamaNim(model.load_graph("grid:2x2"))
    assert game.position(np.array([[1, 2], [3, 4]])) == (1, 2, 3, 4)


@pytest.mark.parametrize(
    ("tokens", "cause"),
    [
        ([1, -1], "'b, c' cannot hold -1"),
        ([1.5, 1], "'a' cannot hold 1.5"),
        ([1e18, 1], "cannot hold 1e"),
        ([float("nan"), 1], "cannot hold nan"),
        ([1], "1 pile was given, but graph needs 2"),
        ([1, 2, 3], "3 piles were given"),
        ({"z": 1}, "no vertex 'z'"),
        ("34", "a number for each vertex"),
        ({3, 4}, "a number for each vertex"),
        (None, "a number for each vertex"),
    ],
)
def test_bad_tokens_are_refused_by_every_search(tokens, cause):
    for search in NAMED.grundy, NAMED.outcome, NAMED.winning_moves, NAMED.verdict:
        with pytest.raises(model.InputError, match=cause):
            search(tokens)


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (("a", 1), "at least 2"),
        (("a", 5), "it holds 4"),
        (("z", 2), "no vertex"),
        (("a", 2.5), "whole number"),
        ("a", "whole number"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(move, cause):
    with pytest.raises(model.InputError, match=cause):
        NAMED.play([4, 4], move)


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiDiGraph])
def test_a_loop_is_refused_without_a_warning_that_it_was_dropped(kind, recwarn):
    with pytest.raises(model.InputError, match="loop at vertex 'b'"):
        model.YamaNim(kind([("a", "b"), ("b", "b")]))
    assert not recwarn


def test_a_graph_whose_loop_was_dropped_earlier_is_refused():
    with pytest.warns(model.InputWarning):
        graph = model.load_graph(nx.DiGraph([(0, 1), (1, 1)]))
    with pytest.raises(model.InputError, match="loop at vertex 1"):
        model.YamaNim(graph)


def test_the_tokens_of_a_grid_may_come_in_rows():
    game, rows = model.YamaNim(model.load_graph("grid:2x2")), [[1, 2], [3, 2**64 + 1]]
    assert game.position(rows) == game.position(np.array(rows)) == (1, 2, 3, 2**64 + 1)
