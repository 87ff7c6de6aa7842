"""The games that a process hosts, by key and rules version."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from ai.reasons import no_reason
from ai.strategy import NO_STRATEGY, Strategy, strategy_for
from engine.game import AnyGame
from service.model.startup import StartupError


class HostedGame:
    """One game under one version of its rules, with all that the service needs to host it.

    With no `api`, one is derived from the rules. Bots use the generic search unless `strategy` has
    a planner. `words` is a folder of texts, with a subfolder for each language, and `browser_view`
    is a JavaScript module. They default to `locales/` and `view.js` beside the rules' module.
    """

    def __init__(
        self,
        rules: AnyGame,
        api: Any = None,
        strategy: Strategy | None = None,
        words: Path | None = None,
        browser_view: Path | None = None,
    ) -> None:
        self.key = rules.key
        self.rules = rules
        self.api = api
        self.strategy = strategy_for(rules, strategy)
        self.words = words or _beside(rules, "locales")
        self.browser_view = browser_view or _beside(rules, "view.js")
        # The service's own tests cover such a game, so it is not checked again as it runs.
        self.is_built_in = False

    def earlier_versions(self) -> Iterator["HostedGame"]:
        """Yield this game under each of its earlier rules.

        Their bots use the generic search, because a compiled model knows only the current rules.
        They give no reasons, which might not be true under those rules.
        """
        strategy = replace(self.strategy, planner=None, explain=no_reason)
        for rules in self.rules.earlier_rules:
            yield HostedGame(rules, self.api, strategy, self.words)


def is_plain_python(strategy: Strategy) -> bool:
    """Tell whether bots run a game's own Python code, which a worker keeps to child processes."""
    return not strategy.planner and strategy != NO_STRATEGY


def _beside(rules: AnyGame, name: str) -> Path | None:
    module_file = getattr(sys.modules[type(rules).__module__], "__file__", None)
    path = Path(module_file).with_name(name) if module_file else None
    return path if path and path.exists() else None


class Catalogue:
    """The hosted games. Iterating and indexing give the versions that new tables are made with."""

    def __init__(self, games: Iterable[HostedGame]) -> None:
        self._current: dict[str, HostedGame] = {}
        self._versions: dict[tuple[str, int], HostedGame] = {}
        for game in games:
            if game.key in self._current:
                raise StartupError(f"Two games have the key {game.key}.")
            self._current[game.key] = game
            for version in (game, *game.earlier_versions()):
                self._add_version(game, version)

    def __iter__(self) -> Iterator[HostedGame]:
        return iter(self._current.values())

    def __contains__(self, key: object) -> bool:
        return key in self._current

    def __getitem__(self, key: str) -> HostedGame:
        return self._current[key]

    def find(self, key: str, rules_version: int) -> HostedGame | None:
        """Return the game under that version of its rules, or None if it is not hosted here."""
        return self._versions.get((key, rules_version))

    def _add_version(self, game: HostedGame, version: HostedGame) -> None:
        number = version.rules.rules_version
        is_taken = (game.key, number) in self._versions
        if is_taken or version.key != game.key or number > game.rules.rules_version:
            raise StartupError(
                f"Each of the earlier rules of {game.key} needs the same key, and a rules_version "
                f"of its own below {game.rules.rules_version}."
            )
        self._versions[game.key, number] = version
