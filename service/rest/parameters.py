"""The parameters that several routes take."""

from typing import Annotated, Any

from fastapi import Header, Path, Query

from service.api.enums import GameKind
from service.api.setup import REQUEST_ID
from service.rest.inputs import reads

IDEMPOTENCY_KEY = "Idempotency-Key"

TableId = Annotated[str, Path(alias="tableId", description="The table's id.")]
RequestId = Annotated[str | None, Header(alias=IDEMPOTENCY_KEY, description=REQUEST_ID)]
First = Annotated[int, Query(description="The most to give.")]
After = Annotated[str | None, Query(description="The previous page's `nextCursor`.")]
# Typed as Any, or FastAPI would document the enum's inner values.
OnlyGame = Annotated[Any, reads(GameKind), Query(description="Only this game.")]
