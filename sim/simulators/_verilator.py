"""Verilator, a compiled cycle simulator, with a C++ testbench that reads the frames from a file."""

from ...hdl._internal import Finished, Tool, run_tool
from ...model._internal import report
from ._program import BENCH, BenchTemplate, ProgramSimulation

# This is C++ because Verilator's `$fscanf` stops at 8,192 bits. A port of any width lies in memory
# with its lowest byte first.
_TEXT = """\
#include <cstring>
#include <fstream>
#include <string>
#include "Vbench.h"
#if VM_TRACE
#include "verilated_vcd_c.h"
#endif

template <class Port> void read(std::istream& in, Port& port) {
    std::string hex;
    in >> hex;
    auto* bytes = reinterpret_cast<unsigned char*>(&port);
    std::memset(bytes, 0, sizeof port);
    for (size_t i = 0; i < hex.size(); i++) {
        char digit = hex[hex.size() - 1 - i];
        bytes[i / 2] |= (digit <= '9' ? digit - '0' : digit - 'a' + 10) << (i % 2 * 4);
    }
}

template <class Port> void write(std::ostream& out, const Port& port) {
    auto* bytes = reinterpret_cast<const unsigned char*>(&port);
    std::string word = "h";
    for (size_t i = 2 * sizeof port; i--;)
        word += "0123456789abcdef"[bytes[i / 2] >> (i % 2 * 4) & 15];
    out << word << ' ';
}

int main(int argc, char** argv) {
    VerilatedContext context;
    context.commandArgs(argc, argv);
    context.traceEverOn(true);
    Vbench bench{&context};
#if VM_TRACE
    VerilatedVcdC waves;
    if (*context.commandArgsPlusMatch("record")) {
        bench.trace(&waves, 99);
        waves.open("$waves_file");
    }
#endif
    auto settle = [&] {
        bench.eval();
#if VM_TRACE
        if (waves.isOpen()) waves.dump(context.time());
#endif
        context.timeInc(1000 * $frame_ns);
    };
    std::ifstream frames{"$frames_file"};
    std::ofstream outputs{"$outputs_file"};
    for (int input_number; frames >> input_number;) {
$reads
        if (input_number) continue;
        int cycles;
        frames >> cycles;
        settle();
        for (int changes = 0; cycles--;) {
            auto last = bench.lamps;
            $clocking
            if (std::memcmp(&last, &bench.lamps, sizeof last) && changes++ < $most_changes)
                write(outputs, bench.lamps);
        }
        if (context.gotFinish()) break;
$writes
        outputs << std::endl;
    }
}
"""
_MAIN = BenchTemplate(
    _TEXT,
    reads="if (input_number == $number) read(frames, bench.$name);",
    writes="write(outputs, bench.$name);",
    clocking="bench.clk = 1; settle(); bench.clk = 0; settle();",
)
_WRAPPER = BenchTemplate(  # which also takes the model's signals, for the waveform
    "module $bench ($signals);\n$inputs\n$outputs\n$design dut ($connections);\nendmodule\n",
    inputs="input wire [$top:0] $name;",
    outputs="output wire [$top:0] $name;",
)


class VerilatorSimulation(ProgramSimulation):
    """The Verilog compiled to C++, with no delays and no unknown values."""

    title, tool = "Verilator", "verilator"

    def _build(self) -> None:
        Tool("verilator").require()
        Tool("make").require()
        sources = [self.workspace.write("bench.v", self._filled(_WRAPPER)), *self.design.verilog]
        sources.append(self.workspace.write("main.cpp", self._filled(_MAIN)))

        def read(system_verilog: bool) -> Finished:
            arguments = [
                *("--default-language", "1800-2017" if system_verilog else "1364-2005"),
                *("-Wno-fatal", "-Wno-lint", "--no-timing", "--timescale-override", "1ns/1ps"),
                *("--x-assign", "unique", "--x-initial", "unique"),
                *("--cc", "--exe", "--Mdir", "built", "--prefix", "Vbench", "--top-module", BENCH),
                *(["--trace"] if self.records_waves else []),
            ]
            return self.workspace.run("verilator", [*arguments, "-I.", *sources], title=self.title)

        self.design.read_with(self.title, read)
        report("Compiling the design with Verilator.")
        # Compiling takes longer than running, unless a debouncer counts to millions.
        quickly = [] if self.spec.is_slow else ["OPT_FAST=-O0", "OPT_GLOBAL=-O0"]
        run_tool("make", ["-C", "built", "-f", "Vbench.mk", *quickly], folder=self.workspace.folder)

    def _command(self, record: bool) -> list[str]:
        program = str(self.workspace.folder / "built" / "Vbench")
        command = [program, f"+verilator+rand+reset+{self.unknown_bit}"]
        return [*command, "+record"] if record else command
