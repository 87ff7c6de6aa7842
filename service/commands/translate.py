"""`sobremesa translate`."""

import json
from collections.abc import Iterator
from itertools import groupby, takewhile
from pathlib import Path
from typing import Annotated

import typer

from service import i18n
from service.commands import locales
from service.commands.hosted import hosted_games
from service.commands.locales import Texts, blanks_in, file_of, place_of
from service.model.settings import chosen_locales_dir
from service.model.startup import StartupError

# Emoji, which a language may replace but need not.
_OPTIONAL = "tables.emote_symbols."
_MISSING_NAMED = 3


def translate(
    context: typer.Context,
    language: Annotated[str, typer.Argument(metavar="TAG", help="Such as fr or pt-BR.")],
    folder: Annotated[
        Path | None,
        typer.Option("--dir", help="The folder of locales.", show_default="SOBREMESA_LOCALES_DIR"),
    ] = None,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing, and fail if any text is missing.")
    ] = False,
) -> None:
    """Write the files to translate into a language, and report what is missing or wrong."""
    from service.web.words import english_of_browser

    if (tag := i18n.standard_tag(language)) is None:
        raise StartupError(f"{language!r} is not a language's tag, such as fr or pt-BR.")
    if (folder := folder or chosen_locales_dir()) is None:
        raise StartupError("Give --dir, or set SOBREMESA_LOCALES_DIR.")
    hosted_games(context, with_further_locales=False)
    english = i18n.translator_for(None).templates() | english_of_browser()
    originals = [english, *i18n.built_in_texts().values()]
    written = locales.read_locales(folder, tag).get(tag, {}) if check or folder.exists() else {}
    wanted = {key: text for key, text in english.items() if text and not key.startswith(_OPTIONAL)}
    if not check:
        _add_gaps(folder / tag, {key: wanted[key] for key in wanted if key not in written})
    texts = locales.without_gaps(written)
    # A page of rules starts as a copy of the English.
    done = {key for key in texts if "." in key or texts[key] != english.get(key)}
    missing = sorted(wanted.keys() - done, key=file_of)
    flaws = [*locales.unfilled_blanks(texts, originals), *_dropped_blanks(texts, originals)]
    flaws += (
        f"{place_of(key)} is not a text of the service or its games"
        for key in texts
        if not any(key in each for each in originals)
    )
    for line in (*_missing_by_file(missing), *flaws):
        print(f"{tag}/{line}")
    print(f"{folder / tag}: {len(missing)} of {len(wanted)} texts missing, {len(flaws)} wrong.")
    if flaws or (check and missing):
        raise typer.Exit(1)


def _add_gaps(folder: Path, english: Texts) -> None:
    """Put an empty entry for each text at the top of its file, and keep what the file holds."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, keys in groupby(sorted(english, key=file_of), file_of):
            file = folder / name
            if file.suffix == ".md":
                file.write_text(english[file.stem].format(), "utf-8")
                continue
            entries = "".join(_entry(key, english[key]) for key in keys)
            if file.exists():
                file.write_text(entries + file.read_text("utf-8-sig"), "utf-8")
            else:
                file.write_text(_advice_in(name) + entries, "utf-8")
    except OSError as error:
        raise StartupError(f"Cannot write in {folder}: {error.strerror}.") from None


def _entry(key: str, english: str) -> str:
    comment = "".join(f"# {line}\n" for line in english.splitlines())
    return f'{comment}{json.dumps(key.partition(".")[2], ensure_ascii=False)} = ""\n\n'


def _advice_in(name: str) -> str:
    """Return the comment with which the service's English file of this name begins."""
    file = i18n.LOCALES / i18n.DEFAULT_LANGUAGE / name
    lines = file.read_text("utf-8").splitlines(keepends=True) if file.exists() else []
    advice = "".join(takewhile(lambda line: line.startswith("#"), lines))
    return advice and f"{advice}\n"


def _dropped_blanks(texts: Texts, originals: list[Texts]) -> Iterator[str]:
    """Yield a sentence for each text that lacks a blank which all its originals have."""
    for key, text in texts.items():
        offered = [blanks_in(each[key]) for each in originals if key in each]
        needed = set.intersection(*offered) if offered else set()
        if dropped := sorted(blank for blank in needed if blank not in text):
            yield f"{place_of(key)} lacks {', '.join(dropped)}"


def _missing_by_file(missing: list[str]) -> Iterator[str]:
    for name, keys in groupby(missing, file_of):
        paths = sorted(key.partition(".")[2] for key in keys)
        if name.endswith(".md"):
            yield f"{name} is not translated"
        else:
            more = f" and {len(paths) - _MISSING_NAMED} more" if paths[_MISSING_NAMED:] else ""
            yield f"{name} is missing {', '.join(paths[:_MISSING_NAMED])}{more}"
