import re
import warnings

import networkx as nx
import pytest

from lights_out import boards, model
from lights_out.model.play import _replies

from ..pins import puzzle
from ..platforms import HomeMadePlatform


def plan(graph="grid:5x5", board="icebreaker", *attach, **setup):
    return boards.plan_wiring(puzzle(graph), board, attach=attach, **setup)


def pins(wiring, part):
    return " ".join(wire.pin.name for wire in wiring.parts.get(part, ()))


def signals(wiring, part):
    return " ".join(wire.signal for wire in wiring.parts.get(part, ()))


@pytest.mark.parametrize(
    ("graph", "board", "leds", "buttons"),
    [
        ("grid:5x5", "icebreaker", "won", ""),
        ("cycle:4", "icebreaker", "led0 led1 led2 led3 won", "button0 button1 button2 button3"),
        ("path:2", "icebreaker", "led0 led1", "button0 button1 deal hint"),
        ("cycle:4", "tang_nano_9k", "led0 led1 led2 led3 won", "cursor0 cursor1"),
        ("path:5", "icestick", "led0 led1 led2 led3 led4", ""),
        ("path:1", "colorlight_5a75b_r7_0", "", ""),  # its LED and button are its serial port
    ],
)
def test_the_board_s_own_leds_and_buttons_are_used_where_the_lamps_fit(graph, board, leds, buttons):
    wiring = plan(graph, board)
    assert signals(wiring, "serial") == "rx tx"
    assert signals(wiring, "board-leds").startswith(leds)
    assert signals(wiring, "board-buttons") == buttons


@pytest.mark.parametrize("attach", [(), ("max7219",), ("key-matrix", "leds", "controls")], ids=str)
def test_no_board_gives_a_pin_out_twice_or_gives_out_its_clock(attach):
    planned = 0
    for board in boards.supported_boards():
        if sum(not pin.only for pin in board.free_pins) >= 14:
            with warnings.catch_warnings(action="ignore", category=model.InputWarning):
                wiring = plan("cycle:4", board, *attach)
            numbers = [pin.package_pin for pin in board.clock_pins]
            numbers += [wire.pin.package_pin for wire in wiring.wires]
            assert len(set(numbers)) == len(numbers), board
            planned += 1
    assert planned >= 30


def test_a_board_with_no_way_to_play_gets_a_serial_port_on_a_connector():
    with pytest.warns(model.InputWarning, match="adapter's TX to gpio_0:1 and its RX to gpio_0:2"):
        assert pins(plan("grid:5x5", "tinyfpga_bx"), "serial") == "gpio_0:1 gpio_0:2"


def test_the_snap_off_section_gives_the_controls_of_a_toy_until_a_part_takes_its_pins():
    toy = plan("grid:5x5", "icebreaker", "key-matrix", "max7219")
    assert signals(toy, "board-buttons") == "deal hint restart undo"
    for crowded in ("key-matrix", "led-matrix"), ("key-matrix", "ws2812b=pmod_2:1"):
        toy = plan("grid:5x5", "icebreaker", *crowded)
        assert pins(toy, "board-buttons") == "button_0"
        assert "break that off" in " ".join(toy.notes)


def test_a_snap_off_section_that_is_gone_is_left_out():
    wiring = plan("path:2", without=["snap-off"])
    assert (pins(wiring, "board-leds"), pins(wiring, "board-buttons")) == (
        "led_0 led_1",
        "button_0",
    )


def test_a_cursor_follows_the_arrows_that_a_board_names():
    controls = " ".join(plan("grid:5x5", "ulx3s_85f", "ws2812b").controls)
    for button, move in (2, "up"), (3, "down"), (4, "to the previous"), (5, "to the next"):
        assert re.search(f"button_{button}[^.]* {move}", controls)


def test_neither_the_order_of_parts_nor_the_wiring_test_moves_a_pin():
    game = plan("grid:5x5", "icestick", "key-matrix", "max7219")
    test = plan("grid:5x5", "icestick", "MAX7219,key_matrix", wiring_test=True)
    assert [game.parts[part] for part in test.parts] == list(test.parts.values())


