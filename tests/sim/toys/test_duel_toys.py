# amaranth: UnusedElaboratable=no
"""Duels and packs as whole toys, played through their parts, with faults planted."""

import pytest

from lights_out import boards, hdl, model, sim
from lights_out.hdl.peripherals._duel_console import DuelConsole
from lights_out.hdl.video import _palette

from ...boards.pins import puzzle

slow = pytest.mark.slow
KEYS = {"attach": ["buttons", "controls", "leds"], "without": ["serial"]}


def heat(graph, **terms):
    return model.Duel(model.HeatToggle(model.load_graph(graph)), **terms)


def yama(graph, tokens, **terms):
    return model.Duel(model.YamaNim(model.load_graph(graph)), tokens, **terms)


def toy(duel, *attach, board="icestick", marks=(), **setup):
    name = " ".join([duel.name, *attach, board])
    return pytest.param(duel, board, {"attach": attach, **setup}, id=name, marks=marks)


@pytest.mark.parametrize(
    ("duel", "board", "setup"),
    [
        toy(heat("grid:2x3"), "buttons", "controls", "leds"),
        toy(heat("cycle:5", opponent="person", misere=True), "buttons", without=["serial"]),
        toy(yama("path:2", [3, 2], first="opponent"), "buttons", "controls", "leds", marks=slow),
        toy(yama("path:2", [17, 3], opponent="person"), presses=8),
        toy(yama("path:2", [3, 4]), "gamepad", "ws2812b", marks=slow),
        toy(yama("path:2", [3, 1], opponent="person"), "tm1638", marks=slow),
        toy(yama("path:3", [3, 0, 4]), "buttons", "leds", without=["serial"], marks=slow),
        toy(heat("grid:3x3", first="opponent"), "key-matrix", "max7219", marks=slow),
        toy(heat("cycle:4"), board="tang_nano_9k", marks=slow),
        toy(heat("path:4"), marks=slow),
        toy(heat("grid:3x3"), "vga", board="nandland_go", marks=slow),
        toy(
            yama("grid:2x2", [17, 3, 0, 4], opponent="person"),
            "hdmi",
            board="ulx3s_12f",
            marks=slow,
        ),
    ],
)
def test_whole_games_are_played_through_every_part(duel, board, setup):
    report = sim.verify_board(duel, board, **setup)
    assert report.passed, report
    assert report.unchecked_parts == ()


def plant(monkeypatch, component, fault):
    elaborate = component.elaborate

    def faulty(self, platform):
        m = elaborate(self, platform)
        fault(m, self)
        return m

    monkeypatch.setattr(component, "elaborate", faulty)


def stuck(domain, port, value):
    return lambda m, part: m.d[domain].__iadd__(port(part).eq(value))


@pytest.mark.parametrize(
    ("fault", "finding"),
    [
        (stuck("comb", lambda part: part.view.won, 0), "it shows no win"),
        (stuck("comb", lambda part: part.view.player, 0), "as the player"),
        (stuck("comb", lambda part: part.view.hint, 0), "as the latest move"),
        (stuck("comb", lambda part: part.circuit.restart, 0), "deal on controls"),
        (stuck("sync", lambda part: part._shows_legal, 0), "which has no legal move"),
    ],
    ids=["no win", "no turn", "wrong mark", "no new game", "no legal moves"],
)
def test_a_fault_in_what_a_duel_shows_is_found(monkeypatch, fault, finding):
    plant(monkeypatch, DuelConsole, fault)
    report = sim.verify_board(heat("path:6", opponent="person"), "icestick", **KEYS)
    assert not report.passed
    assert finding in str(report)


def test_a_move_that_takes_other_tokens_than_were_picked_up_is_found(monkeypatch):
    plant(monkeypatch, DuelConsole, stuck("comb", lambda part: part.circuit.take, 2))
    report = sim.verify_board(yama("path:2", [3, 1], opponent="person"), "icestick", **KEYS)
    assert "3 tokens from vertex 0" in report.mismatch.action


def test_an_opponent_that_plays_for_another_game_is_found(monkeypatch):
    circuit, losing = hdl.DuelCircuit, heat("path:6", misere=True)
    duel = heat("path:6")
    assert losing.replies.moves != duel.replies.moves
    duel_with_other_replies = heat("path:6")
    duel_with_other_replies.replies = losing.replies
    monkeypatch.setattr(
        hdl, "DuelCircuit", lambda _, **rest: circuit(duel_with_other_replies, **rest)
    )
    assert "play vertex" in str(sim.verify_board(duel, "icestick", **KEYS)).split("\n", 1)[1]


def test_a_screen_that_shows_an_illegal_move_as_legal_is_found(monkeypatch):
    monkeypatch.setattr(_palette, "BARRED", 1)
    monkeypatch.setattr(_palette, "_BARRED_HUE", "ffb820")
    duel = heat("grid:2x3", start=[1, 0, 1, 0, 0, 1], opponent="person")
    report = sim.verify_board(duel, "nandland_go", attach=["vga"])
    assert "it marks [0, 2, 5] as legal, not [2, 5]" in report.fault


