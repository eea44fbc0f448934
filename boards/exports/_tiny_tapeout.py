"""A Tiny Tapeout project, ready to push."""

import json
import math
import os
import re
import warnings
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from string import Template
from typing import Unpack

from ...hdl._internal import BAUD, DEFAULT_CIRCUIT, check_identifier, lamp_width
from ...model import InputError, InputWarning, LightsOut, LimitExceeded
from ...model._internal import VectorLike, export_files, printable, public
from ..catalog._board import Board
from ..chips._families import USUAL_CLOCK_HZ, TinyTapeoutPlatform
from ..parts._part_table import SERIAL
from ..planning._plan import plan_setup
from ..planning._wiring import Wire, Wiring
from ..toy._setup import Playable, Setup, SetupOptions, read_options
from ._tiles import FULLEST, GROWTH, Process, Size, port_of, process_of, size_of, tile_verilog
from ._toy_verilog import check_clock

# Each file of the project, and its template. In those, ${name} stands for a field.
_TEMPLATES = {
    ".github/workflows/docs.yaml": "docs-workflow.yaml",
    ".github/workflows/gds.yaml": "gds-workflow.yaml",
    ".github/workflows/test.yaml": "test-workflow.yaml",
    ".gitignore": "gitignore",
    "LICENSE": "LICENSE",
    "README.md": "README.md",
    "docs/info.md": "info.md",
    "info.yaml": "info.yaml",
    "src/config.json": "config.json",
    "test/Makefile": "Makefile",
    "test/requirements.txt": "requirements.txt",
    "test/tb.v": "tb.v",
    "test/test.py": "test.py",
}
_SOURCE = "src/project.v"
# What a shuttle's own template adds to the inputs of the action that hardens a design.
_ACTION_INPUTS = {"ttihp26a": "\n          librelane-version: 3.0.0.dev44"}
_FASTEST_HZ = 50e6  # that of the projects' usual constraints
_USUAL_DENSITY = 60  # per cent, for the placer
_LEAST_PER_BIT = Size(flip_flops=2, transistors=60)  # of a lamp; a path takes more


@public
@dataclass(frozen=True, kw_only=True)
class Tapeout:
    """What `write_tiny_tapeout` wrote. `str` gives a summary.

    `area` is the estimate of the cells' area in µm², from which `tiles` was chosen.
    """

    directory: Path
    files: tuple[Path, ...]
    wiring: Wiring
    top_module: str
    shuttle: str
    tiles: str
    area: float
    flip_flops: int

    def __str__(self) -> str:
        return (
            f"{printable(f'Wrote {self.directory}')}: {self.top_module}, for {self.shuttle}\n"
            f"Estimate: {self.tiles} tiles, for {self.flip_flops:,} flip-flops and about "
            f"{round(self.area, -2):,.0f} µm² of cells. It has not been hardened.\n"
            "Run `make` in its test folder, and push it to a new GitHub repository."
        )


def write_tiny_tapeout(
    puzzle: Playable,
    directory: str | os.PathLike[str],
    *,
    shuttle: str,
    author: str = "Anonymous",
    title: str | None = None,
    name: str = "tt_um_lights_out",
    clock_hz: float | None = None,
    start: VectorLike | None = None,
    goal: VectorLike | None = None,
    force: bool = False,
    **setup: Unpack[SetupOptions],
) -> Tapeout:
    """Write a toy as a Tiny Tapeout project: Verilog, data sheet, cocotb test and workflows.

    Args:
        shuttle: Its tag, which also says which process it is made in: `ttsky...` or `ttihp...`.
        author, title: For the shuttle's data sheet. The title is by default the game's.
        name: Of the top module, which must be unique in its shuttle. `tt_um_` is put before it if
            it is absent.
        clock_hz: The clock that the demo board is to make: by default 25.175 MHz.
        start, goal, force, **setup: As for `build`.

    Returns:
        The files, and the estimate of the tiles that they need.

    Raises:
        InputError: An option is wrong, or a file in `directory` would be lost.
        LimitExceeded: The estimate is too large for any number of tiles.
    """
    name = name if name.startswith("tt_um_") else f"tt_um_{name}"
    check_identifier(name)
    process = process_of(shuttle)
    clock_hz = USUAL_CLOCK_HZ if clock_hz is None else clock_hz
    choices = read_options(puzzle, start, goal, **setup)
    title = choices.machine.title if title is None else title
    _check_options(choices, clock_hz, author=author, title=title)
    directory, lamps = Path(directory), choices.machine.puzzle
    least = _LEAST_PER_BIT.area(process) * len(lamps) * lamp_width(lamps)
    _tiles_for(lamps, least, process, "at least")  # before minutes of synthesis

    board = Board("tiny_tapeout", TinyTapeoutPlatform(round(clock_hz)))
    wiring = plan_setup(choices, board)
    verilog = tile_verilog(wiring, name)
    size = size_of(verilog, name)
    area = size.area(process)
    tiles = _tiles_for(lamps, area, process, "about")

    libraries = f"$(PDK_ROOT)/{process.pdk}/libs.ref"
    fields = {
        "title": _in_yaml(title),
        "author": _in_yaml(author),
        "top_module": name,
        "shuttle": shuttle,
        "action_inputs": _ACTION_INPUTS.get(shuttle, ""),
        "tiles": tiles,
        "density": max(_USUAL_DENSITY, math.ceil(100 * GROWTH * area / process.core(tiles))),
        "pdk": process.pdk,
        "cell_models": " ".join(f"{libraries}/{path}" for path in process.cell_models),
        "gate_defines": " ".join(f"-D{define}" for define in process.defines),
        **_toy_fields(wiring),
    }
    texts = {file: _filled_in(template, fields) for file, template in _TEMPLATES.items()}
    texts[_SOURCE] = verilog
    return Tapeout(
        directory=directory,
        files=export_files(directory, dict(sorted(texts.items())), force=force),
        wiring=wiring,
        top_module=name,
        shuttle=shuttle,
        tiles=tiles,
        area=area,
        flip_flops=size.flip_flops,
    )


