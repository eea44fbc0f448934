import os
import subprocess
import sys
from pathlib import Path

import pytest

from lights_out import boards, draw, hdl, model

from ..draw.reading import read

GRAPH = model.load_graph("cycle:6")
PUZZLE, START = model.LightsOut(GRAPH), [1, 1, 1, 0, 0, 0]
PICTURES = {
    "": lambda: draw.puzzle(PUZZLE),
    "--colors 3 --goal 111000": lambda: draw.puzzle(model.LightsOut(GRAPH, colors=3), None, START),
    "--solve --start 111000": lambda: draw.solution(PUZZLE, START),
    "--minimal": lambda: draw.solution(PUZZLE, minimal=True),
    "--circuit synchronous": lambda: draw.circuit(hdl.Synchronous(PUZZLE)),
    "--circuit flip-flop": lambda: draw.circuit(hdl.FlipFlop(PUZZLE)),
    "--circuit changeover --start 111000": lambda: draw.circuit(
        hdl.Changeover(PUZZLE, start=START)
    ),
    "--tokens 0=3,2=10^18": lambda: draw.yama_nim(model.YamaNim(GRAPH), {0: 3, 2: 10**18}),
    "--board icebreaker --attach buttons,leds --circuit flip-flop": lambda: draw.wiring(
        boards.plan_wiring(PUZZLE, "icebreaker", attach=["buttons", "leds"], circuit="flip-flop")
    ),
}


@pytest.mark.parametrize("options", PICTURES)
def test_the_options_choose_the_library_s_picture(cli, options):
    result, picture = cli("draw", "cycle:6", *options.split(), "-o", "a.svg"), PICTURES[options]()
    assert (result.exit_code, result.stdout) == (0, f"Wrote a.svg: {picture.title}\n")
    assert Path("a.svg").read_text("utf-8") == picture.svg


def test_a_picture_goes_to_a_png_or_to_standard_output(cli):
    assert cli("draw", "cycle:6", "-o", "-").stdout == draw.puzzle(PUZZLE).svg
    assert cli("draw", "cycle:6", "-o", "a.png").exit_code == 0
    assert Path("a.png").read_bytes() == draw.puzzle(PUZZLE).to_png()


def test_an_unsolvable_puzzle_gets_its_picture_and_status_1(cli):
    result = cli("draw", "cycle:6", "--start", "100000", "--solve", "-o", "a.svg")
    assert (result.exit_code, result.stdout[:23]) == (1, "Wrote a.svg: Unsolvable")
    assert Path("a.svg").read_text("utf-8") == draw.solution(PUZZLE, {0: 1}).svg


@pytest.mark.parametrize("option", ["--thrown 01000", "--goal 00011"])
def test_the_changeover_switches_stand_as_typed_or_so_as_to_show_the_goal(cli, option):
    result = cli("draw", "cycle:5", "--circuit", "changeover", *option.split(), "-o", "-")
    circuit = hdl.Changeover(model.load_puzzle("cycle:5"))
    assert result.stdout == draw.circuit(circuit, switches={1: 1}).svg


def test_a_file_gives_the_same_bytes_in_every_process_and_its_folder_is_not_shown(tmp_path):
    source = tmp_path / "<é>&.txt"
    source.write_text("a b\nb c\nc a\nc d\nd e\nd f\n")
    program = "from lights_out.cli._main import main; main()"
    command = [sys.executable, "-c", program, "draw", source, "--solve", "-o", "-"]
    first, second = (
        subprocess.check_output(command, env=os.environ | settings).decode()
        for settings in (
            {"PYTHONHASHSEED": "1"},
            {"PYTHONHASHSEED": "2", "PYTHONIOENCODING": "cp1252"},
        )
    )
    assert first == second
    assert "<é>&.txt, classic rule, 2 colours" in read(first).words()
    assert tmp_path.name not in first


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("grid:101x100", "at most 10,000"),
        ("hypercube:12 --solve", "500 vertices"),
        ("grid:30x30 --circuit flip-flop", "at most 256"),
        ("grid:3000x3000", "at most 10,000"),
        ("cycle:4 --circuit changeover --colors 3", "two colours"),
        ("cycle:4 --circuit flip-flop --solve", "--solve does not go with --circuit"),
        ("cycle:4 --attach leds", "--attach needs --board"),
        ("cycle:4 --board icebreaker --minimal", "--minimal does not go with --board"),
        ("cycle:4 --tokens 1,2,3,4 --colors 3", "--colors does not go with --tokens"),
        ("cycle:4 --tokens 1,2", "needs 4"),
        ("cycle:4 --board icebraker", "did you mean icebreaker"),
        ("cycle:4 -o a.pdf", "must end in .svg or .png"),
    ],
)
def test_bad_input_exits_2_and_leaves_the_old_picture(cli, arguments, message):
    Path("a.svg").write_text("old")
    result = cli("draw", "-o", "a.svg", *arguments.split())
    assert result.exit_code == 2
    assert message in result.stderr
    assert Path("a.svg").read_text() == "old"


def test_yama_nim_refuses_a_loop_without_first_saying_that_it_was_dropped(cli):
    Path("loop.txt").write_text("a a\na b\n")
    result = cli("draw", "loop.txt", "--tokens", "1,2", "-o", "a.svg")
    assert result.exit_code == 2
    assert "loop" in result.stderr
    assert "warning" not in result.stderr


def test_thrown_switches_are_read_as_any_other_state(cli, tmp_path):
    (tmp_path / "thrown.txt").write_text("ÖXÖÖ", "cp1252")
    draw = "draw", "cycle:4", "--circuit", "changeover", "-o", "-", "--thrown"
    typed = cli(*draw, "@thrown.txt", "--encoding", "cp1252", "--lit", "X")
    assert (typed.exit_code, typed.stdout) == (0, cli(*draw, "0100").stdout)