def test_a_simulated_board_plays_heat_toggle_and_refuses_an_illegal_move():
    game = model.HeatToggle(model.load_graph("path:6"))
    board = sim.SimulatedBoard(game, "icestick", attach=["buttons", "leds"])
    board.press(0)
    after_reply = tuple(board.lamps)
    assert after_reply in list(game.options((0, 0, 1, 1, 1, 1)))
    board.press(0)
    assert (tuple(board.lamps), board.won) == (after_reply, True)
    board.restart()
    assert board.lamps.all()


def test_a_simulated_board_takes_tokens_and_no_other_number_than_it_is_asked_for():
    duel = yama("path:2", [3, 1], opponent="person")
    board = sim.SimulatedBoard(duel, "icestick", **KEYS)
    for vertex, tokens in (0, 1), (0, 4), (1, 2):
        board.take(vertex, tokens)
    assert (board.lamps.tolist(), board.numbers) == ([3, 1], {"player": 1})
    board.take(0, 3)
    assert (board.lamps.tolist(), board.numbers, board.won) == ([0, 2], {"player": 2}, False)
    board.press(1)
    assert (board.lamps.tolist(), board.numbers, board.won) == ([1, 0], {"player": 2}, True)


def test_a_pause_takes_the_tokens_where_no_key_can_and_the_last_piles_are_counted_out():
    duel = yama("path:2", [0, 5], opponent="person")
    board = sim.SimulatedBoard(duel, "icestick", attach=["buttons", "leds"], without=["serial"])
    assert "A pause of 2 s takes the tokens that are picked up." in board.wiring.controls
    board.take(1, 4)
    assert (board.lamps.tolist(), board.won) == ([1, 1], True)


@pytest.mark.parametrize(
    ("duel", "setup", "message"),
    [
        (heat("grid:5x5"), {}, "(?s)does not fit icestick.*--opponent person"),
        (heat("path:3", start={}), {}, "no legal move"),
        (heat("path:3"), {"levels": True}, "takes no --levels"),
        (heat("path:3"), {"attach": ["switches"]}, "for the flip-flop and changeover"),
        (yama("path:2", [9, 20]), {"attach": ["ws2812b"]}, "ws2812b is for at most 15"),
        (yama("path:2", [0, 100]), {"attach": ["gamepad"]}, "gamepad is for at most 99"),
    ],
    ids=str,
)
def test_a_duel_that_a_toy_cannot_play_is_refused_with_the_way_out(duel, setup, message):
    with pytest.raises(model.InputError, match=message):
        boards.plan_wiring(duel, "icestick", **setup)


def test_a_duel_s_texts_are_of_the_duel_and_its_wiring_test_has_its_pins():
    duel, options = heat("grid:3x3"), {"attach": ["gamepad", "max7219"]}
    wiring = boards.plan_wiring(duel, "icestick", **options)
    summary, description, guide = wiring._toy.summary, wiring._toy.description, wiring._toy.guide
    assert summary == "Heat Toggle on grid:3x3, against the computer"
    assert "Tapping Start starts a new game." in guide
    assert not [
        word for word in ("deal", "hint", "undo", "puzzle") if word in f"{description}{guide}"
    ]
    test = boards.plan_wiring(duel, "icestick", wiring_test=True, **options)
    assert test.parts["gamepad"] == wiring.parts["gamepad"]


def test_each_level_of_a_pack_is_played_so_a_wrong_one_is_found(monkeypatch):
    game = puzzle("path:4")
    starts = [[1, 1, 0, 0], [0, 0, 1, 1], [1, 1, 1, 1], [1, 0, 0, 1], [0, 1, 1, 1]]
    pack = model.Pack(game, starts)
    assert sim.verify_board(game, "icestick", levels=pack, **KEYS).passed
    console, other = hdl.Console, model.Pack(game, [*starts[:4], [1, 1, 1, 0]])
    monkeypatch.setattr(
        hdl, "Console", lambda *it, **rest: console(*it, **rest | {"levels": other})
    )
    report = sim.verify_board(game, "icestick", levels=pack, **KEYS)
    assert "its deal of level 5 is not the pack's" in report.fault


@slow
@pytest.mark.parametrize(
    ("duel", "board", "part"),
    [
        (heat("grid:5x5"), "tang_nano_9k", "hdmi"),
        (yama("directed-cycle:3", [4, 3, 5]), "icebreaker", "vga"),
    ],
    ids=str,
)
def test_a_duel_s_bitstream_is_played_on_its_monitor(duel, board, part):
    report = sim.verify_bitstream(duel, board=board, attach=[part])
    assert report.passed, report
    assert report.unchecked_parts == ()


@slow
def test_a_pack_s_bitstream_is_played_to_its_last_level():
    game = puzzle("grid:4x4")
    options = {"attach": ["max7219", "gamepad"], "levels": model.make_pack(game, 30, (2, 7))}
    report = sim.verify_bitstream(game, board="icestick", **options)
    assert report.passed, report
    assert (report.unchecked_parts, report.notes) == ((), ())
