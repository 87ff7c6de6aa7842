"""Ids, tokens and the short codes that people read aloud."""

import base64
import hashlib
import re
import secrets
import unicodedata

import regex

# No vowels, so that no code spells a word, and nothing that looks like another character.
CODE_ALPHABET = "BCDFGHJKMNPQRSTVWXZ23456789"
INVITE_CODE_LENGTH = 10
# A stored table may have a code of either length.
INVITE_CODE_LENGTHS = (INVITE_CODE_LENGTH, 6)
LINK_CODE_LENGTH = 8
DEVICE_ID_LENGTH = 16

_ID_BYTES = 15
_TABLE_ID = re.compile("t_[a-z2-7]{24}")
_TOURNAMENT_ID = re.compile("n_[a-z2-7]{24}")
_PLAYER_ID = re.compile("p_[a-z2-7]{24}")
_ERASURE_MARK = re.compile("[0-9a-f]{32}")
_TOKEN = re.compile(rf"({_PLAYER_ID.pattern})\.[A-Za-z0-9_-]{{43}}")
_NOT_PART_OF_A_CODE = regex.compile(
    r"[\s\p{Punctuation}\p{Dash}\p{Control}\p{Format}\p{Default_Ignorable_Code_Point}]+"
)


def _spell(entropy: bytes | None) -> str:
    return base64.b32encode((entropy or secrets.token_bytes())[:_ID_BYTES]).decode().lower()


def new_table_id(entropy: bytes | None = None) -> str:
    """Return a table id. It is random unless `entropy` is given."""
    return f"t_{_spell(entropy)}"


def new_tournament_id(entropy: bytes | None = None) -> str:
    """Return a tournament id. It is random unless `entropy` is given."""
    return f"n_{_spell(entropy)}"


def new_player_id() -> str:
    return f"p_{_spell(None)}"


def is_table_id(text: str) -> bool:
    return _TABLE_ID.fullmatch(text) is not None


def is_tournament_id(text: str) -> bool:
    return _TOURNAMENT_ID.fullmatch(text) is not None


def is_player_id(text: str) -> bool:
    return _PLAYER_ID.fullmatch(text) is not None


def new_token(player_id: str) -> str:
    """Return a new token: the player's id, so that one read finds both, and 256 random bits."""
    return f"{player_id}.{secrets.token_urlsafe(32)}"


def player_id_in(token: str) -> str | None:
    """Return the id of the player that a token claims to be, or None if it is malformed."""
    match = _TOKEN.fullmatch(token)
    return match[1] if match else None


def fingerprint(text: str) -> str:
    """Return the hash that is stored in place of a secret, or of text that must not shape a key."""
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()


def erasure_mark(player_id: str) -> str:
    """Return the hash by which an erased player is known again in a backup."""
    return fingerprint(player_id)[:32]


def is_erasure_mark(text: str) -> bool:
    return _ERASURE_MARK.fullmatch(text) is not None


def device_id_of(token: str) -> str:
    """Return the id under which a token is listed. The token cannot be worked out from it."""
    return fingerprint(token)[:DEVICE_ID_LENGTH]


def new_code(length: int, entropy: bytes | None = None) -> str:
    """Return a code for people to type. It is random unless `entropy` is given."""
    number = int.from_bytes(entropy or secrets.token_bytes())
    base = len(CODE_ALPHABET)
    return "".join(CODE_ALPHABET[number // base**place % base] for place in range(length))


def parse_code(typed: str, *lengths: int) -> str | None:
    """Return the code that was typed, or None if it is none.

    Case, the width of the letters, spaces, punctuation and invisible characters do not matter.
    """
    letters = _NOT_PART_OF_A_CODE.sub("", typed)
    if len(letters) not in lengths:
        return None
    code = unicodedata.normalize("NFKC", letters).upper()
    return code if len(code) == len(letters) and set(code) <= set(CODE_ALPHABET) else None
