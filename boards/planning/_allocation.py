"""Giving pins to the attached parts: a board's socket, those that were named, or free ones."""

import re
import warnings
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from ...model import InputError, InputWarning, LimitExceeded
from ...model._internal import counted, unknown
from ..catalog._board import Board
from ..catalog._pins import Pin, distinct
from ..parts._part import Part, SocketWiring, Terminal
from ..parts._part_table import PARTS


def socket_wiring(board: Board, part: Part) -> SocketWiring:
    """A part's terminals on the board's socket for it. Empty if it has none that can be driven."""
    socket = defaultdict(list)
    for pin in board.fixed_pins:
        resource, _, signal = pin.name.partition(".")
        if resource == f"{part.name}_0":
            socket[signal].append(pin)
    if not (socket and part.on_socket):
        return []
    try:
        wiring = part.on_socket(dict(socket))
    except (KeyError, ValueError):  # a user's platform may give its resource other signals
        return []
    pll = board._family.pll
    needs_serializers = any(pin.complement for _, pin in wiring)
    return wiring if (pll and pll.serializes) or not needs_serializers else []


def socketed_parts(board: Board) -> list[Part]:
    """The parts that a board has a socket for."""
    return [part for part in PARTS.values() if socket_wiring(board, part)]


class PinPool:
    """A board's pins, each of which can be taken once."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._users = dict(board._reserved)  # by package pin

    def is_free(self, pin: Pin) -> bool:
        """Whether nothing in this build has taken a pin, by any of its names."""
        return pin.package_pin not in self._users

    def free(self) -> list[Pin]:
        """The connector pins that are still to be given out."""
        return [pin for pin in self._board.free_pins if self.is_free(pin)]

    def take(self, pin: Pin, user: str) -> Pin:
        """Take a pin for `user`."""
        if not self.is_free(pin):
            spare = ", ".join(pin.name for pin in self.free()[:6])
            way_out = f"These are free: {spare}" if spare else "Name another pin"
            users = " and ".join(dict.fromkeys([self._users[pin.package_pin], user]))
            raise InputError(f"{pin.name} is used twice, by {users}. {way_out}")
        self._users |= dict.fromkeys(filter(None, [pin.package_pin, pin.complement]), user)
        return pin

    def take_free(self, part: Part, needs: Sequence[Terminal]) -> list[Pin]:
        """For each terminal, the first free pin that can go its way."""
        pins = []
        for terminal in needs:
            pin = next((pin for pin in self.free() if _can_serve(pin, terminal)), None)
            if pin is None:
                board = self._board
                why = "" if board._family.has_one_way_ports else board._correction.connector_advice
                raise LimitExceeded(
                    f"{board.name} has no pin left that can be {terminal.signal} of {part.name}, "
                    "since some go one way only: use fewer parts, or ones with fewer pins."
                    + (f" {why}" if why else "")
                )
            pins.append(self.take(pin, part.name))
        return pins

    def take_usual(self, parts: Collection[Part]) -> dict[Part, list[Pin]]:
        """The pins of those parts that have a usual place on this board, if it is still free."""
        taken = {}
        for name, places in self._board._correction.usual_pins.items():
            choices = [[self._board.chip_pin(pin) for pin in place.split()] for place in places]
            free = [pins for pins in choices if all(map(self.is_free, pins))]
            if PARTS[name] in parts and free:
                taken[PARTS[name]] = [self.take(pin, name) for pin in free[0]]
        return taken

    def take_pmods(self, parts: Mapping[Part, Sequence[str]]) -> dict[Part, list[Pin]]:
        """The pins of those parts that are Pmods, and that find whole sockets, which they fill.

        A double Pmod chooses first, since a board's first two sockets lie side by side.
        """
        taken: dict[Part, list[Pin]] = {}
        pmods = [part for part in parts if part.pmod_pins]
        for part in sorted(pmods, key=lambda part: -len(part.pmod_pins)):
            plugs = self._pmods(len(part.pmod_pins), parts[part])
            for plug, places in zip(plugs, part.pmod_pins, strict=False):
                at = {_place(pin): self.take(pin, part.name) for pin in plug}
                taken.setdefault(part, []).extend(at[place] for place in places)
        return taken

    def take_named(
        self, names: Mapping[Part, Sequence[str]], needs: Mapping[Part, Sequence[Terminal]]
    ) -> dict[Part, list[Pin]]:
        """For each part, a pin for each terminal, from the pins and connectors in its list."""
        names = {part: list(map(self._spelled_as_amaranth, names[part])) for part in names}
        # Single pins go first, so that a connector gives only those that nobody asked for.
        singles = {
            part: {
                place: self.take(self._single(name), part.name)
                for place, name in enumerate(names[part])
                if not self._connector(name)
            }
            for part in names
        }
        taken: dict[Part, list[Pin]] = {part: [] for part in names}
        for part, pins in taken.items():
            count = len(needs[part])
            for place, name in enumerate(names[part]):
                if place in singles[part]:
                    pins.append(singles[part][place])
                    continue
                end = max(0, count - sum(later > place for later in singles[part]))
                for terminal in needs[part][len(pins) : end]:
                    if not (pin := next(filter(self.is_free, self._offers(name, terminal)), None)):
                        break
                    pins.append(self.take(pin, part.name))
            if len(pins) != count:
                raise InputError(
                    f"{part.name} takes {counted(count, 'pin')}, but "
                    f"{','.join(names[part])} gives {len(pins)}: name that many pins, or "
                    f"connectors that have them, or just `--attach {part.name}` to have them chosen"
                )
        return taken

    def cautions(self, part: Part, needs: Sequence[Terminal], pins: Sequence[Pin]) -> list[str]:
        """What to beware of on a part's pins, such as a low voltage or a job that one cannot do.

        Raises:
            InputError: A pin is a chip's port that goes the other way, which nothing can mend.
        """
        wrong = [
            f"{pin.package_pin} is a plain {pin.only}put, so it cannot be {need.signal} of "
            f"{part.name}"
            for pin, need in zip(pins, needs, strict=True)
            if not _can_serve(pin, need)
        ]
        if wrong and self._board._family.has_one_way_ports:
            raise InputError(f"{wrong[0]}: name another pin")
        shared = {pin.package_pin: pin.name for pin in distinct(self._board.fixed_pins)}
        affected: dict[str, list[str]] = {}
        for pin in pins:
            if pin.caution:
                affected.setdefault(pin.caution, []).append(str(pin))
            if other := shared.get(pin.package_pin):
                resource = other.partition(".")[0]
                caution = f"is also wired to {resource} on the board: check its schematic"
                affected.setdefault(caution, []).append(str(pin))
        return wrong + [
            f"{names[0]} {caution}" if len(names) == 1 else f"Each of {', '.join(names)} {caution}"
            for caution, names in affected.items()
        ]

    def _pmods(self, count: int, names: Sequence[str]) -> list[list[Pin]]:
        """So many whole Pmods, if there are: those named, or else the first free ones in a row."""
        if names:
            choices = [[self._connector(self._spelled_as_amaranth(name)) for name in names]]
        else:
            free = self.free()
            pmods = dict.fromkeys(pin.name.partition(":")[0] for pin in free)
            whole = [pins for pins in map(self._connector, pmods) if set(pins) <= set(free)]
            choices = [whole[first : first + count] for first in range(len(whole))]
        return next((row for row in choices if len(row) == count and all(map(_is_pmod, row))), [])

    def _offers(self, connector: str, terminal: Terminal) -> list[Pin]:
        """A connector's pins that can do a job. If it has none, it was named in spite of that."""
        pins = self._connector(connector)
        return [pin for pin in pins if _can_serve(pin, terminal) and not pin.withheld] or pins

    def _connector(self, name: str) -> list[Pin]:
        """The pins of the connector with this name, if there is one."""
        pins = [
            pin for pin in self._board.connector_pins if _key(pin.name.split(":")[0]) == _key(name)
        ]
        if pins and self._is_package_pin(name):
            raise InputError(
                f"{name} could be a connector or a pin of the chip: "
                f"write {pins[0].name.split(':')[0]} or pin:{name}"
            )
        return distinct(pins)

    def _single(self, name: str) -> Pin:
        connectors = self._board.connector_pins
        for pin in connectors:
            is_port = pin.package_pin.endswith("]") and pin.package_pin == name.lower()  # ui[3]
            if is_port or _key(pin.name) == _key(name):
                return pin
        if self._is_package_pin(number := name.upper().removeprefix("PIN:")):
            return self._board.chip_pin(number)

        connector = name.split(":")[0]
        if pins := self._connector(connector):
            numbers = ", ".join(pin.name.split(":")[1] for pin in pins)
            raise InputError(f"{name} is not a signal pin: those of {connector} are {numbers}")
        if connectors:
            names = dict.fromkeys(pin.name.split(":")[0] for pin in connectors)
            raise unknown(f"{self._board.name} connector", connector, names)
        raise InputError(
            f"{self._board.name} declares no connectors, and {name!r} is not a pin of its chip"
        )

    def _is_package_pin(self, name: str) -> bool:
        """Whether a name is written like this chip's pins: 35, or B11 for a ball."""
        has_balls = any(pin.package_pin[0].isalpha() for pin in self._board.fixed_pins)
        row = "[A-Z]{1,2}" if has_balls else ""
        return bool(re.fullmatch(row + "[1-9][0-9]{0,2}", name.upper()))

    def _spelled_as_amaranth(self, name: str) -> str:
        """A connector's or a pin's name, from the one that is printed on the board."""
        connectors = self._board._correction.connector_labels
        printed = {_key(pin.label): pin.name for pin in self._board.connector_pins if pin.label}
        printed |= {_key(label): own for own, label in connectors.items()}
        head, colon, place = name.partition(":")
        meant = printed.get(_key(head))
        known = self._board.fixed_pins + self._board.connector_pins
        if meant is None or head.upper() in {pin.package_pin for pin in known}:
            return name
        pins = self._connector(head)
        if not pins:
            return f"{meant}{colon}{place}"
        # It is also one of Amaranth's names, which toys are already wired by.
        own = pins[0].name.partition(":")[0]
        if own not in (meant, head):
            message = f"{head} is taken to be {own}: the one that is marked {head} is {meant}"
            warnings.warn(message, InputWarning, stacklevel=2)
        return name


def _can_serve(pin: Pin, terminal: Terminal) -> bool:
    """Whether a pin can go a terminal's way."""
    return not pin.only or (pin.only == terminal.direction and not terminal.floats)


def _is_pmod(pins: Sequence[Pin]) -> bool:
    """Whether these are the eight signal pins of a twelve-pin Pmod."""
    are_pmod = all(re.fullmatch(r"pmod_\d+:\d+", pin.name) for pin in pins)
    return are_pmod and sorted(map(_place, pins)) == [1, 2, 3, 4, 7, 8, 9, 10]


def _place(pin: Pin) -> int:
    return int(pin.name.partition(":")[2])


def _key(name: str) -> str:
    return name.lower().replace("_", "")
