"""The contracts of the two circuits that have no clock.

In the flip-flop circuit, a lamp advances as the OR gate of its buttons rises. The changeover
circuit is combinational: `lamps = polarity xor M·switches`.
"""

from collections import Counter
from functools import partial
from random import Random

import numpy as np

from ...model._internal import Vector
from ._causes import Stimulus
from ._controls import Controls, Frame, Move, PlanPart
from ._scoreboard import Scoreboard, ones
from ._specification import Specification


class FlipFlopControls(Controls):
    """Buttons, and with an interface file perhaps a reset."""

    def press(self, button: int) -> list[Frame]:
        return self.set(buttons=1 << button) + self.set(buttons=0)

    def reset(self) -> list[Frame]:
        return self.set(rst=1) + self.set(rst=0) if self.can_reset else super().reset()

    def odd_move(self, random: Random) -> Move | None:
        """Two presses that overlap on one OR gate, where there is such a pair."""
        puzzle = self.spec.puzzle
        buttons = puzzle.buttons_of(random.randrange(len(puzzle))).tolist()
        if len(buttons) < 2:
            return None
        return Move(PlanPart.OVERLAP, partial(_overlap, *random.sample(buttons, 2)), presses=2)


def _overlap(first: int, second: int, controls: Controls) -> list[Frame]:
    held = 1 << first, (1 << first) | (1 << second), 1 << second, 0
    return [frame for buttons in held for frame in controls.set(buttons=buttons)]


class FlipFlopScoreboard(Scoreboard):
    """A press advances a lamp only if none of that lamp's buttons was down already."""

    def __init__(self, spec: Specification) -> None:
        super().__init__(spec)
        self._held: Counter[int] = Counter()  # for each lamp, how many of its buttons are down

    def _follow(self, before: Frame | None, now: Frame) -> None:
        self.step_count += before not in (None, now)
        old, new = before["buttons"] if before else 0, now["buttons"]
        for button in ones(new & ~old):
            self.press_count += 1
            self.pressed.add(button)
            lamps = self._puzzle.lamps_of(button).tolist()
            self.expected = self._advanced(self.expected, [n for n in lamps if not self._held[n]])
            self._held.update(lamps)
        for button in ones(old & ~new):
            self._held.subtract(self._puzzle.lamps_of(button).tolist())
        if now.get("rst"):
            self.expected, self.is_due = self._start, False
        elif before and before.get("rst"):
            self.is_due = True

    def _action(self, before: Frame, now: Frame) -> Stimulus:
        if before.get("rst") or now.get("rst"):
            return Stimulus("reset", now | {"rst": 1}, PlanPart.RESET)
        old, new = before["buttons"], now["buttons"]
        return self._changes(now, new & ~old, {"release": old & ~new, "still holding": old & new})


class ChangeoverControls(Controls):
    """Switches and polarities. With an interface file, a design may lack the polarities."""

    def press(self, button: int) -> list[Frame]:
        return self.set(switches=self.pins["switches"] ^ (1 << button))

    def load(self, state: Vector) -> list[Frame]:
        """The switches stay as they are."""
        thrown = np.zeros(len(state), np.int64)
        thrown[list(ones(self.pins["switches"]))] = 1
        return self.set(polarity=self.spec.bus(self.spec.puzzle.apply(state, thrown)))

    def reset(self) -> list[Frame]:
        return self.set(**self._first_pins())

    def odd_move(self, random: Random) -> Move | None:
        return self.loading(self.random_state(random)) if self.can_load else None

    def _first_pins(self) -> Frame:
        polarity = {"polarity": self.spec.bus(self.spec.usual_start)} if self.can_load else {}
        return {"switches": 0} | polarity


class ChangeoverScoreboard(Scoreboard):
    """Each throw of a switch, either way, is a press."""

    def _follow(self, before: Frame | None, now: Frame) -> None:
        self.step_count += before not in (None, now)
        before = before or {"switches": 0, "polarity": self.spec.bus(self.spec.usual_start)}
        self.expected = self._advanced(self.expected, list(ones(_reversed(before, now))))
        for switch in ones(before["switches"] ^ now["switches"]):
            self._press(switch)

    def _action(self, before: Frame, now: Frame) -> Stimulus:
        thrown = before["switches"] ^ now["switches"]
        return self._changes(now, thrown, {"reverse the polarity of": _reversed(before, now)})


def _reversed(before: Frame, now: Frame) -> int:
    return before["polarity"] ^ now["polarity"] if "polarity" in now else 0
