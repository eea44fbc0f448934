"""Source-to-source edits and searches of VHDL, for what GHDL lacks an option for or gets wrong.

None of them parses the whole language, which GHDL does. An edit keeps every line where it was, so
that GHDL's errors still name the right one.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from ...model import InputError
from ...model._internal import printable
from ._source import Parameter
from ._vendor_cells import VHDL_LIBRARIES, VHDL_PACKAGE

_TAB = 8  # GHDL's columns count a tab as reaching the next multiple of this
_NOT_CODE = re.compile(r"(?<!\w)'.'|\"[^\"\n]*\"|(--.*|/\*(?s:.*?)\*/)")
_LIBRARY = re.compile(r"\blibrary\s+(\w+(?:\s*,\s*\w+)*)\s*;")
_UNIT = re.compile(
    r"\b(?:(?:entity|package(?:\s+body)?)\s+\w+\s+is|(?:architecture|configuration)\s+\w+\s+of)\b"
)
_ARCHITECTURE = re.compile(r"\barchitecture\s+\w+\s+of\s+(\w+)")
_INSTANCE = re.compile(r"(\w+)\s*(?:\(\s*\w+\s*\)\s*)?\b(?:generic|port)\s+map\b")
_MAP = re.compile(r"\b(generic|port)\s+map\s*\(")
_CASE_PART = re.compile(
    r"(?P<end>\bend\s+case\b(?:\s*\?)?)|\bcase\b\s*(?P<matching>\?)?(?P<value>.*?)\bis\b"
    r"|(?:(?<=;)|(?<=\bis)|(?<==>))\s*\bwhen\b(?P<choices>.*?)=>",
    re.S,
)
_MATCHING_SELECT = re.compile(r"\bwith\b([^;]*?)\bselect\s*\?([^;]*?<=)([^;]*);")
_CONDITIONAL_VARIABLE = re.compile(
    r"(?:;|=>|\b(?:begin|then|else|loop)\b)\s*(\w+(?:\.\w+|\s*\([^;:]*\))*\s*:=)"
    r"([^;]*\bwhen\b[^;]*)(?=;)"
)
_PROCESS = re.compile(r"\bprocess\s*\((.*?)\)\s*(?:is\b)?(.*?)\bend\s+process\b", re.S)
_ARM = re.compile(r"(.+?)(?:\bwhen\b(.+?))?(?:\belse\b|\Z)", re.S)
_LITERAL = re.compile(r"(?<!\w)'.'|\"[^\"\n]*\"")
_CLOCKED = re.compile(r"\b(?:rising|falling)_edge\b|'event\b")
_READ_NAME = re.compile(r"\b\w+\b(?!\s*')")  # and not just its attribute
_TARGET = re.compile(r"(?:;|=>|\b(?:begin|then|else|loop))\s*(\w+)(?=\s*(?:\([^;]*?\))?\s*<=)")
_HIDING = re.compile(r"\b(?:translate|synthesis)[_ ]off\b", re.I)
_MATRIX_TYPE = re.compile(r"\barray\s*\((?:[^(),]|\([^()]*\))*,")
# The bracket that opens a nested aggregate: perhaps a choice follows, and then another aggregate.
_NESTED = r"(?<!map )(?<!map)\((?=(?:[^,;=]*=>)?\s*\((?:[^(),;]|\([^()]*\))*(?:,|=>))"

Edit = tuple[int, int, str]  # from an offset, up to another, and what stands there instead


def code_of(text: str) -> str:
    """The text in lower case, with spaces in place of its comments. No offset changes."""
    text = text.encode("ascii", "replace").decode()
    return _NOT_CODE.sub(lambda m: re.sub(".", " ", m[0]) if m[1] else m[0], text).lower()


def offset_of(text: str, line: int, column: int) -> int:
    """The offset of a place as GHDL gives it."""
    *earlier, last = text.split("\n")[:line]
    reached = (n for n in range(len(last)) if len(last[:n].expandtabs(_TAB)) >= column - 1)
    return sum(len(each) + 1 for each in earlier) + next(reached, 0)


def end_of_unit(text: str, start: int) -> int:
    """The offset of the `end` that closes the design unit in which `start` lies."""
    code = code_of(text)
    following = _UNIT.search(code, start)
    ends = re.compile(r"\bend\b").finditer(
        code, start, following.start() if following else len(code)
    )
    return max(end.start() for end in ends)


def instantiations(text: str) -> dict[str, list[str]]:
    """For each entity that has an architecture, the entities and components that it uses."""
    _, *parts = _ARCHITECTURE.split(code_of(text))
    uses: dict[str, list[str]] = {}
    for entity, body in zip(parts[::2], parts[1::2], strict=True):
        uses.setdefault(entity, []).extend(_INSTANCE.findall(body))
    return uses


def in_one_library(text: str) -> str:
    """The text with `work` for every library but the standard ones, and one vendors' package."""
    code, edits = code_of(text), []
    named = {name for names in _LIBRARY.findall(code) for name in re.findall(r"\w+", names)}
    if not (libraries := named - {"ieee", "std", "work"}):
        return text
    edits += [(*clause.span(1), "ieee") for clause in _LIBRARY.finditer(code)]
    for name in re.finditer(rf"(\buse\s+)?\b({'|'.join(libraries)})\.(\w+)", code):
        if name[1] and name[2] in VHDL_LIBRARIES:
            edits.append((name.start(2), name.end(), f"work.{VHDL_PACKAGE}"))
        else:
            edits.append((*name.span(2), "work"))
    return edited(text, edits)


