"""Carrying a change to a player to every table that names them."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from service.model.errors import ServiceError, UserErrorCode
from service.runtime.committer import Committer
from service.store.players.revision_fences import RevisionFences
from service.store.redis.codec import UnknownRecordError, UnreadableRecordError
from service.store.redis.connection import CommandError
from service.store.seating.memberships import MembershipStore
from service.store.tables.table_codec import MissingRulesError
from service.tables.draft import Draft

logger = logging.getLogger(__name__)

_TABLES_AT_ONCE = 25


@dataclass(slots=True)
class Missed:
    """How many tables an edit did not reach."""

    # Another node may be able to read these.
    unknown: int = 0
    damaged: int = 0

    @property
    def total(self) -> int:
        return self.unknown + self.damaged


@dataclass(frozen=True)
class PlayerTables:
    memberships: MembershipStore
    fences: RevisionFences
    committer: Committer

    async def listed(self, player_id: str) -> list[str]:
        """Return the ids in the player's own lists of tables."""
        listed = await self.memberships.newest_first(player_id, "tables")
        listed += await self.memberships.newest_first(player_id, "open")
        return list(dict.fromkeys(membership.table_id for membership in listed))

    async def edit_all(
        self, player_id: str, revision: int, edit: Callable[[Draft], None]
    ) -> Missed:
        """Edit every table that names the player, or is about to as of an earlier revision."""
        noted = await self.fences.fence(player_id, revision)
        return await self.edit_each(list({*noted, *await self.listed(player_id)}), edit)

    async def edit_each(self, table_ids: Sequence[str], edit: Callable[[Draft], None]) -> Missed:
        """Edit each of these tables that exists. One that cannot be read holds up no other."""
        missed = Missed()

        async def visit(table_id: str) -> None:
            try:
                await self._edit(table_id, edit)
            except UnknownRecordError:
                missed.unknown += 1
            except (UnreadableRecordError, CommandError):
                logger.error("could not change a player at a table", extra={"table": table_id})
                missed.damaged += 1
            except ServiceError as error:
                if error.code is not UserErrorCode.NOT_FOUND:
                    raise

        for start in range(0, len(table_ids), _TABLES_AT_ONCE):
            await asyncio.gather(*map(visit, table_ids[start : start + _TABLES_AT_ONCE]))
        return missed

    async def _edit(self, table_id: str, edit: Callable[[Draft], None]) -> None:
        try:
            await self.committer.change(table_id, edit)
        except MissingRulesError as error:
            if error.is_open:
                raise
            # Once a game is over, only a name changes, and that takes no rules.
            await self.committer.change(table_id, edit, needs_rules=False)
