"""--tokens: Yama Nim's piles as people type them, at any size."""

from __future__ import annotations

import math
import re
import reprlib
import warnings
from typing import TYPE_CHECKING

import click

from ...model import InputError, InputWarning
from ._common import Decorator

if TYPE_CHECKING:
    from ...model import YamaNim

_MOST_DIGITS = 4_000  # Python neither reads nor prints an integer of over 4,300
_NUMBER = re.compile(r"(-?)(0|[1-9]\d*(?:_\d+)*)(?:(\^|\*\*|e)(\d{1,9}))?", re.ASCII | re.I)


def tokens_option(*, required: bool = False) -> Decorator:
    """--tokens, as text for `parse_tokens`."""

    def before_loading(context: click.Context, option: click.Parameter, text: str | None) -> object:
        if text is not None:  # Yama Nim refuses a loop, so none is dropped
            warnings.filterwarnings("ignore", r".*: dropped the .*loops? at ", InputWarning)
        return text

    return click.option(
        "--tokens",
        required=required,
        metavar="N,N",
        callback=before_loading,
        help="Yama Nim's piles in vertex order, such as 3,10^18; or by name, such as a=3,b=4.",
    )


def parse_tokens(game: YamaNim, text: str, *, for_table: bool = False) -> tuple[int, ...]:
    """The tokens in text such as `3,4`, `10^18 5` or, by name, `a=3,b=4`.

    For a table, a single number stands for every pile.
    """
    text, graph = text.strip(), game.graph
    if "=" not in text:
        items = re.split(r"\s*[,;/]\s*|\s+", text.strip("()[] ").removesuffix(","))
        counts = [_number(item) for item in items]
        return game.position(counts * len(graph) if for_table and len(counts) == 1 else counts)
    by_name = {str(vertex): vertex for vertex in graph.vertices}
    placed = {}
    for item in re.findall(r"[^=]*=[^,]*,?|.+", text, re.DOTALL):  # a name may hold commas
        name, equals, count = item.removesuffix(",").rpartition("=")
        if not equals:
            raise InputError(f"{item!r} in the tokens names no vertex: write each as NAME=NUMBER")
        vertex = by_name.get(name, by_name.get(name.strip(), name.strip()))
        if vertex in placed:
            raise InputError(f"the tokens name vertex {vertex!r} twice: give it one number")
        placed[vertex] = _number(count.strip())
    return game.position(placed)


def _number(text: str) -> int:
    """A leading zero is refused, since `1,000` is more likely one pile than two."""
    if not (found := _NUMBER.fullmatch(text)):
        raise InputError(
            f"{reprlib.repr(text)} is no number of tokens: write each like 7, 1000 or 10^18"
        )
    sign, digits, operator, exponent = found[1], found[2].replace("_", ""), found[3], found[4]
    if len(digits) <= _MOST_DIGITS:
        factor, base = (int(digits), 10) if operator in ("e", "E") else (1, int(digits))
        power = int(exponent or 1)
        # The logarithm only keeps a huge power from being worked out. The last test is exact.
        if not factor or base < 2 or power * math.log10(base) <= _MOST_DIGITS + 1:
            number: int = factor and factor * base**power
            if number < 10**_MOST_DIGITS:
                return -number if sign else number
    raise InputError(f"{reprlib.repr(text)} is too long: the limit is {_MOST_DIGITS:,} digits")
