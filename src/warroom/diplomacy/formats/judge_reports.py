"""Splitting a judge's mails into reports: each heading, with the entries below it."""

import re
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, NamedTuple, TypeAlias

from warroom.diagnostics.diagnostic import place_in_text
from warroom.diplomacy.formats.recognisers import JUDGE_SUMMARY, judge_lines, quoting_depth
from warroom.diplomacy.formats.recorded_orders import Locator
from warroom.diplomacy.model.phase import Phase
from warroom.inputs import mail
from warroom.inputs.source import Source

# The first line of an entry is one of these.
ENTRY = re.compile(
    # `Austria: Army Galicia -> Rumania.` or `Austria: Budapest, Trieste, Vienna.`
    r"(?i)(?P<power>[a-z-]+): (?P<statement>.*)"
    # `The Austrian Army in Galicia can retreat to Bohemia.`
    r"|the (?P<nationality>\w+) (?P<kind>army|fleet) in (?P<fate>.*)"
    # The titles of the lists of centres and of dislodged units.
    r"|ownership of|the following units"
)
# `Austria Army Galicia -> Vienna.`, an order that has lost its colon. Only the powers' own names
# count, because the rest of a wrapped order may begin with `Austrian Army`.
_ORDER_WITHOUT_COLON = re.compile(
    r"(?i)(?:austria|england|france|germany|italy|russia|turkey)\W+(?:army|fleet) "
)
# `:: Judge: USEF  Game: sample  Variant: Standard Gunboat`
_BANNER = re.compile(r"(?i)::.*?(?:\bgame: *(?P<game>\S+) +)?\bvariant: *(?P<variant>[\w-]+)")
# `Subject: USEF:sample - S1901M Game Starting`
_SUBJECT = re.compile(r"(?i)subject: (?:re: )?\w+:(?P<game>\S+) - ")
# The headers of a mail, or of an item in the reply to `history`.
_HEADER = re.compile(r"(?i)(?:from|subject|date):|from \S+ \w{3} \w{3} +\d")
# The judge's line above a player's own words, which may quote or imitate any report.
_START_OF_PRESS = re.compile(
    r"(?i)(?:broadcast )?message (?:from \S+ (?:as|to) |sent(?: to .*)?:$|.*\bin '[^']+':$)"
)
_END_OF_PRESS = re.compile(r"(?i)end of message")
# What only a receipt ends with, what only results end with, and what else may follow a report.
_END_OF_RECEIPT = re.compile(r"(?i)time to (?:deadline|grace)|orders not received")
_END_OF_RESULTS = re.compile(r"(?i)the (?:next phase of|game is over)")
# A starting position ends with the deadline, and the reply to `list` with each power's counts.
_END_OF_POSITION = re.compile(r"(?i)the deadline for|[a-z-]+: \d+ supply cent")
_OTHER_END = re.compile(r"(?i)the deadline for|::|-- ?$")
# An entry ends with a full stop (but not that of `St.`), a result such as `(*cut*)`, or a colon.
_END_OF_ENTRY = re.compile(r"(?i)(?:(?<!\bSt)\.|\*\)|:)$")
_LONGEST_ENTRY = 2000


class ReportEntry(NamedTuple):
    """One sentence of a report, with its wrapped lines joined. `locate` points at the first."""

    text: str
    locate: Locator


# `position` is a starting position or the reply to `list`. `orders` is a heading that this alone
# does not tell apart: it is a receipt on newer judges, and heads the results on older ones.
Content: TypeAlias = Literal["position", "results", "orders", "receipt"]


@dataclass
class Report:
    """A heading such as `Movement results for Spring of 1901.`, and the entries below it.

    `game` is the game's name, if the mail gives it. `locate` points at the heading. `is_press` is
    True if a player wrote or quoted the report. `has_banner` is True for the first report below the
    judge's banner, and `is_closed` for one that has the lines with which the judge ends it.
    """

    phase: Phase
    content: Content
    game: str | None
    variant: str
    locate: Locator
    is_press: bool
    has_banner: bool
    is_closed: bool = False
    entries: list[ReportEntry] = field(default_factory=list)


