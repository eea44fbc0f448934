"""The reference model of a clocked design with an interface file, a transaction a round.

A round is a command and then any number of idle cycles up to a command's length; or else it is
idle for just that length. So every round gives hidden registers time to settle, which is what lets
an induction over a few rounds succeed.
"""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from functools import reduce
from itertools import compress
from typing import NamedTuple

from ...hdl._internal import index_width
from ..contracts._paced import first_reset_cycles
from ..contracts._specification import DIRECTIONS, Specification, board_shape
from ..netlist._gates import HIGH, LOW, Net, invert
from ._references import Reference
from ._unrolling import Unrolling, Word, constant

_Ports = dict[str, Word]
_BOUNCES = 2  # the most, as a button closes and again as it opens


class _Command(NamedTuple):
    """Any command. `is_key` is high while any key is down, and `buttons` says what it presses."""

    inputs: _Ports
    rst: Net
    load: Net
    is_key: Net
    buttons: Word


class PacedReference(Reference):
    """A command is held, released and waited for. Then the lamps are right until the next."""

    def __init__(self, spec: Specification, run: Unrolling) -> None:
        super().__init__(spec, run)
        self._pins |= {role: self._code(role, 0) for role in spec.address}
        # A round sets each of these afresh, or it would depend on more than the `state` before it.
        self._data_roles = {*spec.address, "state"}
        self._moves = self.logic.free(spec.outputs.get("moves", 0))
        # The cursor is a column and then a row, in binary, as most designs keep it.
        self._rows, self._columns = board_shape(spec.puzzle)
        self._cursor = self.logic.free(len(self._cursor_at(0)) if spec.has_cursor else 0)

    @property
    def state(self) -> Word:
        return self.lamps + self._moves + self._cursor

    def resume(self, state: Word) -> None:
        size, end = len(self.lamps), len(self.lamps) + len(self._moves)
        self.lamps, self._moves, self._cursor = state[:size], state[size:end], state[end:]

    def power_up(self) -> None:
        self._moves, self._cursor = [LOW] * len(self._moves), [LOW] * len(self._cursor)
        outputs = [self._set()]
        if self.spec.begins_with_reset:
            outputs = list(self._give({"rst": [HIGH]}, first_reset_cycles(self.spec), LOW))[-2:]
        self._compare_first(outputs[0])
        self._compare(outputs[-1])
        self._pause(HIGH)

    def round(self) -> None:
        command = self._any_command()
        is_given = self.logic.any([command.rst, command.load, command.is_key])
        with self.run.only_if(is_given):
            self._obey(command)
        self._pause(is_given)

    def is_reachable(self, lamps: Word) -> Net:
        """Presses alone keep the parities of Theorem 4, which are written here for two colours."""
        spec = self.spec
        is_free = spec.start is None or "load" in spec.inputs or spec.after_win == "deal"
        if is_free or spec.puzzle.colors > 2:
            return HIGH
        return self.logic.all(
            reduce(self.logic.differ, compress(lamps, row), HIGH ^ int(row @ spec.start) % 2)
            for row in spec.puzzle.invariant_matrix
        )

    # What the player may do

    def _any_command(self) -> _Command:
        logic, spec = self.logic, self.spec
        (rst,), (load,), (is_key,) = (
            self.run.choice(1) if can else [LOW]
            for can in ("rst" in spec.inputs, "load" in spec.inputs, True)
        )
        if spec.hold > 1 or spec.has_cursor:  # only one command at a time
            load = logic.both(load, invert(rst))
            is_key = logic.both(is_key, invert(logic.either(rst, load)))
        if spec.address:
            inputs, buttons = self._any_address() | {"press_valid": [is_key]}, [is_key]
            for role in spec.address:
                places = self._places(role, inputs[role])
                buttons = [logic.both(high, low) for high in buttons for low in places]
        elif spec.has_cursor:
            roles = ["select", *(role for role in DIRECTIONS if role in spec.inputs)]
            keys = self._any_one(len(roles), is_key)
            inputs = {role: [key] for role, key in zip(roles, keys, strict=True)}
            is_key, buttons = logic.any(keys), self._under_cursor(keys[0])
        else:
            buttons = self._any_one(len(spec.puzzle), is_key)
            inputs, is_key = {"buttons": buttons}, logic.any(buttons)
        if "rst" in spec.inputs:
            inputs["rst"] = [rst]
        if "load" in spec.inputs:
            inputs |= {"load": [load], "state": self._any_state()}
        return _Command(inputs, rst, load, is_key, buttons)

    def _any_one(self, count: int, enable: Net) -> Word:
        """So many nets, of which at most one is high."""
        return self.logic.decode(self.run.choice(count.bit_length()), count, enable)

    def _any_address(self) -> _Ports:
        address = {role: self.run.choice(self.spec.inputs[role]) for role in self.spec.address}
        if self.spec.check_past_the_end:
            return address
        logic = self.logic
        return {
            role: logic.choose(logic.any(self._places(role, word)), word, self._code(role, 0))
            for role, word in address.items()
        }

    def _places(self, role: str, word: Word) -> Word:
        """For each vertex, row or column, whether this value of the role's port names it."""
        places = range(self.spec.address[role])
        return [self.logic.equal(word, self._code(role, place)) for place in places]

    def _code(self, role: str, place: int) -> Word:
        return constant(self.spec.code(place), self.spec.inputs[role])

    # What the design must do

    def _obey(self, command: _Command) -> None:
        """With no command among the inputs, this leaves the model as it is."""
        logic, spec = self.logic, self.spec
        inputs, rst, load, is_key, buttons = command
        if spec.address and spec.setup:
            with self.run.only_if(is_key):
                data = {role: word for role, word in inputs.items() if role in self._data_roles}
                self._compare(self._set(**data))
                for outputs in self._cycles(spec.setup):
                    self._compare(outputs)
        *meanwhile, first_due, last = self._give(inputs, spec.hold, is_key)

        is_over = LOW if spec.after_win == "play" else self.is_won(self.lamps)
        gates, is_overruled = self._gates(buttons), logic.either(rst, load)
        pressed = logic.choose(is_over, self.lamps, self._advanced(self.lamps, gates))
        if spec.after_win == "deal":
            is_dealing = logic.both(is_over, logic.any(buttons))
            pressed = logic.choose(is_dealing, first_due["lamps"], pressed)
        loaded = logic.choose(load, inputs.get("state", pressed), pressed)
        lamps = logic.choose(rst, self._start(first_due), loaded)
        again = self._advanced(lamps, gates)

        has_counted, is_excused = LOW, logic.either(is_overruled, is_over)
        for outputs in meanwhile:  # a press must not count again
            is_right = logic.equal(outputs["lamps"], lamps)
            is_again = logic.both(logic.equal(outputs["lamps"], again), invert(is_right))
            self._claim(logic.either(is_excused, invert(logic.both(has_counted, is_again))))
            has_counted = logic.either(has_counted, is_right)

        # A press may have a longer way in than a reset or a load, and so count after it.
        counts_after = logic.both(is_overruled, logic.equal(first_due["lamps"], again))
        self.lamps = logic.choose(counts_after, again, lamps) if spec.hold == 1 else lamps
        if self._moves:
            self._count(command, is_over, first_due["moves"])
        if self._cursor:
            self._move_cursor(command)
        self._compare(first_due)
        self._compare(last)

    def _count(self, command: _Command, is_over: Net, shown: Word) -> None:
        """The count may wrap or stop at its top. Nothing says what a load or a won game does."""
        logic, moves, is_pressed = self.logic, self._moves, self.logic.any(command.buttons)
        more = [logic.differ(bit, logic.all(moves[:place])) for place, bit in enumerate(moves)]
        zero, one = constant(0, len(moves)), constant(1, len(moves))
        counted = logic.choose(logic.both(logic.all(moves), shown[0]), moves, more)
        wanted = logic.choose(command.rst, zero, logic.choose(is_pressed, counted, moves))
        is_open = logic.either(
            command.load, logic.both(is_pressed, logic.either(command.rst, is_over))
        )
        is_plausible = logic.any(logic.equal(shown, each) for each in (zero, one, moves, more))
        is_taken = logic.both(self.run.is_happening, logic.both(is_open, is_plausible))
        self._moves = logic.choose(is_taken, shown, wanted)

    def _compare(self, outputs: Mapping[str, Word]) -> None:
        super()._compare(outputs)
        self._claim(self.logic.equal(outputs.get("moves", []), self._moves))

    def _cursor_at(self, vertex: int) -> Word:
        row, column = divmod(vertex, self._columns)
        return constant(column, index_width(self._columns)) + constant(row, index_width(self._rows))

    def _under_cursor(self, enable: Net) -> Word:
        """For each vertex, whether the cursor is there and `enable` is high."""
        places = map(self._cursor_at, range(len(self.spec.puzzle)))
        return [self.logic.both(enable, self.logic.equal(self._cursor, each)) for each in places]

    def _move_cursor(self, command: _Command) -> None:
        cursor = self._cursor
        for direction in filter(command.inputs.get, DIRECTIONS):
            for vertex, is_leaving in enumerate(self._under_cursor(command.inputs[direction][0])):
                target = self._cursor_at(self.spec.stepped(vertex, direction))
                cursor = self.logic.choose(is_leaving, target, cursor)
        self._cursor = self.logic.choose(command.rst, self._cursor_at(0), cursor)

    # Clock cycles

    def _give(self, inputs: _Ports, cycles: int, bounces: Net) -> Iterator[_Ports]:
        """The outputs of each frame, as a command is held for `cycles` and then waited for."""
        released = {role: [LOW] * len(inputs[role]) for role in inputs.keys() - self._data_roles}
        self._bounce(bounces, inputs, released)
        yield self._set(**inputs)
        yield from self._cycles(cycles)
        self._bounce(bounces, released, inputs)
        yield self._set(**released)
        yield from self._cycles(self.spec.hold + self.spec.latency)

    def _bounce(self, may_bounce: Net, there: _Ports, back: _Ports) -> None:
        """A few times or not at all, the inputs go there and back, each for a few cycles."""
        for _ in range(_BOUNCES if self.spec.bounce and may_bounce != LOW else 0):
            with self.run.only_if(self.logic.both(may_bounce, *self.run.choice(1))):
                for inputs in there, back:
                    self._set(**inputs)
                    for may_skip in [LOW] + [HIGH] * (self.spec.bounce - 1):
                        with self.run.only_if(self._goes_on(may_skip)):
                            list(self._cycles(1))

    def _pause(self, may_end_early: Net) -> None:
        """Idle cycles, in which the inputs that only a command reads may be anything."""
        with ExitStack() as cycles:
            for _ in range(2 * self.spec.hold + self.spec.latency):
                cycles.enter_context(self.run.only_if(self._goes_on(may_end_early)))
                data = self._any_address()
                if "state" in self.spec.inputs:
                    data["state"] = self._any_state()
                if data:
                    self._compare(self._set(**data))
                for outputs in self._cycles(1):
                    self._compare(outputs)

    def _goes_on(self, may_stop: Net) -> Net:
        return self.logic.either(invert(may_stop), *self.run.choice(1))

    def _cycles(self, count: int) -> Iterator[_Ports]:
        for _ in range(count):
            yield self._set(clk=[HIGH])
            yield self._set(clk=[LOW])
