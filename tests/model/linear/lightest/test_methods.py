"""Each method alone, against a brute force."""

import math

import numpy as np
import pytest

from lights_out.model._budget import Budget
from lights_out.model.linear._coset import Coset
from lights_out.model.linear._span import Span
from lights_out.model.linear.lightest import (
    _bucket_elimination,
    _exhaustive,
    _fewest_presses,
    _flats,
    _information_sets,
    _lightest_sum,
    _short_vectors,
    _walsh_hadamard,
)
from lights_out.model.linear.lightest._flats import find_flats

from .cosets import as_set, check, every_vector, random_offset, random_span, run_method

both_problems = pytest.mark.parametrize("nonzero", [False, True], ids=["coset", "nonzero"])


def agrees_with_brute_force(method, random, span, nonzero, proved=True):
    offset = random_offset(random, span, nonzero)
    search = run_method(method, offset, span, nonzero=nonzero)
    check(offset, span, search.best, search.bound, nonzero=nonzero, proved=proved)
    return search


@pytest.mark.parametrize("modulus", [2, 3, 4, 6, 8, 12, 30, 36])
def test_an_echelon_form_lists_each_vector_once_and_its_later_rows_span_the_rest(modulus):
    random = np.random.default_rng(modulus)
    for _ in range(15):
        span = random_span(random, modulus, 7, 200, density=0.6)
        offset, first = random_offset(random, span, False), random.permutation(7)[:3]
        form = Coset.of(offset, span.generators, span.orders, modulus).echelon(first)
        assert form.size == span.size
        assert as_set(form.elements()) == as_set(every_vector(offset, span.generators, modulus))
        group = every_vector(0 * offset, span.generators, modulus)
        later = form[len(set(form.pivots) & set(first)) :].through(0 * form.offset)
        assert as_set(later.elements()) == as_set(group[~group[:, first].any(axis=1)])


@pytest.mark.parametrize("limit", [1, 2, 5, 16, 100, 10_000])
def test_pieces_keep_to_their_limit_and_cover_the_coset(limit):
    span = random_span(np.random.default_rng(0), 37, 4, 1000)
    coset = Coset.of(np.arange(4), span.generators, span.orders, 37)
    pieces = [piece.elements() for piece in coset.pieces(limit)]
    assert max(map(len, pieces)) <= limit
    assert as_set(np.vstack(pieces)) == as_set(every_vector(np.arange(4), span.generators, 37))


@pytest.mark.parametrize("scan", [_walsh_hadamard._with_numpy, _walsh_hadamard._with_kernel])
@pytest.mark.parametrize(("rows", "heaviest"), [(12, 3), (15, 3), (13, 5000)])
def test_the_transform_lists_the_lightest_patterns(scan, rows, heaviest):
    random = np.random.default_rng(rows)
    span = random_span(random, 2, 40, 2**rows)
    offset, repeats = random_offset(random, span, False), random.integers(1, heaviest, 40)
    weights = every_vector(offset, span.generators, 2) @ repeats
    coset = Coset.of(offset, span.generators, span.orders, 2)
    floor = int(weights.min()) + 1
    task = _walsh_hadamard.Scan(coset, repeats, 50, floor, int(repeats.sum()))
    light = scan(task)
    assert sorted(light.weights) == sorted(weights[weights >= floor])[:50]
    assert light.weights.tolist() == weights[light.patterns].tolist()
    assert set(np.flatnonzero((weights >= floor) & (weights < light.cut))) <= set(light.patterns)


@pytest.mark.parametrize("find", [_lightest_sum._with_numpy, _lightest_sum._with_kernel])
@pytest.mark.parametrize("modulus", [2, 3, 128, 129, 2**31])
def test_the_lightest_sum_of_two_lists_is_found_and_zero_is_passed_over(find, modulus):
    random = np.random.default_rng(modulus)
    for count in (7, 300):
        left, right = random.integers(0, modulus, (6, 70)), random.integers(0, modulus, (count, 70))
        right[3] = -left[2] % modulus
        repeats = np.ones(70, int) if modulus == 2 else random.integers(1, 4, 70)
        weights = (left[:, None] + right) % modulus @ repeats
        packed = [_lightest_sum.Packing(modulus, 70).pack(rows) for rows in (left, right)]
        found = find(*packed, modulus, repeats[: packed[0].shape[1]])
        assert weights[found] == weights[weights > 0].min()


@both_problems
@pytest.mark.parametrize("modulus", [2, 3, 4, 6, 12, 1009])
def test_trying_every_vector_in_small_tasks_finds_the_lightest(modulus, nonzero, monkeypatch):
    monkeypatch.setattr(_lightest_sum, "TASK_SECONDS", 1e-7)
    monkeypatch.setattr(_exhaustive, "piece_size", lambda length: 64)

    def method(search):
        _exhaustive.exhaust(search, search.coset, Budget())
        search.prove(search.weight)

    random = np.random.default_rng(modulus)
    for _ in range(8):
        agrees_with_brute_force(method, random, random_span(random, modulus, 14, 700), nonzero)


@both_problems
@pytest.mark.parametrize("modulus", [2, 3, 4, 6, 12])
def test_climbing_through_information_sets_proves_the_lightest(modulus, nonzero, monkeypatch):
    monkeypatch.setattr(_information_sets, "improve", lambda *_: None)
    monkeypatch.setattr(_information_sets, "TASK_SECONDS", 5e-8)

    def method(search):
        _information_sets.climb(search, Budget(), math.inf)

    random, proved = np.random.default_rng(modulus), 0
    for _ in range(12):
        span = random_span(random, modulus, random.integers(8, 28), 1000, random.uniform(0.3, 1))
        proved += agrees_with_brute_force(method, random, span, nonzero, proved=False).proved
    assert proved >= (12 if modulus < 4 else 5)  # a composite modulus may leave no usable set


