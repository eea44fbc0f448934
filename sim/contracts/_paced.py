"""The contract of a clocked design with an interface file: transactions, not single cycles.

One command is given at a time, as a finger would give it: the switches settle, the button bounces,
is held, and is released. The outputs are due only once the design has had time to act.
"""

from collections import Counter
from functools import cached_property
from random import Random

from ._causes import Stimulus
from ._clocked import COMMANDS, KEYS, ClockedControls, ClockedScoreboard, part_of, pressed_button
from ._controls import CYCLES, Frame, PlanPart
from ._specification import DIRECTIONS, Specification, board_shape

COUNTS_TWICE = "a held button counts twice"
_SYNCHRONISER_CYCLES = 4
CYCLES_A_FRAME = 50_000  # so that a slow simulator shows progress, and is not taken for hung


def first_reset_cycles(spec: Specification) -> int:
    """Long enough for the inputs to flush the registers that a reset leaves alone."""
    return 2 * spec.hold + spec.latency + _SYNCHRONISER_CYCLES


class PacedControls(ClockedControls):
    """A command is held, released and then waited for. Its address and its state stay put."""

    def __init__(self, spec: Specification) -> None:
        super().__init__(spec)
        self._cursor = 0
        self._visits: Counter[int] = Counter()  # how often the cursor has gone to each vertex

    def begin(self) -> list[Frame]:
        if not self.can_reset:
            return [self.pins]
        power_up = self.pins
        return [power_up, *self._hold({"rst": 1}, first_reset_cycles(self.spec)), *self._release()]

    def press(self, button: int) -> list[Frame]:
        keys = self._walk_to(button) if self.spec.has_cursor else []
        return [frame for key in keys for frame in self.command({key: 1})] + super().press(button)

    def command(self, inputs: Frame) -> list[Frame]:
        spec, closed, opened = self.spec, self._idle() | inputs, self._idle()
        if inputs.get("rst"):
            self._cursor = 0
        address = {role: inputs[role] for role in spec.address if role in inputs}
        frames = self._hold(address, spec.setup) if address and spec.setup else []
        bounces = self._bounces(inputs)
        for first, second in bounces:
            frames += self._hold(closed, first) + self._hold(opened, second)
        frames += self._hold(closed, spec.hold)
        for first, second in bounces:
            frames += self._hold(opened, first) + self._hold(closed, second)
        return frames + self._release()

    def _bounces(self, inputs: Frame) -> list[tuple[int, int]]:
        """How long each bounce of a contact lasts, and the gap after it.

        The inputs alone decide it, so that a shrunk run bounces as the long one did.
        """
        if not (self.spec.bounce and any(map(inputs.get, KEYS))):
            return []
        random, most = Random(sum(inputs.values())), self.spec.bounce
        return [(most, most), (random.randint(1, most), random.randint(1, most))]

    def _release(self) -> list[Frame]:
        """The outputs fall due at the last rising edge, so that has a frame of its own."""
        frames = self._hold(self._idle(), self.spec.hold + self.spec.latency - 1)
        return frames + self._cycle()

    def _hold(self, inputs: Frame, cycles: int) -> list[Frame]:
        """No other input changes with the clock, so that a design cannot race either edge."""
        (frame,) = self.set(**inputs)
        if cycles <= 1:
            return [frame, *self._cycle() * cycles]
        firsts = range(0, cycles, CYCLES_A_FRAME)
        return [frame | {CYCLES: min(CYCLES_A_FRAME, cycles - first)} for first in firsts]

    def _cycle(self) -> list[Frame]:
        return self.set(clk=1) + self.set(clk=0)

    def _walk_to(self, button: int) -> list[str]:
        """The keys that take the cursor to a vertex. Each visit comes in by another key."""
        ways = self._ways_in.get(button)
        if not ways or (button == self._cursor and self._visits[button]):
            return []
        neighbor, key = ways[self._visits[button] % len(ways)]
        keys = [*self._route(neighbor), key]
        self._visits[button] += 1
        self._cursor = button
        return keys

    @cached_property
    def _ways_in(self) -> dict[int, list[tuple[int, str]]]:
        """Each vertex and key that lead to a vertex. Those that meet an edge come first."""
        columns = board_shape(self.spec.puzzle)[1]
        ways: dict[int, list[tuple[int, str]]] = {}
        for vertex in range(len(self.spec.puzzle)):
            for key in filter(self.spec.inputs.__contains__, DIRECTIONS):
                down, right = DIRECTIONS[key]
                target = self.spec.stepped(vertex, key)
                found = ways.setdefault(target, [])
                is_plain = target == vertex + down * columns + right
                found.insert(len(found) if is_plain else 0, (vertex, key))
        return ways

    def _route(self, vertex: int) -> list[str]:
        """The fewest keys from the cursor to a vertex: first up or down, then sideways."""
        shape, wraps = board_shape(self.spec.puzzle), self.spec.cursor_edges == "wrap"
        here, there = divmod(self._cursor, shape[1]), divmod(vertex, shape[1])
        keys: list[str] = []
        for axis, size in enumerate(shape):
            routes = []
            for key, step in DIRECTIONS.items():
                count = (there[axis] - here[axis]) * step[axis]
                if key in self.spec.inputs and step[axis] and (wraps or count >= 0):
                    routes.append([key] * (count % size))
            shortest: list[str] = min(routes, key=len, default=[])
            keys += shortest
        return keys


