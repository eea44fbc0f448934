"""What an exported circuit says of itself: its module's name, and the comment at its top."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from ...model import InputError
from ..circuits._circuit import Circuit, ModulePort, lamp_width, module_ports

if TYPE_CHECKING:
    from ..duels._duel_circuit import DuelCircuit


_MAX_LENGTH = 80  # with a cell's suffix, within the 127 characters that Verilator keeps

# IEEE 1800-2017, annex B, which includes Verilog's; then those that Icarus adds.
_KEYWORDS = """
    accept_on alias always always_comb always_ff always_latch and assert assign assume automatic
    before begin bind bins binsof bit break buf bufif0 bufif1 byte case casex casez cell chandle
    checker class clocking cmos config const constraint context continue cover covergroup
    coverpoint cross deassign default defparam design disable dist do edge else end endcase
    endchecker endclass endclocking endconfig endfunction endgenerate endgroup endinterface
    endmodule endpackage endprimitive endprogram endproperty endsequence endspecify endtable
    endtask enum event eventually expect export extends extern final first_match for force foreach
    forever fork forkjoin function generate genvar global highz0 highz1 if iff ifnone ignore_bins
    illegal_bins implements implies import incdir include initial inout input inside instance int
    integer interconnect interface intersect join join_any join_none large let liblist library
    local localparam logic longint macromodule matches medium modport module nand negedge nettype
    new nexttime nmos nor noshowcancelled not notif0 notif1 null or output package packed parameter
    pmos posedge primitive priority program property protected pull0 pull1 pulldown pullup
    pulsestyle_ondetect pulsestyle_onevent pure rand randc randcase randsequence rcmos real
    realtime ref reg reject_on release repeat restrict return rnmos rpmos rtran rtranif0 rtranif1
    s_always s_eventually s_nexttime s_until s_until_with scalared sequence shortint shortreal
    showcancelled signed small soft solve specify specparam static string strong strong0 strong1
    struct super supply0 supply1 sync_accept_on sync_reject_on table tagged task this throughout
    time timeprecision timeunit tran tranif0 tranif1 tri tri0 tri1 triand trior trireg type typedef
    union unique unique0 unsigned until until_with untyped use uwire var vectored virtual void wait
    wait_order wand weak weak0 weak1 while wildcard wire with within wor xnor xor
    bool wone wreal
"""


def is_keyword(name: str) -> bool:
    """Whether Verilog or SystemVerilog reserves the name."""
    return name in _KEYWORDS.split()


def check_identifier(name: str) -> None:
    """Refuse a name that some tool would read as anything but a name."""
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name) or len(name) > _MAX_LENGTH:
        raise InputError(
            f"{name[: 2 * _MAX_LENGTH]!r} cannot name a module: use at most {_MAX_LENGTH} ASCII "
            "letters, digits and underscores, and do not begin with a digit"
        )
    if is_keyword(name):
        raise InputError(f"{name!r} cannot name a module: it is a Verilog keyword")


_MEANINGS = {
    "clk": "the lamps change on its rising edge",
    "rst": "return to the start; synchronous, active high, wins over load",
    "press": "the index of a vertex; an index past the end does nothing",
    "press_valid": "press that vertex's button",
    "load": "copy state to the lamps; wins over a press",
    "state": "laid out like lamps",
    "buttons": "bit v is high while vertex v's button is held",
    "switches": "bit v is vertex v's switch; a press throws it the other way",
    "polarity": "the lamps while every switch is at 0: the starting state",
}
_DUEL_MEANINGS = {
    "clk": "everything changes on its rising edge",
    "rst": "return to the start; synchronous, active high",
    "vertex": "the index of the vertex to play",
    "take": "how many tokens to take from it",
    "play": "make that move, at an edge at which ready is high",
    "restart": "return to the start, likewise; wins over play",
    "hold": "the computer waits while this is high",
    "ready": "low while the computer is to move",
    "lamps": "bit v is high if vertex v is lit, or has a token",
    "legal": "bit v is high if vertex v can be played",
    "turn": "who is to move: 0 is you, and 1 the opponent",
    "over": "no move is left",
    "winner": "then, who has won",
    "moves": "how many both players have made",
    "last_vertex": "the vertex of the latest move",
    "last_take": "its number of tokens",
    "last_valid": "there has been a move",
    "refused": "the latest move on offer was illegal, and changed nothing else",
}


def header(component: object, marker: str, *, ports: bool = True) -> str:
    """Comment lines that begin with `marker`, for a circuit or for a duel with no serial port.

    Any other component has none.
    """
    if isinstance(component, Circuit):
        return _comment(marker, _about_circuit(component, ports=ports))
    from ..duels._duel_circuit import DuelCircuit  # only now, since it would slow a circuit down

    if isinstance(component, DuelCircuit) and "serial" not in component.signature.members:
        return _comment(marker, _about_duel(component))
    return ""


def _comment(marker: str, lines: Iterable[str]) -> str:
    return "".join(f"{marker} {line}".rstrip() + "\n" for line in lines)


def _about_circuit(circuit: Circuit, *, ports: bool) -> list[str]:
    puzzle, width = circuit.puzzle, lamp_width(circuit.puzzle)
    lamps = "bit v is" if width == 1 else f"bits [{width}*v +: {width}] are"
    meanings = _MEANINGS | {"lamps": f"{lamps} vertex v's lamp"}
    broken = set(puzzle.broken)
    names = [f"{quoted(v)} (broken)" if v in broken else quoted(v) for v in puzzle.vertices]
    return [
        f"Lights Out, {circuit.kind} circuit. Generated by lights-out-hdl.",
        f"Puzzle: {quoted(puzzle.name)}",
        *(_port_table(circuit.verilog_ports, meanings) if ports else []),
        *_vertex_table(circuit.start, names),
    ]


def _about_duel(circuit: DuelCircuit) -> list[str]:
    duel, ports = circuit.duel, module_ports(circuit.signature.members, is_clocked=True)
    piles = f"bits [{duel.pile_width}*v +: {duel.pile_width}] are vertex v's pile"
    return [
        f"{duel.title} circuit. Generated by lights-out-hdl.",
        f"Duel: {quoted(duel.name)}",
        f"{('You move', 'The opponent moves')[duel.first]} first, "
        f"and whoever moves last {'loses' if duel.misere else 'wins'}.",
        *_port_table(ports, _DUEL_MEANINGS | {"tokens": piles}),
        *_vertex_table(duel.start, map(quoted, duel.graph.vertices)),
    ]


def quoted(name: object) -> str:
    """A user's text for a comment: on one line, and in quotes unless it is a number.

    The quotes keep a name from ending its line with a backslash, or reading as a tool's directive.
    """
    return str(name) if isinstance(name, int) else repr(str(name))


def _port_table(ports: Mapping[str, ModulePort], meanings: Mapping[str, str]) -> list[str]:
    rows = [
        (direction, f"{name}[{bits - 1}:0]" if bits > 1 else name, meanings.get(name, ""))
        for name, (direction, bits) in ports.items()
    ]
    return _table("Ports:", rows)


def _vertex_table(start: Iterable[int], names: Iterable[str]) -> list[str]:
    vertices = enumerate(zip(start, names, strict=True))
    rows = [(str(index), str(value), name) for index, (value, name) in vertices]
    return _table("Vertices, in order:", [("index", "start", "name"), *rows])


def _table(title: str, rows: Sequence[tuple[str, str, str]]) -> list[str]:
    first, second = (max(len(row[column]) for row in rows) for column in (0, 1))
    return ["", title, *(f"  {a:{first}}  {b:{second}}  {c}" for a, b, c in rows)]
