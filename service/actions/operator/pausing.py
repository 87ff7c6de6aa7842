"""Stopping new tables, and allowing them again."""

from collections.abc import Mapping
from dataclasses import dataclass

from service.actions.operator.auditing import Auditing
from service.actions.seating.pauses import Pauses
from service.i18n import translators
from service.model.errors import ServiceError, UserErrorCode
from service.model.operator.audit import AuditAction
from service.model.operator.pause import Pause
from service.model.validation import check_text


@dataclass(frozen=True)
class Pausing:
    pauses: Pauses
    auditing: Auditing

    async def pause(
        self, key_id: str, game: str | None, reason: str | None, translations: Mapping[str, str]
    ) -> None:
        """Stop new tables of one game, or with None of all. A repeat replaces the reason."""
        for text in (reason, *translations.values()):
            check_text("reason", text)
        by_tag = {tag.lower().replace("_", "-"): text for tag, text in translations.items()}
        if not by_tag.keys() <= translators().keys():
            raise ServiceError(
                UserErrorCode.INVALID_INPUT,
                "operator.unknown_language",
                field="translations",
                known=", ".join(each.language for each in translators().values()),
            )
        async with self.auditing.record(key_id, AuditAction.PAUSE, game=game):
            await self.pauses.store.put(Pause(game, reason, by_tag))

    async def resume(self, key_id: str, game: str | None) -> None:
        """Lift one game's pause, or with None the pause of all games. The others stay."""
        async with self.auditing.record(key_id, AuditAction.RESUME, game=game):
            await self.pauses.store.remove(game)
