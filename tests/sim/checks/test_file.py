"""Reading an interface file, and fitting it to a module's ports."""

import re
import tomllib
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lights_out import hdl, model, sim
from lights_out.sim.contracts._contracts import roles_of
from lights_out.sim.designs._binding import bind
from lights_out.sim.designs._interface import Piece, parse_expression, read_interface
from lights_out.sim.designs._source import DesignPort, ModuleHead

from ...fuzzing import fuzz
from ..designs import puzzle_of
from .lab import GRID, LAB, changed, written
from .verdicts import SAMPLES

ROLES = roles_of(GRID).names
PORTS = [
    DesignPort("clk", "input", 1, 0, 0),
    DesignPort("a", "input", 8, 7, 0),
    DesignPort("b", "input", 4, 1, 4),
    DesignPort("lamps", "output", 9, 8, 0),
    DesignPort("state", "output", 2, 1, 0),
]
MODULE = ModuleHead("mine", {port.name: port for port in PORTS}, [], [])


def bound(circuit=GRID, **tables):
    return bind(circuit, MODULE, read_interface(tables, ROLES))


def test_a_join_has_its_highest_piece_first_and_an_inversion_reaches_all_of_it():
    assert parse_expression(" ~{ a[3 : 1], !{b, \\c.d [2]} } ") == [
        Piece("a", (3, 1), True),
        Piece("b", None, False),
        Piece("c.d", (2, 2), False),
    ]


def test_bits_are_found_by_the_indices_that_the_port_declares():
    binding = bound(ports={"buttons": "{b[1:2], a[0:6]}"}, constants={"a": 0x80, "~b[4]": 0})
    places = [(bit.port, bit.place) for bit in binding.roles["buttons"]]
    assert places == [*(("a", place) for place in range(6, -1, -1)), ("b", 2), ("b", 3)]
    assert binding.constants == {("a", 7): 1, ("b", 0): 1, ("b", 1): 0}
    assert binding.unlisted == ["b[3]"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version = 2", "reads version = 1, not 2"),
        ("[behaviour]", "unknown key 'behaviour': did you mean behavior"),
        ("[Ports]", "did you mean ports"),
        ("[ports]\nlamp = 'a'", "unknown role 'lamp': did you mean lamps"),
        ("[behavior]\nlatancy = 1", "did you mean latency"),
        ("hold = 2", r"hold belongs under \[behavior\]"),
        ("[behavior]\nclk = 'c'", r"clk belongs under \[ports\]"),
        ("ports = 3", "ports must be a table"),
        ("[ports]\nrst = ~rst_n", "not TOML.*line 2.*in quotes"),
        ("[ports]\nlamps = ['a', 'b']", "lamps: give the ports in quotes"),
        ("[ports]\nlamps = '{a, b'", "a } is missing"),
        ("[ports]\nlamps = 'a, b'", "cannot read ', b'"),
        ("[ports]\nlamps = 'a(7 downto 0)'", r"write a port, port\[7:0\]"),
        ("[ports]\nlamps = ''", "a port is missing"),
        ("[constants]\nena = -1", "ena: give a whole number"),
        ("[parameters]\nN = [1]", "N: give a number"),
        ("[parameters]\n'a b' = 1", "not a parameter's name"),
        ("[behavior]\nhold = 0", "1 or more, not 0"),
        ("[behavior]\nlatency = 1.5", "whole number of clock cycles"),
        ("[behavior]\nhold = 500_000_000", "at most 50,000,000 cycles: shorten"),
        ("[behavior]\nstart = 101", "text in quotes"),
        pytest.param("a = " + "[" * 5000, "nested too deeply", id="deep"),
    ],
)
def test_a_fault_in_the_file_is_named(text, message, tmp_path):
    with pytest.raises(model.InputError, match=f"mine.toml: .*{message}"):
        read_interface(written(tmp_path, text, "mine.toml"), ROLES)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows_or_from_a_handout_reads_the_same(encoding, tmp_path):
    text = (LAB / "tiny_tapeout.toml").read_text()
    file = tmp_path / "mine.toml"
    file.write_bytes(text.replace("\n", "\r\n").replace(" = ", "\xa0= ").encode(encoding))
    assert read_interface(file, ROLES).ports == read_interface(tomllib.loads(text), ROLES).ports


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ({}, "a press needs one way in"),
        ({"ports": {"buttons": "a", "press": "b"}}, "a press needs one way in"),
        ({"ports": {"buttons": "a"}}, "buttons: this has 8 bits, but grid:3x3.* needs 9"),
        ({"ports": {"press": "b"}}, "press_valid: no port has this role"),
        ({"ports": {"buttons": "{a, b[0]}"}}, r"input \[1:4\] b has no index 0"),
        ({"ports": {"buttons": "{a, a[2]}"}}, r"a\[2\] is used twice"),
        ({"ports": {"buttons": "{a, state[0]}"}}, "points the wrong way"),
        ({"ports": {"buttons": "{a, clck}"}}, "unknown port 'clck': did you mean clk"),
        ({"ports": {"buttons": "{a, b[1]}", "load": "b[2]"}}, "state: no port has this role"),
        ({"ports": {"buttons": "{a, b[1]}"}, "constants": {"b": 16}}, "does not fit in 4 bits"),
        ({"ports": {"buttons": "{a, b[1]}"}, "constants": {"a": 0}}, "in use for buttons"),
        ({"ports": {"buttons": "{a, b[1]}"}, "constants": {"state": 0}}, "an output cannot be"),
    ],
)
def test_ports_that_do_not_fit_are_named(tables, message):
    with pytest.raises(model.InputError) as refusal:
        bound(**tables)
    assert re.search(message, " ".join(refusal.value.args))


