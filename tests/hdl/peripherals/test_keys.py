from collections import Counter
from itertools import combinations
from random import Random

import pytest
from amaranth import Signal

from lights_out.hdl import Action, Buttons, Debouncer, KeyMatrix
from lights_out.sim.devices._fingers import bouncing
from lights_out.sim.devices._keys import SETTLING, columns_pulled_low

from .bench import CLOCKS, Bench

STEP = 2**-15
CONTROLS = [Action.DEAL, Action.RESTART, Action.UNDO, Action.HINT]


def mask(*keys):
    return sum(1 << key for key in keys)


def presses(*vertices):
    return [(Action.PRESS, vertex) for vertex in vertices]


def vertices(commands):
    assert all(action == Action.PRESS for action, _ in commands)
    return sorted(vertex for _, vertex in commands)


def play(bench, script, *, contacts=None):
    """Close the contacts of each (mask, seconds) in turn."""

    async def player(ctx):
        for closed, seconds in script:
            ctx.set(bench.part.keys if contacts is None else contacts, closed)
            await bench.wait(ctx, seconds)

    bench.run(player)


def on_buttons(script, count, *, delay=0.0, **options):
    bench = Bench(Buttons, count, **options)
    taken = bench.take_commands(delay=delay)
    play(bench, script)
    return taken


