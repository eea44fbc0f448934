"""The contract of the synchronous circuit, and what every design with a clock shares with it.

A command is a reset, a load or a press. The synchronous circuit takes one at every rising edge of
the clock, and none between two edges.
"""

from abc import abstractmethod
from collections.abc import Iterator
from functools import partial
from itertools import product
from random import Random

from ...model import InputError
from ...model._internal import Vector
from ._causes import Stimulus
from ._controls import Controls, Frame, Move, PlanPart
from ._scoreboard import Scoreboard
from ._specification import DIRECTIONS, Specification

KEYS = ("press_valid", "buttons", "select", *DIRECTIONS)  # the inputs that a finger works
COMMANDS = ("rst", "load", *KEYS)  # while all are 0, nothing is asked
_MOST_PAST_THE_END = 64  # of the values that name no vertex: the first ones, and the last
_RESET_CHANCE, _LOAD_CHANCE, _PRESS_CHANCE = 0.2, 0.4, 0.5  # in an odd move


def pressed_button(spec: Specification, pins: Frame, cursor: int = 0) -> int | None:
    """The index of the button that these inputs press. None if there is no such vertex."""
    if pins.get("select"):
        return cursor
    if pins.get("buttons"):
        return pins["buttons"].bit_length() - 1
    if not pins.get("press_valid"):
        return None
    button = 0
    for role, count in spec.address.items():
        if not 0 <= (place := spec.place(pins[role])) < count:
            return None
        button = button * count + place
    return button


def part_of(spec: Specification, pins: Frame) -> PlanPart:
    """The part of a plan to which a command belongs."""
    given = [role for role in COMMANDS if pins.get(role)]
    if len(given) != 1:
        return PlanPart.PRIORITY if given else PlanPart.IDLE
    if given[0] in ("rst", "load"):
        return PlanPart.RESET if pins.get("rst") else PlanPart.LOAD
    if given[0] in DIRECTIONS:
        return PlanPart.IDLE
    return PlanPart.PAST_THE_END if pressed_button(spec, pins) is None else PlanPart.PRESS


class ClockedControls(Controls):
    """The inputs of a design with a clock."""

    @abstractmethod
    def command(self, inputs: Frame) -> list[Frame]:
        """Give a command, and run the clock until it is done. Those that are not given are off."""

    def press(self, button: int) -> list[Frame]:
        return self.command(self._press_inputs(button))

    def load(self, state: Vector) -> list[Frame]:
        return self.command({"load": 1, "state": self.spec.bus(state)})

    def reset(self) -> list[Frame]:
        return self.command({"rst": 1})

    def resetting_during_press(self) -> Move | None:
        press = self._press_inputs(self.spec.busiest_button)
        return self._commanding(press | {"rst": 1}) if self._may_mix else None

    def waiting(self) -> Move:
        return self._commanding(self._idle())

    def corner_cases(self, start: Vector) -> Iterator[Move]:
        yield from self._priorities(start)
        yield from self._timing(start)
        yield from self._past_the_end()

    def odd_move(self, random: Random) -> Move:
        spec = self.spec
        if spec.address and spec.check_past_the_end and spec.index != "one-hot":
            inputs = {role: random.getrandbits(spec.inputs[role]) for role in spec.address}
            inputs["press_valid"] = 1
        else:
            inputs = self._press_inputs(random.randrange(len(spec.puzzle)))
        others = {}
        if random.random() < _LOAD_CHANCE and self.can_load:
            others["load"] = 1
        if random.random() < _RESET_CHANCE and self.can_reset:
            others = {**others, "rst": 1} if self._may_mix else {"rst": 1}
        if pressed_button(spec, inputs) is None:
            may_press = spec.check_past_the_end and not others
        else:  # alone, it would be a press, and those are counted
            may_press = self._may_mix and bool(others)
        if not (may_press and random.random() < _PRESS_CHANCE):
            inputs |= self._idle()
        inputs |= others
        if self.can_load:
            inputs["state"] = spec.bus(self.random_state(random))
        return self._commanding(inputs)

    @property
    def _may_mix(self) -> bool:
        """Whether commands are given at once. A debounced press has no moment to compete in."""
        spec = self.spec
        return spec.hold == 1 and not spec.has_cursor and spec.after_win != "deal"

    def _first_pins(self) -> Frame:
        return super()._first_pins() | dict.fromkeys(self.spec.address, self.spec.code(0))

    def _idle(self) -> Frame:
        return {role: 0 for role in COMMANDS if role in self.spec.inputs}

    def _press_inputs(self, button: int) -> Frame:
        if not self.spec.address:
            return {"select": 1} if self.spec.has_cursor else {"buttons": 1 << button}
        inputs = {"press_valid": 1}
        for role, count in reversed(self.spec.address.items()):
            button, place = divmod(button, count)
            inputs[role] = self.spec.code(place)
        return inputs

    def _commanding(self, inputs: Frame) -> Move:
        return Move(part_of(self.spec, inputs), lambda controls: controls.command(inputs))

    def _priorities(self, start: Vector) -> Iterator[Move]:
        """From two states and towards both, so that no wrong priority is right by chance."""
        press = self._press_inputs(self.spec.busiest_button)
        elsewhere = (start + 1) % self.spec.puzzle.colors
        if not self.can_load:
            yield self.waiting()
            return
        resets = (0, 1) if self.can_reset else (0,)
        for old, new in product((start, elsewhere), repeat=2):
            for rst, load, is_pressed in product(resets, (0, 1), (0, 1)):
                is_lone_press = is_pressed and not (rst or load)  # it comes later
                is_mixed = rst + load + is_pressed > 1
                if is_lone_press or (is_mixed and not self._may_mix):
                    continue
                inputs = press if is_pressed else press | self._idle()
                inputs = inputs | {"load": load, "state": self.spec.bus(new)}
                yield self.loading(old)
                yield self._commanding(inputs | {"rst": 1} if rst else inputs)

    def _timing(self, start: Vector) -> Iterator[Move]:
        """Commands that no edge sees, for a design that must ignore them."""
        return iter(())

    def _past_the_end(self) -> Iterator[Move]:
        spec = self.spec
        for role, count in spec.address.items() if spec.check_past_the_end else ():
            last = (1 << spec.inputs[role]) - 1
            codes = [0, *map(spec.code, range(count, count + _MOST_PAST_THE_END - 1))]
            for code in dict.fromkeys(codes if spec.index == "one-hot" else [*codes, last]):
                if code <= last and not 0 <= spec.place(code) < count:
                    yield self._commanding(self._press_inputs(0) | {role: code})


