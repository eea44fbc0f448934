"""Finding a board: one of amaranth-boards by name, or a user's own platform."""

import functools
import importlib
import inspect
import re
import runpy
from typing import Any, TypeAlias

from amaranth import Module, Signal
from amaranth.build.plat import Platform

from ...model import InputError
from ...model._internal import unknown
from ..chips._family import plan_with_rtlil
from ._board import Board
from ._platforms import letters, listed_platforms, platforms_defined_in

BoardLike: TypeAlias = str | Board | Platform | type[Platform]

_YOUR_OWN = (
    'For a board that is not listed, see "Your own board" in docs/boards.md: write its Amaranth '
    "platform, and give it as --board FILE.py:Class"
)


def supported_boards(*, any_flow: bool = False) -> tuple[Board, ...]:
    """The iCE40, ECP5 and Gowin boards of amaranth-boards, by name.

    `any_flow` adds those that need a vendor's tools, for which `write_project` writes the sources.

    Returns:
        The boards, in the order of their names.
    """
    listed = filter(None, map(_listed_board, sorted(listed_platforms())))
    return tuple(board for board in listed if any_flow or board.is_buildable)


def find_board(board: BoardLike, *, any_flow: bool = False) -> Board:
    """The board for a name, an Amaranth platform or its class, `FILE.py:Class` or `module:Class`.

    Returns:
        The board, with this package's corrections.

    Raises:
        InputError: There is no such board, or the platform is not usable. Unless `any_flow` is
            set, so is one that `build` cannot make a bitstream for.

    >>> boards.find_board("ulx3s_85f")
    <Board ulx3s_85f: LFE5U-85F at 25 MHz>
    >>> boards.find_board("de10_lite", any_flow=True).toolchain
    'Quartus'
    """
    if isinstance(board, Board):
        found = board
    elif not isinstance(board, str):
        found = _adopt(board)
    elif ":" in board or board.endswith(".py"):
        found = _adopt(_load(board))
    else:
        found = _by_name(board, any_flow)
    if not (any_flow or found.is_buildable):
        raise _needs_vendor_tools(found.name, found, board if isinstance(board, str) else "B")
    return found


@functools.cache
def _listed_board(name: str) -> Board | None:
    try:
        return Board(name, listed_platforms()[name]())
    except ValueError:  # it has no clock, or a chip that Amaranth refuses
        return None


def _by_name(name: str, any_flow: bool) -> Board:
    if letters(name) == "breadboard":
        raise InputError(
            "a breadboard takes no bitstream: `lights-out generate GRAPH --board breadboard "
            "-o DIR` writes a circuit of 74HC chips for one"
        )
    for listed, platform in listed_platforms().items():
        if letters(listed) == letters(name):
            return _listed_board(listed) or _adopt(platform)  # which says why it cannot be used
    every = supported_boards(any_flow=True)
    if kinds := [board for board in every if board.name.startswith(f"{name.lower()}_")]:
        several = f"board {name!r} comes in several kinds: {', '.join(b.name for b in kinds)}"
        if any_flow or kinds[0].is_buildable:
            raise InputError(several)
        raise InputError(f"{_needs_vendor_tools(name, kinds[0], kinds[0].name)}. The {several}")
    names = [board.name for board in supported_boards(any_flow=any_flow)]
    raise InputError(f"{unknown('board', name, names)}\n{_YOUR_OWN}")


def _needs_vendor_tools(name: str, board: Board, typed: str) -> InputError:
    return InputError(
        f"the open toolchain cannot build for {name}, which is not an iCE40, ECP5 or Gowin "
        f"platform with the open toolchain. `lights-out generate GRAPH --board {typed} -o DIR` "
        f"writes its sources, constraints and scripts for {board.toolchain}"
    )


def _load(reference: str) -> Any:
    source, _, name = reference.rpartition(":")
    if reference.endswith(".py"):
        source, name = reference, ""
    try:
        is_file = source.endswith(".py")
        scope = runpy.run_path(source) if is_file else vars(importlib.import_module(source))
    except Exception as error:  # the user's own code, which may raise anything
        raise InputError(f"{source} could not be loaded: {error}") from error
    defined = platforms_defined_in(scope)
    if name in scope:
        return scope[name]
    if not name and len(defined) == 1:
        return defined[0]
    choices = ", ".join(f"{source}:{platform.__name__}" for platform in defined)
    raise InputError(
        f"{reference} does not name one platform: "
        + (f"choose from {choices}" if defined else "it defines no complete platform class")
    )


def _adopt(platform: Any) -> Board:
    kind = platform if inspect.isclass(platform) else type(platform)
    if not issubclass(kind, Platform):
        raise InputError(f"a board is a name or an Amaranth platform, not {kind.__name__}")
    names = {value: name for name, value in listed_platforms().items()}
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|\W", "_", kind.__name__, flags=re.ASCII).lower()
    name = names.get(kind) or words.removesuffix("platform").strip("_") or "board"
    try:
        board = Board(name, kind() if platform is kind else platform)
        trial, count = Module(), Signal()
        trial.d.sync += count.eq(~count)
        plan_with_rtlil(board.new_platform(), trial, "top")  # only this checks most of it
    except InputError:
        raise
    except Exception as error:  # as in _load
        raise InputError(f"{kind.__name__} is not a usable platform: {error}") from error
    return board
