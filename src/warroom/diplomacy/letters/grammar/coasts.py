"""Reading the coast that is written after a place: `/sc`, `(south)`, `s.c.` or `south coast`."""

from collections.abc import Sequence

from warroom.diplomacy.letters.grammar.tokens import DASH
from warroom.diplomacy.letters.grammar.vocabulary import ROLES, by_word
from warroom.diplomacy.letters.names import Names

COASTS = by_word({"NC": "nc ncs", "SC": "sc scs", "EC": "ec ecs", "WC": "wc wcs"})
_COMPASS = by_word({"NC": "n north", "SC": "s south", "EC": "e east", "WC": "w west"})
COAST_WORDS = {*COASTS, *_COMPASS, "coast"}
# The number of tokens that `coast_after` needs.
MOST_TOKENS_IN_A_COAST = 7

_NO_COAST = ("", 0)


def coast_after(place: str, texts: Sequence[str], names: Names) -> tuple[str, int]:
    """Return the coast that the tokens after a place begin with, and the number of its tokens.

    If there is none, they are an empty string and 0.
    """
    texts = [*texts, *[""] * MOST_TOKENS_IN_A_COAST]
    if texts[0] not in ("(", "/"):
        # `EC` is also the English Channel.
        if texts[0] in COASTS and names.is_exact(texts[0]) and not names.has_split_coast(place):
            return _NO_COAST
        return _coast(texts, may_be_short=False)

    coast, length = _coast(texts[1:], may_be_short=True)
    if not coast:
        return _NO_COAST
    if texts[0] == "/":
        return coast, length + 1

    closing = length + 2 if texts[length + 1] == "." else length + 1
    if texts[closing] not in (")", ""):
        # This is a remark, such as `(south of it)`.
        return _NO_COAST
    following = texts[closing + 1]
    is_before_unit = ROLES.get(following) == "kind" or names.is_exact(following)
    if texts[1:closing] == ["s"] and is_before_unit and not names.has_split_coast(place):
        # This is a support: `A Mar (S) A Par - Bur`.
        return _NO_COAST
    return coast, closing


def _coast(texts: Sequence[str], may_be_short: bool) -> tuple[str, int]:
    first, second, third = texts[:3]
    if first in COASTS:
        return COASTS[first], 1
    if first not in _COMPASS:
        return _NO_COAST
    if second == "coast":
        return _COMPASS[first], 2
    if (second, third) in ((".", "c"), (".", "coast"), (DASH, "coast")):
        return _COMPASS[first], 3
    return (_COMPASS[first], 1) if may_be_short else _NO_COAST
