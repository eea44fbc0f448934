"""The wiring diagram of a build: the board on the left, and each part level with its pins.

It shows what the parts list has, since both are made from the parts' pictures.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import Any

from schemdraw import elements, logic

from ..boards import Wire, Wiring, parts_list
from ..boards._internal import Box, Crossings, EachToGround, FittedPart, Terminal, in_ohms, toy_of
from ..model._internal import printable
from ._canvas import BLUE, FAINT, PANEL, Canvas, finish, lamp_fill, text_width, tile, vertex_labels
from ._picture import Picture
from ._symbols import ground, junction, series, supply, symbol, wire

_ROW = 40  # between pins
_CROSSING, _RISE = 64, 28  # between a matrix's rows, and from a row up to its parts
_SYMBOLS = {
    "button": elements.Button,
    "switch": elements.Switch,
    "diode": elements.Diode,
    "led": elements.LED,
    "piezo": elements.Crystal,
}
_SHIFTER_GATES = ((1, 2, 3), (4, 5, 6), (10, 9, 8), (13, 12, 11))  # a 74AHCT125's OE, A and Y pins
_KEYS_A_ROW = 10  # of a chain


def wiring(wiring: Wiring) -> Picture:
    """The wiring diagram of `boards.plan_wiring`'s result, or of a build's `.wiring`.

    Returns:
        The picture, with the plan's notes and the parts' current under it.

    >>> puzzle = model.LightsOut(model.load_graph("grid:5x5"))
    >>> draw.wiring(boards.plan_wiring(puzzle, "icebreaker", attach=["ws2812b"])).title
    'Wiring of icebreaker (grid:5x5, classic rule, 2 colours)'
    """
    diagram = _Diagram(wiring)
    drawing = diagram.draw()
    is_bare = all(each.pin.on_board for each in wiring.wires)
    notes = [
        ("There is nothing to wire." if is_bare else "Join every ground to the board's.")
        + " The chip's own pins are in brackets.",
        *map(printable, wiring.notes),
        *filter(None, [parts_list(wiring).current]),
        *(diagram.key if diagram.shows_names else []),
    ]
    return finish(drawing, printable(f"Wiring of {wiring.board.name}"), wiring.puzzle.name, notes)


class _Diagram:
    """The board's right edge is at x = 0, and every attached wire starts there."""

    def __init__(self, wiring: Wiring) -> None:
        self.wiring, self.shows_names = wiring, False
        self.names, self.key = vertex_labels(wiring.puzzle.vertices)
        self.spare_gates = list(_SHIFTER_GATES)

    def draw(self) -> Canvas:
        painters: dict[type, Callable[..., Any]] = {
            EachToGround: self.each_to_ground,
            Box: self.box,
            Crossings: self.crossings,
        }
        wire_of = {(each.part, each.signal): each for each in self.wiring.wires}
        sections, on_board = [], list[tuple[Wire, Terminal]]()
        for fitted in toy_of(self.wiring).parts:
            wires = [wire_of[fitted.name, terminal.signal] for terminal in fitted.terminals]
            if wires[0].pin.on_board:
                on_board += zip(wires, fitted.terminals, strict=True)
            elif fitted.part.picture:
                picture = fitted.part.picture(fitted)
                sections.append(canvas := Canvas())
                with canvas.group(fitted.name):
                    painters[type(picture)](canvas, picture, fitted, wires)
        pull_ups = {each: each.pull_up_ohms for each in self.wiring.wires if each.pull_up_ohms}
        if pull_ups:
            sections.append(_pull_ups(pull_ups))
        if len(self.spare_gates) < len(_SHIFTER_GATES):
            sections.append(self.shifter_supply())

        content, sheet = tile([self.heading(on_board), *sections], 1, 14j), Canvas()
        corner = complex(content.left - 14, content.top - 10)
        sheet.box(corner, 1j * (content.bottom + 10) - corner, rx=8, fill=PANEL)
        sheet.place(content, 0)
        return sheet

    def heading(self, on_board: Sequence[tuple[Wire, Terminal]]) -> Canvas:
        """The board's name, over a table of what the toy uses on the board itself."""
        board, canvas = self.wiring.board, Canvas()
        rows = [(each.pin.label, _pin_name(each), self.purpose(use)) for each, use in on_board]
        indent = max([text_width(label, 11) + 12 for label, _, _ in rows if label], default=0)
        tab = indent + max([text_width(pin, 11) for _, pin, _ in rows], default=0) + 16
        across = max([tab + text_width(purpose, 11) for _, _, purpose in rows], default=0)
        across = max(across, text_width(board.name, 15) * 1.1, text_width(board.device, 11), 130)
        left = -across - 14
        canvas.text(left, printable(board.name), 15, "start", font_weight="bold")
        canvas.text(left + 18j, printable(board.device), 11, "start", fill=FAINT)
        for i, (label, pin, purpose) in enumerate(rows):
            at = complex(left, 44 + 16 * i)
            if label:
                canvas.text(at, label, 11, "start", kind="marking")
            with canvas.group("on-board"):
                canvas.text(at + indent, pin, 11, "start", fill=FAINT)
                canvas.text(at + tab, purpose, 11, "start")
        return canvas

    def purpose(self, terminal: Terminal) -> str:
        """What a wire is for, with its vertex's label in place of a name of any length."""
        if terminal.vertex is None:
            return terminal.purpose
        self.shows_names = True
        return f"{terminal.purpose.split()[0]} {self.names[terminal.vertex]}"

    def each_to_ground(
        self, canvas: Canvas, picture: EachToGround, fitted: FittedPart, wires: Sequence[Wire]
    ) -> None:
        for i, (each, terminal) in enumerate(zip(wires, fitted.terminals, strict=True)):
            at = _pin(canvas, each, 1j * _ROW * i)
            if picture.ohms:
                parts = elements.ResistorIEEE(), _SYMBOLS[picture.component]()
                fill = lamp_fill(1) if picture.component == "led" else PANEL
                resistor, _ = series(canvas, at, at + 160, *parts, fill=fill)
                canvas.text(resistor - 15j, in_ohms(picture.ohms), 10, fill=FAINT)
            else:
                series(canvas, at, at + 160, _SYMBOLS[picture.component]())
            ground(canvas, at + 160)
            canvas.text(at + 178, self.purpose(terminal), 12, "start", kind="purpose")

    def box(self, canvas: Canvas, picture: Box, fitted: FittedPart, wires: Sequence[Wire]) -> None:
        left, across = 210, max(112, text_width(picture.title, 11) * 1.1 + 12)
        foot = 1j * (_ROW * (len(wires) - 1) + 20)
        canvas.box(left - 40j, across + 40j + foot, rx=4, fill=PANEL)
        canvas.text(left + across / 2 - 25j, picture.title, 11, font_weight="bold")
        for i, each in enumerate(wires):
            at = start = _pin(canvas, each, 1j * _ROW * i)
            if picture.level_shifter:
                start = _driver(canvas, at, logic.Buf(), picture.level_shifter if i == 0 else "")
                _, pin_in, pin_out = self.spare_gates.pop(0)
                canvas.text(at + 48 + 9j, f"pin {pin_in}", 9, "end", kind="chip-pin", fill=BLUE)
                canvas.text(
                    start + 1 + 9j, f"pin {pin_out}", 9, "start", kind="chip-pin", fill=BLUE
                )
            if picture.ohms:
                (resistor,) = series(canvas, start, at + left, elements.ResistorIEEE())
                canvas.text(resistor + 16j, in_ohms(picture.ohms), 10, fill=FAINT)
            else:
                wire(canvas, start, at + left)
            name = picture.labels.get(each.signal, each.signal.upper())
            canvas.text(at + left + 6, name, 11, "start", kind="terminal")
        capacitor = f"{picture.microfarads} µF" if picture.microfarads else ""
        _power(canvas, left + across - 25j, left + across + foot - 14j, picture.supply, capacitor)
        if picture.chain:
            self.chain(canvas, picture.chain, 24 + foot + 44j)

    def chain(self, canvas: Canvas, vertices: Sequence[int | None], corner: complex) -> None:
        """Each run of pixels that shows one lamp, in the order in which the data passes them."""
        self.shows_names = True
        runs = [
            ("dark" if vertex is None else self.names[vertex], len(list(pixels)))
            for vertex, pixels in groupby(vertices)
        ]
        names = [name if count == 1 else f"{name} ×{count}" for name, count in runs]
        across = max(text_width(name, 11) for name in names) + 14
        canvas.text(
            corner, "The pixels' lamps, from DIN on, each DOUT to the next DIN:", 11, "start"
        )
        for place, name in enumerate(names):
            row, column = divmod(place, _KEYS_A_ROW)
            at = corner + complex((across + 16) * column, 26 + 30 * row)
            canvas.box(at - 11j, across + 22j, rx=4, fill=PANEL, stroke_width=1)
            canvas.text(at + across / 2, name, 11, kind="pixel")
            if place + 1 < len(names):
                canvas.line(at + across, at + across + 10, stroke_width=1)
                canvas.arrowhead(at + across + 15, 1, 6)

    def shifter_supply(self) -> Canvas:
        """The level shifter's own supply, and the inputs that no signal takes."""
        canvas, left, across = Canvas(), 210, 124
        grounded = sorted([gate[0] for gate in _SHIFTER_GATES] + [g[1] for g in self.spare_gates])
        with canvas.group("level-shifter"):
            canvas.box(left - 40j, across + 64j, rx=4, fill=PANEL)
            canvas.text(left + 6 - 25j, "74AHCT125", 11, "start", font_weight="bold")
            for y, name in ((-25j, "pin 14"), (10j, "pin 7")):
                canvas.text(left + across - 6 + y, name, 10, "end", kind="chip-pin", fill=BLUE)
            _power(canvas, left + across - 25j, left + across + 10j, "5 V", "100 nF")
            wire(canvas, left - 8j, left - 24 - 8j)
            ground(canvas, left - 24 - 8j)
            pins = ", ".join(map(str, grounded))
            canvas.text(left - 36 - 22j, "OE and unused inputs:", 10, "end", fill=FAINT)
            canvas.text(left - 36 - 8j, f"pins {pins}", 10, "end", kind="chip-pin", fill=BLUE)
        return canvas

    def crossings(
        self, canvas: Canvas, picture: Crossings, fitted: FittedPart, wires: Sequence[Wire]
    ) -> None:
        """Rows run across, and columns turn up through them."""
        self.shows_names = True
        rows, columns = wires[: picture.rows], wires[picture.rows :]
        names = [*self.names, *picture.extra_names]
        longest = max(text_width(name, 11) for name in names)
        reach = max(16 + 32 * len(picture.components), longest + 14)  # from the column
        xs = [120 + (reach + 24) * column for column in range(len(columns))]
        style: dict[str, Any] = {"fill": lamp_fill(1)} if "led" in picture.components else {}
        for row, each in enumerate(rows):
            at = start = _pin(canvas, each, 1j * _CROSSING * row)
            if picture.row_driver:
                start = _driver(canvas, at, logic.Not(), picture.row_driver if row == 0 else "")
            on_it = names[row * len(columns) : (row + 1) * len(columns)]
            wire(canvas, start, at + xs[len(on_it) - 1] + reach)
            for x, name in zip(xs, on_it, strict=False):
                on_column, corner = at + x - 1j * _RISE, at + x + reach - 1j * _RISE
                with canvas.group("crossing"):
                    parts = [_SYMBOLS[component]() for component in picture.components]
                    series(canvas, on_column, corner, *parts, **style)
                    wire(canvas, corner, corner + 1j * _RISE)
                    junction(canvas, corner + 1j * _RISE)
                    junction(canvas, on_column, BLUE)
                    canvas.text(at + x + reach / 2 - 10j, name, 11, kind="name")
        for column, (x, each) in enumerate(zip(xs, columns, strict=True)):
            at = start = _pin(canvas, each, 1j * (_CROSSING * (len(rows) - 1) + 32 * column + 40))
            if picture.column_ohms:
                start = at + 100
                (resistor,) = series(canvas, at, start, elements.ResistorIEEE())
                canvas.text(resistor + 30 - 9j, in_ohms(picture.column_ohms), 10, fill=FAINT)
            wire(canvas, start, at + x, x - 1j * _RISE, stroke=BLUE)


