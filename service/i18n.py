"""The service's texts, with a folder for each language, and the choice among the languages."""

import logging
import re
import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

LOCALES = Path(__file__).parent / "locales"
DEFAULT_LANGUAGE = "en"
_LANGUAGE_TAG = re.compile(r"[a-z]{2,3}(-[A-Z0-9][A-Za-z0-9]{1,7})*")

logger = logging.getLogger(__name__)


class Translator:
    """Gives texts in one language, or in English where that language has none.

    A key is a file's stem and a path inside it, such as `errors.table_full`.
    """

    def __init__(self, language: str, messages: dict[str, str]) -> None:
        self.language = language
        self._messages = messages

    def __contains__(self, key: str) -> bool:
        return key in self._messages

    def text(self, key: str, /, **details: object) -> str:
        return self._messages[key].format_map(details)

    def template(self, key: str) -> str:
        """Return a text with its blanks unfilled."""
        return self._messages[key]

    def keys_under(self, prefix: str) -> list[str]:
        return [key for key in self._messages if key.startswith(f"{prefix}.")]


def read_catalogue(language: str, folder: Path | None = None) -> dict[str, str]:
    """Read one language's texts: each string in a TOML file, and each whole Markdown file.

    Hidden files and backups, which editors and macOS leave beside the real ones, are passed over.
    """
    messages: dict[str, str] = {}
    for file in sorted(((folder or LOCALES) / language).glob("[!.]*")):
        try:
            if file.suffix == ".toml":
                messages.update(_flatten(file.stem, tomllib.loads(file.read_text("utf-8-sig"))))
            elif file.suffix == ".md":
                messages[file.stem] = _literal(file.read_text("utf-8-sig"))
            elif not file.name.endswith(("~", "#")):
                raise ValueError(f"{language}/{file.name} is neither a .toml nor a .md file")
        except UnicodeDecodeError:
            raise ValueError(f"{language}/{file.name} must be saved as UTF-8") from None
        except tomllib.TOMLDecodeError as error:
            raise ValueError(f"{language}/{file.name} is not valid TOML: {error}") from None
    return messages


def _literal(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _flatten(prefix: str, section: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in section.items():
        if isinstance(value, dict):
            yield from _flatten(f"{prefix}.{name}", value)
        else:
            yield f"{prefix}.{name}", value


@cache
def translators() -> dict[str, Translator]:
    """Return the translator of each language, by its tag in lower case."""
    english = read_catalogue(DEFAULT_LANGUAGE)
    languages = sorted(folder.name for folder in LOCALES.iterdir() if folder.is_dir())
    return {name.lower(): Translator(name, english | read_catalogue(name)) for name in languages}


def add_texts(game_key: str, folder: Path) -> None:
    """Load a game's own texts, which are laid out as in service/locales/. English fills gaps.

    It raises ValueError for a file that cannot be read, or that is not named for the game.
    """
    _check_languages(folder)
    english = read_catalogue(DEFAULT_LANGUAGE, folder)
    for translator in translators().values():
        texts = english | read_catalogue(translator.language, folder)
        for stem in {key.partition(".")[0] for key in texts} - {game_key, f"{game_key}_rules"}:
            raise ValueError(f"{stem} is neither {game_key}.toml nor {game_key}_rules.md")
        for key in (key for key, text in texts.items() if not isinstance(text, str)):
            raise ValueError(f"{key} is not text in quotes")
        translator._messages |= texts


def _check_languages(folder: Path) -> None:
    """Refuse a misnamed folder or a misplaced file of texts, and tell of a language not served."""
    served = {translator.language for translator in translators().values()}
    for path in sorted(folder.glob("[!._]*")):
        if path.suffix == ".toml" or path.name.endswith("_rules.md"):
            raise ValueError(f"{path.name} belongs in a language's folder, such as en/")
        if path.is_dir() and not _LANGUAGE_TAG.fullmatch(path.name):
            raise ValueError(f"the folder {path.name} is not named by a tag such as es or pt-BR")
        if path.is_dir() and path.name not in served:
            logger.warning("%s is not used: the languages are %s", path, ", ".join(sorted(served)))


def add_defaults(texts: dict[str, str]) -> None:
    """Give every language these texts, which have no blanks, where it has none of its own."""
    for translator in translators().values():
        for key, text in texts.items():
            translator._messages.setdefault(key, _literal(text))


@lru_cache(maxsize=256)
def _negotiate(accept_language: str) -> Translator:
    known = translators()
    wishes = sorted(map(_parse_wish, accept_language.lower().split(",")), key=lambda w: -w[1])
    for tag, weight in wishes:
        for candidate in (tag, tag.partition("-")[0]):
            if weight > 0 and candidate in known:
                return known[candidate]
    return known[DEFAULT_LANGUAGE]


def _parse_wish(wish: str) -> tuple[str, float]:
    tag, _, weight = wish.replace(" ", "").replace("_", "-").partition(";q=")
    try:
        return tag, float(weight or 1)
    except ValueError:
        return tag, 0


def translator_for(accept_language: str | None) -> Translator:
    """Return the translator that best matches an Accept-Language header."""
    return _negotiate((accept_language or "")[:200])
