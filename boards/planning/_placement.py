"""The third stage of a plan: pins for the attached parts, and then uses for the board's own."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...model import InputError, InputWarning, LimitExceeded
from ..catalog._board import Board
from ..catalog._pins import Pin
from ..parts._on_board import (
    BOARD_ARROWS,
    BOARD_BUTTONS,
    BOARD_CONTROLS,
    BOARD_CURSOR,
    BOARD_DIGITS,
    BOARD_LEDS,
    BOARD_SWITCHES,
)
from ..parts._part import Part, Role, Terminal, grid_columns
from ..parts._part_table import SERIAL
from ..toy._setup import Setup
from ._allocation import PinPool, socket_wiring, socketed_parts
from ._fit import too_few_pins
from ._wiring import PULL_UP_OHMS, Wire

_NO_PULL_UPS = "This chip has no pull-ups: join each input from {} to 3.3 V through 10 kilohms."
_IN_SOCKET = "Plug the {} cable into the board's own socket."
_UNUSED_SOCKET = "This board has a socket for a monitor: add --attach {} to play on one."
_NO_PMOD = "No Pmod socket is free for {}, so join it to these pins by short wires."
_UNKNOWN_LEVELS = (
    "A board's file gives no voltage for its connectors. Check in the maker's documents that these "
    "pins are at 3.3 V and lead straight to the FPGA."
)
_OSCILLATOR = (
    "The clock is the chip's own oscillator. If that is more than about 3% off, give `play` and "
    "`verify` a --baud that is off from 115200 by as much, such as 111000 or 119500."
)


class _OwnPins(NamedTuple):
    """Those of a board's own things that the attached parts and `--without` leave."""

    leds: list[Pin]
    digits: list[Pin]
    buttons: list[Pin]
    switches: list[Pin]


