import shutil
import subprocess
import warnings
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path

import pytest
from amaranth_boards.icestick import ICEStickPlatform

from lights_out import boards, hdl, model
from lights_out.boards.building._programmers import PROGRAMMERS

from ..pins import puzzle
from ..platforms import HomeMadePlatform
from ..programmers import ECP5_BITS, ICE40_BITS
from ..programmers import programmers as programmers

BITS = b"the bitstream"
SUFFIXES = {"ice40": ".bin", "ecp5": ".bit", "gowin": ".fs"}


@pytest.fixture
def built(tmp_path):
    """What `build` would return for a board, with no synthesis."""

    def build(board, suffix=".bin"):
        with warnings.catch_warnings(action="ignore", category=model.InputWarning):
            wiring = boards.plan_wiring(puzzle("path:2"), board)
        bitstream = tmp_path / f"{wiring.board.name}{suffix}"
        bitstream.write_bytes(BITS)
        sizes = {"luts": 1, "flip_flops": 1, "fmax_mhz": 99.0}
        return boards.Build(bitstream=bitstream, wiring=wiring, wiring_table=tmp_path, **sizes)

    return build


@pytest.mark.parametrize(
    ("board", "suffix", "program", "arguments"),
    [
        ("icebreaker", ".bin", "iceprog", [BITS]),
        ("ulx3s_85f", ".bit", "openFPGALoader", ["-b", "ulx3s", "-m", BITS]),
        ("tang_nano_9k", ".fs", "openFPGALoader", ["-b", "tangnano9k", BITS]),
        ("fomu_hacker", ".bin", "dfu-util", ["-d", "1209:5bf0", "-D", BITS]),
        (HomeMadePlatform, ".bin", "home-made-loader", ["--fast", BITS]),
    ],
)
def test_the_board_s_programmer_gets_the_bitstream(
    built, programmers, board, suffix, program, arguments
):
    programmers.install(program)
    boards.flash(built(board, suffix))
    assert programmers.arguments() == arguments


@pytest.mark.parametrize(
    ("board", "suffix", "message"),
    [
        ("icebreaker", ".bin", "iceprog was not found.*apt install fpga-icestorm"),
        ("tang_nano_9k", ".fs", "openFPGALoader was not found.*apt install openfpgaloader"),
        ("icepi_zero", ".bit", "was not found.*\n.*needs openFPGALoader 1.0"),
        ("upduino_v1", ".bin", "names no programmer"),
    ],
)
@pytest.mark.usefixtures("programmers")
def test_a_missing_programmer_says_what_to_install_and_where_the_bitstream_is(
    built, board, suffix, message
):
    build = built(board, suffix)
    with pytest.raises(hdl.ToolError, match=f"{message}.*\n.*{build.bitstream.name}"):
        boards.flash(build)
    assert build.bitstream.read_bytes() == BITS


def test_a_programmer_that_finds_no_board_is_quoted(built, programmers):
    programmers.install("iceprog", status=2, says="Can't find iCE FTDI USB device")
    with pytest.raises(hdl.ToolError, match="status 2:\nCan't find iCE FTDI USB device\nPlug"):
        boards.flash(built("icestick"))


# These lines are from each program's source.
DFU = "DFU state(2) = dfuIDLE, status(0) = No error condition is present\n"
DONE = DFU + "Download done.\n"


@pytest.mark.parametrize(
    ("board", "status", "says", "reason"),
    [
        ("tang_nano_9k", 0, "Load SRAM: 100.00%\nDone\nFAIL", "FAIL"),
        ("tang_nano_9k", 0, "DONE\nCRC check : FAIL\nRead: 0x00004d6b", "CRC check : FAIL"),
        ("tang_nano_9k", 0, "SRAM Flash: FAIL", "SRAM Flash: FAIL"),
        ("tang_nano_9k", 0, "Either GOWIN_VLD or POR should be set, aborting: 0", "Either"),
        ("tang_nano_9k", 0, "Parse file Parse /FAIL/a.fs:\nDone\nCRC check: Success", None),
        ("icebreaker_bitsy", 251, DONE + "Done!\nResetting USB to switch back", None),
        ("orangecrab_r0_2", 74, DONE + "unable to read DFU status after completion", None),
        ("fomu_hacker", 0, "dfuERROR, status(10) = corrupt\nClearing status\n" + DONE, None),
        ("fomu_hacker", 0, DONE + "DFU state(10) = dfuERROR, status(7) = failed", "DFU state"),
        ("fomu_hacker", 74, DFU + "dfu-util: Error during download", "dfu-util: Error during"),
        ("fomu_hacker", 74, DFU + "dfu-util: Cannot claim interface", "dfu-util: Cannot claim"),
        ("ice40_hx8k_b_evn", 0, "cdone: low\nprogramming..\ncdone: low\nBye.", "cdone: low"),
        ("ice40_hx8k_b_evn", 0, "cdone: low\nprogramming..\ncdone: high\nBye.", None),
        ("ice40_hx1k_blink_evn", 0, "verification failure at 000010: 00 != 01", "verification"),
        ("icesugar", 0, "iCELink CMD_FLASH_TRANSACTION_END failed.\ndone", "iCELink"),
    ],
)
def test_a_load_is_judged_as_its_programmer_reports_it(
    built, programmers, capsys, board, status, says, reason
):
    programmers.install(boards.plan_flash("game", board).command[0], status=status, says=says)
    with pytest.raises(hdl.ToolError, match=f":\n{reason}") if reason else nullcontext():
        boards.flash(built(board))
    assert capsys.readouterr() == ("", f"{says}\n")


