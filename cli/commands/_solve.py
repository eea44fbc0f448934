"""`lights-out solve`."""

from __future__ import annotations

from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Any

import click

from ... import model
from ...model import CheapestSolution, Closest, InputError, LightsOut, Solution, Unsolvable
from ...model._internal import Vector, button_layout, counted, is_dealt, lamp_layout, printable
from .._output import echo, echo_json, format_vector, say
from ..options._common import executor_options, json_option, names_of, time_limited, timeout_option
from ..options._modes import ModalCommand, Mode, run_mode
from ..options._puzzle import puzzle_options, typing_options

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from ..options._puzzle import AnyPuzzle

_SOLUTION_KEYS = "presses", "count", "optimal", "lower_bound"
_LONGEST_TITLE = 40


@dataclass(frozen=True)
class _PuzzleProblem:
    """A puzzle with its start and its goal, and whether its answer is wanted in JSON."""

    puzzle: AnyPuzzle
    start: Vector
    goal: Vector
    as_json: bool

    def answer(self, **search: Any) -> Solution | Unsolvable:
        try:
            return self.puzzle.solve(self.start, self.goal, **search)
        except Unsolvable as unsolvable:
            return unsolvable

    def report(self, found: Solution | Unsolvable, minimal: bool, **more_keys: Any) -> None:
        """Print the answer, and exit 1 if it is that there is none."""
        if self.as_json:
            self.echo_json(found, **more_keys)
        elif isinstance(found, Solution):
            self.echo(_solved(self.puzzle, found, minimal))
        elif not found.certificate.any():
            self.echo(f"Unsolvable: {found}.")
        else:
            self.echo(_reason(self.puzzle, found.certificate, self.start, self.goal))
            say("--closest finds the presses that leave the fewest lamps wrong.")
        if isinstance(found, Unsolvable):
            click.get_current_context().exit(1)

    def echo_json(self, found: Solution | Unsolvable, **more_keys: Any) -> None:
        lamps, buttons = lamp_layout(self.puzzle).vertices, button_layout(self.puzzle).vertices
        is_graph = isinstance(self.puzzle, LightsOut)
        proof = found.certificate if isinstance(found, Unsolvable) else None
        result = {
            **({"vertices": lamps} if is_graph else {"buttons": buttons, "lamps": lamps}),
            "start": self.start,
            "goal": self.goal,
            "solvable": isinstance(found, Solution),
            **{key: getattr(found, key, None) for key in _SOLUTION_KEYS},
            "certificate": proof if proof is not None and proof.any() else None,
        }
        echo_json(result | more_keys)

    def echo(self, answer: str) -> None:
        """Print an answer in words, under the start and the goal if either was dealt."""
        typed, lamps = click.get_current_context().params, lamp_layout(self.puzzle)
        if any(is_dealt(typed[option] or "") for option in ("start", "goal")):
            echo(f"Start:\n{format_vector(lamps, self.start)}")
            echo(f"Goal:\n{format_vector(lamps, self.goal)}" if self.goal.any() else "")
        echo(answer)


def _solve(
    problem: _PuzzleProblem,
    minimal: bool,
    costs: str | None,
    closest: bool,
    timeout: float | None,
    executor: Executor | None,
    **_: Any,
) -> None:
    puzzle, start = problem.puzzle, problem.start
    search: dict[str, Any] = {"minimal": minimal, "executor": executor}
    if costs is not None:
        from ..options._costs import parse_costs

        search["costs"] = parse_costs(button_layout(puzzle), costs, typing_options()["encoding"])
    found = problem.answer(**search)
    more: dict[str, Any] = {} if costs is None else {"cost": getattr(found, "cost", None)}
    if not closest:
        return problem.report(found, minimal, **more)
    share = timeout and timeout * (3 / 4 if minimal or costs else 1)  # the rest is for its presses
    nearest = puzzle.closest(start, problem.goal, timeout=share, executor=executor)
    best = found if isinstance(found, Solution) else puzzle.solve(start, nearest.reached, **search)
    nearest = replace(nearest, presses=best.presses)
    if problem.as_json:
        return problem.echo_json(found, **more, closest=asdict(nearest))
    if isinstance(found, Solution):
        return problem.report(found, minimal)
    return problem.echo(_nearest(puzzle, nearest))


def _list_shortest(problem: _PuzzleProblem, **_: Any) -> None:
    if isinstance(found := problem.answer(), Unsolvable):
        return problem.report(found, True, all_minimal=[])
    shortest = problem.puzzle.solutions(problem.start, problem.goal).minimal()
    first = Solution(shortest[0], True, int(shortest[0].sum()))
    if problem.as_json:
        return problem.echo_json(first, all_minimal=shortest)
    presses, ways = counted(first.count, "press", "presses"), counted(len(shortest), "way")
    problem.echo(f"Solved in {presses}, the fewest possible, in {ways}:")
    buttons = button_layout(problem.puzzle)
    gap = "\n\n" if buttons.cells else "\n"
    return echo(gap.join(format_vector(buttons, each) for each in shortest))


def _play_lit_only(problem: _PuzzleProblem, minimal: bool, **_: Any) -> None:
    found = problem.answer(lit_only=True, minimal=minimal)
    sequence = getattr(found, "sequence", None)
    problem.report(found, minimal, sequence=sequence)
    if sequence and not problem.as_json:
        echo(f"Press them in this order: {', '.join(map(printable, sequence))}")


