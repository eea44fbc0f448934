"""The frame of a tracer: what it must say about a configured chip, and what all three share."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, ClassVar, Literal, NamedTuple

from ...boards import Board
from ...hdl._internal import run_tool
from ...model import InputError
from ..netlist._gates import LOW, Net, Steps, Tracer, halves

_MOST_BYTES = 2**24  # the largest bitstream, a GW2A-18's, has 7 MB
_DFU_SUFFIX_BYTES = 16
_DFU_SIGNATURE = b"UFD" + bytes([_DFU_SUFFIX_BYTES])  # only a CRC of four bytes comes after it

Pull = Literal["up", "down"] | None
Place = tuple[int, int]  # of a tile in its chip, or of a bit in its tile


class Untraceable(InputError):
    """The bitstream uses something of which there is no model, so it cannot be checked."""

    def __init__(self, feature: str) -> None:
        super().__init__(
            f"the bitstream uses {feature}, which cannot be simulated: "
            "check the flashed board with --port"
        )


class TileWire(NamedTuple):
    """A wire, by a tile and the name that it has there."""

    row: int
    column: int
    name: str

    def __str__(self) -> str:
        return f"the wire {self.name} at row {self.row} and column {self.column}"


class Wave(NamedTuple):
    """A signal of `hertz` that is high from `rise` to `fall`, as shares of its period."""

    hertz: Fraction
    rise: Fraction = Fraction(0)
    fall: Fraction = Fraction(1, 2)


class Drive(NamedTuple):
    """A pin is at `level` while `enable` is high, and otherwise left alone."""

    level: Net
    enable: Net


class Fabric(ABC):
    """A chip as a bitstream configures it. A subclass says what drives each of its wires.

    Its constructor raises InputError if the file is damaged, or is for another chip.
    """

    family: ClassVar[str]  # as a message names it
    pads: Mapping[str, Hashable]  # of each of the package's pins, in the subclass's own terms

    def __init__(self, bitstream: Path, board: Board) -> None:
        self.bitstream, self.board = bitstream, board
        self.tracer = Tracer(self.driver)
        self.logic = self.tracer.netlist
        self.waves: dict[Wave, Net] = {}
        self._oscillator = [pin.package_pin for pin in board.clock_pins[:1]]

    @abstractmethod
    def driver(self, wire: Any) -> Steps[Net]:
        """The net of a wire. It raises Untraceable rather than guess."""

    @abstractmethod
    def drive(self, pad: Any) -> Steps[Drive | None]:
        """How the chip drives a pad, if it ever does."""

    @abstractmethod
    def pull(self, pad: Any) -> Pull:
        """Which way a pad's weak resistor pulls."""

    @contextmanager
    def scratch_copy(self) -> Iterator[Path]:
        """The bitstream less any DFU boot loader's suffix, as a file. A huge one is cut short."""
        with self.bitstream.open("rb") as file:
            data = file.read(_MOST_BYTES)
        with TemporaryDirectory(prefix="lights-out-") as folder:
            copy = Path(folder, "chip")
            copy.write_bytes(data[:-_DFU_SUFFIX_BYTES] if data[-8:-4] == _DFU_SIGNATURE else data)
            yield copy

    def unpacked_by(self, tool: str, *, must_say: str = "") -> str:
        """The text that a tool such as iceunpack makes of the bitstream."""
        with self.scratch_copy() as copy:
            finished = run_tool(tool, [copy.name, "text"], folder=copy.parent, check=False)
            if finished.status or must_say not in finished.output:
                raise self.damaged()
            return copy.with_name("text").read_text(encoding="latin-1")

    def input_at(self, pad: Hashable) -> Net:
        """The level that comes in at a pad. That of the board's oscillator is a clock."""
        pin = next((pin for pin, each in self.pads.items() if each == pad), None)
        if pin is None:
            raise self.not_for_board("it reads a pad that this package has no pin for")
        if pin in self._oscillator:
            return self.wave(Wave(Fraction(round(self.board.clock_mhz * 1e6))))
        return (self.logic.inputs.get(pin) or self.logic.add_input(pin))[0]

    def wave(self, wave: Wave) -> Net:
        """The net of a clock, or of another signal that only time decides."""
        if wave not in self.waves:
            self.waves[wave] = self.logic.new_net()
        return self.waves[wave]

    def hertz(self, net: Net, user: str) -> Fraction:
        """The frequency of the clock that `user`, such as a PLL, is given."""
        for wave, candidate in self.waves.items():
            if candidate == net:
                return wave.hertz
        for pin, nets in self.logic.inputs.items():
            if net in nets:
                raise self.not_for_board(f"its clock comes in at pin {pin}")
        raise Untraceable(f"{user} whose clock is not from an oscillator or a PLL")

    def lookup(self, table: int, wires: Sequence[Hashable]) -> Steps[Net]:
        """A LUT. An input that it ignores is not traced, as it may be wired to anything.

        An input that is tied high is given as None.
        """
        wires = list(wires)
        while None in wires:
            table, _ = halves(table, len(wires), wires.index(None))
            wires.remove(None)
        address = []
        for place, wire in enumerate(wires):
            high, low = halves(table, len(wires), place)
            address.append(LOW if high == low else (yield wire))
        return self.logic.lookup(table, address)

    def damaged(self) -> InputError:
        """The error for a file that is not a bitstream of this family."""
        return InputError(
            f"{self.bitstream} is not a whole {self.family} bitstream: "
            f"give the file that a build for {self.board.name} wrote"
        )

    def not_for_board(self, reason: str) -> InputError:
        """The error for a bitstream of another board."""
        return InputError(
            f"{self.bitstream} is not for the {self.board.device} of {self.board.name}, "
            f"as {reason}: name its board with --board"
        )
