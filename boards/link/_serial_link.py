"""A serial line to a board: the device, the handshake, and one answer to each request.

A console and a duel frame their lines alike. Each has its own link, which says what they mean.
"""

import errno
import itertools
import os
import re
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, ClassVar, Protocol, Self

import serial

from ...hdl import ToolError
from ...hdl._internal import VERSION
from ...model import InputError
from ...model._internal import printable

NUMBER = "(0|[1-9a-f][0-9a-f]*)"  # hexadecimal, with no leading zero
IDENTITY = f"I {NUMBER} {NUMBER} {NUMBER} {NUMBER}"
_LATE_LINES = 8  # still read after the timeout, from a port that is slow but not silent
_LINE_MARGIN = 200  # characters, beyond those of the lamps
_POLL_SECONDS = 0.02  # how long a read waits for a byte
_WRITE_SECONDS = 3
_MAX_BAUD = 12_000_000  # the fastest USB serial bridges

_MISSING = (
    "there is no such device; plug the board in, "
    "and list the ports with `python -m serial.tools.list_ports`"
)
_BUSY = "another program has it open; close that first"
_CAUSES = {
    errno.ENOENT: _MISSING,
    errno.EACCES: "permission denied; on Linux, join the device's group, often `dialout`",
    errno.EAGAIN: _BUSY,
    errno.EBUSY: _BUSY,
}
# On Windows, pyserial sets no errno and only quotes the error. There, a busy port denies access.
_QUOTED_CAUSES = {": FileNotFoundError(": _MISSING, ": PermissionError(": _BUSY}


def open_device(device: str, baud: int) -> serial.Serial:
    """The device, for this program alone."""
    if not 0 < baud <= _MAX_BAUD:
        raise InputError(f"the baud rate must be from 1 to {_MAX_BAUD:,}, not {baud}")
    try:
        return serial.Serial(
            device, baud, timeout=_POLL_SECONDS, write_timeout=_WRITE_SECONDS, exclusive=True
        )
    except ValueError as error:  # its driver refuses a setting
        cause = f"it cannot be set to {baud} baud ({error})"
    except OSError as error:
        cause = _cause_of(error)
    raise ToolError(f"cannot open {printable(device)}: {cause}")


def _cause_of(error: OSError) -> str:
    if error.errno in _CAUSES:
        return _CAUSES[error.errno]
    quoted = (cause for name, cause in _QUOTED_CAUSES.items() if name in str(error))
    return next(quoted, f"it is no serial port ({error})")


class Port(Protocol):
    """Bytes to and from a console. `read` gives none if none came for now."""

    def write(self, data: bytes, /) -> object: ...

    def read(self, size: int, /) -> bytes: ...


