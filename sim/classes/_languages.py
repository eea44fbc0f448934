"""Templates for a lab's starter file and its vector-driven testbench, in Verilog and in VHDL.

Both testbenches work alike. Signals that are named after the roles are wired to the design's ports.
One procedure applies a vector and checks the lamps, and the rest is a call of it for each vector.
"""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import NamedTuple

from ...model import InputError
from ..contracts._specification import Specification
from ..designs._adapter import VERILOG
from ..designs._binding import PortWire
from ..designs._source import Parameter
from ..designs._verilog import verilog_literal
from ..designs._vhdl_adapter import VHDL


class Rule(StrEnum):
    """What a vector asks of the lamps."""

    WAITS = "WAITS"  # nothing yet
    PRESSES = "PRESSES"  # they are on their way, and must not go back once they are there
    SHOWS = "SHOWS"
    DEALS = "DEALS"  # any state but the goal, from which later vectors are reckoned


class TestVector(NamedTuple):
    """Values for the roles' inputs, whole clock cycles to run, and the lamps after them."""

    inputs: Mapping[str, int]
    cycles: int
    rule: Rule
    lamps: int
    action: str


class LabPort(NamedTuple):
    """A port of the design. One with no `width` is a single wire, and not a vector."""

    name: str
    is_output: bool
    width: int | None
    remark: str = ""


class Lab(NamedTuple):
    """All that a testbench needs."""

    spec: Specification
    ports: list[LabPort]
    parameters: Mapping[str, Parameter]
    wires: list[PortWire]
    vectors: list[TestVector]


class Language(NamedTuple):
    """A language's files, the Debian package of its simulator, and the commands that run it."""

    suffix: str
    starter: Callable[[list[str], list[LabPort], Mapping[str, Parameter]], str]
    testbench: Callable[[Lab], str]
    package: str
    build: str
    run: str


ACTION_LENGTH = 60

_VERILOG_BENCH = """\
// Checks lights_out.v. The last line that it prints begins with PASS or FAIL.
`timescale 1ns / 1ps
module testbench;
  localparam WAITS = 0, PRESSES = 1, SHOWS = 2, DEALS = 3;
  localparam [{top}:0] GOAL = {goal};

{signals}

  lights_out {parameters}dut ({ports});
{connections}

  reg [{top}:0] wanted, earlier, offset = 0;
  reg [8 * {action_length} - 1:0] doing;
  reg has_counted = 0;
  integer step = 0;

  task fail(input [8 * 40 - 1:0] reason);
    begin
      $display("expected lamps %b (lamp 0 is on the right)", wanted);
      $display("actual lamps   %b", lamps);
      $display("FAIL at step %0d, %0s: %0s", step, doing, reason);
`ifdef __ICARUS__
      $finish_and_return(1);
`else
      $fatal;
`endif
      #1;
    end
  endtask

  // Set the inputs, run whole clock cycles, and check the lamps.
  task apply({arguments},
             input integer cycles, rule, input [{top}:0] expected,
             input [8 * {action_length} - 1:0] action);
    begin
      {assignments}
      step = step + 1;
      doing = action;
      wanted = expected ^ offset;
      #50;
      repeat (cycles) begin
        {cycle}
        if (lamps === wanted) has_counted = 1;
        else if (rule == PRESSES && has_counted && lamps === earlier)
          fail("a held button counts twice");
      end
      if (rule == DEALS) begin
        if (^lamps === 1'bx || lamps === GOAL) fail("the reset deals no game");
        offset = lamps ^ expected;
        wanted = lamps;
      end
      if (rule == SHOWS || rule == DEALS) begin
        if (lamps !== wanted) fail("the lamps are wrong");{won}
        earlier = lamps;
        has_counted = 0;
      end
    end
  endtask

  initial begin
    #1;
    // {columns}, cycles, rule, lamps, action
{vectors}
    $display("PASS: all %0d steps are right", step);
    $finish(0);
  end
endmodule
"""

