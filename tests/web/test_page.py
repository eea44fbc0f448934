"""Whole games on the page in Chromium, against the model, and what makes a page."""

import re
from pathlib import Path
from urllib.request import urlopen

import networkx as nx
import numpy as np
import pytest

from lights_out import model, web
from lights_out.web._page import describe_board, title_of

from ..hdl.console.bench import puzzle_on
from .conftest import FIVE, PHONE, THREE, shortest

NAMES = ["</script><script>x(", "<!--", '<img src=x onerror="x(">', "${x}&amp;\\", "é\u2028"]


def test_a_5x5_page_is_under_150_kb_even_with_16_colours_and_levels():
    largest = model.LightsOut(FIVE.graph, colors=16)
    assert len(web.page(largest, levels=True).encode()) < 150_000


def test_a_whole_game_by_mouse_goes_as_in_the_model(visit, page_of):
    player = visit(page_of(FIVE) + "#deal=5bd1e995")
    dealt = player.lamps
    solution = shortest(FIVE, dealt)
    assert player.text("fewest") == str(solution.sum())
    for vertex in 0, 13:
        player.lamp(vertex).click()
    assert player.marked(".reached") == [8, 12, 13, 14, 18]
    assert player.lamps == FIVE.apply(dealt, {0: 1, 13: 1}).tolist()
    player.choose("Undo")
    assert (player.lamps, player.text("moves")) == (FIVE.apply(dealt, {0: 1}).tolist(), "1")
    player.choose("Restart")
    assert (player.lamps, player.text("moves")) == (dealt, "0")
    player.press_all(solution)
    player.sees("message", f"★ Solved in {solution.sum()} moves, the fewest possible!")
    player.choose("New deal")
    player.sees("moves", re.compile("^0$"))
    assert player.lamps not in (dealt, [0] * 25)


def test_the_keys_alone_play_and_a_screen_reader_is_told(visit, page_of):
    player = visit(page_of(FIVE) + "#deal=2545f491")
    keys, dealt = player.tab.keyboard, player.lamps
    for key in "ArrowRight", "ArrowRight", "ArrowDown", "Space":
        keys.press(key)
    lamps = FIVE.apply(dealt, {6: 1})
    assert player.lamps == lamps.tolist()
    assert player.marked(":focus") == player.marked('[tabindex="0"]') == [6]
    assert player.marked(".reached") == [1, 5, 6, 7, 11]
    name = f"row 2, column 2: {'on' if lamps[6] else 'off'}"
    button = player.tab.get_by_role("button", name=name, exact=True)
    assert button.get_attribute("aria-description").startswith("Changes row 1, column 2; row 2,")
    assert player.text("spoken") == f"Pressed row 2, column 2. Moves: 1. Lamps left: {lamps.sum()}."
    hints = shortest(FIVE, lamps).sum()
    for _ in range(hints):
        keys.press("h")
        player.tab.locator(".hinted:focus").wait_for()
        assert player.marked(":focus") == player.marked(".hinted") != []
        keys.press("Enter")
    player.sees("message", f"Solved in {hints + 1} moves, with {hints} hints! The fewest is")


def test_a_phone_shows_the_whole_game_light_or_dark_and_takes_a_tap(visit, page_of):
    player = visit(page_of(FIVE, levels=True), **PHONE)
    boxes = player.tab.locator(".lamp, #controls button, footer button").evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().toJSON())"
    )
    assert all(min(box["width"], box["height"]) >= 40 for box in boxes)
    assert all(box["left"] >= 0 and box["right"] <= 360 and box["bottom"] <= 640 for box in boxes)

    def is_dark():
        colour = player.tab.evaluate("getComputedStyle(document.body).backgroundColor")
        return max(map(int, re.findall(r"\d+", colour))) < 64

    for scheme in "light", "dark":
        player.tab.emulate_media(color_scheme=scheme)
        assert is_dark() == (scheme == "dark")
        player.tab.locator("#theme").tap()
        assert is_dark() != (scheme == "dark")
        player.tab.locator("#theme").tap()  # back to the system's choice
    player.lamp(shortest(FIVE, player.lamps).argmax()).tap()
    player.sees("message", "Level 1 solved in 1 move")


