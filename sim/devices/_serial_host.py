"""A host on the serial port: 115200 baud, 8N1, bit by bit on the two pins."""

from bisect import bisect_right

from ...boards._internal import FittedPart
from ...hdl._internal import BAUD
from ...model import LightsOut
from ...model._internal import MAX_WALKED_SOLUTIONS
from ._bench import Bench, Recorder, Trace
from ._device import Device, require

_BIT = 1 / BAUD
_QUIET = 100 * _BIT  # a console that is not thinking answers within this
_LINE_MARGIN = 200  # characters, beyond one for each lamp
DEAL_CYCLES = 2**23  # several times what the highest level usually takes to deal


def thinking_seconds(puzzle: LightsOut, clock_hz: float) -> float:
    """A hint may walk through every solution, a few cycles for each colour of each lamp."""
    solutions = min(puzzle.class_count, MAX_WALKED_SOLUTIONS)
    return 8 * len(puzzle) * puzzle.colors * solutions / clock_hz


class SerialLine(Device):
    """A `boards.Link`'s port. Time passes from the start of a line to the end of its answer."""

    def __init__(self, bench: Bench, fitted: FittedPart) -> None:
        self._bench, puzzle = bench, fitted.puzzle
        self._rx, tx = bench.leads(fitted)
        self._recorder = Recorder(bench, [tx])
        self._edges: Trace = []  # of TX, from the end of the last byte on
        self._received = self._line = b""
        self._longest = len(puzzle) + _LINE_MARGIN
        self._patience = _QUIET + thinking_seconds(puzzle, bench.clock_hz)
        self._patience += DEAL_CYCLES / bench.clock_hz
        bench.drive(self._rx, 1)  # the line idles high

    def write(self, line: bytes, /) -> None:
        """Send one whole line, and wait for the answer. Reports of the keys are dropped."""
        self._listen()
        self._received, self._line = self._received.rpartition(b"\n")[2], line
        for byte in line:
            for bit in (0, *(byte >> place & 1 for place in range(8)), 1):
                self._bench.drive(self._rx, bit)
                self._bench.wait(_BIT)
        deadline = self._bench.now + self._patience + 20 * _BIT * self._longest
        while not self._has_answer() and self._bench.now < deadline:
            self._bench.wait(40 * _BIT)
            self._listen()

    def read(self, size: int, /) -> bytes:
        """The next bytes of the answer."""
        require(self._received, f"it gave no whole answer to {self._line.decode().strip()!r}")
        data, self._received = self._received[:size], self._received[size:]
        return data

    def _has_answer(self) -> bool:
        return any(not line.startswith(b"U") for line in self._received.split(b"\n")[:-1])

    def _listen(self) -> None:
        """Take in each byte whose stop bit has come, as a UART does: at the middle of each bit."""
        edges = self._edges + self._recorder.read()
        times, first = [time for time, _ in edges], 0
        while first + 1 < len(edges):
            if not edges[first][1] > edges[first + 1][1]:
                first += 1
                continue
            middles = [times[first + 1] + (place + 0.5) * _BIT for place in range(10)]
            if middles[-1] > self._bench.now:
                break
            start, *bits, stop = (int(edges[bisect_right(times, at) - 1][1]) for at in middles)
            require((start, stop) == (0, 1), f"a byte is not framed at {BAUD} baud")
            self._received += bytes([sum(bit << place for place, bit in enumerate(bits))])
            first = bisect_right(times, middles[-1]) - 1
        self._edges = edges[first:]
