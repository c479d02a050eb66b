"""Finds the regular expressions in warroom whose time grows faster than the text.

Each pattern is collected from the source, with the way in which it is called. It is timed on texts
that repeat one or two of its own pieces, at two sizes. Linear time grows as the size does.

Usage: python benchmarks/patterns.py [PART_OF_A_MODULE_NAME]
"""

import ast
import re
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from itertools import product
from pathlib import Path
from re import _parser
from typing import Any, NamedTuple

from measuring import PACKAGE

SMALL = 1500
GROWTH = 8
# Halfway between linear and quadratic growth.
WORST_RATIO = GROWTH**1.5
# On the small text, a linear pattern takes less than this.
SUSPICIOUS_SECONDS = 0.001
GIVE_UP_SECONDS = 1
ANCHORED = {"match", "fullmatch"}
METHODS = ANCHORED | {"search", "finditer", "findall", "sub", "subn", "split"}
COMMON_PIECES = [" ", "\n", "a", "A", "1", "a ", "A ", "1 ", "a\n", " \n", "a,", "-", "."]
CATEGORIES = {"CATEGORY_DIGIT": "1", "CATEGORY_SPACE": " ", "CATEGORY_NOT_WORD": "-"}


class Use(NamedTuple):
    """A pattern, where it is, and the method with which it is called."""

    place: str
    pattern: re.Pattern[Any]
    method: str


def methods_used(name: str, source: str) -> set[str]:
    """How a named pattern is called. If that cannot be seen, it is assumed to be searched for."""
    found = re.findall(rf"\b{name}\)?\.(\w+)|\bre\.(\w+)\({name}\b", source)
    return {one or other for one, other in found} & METHODS or {"search"}


def patterns_in(value: object, depth: int = 0) -> Iterator[re.Pattern[Any]]:
    """The patterns in a constant, which may be a table of them."""
    if isinstance(value, re.Pattern):
        yield value
    elif isinstance(value, str | bytes) and re.search(r"\\[sSwWd]|\(\?|[].][*+]", str(value)):
        with suppress(re.error):
            yield re.compile(value)
    elif isinstance(value, tuple | list | dict) and depth < 3:
        for item in value.items() if isinstance(value, dict) else value:
            yield from patterns_in(item, depth + 1)


def pattern_of(call: ast.Call, constants: dict[str, Any]) -> re.Pattern[Any]:
    """The pattern in a call such as `re.sub(...)`. Raises NameError if it is not a constant."""
    pattern, *others = (ast.unparse(one) for one in (*call.args, *call.keywords))
    flags = [one for one in others if re.match(r"(flags=)?re\.[A-Z]", one)]
    return eval(f"re.compile({', '.join([pattern, *flags])})", constants)


def methods_of_compiled(call: ast.Call, source: str, all_source: str) -> set[str]:
    """How the result of `re.compile` is called, whether at once or by the name that it is given."""
    lines = source.splitlines()
    if at_once := re.match(r"\.(\w+)", lines[call.end_lineno - 1][call.end_col_offset :]):
        return {at_once[1]}
    named = re.search(r"(\w+) ?= ?$", lines[call.lineno - 1][: call.col_offset])
    if named is None:
        return {"search"}
    name = named[1]
    is_public = name.isupper() and not name.startswith("_")
    is_argument = "=re" in lines[call.lineno - 1]
    return methods_used(name, all_source if is_public or is_argument else source)


