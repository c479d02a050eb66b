"""Writing a command's result to standard output or to a file."""

import json
import os
import sys
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import ExitStack
from typing import Any, TypeAlias

from warroom.canvas.canvas import Canvas
from warroom.cli import console
from warroom.cli.overwriting import require_replaceable
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.inputs.decoding import DOS_ENCODINGS, decode
from warroom.text.characters import printable
from warroom.text.lines import visible_lines
from warroom.text.words import series

Chunks: TypeAlias = Iterable[str | bytes]


def is_stdout(path: str | None) -> bool:
    """True if `-o` was left out, or was given as `-`."""
    return path is None or path == "-"


def choose_format(path: str | None, asked: str | None, known: Sequence[str]) -> str:
    """The format that was asked for, or else the one that the file's extension stands for."""
    extensions = {".txt" if name == "text" else f".{name}": name for name in known}
    _, extension = os.path.splitext((path or "").lower().removesuffix(".gz"))
    if extension and extension not in extensions:
        message = f"cannot write a {extension} file"
        remedy = f"end the name with {series(extensions, 'or')}"
        raise WarroomError(Diagnostic(codes.UNWRITABLE_OUTPUT, message, remedy, file=path))
    return asked or extensions.get(extension, "text")


def _protected(chunks: Chunks, path: str, loses_nothing: bool) -> Chunks:
    """Yield the chunks, and then fail if they may not replace the file at the path.

    The check comes last, because inputs are still being read while the chunks are made.
    """
    yield from chunks
    require_replaceable(path, loses_nothing)


def _print_chunk(chunk: str | bytes) -> None:
    if isinstance(chunk, bytes) and sys.stdout.isatty():
        # A file's own bytes may hold codes that would control the terminal.
        lines = visible_lines(decode(chunk, DOS_ENCODINGS))
        chunk = "\n".join(printable(line) for line in lines)
    try:
        if isinstance(chunk, bytes):
            sys.stdout.buffer.write(chunk)
        else:
            encoding = sys.stdout.encoding or "utf-8"
            sys.stdout.write(chunk.encode(encoding, "replace").decode(encoding))
        sys.stdout.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        console.discard(sys.stdout)
        message = f"cannot write the output: {error.strerror}"
        raise WarroomError(Diagnostic(codes.UNWRITABLE_OUTPUT, message)) from error


def _print(chunks: Chunks) -> None:
    if sys.stdout is None:
        message = "standard output is closed"
        raise WarroomError(Diagnostic(codes.UNWRITABLE_OUTPUT, message, "give a file with -o"))
    for chunk in chunks:
        console.current_state().progress.clear()
        _print_chunk(chunk)


def write_all(
    contents: Mapping[str | None, Chunks],
    replaceable: Collection[str] = (),
    is_report: bool = False,
) -> None:
    """Write to each path, which may be standard output. If one of them fails, no file is written.

    An input is refused unless its path is among the `replaceable`. A reader such as `head` may
    stop early, unless what is printed `is_report` of a change to the files.
    """
    files = {}
    printed = []
    for path, chunks in contents.items():
        # Saving to /dev/stdout would replace a file to which the shell is only appending.
        if path is None or path in ("-", "/dev/stdout"):
            printed.append(chunks)
        else:
            files[path] = _protected(chunks, path, path in replaceable)

    closed_pipe = None
    with ExitStack() as drafts:
        if files:
            from warroom.outputs.saving import saving

            drafts.enter_context(saving(files))
        try:
            for chunks in printed:
                _print(chunks)
        except BrokenPipeError as error:
            if is_report:
                console.discard(sys.stdout)
                message = "cannot write the report: its reader has stopped, so nothing is saved"
                raise WarroomError(Diagnostic(codes.UNWRITABLE_OUTPUT, message)) from error
            closed_pipe = error
    if closed_pipe:
        raise closed_pipe


def write(chunks: Chunks, is_report: bool = False) -> None:
    """Write to standard output."""
    write_all({None: chunks}, is_report=is_report)


def write_copies(
    chunks: Chunks, paths: Sequence[str | None], replaceable: Collection[str] = ()
) -> None:
    """Write the same content to each of these paths."""
    if len(paths) > 1:
        # With one path the chunks are streamed, but a stream can be used only once.
        chunks = list(chunks)
    write_all(dict.fromkeys(paths, chunks), replaceable)


def _wants_colour(color: str, path: str | None) -> bool:
    if color != "auto":
        return color == "always"
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    return is_stdout(path) and sys.stdout is not None and sys.stdout.isatty()


def canvas_text(canvas: Canvas, color: str, path: str | None = None) -> str:
    """The text of a canvas. It is coloured if `--color` says so, or if it goes to a terminal."""
    if _wants_colour(color, path):
        from warroom.outputs.ansi import coloured

        return coloured(canvas) + "\n"
    return f"{canvas}\n"


def json_text(value: Any, depth: int = 2, indent: str = "") -> str:
    """JSON that people can read too: the outer `depth` levels have one entry a line."""
    if depth == 0 or not isinstance(value, dict | list):
        return json.dumps(value)
    if all(type(item) is int for item in value):
        # A list of numbers, or nothing at all, fits on one line.
        return json.dumps(value)

    inner = indent + "  "
    if isinstance(value, dict):
        opening, closing = "{", "}"
        entries = [
            f"{json.dumps(key)}: {json_text(item, depth - 1, inner)}" for key, item in value.items()
        ]
    else:
        opening, closing = "[", "]"
        entries = [json_text(item, depth - 1, inner) for item in value]
    body = ",\n".join(inner + entry for entry in entries)
    return f"{opening}\n{body}\n{indent}{closing}"
