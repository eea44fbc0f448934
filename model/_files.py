"""Atomic writes of output files, and a private folder for caches."""

import atexit
import os
import shutil
import stat
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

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
