"""Finding players."""

import asyncio
from dataclasses import dataclass
from typing import NamedTuple

from service.actions.players.identities import Identities
from service.actions.results.rankings import Ranking, Rankings
from service.actions.upkeep.index_walks import IndexWalk
from service.model.errors import ServiceError, UserErrorCode, no_such_player
from service.model.paging import Page, check_list_size
from service.model.players.identity import BACKEND_ISSUER, AttachedIdentity, Identity
from service.model.players.names import as_typed
from service.model.players.oidc import usual_spelling
from service.model.players.player import Account, Person
from service.model.safety.bans import Ban
from service.model.settings import Settings
from service.model.validation import check_text
from service.store.players.player_store import PlayerStore
from service.store.safety.bans import BanStore


class Dossier(NamedTuple):
    """What an operator is shown of a player."""

    person: Person
    identities: list[AttachedIdentity]
    rankings: list[Ranking]
    ban: Ban | None


@dataclass(frozen=True, slots=True)
class PlayerFilter:
    # Any part of a name, in any case and with or without accents.
    name: str | None = None
    external_id: str | None = None
    banned: bool | None = None
    issuer: str | None = None
    subject: str | None = None

    def identity(self) -> Identity | None:
        """Return the one identity that is asked for, if any, or refuse half of one."""
        if self.issuer is None and self.subject is None:
            return None if self.external_id is None else backend_identity(self.external_id)
        if not (self.issuer and self.subject) or self.external_id is not None:
            field = "subject" if self.issuer else "issuer"
            raise ServiceError(UserErrorCode.INVALID_INPUT, "accounts.whole_identity", field=field)
        return Identity(usual_spelling(self.issuer.strip()), self.subject.strip())

    def allows(self, dossier: Dossier) -> bool:
        is_named = self.name is None or as_typed(self.name) in as_typed(dossier.person.name)
        return is_named and self.banned in (None, dossier.ban is not None)


def backend_identity(external_id: str) -> Identity:
    """Return the identity of a backend's user, or refuse their id."""
    check_text("externalId", external_id)
    return Identity(BACKEND_ISSUER, external_id.strip())


@dataclass(frozen=True)
class Directory:
    players: PlayerStore
    name_walk: IndexWalk
    bans: BanStore
    identities: Identities
    rankings: Rankings
    settings: Settings

    async def account(self, player_id: str) -> Account:
        """Return a player's account, or refuse with NOT_FOUND."""
        account = await self.players.find_account(player_id)
        if account is None:
            raise no_such_player()
        return account

    async def dossier(self, player_id: str) -> Dossier:
        dossier = await self._find_dossier(player_id)
        if dossier is None:
            raise no_such_player()
        return dossier

    async def find(self, wanted: PlayerFilter, first: int, after: str | None) -> Page[Dossier]:
        """Return a page of the players who match, in no set order."""
        check_list_size(self.settings, first)
        check_text("name", wanted.name)
        if (identity := wanted.identity()) is None:
            await self.name_walk.finish()
            page = await self.players.names.search(wanted.name or "", wanted.banned, first, after)
        else:
            person = await self.identities.find(identity)
            page = Page([person.id] if person else [], None)
        dossiers = await asyncio.gather(*map(self._find_dossier, page.items))
        return Page([each for each in dossiers if each and wanted.allows(each)], page.next_cursor)

    async def _find_dossier(self, player_id: str) -> Dossier | None:
        found = await self.rankings.of_player(player_id, even_if_banned=True)
        if found is None:
            return None
        person, rankings = found
        identities = await self.identities.of_player(player_id)
        return Dossier(person, identities, rankings, await self.bans.find(player_id))
