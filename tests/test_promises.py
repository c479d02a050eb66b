"""Programs keep working: nothing that a release offered may go.

`samples/public.txt` lists it all. Add the lines that a failure names, and never take one out.
"""

import inspect
import json
from importlib import import_module

import click
import pytest

from warroom.cli import main

from support import COUNTRY, DEMO, SAMPLES, WAR_LOG, run

MODULES = [
    "warroom",
    "warroom.diplomacy",
    "warroom.globalwar",
    "warroom.globalwar.events",
    "warroom.empire",
]
WOLFPACK = SAMPLES / "synthetic" / "wolfpack-dump.txt"
ORDERS = SAMPLES / "synthetic" / "orders.txt"
JSON = "--format", "json"
# The keys of these objects are data, such as the names of powers.
MAPPINGS = {
    "units", "dislodged", "centers", "retreats", "orders", "results", "changes", "deliveries",
    "other", "designations", "realms", "assumptions", "extra", "players", "cargo",
}  # fmt: skip


def is_public(name):
    return not name.startswith("_")


def parameters(function):
    return [one for one in inspect.signature(function).parameters.values() if one.name != "self"]


def arguments(name, function):
    for place, parameter in enumerate(parameters(function), 1):
        if is_public(parameter.name):
            how = "by name" if parameter.kind == parameter.KEYWORD_ONLY else f"at {place}"
            yield f"{name}({parameter.name}) {how}"


def constructor(name, kind):
    """A class that needs a private argument is made only by warroom, so it promises none."""
    required = [one.name for one in parameters(kind) if one.default is one.empty]
    is_protocol = getattr(kind, "_is_protocol", False)
    if not is_protocol and all(map(is_public, required)):
        yield from arguments(name, kind)


def members(name, kind):
    names = set()
    for base in kind.__mro__:
        if "warroom" in base.__module__:
            names.update(vars(base), inspect.get_annotations(base))
    for member in filter(is_public, names):
        yield f"{name}.{member}"
        method = getattr(kind, member, None)
        if inspect.isfunction(method):
            yield from arguments(f"{name}.{member}", method)


def library():
    for module in map(import_module, MODULES):
        for word in module.__all__:
            name, value = f"{module.__name__}.{word}", getattr(module, word)
            yield name
            if inspect.isfunction(value):
                yield from arguments(name, value)
            elif inspect.isclass(value):
                yield from constructor(name, value)
                yield from members(name, value)
                if issubclass(value, tuple):
                    # Programs unpack these, so not even a field at the end can be added.
                    yield f"{name} unpacks to {', '.join(value._fields)}"


def commands(command=main, name="warroom"):
    """Each command, by the words that run it."""
    found = {name: command}
    if isinstance(command, click.Group):
        context = click.Context(command)
        for word in command.list_commands(context):
            found |= commands(command.get_command(context, word), f"{name} {word}")
    return found


COMMANDS = commands()


def flags():
    for name, command in COMMANDS.items():
        options = [option for option in command.params if isinstance(option, click.Option)]
        for option in options:
            for flag in option.opts:
                yield f"{name} {flag}"
                for choice in getattr(option.type, "choices", ()):
                    yield f"{name} {flag} {choice}"


def keys(value, path):
    if isinstance(value, list):
        for item in value:
            yield from keys(item, f"{path}[]")
    elif isinstance(value, dict):
        keys_are_data = path.rpartition(".")[2] in MAPPINGS or path.endswith("retreats.*")
        for key, item in value.items():
            inner = f"{path}.*" if keys_are_data else f"{path}.{key}"
            yield inner
            yield from keys(item, inner)


def json_keys():
    games = {"diplomacy": DEMO, "globalwar": WAR_LOG, "amiga": COUNTRY, "wolfpack": WOLFPACK}
    calls = {
        "odds": ["globalwar", "odds", 5, 5, *JSON],
        "orders": ["diplomacy", "orders", SAMPLES / "game-file-v1" / "game.txt", ORDERS, *JSON],
        "adjudicate": ["diplomacy", "adjudicate", DEMO, ORDERS, "--at", "start", *JSON],
        "forecast": ["empire", "forecast", SAMPLES / "synthetic" / "wolfpack-capture.txt", *JSON],
        "check": ["check", COUNTRY, *JSON],
        "league": ["stats", WAR_LOG, SAMPLES / "v1" / "globalwar-game.json", *JSON],
    }
    for game, file in games.items():
        calls[f"show {game}"] = ["show", file, *JSON]
        calls[f"stats {game}"] = ["stats", file, *JSON]
        calls[f"diff {game}"] = ["diff", file, "--from", "start", *JSON]
        calls[f"convert {game}"] = ["convert", file, "--to", "json"]
    for name, words in calls.items():
        yield from keys(json.loads(run(*words).stdout), f"json {name} $")


def surface():
    return {*library(), *COMMANDS, *flags(), *json_keys()}


def test_the_public_surface_is_the_one_that_is_listed():
    listed = set((SAMPLES / "public.txt").read_text("utf-8").splitlines())
    found = surface()
    assert sorted(listed - found) == [], "these were promised, and are gone"
    assert sorted(found - listed) == [], "list these, or keep them private"


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_an_example(name):
    assert f"Example: {name}" in run(*name.split()[1:], "--help").stdout
