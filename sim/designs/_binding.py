"""Port binding: which bit of a design's ports plays which role."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...hdl._internal import Circuit, lamp_width
from ...model import InputError, LightsOut
from ...model._internal import counted, unknown
from ..contracts._contracts import OUTPUT_ROLES, Roles, roles_of
from ..contracts._specification import DIRECTIONS, Behavior, address_counts
from ._interface import Interface, Piece
from ._source import DesignPort, ModuleHead

MATRIX_ROLES = ("key_rows", "key_columns", "lamp_rows", "lamp_columns")
_MAX_PORT_BITS = 2**17  # twice the widest lamps


class Bit(NamedTuple):
    """One bit of a port. `place` counts from the lowest, whatever the port's indices are."""

    port: str
    place: int
    is_inverted: bool = False


class PortWire(NamedTuple):
    """Neighbouring bits of a port from `place` on, and those of a role from `shift` on.

    With no role, the bits are held at 0, or at 1 if they are inverted.
    """

    port: str
    place: int
    role: str
    shift: int
    is_inverted: bool
    width: int = 1


@dataclass(frozen=True)
class PortMap:
    """A module, and for each role its bits from the lowest on.

    `constants` has a value for every other bit of an input, by port and place. `unlisted` names
    the ports, or parts of them, that are 0 only because nothing says otherwise.
    """

    module: ModuleHead
    roles: dict[str, list[Bit]]
    constants: dict[tuple[str, int], int]
    unlisted: list[str]

    def widths(self, circuit: Circuit) -> dict[str, int]:
        """The adapter's ports, where a scanned keypad is `buttons` and a display is `lamps`."""
        widths = {role: len(bits) for role, bits in self.roles.items() if role not in MATRIX_ROLES}
        if "key_rows" in self.roles:
            widths["buttons"] = role_widths(circuit)["buttons"]
        if "lamp_rows" in self.roles:
            widths |= {"lamps": role_widths(circuit)["lamps"], "scanned": 1}
        return widths

    def matrix(self, puzzle: LightsOut, kind: str) -> list[tuple[int, int]]:
        """The row and the column of each vertex, in the matrix of the `key` or the `lamp` roles."""
        rows, columns = len(self.roles[f"{kind}_rows"]), len(self.roles[f"{kind}_columns"])
        columns //= lamp_width(puzzle) if kind == "lamp" else 1
        if rows * columns < len(puzzle):
            raise Misfit(
                f"{kind}_rows and {kind}_columns cross at {counted(rows * columns, 'place')}, "
                f"but {puzzle.name} needs {len(puzzle)}"
            )
        if (shape := puzzle.graph.shape) and rows >= shape[0]:
            columns = min(columns, shape[1])  # a small board lies in a corner of a large matrix
        return [divmod(vertex, columns) for vertex in range(len(puzzle))]

    def wires(self) -> list[PortWire]:
        """All that joins the ports to the roles and the constants, in the fewest pieces."""
        held = [Bit(*bit, bool(value)) for bit, value in sorted(self.constants.items())]
        wires: list[PortWire] = []
        for role, bits in *self.roles.items(), ("", held):
            for shift, (port, place, is_inverted) in enumerate(bits):
                if shift and bits[shift - 1] == (port, place - 1, is_inverted):
                    wires[-1] = wires[-1]._replace(width=wires[-1].width + 1)
                else:
                    wires.append(PortWire(port, place, role, shift, is_inverted))
        return wires

    def by_rows(self) -> "PortMap":
        """The same, but a role that is one whole array counts it row by row."""
        roles = dict(self.roles)
        for role, bits in self.roles.items():
            port = self.module.ports[bits[0].port]
            if port.shape and [b[:2] for b in bits] == [(port.name, n) for n in range(port.width)]:
                roles[role] = [bits[place] for place in port.by_rows()]
        return replace(self, roles=roles)

    def used_ports(self) -> dict[str, DesignPort]:
        """The ports and signals that the adapter drives or reads."""
        used = {wire.port for wire in self.wires()}
        return {name: port for name, port in self.module.ports.items() if name in used}

    def unread_outputs(self) -> list[str]:
        """The outputs, or parts of them, that have no role."""
        read = {bit[:2] for bits in self.roles.values() for bit in bits}
        unread = []
        for name, port in self.module.ports.items():
            places = [place for place in range(port.width) if (name, place) not in read]
            if port.direction == "output" and (places or not port.width):
                unread.append(_index_names(port, places))
        return unread


class Misfit(InputError):
    """The ports are not those that are needed. Each argument is one problem."""


