"""Many positions at once: the table, and the memo that serves a loop."""

import random

import numpy as np
import pytest

from lights_out import model
from lights_out.model.games.yama import _memos as _small
from lights_out.model.games.yama import _theorems, _yama_nim

from .plain import Plain, box, random_arcs, yama_nim


def random_games(seed, count):
    generator = random.Random(seed)
    for _ in range(count):
        size = generator.randint(1, 4)
        arcs = random_arcs(generator, size, generator.choice([0.2, 0.6]))
        most = generator.choices(range({1: 9, 2: 16, 3: 8, 4: 5}[size]), k=size)
        yield yama_nim(size, arcs), Plain(size, arcs), most


@pytest.mark.parametrize("kernel", [False, True])
def test_the_table_holds_the_value_of_every_position(kernel, small_memo, monkeypatch):
    small_memo()
    monkeypatch.setattr(_yama_nim, "_suits_the_kernel", lambda *_: kernel)
    for game, plain, most in random_games(kernel, 80):
        table, misere = game.table(most), game.table(most, misere=True)
        assert table.shape == misere.shape == tuple(tokens + 1 for tokens in most)
        for tokens in box(*table.shape):
            assert table[tokens] == plain.grundy(tokens)
            assert (misere[tokens] == 0) == plain.is_lost(tokens, True)


def test_a_large_table_of_two_piles_is_that_of_theorem_3():
    x, y = np.ogrid[:401, :301]
    expected = np.where(abs(x - y) <= 1, 0, np.minimum(x, y) + 1)
    assert np.array_equal(yama_nim(2, [(0, 1), (1, 0)]).table({0: 400, 1: 300}), expected)


def test_one_number_stands_for_every_pile_and_no_arcs_give_nim():
    x, y, z = np.ogrid[:6, :6, :6]
    assert np.array_equal(yama_nim(3, []).table(5), x ^ y ^ z)


@pytest.mark.parametrize(("name", "most"), [("path:2", 10**18), ("path:50", 1), ("path:65", 0)])
def test_a_table_that_cannot_fit_is_refused(name, most):
    with pytest.raises(model.LimitExceeded):
        model.YamaNim(model.load_graph(name)).table(most)


@pytest.mark.parametrize("new_positions", [5, 400])
def test_a_loop_in_any_order_agrees_with_plain_search(new_positions, small_memo, monkeypatch):
    small_memo()
    monkeypatch.setattr(_small, "_NEW_POSITIONS", new_positions)
    for game, plain, most in random_games(new_positions, 15):
        positions = list(box(*(tokens + 1 for tokens in most)))
        for tokens in random.Random(0).sample(positions, len(positions)):
            assert game.grundy(tokens) == plain.grundy(tokens)
            assert game.outcome(tokens, misere=True) == "NP"[plain.is_lost(tokens, True)]
        plain.check(game, tuple(most))


def test_no_pile_overflows_at_the_small_memo_s_limit(small_memo):
    small_memo()
    game = yama_nim(2, [(0, 1)])
    plain = Plain(2, [(0, 1)])
    for tokens in box(5, 256):
        assert game.grundy(tokens) == plain.grundy(tokens)


def test_before_the_kernel_is_loaded_the_small_memo_takes_larger_positions(small_memo, monkeypatch):
    small_memo()
    graph = model.load_graph("cycle:3")
    expected = model.YamaNim(graph).table(14)[14, 13, 12]
    monkeypatch.setattr(_yama_nim, "is_compiled", lambda: False)
    monkeypatch.setattr(_theorems.Searched, "value", None)
    assert model.YamaNim(graph).grundy([14, 13, 12]) == expected
