"""Keeps the texts of a test's games from the tests that follow it in the same process."""

from contextlib import contextmanager
from copy import deepcopy
from unittest.mock import patch

from service import i18n


@contextmanager
def texts_of_its_own():
    """Forgets, on leaving, every text that was added inside."""
    sources = ("_defaults", "_of_games", "_of_operator")
    try:
        with patch.multiple(i18n, **{name: deepcopy(getattr(i18n, name)) for name in sources}):
            yield
    finally:
        i18n._rebuild()