def on_matrix(script, count, *, delay=0.0, columns=None, **options):
    columns = columns or round(count**0.5)
    options.setdefault("rows", -(-count // columns))
    bench = Bench(KeyMatrix, count, columns=columns, **options)
    closed, diodes = Signal(300), options.get("diodes", False)

    def settled(rows, keys):
        return columns_pulled_low(rows, keys, columns, diodes=diodes)

    matrix, taken = bench.part, bench.take_commands(delay=delay)

    async def wires(ctx):
        rows = None
        while True:
            if ctx.get(matrix.rows) != rows:
                rows = ctx.get(matrix.rows)
                ctx.set(matrix.columns, settled(rows, ctx.get(closed)) ^ (1 << columns) - 1)
                await ctx.delay(SETTLING)
            ctx.set(matrix.columns, settled(rows, ctx.get(closed)))
            await ctx.changed(matrix.rows, closed)

    bench.background(wires)
    play(bench, script, contacts=closed)
    return taken


def stroke(closed, *, hold=0.02, bounce=0.015, seed=0):
    down = bouncing(0, closed, bounce, Random(seed))
    up = bouncing(closed, 0, bounce, Random(seed + 1))
    return [*down, (closed, hold), *up, (0, 0.02)]


def chords(*masks, keys):
    """Each mask for three sweeps of a scanner with no time set aside for debouncing."""
    return [(closed, 3 * keys * STEP) for closed in (0, *masks, 0)]


both = pytest.mark.parametrize("on_keys", [on_buttons, on_matrix])
IDLE = [(0, 0.02)]


@both
@pytest.mark.parametrize("clock_hz", CLOCKS)
def test_a_key_is_read_at_every_clock(on_keys, clock_hz):
    options = {"columns": 1} if on_keys is on_matrix else {}
    script = [(0, 5 * STEP), *bouncing(0, 2, STEP, Random(0)), (2, 7 * STEP)]
    assert on_keys(script, 2, clock_hz=clock_hz, debounce=0, **options) == presses(1)


@pytest.mark.slow
@both
@pytest.mark.parametrize("clock_hz", CLOCKS)
def test_milliseconds_of_bounce_count_once_at_every_clock(on_keys, clock_hz):
    script = [(0, 0.004), *stroke(8, hold=0.004, bounce=0.005)[:-1], (0, 0.006)]
    assert on_keys(script, 4, clock_hz=clock_hz, debounce=0.0019) == presses(3)


@both
def test_a_key_that_bounces_for_15_ms_counts_once_a_stroke(on_keys):
    script = [step for seed in range(0, 8, 2) for step in stroke(mask(2), seed=seed)]
    assert on_keys(IDLE + script, 4) == presses(2, 2, 2, 2)


@both
def test_a_held_key_counts_once(on_keys):
    assert on_keys(IDLE + stroke(mask(1), hold=0.15), 4) == presses(1)


@both
def test_a_glitch_is_no_press(on_keys):
    assert on_keys(IDLE + [(15, 0.004), (0, 0.015)] * 4, 4) == []


@both
def test_a_key_held_at_power_up_counts_only_when_pressed_again(on_keys):
    assert on_keys([(mask(0, 3), 0.05), *IDLE, *stroke(mask(3))], 4) == presses(3)


@both
def test_simultaneous_presses_all_reach_a_sink_that_is_busy_until_after_release(on_keys):
    script = [*chords(mask(0, 1, 2, 3, 4), keys=25), (0, 0.03)]
    assert vertices(on_keys(script, 25, debounce=0, delay=0.005)) == [0, 1, 2, 3, 4]


@both
def test_controls_follow_the_vertices(on_keys):
    options = {"rows": 3, "columns": 3} if on_keys is on_matrix else {}
    script = chords(*(1 << key for key in range(3, 8)), keys=8)
    taken = on_keys(script, 4, controls=CONTROLS, debounce=0, **options)
    assert [action for action, _ in taken] == [Action.PRESS, *CONTROLS]


@both
def test_the_far_corners_of_16_by_16_are_told_apart(on_keys):
    taken = on_keys(chords(mask(15, 240, 137), keys=256), 256)
    assert vertices(taken) == [15, 137, 240]


def test_one_control_can_stand_alone():
    taken = on_buttons(chords(1, 1, keys=1), 25, vertices=False, controls=[Action.DEAL], debounce=0)
    assert [action for action, _ in taken] == [Action.DEAL]


def test_a_chord_is_refused_exactly_if_other_keys_would_read_the_same():
    """Eight keys leave the last row short, so some rectangles have no fourth key."""
    script, expected = [], []

    def reading(closed):
        rows = (columns_pulled_low(1 << row, closed, 3, diodes=False) for row in range(3))
        return sum(low << 3 * row for row, low in enumerate(rows)) & 255

    readings = Counter(map(reading, range(256)))
    for keys in (keys for size in (2, 3, 4) for keys in combinations(range(8), size)):
        script += chords(mask(*keys), keys=8)[1:]
        if readings[reading(mask(*keys))] == 1:
            expected += keys
    taken = on_matrix([(0, 24 * STEP), *script], 8, columns=3, debounce=0)
    assert taken == presses(*expected)


@pytest.mark.parametrize("offset", range(9))
def test_no_ghost_counts_wherever_in_a_sweep_its_chord_starts_and_ends(offset):
    script = [(0, (27 + offset) * STEP)]
    for steps in range(9, 28):
        script += [(mask(0, 2, 6), steps * STEP), (0, (45 - steps) * STEP)]
    script += chords(mask(4), keys=9)
    taken = vertices(on_matrix(script, 9, debounce=0))
    assert 8 not in taken
    assert 4 in taken


def test_keys_before_a_rectangle_count_and_letting_one_go_presses_nothing():
    script = chords(mask(0), mask(0, 1), mask(0, 1), mask(0, 1, 2), mask(1, 2), keys=4)
    assert on_matrix(script, 4, debounce=0) == presses(0, 1)


def test_with_diodes_a_rectangle_counts():
    taken = on_matrix(chords(mask(0, 1, 2), keys=4), 4, diodes=True, debounce=0)
    assert vertices(taken) == [0, 1, 2]


def test_a_debouncer_gives_clean_levels_and_tells_a_press_from_a_key_held_at_power_up():
    bench = Bench(Debouncer, 2)
    held, pressed = bench.record(bench.part.held), bench.record(bench.part.pressed)
    play(bench, [(1, 0.03), *IDLE, *stroke(1), *stroke(2), (3, 0.004), *IDLE])
    assert [level for _, level in held] == [0, 1, 0, 1, 0, 2, 0]
    assert [level for _, level in pressed] == [0, 1, 0, 2, 0]
