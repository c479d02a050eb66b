"""Writing a file whole or not at all."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import IO

from warroom.core.diagnostics import Diagnostic
from warroom.core.errors import WarroomError


def _pour(chunks: Iterable[str | bytes], file: IO[bytes], packed: bool) -> None:
    encoded = (c.encode("utf-8", "replace") if isinstance(c, str) else c for c in chunks)
    if not packed:
        file.writelines(encoded)
        return
    import gzip

    with gzip.GzipFile("", "wb", fileobj=file, mtime=0) as packer:
        packer.writelines(encoded)


def _replace(target: Path, chunks: Iterable[str | bytes], packed: bool) -> None:
    draft = target.with_name(f".warroom-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            _pour(chunks, file, packed)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def save(name: str, chunks: Iterable[str | bytes]) -> None:
    """Write text as UTF-8, through gzip if the name ends in `.gz`. A failure keeps what was."""
    path, packed = Path(name), name.lower().endswith(".gz")
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe must be written to, never replaced.
            with path.open("wb") as file:
                _pour(chunks, file, packed)
        else:
            _replace(Path(os.path.realpath(path)), chunks, packed)
    except BrokenPipeError:
        raise
    except OSError as error:
        message = f"cannot write the file: {error.strerror or error}"
        raise WarroomError(Diagnostic("WR011", message, file=name)) from error
