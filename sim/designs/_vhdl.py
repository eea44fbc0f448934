"""The front end for VHDL, which has GHDL analyse and elaborate the design."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from ...model import InputError
from ...model._internal import printable, unknown
from . import _vhdl_text as vhdl
from ._ghdl_hierarchy import OPTIONS, Place, Scope, scopes_in, shared_signals
from ._ghdl_synthesis import repaired
from ._source import (
    Elaboration,
    Instance,
    ModuleHead,
    Parameter,
    Source,
    Verilog,
    of_the_top,
    outermost,
)
from ._vendor_cells import CELLS, VHDL_PACKAGE, vhdl_cells

# VHDL-2008 reserves some names that older designs use. -fsynopsys admits `std_logic_unsigned`.
_STANDARDS = ("--std=08", "--std=93c")
_FLAGS = ("-fsynopsys", "-fexplicit", "-frelaxed", "-C", "-fno-caret-diagnostics")
# -de and -dm keep each variable index as it is. GHDL would make multiplexers or a memory of it, and
# address those as if the length of an array's rows were a power of two.
_SYNTHESIS = ("--synth", "--no-formal", "-de", "-dm")
_QUOTED_LINES = 10
_OWN_PATH = re.compile(r"^\S*ghdl\S*:error: ", re.M)
_NO_GENERIC = re.compile(r"cannot find in top entity generic '(\w+)'")
_CRASH = "GHDL Bug occurred"
_CRASH_ADVICE = "GHDL itself crashed, so the VHDL may well be right: try a newer GHDL"
_UNBOUND = re.compile(r'instance "\w+" of component "(\w+)" is not bound')


class GhdlRefusal(InputError):
    """GHDL failed, with this message."""


class VhdlSource(Source):
    """All the files go into the library `work`.

    Attributes:
        files, text, flags: The copies, all their text, and the options with which GHDL reads them.
        generics: The values that the top entity is given, as the user wrote them.
        scopes: The instances under the top entity, once that is chosen.
    """

    kind = "entity"

    def _read(self, files: Sequence[Path]) -> None:
        workspace = self.workspace
        self.files = workspace.stage(files, ".vhd")
        self.generics = {name.lower(): v for name, v in of_the_top(self.parameters).items()}
        self.scopes: dict[str, Scope] = {}
        self._dumps: dict[str, str] = {}
        for file in self.files:
            text = vhdl.without_matching_cases(vhdl.in_one_library(workspace.read(file)))
            workspace.write(file, vhdl.without_conditional_variables(text))
        self.text = "\n".join(map(workspace.read, self.files))
        uses = vhdl.instantiations(self.text)
        lacking = set().union(*uses.values()) - uses.keys()
        cells = [cell for cell in CELLS if cell.isupper() and cell.lower() in lacking]
        if cells or VHDL_PACKAGE in self.text:
            self.files.append(workspace.write("vendor_cells.vhd", vhdl_cells(cells)))
        errors: list[str] = []
        for standard in _STANDARDS:
            self.flags = [standard, *_FLAGS]
            if not (found := self._read_entities(uses)):
                return
            errors = errors or found
            if self.modules:  # an entity that is not the one meant may fail under any standard
                break
        self.errors = f"GHDL cannot read {printable(self.origin)}:\n{errors[0]}"

    def elaborate(self, module: ModuleHead) -> Elaboration:
        entity = module.name.lower()
        if unbound := _UNBOUND.search(self._dumps[entity]):
            raise self._lacking(module, unbound[1])
        for name, value in self.parameters.items():
            for path, generic in self._elaboration(entity).parameter(name.lower()):
                self._set_generic(self.scopes[path], generic, value)
                self._dump(entity)
        return self._elaboration(entity)

    def verilog(self, module: ModuleHead) -> Verilog:
        design = *self._generic_options(), *self.files, "-e", module.name
        try:
            forms = [
                self.run_ghdl(*_SYNTHESIS, f"--out={f}", *design) for f in ("verilog", "raw-vhdl")
            ]
        except GhdlRefusal as refusal:
            raise InputError(
                f"GHDL cannot synthesise the design:\n{refusal}\nThe VHDL may well be right: "
                "write this another way, or use verify, which needs no netlist"
            ) from None
        netlist = repaired(*forms)
        top = re.findall(r"^module (\S+)", netlist, re.M)[-1]
        return Verilog([self.workspace.write("from_vhdl.v", netlist)], top, {})

    def packages(self) -> list[str]:
        """The names of the design's own packages."""
        return re.findall(r"\bpackage\s+(\w+)\s+is\b", vhdl.code_of(self.text))

    def located(self, place: Place) -> tuple[str, int]:
        """The text of a place's file, and its offset there."""
        text = self.workspace.read(place.file)
        return text, vhdl.offset_of(text, place.line, place.column)

    def run_ghdl(self, command: str, *arguments: str) -> str:
        """What a command of GHDL prints. If it fails, `GhdlRefusal` quotes its errors."""
        finished = self.workspace.run("ghdl", [command, *self.flags, *arguments], title="GHDL")
        before, crash, _ = finished.output.partition(_CRASH)
        if crash:
            place = self.workspace.with_own_names(before.strip("*\n "))
            raise GhdlRefusal(f"{place}\n{_CRASH_ADVICE}".lstrip())
        # A design may fail as it starts, with no inputs yet, once its hierarchy has been printed.
        if finished.status and "ghdl_rtik_top" not in finished.output:
            lines = dict.fromkeys(finished.output.splitlines())  # a loop repeats its errors
            errors = [line for line in lines if not re.search(":(note|warning):", line)]
            text = _NO_GENERIC.sub(
                r'the top entity has no generic "\1"', "\n".join(errors[:_QUOTED_LINES])
            )
            raise GhdlRefusal(self.workspace.with_own_names(_OWN_PATH.sub("", text)))
        return finished.output

    def make(self, entity: str) -> str:
        """Analyse all that an entity needs, and return GHDL's warnings.

        It takes two passes. In the first, a package that is named with no `use` clause is analysed
        after its user, which is then obsolete if a millisecond has passed between them.
        """
        return self.run_ghdl("-m", entity) + self.run_ghdl("-m", entity)

    def _read_entities(self, uses: Mapping[str, list[str]]) -> list[str]:
        """Elaborate each entity that could be the top, and return the errors of those that fail."""
        try:
            listing = self.run_ghdl("-f", *self.files)
            self.run_ghdl("-i", *self.files)
        except GhdlRefusal as refusal:
            return [str(refusal)]
        entities = re.findall(r"^entity (\w+)$", listing, re.M)  # a testbench's line ends in **
        if not entities:
            raise InputError("the VHDL holds no entity with ports")
        if (top := self.top) is not None and top.lower() not in entities:
            raise unknown("entity", top, entities)
        errors = []
        for entity in [top.lower()] if top else outermost(entities, uses):
            try:
                self.modules[entity] = self._head(self._dump(entity)[""])
            except GhdlRefusal as refusal:
                errors.append(str(refusal))
        return errors

    def _dump(self, entity: str) -> dict[str, Scope]:
        options = [*self._generic_options(), *OPTIONS, "--stop-time=0ns", "--assert-level=none"]
        self._dumps[entity] = self.make(entity) + self.run_ghdl("-r", entity, *options)
        return scopes_in(self._dumps[entity])

    def _generic_options(self) -> list[str]:
        return [f"-g{name}={value}" for name, value in self.generics.items()]

    def _head(self, scope: Scope) -> ModuleHead:
        """The ports as GHDL's netlist has them: `c.rst` is `c_rst`, and all else is a vector."""

        def spelled(name: str) -> str:
            text, start = self.located(scope.name_places[name])
            written = text[start : start + len(name)]
            return written if written.lower() == name else name

        ports, records = {}, {name.partition(".")[0] for name in scope.ports if "." in name}
        for name, port in scope.ports.items():
            whole, *fields = name.split(".")
            if name not in records and len(fields) < 2:
                flat = "_".join([spelled(whole), *(vhdl.field_name(self.text, f) for f in fields)])
                shape = port.dimensions if port.is_array else ()
                path = name if fields else ""
                ports[flat] = port._replace(name=flat, path=path, is_array=False, shape=shape)
        return ModuleHead(spelled(scope.entity), ports, [*scope.generics], [], ignores_case=True)

    def _elaboration(self, entity: str) -> Elaboration:
        self.scopes = scopes_in(self._dumps[entity])
        signals = {}
        for path, scope in self.scopes.items():
            for name, signal in (scope.ports | scope.signals).items():
                inner = f"{path}.{name}".lstrip(".")
                signals[inner] = signal._replace(direction="signal", path=inner)
        stale_lists, names = list(self._stale_lists()), {s.name for s in signals.values()}
        return Elaboration(
            instances={p: Instance(s.entity, [*s.generics]) for p, s in self.scopes.items()},
            signals=signals,
            stale_lists=stale_lists,
            suspects=[f"{name} has two drivers" for name in shared_signals(self._dumps[entity])],
            misleads_ghdl=not stale_lists and vhdl.has_aggregate_of_signals(self.text, names),
        )

    def _stale_lists(self) -> Iterator[str]:
        for body, scope in {s.body_place: s for s in self.scopes.values() if s.body_place}.items():
            for line, names in vhdl.stale_lists(*self.located(body), scope.ports | scope.signals):
                place = printable(self.workspace.with_own_names(f"{body.file}:{line}"))
                yield f"the sensitivity list at {place} lacks {', '.join(names)}"

    def _set_generic(self, scope: Scope, generic: str, value: Parameter) -> None:
        if not (place := scope.label_place):
            self.generics[generic] = value
            return
        literal = vhdl.vhdl_literal(value, scope.generics[generic])
        mapped = list(scope.generics) if scope.mapped is None else scope.mapped
        if generic in mapped:
            text = vhdl.with_generic(*self.located(place), mapped, generic, literal)
        else:  # its component leaves the generic out, so the entity's default holds
            place = scope.name_places[generic]
            text = vhdl.with_default(*self.located(place), literal)
        self.run_ghdl("-i", self.workspace.write(place.file, text))
