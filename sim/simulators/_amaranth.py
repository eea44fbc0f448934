"""Amaranth's own simulator."""

import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import cycle
from typing import Any

from amaranth import Cat, Signal
from amaranth.sim import Simulator

from ..contracts._controls import FRAME_NS, Frame, Outputs, plain_frames, summed_up
from ._simulation import Simulation

_FRAMES_A_TURN = 64  # time passes only between turns, since that visits every module


class AmaranthSimulation(Simulation):
    """The Amaranth design itself, with no Verilog in between."""

    title = "Amaranth's simulator"

    def _build(self) -> None:
        m, self._ports = self.design.amaranth()
        for name in self.inputs.keys() - self._ports.keys():
            self._ports[name] = Signal(self.inputs[name], name=name)
            m.d.comb += Signal(name="unused").eq(self._ports[name])  # puts it in the waveform
        with _long_integers():
            self._simulator = Simulator(m)
        self._simulator.add_testbench(self._bench)
        self._frames: Iterable[Frame] = ()
        self._turn, self._has_run = 0, False
        self._outputs: list[Outputs] = []

    def run(self, frames: Iterable[Frame], *, record: bool = False) -> Generator[Outputs]:
        self._frames, self._turn = frames, 1 if record else _FRAMES_A_TURN
        if self._has_run:
            self._simulator.reset()
        self._has_run = True
        with self._simulator.write_vcd(str(self.waveform)) if record else nullcontext():
            is_running = True
            while is_running:
                self._outputs = []
                is_running = self._simulator.advance()
                yield from self._outputs

    async def _bench(self, context: Any) -> None:
        ports, turns = self._ports, cycle(range(self._turn, 0, -1))
        before: Frame = {}
        for frame in self._frames:
            shown = []
            for plain in plain_frames(frame):
                # All in one assignment, because the simulator settles the design after each.
                changed = [name for name in plain if plain[name] != before.get(name)]
                value = 0
                for name in reversed(changed):
                    value = (value << len(ports[name])) | plain[name]
                context.set(Cat(ports[name] for name in changed), value)
                shown.append({name: context.get(ports[name]) for name in self.spec.outputs})
                before = plain
                if next(turns) == 1:
                    await context.delay(FRAME_NS * 1e-9)
            self._outputs.append(summed_up(shown))


@contextmanager
def _long_integers() -> Iterator[None]:
    """The simulator writes a signal's mask in decimal, which Python refuses past 14,000 bits."""
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(limit)