def collect(path: Path, all_source: str) -> Iterator[Use | str]:
    """Each pattern of a module, or the place of one that is put together only when it is used."""
    module = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
    source = path.read_text("utf-8")
    constants = vars(import_module(module.removesuffix(".__init__")))
    seen = []
    for node in ast.walk(ast.parse(source)):
        function = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
        package, _, method = function.partition(".")
        if package != "re" or method not in {*METHODS, "compile"}:
            continue
        place = f"{path.relative_to(PACKAGE)}:{node.lineno}"
        try:
            pattern = pattern_of(node, constants)
        except NameError:
            yield place
            continue
        seen.append(str(pattern.pattern))
        methods = methods_of_compiled(node, source, all_source) if method == "compile" else {method}
        yield from (Use(place, pattern, one) for one in methods)

    # Tables of patterns, and the parts from which patterns are put together
    for name in re.findall(r"(?m)^([A-Z_]+)\b.* = ", source):
        for pattern in patterns_in(constants[name]):
            if not any(str(pattern.pattern) in one for one in seen):
                for method in methods_used(name, source):
                    yield Use(f"{path.relative_to(PACKAGE)} {name}", pattern, method)


def examples(parsed: Any, found: set[str], before: str = "") -> str:
    """A text that a parsed pattern matches. Adds its beginnings and its repeats to `found`."""
    text = ""
    for operator, argument in parsed:
        kind = str(operator)
        if kind == "LITERAL":
            text += chr(argument)
        elif kind == "RANGE":
            text += chr(argument[0])
        elif kind == "CATEGORY":
            text += CATEGORIES.get(str(argument), "a")
        elif kind == "IN":
            text += examples(argument[:1], found)
        elif kind in ("ANY", "NOT_LITERAL", "NEGATE"):
            text += "a"
        elif kind == "SUBPATTERN":
            text += examples(argument[-1], found, before + text)
        elif kind == "BRANCH":
            branches = [examples(one, found, before + text) for one in argument[1][:8]]
            text += branches[0]
        elif kind.endswith("REPEAT"):
            least, most, inner = argument
            piece = examples(inner, found, before + text)
            if most > SMALL:
                found.update([before + text, piece, before + text + piece])
            text += piece * max(least, 1)
    return text


def seconds(use: Use, start: str, piece: str, size: int) -> float:
    """The CPU time for a text that repeats a piece, and ends with what few patterns expect."""
    text: Any = start + piece * (size // len(piece)) + "\x01(\x01"
    if isinstance(use.pattern.pattern, bytes):
        text = text.encode()
    call = getattr(use.pattern, use.method if use.method in {*ANCHORED, "search"} else "findall")
    signal.setitimer(signal.ITIMER_VIRTUAL, GIVE_UP_SECONDS)
    began = time.thread_time()
    try:
        call(text)
    except TimeoutError:
        return float("inf")
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return time.thread_time() - began


def slow_text(use: Use) -> str | None:
    """A description of a text on which a pattern is not linear, if there is one."""
    found: set[str] = set()
    examples(_parser.parse(use.pattern.pattern, use.pattern.flags), found)
    if not found:
        # Every repeat in the pattern is bounded.
        return None
    starts = sorted({"", *found})
    pieces = sorted({*COMMON_PIECES, *found} - {""})
    for start, piece in product(starts, pieces):
        small = seconds(use, start, piece, SMALL)
        if small > SUSPICIOUS_SECONDS:
            large = seconds(use, start, piece, SMALL * GROWTH)
            if large >= WORST_RATIO * small:
                return f"{start!r} + {piece!r} * n"
    return None


def give_up(*_: object) -> None:
    raise TimeoutError


def main() -> None:
    signal.signal(signal.SIGVTALRM, give_up)
    wanted = "".join(sys.argv[1:])
    sources = {path: path.read_text("utf-8") for path in PACKAGE.rglob("*.py")}
    all_source = "\n".join(sources.values())
    timed = slow = 0
    for path, source in sorted(sources.items()):
        if wanted not in str(path) or not re.search(r"(?m)^\s*import re$", source):
            continue
        for use in collect(path, all_source):
            if isinstance(use, str):
                print(f"not timed  {use}")
                continue
            timed += 1
            if text := slow_text(use):
                slow += 1
                print(f"SLOW  {use.place} {use.method} {use.pattern.pattern[:110]!r}: {text}")
    print(f"{timed} uses of patterns were timed, and {slow} are not linear")


if __name__ == "__main__":
    main()
