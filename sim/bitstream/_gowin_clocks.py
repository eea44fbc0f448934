"""What makes the clocks of a Gowin chip: its oscillator, its PLLs and its CLKDIVs."""

import re
from fractions import Fraction
from typing import Any

from ..netlist._gates import HIGH, LOW, Net
from ..netlist._tracing import Steps
from ._fabric import Fabric, Place, TileWire, Untraceable, Wave
from ._gowin_fuses import GowinFuses, Table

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
