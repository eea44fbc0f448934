"""A plan's result: which pin of a board does what, and how the game gets its clock."""

import textwrap
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ...model import InputError, LightsOut
from ...model._internal import printable, public, table
from ..catalog._board import Board
from ..catalog._pins import Pin
from ..chips._family import Pll
from ..toy._setup import CLOCK_DIVIDERS, Setup
from ..toy._toy import Toy

PULL_UP_OHMS = 10_000


class GameClock(NamedTuple):
    """The board's clock, through a `divider` or else through a `pll`."""

    mhz: float
    divider: int = 1
    pll: Pll | None = None


def choose_clock(board: Board, setup: Setup, *, with_fast: bool) -> GameClock:
    """The clock that the options ask for, or that a part needs.

    `with_fast` asks for the serialisers' clock too. Without it, a divider is preferred to a PLL.
    """
    part = setup.clocked_part
    if part is None or part.clock is None:
        return GameClock(board.clock_mhz / setup.clock_divider, setup.clock_divider)
    need = part.clock
    wanted = f"{part.name} needs a clock of about {need.best_hz / 1e6:g} MHz"
    if not board.clock_pins:
        raise InputError(
            f"{wanted}, but {board.name} runs on its chip's own oscillator, which may be several "
            "per cent off: use a board with a crystal"
        )
    for divider in () if with_fast else CLOCK_DIVIDERS:
        if need.takes(board.clock_mhz * 1e6 / divider):
            return GameClock(board.clock_mhz / divider, divider)
    kind = board._family.pll
    settings = (
        kind.settings(board.new_platform(), need.best_hz, with_fast=with_fast) if kind else ()
    )
    if close := [pll for pll in settings if need.takes(pll.hertz)]:
        best = min(close, key=lambda pll: round(abs(pll.hertz - need.best_hz)))
        return GameClock(best.hertz / 1e6, pll=best)
    raise InputError(
        f"{wanted}, but {board.name} has {board.clock_mhz:g} MHz, and no PLL that this tool can "
        "set to that: use another board, or another display"
    )


@public
@dataclass(frozen=True)
class Wire:
    """One pin in use: the `signal` of a `part`, going `in` to the FPGA, `out` of it or `inout`.

    `pull_up_ohms` is the resistor that must join it to 3.3 V, or None if it needs none. Only an
    input of a chip with no pull-ups of its own needs one, as on Tiny Tapeout.
    """

    part: str
    signal: str
    direction: str
    purpose: str
    pin: Pin
    pull_up_ohms: int | None = field(default=None, repr=False, compare=False)


@public
@dataclass(frozen=True)
class Wiring:
    """The pins of a build, from `plan_wiring`. `str` gives the table that a build writes.

    `controls` says in sentences how to play, and `notes` how to wire the parts.
    """

    puzzle: LightsOut
    board: Board
    wires: tuple[Wire, ...]
    controls: tuple[str, ...]
    notes: tuple[str, ...]
    _toy: Toy = field(repr=False, compare=False)
    _setup: Setup = field(repr=False)
    _clock: GameClock = field(repr=False, compare=False)

    @property
    def circuit(self) -> str:
        """Which circuit plays the puzzle, as `--circuit` spells it."""
        return self._toy.machine.circuit

    @property
    def clock_mhz(self) -> float:
        """The game's clock: the board's, unless it is divided, or a screen needs another."""
        return self._clock.mhz

    @property
    def parts(self) -> dict[str, tuple[Wire, ...]]:
        """The wires of each part."""
        names = dict.fromkeys(wire.part for wire in self.wires)
        return {name: tuple(wire for wire in self.wires if wire.part == name) for name in names}

    def __str__(self) -> str:
        pins = [wire.pin for wire in self.wires]
        columns = {
            "Part": [wire.part for wire in self.wires],
            "Signal": [wire.signal for wire in self.wires],
            "Pin": [pin.name for pin in pins],
            "Chip pin": [" ".join([pin.package_pin, pin.complement]).strip() for pin in pins],
            "Marked": [pin.label for pin in pins],
            "Direction": [
                f"{wire.direction}, active low" if wire.pin.active_low else wire.direction
                for wire in self.wires
            ],
            "For": [wire.purpose for wire in self.wires],
        }
        if not any(columns["Marked"]):
            del columns["Marked"]
        sections = [
            f"{printable(self._toy.machine.name)}, on {self.board.name}",
            table(list(columns), zip(*columns.values(), strict=True)),
        ]
        for title, sentences in ("Wiring", self.notes), ("Controls", self.controls):
            if sentences:
                sections.append("\n".join([title, *bullets(sentences, 80)]))
        return "\n\n".join(sections)


def toy_of(wiring: Wiring) -> Toy:
    """What lies behind a wiring's pins. Its `pads` are in the order of the `wires`."""
    return wiring._toy


def bullets(sentences: Iterable[str], columns: int) -> list[str]:
    """The lines of a list, with a dash before each sentence."""
    wrapper = textwrap.TextWrapper(columns, "- ", "  ", break_on_hyphens=False)
    return [line for sentence in sentences for line in wrapper.wrap(sentence)]
