"""Taking the names that a game hides out of the free text of its log, such as a comment."""

import re
from collections.abc import Iterable
from dataclasses import replace

from warroom.diagnostics.diagnostic import Diagnostic
from warroom.globalwar.events import Comment, Event, Unreadable
from warroom.globalwar.model.log import Log

MASK = "(hidden)"
_LETTER = r"[^\W\d_]"


def _pattern(name: str) -> str:
    """A pattern for a name with any spacing, but not for part of a longer word."""
    words = r"\s*".join(map(re.escape, name.split()))
    return rf"(?<!{_LETTER}){words}(?!{_LETTER})"


def _is_distinctive(name: str) -> bool:
    """False for a number or a single letter, which cannot be told from a part of a move."""
    return len(name.strip()) > 1 and not name.strip().isdigit()


class HiddenNames:
    """Replaces some names with `MASK`, in any case."""

    def __init__(self, names: Iterable[str]) -> None:
        # The longest come first, so that nothing is left of `Red Baron` if `Red` plays too.
        longest_first = sorted(filter(_is_distinctive, names), key=len, reverse=True)
        self._pattern = "|".join(map(_pattern, longest_first))

    def _mask_text(self, text: str) -> str:
        if not self._pattern:
            return text
        return re.sub(self._pattern, MASK, text, flags=re.IGNORECASE)

    def _mask_event(self, event: Event) -> Event:
        if isinstance(event, Comment | Unreadable):
            return type(event)(event.line, self._mask_text(event.text))
        return event

    def mask_log(self, log: Log) -> Log:
        """A copy of a log without the names. It has no lines or bytes of the file."""
        if not self._pattern:
            return log
        events = tuple(map(self._mask_event, log.events))
        return Log(self._mask_text(log.heading), events, log.file)

    def mask_diagnostic(self, diagnostic: Diagnostic) -> Diagnostic:
        """A diagnostic that does not quote its line, if that has one of the names."""
        excerpt = diagnostic.excerpt
        if excerpt is None or self._mask_text(excerpt) == excerpt:
            return diagnostic
        message = "this line cannot be read, and is not quoted because it has a hidden name"
        return replace(diagnostic, message=message, excerpt=None, caret=0)
