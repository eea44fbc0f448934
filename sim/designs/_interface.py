"""The interface file: which of a design's ports plays which role, and how it behaves.

It is TOML, and names ports as Verilog would: `ui_in[3:0]`, `~rst_n`, `{uio_out[0], uo_out}`.
"""

import math
import os
import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from numbers import Integral
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from ...model import InputError
from ...model._internal import decoded, printable, unknown
from ..contracts._specification import Behavior
from ._source import Parameter

_NAME = r"[A-Za-z_][A-Za-z0-9_$]*"
_PATH = rf"(?:{_NAME}(?:\[[0-9]{{1,9}}\])*\.)*{_NAME}"  # with dots, it leads into instances
_TOKEN = re.compile(
    rf"""\s*(?:
        (?P<sign>[~!{{}},])
      | (?:(?P<name>{_PATH}) | \\(?P<escaped>[!-~]+))
        (?:\s*\[\s*(?P<left>-?[0-9]{{1,9}})\s*(?::\s*(?P<right>-?[0-9]{{1,9}})\s*)?\])?
    )""",
    re.VERBOSE,
)
_QUOTED = 30  # characters of what could not be read


class Piece(NamedTuple):
    """A port or a signal inside the design, or its `indices` from left to right."""

    port: str
    indices: tuple[int, int] | None = None
    is_inverted: bool = False


def parse_expression(text: str) -> list[Piece]:
    """The pieces that are joined, with the highest first, as in Verilog."""
    text = text.rstrip()
    pieces: list[Piece] = []
    open_joins = [False]  # whether the whole, and each join that is open, is inverted
    is_inverted, needs_port, at = False, True, 0
    while token := _TOKEN.match(text, at):
        sign, is_joined = token["sign"], len(open_joins) > 1
        if needs_port and sign in ("~", "!"):
            is_inverted = not is_inverted
        elif needs_port and sign == "{":
            open_joins.append(is_inverted)
        elif needs_port and not sign:
            left, right = token["left"], token["right"] or token["left"]
            indices = (int(left), int(right)) if left else None
            pieces.append(Piece(token["name"] or token["escaped"], indices, is_inverted))
            needs_port = False
        elif not needs_port and is_joined and sign == ",":
            is_inverted, needs_port = open_joins[-1], True
        elif not needs_port and is_joined and sign == "}":
            open_joins.pop()
        else:
            break
        at = token.end()
    if at < len(text):
        problem = f"cannot read {text[at:].lstrip()[:_QUOTED]!r}"
    elif needs_port or len(open_joins) > 1:
        problem = "a port is missing" if needs_port else "a } is missing"
    else:
        return pieces
    raise InputError(f"{problem}: write a port, port[7:0], ~port, or a join such as {{high, low}}")


def spelled(port: str) -> str:
    """A port's name as an expression."""
    return port if re.fullmatch(_NAME, port) else f"\\{port} "


InterfaceLike: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]

VERSION = 1
MAX_CYCLES = 50_000_000  # for each time under [behavior]: every press is simulated for that long
_MAX_BYTES = 2**20
_MAX_PARAMETER_BITS = 8192
_CHOICES = {  # the first of each is the default
    "after_win": ("play", "freeze", "deal"),
    "cursor_edges": ("stop", "wrap"),
    "index": ("from-0", "from-1", "one-hot"),
}
_BEHAVIOR = ("start", "setup", "bounce", "hold", "latency", "check_past_the_end", *_CHOICES)
_TABLES = ("ports", "constants", "parameters", "behavior")


@dataclass(frozen=True, kw_only=True, eq=False)
class Interface(Behavior):
    """An interface file, checked as far as that can be without the design.

    `constants` holds each key's pieces and its value. `start` is "any", the text of a state, or
    None for the circuit's start.
    """

    name: str
    ports: dict[str, list[Piece]] = field(default_factory=dict)
    constants: dict[str, tuple[list[Piece], int]] = field(default_factory=dict)
    parameters: dict[str, Parameter] = field(default_factory=dict)
    start: str | None = None
    check_past_the_end: bool | None = None

    @property
    def named_ports(self) -> set[str]:
        """The design's ports that the file mentions."""
        constants = (pieces for pieces, _ in self.constants.values())
        return {piece.port for pieces in (*self.ports.values(), *constants) for piece in pieces}


