"""What a board file says, whatever its format, and the line on which it says each thing."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.diplomacy.model.board import Terrain
from warroom.diplomacy.model.unit import Unit, province_of
from warroom.diplomacy.model.variant_rules import VariantRules
from warroom.text.words import quoted, suggestion

# The kind of unit for a border that is listed without saying who can cross it.
UNSPECIFIED = ""


class FileLine(NamedTuple):
    """A line of a file. `line` counts from 1, and is None for the file as a whole."""

    file: str
    line: int | None

    def is_elsewhere_in_file(self, other: "FileLine") -> bool:
        """True if this is a different line of the same file as `other`."""
        return self.file == other.file and self.line != other.line


class ProvinceSpec(NamedTuple):
    """The terrain of a province, and the line that describes it."""

    terrain: Terrain
    where: FileLine


class ProvinceNames(NamedTuple):
    """A province's full name followed by its other spellings, and the line that gives them."""

    names: list[str]
    where: FileLine


class Link(NamedTuple):
    """One direction of a border: a unit of this kind can move from one location to another."""

    kind: str
    origin: str
    destination: str

    def reversed(self) -> "Link":
        """The same border in the other direction."""
        return Link(self.kind, self.destination, self.origin)


@dataclass
class BoardSpec:
    """A board as its file describes it, not yet checked. It also collects the file's diagnostics.

    Attributes:
        shores: The provinces and coasts of land on which a fleet can stand.
        homes: The power whose home each centre is.
        owners: The power that owns each centre when the game begins.
        coordinates_file: The drawing that shows where the provinces lie, if there is one.
    """

    file: str
    name: str
    provinces: dict[str, ProvinceSpec] = field(default_factory=dict)
    names: dict[str, ProvinceNames] = field(default_factory=dict)
    links: dict[Link, FileLine] = field(default_factory=dict)
    shores: dict[str, FileLine] = field(default_factory=dict)
    powers: list[str] = field(default_factory=list)
    centers: dict[str, FileLine] = field(default_factory=dict)
    homes: dict[str, str] = field(default_factory=dict)
    owners: dict[str, str] = field(default_factory=dict)
    units: dict[Unit, FileLine] = field(default_factory=dict)
    variant_rules: VariantRules = field(default_factory=VariantRules)
    coordinates_file: str | None = None
    diagnostics: list[Diagnostic] = field(default_factory=list)
    _reported_messages: set[str] = field(default_factory=set)

    def _add(self, diagnostic: Diagnostic, where: FileLine) -> None:
        # One mistake, such as a missing province, shows on many lines. The first is enough.
        if diagnostic.message not in self._reported_messages:
            self._reported_messages.add(diagnostic.message)
            self.diagnostics.append(replace(diagnostic, file=where.file, line=where.line))

    def error(self, code: str, message: str, remedy: str | None, where: FileLine) -> None:
        """Report an error, unless the same message has been reported already."""
        self._add(Diagnostic(code, message, remedy), where)

    def warn(self, code: str, message: str, remedy: str, where: FileLine) -> None:
        """Report a warning, unless the same message has been reported already."""
        self._add(warning(code, message, remedy), where)

    def warn_unsupported(self, rule: str, where: FileLine) -> None:
        """Warn that the board has a rule that warroom does not apply. `rule` describes it."""
        message = f"warroom does not play this rule: {rule}"
        self.warn(codes.UNSUPPORTED_BOARD_RULE, message, "the game master must apply it", where)

    def warn_redefined(self, message: str, where: FileLine) -> None:
        """Warn that a line replaces what an earlier line said."""
        self.warn(codes.DUPLICATE_BOARD_NAME, message, "the later line is used", where)

    def report_one_way_border(self, link: Link, where: FileLine, detail: str = "") -> None:
        """Report a border that is listed on one side only. `detail` may say for which unit."""
        here, there = link.origin, link.destination
        message = f"{here} borders {there}{detail}, but {there} does not border {here}"
        remedy = "list the border on both sides, or on neither"
        self.error(codes.INVALID_BORDER, message, remedy, where)

    def check_defined(self, location: str, where: FileLine) -> bool:
        """True if the file describes this province or coast. If not, report an error."""
        code = province_of(location)
        if code in self.provinces and (location == code or location in self.shores):
            return True
        known = dict.fromkeys([*self.provinces, *self.shores])
        message = f"there is no {quoted(location)}"
        self.error(codes.UNDEFINED_BOARD_NAME, message, suggestion(location, known), where)
        return False
