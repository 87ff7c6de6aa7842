"""A tournament, and a page of them."""

from typing import Self

import strawberry

from service.actions.tournaments.finding import Summary
from service.api.declare import NEXT_CURSOR, computed, field
from service.api.enums import Level
from service.api.games.game_types import GameKind, GameOptions
from service.api.players.player import Player, player_or_none
from service.api.tournaments.enums import EntrantStatus, OddPlayers, TournamentStatus
from service.model.instants import Instant, instant_or_none
from service.model.paging import Page
from service.model.tables.setup import Bank


@strawberry.type(description="The time bank at a tournament's tables.")
class TournamentBank:
    seconds: int = field("What each player starts a game with.")
    increment_seconds: int = field("What each of their own moves adds.")

    @classmethod
    def of(cls, bank: Bank | None) -> Self | None:
        return cls(seconds=bank.seconds, increment_seconds=bank.increment_seconds) if bank else None


@strawberry.type(description="A Swiss tournament, as the viewer may see it.")
class Tournament:
    id: strawberry.ID = field("Never changes, and cannot be guessed.")
    name: str | None = field("Chosen by its host. Show it as text, never as markup.")
    status: TournamentStatus = field("Where it is in its life.")
    is_public: bool = field("Whether it is the operator's, which anyone may find and enter.")
    host: Player | None = field("Who hosts it; null for the operator, or once they are erased.")
    is_host: bool = field("Whether the viewer hosts it.")
    invite_code: str | None = field("What others enter a private one by. Only its members get it.")
    my_status: EntrantStatus | None = field("The viewer's part; null if they have not entered.")
    is_open: bool = field("Whether a round is still to be paired, so that players may join.")
    player_count: int = field("How many have entered, with those who left after the start.")
    max_players: int = field("How many may enter.")
    round: int = field("The round that is under way or was played last; 0 before the first.")
    rounds: int = field("How many rounds are planned.")
    starts_at: Instant | None = field("Null while it waits to be full, or for its host.")
    next_round_at: Instant | None = field("When the next round is due; null during a round.")
    waits_for_players_until: Instant | None = field(
        "Set while a round is due and has too few players: when the tournament ends without it."
    )
    created_at: Instant = field("When it was made.")
    ended_at: Instant | None = field("When it was finished or cancelled.")
    game: GameKind = field("The game.")
    seats: int = field("The seats at each table.")
    turn_seconds: int | None = field("The time for each decision, if that is limited.")
    time_bank: TournamentBank | None = field("Each player's time for a game, if that is limited.")
    rated: bool = field("Whether its games change ratings.")
    fill_with: Level = field("The level that fills empty seats and stands in for absent players.")
    odd_players: OddPlayers = field("What is done when the players do not fill the tables.")
    break_seconds: int = field("The rest between two rounds.")
    ends_when_decided: bool = field("Whether it ends once nobody can catch the leader.")
    allows_programs: bool = field("Whether players that are programs may enter.")
    summary: strawberry.Private[Summary]

    @computed("The game's options, with what was left out filled in.")
    def options(self) -> GameOptions:
        hosted, options, _ = self.summary.game
        return hosted.api.options(self.seats, options)

    @classmethod
    def of(cls, summary: Summary) -> Self:
        tournament, plan = summary.tournament, summary.tournament.plan
        return cls(
            id=strawberry.ID(tournament.id),
            name=tournament.name,
            status=tournament.status,
            is_public=plan.is_public,
            host=player_or_none(summary.host),
            is_host=summary.is_host,
            invite_code=tournament.invite_code if summary.is_member else None,
            my_status=summary.entrant.status if summary.entrant else None,
            is_open=tournament.has_rounds_to_pair,
            player_count=summary.player_count,
            max_players=plan.max_players,
            round=tournament.round,
            rounds=plan.rounds,
            starts_at=instant_or_none(tournament.starts_at),
            next_round_at=instant_or_none(tournament.next_round_at),
            waits_for_players_until=instant_or_none(tournament.gives_up_at),
            created_at=Instant(tournament.created_at),
            ended_at=instant_or_none(tournament.ended_at),
            game=GameKind(plan.game),
            seats=plan.setup.seats,
            turn_seconds=plan.setup.turn_seconds,
            time_bank=TournamentBank.of(plan.setup.bank),
            rated=plan.setup.rated,
            fill_with=plan.setup.fill_with,
            odd_players=plan.odd_players,
            break_seconds=plan.break_seconds,
            ends_when_decided=plan.ends_when_decided,
            allows_programs=plan.allows_programs,
            summary=summary,
        )


@strawberry.type(description="A page of tournaments, the newest first.")
class TournamentPage:
    tournaments: list[Tournament] = field("Those on this page.")
    next_cursor: str | None = field(NEXT_CURSOR)

    @classmethod
    def of(cls, page: Page[Summary]) -> Self:
        return cls(tournaments=[*map(Tournament.of, page.items)], next_cursor=page.next_cursor)
