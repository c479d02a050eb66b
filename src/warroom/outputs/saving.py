"""Writing a file whole or not at all."""

import os
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError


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


def _replace_file(target: Path, chunks: Iterable[str | bytes], compress: bool) -> None:
    draft = target.with_name(f".warroom-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            _write(chunks, file, compress)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def save(name: str, chunks: Iterable[str | bytes]) -> None:
    """Write a file, with text as UTF-8, and through gzip if the name ends in `.gz`.

    If anything fails, a file that was there already is left as it was.
    """
    path = Path(name)
    compress = name.lower().endswith(".gz")
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe must be written to, never replaced.
            with path.open("wb") as file:
                _write(chunks, file, compress)
        else:
            _replace_file(Path(os.path.realpath(path)), chunks, compress)
    except BrokenPipeError:
        raise
    except OSError as error:
        message = f"cannot write the file: {error.strerror or error}"
        raise WarroomError(Diagnostic(codes.UNWRITABLE_OUTPUT, message, file=name)) from error
