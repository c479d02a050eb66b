"""Rules about the source that import-linter cannot check."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest

from support import COUNTRY, DEMO, ROOT, SAMPLES, WAR_LOG

SOURCE = ROOT / "src"
GAMES = ("diplomacy", "globalwar", "empire")
# These belong to Python's named tuples, to `os` and to Numba, and not to any file here.
LIBRARY_NAMES = {"_replace", "_asdict", "_fields", "_make", "_exit", "_nrt", "_cache"}


def module_name(path):
    return ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__")


TREES = {module_name(path): ast.parse(path.read_text("utf-8")) for path in SOURCE.rglob("*.py")}


def imports(tree):
    """Every module that is imported, also inside a function or under TYPE_CHECKING."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                submodule = f"{node.module}.{alias.name}"
                yield submodule if submodule in TREES else node.module


def test_no_module_is_in_an_import_cycle():
    graph = {name: set(imports(tree)) & TREES.keys() for name, tree in TREES.items()}
    # This raises CycleError, with the cycle, if there is one.
    order = list(TopologicalSorter(graph).static_order())
    assert order.index("warroom.text.words") < order.index("warroom.cli")


def defined_names(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            yield node.attr


def borrowed_names(tree):
    """Attributes, imported names and keywords, any of which may be defined in another file."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute):
            yield node.attr
        elif isinstance(node, ast.alias):
            yield node.name
        elif isinstance(node, ast.keyword) and node.arg:
            yield node.arg


def test_no_file_uses_the_private_names_of_another():
    found = []
    for module, tree in TREES.items():
        allowed = LIBRARY_NAMES | set(defined_names(tree))
        for name in borrowed_names(tree):
            if name.startswith("_") and not name.startswith("__") and name not in allowed:
                found.append(f"{module} uses {name}")
    assert found == []


def test_no_module_is_imported_by_its_name():
    assert [name for name, tree in TREES.items() if "import_module" in borrowed_names(tree)] == []


def modules_loaded_to_show(file):
    script = (
        "import sys; from warroom.cli import main;"
        f"main(['show', {str(file)!r}], standalone_mode=False); print(*sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    return set(done.stdout.splitlines()[-1].split())


@pytest.mark.parametrize(
    ("game", "file"),
    [
        ("diplomacy", DEMO),
        ("diplomacy", SAMPLES / "v1" / "full.txt"),
        ("globalwar", WAR_LOG),
        ("globalwar", SAMPLES / "v1" / "globalwar-game.json"),
        ("empire", COUNTRY),
    ],
)
def test_opening_a_file_loads_only_the_tables_of_the_other_games(game, file):
    loaded = modules_loaded_to_show(file)
    assert f"warroom.{game}.presenter" in loaded
    for other in set(GAMES) - {game}:
        prefix = f"warroom.{other}."
        inside = {name.removeprefix(prefix) for name in loaded if name.startswith(prefix)}
        assert inside == {"plugin", "formats", "formats.table", "formats.recognisers"}


def test_a_saved_game_is_shown_without_the_slow_libraries():
    slow = {
        "charset_normalizer",
        "anyascii",
        "wcwidth",
        "rich",
        "concurrent.futures",
        "csv",
        "gzip",
    }
    unused = {
        "warroom.layout",
        "warroom.asciimap.parse",
        "warroom.diplomacy.reports",
        "warroom.diplomacy.api",
    }
    assert not modules_loaded_to_show(DEMO) & (slow | unused)
