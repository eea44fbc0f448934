# amaranth: UnusedElaboratable=no
"""Whole toys before synthesis, played through their pins by the models of their parts."""

import json
from dataclasses import replace

import pytest

from lights_out import hdl, model, sim
from lights_out.boards.parts import _leds, _pixels
from lights_out.hdl.console._hints import Hints
from lights_out.hdl.peripherals import _arrows, _cursor, _gamepad

from ...boards.pins import puzzle

NO_SERIAL = {"without": ["serial"]}
slow = pytest.mark.slow


def toy(graph, *attach, board="icestick", colors=2, marks=(), **setup):
    name = " ".join([graph, *attach, board, f"{colors}", *map(str, setup)])
    return pytest.param(graph, colors, board, {"attach": attach, **setup}, id=name, marks=marks)


@pytest.mark.parametrize(
    ("graph", "colors", "board", "setup"),
    [
        toy("grid:5x5"),
        toy("cycle:4", board="icebreaker", colors=4),
        toy("grid:2x2", "key-matrix", "ws2812b", serpentine=True, **NO_SERIAL),
        toy("path:3", "buttons", "controls", "led-matrix", row_drivers=True),
        toy("grid:2x2", "gamepad-pmod", "max7219", mirrored=True),
        toy("grid:2x2", "gamepad", "leds", levels=True, marks=slow),
        toy("path:2", "controls"),
        toy("path:3", "buttons", "leds", board="orangecrab_r0_2"),  # a lone control
        toy("cycle:4", "tm1638", **NO_SERIAL, marks=slow),
        toy("cycle:4", board="icebreaker", circuit="flip-flop", colors=3, start=[1, 1, 0, 1]),
        toy("cycle:5", "switches", circuit="changeover"),
        toy("path:7", board="ulx3s_85f", circuit="flip-flop"),
        toy("path:3", "buttons", wiring_test=True),
        toy("path:3", wiring_test=True),
        toy("cycle:4", board="tang_nano_9k", marks=slow),
        toy("path:2", board="icebreaker", without=["snap-off"], marks=slow),
        toy("cycle:8", "tm1638", levels=True, marks=slow),
        toy("path:3", "tm1638", colors=3, marks=slow),
        toy("petersen", "key-matrix", "max7219", colors=3, diodes=True, marks=slow),
        toy("grid:2x3", "buttons", "controls", "leds", colors=7, marks=slow),
        toy("grid:3x3", "gamepad", "ws2812b", colors=16, panel_columns=8, marks=slow),
        toy("hexagon:2", "gamepad", "ws2812b", levels=True, marks=slow),
    ],
)
def test_a_toy_is_played_through_every_part(graph, colors, board, setup):
    report = sim.verify_board(puzzle(graph, colors=colors), board, **setup)
    assert report.passed, report
    assert set(report.checked_parts) >= set(setup["attach"])
    assert report.unchecked_parts == ()


def test_a_tm1638_is_a_whole_toy():
    board = sim.SimulatedBoard(puzzle("path:3"), "icestick", attach=["tm1638"], **NO_SERIAL)
    board.press(2)
    assert (board.lamps.tolist(), board.numbers) == ([1, 0, 0], {"moves": 1})
    board.undo()
    assert board.numbers == {"moves": 0}


def test_pixels_can_be_read_at_any_moment_of_their_frame():
    """Seven pixels only just need 1 ms between frames, so theirs rest the longest."""
    board = sim.SimulatedBoard(puzzle("path:7"), "icestick", attach=["ws2812b"])
    for pause in range(40):
        board.wait(pause * 37e-6)
        assert board.lamps.all()


def test_a_part_with_no_model_is_listed_as_not_checked(monkeypatch):
    monkeypatch.setitem(vars(_pixels.WS2812B), "device", "unwritten")
    report = sim.verify_board(puzzle("path:2"), "icestick", attach=["ws2812b"])
    assert (report.passed, report.unchecked_parts) == (True, ("ws2812b",))
    assert "Not checked: ws2812b" in str(report)


def test_a_display_that_is_wrong_from_power_up_is_named(monkeypatch):
    drive = _leds.LEDS.driver

    def crossed(*both):
        driver = drive(*both)
        driver.pins.reverse()
        return driver

    monkeypatch.setitem(vars(_leds.LEDS), "driver", crossed)
    report = sim.verify_board(puzzle("path:3"), "icestick", attach=["leds"], start=[1, 0, 0])
    assert report.mismatch.action == "power-up, as leds shows"


def test_a_pad_that_is_clocked_too_fast_is_a_fault_of_that_part(monkeypatch):
    monkeypatch.setattr(_gamepad, "_HALF_CLOCK", 5e-6)
    report = sim.verify_board(puzzle("path:2"), "icestick", attach=["gamepad"])
    assert report.fault == "gamepad: the latch must be high for 12 µs"


def test_a_key_that_is_not_debounced_counts_twice(monkeypatch):
    debouncer = hdl.Debouncer
    monkeypatch.setattr(hdl, "Debouncer", lambda *both: debouncer(*both, debounce=1e-5))
    report = sim.verify_board(puzzle("cycle:4"), "icebreaker", circuit="flip-flop")
    assert "on board-buttons, as board-leds shows" in report.mismatch.action


