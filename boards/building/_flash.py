"""Programming a board: checking the bitstream, running its loader, and judging the result."""

import io
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from amaranth.build import Platform
from amaranth.build.run import LocalBuildProducts

from ...hdl import ToolError
from ...hdl._internal import Finished, run_tool
from ...model import InputError
from ...model._internal import public, report
from ..catalog._board import Board
from ..catalog._catalog import BoardLike, find_board
from ..catalog._platforms import entry_for, listed_platforms
from ..chips._families import OPEN_FAMILIES
from ._build import Build
from ._programmers import LOADERS, PROGRAMMERS, Loader, Programmer

_PATIENCE = 600  # seconds; some programmers wait for ever for a board
_LAST_WORDS = 2  # seconds to wait for the rest of its output
_HEADER_BYTES = 4096  # a bitstream's preamble comes after its comments, within this many
_MOST_BYTES = 2**25  # four times the largest chip's bitstream
_SVF_END = b"MASK (00002100);"  # of the check that the chip has started
_NO_CABLE = "unable to open ftdi device"
_STDOUT, _STDERR = 1, 2
_NO_PROGRAMMER = "its platform names no programmer, so load the bitstream with a tool of your own"


@public
@dataclass(frozen=True, kw_only=True)
class Flashing:
    """How a board is programmed, from `plan_flash` or `flash`. `str` says what power-off does.

    `command` is the programmer's command line, and `persistent` is whether the bitstream goes
    into flash memory. Both are None for a platform with a `toolchain_program` of its own.
    """

    board: Board
    bitstream: Path
    command: tuple[str, ...] | None
    persistent: bool | None
    _programmer: Programmer = field(default=Programmer(), repr=False)

    @property
    def advice(self) -> str:
        """What else programming this board needs, if anything."""
        return self._programmer.advice

    def __str__(self) -> str:
        if self.command is None and not _programs_itself(self.board):
            return f"{self.board.name} cannot be flashed from here: {_NO_PROGRAMMER}."
        if self.persistent is None:
            return "Whether the bitstream outlasts power-off is up to the platform's programmer."
        if self.persistent and (start := self._programmer.start):
            return (
                "The bitstream stays in flash memory, but the board powers up in its bootloader: "
                f"`{start}` then starts a new game."
            )
        if self.persistent:
            return "The bitstream stays in flash memory, and each power-up starts a new game."
        way_out = "--persist keeps it" if self._programmer.persist else "flash it again each time"
        return f"The bitstream is lost at power-off: {way_out}."

    def check(self) -> None:
        """Read the bitstream's file, as `flash` does before it loads one.

        Raises:
            InputError: It is cut short, is for another chip or board, or lacks its companions.
        """
        board, bitstream = self.board, self.bitstream
        try:
            with bitstream.open("rb") as file:
                data = file.read(_MOST_BYTES)
        except OSError as error:
            raise InputError(f"{bitstream} cannot be read: {error.strerror}") from None
        family = OPEN_FAMILIES[board.family]
        way_out = f"give the {family.suffix} file of a build for that board"
        if family.preamble not in data[:_HEADER_BYTES]:
            raise InputError(
                f"{bitstream} is not a bitstream for the {board.device} of {board.name}: {way_out}"
            )
        if not family.is_whole(data):
            raise InputError(
                f"{bitstream} is cut short or damaged: copy it again, or build it again"
            )
        if other := family.other_chip(data, board.new_platform()):
            raise InputError(
                f"{bitstream} is for another chip, the {other}, and {board.name} has the "
                f"{board.device}: {way_out}"
            )
        if bitstream.stem in listed_platforms().keys() - {board.name, board.listed_as}:
            raise InputError(
                f"{bitstream} is named as a build for {bitstream.stem}, whose pins may not be "
                f"those of {board.name}: give --board {bitstream.stem}, or rename the file if it "
                "does suit"
            )
        config, svf = _openocd_files(bitstream.absolute())
        if str(config) not in (self.command or ()):
            return
        if not (config.exists() and svf.exists()):
            raise InputError(
                f"{board.name} is programmed from {svf.name} and {config.name}, which a build "
                f"writes beside its bitstream: put them beside {bitstream}"
            )
        if not svf.read_bytes().rstrip().endswith(_SVF_END):
            raise InputError(f"{svf} is cut short: copy it again, or build it again")


