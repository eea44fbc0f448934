"""The adapter in VHDL, so that GHDL's simulator can run someone's design as it is written.

It does what the Verilog adapter does. Each port's bits lie in a flat signal of a package, and are
associated element by element, so the adapter never needs the name of the port's type. GHDL 2.0 has
no external names, so an inner signal gets there by a probe, added to a copy of its architecture.
"""

from collections import defaultdict

from ...model import InputError
from ..contracts._contracts import OUTPUT_ROLES
from ..contracts._controls import Frame
from ..contracts._specification import Specification
from ._adapter import ADAPTER, Dialect
from ._binding import PortMap
from ._source import DesignPort
from ._vhdl import VhdlSource
from ._vhdl_text import Edit, edited, end_of_unit, vhdl_literal

_WIRES = "work.lights_out_wires"
_ADAPTER = """\
library ieee; use ieee.std_logic_1164.all; use ieee.numeric_std.all;
package lights_out_wires is
  {wires}
  function bits(x : std_ulogic; n : natural) return std_logic_vector;
  function bits(x : integer; n : natural) return std_logic_vector;
  function number(x : std_logic_vector) return natural;
end;
package body lights_out_wires is
  function bits(x : std_ulogic; n : natural) return std_logic_vector is
    begin return (0 => to_x01z(x)); end;
  function bits(x : integer; n : natural) return std_logic_vector is
    begin return std_logic_vector(resize(unsigned(to_signed(x, 32)), n)); end;
  function number(x : std_logic_vector) return natural is
    begin return to_integer(resize(unsigned(x), 31)); end;
end;

library ieee; use ieee.std_logic_1164.all; use work.lights_out_wires.all; {uses}
entity {adapter} is port ({ports}); end;
architecture wiring of {adapter} is
  {declarations}
begin
  {statements}
  dut : entity work.{top} {generics} port map ({associations});
end;
"""
_DISPLAY = """display : process (clk)
    variable last_rows, seen : std_logic_vector({rows} downto 0) := (others => '0');
    variable last_columns, glow : std_logic_vector({columns} downto 0) := (others => '0');
    variable shown : std_logic_vector(lamps'range) := (others => '0');
    variable is_brief : boolean := false;
  begin
    if rising_edge(clk(0)) then
      if lamp_rows({rows} downto 0) = last_rows then
        glow := glow or (lamp_columns and last_columns);
      else
        if is_brief then glow := last_columns; end if;
        {commits}
        glow := (others => '0');
      end if;
      is_brief := lamp_rows({rows} downto 0) /= last_rows;
      last_rows := lamp_rows({rows} downto 0);
      last_columns := lamp_columns;
      {reset}
    end if;
    lamps <= shown;
    scanned <= bits(boolean'pos(seen = (seen'range => '1')), 1);
  end process;"""
VHDL = Dialect(
    assignment="{} <= {};",
    inverse="not ",
    bits="{}({} downto {})",
    constant='"{digits}"',
    column="key_columns({}) <= '1' when false{} else '0';",
    key=" or (buttons({button}) = '1' and key_rows({row}) = '1')",
    display=_DISPLAY,
    commit="if last_rows({row}) = '1' then "
    "seen({row}) := '1'; shown({high} downto {low}) := glow({top} downto 0); end if;",
    reset="""if rst = "1" then seen := (others => '0'); end if;""",
    renamed={"select": "select_key"},
)


