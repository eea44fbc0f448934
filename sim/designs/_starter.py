"""The starter interface file: a guess at each role, from the ports' names and widths."""

import json
import re
from typing import NamedTuple

from ...hdl._internal import Circuit, lamp_width
from ...model._internal import counted, printable
from ..contracts._contracts import OUTPUT_ROLES, roles_of
from ..contracts._specification import address_counts, board_shape
from ._binding import role_widths
from ._interface import VERSION, spelled
from ._source import DesignPort, Elaboration, ModuleHead
from ._vendor_cells import CELLS

# What the ports in each role are often called.
_USUAL_NAMES = {
    "clk": "clk|clock",
    "rst": "rst|reset|clear|clr",
    "lamps": "lamp|led|light|board|grid|field|cell|matrix|state|^q$|out",
    "lamp_rows": "^(?!key|kp).*row|row|scan|cathode",
    "lamp_columns": "col|anode|led|lamp|seg",
    "key_rows": "key.*row|row.*key|kp|scan|row",
    "key_columns": "col|sense|key|kp",
    "won": "won|win|done|solved|victory",
    "moves": "^(num_?|n_)?(moves?|presses|count|score)(_?(count|cnt))?(_o|_out)?$",
    "load": "load|^ld",
    "state": "state|data|pattern|init|board|seed",
    "up": "(^|_|btn|key)(up?|north)(_|$)",
    "down": "down|(^|_|btn|key)(dn?|south)(_|$)",
    "left": "left|(^|_|btn|key)(l|west)(_|$)",
    "right": "right|(^|_|btn|key)(r|east)(_|$)",
    "select": "sel|enter|toggle|flip|fire|press|cent|mid|(^|_|btn|key)(c|ok)(_|$)",
    "row": "row|^[ry]$",
    "column": "col|^[cx]$",
    "press_valid": "valid|strobe|press|push|enter|toggle|flip|fire|^go$|^en$|btn_?c|btn|button|key",
    "press": "press|index|idx|sel|pos|addr|cell|which|move",
    "buttons": "button|btn|key|press|push|sw|in",
    "switches": "sw|in",
    "polarity": "polarity|start|init",
}
_ACTIVE_LOW = re.compile(r"(?i:(_n|_b|_ni|rstn|resetn)$|^n_|^n(rst|reset))|^KEY$")
_BOARD_BUTTON = re.compile(r"btn|button|key|push|^pb", re.I)
_DEBOUNCER = re.compile(r"bounc|filter", re.I)
_SWITCH_BANK = re.compile(r"^(sw|switch(es)?|dip)$", re.I)
_HOLD, _SCAN_HOLD = 20, 200  # long enough for synchronisers and a shortened debouncer, or a scan


class _Guess(NamedTuple):
    """A port, or so many `bits` of it from the place `first` on."""

    port: DesignPort
    first: int = 0
    bits: int | None = None

    def __str__(self) -> str:
        port, indices = self.port, ""
        if self.bits and self.bits < port.width:
            step = 1 if port.left > port.right else -1
            low, high = (port.right + step * n for n in (self.first, self.first + self.bits - 1))
            indices = f"[{high}:{low}]" if self.bits > 1 else f"[{low}]"
        sign = "~" if _ACTIVE_LOW.search(port.name) else ""
        return sign + (port.path if port.direction == "signal" else spelled(port.name)) + indices


def starter_file(circuit: Circuit, module: ModuleHead, elaboration: Elaboration) -> str:
    """The text of the file. What could not be guessed is commented out."""
    guesses = _guesses(circuit, module, [s for s in elaboration.signals.values() if not s.fields])
    lines = [f"version = {VERSION}", "", "[ports]"]
    lines += [f"# {printable(port)}" for port in module.ports.values()]
    for role in sorted(guesses, key=lambda role: role in OUTPUT_ROLES):
        if guess := guesses[role]:
            lines.append(f"{role} = {json.dumps(str(guess))}")
        else:
            size = counted(role_widths(circuit)[role], "bit")
            lines.append(f'# {role} = ""  # {size}: a port, a slice[7:0] or a {{join, of, them}}')
    used = [guess.port for guess in guesses.values() if guess]
    if spare := [p for p in module.ports.values() if p.direction == "input" and p not in used]:
        lines += ["", "[constants]  # an input with no role is 0, unless it is given here"]
        lines += [f"# {printable(port.name)} = 1" for port in spare]
    parameters = dict.fromkeys(  # the instances of a generate loop go by their module's name
        json.dumps(f"{instance.module if '[' in path else path}.{name}") if path else name
        for path, instance in elaboration.instances.items()
        for name in instance.parameters
        if instance.module.upper() not in CELLS
    )
    if parameters:
        lines += ["", "[parameters]", *(f"# {printable(name)} =" for name in parameters)]
    debounces = any(_DEBOUNCER.search(each.module) for each in elaboration.instances.values())
    lines += ["", "[behavior]", '# start = "any"', *_behavior(circuit, guesses, debounces)]
    return "\n".join(lines)


def likeness(circuit: Circuit, module: ModuleHead) -> int:
    """How many roles the ports seem to have. The lamps count most: only a game has them."""
    found = [role for role, guess in _guesses(circuit, module, []).items() if guess]
    return len(found) + 2 * ("lamps" in found)


