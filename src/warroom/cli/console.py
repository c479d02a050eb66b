"""Where results and diagnostics go, and the exit code that follows from them."""

import json
import os
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar

import click

from warroom.core.canvas import Canvas
from warroom.core.decoding import file_text, visible_lines
from warroom.core.diagnostics import Diagnostic
from warroom.core.errors import WarroomError
from warroom.core.words import count, printable, series

_T = TypeVar("_T")
Chunks: TypeAlias = Iterable[str | bytes]


@dataclass
class Status:
    """The exit code so far, the files that were read, and any line of progress that is shown."""

    code: int = 0
    inputs: list[str] = field(default_factory=list)
    parts: list[str] = field(default_factory=list)
    progress: str = ""


def status() -> Status:
    return click.get_current_context().ensure_object(Status)


def exit_with_at_least(code: int) -> None:
    status().code = max(status().code, code)


def show_progress(text: str = "") -> None:
    """One line on a terminal, which the next one or any other output replaces."""
    shown = status().progress
    if (text or shown) and sys.stderr.isatty():
        print(f"\r{' ' * len(shown)}\r{text}", end="", file=sys.stderr, flush=True)
        status().progress = text


def counted(items: Iterable[_T], noun: str) -> Iterator[_T]:
    """Once a run has taken a second, show how far it is."""
    start = time.monotonic()
    due = start + 1
    for number, item in enumerate(items, 1):
        if (now := time.monotonic()) > due:
            show_progress(f"{count(number, noun)} in {now - start:.0f} s")
            due = now + 0.2
        yield item
    show_progress()


def report(diagnostics: Iterable[Diagnostic]) -> None:
    for diagnostic in diagnostics:
        show_progress()
        exit_with_at_least(int(diagnostic.severity == "error"))
        print(diagnostic, file=sys.stderr)


def format_for(output: str | None, asked: str | None, known: Sequence[str]) -> str:
    """The format that was asked for, or else the one that the output's ending stands for."""
    endings = {".txt" if name == "text" else f".{name}": name for name in known}
    ending = os.path.splitext((output or "").lower().removesuffix(".gz"))[1]  # noqa: PTH122
    if ending and ending not in endings:
        message = f"cannot write a {ending} file"
        remedy = f"end the name with {series(endings, 'or')}"
        raise WarroomError(Diagnostic("WR011", message, remedy, file=output))
    return asked or endings.get(ending, "text")


def _unless_it_loses_input(chunks: Chunks, output: str, is_whole: bool) -> Chunks:
    yield from chunks
    exists = os.path.exists
    is_lossy = status().code or not is_whole
    # A file that is one part of a record is never replaced by the whole.
    at_risk = [*status().parts, *(status().inputs if is_lossy else ())]
    inputs = filter(exists, at_risk) if exists(output) else ()
    if any(os.path.samefile(name, output) for name in inputs):  # noqa: PTH121
        message = "this file is an input, and writing over it would lose some of what it holds"
        raise WarroomError(Diagnostic("WR011", message, "write to another name", file=output))


def write(chunks: Chunks, output: str | None = None, is_whole: bool = False) -> None:
    """Write to standard output, or to a file, all or nothing.

    An input is replaced only by what `is_whole`: all that was read from it.
    """
    if output not in (None, "-"):
        from warroom.core.saving import save

        save(output, _unless_it_loses_input(chunks, output, is_whole))
        return
    if sys.stdout is None:
        raise WarroomError(Diagnostic("WR011", "standard output is closed", "give a file with -o"))
    encoding = sys.stdout.encoding or "utf-8"
    for chunk in chunks:
        show_progress()
        if isinstance(chunk, bytes) and sys.stdout.isatty():
            # A file's own bytes may hold codes that would command the terminal.
            chunk = "\n".join(map(printable, visible_lines(file_text(chunk))))
        try:
            if isinstance(chunk, bytes):
                sys.stdout.buffer.write(chunk)
            else:
                sys.stdout.write(chunk.encode(encoding, "replace").decode(encoding))
            sys.stdout.flush()
        except BrokenPipeError:
            raise
        except OSError as error:
            message = f"cannot write the output: {error.strerror}"
            raise WarroomError(Diagnostic("WR011", message)) from error


def rendered(canvas: Canvas, color: str, output: str | None = None) -> str:
    """The canvas's text, in colour if that is asked for or it is going to a terminal."""
    on_terminal = output in (None, "-") and sys.stdout is not None and sys.stdout.isatty()
    on_terminal = on_terminal and os.environ.get("TERM") != "dumb"
    if color == "always" or (color == "auto" and on_terminal and not os.environ.get("NO_COLOR")):
        from warroom.outputs.ansi import coloured

        return coloured(canvas) + "\n"
    return f"{canvas}\n"


def as_json(value: Any, depth: int = 2, indent: str = "") -> str:
    """JSON for people too: the outer levels have an entry a line."""
    if not depth or not isinstance(value, dict | list) or all(type(v) is int for v in value):
        return json.dumps(value)
    inner = indent + "  "
    if isinstance(value, dict):
        entries = [f"{json.dumps(key)}: {as_json(v, depth - 1, inner)}" for key, v in value.items()]
    else:
        entries = [as_json(item, depth - 1, inner) for item in value]
    opening, closing = "{}" if isinstance(value, dict) else "[]"
    return f"{opening}\n{inner}" + f",\n{inner}".join(entries) + f"\n{indent}{closing}"
