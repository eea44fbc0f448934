"""The second stage of a plan: estimates of what a toy takes, and what would fit instead."""

import math
import zlib
from bisect import bisect
from collections.abc import Collection
from dataclasses import replace
from itertools import product

import numpy as np

from ...hdl._internal import lamp_width
from ...model import InputError, LightsOut, LimitExceeded, load_puzzle
from ...model._internal import counted
from ..catalog._board import Board
from ..catalog._catalog import supported_boards
from ..parts._part import Part, Role, roles_of
from ..parts._part_table import PARTS, SERIAL
from ..toy._setup import Setup
from ._allocation import socket_wiring, socketed_parts

# These come from builds of paths, grids and random graphs for the iCE40.
_MOST_BITS_PER_LUT, _USUAL_BITS_PER_LUT = 24, 7  # of the matrix, once compressed
_MOST_TABLE_BITS_PER_LUT, _USUAL_TABLE_BITS_PER_LUT = 16, 7  # of a ROM, which is built of logic
_MAX_PACKED = 4096  # vertices; a larger matrix is too slow to compress


def fit_to_chip(setup: Setup, board: Board) -> tuple[Setup, list[str]]:
    """The setup, with what it takes for a costly part to fit the chip, and a note on each change.

    First the part is made smaller. Then the serial port goes, if the game can do without it. A
    game that is certainly too large is refused, which spares minutes of synthesis.
    """
    machine = setup.machine
    _refuse_hopeless(setup, board)
    machine.check()
    if not board.luts:
        return setup, []
    table_cells = machine.table_bits // _USUAL_TABLE_BITS_PER_LUT
    notes = []
    for part in setup.parts:
        if not part.economy:
            continue
        cells = _usual_cells(setup) + table_cells
        if cells + part.economy.cells_saved > _room(board):
            setup = replace(setup, settings={**setup.settings, part.economy.setting: True})
            notes.append(part.economy.note)
        has_keys = Role.KEYS in roles_of(setup.parts) or (
            board.buttons and "board-buttons" not in setup.left_out
        )
        if cells > _room(board) and has_keys and setup.wants_serial and SERIAL not in setup.parts:
            setup = replace(setup, wants_serial=False)
            notes.append(f"The serial port is left out, to make room for {part.name}.")
    least = _fixed_cells(setup) + machine.table_bits // _MOST_TABLE_BITS_PER_LUT
    if machine.table_bits and least > board.luts:
        raise too_large(setup, board, _usual_cells(setup) + table_cells)
    return setup, notes


