"""The parameters that several routes take."""

from typing import Annotated

from fastapi import Header, Path, Query
from pydantic import AwareDatetime

from service.actions.play.resuming import AFTER_EVENT_AT
from service.api.seating.setup import REQUEST_ID

IDEMPOTENCY_KEY = "Idempotency-Key"

TableId = Annotated[str, Path(alias="tableId", description="The table's id.")]
PlayerId = Annotated[str, Path(alias="playerId", description="The player's id.")]
RequestId = Annotated[str | None, Header(alias=IDEMPOTENCY_KEY, description=REQUEST_ID)]
First = Annotated[int, Query(description="The most to give.")]
After = Annotated[str | None, Query(description="The previous page's `nextCursor`.")]
AfterEventAt = Annotated[
    AwareDatetime | None, Query(alias="afterEventAt", description=AFTER_EVENT_AT)
]