class PacedScoreboard(ClockedScoreboard):
    """The outputs are due from `hold + latency` cycles after a release, until the next command."""

    def __init__(self, spec: Specification) -> None:
        super().__init__(spec)
        self._current: Frame | None = None  # the command that the lamps are answering
        self._edges_left = 0  # until they are due
        self._pressed_again: int | None = None  # the expected lamps, after one more of its press
        self._was_press = False  # whether the latest command was a press
        self._has_counted = False  # whether the lamps have shown the current press
        self._counts = {0}  # the values that `moves` may have
        # A won game may ignore the cursor's keys, and a deal may take it home. Either loses it.
        self._is_cursor_lost = False
        self._kept_cursor = 0  # where it would be, if no reset since the last press had moved it

    def wrong_output(self) -> tuple[PlanPart, str] | None:
        if (moves := self._outputs.get("moves")) is None or moves in self._counts:
            return super().wrong_output()
        wanted = " or ".join(map(str, sorted(self._counts)))
        return PlanPart.MOVES, f"moves is {moves}, but the count of presses is {wanted}"

    def _follow(self, before: Frame | None, now: Frame) -> None:
        edges = now.get(CYCLES, 0) + bool(before and now["clk"] > before["clk"])
        self.step_count += edges
        if any(map(now.get, COMMANDS)):
            if not self._edges_left:
                self._begin(now)
            self._edges_left = self.spec.hold + self.spec.latency
            self.is_due = False
        elif self._edges_left:
            self._edges_left -= edges
            self.is_due = not self._edges_left
        else:
            self._current = self._pressed_again = None
            if isinstance(moves := self._outputs.get("moves"), int) and moves in self._counts:
                self._counts = {moves}

    def _begin(self, command: Frame) -> None:
        spec, part = self.spec, part_of(self.spec, command)
        self._current, self._pressed_again, self._has_counted = command, None, False
        if self._was_press:
            self._kept_cursor = self._cursor
        self._was_press = part is PlanPart.PRESS
        is_over = part is PlanPart.PRESS and self.is_won and spec.after_win != "play"
        if "moves" in spec.outputs:
            self._count(part, is_over)
        if command.get("rst"):
            self._cursor, self._last_key, self._is_cursor_lost = 0, None, False
        for key in filter(command.get, DIRECTIONS):
            self._is_cursor_lost |= self.is_won and spec.after_win != "play"
            self._cursor, self._last_key = spec.stepped(self._cursor, key), key
            self._kept_cursor = spec.stepped(self._kept_cursor, key)
        if is_over:
            self.press_count += 1
            if spec.after_win == "deal":
                self.expected = None
                self._is_cursor_lost |= self._cursor != 0
            return
        self._obey(command)
        if (button := pressed_button(spec, command, self._cursor)) is not None:
            self._pressed_again = self._after_press(self.expected, button)

    def _count(self, part: PlanPart, is_over: bool) -> None:
        """A counter wraps or stops at its top. Only a press and a reset have one right effect."""
        top = (1 << self.spec.outputs["moves"]) - 1
        counted = {min(count + 1, top) for count in self._counts}
        counted |= {0} if top in self._counts else set()
        if is_over or part in (PlanPart.LOAD, PlanPart.PRIORITY):
            self._counts |= {0, 1, *counted}
        elif part is PlanPart.PRESS:
            self._counts = counted
        elif part is PlanPart.RESET:
            self._counts = {0}

    def _is_right(self, lamps: int | str) -> bool:
        """A press must not count again, although three toggles would end in the right lamps."""
        if not self.is_due:
            self._has_counted |= lamps == self.expected
            return not self._counts_again(lamps)
        if self.expected is not None and self._is_also_right(lamps):
            self.accept_lamps()
        return super()._is_right(lamps)

    def _counts_again(self, lamps: int | str) -> bool:
        is_back = self._has_counted and lamps == self._pressed_again != self.expected
        return is_back and self._is_answering(PlanPart.PRESS)

    def _known_cause(self, lamps: int | str) -> str | None:
        is_astray = self._kept_cursor != self._cursor and self._is_answering(PlanPart.PRESS)
        if is_astray and lamps == self._after_press(self._lamps_before, self._kept_cursor):
            return "the reset leaves the cursor where it was, but it belongs on vertex 0"
        return COUNTS_TWICE if self._counts_again(lamps) else None

    def _is_also_right(self, lamps: int | str) -> bool:
        """A press may have a longer way in than a reset or a load, and so count after it."""
        if self._is_cursor_lost and self._pressed_again is not None:
            buttons = range(len(self._puzzle))
            return any(lamps == self._after_press(self._lamps_before, each) for each in buttons)
        return lamps == self._pressed_again and self._is_answering(PlanPart.PRIORITY)

    def _is_answering(self, part: PlanPart) -> bool:
        return self._current is not None and part_of(self.spec, self._current) is part

    def _action(self, before: Frame, now: Frame) -> Stimulus:
        return self._command(self._current or now)