def _refuse_hopeless(setup: Setup, board: Board) -> None:
    """This needs only the puzzle's size, so it can come before the machine's slow check."""
    if not board.luts:
        return
    puzzle, least = setup.machine.puzzle, setup.machine.footprint.least_per_lamp_bit
    if least * len(puzzle) * lamp_width(puzzle) + _edge_cells(setup) // 2 > board.luts:
        raise too_large(setup, board, _usual_cells(setup))
    # Many connections cost little if they are regular, as in a complete graph.
    if puzzle.is_binary and puzzle.connection_count > board.luts and len(puzzle) <= _MAX_PACKED:
        irregularity = 8 * len(zlib.compress(np.packbits(puzzle.matrix).tobytes()))
        if irregularity > _MOST_BITS_PER_LUT * board.luts:
            raise too_large(setup, board, irregularity // _USUAL_BITS_PER_LUT)


def too_large(setup: Setup, board: Board, cells: int) -> LimitExceeded:
    """The error for a design of about this many logic cells, each a LUT and a flip-flop."""
    assert board.luts
    puzzle, way_out = setup.machine.puzzle, setup.machine.way_out
    name = setup.machine.name if way_out else puzzle.graph.name
    crowded = ", which leaves no room to place and route them" if cells <= board.luts else ""
    lines = [
        f"{name} does not fit {board.name}: it needs about {cells:,} logic cells, "
        f"and the {board.device} has {board.luts:,}{crowded}"
    ]
    fixed = _fixed_cells(setup)
    each = (max(cells, _usual_cells(setup)) - fixed) / len(puzzle)
    most = max(0, min(int((_room(board) - fixed) / each), len(puzzle) - 1))
    unnamed = [part for part in _on_connectors(board, setup) if not setup.parts[part]]
    if (side := _widest_grid(most, unnamed, setup, len(board.free_pins))) < math.isqrt(most):
        most = side**2
    if way_out:  # a table does not grow evenly with the graph
        lines.append(f"  {way_out}")
    elif most > 1:
        example = f", such as grid:{side}x{side}" if puzzle.graph.shape else ""
        lines.append(f"  about {most:,} vertices would fit{example}")
    lines += _other_boards(setup, max(cells, board.luts))
    return LimitExceeded("\n".join(lines))


def too_few_pins(setup: Setup, board: Board, counts: dict[Part, int], free: int) -> InputError:
    """The error for parts that need `counts` pins where only `free` are left."""
    for part in counts:
        if part.on_socket and counts[part] > free:
            return _no_socket(setup, board, part, free)
    if not board.connector_pins:
        part, count = next(iter(counts.items()))
        return InputError(
            f"{board.name} declares no connectors, so no pin can be chosen for {part.name}. Choose "
            "from the maker's schematic, at 3.3 V, and give the chip's pin numbers: "
            f"--attach {part.name}={'PIN,...' if count > 1 else 'PIN'}"
        )
    puzzle, wanted = setup.machine.puzzle, sum(counts.values())
    each = ", ".join(f"{part.name} {count:,}" for part, count in counts.items())
    lines = [f"the parts need {wanted:,} pins ({each}), but {board.name} has {free} free"]

    options = [[part, *(PARTS[name] for name in part.leaner)] for part in counts]
    for choice in product(*options):
        total = _pins(choice, setup)
        usable = {part for part in choice if _would_serve(part, setup)}  # with none twice
        if total <= free and len(usable) == len(choice):
            flags = " ".join(f"--attach {part.name}" for part in choice)
            lines.append(f"  {flags} would fit, with {counted(total, 'pin')}")
    if (side := _widest_grid(len(puzzle) - 1, counts, setup, free)) > 1:
        lines.append(f"  a graph as small as grid:{side}x{side} would fit with the same parts")
    lines += _other_boards(setup, _usual_cells(setup))
    if len(lines) == 1:
        lines.append("  fewer parts would fit, or a smaller graph")
    return LimitExceeded("\n".join(lines))


def _would_serve(part: Part, setup: Setup) -> bool:
    puzzle = setup.machine.puzzle
    objection = setup.machine.refusal(part) or part.overload(puzzle, setup.settings)
    return part.suits(puzzle) and not objection


def _no_socket(setup: Setup, board: Board, part: Part, free: int) -> InputError:
    lines = [
        f"{board.name} has no {part.name} socket, and too few pins for a Pmod: that needs "
        f"{_pins([part], setup)}, and {free} are free"
    ]
    others = [PARTS[name] for name in part.leaner if _pins([PARTS[name]], setup) <= free]
    if others := socketed_parts(board) or others:
        lines.append(f"  --attach {others[0].name} would fit")
    names = [each.name for each in supported_boards() if socket_wiring(each, part)]
    return LimitExceeded("\n".join([*lines, f"  these boards have one: {', '.join(names)}"]))


def _on_connectors(board: Board, setup: Setup) -> list[Part]:
    return [
        part
        for part, pins in setup.parts.items()
        if pins or not (part.own_pins or socket_wiring(board, part))
    ]


def _room(board: Board) -> float:
    return board._family.usable * (board.luts or 0)


def _fixed_cells(setup: Setup) -> int:
    footprint = setup.machine.footprint
    serial = footprint.serial_cells if setup.wants_serial else 0
    return footprint.cells + serial + sum(part.cost.cells for part in setup.parts)


def _edge_cells(setup: Setup) -> int:
    graph = setup.machine.puzzle.graph
    drawn = 0 if graph.cells else graph.edge_count
    return drawn * sum(part.cost.cells_per_drawn_edge for part in setup.parts)


def _usual_cells(setup: Setup) -> int:
    puzzle, per_bit = setup.machine.puzzle, setup.machine.footprint.cells_per_lamp_bit
    of_parts = sum(part.cost.cells_per_lamp_bit for part in setup.parts)
    lamps = round((per_bit + of_parts) * len(puzzle) * lamp_width(puzzle))
    return _fixed_cells(setup) + lamps + _edge_cells(setup)


def _pins(parts: Collection[Part], setup: Setup, other: LightsOut | None = None) -> int:
    """How many pins the parts take, for the toy's puzzle or for another."""
    puzzle = other or setup.machine.puzzle
    return sum(len(part.terminals(puzzle, setup.settings)) for part in parts)


def _widest_grid(vertices: int, parts: Collection[Part], setup: Setup, free: int) -> int:
    """The side of the largest square grid within so many vertices and free pins."""
    sides = range(1, math.isqrt(vertices) + 1)
    return bisect(sides, free, key=lambda n: _pins(parts, setup, load_puzzle(f"grid:{n}x{n}")))


def _other_boards(setup: Setup, cells: int) -> list[str]:
    """A line that names the smallest boards with a serial port, the cells and the pins, if any."""
    roomy = [
        board for board in supported_boards() if not board.serial_needs and _room(board) >= cells
    ]
    # These are slow to count for a huge puzzle.
    pins = {part: _pins([part], setup) for part in setup.parts} if roomy else {}
    roomy.sort(key=lambda board: board.luts or 0)
    names = [
        board.name
        for board in roomy
        if len(board.free_pins) >= sum(pins[part] for part in _on_connectors(board, setup))
    ][:5]
    return [f"  these boards have room: {', '.join(names)}"] if names else []
