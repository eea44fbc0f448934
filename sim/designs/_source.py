"""Someone's design as every language's front end describes it: modules, ports and hierarchy.

slang's process makes these records too, so this module imports nothing slow.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from ...model import InputError
from ...model._internal import printable, unknown

if TYPE_CHECKING:
    from ._workspace import Workspace

Parameter: TypeAlias = bool | int | float | str

_INDEX = re.compile(r"\[\d+\]")


class DesignPort(NamedTuple):
    """A port, or a signal inside the design, flattened to bits with its left end highest.

    Attributes:
        direction: `input`, `output`, `inout`, or `signal` for one inside.
        width, left, right: Its bits, and the indices of its two ends. A width of 0 marks one that
            cannot be flattened.
        dimensions, subscript: For one that must be joined up element by element: the left and right
            index of each dimension, and a format such as `[{}][{}]` that selects an element.
        kind: How to declare a wire for it in Verilog, or the type of an element in VHDL.
        is_array: Whether the whole of it counts row by row from its lowest index, and not from its
            right end.
        path: Where a signal lies, from the top module down, or which field of a record a port is.
        shape: The dimensions of one that counts from its right end, but may be meant row by row.
        fields: Those of each element, if that is a VHDL record. The first has the lowest bits.
    """

    name: str
    direction: str
    width: int
    left: int
    right: int
    dimensions: Sequence[tuple[int, int]] = ()
    subscript: str = ""
    kind: str = ""
    is_array: bool = False
    path: str = ""
    shape: Sequence[tuple[int, int]] = ()
    fields: Sequence["DesignPort"] = ()

    def __str__(self) -> str:
        if not self.width:
            return f"{self.direction} {self.name} (not a vector of bits)"
        if self.width == 1:
            return f"{self.direction} {self.name}"
        element = f"[{self.element_width - 1}:0]" if self.element_width > 1 else ""
        return f"{self.direction} [{self.left}:{self.right}]{element} {self.name}"

    @property
    def element_width(self) -> int:
        """The bits that one index between `left` and `right` selects."""
        return self.width // (abs(self.left - self.right) + 1)

    def by_rows(self) -> list[int]:
        """The places of its bits, row by row from its lowest index."""
        array = self._replace(dimensions=self.shape or self.dimensions)
        return [place for _, places, _ in array.elements() for place in places]

    def elements(self) -> Iterator[tuple[str, range, str]]:
        """Each element's subscript, the places of its bits and its kind, lowest indices first."""
        for indices in product(*(range(min(ends), max(ends) + 1) for ends in self.dimensions)):
            first, size = 0, self.width
            for index, (left, right) in zip(indices, self.dimensions, strict=True):
                size //= abs(left - right) + 1
                first += abs(index - right) * size
            subscript = self.subscript.format(*indices)
            if not self.fields:
                yield subscript, range(first, first + size), self.kind
            for field in self.fields:
                for inner, places, kind in field.elements():
                    moved = range(first + places.start, first + places.stop)
                    yield f"{subscript}.{field.name}{inner}", moved, kind
                first += field.width


class ModuleHead(NamedTuple):
    """What a module or an entity shows outwards. `parameters` is None if one has no value."""

    name: str
    ports: dict[str, DesignPort]
    parameters: list[str] | None
    uses: list[str]
    ignores_case: bool = False

    def key(self, name: str) -> str:
        """A name as the module's language compares it."""
        return name.lower() if self.ignores_case else name

    def port(self, name: str) -> DesignPort | None:
        """The port that a name means."""
        if name in self.ports or not self.ignores_case:
            return self.ports.get(name)
        return next((p for n, p in self.ports.items() if n.lower() == name.lower()), None)


class Instance(NamedTuple):
    """A place in the hierarchy: the name of its module, and the names of its parameters."""

    module: str
    parameters: list[str]


