"""Polynomials modulo a prime, with schoolbook products and Euclid's algorithm."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Self

import numpy as np

from .._progress import report
from ._coset import Array

_STEPS_PER_REPORT = 2048


class Polynomial(ABC):
    """Everything is built on `plus`, which each way of storing the coefficients supplies."""

    prime: int
    degree: int  # -1 for the zero polynomial

    @abstractmethod
    def __getitem__(self, power: int) -> int:
        """The coefficient of x^power."""

    @abstractmethod
    def plus(self, other: Self, times: int, power: int = 0) -> Self:
        """self + times · x^power · other."""

    def __add__(self, other: Self) -> Self:
        return self.plus(other, 1)

    def __sub__(self, other: Self) -> Self:
        return self.plus(other, -1)

    def __mul__(self, other: Self) -> Self:
        product = self - self
        for power in range(other.degree + 1):
            if times := other[power]:
                product = product.plus(self, times, power)
            if not (power + 1) % _STEPS_PER_REPORT:
                report("Multiplying polynomials", power, other.degree)
        return product

    def __mod__(self, other: Self) -> Self:
        rest, inverse = self, pow(other[other.degree], -1, self.prime)
        step = 0
        while (power := rest.degree - other.degree) >= 0:
            rest, step = rest.plus(other, -rest[rest.degree] * inverse, power), step + 1
            if not step % _STEPS_PER_REPORT:
                report("Dividing polynomials", step, self.degree)
        return rest

    def gcd_degree(self, other: Self) -> int:
        """The degree of the greatest common divisor."""
        first, second, step = self, other, 0
        while second.degree >= 0:
            first, second, step = second, first % second, step + 1
            if not step % _STEPS_PER_REPORT:
                report("Dividing polynomials", step, self.degree)
        return first.degree


def polynomial(coefficients: Sequence[int], prime: int) -> Polynomial:
    """From its coefficients, lowest first."""
    if prime == 2:
        return _Bits(sum(each % 2 << power for power, each in enumerate(coefficients)))
    kind = np.min_scalar_type(prime * prime)  # which holds a residue plus a product of two
    return _Residues(np.array([each % prime for each in coefficients], kind), prime)


def diagonal_form(rows: list[list[Polynomial]]) -> list[Polynomial]:
    """The diagonal that row and column operations leave of a square matrix of full rank."""
    diagonal, step = [], 0
    while rows:
        rows.sort(key=lambda row: (row[0].degree < 0, row[0].degree))
        pivot, *others = rows
        if others and (lead := others[0][0]).degree >= 0:  # a step of Euclid's algorithm
            times = -lead[lead.degree] * pow(pivot[0][pivot[0].degree], -1, lead.prime)
            power = lead.degree - pivot[0].degree
            rows[1] = [
                own.plus(added, times, power) for own, added in zip(rows[1], pivot, strict=True)
            ]
            if not (step := step + 1) % _STEPS_PER_REPORT:
                report("Dividing polynomials", step)
        elif any(entry.degree >= 0 for entry in pivot[1:]):
            rows = [list(column) for column in zip(*rows, strict=True)]
        else:
            diagonal.append(pivot[0])
            rows = [row[1:] for row in others]
    return diagonal


class _Bits(Polynomial):
    """Modulo 2, as the bits of one integer."""

    prime = 2

    def __init__(self, bits: int) -> None:
        self._bits, self.degree = bits, bits.bit_length() - 1

    def __getitem__(self, power: int) -> int:
        return self._bits >> power & 1

    def plus(self, other: Self, times: int, power: int = 0) -> Self:
        return type(self)(self._bits ^ other._bits << power) if times % 2 else self


class _Residues(Polynomial):
    """Modulo any prime, as an array that ends in the leading coefficient."""

    def __init__(self, coefficients: Array, prime: int) -> None:
        if len(coefficients) and not coefficients[-1]:
            zeros = int((coefficients[::-1] != 0).argmax()) or len(coefficients)
            coefficients = coefficients[:-zeros]
        self._coefficients, self.prime, self.degree = coefficients, prime, len(coefficients) - 1

    def __getitem__(self, power: int) -> int:
        return int(self._coefficients[power])

    def plus(self, other: Self, times: int, power: int = 0) -> Self:
        own, added = self._coefficients, other._coefficients
        total = np.zeros(max(len(own), len(added) + power), own.dtype)
        total[: len(own)] = own
        changed = total[power : power + len(added)]
        changed += added * (times % self.prime)
        changed -= changed // self.prime * self.prime  # numpy vectorises `//`, but not `%`
        return type(self)(total, self.prime)
