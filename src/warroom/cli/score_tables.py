"""What `stats --score` writes: the scores of one game, or a tournament's table."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from warroom.canvas.canvas import HEADING, Canvas, Span
from warroom.canvas.tables import Table, Value, aligned_lines
from warroom.interfaces.presenter import Scorecard
from warroom.text.characters import printable
from warroom.text.words import count, series

# What the text says below a table that has games with these results.
_NOTES = {
    "unfinished": "An unfinished game is scored as it stands.",
    "ended": "A game that ended with no recorded result is scored as it stands.",
}


class ScoredGame(NamedTuple):
    """A game's scores, and where its record is."""

    file: str
    line: int | None
    card: Scorecard

    @property
    def title(self) -> str:
        """The file, with the line if it has a game on each."""
        return printable(f"{self.file}:{self.line}" if self.line else self.file)


def _totals(games: Sequence[ScoredGame]) -> dict[str, float | None]:
    """The sum of each power's scores, or None if none of its games is scored."""
    totals: dict[str, float | None] = {}
    for game in games:
        for power, score in game.card.scores.items():
            total = totals.get(power)
            totals[power] = total if score is None else (total or 0) + score
    return totals


def as_json(games: Sequence[ScoredGame], system: str) -> dict[str, Any]:
    """The object that `--format json` prints."""
    records = [{"file": file, "line": line, **card._asdict()} for file, line, card in games]
    return {"system": system, "records": records, "totals": _totals(games)}


def as_table(games: Sequence[ScoredGame]) -> Table:
    """A row for each game and a column for each power. Several games end with their totals."""
    totals = _totals(games)
    rows: list[list[Value]] = []
    for file, line, card in games:
        scores = [card.scores.get(power) for power in totals]
        rows.append([file, line, card.id, card.phase, card.result, *scores])
    if len(games) > 1:
        rows.append([None, None, None, None, "total", *totals.values()])
    return Table(["file", "line", "id", "phase", "result", *totals], rows)


def as_text(games: Sequence[ScoredGame], system: str) -> Canvas:
    """One game power by power, or a table for each set of games that have the same powers."""
    canvas = Canvas()
    if len(games) == 1:
        canvas.add_line(f"Scores of {games[0].title}, by {system}")
        _add_game(canvas, games[0].card)
        return canvas

    canvas.add_line(f"Scores of {count(len(games), 'game')}, by {system}")
    by_powers: dict[tuple[str, ...], list[ScoredGame]] = {}
    for game in games:
        by_powers.setdefault(tuple(game.card.scores), []).append(game)
    for group in by_powers.values():
        _add_tournament(canvas, group)
    if notes := _notes(games):
        canvas.add_line()
        for note in notes:
            canvas.add_line(note)
    return canvas


def _rounded(score: float | None) -> str | None:
    return None if score is None else f"{score:.2f}"


def _add_table(canvas: Canvas, table: Table, text_columns: int) -> None:
    heading, *lines = aligned_lines(table, text_columns)
    canvas.add_line()
    canvas.add_line(Span(heading, HEADING))
    for line in lines:
        canvas.add_line(line)


def _add_game(canvas: Canvas, card: Scorecard) -> None:
    canvas.add_line(printable(card.remark))
    best_first = sorted(card.scores, key=lambda power: -(card.scores[power] or 0))
    rows = [[one.title(), card.centers[one], _rounded(card.scores[one])] for one in best_first]
    _add_table(canvas, Table(["Power", "Centres", "Score"], rows), text_columns=1)


def _add_tournament(canvas: Canvas, games: Sequence[ScoredGame]) -> None:
    totals = _totals(games)
    rows = [[one.title, one.card.result, *map(_rounded, one.card.scores.values())] for one in games]
    rows.append(["Total", "", *map(_rounded, totals.values())])
    columns = ["Game", "Result", *(power.title() for power in totals)]
    _add_table(canvas, Table(columns, rows), text_columns=2)


def _notes(games: Sequence[ScoredGame]) -> list[str]:
    results = {game.card.result for game in games}
    notes = [note for result, note in _NOTES.items() if result in results]
    titles_by_id: dict[str, list[str]] = {}
    for game in games:
        if None in game.card.scores.values():
            notes.append(f"{game.title}: {game.card.remark}")
        elif game.card.id:
            titles_by_id.setdefault(game.card.id, []).append(game.title)
    # A folder may also hold a game's reports or an older copy.
    for name, titles in titles_by_id.items():
        if len(titles) > 1:
            places = series(titles, most=4)
            notes.append(
                printable(f"{places} have the same name, {name}, and each of them is counted.")
            )
    return notes
