"""The bulletin as the values that the template of a web page shows."""

from typing import Any
from urllib.parse import quote

from warroom.globalwar.bulletin.contents import Bulletin
from warroom.globalwar.bulletin.screens import map_rows
from warroom.globalwar.bulletin.summary import Summary
from warroom.text.characters import printable
from warroom.text.words import series


def _players(summary: Summary) -> list[dict[str, Any]]:
    players = []
    for player in summary.roster.players:
        totals = summary.position.totals(player)
        players.append(
            {
                "number": player,
                "name": summary.roster.name(player),
                "countries": totals.countries_text,
                "armies": totals.armies_text,
                "fate": summary.fate(player),
            }
        )
    return players


def _last_move(summary: Summary) -> str:
    move = summary.last_move
    if move and move.actions:
        return f"{summary.last_move_text}: {move.actions}"
    return summary.last_move_text


def _game(summary: Summary, page: str | None) -> dict[str, Any]:
    turn = summary.position.turn
    moment = "end" if turn is None else turn
    return {
        "name": printable(summary.name),
        "link": f"{quote(page, errors='surrogateescape')}#{moment}" if page else None,
        "state": "; ".join([summary.state_sentence, *summary.remarks]),
        "has_begun": summary.state != "waiting",
        "leader_title": summary.leader_title,
        "leaders": series(map(summary.roster.name, summary.leaders)) + summary.lead or "unknown",
        "last_move": _last_move(summary),
        "players": _players(summary),
        "map": map_rows(summary.position),
    }


def index_values(bulletin: Bulletin, pages: dict[Summary, str]) -> dict[str, Any]:
    """The values for the index. `pages` is the result of `page_names`."""
    table = bulletin.league.table()
    return {
        "headline": bulletin.headline,
        "games": [_game(summary, pages.get(summary)) for summary in bulletin.games],
        "unreadable": [printable(name) for name in bulletin.unreadable],
        "league_scope": bulletin.league.scope,
        "league_columns": table.columns,
        "league_rows": [[printable(str(value)) for value in row] for row in table.rows],
        "league_notes": bulletin.league.notes(),
    }
