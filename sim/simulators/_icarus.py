"""Icarus Verilog, an event-driven simulator, with a testbench that reads the frames from a file."""

from ...hdl._internal import Finished, Tool
from ._program import BENCH, BenchTemplate, ProgramSimulation

# The bench comes first, so its timescale holds for files that have none.
_TEXT = """\
`timescale 1ns/1ps
module $bench;
$inputs
$outputs
  $design dut ($connections);
  initial begin : play
    integer frames, outputs, input_number, status, cycles, changes;
    reg [$top_lamp:0] last;
    if ($test$plusargs("record")) begin $dumpfile("$waves_file"); $dumpvars(0, $bench); end
    frames = $fopen("$frames_file", "r");
    outputs = $fopen("$outputs_file", "w");
    #0;  // the design's processes must be waiting when the first inputs come
    while ($fscanf(frames, "%d", input_number) == 1)
      case (input_number)
        0: begin
          status = $fscanf(frames, "%d", cycles);
          #$frame_ns;
$clocking
$writes
          $fwrite(outputs, "\\n");
          $fflush(outputs);
        end
$reads
      endcase
    $finish;
  end
endmodule
"""
_CLOCKING = """\
          last = lamps;
          changes = 0;
          repeat (cycles) begin
            clk = 1; #$frame_ns clk = 0; #$frame_ns;
            if (lamps !== last && changes < $most_changes) begin
              $fwrite(outputs, "b%b ", lamps);
              last = lamps;
              changes = changes + 1;
            end
          end"""
_BENCH = BenchTemplate(
    _TEXT,
    inputs="reg [$top:0] $name;",
    outputs="wire [$top:0] $name;",
    reads='$number: status = $fscanf(frames, "%h", $name);',
    writes="""if (^$name === 1'bx) $fwrite(outputs, "b%b ", $name);
      else $fwrite(outputs, "h%h ", $name);""",
    clocking=_CLOCKING,
)


class IcarusSimulation(ProgramSimulation):
    """The Verilog as it is written, with its delays and its unknown values."""

    title, tool, is_event_driven = "Icarus", "iverilog", True

    def _build(self) -> None:
        Tool("iverilog").require()
        sources = [self.workspace.write("bench.v", self._filled(_BENCH)), *self.design.verilog]

        def read(system_verilog: bool) -> Finished:
            # Icarus's own extra types would make a keyword of `logic`.
            language = ["-g2012"] if system_verilog else ["-g2005", "-gno-xtypes"]
            arguments = [*language, "-s", BENCH, "-I.", "-o", "bench.vvp", *sources]
            return self.workspace.run("iverilog", arguments, title=self.title)

        self.design.read_with(self.title, read)

    def _command(self, record: bool) -> list[str]:
        # With -n, `$stop` ends the simulation. With -none, the design's own `$dumpvars` is idle.
        return ["vvp", "-n", "bench.vvp", *(["-vcd", "+record"] if record else ["-none"])]
