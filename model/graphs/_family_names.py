"""The table of families, which leads from a name such as `grid:5x5` to its graph."""

import math
import os
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from .._errors import InputError, unknown
from . import _boards as boards
from . import _families as build
from ._boards import outlined_graph
from ._graph import Graph
from ._limits import check_size

_WHOLE = r"-?\d{1,100}"
_FRACTION = r"(?:\d++(?:\.\d++)?|\.\d++)(?:e-\d++)?"


class _Family(NamedTuple):
    form: str  # what follows the colon
    example: str
    graph: Callable[..., Graph]
    size: Callable[..., tuple[int, int]]  # vertices and edges, from arithmetic alone
    allows: Callable[..., bool] = lambda *numbers: min(numbers) >= 1
    condition: str = "sizes of at least 1"


def _lattice(example: str, *, wrap: bool) -> _Family:
    def size(*sides: int) -> tuple[int, int]:
        vertices = math.prod(sides)
        lacking = [0 if wrap and side > 2 else vertices // side for side in sides]
        return vertices, vertices * len(sides) - sum(lacking)

    return _Family("RxC[x...]", example, lambda *sides: boards.lattice(sides, wrap=wrap), size)


def _knight_size(rows: int, columns: int) -> tuple[int, int]:
    """Each block of 2×3 or 3×2 cells holds two moves."""
    blocks = (rows - 1) * max(columns - 2, 0) + max(rows - 2, 0) * (columns - 1)
    return rows * columns, 2 * blocks


_cylinder = partial(boards.grid, join_columns=True)
_mobius = partial(_cylinder, twist=True)
_klein = partial(_mobius, join_rows=True)

FAMILIES = {
    "grid": _lattice("5x5", wrap=False),
    "cylinder": _Family(
        "RxC", "4x6", _cylinder, lambda r, c: (r * c, 2 * r * c - c - (r if c < 3 else 0))
    ),
    "torus": _lattice("4x4", wrap=True),
    "mobius": _Family("RxC", "4x6", _mobius, lambda r, c: (r * c, 2 * r * c - c)),
    "klein": _Family("RxC", "4x6", _klein, lambda r, c: (r * c, 2 * r * c)),
    "king": _Family("RxC", "5x5", boards.king, lambda r, c: (r * c, 4 * r * c - 3 * (r + c) + 2)),
    "knight": _Family("RxC", "8x8", boards.knight, _knight_size),
    "rook": _Family("RxC", "4x4", boards.rook, lambda r, c: (r * c, r * c * (r + c - 2) // 2)),
    "diagonal": _Family("RxC", "5x5", boards.diagonal, lambda r, c: (r * c, 2 * (r - 1) * (c - 1))),
    "hexagon": _Family(
        "N", "3", boards.hexagon, lambda n: (3 * n * (n - 1) + 1, 9 * n * n - 15 * n + 6)
    ),
    "triangle": _Family(
        "N", "4", boards.triangle, lambda n: (n * (n + 1) // 2, 3 * n * (n - 1) // 2)
    ),
    "cube": _Family("N", "3", boards.cube, lambda n: (6 * n * n, 12 * n * n)),
    "path": _Family("N", "5", build.path, lambda n: (n, n - 1)),
    "cycle": _Family("N", "6", lambda n: build.circulant(n, [1]), lambda n: (n, n)),
    "complete": _Family("N", "4", build.complete, lambda n: (n, n * (n - 1) // 2)),
    "empty": _Family("N", "3", lambda n: build.circulant(n, []), lambda n: (n, 0)),
    "star": _Family("N", "5", lambda n: build.complete_bipartite(1, n - 1), lambda n: (n, n - 1)),
    "wheel": _Family(
        "N", "6", build.wheel, lambda n: (n, 2 * n - 2), lambda n: n >= 4, "N of at least 4"
    ),
    "complete-bipartite": _Family(
        "A,B", "3,3", build.complete_bipartite, lambda a, b: (a + b, a * b)
    ),
    "hypercube": _Family(
        "D", "3", build.hypercube, lambda d: (2 ** min(d, 64), d * 2 ** min(d, 64) // 2),
        lambda d: d >= 0, "D of at least 0",
    ),
    "petersen": _Family(
        "N,K", "5,2", build.petersen, lambda n, k: (2 * n, 3 * n),
        lambda n, k: n >= 3 and 0 < k < n, "N of at least 3 and K from 1 to N - 1",
    ),
    "icosahedron": _Family("", "", build.icosahedron, lambda: (12, 30), lambda: True),
    "directed-path": _Family("N", "3", partial(build.path, directed=True), lambda n: (n, n - 1)),
    "directed-cycle": _Family(
        "N", "3", lambda n: build.circulant(n, [1], directed=True), lambda n: (n, n),
        lambda n: n >= 2, "N of at least 2",
    ),
    "random": _Family(
        "N,P[,SEED]", "20,0.25", build.random,
        lambda n, p, seed=0: (n, round(p * n * (n - 1) / 2)),
        lambda n, p, seed=0: n >= 1 and 0 <= p <= 1 and seed >= 0,
        "N of at least 1, a probability P from 0 to 1 and a seed of at least 0",
    ),
    "tree": _Family(
        "N[,SEED]", "20", build.random_tree, lambda n, seed=0: (n, n - 1),
        lambda n, seed=0: n >= 1 and seed >= 0, "N of at least 1 and a seed of at least 0",
    ),
    "regular": _Family(
        "N,D[,SEED]", "20,3", build.random_regular, lambda n, d, seed=0: (n, n * d // 2),
        lambda n, d, seed=0: 0 <= d < n and n * d % 2 == 0 and seed >= 0,
        "a degree D from 0 to N - 1, an even N×D and a seed of at least 0",
    ),
}  # fmt: skip

TOYS: dict[str, Callable[[], Graph]] = {
    "classic": lambda: boards.grid(5, 5),
    "mini": lambda: boards.lattice([4, 4], wrap=True),
    "2000": lambda: boards.grid(5, 5),
    "merlin": boards.merlin,
    "orbix": build.icosahedron,
    "cube": lambda: boards.cube(3),
}

NAMES = (*FAMILIES, "shape", "cayley", "preset")


def family_of(text: str) -> str:
    """What stands before the colon, as `NAMES` spells it."""
    return text.partition(":")[0].strip().lower().replace("_", "-").replace("ö", "o")


def is_family(text: str) -> bool:
    """Whether `text` names a family, or is more like a mistyped family than a missing file."""
    if not text.strip():
        raise InputError("no graph was named: give a family such as grid:5x5, or a file")
    family = family_of(text)
    if family in (NAMES if ":" in text else ("petersen", "icosahedron")):
        return True
    if text == "-" or os.path.lexists(text):
        return False
    import difflib

    is_close = re.fullmatch(r"[\w ,-]+", text) and difflib.get_close_matches(family, NAMES)
    return bool(is_close or re.fullmatch(r"[\w -]{2,}:[^/\\]*", text))


def named_graph(text: str) -> Graph:
    """The graph of a family, a group or a toy."""
    family, arguments = family_of(text), text.partition(":")[2].strip()
    if family == "shape":
        return outlined_graph(text.partition(":")[2])
    if family == "cayley":
        from ._cayley import named_cayley_graph

        return named_cayley_graph(arguments)
    arguments = "".join(map(str.strip, re.split("([x,])", arguments.lower().replace("×", "x"))))
    name = f"{family}:{arguments}" if arguments else family
    if family == "preset":
        if arguments not in TOYS:
            raise unknown("preset", arguments, TOYS)
        return replace(TOYS[arguments](), name=name)
    if family not in FAMILIES:
        raise unknown("family", family, NAMES)
    recipe = FAMILIES[family]
    numbers = _numbers(family, recipe.example if name == "petersen" else arguments)
    if not recipe.allows(*numbers):
        raise InputError(f"{name} is no graph: {family}:{recipe.form} needs {recipe.condition}")
    check_size(name, *recipe.size(*numbers))
    return replace(recipe.graph(*numbers), name=name)


def _numbers(family: str, arguments: str) -> list[Any]:
    """The numbers in `arguments`, which must have the family's form."""
    form, example = FAMILIES[family][:2]
    pattern = form.replace("[x...]", "(?:xN){0,30}").replace("[", "(?:").replace("]", ")?")
    pattern = re.sub("[A-Z]+", lambda word: _FRACTION if word[0] == "P" else _WHOLE, pattern)
    if not re.fullmatch(pattern, arguments):
        usage = f"{family}:{form}, such as {family}:{example}" if form else f"just {family}"
        typed = f"{family}:{arguments}" if arguments else family
        raise InputError(f"cannot read {typed!r}: write {usage}")
    texts = re.findall("[^x,]+", arguments)
    return [int(text) if re.fullmatch(_WHOLE, text) else float(text) for text in texts]
