# amaranth: UnusedElaboratable=no
"""WS2812B pixels: a strip, a panel, or a chain that passes the vertices in any order."""

from __future__ import annotations

import os
import re
from typing import Any

from ... import hdl
from ...model import InputError, LightsOut
from ...model._internal import read_text
from ._part import LEVEL_SHIFTER, Box, FittedPart, Part, PartDriver, Role, Setting, Terminal

_DARK = "-"
_IDLE_MA = 1  # of a dark pixel


def _chain(fitted: FittedPart) -> list[int | None] | None:
    """The index of each vertex in the `chain_order`, if one was given. None is a dark pixel."""
    order, puzzle = fitted.settings["chain_order"], fitted.puzzle
    if order is None:
        return None
    if isinstance(order, str):
        if order.startswith("@"):
            path = os.path.expanduser(order[1:])  # noqa: PTH111 (Path raises for an unknown user)
            order = read_text(path)
        chain = _parsed(order, puzzle)
    else:
        chain = [None if vertex is None else puzzle.graph.index(vertex) for vertex in order]
    if missing := sorted(set(range(len(puzzle))) - set(chain)):
        raise InputError(
            f"the chain's order leaves out {len(missing):,} of the {len(puzzle):,} vertices, such "
            f"as {puzzle.vertices[missing[0]]!r}: list each, in the order of the pixels from DIN"
        )
    return chain


def _parsed(text: str, puzzle: LightsOut) -> list[int | None]:
    """Names between commas, semicolons, tabs or lines. Spaces part them too, unless in a name."""
    places: dict[str, int | None] = {_DARK: None}
    places |= {str(vertex): index for index, vertex in enumerate(puzzle.vertices)}
    found = re.findall(r' *"(.*?)"|([^,;\t\n]+)', text)
    cells = [quoted or plain.strip() for quoted, plain in found]
    names = [name for cell in cells for name in ([cell] if cell in places else cell.split())]
    if strays := [name for name in names if name not in places]:
        raise InputError(
            f"the chain's order has {strays[0]!r}, which is no vertex of {puzzle.graph.name}: "
            f"list only vertices, such as {puzzle.vertices[0]!r}, and {_DARK} for a dark pixel"
        )
    return [places[name] for name in names]


def _arrangement(fitted: FittedPart) -> dict[str, Any]:
    given = {key: fitted.settings[key] for key in ("panel_columns", "serpentine", "pixels_per_key")}
    return {"columns": fitted.columns, "chain": _chain(fitted), **given}


def _drive(fitted: FittedPart, timebase: hdl.Timebase) -> PartDriver:
    pixels = hdl.Ws2812(
        timebase,
        len(fitted.puzzle),
        colors=fitted.puzzle.colors,
        lit_color=fitted.settings["lit_color"],
        amperes=fitted.settings["amperes"],
        **_arrangement(fitted),
    )
    return PartDriver.of(pixels, [pixels.data])


def _picture(fitted: FittedPart) -> Box:
    """The resistor and the capacitor are those of Adafruit's guide to NeoPixels."""
    from ...hdl._internal import ws2812_layout

    layout = ws2812_layout(len(fitted.puzzle), **_arrangement(fitted))
    return Box(
        title="WS2812B",
        item="WS2812B pixel",
        chain=layout,
        supply="5 V",
        milliamperes=1000 * fitted.settings["amperes"] + _IDLE_MA * len(layout),
        microfarads=1000,
        level_shifter=LEVEL_SHIFTER,
        ohms=330,
    )


WS2812B = Part(
    name="ws2812b",
    roles=Role.LAMPS,
    terminals=lambda puzzle, settings: [Terminal("din", "out", "DIN of the first pixel")],
    driver=_drive,
    settings=(
        Setting("serpentine", bool, False, "every other row runs backwards."),
        Setting("panel_columns", int, None, "the panel's width.", "N"),
        Setting("chain_order", str, None, "the vertices along the chain, or @FILE.", "V,V"),
        Setting("pixels_per_key", int, 1, "the pixels that show each lamp.", "N"),
        Setting("lit_color", str, "red", "a lit lamp's, by name or as #RRGGBB.", "C"),
        Setting("amperes", float, 0.25, "the current limit.", "A"),
    ),
    advice="A WS2812B runs on 5 V and needs 3.5 V for a high: pass DIN through a 74AHCT125 and "
    "then 330 ohms, and join the grounds.",
    picture=_picture,
)
