"""The commands of `warroom diplomacy` that run a game from its game file."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

import click

from warroom.canvas.options import ATLAS, DrawOptions
from warroom.cli import console, options, output
from warroom.cli.help_sections import SectionedCommand
from warroom.cli.input_files import (
    ReadOptions,
    errors_about,
    open_argument,
    open_file,
    require_game,
)
from warroom.cli.overwriting import is_same_file
from warroom.cli.rendering import (
    MAP_EXTENSIONS,
    Destination,
    choose_kinds,
    render_position,
)
from warroom.diagnostics.errors import WarroomError
from warroom.diplomacy.model.game import Game
from warroom.diplomacy.model.phase import Phase
from warroom.inputs.files import open_source, unreadable_file

if TYPE_CHECKING:
    from warroom.diplomacy.formats.game_file import GameFile
    from warroom.diplomacy.letters.message import Message
    from warroom.diplomacy.running.document import GameDocument
    from warroom.diplomacy.running.playing import PlayedPhase
    from warroom.diplomacy.running.publishing import Publication

_game_argument = click.argument("file", type=options.PATH, metavar="GAME")
_letters_argument = click.argument("letters", type=options.PATH, metavar="LETTERS...", nargs=-1)


@contextmanager
def _changing(file: str) -> Iterator["GameDocument"]:
    """Open a game file that is to be changed, and keep other commands from changing it."""
    from warroom.diplomacy.running.document import GameDocument
    from warroom.diplomacy.running.playing import refusal
    from warroom.outputs.locking import locked
    from warroom.outputs.saving import is_write_protected

    if file == "-":
        raise click.UsageError("GAME must be a file, because it is changed.")
    with ExitStack() as lock, errors_about(file):
        try:
            lock.enter_context(locked(file))
        except OSError as error:
            raise unreadable_file(file, error) from error
        document = GameDocument(open_source(file))
        console.report(document.content.game.diagnostics)
        if document.content.has_errors:
            reason = "its file is damaged, or has a setting that cannot be read"
            raise WarroomError(refusal(reason, "correct the lines that are named"))
        if is_write_protected(file):
            raise WarroomError(refusal("its file is write-protected", None))
        yield document


def _open_without_changing(file: str) -> "GameFile":
    """Open a game file, or any other record, such as the report that a player was sent."""
    from warroom.diplomacy.formats import recognisers
    from warroom.diplomacy.formats.game_file import GameFile, read_game_file
    from warroom.diplomacy.formats.settings import Settings, misspelt_settings, setting_lines

    source = next(open_argument(file, "diplomacy"))
    is_plain_text = source.is_text and not source.is_json
    if is_plain_text and recognisers.is_game_file(source):
        return read_game_file(source)

    game = require_game(ReadOptions(None, {}, "diplomacy").read(source), Game, file)
    if is_plain_text:
        has_roster = any(line.key == "player" for line in setting_lines(source.lines))
        has_typo = any(misspelt_settings(source.lines, file))
        if has_roster or has_typo:
            return read_game_file(source)
    return GameFile(game, Settings(rules=game.extra.get("edition")))


def _saving(file: str, content: bytes) -> AbstractContextManager[None]:
    """Save the game once the block has published the change. If either fails, neither is done."""
    from warroom.outputs.saving import saving

    return saving({file: [content]})


def _open_letters(names: Sequence[str], game_file: str) -> list["Message"]:
    from warroom.diplomacy.letters.envelope.opening import open_messages

    # A pattern such as *.txt matches the game too, and its history looks like orders.
    if any(name == game_file or is_same_file(game_file, name) for name in names):
        raise click.UsageError(f"{game_file} is the game, so it cannot also be a letter.")
    return open_messages([source for name in names for source in open_file(name)])


def _chosen_drawing(kept: DrawOptions, given: DrawOptions) -> DrawOptions:
    """The options that the game has kept, with any that are on the command line in their place."""
    for name in ("style", "border", "owners", "mark_coasts"):
        if console.is_given(name):
            kept = replace(kept, **{name: getattr(given, name)})
    return kept


@click.command()
@_game_argument
@_letters_argument
@click.option("--player", metavar="POWER", help="Write the receipt for one player.")
@options.result_format("text", "json")
@options.color
def orders(
    file: str, letters: tuple[str, ...], player: str | None, format: str | None, color: str
) -> None:
    """Show the orders in the players' letters, and play nothing.

    It also says who has not sent orders, and which units have none.

    \b
    Example: warroom diplomacy orders game.txt inbox.mbox --player france
    """
    from warroom.diplomacy.hand_built import find_power
    from warroom.diplomacy.reports.receipt import receipt, receipt_dict
    from warroom.diplomacy.running.playing import try_phase

    with errors_about(file):
        game = _open_without_changing(file)
        console.report(game.game.diagnostics)
        power = None if player is None else find_power(game.position.board, player)
    messages = _open_letters(letters, file)
    with errors_about(file):
        phase, diagnostics, *_ = try_phase(game, messages, power)
    console.report(diagnostics)
    if format == "json":
        output.write([output.json_text(receipt_dict(phase, diagnostics, power)), "\n"])
    else:
        output.write([output.canvas_text(receipt(phase, diagnostics, power), color)])


@click.command(cls=SectionedCommand, game="diplomacy")
@_game_argument
@_letters_argument
@click.option("--until", metavar="WHEN", help="Play each phase before this one: 'spring 1902'.")
@click.option("--force", is_flag=True, help="Play even if some orders cannot be read.")
@options.destinations(MAP_EXTENSIONS)
@options.drawing
def play(
    file: str,
    letters: tuple[str, ...],
    until: str | None,
    force: bool,
    destinations: list[Destination],
    drawing: DrawOptions,
) -> None:
    """Play the next phase, update the game file, and print the report.

    -o writes the report with its map, or a picture of the phase with its orders. If the game is
    over, give no letters to get its final report.

    \b
    Example: warroom diplomacy play game.txt orders/*.eml -o report.txt -o map.png
    """
    from warroom.diplomacy.rules.ending import ending_of
    from warroom.diplomacy.running import playing

    if drawing.around is not None or drawing.layer is not None:
        raise click.UsageError("A report has the whole map: leave out --around and --layer.")
    kinds = choose_kinds(destinations, "json")
    last_phase = None if until is None else Phase(until)
    with _changing(file) as document:
        game = document.content
        drawing = _chosen_drawing(document.head.drawing, drawing)
        if ending := ending_of(game.game):
            if letters or until:
                remedy = "for its final report, give no letters"
                raise WarroomError(playing.refusal(f"it has ended: {ending}", remedy))
            _publish(document, [], kinds, drawing)
            return

        phases = playing.play(game, _open_letters(letters, file), last_phase, force)
        diagnostics = playing.diagnostics_of(phases)
        if force:
            diagnostics = [replace(one, severity="warning") for one in diagnostics]
        console.report(diagnostics)
        if objection := phases[-1].objection:
            console.report([replace(objection, file=file)])
            return

        entries = [playing.history_entry(one, index > 0) for index, one in enumerate(phases)]
        content = document.with_entries(entries, phases[-1].report.after, drawing)
        with _saving(file, content):
            _publish(document, phases, kinds, drawing)


def _publish(
    document: "GameDocument",
    phases: Sequence["PlayedPhase"],
    kinds: dict[Destination, str],
    drawing: DrawOptions,
) -> None:
    """Write the files that -o names, and print the report."""
    from warroom.diplomacy.running.publishing import Publication

    publication = Publication(document.content, [one.report for one in phases], drawing)
    contents: dict[str | None, output.Chunks] = {}
    for destination, kind in kinds.items():
        if destination.path is not None:
            contents[destination.path] = [_render(publication, kind, destination, drawing)]
    if "-" not in contents:
        color = next(iter(kinds)).color
        contents[None] = [output.canvas_text(publication.report(), color)]
    output.write_all(contents, is_report=True)


def _render(
    publication: "Publication", kind: str, destination: Destination, drawing: DrawOptions
) -> str | bytes:
    if kind == "text":
        return output.canvas_text(
            publication.report_with_map(), destination.color, destination.path
        )
    if kind == "ans":
        from warroom.outputs.rendering import PictureMetadata, render_picture

        metadata = PictureMetadata("")
        return render_picture(kind, publication.report_with_map(), metadata, "", is_prose=False)
    if kind == "json":
        return output.json_text(publication.as_dict()) + "\n"

    # The full style is the default because it reads back, but a picture always does.
    if drawing.style == "full" and not console.is_given("style"):
        drawing = replace(drawing, style=ATLAS)
    game, index = publication.pictured()
    drawing = replace(drawing, with_orders=index < len(game) - 1)
    return render_position(game, index, drawing, kind, destination)


@click.command()
@_game_argument
def undo(file: str) -> None:
    """Take back the last play or edit.

    \b
    Example: warroom diplomacy undo game.txt
    """
    from warroom.diplomacy.running.playing import refusal

    with _changing(file) as document:
        undone = document.last_entries()
        if not undone:
            raise WarroomError(refusal("nothing has been played or edited", None))
        position = document.content.positions[-len(undone) - 1]
        what = "the last edit" if undone[0].is_edit else "the last play"
        report = f"Took back {what}. Next is {position.phase.in_words}.\n"
        with _saving(file, document.without_last_entries()):
            output.write([report], is_report=True)


@click.command()
@_game_argument
@click.argument("changes", metavar="CHANGE...", nargs=-1, required=True)
def edit(file: str, changes: tuple[str, ...]) -> None:
    """Add, remove or move a unit, or change a centre's owner.

    The change is recorded in the history, and announced in the next report.

    \b
    Example: warroom diplomacy edit game.txt 'move A Par to Bur' 'England: F Nth'
    Example: warroom diplomacy edit game.txt 'remove A Mun' 'give Bel to France'
    """
    from warroom.diplomacy.formats.history import EDIT
    from warroom.diplomacy.running.document import INDENT
    from warroom.diplomacy.words.changes import apply_changes

    # Without quotes, the shell gives the words of one change separately.
    is_one_change = all(len(change.split()) == 1 for change in changes)
    with _changing(file) as document:
        text = (" " if is_one_change else "; ").join(changes)
        position, made = apply_changes(document.content.position, text)
        entry = [EDIT, *(INDENT + change for change in made)]
        content = document.with_entries([entry], position, document.head.drawing)
        with _saving(file, content):
            output.write([f"{change}\n" for change in made], is_report=True)
