"""Dividing a message into passages, each with the scope that its headings give it.

A heading holds until the next one, or the end of the message. A label in front of an order holds
only for its line, unless it names a season, a kind of phase, or text that is not orders.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Literal, NamedTuple

from warroom.diplomacy.letters.grammar.seasons import Season
from warroom.diplomacy.letters.grammar.tokens import split_tokens
from warroom.diplomacy.letters.message import Line
from warroom.diplomacy.letters.names import Names
from warroom.diplomacy.letters.sections.conditions import other_numbers
from warroom.diplomacy.letters.sections.headings import read_heading
from warroom.diplomacy.letters.sections.labels import Part, split_labels
from warroom.diplomacy.letters.sections.order_headings import Heading, Purpose

_OTHERWISE = re.compile(r"(?i)\W*(?:otherwise|else|if not)\W*")


class Scope(NamedTuple):
    """All that the headings above a text say about it. `Heading` explains the fields.

    `unknown_heading` is a heading or a label that was not recognised, and so changes nothing.
    """

    power: str | None = None
    seasons: tuple[Season, ...] = ()
    kind: str = ""
    purpose: Purpose = "orders"
    verb: Literal["build", "disband"] | None = None
    adjustments: Collection[int] | None = None
    unknown_heading: str = ""

    def under(self, heading: Heading) -> "Scope":
        """Return this scope with whatever a heading says in place of what it had."""
        said = {field: value for field, value in heading._asdict().items() if value}
        return self._replace(**said)


class Passage(NamedTuple):
    """The part of a line from `start` to `end`, which has no heading or label in it."""

    line: Line
    start: int
    end: int
    scope: Scope

    @property
    def text(self) -> str:
        """The passage's own text."""
        return self.line.text[self.start : self.end]


def heading_in_subject(subject: str, names: Names) -> Heading:
    """Return what a mail's subject says. A reply's is about an older mail, so says nothing."""
    heading = read_heading(split_tokens(subject, names), names, has_colon=False)
    is_about_orders = heading is not None and heading.purpose in (None, "orders", "press")
    if heading is None or not is_about_orders or "result" in subject.lower():
        return Heading()
    if subject.lower().startswith(("re:", "fw:", "fwd:", "aw:", "wg:", "sv:", "tr:")):
        return Heading()
    return heading


class SectionReader:
    """Follows the headings of one message.

    Attributes:
        scope: The scope of whatever comes next.
        is_after_heading: True if no text has come since the last heading.
        powers: The powers that have been named in a heading or a label.
    """

    def __init__(self, names: Names, scope: Scope) -> None:
        self.scope = scope
        self.is_after_heading = False
        self.powers: list[str] = []
        self._names = names
        # What the headings above a power's heading say. It holds for the next power too.
        self._outer = scope
        self._is_power_from_label = False
        # The numbers of builds that the conditions above have provided for.
        self._numbers_tested: set[int] = set()

    def read(self, lines: Sequence[Line]) -> Iterator[Passage]:
        """Yield the passages of the lines."""
        for line in lines:
            if not line.text.strip():
                continue
            for part in split_labels(line.text, self._names):
                part = self._with_otherwise_resolved(part, line)
                if part.start == part.end:
                    self._read_heading(part)
                elif any(map(str.isalnum, line.text[part.start : part.end])):
                    yield Passage(line, part.start, part.end, self._read_label(part, line))
                    self.is_after_heading = False

    def _with_otherwise_resolved(self, part: Part, line: Line) -> Part:
        """Give an `Otherwise:` the numbers of builds that the conditions above it leave."""
        if part.label is None:
            return part
        if self._numbers_tested and _OTHERWISE.fullmatch(line.text[: part.start]):
            numbers = other_numbers(self._numbers_tested)
            return part._replace(label=Heading(kind="Adjustments", adjustments=numbers))
        if part.label.adjustments is None:
            self._numbers_tested.clear()
        else:
            self._numbers_tested.update(part.label.adjustments)
        return part

    def _read_heading(self, part: Part) -> None:
        if part.unknown_label:
            self.scope = self.scope._replace(unknown_heading=part.unknown_label)
        elif part.label and part.label != Heading():
            self._open_section(part.label)
            if part.label.power:
                self._is_power_from_label = False

    def _open_section(self, heading: Heading) -> None:
        if heading.power and heading.power not in self.powers:
            self.powers.append(heading.power)

        if self.is_after_heading:
            # Headings with nothing between them all hold: `Old orders:`, `France`, `Builds:`.
            above = self.scope._replace(unknown_heading="")
            if above.purpose == "doubtful":
                heading = heading._replace(purpose=None)
            if heading.power:
                self._outer = above._replace(power=None)
        elif heading.power:
            if self.scope.power is None:
                self._outer = Scope(seasons=self.scope.seasons)
            above = self._outer
        else:
            above = Scope(self.scope.power, self.scope.seasons)
            if self._outer.purpose != "orders":
                self._outer = Scope()
        self.scope = above.under(heading)
        self.is_after_heading = True

    def _read_label(self, part: Part, line: Line) -> Scope:
        """Return the scope of a part's text, and let its label open a section if it should."""
        label = part.label
        if part.unknown_label:
            return self.scope._replace(unknown_heading=part.unknown_label)
        if label is None:
            return self.scope

        is_in_other_text = self.scope.purpose in ("press", "private", "doubtful")
        if not part.is_label_after and self._opens_section(label, line.text[: part.start]):
            self._open_section(label)
            self._is_power_from_label = self._is_power_from_label or bool(label.power)
            return self.scope
        if label.power and label.power not in self.powers and not is_in_other_text:
            self.powers.append(label.power)
        if is_in_other_text:
            return self.scope
        return self.scope.under(label)

    def _opens_section(self, label: Heading, text: str) -> bool:
        if label.seasons or label.purpose in ("press", "private"):
            return True
        if label.purpose in ("doubtful", "listing") or ":" not in text:
            return False
        if label.adjustments is not None:
            return True
        if label.kind:
            # `Retreats:` begins a list, but `Retreat:` and `If dislodged:` are about one unit.
            return label.purpose == "orders" and text.rstrip(": *").lower().endswith("s")
        if label.power:
            # In a zine each power's orders follow its name, and may go on over several lines.
            has_no_power = self.scope.power is None and self.scope.purpose == "orders"
            return has_no_power or self._is_power_from_label
        return label.purpose == "orders"
