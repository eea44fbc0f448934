import itertools

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array

from lights_out import model

from .brute_force import all_vectors, certifies, distances, random_switchboard

# OEIS A005311 (CC BY-SA 4.0): the most lamps that must stay lit on Berlekamp's n×n switches.
A005311 = {2: 1, 3: 2, 4: 4, 5: 7, 6: 11}


def berlekamp(side):
    """A switch for each row and each column."""
    cells = np.arange(side * side).reshape(side, side)
    return model.Switchboard(dict(enumerate([*cells, *cells.T])))


@pytest.mark.parametrize("colors", [2, 3, 4, 6, 8])
def test_a_switchboard_solves_or_certifies_as_brute_force_does(colors):
    for seed in range(25):
        board = random_switchboard(seed, colors)
        fewest, states = distances(board), all_vectors(len(board.lamps), colors)
        assert board.class_count * len(fewest) == len(states)
        for change in states[np.random.default_rng(seed).choice(len(states), 4)]:
            solvable = tuple(change) in fewest
            assert board.invariant(change) == tuple(board.invariant_matrix @ change % colors)
            assert any(board.invariant(change)) != solvable
            if solvable:
                solution = board.solve({}, change, minimal=True)
                assert (solution.count, solution.optimal) == (fewest[tuple(change)], True)
                assert np.array_equal(board.apply({}, solution.presses), change)
            else:
                with pytest.raises(model.Unsolvable) as caught:
                    board.solve({}, change)
                assert certifies(board, caught.value.certificate, change)


@pytest.mark.parametrize("colors", [2, 12])
@pytest.mark.parametrize("shape", [(300, 40), (40, 300), (2500, 2600)])
def test_padding_leaves_no_trace_in_the_kernels_of_large_sparse_boards(shape, colors):
    random = np.random.default_rng(0)
    places = [random.integers(side, size=max(shape) * 3 // 2) for side in shape]
    matrix = csr_array((random.integers(1, colors, len(places[0])), places), shape)
    system = model.Switchboard(matrix, colors)._system
    for span, product in (system.kernel, matrix), (system.left_kernel, matrix.T):
        assert span.generators.shape == (len(span.orders), product.shape[1])
        assert not (product @ span.generators.T.astype(int) % colors).any()


@pytest.mark.parametrize("side", [2, 3])
def test_the_worst_of_berlekamp_s_starts_leaves_the_published_lamps_lit(side):
    board = berlekamp(side)
    starts = itertools.product([0, 1], repeat=side * side)
    assert max(board.closest(start).wrong_count for start in starts) == A005311[side]


@pytest.mark.parametrize("side", [2, 3, 4, 5, pytest.param(6, marks=pytest.mark.slow)])
def test_that_worst_start_solves_the_hardest_state_of_the_invariant(side):
    board = berlekamp(side)
    worst = model.Switchboard(board.invariant_matrix).hardest()
    assert (worst.count, worst.optimal) == (A005311[side], True)
    assert board.closest(worst.presses).wrong_count == A005311[side]


def test_each_form_of_the_buttons_gives_the_same_puzzle():
    matrix = [[1, 0], [2, 1], [0, 1]]
    forms = [np.array(matrix), csr_array(matrix), {0: [1, 0, 1], 1: {2, 1}}]
    forms += [{0: {0: 1, 1: -1}, 1: (1, 2)}, pd.DataFrame(matrix)]
    assert {model.Switchboard(form, 3) for form in forms} == {model.Switchboard(matrix, 3)}


def test_names_come_from_a_mapping_or_a_data_frame():
    board = model.Switchboard({"x": ["b", "a"], "y": ["a"]}, lamps="abc")
    frame = pd.DataFrame([[1, 1], [1, 0], [0, 0]], list("abc"), list("xy"))
    assert board == model.Switchboard(frame)
    assert (board.lamps, board.buttons) == (("a", "b", "c"), ("x", "y"))
    assert board.apply({"c"}, {"x": 1}).tolist() == [1, 1, 1]
    assert model.Switchboard({"x": ["b", "a"]}).lamps == ("b", "a")
    with pytest.raises(model.InputError, match="has 3 values, but there are 2 buttons"):
        board.apply({}, [1, 1, 1])


@pytest.mark.parametrize(
    "text",
    [
        "left: 1 2\nright: 2 10\nidle:\n",
        "\ufeff# Two switches\r\n\r\nleft :2,1\r\nright:\t10;2  # remark\r\nidle: \r\n",
        '"left": 1, 2,,\n,,,\nright: "2" | 10\nidle:',
    ],
)
def test_a_file_of_buttons_reads_the_same_however_it_is_typed(text, tmp_path):
    (path := tmp_path / "buttons.txt").write_bytes(text.encode())
    expected = model.Switchboard({"left": [1, 2], "right": [2, 10], "idle": []})
    assert model.load_puzzle(path, format="Buttons") == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("My puzzle\na: x", "line 1 needs a button and one colon.*--skip-rows"),
        ("a: x\nb: y c: z", "line 2 needs a button and one colon"),
        ("a: x\na: y", "line 2: 'a' has a line already"),
        ("a: hall, living room", "double quotes"),
        ("a: [1, 2]", "brackets"),
        ('a: "x', "not closed"),
        ("a:\n", "names no lamp"),
        ("Button: Lamps\na: x", "line 1 could be a header.*--skip-rows 1.*--skip-rows 0"),
    ],
)
def test_a_doubtful_file_of_buttons_is_refused_with_its_line(text, words, tmp_path):
    (path := tmp_path / "buttons.txt").write_text(text)
    with pytest.raises(model.InputError, match=words):
        model.load_puzzle(path, format="buttons")


