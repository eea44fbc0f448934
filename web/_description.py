"""A game as the page's scripts need it: the geometry of its board, and its rules in words."""

import math
import re
from pathlib import PurePath
from typing import Any

import numpy as np

from ..draw._internal import LAMP_COLORS, ink_on, spoken_name
from ..model import Duel, Graph, LightsOut, LimitExceeded
from ..model._internal import Vector, counted

# A family's title, from its arguments as they were typed. Any other is its name and its size.
_TITLES = {
    **{board: f"{{}} {board}" for board in ("grid", "cylinder", "torus")},
    **{piece: f"{{}} board of {piece}’s moves" for piece in ("king", "knight", "rook")},
    "mobius": "{} Möbius strip",
    "klein": "{} Klein bottle",
    "diagonal": "{} board of diagonals",
    "cayley": "Cayley graph of {}",
}
_NOUNS = {
    "complete": "Complete graph",
    "complete-bipartite": "Complete bipartite graph",
    "empty": "Empty graph",
    "petersen": "Petersen graph",
    "random": "Random graph",
    "regular": "Regular graph",
}
_TOYS = {
    "classic": "The classic toy",
    "mini": "Mini Lights Out",
    "2000": "Lights Out 2000",
    "merlin": "Merlin’s Magic Square",
    "cube": "Lights Out Cube",
}
_REACHES = {
    "classic": "a lamp and {neighbors}",
    "non-reflexive": "{neighbors}, but not the lamp itself",
    "second-neighbors": "a lamp and some of those two steps away",
    "neighborhood": "a lamp and some of those within two steps",
}
_WRAPS = {
    (True, True): "The board wraps round at all four sides.",
    (True, False): "The board wraps round at its top and bottom.",
    (False, True): "The board wraps round at its left and right.",
}


def describe_puzzle(puzzle: LightsOut, goal: Vector) -> dict[str, Any]:
    """Return a puzzle's board and words, ready for JSON."""
    graph, colors = puzzle.graph, puzzle.colors
    reach = [puzzle.lamps_of(button).tolist() for button in range(len(puzzle))]
    board = describe_board(graph, reach, colors)
    board["broken"] = [graph.index(vertex) for vertex in puzzle.broken]

    aim = "Give each lamp the colour that its arrow asks for"
    if (goal == goal[0]).all():
        aim = "Turn every lamp " + (
            "off" if not goal[0] else "on" if colors == 2 else f"to {goal[0]}"
        )
    neighbors = "those that it points to" if graph.directed else "its neighbours"
    lamps = _REACHES.get(puzzle.rule, "several lamps").format(neighbors=neighbors)
    steps = " → ".join(map(str, [*range(1, colors)] if colors <= 4 else [1, "…", colors - 1]))
    effect = f"A press steps {lamps}: off → {steps} → off."
    if colors == 2:
        effect = f"A press switches {lamps}."
    broken = "A lamp marked × is broken: its button skips it." if puzzle.broken else ""

    usual = LightsOut(graph)  # a toy has a rule and colours of its own
    details = [
        f"{puzzle.rule} rule" if puzzle.rule in _REACHES.keys() - {usual.rule} else "",
        f"{colors} colours" if colors != usual.colors else "",
    ]
    return {
        "heading": "Lights Out",
        "title": ", ".join(filter(None, [title_of(graph), *details])),
        "name": puzzle.name,
        "board": board,
        "aim": aim,
        "effect": effect,
        "rules": [f"{aim}.", effect, board["note"], broken],
    }


def describe_duel(duel: Duel) -> dict[str, Any]:
    """Return a duel's board and words, ready for JSON."""
    graph = duel.graph
    board = describe_board(graph, [duel.rules.reach(v).tolist() for v in range(len(graph))], 2)
    effect = "A move switches a lit lamp and its neighbours, and must leave fewer lit."
    if duel.has_amounts:
        others = "pile that it points to" if graph.directed else "neighbour"
        effect = f"Take tokens from a pile, give one to each {others}, and keep at least one."
    heading = "Misère " * duel.misere + duel.title
    place = title_of(graph, "pile" if duel.has_amounts else "lamp")
    ending = f"Whoever moves last {'loses' if duel.misere else 'wins'}."
    opponent = "The computer never misses a win." if duel.computer else "Two players take turns."
    return {
        "heading": heading,
        "title": f"{heading}: {place}",
        "name": duel.name,
        "board": board,
        "effect": effect,
        "rules": [effect, ending, opponent, board["note"]],
    }


def title_of(graph: Graph, unit: str = "lamp") -> str:
    """Return a graph's name in words, such as `5×5 grid` for `grid:5x5`."""
    family, colon, arguments = graph.name.partition(":")
    if family == "preset":
        return _TOYS.get(arguments, arguments.capitalize())
    if colon and family in _TITLES:
        return _TITLES[family].format(re.sub(r"(?<=\d)x(?=\d)", "×", arguments))
    if arguments.startswith("@") or (not colon and PurePath(graph.name).suffix):  # a file
        stem = PurePath(arguments[1:] or graph.name).stem
        return stem[:1].upper() + re.sub("[-_]", " ", stem[1:])
    if not re.fullmatch(r"[a-z-]+", family):  # a name that its user gave
        return graph.name
    noun = _NOUNS.get(family, family.replace("-", " ").capitalize())
    return f"{noun} of {counted(len(graph), unit)}" if colon or family == "graph" else noun


def describe_board(graph: Graph, reach: list[list[int]], colors: int) -> dict[str, Any]:
    """Return the lamps, their places and the edges between them.

    Neighbouring places are at least 1 apart. A `shape` of `square` or `hexagon` is a board of
    tiles, which has neither `captions` nor edges. `names` are for sentences.
    """
    cells = graph.cells
    try:
        places, edges = graph.positions, () if cells else graph.edges()
    except LimitExceeded:  # too large to lay out, so the lamps stand in rows
        rows, columns = np.divmod(np.arange(len(graph)), math.isqrt(len(graph)))
        places, edges = np.column_stack([columns, rows]).astype(np.float64), ()
    return {
        "shape": "disc" if not cells else "hexagon" if cells.hexagonal else "square",
        "names": [spoken_name(graph, vertex) for vertex in range(len(graph))],
        "captions": [] if cells else [str(vertex) for vertex in graph.vertices],
        "places": np.round(places, 3).tolist(),
        "edges": [(graph.index(tail), graph.index(head)) for tail, head in edges],
        "directed": graph.directed,
        "note": (cells.note or _WRAPS.get(cells.wraps, "")) if cells else "",
        "reach": reach,
        "broken": [],
        "palette": [{"fill": fill, "ink": ink_on(fill)} for fill in LAMP_COLORS[:colors]],
    }
