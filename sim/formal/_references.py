"""Reference models as logic, which form a miter with the unrolled design.

Each drives the design's inputs in every way that its circuit allows, and claims that the lamps are
the model's. Nothing here comes from the generator: what a button does is asked of the model, and
what a lamp does is written down as a table.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import reduce

from ...model._internal import Vector
from ..contracts._specification import Specification
from ..netlist._gates import HIGH, LOW, Net, invert
from ._unrolling import Unrolling, Word, constant


class Reference(ABC):
    """Drives a run in rounds. Any use of the design is a power-up and then such rounds.

    `lamps` has the model's lamps now, as a bus. They begin with any colours.
    """

    def __init__(self, spec: Specification, run: Unrolling) -> None:
        self.spec, self.run, self.logic, size = spec, run, run.logic, len(spec.puzzle)
        self._buttons: list[list[int]] = [[] for _ in range(size)]  # those that advance each lamp
        for button in range(size):
            for lamp in spec.puzzle.lamps_of(button).tolist():
                self._buttons[lamp].append(button)
        self._colors = spec.puzzle.colors
        self._width = len(f"{self._colors - 1:b}")
        self._pins = {role: constant(0, width) for role, width in spec.inputs.items()}
        self._claims = [HIGH] * (size + 1)
        self.lamps = self._in_range(self.logic.free(size * self._width))
        self._memory: Word = []  # whatever else the model must remember

    @abstractmethod
    def power_up(self) -> None:
        """The frames with which every run begins."""

    @abstractmethod
    def round(self) -> None:
        """Frames that can be anything which the contract allows next."""

    @property
    def state(self) -> Word:
        """All that the model remembers from round to round."""
        return self.lamps + self._memory

    def resume(self, state: Word) -> None:
        """Go on from this `state`."""
        self.lamps, self._memory = state[: len(self.lamps)], state[len(self.lamps) :]

    def is_won(self, lamps: Word) -> Net:
        """Whether these lamps are the goal."""
        return self.logic.equal(lamps, self._bus(self.spec.goal))

    def is_reachable(self, lamps: Word) -> Net:
        """Low only for lamps that the model can never show."""
        return HIGH

    def take_claims(self) -> list[Net]:
        """Whether each lamp was right since this was last asked, and then whether all else was."""
        claims, self._claims = self._claims, [HIGH] * len(self._claims)
        return claims

    def _set(self, **changes: Word) -> dict[str, Word]:
        """A frame with some inputs changed."""
        self._pins |= changes
        return self.run.frame(self._pins)

    def _claim(self, is_right: Net, lamp: int = -1) -> None:
        holds = self.logic.either(invert(self.run.is_happening), is_right)
        self._claims[lamp] = self.logic.both(self._claims[lamp], holds)

    def _compare(self, outputs: Mapping[str, Word]) -> None:
        """Claim that these outputs are the model's."""
        logic, shown = self.logic, outputs["lamps"]
        pairs = zip(self._digits(shown), self._digits(self.lamps), strict=True)
        for lamp, (actual, wanted) in enumerate(pairs):
            self._claim(logic.both(logic.equal(actual, wanted), self._is_color(wanted)), lamp)
        if "won" in outputs:
            self._claim(self._may_say(outputs["won"][0], self.is_won(shown)))

    def _may_say(self, won: Net, is_won: Net) -> Net:
        """Whether the output `won` is right."""
        return self.logic.equal([won], [is_won])

    def _start(self, outputs: Mapping[str, Word]) -> Word:
        """The lamps after a reset that ended in these outputs."""
        return outputs["lamps"] if self.spec.start is None else self._bus(self.spec.start)

    def _compare_first(self, outputs: Mapping[str, Word]) -> None:
        """The end of power-up. The inputs were constants, so a lamp that is none holds an X."""
        self.lamps = self._start(outputs)
        self._claim(HIGH if set(self.lamps) <= {LOW, HIGH} else LOW)
        self._compare(outputs)

    def _any_state(self) -> Word:
        """A state that the player chooses."""
        return self._in_range(self.run.choice(len(self.lamps)))

    def _in_range(self, bus: Word) -> Word:
        """A digit that is no colour becomes 0. To assume it away might empty the proof."""
        digits = self._digits(bus)
        return [self.logic.both(self._is_color(digit), bit) for digit in digits for bit in digit]

    def _gates(self, buttons: Word) -> Word:
        """For each lamp, whether any of its buttons is among these."""
        return [self.logic.any(buttons[button] for button in each) for each in self._buttons]

    def _advanced(self, bus: Word, which: Word) -> Word:
        """The bus with some lamps at their next colour."""
        following = [(color + 1) % self._colors for color in range(self._colors)]
        tables = [
            sum(((after >> place) & 1) << color for color, after in enumerate(following))
            for place in range(self._width)
        ]
        return [
            self.logic.mux(moves, self.logic.lookup(table, digit), bit)
            for digit, moves in zip(self._digits(bus), which, strict=True)
            for table, bit in zip(tables, digit, strict=True)
        ]

    def _is_color(self, digit: Word) -> Net:
        return self.logic.lookup((1 << self._colors) - 1, digit)

    def _digits(self, bus: Word) -> list[Word]:
        return [bus[first : first + self._width] for first in range(0, len(bus), self._width)]

    def _bus(self, state: Vector) -> Word:
        return [bit for color in state.tolist() for bit in constant(color, self._width)]


