"""Synthesis, place and route, and packing with the YoWASP tools, and reading nextpnr's timing."""

import json
import math
import re
from pathlib import Path
from typing import Any, NamedTuple, Self

from ...hdl import ToolError
from ...hdl._internal import Finished, Tool, run_tool
from ...model import InputError
from ...model._internal import report
from ..chips._families import OPEN_FAMILIES
from ..chips._family import CommandLine, Recipe
from ..planning._fit import too_large
from ..planning._wiring import Wiring

# The report has neither hold times nor the paths between related clocks; only the log has.
_HOLD_VIOLATIONS = re.compile(r"(\d+) Hold/min time violations")
_BETWEEN_CLOCKS = re.compile(
    r"Max frequency for +(.+ -> .+?) *: (\S+) MHz \((?:PASS|FAIL) at (\S+) MHz\)"
)
_CROSSING = re.compile(r"Max delay posedge (\S+) +-> posedge (\S+?) *: (\S+) ns")
_IGNORED_CONSTRAINT = re.compile(r".*(?:ignoring clock constraint|matched no objects).*")
_ROUTED = "Routing complete"  # the figures before this are the placer's guesses
_ROUNDING = 0.005  # nextpnr keeps a period in whole picoseconds, and logs two decimals


class ClockTiming(NamedTuple):
    """A clock, the frequency at which it runs, and the highest at which its logic would work."""

    name: str
    mhz: float
    fmax_mhz: float

    def runs_at(self, mhz: float) -> bool:
        """Whether it was timed against this frequency."""
        return math.isclose(self.mhz, mhz, rel_tol=_ROUNDING)


class Timing(NamedTuple):
    """The setup times of each clock, and how many paths miss their hold time.

    `ignored` holds the log's lines about constraints that named no net, and so timed nothing.
    """

    clocks: tuple[ClockTiming, ...]
    hold_violations: int
    ignored: tuple[str, ...]

    @classmethod
    def read(cls, report: Any, log: str) -> Self:
        """The timing in the JSON of nextpnr's `--report`, and the text of its `--log`."""
        routed = log.rpartition(_ROUTED)[2]
        clocks = [
            ClockTiming(name, clock["constraint"], clock["achieved"])
            for name, clock in report["fmax"].items()
        ]
        clocks += [
            ClockTiming(" ".join(name.split()), float(mhz), float(fmax_mhz))
            for name, fmax_mhz, mhz in _BETWEEN_CLOCKS.findall(routed)
        ]
        # nextpnr does not know a PLL's outputs to be related. A path into a faster one gets one of
        # its periods.
        mhz_of = {clock.name: clock.mhz for clock in clocks}
        clocks += [
            ClockTiming(f"{source} -> {sink}", mhz_of[sink], 1000 / float(nanoseconds))
            for source, sink, nanoseconds in _CROSSING.findall(routed)
            if mhz_of.get(sink, 0) > mhz_of.get(source, math.inf) and float(nanoseconds)
        ]
        hold_violations = sum(map(int, _HOLD_VIOLATIONS.findall(routed)))
        return cls(tuple(clocks), hold_violations, tuple(_IGNORED_CONSTRAINT.findall(log)))

    @property
    def tightest(self) -> ClockTiming:
        """The clock with the least to spare."""
        return min(self.clocks, key=lambda clock: clock.fmax_mhz / clock.mhz)

    @property
    def margin(self) -> float:
        """By what factor every clock could be faster. Below 1, a setup time is missed."""
        return self.tightest.fmax_mhz / self.tightest.mhz

    @property
    def is_met(self) -> bool:
        """Whether no path misses its setup time or its hold time."""
        return self.margin > 1 and not self.hold_violations


_SEEDS = (1, 2, 3, 4)  # for the placer, in turn
_NEAR_MISS = 0.85  # another placement gains this much at best
_NO_PLACE = "Unable to find legal placement"
# A failure is put down to a full chip from this many per cent, or fewer if the placer says so.
_CROWDED, _CROWDED_WITH_NO_PLACE = 75, 50


class _UnluckyPlacement(ToolError):
    """The placer gave up on a chip with room, as it may once every global buffer is taken."""


