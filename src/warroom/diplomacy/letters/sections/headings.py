"""Deciding what a heading says about the text below it, or a label about the rest of its line."""

import re
from collections.abc import Sequence
from itertools import takewhile

from warroom.diplomacy.letters.grammar.seasons import Season, take_seasons
from warroom.diplomacy.letters.grammar.tokens import Token
from warroom.diplomacy.letters.grammar.vocabulary import CONDITIONS, DOUBTS_IN_PROSE, word_set
from warroom.diplomacy.letters.names import Names
from warroom.diplomacy.letters.sections import conditions
from warroom.diplomacy.letters.sections.order_headings import (
    KINDS,
    MOST_UNKNOWN_WORDS,
    ORDER_WORDS,
    Heading,
    heading_of_orders,
    is_heading_word,
)
from warroom.diplomacy.letters.sections.press_headings import (
    is_from_power_to_power,
    purpose_of_other_text,
)

# What follows one of these in a heading is about other orders: `These replace my earlier ones`.
_REPLACING_WORDS = word_set(
    "replace replaces replacing supersede supersedes superseding override overrides overriding"
    " instead"
)
_MAY_CHANGE = re.compile(r"\b(?:i |we )?(?:may|might|could) (?:still )?(?:change|revise|update)\b")
_HERE_GOES = re.compile(r"here (?:goes|they are|you go|you are)|no changes?")
# A short line with one of these is a heading, even without a colon.
_OTHER_ORDERS = re.compile(
    r"\b(?:alternative\w*|backup|fallback|contingency|draft|examples?|hypothetical\w*|decoy"
    r"|looking ahead|originally posted by .*"
    r"|(?:plan|option) (?:[b-d]|[2-4])|(?:do not|dont) (?:use|follow|play))\b"
)
# These have a word of doubt in them, but say nothing about the orders below.
_HARMLESS_PHRASE = re.compile(
    r"""(?x) \b (?:
        no\ press | not\ (?:too\ )?late | (?:some|much|lots?\ of|further)\ thought
      | (?<=,\ )as\ (?:i\ )?(?:told\ you|said|promised).* | (?:dont|not|wont|avoid)\ (?:an?\ )?nmr
    ) \b"""
)
# `End of press` and `[/press]` go back to the orders.
_END_OF_PRESS = re.compile(r"\W*(?:end (?:of )?(?:the )?|/ )press\W*")
_YEAR_ALONE = re.compile(r"(?:orders for )?(19\d\d)(?: orders)?")
# These add nothing to `Retreats` or `Builds`.
_IDLE_CONDITION = re.compile(r"\b(?:if|in case) (?:needed|necessary|required|dislodged|any)\b")


def read_heading(tokens: Sequence[Token], names: Names, has_colon: bool) -> Heading | None:
    """Return what a heading says, or None if it is not recognised.

    Text before a colon may be a whole sentence. Without a colon, each word must be recognised.
    """
    texts = _without_idle_phrases(tokens)
    words = [text for text in texts if text.isalnum() or text in ("?", "+")]
    if not words:
        return None
    if _END_OF_PRESS.fullmatch(" ".join(texts)):
        return Heading(purpose="orders")
    if year := _YEAR_ALONE.fullmatch(" ".join(words)):
        return Heading(seasons=(Season("", year[1]),))
    if condition := _condition(texts):
        return condition
    if has_colon and is_from_power_to_power(texts, names):
        return Heading(purpose="press")
    if purpose := purpose_of_other_text(words, names, has_colon):
        return Heading(purpose=purpose)
    if heading := heading_of_orders(texts, names, has_colon):
        return heading
    if has_colon:
        return _introduction(texts, names)
    if _heads_other_orders(words, names):
        return Heading(purpose="doubtful")
    return _season_with_explanation(texts, names)


