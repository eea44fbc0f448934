"""A character generator for the panel: the title, the numbers, their labels and a caption."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from amaranth import Cat, Const, Module, Mux, Signal, Value
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ..peripherals._digits import capped, decimal_digits
from ..peripherals._logic import delayed, lookup
from . import _palette as palette
from ._font import GLYPH_CELL, glyph_dot
from ._raster import BEAM
from ._screen_layout import DIGITS, Panel, Rectangle, Text

PANEL_LATENCY = 4

_NUMBER_BITS = (10**DIGITS - 1).bit_length()
_DOT_BITS = 3  # of a row or a column in a character's cell
_CORNER = 4  # pixels cut from each corner of a card
_DIGIT_CODES = "0123456789-"  # these come first, so that a digit is its own code
_ROLES = ("title", "label", "number", "caption")


class Number(NamedTuple):
    """A number to show. Dashes stand for it unless it is `known`."""

    value: Value
    known: Value = Const(1)


class PanelPainter(wiring.Component):
    """Gives the panel's colour at the beam, `PANEL_LATENCY` clocks later.

    Args:
        numbers: What to show, by the names in the panel's texts. Any above 999 shows as 999.
        depth: Bits for each primary colour.

    Ports:
        beam: In(BEAM).
        state: In(2). Which of the face's captions to show.
        inside: Out(1). The pixel belongs to the panel.
        color: Out(3 * depth).
    """

    def __init__(self, panel: Panel, numbers: Mapping[str, Number], depth: int) -> None:
        self._panel, self._numbers, self._depth = panel, numbers, depth
        letters = {c for text in panel.texts if text.role != "number" for c in text.content}
        self._characters = [*_DIGIT_CODES, *sorted(letters - set(_DIGIT_CODES))]
        inputs = {"beam": In(BEAM), "state": In(2)}
        super().__init__({**inputs, "inside": Out(1), "color": Out(3 * depth)})

    def elaborate(self, platform: Any) -> Module:
        m, panel = Module(), self._panel
        # The first clock finds the text at the beam. What no text sets is never used.
        in_text, role = Signal(reset_less=True), Signal(range(len(_ROLES)), reset_less=True)
        code = Signal(range(len(self._characters)), reset_less=True)
        row, column = Signal(_DOT_BITS, reset_less=True), Signal(_DOT_BITS, reset_less=True)
        place = Signal(range(DIGITS), reset_less=True)
        number = Signal(_NUMBER_BITS, reset_less=True)
        m.d.sync += [each.eq(0) for each in (in_text, role, code, row, column, place, number)]
        for text in panel.texts:
            x = self.beam.x[text.wide.bit_length() - 1 :]
            y = self.beam.y[text.high.bit_length() - 1 :]
            rows = [(dot - text.top // text.high) % GLYPH_CELL for dot in range(GLYPH_CELL)]
            is_due = self.state == text.when if text.role == "caption" else 1
            with m.If(text.box.holds(self.beam) & is_due):
                m.d.sync += [in_text.eq(1), role.eq(_ROLES.index(text.role))]
                m.d.sync += [row.eq(lookup(y[:_DOT_BITS], rows)), column.eq(x)]
                if text.role == "number":
                    value, known = self._numbers[text.content]
                    m.d.sync += [
                        number.eq(capped(value, DIGITS)),
                        place.eq(_by_character(text, x, list(reversed(range(DIGITS))))),
                        code.eq(Mux(known, 0, self._characters.index("-"))),
                    ]
                else:
                    codes = [self._characters.index(character) for character in text.content]
                    m.d.sync += code.eq(_by_character(text, x, codes))

        # The second makes digits of a number, and the third picks one, where the code was 0.
        digits = delayed(m, Cat(decimal_digits(m, number, DIGITS)), name="digits")
        code, place = delayed(m, code), delayed(m, place)
        leading = Cat(0, *(digits[4 * low :] == 0 for low in range(1, DIGITS))).bit_select(place, 1)
        is_faint = delayed(m, (code != 0) | leading, 2)
        code = delayed(m, Mux(code == 0, digits.word_select(place, 4), code), name="code")

        # The fourth looks the dot up.
        row = delayed(m, row, 2)
        dot = glyph_dot(self._characters, code, row, delayed(m, column, 2))
        is_ink = delayed(m, dot & delayed(m, in_text, 2), name="is_ink")
        ink = self._ink(delayed(m, role, 3), delayed(m, row), is_faint)
        on_card = delayed(m, Cat(map(self._is_on_card, panel.cards)).any(), PANEL_LATENCY)
        card, backing = (palette.packed(c, self._depth) for c in (palette.CARD, palette.PANEL))
        m.d.comb += [
            self.inside.eq(delayed(m, panel.box.holds(self.beam), PANEL_LATENCY)),
            self.color.eq(Mux(is_ink, ink, Mux(on_card, card, backing))),
        ]
        return m

    def _ink(self, role: Value, row: Value, is_faint: Value) -> Value:
        """The colour of lettering, which may change from row to row."""
        ends = {
            "title": (palette.TITLE_TOP, palette.TITLE_BOTTOM),
            "label": (palette.LABEL, palette.LABEL),
            "number": (palette.WHITE, palette.WHITE),
            "caption": (palette.HINT_PULSE, palette.HINT),
        }
        inks = [
            palette.packed(palette.blend(*ends[name], min(dot / (GLYPH_CELL - 2), 1)), self._depth)
            for name in _ROLES
            for dot in range(GLYPH_CELL)
        ]
        faint = palette.packed(palette.LEADING_ZERO, self._depth)
        return Mux((role == _ROLES.index("number")) & is_faint, faint, lookup(Cat(row, role), inks))

    def _is_on_card(self, card: Rectangle) -> Value:
        tall = card._replace(left=card.left + _CORNER, right=card.right - _CORNER)
        wide = card._replace(top=card.top + _CORNER, bottom=card.bottom - _CORNER)
        return tall.holds(self.beam) | wide.holds(self.beam)


def _by_character(text: Text, dots_across: Value, values: list[int]) -> Value:
    """One of the values for each character of a text, given the beam's place in its dots."""
    before: list[int | None] = [None] * (text.left // (GLYPH_CELL * text.wide))
    return lookup(dots_across[_DOT_BITS:], before + list(values))