class PartPlacer:
    """Places the parts of a toy on a board: call `attach`, and then `fill_in`.

    Attributes:
        parts: Each part that has been placed, with those of its terminals that got a pin.
        wires: The pin of each of those terminals, in order.
        roles: All that those parts do.
        notes: How to wire them.
    """

    def __init__(self, setup: Setup, board: Board) -> None:
        self._setup, self._board, self._pool = setup, board, PinPool(board)
        self._machine, self._size = setup.machine, len(setup.machine.puzzle)
        self._snap_off = {pin.package_pin for pin in board.snap_off_pins}
        self.parts: list[tuple[Part, list[Terminal]]] = []
        self.wires: list[Wire] = []
        self.roles = Role(0)
        self.notes: list[str] = []

    def attach(self) -> None:
        """The board's serial port, the parts that it has sockets for, and those on connectors."""
        setup, board, pool = self._setup, self._board, self._pool
        if setup.wants_serial and board.serial and SERIAL not in setup.parts:
            pins = [pool.take(pin, "the serial port (see --without)") for pin in board.serial]
            self._add(SERIAL, self._terminals(SERIAL), pins)
            self.notes.append(board.serial_needs)
        on_connectors = {}
        for part, names in setup.parts.items():
            if part.own_pins and names:
                raise InputError(f"{part.name} is the board's own: use just --attach {part.name}")
            if part.own_pins:
                socket = part.own_pins(board, self._machine.puzzle)
            elif not names and (socket := socket_wiring(board, part)):
                self.notes.append(_IN_SOCKET.format(part.name.upper()))
            else:
                on_connectors[part] = names
                continue
            needs, own = zip(*socket, strict=True)
            self._add(part, needs, [pool.take(pin, part.name) for pin in own])
        if setup.wants_serial and SERIAL.name in board._correction.usual_pins:
            on_connectors.setdefault(SERIAL, ())
        self._put_on_connectors(on_connectors)

    def fill_in(self) -> None:
        """The board's own things do what the attached parts do not, or else a serial adapter."""
        own = self._own_pins()
        self._use_own_displays(own)
        self._use_own_keys(own)
        if not self._machine.is_playable_with(self.roles):
            if not self._setup.wants_serial or len(self._pool.free()) < 2:
                raise self._unplayable(own)
            self._put_on_connectors({SERIAL: ()})
            rx, tx = self.wires[-2:]
            message = (
                f"{self._board.name} has no serial port, and too few buttons or LEDs for this "
                f"puzzle: connect a USB serial adapter's TX to {rx.pin} and its RX to {tx.pin}"
            )
            warnings.warn(message, InputWarning, stacklevel=4)
        self.notes += self._notes_on_the_board()

    def _terminals(self, part: Part) -> Sequence[Terminal]:
        return part.terminals(self._machine.puzzle, self._setup.settings)

    def _add(self, part: Part, needs: Sequence[Terminal], pins: Sequence[Pin]) -> None:
        """A pin on the board has its own polarity, and a connector's has the part's."""
        terminals, pull_up = [], self._board._family.pull_up
        for need, pin in zip(needs, pins, strict=True):
            is_read = need.direction != "out"
            if pin.on_board:
                need = replace(need, active_low=pin.active_low, label=str(pin))
            else:
                attributes = {**pin.attributes, **(pull_up if is_read else {})}
                pin = replace(pin, active_low=need.active_low, attributes=attributes)
            ohms = PULL_UP_OHMS if is_read and not pull_up and part is not SERIAL else None
            terminals.append(need)
            self.wires.append(Wire(part.name, need.signal, need.direction, need.purpose, pin, ohms))
        self.parts.append((part, terminals))
        self.roles |= part.roles

    def _put_on_connectors(self, parts: Mapping[Part, Sequence[str]]) -> None:
        """Give each part the connector pins that were named for it, or else the next free ones."""
        board, pool = self._board, self._pool
        needs = {part: self._terminals(part) for part in parts}
        named = {part: names for part, names in parts.items() if names}
        pins = pool.take_pmods(named)
        pins |= pool.take_named({part: named[part] for part in named if part not in pins}, needs)
        pins |= pool.take_usual([part for part in parts if part not in pins])
        pins |= pool.take_pmods({part: () for part in parts if part not in pins})
        unnamed = {part: len(needs[part]) for part in parts if part not in pins}
        if sum(unnamed.values()) > (free := len(pool.free())):
            error = too_few_pins(self._setup, board, unnamed, free)
            if pin := next((pin for pin in board.connector_pins if pin.withheld), None):
                more = f"some pins are given only if you name them: {pin.name} {pin.caution}"
                error = type(error)(f"{error}\n  {more}")
            raise error
        for part in unnamed:
            pins[part] = pool.take_free(part, needs[part])

        for part in parts:
            notes = [part.advice]
            inputs = [each for each in needs[part] if each.direction != "out"]
            if inputs and part is not SERIAL and not board._family.pull_up:
                notes.append(_NO_PULL_UPS.format(part.name))
            elif any(each.active_low for each in inputs):
                notes.append("The FPGA pulls up the pins that it reads, so keys need no resistors.")
            if part.pmod_pins and part in unnamed:
                notes.append(_NO_PMOD.format(part.name))
            if not all(pin.name.startswith("pmod_") for pin in pins[part]):
                notes.append(board._correction.connector_advice or _UNKNOWN_LEVELS)
            for caution in pool.cautions(part, needs[part], pins[part]):
                notes.append(f"{caution}.")
                warnings.warn(caution, InputWarning, stacklevel=5)
            self.notes += notes
            self._add(part, needs[part], pins[part])

    def _own_pins(self) -> _OwnPins:
        board, left_out = self._board, self._setup.left_out
        is_snapped_off = "snap-off" in left_out or self._snap_off_pins()
        gone = self._snap_off if is_snapped_off else set()

        def left(pins: Sequence[Pin], name: str) -> list[Pin]:
            free = [pin for pin in pins if self._pool.is_free(pin) and pin.package_pin not in gone]
            return [] if name in left_out else free

        return _OwnPins(
            leds=left(board.leds, "board-leds"),
            digits=left(board.digits, "board-leds"),
            buttons=left(board.buttons, "board-buttons"),
            switches=left(board.switches, "board-buttons"),
        )

    def _use(self, part: Part, pins: Sequence[Pin], terminals: slice = slice(None)) -> None:
        """One of the board's own parts gets as many of its terminals as there are free pins for."""
        needs = self._terminals(part)[terminals]
        if free := list(filter(self._pool.is_free, pins))[: len(needs)]:
            self._add(part, needs[: len(free)], [self._pool.take(pin, part.name) for pin in free])

    def _use_own_displays(self, own: _OwnPins) -> None:
        """The lamps go on the LEDs if they fit. Beside a screen, two digits count the moves."""
        machine, size, leds = self._machine, self._size, own.leds
        if sum(pin.package_pin not in self._snap_off for pin in leds) < size <= len(leds):
            # The snap-off section's come first, which keeps them together.
            leds = sorted(leds, key=lambda pin: pin.package_pin not in self._snap_off)
        if size <= len(leds) and not machine.refusal(BOARD_LEDS):
            self._use(BOARD_LEDS, leds)
        if machine.spare_led:
            self._use(machine.spare_led, leds)
        is_pair = len(own.digits) == len(self._terminals(BOARD_DIGITS))
        if is_pair and "moves" in machine.face.numbers and Role.SCREEN in self.roles:
            self._use(BOARD_DIGITS, own.digits)

    def _use_own_keys(self, own: _OwnPins) -> None:
        """The buttons press, or move a cursor, or are controls beside attached keys."""
        machine, size, roles = self._machine, self._size, self.roles
        arrows, others = self._arrows(own.buttons, "up down left right")
        if machine.direct_keys:  # the kind that it would like comes first, and then the other
            if Role.KEYS not in roles and len(own.buttons + own.switches) >= size:
                first = 0  # the first vertex that has no key yet
                for part in machine.direct_keys:
                    pins = own.switches if part is BOARD_SWITCHES else own.buttons
                    self._use(part, pins, slice(first, size))
                    first += len(pins)
        elif Role.KEYS in roles:
            self._use(BOARD_CONTROLS, own.buttons)
        elif Role.SCREEN in roles and len(arrows) == 4 and len(others) >= 2:
            self._use(BOARD_ARROWS, arrows + others)
        elif Role.LAMPS in roles and len(own.buttons) >= size:
            self._use(BOARD_BUTTONS, own.buttons)
        elif Role.LAMPS in roles:  # the arrows get the cursor's moves, and its second key presses
            moves = "right down left up" if grid_columns(machine.puzzle) else "right left"
            arrows, others = self._arrows(own.buttons, moves)
            self._use(BOARD_CURSOR, [*arrows[:1], *others[:1], *arrows[1:], *others[1:]])

    def _arrows(self, buttons: list[Pin], ways: str) -> tuple[list[Pin], list[Pin]]:
        """The buttons that the board marks with these arrows, in their order, and the others."""
        others = {pin.package_pin: pin for pin in buttons}
        numbers = [self._board._arrows.get(way) for way in ways.split()]
        return [others.pop(number) for number in numbers if number in others], list(others.values())

    def _snap_off_pins(self) -> list[Pin]:
        return [wire.pin for wire in self.wires if wire.pin.package_pin in self._snap_off]

    def _notes_on_the_board(self) -> Iterator[str]:
        for pin in self._snap_off_pins():
            if pin.on_board:
                yield "This uses the snap-off section. If it is gone: --without snap-off."
            else:
                yield "A part takes the pins of the snap-off section: break that off."
        if Role.SERIAL in self.roles and not self._board.clock_pins:
            yield _OSCILLATOR
        yield from self._board._correction.advice
        if Role.SCREEN not in self.roles:
            for part in socketed_parts(self._board):
                yield _UNUSED_SOCKET.format(part.name)

    def _unplayable(self, own: _OwnPins) -> LimitExceeded:
        machine, board = self._machine, self._board
        lacks = {}  # what the board has too little of, and the parts that make up for it
        if Role.LAMPS not in self.roles:
            lacks[f"LEDs for {len(own.leds)}"] = "leds or ws2812b"
        lacks_keys = Role.KEYS in machine.needs & ~self.roles
        if lacks_keys and machine.direct_keys:
            count = len(own.buttons + own.switches)
            lacks[f"buttons or switches for {count}"] = "buttons or switches"
        elif lacks_keys and not own.buttons:
            lacks["no buttons"] = "buttons or key-matrix"
        or_serial = ", or a serial port" if machine.protocol else ""
        option = "--attach PART" if board.free_pins else "--attach PART=PIN,PIN"
        return LimitExceeded(
            f"{machine.puzzle.graph.name} has {self._size:,} vertices, but {board.name} has "
            f"{' and '.join(lacks)}. Use a smaller graph, or attach "
            f"{', and '.join(lacks.values())}{or_serial} ({option})"
        )
