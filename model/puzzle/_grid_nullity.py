"""The nullity of a grid, a cylinder or a torus from invariant factors, without building the graph.

Write a press vector as a matrix X. Under each rule its effect is A·X + X·B + X, where A and B are
the rule's matrices, less their diagonals, on the paths or cycles along the two sides. (Two cells
that share a corner are joined by two paths, which cancel.) By the theorem of Cecioni and Frobenius,
the solutions of A·X = X·(-I - B) have as their dimension the sum of the degrees of
gcd(a(x), b(-1 - x)), over the invariant factors a of A and b of B.

Most come from the Chebyshev polynomials: f(0) = 1, f(1) = x and f(n + 1) = x·f(n) - f(n - 1).
"""

import re
from numbers import Integral
from typing import Any, Literal, NamedTuple

from .._errors import InputError, LimitExceeded
from .._progress import report
from ..graphs._family_names import FAMILIES, family_of
from ..graphs._limits import MAX_VERTICES
from ..linear._modular import is_prime, prime_powers
from ..linear._polynomials import Polynomial, diagonal_form, polynomial
from ._matrix import checked_colors, checked_rule

# The work grows with the square of the shorter side. Two colours take a bit for each coefficient.
_MAX_BINARY_SIDE, _MAX_SIDE = 200_000, 50_000
_MAX_LONGER_SIDE = 10**18
_MAX_CHASED_SIDE = 20_000  # under the neighborhood rule, whose sides are walked step by step
_SLOW_TO_BUILD = 1_000_000  # vertices
_SIDES = re.compile(r"\s*([0-9]{1,100})\s*[xX×]\s*([0-9]{1,100})\s*")
_WRAPS = {"grid": (False, False), "cylinder": (False, True), "torus": (True, True)}


def grid_nullity(
    rows: int,
    columns: int,
    wrap: bool | Literal["cylinder"] = False,
    colors: int = 2,
    *,
    rule: str = "classic",
) -> int:
    """The nullity of the puzzle on `grid:RxC`, without building it.

    Args:
        rows, columns: The shorter may be up to 200,000 for two colours, and 50,000 for more. Under
            the neighborhood rule, neither may pass 20,000.
        wrap: True for `torus:RxC`, and `"cylinder"` for `cylinder:RxC`.
        colors: A prime.
        rule: As for `LightsOut`.

    Returns:
        The dimension of the kernel.

    Raises:
        InputError: An argument is none of those.
        LimitExceeded: A side is too long.

    >>> model.grid_nullity(5, 5), model.grid_nullity(20_479, 20_479)
    (2, 16384)
    """
    if not is_prime(colors := checked_colors(colors)):
        raise InputError(
            f"a nullity needs a prime number of colours, not {colors:,}: "
            "ask for each prime, or use LightsOut.class_count"
        )
    rule = checked_rule(rule)
    if wrap not in (False, True, "cylinder"):
        raise InputError(f"wrap must be False, True or 'cylinder', not {wrap!r}")
    for side in rows, columns:
        if not isinstance(side, Integral) or side < 1:
            raise InputError(f"a side must be a whole number, 1 or more, not {side!r}")
    wraps = _WRAPS["cylinder" if wrap == "cylinder" else "torus" if wrap else "grid"]
    shorter, longer = sorted(zip((int(rows), int(columns)), wraps, strict=True))
    _check_reach(shorter[0], longer[0], colors, rule)
    x = polynomial([0, 1], colors)
    mirrored = polynomial([0 if rule == "non-reflexive" else -1, -1], colors)
    if rule == "neighborhood":
        others = _two_step_factors(*longer, mirrored)
        return sum(own.gcd_degree(b) for own in _two_step_factors(*shorter, x) for b in others)
    # Only the remainders matter to the gcd, which keeps a far longer side's polynomials short.
    return sum(
        own.gcd_degree(other)
        for line in _lines(*shorter, rule)
        for own in _invariant_factors(*line, x)
        for other_line in _lines(*longer, rule)
        for other in _invariant_factors(*other_line, mirrored, modulo=own)
    )