def plan_flash(
    bitstream: str | os.PathLike[str], board: BoardLike, *, persist: bool | None = None
) -> Flashing:
    """Work out what `flash` would do, without touching the board or the file.

    Returns:
        The programmer's command, and whether it writes the flash memory.

    Raises:
        InputError: The board cannot be programmed as `persist` asks.

    >>> flashing = boards.plan_flash("game.bit", "ulx3s_85f", persist=True)
    >>> flashing.command[:4], flashing.persistent
    (('openFPGALoader', '-b', 'ulx3s', '-f'), True)
    """
    board, bitstream = find_board(board), Path(bitstream)
    programmer = _programmer_of(board)
    if programmer is None:
        if persist is not None:
            raise InputError(
                f"{board.name} has no programmer that is known here, so neither --persist nor "
                "--volatile can be promised: leave it out"
            )
        return Flashing(board=board, bitstream=bitstream, command=None, persistent=None)
    if persist is None:
        persist = programmer.persists_unasked or not programmer.volatile
    template = programmer.persist if persist else programmer.volatile
    if template is None:
        raise InputError(
            f"{board.name} cannot keep the bitstream after power-off, since its programmer only "
            "loads the chip: leave out --persist"
            if persist
            else f"{board.name} cannot load the game just for now, since its programmer only "
            "writes its flash memory: leave out --volatile"
        )
    return Flashing(
        board=board,
        bitstream=bitstream,
        command=_filled_in(template, bitstream.absolute()),
        persistent=persist,
        _programmer=programmer,
    )


def flash(
    build: Build | str | os.PathLike[str],
    *,
    board: BoardLike | None = None,
    persist: bool | None = None,
) -> Flashing:
    """Program a board with a bitstream. The programmer's output goes to standard error.

    Args:
        build: What `build` returned, or the bitstream's file from an earlier build.
        board: The board that the file was built for. A `Build` knows its own.
        persist: True writes the flash memory, and False loads the chip until power-off. The
            default is the board's usual way.

    Returns:
        What was done.

    Raises:
        InputError: The file is cut short or is for another chip, or the board cannot do what
            `persist` asks.
        hdl.ToolError: The programmer is missing or fails. The bitstream stays.
    """
    if isinstance(build, Build):
        if board is not None and find_board(board).name != build.wiring.board.name:
            raise InputError(f"this build is for {build.wiring.board.name}: leave `board` out")
        flashing = plan_flash(build.bitstream, build.wiring.board, persist=persist)
    elif board is None:
        raise InputError(f"name the board that {os.fspath(build)} was built for")
    else:
        flashing = plan_flash(build, board, persist=persist)
        flashing.check()
    try:
        if flashing.command:
            _run_programmer(flashing)
        else:
            _call_platform(flashing.board, flashing.bitstream)
    except (ToolError, OSError, subprocess.SubprocessError) as error:
        lines = [
            f"{flashing.board.name} was not flashed: {error}",
            flashing.advice,
            f"The bitstream is in {flashing.bitstream}.",
        ]
        raise ToolError("\n".join(filter(None, lines))) from None
    return flashing


def _programmer_of(board: Board) -> Programmer | None:
    """The table's entry, unless the board's platform has a way of its own."""
    if board.listed_as is None:
        return None
    listed, own = listed_platforms()[board.listed_as], type(board.new_platform())
    if own.toolchain_program is not listed.toolchain_program:
        return None
    return entry_for(board.listed_as, PROGRAMMERS)


