"""A netlist with structural hashing and constant folding, as in an and-inverter graph.

Its one kind of gate is the multiplexer, and an inversion is a bit in a net's number. Synthesised
designs and traced bitstreams are both brought to this form by cone-of-influence tracing: depth
first, backwards from the outputs, so logic that can affect none is never looked at.
"""

import gc
from collections.abc import (
    Callable,
    Container,
    Generator,
    Hashable,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
)
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple, TypeVar

from ...model import InputError

Net = int
"""Twice the number of the node that drives the net, plus one if it is inverted."""

LOW, HIGH = 0, 1
CLOCK = 2  # the main clock: it rises and then falls once in each cycle


def invert(net: Net) -> Net:
    """The opposite of a net, which takes no gate."""
    return net ^ 1


def upright(net: Net) -> Net:
    """The net as its node drives it, without any inversion."""
    return net & ~1


def is_inverted(net: Net) -> bool:
    """Whether the net is the opposite of what its node drives."""
    return bool(net & 1)


class Gate(NamedTuple):
    """The only kind of gate, a multiplexer. AND and XOR are special cases of it."""

    select: Net
    if_high: Net
    if_low: Net


class Storage(NamedTuple):
    """A flip-flop, which takes `data` as `clock` rises, and is `forced` while `force` is high.

    So `force` is an asynchronous set or reset. With no clock it is the enable of a latch.
    """

    data: Net = LOW
    clock: Net = CLOCK
    force: Net = LOW
    forced: Net = LOW
    init: int = 0


class Netlist:
    """Two-valued logic with named ports. Equal gates are shared, and constants are folded.

    A port is a list of nets, lowest bit first. Every gate's net is greater than those that it
    reads, so that ascending order is an order of evaluation.
    """

    def __init__(self) -> None:
        self.inputs: dict[str, list[Net]] = {}
        self.outputs: dict[str, list[Net]] = {}
        self.gates: dict[Net, Gate] = {}
        self.storage: dict[Net, Storage] = {}
        self._shared: dict[Gate, Net] = {}
        self._last = CLOCK

    def new_net(self) -> Net:
        """A net for an input or a flip-flop to drive."""
        self._last += 2
        return self._last

    def add_input(self, name: str, width: int = 1) -> list[Net]:
        """Add an input port, and return its nets."""
        self.inputs[name] = [self.new_net() for _ in range(width)]
        return self.inputs[name]

    def mux(self, select: Net, if_high: Net, if_low: Net) -> Net:
        """`if_high` while `select` is high, and otherwise `if_low`."""
        if is_inverted(select):
            select, if_high, if_low = invert(select), if_low, if_high
        if select == LOW:
            return if_low
        if upright(if_high) == select:
            if_high = HIGH if if_high == select else LOW
        if upright(if_low) == select:
            if_low = LOW if if_low == select else HIGH
        if if_high == if_low:
            return if_low
        if if_low in (LOW, HIGH):
            return self.both(select, if_high ^ if_low) ^ if_low
        if if_high in (LOW, HIGH):
            return self.both(invert(select), if_low ^ if_high) ^ if_high
        if if_high == invert(if_low):
            first, second = sorted([select, upright(if_low)])
            return self._gate(Gate(first, invert(second), second)) ^ is_inverted(if_low)
        flip = is_inverted(if_low)
        return self._gate(Gate(select, if_high ^ flip, if_low ^ flip)) ^ flip

    def both(self, first: Net, second: Net) -> Net:
        """AND."""
        if first > second:
            first, second = second, first
        if first == LOW or first == invert(second):
            return LOW
        if first in (HIGH, second):
            return second
        return self._gate(Gate(first, second, LOW))

    def either(self, first: Net, second: Net) -> Net:
        """OR."""
        return invert(self.both(invert(first), invert(second)))

    def differ(self, first: Net, second: Net) -> Net:
        """XOR."""
        return self.mux(first, invert(second), second)

    def lookup(self, table: int, address: Sequence[Net]) -> Net:
        """The bit of a small `table` at `address`, whose lowest bit comes first."""
        if not address:
            return table & 1
        constant = [place for place, net in enumerate(address) if net in (LOW, HIGH)]
        place = constant[0] if constant else _best_split(table, len(address))[1]
        high, low = halves(table, len(address), place)
        rest = [*address[:place], *address[place + 1 :]]
        if constant:
            return self.lookup(high if address[place] == HIGH else low, rest)
        return self.mux(address[place], self.lookup(high, rest), self.lookup(low, rest))

    def cone(self, nets: Iterable[Net]) -> set[Net]:
        """The gates that the nets depend on, with the inputs and flip-flops at which they end."""
        return reach(nets, self.gates)

    def history(self, nets: Iterable[Net]) -> set[Net]:
        """Like `cone`, but on through the flip-flops: all that can ever affect the nets."""
        pins = {net: (s.data, s.clock, s.force, s.forced) for net, s in self.storage.items()}
        return reach(nets, {**self.gates, **pins})

    def detach(self, net: Net) -> Net:
        """Move a net's gate to a new net, and return that. State may then drive the old one."""
        gate, moved = self.gates.pop(net), self.new_net()
        self.gates[moved], self._shared[gate] = gate, moved
        return moved

    def _gate(self, gate: Gate) -> Net:
        if (net := self._shared.get(gate)) is None:
            net = self._shared[gate] = self.new_net()
            self.gates[net] = gate
        return net


