# amaranth: UnusedElaboratable=no
"""The board's own LEDs, digits, buttons and switches, in each use that a plan has for them."""

from __future__ import annotations

from dataclasses import replace

from ... import hdl
from ...model import LightsOut
from ._keys import BUTTONS, CONTROL_NAMES, CONTROLS, SWITCHES
from ._leds import LEDS
from ._part import FittedPart, Part, PartDriver, Role, Settings, Terminal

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
