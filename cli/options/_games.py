"""The options and the output that the two-player games share, with Yama Nim's typed piles."""

from __future__ import annotations

import math
import re
import reprlib
import warnings
from collections.abc import Callable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

import click

from ...model import InputError, InputWarning, LimitExceeded
from ...model._internal import Budget
from .._output import echo, echo_json, say
from ._common import Command, Decorator, timeout_option, with_options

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


_MOST_MOVES = 100
_SECONDS_FOR_A_MISERE_VALUE = 10


def _size(text: str) -> int:
    """The bytes in text such as `500MB`, `4 GiB` or `2g`."""
    found = re.fullmatch(r"(\d{1,15}(?:\.\d+)?) ?([kmgt])(i?)b?", text.strip().lower())
    if not found or not float(found[1]):
        raise ValueError(f"{text!r} is no size: give a number and a unit, such as 500MB or 4GB")
    number, prefix, binary = found.groups()
    return int(float(number) * (1024 if binary else 1000) ** ("kmgt".index(prefix) + 1))


MEMORY_OPTION = click.option(
    "--memory-limit",
    type=_size,
    metavar="SIZE",
    help="The most that a game's search may take, such as 4GB.  [default: half of what is free]",
)


def search_options(command: Command) -> Command:
    """--misere, --timeout and --memory-limit, named as a ruleset's searches take them."""
    misere = click.option("--misere", is_flag=True, help="Whoever moves last loses.")
    return with_options(command, misere, timeout_option, MEMORY_OPTION)


def misere_value(grundy: Callable[..., int], outcome: str) -> int | None:
    """What a ruleset's `grundy` finds in half of the command's remaining time, or else None.

    The outcome is known far sooner than the value, and must not wait long for it.
    """
    seconds = Budget().seconds_left
    timeout = seconds / 2 if math.isfinite(seconds) else _SECONDS_FOR_A_MISERE_VALUE
    try:
        return grundy(timeout=timeout) if outcome == "N" else 0
    except LimitExceeded:
        return None


def echo_verdict(
    grundy: int | None,
    outcome: str,
    winning_moves: Iterator[Any],
    *,
    describe: Callable[[Any], str],
    misere: bool = False,
    as_json: bool,
    **more_keys: object,
) -> None:
    """Print a position's value, its outcome and its first winning moves.

    If a limit cuts the search for moves short, what is proved is printed before the error.
    """
    found, stopped = [], None
    try:
        for move in islice(winning_moves, _MOST_MOVES + 1 if outcome == "N" else 0):
            found.append(move)
    except LimitExceeded as limit:
        stopped = limit
    moves, complete = found[:_MOST_MOVES], len(found) <= _MOST_MOVES and not stopped
    if as_json:
        # Misère values do not add up, so a program must never take one for a Grundy value.
        values = {"grundy": None, "misere_grundy": grundy} if misere else {"grundy": grundy}
        verdict = {"outcome": outcome, "winning_moves": moves, "winning_moves_complete": complete}
        echo_json(values | verdict | more_keys)
    else:
        winner = "the player to move " + ("wins" if outcome == "N" else "loses")
        value = "" if grundy is None else f" of {'misère ' * misere}Grundy value {grundy}"
        echo(f"{outcome}-position{value}: {winner}.")
        if moves:
            echo("Winning moves:" if complete else f"The first {len(moves)} winning moves:")
            echo("\n".join(f"  {describe(move)}" for move in moves))
    if stopped:
        say("The outcome is proved, but there may be more winning moves.")
        raise stopped