def _programs_itself(board: Board) -> bool:
    return type(board.new_platform()).toolchain_program is not Platform.toolchain_program


def _filled_in(template: str, bitstream: Path) -> tuple[str, ...]:
    program, *arguments = shlex.split(template)
    config, svf = _openocd_files(bitstream)
    in_tcl = re.sub(r'[\s\\"$;\[\]{}]', r"\\\g<0>", str(svf))
    return (
        os.environ.get(program.upper().replace("-", "_"), program),  # as in Amaranth: DFU_UTIL
        *(word.format(file=bitstream, config=config, svf=in_tcl) for word in arguments),
    )


def _openocd_files(bitstream: Path) -> tuple[Path, Path]:
    folder, stem = bitstream.parent, bitstream.stem
    return folder / f"{stem}-openocd.cfg", folder / f"{stem}.svf"


def _run_programmer(flashing: Flashing) -> None:
    programmer, bitstream = flashing._programmer, flashing.bitstream
    device = programmer.device
    if device and not Path(device).exists():  # copying to it would make a plain file
        raise ToolError(f"there is no {device}: plug the board in")
    template = str(programmer.persist if flashing.persistent else programmer.volatile)
    name, finished = template.split()[0], _run(template, bitstream)
    if programmer.other_cable and _NO_CABLE in finished.output:
        finished = _run(template.replace(*programmer.other_cable), bitstream)
    if fault := LOADERS.get(name, Loader()).fault(finished):
        raise ToolError(
            f"{name} {fault}\n"
            "Plug the board in with a cable that carries data, put it in its bootloader if it has "
            "one, and check that you may use its USB device."
        )


def _run(template: str, bitstream: Path) -> Finished:
    program, *arguments = _filled_in(template, bitstream.absolute())
    report(f"Running {program}")
    at_once = {"PYTHONUNBUFFERED": "1"}  # or tinyprog and iCEburn would hold their output back
    return run_tool(
        program, arguments, folder=".", check=False, env=at_once, timeout=_PATIENCE, on_output=_show
    )


def _show(output: bytes) -> None:
    print(output.decode(errors="replace"), end="", file=sys.stderr, flush=True)


def _call_platform(board: Board, bitstream: Path) -> None:
    """A platform looks for its files by one name, with the suffixes that a build gives them."""
    suffix = OPEN_FAMILIES[board.family].suffix
    with TemporaryDirectory(prefix="lights-out-") as name:
        folder = bitstream.parent
        if bitstream.suffix != suffix:
            folder = Path(name)
            (folder / f"{bitstream.stem}{suffix}").write_bytes(bitstream.read_bytes())
        try:
            with _overheard() as output:
                board.new_platform().toolchain_program(LocalBuildProducts(folder), bitstream.stem)
        except NotImplementedError:
            raise ToolError(_NO_PROGRAMMER) from None
    # A platform sees only the exit status, which says nothing of a Gowin chip's load.
    if fault := LOADERS["openFPGALoader"].fault(Finished(0, output.decode(errors="replace"))):
        raise ToolError(f"its programmer {fault}")


@contextmanager
def _overheard() -> Iterator[bytearray]:
    """Gather what is printed, and pass it all to standard error, since results may be JSON."""
    output, (reader, writer) = bytearray(), os.pipe()
    saved = {stream: os.dup(stream) for stream in (_STDOUT, _STDERR)}

    def relay() -> None:
        while piece := os.read(reader, io.DEFAULT_BUFFER_SIZE):
            output.extend(piece)
            os.write(saved[_STDERR], piece)

    (thread := Thread(target=relay, daemon=True)).start()
    try:
        for stream in saved:
            os.dup2(writer, stream)
        yield output
    finally:
        for stream, original in saved.items():
            os.dup2(original, stream)
        os.close(writer)
        thread.join(_LAST_WORDS)
        if not thread.is_alive():  # a server that the programmer left running may hold the pipe
            for descriptor in (reader, *saved.values()):
                os.close(descriptor)