class ClockedScoreboard(Scoreboard):
    """The model of a design with a clock. Reset wins over load, and load over a press."""

    _cursor = 0
    _last_key: str | None = None

    def _obey(self, pins: Frame) -> None:
        if pins.get("rst") or pins.get("load"):
            self._streak = 0
        if pins.get("rst"):
            self.expected = self._start
        elif pins.get("load"):
            if not self._is_state(pins["state"]):
                raise InputError(
                    f"step {self.step_count} loads a colour of {self._puzzle.colors} or more, "
                    "and what a circuit does then is unspecified"
                )
            self.expected = pins["state"]
        elif (button := pressed_button(self.spec, pins, self._cursor)) is not None:
            self._press(button)

    def _command(self, pins: Frame) -> Stimulus:
        words = [word for role, word in (("rst", "reset"), ("load", "load")) if pins.get(role)]
        words += filter(pins.get, DIRECTIONS)
        if (button := pressed_button(self.spec, pins, self._cursor)) is not None:
            words.append(f"press {self._names(1 << button)}")
        elif pins.get("press_valid"):
            names = {"press": "index"}
            place = (f"{names.get(role, role)} {pins[role]}" for role in self.spec.address)
            words.append(f"press {' '.join(place)}, past the end")
        part = part_of(self.spec, pins)
        button = button if part is PlanPart.PRESS else None
        return Stimulus(" with ".join(words) or "idle", pins, part, button, last_key=self._last_key)


class SynchronousControls(ClockedControls):
    """A command takes one clock cycle."""

    def command(self, inputs: Frame) -> list[Frame]:
        return self.set(clk=0, **self._idle() | inputs) + self.set(clk=1)

    def _timing(self, start: Vector) -> Iterator[Move]:
        """A command that is over before the edge does nothing, in either half of the clock."""
        elsewhere = (start + 1) % self.spec.puzzle.colors
        press = self._press_inputs(self.spec.busiest_button)
        data = press | self._idle() | {"state": self.spec.bus(start)}
        for command, clk in product(self._idle(), (0, 1)):
            yield self.loading(elsewhere)
            yield Move(PlanPart.TIMING, partial(_glitch, command, data | {"clk": clk}))


def _glitch(command: str, inputs: Frame, controls: SynchronousControls) -> list[Frame]:
    """Raise a command, and take it back before the next rising edge."""
    frames = controls.set(**inputs) + controls.set(**{command: 1}) + controls.set(clk=0)
    return frames + controls.command({})


class SynchronousScoreboard(ClockedScoreboard):
    """The lamps are due in every frame. `won` may come from a register, and so be a cycle late."""

    _was_won: bool | None = None  # before the latest rising edge

    def wrong_output(self) -> tuple[PlanPart, str] | None:
        is_late = self._was_won in (None, self._outputs.get("won"))
        return None if is_late else super().wrong_output()

    def _follow(self, before: Frame | None, now: Frame) -> None:
        if before and now["clk"] > before["clk"]:
            self.step_count += 1
            self._was_won = self.is_won
            self._obey(before)  # an edge samples what was there before it

    def _action(self, before: Frame, now: Frame) -> Stimulus:
        coming = self._command(now)
        if now["clk"] <= before["clk"]:
            words = f"before the rising clock edge, {coming.words}"
            return Stimulus(words, now, PlanPart.TIMING, is_early=True)
        done = self._command(before)
        if coming.words in (done.words, "idle"):
            return done
        return Stimulus(f"{done.words} (and just after the edge, {coming.words})", before)