def _audit(problem: _PuzzleProblem, pack: str, timeout: float | None, **_: Any) -> None:
    """Print what each level of a pack's file needs, and exit 1 if one cannot be solved."""
    puzzle, goal = problem.puzzle, problem.goal
    if not isinstance(puzzle, LightsOut):
        raise InputError("--pack needs a graph, and does not go with --format buttons")
    levels = model.read_pack(puzzle, pack, goal=goal, **typing_options()).audit(timeout=timeout)
    solvable = all(level.solvable for level in levels)
    if problem.as_json:
        each = [level._asdict() for level in levels]
        echo_json({"vertices": puzzle.vertices, "goal": goal, "solvable": solvable, "levels": each})
    else:
        lines = [_audit_line(number, level) for number, level in enumerate(levels, 1)]
        echo("\n".join(["Level  Presses", *lines, _audit_summary(levels)]))
    if not solvable:
        click.get_current_context().exit(1)


_MODES = (
    Mode(
        title="One solution",
        example="solve grid:3x3 --start 010/110/011 --minimal",
        takes=["start", "minimal", "costs", "closest", *names_of(executor_options)],
        run=_solve,
    ),
    Mode(
        title="All the shortest solutions",
        example="solve grid:19x19 --all-minimal",
        chosen_by=["all_minimal"],
        takes=["start", "minimal"],
        run=_list_shortest,
    ),
    Mode(
        title="Lit-only play",
        example="solve grid:5x5 --lit-only --minimal",
        chosen_by=["lit_only"],
        takes=["start", "minimal"],
        run=_play_lit_only,
    ),
    Mode(
        title="The audit of a pack",
        example="solve grid:5x5 --pack levels.txt",
        chosen_by=["pack"],
        takes=["minimal"],
        run=_audit,
    ),
)


@click.command(cls=ModalCommand, modes=_MODES)
@time_limited()
@puzzle_options(switchboards=True)
@click.option("--minimal", is_flag=True, help="Search for the fewest presses.")
@click.option(
    "--costs",
    metavar="COSTS",
    help="Search for the cheapest presses: a number for each button, as in 1,2/3,1, or pairs such "
    "as a=3,b=2, or @FILE.",
)
@click.option("--closest", is_flag=True, help="If it is unsolvable, leave the fewest lamps wrong.")
@click.option("--all-minimal", is_flag=True, help="List every solution with the fewest presses.")
@click.option("--lit-only", is_flag=True, help="Press only buttons whose own lamp is lit.")
@click.option("--pack", metavar="FILE", help="Solve each level of this file.")
@timeout_option
@executor_options
@json_option
def command(puzzle: AnyPuzzle, start: Vector, goal: Vector, as_json: bool, **options: Any) -> None:
    """Find the presses that solve a puzzle, or show why there are none.

    GRAPH is a family such as grid:5x5, a toy such as preset:merlin, a file, or - for standard
    input. With --format buttons it is a file with a line such as "top: a b c" for each button.
    """
    run_mode(problem=_PuzzleProblem(puzzle, start, goal, as_json), **options)


def _solved(puzzle: AnyPuzzle, solution: Solution, searched: bool) -> str:
    headline, best = f"Solved in {counted(solution.count, 'press', 'presses')}", "fewest"
    if isinstance(solution, CheapestSolution):
        headline, best, searched = f"{headline} at a cost of {solution.cost:,.15g}", "least", True
    if solution.optimal:
        headline += f", the {best} possible"
    elif searched:
        headline += f". Time ran out: the {best} is at least {solution.lower_bound:,.15g}"
    else:
        headline += " (--minimal looks for fewer)"
    return f"{headline}:\n{format_vector(button_layout(puzzle), solution.presses)}"


def _nearest(puzzle: AnyPuzzle, nearest: Closest) -> str:
    proof = ", the fewest possible"
    if not nearest.optimal:
        proof = f". That is not proved the fewest, which is at least {nearest.lower_bound:,}"
    return (
        f"Unsolvable. The closest state has {counted(nearest.wrong_count, 'lamp')} wrong{proof}:\n"
        f"{format_vector(lamp_layout(puzzle), nearest.reached)}\n"
        f"It is reached in {counted(int(nearest.presses.sum()), 'press', 'presses')}:\n"
        f"{format_vector(button_layout(puzzle), nearest.presses)}"
    )


def _reason(puzzle: AnyPuzzle, certificate: Vector, start: Vector, goal: Vector) -> str:
    colors = puzzle.colors
    before, after = (int((certificate * state % colors).sum()) % colors for state in (start, goal))
    lamps = format_vector(lamp_layout(puzzle), certificate)
    if colors == 2:
        parity = ("even", "odd")
        return (
            f"Unsolvable. No press changes the parity of the lit lamps among these:\n{lamps}\n"
            f"It is {parity[before]} at the start, and {parity[after]} in the goal."
        )
    return (
        f"Unsolvable. No press changes this weighted sum of colours, modulo {colors}:\n{lamps}\n"
        f"It is {before} at the start, and {after} in the goal."
    )


def _audit_line(number: int, level: model.AuditedLevel) -> str:
    remarks = {
        "cannot be solved": not level.solvable,
        "already solved": level.count == 0,
        "not proved the fewest": level.solvable and not level.optimal,
        f"repeats level {level.repeats}": level.repeats,
    }
    said = ", ".join(remark for remark, applies in remarks.items() if applies)
    words = filter(None, [printable(level.title[:_LONGEST_TITLE]), said and f"({said})"])
    count = "-" if level.count is None else level.count
    return f"{number:5}  {count:>7}  {' '.join(words)}".rstrip()


def _audit_summary(levels: list[model.AuditedLevel]) -> str:
    unsolvable = sum(not level.solvable for level in levels)
    repeats = sum(level.repeats is not None for level in levels)
    verdict = f"{unsolvable:,} cannot be solved" if unsolvable else "all can be solved"
    alike = counted(repeats, "repeat") if repeats else "no repeats"
    return f"{counted(len(levels), 'level')}: {verdict}, and {alike}, counting symmetries."
