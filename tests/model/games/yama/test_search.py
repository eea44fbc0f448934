"""The table and the memo against plain search, and their limits."""

import random
import tracemalloc

import pytest

from lights_out import model
from lights_out.model._budget import Budget
from lights_out.model.games.yama import _token_box as _box
from lights_out.model.games.yama import _yama_board as _board
from lights_out.model.games.yama import _yama_nim
from lights_out.model.games.yama._memos import Memo
from lights_out.model.games.yama._yama_board import YamaBoard

from .plain import Plain, digraph, feeding, random_arcs, yama_nim

TRIANGLE = 3, [(0, 1), (1, 2), (2, 0)]


def random_cases(seed, count):
    generator = random.Random(seed)
    for _ in range(count):
        size = generator.randint(2, 5)
        arcs = random_arcs(generator, size, generator.choice([0.3, 0.6]))
        tokens = tuple(generator.choices(range({2: 30, 3: 10, 4: 7, 5: 5}[size]), k=size))
        yield YamaBoard(model.load_graph(digraph(size, arcs))), Plain(size, arcs), tokens


def test_the_ceilings_are_never_passed_and_the_live_piles_are_those_that_get_played():
    for board, plain, tokens in random_cases(0, 40):
        reached, played, new = {tokens}, set(), {tokens}
        while new:
            steps = [step for position in new for step in plain.options(position)]
            played.update(vertex for (vertex, _), _ in steps)
            new = {option for _, option in steps} - reached
            reached |= new
        piles = dict(enumerate(tokens))
        ceilings = board.ceilings(piles, Budget())
        assert all(count <= ceilings[v] for position in reached for v, count in enumerate(position))
        assert set(board.live(piles, Budget())) == played


@pytest.mark.parametrize("cells_a_slice", [1, 1 << 18])
def test_the_table_holds_the_value_of_every_option(cells_a_slice, monkeypatch):
    monkeypatch.setattr(_box, "_CELLS_A_SLICE", cells_a_slice)
    for board, plain, tokens in random_cases(cells_a_slice, 40):
        piles = dict(enumerate(tokens))
        if len(board.live(piles, Budget())) > 1:
            table = _box.TokenBox(board, piles, Budget())
            values = table.option_values(Budget(), misere=False)
            misere_values = table.option_values(Budget(), misere=True)
            for move, option in plain.options(tokens):
                assert values[move] == plain.grundy(option)
                assert (misere_values[move] == 0) == plain.is_lost(option, True)


def test_the_table_finds_values_past_one_word():
    board = YamaBoard(model.load_graph("path:2"))
    values = _box.TokenBox(board, {0: 500, 1: 300}, Budget()).option_values(Budget(), misere=False)
    found = [values[0, 500 - left] for left in range(499)]
    assert found == [0 if abs(x - 301) <= 1 else min(x, 301) + 1 for x in range(499)]


def test_the_memo_confirms_the_true_value_and_no_other():
    for board, plain, tokens in random_cases(2, 30):
        piles, value = dict(enumerate(tokens)), plain.grundy(tokens)
        for guess in {0, 1, value, value + 1}:
            assert Memo(board, misere=False).has_value(piles, guess, Budget()) == (guess == value)
        assert Memo(board, misere=False).value(piles, Budget()) == value
        assert Memo(board, misere=True).has_value(piles, 0, Budget()) == plain.is_lost(tokens, True)


@pytest.mark.parametrize("misere", [False, True])
def test_a_triangle_with_more_tokens_agrees_with_plain_search(misere):
    assert Plain(*TRIANGLE).check(yama_nim(*TRIANGLE), (17, 12, 20), misere) == ("search",)


def test_a_part_with_one_live_pile_needs_no_table():
    # Corollary 1's arc, with its tail dead, beside a pile with one move: 500 ^ 1 is not 0.
    game = yama_nim(*feeding(3, 2, [(0, 1)]))
    assert game.outcome([0, 1500, 3, 10**18, 10**18 + 1]) == "P"


def test_the_rough_ceilings_of_long_piles_change_no_answer(monkeypatch):
    monkeypatch.setattr(_board, "_MANY_MOVES", 1)
    for board, plain, tokens in random_cases(3, 30):
        value = Memo(board, misere=False).value(dict(enumerate(tokens)), Budget())
        assert value == plain.grundy(tokens)


def test_many_vertices_with_few_tokens_need_no_table():
    # A pair of tokens runs down the path, and every move is forced.
    for size, value in (300, 0), (301, 1):
        game = model.YamaNim(model.load_graph(f"directed-path:{size}"))
        tokens = [2] + [1] * (size - 2) + [0]
        assert game.grundy(tokens, memory_limit=10**8) == value


@pytest.mark.parametrize(("graph", "each"), [("directed-cycle:4", 90), ("petersen", 12)])
def test_both_searches_report_progress_and_stop_when_told(graph, each):
    def stop(progress):
        if progress.done:
            raise KeyboardInterrupt

    game = model.YamaNim(model.load_graph(graph))
    tokens = [each] * len(game.graph)
    with model.on_progress(stop), pytest.raises(KeyboardInterrupt):
        game.grundy(tokens)
    with pytest.raises(model.LimitExceeded, match="time limit"):
        game.grundy(tokens, timeout=0.05)
    assert game.outcome([0] * len(tokens)) == "P"


def test_a_search_that_cannot_fit_is_refused_before_memory_is_spent():
    game = yama_nim(*TRIANGLE)
    game.outcome([50, 50, 50])  # so that loading the kernel is not counted
    tracemalloc.start()
    with pytest.raises(model.LimitExceeded, match="memory limit of 20 MB"):
        game.outcome([1000, 1000, 1000], memory_limit=20_000_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000


def test_a_graph_too_large_for_the_memory_limit_is_refused():
    game = model.YamaNim(model.load_graph("complete:500"))
    with pytest.raises(model.LimitExceeded, match="memory limit"):
        game.outcome([0] * 500, memory_limit=1_000_000)


def test_a_small_table_gives_the_value_however_slow_the_machine(monkeypatch):
    monkeypatch.setattr(_yama_nim, "_SECONDS_FOR_A_VALUE", 0)
    star = 3, [(0, 1), (0, 2)]
    assert yama_nim(*star).verdict([7, 9, 3]).grundy == Plain(*star).grundy((7, 9, 3))


def test_one_long_pile_is_not_searched_for_a_value_once_a_theorem_has_the_outcome():
    reports = []
    with model.on_progress(reports.append):
        verdict = yama_nim(3, [(0, 1), (0, 2)]).verdict([7, 100_000, 3])
    assert (verdict.outcome, verdict.grundy, reports) == ("N", None, [])
