"""Deciding what a heading says about the text below it, or a label about the rest of its line."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Literal, NamedTuple, TypeAlias

from warroom.diplomacy.letters import conditions
from warroom.diplomacy.letters.names import Names
from warroom.diplomacy.letters.seasons import Season, take_seasons
from warroom.diplomacy.letters.tokens import Token
from warroom.diplomacy.letters.vocabulary import CONDITIONS, DOUBTS_IN_PROSE, by_word, word_set

# What a text is for. A `listing` has a player's units or centres. A `doubtful` text may look like
# orders, but its heading says that they are old, somebody else's, or subject to a condition.
Purpose: TypeAlias = Literal["orders", "press", "private", "listing", "doubtful"]

_KINDS = by_word(
    {
        "Retreats": "retreat retreats",
        "Adjustments": "build builds adjustment adjustments disband disbands disbandments remove"
        " removes removal removals",
    }
)
_DISBAND_WORDS = word_set("disband disbands disbandments remove removes removal removals")
_ORDER_WORDS = word_set("order orders move moves movement signon endpress sub")
# The words that a heading may have besides its power and season: `Here are my final orders`.
_PLAIN_WORDS = word_set(
    "a an and are as be below by country follow following follows for from gm here hi hello i am im"
    " is me my now of ok okay our phase play playing please power s season submitted the these this"
    " turn time round we dear game set"
    " actual amended answer change changed changes corrected correction corrections edit final new"
    " preliminary provisional tentative real replacement revised revision update updated ps pps"
    " one small late quick standby advance prelim prelims"
    " preference preferences priority priorities list in conditional"
    " army armies fleet fleets"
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
# A sentence with one of these is about the game's timetable, and is not a heading.
_TIMETABLE_WORDS = word_set("deadline due until thanks thank see luck")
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
    r"|looking ahead"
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
_MOST_UNKNOWN_WORDS = 3
# A word alone on a line must be this long to count as a power when it is shortened or misspelt.
_SHORTEST_INEXACT_POWER = 6


class Heading(NamedTuple):
    """What a heading or a label says. Whatever it does not say is None or empty.

    `kind` is `Retreats` or `Adjustments`. `verb` is what to do with a unit that is only named.
    `adjustments` has the numbers of builds for which the orders are meant.
    """

    power: str | None = None
    seasons: tuple[Season, ...] = ()
    kind: str = ""
    purpose: Purpose | None = None
    verb: Literal["build", "disband"] | None = None
    adjustments: range | None = None


def read_heading(tokens: Sequence[Token], names: Names, has_colon: bool) -> Heading | None:
    """Return what a heading says, or None if it is not recognised.

    Text before a colon may be a whole sentence. Without a colon, each word must be recognised.
    """
    texts = [token.text for token in tokens]
    texts = _HARMLESS_PHRASE.sub("", " ".join(texts)).split()
    if texts and texts[0] in _KINDS:
        texts = _IDLE_CONDITION.sub("", " ".join(texts)).split()
    words = [text for text in texts if text.isalnum() or text in ("?", "+")]
    if not words:
        return None
    if _END_OF_PRESS.fullmatch(" ".join(texts)):
        return Heading(purpose="orders")
    if year := _YEAR_ALONE.fullmatch(" ".join(words)):
        return Heading(seasons=(Season("", year[1]),))
    if condition := _condition(texts):
        return condition
    if has_colon and _is_from_power_to_power(texts, names):
        return Heading(purpose="press")
    if purpose := _purpose_of_other_text(words, names, has_colon):
        return Heading(purpose=purpose)
    if heading := _heading_of_orders(texts, names, has_colon):
        return heading
    if has_colon:
        return _introduction(texts, names)
    if "," in texts and texts[-1].isalnum():
        # `Fall moves, in case I am away`
        opening = _heading_of_orders(texts[: texts.index(",")], names, has_colon=False)
        if opening and opening.seasons and opening.purpose and not any(map(names.is_exact, texts)):
            return opening
    return Heading(purpose="doubtful") if _heads_other_orders(words, names) else None


def _heads_other_orders(words: Sequence[str], names: Names) -> bool:
    """True for `Old orders`, `Last turn` and `Plan B`, which are headings even without a colon."""
    if len(words) > 1 + _MOST_UNKNOWN_WORDS or "?" in words:
        return False
    if _OTHER_ORDERS.search(" ".join(words)):
        return all(map(_is_heading_word, _OTHER_ORDERS.sub("", " ".join(words)).split()))
    if not (_ORDER_WORDS.intersection(words) or "turn" in words or "results" in words):
        return False
    plain_words = [word for word in words if word not in DOUBTS_IN_PROSE]
    return not plain_words or _heading_of_orders(plain_words, names, has_colon=True) is not None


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


def _is_from_power_to_power(texts: Sequence[str], names: Names) -> bool:
    """True for `France -> Italy`."""
    if len(texts) != 3 or texts[1] != "-":
        return False
    sender, recipient = names.power(texts[0]), names.power(texts[2])
    return bool(sender and recipient)


def _purpose_of_other_text(words: Sequence[str], names: Names, has_colon: bool) -> Purpose | None:
    """Recognise the heading of press, of a private note or of a list of units."""
    if "no" in words or "none" in words:
        return None
    text = " ".join(words)
    is_private = any(phrase in text for phrase in _PRIVATE_PHRASES)
    if _ORDER_WORDS.intersection(words) and not is_private:
        return None

    _, rest = take_seasons(words)
    unknown = [word for word in rest if word not in _PLAIN_WORDS and not names.power(word)]
    is_short = len(unknown) <= _MOST_UNKNOWN_WORDS + 1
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


def _heading_of_orders(texts: Sequence[str], names: Names, has_colon: bool) -> Heading | None:
    """Recognise `France`, `French orders, Fall 1901`, `Builds` and the like."""
    seasons, rest = take_seasons(
        [text for text in texts if text.isalnum() or text in ("(", ")", "?")]
    )
    if seasons:
        # A report is headed `Results of Fall 1901`, and ends with `Next is Winter 1901`.
        rest = [word for word in rest if word not in ("results", "next", "rules", "datc")]

    words: list[str] = []
    unknown: list[str] = []
    depth = 0
    for word in rest:
        if word in ("(", ")"):
            depth += 1 if word == "(" else -1
        elif word in DOUBTS_IN_PROSE or word in _TIMETABLE_WORDS:
            return None
        elif names.is_exact(word) and not names.power(word):
            # This may be an order in brackets, or a sentence about a unit.
            return None
        elif _is_heading_word(word):
            words.append(word)
        elif depth <= 0 or names.power(word):
            # Anything else in brackets is a remark, as in `France (Marie)`.
            unknown.append(word)

    is_alone = not words and not seasons
    power, unknown = _take_power(unknown, names, is_alone, has_colon)
    kinds = {_KINDS[word] for word in words if word in _KINDS}
    names_orders = bool(_ORDER_WORDS.intersection(words))
    if unknown:
        # A heading that is clear otherwise may name the game or the player.
        has_year = any(season.year for season in seasons)
        is_clear = has_year and (has_colon or names_orders or power is not None)
        if not is_clear or len(unknown) > _MOST_UNKNOWN_WORDS:
            return None
    if not (power or seasons or kinds or names_orders or (has_colon and words)):
        return None

    heading = Heading(power, tuple(seasons))
    if len(kinds) == 1 and not (names_orders and "and" in words):
        return heading._replace(kind=kinds.pop(), purpose="orders", verb=_verb(words))
    if kinds or names_orders or words[:2] in (["this", "turn"], ["this", "season"], ["now"]):
        return heading._replace(purpose="orders")
    return heading


def _is_heading_word(word: str) -> bool:
    return word in _PLAIN_WORDS or word in _ORDER_WORDS or word in _KINDS or word.isdigit()


def _take_power(
    words: list[str], names: Names, is_alone: bool, has_colon: bool
) -> tuple[str | None, list[str]]:
    """Return the one power that the words name, if there is one, and the other words."""
    whole = " ".join(words)
    # `Fra:` and `Englnad` are headings, but `Fra` could be anything.
    may_be_inexact = is_alone and (has_colon or len(whole) >= _SHORTEST_INEXACT_POWER)
    if whole and (power := names.power(whole, is_loose=may_be_inexact and len(words) == 1)):
        return power, []
    powers = {names.power(word) for word in words} - {None}
    if len(powers) == 1:
        return powers.pop(), [word for word in words if not names.power(word)]
    return None, words


def _verb(words: Sequence[str]) -> Literal["build", "disband"] | None:
    is_build = "build" in words or "builds" in words
    is_disband = bool(_DISBAND_WORDS.intersection(words))
    if is_build == is_disband:
        return None
    return "build" if is_build else "disband"


def _introduction(texts: Sequence[str], names: Names) -> Heading | None:
    """Judge sentences that end in a colon, such as `Sorry to be late, here are my orders`."""
    sentence = _after_last(texts, (".", "?")) or texts
    if CONDITIONS.intersection(sentence) or conditions.begins_a_condition(sentence):
        return Heading(purpose="doubtful")
    clause = _after_last(sentence, (",", ";", "-", "so", "but"))
    if _HERE_GOES.fullmatch(" ".join(clause)):
        return Heading(purpose="orders")
    for part in (clause, _before_revisions(sentence)):
        heading = _heading_of_orders(part, names, has_colon=True)
        if heading and heading.purpose == "orders":
            return heading
    doubts = DOUBTS_IN_PROSE.intersection(sentence)
    # `Here are the results` introduces old orders, but `Now that I have the results` does not.
    is_short = len(sentence) <= _MOST_UNKNOWN_WORDS + 1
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
