"""Video as DVI, which an HDMI monitor also takes: three lanes of ten bits a pixel."""

from typing import Any

from amaranth import Cat, Module, Mux, Signal, signed
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ...model._internal import public
from ..peripherals._logic import delayed, lookup
from ._screen import Screen

SYMBOL_BITS = 10
_CONTROL_SYMBOLS = (0b1101010100, 0b0010101011, 0b0101010100, 0b1010101011)
_CLOCK_SYMBOL = 0b0000011111  # one period of the pixel clock
_ONES = [number.bit_count() for number in range(16)]


class TmdsEncoder(wiring.Component):
    """One lane's code, from section 3.2.2 of DVI 1.0. A symbol comes three clocks after its data.

    A byte is first recoded to have few transitions, and is then inverted if that brings the
    numbers of ones and zeros on the wire closer together.

    Ports:
        data: In(8).
        control: In(2). Sent in place of the data while `visible` is low.
        visible: In(1).
        symbol: Out(10). Bit 0 is sent first.
    """

    def __init__(self) -> None:
        inputs = {"data": In(8), "control": In(2), "visible": In(1)}
        super().__init__({**inputs, "symbol": Out(SYMBOL_BITS)})

    def elaborate(self, platform: Any) -> Module:
        m, data = Module(), self.data
        # More than four ones, or four with bit 0 clear, is four or more among the upper seven.
        uses_xnor = (lookup(data[1:5], _ONES) + lookup(data[5:], _ONES[:8]))[2]
        chain = Cat(data[: bit + 1].xor() ^ (uses_xnor if bit % 2 else 0) for bit in range(8))
        recoded = delayed(m, chain, name="recoded")
        ones = lookup(recoded[:4], _ONES) + lookup(recoded[4:], _ONES)

        # Both count pairs of bits: the byte's ones over its zeros, and the same of the whole line.
        excess, disparity = Signal(signed(4), reset_less=True), Signal(signed(4))
        m.d.sync += excess.eq(ones - 4)
        byte, uses_xor = delayed(m, recoded, name="byte"), delayed(m, ~uses_xnor, 2)
        is_even = (disparity == 0) | (excess == 0)
        inverts = Mux(is_even, ~uses_xor, disparity[-1] == excess[-1])
        visible, control = delayed(m, self.visible, 2), delayed(m, self.control, 2)
        with m.If(visible):
            m.d.sync += self.symbol.eq(Cat(Mux(inverts, ~byte, byte), uses_xor, inverts))
            with m.If(inverts):
                m.d.sync += disparity.eq(disparity - excess + uses_xor)
            with m.Else():
                m.d.sync += disparity.eq(disparity + excess - ~uses_xor)
        with m.Else():
            m.d.sync += [self.symbol.eq(lookup(control, _CONTROL_SYMBOLS)), disparity.eq(0)]
        return m


@public
class Dvi(wiring.Component):
    """A `Screen`, whose picture it turns into the symbols for a serialiser on each lane.

    Ports:
        lanes: Out(10).array(3). Blue with the syncs, green and red. Bit 0 is sent first.
        clock: Out(10). The clock lane's constant symbol.
    """

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        super().__init__({"lanes": Out(SYMBOL_BITS).array(3), "clock": Out(SYMBOL_BITS)})

    def elaborate(self, platform: Any) -> Module:
        m, video = Module(), self.screen.video
        m.submodules.screen = self.screen
        for lane, name in zip(self.lanes, ("blue", "green", "red"), strict=True):
            m.submodules[name] = encoder = TmdsEncoder()
            m.d.comb += [
                encoder.data.eq(getattr(video, name).replicate(8)[-8:]),  # the brightest is 255
                encoder.control.eq(Cat(video.hsync, video.vsync) if name == "blue" else 0),
                encoder.visible.eq(video.visible),
                lane.eq(encoder.symbol),
            ]
        m.d.comb += self.clock.eq(_CLOCK_SYMBOL)
        return m