_VHDL_BENCH = """\
-- Checks lights_out.vhd, in VHDL-2008. The last line that it prints begins with PASS or FAIL.
library ieee;
use ieee.std_logic_1164.all;
use std.textio.all;

entity testbench is
end entity;

architecture vectors of testbench is
  type rule_type is (WAITS, PRESSES, SHOWS, DEALS);
  subtype lamps_type is std_logic_vector({top} downto 0);
  constant GOAL : lamps_type := {goal};

{signals}
begin
  dut : entity work.lights_out {parameters}port map ({ports});
{connections}

  process
    variable wanted, earlier : lamps_type;
    variable offset : lamps_type := (others => '0');
    variable has_counted : boolean := false;
    variable step : natural := 0;

    -- The last line is left open, as the simulator adds words of its own when it finishes.
    procedure fail(action, reason : string) is
    begin
      write(output, "expected lamps " & to_string(wanted) & " (lamp 0 is on the right)" & LF);
      write(output, "actual lamps   " & to_string(lamps) & LF);
      write(output, "FAIL at step " & to_string(step) & ", " & action & ": " & reason & "; ");
      std.env.finish(1);
    end procedure;

    -- Set the inputs, run whole clock cycles, and check the lamps.
    procedure apply({arguments} : std_logic_vector;
                    cycles : natural; rule : rule_type; expected : lamps_type; action : string) is
    begin
      {assignments}
      step := step + 1;
      wanted := expected xor offset;
      wait for 50 ns;
      for cycle in 1 to cycles loop
        {cycle}
        if lamps = wanted then
          has_counted := true;
        elsif rule = PRESSES and has_counted and lamps = earlier then
          fail(action, "a held button counts twice");
        end if;
      end loop;
      if rule = DEALS then
        if is_x(lamps) or lamps = GOAL then fail(action, "the reset deals no game"); end if;
        offset := lamps xor expected;
        wanted := lamps;
      end if;
      if rule = SHOWS or rule = DEALS then
        if lamps /= wanted then fail(action, "the lamps are wrong"); end if;{won}
        earlier := lamps;
        has_counted := false;
      end if;
    end procedure;
  begin
    -- {columns}, cycles, rule, lamps, action
{vectors}
    write(output, "PASS: all " & to_string(step) & " steps are right; ");
    std.env.finish(0);
  end process;
end architecture;
"""

_VHDL_STARTER = """\
{task}
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity lights_out is{generics}
  port (
{ports}
  );
end entity;

architecture rtl of lights_out is
begin
  -- Your design goes here, in place of this. Avoid `case?`, whose wildcards GHDL 2.0 ignores.
{outputs}
end architecture;
"""


def _verilog_starter(task: list[str], ports: list[LabPort], given: Mapping[str, Parameter]) -> str:
    values = ", ".join(f"parameter {name} = {verilog_literal(v)}" for name, v in given.items())
    declarations = [
        f"{'output' if port.is_output else 'input '} wire {_range(port.width)}{port.name}"
        for port in ports
    ]
    lines = [
        *(f"// {line}".rstrip() for line in task),
        "`timescale 1ns / 1ps",
        f"module lights_out {f'#({values}) ' if values else ''}(",
        *_listed(declarations, ports, "  ", ",", "//"),
        ");",
        "  // Your design goes here, in place of this.",
        *(f"  assign {port.name} = 0;" for port in ports if port.is_output),
        "endmodule\n",
    ]
    return "\n".join(lines)


def _verilog_testbench(lab: Lab) -> str:
    inputs, outputs = lab.spec.inputs, lab.spec.outputs
    actuals, extras, wires = _port_signals(lab)
    signals = [f"  reg {_range(width)}{role};" for role, width in inputs.items()]
    signals += [f"  wire {_range(width)}{name};" for name, width in (outputs | extras).items()]
    values = ", ".join(f".{name}({verilog_literal(v)})" for name, v in lab.parameters.items())
    won = '\n        if (won !== (lamps == GOAL)) fail("won is wrong");'
    return _VERILOG_BENCH.format(
        **_shared_fields(lab, "{}'h{:x}"),
        action_length=ACTION_LENGTH,
        signals="\n".join(signals),
        parameters=f"#({values}) " if values else "",
        ports=", ".join(f".{name}({actual})" for name, actual in actuals.items()),
        connections="\n".join(f"  {line}" for line in VERILOG.wiring(wires, actuals)),
        arguments=", ".join(f"input {_range(n)}new_{role}" for role, n in inputs.items()),
        assignments=" ".join(f"{role} = new_{role};" for role in inputs),
        cycle="clk = 1; #50; clk = 0; #50;" if "clk" in inputs else "",
        won=won if "won" in outputs else "",
    )


def _vhdl_starter(task: list[str], ports: list[LabPort], given: Mapping[str, Parameter]) -> str:
    if any(port.name == "select" for port in ports):
        raise InputError("VHDL reserves the name select: give that role a port of another name")
    kinds = {bool: "boolean", int: "integer", float: "real", str: "string"}
    generics = "; ".join(f"{n} : {kinds[type(v)]} := {_vhdl_literal(v)}" for n, v in given.items())
    declarations = [
        f"{port.name} : {'out' if port.is_output else 'in'} {_vhdl_type(port.width)}"
        for port in ports
    ]
    return _VHDL_STARTER.format(
        task="\n".join(f"-- {line}".rstrip() for line in task),
        generics=f"\n  generic ({generics});" if generics else "",
        ports="\n".join(_listed(declarations, ports, "    ", ";", "--")),
        outputs="\n".join(f"  {p.name} <= {_vhdl_zero(p.width)};" for p in ports if p.is_output),
    )


