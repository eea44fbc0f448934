"""Waveforms that show the model beside the design."""

import io
from collections.abc import Iterable, Mapping

from vcd import VCDWriter

from ..contracts._controls import FRAME_NS, Frame
from ..contracts._scoreboard import Scoreboard
from ..contracts._specification import Specification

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
