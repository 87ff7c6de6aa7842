import re
from pathlib import Path

import pytest

from service.games.registry import GAME_APIS
from service.i18n import translator_for

DOCS = Path(__file__).parents[3] / "docs"

pytestmark = pytest.mark.parametrize("key", GAME_APIS)


def rules(key, language):
    return translator_for(language).text(f"{key}_rules")


def test_the_docs_page_links_to_the_rules_that_the_api_serves(key):
    (link,) = re.findall(r"\[The rules\]\((.+?)\)", (DOCS / f"{key}.md").read_text("utf-8"))
    assert (DOCS / link).read_text("utf-8").strip() == rules(key, "en").strip()


def test_the_docs_page_lists_every_move_and_event(key):
    api, page = GAME_APIS[key], (DOCS / f"{key}.md").read_text("utf-8")
    listed = re.findall(rf"`({key.title()}\w+(?:Move|Event))`", page)
    assert set(listed) == {each.__name__ for each in api.move_types + api.event_types}


def test_the_translation_has_the_same_paragraphs_and_rulings(key):
    def outline(language, ruling):
        lines = rules(key, language).splitlines()
        return [(re.match(r"[-#\d. ]*", line)[0], line.count(f"**{ruling}")) for line in lines]

    assert outline("es", "Criterio") == outline("en", "Ruling")
