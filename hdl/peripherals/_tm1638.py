"""An "LED&KEY" module: eight keys, eight LEDs and eight digits behind a TM1638."""

from typing import Any

from amaranth import Array, Module, Mux, Signal, Value
from amaranth.lib import cdc, wiring
from amaranth.lib.wiring import In, Out

from ...model import InputError
from ...model._internal import public
from ..console._commands import Action, command_signature, in_words, offer_actions
from ._debouncer import Debouncer
from ._digits import LETTERS, capped, segments_of, slow_decimal_digits
from ._gestures import Gesture, recognized
from ._timebase import STEP, Timebase
from ._view import LIGHTS_OUT_FACE, Blinking, GameFace, read_lamp, view_with_face

_KEYS = 8
_KEY_NAMES = [f"S{key + 1}" for key in range(_KEYS)]
_CONTROL_OF_KEY = {4: Action.DEAL, 5: Action.HINT, 6: Action.RESTART, 7: Action.UNDO}

# A frame has 32 slots, each as long as a byte. The strobe is high in those that are not named here.
_SET_DISPLAY, _ASK_FOR_KEYS, _TURN_ROUND, _SET_WRITING, _SET_ADDRESS = 1, 6, 7, 13, 15
_KEY_BYTES, _MEMORY = range(8, 12), range(16, 32)
_COMMANDS = {_ASK_FOR_KEYS: 0x42, _SET_WRITING: 0x40, _SET_ADDRESS: 0xC0}
_DISPLAY_OFF, _DISPLAY_ON = 0x80, 0x8A  # at 4/16 of full brightness, which a 3.3 V pin can feed
_RELEASED = 0xFF
_ON_THE_LEFT = {
    "level": ", and the level after an L on the left",
    "player": ", and after a P the player whose turn it is, or who has won",
}


