"""The tracer of a Lattice ECP5, as Project Trellis documents it."""

import re
from pathlib import Path

from ...boards import Board
from ..netlist._gates import HIGH, LOW, Net, Steps, Storage, invert
from ._ecp5_routing import Ecp5Routing
from ._fabric import Drive, Fabric, Place, Pull, TileWire, Untraceable, Wave

_PACKAGES = {"BG": "CABGA", "MG": "CSFBGA", "TG": "TQFP"}  # Amaranth's names, and Trellis's
_SLICES = "ABCD"  # of a tile. Each has two LUTs and two flip-flops, numbered from 0 to 7.
_PULLS: dict[str | None, Pull] = {"UP": "up", "DOWN": "down"}
_FIRST_OF_PAIR = {"B": "A", "D": "C"}
_DIFFERENTIAL_OUTPUT = re.compile(r"(OUTPUT|BIDIR)_(.*D(_I+)?|.*LVDS.*)")
_DDR_STAGES = 3  # registers between an ODDRX1F's inputs and its pin
_PLL_TILES = "PLL", "BANKREF4", "BANKREF8"  # the kinds that hold a PLL's settings
_PLL_DIVIDERS = {"CLKOP": "A", "CLKOS": "B", "CLKOS2": "C", "CLKOS3": "D"}

_Pad = tuple[Place, str]  # the place of a pad's wires, and its letter there


