"""The lines of a serial protocol, read and written a byte at a time.

The writer is a sequencer that steps through a ROM of tokens.
"""

import enum
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from amaranth import Cat, Const, Module, Mux, Signal, Value
from amaranth.lib import data, memory, stream, wiring
from amaranth.lib.wiring import In, Out

from ..circuits._circuit import index_width
from ._commands import Action

_LETTER_BITS = 5  # the low bits of a byte that tell the request letters apart
_IS_ALPHABETIC_BIT = 6  # of a hexadecimal digit's byte: low for 0 to 9, high for a to f and A to F


class LineMeaning(NamedTuple):
    """What a line asks for: an `action` of the game, if any, and the `numbers` that may follow."""

    action: Any = None  # an Action, which Amaranth leaves untyped
    numbers: range | None = None


class LineReader(wiring.Component):
    """Holds one line until it has been answered. A line that begins before then is refused.

    Args:
        requests: The good lines, by their first character.

    Ports:
        received (In): A stream of bytes.
        accepted (Out): A good line is waiting. `asks` tells which, and the next ports its parts.
        has_action, action (Out): Whether it is a command for the game, and which.
        number (Out): What followed the letter, or 0.
        refused (Out): A bad line is waiting, behind the good one if there are both.
        answered (In): Done with the first line that is waiting.
    """

    def __init__(self, requests: dict[str, LineMeaning]) -> None:
        self._requests = requests
        self._asks = {letter: Signal(name=f"asks_{ord(letter):x}") for letter in requests}
        largest = max(request.numbers[-1] for request in requests.values() if request.numbers)
        super().__init__(
            {
                "received": In(stream.Signature(8, always_ready=True)),
                "accepted": Out(1),
                "has_action": Out(1),
                "action": Out(Action),
                "number": Out(max(1, largest.bit_length())),
                "refused": Out(1),
                "answered": In(1),
            }
        )

    def asks(self, letter: str) -> Value:
        """Whether the good line that is waiting begins with this letter."""
        return self._asks.get(letter, Value.cast(0))

    def elaborate(self, platform: Any) -> Module:
        m, byte = Module(), self.received.payload

        # Each byte is sorted first, and acted on a clock later.
        arrived = Signal()
        is_ending = Signal()
        is_digit = Signal()
        is_letter = Signal()
        digit = Signal(4)
        letter = Signal(_LETTER_BITS)
        m.d.sync += [
            arrived.eq(self.received.valid),
            is_ending.eq(byte.matches(*b"\r\n")),
            is_digit.eq(byte.matches(*b"0123456789abcdefABCDEF")),
            is_letter.eq(byte.matches(*map(ord, self._requests))),
            digit.eq(byte[:4] + Mux(byte[_IS_ALPHABETIC_BIT], 9, 0)),  # "a" ends in 1, and is 10
            letter.eq(byte[:_LETTER_BITS]),
        ]

        with m.If(self.answered & self.accepted):
            m.d.sync += self.accepted.eq(0)
        with m.Elif(self.answered):
            m.d.sync += self.refused.eq(0)

        numbered = [each for each, request in self._requests.items() if request.numbers]
        extended = Cat(digit, self.number)  # the number, with this digit written after it
        overflows = extended[len(self.number) :].any()
        with m.FSM():
            with m.State("EMPTY"):
                with m.If(arrived & ~is_ending):
                    with m.If(~self.accepted):
                        self._begin_request(m, letter)
                    with m.If(self.accepted | self.refused | ~is_letter):
                        m.next = "SPOILT"
                    with m.Elif(_is_among(letter, numbered)):
                        m.next = "FIRST_DIGIT"
                    with m.Else():
                        m.next = "COMPLETE"
            with m.State("COMPLETE"):
                with m.If(arrived & is_ending):
                    m.d.sync += self.accepted.eq(1)
                    m.next = "EMPTY"
                with m.Elif(arrived):
                    m.next = "SPOILT"
            for state in "FIRST_DIGIT", "MORE_DIGITS":
                with m.State(state):
                    with m.If(arrived & is_ending):
                        with m.If(self._is_in_range() if state == "MORE_DIGITS" else 0):
                            m.d.sync += self.accepted.eq(1)
                        with m.Else():
                            m.d.sync += self.refused.eq(1)
                        m.next = "EMPTY"
                    with m.Elif(arrived):
                        m.d.sync += self.number.eq(extended)
                        with m.If(is_digit & ~overflows):
                            m.next = "MORE_DIGITS"
                        with m.Else():
                            m.next = "SPOILT"
            with m.State("SPOILT"):
                with m.If(arrived & is_ending):
                    m.d.sync += self.refused.eq(1)
                    m.next = "EMPTY"
        return m

    def _begin_request(self, m: Module, letter: Signal) -> None:
        """Note what a line with this first letter asks for."""
        m.d.sync += [self.has_action.eq(0), self.number.eq(0)]
        for each, request in self._requests.items():
            m.d.sync += self._asks[each].eq(_is_among(letter, [each]))
            if request.action is not None:
                with m.If(_is_among(letter, [each])):
                    m.d.sync += [self.has_action.eq(1), self.action.eq(request.action)]

    def _is_in_range(self) -> Value:
        """Whether the number is one that may follow the line's letter."""
        return Cat(
            self.asks(letter) & (self.number >= numbers.start) & (self.number < numbers.stop)
            for letter, (_, numbers) in self._requests.items()
            if numbers
        ).any()


