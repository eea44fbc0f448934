"""The front end for Verilog and SystemVerilog, which asks slang about the design."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ...model import InputError
from ...model._internal import printable
from ._isolation import Crashed
from ._source import Elaboration, ModuleHead, Parameter, Source, Verilog, of_the_top
from ._vendor_cells import CELLS, verilog_cells

_INCLUDE = re.compile(r'^\s*`include\s*"([^"]+)"', re.M)
_NUMBER = re.compile(r"[0-9]*'[sS]?[bBoOdDhH][0-9a-fA-F_]+")
_INTEGER_BITS = 31  # a larger number needs a size


class VerilogSource(Source):
    """An error of syntax stops nothing yet: the tool that runs the design has the last word."""

    kind = "module"

    def elaborate(self, module: ModuleHead) -> Elaboration:
        found, missing = self._ask_slang("elaborate", module.name)
        assert isinstance(found, Elaboration)
        if missing:
            raise self._lacking(module, missing[0])
        for name, value in self.parameters.items():
            for path, parameter in found.parameter(name):
                self._values[f"{path}.{parameter}".lstrip(".")] = verilog_literal(value)
        with_own_names = self.workspace.with_own_names
        return found._replace(
            faults=[printable(with_own_names(fault)) for fault in found.faults],
            stale_lists=[printable(with_own_names(stale)) for stale in found.stale_lists],
            errors=with_own_names(found.errors),
            needs_slang=found.needs_slang or any("." in name for name in self._values),
        )

    def verilog(self, module: ModuleHead) -> Verilog:
        return Verilog(self._files, module.name, self._values)

    def turn_inouts_outwards(self, module: ModuleHead) -> None:
        """Yosys's slang reader cannot look inside a module that has an `inout` port."""
        head = re.compile(rf"\bmodule\s+{re.escape(module.name)}\b[^;]*;")
        for file in self._files:
            text = self.workspace.read(file)
            self.workspace.write(
                file, head.sub(lambda m: re.sub(r"\binout\b", "output", m[0]), text)
            )

    def _read(self, files: Sequence[Path]) -> None:
        self.is_system_verilog = any(file.suffix.lower() == ".sv" for file in files)
        self._survey(self.workspace.stage(files, ".v"))

    def _survey(self, files: list[str]) -> None:
        """Files of packages and macros go first, since most tools read files in order.

        A file of modules that another one includes is read only there.
        """
        texts = {file: self.workspace.read(file) for file in files}
        has_modules = {file: "endmodule" in text for file, text in texts.items()}
        included = {n for f in files for n in _INCLUDE.findall(texts[f]) if n != f}
        own = [file for file in files if not (has_modules[file] and file in included)]
        self._files = sorted(own or files, key=has_modules.__getitem__)
        self._values = {n: verilog_literal(v) for n, v in of_the_top(self.parameters).items()}
        self.modules, errors, refusal = self._ask_slang("survey")
        if refusal:
            lines = self.workspace.with_own_names(refusal).split("\n")
            raise InputError("\n".join(map(printable, lines)))
        if errors := self.workspace.with_own_names(errors):
            self.errors = f"slang cannot read {printable(self.origin)}:\n{errors}"
        used = {name for module in self.modules.values() for name in module.uses}
        if cells := sorted(used & CELLS.keys() - self.modules.keys()):
            self._files.append(self.workspace.write("vendor_cells.v", verilog_cells(cells)))

    def _ask_slang(self, function: str, *more: str) -> Any:
        arguments = self._files, self._values, *more
        try:
            return self.workspace.call(f"_slang:{function}", *arguments, title="slang")
        except Crashed as crash:
            raise InputError(f"slang failed on the design: {str(crash) or 'it crashed'}") from None


def verilog_literal(value: Parameter) -> str:
    """Text is a string, unless it is a number such as `9'h1ff`."""
    if isinstance(value, str):
        escaped = value.replace("\\", "\\\\").replace('"', '\\"')
        return value if _NUMBER.fullmatch(value) else f'"{escaped}"'
    if isinstance(value, float):
        return repr(value)
    if value.bit_length() <= _INTEGER_BITS:
        return str(int(value))
    return (
        f"{value.bit_length()}'d{value}" if value > 0 else f"-{value.bit_length() + 1}'sd{-value}"
    )
