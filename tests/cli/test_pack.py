"""`pack`, `solve --pack`, and packs and duels on the commands that need no board."""

import json
from pathlib import Path

import pytest


def test_a_pack_that_is_made_passes_its_audit_and_the_check_of_its_console(cli):
    made = cli("pack", "grid:3x3", "--count", 5, "--presses", "1-9", "-o", "levels.txt")
    assert "Wrote levels.txt: 5 levels" in made.stdout
    audit = cli("solve", "grid:3x3", "--pack", "levels.txt", "--json")
    levels = json.loads(audit.stdout)["levels"]
    assert [level["count"] for level in levels] == [1, 3, 5, 7, 9]
    assert all(level["solvable"] and len(level["start"]) == 9 for level in levels)
    assert cli("verify", "grid:3x3", "--pack", "levels.txt").exit_code == 0


def test_an_unsolvable_level_fails_the_audit_and_is_refused_for_play(cli):
    Path("mine.txt").write_text("110/100\n\nOne \x1b[2J lamp\n100/000\n")
    audit = cli("solve", "grid:2x3", "--pack", "mine.txt")
    assert audit.exit_code == 1
    assert "One \\x1b[2J lamp (cannot be solved)" in audit.stdout
    refusal = cli("play", "grid:2x3", "--pack", "mine.txt")
    assert refusal.exit_code == 2
    assert "level 2 of the pack" in refusal.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("pack grid:3x3 --count 4 --presses 1", "has only 3 levels of 1 press"),
        ("pack grid:3x3 --count 4 --presses easy", "is no range"),
        ("pack grid:3x3 --count 4 --presses 5-2", "not 5-2"),
        ("solve grid:3x3 --pack missing.txt", "missing.txt"),
        ("play grid:3x3 --pack x --levels", "--levels does not go with --pack"),
        ("generate grid:3x3 --game heat-toggle -o duel.cir", "must end in .v"),
        ("generate grid:3x3 --game heat-toggle --circuit flip-flop", "--circuit"),
        ("verify grid:3x3 --game heat-toggle --sim verilator", "amaranth, fast, icarus"),
        ("prove grid:3x3 --first opponent", "--first does not go with --game lights-out"),
    ],
)
def test_what_cannot_be_done_is_refused_with_the_reason(cli, arguments, message):
    result = cli(*arguments.split())
    assert result.exit_code == 2
    assert message in result.stderr


def test_a_duel_s_verilog_keeps_a_vertex_s_name_in_a_comment_and_fails_as_another_duel(cli):
    Path("odd.csv").write_text('"a\\",*/ b\n')
    duel = "odd.csv", "--tokens", "3,4"
    assert cli("generate", *duel, "-o", "duel.v").exit_code == 0
    assert "//   0      3      'a\\\\'\n" in Path("duel.v").read_text()
    other = cli("verify", *duel, "--misere", "--dut", "duel.v", "--sim", "fast")
    assert (other.exit_code, other.stdout[:11]) == (1, "FAIL duel.v")


def test_a_pack_s_encoding_can_be_named(cli):
    Path("mine.txt").write_text("Début\nXXO\nXOO\n", encoding="cp1252")
    arguments = "solve", "grid:2x3", "--pack", "mine.txt", "--lit", "X"
    assert "--encoding" in cli(*arguments).stderr
    assert "1  Début" in cli(*arguments, "--encoding", "cp1252").stdout


def test_the_timeout_also_holds_for_dealing_the_goal(cli):
    level = "--count", 1, "--presses", 1
    result = cli("pack", "grid:19x19", "--goal", "presses:171", *level, "--timeout", 0.1)
    assert result.exit_code == 2
    assert "within the time limit" in result.stderr