class Toolchain:
    """The steps of one recipe, in a folder of their own. Each may find the chip too small."""

    def __init__(self, wiring: Wiring, recipe: Recipe, folder: Path) -> None:
        self._setup, self._board = wiring._setup, wiring.board
        self._recipe, self._folder = recipe, folder
        self._family = OPEN_FAMILIES[self._board.family]
        self._cells = 0  # an estimate, from synthesis
        for program, *_ in recipe.commands:
            Tool(program).require()
        for name, content in recipe.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)

    def synthesize(self) -> tuple[int, int]:
        """Run Yosys, and count the LUTs and the flip-flops."""
        report("Synthesising", 0, 3)
        *earlier, yosys = self._recipe.synthesis
        for command in [*earlier, [*yosys, "-p", "tee -q -o area.json stat -json"]]:
            self._run(command)
        cells = self._read("area.json")["design"]["num_cells_by_type"]
        luts = sum(cells.get(cell, 0) * each for cell, each in self._family.lut_cells.items())
        prefix = self._family.flip_flop_prefix
        flip_flops = sum(count for cell, count in cells.items() if cell.startswith(prefix))
        self._cells = max(luts + flip_flops // 2, flip_flops)  # about half get no LUT of their own
        if self._board.luts and max(luts, flip_flops) > self._board.luts:
            raise too_large(self._setup, self._board, self._cells)
        return luts, flip_flops

    def place_and_route(self) -> Timing:
        """Run nextpnr, again after bad luck or a near miss, and give the best timing."""
        report("Placing and routing", 1, 3)
        tried = []
        for seed in _SEEDS:
            try:
                tried.append(timing := self._place(seed))
            except _UnluckyPlacement:
                if seed == _SEEDS[-1] and not tried:
                    raise
                continue
            if timing.is_met or timing.margin < _NEAR_MISS:
                break
        return max(tried, key=lambda timing: (timing.is_met, timing.margin))

    def pack(self) -> None:
        """Write the bitstream."""
        report("Packing the bitstream", 2, 3)
        for command in self._recipe.packing:
            self._run(command)

    def _place(self, seed: int) -> Timing:
        # nextpnr is to finish whatever it finds, since a failure leaves no report. Timing then
        # judges all that it would have stopped at.
        options = ["--timing-allow-fail", "--report", "timing.json", "--seed", str(seed)]
        program = self._recipe.placement[0]
        finished = self._run([*self._recipe.placement, *options], check=False)
        if finished.status:
            raise self._placement_fault(program, finished)
        timing = Timing.read(self._read("timing.json"), self._placement_log())
        if timing.ignored or not timing.clocks:
            fault = timing.ignored[0] if timing.ignored else "it found no clock"
            raise ToolError(f"{program} did not time the whole design: {fault}")
        return timing

    def _placement_fault(self, program: str, finished: Finished) -> Exception:
        board, family = self._board, self._family
        if re.search(family.no_such_pin, finished.output):
            return InputError(f"a pin is not on the {board.device}:\n{finished.complaint()}")
        # A row of the table of utilisation is like "ICESTORM_LC:  1300/ 1280  101%".
        rows = re.findall(r"(\w+): +(\d+)/ *\d+ +(\d+)%", self._placement_log())
        found_no_place = _NO_PLACE in finished.output
        limit = _CROWDED_WITH_NO_PLACE if found_no_place else _CROWDED
        crowded = [
            int(used)
            for cell, used, percent in rows
            if cell in family.logic_cells and int(percent) >= limit
        ]
        if board.luts and crowded:
            return too_large(self._setup, board, max(self._cells, *crowded))
        error = _UnluckyPlacement if found_no_place else ToolError
        return error(f"{program} failed with status {finished.status}:\n{finished.complaint()}")

    def _placement_log(self) -> str:
        log = self._folder / f"{self._recipe.name}.tim"
        return log.read_text(errors="replace") if log.exists() else ""

    def _run(self, command: CommandLine, *, check: bool = True) -> Finished:
        return run_tool(command[0], command[1:], folder=self._folder, check=check)

    def _read(self, name: str) -> Any:
        return json.loads((self._folder / name).read_bytes())
