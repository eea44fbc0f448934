"""Lint on slang's elaborated tree, for two faults that a simulation can miss.

Two blocks that drive one bit simulate as if the later one won, but no chip can be built that way.
A sensitivity list that lacks a signal simulates as a latch, but is synthesised as plain logic.
"""

from collections.abc import Iterator
from itertools import product
from math import prod
from typing import Any, NamedTuple

from pyslang import ast

_MOST_STEPS = 20_000  # of unrolled loops in one block, and of bits that one assignment may reach
_NAMED_SIGNALS = 4
_CONSTANTS = ast.ParameterSymbol | ast.EnumValueSymbol | ast.SpecparamSymbol

_Part = tuple[Any, ...]  # a variable, and then an index or a field for each level that is selected


class _Block(NamedTuple):
    """An always block or a continuous assignment, and the variables that it uses."""

    place: str
    written: set[_Part]
    blocking: set[Any]  # assigned with =, as a loop's counter is
    mentioned: set[Any]


def lint(body: Any, sources: Any) -> tuple[list[str], list[str]]:
    """A sentence for each variable with two drivers, and one for each stale sensitivity list."""
    blocks: list[_Block] = []
    stale_lists: list[str] = []
    outside = {port.internalSymbol for port in body.portList if isinstance(port, ast.PortSymbol)}

    def note(node: Any) -> Any:
        if isinstance(node, ast.InstanceSymbol):
            for connection in node.portConnections:
                outside.update(_mentioned(connection.expression))
        elif isinstance(node, ast.ContinuousAssignSymbol):
            if not _may_be_tri_state(node.assignment):
                blocks.append(_block(node, node.assignment, sources))
            outside.update(_mentioned(node.assignment))
        elif isinstance(node, ast.NetSymbol):
            outside.update(_mentioned(node.initializer))
        elif isinstance(node, ast.ProceduralBlockSymbol):
            if node.procedureKind != ast.ProceduralBlockKind.Initial:
                blocks.append(_block(node, node.body, sources))
                stale_lists.extend(_stale_list(node.body, blocks[-1]))
        elif not (isinstance(node, ast.GenerateBlockSymbol) and node.isUninstantiated):
            return ast.VisitAction.Advance
        return ast.VisitAction.Skip

    body.visit(note)
    return _two_drivers(blocks, outside), stale_lists


def nodes(root: Any, kind: Any) -> list[Any]:
    """The nodes of one kind under `root`, but not those inside its instances."""
    found = []

    def note(node: Any) -> Any:
        if isinstance(node, kind):
            found.append(node)
        is_inner = isinstance(node, ast.InstanceBodySymbol) and node is not root
        return ast.VisitAction.Skip if is_inner else None

    root.visit(note)
    return found


def place_of(location: Any, sources: Any) -> str:
    """Such as `mine.v:9`."""
    place = sources.getFullyOriginalLoc(location)
    return f"{sources.getFileName(place)}:{sources.getLineNumber(place)}"


def _two_drivers(blocks: list[_Block], outside: set[Any]) -> list[str]:
    """Blocks may share a scratch variable, such as a loop's counter, which nothing else reads."""
    for block in blocks:
        outside |= block.mentioned - block.blocking
    whole: dict[_Part, _Block] = {}  # who drives all of each part
    partly: dict[_Part, _Block] = {}  # and who drives some of it
    faults = {}
    for block in blocks:
        parts = [part for part in block.written if part[0] in outside]
        for part in parts:
            holders = (whole.get(part[:size]) for size in range(1, len(part)))
            if other := next(filter(None, holders), partly.get(part)):
                faults[part[0].name] = f"at {other.place} and at {block.place}"
        for part in parts:
            whole[part] = block
            partly |= {part[: size + 1]: block for size in range(len(part))}
    return [
        f"{name} has two drivers, {places}: assign it in one block only"
        for name, places in sorted(faults.items())
    ]


def _stale_list(statement: Any, block: _Block) -> Iterator[str]:
    if not isinstance(statement, ast.TimedStatement):
        return
    timing = statement.timing
    events: Any = timing.events if isinstance(timing, ast.EventListControl) else [timing]
    if all(isinstance(e, ast.SignalEventControl) and not e.edge.value for e in events):
        known = {part[0] for part in block.written}.union(*(_mentioned(e.expr) for e in events))
        if names := sorted(symbol.name for symbol in _mentioned(statement.stmt) - known):
            listed = ", ".join(names[:_NAMED_SIGNALS])
            yield f"the sensitivity list at {block.place} lacks {listed}: write always @*"


