"""The tracer of a Lattice iCE40, as Project IceStorm documents it."""

from fractions import Fraction
from functools import cache
from pathlib import Path

from ...boards import Board
from ..netlist._gates import HIGH, LOW, Net, Steps, Storage, invert
from ._fabric import Drive, Fabric, Place, Pull, Untraceable, Wave
from ._ice40_database import CellPort, Ice40Database, Site

# The die in each part, by the end of its name. A 4K is an 8K whose packages have other pins.
_DIES = {"P384": "384", "LP1K": "1k", "HX1K": "1k", "UP3K": "5k", "UP5K": "5k"}
_DIES |= {"LP4K": "8k", "HX4K": "8k", "LP8K": "8k", "HX8K": "8k"}

# Where each entry of the table is among a logic cell's 20 bits, and what the other four mean.
_TABLE_BITS = 4, 14, 15, 5, 6, 16, 17, 7, 3, 13, 12, 2, 1, 11, 10, 0
_HAS_CARRY, _HAS_FLIP_FLOP, _RESET_SETS, _RESET_IS_ASYNCHRONOUS = 8, 9, 18, 19

# The three fields of SB_IO's PIN_TYPE, from its lowest bits.
_INPUT_REGISTERED, _INPUT_DIRECT = 0, 1
_OUTPUT_DDR, _OUTPUT_REGISTERED, _OUTPUT_DIRECT, _OUTPUT_INVERTED = range(4)
_ENABLE_NEVER, _ENABLE_ALWAYS, _ENABLE_DIRECT, _ENABLE_REGISTERED = range(4)

_PLL_OFF, _PLL_FROM_PAD, _PLL_FROM_FABRIC = 0, 2, 3
_SIMPLE_FEEDBACK = 1
_OSCILLATOR_HZ = 48_000_000
_MODELLED = "lc", "io", "gb", "pll", "hfosc"


