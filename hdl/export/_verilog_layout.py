"""Pretty-printing: rewrites that make Yosys's Verilog easier to read. None changes its logic."""

import re
import textwrap
from collections import Counter
from collections.abc import Sequence
from itertools import chain, count

from ._header import is_keyword

_COLUMNS = 100
_TEMPORARY = r"\b_\d+_\b"


def gather_ports(module: str, order: Sequence[str]) -> str:
    """Declare each port once, in the module's head. Those in `order` come first."""
    ports = {}

    def take(match: re.Match[str]) -> str:
        direction, name, declaration = match.groups()
        ports[name] = f"  {direction:6} {declaration}"
        return ""

    head, body = module.split(");\n", 1)
    port = r"  (input|output|inout) (?:signed )?(?:\[.*\] )?(\S+ ?);\n  ((?:wire|reg) .*);\n"
    body = re.sub(port, take, body)
    names = dict.fromkeys([name for name in order if name in ports] + list(ports))
    declarations = ",\n".join(ports[name] for name in names)
    return f"{head.partition('(')[0]} (\n{declarations}\n);\n{body}"


def plain_names(module: str) -> str:
    """Turn each escaped name of a flattened hierarchy into a plain one that nothing else has.

    `\\game.dice.register` becomes `game_dice_register`. Ports keep their names.
    """
    escaped = r"\\(\S+) "
    head = module.partition(");\n")[0]
    taken = set(re.findall(r"\w+", re.sub(escaped, "", module)))
    names = {name: f"\\{name} " for name in re.findall(escaped, head)}
    for name in re.findall(escaped, module):
        if name not in names:
            stem = "_".join(re.findall(r"[A-Za-z0-9]+", name))
            stem = stem if stem[:1].isalpha() and not is_keyword(stem) else f"net_{stem}"
            choices = chain([stem], (f"{stem}_{number}" for number in count(2)))
            names[name] = next(choice for choice in choices if choice not in taken)
            taken.add(names[name])
    return re.sub(escaped, lambda match: names[match[1]], module)


def fold_temporaries(module: str) -> str:
    """Write each numbered wire that is read once, and whole, as an expression where it is read.

    Verilog widens an expression to fit its context, so every operator's operands must be of equal
    widths already. A signed expression depends on its context even then, and keeps its wire.
    """
    mentions = Counter(re.findall(_TEMPORARY, module))
    sliced = set(re.findall(rf"({_TEMPORARY})\[", module))
    clocks = set(re.findall(rf"edge ({_TEMPORARY})", module))
    signed = {"$signed", *re.findall(r" signed (?:\[.*\] )?(\w+)", module)}
    formulas = {
        wire: formula
        for wire, formula in re.findall(rf"^  assign ({_TEMPORARY}) = (.*);$", module, re.M)
        if mentions[wire] == 3  # declared, assigned and read
        and wire not in sliced | clocks | signed
        and signed.isdisjoint(re.findall(r"\$?\b\w+\b(?!\[)", formula))
    }

    def expand(match: re.Match[str]) -> str:
        if match[0] not in formulas:
            return match[0]
        formula = formulas[match[0]]
        bare = formula.startswith("~") or match.string.endswith(("= ", ": "), 0, match.start())
        bare &= formula.startswith("~") or match.string[match.end() :][:1] in ";"
        formula = re.sub(_TEMPORARY, expand, formula)
        return formula if bare else f"({formula})"

    own_line = re.compile(rf"^  (?:wire (?:\[.*\] )?|assign )({_TEMPORARY}).*\n", re.M)
    module = own_line.sub(lambda match: "" if match[1] in formulas else match[0], module)
    return re.sub(r"(~|(?:= |\()\|) ", r"\1", re.sub(_TEMPORARY, expand, module))


def settle_gate(module: str) -> str:
    """Work out a gate that is a clock in a process, which runs once all its inputs have changed.

    Icarus updates an assignment for one input at a time, so a button that is released just as
    another is pressed would make a pulse there, and advance the lamp.
    """
    return module.replace("wire gate;\n  assign gate =", "reg gate;\n  always @* gate =")


def pack_instances(module: str, labels: Sequence[str]) -> str:
    """Put each cell's connections side by side, under its vertex's label."""

    def pack(match: re.Match[str]) -> str:
        kind, index, connections = match.groups()
        return (
            f"\n  // {labels[int(index)]}\n"
            f"  {kind} cell_{index} (\n    {' '.join(connections.split())}\n  );\n"
        )

    return re.sub(r"^  (\w+) cell_(\d+) \(\n(.*?)\n  \);\n", pack, module, flags=re.M | re.S)


def waive_widths(module: str) -> str:
    """Tell Verilator that the narrow operands of the module's assignments are meant."""
    pragma = "  // verilator lint_{} WIDTH\n".format
    assignments = r"(?:^  assign .*\n)+"
    return re.sub(assignments, rf"{pragma('off')}\g<0>{pragma('on')}", module, flags=re.M)


def wrap(module: str) -> str:
    """Break long lines of code at spaces."""
    wrapper = textwrap.TextWrapper(
        _COLUMNS, subsequent_indent=" " * 4, break_long_words=False, break_on_hyphens=False
    )
    too_long = rf'^(?!\s*//)[^"\n]{{{_COLUMNS + 1},}}$'
    return re.sub(too_long, lambda match: wrapper.fill(match[0]), module, flags=re.M)
