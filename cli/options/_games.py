"""The options and the output that the commands for two-player games share."""

import math
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

import click

from ...model import LimitExceeded
from ...model._internal import Budget
from .._output import echo, echo_json, say
from ._common import Command, timeout_option, with_options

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