def without_matching_cases(text: str) -> str:
    """The text with `case?` and `select?` written out with `?=`, which means the same.

    GHDL 2.0 cannot read `select?`. It takes `case?` for a plain `case`, so no `-` ever matches.
    """
    code, edits = code_of(text), []

    def condition(value: slice, choices: slice) -> str:
        subject, listed = (_without_comments(text[part]) for part in (value, choices))
        tests = (f"(({subject}) ?= {choice}) = '1'" for choice in listed.split("|"))
        return "true" if listed.lower() == "others" else " or ".join(tests)

    open_cases: list[slice | None] = []  # what each one tests, if it is a matching one
    for part in _CASE_PART.finditer(code):
        if part["end"]:
            if open_cases and open_cases.pop():
                edits.append((*part.span(), "end if"))
        elif part["choices"] is None:
            open_cases.append(slice(*part.span("value")) if part["matching"] else None)
            edits += [(*part.span(), "if false then")] * bool(part["matching"])
        elif open_cases and (value := open_cases[-1]):
            test = condition(value, slice(*part.span("choices")))
            edits.append((part.start("choices") - len("when"), part.end(), f" elsif {test} then "))
    for select in _MATCHING_SELECT.finditer(code):
        arms = []
        for arm in _arguments(code[: select.end(3)] + ")", select.start(3)):
            when = code.rindex("when", arm.start, arm.stop)
            test = condition(slice(*select.span(1)), slice(when + len("when"), arm.stop))
            result = _without_comments(text[arm.start : when])
            arms.append(result if test == "true" else f"{result} when {test}")
        target = _without_comments(text[slice(*select.span(2))])
        edits.append((*select.span(), f"{target} {' else '.join(arms)};"))
    return edited(text, edits)


def without_conditional_variables(text: str) -> str:
    """The text with `if` for `v := a when c else b`, which crashes GHDL in a `process (all)`."""
    code, edits = _LITERAL.sub(lambda m: "_" * len(m[0]), code_of(text)), []
    for found in _CONDITIONAL_VARIABLE.finditer(code):
        target, branches = _without_comments(text[slice(*found.span(1))]), []
        for arm in _ARM.finditer(code, *found.span(2)):
            value, test = (_without_comments(text[slice(*arm.span(n))]) for n in (1, 2))
            branches.append(f"{test or 'true'} then {target} {value};")
        edits.append((found.start(1), found.end(), f"if {' elsif '.join(branches)} end if"))
    return edited(text, edits)


def field_name(text: str, name: str) -> str:
    """The name of a record's field in the case in which it is declared."""
    found = re.search(rf"\brecord\b(?:(?!\bend\b).)*?\b({name})\s*[:,]", code_of(text), re.S)
    return text[slice(*found.span(1))] if found else name


