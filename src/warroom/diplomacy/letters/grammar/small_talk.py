"""Recognising a sentence that cannot bear on the orders in the same line."""

import re
from collections.abc import Sequence

from warroom.diplomacy.letters.grammar.remarks import TAKING_BACK
from warroom.diplomacy.letters.grammar.seasons import take_seasons
from warroom.diplomacy.letters.grammar.vocabulary import (
    CORRECTIONS,
    DOUBTS_IN_PROSE,
    ROLES,
    VERBS,
    word_set,
)
from warroom.diplomacy.letters.names import Names

_NO_OTHER_CHANGE = re.compile(
    r"no other changes?|(?:\w+ ){0,2}(?:else|others?|rest) (?:orders |moves |units )?"
    r"(?:(?:is|are|stays?|remains?) )?(?:the same|unchanged|as before)"
)
_OTHER_DOUBTS = word_set("but only except until then press private secret lie lied")
_WORDS_THAT_MATTER = DOUBTS_IN_PROSE | _OTHER_DOUBTS | (CORRECTIONS - {"sorry"})
_ROLES_THAT_MATTER = VERBS - {"to"}


def is_small_talk(texts: Sequence[str], names: Names) -> bool:
    """True for `Sorry for the delay`: it has no place, power, season, verb or word of doubt."""
    sentence = " ".join(texts)
    if _NO_OTHER_CHANGE.fullmatch(sentence):
        return True
    seasons, _ = take_seasons(texts)
    if seasons or TAKING_BACK.search(sentence):
        return False
    if len(texts) == 1 and (names.places(sentence) or not sentence.isalpha()):
        # This may be a piece of an order, such as a name with a typo.
        return False
    return not any(_matters(text, names) for text in texts)


def _matters(word: str, names: Names) -> bool:
    if word in _WORDS_THAT_MATTER or ROLES.get(word) in _ROLES_THAT_MATTER:
        return True
    return names.is_exact(word) or names.power(word) is not None
