"""`generate`, `verify` and `prove`."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from ..sim.designs import PATH3


@pytest.mark.parametrize(
    ("file", "content"),
    [("a.V", "module game ("), ("new/a.il", "module \\game"), ("a.cir", ".subckt pole")],
)
def test_the_extension_chooses_the_format(cli, file, content):
    result = cli("generate", "cycle:3", "--circuit", "changeover", "--name", "game", "-o", file)
    assert result.exit_code == 0
    assert content in Path(file).read_text()


def test_generated_verilog_is_proved_only_for_its_own_start(cli):
    puzzle = ["grid:2x2", "--colors", 3, "--start"]
    Path("a.v").write_text(cli("generate", *puzzle, "01/20").stdout)
    assert cli("prove", *puzzle, "01/20", "--dut", "a.v").exit_code == 0
    result = cli("prove", *puzzle, "01/21", "--dut", "a.v", "--json")
    assert result.exit_code == 1
    assert json.loads(result.stdout)["mismatch"] == {
        "step": 0,
        "action": "power-up",
        "expected": "0121",
        "actual": "0120",
        "lamps": ["3"],
    }


def test_verify_writes_json_junit_and_a_waveform(cli):
    files = ["--junit", "out/a.xml", "--vcd", "out/a.vcd"]
    result = cli("verify", "petersen", "--sim", "icarus", "--presses", 50, "--json", *files)
    assert result.exit_code == 0
    assert json.loads(result.stdout).items() >= {"passed": True, "press_count": 50}.items()
    assert ElementTree.parse("out/a.xml").getroot().get("failures") == "0"
    assert "$enddefinitions" in Path("out/a.vcd").read_text()


def test_a_mismatch_exits_1_and_still_writes_its_files(cli):
    Path("mine.v").write_text(PATH3)
    result = cli("verify", "cycle:3", "--dut", "mine.v", "--junit", "a.xml", "--vcd", "a.vcd")
    assert result.exit_code == 1
    assert result.stdout.startswith("FAIL module mine in mine.v")
    assert ElementTree.parse("a.xml").find(".//testcase[@name='press']/failure") is not None
    assert "$enddefinitions" in Path("a.vcd").read_text()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("verify path:3 --dut broken.v", "broken.v:9"),
        ("prove path:4 --dut mine.v", "input [2:0] state must be input [3:0] state"),
        ("verify nowhere.txt --dut mine.v", "no verdict"),
        ("prove path:3 --timeout soon", "no verdict"),
        ("verify path:3 --dtu mine.v", "no verdict"),
        ("--jsn verify path:3", "no verdict"),
        ("verfy path:3", "no verdict"),
        ("prove path:3 --json=yes", "no verdict"),
        ("verify path:3 mine.v", "no verdict"),
    ],
)
def test_a_check_with_no_verdict_replaces_an_earlier_pass_with_an_error(cli, line, message):
    Path("mine.v").write_text(PATH3)
    Path("broken.v").write_text(PATH3.replace("<= state", "<= * state"))
    assert cli("verify", "path:2", "--junit", "a.xml").exit_code == 0
    assert cli(*line.split(), "--junit", "a.xml").exit_code == 2
    (case,) = ElementTree.parse("a.xml").iter("testcase")
    assert message in case.find("error").text


def test_prove_gives_its_whole_trace_as_text_json_and_a_waveform(cli):
    Path("mine.v").write_text(PATH3.replace("if (press_valid)", "if (press_valid && lit != 2)"))
    text = cli("prove", "path:3", "--dut", "mine.v", "--vcd", "a.vcd").stdout
    assert "step 1, load      010" in text
    trace = json.loads(cli("prove", "path:3", "--dut", "mine.v", "--json").stdout)["trace"]
    assert [step["action"].split()[0] for step in trace] == ["power-up", "load", "press"]
    assert trace[1]["inputs"]["state"] == "2"
    assert trace[2]["actual"] == "010" != trace[2]["expected"]
    assert " expected_lamps " in Path("a.vcd").read_text()


@pytest.mark.parametrize("command", ["verify", "prove"])
def test_an_interface_file_and_a_goal_reach_the_check(cli, command):
    won = PATH3.replace("] lamps", "] lamps, output done").replace(
        "endm", "assign done = &lit; endm"
    )
    Path("mine.v").write_text(won)
    Path("mine.toml").write_text('ports.won = "done"')
    arguments = command, "path:3", "--dut", "mine.v", "--interface", "mine.toml"
    assert cli(*arguments, "--goal", "on").exit_code == 0
    assert "won is 1, but the game is not won" in cli(*arguments).stdout


@pytest.mark.parametrize("simulator", ["icarus", "verilator"])
def test_a_missing_simulator_exits_3(cli, simulator, monkeypatch):
    monkeypatch.setenv("PATH", "")
    result = cli("verify", "path:2", "--sim", simulator)
    assert result.exit_code == 3
    assert "was not found: install" in result.stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("generate path:3 -o a.vhd", "must end in .v"),
        ("generate path:3 -o old.cir", "only the changeover circuit"),
        ("generate path:3 --name module -o old.cir --circuit changeover", "keyword"),
        ("generate path:3 --start 10 -o a.v", "has 2 lamps"),
        ("generate empty.txt -o a.v", "empty.txt"),
        ("verify path:3 --dut nowhere.v", "nowhere.v: No such file"),
        ("verify path:3 --port board --dut a.v", "--dut does not go with --port"),
        ("verify path:3 --board icestick --sim fast", "--sim does not go with --board"),
        ("verify path:3 --goal on", "`won` output"),
        ("prove path:3 --interface old.cir", "give --dut too"),
    ],
)
def test_bad_input_exits_2_and_leaves_earlier_output_whole(cli, line, message):
    Path("old.cir").write_text("earlier")
    Path("empty.txt").touch()
    result = cli(*line.split())
    assert result.exit_code == 2
    assert message in result.stderr
    assert Path("old.cir").read_text() == "earlier"
    assert not Path("a.v").exists()


@pytest.mark.parametrize("command", ["verify", "prove"])
@pytest.mark.parametrize("output", ["--junit", "--vcd"])
@pytest.mark.parametrize("name", ["mine.v", "empty.toml", "path.txt", "start.txt", "link.v"])
def test_no_output_replaces_an_input(cli, command, output, name):
    inputs = {"mine.v": PATH3, "empty.toml": "", "path.txt": "0 1\n1 2\n", "start.txt": "111"}
    for file, text in inputs.items():
        Path(file).write_text(text)
    Path("link.v").symlink_to("mine.v")
    arguments = "path.txt", "--dut=mine.v", "--interface=empty.toml", "--start=@start.txt"
    for typo in [], ["--mistyped"]:
        assert cli(command, *arguments, output, name, *typo).exit_code == 2
        assert {file: Path(file).read_text() for file in inputs} == inputs


@pytest.mark.parametrize("command", ["verify", "prove"])
def test_a_duel_is_checked_in_place_of_the_circuit(cli, command):
    result = cli(command, "path:3", "--game", "heat-toggle")
    assert (result.exit_code, "Heat Toggle" in result.stdout) == (0, True)
    assert cli(command, "path:3", "--game", "heat-toggle", "--vcd", "a.vcd").exit_code == 2


@pytest.mark.parametrize("output", ["--junit", "--vcd"])
@pytest.mark.parametrize(("command", "tail"), [("verify", ""), ("prove", ""), ("verify", "wrong")])
def test_no_output_replaces_a_file_that_the_design_includes(cli, command, tail, output):
    Path("mine.v").write_text(f'`include "body.vh"\n{tail}')
    Path("body.vh").write_text(PATH3)
    assert cli(command, "path:3", "--dut", "mine.v", output, "body.vh").exit_code == 2
    assert Path("body.vh").read_text() == PATH3


def test_a_proof_s_timeout_also_holds_for_dealing_the_start(cli):
    result = cli("prove", "grid:19x19", "--start", "presses:171", "--timeout", 0.1)
    assert result.exit_code == 2
    assert "found no deal" in result.stderr
