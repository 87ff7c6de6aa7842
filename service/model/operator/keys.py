"""The keys that open the operator's API."""

import hmac
import re

from service.model.ids import fingerprint

MIN_KEY_LENGTH = 32
MAX_KEYS = 2
_KEY_ID_LENGTH = 8
# What fits in an Authorization header, without spaces.
_KEY = re.compile(rf"[!-~]{{{MIN_KEY_LENGTH},}}")


def split_keys(text: str) -> list[str]:
    """Return the keys in the setting's text, or raise a ValueError that says what is wrong."""
    keys = [key.strip() for key in text.split(",") if key.strip()]
    if not 1 <= len(keys) <= MAX_KEYS:
        raise ValueError("it should be one key, or two with a comma between them")
    if not all(map(_KEY.fullmatch, keys)):
        raise ValueError(
            f"a key should have at least {MIN_KEY_LENGTH} ASCII characters and no spaces, "
            "as `openssl rand -hex 32` gives"
        )
    return keys


class OperatorKeys:
    def __init__(self, text: str) -> None:
        self._fingerprints = [fingerprint(key) for key in split_keys(text)]

    def identify(self, token: str) -> str | None:
        """Return the id of the key that a token is, or None. An id is safe to show and to store."""
        given = fingerprint(token)
        is_known = any(hmac.compare_digest(given, known) for known in self._fingerprints)
        return given[:_KEY_ID_LENGTH] if is_known else None
