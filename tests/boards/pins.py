"""A board's toy in the fast simulator, seen only through the chip's pins, with no device model."""

from lights_out import boards, model
from lights_out.sim.fast._program import compile_netlist
from lights_out.sim.fast._simulator import FastSimulator
from lights_out.sim.netlist._synthesis import synthesize

BIT = 1 / 115200


def puzzle(graph, **options):
    return model.LightsOut(model.load_graph(graph), **options)


class Chip:
    """Levels are electrical, and pins go by their numbers on the package.

    It powers up with the `high` inputs at 1 and the others at 0.
    """

    def __init__(self, puzzle, board, *, high="", **setup):
        wiring = boards.plan_wiring(puzzle, board, **setup)
        numbers = [wire.pin.package_pin for wire in wiring.wires]
        self._pads = dict(zip(numbers, wiring._toy.pads, strict=True))
        self._hertz, self._inputs = wiring.clock_mhz * 1e6, {}
        toy = wiring._toy.logic()
        self._machine = FastSimulator(compile_netlist(synthesize(toy), tie={"rst": 0}))
        for pin in high.split():
            self.drive(pin, 1)
        self.wait(0.03)

    def drive(self, pin, level):
        self._inputs[pin] = level
        self._machine.set(self._pads[pin].i, level)

    def levels(self, pins):
        return [self._machine.get(self._pads[pin].o) for pin in pins.split()]

    def wait(self, seconds):
        self._machine.run(round(seconds * self._hertz))

    def throw(self, *pins):
        """Change inputs to their other level, with 2 ms of bounce."""
        for _ in range(5):
            for pin in pins:
                self.drive(pin, 1 - self._inputs.get(pin, 0))
            self.wait(0.0005)
        self.wait(0.024)

    def tap(self, *pins):
        self.throw(*pins)
        self.throw(*pins)

    def ask(self, line, *, rx, tx):
        """Send a line to the serial port, and return the line that comes back."""
        answer = ""
        bits = [
            b for byte in f"{line}\n".encode() for b in (0, *(byte >> i & 1 for i in range(8)), 1)
        ]
        for bit in bits[:-1]:
            self.drive(rx, bit)
            self.wait(BIT)
        self.drive(rx, 1)
        while not answer.endswith("\r\n"):
            self._machine.run(round(50 * BIT * self._hertz), until=[self._pads[tx].o])
            assert self.levels(tx) == [0], f"the serial port fell silent after {answer!r}"
            self.wait(BIT / 2)
            byte = 0
            for place in range(9):
                self.wait(BIT)
                byte |= self.levels(tx)[0] << place
            answer += chr(byte ^ 0x100)  # the stop bit
        return answer.strip()