def _without_idle_phrases(tokens: Sequence[Token]) -> list[str]:
    text = _HARMLESS_PHRASE.sub("", " ".join(token.text for token in tokens))
    if text.partition(" ")[0] in KINDS:
        text = _IDLE_CONDITION.sub("", text)
    return text.split()


def _season_with_explanation(texts: Sequence[str], names: Names) -> Heading | None:
    """Recognise `Fall moves, in case I am away`."""
    if "," not in texts or not texts[-1].isalnum() or any(map(names.is_exact, texts)):
        return None
    opening = heading_of_orders(texts[: texts.index(",")], names, has_colon=False)
    return opening if opening and opening.seasons and opening.purpose else None


def _heads_other_orders(words: Sequence[str], names: Names) -> bool:
    """True for `Old orders`, `Last turn` and `Plan B`, which are headings even without a colon."""
    if len(words) > 1 + MOST_UNKNOWN_WORDS or "?" in words:
        return False
    if _OTHER_ORDERS.search(" ".join(words)):
        return all(map(is_heading_word, _OTHER_ORDERS.sub("", " ".join(words)).split()))
    if not (ORDER_WORDS.intersection(words) or "turn" in words or "results" in words):
        return False
    plain_words = [word for word in words if word not in DOUBTS_IN_PROSE]
    return not plain_words or heading_of_orders(plain_words, names, has_colon=True) is not None


def _condition(texts: Sequence[str]) -> Heading | None:
    words = [text for text in texts if text not in (",", ".", ":", "(", ")")]
    while words and words[-1] == "-":
        words.pop()
    if conditions.is_about_dislodgement(words):
        return Heading(kind="Retreats")
    numbers = conditions.adjustments_asked_for(words)
    if numbers is None:
        return None
    return Heading(kind="Adjustments", adjustments=numbers)


def _introduction(texts: Sequence[str], names: Names) -> Heading | None:
    """Judge sentences that end in a colon, such as `Sorry to be late, here are my orders`."""
    sentence = _after_last(texts, (".", "?")) or texts
    if texts[0] == "quoting":
        # The address after this has full stops in it.
        return Heading(purpose="doubtful")
    if CONDITIONS.intersection(sentence) or conditions.begins_a_condition(sentence):
        return Heading(purpose="doubtful")
    clause = _after_last(sentence, (",", ";", "-", "so", "but"))
    if _HERE_GOES.fullmatch(" ".join(clause)):
        return Heading(purpose="orders")
    for part in (clause, _before_revisions(sentence)):
        heading = heading_of_orders(part, names, has_colon=True)
        if heading and heading.purpose == "orders":
            return heading
    doubts = DOUBTS_IN_PROSE.intersection(sentence)
    # `Here are the results` introduces old orders, but `Now that I have the results` does not.
    is_short = len(sentence) <= MOST_UNKNOWN_WORDS + 1
    if doubts - {"results"} or (doubts and is_short) or _OTHER_ORDERS.search(" ".join(sentence)):
        return Heading(purpose="doubtful")

    # `What I want to do in the Fall`
    ending = [word for word in _after_last(sentence, ("in", "for")) if word != "the"]
    seasons, rest = take_seasons(ending)
    if seasons and not rest:
        return Heading(seasons=tuple(seasons))
    return None


def _before_revisions(sentence: Sequence[str]) -> Sequence[str]:
    """Leave out what is said of earlier or later orders, as in `Orders, which I may change`."""
    kept = _MAY_CHANGE.split(" ".join(sentence))[0].split()
    kept = list(takewhile(lambda word: word not in _REPLACING_WORDS, kept))
    if len(kept) == len(sentence) or sentence[-1] in (*_REPLACING_WORDS, "of"):
        return sentence
    return ["orders", *(word for word in kept if word not in ("which", "that", "but", "to", "use"))]


def _after_last(texts: Sequence[str], dividers: Sequence[str]) -> Sequence[str]:
    for index in range(len(texts) - 1, -1, -1):
        if texts[index] in dividers:
            return texts[index + 1 :]
    return texts
