"""A Gowin chip's settings and switches: its fuses, read with Project Apicula's database.

Apicula's tables say which fuses a set of attributes blows. They are read here by asking whether
the chip's fuses are those that a given attribute would have blown.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import as_file, files
from typing import Any, NamedTuple

import numpy as np

from ._fabric import Place, TileWire

Attributes = Mapping[str, str | int]


class Table(NamedTuple):
    """The table `name` of the tile at `place`, whose attributes are of a `kind` such as IOB."""

    place: Place
    name: str
    kind: str


class Choice(NamedTuple):
    """The `source` that a switch has chosen. It `is_default` if that takes no fuse."""

    source: TileWire
    is_default: bool


@cache
def database(die: str) -> Any | None:
    """Apicula's description of a die, such as GW1N-9C, if it has one."""
    from apycula.chipdb import load_chipdb  # type: ignore[import-untyped]

    resource = files("apycula") / f"{die}.msgpack.xz"
    if not resource.is_file():
        return None
    with as_file(resource) as path:
        return load_chipdb(path)


class GowinFuses:
    """The `bitmap` of a bitstream, for the die that Apicula's `chip` describes."""

    def __init__(self, chip: Any, bitmap: Any) -> None:
        self.chip, self._bitmap = chip, np.asarray(bitmap)
        self._tops = np.cumsum([0, *(chip[row, 0].height for row in range(chip.rows))])
        self._lefts = np.cumsum([0, *(chip[0, column].width for column in range(chip.cols))])
        self.blown = cache(self._blown)
        self._encode = cache(self._encode_for_type)
        self._joined: dict[tuple[int, int, str], Any] = {}
        for _, wires in chip.nodes.values():
            self._joined |= dict.fromkeys(wires, wires)
        self._segments = defaultdict(list)
        for (_, column, index), segment in chip.segments.items():
            self._segments[f"LB{index}1"].append((column, segment))

    def has(
        self, table: Table, attributes: Attributes, instead_of: Attributes | None = None
    ) -> bool:
        """Whether the fuses that tell these attributes from the others say that they are set."""
        wanted, other = self._fuses(table, attributes), self._fuses(table, instead_of or {})
        telling = wanted ^ other
        return bool(telling) and self.blown(table.place) & telling == wanted & telling

    def numbers(self, tables: Sequence[Table], name: str) -> list[int | None]:
        """The values of an attribute that fit the fuses of some tiles. None is for not set."""
        kind = tables[0].kind
        number = _names(kind)[0][name]
        values = [value for each, value in self.chip.logicinfo[kind] if each == number]

        def fuses(attributes: Attributes) -> set[tuple[Place, Place]]:
            return {(each.place, fuse) for each in tables for fuse in self._fuses(each, attributes)}

        choices = {None: fuses({})} | {value: fuses({name: value}) for value in values}
        telling = set.union(*choices.values()) - set.intersection(*choices.values())
        blown = {(place, fuse) for place, fuse in telling if fuse in self.blown(place)}
        return [value for value, wanted in choices.items() if wanted & telling == blown]

    def is_one_of(self, table: Table, name: str, value: str) -> bool:
        """Whether an attribute with many values has this one."""
        return _names(table.kind)[1][value] in self.numbers([table], name)

    def same_wire(self, wire: TileWire) -> list[TileWire]:
        """The names of a wire in the tiles where something may drive it."""
        from apycula.chipdb import wire2global

        row, column, name = wire
        if re.fullmatch(r"[NESW][128]\d\d", name):  # as in N212: north, two tiles, number 1, end
            root = wire2global(row + 1, column + 1, self.chip, name)
            row, column, way, number = re.findall(r"R(\d+)C(\d+)_(\w)(\d\d)", root)[0]
            if number in ("11", "12"):  # these go both ways
                way, number = "SN" if way in "SN" else "EW", number[1]
            return [TileWire(int(row) - 1, int(column) - 1, f"{way}{number}0")]
        for home, box in self._segments.get(name, ()):
            if box["min_y"] <= row <= box["max_y"] and box["min_x"] <= column <= box["max_x"]:
                ends = [(box[f"{end}_row"], home, box[f"{end}_wire"]) for end in ("top", "bottom")]
                return [each for end in ends for each in self.same_wire(TileWire(*end))]
        return sorted(TileWire(*each) for each in self._joined.get(wire, [wire]))

    def choices(self, wire: TileWire) -> Iterator[Choice]:
        """What the switches of its tile join a wire to."""
        place, tile = wire[:2], self.chip[wire[:2]]
        blown = self.blown(place)
        if any(fuses <= blown for _, fuses in tile.alonenode_6.get(wire.name, ())):
            return  # this end of a long wire is cut off
        for switches in tile.pips, tile.clock_pips, self.chip.hclk_pips.get(place, {}):
            sources = switches.get(wire.name, {})
            mask = set().union(*sources.values())
            chosen = blown & mask
            for source, fuses in sources.items():
                # Some fuses are blown for every source but a few, and are listed apart.
                apart = [
                    more for but, more in tile.alonenode.get(wire.name, ()) if source not in but
                ]
                if fuses.union(*apart) & mask == chosen or not (fuses or chosen):
                    yield Choice(TileWire(*place, source), not chosen)

    def is_routed(self, wire: TileWire) -> bool:
        """Whether fuses were blown to drive a wire."""
        return any(
            not choice.is_default for each in self.same_wire(wire) for choice in self.choices(each)
        )

    def _blown(self, place: Place) -> set[Place]:
        row, column = place
        rows, columns = slice(*self._tops[row : row + 2]), slice(*self._lefts[column : column + 2])
        return {(r, c) for r, c in np.argwhere(self._bitmap[rows, columns]).tolist()}

    def _fuses(self, table: Table, attributes: Attributes) -> set[Place]:
        tile_type = self.chip[table.place].ttyp
        return self._encode(tile_type, table.name, table.kind, tuple(attributes.items()))

    def _encode_for_type(
        self, tile_type: int, name: str, kind: str, attributes: tuple[tuple[str, str | int], ...]
    ) -> set[Place]:
        """A row of a table blows its fuses if its positive codes are set and its negative not."""
        numbers, values = _names(kind)
        codes = {
            self.chip.logicinfo[kind].get((numbers[key], values.get(value, value)))
            for key, value in attributes
        }
        tables = self.chip.shortval.get(tile_type, {}) | self.chip.longval.get(tile_type, {})
        return {
            fuse
            for row, fuses in tables.get(name, {}).items()
            if all((abs(code) in codes) == (code > 0) for code in row if code)
            for fuse in fuses
        }


def _names(kind: str) -> tuple[dict[str, int], dict[str | int, int]]:
    """Apicula's numbers for the attributes of a kind, and for their values."""
    from apycula import attrids  # type: ignore[import-untyped]

    prefix = "cls" if kind == "SLICE" else kind.lower()
    return getattr(attrids, f"{prefix}_attrids"), getattr(attrids, f"{prefix}_attrvals")
