"""Bit-parallel code generation: bits are packed into 64-bit words, and gates into instructions.

The bits of one word are worked out together, or skipped together. `gather` chooses which bits share
a word, and `Body` writes the WebAssembly for a word's next value.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from ..netlist._gates import HIGH, LOW, Gate, Net, Netlist, invert, is_inverted, reach, upright

WORD_BITS = 64
# A word costs about as much to start as this many gates do to run, so smaller ones gain nothing.
_FEW_GATES = 48
_MOST_WORDS = 400  # a large design gets larger words, so that it compiles sooner


@dataclass
class Word:
    """Up to 64 `bits`, the nets of their `next` values, and the `cone` of those nets."""

    bits: list[Net] = field(default_factory=list)
    next: list[Net] = field(default_factory=list)
    cone: set[Net] = field(default_factory=set)


def port_words(nets: list[Net]) -> Iterator[list[Net]]:
    """A port's nets, a word at a time."""
    for first in range(0, len(nets), WORD_BITS):
        yield nets[first : first + WORD_BITS]


def gather(logic: Netlist, following: Mapping[Net, Net], *, full: bool = False) -> list[Word]:
    """Bits of state in words. Unless words are to be `full`, unrelated logic is kept apart."""
    few = max(_FEW_GATES, len(logic.gates) // _MOST_WORDS)
    cones = {bit: logic.cone([net]) for bit, net in following.items()}
    words: list[Word] = []
    for bit in _in_chains(cones):
        cone = cones[bit]
        if not words or len(words[-1].bits) == WORD_BITS:
            words.append(Word())
        elif not full and len(cone) + len(words[-1].cone) > few:
            shared = len(cone & words[-1].cone)
            if 2 * shared < len(cone):
                words.append(Word())
        words[-1].bits.append(bit)
        words[-1].next.append(following[bit])
        words[-1].cone |= cone
    return words


def _in_chains(cones: Mapping[Net, set[Net]]) -> list[Net]:
    """The bits, each followed by the one that it most nearly has to itself among those it reads.

    That lays a shift register out in order, so that one instruction shifts it.
    """
    reads = {bit: [net for net in cone if net in cones] for bit, cone in cones.items()}
    readers = Counter(net for nets in reads.values() for net in nets)
    source = {
        bit: min(others, key=lambda net: (readers[net], -net))
        for bit, nets in reads.items()
        if (others := [net for net in nets if net != bit])
    }
    sources = set(source.values())
    order: dict[Net, None] = {}
    for bit in sorted(cones, key=lambda bit: (bit in sources, bit)):
        while bit not in order:
            order[bit] = None
            bit = source.get(bit, bit)
    return list(order)


_FEWEST_IN_PARALLEL = 3  # bits with a common select that are worth one operation on the word
_DEEPEST_IN_PARALLEL = 8


class Body:
    """The body of one function, which works out each gate once.

    `places` has the address and the bit at which each input and each bit of state is kept. A
    single net is held in bit 0 of an i64, and the other bits of that are left as they fall.
    """

    def __init__(self, logic: Netlist, places: Mapping[Net, tuple[int, int]]) -> None:
        self._gates, self._places = logic.gates, places
        self._locals: set[Net] = set()  # the nets that have been worked out
        self._lines: list[str] = []

    def declarations(self) -> str:
        """The locals of the statements."""
        return " ".join(f"(local $n{net} i64)" for net in sorted(self._locals))

    def statements(self) -> str:
        """What must come before any expression from `word`."""
        return "\n".join(self._lines)

    def word(self, nets: list[Net]) -> str:
        """An expression for a word with these nets as its bits, and zeros above them."""
        return self._word(dict(enumerate(nets)), _DEEPEST_IN_PARALLEL)

    def _word(self, nets: dict[int, Net], depth: int) -> str:
        """Each net at its place. Bits that go through the same multiplexer do so together."""
        parts = []
        while depth and (select := self._common_select(nets)):
            sides = {place: self._sides(net, select) for place, net in nets.items()}
            chosen = {place: pair for place, pair in sides.items() if pair}
            high = self._word({place: pair[0] for place, pair in chosen.items()}, depth - 1)
            low = self._word({place: pair[1] for place, pair in chosen.items()}, depth - 1)
            parts.append(f"{high} {low} {self._condition(select)} select")
            nets = {place: net for place, net in nets.items() if place not in chosen}

        inverted = 0
        moves: dict[tuple[int, int], int] = defaultdict(int)  # by source word and distance
        for place, net in nets.items():
            inverted |= is_inverted(net) << place
            if upright(net) in self._places:
                address, bit = self._places[upright(net)]
                moves[address, (place - bit) % 64] |= 1 << place
            elif net not in (LOW, HIGH):
                value = self._value(upright(net))
                parts.append(f"{value} i64.const 1 i64.and i64.const {place} i64.shl")
        for (address, distance), mask in moves.items():
            parts.append(f"{load(address)} i64.const {distance} i64.rotl i64.const {mask} i64.and")
        first, *others = parts or ["i64.const 0"]
        joined = " ".join([first, *(f"{part} i64.or" for part in others)])
        return f"{joined} i64.const {inverted} i64.xor" if inverted else joined

    def _common_select(self, nets: Mapping[int, Net]) -> Net | None:
        counts: Counter[Net] = Counter()
        for net in nets.values():
            if gate := self._gates.get(upright(net)):
                counts[upright(gate.select)] += 1
                if gate.if_low in (LOW, invert(gate.if_high)):  # AND and XOR are symmetric
                    counts[upright(gate.if_high)] += 1
        for select, count in counts.most_common(1):
            if count >= _FEWEST_IN_PARALLEL:
                return select
        return None

    def _sides(self, net: Net, select: Net) -> tuple[Net, Net] | None:
        """What `net` is while `select` is high and while it is low, if its gate chooses by it."""
        if not (gate := self._gates.get(upright(net))):
            return None
        if upright(gate.if_high) == select and gate.if_low == LOW:
            gate = Gate(gate.if_high, gate.select, LOW)
        elif gate.if_low == select and gate.if_high == invert(select):
            gate = Gate(select, invert(gate.select), gate.select)
        if upright(gate.select) != select:
            return None
        high, low = gate.if_high ^ is_inverted(net), gate.if_low ^ is_inverted(net)
        return (low, high) if is_inverted(gate.select) else (high, low)

    def _condition(self, net: Net) -> str:
        return f"{self._value(net)} i32.wrap_i64 i32.const 1 i32.and"

    def _value(self, net: Net) -> str:
        """An expression for a net, after statements for any gates that it still needs."""
        for each in sorted(reach([net], self._gates, self._locals)):
            value = self._gate(self._gates[each]) if each in self._gates else self._bit(each)
            self._lines.append(f"{value} local.set $n{each}")
            self._locals.add(each)
        return self._known(net)

    def _known(self, net: Net) -> str:
        value = f"local.get $n{upright(net)}"
        return f"{value} i64.const -1 i64.xor" if is_inverted(net) else value

    def _bit(self, net: Net) -> str:
        address, bit = self._places[net]
        return f"{load(address)} i64.const {bit} i64.shr_u" if bit else load(address)

    def _gate(self, gate: Gate) -> str:
        select = self._known(gate.select)
        if gate.if_low == LOW:
            return f"{select} {self._known(gate.if_high)} i64.and"
        low = self._known(gate.if_low)
        if gate.if_high == invert(gate.if_low):
            return f"{select} {low} i64.xor"
        return f"{self._known(gate.if_high)} {low} i64.xor {select} i64.and {low} i64.xor"


def load(address: int) -> str:
    """An expression for the word at an address."""
    return f"i32.const {address} i64.load"
