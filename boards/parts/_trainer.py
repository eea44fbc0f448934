# amaranth: UnusedElaboratable=no
"""What a teaching board has built in: seven-segment digits, and slide switches that name a cell."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ... import hdl
from ...model import InputError, LightsOut
from ._part import (
    Cost,
    FittedPart,
    Gives,
    Part,
    PartDriver,
    Role,
    Settings,
    SocketWiring,
    Terminal,
    grid_columns,
)

if TYPE_CHECKING:
    from ..catalog._board import Board

_SEGMENTS = (*"abcdefg", "dp")
_USUAL_DIGITS = 4  # of a toy with no board


def _digit_terminal(signal: str) -> Terminal:
    digit, segment = re.sub(r"\D", "", signal), signal.rpartition("_")[2]
    words = [f"digit {digit}"] * bool(digit) + [f"segment {segment}"] * (segment in _SEGMENTS)
    return Terminal(signal, "out", ", ".join(words))


def _digit_terminals(puzzle: LightsOut, settings: Settings) -> list[Terminal]:
    enables = (f"enable{digit}" for digit in range(_USUAL_DIGITS))
    return list(map(_digit_terminal, (*_SEGMENTS, *enables)))


def _own_digits(board: Board, puzzle: LightsOut) -> SocketWiring:
    """Boards number their digits from the right, except those with only a pair."""
    segments = board._named(r"display_7seg_\d+\.\w+")
    enables = board._named(r"display_7seg_(an|ctrl)_0(\.en)?")
    digits = list(dict.fromkeys(pin.name.partition(".")[0] for pin in segments))
    if (count := max(len(digits), len(enables))) < 2:
        raise InputError(
            f"{board.name} has no seven-segment digits of its own: attach tm1638 for some"
        )
    if count > 2:
        digits, enables = digits[::-1], enables[::-1]
    wiring = []
    for pin in segments:
        digit, _, segment = pin.name.partition(".")
        signal = f"digit{digits.index(digit)}_{segment}" if len(digits) > 1 else segment
        wiring.append((_digit_terminal(signal), pin))
    return wiring + [(_digit_terminal(f"enable{digit}"), pin) for digit, pin in enumerate(enables)]


def _drive_digits(fitted: FittedPart, timebase: hdl.Timebase) -> PartDriver:
    if "moves" not in fitted.face.numbers:
        raise InputError("this toy counts no moves for digits to show: leave out --attach digits")
    signals = [terminal.signal for terminal in fitted.terminals]
    count = len({re.sub(r"\D", "", signal) for signal in signals} - {""})
    score = hdl.ScoreDigits(timebase, count, levels="level" in fitted.face.numbers)
    pins = dict(zip(_SEGMENTS, score.segments, strict=True))
    for digit, lit in enumerate(score.digits):
        pins |= {f"digit{digit}_{name}": bit for name, bit in zip(_SEGMENTS, lit, strict=True)}
        pins[f"enable{digit}"] = score.enables[digit] if "a" in signals else 1
    return PartDriver.of(score, [pins[each] for each in signals])


DIGITS = Part(
    name="digits",
    roles=Role.DIGITS,
    terminals=_digit_terminals,
    driver=_drive_digits,
    gives=Gives.COMMANDS,
    cost=Cost(180, 0),
    own_pins=_own_digits,
)


def _switch_terminals(puzzle: LightsOut, settings: Settings) -> list[Terminal]:
    from ...hdl._internal import switch_fields

    low, high = switch_fields(len(puzzle), grid_columns(puzzle))
    fields = {"column": low, "row": high} if high else {"index": low}
    switches = [
        Terminal(f"{name}{bit}", "in", f"the {name}, bit {bit}", latches=True)
        for name, bits in fields.items()
        for bit in range(bits)
    ]
    return [*switches, Terminal("press", "in", "press the named vertex")]


def _own_switches(board: Board, puzzle: LightsOut) -> SocketWiring:
    terminals = _switch_terminals(puzzle, {})
    count = len(terminals) - 1
    if len(board.switches) < count or not board.buttons:
        raise InputError(
            f"naming a vertex of {puzzle.graph.name} takes {count} of a board's own switches and "
            f"a button, but {board.name} has {len(board.switches)} and {len(board.buttons)}: "
            "attach key-matrix instead"
        )
    switches = sorted(board.switches, key=lambda pin: int(pin.name.removeprefix("switch_")))
    return list(zip(terminals, [*switches[:count], board.buttons[0]], strict=True))


def _drive_switches(fitted: FittedPart, timebase: hdl.Timebase) -> PartDriver:
    button = fitted.terminals[-1].label or "The button"
    keys = hdl.SlideSwitches(timebase, len(fitted.puzzle), columns=fitted.columns, button=button)
    return PartDriver.of(keys, keys.keys)


SLIDE_SWITCHES = Part(
    name="slide-switches",
    roles=Role.KEYS,
    terminals=_switch_terminals,
    driver=_drive_switches,
    gives=Gives.COMMANDS,
    cost=Cost(70, 0),
    own_pins=_own_switches,
)
