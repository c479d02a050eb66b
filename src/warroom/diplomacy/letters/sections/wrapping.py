"""Putting an order that runs over several lines back on the line where it begins."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from warroom.diplomacy.letters.grammar.mentions import may_be_in_an_order, named_provinces
from warroom.diplomacy.letters.grammar.parsing import has_order, parse_line
from warroom.diplomacy.letters.grammar.statement import Statement
from warroom.diplomacy.letters.grammar.tokens import split_tokens
from warroom.diplomacy.letters.grammar.words import split_words
from warroom.diplomacy.letters.message import Line
from warroom.diplomacy.letters.names import Names
from warroom.diplomacy.letters.sections.bullets import after_bullet
from warroom.diplomacy.letters.sections.labels import split_labels

# A mail program wraps lines at less than this length.
_LONGEST_WRAPPED_LINE = 200
_LONGEST_JOINED_LINE = 2000
_MOST_JOINED_LINES = 40
_MOST_WORDS_IN_AN_ENDING = 4
_MOST_LINES_OF_AN_ORDER = 4
# A line that begins so goes on with the order above it, and casts doubt on it.
_DOUBTFUL_SEQUEL = re.compile(
    r"(?i)\W*(?:or\b|unless\b|only if\b|but only\b|provided\b|just kidding|alternatively\b"
    r"|\?[\s?]*$"
    r"|never ?mind(?: that| this)?(?: last \w+)?\W*$"
    r"|\(\s*(?:cancel|scratch|ignore) th(?:at|is)\s*\)"
    r"|\(\s*(?:if|not|maybe|on second)\b[^()]*\)\W*$|(?:would|might|could) (?!you|we|i\b))"
)
_CONDITION_LIKE_A_HEADING = re.compile(r"(?:Only if|Unless|Provided|ONLY IF|UNLESS) [^.-]*$")
_BARE_CONDITION = re.compile(r"\s*if [\w' ]{1,80}\.?\s*")
# A sentence that ends so casts doubt on the order below it.
_UNFINISHED_SENTENCE = re.compile(
    r"""(?x) (?<!\S) (?:
        not|never|dont|maybe|perhaps|if|or|unless|than|try|was|were|that|about|considering|suggested
      | suggests|proposed|wrote|said|told|whether|instead\ of
      | (?:not|never|dont|wont|might|could|would) \  (?:(?:going|want)\ to\ |be\ )?
        (?:order|play|do|use|send|submit) (?:ing)?
    ) $"""
)


def unwrapped(lines: Sequence[Line], names: Names) -> list[Line]:
    """Join each line to the one above it, if they are parts of one order or of a sentence with one.

    A list that is wrapped between its orders needs no joining.
    """
    groups: list[list[Line]] = []
    for line, next_line in zip_longest(lines, lines[1:]):
        above = _text_of(groups[-1][-_MOST_LINES_OF_AN_ORDER:]) if groups else ""
        is_last = next_line is None or not next_line.text.strip()
        goes_on = _goes_on(above, line.text, names) or _is_condition(
            above, line.text, is_last, names
        )
        if goes_on and len(groups[-1]) < _MOST_JOINED_LINES:
            groups[-1].append(line)
            if not is_last and _CONDITION_LIKE_A_HEADING.match(line.text):
                # It may be about the orders below as well, so it is also kept as their heading.
                groups.append([line])
        else:
            groups.append([line])
    return [Line(group[0].number, _text_of(group)) for group in groups]


def _text_of(lines: Sequence[Line]) -> str:
    first, *others = lines
    if not others:
        return first.text
    return " ".join([first.text.rstrip(), *(line.text.strip() for line in others)])


def _goes_on(above: str, below: str, names: Names) -> bool:
    if not above.strip() or not below.strip():
        return False
    if len(above) > _LONGEST_JOINED_LINE or len(below) > _LONGEST_WRAPPED_LINE:
        return False

    last_words = " ".join(above.lower().split()[-_MOST_WORDS_IN_AN_ENDING:])
    if _UNFINISHED_SENTENCE.search(re.sub("['\u2019]", "", last_words)):
        return has_order(below[after_bullet(below) :], names)
    is_doubtful_sequel = _DOUBTFUL_SEQUEL.match(below) is not None
    has_open_bracket = above.count("(") > above.count(")") and below.count(")") > below.count("(")
    if not (is_doubtful_sequel or has_open_bracket or _may_meet_in_an_order(above, below, names)):
        return False
    if not named_provinces(split_tokens(above, names), names):
        return False

    parts = split_labels(above, names)
    if not parts:
        return False
    above = above[parts[-1].start :]
    if is_doubtful_sequel:
        return has_order(above, names)
    return has_open_bracket or _is_split_order(above.rstrip(), below.strip(), names)


def _is_condition(above: str, below: str, ends_paragraph: bool, names: Names) -> bool:
    """True if a line such as `if Italy agrees` ends the order above, and does not head others."""
    if not _BARE_CONDITION.fullmatch(below) or len(above) > _LONGEST_JOINED_LINE:
        return False
    is_indented = len(below) - len(below.lstrip()) > len(above) - len(above.lstrip())
    words = [token.text for token in split_tokens(below, names)]
    is_about_game = any(names.power(word) or names.is_exact(word) for word in words)
    return (is_indented or ends_paragraph) and is_about_game and has_order(above, names)


def _may_meet_in_an_order(above: str, below: str, names: Names) -> bool:
    """False if a word next to the line break can be in no order. This is a quick test."""
    tokens = [*split_tokens(above, names)[-2:], *split_tokens(below, names)[:2]]
    return all(may_be_in_an_order(token.text, names) for token in tokens)


def _is_whole(statement: Statement) -> bool:
    return not statement.flaw and statement.wordings[0].action != "unit"


def _is_all_orders(text: str, names: Names) -> bool:
    statements = parse_line(text, names)
    return bool(statements) and all(map(_is_whole, statements))


def _is_split_order(above: str, below: str, names: Names) -> bool:
    """True if one order begins above and ends below, and the lines are not both whole orders."""
    if _is_all_orders(above, names) and _is_all_orders(below[after_bullet(below) :], names):
        return False
    if not split_words(below, names):
        # It may be a power's name, which is a heading.
        return False
    spanning = None
    for statement in parse_line(f"{above} {below}", names):
        if statement.start < len(above) < statement.end - 1:
            spanning = statement
    if spanning is None or not spanning.wordings:
        return False

    parsed = parse_line(f"{above} {below}"[spanning.start : spanning.end], names)
    if len(parsed) != 1 or not _is_whole(parsed[0]) or parsed[0].remarks:
        return False
    last = parsed[0].wordings[-1]
    is_list_of_units = len(parsed[0].wordings) > 1 and last.action in ("build", "disband", "hold")
    if last.has_gap or (is_list_of_units and not above.endswith((",", " and"))):
        return False
    # A signature such as `- Marie` must not pass for a typo.
    return all(names.is_exact(name.text) for name in last.targets if name.text)
