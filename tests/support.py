"""What the tests share."""

import json
import os
import re
import shutil
import textwrap
from pathlib import Path

import pytest
from click.testing import CliRunner

import warroom
from warroom import diplomacy, registry
from warroom.cli import main

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "tests" / "samples"
DEMO = ROOT / "src" / "warroom" / "diplomacy" / "samples" / "diplomacy-game.json"
WAR_LOG = ROOT / "src" / "warroom" / "globalwar" / "samples" / "globalwar-game.log"
WAR_DAT = WAR_LOG.with_suffix(".dat")
COUNTRY = ROOT / "src" / "warroom" / "empire" / "samples" / "empire-amiga.txt"
PICTURE_STYLES = ("full", "compact", "glance")
BOX_STYLES = (*PICTURE_STYLES, "inline")
MAP_STYLES = (*BOX_STYLES, "atlas")


def shared(path):
    """Other people's files, which are kept beside the checkout and never in it."""
    found = ROOT.parent / "shared" / path
    if not found.exists():
        reason = f"../shared/{path} is absent"
        is_needed = os.environ.get("CI") and not os.environ.get("WITHOUT_SHARED")
        pytest.fail(reason) if is_needed else pytest.skip(reason)
    return found


def real_games():
    games = shared("data/diplomacy/games")
    return sorted([*games.glob("cicero/*.json"), *games.glob("saved/*.json")])


def demo():
    return warroom.load(DEMO)


def presenter(record):
    """A public record, as commands and outputs see it."""
    plugin = registry.GAMES[record.game]
    return plugin.presenter(plugin.to_model(record))


def demo_json():
    return json.loads(registry.read_sample("diplomacy", DEMO.name))


def read(picture):
    """The position in an indented picture, which must have no diagnostic."""
    return warroom.loads(textwrap.dedent(picture), strict=True)[-1]


def diagnostics_of(text):
    """The diagnostics of a text, whether or not any position could be read from it."""
    try:
        return list(warroom.loads(text).diagnostics)
    except warroom.WarroomError as error:
        return list(error.diagnostics)


def only_diagnostic(text):
    found = diagnostics_of(text)
    assert len(found) == 1, "\n".join(map(str, found))
    assert found[0].help
    return found[0]


def set_up(units, phase="S1901M", centers=None, dislodged=None):
    """A position on the standard board from `{power: "A PAR, F BRE"}`."""
    start = diplomacy.start()

    def parsed(by_power):
        pairs = ((p, text.split()) for p, texts in by_power.items() for text in texts.split(","))
        return [diplomacy.Unit(power, *words) for power, words in pairs if words]

    owners = start.centers if centers is None else centers
    retreats = dict.fromkeys(parsed(dislodged or {}))
    return diplomacy.Position(start.board, phase, parsed(units), owners, retreats)


def random_orders(rng, position):
    """Supports and convoys mostly match a move, or nothing would ever happen."""
    choices = {p: diplomacy.legal_orders(position, p) for p in position.board.powers}
    first = {
        (p, code): rng.choice([o for o in orders if " S " not in o and " C " not in o])
        for p in choices
        for code, orders in choices[p].items()
    }
    wanted = {order.removesuffix(" VIA").removesuffix(" H") for order in first.values()}
    orders = {}
    for (power, code), order in first.items():
        helps = [o for o in choices[power][code] if re.split(" [SC] ", o)[-1] in wanted]
        convoys = [o for o in helps if " C " in o]
        pool = convoys if convoys and rng.random() < 0.8 else helps if rng.random() < 0.45 else []
        orders.setdefault(power, []).append(rng.choice(pool or [order]))
    return orders


def war(lines):
    """A synthetic Global War log from lines separated by `|`. Each bare `B p` gets a date."""
    dated = re.sub(r"(?m)^B \d$", r"\g<0> Sun Jul 16, 1989 10:42 pm", lines.replace(" | ", "\n"))
    return f"Game started Sun Jul 16, 1989\n{dated}\n"


AMIGA_DATE = "Thu Mar 16 20:11:16 1989"
GOODS = ("civilians", "military", "shells", "guns", "planes", "ore", "bars")


def amiga_line(row, col, designation, size=32, sends=(), deity=None, defender=(0, 0), **stored):
    """A synthetic sector, from the table of offsets. `sends` has direction and threshold."""
    usual = {"civilians": 50, "efficiency": 100, "ore": 9, "iron": 60, "gold": 60}
    counts = "civilians military production mobility efficiency shells guns planes ore bars"

    def digits(names, width=2):
        return "".join(f"{(usual | stored).get(name, 0):0{width}X}" for name in names.split())

    routes = "".join("{:X}{:02X}".format(*dict(sends).get(name, (8, 0))) for name in GOODS)
    return (
        f"{row % size:02X}{col % size:02X}{designation}{digits(counts)}"
        f"{defender[0] + 8:X}{defender[1] + 8:X}{digits('iron gold')}{routes}"
        f"{digits('contracted checkpoint', 1)}"
        + ("{:02X}{:02X}{:02X}{:08X}".format(*deity) if deity else "")
    )


def amiga(*lines, date=AMIGA_DATE):
    return "".join(f"{line}\n" for line in (date, *lines))


def wolfpack(header, *rows, time=1000):
    """A synthetic answer to Wolfpack's `dump`."""
    lines = ["[5:640] Command : Thu Jan  1 00:16:40 1970", f"DUMP SECTOR {time}", header, *rows]
    return "".join(f"{line}\n" for line in (*lines, f"{len(rows)} sectors", ""))


def picture_of(text):
    """A map's rows without its legend."""
    return text.split("Key:")[1].split("\n", 1)[1].strip("\n").splitlines()


def run(*arguments, input=None, env=None):
    words = [str(argument) for argument in arguments]
    return CliRunner().invoke(main, words, input=input, env=env, catch_exceptions=False)


def program(*names):
    """The first of these that is installed."""
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        reason = f"{names[0]} is not installed"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    return found


def written(path, *arguments):
    """The file that a command writes without complaint."""
    result = run(*arguments, "-o", path)
    assert (result.exit_code, result.stderr) == (0, "")
    return path


MARKUP = "</script><img src=x onerror=alert(1)>[bold]&amp;"


def with_press(folder, text):
    """The demo game, in a file with an awkward name, with one message."""
    game = demo_json()
    message = {"sender": "FRANCE", "recipient": "GLOBAL", "time_sent": 1, "message": text}
    game["phases"][0]["messages"] = [message | {"phase": "S1901M"}]
    path = folder / "&lt;b&gt; [red] game.json"
    path.write_text(json.dumps(game))
    return path
