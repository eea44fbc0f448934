"""Time-frame expansion: a design's gates are copied once for each step, with unknown inputs.

The design is first made a state machine in which every register moves at every step, so that a
clock is an input like any other.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import reduce
from typing import Any, TypeAlias

from ...model import InputError
from ...model._internal import Budget
from ..netlist._gates import HIGH, LOW, Net, Netlist, Steps, Storage, invert
from ..netlist._synthesis import Hierarchy, Wire

_OWN_NAME = re.compile(r"dut\.(?!(.*\.)?n\d+(_[oq])?$)[^$]+")  # and not one that GHDL made up
_MOST_LEAVES = 24  # more than a decoder needs for the largest circuit
UNSET = -1  # the `init` of a register that has no initial value

# `clk2fflogic` makes clocks, latches and asynchronous resets into logic, around registers that all
# move at every step.
TO_STEPS = "clk2fflogic; techmap; setundef -undriven -anyseq; formalff -ff2anyinit; opt_clean"


class StateMachine(Hierarchy):
    """The design's `netlist`, in which each register takes its data at every step.

    `modules` are from Yosys, after `TO_STEPS`. `unknowns` are the nets that stand for an X, and
    `names` has the design's own name for each register, if it has one.
    """

    def __init__(self, modules: Mapping[str, Any], top: str) -> None:
        self.unknowns: list[Net] = []
        self.names: list[str | None] = []
        wires = modules[top]["netnames"]
        self._names = {
            bit: name.removeprefix("dut.")
            for name in sorted(filter(_OWN_NAME.fullmatch, wires), key=len, reverse=True)
            for bit in wires[name]["bits"]
        }
        super().__init__(modules, top, clock=None)

    def _gate(self, kind: str, pins: Mapping[str, Wire]) -> Steps[Net]:
        if kind != "$anyseq":
            return (yield from super()._gate(kind, pins))
        self.unknowns.append(self.netlist.new_net())
        return self.unknowns[-1]

    def _storage(self, kind: str, pins: Mapping[str, Wire], init: int) -> Steps[Storage]:
        if kind not in ("$_FF_", "$anyinit"):
            raise InputError(f"a proof has no model of Yosys's cell {kind}")
        data = yield pins["D"]
        self.names.append(self._names.get(pins["D"][1]))  # a register holds a signal's last value
        return Storage(data=data, init=UNSET if kind == "$anyinit" else init)


Word: TypeAlias = list[Net]  # lowest bit first


class Logic(Netlist):
    """Gates, and the words that are made of them.

    Two trees of AND gates with the same leaves are one net, whatever their shapes. So a design's
    decoder and OR gates usually become the reference's own, and the solver is asked nothing.
    """

    def __init__(self) -> None:
        super().__init__()
        self._leaves: dict[Net, frozenset[Net]] = {}  # of each tree
        self._trees: dict[frozenset[Net], Net] = {}

    def both(self, first: Net, second: Net) -> Net:
        if first <= HIGH or second <= HIGH:
            return LOW if LOW in (first, second) else max(first, second)
        known = self._leaves
        leaves = frozenset((*known.get(first, (first,)), *known.get(second, (second,))))
        if (net := self._trees.get(leaves)) is None:
            net = super().both(first, second)
            if len(leaves) <= _MOST_LEAVES and net > HIGH:
                self._trees[leaves], known[net] = net, leaves
        return net

    def free(self, width: int) -> Word:
        """A word that may have any value."""
        return [self.new_net() for _ in range(width)]

    def all(self, nets: Iterable[Net]) -> Net:
        """AND of any number of nets."""
        return reduce(self.both, nets, HIGH)

    def any(self, nets: Iterable[Net]) -> Net:
        """OR of any number of nets."""
        return reduce(self.either, nets, LOW)

    def equal(self, first: Word, second: Word) -> Net:
        """Whether two words have the same value."""
        return self.all(invert(self.differ(a, b)) for a, b in zip(first, second, strict=True))

    def choose(self, select: Net, if_high: Word, if_low: Word) -> Word:
        """`mux` for words."""
        return [self.mux(select, a, b) for a, b in zip(if_high, if_low, strict=True)]

    def decode(self, word: Word, count: int, enable: Net) -> list[Net]:
        """For each value below `count`, whether the word has it and `enable` is high."""
        width = (count - 1).bit_length()
        matches = [self.both(enable, invert(self.any(word[width:])))]
        for bit in reversed(word[:width]):
            matches = [self.both(match, net) for match in matches for net in (invert(bit), bit)]
        return matches[:count]


def constant(value: int, width: int) -> Word:
    """A word with this value."""
    return [HIGH if digit == "1" else LOW for digit in reversed(f"{value:0{width}b}")]


class Unrolling:
    """A run from power-up or, with `from_anywhere`, from any values of the registers.

    Attributes:
        state: What each register holds now.
        frames: The inputs of each frame so far, after the net that says whether it takes place.
        choices: The words from which all those inputs are made.
    """

    def __init__(self, machine: StateMachine, budget: Budget, *, from_anywhere: bool) -> None:
        self._machine, self._budget = machine, budget
        self.logic = logic = Logic()
        self.state = [
            logic.new_net() if from_anywhere or register.init == UNSET else register.init
            for register in machine.netlist.storage.values()
        ]
        self.frames: list[tuple[Net, dict[str, Word]]] = []
        self.choices: list[Word] = []
        self.is_happening = HIGH

    def choice(self, width: int) -> Word:
        """A word that the player chooses. A counterexample leaves it 0 if it can."""
        self.choices.append(self.logic.free(width))
        return self.choices[-1]

    def frame(self, inputs: Mapping[str, Word]) -> dict[str, Word]:
        """Take one step with these inputs, and return the outputs."""
        self._budget.check("the proof")
        self.frames.append((self.is_happening, dict(inputs)))
        design, mux, both = self._machine.netlist, self.logic.mux, self.logic.both
        copies = {LOW: LOW, HIGH: HIGH}  # of each of the design's nets, either way up
        ends = [*zip(design.storage, self.state, strict=True)]
        ends += [(net, self.logic.new_net()) for net in self._machine.unknowns]
        for name, nets in design.inputs.items():
            ends += zip(nets, inputs[name], strict=True)
        for net, copy in ends:
            copies[net], copies[invert(net)] = copy, invert(copy)
        for net, (select, if_high, if_low) in design.gates.items():
            if (choice := copies[select]) <= HIGH:  # as a clock is, in every frame
                copy = copies[if_high if choice else if_low]
            elif if_low == LOW:
                copy = both(choice, copies[if_high])
            else:
                copy = mux(choice, copies[if_high], copies[if_low])
            copies[net], copies[net + 1] = copy, copy ^ 1
        self.state = [copies[register.data] for register in design.storage.values()]
        return {name: [copies[net] for net in nets] for name, nets in design.outputs.items()}

    @contextmanager
    def only_if(self, condition: Net) -> Iterator[None]:
        """The frames within take place only if `condition` is high."""
        state, was_happening = self.state, self.is_happening
        self.is_happening = self.logic.both(was_happening, condition)
        yield
        self.state = self.logic.choose(condition, self.state, state)
        self.is_happening = was_happening
