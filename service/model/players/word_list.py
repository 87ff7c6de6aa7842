"""The operator's list of words that no name may hold, however they are disguised."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Self

from disarm import strip_obfuscation

from service.model.startup import StartupError

# A comment, a Markdown fence, or the line in which a spreadsheet names its separator.
_NO_ENTRIES = re.compile(r"(^|[\s\"])#.*|^```.*|^sep=.$")
_SEPARATOR = re.compile(r"[,;\t\uff0c\uff1b\u3001]")
_BULLET = re.compile(r"^(\d+[.)]|[-*•])\s+")
_QUOTES = " \"'\u2018\u2019\u201c\u201d[]"

_PIECE = re.compile(r"[^\W\d_]+|\d+|[@$]")
_INNER_CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_STRETCHED = re.compile(r"([^\W\d])\1{2,}")
_SIGNS = str.maketrans("@$", "as")
# Unicode's look-alikes leave ASCII alone. A digit or a sign may also end a word.
_STAND_INS = [
    str.maketrans(
        {
            sign: letter if sign.isalpha() else f" {letter} "
            for sign, letter in zip(signs, letters, strict=True)
        }
    )
    for signs, letters in (
        ("", ""),
        ("0134578!|", "oieastbii"),
        ("0134578I|", "oleastbll"),
        ("l", "i"),
    )
]


class WordList:
    """Words and phrases, each refused as a whole word unless a `*` leaves one of its ends open."""

    def __init__(self, entries: Iterable[str] = ()) -> None:
        self._words: set[str] = set()
        self._beginnings: set[str] = set()
        self._endings: set[str] = set()
        self._parts: set[str] = set()
        self._symbols: set[str] = set()
        for entry in entries:
            self._add(entry)
        self._longest = max(map(len, self._words), default=0)

    @classmethod
    def read(cls, file: Path) -> Self:
        """Read a UTF-8 file, or raise a StartupError that says what is wrong with it."""
        try:
            if entries := list(filter(None, _entries_in(file.read_text("utf-8-sig")))):
                return cls(entries)
            reason = "it holds no words"
        except UnicodeError:
            reason = "it is not UTF-8 text, so save it again as UTF-8"
        except OSError as error:
            reason = str(error.strerror).lower()
        except ValueError as error:
            reason = str(error)
        raise StartupError(f"Cannot use the word list {file}: {reason}.")

    def refuses(self, name: str) -> bool:
        if any(symbol in strip_obfuscation(name) for symbol in self._symbols):
            return True
        return any(map(self._holds_entry, _readings(name)))

    def _add(self, entry: str) -> None:
        folded = strip_obfuscation(entry.strip("*").casefold())
        if not (word := "".join(_pieces(folded))):
            if not folded.isascii():
                self._symbols.add(folded)
        elif entry.startswith("*"):
            (self._parts if entry.endswith("*") else self._endings).add(word)
        else:
            (self._beginnings if entry.endswith("*") else self._words).add(word)

    def _holds_entry(self, pieces: tuple[str, ...]) -> bool:
        # Neighbouring pieces are joined, so that spaces and dots inside a word do not hide it.
        beginnings, endings = tuple(self._beginnings), tuple(self._endings)
        whole = "".join(pieces)
        return any(part in whole for part in self._parts) or any(
            "".join(pieces[cut:]).startswith(beginnings)
            or "".join(pieces[: cut + 1]).endswith(endings)
            or any(
                "".join(pieces[start : cut + 1]) in self._words
                for start in range(max(0, cut - self._longest), cut + 1)
            )
            for cut in range(len(pieces))
        )


def _entries_in(text: str) -> Iterator[str]:
    if "\0" in text:
        raise UnicodeError
    for number, line in enumerate(text.splitlines(), 1):
        for cell in _SEPARATOR.split(_NO_ENTRIES.sub("", line)):
            entry = _BULLET.sub("", cell.strip()).strip(_QUOTES).strip()
            if entry.strip("*") and (entry.startswith("**") or entry.endswith("**")):
                raise ValueError(f"line {number} has {entry}, but an open end takes only one *")
            yield entry


def _pieces(text: str) -> tuple[str, ...]:
    return tuple(piece.casefold().translate(_SIGNS) for piece in _PIECE.findall(text))


def _readings(name: str) -> set[tuple[str, ...]]:
    """Return each way to read a name, as its words and numbers in plain lower case."""
    # A capital and its small letter may look like different Latin ones.
    spellings = {
        _INNER_CAPITAL.sub(" ", strip_obfuscation(name)),
        strip_obfuscation(name.casefold()),
    }
    return {
        tuple(_STRETCHED.sub(letters, piece) for piece in _pieces(spelling.translate(stand_ins)))
        for spelling in spellings
        for stand_ins in _STAND_INS
        for letters in (r"\g<0>", r"\1", r"\1\1")
    }
