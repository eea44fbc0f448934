# amaranth: UnusedElaboratable=no
"""The board's own LEDs, digits, buttons and switches, in each use that a plan has for them."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from ... import hdl
from ...model import InputError, LightsOut
from ._keys import BUTTONS, CONTROL_NAMES, CONTROLS, SWITCHES
from ._leds import LEDS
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


_ARROWS = ("up", "down", "left", "right")


def _on_board(part: Part, name: str) -> Part:
    return replace(part, name=name, device=part.device or part.name, advice="", picture=None)


def _flag_led(flag: str, purpose: str, legend: str | None = None) -> Part:
    """A spare LED that shows one bit of the view, and reads no other."""

    def drive(fitted: FittedPart, timebase: hdl.Timebase) -> PartDriver:
        from amaranth.lib.wiring import Out, Signature

        view = Signature({flag: Out(1)}).create()
        words = hdl.Legend(numbers=legend)
        return PartDriver(component=None, pins=[getattr(view, flag)], view=view, legend=words)

    return Part(
        name="board-leds",
        roles=Role(0),
        terminals=lambda puzzle, settings: [Terminal(flag, "out", purpose)],
        driver=drive,
        device="flag-led",
    )


def _cursor_terminals(puzzle: LightsOut, settings: Settings) -> list[Terminal]:
    return [Terminal(f"cursor{i}", "in", "the cursor") for i in range(hdl.Cursor.MAX_BUTTONS)]


def _drive_cursor(fitted: FittedPart, timebase: hdl.Timebase) -> PartDriver:
    cursor = hdl.Cursor(
        timebase,
        len(fitted.puzzle),
        buttons=len(fitted.terminals),
        columns=fitted.columns,
        names=[terminal.label for terminal in fitted.terminals],
    )
    return PartDriver.of(cursor, cursor.keys)


def _arrow_terminals(puzzle: LightsOut, settings: Settings) -> list[Terminal]:
    arrows = [Terminal(way, "in", f"the cursor, {way}") for way in _ARROWS]
    controls = [Terminal(f"control{key}", "in", "controls") for key in range(len(CONTROL_NAMES))]
    return [*arrows, Terminal("press", "in", "press at the cursor"), *controls]


def _drive_arrows(fitted: FittedPart, timebase: hdl.Timebase) -> PartDriver:
    """The controls are shared out among the buttons that four arrows and a press leave over."""
    actions = [hdl.Action.HINT, hdl.Action.UNDO, hdl.Action.RESTART, hdl.Action.DEAL]
    names = [terminal.label for terminal in fitted.terminals[len(_ARROWS) :]]
    spare = len(names) - 1
    controls = [actions[key::spare] for key in range(spare)]
    arrows = hdl.Arrows(timebase, fitted.puzzle.graph, controls=controls, names=names)
    return PartDriver.of(arrows, arrows.keys)


BOARD_LEDS = _on_board(LEDS, "board-leds")
BOARD_WIN_LED = _flag_led("won", "lit when the game is won")
BOARD_PLAYER_LED = _flag_led(
    "player",
    "lit for player 2",
    "The board's spare LED is lit while it is player 2's turn, and once player 2 has won.",
)
BOARD_SWITCHES = _on_board(SWITCHES, "board-switches")
BOARD_CONTROLS = _on_board(CONTROLS, "board-buttons")
BOARD_BUTTONS = replace(  # one for each vertex, and the rest for controls
    _on_board(BUTTONS, "board-buttons"),
    roles=Role.KEYS | Role.CONTROLS,
    terminals=lambda puzzle, settings: [
        *BUTTONS.terminals(puzzle, settings),
        *CONTROLS.terminals(puzzle, settings),
    ],
)
BOARD_CURSOR = Part(
    name="board-buttons",
    roles=Role.KEYS | Role.CONTROLS,
    terminals=_cursor_terminals,
    driver=_drive_cursor,
    device="cursor",
)
BOARD_ARROWS = replace(BOARD_CURSOR, terminals=_arrow_terminals, driver=_drive_arrows)


_PLACES = ("tens", "units")
_DIGIT_TERMINALS = tuple(
    Terminal(f"{place}_{segment}", "out", f"the moves' {place}")
    for place in _PLACES
    for segment in "abcdefg"
)


def _drive_digit(fitted: FittedPart, timebase: hdl.Timebase) -> PartDriver:
    digits = hdl.MoveCounter(len(fitted.puzzle), digits=len(_PLACES))
    return PartDriver.of(digits, [segment for digit in digits.segments for segment in digit])


BOARD_DIGITS = Part(
    name="board-digits",
    roles=Role.DIGITS,
    terminals=lambda puzzle, settings: _DIGIT_TERMINALS,
    driver=_drive_digit,
)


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