class Ice40Fabric(Fabric):
    """Logic cells, pads with their registers, global buffers, the PLL and the fast oscillator."""

    family = "iCE40"

    def __init__(self, bitstream: Path, board: Board) -> None:
        super().__init__(bitstream, board)
        self._tiles: dict[Place, list[str]] = {}
        self._extra_bits: set[tuple[int, ...]] = set()
        self._die = "u4k" if board.device.startswith("iCE5") else _DIES[board.device[-4:]]
        if (die := self._unpack()) != self._die:
            raise self.not_for_board(f"it is for a {die} die")
        self._database = Ice40Database(die)
        self._site = cache(self._database.site)
        is_4k = die == "8k" and board.device.endswith("4K")
        self.pads = self._database.package(board.package.lower() + (":4k" if is_4k else ""))
        for site in self._database.sites(but="lc"):
            if site.kind not in _MODELLED and any(map(self._is_routed, site.inputs.values())):
                raise Untraceable(f"the {site.kind.upper()} block at {site.tile}")

    def pull(self, pad: int) -> Pull:
        return None if self._pad_control(self._site(pad), "REN") else "up"

    def drive(self, pad: int) -> Steps[Drive | None]:
        site = self._site(pad)
        _, output, enabling = self._pin_type(site)
        if enabling == _ENABLE_NEVER:
            return None
        level = yield site.inputs[CellPort.D_OUT_0]
        if output != _OUTPUT_DIRECT:
            level = self._pad_register(site, level, CellPort.OUTPUT_CLOCK)
        if output == _OUTPUT_INVERTED:
            level = invert(level)
        if output == _OUTPUT_DDR:
            second = yield site.inputs[CellPort.D_OUT_1]
            second = self._pad_register(site, second, CellPort.OUTPUT_CLOCK, falling=True)
            clock = yield from self._clock(site, CellPort.OUTPUT_CLOCK)
            level = self.logic.mux(clock, level, second)
        enable = HIGH if enabling == _ENABLE_ALWAYS else (yield site.inputs[CellPort.OUTPUT_ENABLE])
        if enabling == _ENABLE_REGISTERED:
            enable = self._pad_register(site, enable, CellPort.OUTPUT_CLOCK)
        return Drive(level, enable)

    def driver(self, wire: int) -> Steps[Net]:
        if (source := self._source(wire)) is not None:
            return (yield source)
        touching = [(self._site(number), port) for number, port in self._database.ports_on(wire)]
        drivers = {site.kind: (site, port) for site, port in touching if port in site.outputs}
        if "gb" in drivers:
            buffer, _ = drivers.pop("gb")
            if self._database.pad_to_global[buffer.tile] not in self._extra_bits:
                return (yield buffer.inputs[CellPort.TO_GLOBAL])
        if "pll" in drivers:  # it takes the place of a pad's input, if it is on
            site, port = drivers.pop("pll")
            is_second = port in (CellPort.PLL_B, CellPort.PLL_B_GLOBAL)
            if self._setting(site, "PLLTYPE") != _PLL_OFF and not is_second:
                return (yield from self._pll(site, port))
            if self._setting(site, "PLLTYPE") > _PLL_FROM_FABRIC:
                raise Untraceable("a PLL with two outputs")
        if unknown := drivers.keys() - set(_MODELLED):
            raise Untraceable(f"the {unknown.pop().upper()} block")
        if "hfosc" in drivers:
            return (yield from self._oscillator_output(drivers["hfosc"][0]))
        if "io" in drivers:
            return self._pad_input(*drivers["io"])
        if "lc" in drivers:
            return (yield from self._logic_cell(*drivers["lc"]))
        # What is left is not driven. It is low, but for a clock enable and a chosen carry.
        for site, port in touching:
            if site.kind == "lc" and port == CellPort.CARRY_IN:
                return self._flag(site.tile, "CarryInSet")
            if port in (CellPort.ENABLE, CellPort.IO_ENABLE):
                return HIGH
        return LOW

    def _logic_cell(self, site: Site, port: int) -> Steps[Net]:
        bits = self._flags(site.tile, f"LC_{site.z}")
        inputs = [self._table_input(site, place) for place in range(4)]
        if port == CellPort.CARRY_OUT:
            if not bits[_HAS_CARRY]:
                return LOW
            first, second = (yield inputs[1]), (yield inputs[2])
            carry = yield site.inputs[CellPort.CARRY_IN]
            return self.logic.mux(self.logic.differ(first, second), carry, first)
        table = sum(bits[place] << entry for entry, place in enumerate(_TABLE_BITS))
        if port == CellPort.LUT_OUT or not bits[_HAS_FLIP_FLOP]:
            return (yield from self.lookup(table, inputs))

        def connections() -> Steps[Storage]:
            data = yield from self.lookup(table, inputs)
            clock = yield from self._clock(site, CellPort.CLOCK)
            enable = yield site.inputs[CellPort.ENABLE]
            reset = yield site.inputs[CellPort.RESET]
            if bits[_RESET_IS_ASYNCHRONOUS]:
                return Storage(self.logic.mux(enable, data, net), clock, reset, bits[_RESET_SETS])
            data = self.logic.mux(reset, bits[_RESET_SETS], data)
            return Storage(self.logic.mux(enable, data, net), clock)

        net = self.tracer.store(connections())
        return net

    def _table_input(self, site: Site, place: int) -> int:
        """The chip's own wire for an input of a LUT: nextpnr adds others, to swap inputs."""
        sources = (route.source for route in self._database.routes_to(site.inputs[CellPort.I0]))
        return next(wire for wire in sources if self._database.wire_name(wire)[-1] == str(place))

    def _clock(self, site: Site, port: CellPort) -> Steps[Net]:
        return (yield site.inputs[port]) ^ self._flag(site.tile, "NegClk")

    def _pad_input(self, site: Site, port: int) -> Net:
        # A 1K enables the buffer with a 0, and the others with a 1.
        if self._pad_control(site, "IE") == (self._die == "1k"):
            raise Untraceable(f"a differential or disabled input at {site.tile}")
        level, mode = self.input_at(site.number), self._pin_type(site)[0]
        if port == CellPort.GLOBAL or (port, mode) == (CellPort.D_IN_0, _INPUT_DIRECT):
            return level
        if (port, mode) == (CellPort.D_IN_0, _INPUT_REGISTERED):
            return self._pad_register(site, level, CellPort.INPUT_CLOCK)
        raise Untraceable(f"a latched or DDR input at {site.tile}")

    def _pad_register(self, site: Site, data: Net, port: CellPort, *, falling: bool = False) -> Net:
        def connections() -> Steps[Storage]:
            enable = yield site.inputs[CellPort.IO_ENABLE]
            if falling and enable != HIGH:
                raise Untraceable(f"a DDR output with a clock enable at {site.tile}")
            clock = yield from self._clock(site, port)
            return Storage(self.logic.mux(enable, data, net), clock ^ falling)

        net = self.tracer.store(connections())
        return net

    def _pll(self, site: Site, port: int) -> Steps[Net]:
        kind = self._setting(site, "PLLTYPE")
        controls = (yield site.inputs[CellPort.RESETB]), (yield site.inputs[CellPort.BYPASS])
        if (
            kind not in (_PLL_FROM_PAD, _PLL_FROM_FABRIC)
            or controls != (HIGH, LOW)
            or self._setting(site, "FEEDBACK_PATH") != _SIMPLE_FEEDBACK
            or self._setting(site, "PLLOUT_SELECT_A")
        ):
            raise Untraceable("a PLL with more than simple feedback, one output and no reset")
        if port == CellPort.LOCK:
            return HIGH
        if kind == _PLL_FROM_FABRIC:
            reference = yield site.inputs[CellPort.REFERENCE]
        else:
            touching = self._database.ports_on(site.outputs[CellPort.PLL_A])
            pad = next(number for number, each in touching if each == CellPort.D_IN_0)
            reference = self.input_at(pad)
        divr, divf, divq = (self._setting(site, name) for name in ("DIVR", "DIVF", "DIVQ"))
        ratio = Fraction(divf + 1, (divr + 1) * 2**divq)
        return self.wave(Wave(self.hertz(reference, "a PLL") * ratio))

    def _oscillator_output(self, site: Site) -> Steps[Net]:
        for port in CellPort.HF_ENABLE, CellPort.HF_POWER:
            if (yield site.inputs[port]) != HIGH:
                raise Untraceable("an oscillator that is not always on")
        return self.wave(Wave(Fraction(_OSCILLATOR_HZ, 2 ** self._setting(site, "CLKHF_DIV"))))

    def _pin_type(self, site: Site) -> list[int]:
        bits = [self._flag(site.tile, f"IOB_{site.z}.PINTYPE_{place}") for place in range(6)]
        return [bits[low] + 2 * bits[low + 1] for low in (0, 2, 4)]

    def _pad_control(self, site: Site, name: str) -> int:
        tile, z = self._database.pad_controls[site.tile, site.z]
        return self._flag(tile, f"IoCtrl.{name}_{z}")

    def _setting(self, site: Site, name: str) -> int:
        """A number whose bits, `name_0` and so on, are scattered over several tiles."""
        prefix = "PLL" if site.kind == "pll" else "IpConfig"
        value = 0
        for setting, (tile, bit) in self._database.settings(site).items():
            stem, _, place = setting.rpartition("_")
            if stem == name:
                value |= self._flag(tile, f"{prefix}.{bit}") << int(place)
        return value

    def _source(self, wire: int) -> int | None:
        """The wire that a switch joins to this one."""
        sources = [
            route.source
            for route in self._database.routes_to(wire)
            if route.bits
            and int("".join(self._tiles[route.tile][r][c] for r, c in route.bits), 2)
            == route.pattern
        ]
        if len(sources) > 1:
            raise Untraceable(f"two drivers for the wire {self._database.wire_name(wire)}")
        return sources[0] if sources else None

    def _is_routed(self, wire: int) -> bool:
        return self._source(wire) is not None

    def _flag(self, tile: Place, name: str) -> int:
        return self._flags(tile, name)[0]

    def _flags(self, tile: Place, name: str) -> list[int]:
        rows = self._tiles[tile]
        return [int(rows[row][column]) for row, column in self._database.bits(tile, name)]

    def _unpack(self) -> str:
        """Read the bits of each tile, and return the name of the die."""
        text = self.unpacked_by("yowasp-iceunpack")
        _, _, text = text.rpartition("\n.device ")  # a comment of any kind may come before
        die, *sections = text.split("\n.")
        for section in sections:
            keyword, *words = section.split()
            if keyword.endswith("_tile"):
                self._tiles[int(words[0]), int(words[1])] = words[2:]
            elif keyword == "extra_bit":
                self._extra_bits.add(tuple(map(int, words)))
        return die.split()[0]
