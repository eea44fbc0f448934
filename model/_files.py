"""Writing files: atomically, and over no export that was edited; and a private folder for caches.

A generated file that stands alone carries its checksum in a last comment. A folder lists those of
its files in a record, since a bitstream or a table has no comments. Either way, the checksum
travels with the output to another folder or machine.
"""

import atexit
import os
import shutil
import stat
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

from ._errors import InputError
from ._text import printable

_OWNER_ONLY = 0o700


def write_file(path: str | os.PathLike[str], content: str | bytes) -> Path:
    """Replace the file at `path` in one step, so that a failure leaves the old one whole.

    The new file keeps the old one's mode and, where that is allowed, its owner. A symbolic link
    is followed. A pipe or a device is written to, and its reader may leave early.
    """
    return write_files({Path(path): content})[0]


def write_files(contents: Mapping[Path, str | bytes]) -> tuple[Path, ...]:
    """`write_file` for files that belong together. None is replaced until all have been drafted."""
    with ExitStack() as cleanup:
        drafts = {}
        for path, content in contents.items():
            data = content.encode() if isinstance(content, str) else content
            with _blaming(path):
                old = _status(path)
                if old is None or stat.S_ISREG(old.st_mode):
                    drafts[path] = cleanup.enter_context(_draft(path.resolve(), data, old))
                else:
                    with suppress(BrokenPipeError):
                        path.write_bytes(data)
        for path, draft in drafts.items():
            with _blaming(path):
                draft.replace(path.resolve())
    return tuple(contents)


def is_same_file(first: Path, second: Path) -> bool:
    """Whether both paths lead to one regular file."""
    with suppress(OSError):  # either may be no file, or too long to be one
        return first.is_file() and first.samefile(second)
    return False


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """Make an OSError name the path. It would name the draft, or no file at all."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def _status(path: Path) -> os.stat_result | None:
    """None if there is no such file. A loop of links is an OSError."""
    try:
        return path.stat()
    except FileNotFoundError:
        return None


@contextmanager
def _draft(target: Path, data: bytes, old: os.stat_result | None) -> Iterator[Path]:
    """A file that is ready to take the target's place, on the same file system."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".lights-out-") as folder:
        draft = Path(folder, target.name)
        draft.write_bytes(data)
        if old is not None:
            if os.name == "posix":
                with suppress(OSError):  # only root may give a file away
                    os.chown(draft, old.st_uid, old.st_gid)
            with suppress(OSError):  # a file system such as FAT has no modes
                draft.chmod(stat.S_IMODE(old.st_mode))
        yield draft


@cache
def spare_cache() -> Path:
    """A place for compiled code where neither the install nor the home folder can be written.

    It is a private folder in the temporary directory, which later runs find again. What it holds
    will be run. So if someone else could have written there, this is a new folder instead, which
    lasts only as long as the process.
    """
    if os.name != "posix":  # there the temporary directory is the user's own
        return Path(tempfile.gettempdir(), "lights-out-cache")
    folder = Path(tempfile.gettempdir(), f"lights-out-cache-{os.getuid()}")
    try:
        folder.mkdir(_OWNER_ONLY)
    except FileExistsError:
        found = folder.lstat()
        if (found.st_uid, found.st_mode) != (os.getuid(), stat.S_IFDIR | _OWNER_ONLY):
            folder = Path(tempfile.mkdtemp(prefix="lights-out-cache-"))
            atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


RECORD = ".lights-out-checksums"
_COMMENTS = {
    ".v": "// {}",
    ".sv": "// {}",
    ".il": "# {}",
    ".cir": "* {}",
    ".html": "<!-- {} -->",
    ".htm": "<!-- {} -->",
    ".circ": "<!-- {} -->",
}


def export_file(path: str | os.PathLike[str], text: str, *, force: bool = False) -> Path:
    """Write one generated file. One whose format has no comments is recorded in its folder.

    Returns:
        The path.

    Raises:
        InputError: The file holds something that would be lost, and `force` is not set.
    """
    path = Path(path)
    comment = _COMMENTS.get(path.suffix.lower())
    if comment is None:
        if path.exists() and not path.is_file():  # a pipe or a device has nothing to lose
            return write_file(path, text)
        target = path.resolve() if path.is_symlink() else path
        export_files(target.parent, {target.name: text}, force=force)
        return path

    def sealed(body: bytes) -> bytes:
        return body + f"{comment.format(f'lights-out checksum: {_checksum(body)}')}\n".encode()

    data, old = text.removesuffix("\n").encode() + b"\n", _plain(_content(path))
    old_body = old[: old.rfind(b"\n", 0, -1) + 1]
    if not force and old not in (b"", _plain(data), sealed(old_body)):
        raise _would_be_lost([path])
    return write_file(path, sealed(data))


def export_files(
    folder: str | os.PathLike[str], files: Mapping[str, str | bytes], *, force: bool = False
) -> tuple[Path, ...]:
    """Write generated files, named from their folder as in `test/tb.v`: all of them, or none.

    Returns:
        Their paths, in the order given.

    Raises:
        InputError: One of them holds something that would be lost, and `force` is not set.
    """
    if not force:
        check_replaceable(folder, files)
    written = write_files({Path(folder, name): content for name, content in files.items()})
    known = _recorded(folder)
    entries = [_entry(name, content) for name, content in files.items()]
    # The record is only added to, so that exports which share a folder may run at the same time.
    with Path(folder, RECORD).open("ab") as record:
        record.write(b"".join(entry + b"\n" for entry in entries if entry not in known))
    return written


def check_replaceable(folder: str | os.PathLike[str], files: Mapping[str, str | bytes]) -> None:
    """Raise the InputError of `export_files` for these files, and write nothing."""
    known = _recorded(folder) | {_entry(name, content) for name, content in files.items()}
    lost = [
        Path(folder, name)
        for name in files
        if (old := _content(Path(folder, name))) and _entry(name, old) not in known
    ]
    if lost:
        raise _would_be_lost(lost)


def _would_be_lost(paths: list[Path]) -> InputError:
    names = ", ".join(map(printable, paths))
    was, it = ("was", "it") if len(paths) == 1 else ("were", "them")
    return InputError(
        f"{names} {was} edited, or not written by this version of lights-out, so nothing was "
        f"written. Move {it} away, name another output, or replace {it} with --force"
    )


def _recorded(folder: str | os.PathLike[str]) -> set[bytes]:
    return set(_content(Path(folder, RECORD)).splitlines())


def _entry(name: str, content: str | bytes) -> bytes:
    data = content.encode() if isinstance(content, str) else content
    return os.fsencode(f"{_checksum(data)}  {printable(name)}")


def _checksum(data: bytes) -> str:
    import hashlib  # loads OpenSSL, which a command that writes no file can do without

    return hashlib.sha256(_plain(data)).hexdigest()[:32]


def _plain(data: bytes) -> bytes:
    """Git may change a file's line endings as it checks it out, which is no edit."""
    return data.replace(b"\r\n", b"\n")


def _content(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""
