"""Paging through finished games."""

import re
from datetime import UTC, datetime
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from service.api.games.game_types import GameKind
from service.api.operator.tables import ArchivedGame, ArchivePage
from service.model.errors import ServiceError, UserErrorCode
from service.rest.inputs import InputReader
from service.rest.operator.access import Operator
from service.rest.operator.describing import json_type, reading
from service.rest.parameters import After, First

ARCHIVE_PAGE = json_type(ArchivePage)
_TIME = "An RFC 3339 time or a date. With no offset it is UTC."
_LOST_PLUS = re.compile(r"(:[\d.]+) ")


def router_for(inputs: InputReader) -> APIRouter:
    router = APIRouter()

    @router.get("/archive", **reading(ARCHIVE_PAGE.schema))
    async def operator_archive(
        operator: Operator,
        game: Annotated[Any, inputs.reads(GameKind), Query(description="Only this game.")] = None,
        since: Annotated[
            str | None, Query(description=f"Only games that ended then or later. {_TIME}")
        ] = None,
        until: Annotated[
            str | None, Query(description=f"Only games that ended before then. {_TIME}")
        ] = None,
        first: First = 20,
        after: After = None,
    ) -> Response:
        """Finished games with their records, the earliest end first."""
        page = await operator.may.table_lists.archive(
            game, _instant("since", since), _instant("until", until), first, after
        )
        games = [ArchivedGame.of(operator.spectator, each) for each in page.items]
        return operator.reply(ARCHIVE_PAGE, ArchivePage(games=games, next_cursor=page.next_cursor))

    return router


def _instant(field: str, text: str | None) -> int | None:
    if text is None:
        return None
    try:
        # In a query, the plus sign of an offset arrives as a space unless it was escaped.
        moment = datetime.fromisoformat(_LOST_PLUS.sub(r"\1+", text.strip().upper()))
    except ValueError:
        code = UserErrorCode.INVALID_INPUT
        raise ServiceError(code, "operator.not_a_time", field=field, name=field) from None
    return round(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() * 1000)