def _mentioned(code: Any) -> set[Any]:
    """The variables and nets that a statement or an expression names."""
    names = [] if code is None else nodes(code, ast.NamedValueExpression)
    return {name.symbol for name in names if not isinstance(name.symbol, _CONSTANTS)}


def _blocking(code: Any) -> set[Any]:
    """The variables to which a statement gives a value with `=`, in any of its branches."""
    assignments = nodes(code, ast.AssignmentExpression) if isinstance(code, ast.Statement) else []
    return {each.left.getSymbolReference() for each in assignments if not each.isNonBlocking}


def _block(symbol: Any, code: Any, sources: Any) -> _Block:
    """Loops are unrolled, so that two blocks may each drive their own half of a vector."""
    block = _Block(place_of(symbol.location, sources), set(), _blocking(code), _mentioned(code))
    context, steps = ast.EvalContext(symbol), iter(range(_MOST_STEPS))
    context.pushEmptyFrame()
    tasks = set()

    def note(node: Any) -> Any:
        if isinstance(node, ast.ForLoopStatement) and node.stopExpr is not None:
            unroll(node)
            return ast.VisitAction.Skip
        if isinstance(node, ast.ConditionalStatement):
            condition = node.conditions[0].expr.eval(context)
            if condition.isTrue() or condition.isFalse():
                if (taken := node.ifTrue if condition.isTrue() else node.ifFalse) is not None:
                    taken.visit(note)
                return ast.VisitAction.Skip
        if isinstance(node, ast.CallExpression) and not node.isSystemCall:
            task: Any = node.subroutine
            if task.subroutineKind == ast.SubroutineKind.Task and task not in tasks:
                tasks.add(task)
                task.body.visit(note)
                block.blocking.update(_blocking(task.body))
        if isinstance(node, ast.AssignmentExpression):
            block.written.update(_parts(node.left, context))
        return ast.VisitAction.Advance

    def unroll(loop: Any) -> None:
        starts = {variable: variable.initializer for variable in loop.loopVars}
        for each in loop.initializers:
            if isinstance(each, ast.AssignmentExpression):
                starts |= dict.fromkeys(_mentioned(each.left), each.right)
        for counter, start in starts.items():
            context.createLocal(counter, start.eval(context))
            block.written.add((counter,))
        condition = loop.stopExpr.eval(context)
        if not (condition.isTrue() or condition.isFalse()):
            loop.body.visit(note)
        while loop.stopExpr.eval(context).isTrue() and next(steps, None) is not None:
            loop.body.visit(note)
            for step in loop.steps:
                step.eval(context)
        for counter in starts:
            context.deleteLocal(counter)

    code.visit(note)
    return block


def _parts(target: Any, context: Any) -> list[_Part]:
    """What an assignment to `target` may change. A variable index may reach any element."""
    if isinstance(target, ast.ConcatenationExpression):
        return [part for operand in target.operands for part in _parts(operand, context)]
    levels: list[Any] = []
    while not isinstance(target, ast.NamedValueExpression):
        if isinstance(target, ast.MemberAccessExpression):
            levels.append([target.member.name])
        elif isinstance(target, ast.ElementSelectExpression | ast.RangeSelectExpression):
            levels.append(_indices(target, context))
        else:
            return []
        target = target.value
    if prod(map(len, levels)) > _MOST_STEPS:
        return []
    return list(product([target.symbol], *reversed(levels)))


def _indices(select: Any, context: Any) -> range:
    if isinstance(select, ast.ElementSelectExpression):
        first = last = _number(select.selector, context)
    else:
        first, last = _number(select.left, context), _number(select.right, context)
        if first is not None and last and select.selectionKind != ast.RangeSelectionKind.Simple:
            is_up = select.selectionKind == ast.RangeSelectionKind.IndexedUp
            last = first + last - 1 if is_up else first - last + 1
    whole = select.value.type.fixedRange
    if first is None or last is None:
        return range(whole.lower, whole.upper + 1)
    return range(max(min(first, last), whole.lower), min(max(first, last), whole.upper) + 1)


def _number(expression: Any, context: Any) -> int | None:
    value = expression.eval(context)
    return int(value.value) if value and not value.hasUnknown() else None


def _may_be_tri_state(assignment: Any) -> bool:
    value = assignment.right
    while isinstance(value, ast.ConversionExpression):
        value = value.operand
    return isinstance(value, ast.ConditionalExpression)
