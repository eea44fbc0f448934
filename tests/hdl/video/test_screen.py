"""The picture, as the simulated monitor shows it."""

import itertools

import networkx as nx
import numpy as np
import pytest

from lights_out import model
from lights_out.hdl.peripherals._duel_console import DuelConsole
from lights_out.hdl.peripherals._view import GameFace
from lights_out.hdl.video._screen_layout import lay_out_screen
from lights_out.sim.devices._device import Violation
from lights_out.sim.devices._screen_reader import Reading, read_picture

from .bench import EVERY_NUMBER, ScreenBench

LUMA = [0.299, 0.587, 0.114]


def layout_of(graph):
    return lay_out_screen(model.load_graph(graph), GameFace(EVERY_NUMBER))


@pytest.fixture(scope="module")
def classic():
    return ScreenBench("grid:5x5", numbers=EVERY_NUMBER)


def test_the_picture_shows_all_of_a_game(classic):
    lamps = tuple(int(vertex % 3 == 0) for vertex in range(25))
    reading = classic.read(lamps, cursor=9, hint=21, level=12, moves=345, fewest=6)
    numbers = {"level": 12, "moves": 345, "fewest": 6}
    assert reading == Reading(lamps, 9, frozenset({4, 8, 14}), 21, False, numbers)


def test_a_win_leaves_the_lamps_and_cursor_readable_and_a_number_stops_at_999(classic):
    lamps = (1,) + (0,) * 24
    reading = classic.read(lamps, won=1, cursor=0, level=78, moves=1024)
    numbers = {"level": 78, "moves": 999, "fewest": None}
    assert reading == Reading(lamps, 0, frozenset(), None, True, numbers)


def test_a_smudged_lamp_is_a_fault(classic):
    frame = classic.frame([1] * 25)
    x, y = classic.layout.centres[7]
    frame[y : y + 20, x : x + 20] = 0
    with pytest.raises(Violation, match="lamp 7 is neither"):
        read_picture(frame, classic.screen, 2)


@pytest.mark.parametrize(
    ("graph", "colors", "depth", "plain"),
    [
        ("grid:5x5", 2, 2, True),
        pytest.param("grid:25x25", 2, 3, True, marks=pytest.mark.slow),
        ("shape:.##./####/#..#", 4, 3, True),
        ("hexagon:3", 3, 2, True),
        pytest.param("path:32", 5, 4, False, marks=pytest.mark.slow),
    ],
)
def test_any_board_can_be_read_at_any_depth(graph, colors, depth, plain):
    bench = ScreenBench(graph, colors, depth, numbers=(), plain=plain)
    size = len(bench.puzzle)
    lamps, cursor = np.random.default_rng(1).integers(colors, size=size), size // 2
    lamps[-1] = colors - 1
    affected = frozenset(bench.puzzle.graph.neighbors(cursor).tolist())
    expected = Reading(tuple(lamps), cursor, affected, size - 1, False, {})
    assert bench.read(lamps, cursor=cursor, hint=size - 1) == expected


def test_sixteen_colours_are_told_apart_in_grey():
    bench, lamps = ScreenBench("grid:16x16", 16, numbers=()), tuple(range(16)) * 16
    grey = np.repeat(bench.frame(lamps) @ LUMA, 3).reshape(480, 640, 3).astype(np.uint8)
    assert read_picture(grey, bench.screen, 16).lamps == lamps


