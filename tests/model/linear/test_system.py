"""Every method of the solver, forced on small seeded systems, against brute force and galois."""

import itertools
import math

import galois
import numpy as np
import pytest

from lights_out.model.linear import (
    _chase,
    _chase_order,
    _compile_switch,
    _dense_binary,
    _dense_modular,
    _factorise,
    _factors,
)
from lights_out.model.linear._modular import prime_powers
from lights_out.model.linear._sparse import SparseMatrix
from lights_out.model.linear._system import System

MODULI = [2, 3, 4, 7, 8, 9, 12, 30, 256, 257, 65537, 2**31 - 1, 2**31 - 2, 3**19, 2**31]
METHODS = ["default", "dense", "chase", "sparse", "components"]


def force(patch, method, *, compiled):
    """Move the thresholds so that small matrices take the paths meant for large ones."""
    patch.setattr(_compile_switch.switch, "compiled", compiled)
    patch.setattr(_compile_switch.switch, "worth_compiling", lambda seconds, ahead=0: compiled)
    if method == "default":
        return
    patch.setattr(_dense_binary, "_TINY", 0)
    patch.setattr(_dense_modular, "_PANEL", 3)
    for module in _chase, _chase_order, _factors:
        patch.setattr(module, "ENTRIES_PER_REPORT", 40)
    small = math.inf if method == "dense" else 0
    for name, value in [("SMALL", small), ("_SMALL_RESIDUES", small), ("_SPARSE", 0)]:
        patch.setattr(_factorise, name, value)
    patch.setattr(_factorise, "_BULK", math.inf if method == "chase" else -math.inf)
    patch.setattr(_factorise, "_THIN", 3 if method == "components" else -1)
    patch.setattr(_factorise, "_BLOCK", 2 if method == "components" else math.inf)


@pytest.fixture(params=itertools.product(METHODS, ["python", "compiled"]), ids="-".join)
def method(request, monkeypatch):
    force(monkeypatch, request.param[0], compiled=request.param[1] == "compiled")


