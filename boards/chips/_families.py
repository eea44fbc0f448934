"""The table of chip families, with Tiny Tapeout and those that only a vendor's tools serve."""

from typing import Any

from amaranth.build import Clock, Connector, Pins, PinsN, Platform, Resource
from amaranth.vendor import AlteraPlatform, LatticePlatform, XilinxPlatform

from ._ecp5 import Ecp5
from ._family import Family, OpenFamily
from ._gowin import Gowin
from ._ice40 import Ice40

PINS_IN_A_BANK = 8
USUAL_CLOCK_HZ = 25_175_000  # a monitor's; the demo board makes whichever clock is asked for


class Xilinx(Family):
    name = "xilinx"
    platform_class = XilinxPlatform
    level = {"IOSTANDARD": "LVCMOS33"}
    pull_up = {"PULLUP": "TRUE"}


class Intel(Family):
    name = "intel"
    platform_class = AlteraPlatform
    level = {"io_standard": "3.3-V LVTTL"}
    pull_up = {"weak_pull_up_resistor": "ON"}


class OtherLattice(Family):
    name = "lattice"
    platform_class = LatticePlatform
    level = {"IO_TYPE": "LVCMOS33"}
    pull_up = {"PULLMODE": "UP"}


class TinyTapeoutPlatform(Platform):
    """A few tiles of a shared chip, as a board. Its pins are named as in `info.yaml`: `ui[3]`."""

    device, package, toolchain = "Tiny Tapeout tile", "", "LibreLane"
    default_clk, default_rst = "clk", "rst_n"
    required_tools = ()
    resources: Any = (Resource("rst_n", 0, PinsN("rst_n", dir="i")),)
    connectors = tuple(
        Connector(bank, 0, {str(bit): f"{bank}[{bit}]" for bit in range(PINS_IN_A_BANK)})
        for bank in ("ui", "uo", "uio")
    )

    def __init__(self, clock_hz: float = USUAL_CLOCK_HZ) -> None:
        super().__init__()
        self.add_resources([Resource("clk", 0, Pins("clk", dir="i"), Clock(clock_hz))])

    def toolchain_prepare(self, fragment: Any, name: str, **kwargs: Any) -> Any:
        raise NotImplementedError("Tiny Tapeout hardens a project itself: use write_tiny_tapeout")


class TinyTapeout(Family):
    name = "tiny-tapeout"
    platform_class = TinyTapeoutPlatform
    level = {}
    pull_up = {}
    has_one_way_ports = True
    reset_cycles = 10  # enough to flush the synchronisers, which have no reset of their own


# A chip belongs to the first that owns it.
_ALL = (Ice40(), Ecp5(), Gowin(), Xilinx(), Intel(), OtherLattice(), TinyTapeout())

OPEN_FAMILIES = {family.name: family for family in _ALL if isinstance(family, OpenFamily)}


def family_of(platform: Any) -> Family | None:
    """The family of a platform's chip, if it is in the table."""
    return next((family for family in _ALL if family.owns(platform)), None)
