"""Sobremesa's public Python API, which docs/python-api.md describes. It only re-exports."""

from sobremesa import _name_clashes  # noqa: F401

# isort: split
from ai.bots import Advice, advise, choose_at_strength, choose_move
from ai.levels import Level
from ai.observation import Observation, observe
from ai.reasons import Reason
from ai.strategy import Strategy
from ai.warmup import warm_up
from engine.calabaza import Calabaza
from engine.dealer import Dealer, seed_from_text
from engine.errors import (
    GameOverError,
    IllegalMoveError,
    InvalidSetupError,
    MalformedMoveError,
    RuleError,
)
from engine.game import (
    EndReason,
    Event,
    Game,
    Knowledge,
    Move,
    MovePlayed,
    NoOptions,
    Result,
    Step,
    Turn,
    Window,
    best_seats,
    normalise_notation,
    rank,
    sorted_by_notation,
)
from engine.kumbha import Kumbha
from engine.turns import play_turn, turn_of
from service.api.declare import computed, field, given, optional, publish_enum
from service.api.games.family import Family
from service.api.games.game_api import (
    EventHeader,
    GameApi,
    GameMove,
    GameOption,
    GameOptionChoice,
    Narrator,
    OptionKind,
    TableEvent,
)
from service.checking.runs import BrokenRuleError
from service.checking.suite import check_game
from service.cli import main
from service.games.registry import default_catalogue
from service.i18n import Translator
from service.model.catalogue import Catalogue, HostedGame

__all__ = [
    "Advice",
    "BrokenRuleError",
    "Calabaza",
    "Catalogue",
    "Dealer",
    "EndReason",
    "Event",
    "EventHeader",
    "Family",
    "Game",
    "GameApi",
    "GameMove",
    "GameOption",
    "GameOptionChoice",
    "GameOverError",
    "HostedGame",
    "IllegalMoveError",
    "InvalidSetupError",
    "Knowledge",
    "Kumbha",
    "Level",
    "MalformedMoveError",
    "Move",
    "MovePlayed",
    "Narrator",
    "NoOptions",
    "Observation",
    "OptionKind",
    "Reason",
    "Result",
    "RuleError",
    "Step",
    "Strategy",
    "TableEvent",
    "Translator",
    "Turn",
    "Window",
    "advise",
    "best_seats",
    "check_game",
    "choose_at_strength",
    "choose_move",
    "computed",
    "default_catalogue",
    "field",
    "given",
    "main",
    "normalise_notation",
    "observe",
    "optional",
    "play_turn",
    "publish_enum",
    "rank",
    "seed_from_text",
    "sorted_by_notation",
    "turn_of",
    "warm_up",
]
