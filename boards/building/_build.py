"""From a puzzle to a bitstream."""

import os
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Unpack

from ...hdl import ToolError
from ...model import LimitExceeded
from ...model._internal import VectorLike, check_replaceable, export_files, public
from ..catalog._board import Board
from ..catalog._catalog import BoardLike, find_board
from ..chips._families import OPEN_FAMILIES
from ..planning._parts_list import parts_csv
from ..planning._plan import plan_wiring
from ..planning._wiring import Wiring
from ..toy._setup import CLOCK_DIVIDERS, Playable, SetupOptions
from ._design import open_recipe
from ._toolchain import ClockTiming, Timing, Toolchain

# The other files stay: the design, its pins, the tools' logs, and whatever a programmer reads.
_INTERMEDIATE = (".asc", ".bat", ".config", ".json", ".sh", ".v", ".ys")


@public
@dataclass(frozen=True, kw_only=True)
class Build:
    """A bitstream that met every setup and hold time, and what went into it. `str` gives a summary.

    `luts` and `flip_flops` are counted after synthesis. `fmax_mhz` is the highest clock at which
    nextpnr expects the placed game to work, and `clocks` has the `name`, `mhz` and `fmax_mhz` of
    every clock that it timed. `wiring_table` is the file that holds `wiring`.
    """

    bitstream: Path
    wiring: Wiring
    wiring_table: Path
    luts: int
    flip_flops: int
    fmax_mhz: float
    clocks: tuple[ClockTiming, ...] = ()

    @property
    def parts_file(self) -> Path:
        """The CSV file that holds `parts_list(wiring)`."""
        return self.wiring_table.with_name(f"{self.wiring.board.name}-parts.csv")

    @property
    def clock_mhz(self) -> float:
        """The clock at which the game runs."""
        return self.wiring.clock_mhz

    def __str__(self) -> str:
        board = self.wiring.board
        room = f" of {board.luts:,}" if board.luts else ""
        return (
            f"Built {self.bitstream} for the {board.device}\n"
            f"Area: {self.luts:,}{room} LUTs, {self.flip_flops:,} flip-flops\n"
            f"Speed: up to {self.fmax_mhz:.1f} MHz, and the clock is {self.clock_mhz:g} MHz\n"
            f"Wiring and controls: {self.wiring_table}"
        )


def build(
    puzzle: Playable,
    board: BoardLike,
    *,
    directory: str | os.PathLike[str] = "build",
    start: VectorLike | None = None,
    goal: VectorLike | None = None,
    force: bool = False,
    **setup: Unpack[SetupOptions],
) -> Build:
    """Make a bitstream that plays a puzzle on a board, and write it with its wiring and parts.

    The puzzle, which may be a duel, `board` and the other keywords are those of `plan_wiring`. The
    files in `directory` are named after the board, and are replaced only once the whole build has
    succeeded. Those that were edited, or that no build wrote, are replaced only with `force`.

    Returns:
        The bitstream's path, with its wiring, area and speed.

    Raises:
        InputError: An option is wrong, or a file in `directory` would be lost.
        LimitExceeded: The design does not fit the chip, or misses timing.
        hdl.ToolError: A tool is missing, or fails.
    """
    wiring = plan_wiring(puzzle, find_board(board), start=start, goal=goal, **setup)
    board, recipe, directory = wiring.board, open_recipe(wiring), Path(directory)
    wiring_table = directory / f"{board.name}-wiring.txt"
    texts = {wiring_table.name: f"{wiring}\n", f"{board.name}-parts.csv": parts_csv(wiring)}
    # What must fail does so before the wait.
    directory.mkdir(parents=True, exist_ok=True)
    if not force:
        sources = {name: text for name, text in recipe.files.items() if _is_kept(Path(name))}
        logs = {f"{board.name}{suffix}": "" for suffix in (".rpt", ".tim")}  # never the same twice
        check_replaceable(directory, sources | texts | logs)

    with TemporaryDirectory(prefix="lights-out-") as name:
        folder = Path(name)
        tools = Toolchain(wiring, recipe, folder)
        luts, flip_flops = tools.synthesize()
        timing = tools.place_and_route()
        _check_timing(wiring, timing)
        fmax_mhz = _game_fmax(wiring, timing)
        tools.pack()

        kept = [path for path in sorted(folder.iterdir()) if path.is_file() and _is_kept(path)]
        export_files(
            directory, {path.name: path.read_bytes() for path in kept} | texts, force=force
        )
    return Build(
        wiring=wiring,
        wiring_table=wiring_table,
        bitstream=bitstream_path(board, directory),
        luts=luts,
        flip_flops=flip_flops,
        fmax_mhz=round(fmax_mhz, 2),
        clocks=timing.clocks,
    )


def bitstream_path(board: Board, directory: str | os.PathLike[str]) -> Path:
    """Where a build for a board leaves its bitstream."""
    return Path(directory, f"{board.name}{OPEN_FAMILIES[board.family].suffix}")


def _is_kept(path: Path) -> bool:
    return path.suffix not in _INTERMEDIATE


def _check_timing(wiring: Wiring, timing: Timing) -> None:
    if timing.is_met:
        return
    board, clock = wiring.board, timing.tightest
    if timing.margin > 1:
        raise LimitExceeded(
            f"timing is missed on {board.name}: every placement has hold violations, the best "
            f"{timing.hold_violations:,} of them. A slower clock cannot mend those, so try another "
            "circuit, fewer colours or another board"
        )
    if not clock.runs_at(wiring.clock_mhz):
        raise LimitExceeded(
            f"timing is missed on {board.name}: the logic on the clock {clock.name!r} runs at up "
            f"to {clock.fmax_mhz:.1f} MHz, but that clock is {clock.mhz:.4g} MHz"
        )
    enough = [each for each in CLOCK_DIVIDERS if board.clock_mhz / each < clock.fmax_mhz]
    way_out = f"To slow the game's logic down, use --clock-divider {enough[0]}" if enough else ""
    if part := wiring._setup.clocked_part:
        way_out = f"{part.name} sets that clock, so use a smaller graph or a faster chip"
    raise LimitExceeded(
        f"timing is missed on {board.name}: the design runs at up to {clock.fmax_mhz:.1f} MHz, but "
        f"the clock is {wiring.clock_mhz:g} MHz. {way_out or 'Give it a slower clock'}"
    )


def _game_fmax(wiring: Wiring, timing: Timing) -> float:
    """A bare circuit's gates make clocks of their own, which are timed as the game's is."""
    speeds = [clock.fmax_mhz for clock in timing.clocks if clock.runs_at(wiring.clock_mhz)]
    if not speeds:
        raise ToolError(f"nextpnr timed no clock at the game's {wiring.clock_mhz:g} MHz")
    return min(speeds)
