"""What this package needs of Amaranth's platforms beyond their documented use."""

import re

from amaranth import Module, Signal

from lights_out import boards
from lights_out.boards.chips._families import OPEN_FAMILIES
from lights_out.boards.chips._family import plan_from, plan_with_rtlil


def blinker():
    m, level = Module(), Signal(name="level")
    m.d.sync += level.eq(~level)
    return m, level


def platform_of(board):
    return boards.find_board(board, any_flow=True).new_platform()


def test_one_platform_takes_other_templates_and_its_class_is_left_alone():
    templates = {"{{name}}.txt": "for the {{platform.device}}"}
    plan = plan_from(templates, platform_of("icestick"), blinker()[0], "top")
    assert dict(plan.files) == {"top.txt": "for the iCE40HX1K"}
    assert "{{name}}.pcf" in platform_of("icestick").file_templates


def test_a_vendor_s_plan_is_made_with_no_yosys(monkeypatch):
    monkeypatch.setenv("AMARANTH_USE_YOSYS", "system")
    monkeypatch.setenv("YOSYS", "false")
    files = plan_with_rtlil(platform_of("basys3"), blinker()[0], "top").files
    assert "top.v" not in files
    assert "module \\top" in files["top.il"]
    assert re.search(r"LOC W5 .*\n(.|\n)*CFGBVS VCCO", files["top.xdc"])


def test_a_gowin_clock_is_constrained_by_its_place_in_the_hierarchy():
    platform, top = platform_of("tang_nano_9k"), Module()
    top.submodules.inner, level = blinker()
    platform.add_clock_constraint(level, 8e6)
    recipe = OPEN_FAMILIES["gowin"].recipe(platform, top, "top")
    assert recipe.files["top.sdc"] == "create_clock -period 125.000 [get_nets {inner.level}]\n"
    assert recipe.placement[-2:] == ["--sdc", "top.sdc"]
