"""Synthetic records of the sites and judges, written from a game that warroom has played."""

import json
import textwrap

from warroom import diplomacy
from warroom.diplomacy.api import unwrap_position
from warroom.diplomacy.formats.webdiplomacy_status import COUNTRIES, TERRITORIES
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.model.orders import parse_order
from warroom.diplomacy.model.unit import province_of
from warroom.text.words import with_article

_BOARD = built_in.board("standard")
_UNIT_NOUNS = {"A": "Army", "F": "Fleet", "": ""}
_ADJECTIVES = {
    "AUSTRIA": "Austrian",
    "ENGLAND": "English",
    "FRANCE": "French",
    "GERMANY": "German",
    "ITALY": "Italian",
    "RUSSIA": "Russian",
    "TURKEY": "Turkish",
}
_WEBDIPLOMACY_PHASES = {"Movement": "Diplomacy", "Retreats": "Retreats", "Adjustments": "Builds"}
_JUDGE_TITLES = {
    "Movement": "Movement results",
    "Retreats": "Retreat orders",
    "Adjustments": "Adjustment orders",
}
_JUDGE_FAILURES = {"move": "bounce", "hold": "dislodged", "retreat": "destroyed"}


def played(game, rules="datc"):
    """Yield each turn's position, its legal orders with their results, and the next position."""
    for turn in game.turns[:-1]:
        position = turn.position
        if position.dislodged and not any(position.dislodged.values()):
            continue
        after, results, _ = diplomacy.adjudicate(position, turn.orders, rules=rules)
        legal = [result for result in results if not result.cause.startswith("illegal")]
        if legal:
            orders = [(parse_order(result.power, result.order), result) for result in legal]
            yield position, orders, after


def _centers_by_power(position):
    model = unwrap_position(position)
    return {power: model.centers_of(power) for power in model.board.powers}


def _backstabbr_order(order, result):
    entry = {
        "type": "MOVE" if order.action == "retreat" else order.action.upper(),
        "result": "SUCCEEDS" if result.succeeds else "FAILS",
    }
    if order.target:
        province, _, coast = order.target.partition("/")
        entry["to"] = province.title()
        if coast:
            entry["to_coast"] = coast.lower()
    if order.aided:
        entry["from"] = province_of(order.aided).title()
    if order.action == "build":
        _, _, coast = order.unit.location.partition("/")
        entry["unit_type"] = order.unit.kind
        entry["coast"] = coast.lower() or None
    return entry


def backstabbr_pages(game):
    """The content of each season's file from Backstabbr, by a name such as `1901_spring`."""
    pages = {}
    for position, orders, after in played(game):
        name = f"{position.phase.year}_{position.phase.season.lower()}"
        owned = _centers_by_power(after)
        counts = [f"{power.title()} {len(centers)}" for power, centers in owned.items()]
        page = pages.setdefault(name, {"sc": "\n  ".join(counts), "orders": {}, "territories": {}})
        for order, result in orders:
            if order.action == "waive":
                continue
            by_province = page["orders"].setdefault(result.power.title(), {})
            province = order.unit.province.title()
            if position.dislodged:
                by_province[province]["retreat"] = _backstabbr_order(order, result)
            else:
                by_province[province] = _backstabbr_order(order, result)
    return pages


def save_pages(pages, folder, prefix=""):
    """Write the pages as files in a folder, and return the folder."""
    folder.mkdir(exist_ok=True)
    for name, page in pages.items():
        (folder / f"{prefix}{name}.json").write_text(json.dumps(page))
    return folder


def _yes_or_no(flag):
    return "Yes" if flag else "No"


def _territory_number(location):
    return TERRITORIES.index(location) + 1 if location else 0


def _webdiplomacy_entry(power, location, kind=""):
    return {
        "countryID": COUNTRIES.index(power) + 1,
        "terrID": _territory_number(location),
        "unitType": _UNIT_NOUNS[kind],
    }


def _webdiplomacy_unit(unit, is_retreating):
    entry = _webdiplomacy_entry(unit.power, unit.location, unit.kind)
    return entry | {"retreating": _yes_or_no(is_retreating)}


def _webdiplomacy_order_type(order, phase):
    if order.action == "waive":
        return "Wait"
    if order.action == "build":
        return f"Build {_UNIT_NOUNS[order.unit.kind]}"
    if order.action == "support":
        return "Support move" if order.target else "Support hold"
    if order.action == "disband" and phase.is_adjustment:
        return "Destroy"
    return order.action.title()


