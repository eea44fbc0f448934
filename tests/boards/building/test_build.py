"""The log's lines are in the words of nextpnr's common/kernel/timing_log.cc."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from amaranth.build import Attrs, Clock, Pins, Resource

from lights_out import boards, hdl, model
from lights_out.boards.building import _toolchain
from lights_out.boards.building._toolchain import Timing
from lights_out.boards.chips._gowin import Gowin

from ..pins import puzzle
from ..platforms import HomeMadePlatform, TooFastPlatform

ROUTED = "Info: Routing complete.\n"
HOLD = "Info: 25 Hold/min time violations (showing 10 worst paths):\n"
BETWEEN = "Warning: Max frequency for  posedge a  -> posedge b: 20.00 MHz (FAIL at 25.00 MHz)\n"


def timing(log=ROUTED, **clocks):
    fmax = {name: {"constraint": mhz, "achieved": most} for name, (mhz, most) in clocks.items()}
    return Timing.read({"fmax": fmax}, log)


def test_each_clock_is_judged_against_its_own_frequency():
    assert timing(game=(25, 40), bits=(125, 200)).is_met
    missed = timing(game=(25, 40), bits=(125, 100))
    assert (missed.is_met, missed.tightest.name) == (False, "bits")


@pytest.mark.parametrize("fault", [HOLD, BETWEEN])
def test_a_fault_that_only_the_log_has_counts_once_the_design_is_routed(fault):
    assert not timing(ROUTED + fault, game=(25, 40)).is_met
    assert timing(fault + ROUTED, game=(25, 40)).is_met


@pytest.mark.parametrize(
    "line",
    [
        "Warning: net 'pixel' does not exist in design, ignoring clock constraint",
        "Warning: get_nets argument 'pixel' matched no objects.",
    ],
)
def test_a_constraint_that_timed_nothing_is_noticed(line):
    assert timing(f"{line}\n{ROUTED}", game=(25, 40)).ignored == (line,)


# What each family's bitstream begins with, after its comments.
PREAMBLES = {
    "ice40": b"\x7e\xaa\x99\x7e",
    "ecp5": b"\xff\xff\xbd\xb3",
    "gowin": b"1010010111000011",
}


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


OTHER_CHIPS = {
    "icebreaker": {"icestick": "iCE40UP5K"},
    "ulx3s_85f": {"ulx3s_45f": "LFE5U-85F,", "orangecrab_r0_2_85f": "package of 381 balls"},
    "tang_nano_9k": {"tang_nano": "GW1N-9C"},
}


def check_what_flash_refuses(build, copy):
    board, whole = build.wiring.board, build.bitstream.read_bytes()
    for length in (1000, len(whole) // 2, len(whole) - 20, len(whole) - 2):
        copy.write_bytes(whole[:length])
        with pytest.raises(model.InputError, match="cut short"):
            boards.plan_flash(copy, board).check()
    copy.write_bytes(whole)
    boards.plan_flash(copy, board).check()
    for other, chip in OTHER_CHIPS[board.name].items():
        with pytest.raises(model.InputError, match=f"for another chip.*{chip}"):
            boards.plan_flash(copy, other).check()


def check(build, mhz):
    board = build.wiring.board
    assert PREAMBLES[board.family] in build.bitstream.read_bytes()[:500]
    assert build.fmax_mhz >= build.clock_mhz == mhz
    routed = build.bitstream.with_suffix(".tim").read_text().rpartition("Routing complete")[2]
    assert f"PASS at {mhz:.2f} MHz" in routed
    assert not re.search("FAIL|violation", routed)
    assert build.wiring_table.read_text() == f"{build.wiring}\n"
    assert build.parts_file.read_text().startswith(f"item,quantity,for,most_ma\n{board.name},1,")


@pytest.mark.parametrize(
    ("board", "mhz", "constraints", "button", "needed"),
    [
        ("icebreaker", 12, ".pcf", r"set_io \S*button0\S* 10\n", r"set_frequency clk12\S* 12"),
        (
            "ulx3s_85f",
            25,
            ".lpf",
            r'button0\S*" SITE "R1";\n.*PULLMODE=DOWN',
            'SITE "L2".*SITE "F1"',
        ),
        ("tang_nano_9k", 27, ".cst", r'IO_LOC "\S*cursor0\S*" 3;', r'led0\S*" IO_TYPE=LVCMOS18'),
    ],
)
def test_each_family_builds_and_is_timed_at_its_true_clock(
    tmp_path, board, mhz, constraints, button, needed
):
    build = boards.build(puzzle("cycle:4"), board, directory=tmp_path / "a folder" / "é")
    check(build, mhz)
    assert re.search(button, build.bitstream.with_suffix(constraints).read_text())
    assert re.search(needed, build.bitstream.with_suffix(constraints).read_text(), re.S)
    assert 100 < build.luts < 1000
    assert 100 < build.flip_flops < 1000
    assert str(Path(boards.__file__).parent) not in build.bitstream.with_suffix(".il").read_text()
    check_what_flash_refuses(build, tmp_path / "copy")


def test_the_5x5_console_takes_at_most_600_luts_of_the_icestick(tmp_path):
    build = boards.build(puzzle("grid:5x5"), "icestick", directory=tmp_path)
    check(build, 12)
    assert build.luts <= 600
    log = build.bitstream.with_suffix(".rpt").read_text()
    assert re.findall(r"(\d+) +SB_LUT4", log)[-1] == str(build.luts)


@pytest.mark.slow
def test_no_table_goes_in_an_ice40_s_block_ram_where_yosys_would_lose_bits_of_it(tmp_path):
    build = boards.build(puzzle("grid:9x9"), "icebreaker", directory=tmp_path)
    assert re.search(r"ICESTORM_RAM: +0/", build.bitstream.with_suffix(".tim").read_text())


def test_a_user_s_platform_builds_twice_to_the_same_bytes_with_pull_ups_on_its_keys(tmp_path):
    platform, setup = HomeMadePlatform(), {"circuit": "flip-flop", "attach": ["buttons"]}
    first, second = (
        boards.build(puzzle("path:3"), platform, directory=tmp_path / name, **setup)
        for name in "ab"
    )
    check(first, 16)
    assert first.bitstream.read_bytes() == second.bitstream.read_bytes()
    assert first.bitstream.with_suffix(".il").read_text().count("\\PULLUP 1") == 3


def test_a_build_replaces_its_own_files_but_stops_at_an_edited_one_before_any_tool_runs(
    tmp_path, monkeypatch
):
    job = {"board": "nandland_go", "directory": tmp_path, "circuit": "changeover"}
    boards.build(puzzle("path:2"), **job)
    boards.build(puzzle("path:3"), **job)
    (tmp_path / "nandland_go.pcf").write_text("mine")
    before = contents(tmp_path)
    monkeypatch.delattr("lights_out.boards.building._build.Toolchain")
    with pytest.raises(model.InputError, match=r"nandland_go\.pcf was edited"):
        boards.build(puzzle("path:2"), **job)
    assert contents(tmp_path) == before


def test_missed_timing_fails_and_keeps_the_earlier_build_until_the_advice_is_taken(tmp_path):
    (tmp_path / "too_fast.bin").write_text("earlier")
    job = {"directory": tmp_path, "circuit": "changeover", "force": True}
    with pytest.raises(model.LimitExceeded, match=r"timing is missed.* is 500 MHz") as miss:
        boards.build(puzzle("path:3"), TooFastPlatform, **job)
    assert contents(tmp_path) == {"too_fast.bin": b"earlier"}
    divider = int(re.search(r"--clock-divider (\d+)", str(miss.value))[1])
    build = boards.build(puzzle("path:3"), TooFastPlatform, clock_divider=divider, **job)
    assert build.fmax_mhz >= build.clock_mhz == 500 / divider
    assert sorted(round(clock.mhz, 1) for clock in build.clocks) == [round(500 / divider, 1), 500]


def test_the_board_s_clock_is_timed_at_its_own_frequency_beside_a_divided_one(tmp_path):
    crystal = Resource("crystal", 0, Pins("21", dir="i"), Clock(2e9), Attrs(GLOBAL=True))
    resources = (crystal, *HomeMadePlatform.resources[1:])
    platform = type("Absurd", (HomeMadePlatform,), {"resources": resources})
    job = {"directory": tmp_path, "circuit": "changeover", "clock_divider": 16}
    with pytest.raises(model.LimitExceeded, match="but that clock is 2000 MHz"):
        boards.build(puzzle("path:1"), platform, **job)


def test_the_tang_nano_s_oscillator_is_on_a_clock_network(tmp_path):
    check(boards.build(puzzle("path:1"), "tang_nano", directory=tmp_path, circuit="flip-flop"), 24)
    assert not re.search(
        "'cd_sync.clk'.* dedicated routing", (tmp_path / "tang_nano.tim").read_text()
    )


@pytest.mark.slow
def test_hold_violations_fail_a_build(tmp_path, monkeypatch):
    monkeypatch.setattr(Gowin, "global_clock", {})
    with pytest.raises(model.LimitExceeded, match="every placement has hold violations"):
        boards.build(puzzle("grid:5x5"), "tang_nano", directory=tmp_path)
    assert contents(tmp_path) == {}


@pytest.mark.parametrize(
    "graph", ["grid:11x11", pytest.param("grid:16x16", marks=pytest.mark.slow)]
)
def test_a_design_that_is_too_large_says_what_would_fit(tmp_path, graph):
    with pytest.raises(model.LimitExceeded, match=r"has 1,280\n.*grid:8x8\n.*room: icebreaker"):
        boards.build(puzzle(graph), "icestick", directory=tmp_path)
    assert contents(tmp_path) == {}


@pytest.mark.slow
def test_a_gowin_design_that_cannot_be_placed_is_refused_with_a_size_that_can(tmp_path):
    with pytest.raises(model.LimitExceeded, match="no room to place") as refusal:
        boards.build(puzzle("grid:7x7"), "tang_nano", directory=tmp_path)
    smaller = re.search(r"such as (\S+)", str(refusal.value))[1]
    check(boards.build(puzzle(smaller), "tang_nano", directory=tmp_path), 24)


def test_a_pin_that_the_chip_does_not_have_is_bad_input(tmp_path):
    setup = {"circuit": "changeover", "attach": ["switches=999"]}
    with pytest.raises(model.InputError, match=r"(?s)not on the iCE40HX1K.*999"):
        boards.build(puzzle("path:1"), "icestick", directory=tmp_path, **setup)


def test_a_missing_tool_is_reported_before_any_other_runs(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(_toolchain, "run_tool", None)
    with pytest.raises(hdl.ToolError, match=r"dfu-suffix was not found.*apt install dfu-util"):
        boards.build(puzzle("path:1"), "orangecrab_r0_2", directory=tmp_path)


def test_a_placer_that_gives_up_on_a_chip_with_room_gets_other_seeds(tmp_path, monkeypatch):
    run_tool, seeds = _toolchain.run_tool, []

    def unlucky(program, arguments, **options):
        if "nextpnr" not in program:
            return run_tool(program, arguments, **options)
        seeds.append(arguments[-1])
        return _toolchain.Finished(125, "ERROR: Unable to find legal placement for cell 'gbuf'")

    monkeypatch.setattr(_toolchain, "run_tool", unlucky)
    with pytest.raises(hdl.ToolError, match="Unable to find legal placement"):
        boards.build(puzzle("path:2"), "nandland_go", circuit="changeover", directory=tmp_path)
    assert seeds == ["1", "2", "3", "4"]


def test_a_build_needs_nothing_on_the_path_and_ignores_a_system_toolchain(tmp_path):
    script = (
        "from lights_out import boards, model\n"
        "puzzle = model.LightsOut(model.load_graph('path:2'))\n"
        "boards.build(puzzle, 'nandland_go', circuit='changeover')"
    )
    command = ["env", "PATH=", "YOSYS=false", "NEXTPNR_ICE40=false", sys.executable, "-c", script]
    finished = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (finished.returncode, finished.stderr) == (0, "")
    assert PREAMBLES["ice40"] in (tmp_path / "build" / "nandland_go.bin").read_bytes()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("graph", "colors", "board", "mhz", "setup"),
    [
        ("grid:16x16", 2, "icebreaker", 12, {}),
        ("grid:8x8", 2, "icestick", 12, {}),
        ("path:8", 3, "icestick", 12, {"attach": ["tm1638"], "start": [0] * 8}),
        ("grid:4x4", 4, "nandland_go", 25, {"attach": ["vga"], "start": [0] * 16}),
        ("grid:5x5", 2, "icestick", 12, {"attach": ["key-matrix", "led-matrix"]}),
        ("grid:5x5", 3, "upduino_v3", 48, {"attach": ["key-matrix", "ws2812b", "serial"]}),
        ("grid:5x5", 2, "blackice", 100, {"attach": ["key-matrix", "max7219"]}),
        ("cycle:4", 4, "ecpix5_45", 100, {"attach": ["buttons", "leds", "controls"]}),
        ("grid:5x5", 2, "tang_nano_9k", 27, {"attach": ["ws2812b=25"], "wiring_test": True}),
        ("cycle:4", 3, "ulx3s_85f", 25, {"circuit": "flip-flop"}),
        ("cycle:4", 2, "ulx3s_85f", 25, {"circuit": "changeover"}),
        ("path:2", 2, "tang_nano_9k", 27, {"circuit": "flip-flop"}),
        ("grid:3x3", 2, "icebreaker", 12, {"circuit": "flip-flop", "attach": ["buttons", "leds"]}),
        (
            "grid:4x4",
            16,
            "tang_nano_9k",
            27,
            {"circuit": "flip-flop", "attach": ["buttons,ws2812b"]},
        ),
        ("path:2", 2, "tang_primer_20k_dock", 13.5, {"clock_divider": 2}),
        ("cycle:4", 2, "ecp5_5g_evn", 12, {"attach": ["ws2812b"]}),
        ("path:2", 2, "versa_ecp5", 25, {"clock_divider": 4}),
        ("path:2", 2, "tang_nano_9k", 13.5, {"clock_divider": 2}),
    ],
)
def test_larger_and_rarer_builds_meet_timing(tmp_path, graph, colors, board, mhz, setup):
    check(boards.build(puzzle(graph, colors=colors), board, directory=tmp_path, **setup), mhz)
