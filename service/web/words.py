"""The browser client's own texts: its English to translate from, and the further languages."""

import ast
import json
import re
from pathlib import Path

from service.i18n import BROWSER, operators_texts, translators

_ENGLISH = Path(__file__).with_name("static") / "js" / "i18n" / "en"
# Those files hold nothing but keys and string literals, which Python reads alike.
_ENTRY = re.compile(r"""^  "?([\w.]+)"?:\s+(".*"|'.*'),$""", re.MULTILINE)


def english_of_browser() -> dict[str, str]:
    """Return the client's English texts, under the keys that they have in a folder of locales."""
    return {
        f"{BROWSER}.{key}": ast.literal_eval(literal)
        for file in sorted(_ENGLISH.glob("*.js"))
        for key, literal in _ENTRY.findall(file.read_text("utf-8"))
    }


def further_words_module() -> str:
    """Return the text of js/i18n/further.js: every language served, with the operator's texts."""
    words = {
        each.language: {
            key.removeprefix(f"{BROWSER}."): text
            for key, text in operators_texts(each.language).items()
            if key.startswith(f"{BROWSER}.")
        }
        for each in translators().values()
    }
    return f"export const FURTHER = {json.dumps(words)};\n"
