"""Cone-of-influence tracing: a netlist is built depth first, backwards from its outputs.

Logic that can affect no output is never looked at.
"""

from collections.abc import Callable, Generator, Hashable
from typing import Any, TypeVar

from ...model import InputError
from ._gates import Net, Netlist, Storage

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
