"""Fuzz one reader with atheris, starting from the project's own samples.

Usage: python fuzz/fuzz.py TARGET [-max_total_time=60] [libFuzzer's other options]
       python fuzz/fuzz.py --list

Any exception but a WarroomError is a bug. Keep its input as a test.
"""

import json
import pkgutil
import random
import re
import sys
import tempfile
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["warroom"]):
    import warroom

    for module in pkgutil.walk_packages(warroom.__path__, "warroom."):
        if not re.search("__main__|layout|outputs|lay_out|cli", module.name):
            import_module(module.name)

from warroom import WarroomError, empire, registry
from warroom.canvas.options import STYLES
from warroom.diplomacy.adjudication import adjudicate_letters
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.words.changes import apply_changes
from warroom.empire.api import unwrap_game
from warroom.empire.outlook import Outlook, feeding
from warroom.inputs.source import Source

ROOT = Path(__file__).resolve().parent.parent
STORED, SYNTHETIC, DEMO = "tests/samples/v1/", "tests/samples/synthetic/", "src/warroom/*/samples/"
VALUES = [None, True, -1, 0, 7, 43, 10**20, 1.5, "", "?", "A PAR", "S1901M", "\ud800", [], {}, [[]]]
SCRATCH = tempfile.TemporaryDirectory()


def use(record: warroom.Record, data: bytes) -> None:
    """Whatever was read must work with every command. For speed, each input tries just one."""
    rng = random.Random(data)
    index = rng.randrange(len(record))
    position = record[index]
    plugin = registry.GAMES[record.game]
    presenter = plugin.presenter(plugin.to_model(record))
    written = [*plugin.formats.writers, "csv"]
    uses = [
        record.check,
        presenter.statistics,
        lambda: presenter.story(range(index, index + 1), None, True),
        position.as_dict,
        lambda: presenter.figures(index),
        lambda: presenter.changed_places(index) if index > 0 else None,
        lambda: presenter.diff(0, presenter, index),
        lambda: position.draw(rng.choice(STYLES)),
        lambda: warroom.dumps(record, rng.choice(written)),
        lambda: read_back(record),
    ]
    rng.choice(uses)()


def read_back(record: warroom.Record) -> None:
    again = warroom.dumps(record)
    try:
        warroom.loads(again)
    except WarroomError as error:
        raise AssertionError(f"its JSON does not read back: {error}") from error


def record(data: bytes) -> None:
    use(warroom.loads(data), data)


def season(data: bytes) -> None:
    Path(SCRATCH.name, "1901_spring.json").write_bytes(data)
    use(warroom.load(SCRATCH.name), data)


def borders(data: bytes) -> None:
    use(warroom.loads(data, format="board"), data)


def letter(data: bytes) -> None:
    adjudicate_letters(built_in.opening("standard"), [Source("letter", data)], "datc")


def change(data: bytes) -> None:
    opening = built_in.opening("standard")
    after, spellings = apply_changes(opening, data.decode("utf-8", "replace"))
    try:
        assert apply_changes(opening, "; ".join(spellings)) == (after, spellings)
    except WarroomError as error:
        raise AssertionError(f"its spelling does not read back: {error}") from error


def forecast(data: bytes) -> None:
    position = unwrap_game(empire.loads(data))[-1]
    feeding(position)
    outlook = Outlook(position)
    outlook.report()
    try:
        empire.loads(json.dumps(outlook.as_dict(), allow_nan=False))
    except WarroomError as error:
        raise AssertionError(f"its forecast does not read back: {error}") from error


def selection(data: bytes) -> None:
    COUNTRY.select(data.decode("latin-1")).draw()


COUNTRY = empire.loads(registry.read_sample("empire", "empire-amiga.txt"))[-1]
# For each target: the function to call, and its seeds, as bytes or as patterns of file names.
TARGETS = {
    "ascii-map": (record, [STORED + f"{name}.txt" for name in (*STYLES, "own-board")]),
    "text-atlas": (record, ["tests/samples/atlas-v1/*.txt"]),
    "world-map": (record, [STORED + "globalwar-*.txt"]),
    "json": (record, [STORED + "*.json"]),
    "dipnet": (record, [DEMO + "*.json"]),
    "backstabbr": (season, [SYNTHETIC + "backstabbr/*"]),
    "backstabbr-text": (record, [SYNTHETIC + "backstabbr.txt"]),
    "webdiplomacy": (record, [SYNTHETIC + "webdiplomacy.json"]),
    "backstabbr-page": (record, [SYNTHETIC + "backstabbr.html"]),
    "webdiplomacy-archive": (record, [SYNTHETIC + "webdiplomacy.txt"]),
    "judge": (record, [SYNTHETIC + "judge*.txt"]),
    "daide": (record, [SYNTHETIC + "daide.csv"]),
    "board": (borders, [SYNTHETIC + "board.*", b"A-B, B-C\nC: A D\n"]),
    "words": (record, [SYNTHETIC + "words.txt"]),
    "list": (record, [SYNTHETIC + "list.txt"]),
    "change": (change, [b"add French army in Bur; Par - Pic; remove F Lon; give Bel to England"]),
    "game-file": (record, ["tests/samples/game-file-v1/game.txt"]),
    "reports": (record, ["tests/samples/game-file-v1/reports.txt"]),
    "letter": (letter, [SYNTHETIC + "orders.txt"]),
    "globalwar-log": (record, [DEMO + "*.log"]),
    "globalwar-dat": (record, [DEMO + "*.dat"]),
    "amiga-dump": (record, [DEMO + "empire-*"]),
    "wolfpack": (record, [SYNTHETIC + "wolfpack-*"]),
    "forecast": (forecast, [SYNTHETIC + "wolfpack-capture.txt"]),
    "picture": (record, ["tests/samples/pictures-v1/*"]),
    "selection": (selection, [b"-2:2,-1:2?eff>30&civ>mil", b"*/m", b"#0?des=u"]),
}


def mutate(data: bytes, most: int, seed: int) -> bytes:
    """Most changes to the bytes of JSON only break it, so its values are changed too."""
    rng = random.Random(seed)
    with suppress(ValueError, TypeError, IndexError, RecursionError):
        whole = holder = json.loads(data)
        while rng.random() < 0.98:
            key = rng.choice([*holder] if isinstance(holder, dict) else range(len(holder)))
            if isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.85:
                holder = holder[key]
                continue
            text = atheris.Mutate(str(holder[key])[:99].encode("latin-1", "replace"), 99)
            holder[key] = rng.choice([rng.choice(VALUES), text.decode("latin-1")])
            if rng.random() < 0.2:
                del holder[key]
            return json.dumps(whole).encode()[:most]
    return atheris.Mutate(data, most)


def main(name: str = "", *options: str) -> None:
    if name == "--list":
        print(*TARGETS)
        return
    if name not in TARGETS:
        sys.exit(__doc__)
    target, samples = TARGETS[name]
    corpus = ROOT / "fuzz" / "corpus" / name
    corpus.mkdir(parents=True, exist_ok=True)
    seeds = []
    for sample in samples:
        if isinstance(sample, bytes):
            seeds.append(sample)
        else:
            seeds += [path.read_bytes() for path in ROOT.glob(sample)]
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed)

    def attempt(data: bytes) -> None:
        with suppress(WarroomError):
            target(data)

    arguments = [sys.argv[0], str(corpus), f"-artifact_prefix={corpus}-", "-timeout=20", *options]
    atheris.Setup(arguments, attempt, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
