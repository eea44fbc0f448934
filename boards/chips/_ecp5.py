"""Lattice ECP5, through Project Trellis: its flow, its bitstreams, its PLL and its serialisers."""

import re
from collections.abc import Sequence
from typing import Any

from amaranth import ClockDomain, Instance, Module, Mux, Signal, Value
from amaranth.lib import cdc, io
from amaranth.vendor import LatticePlatform

from ._family import FAST_RATIO, Lane, OpenFamily, Pll, PllLimits, board_clock, clock_of


class Ecp5Pll(Pll):
    """Its oscillator is the multiplied clock.

    The first output only closes the loop, so that the oscillator can be any such multiple.
    """

    serializes = True

    @staticmethod
    def limits(platform: Any, with_fast: bool) -> PllLimits:
        step = FAST_RATIO if with_fast else 1
        return PllLimits(  # from Lattice's data sheet
            most_divider=128,
            most_multiplier=128,
            slowings=range(step, 129, step),
            # It allows a slower comparison, but then promises no bound on jitter.
            compared_hz=(min(platform.default_clk_frequency, 10e6), 400e6),
            multiplied_hz=(400e6, 800e6),
        )

    def drive(self, m: Module, platform: Any, lanes: Sequence[Lane]) -> Value:
        game_clock = clock_of(m, platform, "sync", self.hertz)
        feedback, locked = Signal(), Signal()
        outputs = {"CLKOP": (feedback, self.multiplier), "CLKOS": (game_clock, self.slowing)}
        if lanes:
            m.domains.fast = ClockDomain(reset_less=True)
            fast_clock = clock_of(m, platform, "fast", FAST_RATIO * self.hertz)
            outputs["CLKOS2"] = fast_clock, self.slowing // FAST_RATIO
        ports: dict[str, Any] = {}
        for name, (signal, division) in outputs.items():
            ports |= {f"o_{name}": signal, f"p_{name}_ENABLE": "ENABLED", f"p_{name}_DIV": division}
            ports |= {f"p_{name}_CPHASE": division - 1, f"p_{name}_FPHASE": 0}  # no shift
        m.submodules.pll = Instance(
            "EHXPLLL",
            a_ICP_CURRENT="12",  # the loop's filter is as `ecppll` sets it
            a_LPF_RESISTOR="8",
            a_MFG_ENABLE_FILTEROPAMP="1",
            a_MFG_GMCREF_SEL="2",
            p_CLKI_DIV=self.divider,
            p_CLKFB_DIV=1,
            p_FEEDBK_PATH="CLKOP",
            i_CLKI=board_clock(m, platform),
            i_CLKFB=feedback,
            i_RST=0,
            i_STDBY=0,
            o_LOCK=locked,
            **ports,
        )
        if lanes:
            for lane, pair in zip(lanes, shift_out(m, [lane.word for lane in lanes]), strict=True):
                m.submodules[lane.name] = buffer = io.Buffer("o", lane.port)
                m.submodules[f"{lane.name}_double_rate"] = Instance(
                    "ODDRX1F", i_SCLK=fast_clock, i_RST=0, i_D0=pair[0], i_D1=pair[1], o_Q=buffer.o
                )
        return locked


def shift_out(m: Module, words: Sequence[Value]) -> list[Value]:
    """Words of the `sync` domain, two bits at a time in the `fast` one, which is locked to it.

    The end of reset is the only signal that is synchronised, and it starts a ring that loads the
    words at every fifth fast clock. That is two or three fast clocks after they change, whichever
    edge the synchroniser took, and so at least two before they change again.
    """
    is_running, has_started = Signal(), Signal()
    m.d.sync += is_running.eq(1)
    m.submodules.start = cdc.FFSynchronizer(is_running, has_started, o_domain="fast")
    ring = Signal(FAST_RATIO)
    m.d.fast += ring.eq(Mux(has_started, ring.rotate_left(1), 1))
    pairs = []
    for word in words:
        shifter = Signal(len(word))
        m.d.fast += shifter.eq(Mux(ring[0], word, shifter[2:]))
        pairs.append(shifter[:2])
    return pairs


# JTAG ID codes, as Project Trellis has them.
_ID_CODES = {
    0x21111043: "LFE5U-12F",
    0x41111043: "LFE5U-25F",
    0x41112043: "LFE5U-45F",
    0x41113043: "LFE5U-85F",
    0x01111043: "LFE5UM-25F",
    0x01112043: "LFE5UM-45F",
    0x01113043: "LFE5UM-85F",
    0x81111043: "LFE5UM5G-25F",
    0x81112043: "LFE5UM5G-45F",
    0x81113043: "LFE5UM5G-85F",
}


class Ecp5(OpenFamily):
    name = "ecp5"
    platform_class = LatticePlatform
    toolchain = "Trellis"
    programs = {"nextpnr-ecp5": "yowasp-nextpnr-ecp5", "ecppack": "yowasp-ecppack"}
    synthesis_options = "-nobram -nolutram -nodsp"
    suffix = ".bit"
    preamble = b"\xff\xff\xbd\xb3"
    level = {"IO_TYPE": "LVCMOS33"}
    pull_up = {"PULLMODE": "UP"}
    pll = Ecp5Pll
    lut_cells = {"LUT4": 1, "CCU2C": 2, "TRELLIS_DPR16X4": 6}
    flip_flop_prefix = "TRELLIS_FF"
    logic_cells = ("TRELLIS_COMB", "TRELLIS_FF")
    no_such_pin = "does not exist for package"
    sizes = {"-(12|25)F": 24288, "-45F": 43848, "-85F": 83640}

    def owns(self, platform: Any) -> bool:
        return super().owns(platform) and platform.family == "ecp5"

    def is_whole(self, bitstream: bytes) -> bool:
        # ISC_PROGRAM_DONE and padding, which a DFU suffix may follow.
        return bool(re.search(rb"(?s)\x5e\0\0\0\xff{4,}(.{8}UFD.{5})?\Z", bitstream[-256:]))

    def other_chip(self, bitstream: bytes, platform: Any) -> str | None:
        comments, _, commands = bitstream.partition(self.preamble)
        code = int.from_bytes(commands.partition(b"\xe2\0\0\0")[2][:4])  # VERIFY_ID
        if _ID_CODES.get(code) != platform.device:
            return _ID_CODES.get(code, f"chip with the ID code {code:#010x}")
        package = re.search(rb"Part: \S+BGA(\d+)", comments)
        if package and not platform.package.endswith(balls := package[1].decode()):
            return f"{platform.device} in the package of {balls} balls"
        return None