def read_interface(source: InterfaceLike, roles: Collection[str]) -> Interface:
    """Read a file or a mapping, for a design that may have ports in these roles."""
    if not isinstance(source, str | os.PathLike | Mapping):
        raise TypeError(f"an interface is a path or a mapping, not {type(source).__name__}")
    name = "the interface" if isinstance(source, Mapping) else printable(source)
    with blaming(name):
        content = source if isinstance(source, Mapping) else _load(Path(source))
        version = content.get("version", VERSION)
        if version != VERSION or isinstance(version, bool):
            raise InputError(f"this program reads version = {VERSION}, not {_shown(version)}")
        homes = dict.fromkeys(roles, "ports") | dict.fromkeys(_BEHAVIOR, "behavior")
        _check_keys(content, "key", ("version", *_TABLES), homes)
        ports, constants, parameters, behavior = (_table(content, key) for key in _TABLES)
        _check_keys(ports, "role", roles, homes)
        _check_keys(behavior, "behavior", _BEHAVIOR, homes)
        hold, bounce = _cycles(behavior, "hold", 1, least=1), _cycles(behavior, "bounce", 0)
        if bounce >= hold:
            raise InputError(
                f"[behavior] a bounce of {bounce:,} cycles would be a press: give a longer hold"
            )
        return Interface(
            name=name,
            ports={role: _ports(role, value) for role, value in ports.items()},
            constants={key: _constant(key, value) for key, value in constants.items()},
            parameters={key: _parameter(key, value) for key, value in _dotted(parameters)},
            start=_typed(behavior, "start", str, 'text in quotes: "any", or a state such as "off"'),
            setup=_cycles(behavior, "setup", hold if hold > 1 else 0),
            bounce=bounce,
            hold=hold,
            latency=_cycles(behavior, "latency", 0),
            check_past_the_end=_typed(behavior, "check_past_the_end", bool, "true or false"),
            **{key: _choice(behavior, key) for key in _CHOICES},
        )


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Put `place` before the message of an InputError."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _load(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise InputError(error.strerror) from None
    if len(data) > _MAX_BYTES:
        raise InputError(f"an interface file has at most {_MAX_BYTES:,} bytes")
    try:  # text that is copied from a handout may have no-break spaces
        return tomllib.loads(decoded(data, str(path), None, "replace").replace("\xa0", " "))
    except RecursionError:
        raise InputError("its brackets are nested too deeply") from None
    except ValueError as error:
        raise InputError(f'not TOML: {error}. Ports go in quotes, as in rst = "~rst_n"') from None


def _table(content: Mapping[str, Any], key: str) -> Mapping[str, Any]:
    table = content.get(key, {})
    if not isinstance(table, Mapping) or not all(isinstance(name, str) for name in table):
        raise InputError(f"{key} must be a table: a line [{key}], and then lines of name = value")
    return table


def _check_keys(
    table: Mapping[str, Any], kind: str, known: Collection[str], homes: Mapping[str, str]
) -> None:
    for key in table:
        if key in homes and key not in known:
            raise InputError(f"{key} belongs under [{homes[key]}]")
        if key not in known:
            raise unknown(kind, key, known)


def _ports(role: str, value: object) -> list[Piece]:
    with blaming(f"[ports] {role}"):
        if not isinstance(value, str):
            raise InputError('give the ports in quotes, as in "led" or "{high, low}"')
        return parse_expression(value)


def _constant(key: str, value: object) -> tuple[list[Piece], int]:
    with blaming(f"[constants] {printable(key)}"):
        if not isinstance(value, Integral) or value < 0:
            raise InputError(f"give a whole number, such as 1, 0b101 or 0xff, not {_shown(value)}")
        return parse_expression(key), int(value)


def _dotted(table: Mapping[str, Any]) -> Iterator[tuple[str, object]]:
    """Without quotes, TOML takes `debouncer.N = 3` for a table in a table."""
    waiting = list(table.items())
    for key, value in waiting:
        if isinstance(value, Mapping):
            waiting += [(f"{key}.{inner}", each) for inner, each in value.items()]
        else:
            yield key, value


def _parameter(key: str, value: object) -> Parameter:
    with blaming(f"[parameters] {printable(key)}"):
        if not re.fullmatch(_PATH, key):
            raise InputError("this is not a parameter's name")
        if isinstance(value, bool) or (isinstance(value, float) and math.isfinite(value)):
            return value
        if isinstance(value, str) and value.isprintable() and len(value) <= _MAX_PARAMETER_BITS:
            return value
        if isinstance(value, Integral) and int(value).bit_length() <= _MAX_PARAMETER_BITS:
            return int(value)
        raise InputError(f"give a number, true, false or one line of text, not {_shown(value)}")


def _typed(behavior: Mapping[str, Any], key: str, kind: type, wanted: str) -> Any:
    value = behavior.get(key)
    if value is not None and not isinstance(value, kind):
        raise InputError(f"[behavior] {key} must be {wanted}, not {_shown(value)}")
    return value


def _choice(behavior: Mapping[str, Any], key: str) -> Any:
    choices = _CHOICES[key]
    text = _typed(behavior, key, str, f'text in quotes, such as "{choices[1]}"')
    choice = choices[0] if text is None else text.strip().lower().replace("_", "-")
    if choice not in choices:
        raise unknown(key, text, choices)
    return choice


def _cycles(behavior: Mapping[str, Any], key: str, default: int, *, least: int = 0) -> int:
    value = behavior.get(key, default)
    if not isinstance(value, Integral) or isinstance(value, bool) or value < least:
        raise InputError(
            f"[behavior] {key} must be a whole number of clock cycles with no quotes, "
            f"{least} or more, not {_shown(value)}"
        )
    if int(value) > MAX_CYCLES:
        raise InputError(
            f"[behavior] {key} can be at most {MAX_CYCLES:,} cycles: "
            "shorten the design's delays under [parameters]"
        )
    return int(value)


def _shown(value: object) -> str:
    """A wrong value in a few characters."""
    if isinstance(value, int) and value.bit_length() > 64:
        return "a number that large"
    return repr(value)[:40] if isinstance(value, str | int | float) else f"a {type(value).__name__}"
