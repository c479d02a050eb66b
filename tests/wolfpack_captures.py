"""Synthetic Wolfpack captures, written as the server writes them, and what the commands say."""

import json
import re

from support import run

PROMPT = "[5:640] Command : "
_LETTERS = "cmsgpidbfolhur"
_STOCKS = "civ mil shell gun pet iron dust bar food oil lcm hcm uw rad"
_USUAL = {
    "sdes": "_", "eff": 100, "mob": 127, "*": ".", "off": 0, "min": 100, "gold": 0, "fert": 0,
    "ocontent": 0, "uran": 0, "work": 100, "avail": 0, "road": 0, "fallout": 0,
    **dict.fromkeys(_STOCKS.split(), 0),
    "civ": 1000, "food": 100,
    **{f"{letter}_del": "." for letter in _LETTERS},
    **{f"{letter}_{suffix}": 0 for letter in _LETTERS for suffix in ("cut", "dist")},
}  # fmt: skip


def sector(place, des, dist=None, occupied=False, **values):
    """A sector such as `sector("2,0", "m", civ=500)`. By default it is full, built and fed."""
    x, y = place.split(",")
    dist_x, dist_y = (dist or place).split(",")
    assert values.keys() <= _USUAL.keys()
    own = {"x": x, "y": y, "des": des, "dist_x": dist_x, "dist_y": dist_y}
    return own | _USUAL | {"*": "*" if occupied else "."} | values


CAPITAL = sector("0,0", "c")


def dump(title, noun, rows, time=1000, columns=None):
    """The answer to `dump`, `sdump` and their like. `rows` are dictionaries."""
    lines = [f"{PROMPT}Thu Jan  1 00:16:40 1970", f"DUMP {title} {time}"]
    lines.append(columns or " ".join(rows[0]))
    lines += [" ".join(map(str, row.values())) for row in rows]
    lines.append(f"{len(rows)} {noun}s" if rows else f"*: No {noun}(s)")
    return "\n".join(lines) + "\n\n"


def sectors(*rows, time=1000):
    return dump("SECTOR", "sector", rows, time, " ".join(rows[0] if rows else CAPITAL))


def xdump(name, *rows, time=1000, columns=None):
    """An xdump below its meta table. A list is an array."""
    meta = []
    for column, value in (rows[0] if rows else dict.fromkeys(columns.split())).items():
        meta.append(f'"{column}" 1 0 {len(value) if isinstance(value, list) else 0} -1')
    lines = [f"{PROMPT}XDUMP meta {name} {time}", *meta, f"/{len(meta)}"]
    lines.append(f"{PROMPT}XDUMP {name} {time}")
    lines += [re.sub(r"[][,']", "", " ".join(map(str, row.values()))) for row in rows]
    return "\n".join([*lines, f"/{len(rows)}"]) + "\n\n"


def version(etu=60, **changes):
    usual = {"WORLD_X": 64, "WORLD_Y": 32, "etu_per_update": etu, "NOFOOD": 0, "NO_PLAGUE": 1}
    return xdump("version", usual | {"eatrate": 0.0005} | changes)


def country(time=1000, **changes):
    usual = {"xcap": 0, "ycap": 0, "milreserve": 0, "money": 10000}
    levels = {"tech": 0, "research": 0, "education": 0, "happiness": 0}
    return xdump("country", usual | levels | changes, time=time)


def _unit(number, type, place, values):
    x, y = place.split(",")
    return {"id": number, "type": type, "x": x, "y": y, "eff": 100, "mob": 0, "tech": 0} | values


def ship(number, type, place, **values):
    return _unit(number, type, place, dict.fromkeys(_STOCKS.split(), 0) | values)


def land_unit(number, type, place, **values):
    return ship(number, type, place, **{"ship": -1, "land": -1} | values)


def plane(number, type, place, **values):
    return _unit(number, type, place, {"ship": -1, "land": -1, "laun": "N"} | values)


def units(ships=(), planes=(), land=(), time=1000):
    tables = [("SHIPS", "ship", ships), ("PLANES", "plane", planes), ("LAND UNITS", "unit", land)]
    return "".join(
        dump(title, noun, rows, time, None if rows else "id type x y")
        for title, noun, rows in tables
    )


def lost(*items, time=1000):
    """The answer to `lost`. An item is its type, id, x and y, as in `"0 0 2 0"`."""
    footer = f"{len(items)} lost items." if items else "*: Nothing lost."
    rows = [f"{item} {time}" for item in items]
    lines = [f"{PROMPT}DUMP LOST ITEMS {time}", "type id x y timestamp", *rows, footer]
    return "\n".join(lines) + "\n\n"


def capture(*rows, game=None, nation=None, **unit_rows):
    """A complete capture. It gets a capital at 0,0 unless a sector is there."""
    if not any((row["x"], row["y"]) == ("0", "0") for row in rows):
        rows = (CAPITAL, *rows)
    return version(**game or {}) + country(**nation or {}) + sectors(*rows) + units(**unit_rows)


class After(dict):
    """The JSON of a forecast, in which a sector can also be looked up, as `after["2,0"]`."""

    def __missing__(self, place):
        (found,) = [one for one in self["sectors"] if f"{one['x']},{one['y']}" == place]
        return found

    def values_at(self, place, names):
        return [self[place][name] for name in names.split()]

    def made(self):
        """The amount and the limit of each producer."""
        return {f"{p['x']},{p['y']}": (p["amount"], p["limit"]) for p in self["production"]}


def forecast(text, *flags):
    result = run("empire", "forecast", "-", "--format", "json", *flags, input=text)
    assert (result.exit_code, result.stderr) == (0, "")
    return After(json.loads(result.stdout))


def after(*rows, **more):
    return forecast(capture(*rows, **more))
