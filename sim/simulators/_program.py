"""A simulation that is a program of its own, and is spoken to through two files.

Each line of `frames.txt` is an input's number, from 1, and its new value in hexadecimal. A line
with 0 and a count of clock cycles ends a frame, and the program answers it with a line of
`outputs.txt`. That has a word for each of the lamps' first changes in those cycles, and then one
for each output: `h` and hexadecimal digits, or `b` and bits if some of them may be x or z.
"""

import re
from abc import abstractmethod
from collections.abc import Generator, Iterable, Mapping
from string import Template
from typing import NamedTuple

from ...hdl import ToolError
from ...hdl._internal import run_tool
from ...model._internal import report
from ..contracts._contracts import controls_of
from ..contracts._controls import CYCLES, FRAME_NS, MEANWHILE, MOST_CHANGES, Frame, Outputs
from ..designs._workspace import WAVES, Hung, Watchdog
from ._simulation import Simulation, Stopped

BENCH = "lights_out_bench"
_FRAMES, _OUTPUTS = "frames.txt", "outputs.txt"

PATIENCE_SECONDS = 10.0  # of processor time for one frame
_PATIENCE_A_VERTEX = 0.01
_CYCLES_A_STEP = 10  # so many clock cycles are as much progress as a frame
_HANGS = "the simulation hangs, as it does on a combinational loop or an endless one"
_OWN_STATUS = re.compile("simulation (finished|stopped)")  # VHDL may end with a status of its own
_LAST_WORDS = re.compile(r"^(?:FATAL|%Err).*|(?<=:error: ).*", re.M)


class BenchTemplate(NamedTuple):
    """Templates for a testbench, with a `$` before each field.

    Attributes:
        text: The whole. It takes each of the others by its name.
        inputs, outputs: The declaration of a signal with a `name`, a `top` bit and `first` bits.
        reads, writes: The statement that reads the input `number`, or writes an output.
        clocking: What runs some cycles of the clock, if there is one.
    """

    text: str
    inputs: str = ""
    outputs: str = ""
    reads: str = ""
    writes: str = ""
    clocking: str = ""


class ProgramSimulation(Simulation):
    """Plays the frames to a program, and stops that if it hangs."""

    @abstractmethod
    def _command(self, record: bool) -> list[str]:
        """The program, and its arguments."""

    def _check_ending(self, output: str) -> None:
        """Raise InputError if the program's last words show a fault of the simulator's own."""

    def run(self, frames: Iterable[Frame], *, record: bool = False) -> Generator[Outputs]:
        progress = self._write(frames)
        ending = self._simulate(progress, record)
        names = self.spec.outputs
        with (self.workspace.folder / _OUTPUTS).open(encoding="ascii") as lines:
            for _ in progress[1:]:
                if not (line := lines.readline()).endswith("\n"):
                    raise ending
                values = list(map(_value, line.split()))
                outputs: Outputs = dict(zip(names, values[-len(names) :], strict=True))
                if len(values) > len(names):
                    outputs[MEANWHILE] = values[: -len(names)]
                yield outputs

    def _filled(self, bench: BenchTemplate) -> str:
        """The text of a testbench for this design. Any other `$` in it is left as it is."""
        spec, first = self.spec, controls_of(self.spec).pins

        def for_each(signals: Mapping[str, int], line: str) -> str:
            lines = []
            for number, (name, width) in enumerate(signals.items(), 1):
                bits = f"{first.get(name, 0):0{width}b}"
                fields = {"number": number, "name": name, "top": width - 1, "first": bits}
                lines.append(Template(line).safe_substitute(fields))
            return "\n".join(lines)

        text = Template(bench.text).safe_substitute(
            inputs=for_each(self.inputs, bench.inputs),
            outputs=for_each(spec.outputs, bench.outputs),
            reads=for_each(self.inputs, bench.reads),
            writes=for_each(spec.outputs, bench.writes),
            clocking=bench.clocking if "clk" in self.inputs else "",
        )
        return Template(text).safe_substitute(
            bench=BENCH,
            design=self.design.top,
            signals=", ".join(self.inputs | spec.outputs),
            ports=", ".join(spec.inputs | spec.outputs),
            connections=", ".join(f".{name}({name})" for name in spec.inputs | spec.outputs),
            top_lamp=spec.outputs["lamps"] - 1,
            frames_file=_FRAMES,
            outputs_file=_OUTPUTS,
            waves_file=WAVES,
            frame_ns=FRAME_NS,
            most_changes=MOST_CHANGES,
        )

    def _write(self, frames: Iterable[Frame]) -> list[int]:
        """Write the frames, and return the progress that each number of answered frames means."""
        numbers = {name: number for number, name in enumerate(self.inputs, 1)}
        before: Frame = {}
        progress = [0]
        with (self.workspace.folder / _FRAMES).open("w", encoding="ascii") as file:
            for frame in frames:
                for name, value in frame.items():
                    if value != before.get(name) and name != CYCLES:
                        file.write(f"{numbers[name]} {value:x}\n")
                file.write(f"0 {frame.get(CYCLES, 0)}\n")
                progress.append(progress[-1] + 1 + frame.get(CYCLES, 0) // _CYCLES_A_STEP)
                before = frame
        return progress

    def _simulate(self, progress: list[int], record: bool) -> Stopped:
        """Run the program, and return what explains it if its outputs run out."""
        program, *arguments = self._command(record)
        patience = PATIENCE_SECONDS + _PATIENCE_A_VERTEX * len(self.spec.puzzle)
        done = 0
        with (self.workspace.folder / _OUTPUTS).open("w+b") as outputs:

            def steps_done() -> int:
                nonlocal done
                done += outputs.read().count(b"\n")
                report("Simulating", progress[done], progress[-1])
                return progress[done]

            watchdog = Watchdog(patience * self.patience, steps_done)
            try:
                finished = run_tool(
                    program, arguments, folder=self.workspace.folder, check=False, watch=watchdog
                )
            except Hung:
                return Stopped(_HANGS, is_hang=True)
        if "--stop-delta" in finished.output:  # GHDL notices a loop by itself
            return Stopped(_HANGS, is_hang=True)
        self._check_ending(finished.output)
        ending = "the simulation ended early, as it does on $finish, $stop or a fatal error"
        said = _LAST_WORDS.findall(finished.output)[:1]
        if finished.status and not said and not _OWN_STATUS.search(finished.output):
            raise ToolError(
                f"{self.title} failed with status {finished.status}:\n{finished.complaint()}"
            )
        return Stopped("\n  ".join([ending, *map(self.workspace.with_own_names, said)]))


def _value(word: str) -> int | str:
    if word[0] == "h":
        return int(word[1:], 16)
    return int(word[1:], 2) if word[1:].isdigit() else word[1:]
