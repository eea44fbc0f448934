"""The buzzer, a board's digits and slide switches, and the pixels' options, through their pins."""

import pytest

from lights_out import boards, model, sim
from lights_out.hdl.peripherals import _buzzer, _digits
from lights_out.sim.devices._ws2812b import ws2812_frames

from ...boards.pins import puzzle

SLOWLY = {"without": ["serial"], "clock_divider": 16}  # a slow clock is quick to simulate


def test_the_buzzer_clicks_at_a_press_plays_at_a_win_and_is_otherwise_silent():
    board = sim.SimulatedBoard(puzzle("path:3"), "nandland_go", attach=["buzzer"], **SLOWLY)
    assert board.listen() == []
    board.press(0)
    board.press(0)
    assert board.listen() == ["click", "click"]
    board.press(1)
    assert board.listen() == ["tune"]
    board.deal()
    assert board.listen() == []


@pytest.mark.parametrize("setup", [{"levels": True}, {"circuit": "flip-flop"}])
def test_a_check_hears_the_buzzer(setup):
    report = sim.verify_board(puzzle("path:3"), "nandland_go", attach=["buzzer"], **SLOWLY, **setup)
    assert report.passed, report
    assert "buzzer" in report.checked_parts


def test_a_check_catches_a_tune_of_one_note(monkeypatch):
    monkeypatch.setattr(_buzzer, "_PERIODS", (20, 20, 20, 20))
    report = sim.verify_board(puzzle("path:3"), "nandland_go", attach=["buzzer"], **SLOWLY)
    assert "buzzer: its sound is too long for a click" in report.fault


def test_the_basys_3_is_played_by_its_switches_and_counts_on_its_digits():
    parts = ["digits", "slide-switches"]
    report = sim.verify_board(puzzle("grid:2x3"), "basys3", attach=parts, presses=3, **SLOWLY)
    assert report.passed, report
    assert {*parts, "board-buttons"} <= set(report.checked_parts)


def test_the_basys_3_s_digits_and_switches_are_on_digilent_s_pins():
    wiring = boards.plan_wiring(puzzle("grid:3x5"), "basys3", attach=["digits", "slide-switches"])
    pins = {
        part: " ".join(f"{wire.signal}={wire.pin.package_pin}" for wire in wires)
        for part, wires in wiring.parts.items()
    }
    # an[3] is the leftmost digit.
    assert pins["digits"].endswith("g=U7 dp=V7 enable0=W4 enable1=V4 enable2=U4 enable3=U2")
    assert all(wire.pin.active_low for wire in wiring.parts["digits"])
    switches = "column0=V17 column1=V16 column2=W16 row0=W17 row1=W15 press=U18"
    assert pins["slide-switches"] == switches


@pytest.mark.parametrize(
    ("board", "before", "after"),
    [
        ("basys3", {"level": 1, "moves": 0}, {"level": 1, "moves": 12}),
        ("de10_lite", {"level": 1, "moves": 0}, {"level": 1, "moves": 12}),
        ("nandland_go", {"level": 1, "moves": 0}, {"moves": 12}),
    ],
)
def test_digits_show_the_level_and_the_moves(board, before, after):
    setup = {"attach": ["digits", "buttons"], "levels": True, **SLOWLY}
    toy = sim.SimulatedBoard(puzzle("path:3"), board, **setup)
    assert toy.numbers == before
    winning = puzzle("path:3").solve(toy.lamps).presses.argmax()
    for _ in range(12):
        toy.press((winning + 1) % 3)
    assert toy.numbers == after


def test_digits_that_are_refreshed_too_slowly_are_caught(monkeypatch):
    monkeypatch.setattr(_digits, "_DWELL_BITS", 8)
    toy = sim.SimulatedBoard(puzzle("path:3"), "basys3", attach=["digits"], **SLOWLY)
    with pytest.raises(sim.Violation, match="flickers"):
        _ = toy.numbers


def first_frame(graph, start, **setup):
    toy = sim.SimulatedBoard(puzzle(graph), "icebreaker", attach=["ws2812b"], start=start, **setup)
    bench = toy._rig.bench
    (pixels,) = (each for each in toy.wiring._toy.parts if each.name == "ws2812b")
    trace = bench.trace(bench.leads(pixels), 0.004)
    rest = next(i for i in range(len(trace)) if trace[i + 1][0] - trace[i][0] > 300e-6)
    return ws2812_frames(trace[rest:])[0]


@pytest.mark.parametrize(
    ("color", "lit"),
    [("Green", (0, 96, 0)), ("white", (32, 32, 32)), ("#ff8000", (64, 32, 0))],
)
def test_the_pixels_follow_the_chain_s_order_in_the_lit_colour(color, lit):
    setup = {"chain_order": "2, 0 - 1,0", "pixels_per_key": 2, "lit_color": color}
    dark = (0, 0, 0)
    expected = [dark, dark, lit, lit, dark, dark, dark, lit, lit]
    assert first_frame("path:3", [1, 0, 0], **setup) == expected


def test_a_toy_with_such_a_chain_is_played_to_a_win():
    setup = {"chain_order": [2, 0, None, 1], "pixels_per_key": 3, "lit_color": "white"}
    report = sim.verify_board(
        puzzle("path:3"), "icebreaker", attach=["ws2812b"], presses=1, **setup
    )
    assert report.passed, report


@pytest.mark.parametrize(
    ("board", "setup", "message"),
    [
        ("icebreaker", {"attach": "digits"}, "no seven-segment digits"),
        ("basys3", {"attach": "digits=pmod_0"}, "the board's own"),
        ("basys3", {"attach": "digits", "wiring_test": True}, "counts no moves"),
        ("icebreaker", {"attach": "slide-switches"}, "takes 2 of a board's own switches"),
        ("icebreaker", {"attach": "ws2812b", "chain_order": "0,2"}, "leaves out 1 .* such as 1"),
        ("icebreaker", {"attach": "ws2812b", "chain_order": "0,1,2,3"}, "'3', which is no vertex"),
        ("icebreaker", {"attach": "ws2812b", "chain_order": "@nowhere"}, "nowhere: No such file"),
        ("icebreaker", {"attach": "ws2812b", "lit_color": "gren"}, "did you mean green"),
        ("icebreaker", {"attach": "ws2812b", "lit_color": "#000000"}, "unknown lit colour"),
        ("icebreaker", {"attach": "ws2812b", "pixels_per_key": 0}, "1 to 64 pixels"),
        ("icebreaker", {"attach": "ws2812b", "pixels_per_key": 64, "amperes": 0.05}, "192 WS2812B"),
    ],
)
def test_what_a_board_or_a_chain_cannot_do_is_refused(board, setup, message):
    with pytest.raises(model.InputError, match=message):
        boards.plan_wiring(puzzle("path:3"), board, **setup)
