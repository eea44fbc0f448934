"""The host's lines, read a byte at a time."""

from typing import Any, NamedTuple

from amaranth import Cat, Module, Mux, Signal, Value
from amaranth.lib import stream, wiring
from amaranth.lib.wiring import In, Out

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
