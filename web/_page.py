# amaranth: UnusedElaboratable=no
"""A single-file web page: its HTML, style, scripts and circuits, and each game's description."""

import base64
import json
import math
import re
import zlib
from dataclasses import KW_ONLY, dataclass
from importlib import resources
from pathlib import PurePath
from typing import Any

import numpy as np
from amaranth.lib import wiring

from .. import hdl
from ..draw._internal import LAMP_COLORS, ink_on, spoken_name
from ..hdl._internal import BAUD, VERSION, identity
from ..model import Duel, Graph, InputError, LightsOut, LimitExceeded, Pack
from ..model._internal import PackLevels, Vector, VectorLike, counted, public, wrong_type
from ..sim._internal import compile_console

MAX_VERTICES = 2_500  # a 50×50 board already scrolls on every screen
MAX_TOKENS = 999  # on one pile, which shows its count
_MAX_WASM_BYTES = 8 * 2**20  # the most that Chromium compiles on a page's own thread
_DATA = '<script id="entries" type="application/json">'


@public
@dataclass(frozen=True, eq=False)
class PageEntry:
    """One game of a page, with options of its own.

    Attributes:
        game: A `model.LightsOut` or a `model.Duel`.
        start, goal, levels: For Lights Out, as `page` takes them.
        title: Its name on the page. By default that is made from the graph's.
    """

    game: LightsOut | Duel
    _: KW_ONLY
    start: VectorLike | None = None
    goal: VectorLike | None = None
    levels: bool | Pack = False
    title: str | None = None


def page(
    puzzle: LightsOut | Duel | PageEntry,
    *more: LightsOut | Duel | PageEntry,
    start: VectorLike | None = None,
    goal: VectorLike | None = None,
    levels: bool | Pack = False,
) -> str:
    """Make a page that plays each game on its circuit, with no server and no network.

    Args:
        puzzle, more: The games. With several, the page has a picker.
        start: The state on which the page opens. Without one, it opens on a new deal.
        goal, levels: As for `hdl.Console`. Like `start`, they are for each game that is not a
            `PageEntry`.

    Returns:
        The HTML. The same input always gives the same text.

    Raises:
        InputError: A state or a pack does not suit its puzzle, or a duel was given one.
        LimitExceeded: A game is too large for a page, or for its circuit.

    >>> html = web.page(model.LightsOut(model.load_graph("petersen")), levels=True)
    >>> html.splitlines()[0]
    '<!doctype html>'
    """
    entries = [
        each
        if isinstance(each, PageEntry)
        else PageEntry(each, start=start, goal=goal, levels=levels)
        for each in (puzzle, *more)
    ]
    for entry in entries:  # all of them, before any is compiled
        _check(entry)
    data = list(map(_data, entries))
    titles = [each["title"] for each in data]
    for index, title in enumerate(titles):  # two shapes of one size, say, read alike in the picker
        if titles.count(title) > 1:
            data[index]["title"] += f" ({titles[: index + 1].count(title)})"
    # With no "<" in it, no name can end the script element or open a comment.
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return _with_files_inside(_read("page.html")).replace(_DATA, _DATA + text)


def _check(entry: PageEntry) -> None:
    game = entry.game
    if not isinstance(game, LightsOut | Duel):
        raise wrong_type("a page's game", "a LightsOut or a Duel", game)
    if len(game.graph) > MAX_VERTICES:
        raise LimitExceeded(
            f"{game.graph.name} has {len(game.graph):,} vertices, but a page takes at most "
            f"{MAX_VERTICES:,}: `play` takes more"
        )
    if isinstance(game, Duel):
        if entry.start is not None or entry.goal is not None or entry.levels is not False:
            raise InputError(
                f"{game.name} has its own start, and no goal or levels: "
                "give those to the other games alone, each in a PageEntry"
            )
        if game.most_tokens > MAX_TOKENS:
            raise LimitExceeded(
                f"a pile of {game.name} may reach {game.most_tokens:,} tokens, but a page shows "
                f"at most {MAX_TOKENS}: `play` takes more"
            )


