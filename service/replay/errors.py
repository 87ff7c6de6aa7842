"""What is wrong with a record."""

from service.i18n import Translator


class RecordError(Exception):
    """`key` names the sentence in the `replay` catalogue, and `details` fill its blanks."""

    def __init__(self, key: str, /, **details: object) -> None:
        super().__init__(key)
        self._key = key
        self._details = details

    def sentence(self, translator: Translator) -> str:
        return translator.text(f"replay.faults.{self._key}", **self._details)
