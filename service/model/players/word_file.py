"""Reads a file of words: UTF-8, one word or phrase on each line, and comments after `#`."""

from pathlib import Path

import regex

from service.model.startup import StartupError

_WORD = r"[\p{L}\p{M}\p{N}@$]+"
_PHRASE = rf"{_WORD}(?:(?:\p{{Zs}}+|[-_.&!'\u2019]){_WORD})*"
_EMOJI = r"[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}\uFE0F]+"
_ENTRY = regex.compile(rf"\*?(?:{_PHRASE}|{_EMOJI})\*?")
# A count, a rank or a list's numbering, which would become part of the phrase.
_NUMBER_BESIDE = regex.compile(r"^\d+\s|\s[\d.]+$")
_UNSEEN = regex.compile(r"(^|\s)#.*|\p{Format}")


def read_entries(file: Path, *, open_ends: bool = True) -> list[str]:
    """Return a file's entries, or raise a StartupError that says what is wrong with it."""
    try:
        lines = file.read_text("utf-8-sig").split("\n")
        entries = [_entry_in(line, number, open_ends) for number, line in enumerate(lines, 1)]
        if any(entries):
            return list(filter(None, entries))
        reason = "it holds no words"
    except UnicodeError:
        reason = "it is not UTF-8 text, so save it again as UTF-8"
    except OSError as error:
        reason = str(error.strerror).lower()
    except ValueError as error:
        reason = str(error)
    raise StartupError(f"Cannot use the word list {file}: {reason}.")


def _entry_in(line: str, number: int, open_ends: bool) -> str:
    if "\0" in line:
        raise UnicodeError
    entry = _UNSEEN.sub("", line).strip()
    if entry and not _ENTRY.fullmatch(entry):
        rule = "a line holds one word or phrase, with no separators, quotes or bullets"
        rule += ", and at most one * at each end" if "*" in entry else ""
    elif _NUMBER_BESIDE.search(entry):
        rule = "a number cannot stand apart at either end, so remove it or join it to its word"
    elif "*" in entry and not open_ends:
        rule = "an allowed word takes no *"
    else:
        return entry
    raise ValueError(f"line {number} has {entry[:60]!r}, but {rule}")