def _lines(side: int, wrap: bool, rule: str) -> list[tuple[int, bool]]:
    """The paths or cycles that the rule makes of a side. Second neighbours split it in two."""
    if rule != "second-neighbors" or side == 1 or (wrap and side % 2):
        return [(side, wrap)]
    return [(1, False)] * 4 if wrap and side == 4 else [(side // 2, wrap), (-(-side // 2), wrap)]


def _invariant_factors(
    side: int, wrap: bool, x: Polynomial, modulo: Polynomial | None = None
) -> list[Polynomial]:
    """Those of the path or the cycle with `side` vertices, at `x`."""
    if not wrap or side < 3:  # a torus has no loops or double edges
        return [_chebyshev(side, x, modulo)[0]]
    half, below = _chebyshev(side // 2, x, modulo)
    two = polynomial([2], x.prime)
    if side % 2:
        return [half + below, (half + below) * (x - two)]
    if x.prime == 2:  # where x - 2 and x + 2 are one factor, which both share
        return [below * x] * 2
    return [below, below * (x - two) * (x + two)]


def _chebyshev(
    n: int, x: Polynomial, modulo: Polynomial | None = None
) -> tuple[Polynomial, Polynomial]:
    """f(n) and f(n - 1), by doubling n from its highest bit down."""
    last, before = polynomial([1], x.prime), polynomial([], x.prime)
    for bit in f"{n:b}":
        last, before = (last + before) * (last - before), (last + last - before * x) * before
        if bit == "1":
            last, before = last * x - before, last
        if modulo is not None:
            last, before = last % modulo, before % modulo
    return last, before


def _two_step_factors(side: int, wrap: bool, x: Polynomial) -> list[Polynomial]:
    """Likewise where each vertex is joined to those one or two steps away, by light chasing.

    Four entries in a row of an eigenvector give the next. What is left over at the far end, for
    each way to begin, is a small matrix with the same invariant factors.
    """
    if wrap and side in (3, 4):  # where some of the paths cancel
        return [x] * 3 if side == 3 else _invariant_factors(side, wrap, x)
    wrap, leftovers = wrap and side > 2, []
    for unit in range(0 if wrap else 2, 4):
        first = [polynomial([int(place == unit)], x.prime) for place in range(4)]
        a, b, c, d = first
        for step in range(side):
            a, b, c, d = b, c, d, c * x - a - b - d
            if not step % 1024:
                report("Chasing polynomials", step, side)
        leftovers.append(
            [a - first[0], b - first[1], c - first[2], d - first[3]] if wrap else [c, d]
        )
    return diagonal_form(leftovers)


def _check_reach(shorter: int, longer: int, prime: int, rule: str) -> None:
    most = _MAX_BINARY_SIDE if prime == 2 else _MAX_SIDE
    if rule == "neighborhood" and longer > _MAX_CHASED_SIDE:
        raise LimitExceeded(f"under this rule a side may be at most {_MAX_CHASED_SIDE:,}")
    if shorter > most:
        raise LimitExceeded(
            f"with {prime:,} colours the shorter side may be at most {most:,}, not {shorter:,}"
        )
    if longer > _MAX_LONGER_SIDE or (longer // shorter).bit_length() * shorter**2 > most**2:
        raise LimitExceeded(
            f"a side of {longer:,} is too long beside one of {shorter:,}: shorten either"
        )


class HugeGrid(NamedTuple):
    """A grid, a cylinder or a torus that `analyze` counts without building it."""

    family: str
    rows: int
    columns: int

    @classmethod
    def named(cls, source: str) -> "HugeGrid | None":
        """The grid that a GRAPH names, if it has over a million vertices."""
        family, sides = family_of(source), _SIDES.fullmatch(source.partition(":")[2])
        if family not in _WRAPS or not sides:
            return None
        rows, columns = map(int, sides.groups())
        return cls(family, rows, columns) if rows * columns > _SLOW_TO_BUILD else None

    @property
    def name(self) -> str:
        return f"{self.family}:{self.rows}x{self.columns}"

    @property
    def can_be_built(self) -> bool:
        return self.rows * self.columns <= MAX_VERTICES

    def analyze(self, rule: str, colors: int) -> dict[str, Any]:
        """The counts of `analyze`, from all on to all off. `solutions` is None if it is unknown."""
        factors = prime_powers(checked_colors(colors))
        if any(factor.exponent > 1 for factor in factors):
            raise LimitExceeded(
                f"{self.name} is too large to build, and without that it can be analysed only "
                "with a squarefree number of colours"
            )
        family, rows, columns = self
        wrap: Any = family if family == "cylinder" else family == "torus"
        nullities = {p: grid_nullity(rows, columns, wrap, p, rule=rule) for p, _ in factors}
        classes = "*".join(f"{prime}^{nullity}" for prime, nullity in nullities.items())
        # Theorem 5: with two colours, all on can be solved if each button has its own lamp.
        is_solvable = (rule != "non-reflexive" and colors == 2) or not any(nullities.values())
        return {
            "vertex_count": rows * columns,
            "edge_count": FAMILIES[family].size(rows, columns)[1],
            "directed": False,
            "classes": classes,
            "nullity": nullities.get(colors),
            "colors": colors,
            "solutions": classes if is_solvable else None,
        }