@pytest.mark.parametrize(
    ("named", "expected"),
    [
        ("pmod_1:10,pmod_0:1,pmod_0:7", "pmod_1:10 pmod_0:1 pmod_0:7"),
        ("PMOD1:10, pmod0:1 pmod_0:7", "pmod_1:10 pmod_0:1 pmod_0:7"),
        ("pmod_1", "pmod_1:1 pmod_1:2 pmod_1:3"),
        ("pmod_1,pmod_1:1", "pmod_1:2 pmod_1:3 pmod_1:1"),
        ("28,pin:4,39", "pmod_1:10 pmod_0:1 pin:39"),
    ],
)
def test_pins_are_named_by_connector_or_by_their_number_on_the_chip(named, expected):
    assert pins(plan("grid:5x5", "icebreaker", f"max7219={named}"), "max7219") == expected


@pytest.mark.parametrize(("board", "number"), [("tang_nano", "38"), ("fomu_pvt", "e4")])
def test_a_board_with_no_connectors_takes_the_chip_s_pins_with_a_caution(board, number):
    with warnings.catch_warnings(action="ignore", category=model.InputWarning):
        wiring = plan("grid:5x5", board, f"ws2812b={number}", wiring_test=True)
    assert pins(wiring, "ws2812b") == f"pin:{number.upper()}"
    assert "maker's documents" in " ".join(wiring.notes)


def test_chosen_pins_keep_clear_of_named_ones():
    wiring = plan("grid:2x2", "icebreaker", "buttons", "leds=pmod_0", "ws2812b=pmod_0:2")
    assert pins(wiring, "leds") == "pmod_0:1 pmod_0:3 pmod_0:4 pmod_0:7"
    assert pins(wiring, "buttons") == "pmod_0:8 pmod_0:9 pmod_0:10 pmod_1:1"


def test_a_named_pin_that_the_board_shares_is_a_warning_and_displaces_the_led():
    with pytest.warns(model.InputWarning, match="header_0:4 is also wired to led_0"):
        wiring = plan("path:2", HomeMadePlatform, "ws2812b=header_0:4")
    assert pins(wiring, "board-leds") == "led_1 led_2"


def test_a_graph_that_is_no_grid_gets_a_square_matrix_with_controls_in_its_spare_places():
    purposes = [
        wire.purpose for wire in plan("petersen", "icestick", "key-matrix").parts["key-matrix"]
    ]
    assert len(purposes) == 3 + 4
    assert purposes[2] == "keys 8, 9, deal, hint"


def test_the_table_keeps_a_vertex_s_name_on_one_line():
    graph = nx.Graph([("é <b>", "two\nlines\x1b")])
    text = str(boards.plan_wiring(model.LightsOut(graph), "icestick", attach="buttons"))
    assert re.search(r"pmod_0:1 +78 +in, active low +button é <b>\n", text)
    assert "button two\\nlines\\x1b\n" in text


