"""Synthetic records of the sites and judges, written from a game that warroom has played."""

import json
import random
import re
import textwrap
from itertools import chain, groupby

from warroom import diplomacy
from warroom.diplomacy.api import unwrap_position
from warroom.diplomacy.formats.webdiplomacy_status import COUNTRIES, TERRITORIES
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.model.orders import parse_order
from warroom.diplomacy.model.unit import province_of
from warroom.text.words import with_article

from support import random_orders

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


def judge_status(position, name="sample"):
    """The body of a judge's reply to `list`."""
    phase = position.phase
    title = f"Status of the {phase.kind.removesuffix('s')} phase"
    lines = [f"{title} for {phase.season} of {phase.year}.  ({name}.009)", ""]
    for unit in position.units:
        lines.append(f"{unit.power.title()}: {_judge_unit(unit.kind, unit.location)}.")
    for unit, retreats in position.dislodged.items():
        who = f"{unit.power.title()}: {_judge_unit(unit.kind, unit.location)}"
        lines.append(f"{who} can retreat to {' or '.join(map(_judge_name, retreats))}.")
    return "\n".join([*lines, *_judge_ownership(position), "Unowned:   Spain.", ""])


def random_game(seed, phases=14, board="standard"):
    """A game of random legal orders, which has many retreats, convoys and coasts."""
    rng = random.Random(seed)
    game = diplomacy.Game.start(diplomacy.start(board))
    for _ in range(phases):
        game = game.play(random_orders(rng, game[-1]))
    return game


def _by_season(game, rules="datc"):
    """For each Spring and Autumn, with its Winter: each power's orders, and what came of them."""
    seasons = {}
    for position, orders, _ in played(game, rules):
        phase = position.phase
        season = "Spring" if phase.season == "Spring" else "Autumn"
        by_power = seasons.setdefault(f"{season}, {phase.year}", {})
        for order, result in orders:
            by_power.setdefault(result.power.title(), []).append((phase, order, result))
    return seasons


def _archive_name(location):
    name = _judge_name(location).replace("St Pet", "St. Pet").replace("east coast", "north coast")
    name = re.sub(r"\(.*\)", lambda coast: coast[0].title(), name)
    return (
        name.replace("Skagerrak", "Skagerrack").replace("Helgo", "Heligo").replace("Lyon", "Lyons")
    )


def _archive_sentence(phase, order, result):
    unit = order.unit
    noun = _UNIT_NOUNS[unit.kind].lower()
    if order.action == "waive":
        return "Do not use build order."
    if order.action == "build":
        return f"Build {noun} at {_archive_name(unit.location)}."
    if phase.is_adjustment:
        return f"Destroy the unit at {_archive_name(unit.province)}."

    text = f"The {noun} at {_archive_name(unit.location)} "
    text += _webdiplomacy_order_type(order, phase).lower()
    if order.target or order.aided:
        text += f" to {_archive_name(order.target or order.aided)}"
    if order.target and order.aided:
        text += f" from {_archive_name(order.aided)}"
    text += " via convoy." if order.by_convoy else "."
    if not result.succeeds and order.action != "hold":
        text += " (fail)"
    if result.is_dislodged and phase.is_movement:
        text += " (dislodged)"
    return text


def archive_seasons(game, rules="datc"):
    """The text of each season in webDiplomacy's order archive, by its name, oldest first."""
    texts = {}
    headings = {"Movement": "Diplomacy", "Retreats": "Retreats", "Adjustments": "Unit-placement"}
    for season, by_power in _by_season(game, rules).items():
        lines = [f"{season} Large map:"]
        for power, orders in by_power.items():
            lines.append(f"{power}:")
            for phase, own in groupby(orders, lambda item: item[0]):
                lines += [headings[phase.kind], *(_archive_sentence(*item) for item in own)]
        texts[season] = "\n".join(lines) + "\n"
    return texts


def archive(seasons):
    """The whole page as text: an index, and then the seasons, newest first."""
    index = "".join(f"{season}\nEngland\nRetreats\nFrance\n" for season in reversed(seasons))
    return f"Order history\n{index}{''.join(reversed(seasons.values()))}Help - Forum\n"


def _pasted_order(order):
    unit = f"{order.unit.kind} {order.unit.location.title()}"
    if order.action == "retreat":
        return f"{unit} Retreat to {order.target.title()}"
    if order.action in ("build", "disband"):
        return f"{unit} {order.action.title()}"
    return str(order._replace(aided_kind=""))


