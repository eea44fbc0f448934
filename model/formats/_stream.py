"""The bytes of a file or of standard input, gzipped or not."""

import codecs
import gzip
import os
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from io import BufferedIOBase, BufferedReader, BytesIO
from pathlib import Path
from typing import TypeAlias, cast

from .._errors import InputError, LimitExceeded

FileName: TypeAlias = str | os.PathLike[str]

GZIP = b"\x1f"  # the first byte is enough, and all that a pipe is sure to show
_UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_CHUNK = 1 << 22
_MAX_BYTES = 1_000_000_000
_TOO_LARGE = f"is larger than the limit of {_MAX_BYTES:,} bytes"
_MAX_INFLATION = 200  # edge lists shrink about 4 times, and gzip bombs 1,000 times
_HARMLESS_BYTES = 32_000_000

_check: ContextVar[Callable[[FileName], None] | None] = ContextVar("check", default=None)


@contextmanager
def checking_inputs(check: Callable[[FileName], None]) -> Iterator[None]:
    """Inside, `check` is called with each file before it is opened, and may refuse it."""
    token = _check.set(check)
    try:
        yield
    finally:
        _check.reset(token)


def name_of(file: FileName) -> str:
    """What messages call the file."""
    return "standard input" if file == "-" else Path(file).name or str(file)


@contextmanager
def opened(file: FileName) -> Iterator[BufferedReader]:
    """The file as it is stored. What goes wrong in reading or unpacking it is an InputError."""
    if file == "-" and sys.stdin is None:
        raise InputError("cannot read standard input: it is closed")
    if "\0" in str(file):
        raise InputError(f"cannot read {str(file)!r}: no file has such a name")
    if check := _check.get():
        check(file)
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as stream:
            if isinstance(stream, BytesIO):  # a stand-in for standard input, which cannot peek
                stream = BufferedReader(BytesIO(stream.read()))
            yield cast(BufferedReader, stream)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{name_of(file)} is damaged gzip: {error}") from None
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror or error}") from None


def read_bytes(file: FileName) -> bytes:
    """All that the file holds, if that is within the limit."""
    name = name_of(file)
    with opened(file) as stream:
        if file != "-" and Path(file).stat().st_size > _MAX_BYTES:
            raise LimitExceeded(f"{name} {_TOO_LARGE}")
        data = _drained(stream, name)
        packed = BytesIO(data)
        return _drained(gzip.GzipFile(fileobj=packed), name, packed) if data[:1] == GZIP else data


def read_text(file: FileName, encoding: str | None = None) -> str:
    """All that the file holds, as `decoded` gives it."""
    return decoded(read_bytes(file), name_of(file), encoding)


def decoded(data: bytes, name: str, encoding: str | None, errors: str = "strict") -> str:
    """The text, with line feeds alone. By default it is UTF-8, or UTF-16 with its mark."""
    encoding = encoding or ("UTF-16" if data.startswith(_UTF_16_MARKS) else "UTF-8")
    try:
        text = data.decode(encoding, errors)
    except UnicodeError:
        text = "\0"
    except (LookupError, ValueError):
        raise InputError(f"unknown encoding {encoding!r}: give one such as cp1252") from None
    if "\0" in text and errors == "strict":
        advice = "name its encoding, as in --encoding cp1252, or save it as text or CSV in UTF-8"
        raise InputError(f"{name} is not {encoding} text: {advice}")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _drained(stream: BufferedIOBase, name: str, packed: BytesIO | None = None) -> bytes:
    """All of a stream, which may be unpacking another."""
    data = BytesIO()
    while data.write(stream.read(_CHUNK)):
        if data.tell() > _MAX_BYTES:
            raise LimitExceeded(f"{name} {_TOO_LARGE}")
        if packed and data.tell() > max(_HARMLESS_BYTES, _MAX_INFLATION * packed.tell()):
            cause = f"unpacks to over {_MAX_INFLATION} times its size"
            raise LimitExceeded(f"{name} {cause}: if it really is a graph, gunzip it first")
    return data.getvalue()
