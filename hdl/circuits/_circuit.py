"""What the three circuits share: a puzzle, a start, and the way lamps lie on a bus."""

from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

import numpy as np
from amaranth import Shape
from amaranth.lib import wiring

from ...model import InputError, LightsOut, LimitExceeded
from ...model._internal import Vector, VectorLike
from ._circuit_table import MAX_CONNECTIONS, MAX_LAMP_BITS

MAX_COLORS = 16


class ModulePort(NamedTuple):
    """A port of a Verilog module."""

    direction: str  # input, output or inout
    width: int


def module_ports(members: Mapping[str, Any], *, is_clocked: bool) -> dict[str, ModulePort]:
    """The ports in Verilog of a component whose signature has these plain members."""
    ports = dict.fromkeys(("clk", "rst") if is_clocked else (), ModulePort("input", 1))
    for name, member in members.items():
        direction = "input" if member.flow == wiring.In else "output"
        ports[name] = ModulePort(direction, Shape.cast(member.shape).width)
    return ports


class Circuit(wiring.Component):
    """A puzzle as hardware.

    Args:
        start: The state in which the lamps begin: by default, all on.
    """

    kind: ClassVar[str]  # as `--circuit` spells it
    is_clocked: ClassVar[bool] = False  # whether it runs in the `sync` domain, with `clk` and `rst`
    _MustUse__silence = True  # a circuit that only specifies someone's Verilog is never elaborated

    def __init__(self, puzzle: LightsOut, *, start: VectorLike | None = None) -> None:
        check_buildable(puzzle)
        self.puzzle = puzzle
        self.start = puzzle.state(
            np.ones(len(puzzle), int) if start is None else start, what="the start"
        )
        self.start.flags.writeable = False
        super().__init__(self._ports())

    @property
    def verilog_ports(self) -> dict[str, ModulePort]:
        """The ports of the module that `to_verilog` writes, by name and in order.

        Each has a `direction`, which is `input` or `output`, and a `width` in bits.
        """
        return module_ports(self.signature.members, is_clocked=self.is_clocked)

    def _ports(self) -> dict[str, Any]:
        """The members of the circuit's signature. It may refuse a puzzle that it cannot hold."""
        raise NotImplementedError


def lamp_width(puzzle: LightsOut) -> int:
    """The fewest bits that hold a colour."""
    return (puzzle.colors - 1).bit_length()


def index_width(vertex_count: int) -> int:
    """The fewest bits, and at least one, that hold a vertex's index."""
    return max(1, (vertex_count - 1).bit_length())


def pack(digits: Vector, width: int) -> int:
    """The value of a bus with `width` bits for each digit, and digit 0 in the lowest."""
    bits = (digits.astype(np.uint8)[:, None] >> np.arange(width, dtype=np.uint8)) & 1
    return int.from_bytes(np.packbits(bits, bitorder="little").tobytes(), "little")


def check_buildable(puzzle: LightsOut) -> None:
    """Refuse a puzzle that no circuit can hold."""
    if not isinstance(puzzle, LightsOut):
        raise TypeError(f"a circuit is made from a model.LightsOut, not {type(puzzle).__name__}")
    if puzzle.colors > MAX_COLORS:
        raise LimitExceeded(f"a circuit shows at most {MAX_COLORS} colours, not {puzzle.colors:,}")
    if not puzzle.is_binary:
        raise InputError(
            "the matrix has entries above 1, but a circuit's button advances a lamp by one colour"
        )
    if len(puzzle) > (most := MAX_LAMP_BITS // lamp_width(puzzle)):
        raise LimitExceeded(
            f"{puzzle.graph.name} has {len(puzzle):,} vertices, "
            f"but a circuit with {puzzle.colors} colours takes at most {most:,}"
        )
    if puzzle.connection_count > MAX_CONNECTIONS:
        raise LimitExceeded(
            f"{puzzle.graph.name} needs {puzzle.connection_count:,} connections "
            f"from a button to a lamp, but a circuit takes at most {MAX_CONNECTIONS:,}"
        )
