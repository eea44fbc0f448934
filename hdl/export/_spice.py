"""The changeover circuit as a SPICE netlist of switch contacts, wires and lamps."""

from collections.abc import Iterator

from ...model import InputError
from ..circuits._changeover import Changeover
from ._header import check_identifier, header, quoted

_USAGE = """\
*
* To throw vertex v's switch, set the source Vswitch<v> to 1. Vpolarity<v> sets the reversing
* contacts beside its lamp. The node lamp<v> is near 12 V while the lamp is lit, and draws 12 mA.
"""
# A pole's second contact sees the control voltage reversed, so exactly one of the two is closed.
_PARTS = """
.subckt pole common throw0 throw1 control
S0 common throw0 0 control closed_at_0
S1 common throw1 control 0 closed_at_1
.model closed_at_0 sw vt=-0.5 ron=1m roff=1g
.model closed_at_1 sw vt=0.5 ron=1m roff=1g
.ends

Vsupply plus 0 12
"""


def to_spice(circuit: Changeover, *, name: str = "lights_out") -> str:
    """A changeover circuit as a netlist with the title `name`, which `ngspice -b` runs as it is.

    Every switch is at 0, and the reversing contacts show the circuit's start.

    Returns:
        The netlist's text.

    Raises:
        InputError: It is another kind of circuit, or `name` is no identifier.
    """
    if not isinstance(circuit, Changeover):
        raise InputError(
            "only the changeover circuit is made of switches, so only it has a SPICE netlist: "
            "use --circuit changeover, or write Verilog"
        )
    check_identifier(name)
    blocks = "\n".join(_blocks(circuit))
    return f"{name}\n{header(circuit, '*', ports=False)}{_USAGE}{_PARTS}{blocks}\n\n.op\n.end\n"


def _blocks(circuit: Changeover) -> Iterator[str]:
    network = circuit.network
    for k, (lamp, switches, poles) in enumerate(network.blocks):
        yield f"\n* vertex {quoted(circuit.puzzle.vertices[lamp])}"
        yield f"Vswitch{lamp} switch{lamp} 0 0"
        yield f"Vpolarity{lamp} polarity{lamp} 0 {circuit.start[lamp]}"
        for pole in poles:
            nodes = " ".join(network.node(k, wire) for wire in (pole.common, *pole.throws))
            control = f"polarity{lamp}" if pole.switch is None else f"switch{switches[pole.switch]}"
            yield f"X{pole.name}_{lamp} {nodes} {control} pole"
        yield f"Rlamp{lamp} lamp{lamp} 0 1k"