def test_a_file_of_buttons_that_is_taken_for_a_graph_leads_to_its_format(tmp_path):
    (path := tmp_path / "buttons.txt").write_text("A: 1 2\nB: 2 3\n")
    with pytest.raises(model.InputError, match="did you mean buttons"):
        model.load_puzzle(path, format="button")
    with pytest.raises(model.InputError, match=r"no graph.*load_puzzle"):
        model.load_graph(path, format="buttons")
    with pytest.raises(model.InputError, match="--format buttons"):
        model.load_puzzle(path)


def test_a_first_button_that_is_named_like_a_heading_is_kept(tmp_path):
    (path := tmp_path / "buttons.txt").write_text("switch: light\nmaster: light fan\n")
    assert model.load_puzzle(path, format="buttons").solve([1, 0]).presses.tolist() == [1, 0]


def test_lamps_that_are_named_as_the_buttons_take_their_order(tmp_path):
    (path := tmp_path / "buttons.txt").write_text("A: A C\nB: B C\nC: C\n")
    assert model.load_puzzle(path, format="buttons").lamps == ("A", "B", "C")


def test_a_lamp_that_is_listed_until_it_goes_full_circle_gets_a_warning(tmp_path):
    (path := tmp_path / "buttons.txt").write_text("Title\na: x x y\n")
    with pytest.warns(model.InputWarning, match="line 2: 'x' is listed 2 times"):
        model.load_puzzle(path, format="buttons", skip_rows=1)
    board = model.load_puzzle(path, format="buttons", skip_rows=1, colors=3)
    assert board.matrix.tolist() == [[2], [1]]


def test_the_nearest_codeword_is_the_lightest_of_brute_force():
    random, vectors = np.random.default_rng(0), all_vectors(9)
    for rows in range(1, 13):
        matrix = random.integers(2, size=(rows, 9))
        target = matrix @ random.integers(2, size=9) % 2
        found = model.NearestCodeword(matrix, target).solve()
        assert np.array_equal(matrix @ found.presses % 2, target)
        assert found.count == vectors[(vectors @ matrix.T % 2 == target).all(axis=1)].sum(1).min()


@pytest.mark.parametrize(
    ("buttons", "lamps", "cause"),
    [
        ([[1]], [1], "goes with a mapping"),
        ({}, None, "at least one button"),
        ([1, 0], None, "a row for each lamp"),
        ({"a": [2]}, [2, 2], "a lamp twice"),
        ({"a": [2]}, [3], "the lamp 2"),
    ],
)
def test_buttons_and_lamps_that_do_not_fit_are_refused(buttons, lamps, cause):
    with pytest.raises(model.InputError, match=cause):
        model.Switchboard(buttons, lamps=lamps)
