"""Deciding what a heading says about the text below it, or a label about the rest of its line."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from warroom.diplomacy.letters import conditions
from warroom.diplomacy.letters.names import Names
from warroom.diplomacy.letters.seasons import Season, take_seasons
from warroom.diplomacy.letters.tokens import Token
from warroom.diplomacy.letters.vocabulary import CONDITIONS, DOUBTS, by_word, word_set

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
    " preference preferences priority priorities list in conditional"
    " army armies fleet fleets"
)
_PRESS_WORDS = word_set("press broadcast gossip dateline")
_PRESS_QUALIFIERS = word_set("grey gray black white public release releases item items to all")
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
# These also show that a heading does not introduce the writer's orders.
_DOUBTS_IN_A_HEADING = (DOUBTS - {"tentative", "tentatively"}) | word_set(
    "he she they his her their expect expects expected expecting predict prediction predictions"
    " guess think thought thoughts idea ideas plan plans planning suggest suggests suggested"
    " suggestion suggestions propose proposes proposed proposal told tell telling said says wrote"
    " sent asked asks wants promised claims offered result results note notes comment comments"
    " keep scenario contingency case when future tomorrow original originally possible rejected"
    " considered avoid void alternatives options examples decoy rumour rumor wish dream"
)
# A sentence with one of these is about the game's timetable, and is not a heading.
_TIMETABLE_WORDS = word_set("deadline due until thanks thank see luck")
_REPLACING_WORDS = word_set("replace replaces supersede supersedes override overrides")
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
    if texts and texts[0] in _KINDS:
        texts = _IDLE_CONDITION.sub("", " ".join(texts)).split()
    words = [text for text in texts if text.isalnum() or text in ("?", "+")]
    if not words:
        return None
    if condition := _condition(texts):
        return condition
    if purpose := _purpose_of_other_text(words, names, has_colon):
        return Heading(purpose=purpose)
    if heading := _heading_of_orders(texts, names, has_colon):
        return heading
    if has_colon:
        return _introduction(texts, names)

    # `Old orders` and `Last turn` are headings too, even without a colon.
    plain_words = [word for word in words if word not in _DOUBTS_IN_A_HEADING]
    names_orders = _ORDER_WORDS.intersection(words) or "turn" in words or "results" in words
    if not names_orders or len(words) > 1 + _MOST_UNKNOWN_WORDS or "?" in words:
        return None
    if not plain_words or _heading_of_orders(plain_words, names, has_colon=True):
        return Heading(purpose="doubtful")
    return None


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
        is_plain = set(unknown) <= _PRESS_WORDS | _PRESS_QUALIFIERS or words[:2] == ["press", "to"]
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
        elif word in _DOUBTS_IN_A_HEADING or word in _TIMETABLE_WORDS:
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
    if sentence[0] in ("these", "this") and _REPLACING_WORDS.intersection(sentence[:3]):
        return Heading(purpose="orders")
    if CONDITIONS.intersection(sentence):
        return Heading(purpose="doubtful")
    clause = _after_last(sentence, (",", ";", "-", "so", "but"))
    heading = _heading_of_orders(clause, names, has_colon=True)
    if heading and heading.purpose == "orders":
        return heading
    doubts = _DOUBTS_IN_A_HEADING.intersection(sentence)
    # `Here are the results` introduces old orders, but `Now that I have the results` does not.
    if doubts - {"results"} or (doubts and len(sentence) <= _MOST_UNKNOWN_WORDS + 1):
        return Heading(purpose="doubtful")

    # `What I want to do in the Fall`
    ending = [word for word in _after_last(sentence, ("in", "for")) if word != "the"]
    seasons, rest = take_seasons(ending)
    if seasons and not rest:
        return Heading(seasons=tuple(seasons))
    return None


def _after_last(texts: Sequence[str], dividers: Sequence[str]) -> Sequence[str]:
    for index in range(len(texts) - 1, -1, -1):
        if texts[index] in dividers:
            return texts[index + 1 :]
    return texts
