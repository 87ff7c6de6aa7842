import re
from pathlib import Path
from string import Formatter

import pytest

from service import i18n
from service.model.tables.log import TABLE_EVENT_TYPES

ENGLISH = i18n.read_catalogue("en")


def blanks(message):
    return {name for _, name, _, _ in Formatter().parse(message) if name}


@pytest.mark.parametrize(
    ("header", "language"),
    [
        (None, "en"),
        ("es", "es"),
        ("ES-mx", "es"),
        ("es_AR", "es"),
        ("fr, es;q=0.8, en;q=0.5", "es"),
        ("es;q=0.2, en", "en"),
        ("es;q=0", "en"),
        ("es;q=x,;;,*", "en"),
    ],
)
def test_the_best_known_language_is_chosen(header, language):
    assert i18n.translator_for(header).language == language


@pytest.mark.parametrize("file", ["errors", "tables"])
def test_spanish_has_every_message_with_the_same_blanks(file):
    def messages(catalogue):
        return {
            key: blanks(text)
            for key, text in catalogue.items()
            if key.startswith(f"{file}.") and "emote_symbols" not in key
        }

    assert messages(i18n.read_catalogue("es")) == messages(ENGLISH)


def test_every_error_and_table_event_has_a_message():
    source = "".join(file.read_text("utf-8") for file in Path(i18n.__file__).parent.rglob("*.py"))
    keys = re.findall(r'(?:\b(?:refused|invalid)\(\s*[\w."]+,\s*|\bunavailable\()"(\w+)"', source)
    assert len(set(keys)) > 25
    assert {f"errors.{key}" for key in keys} <= ENGLISH.keys()
    worded = {key.split(".")[2] for key in ENGLISH if key.startswith("tables.events.")}
    kinds = {event.kind.removeprefix("table.") for event in TABLE_EVENT_TYPES}
    assert kinds - worded == {"game_ended"}