def _pull_ups(inputs: Mapping[Wire, int]) -> Canvas:
    """These pins a second time, each with its resistor."""
    canvas = Canvas()
    for i, (each, ohms) in enumerate(inputs.items()):
        at = _pin(canvas, each, 1j * _ROW * i)
        (resistor,) = series(canvas, at, at + 160, elements.ResistorIEEE())
        canvas.text(resistor - 15j, in_ohms(ohms), 10, fill=FAINT)
        supply(canvas, at + 160, "3.3 V")
    return canvas


def _power(canvas: Canvas, top: complex, foot: complex, volts: str | None, capacitor: str) -> None:
    """A module's supply and ground on its right, with any capacitor between them."""
    if volts:
        wire(canvas, top, top + 20)
        supply(canvas, top + 20, volts)
    wire(canvas, foot, foot + 20)
    ground(canvas, foot + 20)
    if capacitor:
        wire(canvas, top + 20, top + 56)
        wire(canvas, foot + 20, foot + 56)
        (middle,) = series(canvas, top + 56, foot + 56, elements.Capacitor(), length=32)
        canvas.text(middle + 14, capacitor, 10, "start", fill=FAINT)
        if "µ" in capacitor:  # an electrolytic
            canvas.text(middle - 8 - 10j, "+", 10, fill=FAINT)


def _pin_name(each: Wire) -> str:
    return printable(f"{each.pin.name} ({each.pin.package_pin})")


def _pin(canvas: Canvas, each: Wire, at: complex) -> complex:
    """A pin on the board's edge."""
    canvas.text(at - 10, _pin_name(each), 12, "end", kind="pin")
    if each.pin.label:
        canvas.text(at - 10 + 13j, each.pin.label, 10, "end", kind="marking", fill=FAINT)
    canvas.box(at - 4 - 4j, 8 + 8j, fill=BLUE, stroke="none")
    return at


def _driver(canvas: Canvas, at: complex, gate: elements.Element, name: str) -> complex:
    """One gate of a buffer chip, on the wire from `at`. Returns its output."""
    wire(canvas, at, at + 50)
    anchors = symbol(canvas, gate, at + 50, 28, PANEL)
    if name:
        canvas.text(at + 12 - 23j, name, 10, "start", fill=FAINT)
    return anchors["out"]
