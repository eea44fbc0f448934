"""Where everything goes on the screen, in pixels. The logic and the simulated monitor share it."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from amaranth import Value
from numpy.typing import NDArray

from ...model import Graph, LimitExceeded
from ..peripherals._logic import between
from ..peripherals._view import GameFace
from ._font import GLYPH_CELL
from ._raster import HEIGHT, WIDTH

NUMBERS = ("level", "moves", "fewest", "take")
DIGITS = 3

_MARGIN = 8
_LEAST_REACH = 9  # below this, a lamp has no room for its marks
_SPREAD_REACH = 12  # of the lamps of a graph that had to be spread out
_MOST_NODE_REACH = 52
_THICKEST_CURSOR = 7
_TILE_SIZE, _DISC_SIZE = 0.83, 0.74  # as parts of the reach; a disc leaves room for its edges


class Rectangle(NamedTuple):
    """A rectangle. `right` and `bottom` are just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    def holds(self, beam: Any) -> Value:
        """Whether the beam is in it."""
        return between(beam.x, self.left, self.right) & between(beam.y, self.top, self.bottom)


class Text(NamedTuple):
    """Characters in a row, whose dots are `wide` by `high` pixels, each a power of two.

    The `content` of a `number` is its name. `left` is a multiple of a character's width. A
    `caption` shows only `when` the game is in that state, and covers the texts before it.
    """

    content: str
    left: int
    top: int
    wide: int
    high: int
    role: Literal["title", "label", "number", "caption"]
    when: int = 0

    @property
    def box(self) -> Rectangle:
        """The pixels that it covers."""
        width = (DIGITS if self.role == "number" else len(self.content)) * GLYPH_CELL * self.wide
        return Rectangle(self.left, self.top, self.left + width, self.top + GLYPH_CELL * self.high)

    @property
    def dots(self) -> tuple[slice, slice]:
        """The rows and the columns of a picture that have a pixel of each of its dots."""
        left, top, right, bottom = self.box
        return slice(top, bottom, self.high), slice(left, right, self.wide)


class Panel(NamedTuple):
    """The strip beside or above the lamps, with a card behind each number."""

    box: Rectangle
    cards: tuple[Rectangle, ...]
    texts: tuple[Text, ...]


class Radii(NamedTuple):
    """How far from a lamp's centre each of its bands ends, going outwards."""

    face: int  # always shows the lamp's colour
    hint_border: int
    hint: int
    lamp: int
    gap: int
    affected: int  # the thin ring round each lamp that the cursor's button changes
    cursor: int  # the cursor's ring also covers the thin one