class SerialLink(ABC):
    """Requests and answers, each a line. `row_length` is the most digits that a board's state has.

    A subclass sets its own attributes first, since opening the link checks the board's identity.
    """

    _answers: ClassVar[re.Pattern[str]]  # the lines that may answer a request

    def __init__(
        self,
        port: str | os.PathLike[str] | Port,
        timeout: float,
        baud: int,
        on_update: Callable[[Any], object] | None,
        row_length: int,
    ) -> None:
        if not timeout > 0:
            raise InputError(f"the timeout must be above 0 seconds, not {timeout}")
        self.on_update = on_update
        self._timeout, self._longest = timeout, row_length + _LINE_MARGIN
        self._unfinished = ""  # the part of a line that has come so far
        self._in_step = False  # whether the next answer is known to be for the next request
        with ExitStack() as stack:
            if isinstance(port, str | os.PathLike):
                self._name = f"the board on {printable(os.fspath(port))}"
                self._port: Port = stack.enter_context(open_device(os.fspath(port), baud))
            else:
                self._name, self._port = "the console", port
            self._greet()
            self._opened = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the device, if the link opened one."""
        self._opened.close()

    def ask(self, line: str) -> str:
        """Send one line, and return the answer as it came, without its ending.

        Raises:
            InputError: That is not one line of ASCII text.
            ToolError: The link is faulty.
        """
        if not line or not line.isascii() or "\r" in line or "\n" in line:
            raise InputError(f"{line!r} is not one line of ASCII text")
        if not self._in_step:  # after a failure, the answer to an earlier line may yet come
            self._greet()
        self._in_step = False
        heard = self._exchange(line)
        while (answer := next(heard)).startswith("U"):
            self._update(answer)
        if not self._answers.fullmatch(answer):
            raise self._garbled(answer, f"an answer to {line!r}")
        self._in_step = True
        return answer

    def poll(self) -> None:
        """Pass the updates that have arrived to `on_update`.

        Raises:
            ToolError: The link is faulty.
        """
        if not self._in_step:
            self._greet()
        deadline = time.monotonic() + self._timeout
        while time.monotonic() < deadline and (line := self._next_line()) is not None:
            self._update(line)

    def _greet(self) -> None:
        """Get in step with a console that may be half way through a line, in either direction."""
        # No good line ends in "!", so this discards what was left there instead of carrying it out.
        heard = self._exchange("!")
        while not next(heard).endswith("E"):
            pass
        heard = self._exchange("i")
        while (line := next(heard)) == "E" or line.startswith("U "):
            pass
        self._check_identity(line)
        self._in_step = True

    def _check_identity(self, line: str) -> None:
        version = re.match(f"I {NUMBER} ", line)
        if version and int(version[1], 16) != VERSION:
            raise ToolError(
                f"{self._name} speaks version {int(version[1], 16)} of the protocol, "
                f"not {VERSION}: flash it again"
            )
        if not (fields := re.fullmatch(IDENTITY, line)):
            raise self._garbled(line, "its identity")
        self._recognise(line, count=int(fields[2], 16), colors=int(fields[3], 16))

    @abstractmethod
    def _recognise(self, line: str, *, count: int, colors: int) -> None:
        """Raise InputError unless the board holds the right game. A duel has 0 colours."""

    @abstractmethod
    def _status(self, line: str, letter: str = "S") -> object:
        """How the game stands, by a line that must begin with this letter."""

    def _update(self, line: str) -> None:
        status = self._status(line, letter="U")
        if self.on_update:
            self.on_update(status)

    def _exchange(self, request: str) -> Iterator[str]:
        """Send a line, and yield those that come until the time is up."""
        with self._connected():
            self._port.write(f"{request}\n".encode())
        deadline, heard = time.monotonic() + self._timeout, ""
        for turn in itertools.count():
            if (line := self._next_line()) is not None:
                yield line
                heard = heard if line.startswith("U ") else line
            if time.monotonic() > deadline and (line is None or turn > _LATE_LINES):
                break
        if heard := heard or self._unfinished:
            raise self._garbled(heard, f"an answer to {request!r}")
        raise ToolError(
            f"{self._name} did not answer in {self._timeout:g} s: "
            "check that this is its serial port, and that it has been flashed"
        )

    def _next_line(self) -> str | None:
        """The next line, cut short if it is too long, or None if the port falls quiet first."""
        while not self._unfinished.endswith("\n") and len(self._unfinished) < self._longest:
            with self._connected():
                byte = self._port.read(1)
            if not byte:
                return None
            self._unfinished += byte.decode("latin-1")
        line, self._unfinished = self._unfinished, ""
        return line.removesuffix("\r\n")

    def _garbled(self, line: str, expected: str) -> ToolError:
        shown = ascii(line[:60]) + ("..." if len(line) > 60 else "")
        return ToolError(
            f"garbled line: {self._name} sent {shown} instead of {expected}. "
            "Check the cable and the baud rate, and that no other program has the port open"
        )

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:  # as pyserial's errors are
            raise ToolError(
                f"the link to {self._name} dropped ({error}): check the cable"
            ) from None
