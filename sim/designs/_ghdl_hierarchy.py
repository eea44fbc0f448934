"""A parser for GHDL's run-time information: a design's instances, ports and signals.

`--dump-rti` prints a line for each declaration, indented by its depth, with every generic applied:

    ghdl_rtik_port, D=1, sloc=7:65; press: unsigned (3 downto 0) := "UUUU"

It leaves out the ports' directions, which `--disp-tree` has, and the number of each signal's
drivers, which the two tables of signals have between them.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import prod
from typing import NamedTuple

from ._source import DesignPort

OPTIONS = ("--dump-rti", "--disp-tree=port", "--disp-signals-map", "--disp-signals-table")

_ENTRY = re.compile(r"( *)ghdl_rtik_(\w+)(?:, D=\d+)?(?:, sloc=(\d+):(\d+))?[:;] ?(.*)")
_FILE = re.compile(r" *filename: (.*)")
_DIRECTION = re.compile(r"^[+`]-(\S+) \[port (\w+)\]", re.M)
_DIRECTIONS = {"in": "input", "out": "output", "buffer": "output", "inout": "inout"}
_SHARED = re.compile(r"^ *\d+: ([0-9A-F]+) .*#drv: ([2-9]|\d\d+)", re.M)
_ADDRESS = re.compile(r"^\.\S*[.](\w+)(?:\(\S*\))*: ([0-9A-F]+) ", re.M)
_BOUNDS = re.compile(r"(-?\d+) (?:to|downto) (-?\d+)")
_ENUMERATION = re.compile(r"\(([\w, ]+)\)")
_BITS = ("std_ulogic", "bit", "boolean")


class Place(NamedTuple):
    """Where something is written."""

    file: str
    line: int
    column: int


@dataclass
class Scope:
    """An instance of an entity.

    Attributes:
        label_place, body_place: Where the statement that makes the instance begins, and where its
            architecture does.
        generics: Each one's value, as VHDL writes it.
        mapped: The generics that its component declares, if it is an instance of one.
        ports, signals: Each by its name. A record's fields follow it, with names like `r.grid`.
        name_places: Where the entity and each port and generic is named, since GHDL prints names in
            lower case.
    """

    label_place: Place | None = None
    entity: str = ""
    body_place: Place | None = None
    generics: dict[str, str] = field(default_factory=dict)
    mapped: list[str] | None = None
    ports: dict[str, DesignPort] = field(default_factory=dict)
    signals: dict[str, DesignPort] = field(default_factory=dict)
    name_places: dict[str, Place] = field(default_factory=dict)


@dataclass
class _Types:
    """The types so far, by name: as GHDL prints each, a record's fields, and each one's prefix."""

    definitions: dict[str, str] = field(default_factory=dict)
    fields: dict[str, dict[str, str]] = field(default_factory=dict)
    prefixes: dict[str, str] = field(default_factory=dict)

    def parts(self, name: str, direction: str, declared: str) -> Iterator[tuple[str, DesignPort]]:
        """A port or a signal, and then each of its fields."""
        yield name, _flattened(name, direction, declared, self)
        for part, kind in self.fields.get(declared, {}).items():
            yield from self.parts(f"{name}.{part}", direction, kind)


def scopes_in(dump: str) -> dict[str, Scope]:
    """The instances by path. The top's is empty, and a generate loop adds no index to one."""
    directions = {name: _DIRECTIONS.get(mode, mode) for name, mode in _DIRECTION.findall(dump)}
    scopes = {"": Scope()}
    types, prefix = _Types(), ""  # the prefix names the package that is being read
    fields: dict[str, str] = {}  # of the latest type
    enclosing = [(-1, "")]  # the indentation and the path of each instance that is still open
    lines = dump.splitlines()
    file = ""  # of the entity that is being read
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if not (entry := _ENTRY.fullmatch(line)):
            continue
        indent, kind, row, column, text = entry.groups()
        while len(indent) <= enclosing[-1][0]:
            enclosing.pop()
        path = enclosing[-1][1]
        scope = scopes[path]
        file = named[1] if (named := _FILE.fullmatch(following)) else file
        place = Place(file, int(row or 0), int(column or 0))
        name, _, rest = text.partition(": ")
        declared, _, value = rest.partition(" := ")
        if kind.startswith(("type_", "subtype_")):
            name, _, definition = text.partition(" is ")
            types.definitions[name], types.prefixes[name] = definition, prefix
            types.fields[name] = fields = {}
        elif kind == "element":
            fields[name] = declared
        elif kind == "package":
            prefix = f"work.{name}."
        elif kind == "instance" and scope.body_place:
            path = f"{path}.{text}".lstrip(".")
            scopes[path] = Scope(label_place=place._replace(file=scope.body_place.file))
            enclosing.append((len(indent), path))
        elif kind == "architecture":
            scope.body_place, prefix = place, ""
        elif kind == "entity":
            scope.entity, scope.name_places[name] = name, place
        elif kind == "generic":
            scope.generics[name], scope.name_places[name] = value, place
            if scope.mapped is not None and not scope.entity:
                scope.mapped.append(name)
        elif kind == "component" and path and not scope.entity:
            scope.mapped = []
        elif kind == "port":
            direction = "signal" if path else directions.get(name, "inout")
            scope.ports.update(types.parts(name, direction, declared))
            scope.name_places[name] = place
        elif kind == "signal":
            scope.signals.update(types.parts(name, "signal", declared))
    return scopes


