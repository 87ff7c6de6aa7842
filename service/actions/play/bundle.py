"""The use cases for playing at a table and reading it, together."""

from dataclasses import dataclass

from service.actions.play.aborting import Aborting
from service.actions.play.game_pausing import GamePausing
from service.actions.play.playing import Playing
from service.actions.play.reading import TableReader


@dataclass(frozen=True, kw_only=True)
class PlayActions:
    reader: TableReader
    playing: Playing
    aborting: Aborting
    pausing: GamePausing
