"""Finds the installed games, and gets any game ready to be hosted."""

import inspect
import logging
import pickle
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.metadata import EntryPoint, entry_points

import msgspec

from ai.registry import ENTRY_POINT_GROUP
from ai.strategy import weights_path
from engine.game import AnyGame, Game
from service.api.seating.setup import CreateTableInput
from service.games.derived.api import DerivedApi, derive_api
from service.games.derived.docstrings import describe_class
from service.games.derived.options import default_option_texts
from service.games.derived.types import UnderivableError
from service.games.derived.words import flaws_in_texts
from service.i18n import BROWSER, DEFAULT_LANGUAGE, LOCALES, add_defaults, add_texts, translators
from service.model.catalogue import Catalogue, HostedGame, is_plain_python
from service.model.startup import StartupError

logger = logging.getLogger(__name__)

_KEY = re.compile("[a-z][a-z0-9]{0,29}")
_NEEDED = ("name", "rules_version", "min_seats", "max_seats", "state_type", "event_types")


class _FlawError(Exception):
    """Says, as the end of a sentence, why a game cannot be hosted."""


@contextmanager
def blaming(key: str) -> Iterator[None]:
    """Turn any failure in the block into one sentence that names the game."""
    try:
        yield
    except (Exception, SystemExit) as error:
        is_worded = isinstance(error, _FlawError | UnderivableError)
        reason = str(error) if is_worded else f"{type(error).__name__}: {error}"
        reason = " ".join(reason.split()).rstrip(".")
        raise StartupError(f"The game {key} cannot be hosted: {reason}.") from None


def installed_games() -> dict[str, list[EntryPoint]]:
    """Return the entry points under each key. More than one means that packages clash."""
    found: dict[str, list[EntryPoint]] = {}
    for entry_point in entry_points(group=ENTRY_POINT_GROUP):
        found.setdefault(entry_point.name, []).append(entry_point)
    return found


def load_game(key: str, named: list[EntryPoint]) -> HostedGame:
    """Import the `Game` subclass or the `HostedGame` that an entry point names."""
    with blaming(key):
        if len(named) > 1:
            packages = sorted(each.dist.name if each.dist else each.value for each in named)
            raise _FlawError(f"the packages {' and '.join(packages)} both use that key")
        game = named[0].load()
        if isinstance(game, type) and issubclass(game, Game):
            game = HostedGame(game())
        if not isinstance(game, HostedGame):
            raise _FlawError(f"{named[0].value} is neither a subclass of Game nor a HostedGame")
        if game.key != key:
            raise _FlawError(f"its entry point must have the name of its key, {game.key}")
        if not game.is_built_in and (flaw := flaw_in_key(key)):
            raise _FlawError(flaw)
        return game


def flaw_in_key(key: str) -> str | None:
    """Return why a new game cannot have this key, or None if it can."""
    if not _KEY.fullmatch(key):
        return "a key is a letter and up to 29 more letters or digits, all in lower case"
    text_files = (file.stem for file in (LOCALES / DEFAULT_LANGUAGE).iterdir())
    if key in {*inspect.signature(CreateTableInput).parameters, *text_files, BROWSER}:
        return f"the service already uses the name {key}"
    return None


def catalogue_of(games: Iterable[HostedGame]) -> Catalogue:
    """Return a catalogue of these games, with their APIs derived and their texts loaded."""
    games = list(games)
    for game in games:
        with blaming(game.key):
            _prepare(game)
    return Catalogue(games)


def _check_weights(game: HostedGame) -> None:
    """Refuse weights that are damaged, and warn if only those of other rules are there."""
    if game.strategy.weights:
        from ai.networks.weights import WeightsError, read_weights

        try:
            read_weights(game.strategy.weights, game.rules)
        except WeightsError as error:
            raise _FlawError(str(error)) from None
    elif (path := weights_path(game.rules)) and any(path.parent.glob(f"{game.key}.rules-*.npz")):
        logger.warning(
            "Version %s of the rules of %s has no weights, so its bots play untrained.",
            game.rules.rules_version,
            game.key,
        )


def _prepare(game: HostedGame) -> None:
    rules = game.rules
    for missing in (name for name in _NEEDED if not hasattr(rules, name)):
        raise _FlawError(f"{type(rules).__name__} has no {missing}")
    rules.options_type()
    if not game.is_built_in:
        _require_storable(rules)
    if is_plain_python(game.strategy):
        # Its bots run in another process.
        pickle.dumps(game.strategy)
    game.api = game.api or derive_api(rules)
    for version in (game, *game.earlier_versions()):
        _check_weights(version)
    for path in (path for path in (game.words, game.browser_view) if path and not path.exists()):
        raise _FlawError(f"there is no {path}")
    if game.words:
        add_texts(game.key, game.words)
    if not game.is_built_in:
        summary = describe_class(type(rules))
        text = f"# {rules.name}\n\n{inspect.cleandoc(type(rules).__doc__ or summary)}\n"
        add_defaults({f"{game.key}.summary": summary, f"{game.key}_rules": text})
    if isinstance(game.api, DerivedApi):
        add_defaults(default_option_texts(rules))
        for translator in translators().values():
            for flaw in flaws_in_texts(rules, game.api.value_classes, translator):
                raise _FlawError(flaw)


def _require_storable(rules: AnyGame) -> None:
    for cls in (rules.options_type, rules.state_type, *rules.event_types):
        try:
            # Unlike a decoder, a schema also refuses a class that it could not make again.
            msgspec.json.schema(cls)
        except TypeError as error:
            raise _FlawError(f"{cls.__name__} cannot be stored and read back: {error}") from None