def _behavior(circuit: Circuit, guesses: dict[str, _Guess | None], debounces: bool) -> list[str]:
    if "clk" not in guesses:
        return []
    keys = (guesses.get(role) for role in ("press_valid", "buttons"))
    is_button = debounces or any(key and _BOARD_BUTTON.search(key.port.name) for key in keys)
    if "key_rows" in guesses:
        lines = [f"hold = {_SCAN_HOLD}  # more cycles than a whole scan, and any debouncer, take"]
    elif "select" in guesses or is_button:
        lines = [f"hold = {_HOLD}  # a finger holds a button: more cycles than any debouncer takes"]
        lines.append("# bounce = 3")
    else:
        lines = ["# hold = 1"]
    lines += ["# latency = 0", '# after_win = "freeze"']
    if "select" in guesses:
        lines.append('# cursor_edges = "wrap"')
    if counts := {r: n for r, n in address_counts(circuit.puzzle).items() if r in guesses}:
        widths = {r: guess.bits or guess.port.width for r in counts if (guess := guesses[r])}
        is_one_hot = widths == counts and min(counts.values()) > 2
        lines.append('index = "one-hot"' if is_one_hot else '# index = "from-1"')
    return lines


def _guesses(
    circuit: Circuit, module: ModuleHead, signals: list[DesignPort]
) -> dict[str, _Guess | None]:
    """Each role that the design needs or seems to have, and its port if one was found."""
    roles, ports = roles_of(circuit), list(module.ports.values())
    guesses: dict[str, _Guess | None] = {}

    def best(groups: tuple[tuple[str, ...], ...]) -> dict[str, _Guess | None]:
        taken = [guess.port for role, guess in guesses.items() if guess and role != "lamp_rows"]
        spare = [port for port in ports if port not in taken]
        possible = [group for group in groups if set(group) <= role_widths(circuit).keys()]
        tries = [_guess_group(circuit, group, spare) for group in possible]
        return max(tries, key=lambda found: (all(found.values()), sum(map(bool, found.values()))))

    first = [(role,) for role in roles.required] + [g for g in roles.optional if "rst" in g]
    for group in first:
        guesses |= best((group,))
    guesses |= best(roles.displays)
    if not all(guesses.get(role, True) for role in ("lamps", "lamp_rows", "lamp_columns")):
        guesses = {role: guess for role, guess in guesses.items() if not role.startswith("lamp")}
        guesses |= _guess_group(circuit, ("lamps",), signals)
    for group in [*roles.optional, *((role,) for role in roles.listed_only)]:
        if "rst" not in group and all((found := best((group,))).values()):
            guesses |= found
    guesses |= best(roles.presses)
    if "rst" in guesses and not guesses["rst"]:
        guesses["rst"] = _spare_button(ports, [guess for guess in guesses.values() if guess])
    return {role: guess for role, guess in guesses.items() if guess or role != "rst"}


def _guess_group(
    circuit: Circuit, group: tuple[str, ...], ports: list[DesignPort]
) -> dict[str, _Guess | None]:
    found: dict[str, _Guess | None] = {}
    for role in group:
        taken = [guess.port for guess in found.values() if guess]
        found[role] = _guess(circuit, role, [port for port in ports if port not in taken])
    inputs = [port for port in ports if port.direction == "input"]
    # On a board, a bank of switches holds the index, and a button of a bank of them enters it.
    counts = {r: n for r, n in address_counts(circuit.puzzle).items() if r in group}
    banks = [port for port in inputs if _SWITCH_BANK.search(port.name)]
    if banks and not any(map(found.get, counts)):
        is_one_hot, first = banks[0].width == sum(counts.values()), 0
        for role, count in reversed(counts.items()):
            bits = count if is_one_hot else role_widths(circuit)[role]
            found[role] = _Guess(banks[0], first, bits) if first + bits <= banks[0].width else None
            first += bits
    keys = [port for port in inputs if _BOARD_BUTTON.search(port.name) and port.width > 1]
    if counts and keys and all(map(found.get, counts)) and not found["press_valid"]:
        found["press_valid"] = _Guess(keys[0], 1, 1)
    return found


def _guess(circuit: Circuit, role: str, ports: list[DesignPort]) -> _Guess | None:
    puzzle, width = circuit.puzzle, role_widths(circuit)[role]
    rows, columns = board_shape(puzzle)
    widths = {
        "key_rows": [rows],
        "key_columns": [columns],
        "lamp_rows": [rows],
        "lamp_columns": [columns * lamp_width(puzzle)],
        "moves": range(2, 33),
        **{
            index: range(width, max(count, 32) + 1)
            for index, count in address_counts(puzzle).items()
        },
    }.get(role, [width])
    directions = ("output", "signal") if role in OUTPUT_ROLES else ("input",)
    ports = [port for port in ports if port.direction in directions]
    fitting = [port for port in ports if port.width in widths]
    for pattern in f"^{role}$", *re.split(r"\|(?![^(]*\))", _USUAL_NAMES[role]):
        if named := [port for port in fitting if re.search(pattern, port.name, re.I)]:
            return _Guess(min(named, key=lambda port: port.width))
    if role in ("lamps", "buttons", "switches") and len(fitting) == 1:
        return _Guess(fitting[0])
    wider = [port for port in ports if port.width > width and port.element_width == 1]
    leds = [port for port in wider if role == "lamps" and re.match("led", port.name, re.I)]
    return _Guess(leds[0], 0, width) if leds else None


def _spare_button(ports: list[DesignPort], taken: list[_Guess]) -> _Guess | None:
    """A board has no pin called reset, so the one button that is left over is taken for it."""
    if banks := [g.port for g in taken if g.bits == 1 and _BOARD_BUTTON.search(g.port.name)]:
        return _Guess(banks[0], 0, 1)
    spare = [
        port
        for port in ports
        if (port.direction, port.width) == ("input", 1) and _BOARD_BUTTON.search(port.name)
        if port not in [guess.port for guess in taken]
    ]
    return _Guess(spare[0]) if len(spare) == 1 else None
