"""Someone's own Verilog, in each tool that reads it."""

from functools import partial

import pytest

from lights_out import hdl, model, sim
from lights_out.sim.designs import _choice
from lights_out.sim.simulators import _program

from ..designs import PACKAGE, PATH3, WRONG, adding, after_presses, path3, puzzle_of

icarus = partial(sim.verify, simulator="icarus")
verilator = partial(sim.verify, simulator="verilator")
QUICK = [pytest.param(icarus, id="icarus"), pytest.param(sim.prove, id="yosys")]
VERILATOR = pytest.param(verilator, id="verilator", marks=pytest.mark.slow)
CHECKS = [*QUICK, VERILATOR]
SIMULATORS = [QUICK[0], VERILATOR]


@pytest.mark.parametrize("check", CHECKS)
def test_a_right_design_passes_wherever_it_lies_and_however_it_is_saved(check, tmp_path):
    folder = tmp_path / 'my $files; "é"'
    circuit, file = path3(
        folder,
        ("module mine", '\ufeff`include "inc/start.vh"\n// module old (input clk);\nmodule mine'),
        ("lit = 3'b111", "lit = `START"),
        ("output [2:0] lamps", "output reg [2:0] lamps, output won"),
        ("assign lamps = lit;", "always @* lamps = lit; nothing_lit check (lit, won);"),
        ("lit <= state", "lit <= #2 state"),
        adding("wire byte = 0;"),  # a keyword in SystemVerilog
        ("\n", "\r\n"),
        name="-a b.v",
    )
    (folder / "inc").mkdir()
    (folder / "inc" / "start.vh").write_text("`define START 3'b111\n")
    (folder / "more.v").write_text(
        "module nothing_lit (input [2:0] lamps, output yes); assign yes = !lamps; endmodule\n"
        "module bench; wire [2:0] lamps; mine dut (.lamps(lamps)); endmodule\n"
    )
    report = check(circuit, dut=[file, folder / "more.v"])
    assert report.passed
    assert report.subject.startswith("module mine in -a b.v, more.v, as the synchronous circuit")


@pytest.mark.parametrize("check", CHECKS)
def test_systemverilog_is_read_whatever_the_file_is_called(check, tmp_path):
    circuit, file = path3(tmp_path, ("reg ", "logic "), ("always", "always_ff"))
    assert check(circuit, dut=file)


@pytest.mark.parametrize("check", CHECKS)
def test_a_design_may_import_a_package(check, tmp_path):
    circuit, file = path3(tmp_path, *PACKAGE, name="mine.sv")
    assert check(circuit, dut=file)


@pytest.mark.slow
@pytest.mark.parametrize("fault", WRONG)
def test_a_wrong_design_with_a_package_is_not_proved(fault, tmp_path):
    circuit, file = path3(tmp_path, *WRONG[fault][0], *PACKAGE, name="mine.sv")
    assert sim.prove(circuit, dut=file).mismatch


@pytest.mark.parametrize("check", CHECKS)
def test_a_design_may_name_its_table_in_a_parameter_and_lie_beside_its_testbench(check, tmp_path):
    bench = "module bench; reg clk = 0; mine dut (.clk(clk)); initial #9 $finish; endmodule"
    circuit, file = path3(
        tmp_path,
        adding("initial $readmemh(FILE, effects);"),
        ("module mine", f'{bench}\nmodule mine #(parameter FILE = "effects.hex")'),
        ("  always", "  reg [2:0] effects [0:3];\n  always"),
        ("lit ^ effect", "lit ^ effects[press]"),
    )
    (tmp_path / "effects.hex").write_text("3 7 6 0\n")
    assert check(circuit, dut=file)


def test_the_waveform_is_written_although_the_design_dumps_its_own(tmp_path):
    circuit, file = path3(tmp_path, adding('initial begin $dumpfile("own.vcd"); $dumpvars; end'))
    assert icarus(circuit, dut=file, vcd=tmp_path / "waves.vcd")
    assert " lamps " in (tmp_path / "waves.vcd").read_text()