def write_vhdl_adapter(
    spec: Specification, source: VhdlSource, binding: PortMap, first: Frame
) -> list[str]:
    """Write the entity `ADAPTER`, and return the names of all the files that it needs.

    Every input starts as in the frame `first`, so that power-up shows the design no edge.
    """
    used = set(map(_record_of, binding.used_ports().values()))  # all its fields are joined, or none
    ports = {name: port for name, port in binding.module.ports.items() if _record_of(port) in used}
    signals = {name: f"port{number}" for number, name in enumerate(ports)}
    roles, starts = binding.roles, _starts(binding, first)
    played = {bit[:2] for role in roles if role not in OUTPUT_ROLES for bit in roles[role]}
    hidden = [role for role in roles if role not in spec.inputs | spec.outputs]
    declarations = [_signal(role, "0" * len(roles[role])) for role in hidden]
    statements = [*VHDL.wiring(binding.wires(), signals), *VHDL.matrices(spec, binding)]
    associations = []
    for name, port in ports.items():
        for subscript, places, kind in port.elements() if port.direction != "signal" else ():
            flat = VHDL.bits.format(signals[name], places[-1], places[0])
            actual = f"{signals[name]}({places[0]})"
            if kind != "std_ulogic":
                actual = f"element{len(declarations)}"
                start = starts.get(name, "")[places.start : places.stop]
                declarations.append(f"signal {actual} : {kind}{_initial(kind, start)};")
                if name not in starts:
                    statements.append(f"{flat} <= bits({_plain(kind, actual)}, {len(places)});")
                elif any((name, place) in played for place in places):
                    statements.append(f"{actual} <= {_typed(kind, f'number({flat})')};")
            associations.append(f"{port.path or name}{subscript} => {actual}")
    given = source.scopes[""].generics
    values = ", ".join(f"{n} => {vhdl_literal(v, given[n])}" for n, v in source.generics.items())
    text = _ADAPTER.format(
        wires="\n  ".join(
            _signal(signals[n], starts.get(n, "U" * p.width)) for n, p in ports.items()
        ),
        uses=" ".join(f"use work.{name}.all;" for name in source.packages() if values),
        adapter=ADAPTER,
        ports="; ".join(
            f"{VHDL.name(role)} : {'in' if role in spec.inputs else 'out'} "
            f"std_logic_vector({width - 1} downto 0)"
            for role, width in (spec.inputs | spec.outputs).items()
        ),
        declarations="\n  ".join(declarations),
        statements="\n  ".join(statements),
        top=binding.module.name,
        generics=f"generic map ({values})" if values else "",
        associations=", ".join(associations),
    )
    probes = {signals[name]: port for name, port in ports.items() if port.direction == "signal"}
    return [*_with_probes(source, probes), source.workspace.write("adapter.vhd", text)]


def _with_probes(source: VhdlSource, probes: dict[str, DesignPort]) -> list[str]:
    """The design's files, with copies in place of those in which a signal is probed."""
    additions: dict[str, list[Edit]] = defaultdict(list)
    for wire, signal in probes.items():
        path = max((p for p in source.scopes if not p or signal.path.startswith(f"{p}.")), key=len)
        scope, name = source.scopes[path], signal.path[len(path) :].lstrip(".")
        if sum(other.body_place == scope.body_place for other in source.scopes.values()) > 1:
            raise InputError(
                f"{signal.name} lies in {scope.entity}, which has several instances: "
                "name the signal that it drives in the entity above"
            )
        assert scope.body_place
        file, end = scope.body_place.file, end_of_unit(*source.located(scope.body_place))
        for subscript, places, kind in signal.elements():
            flat = VHDL.bits.format(f"{_WIRES}.{wire}", places[-1], places[0])
            probe = f"{flat} <= {_WIRES}.bits({_plain(kind, name + subscript)}, {len(places)}); "
            additions[file].append((end, end, probe))
    files = list(source.files)
    for file, edits in additions.items():
        text = edited(source.workspace.read(file), edits)
        (source.workspace.folder / "probed").mkdir(exist_ok=True)
        files[files.index(file)] = source.workspace.write(f"probed/{file}", text)
    return files


def _signal(name: str, start: str) -> str:
    """`start` has a letter for each bit, from the lowest on."""
    return f'signal {name} : std_logic_vector({len(start) - 1} downto 0) := "{start[::-1]}";'


def _starts(binding: PortMap, first: Frame) -> dict[str, str]:
    """For each port that is driven, a letter for each bit at power-up, from the lowest on."""
    starts: dict[str, str] = {}
    for port, place, role, shift, is_inverted, width in binding.wires():
        if role not in OUTPUT_ROLES:
            bits = (first.get(role, 0) >> (shift + n) & 1 for n in range(width))
            letters = "".join(str(bit ^ is_inverted) for bit in bits)
            old = starts.get(port, "Z" * binding.module.ports[port].width)
            starts[port] = old[:place] + letters + old[place + width :]
    return starts


def _initial(kind: str, start: str) -> str:
    """An element whose bits are all 0 starts at the left end of its type, whatever that is."""
    if not (value := int(start[::-1].replace("Z", "0") or "0", 2)) and " -" not in kind:
        return ""
    return f" := {_typed(kind, str(value))}"


def _record_of(port: DesignPort) -> str:
    """The record of which a port is a field, or else its own name."""
    return port.path.partition(".")[0] if port.path and port.direction != "signal" else port.name


def _typed(kind: str, number: str) -> str:
    """A number as an element of a port. A bit and a boolean are enumerations too."""
    return number if kind.startswith("integer ") else f"{kind}'val({number})"


def _plain(kind: str, element: str) -> str:
    """An element of a port as an argument of `bits`."""
    is_plain = kind.startswith(("integer ", "std_ulogic"))
    return element if is_plain else f"{kind}'pos({element})"
