"""A statement: a part of a line that is one order, one request, or something else."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from warroom.diplomacy.letters.grammar.tokens import Token
from warroom.diplomacy.letters.grammar.wording import Wording

Flaw: TypeAlias = Literal["garbled", "extra", "doubt", "sentence"]


class Statement(NamedTuple):
    """The part of a line from `start` to `end`, and the orders that it gives.

    If it has a `flaw` it is not followed, and `wordings` has what it might have meant. `doubt` is
    the word that casts doubt on it. `remarks` has the tokens of its remarks.
    """

    start: int
    end: int
    wordings: Sequence[Wording]
    flaw: Flaw | None = None
    doubt: str = ""
    remarks: Sequence[Sequence[Token]] = ()

    @property
    def has_more_than_a_unit(self) -> bool:
        """True if it may be an order or a request, and not just the name of a unit."""
        return any(said.action != "unit" for said in self.wordings)
