"""The tracer of a Gowin LittleBee or Arora and its clocks, as Project Apicula documents them."""

import re
from fractions import Fraction
from pathlib import Path
from typing import Any

from ...boards import Board
from ..netlist._gates import HIGH, LOW, Net, Steps, Storage, halves, invert
from ._fabric import Drive, Fabric, Place, Pull, TileWire, Untraceable, Wave
from ._gowin_fuses import GowinFuses, Table, database

_CONSTANTS = {"VSS": LOW, "VCC": HIGH}
_DEVICE_ID_LINE = 3  # of a bitstream's header
_CARRIES = 6  # a tile has eight LUTs, and the first six can add
# The wires that each of a tile's wide multiplexers picks when low and when high.
_WIDE_INPUTS = {0: "F0 F1", 2: "F2 F3", 4: "F4 F5", 6: "F6 F7"}
_WIDE_INPUTS |= {1: "OF2 OF0", 5: "OF6 OF4", 3: "OF5 OF1", 7: "OF3 OF3"}
_SERIAL_BITS = 10  # of an OSER10

_ALWAYS_ON = {"ODMUX_1": "1"}
_THREE_STATE = {"ODMUX": "TRIMUX", "PERSISTENT": "OFF"}

_Pad = tuple[Place, str]  # its tile, and its letter there


