"""What every simulator does: build a design once, run it from power-up, and record a waveform."""

import io
from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable, Mapping
from typing import ClassVar

from vcd import VCDWriter

from ...hdl._internal import Tool
from ..contracts._controls import FRAME_NS, Frame, Outputs
from ..contracts._scoreboard import Scoreboard
from ..contracts._specification import Specification
from ..designs._design import Design
from ..designs._workspace import WAVES


class Stopped(Exception):
    """A simulation gave no more outputs. The message says why, and `is_hang` whether it hung."""

    def __init__(self, reason: str, *, is_hang: bool = False) -> None:
        super().__init__(reason)
        self.is_hang = is_hang


class Simulation(ABC):
    """One design, ready to run in one simulator. Its files lie in the design's folder.

    With `records_waves`, frames may also hold the model's signals, which only a waveform shows.
    `flips_x` inverts `unknown_bit`.

    Attributes:
        title, tool: What a report calls the simulator, and the program that it needs, if any.
        is_event_driven: Whether it runs the source as the language defines, with delays, unknown
            values and sensitivity lists. The others run what synthesis would make of it.
        patience: The share of the usual time after which a run is taken to hang.
    """

    title: ClassVar[str]
    tool: ClassVar[str | None] = None
    is_event_driven: ClassVar[bool] = False
    patience = 1.0

    def __init__(self, design: Design, *, records_waves: bool, flips_x: bool = False) -> None:
        self.records_waves, self._flips_x = records_waves, flips_x
        self.design, self.spec, self.workspace = design, design.spec, design.workspace
        self.waveform = design.workspace.folder / WAVES
        self.inputs = design.spec.inputs | (model_signals(design.spec) if records_waves else {})
        self._build()

    @classmethod
    def is_installed(cls) -> bool:
        """Whether its program is there."""
        return cls.tool is None or Tool(cls.tool).path is not None

    @abstractmethod
    def _build(self) -> None:
        """Read and compile the design."""

    @abstractmethod
    def run(self, frames: Iterable[Frame], *, record: bool = False) -> Generator[Outputs]:
        """The outputs after each frame. It raises `Stopped` if there are no more.

        With `record`, the file `waveform` is whole once the outputs have run out.
        """

    @property
    def unknown_bit(self) -> int:
        """For a simulator with no X, the bit that best shows a missing initial value or reset."""
        return int(not self.spec.usual_start.any()) ^ self._flips_x


_STEP_BITS = 32


def model_signals(spec: Specification) -> dict[str, int]:
    """The widths of the signals that a waveform has besides the design's own."""
    return {"step": _STEP_BITS, "expected_lamps": spec.outputs["lamps"], "lamps_due": 1}


def with_model(frame: Frame, scoreboard: Scoreboard) -> Frame:
    """The frame that the scoreboard has just observed, with the model's signals."""
    return frame | {
        "step": scoreboard.step_count,
        "expected_lamps": scoreboard.expected or 0,
        "lamps_due": int(scoreboard.is_due),
    }


def vcd_text(widths: Mapping[str, int], frames: Iterable[Mapping[str, int | str]]) -> str:
    """A VCD file of signals with these widths. A value is a number, or bits, highest first."""
    file, time = io.StringIO(), 0
    writer = VCDWriter(file, timescale="1 ns", date="")
    signals = {
        name: writer.register_var("lights_out", name, "wire", n) for name, n in widths.items()
    }
    for frame in frames:
        for name, value in frame.items():
            writer.change(signals[name], time, value)
        time += FRAME_NS
    writer.close(time)
    return file.getvalue()
