"""What a ban, an erasure and an export do in a player's tournaments."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from service.model.errors import ServiceError, UserErrorCode
from service.model.instants import format_instant
from service.model.tournaments.entrants import Entrant, EntrantStatus
from service.model.tournaments.tournament import Tournament
from service.runtime.tournament_boards import Boards
from service.store.redis.codec import UnknownRecordError
from service.store.tournaments.lists import TournamentLists
from service.store.tournaments.tournament_store import Change, Reading


def erased(entrant: Entrant) -> Entrant:
    return replace(_stopped(entrant), player_id=None)


def banned(entrant: Entrant) -> Entrant:
    return replace(_stopped(entrant), is_banned=True)


def _stopped(entrant: Entrant) -> Entrant:
    is_in = entrant.may_be_paired_again
    return replace(entrant, status=EntrantStatus.WITHDRAWN) if is_in else entrant


def _without_host(tournament: Tournament) -> Tournament:
    """Take out what the host wrote. One that has begun goes on, for the others' sake."""
    is_ending = tournament.is_ending or not tournament.round
    return replace(tournament, name=None, is_ending=is_ending)


@dataclass(frozen=True)
class TournamentData:
    boards: Boards
    lists: TournamentLists

    async def export(self, player_id: str) -> object:
        exported = []
        for tournament_id, listed_at in await self.lists.newest_first(player_id):
            if (board := await self.boards.find(tournament_id)) is None:
                continue
            tournament, crosstable = board.tournament, board.reading.crosstable
            key, is_host = board.keys_by_player.get(player_id), tournament.host_id == player_id
            if key is None and not is_host:
                continue
            row = None
            with suppress(UnknownRecordError):
                row = next((row for row in await board.standings() if row.key == key), None)
            games = [
                {
                    "round": number,
                    "tableId": tournament.table_id(number, index),
                    "result": score and score.result.name,
                    "points": score and score.points,
                }
                for number, each in enumerate(crosstable.rounds, 1)
                for index, pairing in enumerate(each.pairings)
                if key and key in pairing.seats
                for score in [pairing.scores[pairing.seats.index(key)] if pairing.scores else None]
            ]
            exported.append(
                {
                    "tournamentId": tournament_id,
                    "name": tournament.name,
                    "game": tournament.plan.game.upper(),
                    "joinedAt": format_instant(listed_at),
                    "isHost": is_host,
                    "status": key and crosstable.entrants[key].status.name,
                    "rank": row and row.rank,
                    "points": row and row.points,
                    "games": games,
                    "byes": [n for n, each in enumerate(crosstable.rounds, 1) if key in each.byes],
                }
            )
        return exported

    async def erase(self, player_id: str) -> None:
        for tournament_id, _ in await self.lists.newest_first(player_id):
            await self.erase_from(tournament_id, player_id)
            await self.lists.drop(player_id, tournament_id)

    async def ban(self, player_id: str) -> None:
        for tournament_id, _ in await self.lists.newest_first(player_id):
            await self.ban_from(tournament_id, player_id)

    async def unban(self, player_id: str) -> None:
        """Give the player back their places in the standings. They may then join again."""
        for tournament_id, _ in await self.lists.newest_first(player_id):
            await self._edit(tournament_id, player_id, partial(replace, is_banned=False), None)

    async def erase_from(self, tournament_id: str, player_id: str) -> None:
        """Leave a nameless entrant, so that the others' points and tie-breaks stay as they are."""
        await self._edit(
            tournament_id, player_id, erased, lambda old: replace(_without_host(old), host_id=None)
        )

    async def ban_from(self, tournament_id: str, player_id: str) -> None:
        await self._edit(tournament_id, player_id, banned, _without_host)

    async def _edit(
        self,
        tournament_id: str,
        player_id: str,
        as_entrant: Callable[[Entrant], Entrant],
        as_host: Callable[[Tournament], Tournament] | None,
    ) -> None:
        def edit(reading: Reading) -> Change | None:
            tournament, change = reading.tournament, Change()
            for key, entrant in reading.crosstable.entrants.items():
                if entrant.player_id == player_id and (new := as_entrant(entrant)) != entrant:
                    change.entrants[key] = new if tournament.round else None
            if as_host and tournament.host_id == player_id and as_host(tournament) != tournament:
                change.tournament, change.calls_director = as_host(tournament), True
            return change if change.entrants or change.tournament else None

        try:
            await self.boards.change(partial(self.boards.read, tournament_id), edit)
        except ServiceError as error:
            if error.code is not UserErrorCode.NOT_FOUND:
                raise