def test_a_graph_has_a_line_for_each_edge_and_no_other():
    bench = ScreenBench("petersen", numbers=())
    frame, centres = bench.frame([0] * 10), bench.layout.centres - 0.5
    pixels = np.argwhere(np.ones((480, 640)))[:, ::-1]
    lamp_distance = np.linalg.norm(pixels[:, None] - centres, axis=2).min(axis=1)
    pixels = pixels[lamp_distance > bench.layout.reach]
    distances = []
    for tail, head in nx.petersen_graph().edges:
        along = centres[head] - centres[tail]
        share = ((pixels - centres[tail]) @ along / (along @ along)).clip(0, 1)
        distances.append(np.linalg.norm(pixels - centres[tail] - share[:, None] * along, axis=1))
    distance = np.min(distances, axis=0)
    is_drawn = (frame[pixels[:, 1], pixels[:, 0]] != frame[0, 0]).any(axis=1)
    assert is_drawn[distance < 1].all()
    assert not is_drawn[distance > 3].any()


def test_an_arc_is_thicker_at_its_head():
    bench = ScreenBench(model.load_graph(nx.DiGraph([(0, 1)])), numbers=())
    frame, (tail, head) = bench.frame([0, 0]), bench.layout.centres[:, 0]
    thickness = (frame @ LUMA > 100).sum(axis=0)
    assert (thickness[tail + 60], thickness[head - 60]) == (2, 6)


@pytest.mark.parametrize("side", range(2, 17))
def test_a_grid_fills_the_screen(side):
    layout = layout_of(f"grid:{side}x{side}")
    assert 0.9 * 480 <= 2 * layout.reach * side <= 480


@pytest.mark.parametrize("graph", ["hypercube:4", "path:32", "cycle:32"])
def test_a_graph_is_laid_out_as_it_is_drawn(graph):
    positions, centres = model.load_graph(graph).positions, layout_of(graph).centres
    scale = np.ptp(centres[:, 0]) / np.ptp(positions[:, 0])
    assert np.abs(centres - centres.min(axis=0) - scale * positions).max() < 2


@pytest.mark.parametrize("graph", ["path:32", "path:100", "cycle:64", "star:32", "cube:3"])
def test_lamps_overlap_neither_each_other_nor_the_panel_nor_the_border(graph):
    layout = layout_of(graph)
    for first, second in itertools.combinations(layout.centres, 2):
        assert np.abs(first - second).max() >= 2 * layout.reach
    covered = np.zeros((480, 640), bool)
    covered[layout.panel.box.top : layout.panel.box.bottom, layout.panel.box.left :] = True
    for left, top in layout.centres - layout.reach:
        square = covered[top:, left:][: 2 * layout.reach, : 2 * layout.reach]
        assert min(left, top) > 0
        assert square.size == 4 * layout.reach**2
        assert not square.any()


def test_a_grid_too_large_to_see_is_refused():
    with pytest.raises(model.LimitExceeded, match="grid:26x26 is too large for the screen"):
        layout_of("grid:26x26")


@pytest.mark.parametrize(
    ("graph", "colors", "depth", "plain"),
    [
        ("grid:3x4", 100, 6, False),
        *(
            pytest.param(*case, marks=pytest.mark.slow)
            for case in [
                ("grid:10x10", 100, 6, False),
                ("grid:20x20", 2, 2, True),
                ("petersen", 20, 2, True),
                ("hexagon:4", 40, 4, False),
            ]
        ),
    ],
)
def test_a_duel_shows_every_pile_and_whose_legal_move_it_is(graph, colors, depth, plain):
    captions = "YOUR GO", "YOU WIN", "MY GO", "I WIN"
    face = GameFace(("moves",), ("YAMA", "NIM"), captions, DuelConsole.EXTRAS)
    bench = ScreenBench(graph, colors, depth, face, plain=plain)
    piles = [(colors - 1 - vertex) % colors for vertex in range(len(bench.puzzle))]
    legal = [vertex for vertex, pile in enumerate(piles) if pile and vertex % 3]
    for player in 0, 1:
        reading = bench.read(
            piles, hint=3 + player, player=player, legal=sum(1 << v for v in legal)
        )
        assert (list(reading.lamps), reading.hint) == (piles, 3 + player)
        assert (reading.legal, reading.numbers["player"]) == (
            dict.fromkeys(legal, player),
            player + 1,
        )