def test_a_programmer_s_output_is_shown_while_it_stalls(built, programmers, monkeypatch):
    programmers.install("iceprog")
    Path(shutil.which("iceprog")).write_text("#!/bin/sh\necho init..\nexec /bin/sleep 60\n")

    def interrupt(output):
        raise KeyboardInterrupt(output)

    monkeypatch.setattr("lights_out.boards.building._flash._show", interrupt)
    with pytest.raises(KeyboardInterrupt, match="init"):
        boards.flash(built("icestick"))


def test_an_ecpix5_with_no_ft2232_is_taken_for_revision_r03(built, programmers):
    says = "unable to open ftdi device: -3 (device not found)"
    programmers.install("openFPGALoader", status=1, says=says, unless="ecpix5_r03")
    boards.flash(built("ecpix5_85"))
    assert programmers.arguments() == ["-b", "ecpix5_r03", "-m", BITS]


def test_a_fomu_s_game_is_not_said_to_start_by_itself():
    assert "bootloader: `dfu-util -d 1209:5bf0 -e`" in str(boards.plan_flash("a.bin", "fomu_pvt"))


def test_a_bitstream_is_not_copied_to_a_device_that_is_not_there(
    built, programmers, tmp_path, monkeypatch
):
    absent = replace(PROGRAMMERS["blackice*"], device=str(tmp_path / "ttyACM0"))
    monkeypatch.setitem(PROGRAMMERS, "blackice*", absent)
    programmers.install("cp")
    with pytest.raises(hdl.ToolError, match=r"there is no .*ttyACM0: plug"):
        boards.flash(built("blackice"))


UNPROGRAMMED = {"butterstick", "upduino_v1"}  # their platforms name no programmer


@pytest.mark.parametrize(
    "board",
    [board for board in boards.supported_boards() if board.name not in UNPROGRAMMED],
    ids=lambda board: board.name,
)
def test_unasked_a_board_gets_the_command_of_its_platform(board, tmp_path, monkeypatch):
    class NamedProducts:
        @contextmanager
        def extract(self, *names):
            paths = [str(tmp_path / name) for name in names]
            yield paths[0] if len(paths) == 1 else paths

    commands = []
    monkeypatch.setattr(subprocess, "check_call", commands.append)
    board.new_platform().toolchain_program(NamedProducts(), "game")
    flashing = boards.plan_flash(tmp_path / f"game{SUFFIXES[board.family]}", board)
    if board.name.startswith(("fomu", "orangecrab")):  # their platforms name no USB device
        assert flashing.command[:2] == ("dfu-util", "-d")
        assert list(flashing.command[-2:]) == commands[0][-2:]
    else:
        assert [list(flashing.command)] == commands


@pytest.mark.parametrize(
    ("board", "persist", "words", "persistent"),
    [
        ("icebreaker", None, "iceprog", True),
        ("ice40_hx8k_b_evn", None, "iceprog -S", False),
        ("ice40_hx8k_b_evn", True, "iceprog", True),
        ("ulx3s_85f", None, "openFPGALoader -b ulx3s -m", False),
        ("ulx3s_85f", True, "openFPGALoader -b ulx3s -f", True),
        ("tang_nano_9k", True, "openFPGALoader -b tangnano9k -f", True),
        ("icepi_zero", None, "openFPGALoader -b icepi-zero --write-flash", True),
        ("icepi_zero", False, "openFPGALoader -b icepi-zero", False),
        ("ecp5_5g_evn", True, "openFPGALoader -b ecp5_evn -f", True),
        ("butterstick", None, "dfu-util -d 1209:5af1 -a 0 -R -D", True),
    ],
)
def test_the_command_and_the_message_follow_the_choice_of_memory(board, persist, words, persistent):
    flashing = boards.plan_flash("game", board, persist=persist)
    assert [word for word in flashing.command if not word.endswith("game")] == words.split()
    assert flashing.persistent is persistent
    assert ("stays in flash" if persistent else "lost at power-off") in str(flashing)


