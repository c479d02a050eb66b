"""Collecting the problems with a capture, each with its place."""

import re

from warroom.diagnostics.diagnostic import Diagnostic, place_in_text
from warroom.inputs.source import Source

# A word, without the marks that quote its line in a mail.
_WORD = r"[^\s>]\S*"


class Problems:
    """The `diagnostics` of one capture so far. Its readers all add to them."""

    def __init__(self, source: Source) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.file = source.file
        self._lines = source.lines

    def report(self, diagnostic: Diagnostic, line_number: int, word: int = 0) -> None:
        """Add a diagnostic that points at a word of a line, or at its end if it has fewer words."""
        line = self._lines[line_number - 1]
        word_starts = [match.start() for match in re.finditer(_WORD, line)]
        character = word_starts[word] if word < len(word_starts) else len(line.rstrip())
        self.diagnostics.append(place_in_text(diagnostic, self.file, line_number, line, character))
