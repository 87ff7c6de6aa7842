"""Every player's name and whether they are banned, laid out for the operator's search.

Each player is one member of one of 1,024 sets, which Redis matches against a pattern. A search goes
through them all, and a change through only one.
"""

import re
import zlib
from typing import NamedTuple, Self

from service.model.errors import invalid
from service.model.ids import is_player_id
from service.model.paging import Page
from service.model.players.names import as_typed
from service.store import keys
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script

_SETS = 1024
# One script holds Redis up for about a millisecond.
_SETS_A_CALL, _PLAYERS_A_CALL = 128, 12_000
_CALLS_A_PAGE = 100
# A member is the player's id, one of these marks, and their name as it would be typed.
_MARKS = {True: "!", False: " ", None: "?"}
_ANY_ID = "?" * 26

_PUT = load_script(__file__, "name_put", batched=True)
_SEARCH = load_script(__file__, "name_search")


class _Place(NamedTuple):
    """A place in the order of a search: by set, and then by id."""

    number: int
    after_id: str = ""

    @classmethod
    def of(cls, player_id: str) -> Self:
        return cls(zlib.crc32(player_id.encode()) % _SETS, player_id)

    @classmethod
    def parse(cls, cursor: str) -> Self:
        if is_player_id(cursor):
            return cls.of(cursor)
        if not re.fullmatch("[0-9]{1,4}", cursor) or int(cursor) >= _SETS:
            raise invalid("after", "bad_cursor")
        return cls(int(cursor))


class NameIndex:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def add_newcomer(self, player_id: str, name: str) -> None:
        await self._put(player_id, name, is_banned=False)

    async def relist(self, player_id: str) -> None:
        """List a player as they are stored now, or not at all if they are gone."""
        key, listed = keys.player(player_id), None
        # Another change may be listed between the reading and the writing of this one.
        while (stored := await self._connection.call("HMGET", key, "name", "ban")) != listed:
            name, ban = listed = stored
            await self._put(player_id, name and name.decode(), is_banned=ban is not None)

    async def search(
        self, part: str, is_banned: bool | None, first: int, after: str | None
    ) -> Page[str]:
        """Return the ids of the players whose name has this part, whatever its case and accents."""
        literal = re.sub(r"[][*?\\]", r"\\\g<0>", as_typed(part))
        pattern = f"{_ANY_ID}{_MARKS[is_banned]}*{literal}*"
        start = _Place(0) if after is None else _Place.parse(after)
        number, found = start.number, list[_Place]()
        for _ in range(_CALLS_A_PAGE):
            names = [keys.names(each) for each in range(number, _SETS)[:_SETS_A_CALL]]
            arguments = (pattern, first + 1 - len(found), _PLAYERS_A_CALL)
            searched, player_ids = await self._connection.run(_SEARCH, names, arguments)
            places = (_Place.of(each.decode()) for each in player_ids)
            found += sorted({place for place in places if place > start})
            number += searched
            if len(found) > first or number == _SETS:
                break
        shown = [place.after_id for place in found[:first]]
        if len(found) > first:
            return Page(shown, shown[-1])
        return Page(shown, str(number) if number < _SETS else None)

    async def _put(self, player_id: str, name: str | None, *, is_banned: bool) -> None:
        member = f"{player_id}{_MARKS[is_banned]}{as_typed(name)}" if name else ""
        key = keys.names(_Place.of(player_id).number)
        await self._connection.run(_PUT, [key], [player_id, member])
