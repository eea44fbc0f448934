"""A netlist of through-hole parts, and its three texts: for KiCad, for a shop and for a builder.

Pin numbers, symbols and footprints are those of KiCad's own libraries.
"""

import re
import textwrap
import uuid
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from ...model._internal import csv_table, printable, table

PLUS, GROUND = "+5V", "GND"


class Stock(NamedTuple):
    """Something to buy. `prefix` begins its references, and `pin_names` help to tell its legs."""

    prefix: str
    value: str
    description: str
    symbol: str
    footprint: str
    pin_names: Mapping[int, str] = {}
    milliamperes: float = 0  # the most that it draws from the supply


@dataclass
class Fitted:
    """One part in the circuit. `role` tells a check what a player does with it, or sees in it."""

    reference: str
    stock: Stock
    role: str = ""
    nets: dict[int, str] = field(default_factory=dict)

    def terminal(self, pin: int) -> str:
        name = self.stock.pin_names.get(pin)
        return f"{self.reference}.{pin}" + (f" ({name})" if name else "")


class _WiringStep(NamedTuple):
    """Some pins that are wired together, as one row of the wiring table."""

    section: str
    part: Fitted
    pins: Mapping[int, str]
    purpose: str


class Assembly:
    """Parts and their nets, in the order in which a person would wire them, with `advice`."""

    def __init__(self, advice: str) -> None:
        self.advice = advice
        self.parts: list[Fitted] = []
        self.section = ""
        self._steps: list[_WiringStep] = []
        self._numbers: Counter[str] = Counter()

    def add(self, stock: Stock, purpose: str, nets: Mapping[int, str], role: str = "") -> Fitted:
        """Fit a new part, and wire these of its pins."""
        self._numbers[stock.prefix] += 1
        part = Fitted(f"{stock.prefix}{self._numbers[stock.prefix]}", stock, role)
        self.parts.append(part)
        self.wire(part, purpose, nets)
        return part

    def wire(self, part: Fitted, purpose: str, nets: Mapping[int, str]) -> None:
        """Wire more pins of a part, such as one gate of a chip."""
        part.nets |= nets
        self._steps.append(_WiringStep(self.section, part, nets, purpose))

    def kicad_netlist(self) -> str:
        """The S-expressions that KiCad's board editor imports. They hold none of a user's text."""
        lines = ['(export (version "E")', '  (design (tool "lights-out-hdl"))', "  (components"]
        nodes = defaultdict(list)
        for part in self._in_order():
            reference, (library, symbol) = part.reference, part.stock.symbol.split(":")
            lines += [
                f'    (comp (ref "{reference}")',
                f'      (value "{part.stock.value}")',
                f'      (footprint "{part.stock.footprint}")',
                *([f'      (fields (field (name "Role") "{part.role}"))'] if part.role else []),
                f'      (libsource (lib "{library}") (part "{symbol}"))',
                '      (sheetpath (names "/") (tstamps "/"))',
                f'      (tstamps "{uuid.uuid5(uuid.NAMESPACE_OID, reference)}"))',
            ]
            for pin, net in sorted(part.nets.items()):
                nodes[net].append(f'\n      (node (ref "{reference}") (pin "{pin}"))')
        lines[-1] += ")"
        lines.append("  (nets")
        for code, net in enumerate(sorted(nodes, key=_natural), 1):
            lines.append(f'    (net (code "{code}") (name "{net}"){"".join(nodes[net])})')
        return "\n".join(lines) + "))\n"

    def parts_list(self) -> str:
        """CSV with a row for each thing to buy."""
        references = defaultdict(list)
        for part in self._in_order():
            stock = part.stock
            references[stock.value, stock.description, stock.footprint].append(part.reference)
        rows = [(" ".join(each), len(each), *stock) for stock, each in references.items()]
        return csv_table(["References", "Quantity", "Value", "Description", "Footprint"], rows)

    def wiring_table(self) -> str:
        """Each connection once. A pin goes to a rail, or to the last pin that joined its net."""
        latest = {PLUS: PLUS, GROUND: GROUND}
        sizes = Counter(net for part in self.parts for net in part.nets.values())

        def rows(step: _WiringStep) -> Iterator[list[str]]:
            head = [step.part.stock.value, printable(step.purpose)]
            for pin, net in step.pins.items():
                here = step.part.terminal(pin)
                is_open = sizes[net] == 1 and net not in latest
                there = "leave open" if is_open else latest.get(net, "nothing yet")
                if net not in (PLUS, GROUND):
                    latest[net] = f"{step.part.reference}.{pin}"
                yield [here, there, net, *head]
                head = ["", ""]

        header = ["Pin", "Join to", "Net", "Part", "For"]
        return "\n\n".join(
            f"{printable(section)}\n"
            + textwrap.indent(table(header, (row for step in steps for row in rows(step))), "  ")
            for section, steps in groupby(self._steps, lambda step: step.section)
        )

    def _in_order(self) -> list[Fitted]:
        return sorted(self.parts, key=lambda part: _natural(part.reference))


def _natural(name: str) -> list[str]:
    """A key that puts R2 before R10."""
    return [piece.zfill(9) if piece.isdigit() else piece for piece in re.split(r"(\d+)", name)]


def resistor(value: str) -> Stock:
    footprint = "Resistor_THT:R_Axial_DIN0207_L6.3mm_D2.5mm_P10.16mm_Horizontal"
    return Stock("R", value, "resistor, 1/4 W", "Device:R", footprint)


def capacitor(value: str) -> Stock:
    footprint = "Capacitor_THT:C_Disc_D5.0mm_W2.5mm_P5.00mm"
    return Stock("C", value, "ceramic capacitor, 16 V or more", "Device:C", footprint)


def header(prefix: str, value: str, description: str, pins: int, names: dict[int, str]) -> Stock:
    """Something off the board, whose wires end on a row of pins."""
    footprint = f"Connector_PinHeader_2.54mm:PinHeader_1x{pins:02}_P2.54mm_Vertical"
    symbol = f"Connector_Generic:Conn_01x{pins:02}"
    return Stock(prefix, value, description, symbol, footprint, names)
