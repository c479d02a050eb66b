"""Following whose turn it is and who is still in the game, and checking that they may move."""

from warroom.diagnostics import codes
from warroom.globalwar.events import Campaign, Command, Event, Unreadable, Win
from warroom.globalwar.reconstruction.findings import WHOLE_LINE, Finding, name_of, names_of
from warroom.globalwar.reconstruction.interpretation import Interpretation, Partnerships
from warroom.globalwar.reconstruction.player_sets import ANYONE, ONLY, PlayerSet
from warroom.globalwar.reconstruction.possible_owners import ALL_COUNTRIES, PossibleOwners

EITHER_LINE_IS_WRONG = "this line is wrong, or an earlier one is; a later line may fit either"


class TurnTracker:
    """The state of play under one interpretation of a log. It adds its errors to `findings`.

    `forces`, `side` and `claimant` are sets because, after an error, they are not known exactly.

    Attributes:
        forces: Whose armies move. That is the player of the campaign, unless a `P` line has put
            one partner in command of the other's forces.
        side: The owner of those forces, and their partner.
        claimant: Whom a `C` or a `W` line is about. That is the owner of the forces, except just
            after a surrender, when it is the victor.
        needs_check: True if `check_mover` must be called at the next move.
        seen: The players whom the log has named.
        departed: The players who have been eliminated or have surrendered.
        winner: A member of the side that has won, if the game is over and that is known.
    """

    def __init__(
        self,
        interpretation: Interpretation,
        seated: PlayerSet,
        owners: PossibleOwners,
        findings: list[Finding],
    ) -> None:
        self.partnerships = Partnerships(interpretation.teams)
        self.forces = seated
        self.side = seated
        self.claimant = seated
        self.needs_check = True
        self.seen: set[int] = set()
        self.departed: set[int] = set()
        self.winner: int | None = None

        self._names_commander = interpretation.p_names_commander
        self._seated = seated
        self._owners = owners
        self._findings = findings
        self._has_begun = False
        # Whose campaign it is.
        self._player = seated
        # The `B` line and the `P` line that an error in `check_mover` would be blamed on.
        self._campaign_event: Event | None = None
        self._command: Command | None = None
        # The line on which each player left the game, and the one on which the game was won.
        self._left_on: dict[int, int] = {}
        self._won_on = 0

    # Whose forces move

    def set_forces(self, players: PlayerSet) -> None:
        """Record that the forces that move are those of one of these players."""
        self.forces = self.claimant = players
        self.side = self.partnerships.side_of(players)

    def forget_forces(self) -> None:
        """Allow anybody's forces to move, after an error."""
        self.set_forces(self._seated)

    def forget_player(self) -> None:
        """Allow it to be anybody's campaign, after an error."""
        self._player = self._seated
        self.forget_forces()

    def forget_claimant(self) -> None:
        """Allow a continent or a win to be anybody's, after an error."""
        self.claimant = self._seated

    def begin_campaign(self, event: Campaign | Unreadable) -> None:
        """Follow a `B` line, which may be unreadable."""
        self.check_idle_campaign()
        if self._has_begun:
            self._owners.end_campaign()
        self._has_begun = True

        if isinstance(event, Campaign):
            self.seen.add(event.player)
            self._player = ONLY[event.player]
        else:
            remaining = self._seated - self.departed
            self._player = remaining if remaining else self._seated
        self.set_forces(self._player)

        # A `P` line just before a `B` line of the same team may belong to the new campaign.
        if isinstance(event, Campaign) and self._command and self._command.player in self.side:
            self.set_forces(self.side)
        self._command = None
        self._campaign_event = event
        self.needs_check = True

    def take_command(self, event: Command) -> None:
        """Follow a `P` line."""
        self.seen.add(event.player)
        if self._names_commander:
            self.set_forces(self.partnerships.partners_of(ONLY[event.player]))
        else:
            self.set_forces(ONLY[event.player])
        self._command = event
        self.needs_check = True

    # Leaving and winning

    def leave(self, player: int, event: Event) -> None:
        """Record that a player is out of the game."""
        self.seen.add(player)
        self.departed.add(player)
        self._left_on.setdefault(player, event.line)
        if self.forces <= self.departed:
            self.needs_check = True
        if self.forces == ONLY[player]:
            # The player left during their own campaign, so its `B` line is not to blame.
            self._campaign_event = None

    def report_return(self, players: PlayerSet, event: Event, field: str, verb: str) -> None:
        """Report that a player acts after leaving the game.

        The player is then put back in the game, so that what they go on to do is not reported too.
        """
        player = min(players)
        message = f"{name_of(player)} {verb}, but left the game on line {self._left_on[player]}"
        self._findings.append(
            Finding(event, field, codes.ACTION_AFTER_LEAVING, message, EITHER_LINE_IS_WRONG)
        )
        self.departed -= players
        self._owners.tolerate(ALL_COUNTRIES, players)

    def end_game(self, winners: PlayerSet, event: Win) -> None:
        """Record that the game is won. `winners` is the winning side, or all that it may be."""
        if any(winners == self.partnerships.side_of(ONLY[player]) for player in winners):
            # The side is known. Of two partners, prefer the one whose campaign it is.
            playing = self._player & winners
            self.winner = min(playing if playing else winners)
        self._won_on = event.line
        self._campaign_event = None
        self.needs_check = True

    # Checking

    def check_idle_campaign(self) -> None:
        """At the end of a campaign that had no move, check that its player could begin it."""
        if self.needs_check and self._campaign_event and not self._command:
            self.check_mover(self._campaign_event)

    def check_mover(self, move: Event) -> None:
        """Check that the forces may move at all.

        This is needed only at the first move after a `B` line, a `P` line, a departure or a win.
        An error is blamed on the `P` or the `B` line if it can be, and otherwise on the move.
        """
        cause = self._command or self._campaign_event or move
        if self._command and self.side.isdisjoint(self._player):
            self._report_wrong_team(self._command)
        elif self.winner:
            self._report_play_after_win(cause if cause.line > self._won_on else move)
        elif self.forces and self.forces <= self.departed:
            left_on = self._left_on[min(self.forces)]
            blamed = cause if cause.line > left_on else move
            self.report_return(self.forces, blamed, WHOLE_LINE, "plays")
            self.forget_forces()
        elif not self._has_begun and not self._findings:
            message = "this move comes before any campaign"
            remedy = "a B line is missing, so it is not known whose move this is"
            self._findings.append(
                Finding(move, WHOLE_LINE, codes.MOVE_BEFORE_CAMPAIGN, message, remedy)
            )
        self.needs_check = False
        self._command = None

    def _report_wrong_team(self, command: Command) -> None:
        message = f"{name_of(command.player)} is not a partner of {names_of(self._player)}"
        remedy = "a P line names a member of the team that is playing"
        self._findings.append(Finding(command, "player", codes.NOT_A_TEAM_MEMBER, message, remedy))
        # Either line may be the wrong one, so allow the forces of both teams to move.
        self.set_forces(self.side | self.partnerships.side_of(self._player))

    def _report_play_after_win(self, event: Event) -> None:
        message = f"play goes on, but the game was won on line {self._won_on}"
        self._findings.append(
            Finding(event, WHOLE_LINE, codes.ACTION_AFTER_LEAVING, message, EITHER_LINE_IS_WRONG)
        )
        # The win gave every country to the winners, and that may have been wrong.
        self.winner = None
        self._owners.tolerate(ALL_COUNTRIES, ANYONE)
