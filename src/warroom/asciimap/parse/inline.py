"""Finding inline maps, in which each province is one word of a paragraph.

    Phase: Fall 1901 @1*1VIE #2$0NTH
    @3*3PAR and that is all from me.

The paragraph may have been rewrapped in any way, so rows and columns mean nothing. It is split into
tokens, and each unbroken sequence of province words is a run. The example has one run of three.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from warroom.asciimap.parse.boxes import TAKEN, BoxGrammar, FoundBox
from warroom.asciimap.parse.flaws import Flaw
from warroom.asciimap.parse.text_grid import is_blank, margin
from warroom.asciimap.picture import Box, Cell

# Text between spaces or punctuation, without a final full stop. The pattern is left uncompiled
# because most texts have no inline map.
_TOKEN = r"""[^ ,;`"()]+(?<![.])"""


class WordRun(NamedTuple):
    """A sequence of province words, with a flaw for each garbled word among them.

    `is_mention` is true if the run is in a paragraph that is mostly ordinary words and has no
    legend. The writer is then probably just mentioning those provinces.
    """

    words: list[FoundBox]
    flaws: list[Flaw]
    is_mention: bool


def find_runs(
    rows: Sequence[str], grammar: BoxGrammar, key_pattern: re.Pattern[str]
) -> Iterator[WordRun]:
    """Yield every run of province words in a text. `key_pattern` matches a legend's keys."""
    for paragraph in _paragraphs(rows):
        if any(grammar.word.search(rows[row]) for row in paragraph):
            has_legend = any(key_pattern.search(rows[row]) for row in paragraph)
            yield from _runs_in_paragraph(_tokens(rows, paragraph), grammar, has_legend)


def mark_as_taken(rows: list[str], runs: Sequence[WordRun]) -> None:
    """Overwrite the words of these runs with `TAKEN`, in place."""
    boxes_by_row: dict[int, list[Box]] = {}
    for run in runs:
        for word in run.words:
            boxes_by_row.setdefault(word.box.top, []).append(word.box)
    for row, boxes in boxes_by_row.items():
        characters = list(rows[row])
        for box in boxes:
            characters[box.left : box.left + box.width] = TAKEN * box.width
        rows[row] = "".join(characters)


def _paragraphs(rows: Sequence[str]) -> Iterator[list[int]]:
    """Yield the row numbers of each group of rows between blank ones."""
    for are_blank, group in groupby(range(len(rows)), key=lambda row: is_blank(rows[row])):
        if not are_blank:
            yield list(group)


def _tokens(rows: Sequence[str], paragraph: list[int]) -> list[tuple[Cell, str]]:
    """Split a paragraph into tokens, each with its first cell."""
    token_pattern = re.compile(_TOKEN)
    tokens = []
    for row in paragraph:
        text = rows[row]
        for match in token_pattern.finditer(text, margin(text)):
            tokens.append(((row, match.start()), match.group()))
    return tokens


def _runs_in_paragraph(
    tokens: list[tuple[Cell, str]], grammar: BoxGrammar, has_legend: bool
) -> Iterator[WordRun]:
    """Group a paragraph's province words into runs.

    A token with one wrong symbol counts as a province if it is next to a valid one. Any other token
    ends the run, unless it is between two valid provinces and is not an ordinary word or a key.
    Then it is a flaw.
    """
    exact_matches = [grammar.word.fullmatch(text) for _, text in tokens]
    is_mostly_prose = _count_matches(exact_matches) * 2 < len(tokens)
    is_mention = is_mostly_prose and not has_legend

    run = WordRun([], [], is_mention)
    for index, (cell, text) in enumerate(tokens):
        word = exact_matches[index]
        valid_neighbours = 0
        if word is None:
            valid_neighbours = _count_matches(exact_matches[max(index - 1, 0) : index + 2])
            if valid_neighbours > 0:
                word = grammar.near_word.fullmatch(text)

        if word:
            row, column = cell
            symbols, name = word.group(1, 2)
            run.words.append(FoundBox(Box(row, column, len(text), "inline"), symbols, name))
        elif valid_neighbours == 2 and not text.rstrip(":").isalpha():
            run.flaws.append(Flaw("invalid_word", cell, cell, text))
        elif run.words:
            yield run
            run = WordRun([], [], is_mention)
    if run.words:
        yield run


def _count_matches(matches: list[re.Match[str] | None]) -> int:
    return len(matches) - matches.count(None)
