"""Run many commands on many files with a released warroom and with this one, and compare.

Usage: python scripts/compare_release.py RELEASED_PYTHON PATH... [--pictures]

RELEASED_PYTHON is the interpreter of an environment in which the release is installed. Standard
output, written files and exit statuses must be equal. Diagnostics must have the same codes,
severities and places, but may be worded differently.
"""

import argparse
import difflib
import hashlib
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from click.testing import CliRunner

import warroom
from warroom.cli import main as warroom_command

AS_JSON = ["--format", "json"]
PICTURE = "picture"
COMMANDS = [
    *(["show", "--style", style] for style in ("full", "compact", "glance", "inline", "list")),
    ["show", "--at", "start", "--color", "always"],
    ["show", *AS_JSON],
    ["replay", "--messages"],
    ["diff", "--from", "start"],
    ["diff", "--from", "start", *AS_JSON],
    *(["stats", "--format", format] for format in ("text", "csv", "json")),
    ["check", *AS_JSON],
    *(["convert", "--to", to] for to in ("json", "csv", "dipnet", "ascii-map")),
    *(["convert", "--to", to] for to in ("globalwar-log", "amiga-dump")),
]
PICTURE_COMMANDS = [
    *(["show", "-o", f"{PICTURE}.{kind}"] for kind in ("svg", "png", "ans", "html")),
    ["replay", "-o", f"{PICTURE}.html"],
]
DIAGNOSTIC = re.compile(r"^((?:error|warning)\[\w+\]).*(\n  --> .*)?", re.MULTILINE)


def paths_under(tops: list[str]) -> Iterator[Path]:
    """Every file, and every folder too, since a folder can hold one game."""
    for top in tops:
        path = Path(top).resolve()
        yield from sorted(path.rglob("*")) if path.is_dir() else [path]


def without_wording(check_output: str) -> str:
    report = json.loads(check_output)
    for diagnostic in report["diagnostics"]:
        del diagnostic["message"], diagnostic["help"]
    return json.dumps(report, indent=1)


def run(words: list[str]) -> dict[str, Any]:
    result = CliRunner().invoke(warroom_command, words, catch_exceptions=False)
    output = result.stdout_bytes.decode("latin-1")
    if words[0] == "check" and output:
        output = without_wording(output)
    for written in Path.cwd().glob(f"{PICTURE}.*"):
        output += hashlib.sha256(written.read_bytes()).hexdigest()
        written.unlink()
    diagnostics = ["".join(found) for found in DIAGNOSTIC.findall(result.stderr)]
    return {"status": result.exit_code, "output": output, "diagnostics": "\n".join(diagnostics)}


def every_map(path: Path) -> dict[str, Any]:
    """The map and the JSON of every position, through the library."""
    lines = []
    for record in warroom.load_all(path):
        for position in record:
            content = f"{position}{json.dumps(position.as_dict())}"
            lines.append(hashlib.sha256(content.encode()).hexdigest())
    return {"status": 0, "output": "\n".join(lines), "diagnostics": ""}


def record(paths: list[Path], with_pictures: bool) -> dict[str, dict[str, Any]]:
    """What the warroom of this interpreter does, by command line."""
    results = {}
    for path in paths:
        results[f"show {path}"] = first = run(["show", str(path)])
        if not first["output"]:
            results[f"check {path}"] = run(["check", str(path), *AS_JSON])
            continue
        results[f"load_all {path}"] = every_map(path)
        for name, *options in COMMANDS + (PICTURE_COMMANDS if with_pictures else []):
            words = [name, str(path), *options]
            results[" ".join(words)] = run(words)
    return results


def record_with(python: str, environment: dict[str, str]) -> "subprocess.Popen[bytes]":
    command = [python, __file__, *sys.argv[1:], "--record"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, env=environment)


def compare(released: dict[str, dict[str, Any]], current: dict[str, dict[str, Any]]) -> int:
    """Print each difference, and return how many commands differ."""
    differing = 0
    for command in sorted(released.keys() | current.keys()):
        before, after = released.get(command, {}), current.get(command, {})
        if before == after:
            continue
        differing += 1
        print(f"DIFFERS: {command}")
        for key in ("status", "diagnostics", "output"):
            old, new = str(before.get(key)).splitlines(), str(after.get(key)).splitlines()
            for line in list(difflib.unified_diff(old, new, n=0, lineterm=""))[2:8]:
                print(f"  {key}: {line[:200]}")
    return differing


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("released_python")
    parser.add_argument("paths", nargs="+")
    parser.add_argument("--pictures", action="store_true", help="compare pictures and pages too")
    parser.add_argument("--record", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()

    if options.record:
        paths = list(paths_under(options.paths))
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            results = record(paths, options.pictures)
        print(json.dumps({"package": warroom.__file__, "results": results}))
        return

    # PYTHONPATH could put this checkout in the place of the release.
    isolated = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    processes = [
        record_with(options.released_python, isolated),
        record_with(sys.executable, dict(os.environ)),
    ]
    released, current = (json.loads(process.communicate()[0]) for process in processes)
    if released["package"] == current["package"]:
        sys.exit("both interpreters have the same warroom")

    differing = compare(released["results"], current["results"])
    opened = sum(command.startswith("load_all") for command in released["results"])
    print(f"{len(released['results'])} runs; the release opens {opened} paths; {differing} differ")
    sys.exit(1 if differing else 0)


if __name__ == "__main__":
    main()
