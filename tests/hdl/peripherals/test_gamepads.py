"""The pads and the arrows, on their pins, with the buttons' order as Nintendo's pads send them."""

import networkx as nx
import pytest

from lights_out import hdl, model
from lights_out.hdl.peripherals._arrows import arrow_moves
from lights_out.sim.fast._program import compile_netlist
from lights_out.sim.fast._simulator import FastSimulator
from lights_out.sim.netlist._synthesis import synthesize_text

CLOCK = 2_000_000
SNES = ["B", "Y", "Select", "Start", "Up", "Down", "Left", "Right", "A", "X", "L", "R"]
NES = ["A", "B", "Select", "Start", "Up", "Down", "Left", "Right"]


class Player:
    """Holds buttons on a pad of a 3×3 game, and notes the commands."""

    def __init__(self, part):
        pad = part(hdl.Timebase(CLOCK), model.load_graph("grid:3x3"))
        netlist = synthesize_text(hdl.to_rtlil(pad, name="pad"), top="pad", language="rtlil")
        self.machine = FastSimulator(compile_netlist(netlist, tie={"rst": 0, "commands__ready": 1}))
        self.machine.record("commands__valid")
        self.machine.record("commands__payload")
        self.hold(seconds=0.04)

    @property
    def cursor(self):
        return self.machine.get("vertex")

    def tap(self, *buttons):
        for button in buttons:
            self.hold(button, seconds=0.04)
            self.hold(seconds=0.04)

    def actions(self):
        offers = self.machine.changes("commands__valid")
        changes = [(0, 0), *zip(*self.machine.changes("commands__payload"), strict=True)]
        payloads = [
            [int(payload) for since, payload in changes if since <= cycle][-1]
            for cycle in offers.cycles[offers.values == 1]
        ]
        return [hdl.Action(payload & 7).name for payload in payloads]


class DirectPlayer(Player):
    def __init__(self, order=SNES, after=(1, 1, 1, 1)):
        self.order, self.after = order, after
        super().__init__(hdl.Gamepad)

    def hold(self, *buttons, seconds, wire=None):
        machine, end = self.machine, self.machine.cycle + round(seconds * CLOCK)
        while machine.cycle < end:
            clock = machine.get("clock")
            machine.run(end - machine.cycle, until=["latch", "clock"])
            if machine.get("latch"):
                self.bits = [*(int(button not in buttons) for button in self.order), *self.after]
            elif machine.get("clock") > clock:
                self.bits = [*self.bits[1:], 0]
            machine.set("data", self.bits[0] if wire is None else wire)


class PmodPlayer(Player):
    """The firmware sends some bits `before` the player's pad, and some `after` it."""

    def __init__(self, before=(1,) * 12, after=()):
        self.before, self.after = before, after
        super().__init__(hdl.GamepadPmod)

    def hold(self, *buttons, seconds):
        for bit in [*self.before, *(int(button in buttons) for button in SNES), *self.after]:
            self.machine.set("data", bit)
            self.pulse("clock")
        self.pulse("latch")
        self.machine.run(round(seconds * CLOCK))

    def pulse(self, wire):
        for level in 1, 0:
            self.machine.set(wire, level)
            self.machine.run(8)


@pytest.mark.parametrize("make", [DirectPlayer, PmodPlayer])
def test_an_snes_pad_steers_and_has_a_button_for_each_control(make):
    player = make()
    player.tap("Right", "Down", "Down", "Left", "Left", "Up")
    assert player.cursor == 5
    player.tap("A", "B", "Y", "X", "Select", "Start", "L", "R")
    assert player.actions() == ["PRESS", "PRESS", "UNDO", "RESTART", "HINT", "DEAL"]


@pytest.mark.parametrize("after", [0, 1], ids=["Nintendo's", "a copy"])
def test_an_nes_pad_reaches_every_control_whatever_it_sends_after_its_eight_bits(after):
    player = DirectPlayer(NES, [after] * 8)
    player.tap("Down", "A", "B", "Select", "Start")
    player.hold("B", seconds=1.3)
    player.hold(seconds=0.04)
    assert (player.cursor, player.actions()) == (3, ["PRESS", "UNDO", "HINT", "DEAL", "RESTART"])


def test_an_arrow_that_is_held_repeats_after_a_pause():
    player, columns = PmodPlayer(), []
    for _ in range(16):
        player.hold("Right", seconds=1 / 16)
        columns.append(player.cursor)
    assert columns == [1] * 7 + [2, 2, 0, 0, 1, 1, 2, 2, 0]


@pytest.mark.parametrize("wire", [0, 1])
def test_a_data_wire_with_no_pad_on_it_presses_nothing(wire):
    player = DirectPlayer()
    player.hold(seconds=0.1, wire=wire)
    player.hold(seconds=0.1)
    assert (player.cursor, player.actions()) == (0, [])


@pytest.mark.parametrize(
    "second",
    [[], [0] * 12, [int(button == "Left") for button in SNES]],
    ids=["none", "idle", "held"],
)
def test_the_first_pad_of_a_pmod_steers_whatever_the_second_does(second):
    player = PmodPlayer(before=(), after=second)
    player.tap("Right", "Down", "A")
    assert (player.cursor, player.actions()) == (4, ["PRESS"])


def test_a_pmod_with_no_pad_in_it_presses_nothing():
    player = PmodPlayer()
    player.hold(*SNES, seconds=0.1)
    player.hold(seconds=0.1)
    assert (player.cursor, player.actions()) == (0, [])


def test_arrows_keep_to_a_row_or_column_and_jump_over_holes():
    moves = arrow_moves(model.load_graph("shape:###/#.#/###"))
    assert moves[3].tolist() == [0, 5, 4, 4]  # up, down, left, right
    assert moves[1].tolist() == [6, 6, 0, 2]


STRANDING = nx.path_graph(6)  # with the nearest vertex each way, some could not be reached
nx.set_node_attributes(
    STRANDING, dict(enumerate([(2, 2), (4, 4), (0, 1), (1, 0), (4, 0), (0, 4)])), "pos"
)


@pytest.mark.parametrize(
    "source",
    ["path:1", "path:5", "cycle:7", "petersen", "star:9", "hexagon:3", "cube:2", "complete:12"]
    + [nx.gnm_random_graph(20, 30, seed) for seed in range(3)]
    + [STRANDING],
    ids=str,
)
def test_arrows_reach_every_vertex_from_every_other(source):
    moves = arrow_moves(model.load_graph(source)).tolist()
    assert nx.is_strongly_connected(nx.DiGraph(dict(enumerate(moves))))
