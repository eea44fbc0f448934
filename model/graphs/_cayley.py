"""Cayley graphs (section 7), by breadth-first search, and their names such as `cayley:S4`."""

import math
import operator
import re
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from .._errors import InputError, LimitExceeded, wrong_type
from .._progress import report
from ._boards import lattice_table
from ._families import circulant
from ._graph import Graph, from_table
from ._limits import MAX_EDGES, MAX_ORDER, MAX_VERTICES, check_size


def cayley_graph(
    generators: Iterable[Any],
    *,
    product: Callable[[Any, Any], Hashable] | None = None,
    group: Iterable[Any] | None = None,
    directed: bool = False,
    max_order: int = MAX_ORDER,
) -> Graph:
    """Γ(G, S): a vertex for each element g of a finite group, joined to g·s for each s in S.

    Args:
        generators: S, without the identity. The inverses are implied.
        product: The group's product. By default sequences are permutations of 0..n-1, with
            `(g·s)[i] = g[s[i]]`, and other elements are multiplied with `*`.
        group: The elements, in vertex order; S need not generate them all. By default, the group
            that S generates, breadth first from the identity.
        directed: Make an arc from g to g·s, and imply no inverses.
        max_order: Raise LimitExceeded if the group proves larger than this.

    Returns:
        The graph, whose vertices are named by the elements.

    Raises:
        InputError: A generator is the identity, or the product makes no group.
        LimitExceeded: The group is too large.

    >>> model.cayley_graph([(1, 0, 2), (0, 2, 1)]).vertices[:3]
    ((0, 1, 2), (1, 0, 2), (0, 2, 1))
    >>> model.cayley_graph([2], product=lambda a, b: (a + b) % 6, group=range(6))
    <Graph cayley: 6 vertices, 6 edges>
    """
    _check_types(generators, product, group, max_order)
    steps = list(dict.fromkeys(map(_element, generators)))
    if not steps:
        raise InputError("a Cayley graph needs at least one generator")
    limit = min(max_order, MAX_VERTICES, MAX_EDGES // len(steps))
    if product is None and isinstance(steps[0], tuple):
        _check_permutations(steps)
        product, limit = _composed, min(limit, MAX_EDGES // max(len(steps[0]), 1))
    multiplies = hasattr(steps[0], "__mul__") and not isinstance(steps[0], int | float | str)
    if product is None and not multiplies:
        raise InputError(f"the generator {steps[0]!r} is no permutation: give the group's product")
    product = product or operator.mul
    if identities := [step for step in steps if product(step, step) == step]:
        raise InputError(f"the generator {identities[0]!r} is the identity, which would give loops")

    elements = [_identity(steps[0], product, limit)] if group is None else map(_element, group)
    places: dict[Hashable, int] = {}
    for element in elements:
        _check_order(places.setdefault(element, len(places)) + 1, limit)
    found, table = list(places), []
    for done, element in enumerate(found):  # which grows meanwhile
        for step in steps:
            image = product(element, step)
            table.append(place := places.setdefault(image, len(found)))
            if place == len(found):
                if group is not None:
                    raise InputError(f"{element!r} times {step!r} is {image!r}, not in the group")
                found.append(image)
                _check_order(len(found), limit)
        if not done % 4096:
            report("Listing the group", done)

    images = np.array(table, np.int32).reshape(len(found), len(steps))
    if not np.diff(np.sort(images, axis=0), axis=0).all():
        raise InputError("this product makes no group: a generator has no inverse")
    if not directed:
        images = np.hstack([images, images.argsort(axis=0).astype(np.int32)])
    return replace(from_table(images, directed=directed), _names=tuple(found), name="cayley")


def _check_types(generators: object, product: object, group: object, max_order: object) -> None:
    if not isinstance(generators, Iterable):
        raise wrong_type("the generators", "a list of elements", generators)
    if product is not None and not callable(product):
        raise wrong_type("the product", "a function of two elements", product)
    if group is not None and not isinstance(group, Iterable):
        raise wrong_type("the group", "a list of elements", group)
    if not isinstance(max_order, Real):
        raise wrong_type("max_order", "a number", max_order)


def _element(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, list | range):
        return tuple(map(_element, value))
    if not isinstance(value, Hashable):
        raise wrong_type("a group's element", "a list, or hashable", value)
    return value


def _composed(first: tuple[int, ...], second: tuple[int, ...]) -> tuple[int, ...]:
    return tuple([first[point] for point in second])


def _check_permutations(steps: list[Any]) -> None:
    size = len(steps[0])
    for step in steps:
        if not isinstance(step, tuple) or len(step) != size or set(step) != set(range(size)):
            raise InputError(
                f"{step!r} is no permutation of 0..{size - 1}: for other elements, give a product"
            )


def _identity(step: Hashable, product: Callable[[Any, Any], Hashable], limit: int) -> Hashable:
    """The last power of `step` before `step` itself comes round again."""
    powers, power = {step}, step
    while (following := product(power, step)) not in powers:
        powers.add(power := following)
        _check_order(len(powers), limit)
    if following != step:
        raise InputError(f"this product makes no group: {step!r} has no inverse")
    return power


def _check_order(order: int, limit: int) -> None:
    if order > limit:
        raise LimitExceeded(f"the group has more than the limit of {limit:,} elements")


_USAGE = (
    "write a group such as cayley:S4, cayley:A5, cayley:D6, cayley:Z3xZ4 or cayley:Z12:1,5, "
    "or generators in cycles, such as 'cayley:(1 2),(1 2 3 4)'"
)
_NUMBER = r"[1-9]\d{0,17}"
_CYCLES = r"(?:\(\d{1,9}(?:[ ,]\d{1,9})*\))+"


def named_cayley_graph(arguments: str) -> Graph:
    """The graph of what follows `cayley:`, on the vertices 0..n-1."""
    text = re.sub(r" ?([(),:x]) ?", r"\1", " ".join(arguments.lower().replace("×", "x").split()))
    name = f"cayley:{text.upper().replace('X', 'x')}"
    if match := re.fullmatch(rf"[zc]({_NUMBER}):(-?\d{{1,18}}(?:,-?\d{{1,18}})*)", text):
        graph = _cyclic(name, int(match[1]), list(map(int, match[2].split(","))))
    elif re.fullmatch(rf"[zc]{_NUMBER}(?:x[zc]{_NUMBER}){{0,31}}", text):
        graph = _abelian(name, list(map(int, re.findall(r"\d+", text))))
    elif match := re.fullmatch(rf"d({_NUMBER})", text):
        graph = _abelian(name, [2, int(match[1])])  # another group, but the same prism
    elif match := re.fullmatch(rf"([sa])({_NUMBER})", text):
        graph = _of_cycles(_standard_generators(name, match[1], int(match[2])))
    elif re.fullmatch(rf"{_CYCLES}(?:,{_CYCLES})*", text):
        if not re.search(r"\d[ ,]\d", text):  # (123) is short for (1 2 3)
            text = re.sub(r"(?<=\d)(?=\d)", " ", text)
        generators = [re.findall(r"\((.*?)\)", part) for part in re.split(r"(?<=\)),", text)]
        graph = _of_cycles(
            [[list(map(int, re.split("[ ,]", cycle))) for cycle in one] for one in generators]
        )
    else:
        raise InputError(f"cannot read {'cayley:' + arguments!r}: {_USAGE}")
    return replace(graph, _names=range(len(graph)), name=name)


def _cyclic(name: str, order: int, steps: list[int]) -> Graph:
    check_size(name, order, order * len(steps))
    if any(step % order == 0 for step in steps):
        raise InputError(f"{name} has the identity as a generator, which would give loops")
    return circulant(order, [step % order for step in steps])


def _abelian(name: str, orders: list[int]) -> Graph:
    """A product of cyclic groups, with a generator for each."""
    check_size(name, math.prod(orders), math.prod(orders) * len(orders))
    return from_table(lattice_table(orders, wrap=True))


def _standard_generators(name: str, kind: str, degree: int) -> list[list[list[int]]]:
    """The transpositions (i i+1) for S, and the 3-cycles (1 2 i) for A."""
    least = 2 if kind == "s" else 3
    if degree < least:
        raise InputError(f"{name} has no generators: the least is {kind.upper()}{least}")
    if math.factorial(min(degree, 20)) // (1 if kind == "s" else 2) > MAX_ORDER:
        raise LimitExceeded(f"{name} has more than the limit of {MAX_ORDER:,} elements")
    return [[[i - 1, i] if kind == "s" else [1, 2, i]] for i in range(least, degree + 1)]


def _of_cycles(generators: list[list[list[int]]]) -> Graph:
    """The graph of permutations that are each given as disjoint cycles."""
    points = sorted({point for cycles in generators for cycle in cycles for point in cycle})
    places = {point: place for place, point in enumerate(points)}
    permutations = []
    for cycles in generators:
        images = {cycle[i - 1]: point for cycle in cycles for i, point in enumerate(cycle)}
        if len(images) < sum(map(len, cycles)):
            written = "".join(f"({' '.join(map(str, cycle))})" for cycle in cycles)
            raise InputError(f"{written} repeats a point: put commas between generators")
        permutations.append([places[images.get(point, point)] for point in points])
    return cayley_graph(permutations)