def _data(entry: PageEntry) -> dict[str, Any]:
    """All that the scripts know of an entry. Its `id` names its saved game, and is in its links."""
    game = entry.game
    data, circuit, terms = _duel(game) if isinstance(game, Duel) else _lights_out(game, entry)
    title = data["title"] if entry.title is None else str(entry.title)
    slug = "-".join(re.findall("[a-z0-9]+", title.lower().replace("×", "x")))[:40]
    compiled = _compiled(circuit, game.name)
    return data | {"title": title, "slug": slug, "id": _digest(terms), "circuit": compiled}


def _lights_out(
    puzzle: LightsOut, entry: PageEntry
) -> tuple[dict[str, Any], wiring.Component, Any]:
    """The entry's data, its circuit, and the terms that decide what each of its links deals."""
    start, goal, levels = entry.start, entry.goal, entry.levels
    opens_on_start = start is not None
    if start is None and not levels:  # it is never shown, so it must not be warned of as unsolvable
        start = puzzle.goal if goal is None else goal
    pack = PackLevels(levels) if isinstance(levels, Pack) else None
    console = hdl.Console(
        puzzle, start=start, goal=goal, levels=pack or levels, fewest=True, seeded=True
    )
    # The key under which a browser keeps the levels that were won is a stored format.
    progress_key = f"{identity(puzzle)} {''.join(map(str, console.goal.tolist()))}"
    data = describe_puzzle(puzzle, console.goal) | {
        "kind": "puzzle",
        "colors": puzzle.colors,
        "goal": console.goal.tolist(),
        "opensOnStart": opens_on_start,
        "protocol": {"version": VERSION, "baud": BAUD, "identity": identity(puzzle)},
    }
    if pack:
        progress_key += f" {_digest(pack.pack.starts.tolist())}"
        rows = zip(pack.pack.titles, pack.solutions.sum(axis=1).tolist(), strict=True)
        data["pack"] = [{"title": title, "presses": presses} for title, presses in rows]
    terms = progress_key, bool(levels), opens_on_start and console.start.tolist()
    return data | {"progressKey": progress_key}, console, terms


def _duel(duel: Duel) -> tuple[dict[str, Any], wiring.Component, Any]:
    """The same, for a duel. Only Yama Nim has the `least` that a move takes from each pile."""
    least = list(map(duel.least, range(len(duel.graph)))) if duel.has_amounts else None
    data = describe_duel(duel)
    data |= {"kind": "duel", "least": least, "computer": duel.computer, "misere": duel.misere}
    terms = duel.title, data["board"]["reach"], duel.start, duel.computer, duel.first, duel.misere
    return data, hdl.DuelCircuit(duel), terms


def _digest(value: Any) -> str:
    return f"{zlib.crc32(json.dumps(value).encode()):08x}"


def _compiled(circuit: wiring.Component, name: str) -> dict[str, Any]:
    """The circuit as WebAssembly, packed as `Circuit.load` in circuit.js takes it."""
    program = compile_console(circuit)
    if len(program.wasm) > _MAX_WASM_BYTES:
        raise LimitExceeded(
            f"the circuit of {name} compiles to {len(program.wasm):,} bytes, but a page "
            f"takes at most {_MAX_WASM_BYTES:,}: use fewer vertices, edges or colours"
        )
    packed = base64.b64encode(zlib.compress(program.wasm, level=9)).decode()
    return {"wasm": packed, **program.memory_map()}


def _with_files_inside(html: str) -> str:
    html = re.sub(
        r'<link rel="stylesheet" href="(.*?)">',
        lambda link: f"<style>\n{_read(link[1])}</style>",
        html,
    )
    return re.sub(r'<script src="(.*?)">', lambda script: f"<script>\n{_read(script[1])}", html)


def _read(name: str) -> str:
    return resources.files(__package__).joinpath("static", name).read_text(encoding="utf-8")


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