@pytest.mark.parametrize("control", ["DEAL", "RESTART", "UNDO", "HINT"])
def test_a_control_that_does_nothing_is_found(monkeypatch, control):
    buttons, broken = hdl.Buttons, hdl.Action[control]

    def with_a_dead_key(*arguments, controls, **options):
        part = buttons(*arguments, controls=controls, **options)
        elaborate = part.elaborate

        def cut(platform):
            m = elaborate(platform)
            if broken in controls:
                with m.If(part._key == controls.index(broken)):
                    m.d.sync += part.commands.valid.eq(0)
            return m

        part.elaborate = cut
        return part

    monkeypatch.setattr(hdl, "Buttons", with_a_dead_key)
    report = sim.verify_board(puzzle("path:3"), "icestick", attach=["buttons", "controls"])
    assert f"{control.lower()} on controls" in str(report)
    assert not report.passed


def test_a_stuck_hint_is_found_where_the_console_knows_no_shortest_solution(monkeypatch):
    game = model.LightsOut(model.load_graph("star:11"), rule="non-reflexive")
    assert game.class_count == 512
    options = {"attach": ["gamepad", "leds"], "presses": 1, **NO_SERIAL}
    assert sim.verify_board(game, "icestick", **options).passed
    elaborate = Hints.elaborate

    def stuck(self, platform):
        m = elaborate(self, platform)
        m.d.sync += self.vertex.eq(1)
        return m

    monkeypatch.setattr(Hints, "elaborate", stuck)
    assert "its hints go round in a circle" in sim.verify_board(game, "icestick", **options).fault


def test_a_dead_arrow_is_found_although_the_other_arrows_reach_every_lamp(monkeypatch):
    elaborate = hdl.Arrows.elaborate

    def without_up(self, platform):
        self._moves[:, 0] = range(len(self._moves))
        return elaborate(self, platform)

    monkeypatch.setattr(hdl.Arrows, "elaborate", without_up)
    report = sim.verify_board(puzzle("grid:3x2"), "icebreaker", attach=["gamepad-pmod"], presses=1)
    assert "on gamepad-pmod" in report.mismatch.action


def test_arrows_that_lead_against_their_names_are_found(monkeypatch):
    arrow_moves = _arrows.arrow_moves
    monkeypatch.setattr(_arrows, "arrow_moves", lambda graph: arrow_moves(graph)[:, [0, 1, 3, 2]])
    setup = {"attach": ["gamepad", "leds"], "presses": 1, "clock_divider": 4, **NO_SERIAL}
    assert not sim.verify_board(puzzle("grid:2x3"), "icestick", **setup)


def test_a_cursor_that_goes_back_where_its_guide_says_next_is_found(monkeypatch):
    def backwards(count, *more):
        forward, *others = gestures(count, *more)
        return [forward._replace(leads_to=[(at - 1) % count for at in range(count)]), *others]

    gestures = _cursor._cursor_gestures
    monkeypatch.setattr(_cursor, "_cursor_gestures", backwards)
    assert not sim.verify_board(puzzle("cycle:5"), "icebreaker", presses=1, **NO_SERIAL)


def test_the_command_lists_the_parts_in_json(cli):
    result = cli("verify", "cycle:4", "--board", "icebreaker", "--circuit", "changeover", "--json")
    found = json.loads(result.stdout)
    assert found["checked_parts"] == ["board-leds", "board-buttons"]
    assert (found["passed"], found["unchecked_parts"], result.exit_code) == (True, [], 0)


def test_a_user_s_test_plays_a_simulated_board_by_the_vertices_names():
    game = model.LightsOut(model.load_graph([("a", "b"), ("b", "c")]))
    board = sim.SimulatedBoard(game, "icestick", attach=["gamepad"], **NO_SERIAL)
    board.press("c")
    assert (board.lamps.tolist(), board.cursor, board.won) == ([1, 0, 0], "c", False)
    board.undo()
    assert board.hint() == "b"
    assert board.lamps.tolist() == [1, 1, 1]  # whenever in the hint's blink it is read
    board.press("b")
    assert (board.lamps.tolist(), board.won) == ([0, 0, 0], True)
    with pytest.raises(model.InputError, match="no vertex"):
        board.press("d")


def test_a_simulated_board_says_what_its_toy_lacks():
    board = sim.SimulatedBoard(puzzle("cycle:4"), "icebreaker", circuit="flip-flop")
    with pytest.raises(model.InputError, match="no undo key"):
        board.undo()


def test_a_matrix_whose_controls_are_not_where_the_diagram_has_them_fails(monkeypatch):
    matrix = hdl.KeyMatrix

    def with_controls_reversed(*arguments, controls, **keywords):
        return matrix(*arguments, controls=controls[::-1], **keywords)

    monkeypatch.setattr(hdl, "KeyMatrix", with_controls_reversed)
    setup = {"attach": ["key-matrix", "leds"], "presses": 0, "clock_divider": 16, **NO_SERIAL}
    report = sim.verify_board(puzzle("path:7"), "icestick", **setup)
    assert "hint on key-matrix" in report.finding


@pytest.mark.parametrize("default", [{"chain_order": None}, {"lit_color": "red"}], ids=str)
def test_pixels_that_ignore_a_setting_fail(monkeypatch, default):
    def without_it(fitted, timebase):
        return drive(replace(fitted, settings=fitted.settings | default), timebase)

    drive = _pixels.WS2812B.driver
    monkeypatch.setitem(vars(_pixels.WS2812B), "driver", without_it)
    setup = {"chain_order": "2,1,0", "lit_color": "blue", "start": [1, 0, 0], "presses": 0}
    report = sim.verify_board(puzzle("path:3"), "icestick", attach=["ws2812b"], **setup)
    assert "power-up" in report.finding
    assert "ws2812b" in report.finding
