"""A bitmap font for the screen: seven dots by seven, in a cell of eight by eight."""

from collections.abc import Sequence

import numpy as np
from amaranth import Cat, Value
from numpy.typing import NDArray

from ..peripherals._logic import lookup

GLYPH_CELL = 8
LARGEST_NUMERAL = 99

_DRAWINGS = {
    "0 1 2 3 4 5 6 7 8 9": """
        .#####. ...##.. .#####. ######. ##..##. ####### .#####. ####### .#####. .#####.
        ##...## .####.. ##...## .....## ##..##. ##..... ##..... .....## ##...## ##...##
        ##...## ...##.. .....## .....## ##..##. ######. ##..... ....##. ##...## ##...##
        ##...## ...##.. ..####. ..####. ##..##. .....## ######. ...##.. .#####. .######
        ##...## ...##.. .##.... .....## ####### .....## ##...## ..##... ##...## .....##
        ##...## ...##.. ##..... .....## ....##. ##...## ##...## ..##... ##...## .....##
        .#####. .###### ####### ######. ....##. .#####. .#####. ..##... .#####. .#####.
    """,
    "- A C D E F K N P R": """
        ....... ..###.. .#####. #####.. ####### ####### ##...## ##...## ######. ######.
        ....... .##.##. ##...## ##..##. ##..... ##..... ##..##. ###..## ##...## ##...##
        ....... ##...## ##..... ##...## ##..... ##..... ##.##.. ####.## ##...## ##...##
        .#####. ##...## ##..... ##...## ######. ######. ####... ##.#### ######. ######.
        ....... ####### ##..... ##...## ##..... ##..... ##.##.. ##..### ##..... ##.##..
        ....... ##...## ##...## ##..##. ##..... ##..... ##..##. ##...## ##..... ##..##.
        ....... ##...## .#####. #####.. ####### ##..... ##...## ##...## ##..... ##...##
    """,
    "G H I L M O S T U V": """
        .#####. ##...## .###### ##..... ##...## .#####. .###### .###### ##...## ##...##
        ##..... ##...## ...##.. ##..... ###.### ##...## ##..... ...##.. ##...## ##...##
        ##..... ##...## ...##.. ##..... ####### ##...## ##..... ...##.. ##...## ##...##
        ##..### ####### ...##.. ##..... ##.#.## ##...## .#####. ...##.. ##...## ##...##
        ##...## ##...## ...##.. ##..... ##...## ##...## .....## ...##.. ##...## .##.##.
        ##...## ##...## ...##.. ##..... ##...## ##...## .....## ...##.. ##...## ..###..
        .###### ##...## .###### ####### ##...## .#####. ######. ...##.. .#####. ...#...
    """,
    "W Y": """
        ##...## .##..##
        ##...## .##..##
        ##...## .##..##
        ##.#.## ..####.
        ####### ...##..
        ###.### ...##..
        ##...## ...##..
    """,
}
# Two of these side by side make each number from 10 to `LARGEST_NUMERAL` as one character.
_NARROW_DIGITS = """
    ### .#. ### ### #.# ### ### ### ### ###
    #.# ##. ..# ..# #.# #.. #.. ..# #.# #.#
    #.# .#. ..# ..# #.# #.. #.. ..# #.# #.#
    #.# .#. ### ### ### ### ### ..# ### ###
    #.# .#. #.. ..# ..# ..# #.# ..# #.# ..#
    #.# .#. #.. ..# ..# ..# #.# ..# #.# ..#
    ### ### ### ### ..# ### ### ..# ### ###
"""


def _columns(drawing: str) -> list[tuple[str, ...]]:
    """The rows of each character of a drawing."""
    return list(zip(*(line.split() for line in drawing.strip().splitlines()), strict=True))


def _glyphs() -> dict[str, NDArray[np.bool_]]:
    drawn: dict[str, Sequence[str]] = {" ": ["." * (GLYPH_CELL - 1)] * (GLYPH_CELL - 1)}
    for names, drawing in _DRAWINGS.items():
        drawn |= zip(names.split(), _columns(drawing), strict=True)
    narrow = _columns(_NARROW_DIGITS)
    for number in range(10, LARGEST_NUMERAL + 1):
        pairs = zip(narrow[number // 10], narrow[number % 10], strict=True)
        drawn[str(number)] = [".".join(pair) for pair in pairs]
    return {name: np.array(list(map(list, rows))) == "#" for name, rows in drawn.items()}


GLYPHS = _glyphs()  # the dots of each character, without the blank last row and column of its cell


def glyph_dot(characters: Sequence[str], code: Value, row: Value, column: Value) -> Value:
    """Whether a dot of `characters[code]` is set. `row` and `column` have three bits each."""
    cells = np.array([np.pad(GLYPHS[character], (0, 1)) for character in characters])
    return lookup(Cat(column, row, code), cells.ravel().tolist())
