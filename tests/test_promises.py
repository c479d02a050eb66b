"""Programs keep working: nothing that a release offered may go.

`samples/public.txt` lists it all. Add the lines that a failure names, and never take one out.
"""

import inspect
import json
from importlib import import_module

import click
import pytest

from warroom import registry
from warroom.cli import main

from support import COUNTRY, DEMO, SAMPLES, WAR_LOG, run

MODULES = ["warroom", *(f"warroom.{game}" for game in registry.GAMES), "warroom.globalwar.events"]
WOLFPACK = SAMPLES / "synthetic" / "wolfpack-dump.txt"
ORDERS = SAMPLES / "synthetic" / "orders.txt"
JSON = "--format", "json"
# The keys of these objects are data, such as the names of powers.
MAPPINGS = {
    "units", "dislodged", "centers", "retreats", "orders", "results", "changes", "deliveries",
    "other", "designations", "realms", "assumptions", "extra", "players",
}  # fmt: skip


def arguments(name, function):
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for place, parameter in enumerate(parameters, 1):
        if parameter.name[0] != "_":
            how = "by name" if parameter.kind == parameter.KEYWORD_ONLY else f"at {place}"
            yield f"{name}({parameter.name}) {how}"


def members(name, kind):
    bases = [base for base in kind.__mro__ if "warroom" in base.__module__]
    names = {word for base in bases for word in (*vars(base), *inspect.get_annotations(base))}
    for member in (member for member in names if member[0] != "_"):
        yield f"{name}.{member}"
        if inspect.isfunction(method := getattr(kind, member, None)):
            yield from arguments(f"{name}.{member}", method)


def library():
    for module in map(import_module, MODULES):
        for word in module.__all__:
            name, value = f"{module.__name__}.{word}", getattr(module, word)
            yield name
            if inspect.isfunction(value):
                yield from arguments(name, value)
            elif inspect.isclass(value):
                yield from members(name, value)


def commands(command=main, name="warroom"):
    for option in command.params:
        for flag in option.opts if isinstance(option, click.Option) else ():
            yield " ".join([name, flag])
            yield from (f"{name} {flag} {choice}" for choice in getattr(option.type, "choices", ()))
    yield name, command
    context = click.Context(command)
    for word in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from commands(command.get_command(context, word), f"{name} {word}")


COMMANDS = dict(entry for entry in commands() if isinstance(entry, tuple))


def keys(value, path):
    for item in value if isinstance(value, list) else ():
        yield from keys(item, f"{path}[]")
    for key, item in value.items() if isinstance(value, dict) else ():
        is_data = path.rpartition(".")[2] in MAPPINGS or path.endswith("retreats.*")
        inner = f"{path}.{'*' if is_data else key}"
        yield from (inner, *keys(item, inner))


def json_keys():
    games = {"diplomacy": DEMO, "globalwar": WAR_LOG, "amiga": COUNTRY, "wolfpack": WOLFPACK}
    calls = {
        "odds": ["globalwar", "odds", 5, 5, *JSON],
        "adjudicate": ["diplomacy", "adjudicate", DEMO, ORDERS, "--at", "start", *JSON],
        "check": ["check", COUNTRY, *JSON],
        "league": ["stats", WAR_LOG, SAMPLES / "v1" / "globalwar-game.json", *JSON],
    }
    for game, file in games.items():
        calls |= {f"{word} {game}": [word, file, *JSON] for word in ("show", "stats")}
        calls[f"diff {game}"] = ["diff", file, "--from", "start", *JSON]
        calls[f"convert {game}"] = ["convert", file, "--to", "json"]
    for name, words in calls.items():
        yield from keys(json.loads(run(*words).stdout), f"json {name} $")


def surface():
    flags = (entry for entry in commands() if isinstance(entry, str))
    return {*library(), *COMMANDS, *flags, *json_keys()}


def test_the_public_surface_is_the_one_that_is_listed():
    listed, found = set((SAMPLES / "public.txt").read_text("utf-8").splitlines()), surface()
    assert sorted(listed - found) == [], "these were promised, and are gone"
    assert sorted(found - listed) == [], "list these, or keep them private"


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_an_example(name):
    assert f"Example: {name}" in run(*name.split()[1:], "--help").stdout
