"""Parsing and elaboration of Verilog with slang: modules, ports and hierarchy.

`survey` and `elaborate` are called in a process of their own, so that a macro or an include that
never ends can be stopped.
"""

from collections.abc import Iterable, Iterator
from math import prod
from pathlib import Path
from typing import Any

import pyslang
from pyslang import ast, parsing, syntax

from ._lint import lint, nodes, place_of
from ._source import DesignPort, Elaboration, Instance, ModuleHead

_MAX_INCLUDE_DEPTH = 16
_MAX_INSTANCES = 2000  # a generated design may have one for each vertex
_QUOTED_ERRORS = 5
_DIRECTIONS = {
    ast.ArgumentDirection.In: "input",
    ast.ArgumentDirection.Out: "output",
    ast.ArgumentDirection.InOut: "inout",
}
# Vendors' tools accept these, so designs rely on them.
_LENIENCY = (
    ast.CompilationFlags.AllowUseBeforeDeclare
    | ast.CompilationFlags.RelaxEnumConversions
    | ast.CompilationFlags.AllowMergingAnsiPorts
)


def survey(files: list[str], values: dict[str, str]) -> tuple[dict[str, ModuleHead], str, str]:
    """What each module shows outwards, the errors of syntax, and any reason not to go on."""
    tree = _parse(files)
    errors, root = _in_words(tree, tree.diagnostics), tree.root
    if any(each.code == pyslang.Diags.ExceededMaxIncludeDepth for each in tree.diagnostics):
        return {}, errors, f"a file includes itself: guard it with `ifndef\n{errors}"
    declarations: dict[str, Any] = {}
    for member in root.members if root.kind == syntax.SyntaxKind.CompilationUnit else [root]:
        if member.kind == syntax.SyntaxKind.ModuleDeclaration:
            name = member.header.name.valueText
            if (first := declarations.setdefault(name, member)) is not member:
                a, b = (
                    place_of(m.header.name.location, tree.sourceManager) for m in (first, member)
                )
                twice = f"module {name} is defined at {a} and at {b}: leave one of them out"
                return {}, errors, twice
    _compilation, bodies = _compile(tree, declarations, values)
    modules = {name: _module(name, bodies.get(name), node) for name, node in declarations.items()}
    return modules, errors, ""


def elaborate(files: list[str], values: dict[str, str], top: str) -> tuple[Elaboration, list[str]]:
    """The hierarchy under `top`, and the modules that are missing from it."""
    tree = _parse(files)
    compilation, tops = _compile(tree, [top], values)
    errors, sources = _in_words(tree, compilation.getAllDiagnostics()), tree.sourceManager
    bodies, signals, missing = _hierarchy(tops[top])
    distinct = {body.definition.name: body for body in bodies.values()}.values()
    for body in distinct:
        _mend_initial_arrows(body, sources)
    findings = [lint(body, sources) for body in distinct]
    has_array_ports = any(port.type.isUnpackedArray for body in distinct for port in _ports(body))
    has_hierarchical_names = any(nodes(body, ast.HierarchicalValueExpression) for body in distinct)
    elaboration = Elaboration(
        instances={path: Instance(b.definition.name, _parameters(b)) for path, b in bodies.items()},
        signals={signal.path: signal for signal in signals},
        faults=[fault for faults, _ in findings for fault in faults],
        stale_lists=[stale for _, lists in findings for stale in lists],
        errors=errors,
        has_array_ports=has_array_ports,
        needs_slang=has_array_ports or has_hierarchical_names,
    )
    return elaboration, missing


def _parse(files: list[str]) -> Any:
    """Verilog-2005 has fewer keywords, so a design may be right in either language alone."""
    trees = []
    for language in pyslang.LanguageVersion.v1800_2017, pyslang.LanguageVersion.v1364_2005:
        options = parsing.PreprocessorOptions()
        options.languageVersion, options.maxIncludeDepth = language, _MAX_INCLUDE_DEPTH
        tree = syntax.SyntaxTree.fromFiles(files, pyslang.SourceManager(), pyslang.Bag([options]))
        if not any(each.isError() for each in tree.diagnostics):
            return tree
        trees.append(tree)
    return trees[0]


def _compile(tree: Any, tops: Iterable[str], values: dict[str, str]) -> tuple[Any, dict[str, Any]]:
    """A compilation, and the body of each top that can stand alone, which lasts only as long."""
    options = ast.CompilationOptions()
    # The library is named, since a module's own name may have a dot. slang copies no string here,
    # so `names` must last until the root has been made.
    names = {f"work.{name}" for name in tops}
    options.topModules, options.flags = names, _LENIENCY
    options.defaultTimeScale = pyslang.TimeScale.fromString("1ns/1ps")
    options.paramOverrides = [f"{name}={value}" for name, value in values.items()]
    compilation = ast.Compilation(pyslang.Bag([options]))
    compilation.addSyntaxTree(tree)
    return compilation, {each.name: each.body for each in compilation.getRoot().topInstances}


