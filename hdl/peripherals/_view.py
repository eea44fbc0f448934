"""The view: the signals that every display is given, and the blink code that marks its lamps.

A lamp that is only on or off shows a colour by pulse-width modulation or by counted flashes.
"""

from collections.abc import Sequence
from typing import NamedTuple

from amaranth import Cat, Module, Signal, Value
from amaranth.lib import data, wiring
from amaranth.lib.wiring import Out

from ...model import InputError
from ...model._internal import public
from ..circuits._circuit import MAX_COLORS, index_width
from ._logic import select
from ._timebase import STEP, Timebase


@public
class Legend(NamedTuple):
    """A sentence on how a display shows each thing, or None where it needs none or shows none."""

    colors: str | None = None
    cursor: str | None = None
    hint: str | None = None
    win: str | None = None
    numbers: str | None = None


Layout = Sequence[int | None]  # the vertex at each place of a display, or None for a dark place


class GameFace(NamedTuple):
    """How a game presents itself on a display that has room for more than lamps.

    Attributes:
        numbers: Those members of the view that it counts.
        title: Two words.
        captions: What to say, in up to 8 characters, at the index `2 * player + won`.
        extras: The further members of its view, of those that `view_with_face` describes.
    """

    numbers: tuple[str, ...] = ("level", "moves")
    title: tuple[str, str] = ("LIGHTS", "OUT")
    captions: tuple[str, ...] = ("", "SOLVED")
    extras: tuple[str, ...] = ()


LIGHTS_OUT_FACE = GameFace()


def view_signature(vertex_count: int, colors: int) -> wiring.Signature:
    """The state of a game, as a display takes it.

    `lamps` is laid out as a circuit's. `cursor` and `hint` are vertex indices, each shown while
    its `_valid` is high. `moves` counts the presses since the deal, and `fewest` is the least that
    would have done, while `fewest_valid` is high. `level` is 0 in a game without levels.

    Returns:
        The signature, from the side that drives the display.

    Raises:
        InputError: There are not 2 to 16 colours.
    """
    if not 2 <= colors <= MAX_COLORS:
        raise InputError(f"a display shows 2 to {MAX_COLORS} colours, not {colors}")
    return wiring.Signature(
        {
            "lamps": Out(vertex_count * _color_width(colors)),
            "cursor": Out(index_width(vertex_count)),
            "cursor_valid": Out(1),
            "hint": Out(index_width(vertex_count)),
            "hint_valid": Out(1),
            "won": Out(1),
            "moves": Out(16),
            "fewest": Out(max(8, (vertex_count * (colors - 1)).bit_length())),
            "fewest_valid": Out(1),
            "level": Out(16),
        }
    )


def view_with_face(vertex_count: int, colors: int, face: GameFace) -> wiring.Signature:
    """The `view_signature`, and those of these members that are the face's `extras`.

    `tokens` is `lamps` for a display that marks the legal moves itself, so none is ever blanked.
    With it, a lamp's colour is its tokens, however many. `legal` has a bit for each vertex with a
    move, and `player` is whose turn it is, or who has won, once `won` says that the game is over.
    While `marked` is high, `hint` and `take` are the move that is being chosen, or else the latest.
    """
    width = _color_width(colors)
    lamps = vertex_count * width
    widths = {"tokens": lamps, "legal": vertex_count, "player": 1, "marked": 1, "take": width}
    usual = view_signature(vertex_count, 2 if "tokens" in face.extras else colors).members
    extras = {name: Out(widths[name]) for name in face.extras}
    return wiring.Signature({**usual, "lamps": Out(lamps), **extras})


def _color_width(colors: int) -> int:
    """The fewest bits that hold a colour."""
    return (colors - 1).bit_length()


def lamp_colors(lamps: Value, colors: int) -> list[Value]:
    """The colour of each lamp."""
    width = _color_width(colors)
    return [lamps[low : low + width] for low in range(0, len(lamps), width)]