def role_widths(circuit: Circuit, behavior: Behavior | None = None) -> dict[str, int]:
    """The fewest bits of each role that this puzzle allows. An index or a count may have more."""
    size, counts = len(circuit.puzzle), address_counts(circuit.puzzle)
    single = "clk", "rst", "load", "press_valid", "won", "select", *DIRECTIONS
    return (
        dict.fromkeys((*single, "moves", *MATRIX_ROLES), 1)
        | dict.fromkeys(("lamps", "state"), size * lamp_width(circuit.puzzle))
        | dict.fromkeys(("buttons", "switches", "polarity"), size)
        | {role: (behavior or Behavior()).code_width(count) for role, count in counts.items()}
    )


def bind(circuit: Circuit, module: ModuleHead, interface: Interface | None) -> PortMap:
    """The roles that the file lists, and those for which the module has a port of that name."""
    if not interface:
        return _bind_exactly(circuit, module)
    widths, taken = role_widths(circuit, interface), list(map(module.port, interface.named_ports))
    named = {role: port for role in widths if (port := module.port(role)) and port not in taken}
    free = {role for role, port in named.items() if _can_play(port, role)}
    roles, problems = {}, []
    for role in _chosen_roles(roles_of(circuit), set(interface.ports), free):
        try:
            if role not in interface.ports and role not in free:
                raise InputError("no port has this role, which the design needs")
            roles[role] = _bits(module, interface.ports.get(role, [Piece(role)]))
            _check_role(circuit, role, widths.get(role), roles[role], module)
        except InputError as error:
            problems.append(f"{role}: {error}")
    if problems:
        raise Misfit(*problems)
    binding = _with_constants(module, roles, interface)
    for kind in ("key", "lamp"):
        if f"{kind}_rows" in roles:
            binding.matrix(circuit.puzzle, kind)  # which checks its size
    return binding


def _bind_exactly(circuit: Circuit, module: ModuleHead) -> PortMap:
    """Without an interface file, a module has the circuit's ports. It may have more outputs."""
    problems, roles = [], list(circuit.verilog_ports)
    for name, (direction, width) in circuit.verilog_ports.items():
        wanted = DesignPort(name, direction, width, width - 1, 0)
        if not (found := module.port(name)):
            problems.append(f"{wanted} is missing")
        elif (found.direction, found.width) != (direction, width):
            problems.append(f"{found} must be {wanted}")
    problems += [
        f"{port} is not the circuit's, so nothing would drive it"
        for port in module.ports.values()
        if module.key(port.name) not in roles and port.direction != "output"
    ]
    if problems:
        raise Misfit(*problems)
    if (won := module.port("won")) and won.width == 1:
        roles.append("won")
    return PortMap(module, {role: _bits(module, [Piece(role)]) for role in roles}, {}, [])


def _chosen_roles(roles: Roles, listed: set[str], free: set[str]) -> list[str]:
    """The roles that the design has, or needs because of those that it has."""
    chosen = [*roles.required]
    chosen += _one_group(roles.displays, listed, free, "the lamps need one way out")
    chosen += _one_group(roles.presses, listed, free, "a press needs one way in")
    for group in roles.optional:
        if listed & set(group) or free >= set(group):
            chosen += group
    return chosen + [role for role in roles.listed_only if role in listed]


def _one_group(
    groups: Sequence[tuple[str, ...]], listed: set[str], free: set[str], problem: str
) -> list[str]:
    """The one group that the file lists, or else the one that the ports' names give."""
    possible = [g for g in groups if listed & set().union(*groups) <= set(g)]
    # A cursor that wraps round needs only some of its keys.
    trimmed = [[r for r in g if r in listed | free or r not in DIRECTIONS] for g in possible]
    complete = [group for group in trimmed if set(group) <= listed | free]
    # Names alone never prefer a matrix or a cursor to plain ports.
    complete = [g for g in complete if not {"select", *MATRIX_ROLES} & set(g)] or complete
    if len(complete) == 1 or len(possible) == 1:
        return (complete or trimmed)[0]
    if not complete and "lamps" in groups[0] and possible:
        return ["lamps"]
    ways = "; or ".join(" and ".join(group) for group in complete or groups)
    raise Misfit(f"{problem}: list {ways}")