@pytest.mark.parametrize("fault", WRONG)
def test_a_wrong_design_fails_at_the_step_that_shows_it(fault, tmp_path):
    changes, action = WRONG[fault]
    circuit, file = path3(tmp_path, *changes)
    report = icarus(circuit, dut=file)
    assert not report.passed
    assert action in report.mismatch.action


@pytest.mark.slow
@pytest.mark.parametrize("start", ["3'b111", "3'b000"])
def test_verilator_sees_a_missing_initial_value(start, tmp_path):
    circuit, file = path3(tmp_path, *WRONG["no initial value"][0], ("<= 3'b111", f"<= {start}"))
    circuit = hdl.Synchronous(circuit.puzzle, start=[int(start[-1])] * 3)
    assert verilator(circuit, dut=file).mismatch.action == "power-up"


def test_gates_that_do_not_merge_overlapping_presses_are_not_the_flip_flop_circuit(tmp_path):
    circuit = hdl.FlipFlop(puzzle_of("path:3"))
    (tmp_path / "xor.v").write_text(hdl.to_verilog(circuit).replace("|buttons", "^buttons"))
    assert "still holding" in icarus(circuit, dut=tmp_path / "xor.v").mismatch.action


def test_each_wrong_port_is_named(tmp_path):
    circuit, file = path3(
        tmp_path,
        ("input rst", "input reset"),
        ("if (rst)", "if (reset)"),
        ("input [1:0] press", "input [7:0] press"),
        ("input load", "output load"),
    )
    with pytest.raises(model.InputError) as refusal:
        sim.verify(circuit, dut=file)
    assert str(refusal.value).splitlines()[1:5] == [
        "  input rst is missing",
        "  input [7:0] press must be input [1:0] press",
        "  output load must be input load",
        "  input reset is not the circuit's, so nothing would drive it",
    ]


@pytest.mark.parametrize("check", CHECKS)
def test_a_syntax_error_is_shown_at_its_own_file_and_line(check, tmp_path):
    circuit, file = path3(tmp_path, ("lit <= state;", "lit <= * state;"))
    with pytest.raises(model.InputError, match="cannot read module mine") as refusal:
        check(circuit, dut=file)
    assert f"{file}:9" in str(refusal.value)


@pytest.mark.parametrize("check", QUICK)
@pytest.mark.parametrize("code", ["elsewhere part (clk);", '`include "elsewhere.vh"'])
def test_a_missing_submodule_or_include_is_named(check, code, tmp_path):
    circuit, file = path3(tmp_path, adding(code))
    with pytest.raises(model.InputError, match="elsewhere"):
        check(circuit, dut=file)


@pytest.mark.parametrize("check", SIMULATORS)
@pytest.mark.parametrize(
    "code",
    [
        "initial $finish;",
        "always @(posedge clk) if (rst) $finish;",
        "always @(posedge load) $stop;",
    ],
)
def test_a_simulation_that_ends_early_fails(check, code, tmp_path):
    circuit, file = path3(tmp_path, adding(code))
    report = check(circuit, dut=file)
    assert not report.passed
    assert "ended early" in report.fault


@pytest.mark.parametrize(
    ("code", "step"),
    [
        ("wire a = rst ? !a : 1'b0;", "before the rising clock edge, reset"),
        ('initial while (1) $display("stuck");', "step 0, power-up"),
    ],
)
def test_a_simulation_that_hangs_fails(code, step, tmp_path, monkeypatch):
    monkeypatch.setattr(_program, "PATIENCE_SECONDS", 0.5)
    circuit, file = path3(tmp_path, adding(code))
    report = icarus(circuit, dut=file)
    assert "hangs" in report.fault
    assert step in report.fault


