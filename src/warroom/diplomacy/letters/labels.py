"""Separating the headings and labels of a line from the text that they introduce."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from warroom.diplomacy.letters.grammar import parse_line
from warroom.diplomacy.letters.headings import Heading, read_heading
from warroom.diplomacy.letters.names import Names
from warroom.diplomacy.letters.tokens import Token, split_tokens
from warroom.diplomacy.letters.vocabulary import CONDITIONS, DOUBTS, ROLES, VERBS, word_set
from warroom.diplomacy.letters.words import named_provinces

# `- `, `* `, `P.S.`, `1.`, `(2)` or `a)` in front of an order.
_BULLET = re.compile(
    r"\s*(?:[-*+\u2022]\s+|(?i:p\.? ?){1,2}[Ss]\b[.:]*\s*|\(?\d{1,2}[.)](?!\d)\s*|\(?[a-e]\)\s+)"
)
# `England,` greets the letter's recipient, and does not name its writer.
_GREETING = re.compile(r"(?i)\s*(?:(?:dear|hi|hello|hey) +[\w-]+\W*|[\w-]+,\s*)")
_LATER_LABEL = re.compile(r"(?i)[;.] +(?=(if [^;.:,]{1,60}(?=,)|[^;.:]{1,60}(?=:)))")
_CONDITION_AT_END = re.compile(r"(?i)\(?\bif [\w ]{1,50}[).]*\s*$")
_DOUBTFUL = Heading(purpose="doubtful")
_LONGEST_LABEL = 200
_MOST_TOKENS_BEFORE_AN_ORDER = 14
_MOST_WORDS_IN_A_PERSONS_NAME = 3
_MOST_WORDS_IN_A_CONDITION = 7
_NOTHING = word_set("none no nothing na n")
_POINTING_DOWN = word_set("following below")


class Part(NamedTuple):
    """The part of a line from `start` to `end`, and what the label in front of it says.

    A heading is a label with no text after it. `unknown_label` is the text of a label that says
    nothing that warroom recognises, such as a person's name.
    """

    start: int
    end: int
    label: Heading | None = None
    unknown_label: str = ""


def without_bullet(line: str) -> int:
    """Return the index at which a line's text begins, after any bullet or number."""
    bullet = _BULLET.match(line)
    return bullet.end() if bullet else 0


def split_labels(line: str, names: Names) -> list[Part]:
    """Split a line into parts, each of which has at most one label."""
    parts = []
    start = without_bullet(line)
    for end in [*_starts_of_later_labels(line, names), len(line)]:
        while start < end:
            part = _first_part(line[:end], start, names)
            is_unclear_heading = part.start == end and (
                part.unknown_label or part.label == _DOUBTFUL
            )
            if is_unclear_heading and named_provinces(split_tokens(line[start:end], names), names):
                # It may have been meant as an order, so it is also kept as text.
                parts.append(Part(start, end, _DOUBTFUL))
            inner = _first_part(line[:end], part.start, names) if part.start > start else part
            if inner.label and part.start < inner.start:
                # There is a second label, as in `France: Retreats: A Bur - Gas`.
                parts.append(part._replace(end=part.start))
                start = part.start
            else:
                parts.append(part)
                start = end
    return parts


def _starts_of_later_labels(line: str, names: Names) -> list[int]:
    """Find the second label in `If 1: A Lvp; if 2: F Lon, F Edi`."""
    starts = []
    for match in _LATER_LABEL.finditer(line):
        label = read_heading(split_tokens(match[1], names), names, has_colon=True)
        if label is None or label == Heading() or label.purpose == "doubtful":
            continue
        # `A Mun H; if dislodged, retreat to Ber` is for the grammar to read.
        is_about_order_above = label == Heading(kind="Retreats") or match[1].lower() == "retreat"
        follows_order = named_provinces(split_tokens(line[: match.start()][-80:], names), names)
        if follows_order and not is_about_order_above:
            starts.append(match.end())
    return starts


def _has_order(text: str, names: Names) -> bool:
    return any(statement.wordings for statement in parse_line(text, names))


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
        if heading and not _is_an_order(text, names):
            return Part(end, end, heading)
        if _casts_doubt_on_what_follows(tokens, text, names):
            return Part(end, end, _DOUBTFUL)
    part = _part_after_bare_label(line, start, tokens, names)
    return part or _part_before_condition(line, start, names) or Part(start, end)


def _part_before_condition(line: str, start: int, names: Names) -> Part | None:
    """Return the order in `Build F Edi if I get a second build`, with its condition as a label."""
    condition = _CONDITION_AT_END.search(line, start)
    if condition is None or condition.start() == start:
        return None
    label = read_heading(split_tokens(condition[0], names), names, has_colon=False)
    if label is None or label.adjustments is None:
        return None
    # In a list, it is not clear how many of the builds depend on the condition.
    statements = parse_line(line[start : condition.start()], names)
    if sum(len(statement.wordings) for statement in statements) != 1:
        return None
    return Part(start, condition.start(), label)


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
    if names.is_exact(" ".join(token.text for token in label)) and not names.power(label_text):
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
    if not words or not DOUBTS.intersection(words):
        return False
    is_unfinished = text.rstrip().endswith((",", "then", "..."))
    is_short = len(words) <= _MOST_WORDS_IN_A_CONDITION and not text.rstrip().endswith(tuple(".!?"))
    is_condition = words[0] in CONDITIONS and (is_unfinished or is_short)
    points_down = words[-1] in _POINTING_DOWN and not {"see", "find", "are"}.intersection(words)
    return (is_condition or points_down) and not _has_order(text, names)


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
