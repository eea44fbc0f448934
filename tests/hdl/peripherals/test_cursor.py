import re
from random import Random

import pytest

from lights_out.hdl import Action, Cursor
from lights_out.sim.devices._fingers import bouncing

from .bench import Bench

ACTIONS = {
    "presses": Action.PRESS,
    "takes": Action.UNDO,
    "deals": Action.DEAL,
    "restarts": Action.RESTART,
    "shows": Action.HINT,
}
MOVES = {"next lamp": 1, "previous lamp": -1, "down": 3, "up": -3}


def perform(bench, script):
    """The commands that a script of (keys, seconds) gives, and where it leaves the cursor."""
    taken, trace = bench.take_commands(delay=0.02), bench.record(bench.part.vertex)

    async def player(ctx):
        for keys, seconds in script:
            ctx.set(bench.part.keys, keys)
            await bench.wait(ctx, seconds)

    bench.run(player)
    return taken, trace[-1][1]


def gesture(keys, seconds=0.1):
    return [(0, 0.05), *bouncing(0, keys, 0.01, Random(keys)), (keys, seconds), (0, 0.1)]


@pytest.mark.parametrize("error", [-0.4, 0.8], ids=["early", "late"])
@pytest.mark.parametrize(("buttons", "columns"), [(1, 3), (2, 3), (3, None), (5, 3), (7, None)])
def test_every_sentence_of_the_guide_is_true(buttons, columns, error):
    bench = Bench(Cursor, 12, buttons=buttons, columns=columns, haste=256)
    script, expected, vertex = [], [], 0
    for sentence in bench.part.guide:
        keys = sum(1 << int(number) - 1 for number in re.findall(r"button (\d)", sentence))
        hold = re.search(r"for (\d) s", sentence)
        script += gesture(keys, int(hold[1]) + error if hold else 0.3)
        if move := re.search("|".join(MOVES), sentence):
            vertex = (vertex + MOVES[move[0]]) % 12
        else:
            expected.append((ACTIONS[re.search("|".join(ACTIONS), sentence)[0]], vertex))
    assert {action for action, _ in expected} == set(ACTIONS.values())
    assert perform(bench, script) == (expected, vertex)


@pytest.mark.parametrize("count", [1, 2, 5, 8])
def test_the_cursor_visits_every_vertex_and_wraps(count):
    bench = Bench(Cursor, count, buttons=2, haste=256)
    taken, vertex = perform(bench, (gesture(2) + gesture(1)) * count)
    assert (taken, vertex) == ([(Action.PRESS, index) for index in range(count)], 0)


def test_up_from_the_top_of_16_by_16_is_the_bottom():
    bench = Bench(Cursor, 256, buttons=5, columns=16, haste=64)
    assert perform(bench, gesture(1) + gesture(16)) == ([], 241)


def test_a_chord_need_not_start_or_end_at_once():
    script = [(0, 0.05), (1, 0.1), (3, 0.1), (2, 0.1), (0, 0.1)]
    assert perform(Bench(Cursor, 4, buttons=2, haste=256), script) == ([(Action.RESTART, 0)], 0)


def test_a_button_stuck_from_power_up_does_nothing_and_blocks_nothing():
    script = [(4, 0.1), (5, 0.1), (4, 0.1), (0, 0.1)]
    assert perform(Bench(Cursor, 4, buttons=3, haste=256), script) == ([], 1)


def test_a_very_long_hold_stays_the_last_rung():
    bench = Bench(Cursor, 4, buttons=1, haste=256)
    assert perform(bench, gesture(1, 17)) == ([(Action.DEAL, 0)], 0)


def test_the_guide_uses_the_board_s_names():
    guide = Bench(Cursor, 4, buttons=2, names=["S1", "S2"]).part.guide
    assert "Holding S1 and S2 for 2 s deals a new puzzle." in guide