def _vhdl_testbench(lab: Lab) -> str:
    inputs, outputs = lab.spec.inputs, lab.spec.outputs
    actuals, extras, wires = _port_signals(lab)
    signals = [
        f"  signal {VHDL.name(role)} : {_vhdl_type(width)} := {_vhdl_zero(width)};"
        for role, width in (inputs | outputs).items()
    ]
    signals += [f"  signal {name} : {_vhdl_type(width)};" for name, width in extras.items()]
    ports = [
        f"{p.name} => {VHDL.name(actuals[p.name])}{'' if p.width else '(0)'}" for p in lab.ports
    ]
    values = ", ".join(f"{name} => {_vhdl_literal(v)}" for name, v in lab.parameters.items())
    won = """\n        if won(0) /= (lamps ?= GOAL) then fail(action, "won is wrong"); end if;"""
    return _VHDL_BENCH.format(
        **_shared_fields(lab, '{}x"{:x}"'),
        signals="\n".join(signals),
        parameters=f"generic map ({values}) " if values else "",
        ports=", ".join(ports),
        connections="\n".join(f"  {line}" for line in VHDL.wiring(wires, actuals)),
        arguments=", ".join(f"new_{role}" for role in inputs),
        assignments=" ".join(f"{VHDL.name(role)} <= new_{role};" for role in inputs),
        cycle='clk <= "1"; wait for 50 ns; clk <= "0"; wait for 50 ns;' if "clk" in inputs else "",
        won=won if "won" in outputs else "",
    )


def _shared_fields(lab: Lab, number: str) -> dict[str, object]:
    """What both templates take. `number` is the format of a width and a value."""
    spec, size, calls = lab.spec, lab.spec.outputs["lamps"], []
    for inputs, cycles, rule, lamps, action in lab.vectors:
        values = ", ".join(number.format(n, inputs[role]) for role, n in spec.inputs.items())
        expected = number.format(size, lamps)
        calls.append(f'    apply({values}, {cycles}, {rule}, {expected}, "{action}");')
    return {
        "top": size - 1,
        "goal": number.format(size, spec.bus(spec.goal)),
        "columns": ", ".join(spec.inputs),
        "vectors": "\n".join(calls),
    }


def _port_signals(lab: Lab) -> tuple[dict[str, str], dict[str, int], list[PortWire]]:
    """The signal at each port, the widths of those that are no role's, and the wires to those."""
    roles = lab.spec.inputs | lab.spec.outputs
    widths = {port.name: port.width or 1 for port in lab.ports}
    actuals, wires = {name: f"dut_{name}" for name in widths}, []
    for wire in lab.wires:
        if wire.width == widths[wire.port] == roles.get(wire.role) and not wire.is_inverted:
            actuals[wire.port] = wire.role  # the port is just that role
        else:
            wires.append(wire)
    extras = {signal: widths[name] for name, signal in actuals.items() if signal not in roles}
    return actuals, extras, wires


def _listed(items: list[str], ports: list[LabPort], indent: str, gap: str, mark: str) -> list[str]:
    """A line for each port's declaration, with its remark as a comment."""
    items = [*(item + gap for item in items[:-1]), items[-1]]
    width = max(map(len, items))
    return [f"{indent}{i:{width}}  {mark} {p.remark}" for i, p in zip(items, ports, strict=True)]


def _range(width: int | None) -> str:
    return f"[{width - 1}:0] " if width else ""


def _vhdl_type(width: int | None) -> str:
    return f"std_logic_vector({width - 1} downto 0)" if width else "std_logic"


def _vhdl_zero(width: int | None) -> str:
    return "(others => '0')" if width else "'0'"


def _vhdl_literal(value: Parameter) -> str:
    if isinstance(value, str):
        return '"{}"'.format(value.replace('"', '""'))
    return f"{value:e}" if isinstance(value, float) else str(value).lower()


LANGUAGES = {
    "verilog": Language(
        suffix=".v",
        starter=_verilog_starter,
        testbench=_verilog_testbench,
        package="iverilog",
        # Verilog-2005 comes first: in SystemVerilog, Icarus leaves `always @*` unknown at time 0.
        build="iverilog -s testbench -o run *.v || iverilog -g2012 -s testbench -o run *.v",
        run="vvp -n run",
    ),
    "vhdl": Language(
        suffix=".vhd",
        starter=_vhdl_starter,
        testbench=_vhdl_testbench,
        package="ghdl",
        build="ghdl -i --std=08 -fsynopsys *.vhd && ghdl -m --std=08 -fsynopsys testbench",
        run="ghdl -r --std=08 -fsynopsys testbench",
    ),
}