@pytest.mark.parametrize(
    ("board", "attach", "message"),
    [
        ("icestick", "ws2821b", "did you mean ws2812b"),
        ("icestick", "=pmod_0", "unknown part"),
        ("icestick", "max7219,max7219", "attached twice"),
        ("icestick", "max7219=78,pmod_0:1,80", "pmod_0:1 is used twice, by max7219. .*pmod_0:2"),
        ("icestick", "ws2812b=21", "by the clock and ws2812b"),
        ("icestick", "ws2812b=9", "by the serial port"),
        ("versa_ecp5", "ws2812b=T1", "by the reset button"),
        ("icestick", "ws2812b=pmod_0:5", "those of pmod_0 are 1, 2, 3, 4, 7, 8, 9, 10"),
        ("icestick", "ws2812b=pmod_7:1", "did you mean pmod_0"),
        ("icestick", "ws2812b=78,79", "takes 1 pin, but 78,79 gives 2"),
        ("icestick", "key-matrix=pmod_0", "takes 10 pins, but pmod_0 gives 8"),
        ("icestick", "switches", "for the flip-flop and changeover"),
        ("ice40_hx8k_b_evn", "ws2812b=J1", "write j_1 or pin:J1"),
        ("tang_nano", "ws2812b", "declares no connectors.*ws2812b=PIN"),
        ("tang_nano", "ws2812b=pmod_0:1", "declares no connectors"),
        ("ulx3s_85f", ["gamepad", "gamepad-pmod"], "would each steer a cursor"),
        ("fomu_pvt", (), "LEDs for 1 and no buttons.*a serial port"),
    ],
)
def test_a_part_that_cannot_be_wired_is_refused_with_the_way_out(board, attach, message):
    with pytest.raises(model.InputError, match=message):
        boards.plan_wiring(puzzle("grid:5x5"), board, attach=attach)


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        ({"serpentine": True}, "add --attach ws2812b"),
        ({"clock_divider": 3}, "1, 2, 4, 8 or 16"),
        ({"clock_divider": 16}, "cannot make 115200 baud"),
        ({"circuit": "flipflop"}, "did you mean flip-flop"),
        ({"circuit": "flip-flop", "levels": True}, "levels would need the console"),
        ({"circuit": "flip-flop"}, "buttons or switches for 0"),
        ({"circuit": "changeover", "attach": ["key-matrix"]}, "need the console"),
        ({"circuit": "changeover", "attach": ["buttons", "switches"]}, "not both"),
        ({"without": ["serial"]}, "has no buttons"),
        ({"without": ["serial"], "attach": ["serial"]}, "choose one"),
        ({"without": ["board-leds"], "wiring_test": True}, "LEDs for 0"),
    ],
)
def test_choices_that_do_not_go_together_are_refused(setup, message):
    with pytest.raises(model.InputError, match=message):
        boards.plan_wiring(puzzle("cycle:4"), "icestick", **setup)


@pytest.mark.parametrize(
    ("graph", "options", "circuit", "message"),
    [
        ("path:1", {"rule": "non-reflexive"}, "synchronous", "no button changes any lamp"),
        ("path:1", {"rule": "non-reflexive"}, "flip-flop", "no button changes any lamp"),
        ("cycle:4", {"colors": 3}, "changeover", "two colours, not 3"),
    ],
)
def test_a_puzzle_that_cannot_be_built_gets_no_wiring(graph, options, circuit, message):
    with pytest.raises(model.InputError, match=message):
        boards.plan_wiring(puzzle(graph, **options), "icebreaker", circuit=circuit)


@pytest.mark.parametrize("board", ["ulx3s_85f", "basys3"])  # the second's size is not known
def test_a_duel_that_no_circuit_can_play_gets_no_wiring(board, monkeypatch):
    monkeypatch.setattr(_replies, "MAX_REPLIES", 5)
    duel = model.HeatToggle(model.load_graph("grid:3x4"))
    with pytest.raises(model.LimitExceeded, match=r"opponent .* is out of reach"):
        boards.plan_wiring(duel, board, attach=["gamepad", "ws2812b"], without=["serial"])


def test_a_bare_circuit_s_guide_explains_its_colours_and_nothing_of_the_console():
    setup = {"circuit": "flip-flop", "attach": ["ws2812b"]}
    controls = boards.plan_wiring(puzzle("cycle:4", colors=3), "icebreaker", **setup).controls
    assert controls[1] == "The colours are 0 dark, 1 red, 2 green."
    assert "bright" in controls[2]
    assert len(controls) == 3


def test_a_chain_s_order_may_be_in_a_file_under_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "order.txt").write_text("2 - - 0 1")
    wiring = plan("path:3", "icebreaker", "ws2812b", chain_order="@~/order.txt")
    assert boards.parts_list(wiring).items[0][:2] == ("WS2812B pixel", 5)


