"""Planning a monitor: its pins, its clock, and what is left out to make room."""

import math
import re
import subprocess
import sysconfig
from pathlib import Path

import pytest
from amaranth import ClockDomain, Module, Signal
from amaranth.sim import Simulator

from lights_out import boards, model
from lights_out.boards.building._design import open_recipe
from lights_out.boards.building._toolchain import Timing
from lights_out.boards.chips._ecp5 import shift_out

HDMI_BOARDS = ["icepi_zero", "supercon19badge", "tang_nano_9k", "tang_primer_20k_dock", "ulx3s_12f"]


def plan(board, *attach, graph="grid:5x5", **setup):
    puzzle = model.LightsOut(model.load_graph(graph))
    return boards.plan_wiring(puzzle, board, attach=attach, **setup)


def calculate(program, *arguments):
    command = [Path(sysconfig.get_path("scripts"), program), *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def pins_of(wiring, part):
    return {wire.signal: wire.pin.package_pin for wire in wiring.parts[part]}


def test_the_nano_9ks_pairs_are_those_of_apiculas_dvi_example():
    wires = plan("tang_nano_9k", "hdmi").parts["hdmi"]
    pairs = {wire.signal: (wire.pin.package_pin, wire.pin.complement) for wire in wires}
    assert pairs == {
        "d0": ("71", "70"),
        "d1": ("73", "72"),
        "d2": ("75", "74"),
        "clk": ("69", "68"),
    }


def test_the_dvi_pmods_pins_are_those_of_project_f():
    expected = {"clk": 38, "hs": 31, "vs": 28, "de": 32}
    for color, pins in {"r": (48, 2, 3, 4), "g": (44, 45, 46, 47), "b": (34, 36, 42, 43)}.items():
        expected |= {f"{color}{bit}": pin for bit, pin in enumerate(pins)}
    found = pins_of(plan("icebreaker", "hdmi"), "hdmi")
    assert {signal: int(pin) for signal, pin in found.items()} == expected


def test_a_pmod_fills_a_whole_socket_that_no_named_pin_is_on():
    wiring = plan("icebreaker", "vga", "gamepad-pmod", "ws2812b=pmod_0:2")
    places = {part: [wire.pin.name for wire in wires] for part, wires in wiring.parts.items()}
    assert places["gamepad-pmod"] == ["pmod_1:7", "pmod_1:8", "pmod_1:9"]
    assert places["vga"] == [f"pmod_2:{place}" for place in (1, 2, 3, 4, 7, 8, 9, 10)]


def test_the_dvi_pmod_keeps_the_icebreakers_double_socket_beside_another_pmod():
    wiring = plan("icebreaker", "hdmi", "gamepad-pmod")
    assert {wire.pin.label.split()[0] for wire in wiring.parts["hdmi"]} == {"PMOD1A", "PMOD1B"}


def test_a_pad_with_nothing_to_show_its_cursor_on_is_pointed_out():
    assert any("Nothing shows the cursor" in note for note in plan("icebreaker", "gamepad").notes)
    assert "Nothing shows" not in str(plan("icebreaker", "gamepad", "vga"))


def test_a_named_pmod_is_used_in_place_of_the_socket():
    assert pins_of(plan("nandland_go", "vga=pmod_0"), "vga")["r1"] == "65"


def test_the_go_makes_room_and_counts_the_moves_on_its_digits():
    wiring = plan("nandland_go", "vga")
    assert list(wiring.parts) == ["vga", "board-leds", "board-digits", "board-buttons"]
    assert "serial port is left out" in str(wiring)
    assert "board-digits" not in plan("nandland_go").parts


def test_arrow_buttons_are_arrows_beside_a_screen():
    pins = pins_of(plan("ulx3s_12f", "hdmi"), "board-buttons")
    assert [pins[way] for way in ("up", "down", "left", "right")] == ["R18", "V1", "U1", "H16"]


def test_just_the_nine_boards_with_a_socket_mention_it():
    mentions = {
        board.name: found[1]
        for board in boards.supported_boards()
        if board.serial
        for note in plan(board, graph="path:2").notes
        if (found := re.search("socket for a monitor: add --attach (\\w+)", note))
    }
    hdmi = [*HDMI_BOARDS, "ulx3s_25f", "ulx3s_45f", "ulx3s_85f"]
    assert mentions == {"nandland_go": "vga"} | dict.fromkeys(hdmi, "hdmi")
    assert "add --attach" not in str(plan("nandland_go", "vga"))


@pytest.mark.parametrize("board", [*HDMI_BOARDS, "icebreaker", "orangecrab_r0_2", "ecpix5_45"])
def test_the_pixel_clock_is_one_that_monitors_take(board):
    assert 25 <= plan(board, "hdmi", graph="path:2").clock_mhz <= 25.175 * 1.005


@pytest.mark.parametrize("board", ["de10_lite", "nexys4ddr", "genesys2", "blackice"])
def test_a_multiple_of_25_mhz_is_divided_with_no_pll(board):
    wiring = plan(board, "vga", graph="path:2")
    assert (wiring.clock_mhz, wiring._clock.pll) == (25, None)


@pytest.mark.parametrize("board", ["icebreaker", "tinyfpga_bx"])
def test_the_ice40s_pll_is_set_as_icepll_sets_it(board):
    pll = plan(board, "vga", "gamepad")._clock.pll
    arguments = ["-i", str(pll.input_hz / 1e6), "-o", "25.175"]
    report = calculate("yowasp-icepll", *arguments)
    found = [int(re.search(rf"DIV{letter}: +(\d+)", report)[1]) for letter in "RFQ"]
    assert found == [pll.divider - 1, pll.multiplier - 1, math.log2(pll.slowing)]


@pytest.mark.parametrize("board", ["tang_nano_9k", "tang_primer_20k_dock"])
def test_gowins_pll_is_set_as_gowin_pll_sets_it(board):
    wiring = plan(board, "hdmi")
    arguments = ["-i", "27", "-o", "125.875", "-d", wiring.board.device]
    report, pll = calculate("gowin_pll", *arguments), wiring._clock.pll
    found = [int(re.search(rf"\.{name}DIV_SEL\((\d+)", report)[1]) for name in ("I", "FB", "O")]
    ratio = pll.oscillator_ratio(wiring.board.new_platform())
    assert found == [pll.divider - 1, pll.multiplier - 1, ratio]


@pytest.mark.parametrize("board", ["icepi_zero", "supercon19badge", "ulx3s_12f"])
def test_the_ecp5s_fast_clock_is_exactly_five_times_the_pixel_clock(board):
    pll = plan(board, "hdmi")._clock.pll
    assert pll.slowing % 5 == 0
    assert 400e6 <= pll.hertz * pll.slowing <= 800e6


@pytest.mark.parametrize(
    ("board", "parameters"),
    [  # as icepll and gowin_pll print them; on the ECP5, 25 MHz × 20 is 500 MHz, in its range
        ("icebreaker", {"DIVR": 0, "DIVF": 66, "DIVQ": 5, "FILTER_RANGE": 1}),
        ("tang_nano_9k", {"IDIV_SEL": 2, "FBDIV_SEL": 13, "ODIV_SEL": 4}),
        ("ulx3s_12f", {"CLKI_DIV": 1, "CLKOP_DIV": 20, "CLKOS_DIV": 20, "CLKOS2_DIV": 4}),
    ],
)
def test_a_pll_s_setting_reaches_the_chip_s_primitive(board, parameters):
    wiring = plan(board, "hdmi", graph="grid:2x2", plain_picture=True, wiring_test=True)
    rtlil = open_recipe(wiring).files[f"{board}.il"]
    written = dict(re.findall(r"parameter (?:signed )?\\(\w+) (\d+)\n", rtlil))
    assert {name: int(written[name]) for name in parameters} == parameters


@pytest.mark.parametrize("skew", [-1e-9, 1e-9])
def test_the_ecp5s_shifter_sends_each_word_whichever_clock_is_early(skew):
    m, word, pairs = Module(), Signal(10), []
    m.domains += [ClockDomain("sync"), ClockDomain("fast", reset_less=True)]
    m.d.sync += word.eq(word + 397)
    (pair,) = shift_out(m, [word])

    async def listen(context):
        for _ in range(200):
            await context.tick("fast")
            pairs.append(context.get(pair))

    simulator = Simulator(m)
    simulator.add_clock(40e-9, phase=20e-9)
    simulator.add_clock(8e-9, phase=4e-9 + skew, domain="fast")
    simulator.add_testbench(listen)
    simulator.run()
    sent = "".join(f"{bits:02b}"[::-1] for bits in pairs)
    assert "".join(f"{397 * count % 1024:010b}"[::-1] for count in range(2, 35)) in sent


@pytest.mark.parametrize(("nanoseconds", "is_met"), [(7.9, True), (8.1, False)])
def test_a_path_into_the_fast_clock_has_one_of_its_periods(nanoseconds, is_met):
    clocks = {"pixel": {"constraint": 25, "achieved": 90}}
    clocks["fast"] = {"constraint": 125, "achieved": 300}
    log = f"Routing complete\nInfo: Max delay posedge pixel -> posedge fast: {nanoseconds} ns"
    assert Timing.read({"fmax": clocks}, log).is_met == is_met


@pytest.mark.parametrize(
    ("board", "attach", "options", "message"),
    [
        ("tang_nano", ["hdmi"], {}, "no hdmi socket, and too few pins.*\n.*tang_nano_9k"),
        ("nandland_go", ["hdmi"], {}, "--attach vga would fit"),
        ("tang_primer_20k_dock", ["vga"], {}, "--attach hdmi would fit"),
        ("upduino_v2", ["vga"], {}, "own oscillator"),
        ("icesugar_nano", ["vga"], {}, "has 12 MHz, and no PLL"),
        ("ulx3s_12f", ["vga", "hdmi"], {}, "one screen"),
        ("ulx3s_12f", ["hdmi"], {"clock_divider": 2}, "leave out --clock-divider"),
        ("ulx3s_12f", [], {"plain_picture": True}, "add --attach vga or hdmi"),
        ("ulx3s_85f", ["hdmi"], {"graph": "grid:30x30"}, "too large for the screen"),
        ("nandland_go", ["vga"], {"graph": "complete:16"}, "does not fit nandland_go"),
    ],
)
def test_what_cannot_work_is_refused_with_its_cause(board, attach, options, message):
    with pytest.raises(model.InputError, match=message):
        plan(board, *attach, **options)