def reach(
    nets: Iterable[Net], sources: Mapping[Net, Iterable[Net]], known: Container[Net] = ()
) -> set[Net]:
    """The nets, their sources, the sources of those and so on, but none that is `known`.

    All are upright, and none is a constant.
    """
    found = {LOW}
    waiting = list(nets)
    while waiting:
        if (net := upright(waiting.pop())) not in found and net not in known:
            found.add(net)
            waiting += sources.get(net, ())
    return found - {LOW}


@cache
def halves(table: int, inputs: int, place: int) -> tuple[int, int]:
    """The tables that remain when the input at `place` is high, and when it is low."""
    high = low = 0
    for index, entry in enumerate(each for each in range(1 << inputs) if not each >> place & 1):
        high |= (table >> (entry | 1 << place) & 1) << index
        low |= (table >> entry & 1) << index
    return high, low


@cache
def _best_split(table: int, inputs: int) -> tuple[int, int]:
    """The fewest instructions that work a table out, and the input to split on for that."""
    if inputs == 1:
        return 0, 0
    ones, choices = (1 << (1 << inputs - 1)) - 1, []
    for place in range(inputs):
        high, low = halves(table, inputs, place)
        costs = [_best_split(half, inputs - 1)[0] for half in (high, low)]
        if high == low:
            return costs[0], place
        is_and_or_xor = high ^ low == ones or {high, low} & {0, ones}
        choices.append((1 + max(costs) if is_and_or_xor else 3 + sum(costs), place))
    return min(choices)


class Copy:
    """The gates of `source` made again in `target`, given new nets for those at which they end."""

    def __init__(self, source: Netlist, target: Netlist, ends: dict[Net, Net]) -> None:
        self._source, self._target = source, target
        self._nets = {LOW: LOW, CLOCK: CLOCK} | ends

    def __call__(self, net: Net) -> Net:
        """The copy of a net."""
        gates, known = self._source.gates, self._nets
        for each in sorted(reach([net], gates, known)):
            operands = [known[upright(operand)] ^ is_inverted(operand) for operand in gates[each]]
            known[each] = self._target.mux(*operands)
        return known[upright(net)] ^ is_inverted(net)


_NEW_OBJECTS = 1_000_000  # between two collections


@contextmanager
def few_collections() -> Iterator[None]:
    """For work that makes millions of small objects, and keeps them."""
    thresholds = gc.get_threshold()
    gc.set_threshold(_NEW_OBJECTS)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


_Result = TypeVar("_Result")
Steps = Generator[Any, Net, _Result]
"""A function that yields each wire that it needs, and is sent that wire's net."""


class Tracer:
    """Finds the net of each wire, given `driver`, which says what drives one wire.

    `driver` yields wires rather than calling itself, as logic may be deeper than Python's stack.
    """

    def __init__(self, driver: Callable[[Any], Steps[Net]]) -> None:
        self.netlist = Netlist()
        self._driver = driver
        self._nets: dict[Hashable, Net] = {}
        self._unconnected: list[tuple[Net, Steps[Storage]]] = []

    def store(self, connections: Steps[Storage]) -> Net:
        """A flip-flop's output. Its inputs are traced later, as they may depend on it."""
        net = self.netlist.new_net()
        self._unconnected.append((net, connections))
        return net

    def trace(self, wire: Hashable) -> Net:
        """The net of a wire, with all the gates and flip-flops behind it."""
        return self.follow(_only(wire))

    def follow(self, steps: Steps[_Result]) -> _Result:
        """What `steps` returns, once each wire that it yields has been traced."""
        result = self._run(steps)
        while self._unconnected:
            net, connections = self._unconnected.pop()
            self.netlist.storage[net] = self._run(connections)
        return result

    def _run(self, steps: Steps[_Result]) -> _Result:
        stack: list[Steps[Any]] = [steps]
        path: dict[Hashable, None] = {}  # the wires being traced, the latest last
        answer: Any = None
        while True:
            try:
                wire = stack[-1].send(answer)
            except StopIteration as stop:
                stack.pop()
                if not stack:
                    result: _Result = stop.value
                    return result
                answer = self._nets[path.popitem()[0]] = stop.value
                continue
            if (answer := self._nets.get(wire)) is None:
                if wire in path:
                    raise CombinationalLoop
                path[wire] = None
                stack.append(self._driver(wire))


class CombinationalLoop(InputError):
    """A wire depends on itself, with no flip-flop between."""

    def __init__(self) -> None:
        super().__init__("the design has a loop of gates with no flip-flop in it")


def _only(wire: Hashable) -> Steps[Net]:
    return (yield wire)
