"""The bill of materials of a toy, and the most current that it draws from each supply.

Both are counted from the parts' pictures, so the list has just what the wiring diagram shows.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ...model._internal import csv_table, public
from ..parts._part import Box, Crossings, EachToGround, FittedPart, Role, in_ohms
from ._wiring import PULL_UP_OHMS, Wiring

_PINS, _FIVE_VOLTS = "3.3 V", "5 V"
_ACROSS_RESISTOR = {"led": 3.3 - 1.8, "piezo": 3.3}  # volts; a red LED drops least
_SHIFTER_MA = 10  # a 74AHCT125 takes 1.5 mA for each input at 3.3 V, and charges its wires
_DRIVER_CHANNELS = 8
_NAMES = {
    "button": "push button",
    "switch": "toggle switch",
    "diode": "diode, 1N4148",
    "led": "LED",
    "piezo": "passive piezo buzzer",
}


class Item(NamedTuple):
    """So many of one thing, and the parts that it is for."""

    name: str
    quantity: int
    parts: tuple[str, ...]


@public
@dataclass(frozen=True)
class PartsList:
    """What a toy needs besides its board, from `parts_list`. `str` gives a table.

    Attributes:
        items: Each has a `name`, a `quantity`, and the `parts` that it is for.
        milliamperes: The most that they draw from each supply, such as `5 V`. What comes through
            the chip's pins counts as `3.3 V`. The board's own current comes on top.
    """

    items: tuple[Item, ...]
    milliamperes: Mapping[str, int]

    def __str__(self) -> str:
        if not self.items:
            return "The toy needs no parts besides the board."
        width = max(len(str(item.quantity)) for item in self.items)
        lines = [f"{item.quantity:{width}}  {item.name}" for item in self.items]
        return "\n".join(filter(None, ["Parts", *lines, self.current]))

    @property
    def current(self) -> str:
        """A sentence on `milliamperes`, or nothing if no current is drawn."""
        drawn = [f"{most:,} mA from {supply}" for supply, most in self.milliamperes.items()]
        return f"The parts draw at most {', and '.join(drawn)}." if drawn else ""


class _Need(NamedTuple):
    name: str
    quantity: int = 1
    milliamperes: float = 0  # for them all
    supply: str = _PINS


def parts_list(wiring: Wiring) -> PartsList:
    """List what a wiring needs besides its board.

    Returns:
        The items with their quantities, and the current from each supply.

    >>> puzzle = model.LightsOut(model.load_graph("grid:3x3"))
    >>> parts = boards.parts_list(boards.plan_wiring(puzzle, "icebreaker", attach=["leds"]))
    >>> [(item.quantity, item.name) for item in parts.items], parts.milliamperes
    ([(9, 'LED'), (9, 'resistor, 330 Ω')], {'3.3 V': 41})
    """
    quantities, drawn = Counter[str](), dict[str, float]()
    users: dict[str, dict[str, None]] = {}
    for part, need in _needs(wiring):
        quantities[need.name] += need.quantity
        users.setdefault(need.name, {})[part] = None
        drawn[need.supply] = drawn.get(need.supply, 0) + need.milliamperes
    return PartsList(
        tuple(Item(name, count, tuple(users[name])) for name, count in (+quantities).items()),
        {supply: math.ceil(most) for supply, most in sorted(drawn.items()) if most},
    )


def parts_csv(wiring: Wiring) -> str:
    """The text of `BOARD-parts.csv`: the board, the items, and then the supplies."""
    parts = parts_list(wiring)
    rows = [
        (wiring.board.name, 1, "", ""),
        *((item.name, item.quantity, " ".join(item.parts), "") for item in parts.items),
        *((f"{supply} supply", 1, "", most) for supply, most in parts.milliamperes.items()),
    ]
    # Spreadsheets open a plain CSV file in the system's code page.
    text = csv_table(("item", "quantity", "for", "most_ma"), rows)
    return text.replace("Ω", "ohm").replace("µ", "u").replace("×", "x")


def _needs(wiring: Wiring) -> Iterator[tuple[str, _Need]]:
    board, shifted = wiring.board, []
    for fitted in wiring._toy.parts:
        roles = fitted.part.roles
        if wiring.parts[fitted.name][0].pin.on_board:
            if Role.SCREEN in roles:
                yield fitted.name, _Need(f"monitor, with a {fitted.name.upper()} cable")
            if Role.SERIAL in roles and "adapter" in board.serial_needs:
                yield fitted.name, _Need("USB serial adapter, 3.3 V")
        elif fitted.part.picture:
            picture = fitted.part.picture(fitted)
            yield from ((fitted.name, need) for need in _needs_of(picture, fitted))
            if isinstance(picture, Box) and picture.level_shifter:
                shifted.append(fitted.name)
    for wire in wiring.wires:
        if wire.pull_up_ohms:
            yield wire.part, _Need(f"resistor, {in_ohms(wire.pull_up_ohms)}")
    for part in shifted:  # one chip has gates for them all
        count = int(part == shifted[0])
        yield part, _Need("74AHCT125 level shifter", count, count * _SHIFTER_MA, _FIVE_VOLTS)
        yield part, _Need("capacitor, 100 nF", count)


def _needs_of(picture: EachToGround | Box | Crossings, fitted: FittedPart) -> Iterator[_Need]:
    pins = len(fitted.terminals)
    match picture:
        case EachToGround(component, ohms):
            yield _Need(_NAMES[component], pins, pins * _milliamperes(component, ohms))
            resistors = pins
        case Box():
            name, supply = picture.item or picture.title, picture.supply or _PINS
            yield _Need(name, len(picture.chain) or 1, picture.milliamperes, supply)
            if picture.microfarads:
                yield _Need(f"capacitor, {picture.microfarads} µF")
            resistors, ohms = pins, picture.ohms
        case Crossings():
            places = len(fitted.puzzle) + len(picture.extra_names)
            resistors, ohms = pins - picture.rows, picture.column_ohms
            first, *others = picture.components
            # One row is on at a time.
            yield _Need(_NAMES[first], places, resistors * _milliamperes(first, ohms))
            yield from (_Need(_NAMES[component], places) for component in others)
            if picture.row_driver:
                yield _Need(picture.row_driver, math.ceil(picture.rows / _DRIVER_CHANNELS))
    if ohms:
        yield _Need(f"resistor, {in_ohms(ohms)}", resistors)


def _milliamperes(component: str, ohms: int | None) -> float:
    """A key has no resistor of its own, and draws its pull-up's current while it is closed."""
    return 1000 * (_ACROSS_RESISTOR[component] / ohms if ohms else 3.3 / PULL_UP_OHMS)
