"""The words of one line, with the separators and courtesies that stand between its orders."""

from warroom.diplomacy.letters.grammar.tokens import DASH
from warroom.diplomacy.letters.grammar.vocabulary import (
    COURTESIES,
    COURTESY_PHRASES,
)
from warroom.diplomacy.letters.grammar.words import GAP, PLACE, split_words
from warroom.diplomacy.letters.names import Names

ENDS_OF_A_CLAUSE = (";", ".", "|")
SEPARATORS = (*ENDS_OF_A_CLAUSE, ",", "and", "/")


class WordRow:
    """The words of a line. Each method takes the index of a word, which may be past the last."""

    def __init__(self, line: str, names: Names) -> None:
        self.line = line
        self.names = names
        self.words = split_words(line, names)

    def role(self, index: int) -> str:
        """A word's role, or an empty string past the end."""
        return self.words[index].role if index < len(self.words) else ""

    def text(self, index: int) -> str:
        """A word's text, or an empty string past the end."""
        return self.words[index].text if index < len(self.words) else ""

    def start(self, index: int) -> int:
        """The index in the line at which a word begins."""
        return self.words[index].start if index < len(self.words) else len(self.line)

    def next_separator(self, index: int) -> int:
        """The index of the first separator from an index on, or else the number of words."""
        while index < len(self.words) and self.role(index) not in SEPARATORS:
            index += 1
        return index

    def length_of_padding(self, index: int) -> int:
        """The number of words in a separator or a courtesy at an index, or 0 if there is none."""
        if self.role(index) in (*SEPARATORS, GAP):
            return 1
        if (self.text(index), self.text(index + 1)) in COURTESY_PHRASES:
            return 2
        if self.text(index) in COURTESIES and not self.names.is_exact(self.text(index)):
            # `instead of` has lost its `of`, and what follows it is no order.
            is_before_place = self.role(index + 1) in (PLACE, "to")
            return 0 if self.text(index) == "instead" and is_before_place else 1
        is_before_word = self.text(index + 1).isalpha() and self.role(index + 1) != "and"
        if self.text(index) == DASH and index > 0 and is_before_word:
            return 1 if self.length_of_padding(index + 1) else 0
        return 0
