"""Whether the operator lets new tables be opened."""

from dataclasses import dataclass

from service.i18n import DEFAULT_LANGUAGE, Translator
from service.model.catalogue import Catalogue
from service.model.errors import ServiceError, UserErrorCode
from service.model.operator.pause import Pause
from service.store.seating.pauses import PauseStore


@dataclass(frozen=True)
class Pauses:
    store: PauseStore
    catalogue: Catalogue

    async def in_force(self) -> list[Pause]:
        """Return the pauses that concern the games hosted here."""
        hosted = {None, *(game.key for game in self.catalogue)}
        return [pause for pause in await self.store.read() if pause.game in hosted]

    async def require_open(self, game: str, translator: Translator | None = None) -> None:
        """Refuse a new table of a paused game. Call it before anything is charged or changed."""
        for pause in await self.store.read():
            if pause.game in (game, None):
                reason = pause.reason_in(translator.language if translator else DEFAULT_LANGUAGE)
                key = "seating.pause.with_reason" if reason else "seating.pause.plain"
                raise ServiceError(UserErrorCode.PAUSED, key, reason=reason)
