"""The serial handshake: what a board and its host must agree on before they can play.

A board names its game by a checksum, so that a host with another game can refuse it.
"""

from __future__ import annotations

import zlib
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from ...model import Duel, LightsOut

BAUD = 115_200
VERSION = 1


def identity(puzzle: LightsOut) -> str:
    """The answer to `i`: version, vertices, colours and the CRC-32 of M, a byte an entry."""
    crc = 0
    for lamp in range(len(puzzle)):
        row = np.zeros(len(puzzle), np.uint8)
        row[puzzle.buttons_of(lamp)] = 1
        crc = zlib.crc32(row.tobytes(), crc)
    return f"I {VERSION:x} {len(puzzle):x} {puzzle.colors:x} {crc:x}"


def duel_identity(duel: Duel) -> str:
    """A duel's answer to `i`: version, vertices, 0 where a puzzle has its colours, and a CRC-32.

    That is of a text of decimal numbers with spaces between: the game's code; 1 or 0 for whether
    the opponent is the computer, the opponent is first, and play is misère; the start; and
    for each vertex its number of out-neighbours, and then their indices.
    """
    graph = duel.graph
    numbers = [duel.rules.code, duel.computer, duel.first, duel.misere, *duel.start]
    for vertex in range(len(graph)):
        neighbors = graph.neighbors(vertex).tolist()
        numbers += [len(neighbors), *neighbors]
    crc = zlib.crc32(" ".join(f"{number:d}" for number in numbers).encode())
    return f"I {VERSION:x} {len(graph):x} 0 {crc:x}"
