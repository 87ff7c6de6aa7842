"""Reads and checks the operator's folder of further locales."""

import logging
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from service import i18n
from service.model.settings import chosen_locales_dir
from service.model.startup import StartupError

logger = logging.getLogger(__name__)

Texts = dict[str, str]


def serve_further_locales() -> None:
    """Load SOBREMESA_LOCALES_DIR, or refuse a text that could not be filled in.

    A plug-in's texts are checked later, with the plug-in.
    """
    if (folder := chosen_locales_dir()) is None:
        return
    from service.web.words import english_of_browser

    originals = [english_of_browser(), *i18n.built_in_texts().values()]
    known = {key for texts in originals for key in texts}
    files = {file_of(key) for key in known}
    by_language = {tag: without_gaps(texts) for tag, texts in read_locales(folder).items()}
    for language, texts in by_language.items():
        for flaw in unfilled_blanks(texts, originals):
            raise StartupError(f"Cannot use the locales in {folder}: {language}/{flaw}.")
        # An upgrade may drop a key, which is no reason not to start.
        if unused := [key for key in texts if key not in known and file_of(key) in files]:
            logger.warning("Nothing reads these texts in %s: %s", language, ", ".join(unused))
    i18n.set_operators_texts(by_language)


def read_locales(folder: Path, only: str | None = None) -> dict[str, Texts]:
    """Return the texts of a folder's languages, or of only one."""
    try:
        if not folder.is_dir():
            raise ValueError("there is no such folder")
        languages = [tag for tag in i18n.languages_in(folder) if only in (tag, None)]
        return {tag: i18n.read_catalogue(tag, folder) for tag in languages}
    except (ValueError, OSError) as error:
        raise StartupError(f"Cannot use the locales in {folder}: {error}.") from None


def without_gaps(texts: Texts) -> Texts:
    """Return the texts that have been filled in."""
    return {key: text for key, text in texts.items() if text.strip()}


def file_of(key: str) -> str:
    stem, dot, _ = key.partition(".")
    return f"{stem}.toml" if dot else f"{stem}.md"


def place_of(key: str) -> str:
    """Return a text's file and its key there, as a translator knows them."""
    return f"{file_of(key)}: {key.partition('.')[2]}".removesuffix(": ")


def blanks_in(text: str) -> set[str]:
    """Return a text's blanks as they are written. It raises ValueError for a stray brace."""
    return {
        "{" + name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "") + "}"
        for _, name, spec, conversion in Formatter().parse(text)
        if name is not None
    }


def unfilled_blanks(texts: Texts, originals: list[Texts]) -> Iterator[str]:
    """Yield a sentence for each text with a stray brace, or a blank that no original of it has."""
    for key, text in texts.items():
        offered = [blanks_in(each[key]) for each in originals if key in each]
        filled = set[str]().union(*offered)
        try:
            wrong = blanks_in(text) - filled
        except ValueError:
            yield f"{place_of(key)} has a brace without its pair"
            continue
        if offered and wrong:
            choice = f"its blanks are {', '.join(sorted(filled))}" if filled else "it takes none"
            yield f"{place_of(key)} has the blank {', '.join(sorted(wrong))}, but {choice}"
