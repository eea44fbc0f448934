"""GHDL, an event-driven simulator of VHDL, with a testbench that reads the frames from a file."""

import re

from ...model import InputError
from ..contracts._contracts import controls_of
from ..designs._design import UsersDesign
from ..designs._vhdl import GhdlRefusal, VhdlSource
from ..designs._vhdl_adapter import VHDL, write_vhdl_adapter
from ..designs._vhdl_text import compares_with_aggregate
from ..designs._workspace import WAVES
from ._program import BENCH, BenchTemplate, ProgramSimulation

_TEXT = """\
library ieee; use ieee.std_logic_1164.all; use ieee.numeric_std.all; use std.textio.all;
entity $bench is end;
architecture play of $bench is
$inputs
$outputs
begin
  dut : entity work.$design port map ($ports);
  process
    file frames : text open read_mode is "$frames_file";
    file outputs : text open write_mode is "$outputs_file";
    variable request, answer : line;
    variable input_number, cycles, changes : integer;
    variable last : std_logic_vector(lamps'range);

    procedure take(signal input : out std_logic_vector) is
      variable value : unsigned(input'length + 3 downto 0) := (others => '0');
      variable digit : character;
      variable number : natural;
    begin
      read(request, digit);
      for place in request'length - 1 downto 0 loop
        read(request, digit);
        number := character'pos(digit) mod 16 + 9 * (character'pos(digit) / 64);
        value(4 * place + 3 downto 4 * place) := to_unsigned(number, 4);
      end loop;
      input <= std_logic_vector(value(input'length - 1 downto 0));
    end;

    procedure show(output : std_logic_vector) is
      constant letters : string := "xx01zx01x";
      variable word : string(1 to output'length + 2) := (1 => 'b', others => ' ');
    begin
      for place in output'range loop
        word(output'length + 1 - place) := letters(1 + std_ulogic'pos(output(place)));
      end loop;
      write(answer, word);
    end;
  begin
    while not endfile(frames) loop
      readline(frames, request);
      read(request, input_number);
      case input_number is
$reads
        when others =>
          read(request, cycles);
          wait for $frame_ns ns;
$clocking
$writes
          writeline(outputs, answer);
      end case;
    end loop;
    wait;
  end process;
end;
"""
_CLOCKING = """\
          last := lamps;
          changes := 0;
          for cycle in 1 to cycles loop
            clk <= "1"; wait for $frame_ns ns; clk <= "0"; wait for $frame_ns ns;
            if lamps /= last and changes < $most_changes then
              show(lamps);
              last := lamps;
              changes := changes + 1;
            end if;
          end loop;"""
_BOUND_CHECK = re.compile(r"bound check failure at (\S*source\d+\.vhd):(\d+)")
_SIGNAL = 'signal $name : std_logic_vector($top downto 0) := "$first";'
_BENCH = BenchTemplate(
    _TEXT, _SIGNAL, _SIGNAL, "when $number => take($name);", "show($name);", _CLOCKING
)


class GhdlSimulation(ProgramSimulation):
    """The VHDL as it is written, with its delays, its unknown values and its sensitivity lists."""

    title, tool, is_event_driven = "GHDL", "ghdl", True

    def _build(self) -> None:
        design, spec = self.design, self.spec
        if not (isinstance(design, UsersDesign) and isinstance(design.source, VhdlSource)):
            raise InputError("GHDL runs only a --dut in VHDL: choose another with --sim")
        self._source = design.source
        files = write_vhdl_adapter(spec, design.source, design.binding, controls_of(spec).pins)
        bench = self._filled(_BENCH).replace("select", VHDL.name("select"))
        try:
            self._source.run_ghdl("-i", *files, self.workspace.write("bench.vhd", bench))
            self._source.make(BENCH)
        except GhdlRefusal as error:
            raise InputError(f"GHDL cannot run {design.name}:\n{error}") from None

    def _command(self, record: bool) -> list[str]:
        options = ["--unbuffered", "--asserts=disable", "--assert-level=none"]
        waves = [f"--vcd={WAVES}"] if record else []
        return ["ghdl", "-r", *self._source.flags, BENCH, *options, *waves]

    def _check_ending(self, output: str) -> None:
        found = _BOUND_CHECK.search(output)
        if found and compares_with_aggregate(self.workspace.read(found[1]), int(found[2])):
            raise InputError(
                f"GHDL stops with a {self.workspace.with_own_names(found[0])}, as GHDL 2.0 does on "
                "a right comparison with a nested aggregate whose bounds are generics: compare "
                "with a constant of the signal's subtype instead"
            )
