"""Synthetic records of the sites and judges, written from a game that warroom has played."""

import json
import textwrap

from warroom import diplomacy
from warroom.diplomacy.api import unwrap_position
from warroom.diplomacy.formats.webdiplomacy import _COUNTRIES, _TERRITORIES
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.model.orders import parse_order

_BOARD = built_in.board("standard")
ADJECTIVES = {"ENGLAND": "English", "FRANCE": "French", "GERMANY": "German", "ITALY": "Italian"}
ADJECTIVES |= {"AUSTRIA": "Austrian", "RUSSIA": "Russian", "TURKEY": "Turkish"}


def played(game, rules="datc"):
    """Each turn's position, its orders with their results, and the next position."""
    for turn in game.turns[:-1]:
        if turn.position.dislodged and not any(turn.position.dislodged.values()):
            continue
        after, results, _ = diplomacy.adjudicate(turn.position, turn.orders, rules=rules)
        sound = (r for r in results if not r.cause.startswith("illegal"))
        if deeds := [(parse_order(r.power, r.order), r) for r in sound]:
            yield turn.position, deeds, after


def backstabbr_entry(order, result):
    entry = {"type": order.action.upper().replace("RETREAT", "MOVE")}
    entry["result"] = "SUCCEEDS" if result.succeeds else "FAILS"
    if order.target:
        entry["to"], _, coast = order.target.title().partition("/")
        entry |= {"to_coast": coast.lower()} if coast else {}
    if order.aided:
        entry["from"] = order.aided[:3].title()
    if order.action == "build":
        entry |= {"unit_type": order.unit.kind, "coast": order.unit.location[4:].lower() or None}
    return entry


def backstabbr_pages(game):
    pages = {}
    for position, deeds, after in played(game):
        name = f"{position.phase.year}_{position.phase.season.lower()}"
        counts = [
            f"{p.title()} {len(unwrap_position(after).centers_of(p))}"
            for p in position.board.powers
        ]
        page = pages.setdefault(name, {"sc": "\n  ".join(counts), "orders": {}, "territories": {}})
        for order, result in (deed for deed in deeds if deed[0].action != "waive"):
            orders = page["orders"].setdefault(result.power.title(), {})
            entry = backstabbr_entry(order, result)
            if position.dislodged:
                orders[order.unit.province.title()]["retreat"] = entry
            else:
                orders[order.unit.province.title()] = entry
    return pages


def save_pages(pages, folder, prefix=""):
    folder.mkdir(exist_ok=True)
    for name, page in pages.items():
        (folder / f"{prefix}{name}.json").write_text(json.dumps(page))
    return folder


def webdiplomacy_status(game):
    def number(location):
        return _TERRITORIES.index(location) + 1 if location else 0

    def entry(power, location, kind=""):
        kind = {"A": "Army", "F": "Fleet", "": ""}[kind]
        return {
            "countryID": _COUNTRIES.index(power) + 1,
            "terrID": number(location),
            "unitType": kind,
        }

    def order_entry(order, result, kind):
        power, unit, location = order.unit
        name = {"waive": "Wait", "build": "Build Army" if unit == "A" else "Build Fleet"}
        name["support"] = "Support move" if order.target else "Support hold"
        name["disband"] = "Destroy" if kind == "Builds" else "Disband"
        return entry(power, location[:3] if order.action == "disband" else location) | {
            "type": name.get(order.action, order.action.title()),
            "toTerrID": number(order.target or order.aided),
            "fromTerrID": number(order.target and order.aided),
            "viaConvoy": "Yes" if order.by_convoy else "No",
            "success": "Yes" if result.succeeds and order.action != "hold" else "No",
        }

    phases = []
    for position, deeds, _ in played(game):
        kind = {"M": "Diplomacy", "R": "Retreats", "A": "Builds"}[position.phase[-1]]
        units = [(u, "No") for u in position.units] + [(u, "Yes") for u in position.dislodged]
        phases.append({
            "turn": (position.phase.year - 1901) * 2 + (position.phase[0] != "S"),
            "phase": kind,
            "units": [entry(u.power, u.location, u.kind) | {"retreating": r} for u, r in units],
            "centers": [entry(power, code) for code, power in position.centers.items()],
            "orders": [order_entry(order, result, kind) for order, result in deeds],
        })  # fmt: skip
    return {"gameID": 7, "variantID": 1, "phase": "Diplomacy", "phases": phases}


def judge_line(position, order, result):
    def name(location):
        return _BOARD.place_in_words(location).removeprefix("the ")

    def unit(kind, location):
        return f"{'Army' if kind == 'A' else 'Fleet'} {name(location)}"

    text = unit(*order.unit[1:]) if order.action != "waive" else ""
    if position.phase.kind == "Adjustments":
        kind, _, place = text.partition(" ")
        verb = {"disband": "Removes the", "build": "Builds an" if kind == "Army" else "Builds a"}
        return f"{verb[order.action]} {kind.lower()} in {place}." if text else "Build waived."
    if not result.is_given:
        return f"{text}, No Order Processed."
    if order.aided:
        owner = position.unit_at(order.aided).power
        foreign = f"{ADJECTIVES[owner]} " * (owner != result.power)
        text += f" {order.action.upper()} {foreign}{unit(order.aided_kind, order.aided)}"
    elif not order.target:
        text += f" {order.action.upper()}"
    tag = {"move": "bounce", "hold": "dislodged", "retreat": "destroyed"}.get(order.action, "void")
    target = f" -> {name(order.target)}" if order.target else ""
    return f"{text}{target}." + f"  (*{tag}*)" * (not result.succeeds)


def judge_mails(game, name="sample", width=72):
    mails = []
    for position, deeds, after in played(game):
        phase, board = position.phase, position.board
        title = {"M": "Movement results", "R": "Retreat orders", "A": "Adjustment orders"}[
            phase[-1]
        ]
        lines = [f"{r.power.title()}: {judge_line(position, order, r)}" for order, r in deeds]
        for unit, places in after.dislodged.items():
            kind = "Army" if unit.kind == "A" else "Fleet"
            lines.append(
                f"The {ADJECTIVES[unit.power]} {kind} in {_BOARD.place_in_words(unit.location)} can "  # noqa: E501
                f"retreat to {' or '.join(map(_BOARD.place_in_words, places))}."
            )
        if phase.season == "Fall" and not after.dislodged:
            lines += ["", "Ownership of supply centers:", ""]
            owned = {power: unwrap_position(after).centers_of(power) for power in board.powers}
            lines += [
                f"{p.title()}:   {', '.join(map(_BOARD.place_in_words, c))}."
                for p, c in owned.items()
                if c
            ]
        body = "\n".join(textwrap.fill(line, width, subsequent_indent="  ") for line in lines)
        heading = f"{title} for {phase.season} of {phase.year}.  ({name}.{len(mails) + 1:03})"
        mails.append(f"{heading}\n\n{body}\n\nThe next phase of '{name}' will be soon.\n")
    return mails