class Elaboration(NamedTuple):
    """The hierarchy under one module, and what static checks found in it.

    Attributes:
        instances, signals: Each by its path, such as `game.grid`. The top module's path is empty.
        faults: What makes the design wrong whatever a simulation shows, such as two drivers on a
            register.
        stale_lists: Signals that a sensitivity list lacks, which makes the source and its netlist
            differ.
        suspects: Other findings that may explain a failure.
        errors: What is not legal in the language, for a front end that does not have the last word.
        needs_slang: Whether it has something that Yosys's own reader would misread.
        misleads_ghdl: Whether it may have something that GHDL's simulator runs wrongly.
    """

    instances: dict[str, Instance]
    signals: dict[str, DesignPort]
    faults: Sequence[str] = ()
    stale_lists: Sequence[str] = ()
    suspects: Sequence[str] = ()
    errors: str = ""
    has_array_ports: bool = False
    needs_slang: bool = False
    misleads_ghdl: bool = False

    def paths_of(self, name: str) -> list[str]:
        """The instances that a name means.

        It is a path, perhaps after the top's name; or a module; or else the end of some paths,
        without the indices of their loops and arrays.
        """
        top, instances = self.instances[""].module, self.instances
        return (
            [path for path in instances if name in (path, f"{top}.{path}".rstrip("."))]
            or [path for path, each in instances.items() if each.module == name]
            or [path for path in instances if _INDEX.sub("", f".{path}").endswith(f".{name}")]
        )

    def signal(self, name: str) -> DesignPort | None:
        """The signal that a name such as `game.grid` means, if there is just one."""
        first, _, rest = name.partition(".")
        paths = (f"{path}.{rest}".lstrip(".") for path in self.paths_of(first))
        found = [self.signals[path] for path in paths if path in self.signals]
        return found[0] if len(found) == 1 else self.signals.get(name)

    def parameter(self, name: str) -> list[tuple[str, str]]:
        """The path and the parameter of each instance that a name such as `debouncer.N` means."""
        instance, _, last = name.rpartition(".")
        if not (paths := self.paths_of(instance)):
            top = self.instances[""].module
            raise unknown("instance", instance, [path or top for path in self.instances])
        for module, parameters in map(self.instances.__getitem__, paths):
            if not parameters:
                raise InputError(f"{module} has no parameters, so it cannot take {last}")
            if last not in parameters:
                raise unknown("parameter", last, parameters)
        return [(path, last) for path in paths]


class Source(ABC):
    """A design whose files have been copied into a workspace, and read.

    Attributes:
        kind, origin: What the language calls a design, and where it comes from: `module`, and
            `mine.v`.
        top, parameters: What the user chose. A parameter such as `debouncer.N` is an instance's.
        modules: Those that could be the top, by name.
        errors: Why other modules are missing or may have been misread.
    """

    kind: str
    is_system_verilog = False

    def __init__(
        self,
        workspace: "Workspace",
        files: Sequence[Path],
        top: str | None,
        parameters: Mapping[str, Parameter],
    ) -> None:
        self.workspace, self.top, self.parameters = workspace, top, parameters
        self.origin = ", ".join(file.name for file in files)
        self.modules: dict[str, ModuleHead] = {}
        self.errors = ""
        self._read(files)

    def title(self, module: ModuleHead) -> str:
        """Such as `module mine in mine.v`."""
        return printable(f"{self.kind} {module.name} in {self.origin}")

    def chosen_module(self) -> ModuleHead | None:
        """The module that `top` names, if the user named one."""
        if not self.modules:
            files = printable(self.origin)
            raise InputError(f"{files} holds no Verilog module, from `module` to `endmodule`")
        if self.top is None:
            return None
        for name, module in self.modules.items():
            if name == module.key(self.top.removeprefix("\\").strip()):
                return module
        raise unknown(self.kind, self.top, self.modules)

    @abstractmethod
    def _read(self, files: Sequence[Path]) -> None:
        """Copy the files, which come in any order, and find `modules`."""

    @abstractmethod
    def elaborate(self, module: ModuleHead) -> Elaboration:
        """Make `module` the top, and give the parameters their values."""

    @abstractmethod
    def verilog(self, module: ModuleHead) -> "Verilog":
        """The design in Verilog, once it has been elaborated."""

    def _lacking(self, module: ModuleHead, part: str) -> InputError:
        return InputError(
            f"{self.title(module)} uses the {self.kind} {printable(part)}, which is in none of its "
            "files: give that file with another --dut"
        )


class Verilog(NamedTuple):
    """Files in the workspace, the module to check, and values for parameters by their paths."""

    files: list[str]
    top: str
    parameters: Mapping[str, str]


def of_the_top(parameters: Mapping[str, Parameter]) -> dict[str, Parameter]:
    """Those parameters that are the top module's own."""
    return {name: value for name, value in parameters.items() if "." not in name}


def outermost(names: Sequence[str], uses: Mapping[str, Collection[str]]) -> list[str]:
    """Those of `names` that lie inside no other of them, however deeply."""
    inside: set[str] = set()
    waiting = list(names)
    while waiting:
        name = waiting.pop()
        found = set(uses.get(name, ())) - inside - {name}
        inside |= found
        waiting += found
    return [name for name in names if name not in inside] or list(names)
