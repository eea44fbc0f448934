"""What every command shares: help, exit statuses, warnings and progress."""

import os
import pty
import signal
import subprocess
import sysconfig
from pathlib import Path

import pytest

from lights_out.cli._main import main

SCRIPT = Path(sysconfig.get_path("scripts"), "lights-out")


@pytest.mark.parametrize("command", main.list_commands(None))
def test_a_command_s_help_has_an_example(cli, command):
    assert f" lights-out {command}" in cli(command, "--help").stdout.partition("Options:")[2]


@pytest.mark.parametrize(
    ("file", "line"),
    [
        ("ring.v", "generate ring.v --format edgelist -o ring.v"),
        ("ring.v", "generate ring.v --format edgelist -o link.v"),
        ("start.v", "generate path:2 --start @start.v -o ./start.v"),
        ("shape.svg", "draw shape:@shape.svg -o shape.svg"),
        ("start.svg", "draw path:2 --start @~/start.svg -o start.svg"),
        ("mine.v", "verify path:2 --dut other.v --dut mine.v --vcd mine.v"),
        ("mine.py", "verify path:2 --dut mine.py:Game --vcd mine.py"),
        ("mine.toml", "verify path:2 --dut other.v --interface mine.toml --vcd mine.toml"),
    ],
)
def test_no_output_may_be_an_input(cli, monkeypatch, file, line):
    monkeypatch.setenv("HOME", str(Path.cwd()))
    Path(file).write_text("1 0\n")
    Path("link.v").symlink_to(file)
    result = cli(*line.split())
    assert result.exit_code == 2
    assert "would overwrite an input" in result.stderr
    assert Path(file).read_text() == "1 0\n"


@pytest.mark.parametrize("levels", ["@first.txt\n", "Easy: @first.txt\n\n11\n"])
def test_no_output_may_be_a_file_that_a_pack_names(cli, levels):
    Path("first.txt").write_text("1 0\n")
    Path("pack.txt").write_text(levels)
    result = cli("verify", "path:2", "--pack", "pack.txt", "--junit", "first.txt")
    assert result.exit_code == 2
    assert "would overwrite an input" in result.stderr
    assert Path("first.txt").read_text() == "1 0\n"


def test_two_outputs_may_not_be_one_file(cli):
    result = cli("verify", "path:2", "--vcd", "out", "--junit", "out")
    assert result.exit_code == 2
    assert "would overwrite" in result.stderr


def test_a_mistyped_command_gets_a_suggestion(cli):
    result = cli("analyse", "grid:5x5")
    assert result.exit_code == 2
    assert "did you mean analyze" in result.stderr


def test_a_warning_goes_to_standard_error_and_leaves_the_json_whole(cli):
    result = cli("solve", "-", "--format", "edgelist", "--json", input="a b\nb b\nb c\n")
    assert result.stdout.startswith('{"vertices": ["a", "b", "c"]')
    assert result.stderr.startswith("warning: ")


def test_a_reader_that_leaves_early_is_no_error():
    pipeline = f"set -o pipefail; '{SCRIPT}' solve grid:4x60000 | head -n 1"
    finished = subprocess.run(["bash", "-c", pipeline], capture_output=True, text=True)
    assert finished.returncode == 0
    assert "pipe" not in finished.stderr
    assert finished.stdout.startswith("Solved in")


def test_long_work_shows_progress_on_a_terminal_and_ctrl_c_exits_130():
    screen, terminal = pty.openpty()
    command = [SCRIPT, "solve", "grid:123x123", "--minimal"]
    with subprocess.Popen(
        command, stderr=terminal, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        os.close(terminal)
        shown = b""
        while b" s)" not in shown:
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        while b"interrupted" not in shown:
            shown += os.read(screen, 4096)
        assert process.wait() == 130
    os.close(screen)
    assert b"Traceback" not in shown


def test_a_name_that_the_output_cannot_encode_is_escaped():
    finished = subprocess.run(
        [SCRIPT, "solve", "-", "--format", "edgelist"],
        input="a 日\n日 b\n".encode(),
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "latin-1"},
    )
    assert finished.stdout.endswith(b"\\u65e5\n")


def test_a_closed_standard_input_is_bad_input():
    finished = subprocess.run(["bash", "-c", f"'{SCRIPT}' solve - <&-"], capture_output=True)
    assert finished.returncode == 2
    assert finished.stderr == b"error: cannot read standard input: it is closed\n"


@pytest.mark.parametrize("flag", ["--junit", "--vcd"])
def test_a_dash_names_no_file_beside_a_report(cli, flag):
    result = cli("verify", "path:2", flag, "-")
    assert result.exit_code == 2
    assert "give a file's name" in result.stderr
