"""What every simulator does: build a design once, and run it from power-up as often as needed."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable
from typing import ClassVar

from ...hdl._internal import Tool
from ..contracts._controls import Frame, Outputs
from ..designs._design import Design
from ..designs._workspace import WAVES
from ._waveform import model_signals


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