def _check_role(
    circuit: Circuit, role: str, width: int | None, bits: list[Bit], module: ModuleHead
) -> None:
    puzzle = circuit.puzzle
    if width is None:
        raise InputError(f"{puzzle.graph.name} is not a grid, so use press or buttons")
    may_be_wider = role in (*address_counts(puzzle), "moves", *MATRIX_ROLES)
    if len(bits) < width or (len(bits) > width and not may_be_wider):
        raise InputError(f"this has {counted(len(bits), 'bit')}, but {puzzle.name} needs {width}")
    for name in dict.fromkeys(bit.port for bit in bits):
        if not _can_play(module.ports[name], role):
            raise InputError(f"{module.ports[name]} points the wrong way")


def _can_play(port: DesignPort, role: str) -> bool:
    if role in OUTPUT_ROLES:
        return port.direction in ("output", "inout", "signal")
    return port.direction in ("input", "inout")


def _with_constants(
    module: ModuleHead, roles: dict[str, list[Bit]], interface: Interface
) -> PortMap:
    owners: dict[tuple[str, int], str] = {}
    for role, bits in roles.items():
        for port, place, _ in bits:
            if owner := owners.get((port, place)):
                if {owner, role} in ({"key_rows", "lamp_rows"}, {"key_rows", "lamp_columns"}):
                    continue
                name = _index_names(module.ports[port], [place])
                raise Misfit(f"{name} is used twice: for {owner} and for {role}")
            owners[port, place] = role
    constants: dict[tuple[str, int], int] = {}
    for key, (pieces, value) in interface.constants.items():
        try:
            constants |= _constant(_bits(module, pieces), value, module, owners)
        except InputError as error:
            raise Misfit(f"[constants] {key}: {error}") from None
    unlisted = []
    for name, declared in module.ports.items():
        if declared.direction == "input":
            places = (bit.place for bit in _bits(module, [Piece(name)])) if declared.width else ()
            given = owners.keys() | constants.keys()
            if rest := [place for place in places if (name, place) not in given]:
                constants |= {(name, place): 0 for place in rest}
                unlisted.append(_index_names(declared, rest))
    return PortMap(module, roles, constants, unlisted)


def _constant(
    bits: list[Bit], value: int, module: ModuleHead, owners: Mapping[tuple[str, int], str]
) -> dict[tuple[str, int], int]:
    """The value of each of these bits that has no role."""
    if value.bit_length() > len(bits):
        raise InputError(f"the value does not fit in {counted(len(bits), 'bit')}")
    if any(module.ports[bit.port].direction in ("output", "signal") for bit in bits):
        raise InputError("an output cannot be held")
    values = {
        (port, place): ((value >> shift) & 1) ^ is_inverted
        for shift, (port, place, is_inverted) in enumerate(bits)
        if (port, place) not in owners
    }
    if not values:
        raise InputError(f"it is in use for {owners[bits[0].port, bits[0].place]}")
    return values


def _index_names(port: DesignPort, places: list[int]) -> str:
    """Some of a port's bits in ascending order, as slices such as `uio_in[7:1]`."""
    if len(places) == port.width:
        return port.name
    if port.element_width > 1:
        return f"part of {port.name}"
    step = 1 if port.left > port.right else -1
    runs: list[list[int]] = []
    for index in (port.right + step * place for place in places):
        if runs and runs[-1][-1] == index - step:
            runs[-1].append(index)
        else:
            runs.append([index])
    slices = (f"{run[-1]}:{run[0]}" if len(run) > 1 else f"{run[0]}" for run in reversed(runs))
    return ", ".join(f"{port.name}[{indices}]" for indices in slices)


def _bits(module: ModuleHead, pieces: list[Piece]) -> list[Bit]:
    """The bits of joined pieces, from the lowest on."""
    bits: list[Bit] = []
    for name, indices, is_inverted in reversed(pieces):
        if not (port := module.port(name)):
            raise unknown("port", name, module.ports)
        if not port.width:
            raise InputError(f"{port} cannot be joined up: name a vector, an array or a field")
        if len(bits) + port.width > _MAX_PORT_BITS:
            raise InputError(f"{port} makes more than {_MAX_PORT_BITS:,} bits")
        bits += [Bit(port.name, place, is_inverted) for place in _places(port, indices)]
    return bits


def _places(port: DesignPort, indices: tuple[int, int] | None) -> list[int]:
    """A slice may run against the port's own direction, which reverses it."""
    if port.is_array and not indices:
        return port.by_rows()
    left, right = indices or (port.left, port.right)
    for index in left, right:
        if not min(port.left, port.right) <= index <= max(port.left, port.right):
            raise InputError(f"{port} has no index {index}")
    step, size = 1 if left >= right else -1, port.element_width
    firsts = (abs(index - port.right) * size for index in range(right, left + step, step))
    return [first + offset for first in firsts for offset in range(size)]
