"""Inline maps: provinces as words in a paragraph, found again however it was rewrapped."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from warroom.asciimap.parse.boxes import TAKEN, BoxGrammar, FoundBox
from warroom.asciimap.parse.damage import Flaw
from warroom.asciimap.parse.text_grid import is_blank, margin
from warroom.asciimap.picture import Box, Cell

_TOKEN = re.compile(r"""[^ ,;`"()]+(?<![.])""")


class Run(NamedTuple):
    """Words in a row. A `mention` is a few of them in a paragraph that is mostly sentences."""

    found: list[FoundBox]
    flaws: list[Flaw]
    mention: bool


def _tokens(rows: Sequence[str], paragraph: list[int]) -> list[tuple[Cell, str]]:
    return [
        ((row, match.start()), match[0])
        for row in paragraph
        for match in _TOKEN.finditer(rows[row], margin(rows[row]))
    ]


def _runs(tokens: list[tuple[Cell, str]], grammar: BoxGrammar, has_legend: bool) -> Iterator[Run]:
    exact = [grammar.word.fullmatch(text) for _, text in tokens]
    mention = not has_legend and sum(map(bool, exact)) * 2 < len(tokens)
    run = Run([], [], mention)
    for index, (cell, text) in enumerate(tokens):
        beside = [word for word in exact[max(index - 1, 0) : index + 2] if word]
        word = exact[index] or (grammar.near_word.fullmatch(text) if beside else None)
        if word:
            run.found.append(FoundBox(Box(*cell, len(text), "inline"), word[1], word[2]))
        elif len(beside) == 2 and not text.rstrip(":").isalpha():
            run.flaws.append(Flaw("word", cell, cell, text))
        elif run.found:
            yield run
            run = Run([], [], mention)
    if run.found:
        yield run


def find_runs(rows: Sequence[str], grammar: BoxGrammar, keys: re.Pattern[str]) -> Iterator[Run]:
    for blank, group in groupby(range(len(rows)), lambda row: is_blank(rows[row])):
        paragraph = list(group)
        if not blank and any(grammar.word.search(rows[row]) for row in paragraph):
            has_legend = any(keys.search(rows[row]) for row in paragraph)
            yield from _runs(_tokens(rows, paragraph), grammar, has_legend)


def take_out(rows: list[str], runs: Sequence[Run]) -> None:
    """Mark the words of these runs as `TAKEN`."""
    words = (found.box for run in runs for found in run.found)
    for row, boxes in groupby(words, lambda box: box.top):
        characters = list(rows[row])
        for box in boxes:
            characters[box.left : box.left + box.width] = TAKEN * box.width
        rows[row] = "".join(characters)
