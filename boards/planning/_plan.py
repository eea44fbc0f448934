"""Planning a toy, in stages that only flow forward: options, parts, pins, and then logic."""

from typing import Unpack

from ...model._internal import VectorLike
from ..catalog._board import Board
from ..catalog._catalog import BoardLike, find_board
from ..parts._part import Role
from ..toy._setup import Playable, Setup, SetupOptions, read_options
from ..toy._toy import Toy
from ._fit import fit_to_chip
from ._placement import PartPlacer
from ._wiring import Wiring, choose_clock

_UNSEEN_CURSOR = "Nothing shows the cursor: attach a display too, such as a monitor or ws2812b."


def plan_wiring(
    puzzle: Playable,
    board: BoardLike,
    *,
    start: VectorLike | None = None,
    goal: VectorLike | None = None,
    **setup: Unpack[SetupOptions],
) -> Wiring:
    """Choose the pins for a puzzle on a board, as `build` does, but without building.

    With no parts attached, the game is on the serial port, and on the board's own LEDs and
    buttons if the lamps fit. `board` is anything that `find_board` takes, with any flow.

    Args:
        puzzle: A `LightsOut`, a `Duel`, or a `HeatToggle` or `YamaNim` to play against the circuit.
        start, goal: The state at power-up, all on by default, and the state that wins, all off.
        circuit: `synchronous` (the whole game), or the bare `flip-flop` or `changeover` circuit.
        attach: Parts on connector pins, each as `PART` or `PART=PIN,PIN`: `buttons`, `switches`,
            `key-matrix`, `controls`, `leds`, `led-matrix`, `max7219`, `ws2812b`, `serial`,
            `tm1638`, `gamepad`, `gamepad-pmod`, `vga`, `hdmi`, `buzzer`; and the board's own
            `digits` and `slide-switches`. A PIN is like `pmod_0:1`, a whole connector like
            `pmod_0`, or the chip's, like `pin:25`. The monitors `vga` and `hdmi` take the board's
            socket, unless pins are named.
        without: Things to leave out: `serial`, `board-buttons`, `board-leds`, `snap-off`.
        levels: With `True`, level L is a deal that needs exactly L presses. With a `model.Pack`, it
            is that level of the pack. A win leads on to the next.
        wiring_test: Put the lamp and key test in place of the game.
        clock_divider: Run the game 2, 4, 8 or 16 times slower than the board's clock.
        serpentine, panel_columns, amperes: Of a `ws2812b` panel: every other row runs backwards;
            its width; its current limit.
        lit_color, pixels_per_key, chain_order: Of `ws2812b` pixels: a lit lamp's colour; how many
            show each lamp; the vertices in the order of the chain, with None for a dark pixel.
        mirrored, brightness: Of a `max7219` module: its rows run the other way; a brightness from 0
            to 1.
        plain_picture: A monitor shows flat colours and no numbers, as it does anyway on a small
            chip.
        diodes: The `key-matrix` has a diode at each key.
        row_drivers: A transistor sinks each row of the `led-matrix`, so the rows are active high.

    Returns:
        The wires, the notes on them, and how to play.

    Raises:
        InputError: The options do not go together, or a part does not suit the game.
        LimitExceeded: The board has too few pins, or too small a chip.

    >>> puzzle = model.LightsOut(model.load_graph("grid:5x5"))
    >>> wiring = boards.plan_wiring(puzzle, "icestick", attach=["max7219=j_3"])
    >>> [(wire.signal, wire.pin.name) for wire in wiring.parts["max7219"]]
    [('din', 'j_3:3'), ('clk', 'j_3:4'), ('load', 'j_3:5')]
    """
    board = find_board(board, any_flow=True)
    return plan_setup(read_options(puzzle, start, goal, **setup), board)


def plan_setup(setup: Setup, board: Board) -> Wiring:
    """`plan_wiring` for options that have been read."""
    setup, economies = fit_to_chip(setup, board)

    placer = PartPlacer(setup, board)
    placer.attach()
    has_pairs = any(wire.pin.complement for wire in placer.wires)
    clock = choose_clock(board, setup, with_fast=has_pairs)
    placer.fill_in()

    toy = Toy(setup, clock.mhz * 1e6, placer.parts, board._family.reset_cycles)
    notes = [*economies, *placer.notes]
    if toy.has_cursor and Role.LAMPS not in placer.roles:
        notes.append(_UNSEEN_CURSOR)
    return Wiring(
        setup.machine.puzzle,
        board,
        tuple(placer.wires),
        controls=toy.guide,
        notes=tuple(dict.fromkeys(filter(None, notes))),
        _toy=toy,
        _setup=setup,
        _clock=clock,
    )