def _is_among(letter: Signal, characters: list[str]) -> Value:
    return letter.matches(*(ord(character) % 2**_LETTER_BITS for character in characters))


DIGIT_BITS = 4
ROW = None  # in a line, the place of the row of digits
LinePart: TypeAlias = "str | Value | None"  # text, a number to write in hexadecimal, or ROW


class _TokenKind(enum.Enum):
    TEXT = 0  # the token's value is a character
    ROW = 1  # each digit of the row
    DIGIT = 2  # the token's value is the place of a hexadecimal digit among the printer's numbers
    LEADING_DIGIT = 3  # likewise, but left out while the number's digits are zero


_TOKEN = data.StructLayout({"value": 7, "kind": _TokenKind})
_Template = list[dict[str, Any]]  # the fields of each token of a line


class LinePrinter(wiring.Component):
    """Sends a line. Its numbers must stand still until `lines.ready` says that it is done.

    Args:
        lines: The parts of each line, by the members of one enumeration. CR LF is added.
        row: The digits of a `ROW`, such as the lamps, with the first in the lowest bits.
        digit_width: The bits of each of those, up to four.

    Ports:
        lines (In): A stream of those members.
        sent (Out): A stream of bytes.
    """

    def __init__(
        self, lines: Mapping[enum.Enum, Sequence[LinePart]], row: Value, digit_width: int
    ) -> None:
        self._lines, self._row, self._digit_width = lines, row, digit_width
        which = stream.Signature(type(next(iter(lines))))
        super().__init__({"lines": In(which), "sent": Out(stream.Signature(8))})

    def _templates(self) -> tuple[dict[enum.Enum, _Template], list[Value]]:
        """The tokens of each line, and the hexadecimal digits that they refer to by place."""
        digits: list[Value] = []
        numbers: dict[int, _Template] = {}  # by the identity of the value, which lines may share

        def tokens(part: LinePart) -> _Template:
            if part is ROW:
                return [{"kind": _TokenKind.ROW}]
            if isinstance(part, str):
                return [{"kind": _TokenKind.TEXT, "value": code} for code in part.encode()]
            if id(part) not in numbers:
                numbers[id(part)] = number(part)
            return numbers[id(part)]

        def number(value: Value) -> _Template:
            units, padded = len(digits), Cat(value, Const(0, DIGIT_BITS))
            for low in range(0, len(value), DIGIT_BITS):
                digits.append(padded[low : low + DIGIT_BITS])
            higher = reversed(range(units + 1, len(digits)))
            leading = [{"kind": _TokenKind.LEADING_DIGIT, "value": place} for place in higher]
            return [*leading, {"kind": _TokenKind.DIGIT, "value": units}]

        templates = {
            line: [token for part in (*parts, "\r\n") for token in tokens(part)]
            for line, parts in self._lines.items()
        }
        return templates, digits

    def elaborate(self, platform: Any) -> Module:
        m, count = Module(), len(self._row) // self._digit_width
        templates, digits = self._templates()
        tokens: _Template = []
        first_token = {}
        for line, template in templates.items():
            first_token[line] = len(tokens)
            tokens += template
        m.submodules.templates = table = memory.Memory(shape=_TOKEN, depth=len(tokens), init=tokens)
        port = table.read_port()
        place = Signal(range(len(tokens)))  # in the table
        token = port.data  # what is there
        column = Signal(index_width(count))  # the digit of the row that is being sent
        m.d.comb += port.addr.eq(place)

        # From `place` and `column` to the byte takes three clocks: FETCH, SELECT and SPELL.
        digit = Signal(DIGIT_BITS)
        of_number = Cat(digits).word_select(token.value[: index_width(len(digits))], DIGIT_BITS)
        m.d.sync += digit.eq(Mux(token.kind == _TokenKind.ROW, self._in_row(m, column), of_number))
        spelt = Mux(digit < 10, ord("0") + digit, ord("a") - 10 + digit)
        m.d.sync += self.sent.payload.eq(Mux(token.kind == _TokenKind.TEXT, token.value, spelt))

        number_begun = Signal()  # a leading digit was not zero, so the rest are all sent
        row_goes_on = Signal()
        line_ends = Signal()
        m.d.sync += row_goes_on.eq((token.kind == _TokenKind.ROW) & (column != count - 1))
        m.d.sync += line_ends.eq((token.kind == _TokenKind.TEXT) & (token.value == ord("\n")))
        with m.FSM():
            with m.State("IDLE"):
                with m.Switch(self.lines.payload):
                    for line, first in first_token.items():
                        with m.Case(line):
                            m.d.sync += place.eq(first)
                m.d.sync += column.eq(0)
                with m.If(self.lines.valid):
                    m.next = "FETCH"
            with m.State("FETCH"):
                m.next = "SELECT"
            with m.State("SELECT"):
                m.next = "SPELL"
            with m.State("SPELL"):
                is_leading = token.kind == _TokenKind.LEADING_DIGIT
                is_significant = number_begun | (digit != 0)
                m.d.sync += number_begun.eq(is_leading & is_significant)
                m.d.sync += self.sent.valid.eq(~is_leading | is_significant)
                m.next = "SEND"
            with m.State("SEND"):
                with m.If(self.sent.ready | ~self.sent.valid):
                    m.d.sync += self.sent.valid.eq(0)
                    m.next = "ADVANCE"
            with m.State("ADVANCE"):
                with m.If(row_goes_on):
                    m.d.sync += column.eq(column + 1)
                with m.Else():
                    m.d.sync += place.eq(place + 1)
                with m.If(line_ends):
                    m.d.comb += self.lines.ready.eq(1)
                    m.next = "IDLE"
                with m.Else():
                    m.next = "FETCH"
        return m

    def _in_row(self, m: Module, column: Signal) -> Value:
        """A digit of the row, a clock late: a register halves the depth of the multiplexer."""
        width, low_bits = self._digit_width, len(column) // 2
        group = Signal(width * 2**low_bits)  # the digits whose places have the same high bits
        m.d.sync += group.eq(self._row.word_select(column[low_bits:], len(group)))
        return group.word_select(column[:low_bits], width)
