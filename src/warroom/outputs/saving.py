"""Writing files whole or not at all."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError

_ANY_WRITE_PERMISSION = 0o222


def _encode(chunks: Iterable[str | bytes]) -> Iterator[bytes]:
    for chunk in chunks:
        yield chunk.encode("utf-8", "replace") if isinstance(chunk, str) else chunk


def _write(chunks: Iterable[str | bytes], file: IO[bytes], compress: bool) -> None:
    if not compress:
        file.writelines(_encode(chunks))
        return
    import gzip

    # With no name and no time in it, the same content always gives the same file.
    with gzip.GzipFile("", "wb", fileobj=file, mtime=0) as compressed:
        compressed.writelines(_encode(chunks))


def _copy_owner(source: Path, target: Path) -> None:
    """Keep a shared file writable by the same people. Only root can give a file away."""
    if sys.platform != "win32":
        old = source.stat()
        with suppress(OSError):
            os.chown(target, -1, old.st_gid)
            os.chown(target, old.st_uid, -1)


@contextmanager
def _replacing(target: Path, chunks: Iterable[str | bytes], compress: bool) -> Iterator[None]:
    """Write a draft beside the target. It replaces the target if the block ends without error."""
    draft = target.with_name(f".warroom-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            _write(chunks, file, compress)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            _copy_owner(target, draft)
            shutil.copymode(target, draft)
        yield
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def is_write_protected(name: str) -> bool:
    """True if a file exists and may not be written. Renaming another onto it would still work."""
    if not os.path.isfile(name):
        return False
    # The system lets an administrator write anything, so the file's own mode is checked too.
    return not os.access(name, os.W_OK) or not os.stat(name).st_mode & _ANY_WRITE_PERMISSION


@contextmanager
def _saving(name: str, chunks: Iterable[str | bytes]) -> Iterator[None]:
    if is_write_protected(name):
        message = "this file is write-protected"
        remedy = "write to another name, or change the file's permissions"
        raise WarroomError(Diagnostic(codes.UNWRITABLE_OUTPUT, message, remedy, file=name))
    path = Path(name)
    compress = name.lower().endswith(".gz")
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe must be written to, never replaced.
            with path.open("wb") as file:
                _write(chunks, file, compress)
            yield
        else:
            with _replacing(Path(os.path.realpath(path)), chunks, compress):
                yield
    except BrokenPipeError:
        raise
    except OSError as error:
        message = f"cannot write the file: {error.strerror or error}"
        raise WarroomError(Diagnostic(codes.UNWRITABLE_OUTPUT, message, file=name)) from error


@contextmanager
def saving(contents: Mapping[str, Iterable[str | bytes]]) -> Iterator[None]:
    """Write each named file, with text as UTF-8, and through gzip if the name ends in `.gz`.

    No file is created or replaced until all of them have been written in full, and the block has
    ended without error.
    """
    with ExitStack() as drafts:
        for name, chunks in contents.items():
            drafts.enter_context(_saving(name, chunks))
        yield


def save(contents: Mapping[str, Iterable[str | bytes]]) -> None:
    """Write each named file, all whole or none at all."""
    with saving(contents):
        pass