@dataclass(frozen=True, eq=False)
class ScreenLayout:
    """The places of a graph's lamps, and of the panel if there is one.

    Attributes:
        centres: A row (x, y) for each vertex: the pixel just right of and below its lamp's centre.
        reach: Half the side of the square that each lamp has to itself.
        is_tiled: The lamps are tiles in rows and columns. Otherwise they are discs.
        has_edges: Lines join the lamps. A board's neighbours need none.
    """

    centres: NDArray[np.int64]
    reach: int
    is_tiled: bool
    has_edges: bool
    panel: Panel | None

    @property
    def radii(self) -> Radii:
        """The bands of each lamp, none thinner than a pixel."""
        reach, share = self.reach, _DISC_SIZE if self.has_edges else _TILE_SIZE
        line = max(1, round(reach / 24))
        lamp = min(round(share * reach), reach - 3 * line)
        hint = lamp - (line if reach >= 20 else 0)
        hint_border = hint - max(1, round(reach / 9))
        gap = lamp + max(1, (reach - lamp) // 4)
        cursor = min(reach, gap + _THICKEST_CURSOR)
        affected = gap + min((cursor - gap) // 2, max(line, 2))
        return Radii(hint_border - line, hint_border, hint, lamp, gap, affected, cursor)

    @property
    def numeral_dot(self) -> int:
        """The side of a dot of the numeral on a coloured lamp: the largest that fits its face."""
        room = self.radii.face // 4 if self.is_tiled else self.radii.face // 5
        return 1 << max(room.bit_length() - 1, 0)


def lay_out_screen(graph: Graph, face: GameFace) -> ScreenLayout:
    """Lay a graph out as large as it can be, with a panel if the face has numbers."""
    choices: list[tuple[Rectangle, Panel | None]] = [(Rectangle(0, 0, WIDTH, HEIGHT), None)]
    if face.numbers:
        side, top = _side_panel(face), _top_panel(face)
        choices = [
            (Rectangle(0, 0, side.box.left, HEIGHT), side),
            (Rectangle(0, top.box.bottom, WIDTH, HEIGHT), top),
        ]
    cells = graph.cells
    is_tiled = cells is not None and not cells.hexagonal
    place = _place_tiles if is_tiled else _place_discs
    layouts = [
        ScreenLayout(*place(graph.positions, area), is_tiled, cells is None, panel)
        for area, panel in choices
    ]
    layout = max(layouts, key=lambda each: each.reach)
    if layout.reach >= _LEAST_REACH:
        return layout
    area, panel = next(choice for choice in choices if choice[1] is layout.panel)
    if is_tiled or len(graph) > len(spots := _spots(area)):
        side_most = (HEIGHT - 2 * _MARGIN) // (2 * _LEAST_REACH)
        raise LimitExceeded(
            f"{graph.name} is too large for the screen, which shows a grid of up to {side_most}×"
            f"{side_most} lamps, or {len(_spots(area))} of another graph: use a smaller graph"
        )
    return ScreenLayout(_spread(layout.centres, spots), _SPREAD_REACH, False, cells is None, panel)


def _room(area: Rectangle) -> NDArray[np.int64]:
    return np.array([area.right - area.left - 2 * _MARGIN, area.bottom - area.top - 2 * _MARGIN])


def _centred(points: NDArray[np.float64], area: Rectangle) -> NDArray[np.int64]:
    middle = np.array([area.left + area.right, area.top + area.bottom]) / 2
    offsets = points - (points.min(axis=0) + points.max(axis=0)) / 2
    return np.asarray(np.rint(middle + offsets), np.int64)


def _place_tiles(positions: NDArray[np.float64], area: Rectangle) -> tuple[NDArray[np.int64], int]:
    reach = int((_room(area) / (np.ptp(positions, axis=0) + 1)).min() / 2)
    return _centred(positions * 2 * reach, area), reach


def _place_discs(positions: NDArray[np.float64], area: Rectangle) -> tuple[NDArray[np.int64], int]:
    if len(positions) == 1:
        return _centred(positions, area), _MOST_NODE_REACH
    extent, room = np.maximum(np.ptp(positions, axis=0), 1e-9), _room(area)
    touching = (room / (extent + _closest(positions))).min()  # the scale if lamps could be any size
    scale = max(touching, ((room - 2 * _MOST_NODE_REACH) / extent).min())
    centres = _centred(positions * scale, area)
    return centres, min(int(_closest(centres) / 2), _MOST_NODE_REACH)


def _closest(points: NDArray[np.float64] | NDArray[np.int64]) -> float:
    """The side of the largest squares round the points that do not overlap."""
    from scipy.spatial import KDTree

    distances, _ = KDTree(points).query(points, k=2, p=np.inf)
    return float(distances[:, 1].min())


def _spots(area: Rectangle) -> NDArray[np.int64]:
    """As many places for small lamps as fit in an area."""
    columns, rows = _room(area) // (2 * _SPREAD_REACH)
    return _centred(np.argwhere(np.ones((columns, rows))) * 2.0 * _SPREAD_REACH, area)


def _spread(centres: NDArray[np.int64], spots: NDArray[np.int64]) -> NDArray[np.int64]:
    """Give each lamp of a crowded layout a spot of its own, moving them as little as can be."""
    from scipy.optimize import linear_sum_assignment

    _, chosen = linear_sum_assignment(np.square(centres[:, None] - spots).sum(axis=2))
    return np.asarray(spots[chosen])


def _captions(face: GameFace, left: int, top: int, width: int) -> list[Text]:
    said = [(when, caption) for when, caption in enumerate(face.captions) if caption]
    return [Text(caption.center(width), left, top, 2, 4, "caption", when) for when, caption in said]


def _side_panel(face: GameFace) -> Panel:
    left, numbers = 512, face.numbers
    texts = [
        Text(word, left, 32 + 32 * row, 4 if len(word) <= 3 else 2, 4, "title")
        for row, word in enumerate(face.title)
    ]
    tops = [272 - 48 * len(numbers) + 96 * row for row in range(len(numbers))]
    for name, top in zip(numbers, tops, strict=True):
        texts += [Text(name.upper(), left, top + 12, 2, 2, "label")]
        texts += [Text(name, left, top + 40, 4, 4, "number")]
    texts += _captions(face, left - 16, 424, 8)
    cards = tuple(Rectangle(left - 16, top, left + 112, top + 80) for top in tops)
    return Panel(Rectangle(480, 0, WIDTH, HEIGHT), cards, tuple(texts))


def _top_panel(face: GameFace) -> Panel:
    title, numbers = " ".join(face.title), face.numbers
    texts = [Text(title, 32, 24, 2, 4, "title"), *_captions(face, 32, 24, len(title))]
    lefts = [WIDTH - 128 * (len(numbers) - column) for column in range(len(numbers))]
    for name, left in zip(numbers, lefts, strict=True):
        texts += [Text(name.upper(), left, 16, 2, 2, "label"), Text(name, left, 36, 4, 4, "number")]
    cards = tuple(Rectangle(left - 12, 8, left + 104, 72) for left in lefts)
    return Panel(Rectangle(0, 0, WIDTH, 80), cards, tuple(texts))
