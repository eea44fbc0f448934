"""The screen that all the games share: a title, the board, a panel, a message and the keys.

Slow work is kept off the thread that draws it. Textual's own thread workers run side by side and
are waited for at exit, but a console and a ruleset each need one job at a time, and quitting must
not wait for a search. So `Background` is a queue with one thread.
"""

import queue
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, ClassVar, TypeVar

from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.theme import Theme
from textual.widgets import Footer, Static

from ...draw._internal import spoken_name
from ...hdl import ToolError
from ...model import Graph, InputError, Progress, on_progress
from ...model._internal import counted, printable
from ._board_view import BACKGROUND, BoardView, bind, short_name

_Result = TypeVar("_Result")

POLL_SECONDS = 0.02  # between two looks at a board's own controls


class _Cancelled(Exception):
    pass


class Background:
    """A thread that does jobs in order. `deliver` runs a function on the screen's thread.

    There a job's result goes to its `done`, and its exception to `failed`.
    """

    def __init__(
        self,
        deliver: Callable[[Callable[[], None]], object],
        failed: Callable[[Exception], object],
    ) -> None:
        self._deliver, self._failed = deliver, failed
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._cancelled = threading.Event()
        self._began: float | None = None
        self.progress: Progress | None = None
        self.unfinished = 0  # jobs that are neither handed back nor cancelled
        threading.Thread(target=self._serve, daemon=True).start()

    @property
    def seconds(self) -> float:
        """How long the job in hand has taken, or 0 if nobody is waiting for it."""
        began = self._began
        return 0 if began is None or not self.unfinished else time.monotonic() - began

    def submit(self, work: Callable[[], _Result], done: Callable[[_Result], object]) -> None:
        """Add a job."""
        self.unfinished += 1
        self._jobs.put(partial(self._do, work, done, self._cancelled))

    def cancel(self) -> None:
        """Drop every job so far. The one in hand stops when it next reports progress."""
        self._cancelled.set()
        self._cancelled, self.unfinished = threading.Event(), 0

    def stop(self) -> None:
        """Cancel, and let the thread end. This does not wait for it."""
        self.cancel()
        self._jobs.put(None)

    def _serve(self) -> None:
        while job := self._jobs.get():
            job()

    def _do(
        self, work: Callable[[], Any], done: Callable[[Any], object], cancelled: threading.Event
    ) -> None:
        def listen(progress: Progress) -> None:
            if cancelled.is_set() and progress.done is not None:  # a notice is not a safe stop
                raise _Cancelled
            self.progress = progress

        def finish() -> None:
            if not cancelled.is_set():
                self.unfinished -= 1
                handle(outcome)

        if cancelled.is_set():
            return
        self._began, self.progress = time.monotonic(), None
        try:
            with on_progress(listen):
                handle, outcome = done, work()
        except Exception as error:
            handle, outcome = self._failed, error
        self._began = None
        if not cancelled.is_set():
            self._deliver(finish)


_QUIET_SECONDS = 0.25  # a shorter wait is not shown
_MOST_NAMES = 8
_THEME = Theme(
    "lights-out",
    primary="#ffc233",
    accent="#ffc233",
    success="#7ee0a3",
    foreground="#e4e8f0",
    background=BACKGROUND,
    surface="#1b202b",
    panel="#2a3140",
    variables={"scrollbar": "#5b667d", "scrollbar-background": BACKGROUND},
)