@pytest.mark.parametrize("check", QUICK)
def test_a_file_that_includes_itself_is_refused(check, tmp_path):
    circuit, file = path3(tmp_path, ("module mine", '`include "mine.v"\nmodule mine'))
    with pytest.raises(model.InputError, match=r"includes itself(.|\n)*mine.v:1"):
        check(circuit, dut=file)


def test_a_module_s_file_may_be_both_included_and_given(tmp_path):
    circuit, file = path3(tmp_path, ("module mine", '`include "part.v"\nmodule mine'))
    (tmp_path / "part.v").write_text("module part (input a); endmodule")
    assert sim.verify(circuit, dut=[tmp_path / "part.v", file], presses=3)


def test_a_file_may_include_itself_behind_a_guard(tmp_path):
    guard = '`ifndef MINE\n`define MINE\n`include "mine.v"\nmodule mine'
    circuit, file = path3(tmp_path, ("module mine", guard), ("endmodule", "endmodule\n`endif"))
    assert icarus(circuit, dut=file, presses=3)


@pytest.mark.parametrize(
    ("check", "code"),
    [
        (partial(sim.verify, simulator="fast"), "integer i; initial for (i = 0; i < 1; i = i) ;"),
        (icarus, "function f(input a); while (1) f = a; endfunction localparam P = f(0);"),
        (icarus, '`include "mine.v"\n' * 8),
    ],
)
def test_a_design_that_no_tool_can_finish_reading_is_stopped(check, code, tmp_path, monkeypatch):
    monkeypatch.setattr(_choice, "READING_SECONDS", 0.7)
    circuit, file = path3(tmp_path, adding(code))
    with pytest.raises(model.LimitExceeded, match="still reading the design"):
        check(circuit, dut=file)


@pytest.mark.parametrize("check", CHECKS)
def test_a_module_may_have_an_escaped_name(check, tmp_path):
    circuit, file = path3(tmp_path, ("module mine ", "module \\row.3 "))
    report = check(circuit, dut=file)
    assert report.passed
    assert report.subject.startswith("module row.3 in mine.v")


def test_many_presses_find_a_late_fault(tmp_path):
    circuit, file = path3(tmp_path, after_presses(1000))
    assert icarus(circuit, dut=file, presses=1500).mismatch.lamps == ("0",)


def test_a_wrapper_is_checked_and_not_the_module_inside_it(tmp_path):
    head = PATH3[: PATH3.index("  reg")].replace("mine", "wrapper")
    wrapper = f"{head} lights_out u (clk, rst, press, press_valid, 1'b0, state, lamps); endmodule"
    circuit, file = path3(tmp_path, ("module mine", f"{wrapper}\nmodule lights_out"))
    assert not sim.prove(circuit, dut=file)
    assert sim.prove(circuit, dut=file, top="lights_out")


@pytest.mark.parametrize(
    ("text", "top", "message"),
    [
        (None, None, "No such file"),
        ("", None, "holds no Verilog module"),
        ("// module mine; endmodule", None, "holds no Verilog module"),
        (PATH3 + PATH3.replace("mine", "yours"), None, "mine, yours: choose one with --top"),
        (PATH3 + PATH3, None, "module mine is defined at .*mine.v:1 and at .*mine.v:13"),
        (PATH3, "mien", "did you mean mine"),
    ],
)
def test_a_file_with_no_one_module_to_check_is_refused(text, top, message, tmp_path):
    if text is not None:
        (tmp_path / "mine.v").write_text(text)
    with pytest.raises(model.InputError, match=message):
        sim.verify(hdl.Synchronous(puzzle_of("path:3")), dut=tmp_path / "mine.v", top=top)


@pytest.mark.parametrize(
    ("dut", "message"),
    [
        ([], "holds no design"),
        (["mine.v", "mine.vhd"], "must be in one language"),
        ("missing.py:Game", "missing.py: No such file"),
    ],
)
def test_files_that_are_no_design_are_refused(dut, message):
    with pytest.raises(model.InputError, match=message):
        sim.verify(hdl.Synchronous(puzzle_of("path:3")), dut=dut)
