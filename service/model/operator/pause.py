"""The operator's stop on new tables."""

from msgspec import Struct


class Pause(Struct, frozen=True, omit_defaults=True):
    # None for every game.
    game: str | None = None
    reason: str | None = None
    # The reason in other languages, by their tags in lower case.
    translations: dict[str, str] = {}

    def reason_in(self, language: str) -> str | None:
        tag = language.lower()
        return self.translations.get(tag, self.translations.get(tag.partition("-")[0], self.reason))