class GameApp(App[BaseException]):
    """It exits with None, or with the error that ended the game.

    A game adds the actions `hint`, `undo`, `restart` and `deal`.
    """

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    CSS = """
    #title { height: 1; padding: 0 1; background: $panel; }
    #title, #message, #panel { text-overflow: ellipsis; }
    #title { text-wrap: nowrap; }
    BoardView { width: 1fr; height: 1fr; overflow: auto auto; scrollbar-size: 1 1; }
    #panel { width: 25; height: 1fr; padding: 1 1 0 2; background: $surface; }
    #message { height: 2; padding: 0 1; content-align-vertical: bottom; }
    #message { link-style: bold; link-background: $panel; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("tab", "next_playable(1)"),
        bind("shift+tab", "next_playable(-1)"),
        bind("h,H", "hint", "Hint"),
        bind("u,U", "undo", "Undo"),
        bind("r,R", "restart", "Restart"),
        bind("n,N", "deal", "New deal"),
        bind("q,Q", "quit", "Quit"),
        bind("ctrl+c", "interrupt"),
    ]

    def __init__(self, graph: Graph, board: BoardView, title: str, subtitle: str) -> None:
        super().__init__()
        self.register_theme(_THEME)
        self.theme = _THEME.name
        self.graph, self.board, self.title = graph, board, title
        heading = Content.assemble((title, "bold $primary"), "  ", printable(subtitle))
        self._heading = Static(heading, id="title")
        self._panel, self._message = Static(id="panel"), Static(id="message")
        self._said, self._waited_for = Content(), "Waiting"
        self._threads: list[Background] = []
        self.worker = self.start_thread()

    def compose(self) -> ComposeResult:
        yield self._heading
        yield Horizontal(self.board, self._panel)
        yield self._message
        yield Footer()

    def on_mount(self) -> None:
        self.set_interval(_QUIET_SECONDS, self.show_message)

    def on_unmount(self) -> None:
        for thread in self._threads:
            thread.stop()

    def on_board_view_moved(self) -> None:
        self.redraw()

    def action_interrupt(self) -> None:
        self.exit(KeyboardInterrupt())

    def action_next_playable(self, step: int) -> None:
        cursor, size = self.board.cursor, len(self.graph)
        self.board.point_at(
            min(self.playable(), key=lambda v: (step * (v - cursor) - 1) % size, default=cursor)
        )

    @property
    def is_working(self) -> bool:
        """Whether an answer is still to come from the background."""
        return any(thread.unfinished for thread in self._threads)

    def playable(self) -> Sequence[int]:
        """The vertices that can be played, in order."""
        return range(len(self.graph))

    def describe(self) -> Iterable[Content | str]:
        """The panel's lines."""
        raise NotImplementedError

    def failed(self, error: Exception) -> None:
        """A job in the background raised this."""
        if not isinstance(error, InputError | ToolError | MemoryError):
            raise error
        self.exit(error)

    def start_thread(self) -> Background:
        """A thread for slow work, which ends with the game."""
        self._threads.append(Background(self.call_later, self.failed))
        return self._threads[-1]

    def redraw(self) -> None:
        """Show the game as it now stands."""
        self.board.refresh()
        self._panel.update(Content("\n").join(self.describe()), layout=False)

    def say(self, message: str, style: str = "") -> None:
        """Put a message under the board."""
        self._said = Content.styled(message, style)
        self.show_message()

    def wait_for(self, what: str) -> None:
        """Name what `worker` is doing, in case it takes long enough to need saying."""
        self._waited_for = what

    def name_of(self, vertex: int) -> str:
        """A vertex as the player knows it."""
        return printable(spoken_name(self.graph, vertex))

    def about_cursor(self, verb: str, reach: Sequence[int]) -> Content:
        """The vertex under the cursor, and in words those that it changes: some may be unseen."""
        if self.graph.cells or not reach:
            names = counted(len(reach), "vertex", "vertices")
        else:
            names = ", ".join(short_name(self.graph.vertices[v]) for v in reach[:_MOST_NAMES])
            if len(reach) > _MOST_NAMES:
                names += f" and {len(reach) - _MOST_NAMES:,} more"
        return Content.assemble((self.name_of(self.board.cursor), "bold"), f"\n{verb} {names}")

    def message(self) -> Content:
        """What was last said, or else what is keeping the player waiting."""
        if (seconds := self.worker.seconds) <= _QUIET_SECONDS:
            return self._said
        message = Content(f"{self._waited_for}… {seconds:.0f} s")
        if progress := self.worker.progress:
            count = "" if progress.done is None else f": {progress.done:,}"
            message += Content.styled(f"\n{progress.task}{count}", "dim")
        return message

    def show_message(self) -> None:
        """Bring the lines under the board up to date."""
        if (message := self.message()) != self._message.content:
            self._message.update(message, layout=False)


def figure(label: str, value: object) -> Content:
    """A line of the panel."""
    return Content.assemble((f"{label:<8}", "dim"), (str(value), "bold"))


def legend(*entries: tuple[str, str]) -> Content:
    """The panel's key to the characters on the board."""
    lines = (Content.assemble((f"{sign} ", "$primary"), (text, "dim")) for sign, text in entries)
    return Content("\n").join(lines)