def _check_options(setup: Setup, clock_hz: float, **texts: str) -> None:
    for option, text in texts.items():
        if not text.strip():
            raise InputError(f"Tiny Tapeout takes no project with an empty {option}: give one")
    if re.search(r'["\\]', printable(texts["author"])):
        warnings.warn(
            "Tiny Tapeout's docs workflow cannot typeset a straight quotation mark or a backslash "
            "in an author's name: use “ and ”, or leave it out",
            InputWarning,
            stacklevel=3,
        )
    check_clock(clock_hz)
    if clock_hz > _FASTEST_HZ:
        raise InputError(
            f"a tile is timed for at most {_FASTEST_HZ / 1e6:g} MHz: lower the --clock"
        )
    if setup.clock_divider != 1:
        raise InputError("Tiny Tapeout's board makes any clock: give --clock, not --clock-divider")
    if (circuit := setup.machine.circuit) != DEFAULT_CIRCUIT:
        raise InputError(
            f"a Tiny Tapeout project is the whole game, not the bare {circuit} circuit: "
            "leave out --circuit"
        )


def _tiles_for(puzzle: LightsOut, area: float, process: Process, how_near: str) -> str:
    if tiles := process.tiles_for(area):
        return tiles
    *_, largest = process.blocks
    room = FULLEST * process.core(largest) / GROWTH
    raise LimitExceeded(
        f"{puzzle.graph.name} does not fit Tiny Tapeout: it needs {how_near} {area:,.0f} µm² of "
        f"cells, and the largest project, of {largest} tiles, takes {room:,.0f}. Use a smaller "
        "graph, fewer colours or fewer parts"
    )


def _toy_fields(wiring: Wiring) -> dict[str, object]:
    uses = {wire.pin.package_pin: f"{wire.part} {wire.signal}" for wire in wiring.wires}
    pins = [pin.package_pin for pin in wiring.board.connector_pins]
    serial = {wire.signal: wire.pin.package_pin for wire in wiring.parts.get(SERIAL.name, ())}
    toy, machine, game_test = wiring._toy, wiring._toy.machine, ""
    if serial and machine.protocol:
        game_test = _filled_in(f"test-{machine.protocol}.py", machine.serial_test())
    return {
        "description": _in_yaml(toy.summary),
        "game": machine.title,
        "how_it_works": _in_markdown(toy.description),
        "game_test": game_test,
        "clock_hz": round(wiring.clock_mhz * 1e6),
        "clock_mhz": f"{wiring.clock_mhz:g}",
        "half_cycle_ns": f"{500 / wiring.clock_mhz:.3f}",
        "reset_cycles": toy.reset_cycles,
        "pinout": "\n".join(f"  {pin}: {_in_yaml(uses.get(pin, ''))}" for pin in pins),
        "wires": "\n".join(map(_table_row, wiring.wires)),
        "notes": "\n".join(f"- {_in_markdown(note)}" for note in wiring.notes),
        "controls": "\n".join(f"- {_in_markdown(control)}" for control in wiring.controls),
        "baud": BAUD,
        "rx_port": repr(port_of(serial["rx"], "in")) if serial else None,
        "tx_port": port_of(serial["tx"], "out") if serial else "1'b1",
    }


def _table_row(wire: Wire) -> str:
    purpose = f"{wire.purpose}, active low" if wire.pin.active_low else wire.purpose
    cells = [wire.pin.package_pin, wire.part, wire.signal, purpose]
    return f"| {' | '.join(map(_in_markdown, cells))} |"


def _in_yaml(text: str) -> str:
    """JSON's strings are YAML's too, if they hold only what can be printed."""
    return json.dumps(printable(text), ensure_ascii=False)


def _in_markdown(text: str) -> str:
    """Text that the data sheet typesets as it stands, whatever a vertex is called.

    A command of this program's stays a span of code.
    """
    special = r"(`lights-out [A-Za-z -]+`)|[][\\`*_<>|#$~^&@{}]|:(?=\w)|-(?=-)"
    return re.sub(special, lambda found: found[1] or f"\\{found[0]}", printable(text))


def _filled_in(template: str, fields: dict[str, object]) -> str:
    path = resources.files(__package__) / "templates" / f"{template}.in"
    # Only a $ before a brace begins a field: the others are make's and Verilog's.
    text = re.sub(r"\$(?!\{)", "$$", path.read_text(encoding="utf-8"))
    return Template(text).substitute(fields)