def random_matrix(random, size, modulus):
    """Sparse or dense, of 0 and 1 or of any residues, and often singular or full of non-units."""
    matrix = (random.random((size, size)) < random.choice([0.7, 1.5, 3, size / 2]) / size) * 1
    if random.random() < 0.5:
        matrix *= random.integers(modulus, size=(size, size))
    if random.random() < 0.3:
        matrix = np.triu(matrix) + np.triu(matrix, 1).T
    if random.random() < 0.4:
        prime = prime_powers(modulus)[0].prime
        matrix = matrix * prime ** random.integers(2, size=(size, 1)) % modulus
    if random.random() < 0.3:
        matrix[random.integers(size, size=size // 3)] = matrix[random.integers(size)]
    return matrix % modulus


def systems(seed, modulus, sizes):
    random = np.random.default_rng([seed, modulus])
    for size in sizes:
        matrix = random_matrix(random, size, modulus)
        given = SparseMatrix.from_dense(matrix) if random.random() < 0.7 else matrix
        yield random, matrix, System(given, modulus)


def times(left, right, modulus):
    return (left.astype(object) @ right.astype(object) % modulus).astype(np.int64)


@pytest.mark.parametrize(("modulus", "size"), [(2, 7), (3, 5), (4, 4), (6, 4), (8, 3), (12, 3)])
def test_solutions_classes_and_kernels_are_those_of_a_brute_force(method, modulus, size):
    everything = np.array(list(itertools.product(range(modulus), repeat=size)))
    for random, matrix, system in systems(1, modulus, [size] * 8):
        images = everything @ matrix.T % modulus
        for span, products in (system.kernel, images), (system.left_kernel, everything @ matrix):
            expected = everything[~(products % modulus).any(axis=1)]
            assert sorted(vector.tolist() for vector in span) == expected.tolist()
        for target in random.choice(everything, 6):
            reachable = (images == target).all(axis=1).any()
            assert (system.solve(target) is not None) == reachable
            assert system.invariant(target).any() != reachable


@pytest.mark.parametrize("modulus", MODULI)
def test_every_answer_carries_its_proof(method, modulus):
    sizes = [1, 2, 5, 9, 14, 20, 27] + ([63, 64, 65, 130] if modulus == 2 else [])
    for random, matrix, system in systems(2, modulus, sizes):
        presses, target = random.integers(modulus, size=(2, len(matrix)))
        reachable = times(matrix, presses, modulus)
        assert np.array_equal(times(matrix, system.solve(reachable), modulus), reachable)

        if (solution := system.solve(target)) is None:
            certificate = system.certificate(target)
            assert not times(certificate, matrix, modulus).any()
            assert certificate.astype(object) @ target.astype(object) % modulus
        else:
            assert np.array_equal(times(matrix, solution, modulus), target)

        right, left = system.kernel.generators, system.left_kernel.generators
        assert not times(right, matrix.T, modulus).any()
        assert not times(left, matrix, modulus).any()
        assert np.array_equal(system.invariant(target), times(left, target, modulus))
        assert list(system.orders) == sorted(system.orders)
        for generators in left, right:
            orders = [modulus // math.gcd(modulus, *row) for row in generators.tolist()]
            assert tuple(orders) == system.orders


@pytest.mark.parametrize("prime", [2, 3])
def test_ranks_and_kernels_are_those_of_galois(method, prime):
    field = galois.GF(prime, compile="python-calculate")
    for _, matrix, system in systems(3, prime, [6, 17, 30]):
        for span, array in (system.kernel, field(matrix)), (system.left_kernel, field(matrix).T):
            expected = array.null_space()
            assert len(span.orders) == len(expected)
            if span.orders:
                assert np.array_equal(field(span.generators).row_space(), expected)


@pytest.mark.parametrize("modulus", [4, 12, 27, 2**31])
def test_orders_are_those_of_a_planted_smith_form(method, modulus):
    random, size = np.random.default_rng(modulus), 18
    diagonal = random.choice([0, 1, 1, 2, 3, 4, 9, 2**20], size)
    matrix = np.diag(diagonal) % modulus
    for _ in range(20):  # adding a multiple of one line to another keeps the Smith form
        first, second = random.choice(size, 2, replace=False)
        matrix[first] = (matrix[first] + random.integers(modulus) * matrix[second]) % modulus
        matrix = matrix.T
    orders = [math.gcd(int(d), power.value) for d in diagonal for power in prime_powers(modulus)]
    assert System(matrix, modulus).orders == tuple(sorted(d for d in orders if d > 1))


@pytest.mark.parametrize("name", METHODS)
@pytest.mark.parametrize("modulus", [2, 12, 2**31 - 1])
def test_compiled_kernels_give_the_very_answers_of_python(monkeypatch, name, modulus):
    def answers(compiled):
        force(monkeypatch, name, compiled=compiled)
        for random, matrix, system in systems(4, modulus, [9, 70] + [200, 300] * (modulus == 2)):
            presses = random.integers(modulus, size=len(matrix))
            yield system.solve(times(matrix, presses, modulus)).tolist()
            yield system.invariant(presses).tolist()
            yield system.kernel.generators.tolist(), system.left_kernel.generators.tolist()

    assert list(answers(compiled=True)) == list(answers(compiled=False))


@pytest.mark.parametrize(("modulus", "size", "rank"), [(2, 2300, 2100), (2**31 - 1, 200, 150)])
def test_a_planted_rank_is_found_across_many_panels(monkeypatch, modulus, size, rank):
    force(monkeypatch, "default", compiled=True)
    random = np.random.default_rng(5)
    lower, upper = random.integers(2, size=(2, size, rank)).astype(np.float32)
    lower, upper = (np.tril(factor, -1) + np.eye(size, rank) for factor in (lower, upper))
    matrix = (random.permutation(lower) @ random.permutation(upper).T).astype(np.int64) % modulus
    system = System(matrix, modulus)
    assert system.orders == (modulus,) * (size - rank)
    target = matrix @ random.integers(2, size=size) % modulus
    assert np.array_equal(matrix @ system.solve(target) % modulus, target)
    assert not (system.left_kernel.generators[::20] @ matrix % modulus).any()
    assert not (system.kernel.generators[::20] @ matrix.T % modulus).any()
