"""The odds of an attack, in words and as data."""

from collections.abc import Sequence
from typing import Any

from warroom.canvas.tables import Table, Value, aligned_lines
from warroom.globalwar.model.dice import ASSUMPTION
from warroom.globalwar.model.odds import attackers_needed, chain_steps, overall
from warroom.text.words import series

_SMALLEST_CHANCE_SHOWN = 0.0001
_PERCENTAGES = (50, 80, 95)
_CHAIN_ASSUMPTION = "All the survivors move in, and one stays in each country that is taken."


def _percentage(chance: float, is_possible: bool) -> str:
    if not is_possible:
        return "0%"
    # No other attack is certain either way, so its chance is never rounded to 0% or 100%.
    if chance < _SMALLEST_CHANCE_SHOWN:
        return "under 0.01%"
    if chance > 1 - _SMALLEST_CHANCE_SHOWN:
        return "over 99.99%"
    return f"{chance:.2%}"


class OddsReport:
    """What `warroom globalwar odds` prints. `chain` has the defenders of each country."""

    def __init__(self, attackers: int, chain: Sequence[int]) -> None:
        self._steps = chain_steps(attackers, chain)
        self._odds = overall(attackers, self._steps)
        needed = attackers_needed(chain, [percent / 100 for percent in _PERCENTAGES])
        self._needed = dict(zip(_PERCENTAGES, needed, strict=True))
        self._assumptions = [_CHAIN_ASSUMPTION, ASSUMPTION] if len(chain) > 1 else [ASSUMPTION]

    def as_dict(self) -> dict[str, Any]:
        """The object for `--format json`."""
        return self._odds._asdict() | {
            "survivors": self._steps[-1].survivors,
            "steps": [step._asdict() for step in self._steps],
            "needed": {str(percent): armies for percent, armies in self._needed.items()},
            "assumptions": self._assumptions,
        }

    def _step_lines(self) -> list[str]:
        rows: list[list[Value]] = []
        for number, step in enumerate(self._steps, 1):
            # Each country that is taken uses up an army.
            chance = _percentage(step.win, is_possible=number <= self._odds.attackers)
            survivors = "-" if step.survivors is None else f"{step.survivors:,.2f}"
            rows.append([number, step.defenders, chance, survivors])
        return aligned_lines(Table(["Country", "Defenders", "Taken", "Survivors if taken"], rows))

    def __str__(self) -> str:
        odds = self._odds
        defenders = ", then ".join(f"{step.defenders:,}" for step in self._steps)
        chance = _percentage(odds.win, is_possible=len(self._steps) <= odds.attackers)
        lines = [f"{odds.attackers:,} against {defenders}: the attack wins {chance} of the time."]
        if len(self._steps) > 1:
            lines += ["", *self._step_lines(), ""]
        lines.append(
            f"On average the attacker loses {odds.attacker_losses:,.2f} armies, "
            f"and the defender {odds.defender_losses:,.2f}."
        )
        if len(self._steps) == 1 and self._steps[0].survivors is not None:
            lines.append(
                f"If it wins, the attack has {self._steps[0].survivors:,.2f} survivors on average."
            )
        needed = series(f"{armies:,} for {percent}%" for percent, armies in self._needed.items())
        lines.append(f"Attackers needed: {needed}.")
        return "\n".join([*lines, *self._assumptions])
