"""A whole toy checked against the model, through every one of its parts."""

import os
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Unpack

from ...boards import Wiring, build, find_board, plan_wiring, supported_boards
from ...boards._internal import BoardLike, Playable, SetupOptions, toy_of
from ...hdl import ToolError
from ...model._internal import VectorLike, printable
from .._report import Report
from ..checks._stimuli import check_plan_options
from ..devices._device import Violation, blaming
from ._duel_toy_referee import DuelToyReferee
from ._puzzle_referees import BareReferee, ConsoleReferee, WiringTestReferee
from ._referee import LampsDiffer, Referee
from ._rig import Rig

_REFEREES: dict[str, type[Referee]] = {  # by a machine's `kind`
    "console": ConsoleReferee,
    "bare": BareReferee,
    "wiring-test": WiringTestReferee,
    "duel": DuelToyReferee,
}


def verify_board(
    puzzle: Playable,
    board: BoardLike,
    *,
    start: VectorLike | None = None,
    goal: VectorLike | None = None,
    presses: int | None = None,
    seed: int = 0,
    **setup: Unpack[SetupOptions],
) -> Report:
    """Play a board's whole toy before synthesis, through its pins, and compare it with the model.

    It presses keys that bounce, works the cursor and each control, reads every display, and follows
    the hints to a win, or plays whole games of a duel. A serial port gets its own check too.

    Args:
        puzzle, board, start, goal, **setup: As for `boards.build`.
        presses: So many random presses on each part, in place of one of every key.
        seed: Decides those presses, and how the keys bounce.

    Returns:
        The report, with the parts that were seen to work. A faulty toy raises nothing.

    Raises:
        InputError: As for `boards.plan_wiring`.

    >>> report = sim.verify_board(model.LightsOut(model.load_graph("cycle:4")), "icebreaker")
    >>> report.passed, report.checked_parts
    (True, ('serial', 'board-leds', 'board-buttons'))
    """
    check_plan_options(presses, seed)
    wiring = plan_wiring(puzzle, board, start=start, goal=goal, **setup)
    return _check(wiring, None, f"{wiring.board.name} toy", presses, seed)


def verify_bitstream(
    puzzle: Playable,
    bitstream: str | os.PathLike[str] | None = None,
    *,
    board: BoardLike | None = None,
    start: VectorLike | None = None,
    goal: VectorLike | None = None,
    presses: int | None = None,
    seed: int = 0,
    **setup: Unpack[SetupOptions],
) -> Report:
    """Play the game of `verify_board` on a real iCE40, ECP5 or Gowin bitstream.

    The simulation has the chip's logic and routing, but not its delays. A bitstream that holds
    another puzzle or other parts fails the check.

    Args:
        bitstream: A build's file. With none, one is built first.
        board: By default the one that the file is named after, or else `icebreaker`.
        puzzle, start, goal, **setup: Those that the bitstream was built with: see `boards.build`.
        presses, seed: As for `verify_board`.

    Returns:
        The report.

    Raises:
        InputError: As for `boards.build`, or the file is no bitstream for this board.
        hdl.ToolError: A tool is missing or fails.
    """
    check_plan_options(presses, seed)
    if board is None:
        named = {each.name: each for each in supported_boards()}
        board = named.get(Path(bitstream or "").stem, "icebreaker")
    if bitstream is not None:
        wiring = plan_wiring(puzzle, find_board(board), start=start, goal=goal, **setup)
        return _check(wiring, Path(bitstream), printable(Path(bitstream).name), presses, seed)
    with TemporaryDirectory(prefix="lights-out-") as folder:
        built = build(puzzle, board, directory=folder, start=start, goal=goal, **setup)
        name = f"{built.wiring.board.name} bitstream"
        return _check(built.wiring, built.bitstream, name, presses, seed)


def _check(
    wiring: Wiring, bitstream: Path | None, name: str, presses: int | None, seed: int
) -> Report:
    machine = toy_of(wiring).machine
    report = Report(
        subject=f"{name} for {machine.name}",
        checker="the fast simulator, through the pins",
        seed=seed,
        unchecked_parts=tuple(wiring.parts),
    )
    try:
        rig = Rig(wiring, bitstream, seed)
    except Violation as violation:
        return replace(report, fault=str(violation))

    referee, failed_part = _REFEREES[machine.kind](rig, presses, seed), None
    try:
        referee.greet()
        referee.play()
        report = _with_serial_game(report, referee)
    except LampsDiffer as finding:
        report, failed_part = replace(report, mismatch=finding.mismatch), finding.part
    except (Violation, ToolError) as finding:  # a garbled line is the link's ToolError
        report = replace(report, fault=f"step {referee.step_count}, {referee.action}: {finding}")
        failed_part = getattr(finding, "part", None)
    checked = referee.checked - {failed_part}
    return replace(
        report,
        step_count=referee.step_count,
        press_count=referee.press_count,
        notes=tuple(referee.notes),
        checked_parts=tuple(part for part in wiring.parts if part in checked),
        unchecked_parts=tuple(part for part in wiring.parts if part not in checked),
    )


def _with_serial_game(report: Report, referee: Referee) -> Report:
    if not (host := referee.rig.host):
        return report
    referee.action = "the serial game"
    referee.checked.discard(host.part)
    with blaming(host.part):
        game = referee.play_serial(host.port)
    if game.passed:
        referee.checked.add(host.part)
    referee.step_count += game.step_count
    referee.press_count += game.press_count
    fault = game.fault and f"{host.part}, {game.fault}"
    return replace(report, mismatch=game.mismatch, fault=fault)