@public
class Tm1638(wiring.Component):
    """An "LED&KEY" module as a whole toy: keys, lamps, and the level and moves on its digits.

    Key S1 and LED 1 are vertex 0's. S5 to S8 are also the controls: by a tap if the key has no
    vertex, and otherwise by a long press. The attribute `guide` says so in sentences. Everything is
    sent 64 times a second, at 16 kHz, so that a module which is plugged in late catches up.

    Args:
        timebase: The design's `Timebase`.
        vertex_count: How many vertices the game has: at most 8.
        colors: How many colours a lamp has.
        face: If it has a `player` or a `take`, the digits show those.

    Ports:
        view: In(view_signature).
        commands: Out(command_signature).
        stb, clk: Out(1).
        dio: In(1). The level on the data wire, which must have a pull-up.
        dio_low: Out(1). Pull that wire low. It is never driven high.

    Raises:
        InputError: There are more than 8 vertices.
    """

    def __init__(
        self,
        timebase: Timebase,
        vertex_count: int,
        *,
        colors: int = 2,
        face: GameFace = LIGHTS_OUT_FACE,
    ) -> None:
        if vertex_count > _KEYS:
            raise InputError(
                f"a TM1638 module has {_KEYS} keys and LEDs, which is too few for {vertex_count:,} "
                "vertices: use a smaller graph such as cycle:8, or a monitor or a WS2812B panel"
            )
        self.timebase, self._vertex_count, self._colors = timebase, vertex_count, colors
        presses = [Gesture((vertex,), 0, vertex) for vertex in range(vertex_count)]
        controls = [
            Gesture((key,), 2 if key < vertex_count else 0, action)
            for key, action in _CONTROL_OF_KEY.items()
        ]
        self.gestures = presses + controls
        keys = f"S1 to S{vertex_count}" if vertex_count > 1 else "S1"
        self.instructions = [
            f"Tapping {keys} presses the button of the vertex whose lamp is the LED above it.",
            *(control.instruction(_KEY_NAMES) for control in controls),
        ]
        self.guide, self._face = in_words(self.instructions), face
        self._blinking = Blinking(timebase, colors, dimmable=False)
        right = "the tokens taken" if "take" in face.numbers else "the moves"
        left = "".join(_ON_THE_LEFT.get(name, "") for name in face.numbers + face.extras)
        numbers = f"The digits show {right} on the right{left}."
        self.legend = self._blinking.legend._replace(numbers=numbers)
        super().__init__(
            {
                "view": In(view_with_face(vertex_count, colors, face)),
                "commands": Out(command_signature(vertex_count)),
                "stb": Out(1, init=1),
                "clk": Out(1, init=1),
                "dio": In(1, init=1),
                "dio_low": Out(1),
            }
        )

    def elaborate(self, platform: Any) -> Module:
        m = Module()
        # The time itself counts a frame's 32 slots, a byte's 8 bits and a bit's 2 halves.
        phase = self.timebase.phase(512 * STEP, 512)
        is_second_half, bit, slot = phase[0], phase[1:4], phase[4:]
        is_clocked = slot.matches(_SET_DISPLAY, *_COMMANDS, *_KEY_BYTES, *_MEMORY)
        leads_in = slot.matches(_SET_DISPLAY - 1, *(first - 1 for first in _COMMANDS)) & (bit == 7)
        byte, step = self._byte(m, slot), self.timebase.tick(STEP)

        # The wires run half a bit late, so the byte has settled. DIO changes only as CLK falls,
        # and so is still when CLK rises, however the game changes meanwhile.
        clk_falls, clk_rises = step & is_second_half, step & ~is_second_half
        with m.If(clk_falls):
            m.d.sync += [
                self.stb.eq(~(is_clocked | leads_in | (slot == _TURN_ROUND))),
                self.clk.eq(~is_clocked),
                self.dio_low.eq(~byte.bit_select(bit, 1)),
            ]
        with m.If(clk_rises):
            m.d.sync += self.clk.eq(1)
        self._make_commands(m, self._read_keys(m, slot, bit, clk_rises))
        return m

    def _byte(self, m: Module, slot: Value) -> Value:
        """What to send in a slot. The memory holds a digit, then its LED, eight times over."""
        is_led, place = slot[0], slot[1:4]
        lamp = read_lamp(m, self.view, self._colors, range(self._vertex_count), place)
        lit = self._blinking.lit(lamp.color, cursor=lamp.cursor, hint=lamp.hint, won=self.view.won)
        segments = Signal(7)
        m.d.sync += segments.eq(Array(self._digits(m))[place])

        byte, has_written = Signal(8, init=_RELEASED), Signal()
        m.d.sync += byte.eq(_RELEASED)
        with m.Switch(slot):
            with m.Case(_SET_DISPLAY):  # it stays dark while its memory is as at power-up
                m.d.sync += byte.eq(Mux(has_written, _DISPLAY_ON, _DISPLAY_OFF))
            for command_slot, command in _COMMANDS.items():
                with m.Case(command_slot):
                    m.d.sync += byte.eq(command)
            with m.Case(*_MEMORY):
                m.d.sync += byte.eq(Mux(is_led, lamp.present & lit, segments))
                m.d.sync += has_written.eq(1)
        return byte

    def _digits(self, m: Module) -> list[Value]:
        """The segments of the eight digits, such as `L 3   12`, or in a duel `P 2    4`."""

        def spelled(number: Value, digits: int) -> list[Value]:
            step = self.timebase.tick(STEP)
            return segments_of(slow_decimal_digits(m, capped(number, digits), digits, step=step))

        view, face = self.view, self._face
        letter, label = ("P", view.player + 1) if "player" in face.extras else ("L", view.level)
        left = [Mux(label.any(), each, 0) for each in (LETTERS[letter], *spelled(label, 2))]
        return [*left, 0, 0, *spelled(view.take if "take" in face.numbers else view.moves, 3)]

    def _read_keys(self, m: Module, slot: Value, bit: Value, clk_rises: Value) -> Value:
        """Byte b has key b in bit 0, and key b + 4 in bit 4. A bit's CLK rises in the next bit."""
        dio, keys = Signal(), Signal(_KEYS)
        m.submodules.synchronizer = cdc.FFSynchronizer(self.dio, dio)
        # With no module, the wire's pull-up reads as every key down. No gesture is that.
        for key in range(_KEYS):
            half, byte = divmod(key, len(_KEY_BYTES))
            with m.If(clk_rises & (slot == _KEY_BYTES[byte]) & (bit == 4 * half + 1)):
                m.d.sync += keys[key].eq(dio)
        return keys

    def _make_commands(self, m: Module, keys: Value) -> None:
        m.submodules.debouncer = debouncer = Debouncer(self.timebase, _KEYS)
        m.d.comb += debouncer.keys.eq(keys)
        commands = self.commands
        made = recognized(m, self.timebase, self.gestures, debouncer.pressed, wait=commands.valid)
        offer_actions(m, commands, made)
        for vertex in range(self._vertex_count):
            with m.If(made[vertex]):
                m.d.sync += [commands.valid.eq(1), commands.payload.action.eq(Action.PRESS)]
                m.d.sync += commands.payload.vertex.eq(vertex)
