import json
import signal
import subprocess
import sys

import pytest

from lights_out import model
from lights_out.cli.options._games import echo_verdict

from ..model.games.published import A363934


def answer(cli, *arguments):
    result = cli("heat-toggle", *arguments, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_the_json_holds_the_value_and_the_winning_moves(cli):
    assert answer(cli, "path:4", "--start", "1011") == {
        "grundy": 2,
        "outcome": "N",
        "winning_moves": [3],
        "winning_moves_complete": True,
        "start": [1, 0, 1, 1],
    }


def test_a_lost_position_is_no_error(cli):
    result = cli("heat-toggle", "grid:4x4")
    assert result.exit_code == 0
    assert result.stdout == "P-position of Grundy value 0: the player to move loses.\n"


def test_a_grid_s_move_is_shown_with_its_row_and_column(cli):
    assert "vertex 1 (row 1, column 2)" in cli("heat-toggle", "grid:1x3").stdout


def test_misere_play_has_a_value_of_its_own(cli):
    found = answer(cli, "complete:3", "--misere")
    assert (found["grundy"], found["misere_grundy"], found["outcome"]) == (None, 0, "P")
    assert "N-position of misère Grundy value 1" in cli("heat-toggle", "empty:2", "--misere").stdout


def test_a_misere_outcome_does_not_wait_for_ever_for_its_value(cli, monkeypatch):
    def endless(*_, timeout, **__):
        assert timeout <= 10
        raise model.LimitExceeded("out of time")

    monkeypatch.setattr(model.HeatToggle, "grundy", endless)
    found = answer(cli, "empty:2", "--misere")
    assert (found["misere_grundy"], found["outcome"], found["winning_moves"]) == (None, "N", [0, 1])


@pytest.mark.parametrize(("size", "complete"), [(100, True), (101, False)])
def test_at_most_100_winning_moves_are_listed(cli, size, complete):
    found = answer(cli, f"complete:{size}")
    assert (found["winning_moves"], found["winning_moves_complete"]) == ([*range(100)], complete)


def test_what_is_proved_is_printed_when_a_limit_cuts_the_moves_short(capsys):
    def moves():
        yield 7
        raise model.LimitExceeded

    with pytest.raises(model.LimitExceeded):
        echo_verdict(1, "N", moves(), describe=str, as_json=True)
    found = json.loads(capsys.readouterr().out)
    assert (found["winning_moves"], found["winning_moves_complete"]) == ([7], False)


def test_a_random_start_is_shown(cli):
    assert cli("heat-toggle", "grid:2x3", "--start", "random:1").stdout.startswith("Start:\n")


def test_the_start_s_file_is_read_in_the_given_encoding(cli, tmp_path):
    (tmp_path / "start.txt").write_text("#·##", "cp1252")
    found = answer(cli, "path:4", "--start", "@start.txt", "--encoding", "cp1252")
    assert found["start"] == [1, 0, 1, 1]


def test_the_table_comes_in_rows_or_in_the_oeis_order(cli):
    assert answer(cli, "grid:2x4", "--table") == {"table": [[1, 1, 1, 2], [1, 1, 2, 0]]}
    assert answer(cli, "grid:7x9", "--oeis") == {"terms": A363934[:28]}
    assert cli("heat-toggle", "grid:3x3", "--oeis").stdout == "1,\n1, 1,\n1, 1, 1\n"


def test_two_jobs_give_the_same_answer(cli):
    assert answer(cli, "grid:5x5", "--jobs", 2) == answer(cli, "grid:5x5")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["preset:merlin"], "undirected"),
        (["path:3", "--start", "11"], "2 lamps"),
        (["torus:4x4", "--table"], "no grid"),
        (["grid:2x2", "--table", "--start", "off"], "leave out --start"),
        (["grid:7x7", "--timeout", "0.05"], "time limit"),
        (["grid:300x300", "--memory-limit", "0.1 gb"], "memory limit of 100 MB"),
        (["path:3", "--memory-limit", "500"], "a number and a unit"),
    ],
)
def test_bad_input_and_limits_exit_2_with_no_answer(cli, arguments, message):
    result = cli("heat-toggle", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_ctrl_c_stops_the_compiled_search():
    # Once the table is full, the kernel is running and the command says so.
    script = """if True:
        from lights_out import model
        from lights_out.cli._main import main
        model.HeatToggle(model.load_graph("grid:6x6")).grundy()  # numba alone would fill the limit
        main()
    """
    arguments = "heat-toggle", "grid:7x7", "--memory-limit", "20MB"
    with subprocess.Popen(
        [sys.executable, "-c", script, *arguments],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert any("may slow down" in line for line in process.stderr)
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 130
        finally:
            process.kill()