def test_two_visits_differ_and_a_link_brings_a_friend_to_the_same_deal(visit, page_of):
    earlier = visit(page_of(FIVE)).lamps
    player = visit(page_of(FIVE))
    assert player.lamps != earlier
    keys = player.tab.keyboard
    keys.down("n")
    dealt = player.lamps
    keys.down("n")  # a held key repeats, but deals only once
    keys.up("n")
    player.lamp(3).click()
    player.choose("Share this deal")
    link = player.tab.locator("#link").input_value()
    friend = visit(link)
    assert friend.lamps == dealt
    friend.choose("New deal")
    assert "#" not in friend.tab.url
    friend.lamp(3).click()
    friend.tab.goto(link)  # only the fragment changes
    friend.sees("moves", "0")
    assert friend.lamps == dealt


def test_levels_are_exact_lead_on_and_are_remembered(visit, page_of):
    player = visit(page_of(FIVE, levels=True))
    for level in range(1, 5):
        solution = shortest(FIVE, player.lamps)
        assert solution.sum() == int(player.text("level")) == int(player.text("fewest")) == level
        player.press_all(solution)
        player.sees("message", f"Level {level} solved")
        # Not the winning lamp, since so soon after the win that would be a double click.
        (player.lamp(solution.argmin()) if level % 2 else player.tab.locator("#deal")).click()
        player.sees("spoken", f"A new deal, at level {level + 1}.")
    player.tab.reload()
    player.sees("level", "5")
    assert player.tab.locator('#levels [data-mark="★"]').count() == 4
    player.choose("Level 15")
    player.sees("level", "15")
    player.choose("Share this deal")
    dealt = player.lamps
    friend = visit(player.tab.locator("#link").input_value())
    assert friend.lamps == dealt
    assert shortest(FIVE, friend.lamps).sum() == 15


def test_any_graph_rule_colours_and_goal_are_played_and_names_stay_text(visit, page_of):
    graph = nx.cycle_graph(NAMES, nx.DiGraph)
    puzzle = model.LightsOut(graph, rule="neighborhood", colors=12, broken=NAMES[:1])
    goal = (3, 0, 11, 0, 1)
    start = tuple(puzzle.apply(goal, [-2, 0, -1, 0, 0]).tolist())
    player = visit(page_of(puzzle, start=start, goal=goal))
    assert player.tab.locator(".caption").all_text_contents() == NAMES
    assert player.tab.locator("#edges .arrow").count() == 5
    assert player.lamps == list(start)
    assert player.tab.locator(".face").all_text_contents() == [str(each or "") for each in start]
    targets = [f"→{want}" if has != want else "" for has, want in zip(start, goal, strict=True)]
    assert player.tab.locator(".target").all_text_contents() == targets
    boxes = [player.lamp(vertex).bounding_box() for vertex in range(5)]
    corners = np.array([(box["x"], box["y"]) for box in boxes])
    corners -= corners.min(axis=0)
    places = puzzle.graph.positions
    assert np.allclose(corners / corners.max(), places / places.max(), atol=0.01)
    player.lamp(0).hover()
    assert player.marked(".reached") == puzzle.lamps_of(0).tolist()
    player.press_all([2, 0, 1, 0, 0])
    player.sees("message", "Solved in 3 moves")


def test_an_unsolvable_start_says_so_until_a_deal(visit, page_of):
    with pytest.warns(model.InputWarning, match="no presses lead"):
        player = visit(page_of(puzzle_on("path:2"), start=(1, 0)))
    assert (player.lamps, player.text("fewest")) == ([1, 0], "?")
    player.sees("message", "No presses solve this one")
    player.choose("New deal")
    player.sees("message", "Turn every lamp off")
    assert (player.lamps, player.text("fewest")) == ([1, 1], "1")


def test_the_page_keeps_running_during_a_long_hint(visit, page_of):
    puzzle = puzzle_on("grid:9x9")  # 256 solutions, so a hint takes up to 44,000 clocks
    player = visit(page_of(puzzle) + "#deal=5bd1e995")
    player.lamp(shortest(puzzle, player.lamps).argmin()).click()
    # On a clock that jumps at each look, any machine is slow. The hint must give way to a timer.
    turns = player.tab.evaluate(
        """async () => {
             let now = 0, turns = 0;
             performance.now = () => now += 1;
             document.getElementById("hint").click();
             for (; !document.querySelector(".hinted"); turns++) await new Promise(setTimeout);
             return turns;
           }"""
    )
    assert turns > 5
    [hint] = player.marked(".hinted")
    after = puzzle.apply(player.lamps, {hint: 1})
    assert shortest(puzzle, after).sum() == shortest(puzzle, player.lamps).sum() - 1