def with_generic(text: str, instance: int, generics: Sequence[str], name: str, value: str) -> str:
    """The text with a value for one of the `generics` of the instance at this offset."""
    code = code_of(text)
    clause = _MAP.search(code, instance)
    assert clause
    if clause[1] == "port":
        return edited(text, [(clause.start(), clause.start(), f"generic map ({name} => {value}) ")])
    entries, end = {}, clause.end()
    for generic, piece in zip(generics, _arguments(code, clause.end()), strict=False):
        formal = re.match(r"\s*(\w+)\s*=>", code[piece])
        actual = text[piece][formal.end() if formal else 0 :]
        entries[formal[1] if formal else generic], end = _without_comments(actual), piece.stop
    listed = ", ".join(
        f"{formal} => {actual}" for formal, actual in (entries | {name: value}).items()
    )
    return edited(text, [(clause.end(), end, listed)])


def with_default(text: str, generic: int, value: str) -> str:
    """The text with another default for the generic that is declared at this offset."""
    code = code_of(text).replace(";", ",")
    start = code.index(":=", generic) + len(":=")
    return edited(text, [(start, next(_arguments(code, start)).stop, f" {value}")])


def stale_lists(text: str, start: int, signals: Collection[str]) -> Iterator[tuple[int, list[str]]]:
    """Each process with no clock, in the architecture at `start`, that reads a signal unlisted.

    It is given by its line, and comes with the names of those signals.
    """
    code = code_of(text)
    for process in _PROCESS.finditer(code, start, end_of_unit(text, start)):
        listed, body = re.findall(r"\w+", process[1]), process[2]
        read = set(_READ_NAME.findall(body)) - {*listed, *_TARGET.findall(body)}
        lacking = sorted(read.intersection(signals))
        if lacking and "all" not in listed and not _CLOCKED.search(body):
            yield code.count("\n", 0, process.start()) + 1, lacking


def has_aggregate_of_signals(text: str, signals: Collection[str]) -> bool:
    """Whether a nested aggregate may make a `(row, column)` array of some of these signals.

    GHDL 2.0's simulator leaves them out of the sensitivity list of a concurrent assignment or a
    `process (all)`, so the array keeps its first value.
    """
    code = _PROCESS.sub(lambda m: m[0] if m[1].strip() == "all" else "", code_of(text))
    for bracket in re.finditer(_NESTED, code) if _MATRIX_TYPE.search(code) else ():
        for element in _arguments(code, bracket.end()):
            if any(name in signals for name in _READ_NAME.findall(code[element])):
                return True
    return False


def means_more_than_its_netlist(text: str) -> bool:
    """Whether the text has a delay, or code that is hidden from synthesis."""
    return bool(re.search(r"\bafter\b", code_of(text)) or _HIDING.search(text))


def compares_with_aggregate(text: str, line: int) -> bool:
    """Whether the statement on this line compares something with a nested aggregate."""
    statement = code_of(text)[offset_of(text, line, 1) :].partition(";")[0]
    return bool(re.search(rf"(?<![<:])=\s*{_NESTED}", statement))


def vhdl_literal(value: Parameter, example: str) -> str:
    """A generic's value in VHDL. `example` is another value of its type."""
    if example.startswith('"'):
        return '"{}"'.format(str(value).replace('"', '""'))
    if example.startswith("'"):
        return "'{}'".format(str(value).strip("'")[:1])
    if not re.fullmatch(r"[-+]?[\w. ]+", str(value)):
        raise InputError(f"{printable(value)} is no value for a generic that is {example} now")
    return str(value)


def edited(text: str, edits: Iterable[Edit]) -> str:
    """The text with these edits, which must not overlap."""
    for start, end, new in sorted(edits, reverse=True):
        text = text[:start] + new + "\n" * text.count("\n", start, end) + text[end:]
    return text


def _without_comments(text: str) -> str:
    return _NOT_CODE.sub(lambda m: " " if m[1] else m[0], text).replace("\n", " ").strip()


def _arguments(code: str, start: int) -> Iterator[slice]:
    """The pieces between the commas of a list that begins at `start`, just after its bracket."""
    depth = 0
    for sign in re.compile(r"(?<!\w)'.'|\"[^\"]*\"|[(),]").finditer(code, start):
        depth += (sign[0] == "(") - (sign[0] == ")")
        if depth < 0 or (not depth and sign[0] == ","):
            yield slice(start, sign.start())
            start = sign.end()
        if depth < 0:
            return