def test_a_row_and_a_column_need_a_grid():
    ports = {"row": "a", "column": "b[1:3]", "press_valid": "b[4]"}
    with pytest.raises(model.InputError, match="cycle:9 is not a grid"):
        bound(hdl.Synchronous(puzzle_of("cycle:9")), ports=ports)


def test_the_file_that_an_error_offers_can_be_used_as_it_is(tmp_path):
    with pytest.raises(model.InputError, match="input clk is missing") as refusal:
        sim.verify(GRID, dut=LAB / "indexed.v")
    offered = written(tmp_path, str(refusal.value).partition("--interface:")[2], "offered.toml")
    assert sim.verify(GRID, dut=LAB / "indexed.v", interface=offered)


def test_the_offered_file_is_for_the_outermost_module_and_shows_what_is_left_to_do():
    with pytest.raises(model.InputError, match="module top in debounced") as refusal:
        sim.verify(GRID, dut=LAB / "debounced.v")
    offered = str(refusal.value).partition("--interface:")[2]
    ports = {"clk": "CLOCK_50", "rst": "RESET", "buttons": "~KEY", "lamps": "LEDR"}
    assert tomllib.loads(offered)["ports"] == ports
    assert "# DEBOUNCE =" in offered


@pytest.mark.parametrize(
    ("file", "side", "ports", "behavior"),
    [
        ("no_edge.v", 5, "rst=btnU row=sw[5:3] column=sw[2:0] press_valid=btnC", {"hold": 20}),
        ("one_hot.vhd", 5, "rst=~KEY[0] row=SW[9:5]", {"hold": 20, "index": "one-hot"}),
        ("basys_cursor.v", 5, "up=btnU select=btnC lamps=game.board", {"hold": 20}),
        ("keypad_wraps.v", 4, "key_rows=kp_row key_columns=kp_col", {"hold": 200}),
        ("stops_at_255.sv", 3, "lamp_rows=~row_n lamp_columns=col", {"hold": 20}),
        ("score_kept.sv", 5, "won=done moves=score", {"index": "one-hot"}),
    ],
)
def test_the_offered_file_guesses_the_roles_and_holds_a_board_s_button(file, side, ports, behavior):
    with pytest.raises(model.InputError) as refusal:
        sim.verify(hdl.Synchronous(puzzle_of(f"grid:{side}x{side}")), dut=SAMPLES / file)
    offered = tomllib.loads(str(refusal.value).partition("--interface:")[2])
    assert set(ports.split()) <= {f"{role}={port}" for role, port in offered["ports"].items()}
    assert offered["behavior"] == behavior


def test_an_unknown_parameter_gets_a_suggestion(tmp_path):
    with pytest.raises(model.InputError, match="unknown parameter 'ROW': did you mean ROWS"):
        sim.verify(GRID, **changed(tmp_path, "row_column.sv", parameters={"ROW": 3}))


SIGNS = [*"{},~![]:\\ -0148", "a", "b", "clk", "lamps", "state", "a[7:0]", "b[1]"]
EXPRESSIONS = st.lists(st.sampled_from(SIGNS), max_size=8).map("".join)
KEYS = st.sampled_from([*ROLES, "start", "hold", "latency", "check_past_the_end", "N"])
VALUES = EXPRESSIONS | st.integers() | st.floats() | st.booleans() | st.text() | st.just([{}])
TABLES = st.dictionaries(KEYS | EXPRESSIONS, VALUES, max_size=3)


@fuzz
@given(
    st.dictionaries(st.sampled_from(["version", "constants", "parameters", "behavior"]), TABLES),
    st.dictionaries(st.sampled_from(ROLES), EXPRESSIONS | st.sampled_from(SIGNS), max_size=4),
)
def test_any_tables_are_read_or_refused_as_bad_input(tables, ports):
    for interface in tables, {"ports": ports}, {"ports": {"buttons": "{a, b[1]}"}, **tables}:
        with suppress(model.InputError):
            assert len(bound(**interface).roles["lamps"]) == 9


@fuzz
@given(st.binary(max_size=4), st.integers(0, 150), st.integers(0, 5))
def test_any_damaged_file_is_read_or_refused_as_bad_input(tmp_path_factory, junk, at, lost):
    data = (LAB / "tiny_tapeout.toml").read_bytes()
    file = tmp_path_factory.getbasetemp() / "damaged.toml"
    file.write_bytes(data[:at] + junk + data[at + lost :])
    with suppress(model.InputError):
        assert read_interface(file, ROLES).hold >= 1


def test_a_long_or_deep_expression_takes_no_recursion():
    assert len(parse_expression("~{" * 50_000 + "a," * 50_000 + "b" + "}" * 50_000)) == 50_001