def test_generate_writes_the_same_page_as_the_library(cli, page_of):
    assert cli("generate", "grid:5x5", "--levels", "-o", "Game.HTML").exit_code == 0
    with urlopen(page_of(FIVE, levels=True)) as page:
        assert Path("Game.HTML").read_bytes().startswith(page.read())  # before its checksum


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("grid:5x5 --circuit changeover", "--circuit does not go with a web page"),
        ("grid:5x5 --attach vga", "--attach does not go with a web page"),
        ("grid:5x5 --colors 17", "at most 16 colours"),
        ("grid:51x50", "a page takes at most 2,500"),
    ],
)
def test_what_makes_no_page_is_refused(cli, arguments, message):
    result = cli("generate", *arguments.split(), "-o", "game.html")
    assert (result.exit_code, Path("game.html").exists()) == (2, False)
    assert message in result.stderr


def test_a_graph_too_large_to_lay_out_stands_in_rows():
    board = describe_board(model.load_graph("cycle:600"), [], 2)
    assert (len({tuple(place) for place in board["places"]}), board["edges"]) == (600, [])


@pytest.mark.parametrize(
    ("source", "title"),
    [
        ("grid:2x3x4", "2×3×4 grid"),
        ("shape:.#./###", "Shape of 4 lamps"),
        ("knight:4x5", "4×5 board of knight’s moves"),
        ("directed-cycle:5", "Directed cycle of 5 lamps"),
        ("petersen", "Petersen graph"),
        ("preset:orbix", "Orbix"),
        ("my_house.csv", "My house"),
        (nx.path_graph(3), "Graph of 3 lamps"),
    ],
)
def test_a_title_reads_as_words(source, title, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my_house.csv").write_text("from,to\nhall,kitchen\n")
    assert title_of(model.load_graph(source)) == title


def test_puzzles_that_would_read_alike_in_the_picker_are_numbered():
    html = web.page(THREE, THREE)
    assert re.findall(r'"title":"(.*?)"', html.replace(r"\u00d7", "×")) == [
        "3×3 grid (1)",
        "3×3 grid (2)",
    ]


def test_a_page_of_several_puzzles_keeps_each_one_s_game_and_levels(cli, visit):
    graphs = "grid:3x3", "preset:merlin", "cycle:4"
    assert cli("generate", *graphs, "--levels", "-o", "all.html").exit_code == 0
    player = visit(Path("all.html").resolve().as_uri())
    titles = player.tab.locator("#picker option").all_text_contents()
    assert titles == ["3×3 grid", "Merlin’s Magic Square", "Cycle of 4 lamps"]
    player.press_all(shortest(puzzle_on("grid:3x3"), player.lamps))
    player.sees("message", "Level 1 solved")
    player.pick(titles[1])
    assert player.tab.locator("#levels [data-mark]").count() == 0
    magic_square = [1, 1, 1, 1, 0, 1, 1, 1, 1]
    player.press_all(shortest(model.load_puzzle("preset:merlin"), player.lamps, magic_square))
    player.sees("message", "Level 1 solved")
    player.pick(titles[2])
    player.choose("Level 3")
    dealt, link = player.lamps, player.share()
    player.lamp(0).click()
    played = player.lamps
    player.reload()
    assert (player.lamps, player.text("moves")) == (played, "1")
    player.pick(titles[0])
    player.sees("message", "Level 1 solved")
    assert player.tab.locator("#link").is_hidden()
    assert "#" not in player.tab.url
    assert visit(link).lamps == dealt


def test_a_pack_s_levels_are_played_in_order_and_kept_apart_from_other_levels(cli, visit, page_of):
    Path("pack.txt").write_text("Plus <b>\n010\n111\n010\n\nAll on\n111\n111\n111\n")
    assert cli("generate", "grid:3x3", "--pack", "pack.txt", "-o", "pack.html").exit_code == 0
    player = visit(Path("pack.html").resolve().as_uri())
    player.sees("message", "“Plus <b>”. Turn every lamp off in 1 move.")
    player.choose("Hint")
    for level in "2", "1":  # to leave a level does not wipe out its hint
        player.choose(f"Level {level}")
    player.lamp(4).click()
    player.sees("message", "Level 1 solved in 1 move, with 1 hint")
    player.choose("Next level")
    assert (player.lamps, player.text("fewest")) == ([1] * 9, "5")
    link = player.share()
    player.press_all(shortest(THREE, player.lamps))
    player.sees("message", "★ Level 2 solved in 5 moves, the fewest possible! That was the last")
    player.tab.goto(page_of(THREE, levels=True))
    player.wait()
    assert player.tab.locator("#levels [data-mark]").count() == 0
    assert visit(link).lamps == [1] * 9
