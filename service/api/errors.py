"""Errors as clients read them."""

from typing import Self

import strawberry

from service.api.declare import field
from service.api.enums import UserErrorCode
from service.i18n import Translator
from service.model.errors import InputName, RuleRefusalError, ServiceError
from service.runtime import metrics


def message_of(error: ServiceError, translator: Translator) -> str:
    """Return an error's message in the translator's language."""
    if isinstance(error, RuleRefusalError):
        return str(error.game.api.refusal_text(error.refusal, error.options, translator))
    details = {blank: _in_words(value, translator) for blank, value in error.details.items()}
    return translator.text(error.key, **details)


def _in_words(detail: object, translator: Translator) -> object:
    if isinstance(detail, ServiceError):
        return message_of(detail, translator)
    return _input_in_words(detail, translator) if isinstance(detail, InputName) else detail


def _input_in_words(name: str, translator: Translator) -> str:
    """Return what people call an input. One that only programs fill in is quoted by its name."""
    key = f"errors.inputs.{name}"
    return translator.text(key if key in translator else "errors.unnamed_input", name=name)


@strawberry.type(description="A refusal that a player can cause.")
class UserError:
    code: UserErrorCode = field("The kind of refusal.")
    message: str = field("Says why, in the viewer's language.")
    field: str | None = field("The input field at fault, if any.")

    @classmethod
    def of(cls, error: ServiceError, translator: Translator) -> Self:
        """Word a refusal for the client, or raise it again if it is not a player's doing."""
        if not isinstance(error.code, UserErrorCode):
            raise error
        metrics.ERRORS.labels(error.code).inc()
        return cls(code=error.code, message=message_of(error, translator), field=error.field)
