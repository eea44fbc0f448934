"""The platform classes of amaranth-boards and this package's own, and the name of each."""

import functools
import importlib
import inspect
import pkgutil
import re
from collections.abc import Mapping
from fnmatch import fnmatchcase
from typing import Any, TypeVar

import amaranth_boards
from amaranth.build import Attrs, Clock, Connector, Pins, PinsN, Platform, Resource
from amaranth.vendor import XilinxPlatform
from amaranth_boards.resources import (
    Display7SegResource,
    LEDResources,
    SwitchResources,
    UARTResource,
    VGAResource,
)

from ..chips._families import TinyTapeoutPlatform

Entry = TypeVar("Entry")

_3V3 = Attrs(IOSTANDARD="LVCMOS33")
_BUTTONS = {"center": "U18", "up": "T18", "left": "W19", "right": "T17", "down": "U17"}
_CONFIGURATION = """
    set_property CONFIG_VOLTAGE 3.3 [current_design]
    set_property CFGBVS VCCO [current_design]
"""


class Basys3Platform(XilinxPlatform):
    """Digilent's Basys 3, revision B, which amaranth-boards lacks. It has no reset button.

    The pins and the configuration's voltage are from Basys-3-Master.xdc, in
    github.com/Digilent/digilent-xdc. The resources are named as amaranth-boards names the
    Nexys 4's. The Basys 3's manual has the digits' segments and anodes both active low.
    """

    device, package, speed = "xc7a35t", "cpg236", "1"
    default_clk = "clk100"
    resources = (
        Resource("clk100", 0, Pins("W5", dir="i"), Clock(100e6), _3V3),
        UARTResource(0, rx="B18", tx="A18", attrs=_3V3),
        *LEDResources(pins="U16 E19 U19 V19 W18 U15 U14 V14 V13 V3 W3 U3 P3 N3 P1 L1", attrs=_3V3),
        *SwitchResources(
            pins="V17 V16 W16 W17 W15 V15 W14 W13 V2 T3 T2 R3 W2 U1 T1 R2", attrs=_3V3
        ),
        *(Resource(f"button_{way}", 0, Pins(pin, dir="i"), _3V3) for way, pin in _BUTTONS.items()),
        Display7SegResource(
            0, a="W7", b="W6", c="U8", d="V8", e="U5", f="V5", g="U7", dp="V7",
            invert=True, attrs=_3V3,
        ),
        Resource("display_7seg_an", 0, PinsN("U2 U4 V4 W4", dir="o"), _3V3),
        VGAResource(
            0, r="G19 H19 J19 N19", g="J17 H17 G17 D17", b="N18 L18 K18 J18", hs="P19", vs="R19",
            attrs=_3V3,
        ),
    )  # fmt: skip
    connectors = (
        Connector("pmod", 0, "J1 L2 J2 G2 - - H1 K2 H2 G3 - -"),
        Connector("pmod", 1, "A14 A16 B15 B16 - - A15 A17 C15 C16 - -"),
        Connector("pmod", 2, "K17 M18 N17 P18 - - L17 M19 P17 R18 - -"),
        Connector("pmod", 3, "J3 L3 M2 N2 - - K3 M3 M1 N1 - -"),
    )

    def toolchain_prepare(self, fragment: Any, name: str, **kwargs: Any) -> Any:
        return super().toolchain_prepare(fragment, name, add_constraints=_CONFIGURATION, **kwargs)


@functools.cache
def listed_platforms() -> dict[str, Any]:
    """Each class, named by its module. Where that has several, what its own name adds follows."""
    found: dict[str, Any] = {"basys3": Basys3Platform, "tiny_tapeout": TinyTapeoutPlatform}
    for entry in pkgutil.iter_modules(amaranth_boards.__path__):
        if entry.ispkg:
            continue
        module = importlib.import_module(f"amaranth_boards.{entry.name}")
        classes = platforms_defined_in(vars(module))
        for platform in classes:
            own_name = letters(platform.__name__).removesuffix("platform")
            variant = own_name if len(classes) > 1 else ""
            for word in entry.name.lower().split("_"):
                variant = variant.replace(word, "", 1)
            found[f"{entry.name}_{variant}".rstrip("_").lower()] = platform
    return found


def listed_ancestor(kind: type) -> str | None:
    """The name of the listed platform that a class is, or else is derived from."""
    names = {platform: name for name, platform in listed_platforms().items()}
    return next((names[base] for base in kind.__mro__ if base in names), None)


def platforms_defined_in(module: dict[str, Any]) -> list[Any]:
    """The complete platform classes among a module's variables, apart from those it imports."""
    return [
        value
        for value in module.values()
        if inspect.isclass(value) and issubclass(value, Platform)
        if value.__module__ == module["__name__"] and not inspect.isabstract(value)
    ]


def letters(name: str) -> str:
    """A name without its case and punctuation, for comparing."""
    return re.sub(r"[^a-z0-9]", "", name.lower())


def entry_for(name: str | None, table: Mapping[str, Entry]) -> Entry | None:
    """A board's entry in a table whose keys are names, in which * stands for anything."""
    return next((entry for key, entry in table.items() if fnmatchcase(name or "", key)), None)
