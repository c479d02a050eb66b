"""Telling a remark that leaves its order alone from one that casts doubt on it."""

import re
from collections.abc import Sequence
from itertools import dropwhile

from warroom.diplomacy.letters.grammar.vocabulary import (
    COURTESIES,
    DOUBTS,
    FILLERS,
    RESULT_WORDS,
    ROLES,
    word_set,
)
from warroom.diplomacy.letters.names import Names

# These have a word of doubt in them, but cast none on an order.
_HARMLESS_PHRASES = (
    "no matter",
    "no doubt",
    "no convoy",
    "no choice",
    "no change",
    "no surprise",
    "no surprises",
    "no hard feelings",
    "no offence",
    "no offense",
    "no risk",
    "even if",
    "if possible",
    "dont trust",
    "not trust",
    "at last",
    "same as last turn",
    "as last turn",
    "why not",
)
# A place after these is one that the player has decided against: `A Par - Bur (not Pic)`.
_BEFORE_A_REJECTED_PLACE = ("not", "was", "previously")
_TIMES = word_set("next later last earlier yesterday")
_BEFORE_THE_TIME_OF_AN_ORDER = word_set("for from is until till it this that my the order move one")
_FIRST_TIME_IN_A_REASON = 2
# The reason for a result may have these words: `void: A PAR was not ordered to move`.
_DOUBTS_IN_A_REASON = ("no", "not", "cannot", "was", "were")
_FIRST_WORDS_OF_A_RESULT = (RESULT_WORDS - {"ok"}) | {"moves", "holds", "convoy"}
_OPENINGS_OF_A_RESULT = (["no", "convoy"], ["support", "cut"], ["support", "given"])
# Whatever follows one of these is a site's explanation.
_VERDICTS = ("fails", "succeeds")
# Phrases that cast doubt, although none of their words does.
TAKING_BACK = re.compile(
    r"\b(?:second thoughts?|on reflection|take (?:that|it|this) back|changed? (?:my|of) mind|oops"
    r"|i meant|should read|instead(?! of)|obsolete|outdated|retracted|revoked|plan [b-d]"
    r"|(?:skip|void|remove|drop|omit) (?:this|that|it)|i (?:think|guess)$|what i (?:told|said)"
    r"|subject to(?! change)|as long as|^should \w+ (?:agree|nmr)|nmrs)\b"
)
# A place after nothing but these may be a correction: `A Par - Bur (sorry, make that Pic)`.
_BEFORE_A_CORRECTION = (COURTESIES - {"instead"}) | word_set("make that it should be i mean , : -")


def word_of_doubt(texts: Sequence[str], named: Sequence[str], names: Names) -> str | None:
    """Return the word by which a remark casts doubt on its order, or None if it casts none.

    `named` has the codes of the provinces that the order itself names.
    """
    words = [text for text in texts if text not in FILLERS and ROLES.get(text) != "kind"]
    rest = list(dropwhile(_BEFORE_A_CORRECTION.__contains__, words))
    if code := names.code_of(" ".join(rest)):
        # In `A Par - Bur (Pic)`, it may be a second choice.
        return None if code in named else " ".join(rest)
    if words and words[0] in ("actually", "correction") and any(map(names.is_exact, rest)):
        return words[0]

    if words and words[0] in _BEFORE_A_REJECTED_PLACE:
        rejected = names.code_of(" ".join(word for word in words[1:] if ROLES.get(word) != "to"))
        if rejected and rejected not in named:
            return None

    if texts and texts[0] in _VERDICTS:
        return None
    if taking_back := TAKING_BACK.search(" ".join(texts)):
        return taking_back[0]
    if _is_result(texts):
        texts = [text for text in texts if text not in _DOUBTS_IN_A_REASON]
    remark = f" {' '.join(texts)} "
    for phrase in _HARMLESS_PHRASES:
        remark = remark.replace(f" {phrase} ", " ")
    words = remark.split()
    for index, word in enumerate(words):
        if word in DOUBTS and not _is_time_in_a_reason(words, index):
            return word
    return None


def _is_result(texts: Sequence[str]) -> bool:
    """True if a remark begins like the result that a site, a judge or warroom gives an order."""
    words = [text for text in texts if text.isalnum()]
    return (
        bool(_FIRST_WORDS_OF_A_RESULT.intersection(words[:1])) or words[:2] in _OPENINGS_OF_A_RESULT
    )


def _is_time_in_a_reason(words: Sequence[str], index: int) -> bool:
    """True for `secures a build next year`, but not for `next turn` or `this is for next turn`."""
    if words[index] not in _TIMES or index < _FIRST_TIME_IN_A_REASON:
        return False
    return words[index - 1] not in _BEFORE_THE_TIME_OF_AN_ORDER


def names_a_destination(texts: Sequence[str], names: Names) -> bool:
    """True if a remark has words such as `to Bur`, which could be the rest of a support."""
    if _is_result(texts):
        return False
    for index, text in enumerate(texts):
        if ROLES.get(text) == "to" and any(map(names.is_exact, texts[index + 1 : index + 4])):
            return True
    return False
