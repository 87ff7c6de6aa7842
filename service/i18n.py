"""The service's texts, with a folder for each language, and the choice among the languages."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

LOCALES = Path(__file__).parent / "locales"
DEFAULT_LANGUAGE = "en"
_LANGUAGE_TAG = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8})*")
# The keys of the browser client's texts begin with this, in the operator's locales.
BROWSER = "browser"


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

    def templates(self) -> dict[str, str]:
        return dict(self._messages)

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
        elif isinstance(value, str):
            yield f"{prefix}.{name}", value
        else:
            raise ValueError(f"{prefix}.{name} is not text in quotes")


# Where texts come from, each by language. A later source overrides an earlier one.
_defaults: dict[str, str] = {}
_of_games: dict[str, dict[str, str]] = {}
_of_operator: dict[str, dict[str, str]] = {}
_translators: dict[str, Translator] = {}


@cache
def built_in_texts() -> dict[str, dict[str, str]]:
    """Return the service's own texts, by language."""
    return {language: read_catalogue(language) for language in languages_in(LOCALES)}


def translators() -> dict[str, Translator]:
    """Return the translator of each language, by its tag in lower case."""
    if not _translators:
        _rebuild()
    return _translators


def _rebuild() -> None:
    """Give each language its own texts, over those of its shorter tags, over English."""
    sources = built_in_texts(), _of_games, _of_operator
    languages = sorted({language for source in sources for language in source})
    for gone in _translators.keys() - {language.lower() for language in languages}:
        del _translators[gone]
    for language in languages:
        messages = dict(_defaults)
        for tag in (DEFAULT_LANGUAGE, *reversed(_shortenings(language))):
            for source in sources:
                messages |= source.get(tag, {})
        _translators.setdefault(language.lower(), Translator(language, {}))._messages = messages
    _negotiate.cache_clear()


def _shortenings(tag: str) -> list[str]:
    """Return a tag and its shorter forms, such as zh-Hant-TW, zh-Hant and zh."""
    parts = tag.split("-")
    return ["-".join(parts[:count]) for count in range(len(parts), 0, -1)]


def standard_tag(typed: str) -> str | None:
    """Return a language's tag as it is usually written, such as pt-BR for pt_br, if it is one."""
    if not _LANGUAGE_TAG.fullmatch(tag := typed.strip().lower().replace("_", "-")):
        return None
    first, *rest = tag.split("-")
    return "-".join([first, *(each.title() if len(each) == 4 else each.upper() for each in rest)])


def languages_in(folder: Path) -> list[str]:
    """Return a folder's languages. A misnamed folder or a misplaced file is a ValueError."""
    paths = sorted(folder.glob("[!._]*"))
    for path in paths:
        if path.suffix == ".toml" or path.name.endswith("_rules.md"):
            raise ValueError(f"{path.name} belongs in a language's folder, such as en/")
        if path.is_dir() and (tag := standard_tag(path.name)) != path.name:
            example = tag or "es or pt-BR"
            raise ValueError(f"the folder {path.name} is not named by a tag such as {example}")
    return [path.name for path in paths if path.is_dir()]


def add_texts(game_key: str, folder: Path) -> None:
    """Load a game's own texts, in any languages. They are laid out as in service/locales/.

    It raises ValueError for a file that cannot be read, or that is not named for the game.
    """
    for language in languages_in(folder):
        texts = read_catalogue(language, folder)
        for stem in {key.partition(".")[0] for key in texts} - {game_key, f"{game_key}_rules"}:
            raise ValueError(f"{stem} is neither {game_key}.toml nor {game_key}_rules.md")
        _of_games.setdefault(language, {}).update(texts)
    _rebuild()


def add_defaults(texts: dict[str, str]) -> None:
    """Give every language these texts, which have no blanks, where it has none of its own."""
    _defaults.update({key: _literal(text) for key, text in texts.items()})
    _rebuild()


def set_operators_texts(texts: dict[str, dict[str, str]]) -> None:
    """Serve these texts, by language, in place of any others with their keys."""
    _of_operator.clear()
    _of_operator.update(texts)
    _rebuild()


def operators_texts(language: str) -> dict[str, str]:
    return _of_operator.get(language, {})


@lru_cache(maxsize=256)
def _negotiate(accept_language: str) -> Translator:
    known = translators()
    wishes = sorted(map(_parse_wish, accept_language.lower().split(",")), key=lambda w: -w[1])
    for tag in (tag for tag, weight in wishes if weight > 0):
        # Another region's variety is nearer than another language.
        varieties = (each for each in known if each.partition("-")[0] == tag.partition("-")[0])
        for candidate in (*_shortenings(tag), *varieties):
            if candidate in known:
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
