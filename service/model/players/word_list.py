"""Finds the operator's refused words in a name, through disguises but not in ordinary names."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

import regex
from disarm import strip_obfuscation

Fold = Callable[[str], str]

_PIECE = regex.compile(r"[\p{L}\p{M}]+|\d+")
_UNSEEN = regex.compile(r"[\p{Format}\p{Variation_Selector}]")
_PICTURE = regex.compile(r"\p{Extended_Pictographic}")
_INNER_CAPITAL = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})")
_STRETCHED = regex.compile(r"(\p{L})\1{2,}")
# Fewer single letters in a row are initials.
_SPELLED_OUT = regex.compile(r"(?<!\S)\p{L}(?: \p{L}){2,}(?!\S)")
# Digits that only follow a word, as in Ana1, are a number. With one inside, all may be letters.
_WITH_STAND_INS = regex.compile(r"[\p{L}\p{M}]*[\d!|]+\p{L}[\p{L}\p{M}\d]*")
_STAND_INS = [str.maketrans("0134578!|", letters) for letters in ("oieastbii", "oleastbll")]
_SIGNS = str.maketrans("@$", "as")
_INNER_CAPITAL_I = regex.compile(r"(?<=\p{Ll})I")
_L_AMONG_CONSONANTS = regex.compile(r"(?<=[^aeiouyl\W])l(?=[^aeiouyl\W])")


class WordList:
    """Words and phrases, each refused as a whole word unless a `*` leaves one of its ends open.

    An entry without accents is found with or without them. One with accents is found only with
    them, since they can make it another word.
    """

    def __init__(self, entries: Iterable[str] = (), allowed: Iterable[str] = ()) -> None:
        self._symbols: set[str] = set()
        patterns: dict[Fold, set[str]] = {}
        for entry in entries:
            word = entry.strip("*").casefold()
            fold = _fold_but_accents if any(map(_is_accented, word)) else strip_obfuscation
            if pieces := _pieces(fold(word)):
                start = "" if entry.startswith("*") else r"(?<!\S)"
                end = "" if entry.endswith("*") else r"(?!\S)"
                patterns.setdefault(fold, set()).add(start + " ?".join(pieces) + end)
            elif symbol := _UNSEEN.sub("", word):
                self._symbols.add(symbol)
        self._refused = {fold: regex.compile("|".join(each)) for fold, each in patterns.items()}
        phrases = {r"\P{L}*".join(_pieces(strip_obfuscation(each))) for each in allowed} - {""}
        either = "|".join(sorted(phrases, key=len, reverse=True))
        self._allowed = either and regex.compile(rf"(?<!\p{{L}})(?:{either})(?!\p{{L}})", regex.I)

    def refuses(self, name: str) -> bool:
        name = _UNSEEN.sub("", unicodedata.normalize("NFKC", name))
        if any(symbol in name for symbol in self._symbols):
            return True
        name = self._without_allowed(name)
        return any(
            pattern.search(reading)
            for fold, pattern in self._refused.items()
            for reading in set(_readings(name, fold))
        )

    def _without_allowed(self, name: str) -> str:
        if not self._allowed:
            return name
        # One character for each, so that a match lies at the same place in the name.
        plain = "".join((strip_obfuscation(each) + " ")[0] for each in name)
        for found in self._allowed.finditer(plain):
            name = name[: found.start()] + " " * len(found[0]) + name[found.end() :]
        return name


def _is_accented(character: str) -> bool:
    """Tell whether it is or holds a mark, as ñ and ø do, and the vowel signs of many scripts."""
    parts = unicodedata.normalize("NFD", character)
    is_marked = any(unicodedata.category(part).startswith("M") for part in parts)
    return is_marked or (character.isalpha() and " WITH " in unicodedata.name(character, ""))


def _fold_but_accents(text: str) -> str:
    runs = groupby(unicodedata.normalize("NFKC", text), _is_accented)
    # The letters around them keep the spaces at the ends of a run.
    return "".join(
        "".join(run) if is_accented else strip_obfuscation(f"x{''.join(run)}x")[1:-1]
        for is_accented, run in runs
    )


def _pieces(text: str) -> list[str]:
    return _PIECE.findall(text.casefold().translate(_SIGNS))


def _readings(name: str, fold: Fold) -> Iterator[str]:
    """Yield each way to read a name, as its words and numbers in lower case between spaces."""
    for spelling in _spellings(name, fold):
        words = " ".join(_pieces(spelling))
        for text in {words, _SPELLED_OUT.sub(lambda run: run[0].replace(" ", ""), words)}:
            yield text
            yield _L_AMONG_CONSONANTS.sub("i", text)
            yield _STRETCHED.sub(r"\1", text)
            yield _STRETCHED.sub(r"\1\1", text)


def _spellings(name: str, fold: Fold) -> set[str]:
    """Return a name with its look-alikes folded, and with each stand-in read as a letter."""
    # A capital and its small letter may look like different Latin ones.
    spellings = {
        _INNER_CAPITAL.sub(" ", fold(name)),
        fold(name.casefold()),
        fold(_INNER_CAPITAL_I.sub("l", _PICTURE.sub("", name)).casefold()),
    }
    return spellings | {_read_as(letters, each) for each in spellings for letters in _STAND_INS}


def _read_as(letters: dict[int, int], text: str) -> str:
    return _WITH_STAND_INS.sub(lambda word: word[0].translate(letters), text)