def panel_layout(
    vertex_count: int, columns: int, panel_columns: int, *, serpentine: bool = False
) -> Layout:
    """Rows of `columns` vertices in the first corner of a panel, in the order of its wiring."""
    if not 1 <= columns <= panel_columns:
        raise InputError(
            f"rows of {columns} lamps do not fit a panel {panel_columns} wide: use a wider panel"
        )
    layout: list[int | None] = []
    for number, first in enumerate(range(0, vertex_count, columns)):
        row: list[int | None] = list(range(first, min(first + columns, vertex_count)))
        row += [None] * (panel_columns - len(row))
        layout += reversed(row) if serpentine and number % 2 else row
    return layout


def read_lamp(
    m: Module, view: wiring.PureInterface, colors: int, layout: Layout, place: Value
) -> data.View:
    """The lamp at a `place`: whether it is `present`, its `color`, and its `cursor` and `hint`.

    The answer is pipelined, and settles four cycles after `place` for up to 4,096 vertices.
    """
    lookup = Signal(data.StructLayout({"vertex": len(view.hint), "present": 1}))
    with m.Switch(place):
        for position, vertex in enumerate(layout):
            if vertex is not None:
                with m.Case(position):
                    m.d.comb += lookup.eq(lookup.shape().const({"vertex": vertex, "present": 1}))
    found = Signal.like(lookup)
    m.d.sync += found.eq(lookup)

    fields = {"present": 1, "color": _color_width(colors), "cursor": 1, "hint": 1}
    lamp = Signal(data.StructLayout(fields))
    m.d.comb += [
        lamp.present.eq(found.present),
        lamp.color.eq(select(m, lamp_colors(view.lamps, colors), found.vertex)),
    ]
    m.d.sync += [
        lamp.cursor.eq(view.cursor_valid & (view.cursor == found.vertex)),
        lamp.hint.eq(view.hint_valid & (view.hint == found.vertex)),
    ]
    return lamp


DIMMING_PERIOD = 16 * STEP


def cursor_beat(timebase: Timebase) -> Value:
    """High while the cursor hides its lamp: briefly, so that the lamp can still be read."""
    return timebase.phase(1 / 8, 4).all()


def slow_beat(timebase: Timebase) -> Value:
    """High while a hint marks its lamp, or a win marks them all."""
    return timebase.phase(1, 2)


class Blinking:
    """The code of a one-colour display.

    The eye tells about three levels of brightness apart, so further colours are counted out in
    flashes. So are all colours on a display that is refreshed too slowly to be `dimmable`.
    """

    def __init__(self, timebase: Timebase, colors: int, *, dimmable: bool) -> None:
        self._timebase, self._colors = timebase, colors
        self._counted = colors > (4 if dimmable else 2)

    @property
    def legend(self) -> Legend:
        """The code in words."""
        legend = Legend(
            cursor="The lamp under a cursor flickers.",
            hint="A hinted lamp blinks once a second.",
            win="All lamps blink at a win.",
        )
        if self._counted:
            colors = "A lamp counts out its colour in flashes, then pauses; colour 0 is dark."
            return legend._replace(colors=colors, hint="A hinted lamp stays lit.")
        if self._colors > 2:
            return legend._replace(colors="A brighter lamp has a higher colour; colour 0 is dark.")
        return legend

    def lit(self, color: Value, *, cursor: Value, hint: Value, won: Value) -> Value:
        """Whether a lamp is lit now, given its colour and whether each mark is on it."""
        slow, flicker = slow_beat(self._timebase), cursor & cursor_beat(self._timebase)
        if self._counted:  # a blinking hint would pass for a colour
            return (self._flashed(color) | hint) ^ (won & slow) ^ flicker
        return self._dimmed(color) ^ ((hint | won) & slow) ^ flicker

    def _flashed(self, color: Value) -> Value:
        slots = 2 ** len(color)
        phase = self._timebase.phase(max(2, slots / 4), 2 * slots)
        is_gap, slot = phase[0], phase[1:]
        return ~is_gap & (slot < color)

    def _dimmed(self, color: Value) -> Value:
        if self._colors == 2:
            return color
        # Both levels avoid the first and the last step, in which a matrix is blank.
        phase = self._timebase.phase(DIMMING_PERIOD, 16)
        dim, medium = phase == 1, phase[2:] == 1
        levels = [0, dim, medium, 1] if self._colors == 4 else [0, dim, 1, 1]
        return Cat(levels).bit_select(color, 1)