def _in_words(tree: Any, diagnostics: Iterable[Any]) -> str:
    engine = pyslang.DiagnosticEngine(tree.sourceManager)
    errors = [each for each in diagnostics if each.isError()]
    return "\n".join(
        f"{place_of(error.location, tree.sourceManager)}: {engine.formatMessage(error)}"
        for error in errors[:_QUOTED_ERRORS]
    )


def _module(name: str, body: Any, declaration: Any) -> ModuleHead:
    """`body` is None for a module that cannot stand alone, as when a parameter has no value."""
    ports = {p.name: _flattened(p, _DIRECTIONS.get(p.direction, "ref")) for p in _ports(body)}
    uses = {each.type.valueText for each in nodes(declaration, syntax.HierarchyInstantiationSyntax)}
    return ModuleHead(name, ports, _parameters(body) if body else None, sorted(uses))


def _hierarchy(top: Any) -> tuple[dict[str, Any], list[DesignPort], list[str]]:
    """The body of each instance by its path, the signals, and the modules that are missing."""
    bodies, missing = {"": top}, []
    signals: list[DesignPort] = []

    def path_of(symbol: Any) -> str:
        return str(symbol.hierarchicalPath[len(top.hierarchicalPath) + 1 :])

    def note(node: Any) -> Any:
        if isinstance(node, ast.InstanceSymbol):
            if len(bodies) >= _MAX_INSTANCES:
                return ast.VisitAction.Skip
            bodies[path_of(node)] = node.body
        elif isinstance(node, ast.UninstantiatedDefSymbol):
            missing.append(node.definitionName)
        elif isinstance(node, ast.VariableSymbol | ast.NetSymbol):
            signals.extend(_with_members(node, path_of(node)))
        elif isinstance(node, ast.GenerateBlockSymbol) and node.isUninstantiated:
            return ast.VisitAction.Skip
        is_code = isinstance(node, ast.Statement | ast.Expression | ast.SubroutineSymbol)
        return ast.VisitAction.Skip if is_code else ast.VisitAction.Advance

    top.visit(note)
    return bodies, signals, missing


def _with_members(symbol: Any, path: str) -> Iterator[DesignPort]:
    """A signal, and then each member of it if it is a struct."""
    yield _flattened(symbol, "signal")._replace(path=path)
    kind = symbol.type.canonicalType
    for member in kind if kind.isStruct else ():
        if isinstance(member, ast.FieldSymbol):
            yield from _with_members(member, f"{path}.{member.name}")


def _mend_initial_arrows(body: Any, sources: Any) -> None:
    """Yosys's slang reader takes no `initial q <= 0`, so the copy gets an `=` instead."""
    for block in nodes(body, ast.ProceduralBlockSymbol):
        is_initial = block.procedureKind == ast.ProceduralBlockKind.Initial
        if is_initial and not nodes(block, ast.TimedStatement):
            for each in nodes(block, ast.AssignmentExpression):
                if each.isNonBlocking and each.right.eval(ast.EvalContext(block)):
                    place = sources.getFullyOriginalLoc(each.syntax.operatorToken.location)
                    copy = Path(Path(sources.getRawFileName(place.buffer)).name)
                    with copy.open("r+b") as file:
                        file.seek(place.offset)
                        file.write(b" =")


def _ports(body: Any) -> list[Any]:
    ports = body.portList if body else []
    return [port for port in ports if isinstance(port, ast.PortSymbol) and port.name]


def _parameters(body: Any) -> list[str]:
    return [parameter.name for parameter in body.parameters if not parameter.isLocalParam]


def _flattened(symbol: Any, direction: str) -> DesignPort:
    kind, unpacked = symbol.type.canonicalType, []
    while kind.isUnpackedArray and kind.hasFixedRange:
        unpacked.append((kind.fixedRange.left, kind.fixedRange.right))
        kind = kind.arrayElementType.canonicalType
    if not kind.isIntegral:
        return DesignPort(symbol.name, direction, 0, 0, 0)
    ends = kind.fixedRange.left, kind.fixedRange.right
    flat = DesignPort(symbol.name, direction, kind.bitWidth, *ends)
    sign, packed = "signed " * kind.isSigned, []
    while kind.isPackedArray:
        packed.append((kind.fixedRange.left, kind.fixedRange.right))
        kind = kind.arrayElementType.canonicalType
    packed += [(kind.bitWidth - 1, 0)] * (kind.bitWidth > 1)
    # Version 1 of the interface file takes a packed port as a vector, whatever its dimensions.
    if not unpacked and (direction != "signal" or len(packed) < 2):
        return flat._replace(shape=packed * (len(packed) > 1))
    dimensions = unpacked + packed
    before, after = ("".join(f"[{a}:{b}]" for a, b in each) for each in (packed, unpacked))
    return flat._replace(
        width=prod(abs(left - right) + 1 for left, right in dimensions),
        left=dimensions[0][0],
        right=dimensions[0][1],
        dimensions=dimensions,
        subscript="[{}]" * len(dimensions),
        kind=f"wire {sign}{before} {{}} {after}",
        is_array=True,
    )
