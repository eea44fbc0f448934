"""Pictures of Lights Out: the lamps, and the presses or the proof that there are none."""

from dataclasses import replace

from ..model import LightsOut, Solution, Unsolvable, start_and_goal
from ..model._internal import Vector, VectorLike, counted
from ._canvas import finish, lamp_fill, tile, vertex_labels
from ._graph_drawing import Face, board_notes, draw_graph, positions
from ._picture import Picture

_REACH = {
    "classic": "its lamp and the neighbouring ones",
    "second-neighbors": "its lamp and those an odd number of 2-paths away",
    "neighborhood": "its lamp and those an odd number of paths of length 1 or 2 away",
    "non-reflexive": "the neighbouring lamps, but not its own",
    "matrix": "the lamps in its column of the matrix",
}


def puzzle(
    puzzle: LightsOut,
    start: VectorLike | None = None,
    goal: VectorLike | None = None,
    *,
    presses: VectorLike | None = None,
) -> Picture:
    """A puzzle's lamps at `start` (all on by default), with a ring round each of `presses`.

    A `goal` with a lit lamp is drawn beside them.

    Returns:
        The picture.

    Raises:
        InputError: A state does not fit the puzzle, or the graph is too large to draw.

    >>> game = model.LightsOut(model.load_graph("cycle:5"), colors=3)
    >>> draw.puzzle(game, [0, 1, 2, 0, 0], presses={4: 2}).title
    '2 presses (cycle:5, classic rule, 3 colours)'
    """
    board = _Board(puzzle, start, goal)
    if presses is None:
        return board.picture("Lights Out", [])
    counts = puzzle.press_vector(presses)
    return board.with_presses(counts, _presses(counts))


def solution(
    puzzle: LightsOut,
    start: VectorLike | None = None,
    goal: VectorLike | None = None,
    *,
    minimal: bool = False,
    timeout: float | None = None,
) -> Picture:
    """The presses that solve a puzzle, or else the lamps that prove it unsolvable.

    The arguments are those of `LightsOut.solve`, but `start` is all on by default.

    Returns:
        The picture, also for an unsolvable puzzle.

    Raises:
        InputError: A state does not fit the puzzle, or the graph is too large to draw.

    >>> game = model.LightsOut(model.load_graph("grid:5x5"))
    >>> draw.solution(game, minimal=True).title
    'Solved in 15 presses, the fewest (grid:5x5, classic rule, 2 colours)'
    >>> draw.solution(game, {0: 1}).title
    'Unsolvable (grid:5x5, classic rule, 2 colours)'
    """
    board = _Board(puzzle, start, goal)
    try:
        found = puzzle.solve(board.start, board.goal, minimal=minimal, timeout=timeout)
    except Unsolvable as unsolvable:
        return replace(board.with_certificate(unsolvable.certificate), shows_unsolvable=True)
    return board.with_presses(found.presses, _verdict(found, minimal))


def _presses(counts: Vector) -> str:
    return counted(int(counts.sum()), "press", "presses")


def _verdict(found: Solution, searched: bool) -> str:
    verdict = f"Solved in {_presses(found.presses)}"
    if found.optimal:
        return f"{verdict}, the fewest"
    return f"{verdict}; the fewest is at least {found.lower_bound:,}" if searched else verdict


class _Board:
    """A puzzle that is small enough to draw, with its two states."""

    def __init__(self, puzzle: LightsOut, start: VectorLike | None, goal: VectorLike | None):
        self.puzzle, self.places = puzzle, positions(puzzle.graph)
        lamps = start_and_goal(puzzle)[0] if start is None else start
        self.start = puzzle.state(lamps, what="the start")
        self.goal = puzzle.state(puzzle.goal if goal is None else goal, what="the goal")
        self.names, self.key = vertex_labels(puzzle.vertices)

    def with_presses(self, counts: Vector, heading: str) -> Picture:
        often = "once" if self.puzzle.colors == 2 else "as often as its badge says"
        notes = [f"Press each ringed button {often}, in any order."] if counts.any() else []
        return self.picture(heading, notes, counts, "solid")

    def with_certificate(self, weights: Vector) -> Picture:
        colors = self.puzzle.colors
        first, last = ((weights * each % colors).sum() % colors for each in (self.start, self.goal))
        if colors == 2:
            parity = ("even", "odd")
            proof = (
                "Each press toggles an even number of the ringed lamps. But an "
                f"{parity[first]} number of them is lit, and the goal needs an {parity[last]} one."
            )
        else:
            proof = (
                "Add up the ringed lamps' colours, each times its badge. No press changes that "
                f"sum modulo {colors}. But it is {first}, and the goal needs {last}."
            )
        return self.picture("Unsolvable", [proof], weights, "dashed")

    def picture(
        self, heading: str, notes: list[str], marks: Vector | None = None, ring: str = ""
    ) -> Picture:
        faces = self.faces(self.start)
        for vertex, mark in enumerate([] if marks is None else marks.tolist()):
            if mark:
                badge = f"×{mark}" if self.puzzle.colors > 2 else ""
                faces[vertex] = faces[vertex]._replace(ring=ring, badge=badge)
        panels = [draw_graph(self.puzzle.graph, self.places, faces)]
        if self.goal.any():
            panels.append(draw_graph(self.puzzle.graph, self.places, self.faces(self.goal)))
            top = min(panel.top for panel in panels) - 12
            for panel, name in zip(panels, ("Start", "Goal"), strict=True):
                panel.text(complex((panel.left + panel.right) / 2, top), name, 13)
        is_wide = panels[0].right > 2 * panels[0].bottom
        drawing = tile(panels, 1 if is_wide else 2, 48 + 24j)
        return finish(drawing, heading, self.puzzle.name, [*notes, self.legend(), *self.key])

    def faces(self, state: Vector) -> list[Face]:
        broken, is_numbered = set(self.puzzle.broken), self.puzzle.colors > 2
        return [
            Face(
                name,
                lamp_fill(color),
                str(color) if is_numbered else "",
                is_broken=vertex in broken,
            )
            for vertex, name, color in zip(
                self.puzzle.vertices, self.names, state.tolist(), strict=True
            )
        ]

    def legend(self) -> str:
        puzzle, graph = self.puzzle, self.puzzle.graph
        if puzzle.colors == 2:
            lamps, verb = "Bright lamps are on.", "toggles"
        else:
            lamps, verb = "The large number is a lamp's colour, and 0 is off.", "advances"
        way = ", along the arrows" if graph.directed else ""
        sentences = [lamps, f"A button {verb} {_REACH[puzzle.rule]}{way}.", *board_notes(graph)]
        if puzzle.broken:
            sentences.append("A crossed button is broken, and skips its own lamp.")
        return " ".join(sentences)