class Mailbox:
    """The reports in all the mails of a source, in the order in which they are written.

    `summaries` point at the replies to `summary`, which have no reports.
    """

    def __init__(self, source: Source) -> None:
        self.reports: list[Report] = []
        self.summaries: list[Locator] = []
        for text in mail.texts(source):
            self._read_mails(source.file, text)
        _find_receipts(self.reports)

    def _read_mails(self, file: str, text: mail.MailText) -> None:
        context = _Context()
        current: Report | None = None
        for index, (line, heading) in enumerate(judge_lines(text.lines)):
            if not line:
                continue
            locate = partial(place_in_text, file=file, line=text.number(index), text=line, index=0)
            context.read(line, quoting_depth(text.lines[index]))
            if heading:
                current = _new_report(heading, context, locate)
                self.reports.append(current)
                context.has_banner = False
            elif re.match(JUDGE_SUMMARY, line):
                self.summaries.append(locate)
                current = None
            elif current and not _add_line(current, line, locate):
                current = None


class _Context:
    """What the lines so far say about the mail that is being read."""

    def __init__(self) -> None:
        self.game: str | None = None
        self.variant = "standard"
        self.is_press = False
        self.has_banner = False
        self._has_headers = False
        self._depth_of_press = 0

    def read(self, line: str, depth: int) -> None:
        """Take note of a line. `depth` is the number of times that it is quoted."""
        if self.is_press:
            is_quoted = depth > self._depth_of_press
            # Where mails were pasted without their headers, only the banner divides them.
            is_next_mail = _HEADER.match(line) or (not self._has_headers and _BANNER.match(line))
            if is_quoted or not (is_next_mail or _END_OF_PRESS.match(line)):
                return
            self.is_press = False

        if _START_OF_PRESS.match(line):
            self.is_press = True
            self._depth_of_press = depth
        elif banner := _BANNER.match(line):
            self.game, self.variant = banner["game"], banner["variant"].lower()
            self.has_banner = True
        elif _HEADER.match(line):
            self._has_headers = True
            subject = _SUBJECT.match(line)
            if subject and subject["game"].lower() != (self.game or "").lower():
                self.game, self.variant = subject["game"], "standard"


def _new_report(heading: re.Match[str], context: _Context, locate: Locator) -> Report:
    kind = (heading["kind"] or "movement").lower()
    season = heading["season"].lower()
    if kind == "adjustment" or season == "winter":
        phase = Phase(f"winter {heading['year']}")
    else:
        phase = Phase(f"{season} {heading['year']} {kind}")

    contents: dict[str, Content] = {"results": "results", "orders": "orders"}
    content = contents.get((heading["content"] or "").lower(), "position")
    game = heading["game"] or context.game
    return Report(
        phase, content, game, context.variant, locate, context.is_press, context.has_banner
    )


def _add_line(report: Report, line: str, locate: Locator) -> bool:
    """Add a line to the report above it. Returns False if the line ends the report."""
    if _END_OF_RECEIPT.match(line):
        if report.content == "orders":
            report.content = "receipt"
        return False
    if _END_OF_RESULTS.match(line):
        report.is_closed = True
        return False
    if report.content == "position" and _END_OF_POSITION.match(line):
        report.is_closed = True
    if _OTHER_END.match(line) or _HEADER.match(line) or _START_OF_PRESS.match(line):
        return False

    if ENTRY.match(line) or _ORDER_WITHOUT_COLON.match(line):
        report.entries.append(ReportEntry(line, locate))
    elif report.entries:
        report.entries[-1] = _joined_if_wrapped(report.entries[-1], line)
    return True


def _find_receipts(reports: list[Report]) -> None:
    """Decide whether each report headed `orders` is a receipt, or an old judge's results."""
    results = [report for report in reports if report.content == "results" and not report.is_press]
    phases = {(report.game, report.phase) for report in results}
    kinds = {"Movement"} | {report.phase.kind for report in results}
    for report in reports:
        if report.content != "orders":
            continue
        # A judge may have been upgraded during a game, so the end of a report counts first.
        is_usually_receipt = report.phase.kind in kinds and not report.is_closed
        if is_usually_receipt or (report.game, report.phase) in phases:
            report.content = "receipt"
        else:
            report.content = "results"


def _joined_if_wrapped(entry: ReportEntry, line: str) -> ReportEntry:
    """Add a line to the entry above it, if that is unfinished or the line is its result."""
    if line.startswith("(") or not _END_OF_ENTRY.search(entry.text):
        return entry._replace(text=f"{entry.text} {line}"[:_LONGEST_ENTRY])
    return entry
