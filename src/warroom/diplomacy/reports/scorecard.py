"""The scores of a game, by how it ended or else as it stands."""

from warroom.diagnostics.errors import WarroomError
from warroom.diplomacy.model.game import Game
from warroom.diplomacy.rules.ending import Ending, ending_of
from warroom.diplomacy.rules.scores import scores
from warroom.diplomacy.rules.step import winner
from warroom.interfaces.presenter import Scorecard
from warroom.text.words import capitalised


def scorecard(game: Game, system: str) -> Scorecard:
    """Score a game's last position. A game that cannot be scored has None for each power."""
    position = game[-1]
    soloist = winner(position)
    ending = Ending("solo", (soloist,)) if soloist else ending_of(game)
    if ending:
        result: str = ending.kind
        remark = ending.in_words
    elif position.phase.is_completed:
        result = "ended"
        remark = "The record does not say how the game ended, so it is scored as it stands."
    else:
        result = "unfinished"
        remark = f"The game is unfinished, and is scored as it stands in {position.phase.in_words}."

    points: dict[str, float | None] = dict.fromkeys(game.board.powers)
    try:
        points.update(scores(position, system, ending.powers if ending else None))
    except WarroomError as error:
        message = error.diagnostics[0].message
        result, remark = "not scored", f"{capitalised(message)}."
    centers = {power: position.counts(power).centers for power in game.board.powers}
    return Scorecard(game.id, position.phase, result, remark, centers, points)