def backstabbr_paste(game, retreat=str):
    """Text from Backstabbr. `retreat` rewrites the line of a retreat, which names its unit."""
    seasons = {}
    for position, orders, _ in played(game):
        by_power = seasons.setdefault(f"{position.phase.season} {position.phase.year}", {})
        for order, result in orders:
            if order.action != "waive":
                line = f"{_pasted_order(order)}  {'SUCCEEDS' if result.succeeds else 'FAILS (why)'}"
                own = by_power.setdefault(result.power.title(), {})
                own.setdefault(order.unit.province, []).append(
                    retreat(line) if position.dislodged else line
                )
    lines = []
    for season, by_power in seasons.items():
        lines.append(season)
        for power, by_province in by_power.items():
            lines += [power, *chain.from_iterable(by_province.values())]
    return "\n".join(lines) + "\n"


SESSION_ID = "S3CR3T0F4PL4Y3R"


def backstabbr_page(position, orders, name="Our game"):
    """A saved page with this position, and orders as `backstabbr_pages` has them."""
    units = {}
    for unit in position.units:
        _, _, coast = unit.location.lower().partition("/")
        value = {"type": unit.kind, "coast": coast} if coast else unit.kind
        units.setdefault(unit.power.title(), {})[unit.province.title()] = value
    variables = {
        "stage": "NEEDS_ORDERS",
        "orders": orders,
        "session_id": SESSION_ID,
        "unitsByPlayer": units,
        "territories": {code.title(): power.title() for code, power in position.centers.items()},
        "retreatOptions": {},
    }
    script = "".join(f"var {key} = {json.dumps(value)};\n" for key, value in variables.items())
    season = f"{position.phase.season} {position.phase.year}"
    return (
        f'<!DOCTYPE html>\n<html><head><meta property="og:title" content="{name} ({season})">\n'
        f'</head><body><a id="history_current_season" href="#">\n<b>{season.lower()}</b></a>\n'
        f'<svg xmlns="http://www.w3.org/2000/svg"></svg>\n<script>\n{script}</script></body></html>\n'
    )


def backstabbr_html_pages(game, name="Our game"):
    """The saved page of each season, by a name such as `1901_spring`."""
    pages = {}
    for key, page in backstabbr_pages(game).items():
        pages[key] = backstabbr_page(game.at(key.replace("_", " ")), page["orders"], name)
    return pages


def _daide_place(location):
    code, _, coast = location.partition("/")
    code = {"ENG": "ECH", "BOT": "GOB", "LYO": "GOL"}.get(code, code)
    return f"( {code} {coast}S )" if coast else code


def _daide_unit(unit, more=""):
    kind = "AMY" if unit.kind == "A" else "FLT"
    return f"( {unit.power[:3]} {kind} {_daide_place(unit.location)}{more} )"


def _daide_turn(phase):
    seasons = {"SM": "SPR", "SR": "SUM", "FM": "FAL", "FR": "AUT", "WA": "WIN"}
    return f"( {seasons[phase[0] + phase[-1]]} #{phase.year} )"


def _daide_order(position, order):
    if order.action == "waive":
        return f"( {order.unit.power[:3]} WVE )"
    target = _daide_place(order.target or "")
    other = _daide_unit(position.unit_at(order.aided)) if order.aided else ""
    words = {
        "hold": "HLD",
        "move": f"CTO {target} VIA ( NTH )" if order.by_convoy else f"MTO {target}",
        "support": f"SUP {other} MTO {target}" if target else f"SUP {other}",
        "convoy": f"CVY {other} CTO {target}",
        "retreat": f"RTO {target}",
        "disband": "REM" if position.phase.is_adjustment else "DSB",
        "build": "BLD",
    }
    return f"( {_daide_unit(order.unit)} {words[order.action]} )"


def _daide_position(position):
    owned = _centers_by_power(position).items()
    units = list(map(_daide_unit, position.units))
    for unit, retreats in position.dislodged.items():
        units.append(_daide_unit(unit, f" MRT ( {' '.join(map(_daide_place, retreats))} )"))
    return [
        "SCO " + " ".join(f"( {power[:3]} {' '.join(codes)} )" for power, codes in owned),
        f"NOW {_daide_turn(position.phase)} {' '.join(units)}",
    ]


def daide_messages(game):
    """The messages of a game in DAIDE. As in one real log, `ORD` hides where a convoy goes."""
    messages = ["MAP ( s t a n d a r d )"]
    for position, orders, _ in played(game):
        turn = _daide_turn(position.phase)
        texts = [_daide_order(position, order) for order, _ in orders]
        messages += [*_daide_position(position), f"SUB {turn} {' '.join(texts)}"]
        for text, (_, result) in zip(texts, orders, strict=True):
            text = re.sub(r"CTO \w+ VIA \( NTH \)", "MTO VIA", text)
            messages.append(f"ORD {turn} {text} ( {'SUC' if result.succeeds else 'BNC'} )")
    return messages + _daide_position(game[-1])