def test_an_led_matrix_may_not_overload_the_pin_of_a_row():
    assert plan("grid:6x5", "icestick", "led-matrix").wires
    with pytest.raises(model.InputError, match=r"current of 6 LEDs.*--row-drivers"):
        plan("grid:5x6", "icestick", "led-matrix")
    with pytest.raises(model.InputError, match="--row-drivers"):
        boards.toy_to_verilog(puzzle("cycle:30"), attach=["led-matrix"])
    assert plan("grid:5x6", "icestick", "led-matrix", row_drivers=True).wires
    with pytest.warns(model.InputWarning, match="current of 6 LEDs"):
        plan("grid:5x6", "icebreaker", "led-matrix=pmod_0,pmod_1")
    with pytest.raises(model.LimitExceeded) as refusal:
        plan("grid:6x6", "icestick", "leds")
    assert "led-matrix" not in str(refusal.value)


@pytest.mark.parametrize(
    ("attach", "setup", "offers"),
    [
        (["key-matrix", "ws2812b"], {"without": ["serial"]}, ""),
        (["key-matrix", "ws2812b"], {}, "deal hint"),
        (["key-matrix", "ws2812b", "controls"], {"without": ["serial"]}, "deal hint"),
        (["tm1638"], {"levels": True}, "deal hint level"),
        (["tm1638"], {}, "deal hint"),
        (["key-matrix", "ws2812b"], {"wiring_test": True}, ""),
    ],
)
def test_a_toy_s_texts_speak_only_of_what_it_can_do(attach, setup, offers):
    toy = plan("grid:2x2", "icestick", *attach, **setup)._toy
    text = " ".join([toy.summary, toy.description, *toy.guide]).lower()
    assert [word for word in ("deal", "hint", "level") if word in text] == offers.split()


def test_too_few_pins_names_parts_and_boards_that_do_fit():
    with pytest.raises(model.LimitExceeded, match=r"need 50 pins .* has 24 free") as refusal:
        plan("grid:5x5", "icebreaker", "buttons", "leds")
    message = str(refusal.value)
    offers = [re.findall(r"--attach (\S+)", line) for line in message.split("\n")[1:-2]]
    assert ["key-matrix", "ws2812b"] in offers
    for parts in offers:
        assert plan("grid:5x5", "icebreaker", *parts).parts.keys() >= set(parts)
    for board in message.split("have room: ")[1].split(", "):
        assert len(plan("grid:5x5", board, "buttons", "leds").parts["leds"]) == 25


def test_too_few_pins_names_the_largest_grid_that_fits_and_no_board_whose_chip_is_too_small():
    with pytest.raises(model.LimitExceeded, match="as small as grid:3x3") as refusal:
        plan("grid:11x11", "nandland_go", "key-matrix", "ws2812b")
    assert "icebreaker" in str(refusal.value)
    assert "icestick" not in str(refusal.value)  # it has the 23 pins, but not the cells
    assert plan("grid:3x3", "nandland_go", "key-matrix", "ws2812b").wires
    with pytest.raises(model.LimitExceeded, match="need 9 pins"):
        plan("grid:4x4", "nandland_go", "key-matrix", "ws2812b")


def test_a_size_or_a_board_that_would_fit_leaves_room_for_the_parts():
    with pytest.raises(model.LimitExceeded, match="such as grid:5x5") as refusal:
        plan("grid:20x20", "icestick", "key-matrix", "ws2812b")
    for board in str(refusal.value).split("have room: ")[1].split(", "):
        assert len(plan("grid:20x20", board, "key-matrix", "ws2812b").parts["key-matrix"]) == 40
    with pytest.raises(model.LimitExceeded, match="about 16 vertices would fit, such as grid:4x4"):
        plan("grid:20x20", "icestick", "buttons")  # the chip would hold more than its 24 pins do


@pytest.mark.parametrize("graph", ["grid:20x20", "grid:1000x1000"])
def test_a_hopeless_size_is_refused_with_one_that_fits(graph):
    with pytest.raises(model.LimitExceeded, match=r"has 1,280\n.*would fit, such as grid:8x8"):
        plan(graph, "icestick")


def test_many_connections_are_hopeless_only_if_they_are_irregular():
    assert plan("complete:500").wires
    with pytest.raises(model.LimitExceeded, match="does not fit icebreaker"):
        boards.plan_wiring(model.LightsOut(nx.gnp_random_graph(500, 0.5, seed=1)), "icebreaker")