@pytest.mark.parametrize(
    ("board", "persist", "message"),
    [
        ("icestick", False, "cannot load the game just for now"),
        ("tang_nano", True, "cannot keep the bitstream"),
        ("versa_ecp5", True, "cannot keep the bitstream"),
        (HomeMadePlatform, True, "no programmer that is known"),
    ],
)
def test_a_board_that_cannot_do_what_is_asked_says_so(board, persist, message):
    with pytest.raises(model.InputError, match=message):
        boards.plan_flash("game", board, persist=persist)


def test_a_subclass_keeps_its_board_s_programmer_unless_it_has_its_own():
    inherits = type("Mine", (ICEStickPlatform,), {})
    overrides = type("Mine", (ICEStickPlatform,), {"toolchain_program": lambda *_: None})
    assert boards.plan_flash("a.bin", inherits).command[0] == "iceprog"
    assert boards.plan_flash("a.bin", overrides).command is None


def test_a_platform_s_own_programmer_gets_a_file_of_any_name_and_prints_no_result(
    programmers, tmp_path, capfd
):
    programmers.install("home-made-loader", says="chatter")
    (file := tmp_path / "my game.v2").write_bytes(ICE40_BITS)
    boards.flash(file, board=HomeMadePlatform)
    assert programmers.arguments() == ["--fast", ICE40_BITS]
    assert capfd.readouterr() == ("", "chatter\n")
    programmers.install("home-made-loader", says="CRC check : FAIL")
    with pytest.raises(hdl.ToolError, match="reported a failure:\nCRC check : FAIL"):
        boards.flash(file, board=HomeMadePlatform)


@pytest.mark.parametrize(
    ("content", "board", "message"),
    [
        (None, "icestick", "cannot be read"),
        (b"", "icestick", "not a bitstream for the iCE40HX1K"),
        (ICE40_BITS, "ulx3s_85f", r"give the \.bit file"),
        (
            ECP5_BITS.replace(b"\x41\x11\x30", b"\x01\x11\x20"),
            "versa_ecp5",
            r"programmed from game\.svf and game-openocd\.cfg",
        ),
        (ICE40_BITS.replace(b"\x90", b"\x91"), "icestick", "cut short or damaged"),
        (ICE40_BITS, None, "name the board"),
    ],
)
@pytest.mark.usefixtures("programmers")
def test_a_file_that_the_board_cannot_take_is_refused(tmp_path, content, board, message):
    if content is not None:
        (tmp_path / "game").write_bytes(content)
    with pytest.raises(model.InputError, match=message):
        boards.flash(tmp_path / "game", board=board)


def test_the_svf_file_that_openocd_would_play_must_be_whole(tmp_path):
    (tmp_path / "game.bit").write_bytes(ECP5_BITS.replace(b"\x41\x11\x30", b"\x01\x11\x20"))
    (tmp_path / "game-openocd.cfg").touch()
    flashing = boards.plan_flash(tmp_path / "game.bit", "versa_ecp5")
    ending = "SDR 32 TDI (00000000) TDO (00000100) MASK (00002100);\n"
    (tmp_path / "game.svf").write_text(ending[:-5])
    with pytest.raises(model.InputError, match=r"game\.svf is cut short"):
        flashing.check()
    (tmp_path / "game.svf").write_text(ending)
    flashing.check()


def test_a_build_for_another_board_of_the_family_is_refused(tmp_path, programmers):
    programmers.install("iceprog")
    (file := tmp_path / "icestick.bin").write_bytes(ICE40_BITS)
    with pytest.raises(model.InputError, match="give --board icestick"):
        boards.flash(file, board="nandland_go")
    boards.flash(file, board=type("Mine", (ICEStickPlatform,), {}))
    assert programmers.arguments() == [ICE40_BITS]


def test_a_folder_s_name_stays_one_word_in_openocd_s_script():
    script = boards.plan_flash("my [bits]; x/game.bit", "versa_ecp5").command[-1]
    assert script.endswith(r"/my\ \[bits\]\;\ x/game.svf; exit")


def test_a_dry_run_says_so_if_a_board_has_no_programmer(cli):
    result = cli("flash", "cycle:4", "--board", "upduino_v1", "--attach", "serial", "--dry-run")
    assert "upduino_v1 cannot be flashed from here" in result.stdout
    assert all(line.startswith("# ") for line in result.stdout.splitlines())
