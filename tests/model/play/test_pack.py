import numpy as np
import pytest

from lights_out import model

PUZZLE = model.load_puzzle("grid:2x3")
FIRST, SECOND = [1, 1, 0, 1, 0, 0], [1, 1, 1, 0, 1, 0]


@pytest.fixture
def read(tmp_path):
    def read_text(text, puzzle=PUZZLE, **options):
        (path := tmp_path / "levels.txt").write_bytes(text.encode())
        return model.read_pack(puzzle, path, **options)

    return read_text


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("110\n100\n\n111\n010\n", ("", "")),
        ("\ufeffOne\r\n110\r\n100\r\n \r\n\r\nTwo: 1 press\r\n111\r\n010", ("One", "Two: 1 press")),
        ("Level 1\n##.\n#..\nLevel 2\n###\n.#.\n", ("Level 1", "Level 2")),
        (
            "My pack\nby me\n\nRandom start\n\n110/100\n\nPresses: 1\n111/010\n",
            ("Random start", "Presses: 1"),
        ),
        (
            "# made today\n\n# Corner\n110 # top\n# next row\n100\n\n111\n010\n\n# end",
            ("Corner", ""),
        ),
        ("1\n110\n100\n\n2.\n111\n010\n", ("1", "2.")),
        ("A\n1 1 0\n1 0 0\n\nB\n1 1 1\n0 1 0\n", ("A", "B")),
        ('"First, easy",,\n1,1,0\n1,0,0\n,,\nSecond;;\n1;1;1\n0;1;0\n', ("First, easy", "Second")),
        ("110/100\n111/010\n", ("", "")),
        ("One\n110\n\n100\n\nTwo\n1,1,1\n,,\n0,1,0\n,,\n", ("One", "Two")),
        ("1\n\n110\n100\n\n2)\n\n111\n010\n", ("1", "2)")),
        ("1. 110/100\n2: 111/010\n", ("1.", "2")),
        ("Easy,1,1,0,1,0,0\nHard\t111/010\n", ("Easy", "Hard")),
        ("110\n100\n\n-----\n\n111\n010\n", ("", "")),
        ("Level 1: 110/100\nLevel 2: 111010\n", ("Level 1", "Level 2")),
        ("```\n[[1, 1, 0],\n [1, 0, 0]]\n\nboard = [[1, 1, 1], [0, 1, 0]]\n```\n", ("", "")),
        ("on on off\non off off\n\nON ON ON\nOFF ON OFF\n", ("", "")),
        ("第一关\n110\n100\n\n关卡\n111\n010\n", ("第一关", "关卡")),
    ],
)
def test_a_pack_is_read_as_people_type_it(read, text, titles):
    pack = read(text)
    assert (pack.starts.tolist(), pack.titles) == ([FIRST, SECOND], titles)


@pytest.mark.parametrize(("graph", "rows"), [("grid:2x3", "110\n100"), ("path:2", "11")])
def test_a_level_s_number_is_its_title_even_if_it_is_like_lamps(read, graph, rows):
    titles = tuple(map(str, range(1, 112)))
    pack = read("\n".join(f"{title}\n{rows}\n" for title in titles), model.load_puzzle(graph))
    assert pack.titles == titles


def test_a_first_lamp_is_not_taken_for_a_number(read):
    assert read("1\n0\n\n0\n1\n", model.load_puzzle("grid:2x1")).starts.tolist() == [[1, 0], [0, 1]]


def test_a_level_may_be_named_as_a_start_is(read, tmp_path):
    (tmp_path / "first.txt").write_text("XXO\nXOO\n")
    pack = read("@first.txt\n\nAll lit\non\n\npresses:2:7\n", lit="X")
    dealt = model.parse_state(PUZZLE, "presses:2:7").tolist()
    assert pack.starts.tolist() == [FIRST, [1] * 6, dealt]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no levels"),
        ("Only a title\n", "has no levels"),
        ("110\n100\n\nTwo\n111\n0100\n", "line 5, level 2, titled 'Two': .*row 2: 4 lamps"),
        ("110\n100\n\n110\n111\n010\n", "line 4, level 2: .*3 rows"),
        ("110\n100\n\n1x0\n111\n010\n", "line 4, level 2"),
        ("110\n100\n\n11\n111\n010\n", "line 4, level 2"),
        (
            "One\n110\n100\n\nTwo\n\nThree\n111\n010\n",
            "line 5, level 2, titled 'Two': there is no state",
        ),
        ("One\n110\n100\n\nTwo\n", "there is no state under that title"),
        ("110\n\n100\n111\n", "a blank line ends a level"),
        ("random\n", "give a seed"),
        ("@gone.txt\n110/100\n", "line 1, level 1: cannot read .*gone.txt"),
        ("120\n100\n", "the colours are 0 to 1"),
    ],
)
def test_a_level_that_is_not_certain_is_refused_with_its_line(read, text, message):
    with pytest.raises(model.InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("graph", "colors"),
    [
        ("grid:4x1", 2),
        ("grid:3x3", 12),
        ("petersen", 3),
        ("path:1", 11),
        ("shape:.#./###/.../#.#", 2),
        ("shape:.#./###", 12),
        ("hexagon:3", 3),
        ("torus:3x3x2", 2),
    ],
)
def test_what_is_written_is_read_back(read, graph, colors):
    puzzle = model.load_puzzle(graph, colors=colors)
    starts = np.random.default_rng(0).integers(colors, size=(6, len(puzzle)))
    starts[0], titles = 0, ("Level 1: 0 presses", "", "7", "a\tb", "on", "[draft] x")
    again = read(model.Pack(puzzle, starts, titles=titles).text(), puzzle)
    assert again.starts.tolist() == starts.tolist()
    assert again.titles == tuple(title.replace("\t", "\\t") for title in titles)


def test_the_audit_finds_the_fewest_presses_the_unsolvable_and_the_repeats():
    mirrored, one_lamp, two_presses = [0, 1, 1, 0, 0, 1], [1, 0, 0, 0, 0, 0], [1, 0, 1, 1, 0, 1]
    levels = model.Pack(PUZZLE, [FIRST, one_lamp, mirrored, two_presses, FIRST, {}]).audit()
    assert [level.count for level in levels] == [1, None, 1, 2, 1, 0]
    assert [level.solvable for level in levels] == [True, False, True, True, True, True]
    assert [level.repeats for level in levels] == [None, None, 1, None, 1, None]
    assert not PUZZLE.apply(two_presses, levels[3].presses).any()


def test_a_symmetry_that_moves_the_goal_makes_no_repeat():
    starts = [FIRST, [0, 1, 1, 0, 0, 1]]
    assert model.Pack(PUZZLE, starts, goal=[1, 0, 0, 0, 0, 0]).audit()[1].repeats is None


def test_a_typed_pack_is_not_overwritten(tmp_path):
    (path := tmp_path / "mine.txt").write_text("110\n100\n")
    with pytest.raises(model.InputError, match="--force"):
        model.Pack(PUZZLE, [SECOND]).write(path)
    assert path.read_text() == "110\n100\n"