class Ecp5Fabric(Fabric):
    """Slices, pads with output registers and ODDRX1F, the clock network, PLLs, the global reset."""

    family = "ECP5"

    def __init__(self, bitstream: Path, board: Board) -> None:
        super().__init__(bitstream, board)
        text = self.unpacked_by("yowasp-ecpunpack", must_say="program DONE")
        if (device := text.split()[1]) != board.device:
            raise self.not_for_board(f"it is for an {device}")
        self._routing = Ecp5Routing(device, text)
        self._setting = self._routing.setting
        package = self._routing.packages[_PACKAGES[board.package[:2]] + board.package[2:]]
        self.pads = {pin: ((at["row"], at["col"]), at["pio"]) for pin, at in package.items()}

    def pull(self, pad: _Pad) -> Pull:
        return _PULLS.get(self._setting(self._buffer_tile(pad), f"PIO{pad[1]}.PULLMODE"))

    def drive(self, pad: _Pad) -> Steps[Drive | None]:
        (place, letter), tile = pad, self._logic_tile(pad)
        partner = place, _FIRST_OF_PAIR.get(letter, "")
        if partner[1] and _DIFFERENTIAL_OUTPUT.fullmatch(self._standard(partner)):
            first = yield from self.drive(partner)
            return first and Drive(invert(first.level), first.enable)
        if not self._standard(pad).startswith(("OUTPUT", "BIDIR")):
            return None

        data, off = (TileWire(*place, f"JPADD{kind}{letter}") for kind in "OT")
        is_ddr, is_registered = (
            self._setting(tile, f"PIO{letter}.DATAMUX_{way}") == "IOLDO" for way in ("ODDR", "OREG")
        )
        level, is_off = (yield data), (yield off)
        if is_ddr:
            if is_registered or self._pad_logic(pad, "MODE") != "IDDRX1_ODDRX1":
                raise Untraceable(f"a gearbox on the pad at {place}")
            halves = [level, (yield self._pad_wire(pad, "TXDATA1"))]
            for _ in range(_DDR_STAGES):
                halves = [self._pad_register(pad, half, "OUTREG") for half in halves]
            level = self.logic.mux((yield from self._pad_clock(pad)), *halves)
        elif is_registered:
            level = self._pad_register(pad, level, "OUTREG")
        if self._setting(tile, f"PIO{letter}.TRIMUX_TSREG") == "IOLTO":
            is_off = self._pad_register(pad, is_off, "TSREG")
        if self._setting(self._buffer_tile(pad), f"PIO{letter}.OPENDRAIN") == "ON":
            is_off = self.logic.either(is_off, level)
        return Drive(level, invert(is_off))

    def driver(self, wire: TileWire) -> Steps[Net]:
        place, name = wire[:2], wire.name
        if cell := re.fullmatch(r"([FQ])(\d)_SLICE", name):
            if cell[1] == "Q":
                return self.tracer.store(self._flip_flop(place, int(cell[2])))
            return (yield from self._sum(place, int(cell[2])))
        if cell := re.fullmatch(r"F([5X])([A-D])_SLICE", name):
            return (yield from self._wide_function(place, cell[2], is_second=cell[1] == "X"))
        if cell := re.fullmatch(r"CARRY(\d)", name):
            return (yield from self._carry_out(place, int(cell[1])))
        if cell := re.fullmatch(r"JPADDI([A-D])_PIO", name):
            return self.input_at((place, cell[1]))
        if cell := re.fullmatch(r"J(CLKO\w+|LOCK)_PLL", name):
            return (yield from self._pll(place, cell[1]))
        if (tie := self._setting(place, f"CIB.{name}MUX")) in ("0", "1") and name[1] in "ABCD":
            return int(tie)
        if source := self._routing.source(wire):
            return (yield source)
        raise Untraceable(str(wire))

    def _slice(self, place: Place, index: int, name: str) -> str | None:
        return self._setting(place, f"SLICE{_SLICES[index // 2]}.{name}")

    def _table(self, place: Place, index: int, inputs: int = 4) -> Steps[Net]:
        """A LUT, or with 2 `inputs` the part of it that generates a carry."""
        table = int(self._slice(place, index, f"K{index % 2}.INIT") or "", 2) % 2**2**inputs
        wires = [
            None
            if self._slice(place, index, f"{letter}{index % 2}MUX") == "1"
            else TileWire(*place, f"{letter}{index}")
            for letter in "ABCD"[:inputs]
        ]
        return self.lookup(table, wires)

    def _has_carry(self, place: Place, index: int) -> bool:
        if (mode := self._slice(place, index, "MODE")) not in ("LOGIC", "CCU2"):
            raise Untraceable(f"a slice as {mode} at {place}")
        return mode == "CCU2"

    def _starts_chain(self, place: Place, index: int) -> bool:
        return self._slice(place, index, f"CCU2.INJECT1_{index % 2}") == "YES"

    def _sum(self, place: Place, index: int) -> Steps[Net]:
        value = yield from self._table(place, index)
        if not self._has_carry(place, index) or self._starts_chain(place, index):
            return value
        return self.logic.differ(value, (yield _carry_into(place, index)))

    def _carry_out(self, place: Place, index: int) -> Steps[Net]:
        if "PLC2" not in self._routing.kinds[place] or not self._has_carry(place, index):
            return LOW
        generated = LOW
        if not self._starts_chain(place, index):
            generated = yield from self._table(place, index, inputs=2)
        if (passes := (yield from self._table(place, index))) == LOW:
            return generated
        return self.logic.mux(passes, (yield _carry_into(place, index)), generated)

    def _wide_function(self, place: Place, letter: str, *, is_second: bool) -> Steps[Net]:
        """A slice's two multiplexers, which join its LUTs, and those of other slices."""
        first = 2 * _SLICES.index(letter)
        if self._has_carry(place, first):  # the bit that seems to choose this is then INJECT1's
            return (yield TileWire(*place, f"F{first + is_second}_SLICE"))
        names = [f"F{first + 1}_SLICE", f"F{first}_SLICE"]
        if is_second:
            names = [f"FXB{letter}", f"FXA{letter}"]
        high, low = (yield TileWire(*place, names[0])), (yield TileWire(*place, names[1]))
        if high == low:
            return low
        return self.logic.mux((yield from self._spare_input(place, first + is_second)), high, low)

    def _spare_input(self, place: Place, index: int) -> Steps[Net]:
        if self._slice(place, index, f"M{index % 2}MUX") == "1":
            return HIGH
        return (yield TileWire(*place, f"M{index}"))

    def _flip_flop(self, place: Place, index: int) -> Steps[Storage]:
        register, logic = f"REG{index % 2}", self.logic
        init = int(self._slice(place, index, f"{register}.REGSET") == "SET")
        if self._slice(place, index, f"{register}.LSRMODE") != "LSR":
            raise Untraceable(f"a flip-flop with an asynchronous load at {place}")
        if self._slice(place, index, f"{register}.SD") == "1":
            data = yield TileWire(*place, f"DI{index}")
        else:
            data = yield from self._spare_input(place, index)
        if (mode := self._slice(place, index, "CEMUX")) in ("0", "1"):
            enable = int(mode)
        else:
            enable = (yield TileWire(*place, f"CE{index // 2}")) ^ (mode == "INV")
        held = yield TileWire(*place, f"Q{index}_SLICE")
        data, force = logic.mux(enable, data, held), LOW
        if line := self._routing.source(TileWire(*place, f"MUXLSR{index // 2}")):
            reset = (yield line) ^ (self._setting(place, f"{line.name}.LSRMUX") == "INV")
            if self._setting(place, f"{line.name}.SRMODE") == "ASYNC":
                force = reset
            else:
                data = logic.mux(reset, init, data)
        if self._slice(place, index, "GSR") == "ENABLED":
            force = logic.either(force, (yield from self._global_reset()))
        clock = LOW
        if line := self._routing.source(TileWire(*place, f"MUXCLK{index // 2}")):
            clock = (yield line) ^ (self._setting(place, f"{line.name}.CLKMUX") == "INV")
        return Storage(data, clock, force, init, init)

    def _global_reset(self) -> Steps[Net]:
        place = self._routing.places["EFB0_PICB0"]
        if (mode := self._setting(place, "GSR.GSRMODE")) == "NONE":
            return LOW
        return (yield self._routing.wire(place, "N1_JGSR_GSR")) ^ (mode == "ACTIVE_LOW")

    def _standard(self, pad: _Pad) -> str:
        """As in `OUTPUT_SSTL18D_II`. Only the direction, and whether it is a pair, can be told."""
        return self._setting(self._logic_tile(pad), f"PIO{pad[1]}.BASE_TYPE") or ""

    def _pad_register(self, pad: _Pad, data: Net, register: str) -> Net:
        def connections() -> Steps[Storage]:
            reset = LOW
            if self._pad_logic(pad, "LSROMUX") == "LSRMUX":
                reset = yield self._pad_wire(pad, "LSR")
                reset ^= self._pad_logic(pad, "LSRMUX") == "INV"
            if reset != LOW or self._pad_logic(pad, "CEOMUX") != "1":
                raise Untraceable(f"an output register with a reset or an enable at {pad[0]}")
            force = LOW
            if self._pad_logic(pad, "GSR") == "ENABLED":
                force = yield from self._global_reset()
            init = int(self._pad_logic(pad, f"{register}.REGSET") == "SET")
            return Storage(data, (yield from self._pad_clock(pad)), force, init, init)

        return self.tracer.store(connections())

    def _pad_clock(self, pad: _Pad) -> Steps[Net]:
        return (yield self._pad_wire(pad, "CLK")) ^ (self._pad_logic(pad, "CLKOMUX") == "INV")

    def _pad_logic(self, pad: _Pad, name: str) -> str | None:
        return self._setting(self._logic_tile(pad), f"IOLOGIC{pad[1]}.{name}")

    def _pad_wire(self, pad: _Pad, port: str) -> TileWire:
        place, letter = pad
        kind = "SIOLOGIC" if place[0] in (0, self._routing.last_row) else "IOLOGIC"
        return TileWire(*place, f"J{port}{letter}_{kind}")

    def _buffer_tile(self, pad: _Pad) -> Place:
        (row, column), letter = pad
        if row in (0, self._routing.last_row):
            return row, column + (letter == "B")
        return row + 1, column

    def _logic_tile(self, pad: _Pad) -> Place:
        (row, column), letter = pad
        if row in (0, self._routing.last_row):
            return max(row, 1), column + (letter == "B")
        return (row if letter in "AB" else row + 2), column

    def _pll(self, place: Place, output: str) -> Steps[Net]:
        tiles = [
            tile
            for kind, tile in self._routing.places.items()
            if kind.startswith(_PLL_TILES) and abs(tile[0] - place[0]) + abs(tile[1] - place[1]) < 3
        ]

        def setting(name: str) -> str:
            return next(filter(None, (self._setting(tile, name) for tile in tiles)), "")

        def division(name: str) -> int:
            return int(setting(f"{name}_DIV"), 2) + 1

        can_stop = "ENABLED" in (setting("PLLRST_ENA"), setting("STDBY_ENABLE"))
        if setting("MODE") != "EHXPLLL" or can_stop:
            raise Untraceable("a PLL that is off, or that has a reset")
        if output == "LOCK":
            return HIGH
        feedback = self._fed_back(place, setting("FEEDBK_PATH"))
        for each in output, feedback:
            is_divided = setting(f"OUTDIVIDER_MUX{_PLL_DIVIDERS[each]}").startswith("DIV")
            if setting(f"{each}_ENABLE") != "ENABLED" or not is_divided:
                raise Untraceable(f"a PLL whose {each} is off or bypassed")
        reference = self.hertz((yield TileWire(*place, "CLKI_PLL")), "a PLL")
        oscillator = reference / division("CLKI") * division("CLKFB") * division(feedback)
        return self.wave(Wave(oscillator / division(output)))

    def _fed_back(self, place: Place, path: str) -> str:
        """The output that closes a PLL's loop."""
        wire, seen = TileWire(*place, "CLKFB"), set()
        while wire not in seen and (source := self._routing.source(wire)):
            seen.add(wire)
            wire = source
        if wire == (*place, "CLKINTFB_PLL") and path.startswith("INT_"):
            return path.replace("INT_", "CLK")
        if wire[:2] == place and (output := re.fullmatch(r"J(CLKO\w+)_PLL", wire.name)):
            return output[1]
        raise Untraceable("a PLL that is not fed back from its own output")


def _carry_into(place: Place, index: int) -> TileWire:
    """A name of this tracer's own for a carry, which runs through a tile and then to the east."""
    row, column = place
    if index == 0:
        return TileWire(row, column - 1, "CARRY7")
    return TileWire(row, column, f"CARRY{index - 1}")
