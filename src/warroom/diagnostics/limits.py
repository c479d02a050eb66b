"""The sizes above which an input is refused."""

from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import LimitError


class Limit(NamedTuple):
    """The largest size that is allowed, that rule in words, and any way to get under it."""

    most: int
    rule: str
    remedy: str | None = None

    def refusal(self, file: str, line: int | None = None) -> LimitError:
        """The error for a file that is over this limit."""
        message = f"past a limit: {self.rule}"
        return LimitError(Diagnostic(codes.OVER_LIMIT, message, self.remedy, file=file, line=line))

    def enforce(self, size: int, file: str, line: int | None = None) -> None:
        """Raise LimitError if `size` is over this limit."""
        if size > self.most:
            raise self.refusal(file, line)


# Most mail servers take 25 MB of attachments, which are this long in base64.
LONGEST_MAIL = 36 * 2**20
_FEWER_LETTERS = "save just this phase's letters, or give them as several files"

RECORD_BYTES = Limit(256 * 2**20, "a record may have 256 MiB, after decompression")
SIDE_FILE_BYTES = Limit(8 * 2**20, "a board, or a file that goes with a game, may have 8 MiB")
HTML_TAGS = Limit(100_000, "a web page or an HTML mail may have 100,000 tags")
JSON_NESTING = Limit(64, "JSON may be nested 64 deep")
PICTURE_SIDE = Limit(2000, "a map may have 2,000 columns and 2,000 rows")
SECTORS = Limit(262_144, "a dump may have 262,144 sectors")
PROVINCES = Limit(1000, "a map may have 1,000 provinces")
LETTER_FILE_BYTES = Limit(LONGEST_MAIL, "a file of letters may have 36 MiB", _FEWER_LETTERS)
LETTER_FILE_LINES = Limit(
    100_000, "a file of letters may have 100,000 lines of text", _FEWER_LETTERS
)
LETTER_LINES = Limit(20_000, "a letter may have 20,000 lines")
LETTER_LINE_LENGTH = Limit(5000, "a line of a letter may have 5,000 characters")