class SynchronousReference(Reference):
    """A round is a clock cycle, with any inputs in each half of it.

    A `won` output may be a register, and so speak of the lamps before the latest edge.
    """

    def __init__(self, spec: Specification, run: Unrolling) -> None:
        super().__init__(spec, run)
        # Whether a late `won` may be low, and whether it may be high.
        self._memory = self.logic.free(2 if "won" in spec.outputs else 0)

    def power_up(self) -> None:
        self._memory = [HIGH] * len(self._memory)
        self._compare_first(self._set())

    def round(self) -> None:
        logic, inputs = self.logic, self._any_inputs()
        outputs = self._set(clk=[LOW], **inputs)
        self._compare(outputs)
        if self._memory:
            self._memory = [invert(self.is_won(self.lamps)), self.is_won(self.lamps)]
        (rst,), (load,), (is_valid,) = inputs["rst"], inputs["load"], inputs["press_valid"]
        buttons = logic.decode(inputs["press"], len(self.spec.puzzle), is_valid)
        pressed = self._advanced(self.lamps, self._gates(buttons))
        loaded = logic.choose(load, inputs["state"], pressed)
        self.lamps = logic.choose(rst, self._start(outputs), loaded)
        self._compare(self._set(clk=[HIGH], **self._any_inputs()))

    def _may_say(self, won: Net, is_won: Net) -> Net:
        may_be_low, may_be_high = self._memory
        is_late = self.logic.mux(won, may_be_high, may_be_low)
        return self.logic.either(super()._may_say(won, is_won), is_late)

    def _any_inputs(self) -> dict[str, Word]:
        roles = "rst", "load", "press_valid", "press"
        inputs = {role: self.run.choice(self.spec.inputs[role]) for role in roles}
        return inputs | {"state": self._any_state()}


class FlipFlopReference(Reference):
    """A round is any change of the buttons. A lamp advances as the first of its own goes down."""

    def __init__(self, spec: Specification, run: Unrolling) -> None:
        super().__init__(spec, run)
        self._released = [LOW] * len(spec.puzzle)
        self._memory = self.logic.free(len(spec.puzzle))  # whether each lamp's gate was high

    def power_up(self) -> None:
        outputs = self._set()
        self._compare_first(self._reset() if self.spec.begins_with_reset else outputs)
        self._memory = self._released

    def round(self) -> None:
        if "rst" in self.spec.inputs:
            self._maybe_reset()
        buttons = self.run.choice(len(self._released))
        is_held = self._gates(buttons)
        pairs = zip(is_held, self._memory, strict=True)
        rises = [self.logic.both(now, invert(before)) for now, before in pairs]
        self.lamps, self._memory = self._advanced(self.lamps, rises), is_held
        self._compare(self._set(buttons=buttons))

    def _maybe_reset(self) -> None:
        (is_reset,) = self.run.choice(1)
        with self.run.only_if(is_reset):
            outputs = self._reset()
            self.lamps = self.logic.choose(is_reset, self._start(outputs), self.lamps)
            self._compare(outputs)
        self._memory = self.logic.choose(is_reset, self._released, self._memory)

    def _reset(self) -> dict[str, Word]:
        self._set(rst=[HIGH], buttons=self._released)
        return self._set(rst=[LOW])


class ChangeoverReference(Reference):
    """A round is any setting of the switches and polarities: `lamps = polarity xor M·switches`."""

    def __init__(self, spec: Specification, run: Unrolling) -> None:
        super().__init__(spec, run)
        self._polarity = self._bus(spec.usual_start)
        # The lamps at power-up, where the design may choose them.
        self._first = self.lamps if spec.start is None else self._polarity

    @property
    def state(self) -> Word:
        return self._first if self.spec.start is None else []

    def resume(self, state: Word) -> None:
        self._first = state or self._first

    def power_up(self) -> None:
        polarity = {"polarity": self._polarity} if "polarity" in self.spec.inputs else {}
        self._compare_first(self._set(**polarity))
        self._first = self.lamps

    def round(self) -> None:
        differ = self.logic.differ
        inputs = {role: self.run.choice(width) for role, width in self.spec.inputs.items()}
        polarity = inputs.get("polarity", self._polarity)
        # Long parities are quick to compare only if both sides sum them in one order.
        self.lamps = [
            differ(
                reduce(differ, (inputs["switches"][switch] for switch in switches), LOW),
                differ(polarity[lamp], differ(self._first[lamp], self._polarity[lamp])),
            )
            for lamp, switches in enumerate(self._buttons)
        ]
        self._compare(self._set(**inputs))


REFERENCES: dict[str, type[Reference]] = {
    "synchronous": SynchronousReference,
    "flip-flop": FlipFlopReference,
    "changeover": ChangeoverReference,
}
