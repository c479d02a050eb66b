"""What a heading can say, and reading the heading of orders: a power, a season or a phase."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple, TypeAlias

from warroom.diplomacy.letters.grammar.seasons import Season, take_seasons
from warroom.diplomacy.letters.grammar.vocabulary import DOUBTS_IN_PROSE, by_word, word_set
from warroom.diplomacy.letters.names import Names

# What a text is for. A `listing` has a player's units or centres. A `doubtful` text may look like
# orders, but its heading says that they are old, somebody else's, or subject to a condition.
Purpose: TypeAlias = Literal["orders", "press", "private", "listing", "doubtful"]
KINDS = by_word(
    {
        "Retreats": "retreat retreats",
        "Adjustments": "build builds adjustment adjustments disband disbands disbandments remove"
        " removes removal removals",
    }
)
_DISBAND_WORDS = word_set("disband disbands disbandments remove removes removal removals")
ORDER_WORDS = word_set("order orders move moves movement signon endpress sub")
# The words that a heading may have besides its power and season: `Here are my final orders`.
PLAIN_WORDS = word_set(
    "a an and are as be below by country follow following follows for from gm here hi hello i am im"
    " is me my now of ok okay our phase play playing please power s season submitted the these this"
    " turn time round we dear game set"
    " actual amended answer change changed changes corrected correction corrections edit final new"
    " preliminary provisional tentative real replacement revised revision update updated ps pps"
    " one small late quick standby advance prelim prelims"
    " preference preferences priority priorities list in conditional"
    " army armies fleet fleets"
)
# A sentence with one of these is about the game's timetable, and is not a heading.
_TIMETABLE_WORDS = word_set("deadline due until thanks thank see luck")
MOST_UNKNOWN_WORDS = 3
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
    adjustments: Collection[int] | None = None


def heading_of_orders(texts: Sequence[str], names: Names, has_colon: bool) -> Heading | None:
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
        elif is_heading_word(word):
            words.append(word)
        elif depth <= 0 or names.power(word):
            # Anything else in brackets is a remark, as in `France (Marie)`.
            unknown.append(word)

    is_alone = not words and not seasons
    power, unknown = _take_power(unknown, names, is_alone, has_colon)
    kinds = {KINDS[word] for word in words if word in KINDS}
    names_orders = bool(ORDER_WORDS.intersection(words))
    if unknown:
        # A heading that is clear otherwise may name the game or the player.
        has_year = any(season.year for season in seasons)
        is_clear = has_year and (has_colon or names_orders or power is not None)
        if not is_clear or len(unknown) > MOST_UNKNOWN_WORDS:
            return None
    if not (power or seasons or kinds or names_orders or (has_colon and words)):
        return None

    heading = Heading(power, tuple(seasons))
    if len(kinds) == 1 and not (names_orders and "and" in words):
        return heading._replace(kind=kinds.pop(), purpose="orders", verb=_verb(words))
    if kinds or names_orders or words[:2] in (["this", "turn"], ["this", "season"], ["now"]):
        return heading._replace(purpose="orders")
    return heading


def is_heading_word(word: str) -> bool:
    """True if a word is at home in a heading of orders, besides its power and its season."""
    return word in PLAIN_WORDS or word in ORDER_WORDS or word in KINDS or word.isdigit()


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
