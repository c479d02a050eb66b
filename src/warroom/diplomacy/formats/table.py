"""The table of Diplomacy's formats.

Each function here imports its reader or writer only when it is called, so that opening a file
loads the code of one format and not of them all.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from warroom.diplomacy.formats import recognisers
from warroom.inputs.formats import FolderFormat, FormatTable, JsonFormat, TextFormat
from warroom.inputs.source import Source

if TYPE_CHECKING:
    from warroom.diplomacy.model.game import Game
    from warroom.inputs.documents import Document


def _read_json(document: "Document") -> "Game":
    from warroom.diplomacy.formats import json

    return json.read(document)


def _read_dipnet(document: "Document") -> "Game":
    from warroom.diplomacy.formats import dipnet

    return dipnet.read(document)


def _read_webdiplomacy(document: "Document") -> "Game":
    from warroom.diplomacy.formats import webdiplomacy

    return webdiplomacy.read(document)


def _read_backstabbr_season(document: "Document") -> "Game":
    from warroom.diplomacy.formats import backstabbr

    return backstabbr.read_season(document)


def _read_backstabbr_folder(source: Source) -> "Game":
    from warroom.diplomacy.formats import backstabbr, backstabbr_folder, backstabbr_page

    if backstabbr_folder.is_page_name(source.parts[0]):
        return backstabbr_page.read_folder(source)
    return backstabbr.read_folder(source)


def _read_backstabbr_page(source: Source) -> "Game":
    from warroom.diplomacy.formats import backstabbr_page

    return backstabbr_page.read(source)


def _read_webdiplomacy_archive(source: Source) -> "Game":
    from warroom.diplomacy.formats import webdiplomacy_archive

    return webdiplomacy_archive.read(source)


def _read_daide(source: Source) -> "Game":
    from warroom.diplomacy.formats import daide

    return daide.read(source)


def _read_backstabbr_text(source: Source) -> "Game":
    from warroom.diplomacy.formats import backstabbr_text

    if recognisers.is_backstabbr_page(source):
        # The user asked for the site by its name.
        return _read_backstabbr_page(source)
    return backstabbr_text.read(source)


def _read_judge(source: Source) -> "Game":
    from warroom.diplomacy.formats import judge

    return judge.read(source)


def _read_ascii_map(source: Source) -> "Game":
    from warroom.diplomacy.formats import ascii_map

    return ascii_map.read(source)


def _read_game_file(source: Source) -> "Game":
    from warroom.diplomacy.formats import game_file

    return game_file.read(source)


def _read_reports(source: Source) -> "Game":
    from warroom.diplomacy.formats import reports

    return reports.read(source)


def _read_board(source: Source) -> "Game":
    from warroom.diplomacy.formats import board

    return board.read(source)


def _read_words(source: Source) -> "Game":
    from warroom.diplomacy.formats import words

    return words.read(source)


def _find_backstabbr_games(folder: str, names: Iterable[str]) -> list[Source]:
    from warroom.diplomacy.formats import backstabbr_folder

    return backstabbr_folder.find_games(folder, names)


def _write_json(game: "Game") -> str:
    from warroom.diplomacy.formats import json

    return json.write(game)


def _write_dipnet(game: "Game") -> str:
    from warroom.diplomacy.formats import dipnet

    return dipnet.write(game)


def _write_ascii_map(game: "Game") -> str:
    from warroom.diplomacy.formats import ascii_map

    return ascii_map.write(game)


FORMATS: "FormatTable[Game]" = FormatTable(
    game="diplomacy",
    title="Diplomacy",
    json=(
        JsonFormat("json", recognisers.is_warroom_json, _read_json),
        JsonFormat("dipnet", recognisers.is_dipnet, _read_dipnet),
        JsonFormat("webdiplomacy", recognisers.is_webdiplomacy, _read_webdiplomacy),
        JsonFormat("backstabbr", recognisers.is_backstabbr_season, _read_backstabbr_season),
    ),
    text=(
        TextFormat("backstabbr-page", recognisers.is_backstabbr_page, _read_backstabbr_page),
        TextFormat("game-file", recognisers.is_game_file, _read_game_file, is_only_copy=True),
        TextFormat("reports", recognisers.is_reports, _read_reports),
        TextFormat("judge", recognisers.is_judge_mail, _read_judge, decodes_mail=True),
        TextFormat("ascii-map", recognisers.is_ascii_map, _read_ascii_map),
        TextFormat("backstabbr", recognisers.is_pasted_backstabbr, _read_backstabbr_text),
        TextFormat("webdiplomacy", recognisers.is_webdiplomacy_archive, _read_webdiplomacy_archive),
        TextFormat("daide", recognisers.is_daide_log, _read_daide),
        TextFormat("board", recognisers.is_board_file, _read_board),
        TextFormat("words", recognisers.may_be_words, _read_words),
    ),
    writers={"json": _write_json, "dipnet": _write_dipnet, "ascii-map": _write_ascii_map},
    folder=FolderFormat(
        "backstabbr",
        _find_backstabbr_games,
        _read_backstabbr_folder,
        "seasons such as 1901_spring.json, or pages from Backstabbr",
    ),
    landmarks=(
        b"Powers: ",
        b"o~~~~~o",
        b"esults of ",
        b"results for ",
        b"NOW (",
        b"unitsByPlayer",
        b"The army at ",
    ),
    json_keys=("game", "phases", "orders"),
)
