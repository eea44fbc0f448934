# amaranth: UnusedElaboratable=no
"""VGA and HDMI monitors: one picture on one clock, by the board's socket or by a Pmod.

The Pmods are Tiny VGA and 1BitSquared's 12-bit DVI Pmod.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from ... import hdl
from ._part import (
    Box,
    ClockNeed,
    Cost,
    Economy,
    FittedPart,
    Part,
    PartDriver,
    Role,
    Setting,
    SocketPins,
    SocketWiring,
    Terminal,
)

_MOST_DEPTH = 6  # bits for each primary colour; the eye gains nothing from more
_RISING_MIDWAY = 0b10  # the DVI Pmod's transmitter takes a pixel as its clock rises


def _drive(fitted: FittedPart, timebase: hdl.Timebase) -> PartDriver:
    """The terminals are DVI's four lanes, or else a wire for each bit and each sync."""
    names = [terminal.signal for terminal in fitted.terminals]
    widths = {color: sum(name[:-1] == color for name in names) for color in "rgb"}
    has_lanes, plain = "d0" in names, fitted.settings["plain_picture"]
    depth = _MOST_DEPTH if has_lanes else min(max(2, *widths.values()), _MOST_DEPTH)
    numbers = () if plain else fitted.face.numbers
    screen = hdl.Screen(fitted.puzzle, depth=depth, numbers=numbers, plain=plain, face=fitted.face)
    if has_lanes:
        dvi = hdl.Dvi(screen)
        driver = replace(PartDriver.of(screen, [*dvi.lanes, dvi.clock]), component=dvi)
    else:
        signals = _parallel_signals(screen.video, widths)
        driver = PartDriver.of(screen, [signals[name] for name in names])
    return replace(driver, shows_fewest="fewest" in numbers)


def _parallel_signals(video: Any, widths: dict[str, int]) -> dict[str, Any]:
    """By names such as `r0`, the lowest bit of red. `widths` has the wires of each colour."""
    signals = {"hs": video.hsync, "vs": video.vsync, "de": video.visible, "clk": _RISING_MIDWAY}
    for color, level in zip("rgb", (video.red, video.green, video.blue), strict=True):
        bits = level.replicate(widths[color])[-widths[color] :]  # the brightest stays all ones
        signals |= {f"{color}{place}": bit for place, bit in enumerate(bits)}
    return signals


def _parallel_terminal(signal: str) -> Terminal:
    names = {"hs": "horizontal sync", "vs": "vertical sync", "de": "data enable"}
    colors = {"r": "red", "g": "green", "b": "blue"}
    return Terminal(signal, "out", names.get(signal) or f"{colors[signal[0]]}, bit {signal[1:]}")


_VGA_PMOD_SIGNALS = ("r1", "g1", "b1", "vs", "r0", "g0", "b0", "hs")  # in the order of its pins


def _vga_on_socket(socket: SocketPins) -> SocketWiring:
    pins = {f"{color}{place}": pin for color in "rgb" for place, pin in enumerate(socket[color])}
    pins |= {sync: socket[sync][0] for sync in ("hs", "vs")}
    # Some boards' files call the syncs inverted. The picture already gives the cable's levels.
    return [
        (_parallel_terminal(signal), replace(pin, active_low=False)) for signal, pin in pins.items()
    ]


VGA = Part(
    name="vga",
    roles=Role.LAMPS | Role.SCREEN,
    terminals=lambda puzzle, settings: list(map(_parallel_terminal, _VGA_PMOD_SIGNALS)),
    driver=_drive,
    settings=(Setting("plain_picture", bool, False, "flat colours and no numbers, to save room."),),
    advice="Plug in a Tiny VGA Pmod, and into that a monitor that takes 640×480 at 60 Hz.",
    picture=lambda fitted: Box(title="Tiny VGA Pmod", supply="3.3 V", milliamperes=40),
    device="screen",
    # From builds for the iCE40. The fixed cells count the cursor, which a screen nearly always has.
    cost=Cost(cells=650, cells_per_lamp_bit=1.5, cells_per_drawn_edge=30),
    economy=Economy("plain_picture", 600, "The picture has flat colours and no numbers, to fit."),
    # VESA allows half a per cent each way. Monitors also take 25 MHz, which many boards have.
    clock=ClockNeed(slowest_hz=25.0e6, best_hz=25.175e6, fastest_hz=25.3e6),
    on_socket=_vga_on_socket,
    pmod_pins=((1, 2, 3, 4, 7, 8, 9, 10),),
)


# The Pmod's two plugs, each in the order of its pins.
_HDMI_PMOD_SIGNALS = "r3 r1 g3 g1 r2 r0 g2 g0  b3 clk b0 hs b2 b1 de vs"
_PMOD_CLOCK = Terminal("clk", "out", "the pixel clock", bits=2, is_clock=True)
_HDMI_PMOD_TERMINALS = tuple(
    _PMOD_CLOCK if signal == "clk" else _parallel_terminal(signal)
    for signal in _HDMI_PMOD_SIGNALS.split()
)
_SOCKET_TERMINALS = (
    Terminal("d0", "out", "blue, and the syncs", bits=10),
    Terminal("d1", "out", "green", bits=10),
    Terminal("d2", "out", "red", bits=10),
    Terminal("clk", "out", "the pixel clock", bits=10, is_clock=True),
)


def _hdmi_on_socket(socket: SocketPins) -> SocketWiring:
    """A board lists the positive pins of its pairs, and then the negative ones."""
    pairs = [*zip(socket["d"][:3], socket["d"][3:], strict=True), socket["clk"]]
    pins = [replace(positive, complement=negative.package_pin) for positive, negative in pairs]
    return list(zip(_SOCKET_TERMINALS, pins, strict=True))


HDMI = replace(  # the same picture, at the same cost and on the same clock
    VGA,
    name="hdmi",
    terminals=lambda puzzle, settings: _HDMI_PMOD_TERMINALS,
    advice="Plug a 12-bit DVI Pmod into two Pmod sockets side by side, with its red and green plug "
    "in the first, and into that a monitor that takes 640×480 at 60 Hz.",
    picture=lambda fitted: Box(title="12-bit DVI Pmod", supply="3.3 V", milliamperes=250),
    leaner=("vga",),
    on_socket=_hdmi_on_socket,
    pmod_pins=VGA.pmod_pins * 2,
)