@pytest.mark.parametrize("modulus", [2, 3, 4, 6, 12])
@pytest.mark.parametrize(("exact", "rough"), [(2**20, 0), (0, 2**20), (0, 100)])
def test_elimination_is_exact_where_its_tables_fit_and_a_bound_where_not(
    modulus, exact, rough, monkeypatch
):
    monkeypatch.setattr(_bucket_elimination, "_MAX_DENSITY", 1)
    monkeypatch.setattr(_bucket_elimination, "_MAX_ENTRIES", exact)
    monkeypatch.setattr(_bucket_elimination, "_BOUND_ENTRIES", rough)

    def method(search):
        _bucket_elimination.eliminate(search, Budget())

    random = np.random.default_rng(modulus)
    for _ in range(10):
        span = random_span(random, modulus, 25, 500, density=0.3)
        agrees_with_brute_force(method, random, span, False, proved=rough != 100)


def span_with_flats(random, rows, ranks, width):
    """Blocks of `width` columns with these ranks, and a few stray columns, shuffled."""
    blocks = [
        random.integers(0, 2, (rows, rank)) @ random.integers(0, 2, (rank, width)) for rank in ranks
    ]
    table = np.hstack([*blocks, np.eye(rows, dtype=int)]) % 2
    order = random.permutation(table.shape[1])
    flats = [np.flatnonzero(order // width == block) for block in range(len(ranks))]
    return Span(table[:, order], (2,) * rows, 2), flats


@both_problems
@pytest.mark.parametrize("keep", [3, 20, 1000])
def test_pairing_flats_gives_a_true_bound_however_short_their_lists(keep, nonzero, monkeypatch):
    monkeypatch.setattr(_walsh_hadamard, "piece_size", lambda length: 16)
    random, proved = np.random.default_rng(keep), 0
    for _ in range(30):
        ranks = random.integers(3, 8, random.integers(2, 6))
        span, flats = span_with_flats(random, 11, ranks, random.integers(30, 90))

        def method(search, flats=flats):
            forms = [(columns, search.coset.on(columns).echelon()) for columns in flats]
            pairing = _flats._Pairing(search, forms, Budget())
            if keep == 3:
                pairing.estimate(_fewest_presses.minimise)
            pairing.list_patterns(keep)
            pairing.run()

        proved += agrees_with_brute_force(method, random, span, nonzero, proved=False).proved
    assert proved >= (30 if keep == 1000 else 5)


def test_hidden_flats_are_found_from_the_columns_alone():
    random = np.random.default_rng(0)
    span, hidden = span_with_flats(random, 70, [9, 10, 11], 600)
    coset = Coset.of(random_offset(random, span, True), span.generators, span.orders, 2)
    used = span.generators.any(axis=0)
    found = find_flats(coset, 20, random, lambda: None)
    assert {frozenset(flat[used[flat]]) for flat in found} == {
        frozenset(flat[used[flat]]) for flat in hidden
    }


@both_problems
@pytest.mark.parametrize("modulus", [4, 6, 8, 12])
@pytest.mark.parametrize("task_seconds", [0, 0.001])
def test_an_even_modulus_reduces_to_binary_problems(modulus, nonzero, task_seconds, monkeypatch):
    monkeypatch.setattr(_exhaustive, "TASK_SECONDS", task_seconds)

    def method(search):
        _exhaustive.Halves.of(search.coset, Budget()).search(
            search, Budget(), _fewest_presses.minimise
        )
        search.prove(search.weight)

    random = np.random.default_rng(modulus)
    for _ in range(8):
        span = random_span(random, modulus, 12, 300)
        if span.size % 2 == 0:
            agrees_with_brute_force(method, random, span, nonzero)


@both_problems
@pytest.mark.parametrize("modulus", [101, 128, 150])
def test_descent_along_short_vectors_proves_the_lightest(modulus, nonzero, monkeypatch):
    monkeypatch.setattr(_short_vectors, "_BATCH_ENTRIES", 200)
    random = np.random.default_rng(modulus)
    for _ in range(25):
        rows = random.integers(-2, 3, (random.integers(1, 3), 9))
        rows[:, : len(rows)] = np.diag(random.choice([1, 2, 3], len(rows)))
        span = Span(rows[:, random.permutation(9)] % modulus, (modulus,) * len(rows), modulus)
        offset = random_offset(random, span, nonzero)
        search = run_method(
            lambda s: _short_vectors.descend(s, Budget()), offset, span, nonzero=nonzero
        )
        check(offset, span, search.best, search.bound, nonzero=nonzero)


@both_problems
def test_descent_tries_every_vector_of_small_order_beside_the_long_ones(nonzero):
    random = np.random.default_rng(0)
    for _ in range(10):
        rows = np.vstack([random.integers(-1, 2, 14), 64 * random.integers(0, 2, (6, 14))])
        rows[:, :7] = np.diag([1] + [64] * 6)
        span = Span(rows % 128, (128,) + (2,) * 6, 128)
        agrees_with_brute_force(
            lambda s: _short_vectors.descend(s, Budget()), random, span, nonzero
        )