class GowinFabric(Fabric):
    """Slices, pads with OSER10 and differential outputs, and the clocks of `GowinClocks`."""

    family = "Gowin"

    def __init__(self, bitstream: Path, board: Board) -> None:
        super().__init__(bitstream, board)
        die = board.new_platform().family.replace("R-", "-")  # an R adds memory beside the die
        self._chip: Any = database(die) or database(die.removesuffix("C"))
        if self._chip is None or board.device not in self._chip.packages or die.startswith("GW5"):
            raise Untraceable(f"the {board.device}")
        self._fuses = GowinFuses(self._chip, self._unpack())
        self._clocks = GowinClocks(self, self._fuses)
        package, variant, _ = self._chip.packages[board.device]
        pinout = self._chip.pinout[variant][package]
        self.pads = {pin: self._locate(name) for pin, (name, _) in pinout.items()}

    def pull(self, pad: _Pad) -> Pull:
        table = _buffer(pad)
        if self._fuses.is_one_of(table, "PULLMODE", "DOWN"):
            return "down"
        return "up" if None in self._fuses.numbers([table], "PULLMODE") else None

    def drive(self, pad: _Pad) -> Steps[Drive | None]:
        (place, letter), has = pad, self._fuses.has
        if (cell := self._chip[place].bels.get(f"IOB{letter}")) is None:
            return None
        data, off = (TileWire(*place, cell.portmap[port]) for port in ("I", "OE"))
        if letter == "B" and self._is_pair(place):
            first = yield from self.drive((place, "A"))
            return first and Drive(invert(first.level), first.enable)
        buffer, has_enable = _buffer(pad), self._fuses.is_routed(off)
        if has(buffer, _ALWAYS_ON) or (self._is_pair(place) and not has_enable):
            enable = HIGH
        elif has(buffer, _THREE_STATE) or (cell.simplified_iob and has_enable):
            inverted = _THREE_STATE | {"TRIMUX_PADDT": "INV"}
            if has(buffer, inverted, _THREE_STATE) or has(buffer, {"TO": "INV"}):
                raise Untraceable(f"a pad with an inverted enable at {place}")
            enable = invert((yield off))
        else:
            return None
        if enable == LOW:
            return None
        if has(_pad_logic(pad), {"CLKOMUX": "ENABLE"}):
            return Drive((yield from self._serializer(pad)), enable)
        return Drive((yield data), enable)

    def driver(self, wire: TileWire) -> Steps[Net]:
        if wire.name in _CONSTANTS:
            return _CONSTANTS[wire.name]
        names = self._fuses.same_wire(wire)
        for each in names:
            if (net := (yield from self._cell_output(each))) is not None:
                return net
        # A wire may have switches in several tiles, all but one of which are left as they come.
        choices = [choice for each in names for choice in self._fuses.choices(each)]
        sources = {choice.source for choice in choices if not choice.is_default}
        sources = sources or self._clocks.undivided({choice.source for choice in choices})
        if len(sources) > 1:
            sources = set(filter(self._fuses.is_routed, sources))
        if len(sources) != 1:
            raise Untraceable(str(wire))
        return (yield sources.pop())

    def _cell_output(self, wire: TileWire) -> Steps[Net | None]:
        """The net of a wire, if a cell drives it."""
        place, cells = wire[:2], self._chip[wire[:2]].bels
        if "LUT0" in cells and (output := re.fullmatch(r"(F|Q|OF|COUT)(\d)", wire.name)):
            if output[1] == "Q":
                return self.tracer.store(self._flip_flop(place, int(output[2])))
            kinds = {"F": self._sum, "OF": self._wide, "COUT": self._carry}
            return (yield from kinds[output[1]](place, int(output[2])))
        for name, cell in cells.items():
            if name.startswith("IOB") and cell.portmap.get("O") == wire.name:
                if self._fuses.has(_pad_logic(pad := (place, name[-1])), {"CLKIMUX": "ENABLE"}):
                    raise Untraceable(f"an input register at {place}")
                return self.input_at(pad)
        return (yield from self._clocks.output(wire))

    def _slice_has(self, place: Place, index: int, name: str, value: str) -> bool:
        table, usual = Table(place, f"CLS{index // 2}", "SLICE"), {"REGMODE": "FF"}
        return self._fuses.has(table, usual | {name: value}, usual)

    def _table(self, place: Place, index: int) -> int:
        if any(self._slice_has(place, each, "MODE", "SSRAM") for each in (0, 2, 4)):
            raise Untraceable(f"a slice as memory at {place}")
        blown, entries = self._fuses.blown(place), self._chip[place].bels[f"LUT{index}"].flags
        return sum(1 << entry for entry, fuses in entries.items() if not fuses <= blown)

    def _adds(self, place: Place, index: int) -> bool:
        return index < _CARRIES and self._slice_has(place, index, "MODE", "ALU")

    def _function(self, place: Place, index: int) -> Steps[Net]:
        table = self._table(place, index)
        wires = [TileWire(*place, f"{letter}{index}") for letter in "ABCD"]
        if not self._adds(place, index):
            return (yield from self.lookup(table, wires))
        # An adder's C is tied, and the half of the table that it leaves may ignore a loose wire.
        high, low = halves(table, 4, 2)
        if (tie := (yield wires.pop(2))) not in (LOW, HIGH):
            raise Untraceable(f"an adder whose third input changes at {place}")
        return (yield from self.lookup(high if tie else low, wires))

    def _sum(self, place: Place, index: int) -> Steps[Net]:
        value = yield from self._function(place, index)
        if not self._adds(place, index):
            return value
        return self.logic.differ(value, (yield from self._carry_into(place, index)))

    def _carry(self, place: Place, index: int) -> Steps[Net]:
        inputs = [TileWire(*place, f"{letter}{index}") for letter in "AB"]
        generated = yield from self.lookup(self._table(place, index) % 16, inputs)
        if (passes := (yield from self._function(place, index))) == LOW:
            return generated
        return self.logic.mux(passes, (yield from self._carry_into(place, index)), generated)

    def _carry_into(self, place: Place, index: int) -> Steps[Net]:
        row, column = place
        place, index = (place, index - 1) if index else ((row, column - 1), _CARRIES - 1)
        return (yield TileWire(*place, f"COUT{index}")) if self._adds(place, index) else LOW

    def _wide(self, place: Place, index: int) -> Steps[Net]:
        low, high = (TileWire(*place, name) for name in _WIDE_INPUTS[index].split())
        if low == high:  # the widest takes its other half from the tile to the east
            low = low._replace(column=low.column + 1)
        select = yield TileWire(*place, f"SEL{index}")
        if select in (LOW, HIGH):
            return (yield high if select else low)
        return self.logic.mux(select, (yield high), (yield low))

    def _flip_flop(self, place: Place, index: int) -> Steps[Storage]:
        def has(name: str, value: str) -> bool:
            return self._slice_has(place, index, name, value)

        unknown = {"REGMODE": "LATCH", "CEMUX_CE": "INV", "LSR_MUX_LSR": "INV"}
        unknown[f"REG{index % 2}_SD"] = "0"
        if f"DFF{index}" not in self._chip[place].bels or any(map(has, unknown, unknown.values())):
            raise Untraceable(f"a latch or an unusual flip-flop at {place}")
        yield from self._clocks.check_global_reset()
        register, pair = f"REG{index % 2}", index // 2
        init = int(not has(f"{register}_REGSET", "RESET"))
        source = "SEL" if has(f"{register}_SD", "SIG") else "F"
        data = yield TileWire(*place, f"{source}{index}")
        held = yield TileWire(*place, f"Q{index}")
        data = self.logic.mux((yield TileWire(*place, f"CE{pair}")), data, held)
        clock = (yield TileWire(*place, f"CLK{pair}")) ^ has("CLKMUX_CLK", "INV")
        reset = (yield TileWire(*place, f"LSR{pair}")) if has("LSRONMUX", "LSRMUX") else LOW
        if has("SRMODE", "ASYNC"):
            return Storage(data, clock, reset, init, init)
        return Storage(self.logic.mux(reset, init, data), clock, init=init)

    def _is_pair(self, place: Place) -> bool:
        """Whether a tile's first two pads are a differential output, true or emulated."""
        table = _buffer((place, "B"))
        kinds = {"LVDS_OUT": "ON"}, {"IO_TYPE": "LVCMOS_D"}
        single = _THREE_STATE | {"IO_TYPE": "LVCMOS33"}
        return self._fuses.has(table, _THREE_STATE) and any(
            self._fuses.has(table, single | kind, single) for kind in kinds
        )

    def _serializer(self, pad: _Pad) -> Steps[Net]:
        """An OSER10 takes a word at its slow clock's edge, and sends it before the next one."""
        (place, letter), table = pad, _pad_logic(pad)
        if not self._fuses.is_one_of(table, "OUTMODE", "ODDRX5"):
            raise Untraceable(f"an output register or a serialiser other than OSER10 at {place}")
        ports = self._chip[place].bels[f"IOLOGIC{letter}"].portmap
        clock = yield TileWire(*place, ports["PCLK"])
        reset = yield TileWire(*place, ports["RESET"])
        hertz = self.hertz(clock, "an OSER10")
        fast_clock = yield self._clocks.fast_clock(table)
        if 2 * self.hertz(fast_clock, "an OSER10") != _SERIAL_BITS * hertz:
            raise Untraceable(f"an OSER10 whose clocks are not 5 to 1 at {place}")

        def connections(bit: int) -> Steps[Storage]:
            return Storage((yield TileWire(*place, ports[f"D{bit}"])), clock, force=reset)

        level = LOW
        for bit in range(_SERIAL_BITS):
            turn = Wave(hertz, Fraction(bit, _SERIAL_BITS), Fraction(bit + 1, _SERIAL_BITS))
            level = self.logic.mux(self.wave(turn), self.tracer.store(connections(bit)), level)
        return level

    def _locate(self, name: str) -> _Pad:
        """As in IOT12A: the side, the tile along it from 1, and the letter."""
        side, index, letter = name[2], int(name[3:-1]) - 1, name[-1]
        bottom, right = self._chip.rows - 1, self._chip.cols - 1
        places = {"T": (0, index), "B": (bottom, index), "L": (index, 0), "R": (index, right)}
        return places[side], letter

    def _unpack(self) -> Any:
        from apycula.bslib import read_bitstream  # type: ignore[import-untyped]

        with self.scratch_copy() as copy:
            try:  # it checks each frame's CRC, but is not made for files that are no bitstream
                bitmap, header, footer, _ = read_bitstream(copy)
            except (AssertionError, LookupError, NameError, TypeError, ValueError):
                raise self.damaged() from None
        if len(footer) < len(self._chip.cmd_ftr):
            raise self.damaged()
        if header[_DEVICE_ID_LINE] != self._chip.cmd_hdr[_DEVICE_ID_LINE]:
            raise self.not_for_board("it names another chip")
        return bitmap


