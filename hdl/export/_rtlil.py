"""RTLIL, Yosys's own format, as Amaranth writes it."""

from amaranth import Const, Fragment, Value
from amaranth.back import rtlil
from amaranth.hdl._ir import PortDirection  # its only name; pyproject.toml bounds the version
from amaranth.lib import wiring

from ..circuits._cells import CellLibrary
from ..peripherals._timebase import Timebase
from ._header import check_identifier, header


def to_rtlil(circuit: wiring.Component, *, name: str = "lights_out") -> str:
    """A circuit, or any other Amaranth component, as RTLIL whose top module is `name`.

    Returns:
        The text.

    Raises:
        InputError: `name` is no identifier.
    """
    text, _ = convert(circuit, name)
    return "\n".join(filter(None, [header(circuit, "#"), text]))


def convert(component: wiring.Component, name: str) -> tuple[str, CellLibrary]:
    """The component's modules, then one for each kind of cell in it; and those kinds."""
    check_identifier(name)
    library = CellLibrary(name)
    design = Fragment.get(component, library)
    # A peripheral shares a timebase that is made outside it. On its own, it must bring that along.
    timebase = getattr(component, "timebase", None)
    if isinstance(timebase, Timebase) and not _holds(design, timebase):
        design.add_subfragment(Fragment.get(timebase, library), "timebase")
    parts = [rtlil.convert(design, name=name, ports=ports_of(component), emit_src=False)]
    parts += library.rows
    for cell_name, cell in library.modules.items():
        text = rtlil.convert(cell.module, name=cell_name, ports=cell.ports, emit_src=False)
        parts.append(text.replace("attribute \\top 1\n", ""))
    return "".join(parts), library


def _holds(design: Fragment, part: wiring.Component) -> bool:
    """Whether the part was elaborated somewhere in the design."""
    if any(origin is part for origin in design.origins or ()):
        return True
    return any(_holds(inner, part) for inner, _, _ in design.subfragments)


def ports_of(component: wiring.Component) -> dict[str, tuple[Value, PortDirection]]:
    """Each member of the signature, named as Amaranth does: `serial__sent__valid`.

    What has no bits is no port, nor is a constant, such as the `ready` of an always ready stream.
    An output named like the domain's own ports, as a MAX7219's clock is, becomes `clk_out`.
    """
    ports = {}
    for path, member, value in component.signature.flatten(component):
        name, bits = "__".join(map(str, path)), Value.cast(value)
        if isinstance(bits, Const) or len(bits) == 0:
            continue
        if member.flow == wiring.In:
            ports[name] = bits, PortDirection.Input
        else:
            ports[f"{name}_out" if name in ("clk", "rst") else name] = bits, PortDirection.Output
    return ports
