"""Clock folding: a chip's clocks become one, so that a simulated cycle is a cycle of the game.

Logic on a faster clock, such as a serialiser or whatever comes before a clock divider, is laid out
once for each of its edges in that cycle. Flip-flops that gates clock stay as they are.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from fractions import Fraction

from ..netlist._gates import CLOCK, HIGH, LOW, Copy, Net, Netlist, Storage, upright
from ._fabric import Fabric, Untraceable, Wave

_MOST_STEPS = 512  # changes of any clock in one cycle of the game's


def fold_clocks(fabric: Fabric, in_detail: Set[str]) -> tuple[Netlist, Fraction]:
    """The fabric's logic on one main clock, and the frequency of that.

    An output that is wanted `in_detail`, and changes within a cycle, becomes a word of its
    levels, the earliest lowest. Any other is as each cycle leaves it.
    """
    source = fabric.logic
    needed = source.history(net for nets in source.outputs.values() for net in nets)
    storage = {net: stored for net, stored in source.storage.items() if net in needed}
    waves = {net: wave for wave, net in fabric.waves.items() if net in needed}
    users = Counter(upright(stored.clock) for stored in storage.values())
    del users[LOW]
    if not users:
        raise Untraceable("no clock")
    game_clock = max(users, key=users.__getitem__)

    if game_clock in source.storage:
        divider, hertz = _divider(fabric, game_clock, storage)
    else:
        divider, hertz = {}, fabric.hertz(game_clock, "logic")
    return _fold(source, storage, waves, divider, hertz, in_detail), hertz


class _Timeline:
    """The values of `storage` as time goes by, as nets of `target`. `state` has those at first.

    Flip-flops act here only if their clock is one of `clocks`, which time alone must decide.
    """

    value: Copy  # any net of the source, as it is now

    def __init__(
        self,
        source: Netlist,
        target: Netlist,
        storage: Mapping[Net, Storage],
        waves: Mapping[Net, Wave],
        state: Mapping[Net, Net],
        clocks: Iterable[Net],
    ) -> None:
        self._source, self._target, self._storage, self._waves = source, target, storage, waves
        self.state = dict(state)
        self._set_waves(Fraction(-1, 10**15))  # just before every clock rises
        self._levels = {clock: self.value(clock) for clock in clocks}

    def advance(self, seconds: Fraction) -> None:
        """Go to a time, and let the edges there act, and then those that they cause."""
        self._set_waves(seconds)
        while True:
            before = self._levels
            self._levels = {clock: self.value(clock) for clock in before}
            rising = {clock for clock in before if (before[clock], self._levels[clock]) == (0, 1)}
            if not rising:
                return
            self.state |= {
                net: self._target.mux(*map(self.value, (stored.force, stored.forced, stored.data)))
                for net, stored in self._storage.items()
                if stored.clock in rising
            }
            self.value = Copy(self._source, self._target, self.state)

    def _set_waves(self, seconds: Fraction) -> None:
        for net, (hertz, rise, fall) in self._waves.items():
            self.state[net] = HIGH if rise <= seconds * hertz % 1 < fall else LOW
        self.value = Copy(self._source, self._target, self.state)


def _divider(
    fabric: Fabric, clock: Net, storage: Mapping[Net, Storage]
) -> tuple[dict[Net, Net], Fraction]:
    """The counter that makes `clock`, as it is just before that rises, and the frequency."""
    source, unknown = fabric.logic, Untraceable("a clock from logic other than a counter")
    counter: dict[Net, Storage] = {}
    waiting = {clock}
    while waiting:
        if (net := waiting.pop()) not in storage:
            raise unknown
        counter[net] = storage[net]._replace(force=LOW)
        waiting |= source.cone([storage[net].data]) - source.gates.keys() - counter.keys()
    # A reset may stop the counter only if it also holds all that the counter clocks.
    resets = {upright(storage[net].force) for net in counter} - {LOW}
    clocked = {stored.force for stored in storage.values() if upright(stored.clock) == clock}
    bases = {stored.clock for stored in counter.values()}
    if len(bases) > 1 or not all(resets <= source.cone([force]) for force in clocked):
        raise unknown
    base = bases.pop()
    hertz = fabric.hertz(base, "a clock divider")

    start = {net: stored.init for net, stored in counter.items()}
    timeline = _Timeline(source, Netlist(), counter, {base: Wave(hertz)}, start, [base])
    rises: list[tuple[int, dict[Net, Net]]] = []
    for cycle in range(_MOST_STEPS):
        before = {net: timeline.state[net] for net in counter}
        timeline.advance(cycle / hertz)
        timeline.advance((cycle + Fraction(1, 2)) / hertz)
        if (before[clock], timeline.state[clock]) == (LOW, HIGH):
            rises.append((cycle, before))
        if len(rises) == 2 and rises[0][1] == before:
            return before, hertz / (cycle - rises[0][0])
    raise unknown


def _fold(
    source: Netlist,
    storage: Mapping[Net, Storage],
    waves: Mapping[Net, Wave],
    divider: Mapping[Net, Net],
    hertz: Fraction,
    in_detail: Set[str],
) -> Netlist:
    target = Netlist()
    start = {net: divider[net] if net in divider else target.new_net() for net in storage}
    for name, nets in source.inputs.items():
        start |= dict(zip(nets, target.add_input(name, len(nets)), strict=True))
    clocks = _periodic_clocks(source, storage, waves.keys() | divider.keys())
    free_running = {net: storage[net]._replace(force=LOW) for net in divider}
    timeline = _Timeline(source, target, {**storage, **free_running}, waves, start, clocks)
    between_cycles = timeline.value

    levels: dict[str, list[Net]] = {name: [] for name in source.outputs}
    steps = _steps(waves.values(), hertz)
    for step in range(steps):
        timeline.advance(Fraction(step, steps) / hertz)
        for name, (net,) in source.outputs.items():
            levels[name].append(timeline.value(net))

    for net in storage.keys() - divider.keys():
        data, clock, force, forced, init = storage[net]
        if clock in clocks:
            data, clock = timeline.state[net], CLOCK
        else:
            data, clock = between_cycles(data), between_cycles(clock)
        stored = Storage(data, clock, between_cycles(force), between_cycles(forced), init)
        target.storage[start[net]] = stored
    for name, (net,) in source.outputs.items():
        if name not in in_detail or len(set(levels[name])) == 1:
            target.outputs[name] = [between_cycles(net)]
        else:
            target.outputs[name] = [_remembered(target, level) for level in levels[name]]
    return target


def _periodic_clocks(source: Netlist, storage: Mapping[Net, Storage], timed: set[Net]) -> set[Net]:
    clocks = set()
    for clock in {stored.clock for stored in storage.values()}:
        ends = source.cone([clock]) - source.gates.keys()
        if ends & timed:
            if not ends <= timed:
                raise Untraceable("a clock that logic switches on and off")
            clocks.add(clock)
    return clocks


def _steps(waves: Iterable[Wave], hertz: Fraction) -> int:
    """Into how many equal steps a cycle must be cut for every wave to change only between two."""
    steps = 1
    for wave in waves:
        ratio = wave.hertz / hertz
        shares = wave.rise.denominator, wave.fall.denominator
        steps = math.lcm(steps, ratio.numerator * math.lcm(*shares))
        if ratio.denominator != 1 or steps > _MOST_STEPS:
            megahertz = f"{float(hertz) / 1e6:g} and {float(wave.hertz) / 1e6:g} MHz"
            raise Untraceable(f"unrelated clocks, of {megahertz}")
    return steps


def _remembered(target: Netlist, level: Net) -> Net:
    """A level within a cycle, kept for when the cycle has ended."""
    if level in (LOW, HIGH):
        return level
    net = target.new_net()
    target.storage[net] = Storage(level)
    return net