def _buffer(pad: _Pad) -> Table:
    return Table(pad[0], f"IOB{pad[1]}", "IOB")


def _pad_logic(pad: _Pad) -> Table:
    return Table(pad[0], f"IOLOGIC{pad[1]}", "IOLOGIC")


_OSCILLATOR_HZ = {"OSC": 250_000_000, "OSCH": 240_000_000}
_SLOWEST_OSCILLATOR = 128  # the division that takes no fuse
_PLL_WIDTH = 4  # tiles over which a PLL's settings are spread
_PLAIN_PLL = {"INSEL": "CLKIN1", "FBSEL": "CLKFB3"}  # from the fabric, and fed back inside
_NOT_PLAIN_PLL = {"IDIVSEL": "DYN", "FDIVSEL": "DYN", "BYPCK": "BYPASS"}
_FAST_CLOCK_GATES = [f"HSB{section}MUX{half}_HSTOP" for section in "01" for half in "01"]
_FAST_CLOCK_GATES += ["BRGMUX0_BRGSTOP", "BRGMUX1_BRGSTOP"]
_HALVERS = [f"BK{section}MUX{half}_OUTSEL" for section in "01" for half in "01"]


class GowinClocks:
    """The clock cells of `fabric`. Any that gates a clock or halves it is refused at once."""

    def __init__(self, fabric: Fabric, fuses: GowinFuses) -> None:
        self._fabric, self._fuses, self._chip = fabric, fuses, fuses.chip
        extras: dict[Place, dict[str, Any]] = self._chip.extra_func
        for place, functions in extras.items():
            table = Table(place, "HCLK", "HCLK")
            enables = [TileWire(*place, gate["ce"]) for gate in functions.get("dqce", {}).values()]
            is_stopped = any(None not in fuses.numbers([table], name) for name in _FAST_CLOCK_GATES)
            if is_stopped or any(map(fuses.is_routed, enables)):
                raise Untraceable(f"a clock gate at {place}")
            if any(fuses.has(table, {name: "DIV2"}) for name in _HALVERS):
                raise Untraceable(f"a CLKDIV2 at {place}")
            if "gsr" in functions:
                self._global_reset = TileWire(*place, functions["gsr"]["wire"])

    def output(self, wire: TileWire) -> Steps[Net | None]:
        """The net of a wire, if a clock cell drives it."""
        place = wire[:2]
        if divider := re.fullmatch(r"CLKDIV_(\d)_CLKOUT", wire.name):
            return (yield from self._divider(place, divider[1]))
        for name, cell in self._chip[place].bels.items():
            if name in _OSCILLATOR_HZ and cell.portmap["OSCOUT"] == wire.name:
                return self._oscillator(place, name)
            if name == "RPLLA" and wire.name in (cell.portmap["CLKOUT"], cell.portmap["LOCK"]):
                return (yield from self._pll(place, is_lock=wire.name == cell.portmap["LOCK"]))
        return None

    def undivided(self, sources: set[TileWire]) -> set[TileWire]:
        """Of the sources between which no fuse chooses, those that pass through no divider."""
        return {source for source in sources if "DIV" not in source.name} or sources

    def fast_clock(self, pad_logic: Table) -> TileWire:
        """The wire of a serialiser's fast clock."""
        place = pad_logic.place
        is_second = self._fuses.is_one_of(pad_logic, "CLKODDRMUX_ECLK", "ECLK1")
        names = sorted(self._chip.hclk_pips[place][f"FCLK{pad_logic.name[-1]}"])
        return TileWire(*place, names[is_second])

    def check_global_reset(self) -> Steps[None]:
        """Refuse a design that resets every flip-flop through GSR."""
        if self._fuses.is_routed(self._global_reset) and (yield self._global_reset) != HIGH:
            raise Untraceable("the global reset")

    def _oscillator(self, place: Place, kind: str) -> Net:
        division = self._number([Table(place, "OSC", "OSC")], "MCLKCIB", _SLOWEST_OSCILLATOR)
        return self._fabric.wave(Wave(Fraction(_OSCILLATOR_HZ[kind], division)))

    def _pll(self, place: Place, *, is_lock: bool) -> Steps[Net]:
        (row, column), ports = place, self._chip[place].bels["RPLLA"].portmap
        columns = [each for each in range(self._chip.cols) if abs(each - column) < _PLL_WIDTH]
        tables = [Table((row, each), "PLL", "PLL") for each in columns]

        def has(name: str, value: str) -> bool:
            return any(self._fuses.has(table, {name: value}) for table in tables)

        resets = [TileWire(*place, ports[name]) for name in ("RESET", "RESET_P")]
        is_plain = all(map(has, _PLAIN_PLL, _PLAIN_PLL.values()))
        is_plain &= not any(map(has, _NOT_PLAIN_PLL, _NOT_PLAIN_PLL.values()))
        for reset in filter(self._fuses.is_routed, resets):
            is_plain &= (yield reset) == LOW
        if not is_plain:
            raise Untraceable("a PLL with more than fixed dividers, inner feedback and no reset")
        if is_lock:
            return HIGH
        reference = self._fabric.hertz((yield TileWire(*place, ports["CLKIN"])), "a PLL")
        ratio = Fraction(self._number(tables, "FDIV", 1), self._number(tables, "IDIV", 1))
        return self._fabric.wave(Wave(reference * ratio))

    def _divider(self, place: Place, half: str) -> Steps[Net]:
        table = Table(place, "HCLK", "HCLK")
        section = int(self._fuses.has(table, {f"HCLKDCS{half}_SEL": f"HCLKBK1{half}"}))
        ports = self._chip[place].bels[f"CLKDIV_HCLK{half}_SECT{section}"].portmap
        divisions = [n for n in "2458" if self._fuses.is_one_of(table, f"HCLKDIV{half}_DIV", n)]
        if len(divisions) != 1 or (yield TileWire(*place, ports["RESETN"])) != HIGH:
            raise Untraceable(f"a CLKDIV with a reset or a fraction at {place}")
        hertz = self._fabric.hertz((yield TileWire(*place, ports["HCLKIN"])), "a CLKDIV")
        return self._fabric.wave(Wave(hertz / int(divisions[0])))

    def _number(self, tables: list[Table], name: str, default: int) -> int:
        values = {value or default for value in self._fuses.numbers(tables, name)}
        if len(values) != 1:
            raise Untraceable(f"an unknown setting of {name} at {tables[0].place}")
        return values.pop()
