"""Which names players may have, and who chooses them."""

import random
import unicodedata
from contextlib import suppress
from enum import StrEnum
from functools import cache

from service.i18n import Translator, translators
from service.model.errors import ServiceError, UserErrorCode, invalid, refused
from service.model.players.word_file import read_entries
from service.model.players.word_list import WordList
from service.model.settings import Settings
from service.model.startup import StartupError
from service.model.validation import clean_name


class NameMode(StrEnum):
    FREE = "free"
    GENERATED = "generated"
    BACKEND = "backend"


class NamePolicy:
    """Decides every name that a player is given. Each source of names has a method."""

    def __init__(self, settings: Settings) -> None:
        self.mode = NameMode(settings.names)
        file, allowed = settings.refused_words_file, settings.allowed_words_file
        self._refused = WordList(
            read_entries(file) if file else (),
            read_entries(allowed, open_ends=False) if allowed else (),
        )
        self._has_word_list = file is not None
        if self.mode is not NameMode.FREE:
            for translator in translators().values():
                if not self.suggestions(translator, 1):
                    language = translator.language
                    raise StartupError(f"The word list refuses every generated name in {language}.")

    def for_guest(self, name: str | None, translator: Translator) -> str:
        """Return a new guest's name. One that is not allowed is replaced, never refused.

        Only text that can be no name at all is an error, which its typist can mend on the spot.
        """
        if name is not None and self.mode is NameMode.FREE:
            name = clean_name(name)
        return self.allowed_or_made_up(name, translator)

    def allowed_or_made_up(
        self, name: str | None, translator: Translator, *, by_backend: bool = False
    ) -> str:
        """Return the name if whoever gives it may, and otherwise a made-up one."""
        if name is not None:
            with suppress(ServiceError):
                return self.set_by_backend(name) if by_backend else self.chosen_by_player(name)
        if self.mode is NameMode.FREE:
            return translator.text("tables.guest_name", number=random.randint(1000, 9999))
        return self.suggestions(translator, 1)[0]

    def chosen_by_player(self, name: str) -> str:
        """Return the name that a player asks for, as it is to be stored, or refuse it."""
        if self.mode is NameMode.BACKEND:
            raise refused(UserErrorCode.NOT_ALLOWED, "name_set_by_backend", field="name")
        name = self.set_by_backend(name)
        if self.mode is NameMode.FREE:
            return name
        for translator in translators().values():
            if generated := _generated_names(translator).get(as_typed(name)):
                return generated
        raise invalid("name", "name_not_generated")

    def set_by_backend(self, name: str) -> str:
        """Return the name that an operator gives, in any mode, unless the word list refuses it."""
        name = clean_name(name)
        if self._is_refused(name):
            raise invalid("name", "name_refused")
        return name

    def suggestions(self, translator: Translator, count: int) -> list[str]:
        """Return so many different generated names in the translator's language, at random."""
        names = list(_generated_names(translator).values())
        random.shuffle(names)
        allowed = (name for name in names if not self._is_refused(name))
        return [name for _, name in zip(range(count), allowed, strict=False)]

    def _is_refused(self, name: str) -> bool:
        return self._has_word_list and self._refused.refuses(name)


@cache
def _generated_names(translator: Translator) -> dict[str, str]:
    """Return every generated name of a language, by the way it may be typed."""
    qualities, creatures = (
        [word.strip() for word in translator.text(f"names.{part}").split(",") if word.strip()]
        for part in ("qualities", "creatures")
    )
    names = (
        translator.text("names.pattern", quality=quality, creature=creature)
        for quality in qualities
        for creature in creatures
    )
    return {as_typed(name): name for name in names}


def as_typed(name: str) -> str:
    """Return a name without the case, accents and extra spaces in which typists differ."""
    letters = unicodedata.normalize("NFKD", " ".join(name.casefold().split()))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
