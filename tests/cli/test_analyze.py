import json
import math

import pytest


@pytest.fixture
def analyze(cli):
    return lambda *arguments: json.loads(cli("analyze", *arguments, "--json").stdout)


def test_the_5x5_has_its_known_counts(analyze):
    found = analyze("grid:5x5")
    assert (found["vertex_count"], found["edge_count"], found["directed"]) == (25, 40, False)
    assert (found["classes"], found["nullity"], found["solutions"]) == ("2^2", 2, "2^2")
    assert len(found["invariant"]["matrix"]) == 2
    assert found["special_sets"]["inverting"]["count"] == "2^2"
    assert (found["symmetries"]["count"], found["symmetries"]["solutions"]) == ("8", "1")


def test_composite_colours_have_a_power_of_each_prime_and_no_nullity(analyze):
    found = analyze("complete:3", "--colors", 12)  # presses can only advance all three lamps
    assert (found["classes"], found["nullity"]) == ("2^4*3^2", None)


def test_an_unsolvable_start_differs_from_the_goal_in_the_invariant(analyze):
    found = analyze("path:2", "--start", "10")
    assert found["solutions"] == found["symmetries"]["solutions"] == "0"
    assert found["invariant"] == {"matrix": [[1, 1]], "start": [1], "goal": [0]}


def test_a_large_graph_s_costly_parts_wait_to_be_asked_for(analyze):
    assert {"invariant", "special_sets", "symmetries"}.isdisjoint(analyze("grid:19x19"))
    found = analyze("grid:19x19", "--symmetries")
    assert found["symmetries"]["solutions"] == "8356"
    assert "invariant" not in found


def test_a_huge_group_is_counted_but_not_walked_unasked(analyze, cli):
    symmetries = analyze("complete:30")["symmetries"]
    assert (symmetries["count"], symmetries["solutions"]) == (str(math.factorial(30)), None)
    assert "Symmetries of the graph: about 2.65e+32" in cli("analyze", "complete:30").stdout


def test_the_lightest_self_reproducing_set_is_shown_on_request(cli):
    assert "  2 presses    0, 2\n" in cli("analyze", "path:3", "--lightest").stdout
    assert "none but the empty one" in cli("analyze", "path:2", "--lightest").stdout


def test_a_grid_s_sets_stand_side_by_side(cli):
    assert "  inverting: 1" + " " * 11 + "self-reproducing: 4" in cli("analyze", "grid:2x2").stdout


def test_a_count_past_a_limit_leaves_the_rest_of_the_analysis(cli):
    result = cli("analyze", "complete:40", "--symmetries")
    assert "about 8.16e+47\nSolutions up to symmetry: not counted" in result.stdout
    assert "more of both" in result.stderr
    result = cli("analyze", "petersen", "--timeout", 0, "--json")
    assert json.loads(result.stdout)["symmetries"]["count"] is None
    assert "took more than 0 s" in result.stderr


def test_a_special_set_is_found_without_writing_out_the_kernel(analyze):
    found = analyze("empty:100000", "--special-sets")["special_sets"]["self-reproducing"]
    assert (found["count"], sum(found["example"]) > 0) == ("2^100000", True)


def test_the_hardest_state_and_the_distribution_are_given_on_request(analyze, cli):
    found = analyze("preset:orbix", "--hardest", "--distribution")
    assert found["distribution"] == [str(math.comb(12, presses)) for presses in range(13)]
    hardest = found["hardest"]
    assert (hardest["count"], hardest["upper_bound"], hardest["optimal"]) == (12, 12, True)
    assert hardest["state"] == [0] * 12  # each lamp is toggled five times, to the goal of all on
    assert (
        "it needs 7 presses, and none needs more" in cli("analyze", "grid:4x4", "--hardest").stdout
    )


def test_a_bound_is_not_called_the_hardest(cli):
    text = cli("analyze", "grid:23x23", "--hardest", "--timeout", "0").stdout
    assert "not proved the most, but none needs over 269" in text


def test_a_grid_too_large_to_build_gets_its_counts_and_no_more(analyze, cli):
    found = analyze("grid:20479x20479")
    assert (found["nullity"], found["classes"], found["solutions"]) == (16384, "2^16384", "2^16384")
    assert "(nullity 16,384)" in cli("analyze", "Grid: 20479 × 20479").stdout
    for option in ["--hardest"], ["--start", "off"], ["--colors", "4"]:
        result = cli("analyze", "torus:25000x25000", *option)
        assert (result.exit_code, "too large to build" in result.stderr) == (2, True)


def test_a_switchboard_is_analysed_but_for_what_needs_a_graph(analyze, cli, tmp_path):
    (path := tmp_path / "switches.txt").write_text("a: 1 2\nb: 2 3\nc: 1 3\nd: 1 2\n")
    arguments = str(path), "--format", "buttons"
    found = analyze(*arguments, "--distribution")
    assert (found["classes"], found["nullity"], found["distribution"]) == ("2^1", 2, ["1", "3"])
    assert cli("analyze", *arguments).stdout.startswith("4 buttons, 3 lamps, 2 colours\n")
    assert cli("analyze", *arguments, "--symmetries").exit_code == 2


def test_the_distribution_up_to_symmetry_counts_a_ring_s_necklaces(cli):
    result = cli("analyze", "cycle:4", "--distribution", "--up-to-symmetry", "--json")
    assert json.loads(result.stdout)["distribution"] == ["1", "1", "2", "1", "1"]
    assert "needs --distribution" in cli("analyze", "cycle:4", "--up-to-symmetry").stderr


def test_the_distribution_is_printed_as_a_table(cli):
    table = cli("analyze", "grid:3x3", "--distribution").stdout.partition("Presses  States\n")[2]
    # Each state of the 3×3 has one solution, so these are the sets of so many buttons.
    expected = [[str(presses), str(math.comb(9, presses))] for presses in range(10)]
    assert [line.split() for line in table.splitlines()] == expected
