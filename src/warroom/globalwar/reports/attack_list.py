"""A position in text with the attacks that led to it, as `show --orders` prints it."""

from collections.abc import Sequence

from warroom.asciimap.marks import MARKS
from warroom.asciimap.paint.orders import ListedOrder, paint_orders
from warroom.canvas.canvas import Canvas
from warroom.canvas.options import DrawOptions
from warroom.globalwar.maps.writing import draw
from warroom.globalwar.model.position import Position
from warroom.globalwar.reconstruction.game import Game
from warroom.globalwar.reports.attacks import AttackSummary, campaign_attacks
from warroom.globalwar.reports.listing import listing
from warroom.globalwar.reports.sentences import armies_phrase

_OUTCOMES = {True: "conquered it", False: "did not conquer it", None: "may have conquered it"}


def draw_with_attacks(game: Game, index: int, options: DrawOptions) -> Canvas:
    """Draw a position with the attacked countries marked, and list the attacks below."""
    position = game[index]
    board = position.board
    shown = {board[number].code for number in board.numbers_around(options.around)}
    attacks = campaign_attacks(game, index, options.player)
    attacks = [attack for attack in attacks if attack.source in shown or attack.target in shown]
    if options.style == "list":
        canvas = listing(position, options)
    else:
        canvas = draw(position, options, _marks(attacks))

    if not options.lists_orders:
        return canvas
    if not attacks:
        canvas.add_line()
        canvas.add_line(_no_attacks_sentence(options))
    elif options.style == "list":
        canvas.add_line()
        for attack in attacks:
            canvas.add_line(_sentence(position, attack))
    else:
        player = position.roster.name(game.player_of(index))
        listed = [_listed(attack) for attack in attacks]
        canvas.add(paint_orders(f"Attacks in campaign {index}", {player: listed}))
    return canvas


def _marks(attacks: Sequence[AttackSummary]) -> dict[str, str]:
    """The mark of each country that was attacked. A conquest outweighs the failures before it."""
    outcomes: dict[str, set[bool | None]] = {}
    for attack in attacks:
        if attack.crosses_border:
            outcomes.setdefault(attack.target, set()).add(attack.succeeds)
    marks = {}
    for code, results in outcomes.items():
        best = next(result for result in (True, None, False) if result in results)
        marks[code] = MARKS[best]
    return marks


def _listed(attack: AttackSummary) -> ListedOrder:
    remarks = []
    if attack.losses:
        remarks.append(f"lost {attack.losses}")
    if not attack.crosses_border:
        remarks.append("not neighbours")
    text = f"{attack.name} ({', '.join(remarks)})" if remarks else attack.name
    return ListedOrder(text, attack.succeeds)


def _sentence(position: Position, attack: AttackSummary) -> str:
    source = position.board.find(attack.source).name
    target = position.board.find(attack.target).name
    player = position.roster.name(attack.player)
    outcome = _OUTCOMES[attack.succeeds]
    sentence = f"In this campaign, {player} attacked {target} from {source} and {outcome}"
    if attack.losses:
        sentence += f", losing {armies_phrase(attack.losses)}"
    if not attack.crosses_border:
        sentence += ", although the countries do not border each other"
    return f"{sentence}."


def _no_attacks_sentence(options: DrawOptions) -> str:
    sentence = "No attacks are recorded in this campaign"
    if options.player is not None:
        sentence += " for this player"
    if options.around is not None:
        sentence += " in these countries"
    return f"{sentence}."
