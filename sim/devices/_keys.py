"""Keys: with a pin each, in a scanned matrix, or slide switches that name a vertex."""

from collections.abc import Iterator

from ...boards._internal import FittedPart
from ...hdl import Action
from ...hdl._internal import STEP, Gesture
from ._bench import Bench
from ._device import Keys, as_drawn, require
from ._fingers import Fingers, GestureKeys, guide_gestures


def _scanning_seconds(keys: int) -> float:
    """How long a key must rest for a scanner that visits so many, one a step, to see it thrice."""
    return 3 * keys * STEP


def _fingers_on(bench: Bench, fitted: FittedPart) -> Fingers:
    """For keys with a lead each. One that is attached closes to ground, and otherwise floats."""
    leads = bench.leads(fitted)

    def on_change(closed: int) -> None:
        for key, lead in enumerate(leads):
            is_closed = closed >> key & 1
            if lead.wire.pin.on_board:
                bench.drive(lead, is_closed ^ lead.wire.pin.active_low)
            else:
                bench.drive(lead, 0 if is_closed else None)

    return Fingers(bench, on_change, rest=_scanning_seconds(len(leads)))


class KeysOnPins(GestureKeys):
    """Each does what the wiring table says. Every button starts up, and every switch off."""

    def __init__(self, bench: Bench, fitted: FittedPart) -> None:
        self._terminals = fitted.terminals
        effects = (each.action if each.control else each.vertex for each in fitted.terminals)
        taps = [Gesture((key,), 0, effect) for key, effect in enumerate(effects)]
        super().__init__(_fingers_on(bench, fitted), taps)

    def reaches(self, vertex: int) -> bool:
        return vertex in self._gestures  # a board's buttons and switches may share the vertices

    def press(self, vertex: int) -> None:
        (key,) = self._gestures[vertex].buttons
        if self._terminals[key].latches:
            self._fingers.throw([key])
        else:
            self._fingers.tap([key])


class CursorButtons(GestureKeys):
    """The board's own buttons, which steer a cursor."""

    def __init__(self, bench: Bench, fitted: FittedPart) -> None:
        super().__init__(_fingers_on(bench, fitted), guide_gestures(bench, fitted))


class SwitchBank(Keys):
    """A board's slide switches, and its button. All start off, which names vertex 0."""

    actions = frozenset({Action.PRESS})
    has_cursor = True

    def __init__(self, bench: Bench, fitted: FittedPart) -> None:
        self._fingers, self._count = _fingers_on(bench, fitted), len(fitted.puzzle)
        self._columns, self._button = fitted.columns or self._count, len(fitted.terminals) - 1

    def press(self, vertex: int) -> None:
        self._name(vertex)
        self._fingers.tap([self._button])

    def wander(self) -> Iterator[int]:
        self._name(self._count - 1 - self.cursor)
        yield self.cursor

    def _name(self, vertex: int) -> None:
        if changed := self._code(vertex) ^ self._code(self.cursor):
            self._fingers.throw(key for key in range(self._button) if changed >> key & 1)
        self.cursor = vertex

    def _code(self, vertex: int) -> int:
        row, column = divmod(vertex, self._columns)
        return row << (self._columns - 1).bit_length() | column


SETTLING = 20e-6  # seconds for which long wires read wrong after the row has changed


def columns_pulled_low(rows: int, closed: int, columns: int, *, diodes: bool) -> int:
    """The columns that any path of `closed` keys joins to the row that is low. All are bits.

    Without diodes, current also runs backwards through a key, from its row to its column.
    """
    require(rows.bit_count() <= 1, "two rows are driven at once")
    width = (1 << columns) - 1
    keys = [closed >> first & width for first in range(0, closed.bit_length(), columns)]
    low = sum(on_row for row, on_row in enumerate(keys) if rows >> row & 1)
    while not diodes and (more := next((r for r in keys if r & low and r & ~low), 0)):
        low |= more
    return low


class KeysInMatrix(GestureKeys):
    """The columns read wrong until a row has settled, so a scanner that does not wait fails."""

    def __init__(self, bench: Bench, fitted: FittedPart) -> None:
        self._bench, self._diodes = bench, fitted.settings["diodes"]
        leads, drawn = bench.leads(fitted), as_drawn(fitted)
        self._rows, self._columns = leads[: drawn.rows], leads[drawn.rows :]
        self._low_rows = self._closed = 0
        self._settled_at = 0  # a cycle
        effects = [
            *range(len(fitted.puzzle)),
            *(Action[name.upper()] for name in drawn.extra_names),
        ]
        taps = [Gesture((key,), 0, effect) for key, effect in enumerate(effects)]
        super().__init__(Fingers(bench, self._on_keys, rest=_scanning_seconds(len(taps))), taps)
        bench.react(self._rows, self._on_rows)

    def _on_keys(self, closed: int) -> None:
        self._closed = closed
        self._drive_columns()

    def _on_rows(self) -> None:
        levels = [self._bench.level(lead) for lead in self._rows]
        require(1 not in levels, "a row is driven high, so two keys of a column would short it")
        self._low_rows = sum(1 << row for row, level in enumerate(levels) if level == 0)
        self._settled_at = self._bench.machine.cycle + self._bench.cycles_in(SETTLING)
        self._bench.after(SETTLING, self._drive_columns)
        self._drive_columns()

    def _drive_columns(self) -> None:
        count = len(self._columns)
        low = columns_pulled_low(self._low_rows, self._closed, count, diodes=self._diodes)
        if self._bench.machine.cycle < self._settled_at:
            low = ~low
        for column, lead in enumerate(self._columns):
            self._bench.drive(lead, 0 if low >> column & 1 else None)
