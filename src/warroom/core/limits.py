"""The sizes past which an input is refused."""

from typing import NamedTuple

from warroom.core.diagnostics import Diagnostic
from warroom.core.errors import LimitError


class Limit(NamedTuple):
    most: int
    rule: str

    def refusal(self, file: str, line: int | None = None) -> LimitError:
        return LimitError(Diagnostic("WR003", f"past a limit: {self.rule}", file=file, line=line))

    def enforce(self, size: int, file: str, line: int | None = None) -> None:
        if size > self.most:
            raise self.refusal(file, line)


RECORD_BYTES = Limit(256 * 2**20, "a record may have 256 MiB, after decompression")
JSON_NESTING = Limit(64, "JSON may be nested 64 deep")
PICTURE_SIDE = Limit(2000, "a map may have 2,000 columns and 2,000 rows")
SECTORS = Limit(262_144, "a dump may have 262,144 sectors")
PROVINCES = Limit(1000, "a map may have 1,000 provinces")
