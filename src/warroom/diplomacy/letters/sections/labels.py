"""Separating the headings and labels of a line from the text that they introduce."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from warroom.diplomacy.letters.grammar.mentions import named_provinces
from warroom.diplomacy.letters.grammar.parsing import has_order, parse_line
from warroom.diplomacy.letters.grammar.small_talk import is_small_talk
from warroom.diplomacy.letters.grammar.tokens import Token, split_tokens
from warroom.diplomacy.letters.grammar.vocabulary import DOUBTS, ROLES, VERBS, word_set
from warroom.diplomacy.letters.names import Names
from warroom.diplomacy.letters.sections.bullets import after_address, after_bullet
from warroom.diplomacy.letters.sections.conditions import begins_a_condition
from warroom.diplomacy.letters.sections.headings import read_heading
from warroom.diplomacy.letters.sections.order_headings import Heading

# `England,` greets the letter's recipient, and does not name its writer.
_GREETING = re.compile(r"(?i)\s*(?:(?:dear|hi|hello|hey) +[\w-]+\W*|[\w-]+,\s*)")
_LATER_LABEL = re.compile(r"(?i)[;.!] +(?=(if [^;.:,]{1,60}(?=,)|[^;.:]{1,60}(?=:)))")
_LABEL_AT_END = re.compile(r"(?i)(?:\(?\bif [\w ]{1,50}|\([\w ']{1,30}\))[).]*\s*$")
_DOUBTFUL = Heading(purpose="doubtful")
_LONGEST_LABEL = 200
_MOST_LABELS_IN_A_ROW = 6
# The number of characters before a later label that decide whether it is one.
_REACH_OF_A_LABEL = 80
_MOST_TOKENS_BEFORE_AN_ORDER = 14
_MOST_WORDS_IN_A_PERSONS_NAME = 3
_MOST_WORDS_IN_A_CONDITION = 7
_NOTHING = word_set("none no nothing na n")
_POINTING_DOWN = word_set("following below")


class Part(NamedTuple):
    """The part of a line from `start` to `end`, and what the label in front of it says.

    A heading is a label with no text after it. `unknown_label` is the text of a label that says
    nothing that warroom recognises, such as a person's name. `is_label_after` is True if the label
    follows the text instead.
    """

    start: int
    end: int
    label: Heading | None = None
    unknown_label: str = ""
    is_label_after: bool = False


def split_labels(line: str, names: Names) -> list[Part]:
    """Split a line into parts, each of which has at most one label."""
    start = after_address(line, names) or after_bullet(line)
    later = [one for one in _starts_of_later_labels(line, names) if one > start]
    parts: list[Part] = []
    for first, end in pairwise([start, *later, len(line)]):
        if first < end:
            parts += _parts_with_one_text(line[:end], first, names)
    return parts


def _parts_with_one_text(line: str, start: int, names: Names) -> Iterator[Part]:
    """Yield a heading for each label but the last, as in `France: Retreats: A Bur - Gas`."""
    part = _first_part(line, start, names)
    for _ in range(_MOST_LABELS_IN_A_ROW):
        inner = _first_part(line, part.start, names) if part.start > start else part
        if not inner.label or inner.start == part.start:
            break
        yield part._replace(end=part.start)
        start, part = part.start, inner

    is_unclear_heading = part.start == len(line) and (part.unknown_label or part.label == _DOUBTFUL)
    if is_unclear_heading and named_provinces(split_tokens(line[start:], names), names):
        # It may have been meant as an order, so it is also kept as text.
        yield Part(start, len(line), _DOUBTFUL)
    yield part


def _starts_of_later_labels(line: str, names: Names) -> list[int]:
    """Find the second label in `If 1: A Lvp; if 2: F Lon, F Edi`."""
    starts = []
    for match in _LATER_LABEL.finditer(line):
        label = read_heading(split_tokens(match[1], names), names, has_colon=True)
        if label is None or label == Heading() or label.purpose == "doubtful":
            continue
        # `A Mun H; if dislodged, retreat to Ber` is for the grammar to read.
        is_about_order_above = label == Heading(kind="Retreats") or match[1].lower() == "retreat"
        before = split_tokens(line[: match.start()][-_REACH_OF_A_LABEL:], names)
        if named_provinces(before, names):
            is_label = not is_about_order_above
        else:
            is_label = label.power is not None and is_small_talk(
                [one.text for one in before], names
            )
        if is_label:
            starts.append(match.end())
    return starts


def _is_blank(text: str) -> bool:
    return not any(character.isalnum() for character in text)


def _first_part(line: str, start: int, names: Names) -> Part:
    end = len(line)
    text = line[start:]
    if _GREETING.fullmatch(text):
        return Part(start, end)
    tokens = split_tokens(text, names)

    colon = next((index for index, token in enumerate(tokens) if token.text == ":"), None)
    if colon is not None and tokens[colon].start <= _LONGEST_LABEL:
        part = _part_after_colon(line, start, tokens, colon, names)
        if part is not None:
            return part
    if colon is None:
        heading = read_heading(tokens, names, has_colon=False)
        if heading and (names.power(text) or not _is_an_order(text, names)):
            return Part(end, end, heading)
    if part := _part_after_bare_label(line, start, tokens, names):
        return part
    if colon is None and _casts_doubt_on_what_follows(tokens, text, names):
        return Part(end, end, _DOUBTFUL)
    return _part_before_label(line, start, names) or Part(start, end)


def _part_before_label(line: str, start: int, names: Names) -> Part | None:
    """Return the order in `Build F Edi if I get a second build` or `A Par - Bur (in the Fall)`."""
    ending = _LABEL_AT_END.search(line, start)
    if ending is None or ending.start() == start:
        return None
    tokens = [token for token in split_tokens(ending[0], names) if token.text not in "()"]
    label = read_heading(tokens, names, has_colon=False)
    if label is None or (label.adjustments is None and not label.seasons):
        return None
    # In a list, it is not clear how many of the orders the label is about.
    statements = parse_line(line[start : ending.start()], names)
    if sum(len(statement.wordings) for statement in statements) != 1:
        return None
    return Part(start, ending.start(), label, is_label_after=True)


def _is_an_order(text: str, names: Names) -> bool:
    """True if a text that may be a heading is also an order, as `No builds` is."""
    statements = parse_line(text, names)
    return bool(statements) and not any(statement.flaw for statement in statements)


def _part_after_colon(
    line: str, start: int, tokens: Sequence[Token], colon: int, names: Names
) -> Part | None:
    """Return the part after `France:` or `Correction:`, unless the colon belongs to an order."""
    end = len(line)
    label_tokens, rest_tokens = tokens[:colon], tokens[colon + 1 :]
    label_text = line[start : start + tokens[colon].start].strip()
    rest_start = start + tokens[colon].start + 1
    is_heading = _is_blank(line[rest_start:])
    if not label_tokens or _colon_is_in_order(label_text, label_tokens, rest_tokens, names):
        # `Berlin to Kiel:` heads a piece of press.
        has_kind = any(ROLES.get(token.text) == "kind" for token in label_tokens)
        if is_heading and label_tokens and not has_kind:
            return Part(end, end, _DOUBTFUL)
        return None

    label = read_heading(label_tokens, names, has_colon=True)
    if is_heading:
        return Part(end, end, label, "" if label else label_text)
    if label and label.purpose in ("press", "private", "listing"):
        is_empty = _NOTHING.issuperset(token.text for token in rest_tokens if token.text.isalnum())
        return Part(end, end) if is_empty else Part(rest_start, end, label)

    # `Power: France` is a heading too, but `To: England` is not.
    if label == Heading() or (label and label.purpose == "orders"):
        heading = read_heading([*label_tokens, *rest_tokens], names, has_colon=False)
        if heading and not _is_an_order(line[rest_start:], names):
            return Part(end, end, heading)
    if label == _DOUBTFUL and named_provinces(label_tokens, names):
        return Part(start, end, label)
    if label:
        return Part(rest_start, end, label)
    # `New order for Paris: A Par - Bur`
    without_unit = [token for token in label_tokens if not names.is_exact(token.text)]
    if read_heading(without_unit, names, has_colon=True) == Heading(purpose="orders"):
        return Part(rest_start, end, Heading())
    if _may_be_a_persons_name(label_text, label_tokens):
        return Part(rest_start, end, unknown_label=label_text)
    return None


def _colon_is_in_order(
    label_text: str, label: Sequence[Token], rest: Sequence[Token], names: Names
) -> bool:
    """True for the colons of `A: Con - Bul`, `Cancel: A Par` and `A Par - Bur: bounced`."""
    first_role = ROLES.get(label[0].text)
    following_role = ROLES.get(rest[0].text) if rest else None
    if len(label) == 1 and first_role == "kind" and label[0].text in ("a", "f", "army", "fleet"):
        return following_role != "kind"
    if len(label) == 1 and first_role == "cancel":
        return bool(rest)
    if names.is_exact(" ".join(token.text for token in label)):
        if names.power(label_text):
            # This power is named after a province. Only `Paris: hold` is about the unit there.
            return following_role in ("hold", "to", "support", "convoy")
        is_power = names.power(label_text, is_loose=True) is not None
        return following_role in VERBS or (bool(rest) and following_role != "kind" and not is_power)
    if label[0].text == "if" and any(token.text == "dislodged" for token in label):
        return any(names.is_exact(token.text) for token in label)
    statements = parse_line(label_text, names)
    if not statements or not statements[0].wordings:
        return False
    return bool(statements[0].wordings[0].names)


def _may_be_a_persons_name(text: str, tokens: Sequence[Token]) -> bool:
    """True for `dov` and `Dov Ash`, but not for `Something else`."""
    if len(tokens) > _MOST_WORDS_IN_A_PERSONS_NAME:
        return False
    if not all(token.text.isalnum() for token in tokens):
        return False
    return len(tokens) == 1 or text.istitle()


def _casts_doubt_on_what_follows(tokens: Sequence[Token], text: str, names: Names) -> bool:
    """True for a line such as `If Germany NMRs` or `Ignore the following.`, which has no colon."""
    words = [token.text for token in tokens if token.text.isalnum()]
    is_condition = begins_a_condition(words)
    if not is_condition and not DOUBTS.intersection(words):
        return False
    is_unfinished = text.rstrip().endswith((",", "then", "...")) or words[-2:] == ["use", "these"]
    is_short = len(words) <= _MOST_WORDS_IN_A_CONDITION and not text.rstrip().endswith(tuple(".!?"))
    points_down = words[-1] in _POINTING_DOWN and not {"see", "find", "are"}.intersection(words)
    is_heading = points_down or (is_condition and (is_unfinished or is_short))
    return is_heading and not has_order(text, names)


def _part_after_bare_label(
    line: str, start: int, tokens: Sequence[Token], names: Names
) -> Part | None:
    """Return the part after a label with no colon, as in `France A Par - Bur` or `If 2, F Edi`."""
    for index, token in enumerate(tokens[:_MOST_TOKENS_BEFORE_AN_ORDER]):
        if not _may_begin_order(tokens, index, names):
            continue
        if index == 0:
            return None
        label = read_heading(tokens[:index], names, has_colon=False)
        if label and label.purpose in (None, "orders"):
            statements = parse_line(line[start + token.start :], names)
            if statements and statements[0].wordings:
                return Part(start + token.start, len(line), label)
    return None


def _may_begin_order(tokens: Sequence[Token], index: int, names: Names) -> bool:
    text = tokens[index].text
    following = tokens[index + 1].text if index + 1 < len(tokens) else ""
    if ROLES.get(text) in ("build", "disband", "waive", "retreat", "kind", "all", "cancel"):
        return True
    return text == "(" or names.is_exact(text) or names.is_exact(f"{text} {following}")
