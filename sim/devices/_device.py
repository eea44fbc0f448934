"""What a player can do with a part: work its keys, and look at its display."""

from collections.abc import Iterator, Mapping, Set
from contextlib import contextmanager
from typing import Any

from ...boards._internal import FittedPart
from ...hdl import Action
from ...model._internal import Vector, public

HIDDEN = -1  # the colour of a lamp that a mark covers


@public
class Violation(AssertionError):
    """A toy did something on its pins that a part does not allow, or that shows nothing.

    `part` is the name of that part, where it is known.
    """

    def __init__(self, rule: str, part: str | None = None) -> None:
        super().__init__(rule)
        self.part = part

    def __str__(self) -> str:
        return f"{self.part}: {self.args[0]}" if self.part else str(self.args[0])


@contextmanager
def blaming(part: str) -> Iterator[None]:
    """Name the part in any Violation that names none yet."""
    try:
        yield
    except Violation as violation:
        violation.part = violation.part or part
        raise


def require(holds: object, rule: str) -> None:
    """Raise Violation unless a rule of a data sheet holds."""
    if not holds:
        raise Violation(rule)


def as_drawn(fitted: FittedPart) -> Any:
    """A part in the wiring diagram. That is what a maker builds, whatever its logic expects."""
    assert fitted.part.picture
    return fitted.part.picture(fitted)


class Device:
    """The model of a part, or of one side of it. `part` is that part's name."""

    part = ""


class Keys(Device):
    """Something to press. Each method returns once the keys are up again, and at rest.

    Attributes:
        actions: What it can ask for.
        has_cursor, cursor: Whether it steers a cursor, and the vertex at which that should be.
    """

    actions: Set[Action] = frozenset()
    has_cursor = False
    cursor = 0

    def reaches(self, vertex: int) -> bool:
        """Whether it can press this vertex's button."""
        return Action.PRESS in self.actions

    def press(self, vertex: int) -> None:
        """Press the button of the vertex at this index."""
        raise NotImplementedError

    def control(self, action: Action) -> None:
        """Ask for a deal, a hint, a restart or an undo."""
        raise NotImplementedError

    def wander(self) -> Iterator[int]:
        """If it steers a cursor, move that each way in turn, and yield where it should then be."""
        return iter(())


class Display(Device):
    """Something to look at. Looking takes simulated time.

    Attributes:
        shows: What it can be read for: `lamps`, `cursor`, `hint`, `won`, `numbers`, `legal`,
            `sounds`.
        quick: Those that take so little time that a check calls them after every press.
        largest: For each of its numbers, the largest that it has digits for.
    """

    shows: Set[str] = frozenset()
    quick: Set[str] = frozenset()
    largest: Mapping[str, int] = {}

    def lamps(self, *, marked: bool) -> Vector:
        """The lamps' colours. Unless a hint or a win may be `marked`, this can be quicker."""
        raise NotImplementedError

    def marked_cursor(self) -> int | None:
        """The vertex under the cursor, if one is."""
        raise NotImplementedError

    def hint(self) -> int | None:
        """The hinted vertex, if one is."""
        raise NotImplementedError

    def won(self) -> bool:
        """Whether it shows a win."""
        raise NotImplementedError

    def numbers(self) -> dict[str, int]:
        """Those of `moves`, `fewest`, `level`, `player` and `take` that it shows now."""
        raise NotImplementedError

    def sounds(self) -> list[str]:
        """Wait for silence, and give each `click` and `tune` since this was last asked."""
        raise NotImplementedError

    def legal(self) -> dict[int, int]:
        """Each vertex that is marked as a legal move, and for which player, 0 or 1."""
        raise NotImplementedError
