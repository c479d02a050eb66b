"""Splitting a judge's mails into reports: each heading, with the entries below it."""

import re
from functools import partial
from typing import NamedTuple

from warroom.diagnostics.diagnostic import place_in_text
from warroom.diplomacy.formats.recognisers import judge_lines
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
_VARIANT = re.compile(r"(?i)^::.*\bvariant: *(?P<name>[\w-]+)")
# What follows a report: the next deadline, another mail's headers, or a signature.
_END_OF_REPORT = re.compile(
    r"(?i)the (?:next phase of|deadline for)|(?:from|subject|date):|::|-- ?$"
)
# An entry ends with a full stop (but not that of `St.`), a result such as `(*cut*)`, or a colon.
_END_OF_ENTRY = re.compile(r"(?i)(?:(?<!\bSt)\.|\*\)|:)$")
_LONGEST_ENTRY = 2000


class ReportEntry(NamedTuple):
    """One sentence of a report, with its wrapped lines joined. `locate` points at the first."""

    text: str
    locate: Locator


class Report(NamedTuple):
    """A heading such as `Movement results for Spring of 1901.`, and the entries below it.

    `is_start` is True for a starting position, which has no orders. `game` is the game's name, if
    the heading gives it. `locate` points at the heading.
    """

    phase: Phase
    is_start: bool
    game: str | None
    variant: str
    locate: Locator
    entries: list[ReportEntry]


def find_reports(source: Source) -> list[Report]:
    """The reports in all the mails of a source, in the order in which they are written."""
    reports = []
    for text in mail.texts(source):
        reports += _reports_in_mail(source.file, text)
    return reports


def _reports_in_mail(file: str, text: mail.MailText) -> list[Report]:
    def locator(index: int, line: str) -> Locator:
        return partial(place_in_text, file=file, line=text.number(index), text=line, index=0)

    reports = []
    variant = "standard"
    current: Report | None = None
    for index, (line, heading) in enumerate(judge_lines(text.lines)):
        if heading:
            current = _new_report(heading, variant, locator(index, line))
            reports.append(current)
        elif variant_line := _VARIANT.match(line):
            variant = variant_line["name"].lower()
            current = None
        elif current is None or not line:
            continue
        elif _END_OF_REPORT.match(line):
            current = None
        elif ENTRY.match(line) or _ORDER_WITHOUT_COLON.match(line):
            current.entries.append(ReportEntry(line, locator(index, line)))
        elif current.entries:
            current.entries[-1] = _joined_if_wrapped(current.entries[-1], line)
    return reports


def _new_report(heading: re.Match[str], variant: str, locate: Locator) -> Report:
    # This is `starting`, `movement`, `retreat` or `adjustment`.
    kind = heading["title"].split()[0].lower()
    season = heading["season"].lower()
    year = heading["year"]
    is_start = kind == "starting"
    if kind == "adjustment" or season == "winter":
        phase = Phase(f"winter {year}")
    elif is_start:
        phase = Phase(f"{season} {year}")
    else:
        phase = Phase(f"{season} {year} {kind}")
    return Report(phase, is_start, heading["game"], variant, locate, entries=[])


def _joined_if_wrapped(entry: ReportEntry, line: str) -> ReportEntry:
    """Add a line to the entry above it, if that is unfinished or the line is its result."""
    if line.startswith("(") or not _END_OF_ENTRY.search(entry.text):
        return entry._replace(text=f"{entry.text} {line}"[:_LONGEST_ENTRY])
    return entry
