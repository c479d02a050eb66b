"""Telling an order from ordinary words that happen to have its form."""

from collections.abc import Sequence

from warroom.diplomacy.letters.grammar.forms import Request
from warroom.diplomacy.letters.grammar.matching import Match
from warroom.diplomacy.letters.grammar.tokens import DASH
from warroom.diplomacy.letters.grammar.vocabulary import (
    VERBS,
)
from warroom.diplomacy.letters.grammar.word_row import WordRow
from warroom.diplomacy.letters.grammar.words import DOUBT, GAP, PLACE, Word
from warroom.diplomacy.letters.names import Fit, Names
from warroom.diplomacy.model.orders import Action

_CODE_LENGTH = 3
# A shorter word that is neither a name nor its beginning is more likely an ordinary word.
_SHORTEST_LONE_TYPO = 6


def may_begin_order(row: WordRow, index: int) -> bool:
    """False for the first words of most sentences. This is a quick test."""
    if row.role(index) == DOUBT:
        return row.text(index) == "no" or "dislodged" in row.line.lower()
    if row.role(index) != PLACE or row.words[index].kind or row.names.is_exact(row.text(index)):
        return True
    return row.role(index + 1) in (*VERBS, "cancel")


def is_plausible(
    action: Action | Request, match: Match, words: Sequence[Word], names: Names
) -> bool:
    """False for ordinary words that fit a form, such as `Thanks to you`."""
    if not match.units:
        return True
    unit = match.units[0]
    fits = names.places(unit.text)
    others = [name.text for name in (match.other, *match.targets) if name and name.text]
    has_dash = any(word.text == DASH for word in words)
    if action in ("unit", "cancel", "waive"):
        return Fit.EXACT in fits.values() or bool(unit.kind and fits)
    if unit.kind:
        # `A Praxx - Bur` is an order with a typo, but `A toast to Vienna` is not.
        if fits or action != "move":
            return True
        return has_dash and any(names.places(text) for text in others)

    are_others_known = all(_is_clear_name(text, names) for text in others)
    if Fit.EXACT in fits.values():
        return are_others_known or (has_dash and all(map(str.isalpha, others)))
    if not fits:
        # `pra-bur` has a typo in its first code.
        are_codes = all(len(text) == _CODE_LENGTH for text in (unit.text, *others))
        return has_dash and are_codes and all(map(names.is_exact, others))
    if Fit.MISSPELT in fits.values() and len(unit.text) < _SHORTEST_LONE_TYPO and not has_dash:
        return False
    return _is_clear_name(unit.text, names) and are_others_known


def _is_clear_name(text: str, names: Names) -> bool:
    """True if a text fits a province, and is too long to do so by chance."""
    return names.is_exact(text) or (len(text) >= _CODE_LENGTH and bool(names.places(text)))


def begins_like_order(words: Sequence[Word], names: Names) -> bool:
    """True if words begin with a unit and its kind, or with a name and a sign or a verb."""
    first, *others = words
    if first.role in VERBS and others and others[0].kind:
        first, *others = others
    if first.role != PLACE:
        return False
    if first.kind and names.is_exact(first.text):
        return True

    if not others or (others[0].role not in VERBS and others[0].role != GAP):
        return False
    if first.kind:
        return bool(names.places(first.text))
    # `Lon - Hol/Bel` has only names, but `Paris - 3 March` does not.
    return all(names.is_exact(word.text) for word in words if word.role == PLACE)
