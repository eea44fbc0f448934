"""`generate --circuit console`: the exported file is played in Icarus, through its ports alone."""

import re
from pathlib import Path

import networkx
import pytest

from lights_out import boards, model
from lights_out.hdl._internal import identity, run_tool

from .test_project import ASK_IDENTITY

# A 2×3 matrix of keys, each pressed in turn with a bounce. The lamps are printed after each.
PLAY_KEYS = """
`timescale 1us / 1ns
module testbench;
  reg clk = 0, rst = 0;
  reg [5:0] closed = 0;
  wire [1:0] row;
  tri1 [2:0] column;
  wire [5:0] led;
  integer key;
  always #1 clk = !clk;
  genvar k;
  for (k = 0; k < 6; k = k + 1) assign column[k % 3] = closed[k] ? row[k / 3] : 1'bz;
  lights_out toy (.clk(clk), .rst(rst), .key_matrix_row0(row[0]), .key_matrix_row1(row[1]),
    .key_matrix_column0(column[0]), .key_matrix_column1(column[1]), .key_matrix_column2(column[2]),
    .leds_led0(led[0]), .leds_led1(led[1]), .leds_led2(led[2]),
    .leds_led3(led[3]), .leds_led4(led[4]), .leds_led5(led[5]));
  initial begin
    #30000 $display("%b", led);
    for (key = 0; key < 6; key = key + 2) begin
      repeat (5) #200 closed[key] = !closed[key];
      #30000 closed[key] = 0;
      #30000 $display("%b", led);
    end
    rst = 1;
    #10 rst = 0;
    #1000 $display("%b", led);
    $finish;
  end
endmodule
"""


def icarus(testbench):
    Path("testbench.v").write_text(testbench)
    run_tool("iverilog", ["-o", "run", "testbench.v", "toy.v"], folder=".")
    return run_tool("vvp", ["-n", "run"], folder=".").output


def export(cli, graph, options):
    result = cli("generate", graph, "--circuit", "console", *options.split(), "-o", "toy.v")
    assert result.exit_code == 0, result.stderr
    return Path("toy.v").read_text()


def test_the_exported_toy_follows_its_keys_and_its_reset(cli):
    export(cli, "grid:2x3", "--clock 500kHz --attach key-matrix,leds --without serial")
    puzzle, start = model.LightsOut(model.load_graph("grid:2x3")), [1] * 6
    presses = [{}, {0: 1}, {0: 1, 2: 1}, {0: 1, 2: 1, 4: 1}, {}]
    expected = ["".join(map(str, puzzle.apply(start, each)[::-1])) for each in presses]
    assert icarus(PLAY_KEYS).split()[:5] == expected


def test_the_exported_toy_has_a_serial_port_unasked_at_the_clock_that_was_given(cli):
    export(cli, "petersen", "--clock 4.5MHz --name game --levels")
    testbench = ASK_IDENTITY.format(name="game", clock="clk", half_cycle=500 / 4.5)
    testbench = testbench.replace("_0__io", "").replace("(clock),", "(clock), .rst(1'b0),")
    assert icarus(testbench).startswith(identity(model.LightsOut(model.load_graph("petersen"))))


def test_each_wire_is_one_port_that_the_header_explains_and_names_stay_text():
    names = ["a\nendmodule", "*/ b \\"]
    puzzle = model.LightsOut(networkx.Graph([names]))
    text = boards.toy_to_verilog(puzzle, attach=["buttons", "tm1638"])
    header, _, rest = text.partition("\nmodule lights_out (")
    ports = re.findall(r"(input|output|inout) +wire (\w+)", rest.partition(");")[0])
    assert " ".join(name for _, name in ports) == (
        "clk rst buttons_button0 buttons_button1 tm1638_stb tm1638_clk tm1638_dio "
        "serial_rx serial_tx"
    )
    assert ("inout", "tm1638_dio") in ports
    assert all(re.search(rf"// +{name} +{way} +\w", header) for way, name in ports)
    assert all(line.startswith("//") and not line.endswith("\\") for line in header.splitlines())
    assert not re.search(r"\\|\w\$", rest)


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        "--colors 3 --levels --attach buttons,key-matrix,controls,leds,led-matrix,max7219,ws2812b",
        "--attach tm1638",
        "--attach gamepad,vga",
        "--attach gamepad-pmod,hdmi",
        "--wiring-test --attach key-matrix,ws2812b",
    ],
)
def test_verilator_s_default_lint_has_nothing_to_say_of_any_part(cli, options):
    export(cli, "grid:2x4", options)
    assert "%Warning" not in run_tool("verilator", ["--lint-only", "toy.v"], folder=".").output


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--circuit console --clock 12", "give the unit"),
        ("--circuit console --clock fast", "not a frequency"),
        ("--circuit console --clock 1MHz", "3 MHz or more"),
        ("--circuit console --clock 12MHz --attach vga", "vga needs a clock"),
        ("--circuit console --attach ws2812b=pmod_0:1", "no pins to name"),
        ("--circuit console --clock-divider 2", "no clock to divide"),
        ("--circuit console --without serial --attach leds", "needs keys and a display"),
        ("--circuit console --name module", "keyword"),
        ("--circuit console --author me", "needs --board tiny_tapeout"),
        ("--circuit console -o toy.cir", "as Verilog"),
        ("--attach leds", "add --circuit console"),
        ("--clock 12MHz --board icestick -o out", "has its own name and clock"),
    ],
)
def test_options_that_make_no_toy_are_refused(cli, options, message):
    result = cli("generate", "path:3", *options.split())
    assert (result.exit_code, result.stdout, list(Path().iterdir())) == (2, "", [])
    assert message in result.stderr
