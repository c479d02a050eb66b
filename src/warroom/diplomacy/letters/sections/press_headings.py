"""Recognising the heading of text that is not orders: press, a private note or a list of units."""

from collections.abc import Sequence

from warroom.diplomacy.letters.grammar.seasons import take_seasons
from warroom.diplomacy.letters.grammar.vocabulary import word_set
from warroom.diplomacy.letters.names import Names
from warroom.diplomacy.letters.sections.order_headings import (
    MOST_UNKNOWN_WORDS,
    ORDER_WORDS,
    PLAIN_WORDS,
    Purpose,
)

_PRESS_WORDS = word_set("press broadcast gossip dateline newsletter")
_PRESS_QUALIFIERS = word_set(
    "grey gray black white public release releases item items to all some you"
)
_PRIVATE_WORDS = word_set("private privately confidential confidentially secret")
_PRIVATE_PHRASES = (
    "off the record",
    "not for publication",
    "not for print",
    "eyes only",
    "gm only",
)
_LISTING_WORDS = word_set(
    "unit units position positions centre centres center centers supply scs ownership owned"
)


def purpose_of_other_text(words: Sequence[str], names: Names, has_colon: bool) -> Purpose | None:
    """Recognise the heading of press, of a private note or of a list of units."""
    if "no" in words or "none" in words:
        return None
    text = " ".join(words)
    is_private = any(phrase in text for phrase in _PRIVATE_PHRASES)
    if ORDER_WORDS.intersection(words) and not is_private:
        return None

    _, rest = take_seasons(words)
    unknown = [word for word in rest if word not in PLAIN_WORDS and not names.power(word)]
    is_short = len(unknown) <= MOST_UNKNOWN_WORDS + 1
    if is_private or _PRIVATE_WORDS.intersection(words):
        is_plain = is_private or set(unknown) <= _PRIVATE_WORDS | {"to", "note", "notes"}
        return "private" if has_colon or (is_plain and is_short) else None
    if _PRESS_WORDS.intersection(words):
        # A judge's command is `press to g`.
        is_addressed = words[:2] in (["press", "to"], ["press", "from"])
        is_plain = is_addressed or set(unknown) <= _PRESS_WORDS | _PRESS_QUALIFIERS
        return "press" if has_colon or is_plain else None
    if has_colon and is_short and "to" in words[:-1]:
        recipient = words[words.index("to") + 1]
        if recipient in ("all", "everyone") or names.power(recipient):
            return "press"
    if unknown and set(unknown) <= _LISTING_WORDS | {"current", "starting"}:
        return "listing" if _LISTING_WORDS.intersection(unknown) else None
    return None


def is_from_power_to_power(texts: Sequence[str], names: Names) -> bool:
    """True for `France -> Italy`."""
    if len(texts) != 3 or texts[1] != "-":
        return False
    sender, recipient = names.power(texts[0]), names.power(texts[2])
    return bool(sender and recipient)