def _webdiplomacy_order(order, result, phase):
    unit = order.unit
    location = unit.province if order.action == "disband" else unit.location
    return _webdiplomacy_entry(unit.power, location) | {
        "type": _webdiplomacy_order_type(order, phase),
        "toTerrID": _territory_number(order.target or order.aided),
        "fromTerrID": _territory_number(order.aided if order.target else None),
        "viaConvoy": _yes_or_no(order.by_convoy),
        "success": _yes_or_no(result.succeeds and order.action != "hold"),
    }


def _webdiplomacy_phase(position, orders):
    phase = position.phase
    turn = (phase.year - 1901) * 2
    if phase.season != "Spring":
        turn += 1
    units = [_webdiplomacy_unit(unit, is_retreating=False) for unit in position.units]
    units += [_webdiplomacy_unit(unit, is_retreating=True) for unit in position.dislodged]
    return {
        "turn": turn,
        "phase": _WEBDIPLOMACY_PHASES[phase.kind],
        "units": units,
        "centers": [_webdiplomacy_entry(power, code) for code, power in position.centers.items()],
        "orders": [_webdiplomacy_order(order, result, phase) for order, result in orders],
    }


def webdiplomacy_status(game):
    """The reply of webDiplomacy's API for a game that is still being played."""
    phases = [_webdiplomacy_phase(position, orders) for position, orders, _ in played(game)]
    return {"gameID": 7, "variantID": 1, "phase": "Diplomacy", "phases": phases}


def _judge_name(location):
    return _BOARD.place_in_words(location).removeprefix("the ")


def _judge_unit(kind, location):
    return f"{_UNIT_NOUNS[kind]} {_judge_name(location)}"


def _judge_adjustment(order):
    if order.action == "waive":
        return "Build waived."
    noun = _UNIT_NOUNS[order.unit.kind].lower()
    place = _judge_name(order.unit.location)
    if order.action == "disband":
        return f"Removes the {noun} in {place}."
    return f"Builds {with_article(noun)} in {place}."


def _judge_order(position, order, result):
    if position.phase.is_adjustment:
        return _judge_adjustment(order)
    text = _judge_unit(order.unit.kind, order.unit.location)
    if not result.is_given:
        return f"{text}, No Order Processed."

    if order.aided or not order.target:
        text += f" {order.action.upper()}"
    if order.aided:
        owner = position.unit_at(order.aided).power
        if owner != result.power:
            text += f" {_ADJECTIVES[owner]}"
        text += f" {_judge_unit(order.aided_kind, order.aided)}"
    if order.target:
        text += f" -> {_judge_name(order.target)}"
    text += "."
    if not result.succeeds:
        text += f"  (*{_JUDGE_FAILURES.get(order.action, 'void')}*)"
    return text


def _judge_retreats(unit, retreats):
    who = f"The {_ADJECTIVES[unit.power]} {_UNIT_NOUNS[unit.kind]}"
    choices = " or ".join(map(_BOARD.place_in_words, retreats))
    return f"{who} in {_BOARD.place_in_words(unit.location)} can retreat to {choices}."


def _judge_ownership(position):
    lines = ["", "Ownership of supply centers:", ""]
    for power, centers in _centers_by_power(position).items():
        if centers:
            lines.append(f"{power.title()}:   {', '.join(map(_BOARD.place_in_words, centers))}.")
    return lines


def judge_mails(game, name="sample", width=72):
    """The body of a judge's mail for each phase of a game, wrapped at `width` columns."""
    mails = []
    for number, (position, orders, after) in enumerate(played(game), 1):
        phase = position.phase
        lines = [
            f"{result.power.title()}: {_judge_order(position, order, result)}"
            for order, result in orders
        ]
        lines += [_judge_retreats(unit, retreats) for unit, retreats in after.dislodged.items()]
        if phase.season == "Fall" and not after.dislodged:
            lines += _judge_ownership(after)

        title = _JUDGE_TITLES[phase.kind]
        heading = f"{title} for {phase.season} of {phase.year}.  ({name}.{number:03})"
        body = "\n".join(textwrap.fill(line, width, subsequent_indent="  ") for line in lines)
        mails.append(f"{heading}\n\n{body}\n\nThe next phase of '{name}' will be soon.\n")
    return mails
