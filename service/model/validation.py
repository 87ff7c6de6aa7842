"""Checks on what clients send, shared by every use case."""

import regex

from service.model.errors import InputName, invalid

MAX_INT = 2**31 - 1
MAX_NAME_LENGTH = 40
MAX_TEXT_LENGTH = 200

# The two ranges reorder the text around a name. Joiners stay, since scripts and emoji need them.
_CONTROL = regex.compile(r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202A-\u202E\u2066-\u2069]")
# What is unassigned counts as visible, since it may be a letter or an emoji of a later Unicode.
_VISIBLE = regex.compile(
    r"[^\p{Mark}\p{Separator}\p{Format}\p{Default_Ignorable_Code_Point}\p{Noncharacter_Code_Point}"
    # These count as letters or symbols, but are drawn as nothing.
    r"\N{BRAILLE PATTERN BLANK}\N{OBJECT REPLACEMENT CHARACTER}\N{MUSICAL SYMBOL NULL NOTEHEAD}"
    r"\U00013441\U00013442]"
)
# Pasting brings along spaces that have no width.
_PADDING = regex.compile(r"^[\s\u200B\u2060\uFEFF]+|[\s\u200B\u2060\uFEFF]+$")


def is_unicode(text: str) -> bool:
    """Tell whether text can be stored and sent. Half of a surrogate pair cannot."""
    return regex.search(r"\p{Cs}", text) is None


def check_range(field: str, value: int | None, low: int, high: int) -> None:
    """Refuse a number outside `low` to `high`, both included. None passes."""
    if value is not None and not low <= value <= high:
        raise invalid(field, "out_of_range", name=InputName(field), low=low, high=high, value=value)


def check_text(field: str, text: str | None, max_length: int = MAX_TEXT_LENGTH) -> None:
    """Refuse text that is blank, too long or holds a control character. None passes."""
    if text is None:
        return
    if not text.strip():
        raise invalid(field, "empty", name=InputName(field))
    if len(text.strip()) > max_length or len(text) > MAX_TEXT_LENGTH:
        raise invalid(field, "too_long", name=InputName(field), most=max_length)
    if _CONTROL.search(text):
        raise invalid(field, "control_character", name=InputName(field))


def clean_name(name: str) -> str:
    """Return a player's name without the spaces around it, or refuse it."""
    check_text("name", name, MAX_NAME_LENGTH)
    if not _VISIBLE.search(name):
        raise invalid("name", "empty", name=InputName("name"))
    return _PADDING.sub("", name.strip())