def shared_signals(dump: str) -> list[str]:
    """The names of the signals in which some bit has several drivers."""
    shared = {address for address, _ in _SHARED.findall(dump)}
    return sorted({name for name, address in _ADDRESS.findall(dump) if address in shared})


def _flattened(name: str, direction: str, declared: str, known: _Types) -> DesignPort:
    """Bits count from the right end, as they do in the netlist that GHDL synthesises."""
    levels: list[list[tuple[int, int]]] = []
    types, limits, enumeration = known.definitions, None, None
    for _ in range(len(types)):  # each turn looks one name up
        base = declared.split(" ")[0]
        if base == "array":  # an unconstrained type, whose bounds came with its name
            declared = declared.partition(") of ")[2]
            continue
        constraint, _, element = declared.removeprefix(base).partition(" of ")
        if constraint.startswith(" ("):
            for group in re.findall(r"\(([^()]*)\)", constraint):
                levels.append([(int(a), int(b)) for a, b in _BOUNDS.findall(group)])
        elif (bounds := _BOUNDS.search(declared)) and not limits:
            limits = sorted(map(int, bounds.groups()))
        if base not in _BITS and (names := _ENUMERATION.fullmatch(types.get(base, ""))):
            limits, enumeration = [0, names[1].count(",")], known.prefixes[base] + base
        if limits or base in _BITS or known.fields.get(base) or not (element or base in types):
            break
        declared = element or types[base]
    members = known.fields.get(base, {}).items()
    fields = [_flattened(part, direction, kind, known) for part, kind in members]
    is_bits = all(each.width for each in fields) if fields else limits or base in _BITS
    if not (is_bits and all(levels)):  # such as a real number
        return DesignPort(name, direction, 0, 0, 0)
    size, kind = sum(each.width for each in fields) or 1, base
    if limits:
        low, high = limits
        size = max(high, 1).bit_length() if low >= 0 else max(high, ~low).bit_length() + 1
        kind = enumeration or f"integer range {max(low, -(2**31) + 1)} to {high}"
    dimensions = [bounds for level in levels for bounds in level]
    width = size * prod(abs(left - right) + 1 for left, right in dimensions)
    subscript = "".join(f"({', '.join(['{}'] * len(level))})" for level in levels)
    is_array = len(dimensions) + (size > 1) > 1
    return DesignPort(
        name, direction, width, width - 1, 0, dimensions, subscript, kind, is_array, fields=fields
    )
