"""Gesture recognition: taps, long presses and chords, so that a few buttons do many things."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple, Self

from amaranth import Module, Signal, Value

from ..console._commands import AT_A_CURSOR, Action, KeyBinding
from ._timebase import Timebase

_AGE_TICK = 1 / 8  # seconds


class Gesture(NamedTuple):
    """Some buttons, held together for the `seconds` that the guide names. A tap takes 0.

    Its `effect` is an `Action`, the index of a vertex to press, or where it moves a cursor, in
    words. Such a move has, for each vertex, the one that it `leads_to`.
    """

    buttons: tuple[int, ...]
    seconds: int
    effect: Hashable
    leads_to: Sequence[int] = ()

    @property
    def least_seconds(self) -> float:
        """From when a hold counts: well short of the guide's time, as people guess it."""
        return max(self.seconds - 1, self.seconds / 2)

    def on(self, keys: Sequence[int]) -> Self:
        """The same gesture, where its buttons have these numbers among a part's keys."""
        return self._replace(buttons=tuple(keys[button] for button in self.buttons))

    def instruction(self, names: Sequence[str]) -> str | KeyBinding:
        """What the guide says of a move, of a press at the cursor, or of a control."""
        keys = " and ".join(names[button] for button in self.buttons)
        subject = f"Holding {keys} for {self.seconds} s" if self.seconds else f"Tapping {keys}"
        if not isinstance(self.effect, Action):
            return f"{subject} moves the cursor {self.effect}."
        if self.effect == Action.PRESS:
            return f"{subject} {AT_A_CURSOR}."
        return KeyBinding(subject, self.effect)


def recognized(
    m: Module, timebase: Timebase, gestures: Sequence[Gesture], pressed: Value, *, wait: Value
) -> dict[Hashable, Value]:
    """For each effect, a signal that is high for a clock once its gesture's last button is let go.

    Args:
        gestures: Those on the same buttons come in order of length.
        pressed: The buttons, debounced, and high while pressed.
        wait: While this is high, no gesture ends.
    """
    chord = Signal(len(pressed))  # every button that has been down in this gesture
    longest = max(_least_age(gesture) for gesture in gestures)
    age = Signal((longest - 1).bit_length() + 1)  # it stops once its top bit is set
    ended = Signal()

    m.d.sync += chord.eq(chord | pressed)
    m.d.sync += ended.eq(chord.any() & ~pressed.any() & ~ended & ~wait)
    with m.If(timebase.tick(_AGE_TICK) & pressed.any() & ~age[-1]):
        m.d.sync += age.eq(age + 1)
    with m.If(ended):
        m.d.sync += [chord.eq(0), age.eq(0)]

    effects = {gesture.effect: Signal(name="effect") for gesture in gestures}
    m.d.sync += [effect.eq(0) for effect in effects.values()]
    with m.If(ended), m.Switch(chord):
        for buttons in dict.fromkeys(gesture.buttons for gesture in gestures):
            with m.Case(sum(1 << button for button in buttons)):
                _choose(m, [each for each in gestures if each.buttons == buttons], age, effects)
    return effects


def _choose(m: Module, gestures: list[Gesture], age: Value, effects: dict[Hashable, Value]) -> None:
    """Raise the effect of the longest of these gestures that has lasted long enough."""
    limits = [*map(_least_age, gestures), 2 ** len(age)]
    for gesture, least, limit in zip(gestures, limits, limits[1:], strict=False):
        with m.If(age.matches(*range(least, limit))):  # a table is smaller than comparators
            m.d.sync += effects[gesture.effect].eq(1)


def _least_age(gesture: Gesture) -> int:
    return round(gesture.least_seconds / _AGE_TICK)
