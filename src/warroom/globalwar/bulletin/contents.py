"""Gathering everything that a bulletin says."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.globalwar.bulletin.folder import NamedGame, read_folder
from warroom.globalwar.bulletin.league import League
from warroom.globalwar.bulletin.summary import Summary
from warroom.text.words import count


class Bulletin(NamedTuple):
    """The games in a folder, and the league.

    `unreadable` has the names of the games of which nothing could be read. `archive_files` has the
    text of each copy that must be written, by its path.
    """

    games: list[Summary]
    unreadable: list[str]
    league: League
    diagnostics: list[Diagnostic]
    archive_files: dict[str, str]

    @property
    def headline(self) -> str:
        """How many games are in each state, such as `3 games: 2 running, 1 won`."""
        states = [summary.state for summary in self.games] + ["damaged"] * len(self.unreadable)
        if not states:
            return "no games"
        order = ("running", "waiting", "won", "ended", "damaged")
        parts = [f"{states.count(state):,} {state}" for state in order if state in states]
        return f"{count(len(states), 'game')}: {', '.join(parts)}"


def _summaries(games: Sequence[NamedGame]) -> list[Summary]:
    return [Summary(named, named.game) for named in games if named.game]


def gather(folder: str, archive_folder: str | None) -> Bulletin:
    """Read the games in a folder, and any archive. Nothing is written yet."""
    games = read_folder(folder)
    diagnostics = [diagnostic for named in games for diagnostic in named.diagnostics]
    if not games:
        message = "there is no game of Global War in this folder"
        remedy = "a game is a WARxx.DAT or a WARxx.LOG, and subfolders are not searched"
        diagnostics.append(replace(warning(codes.UNRECOGNISED_FILE, message, remedy), file=folder))
    deleted_games: Sequence[NamedGame] = ()
    archive_files = {}
    if archive_folder is not None:
        from warroom.globalwar.bulletin.archive import open_archive

        archive = open_archive(archive_folder)
        games = [archive.keep(named) for named in games]
        deleted_games = archive.deleted_games
        archive_files = archive.new_files
        diagnostics += archive.diagnostics

    summaries = _summaries(games)
    unreadable = [named.name for named in games if named.game is None]
    league = League(summaries + _summaries(deleted_games))
    return Bulletin(summaries, unreadable, league, diagnostics, archive_files)
