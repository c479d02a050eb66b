"""The facts of a board that its map's checksum covers. They are specified in the manual."""

from warroom.asciimap.checksum import Facts
from warroom.diplomacy.maps.notation import USUAL_POWERS
from warroom.diplomacy.model.board import Board
from warroom.names import folded


def checksum_facts(board: Board) -> Facts:
    """Everything about a board but its own name and its picture."""
    return {
        "provinces or powers": _province_facts(board),
        "borders or coasts": _border_facts(board),
        "rules": _rule_facts(board),
        "names": _name_facts(board),
    }


def _province_facts(board: Board) -> list[str]:
    # A map that names no powers is read with the usual ones.
    facts = [f"power {power}" for power in board.powers or USUAL_POWERS]
    for code, province in board.provinces.items():
        facts.append(f"{'centre' if province.is_center else province.terrain} {code}")
        if province.home:
            facts.append(f"home {code} {province.home}")
    return facts


def _border_facts(board: Board) -> list[str]:
    facts = [f"border {one} {other}" for one, other in board.borders]
    facts += [f"crossing {one} {other} {kinds}" for (one, other), kinds in board.crossers.items()]
    for coast, touched in board.coasts.items():
        facts += [f"coast {coast} {location}" for location in touched]
    # Not `shores`, to which the marks of `--mark-coasts` can add.
    facts += [f"coastal {code}" for code in board.provinces if board.is_coastal(code)]
    return facts


def _rule_facts(board: Board) -> list[str]:
    rules = board.variant_rules
    facts = [f"builds {rules.builds}", *(f"port {code}" for code in rules.ports)]
    if rules.first_year:
        facts.append(f"year {rules.first_year}")
    if rules.victory:
        facts.append(f"victory {rules.victory}")
    return facts


def _name_facts(board: Board) -> set[str]:
    facts: set[str] = set()
    for code, province in board.provinces.items():
        facts.update(f"name {code} {folded(name)}" for name in (province.name, *province.spellings))
    return facts
