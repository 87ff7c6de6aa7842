"""Kumbha behind the API's game interface."""

from functools import lru_cache
from typing import Any

from ai.reasons import Reason
from engine.errors import RuleError
from engine.game import EndReason, Event, MovePlayed, Result, Step
from engine.kumbha import Kumbha
from engine.kumbha.board import Board
from engine.kumbha.events import GoalRedealt
from engine.kumbha.moves import Place, Redeal
from engine.kumbha.pieces import Palette
from engine.kumbha.state import Options
from service.api.games.game_api import (
    EventHeader,
    GameApi,
    GameMove,
    GameOption,
    Narrator,
    OptionKind,
    TableEvent,
)
from service.games.forms import choices_of, describe_option
from service.games.kumbha.events import EVENTS
from service.games.kumbha.moves import MOVES
from service.games.kumbha.options import KumbhaOptions, KumbhaOptionsInput
from service.games.kumbha.state import KumbhaState
from service.games.kumbha.words import Words, move_key
from service.i18n import Translator, translator_for


def _words(narrator: Narrator) -> Words:
    return Words(narrator.translator, narrator.options.palette, narrator.seat_names)


# A turn offers dozens of placements, and every table offers much the same ones.
@lru_cache(maxsize=4096)
def _placement(move: Place, translator: Translator, palette: Palette) -> GameMove:
    label = Words(translator, palette).label(move)
    return MOVES.build(move, notation=move.notation, word=lambda: label)


def _offer(move: Any, board: Board, narrator: Narrator) -> GameMove:
    if isinstance(move, Place):
        return _placement(move, narrator.translator, narrator.options.palette)
    return MOVES.build(
        move, notation=move.notation, word=lambda: _words(narrator).label(move, board)
    )


class KumbhaApi(GameApi):
    game = Kumbha()
    state_type = KumbhaState
    options_type = KumbhaOptions
    options_input_type = KumbhaOptionsInput
    move_types = MOVES.types
    event_types = EVENTS.types

    def state(self, view: Any) -> KumbhaState:
        return self.worded_state(view, translator_for(None))

    def worded_state(self, view: Any, translator: Translator) -> KumbhaState:
        return KumbhaState(
            view=view,
            translator=translator,
            palette=view.palette,
            board=view.board,
            bag_count=view.bag_count,
            spent_smalls=view.spent_smalls,
            seats=view.seats,
            turn_seat=view.turn_seat,
        )

    def options(self, seats: int, options: Options) -> KumbhaOptions:
        return KumbhaOptions(palette=options.palette)

    def parse_options(self, given: KumbhaOptionsInput) -> Options:
        return Options(given.palette)

    def describe_options(self, translator: Translator) -> list[GameOption]:
        palette = describe_option(
            translator,
            self.game,
            "palette",
            OptionKind.CHOICE,
            default=Options().palette.name,
            choices=choices_of(translator, "kumbha.palettes", Palette),
        )
        return [palette]

    def move(self, move: Any, narrator: Narrator) -> GameMove:
        return _offer(move, (), narrator)

    def move_in(self, view: Any, move: Any, narrator: Narrator) -> GameMove:
        return _offer(move, view.board, narrator)

    def reason_text(self, reason: Reason, narrator: Narrator) -> str:
        return _words(narrator).reason(reason)

    def event(self, event: Event, header: EventHeader, narrator: Narrator) -> TableEvent:
        return EVENTS.build(event, word=lambda: _words(narrator).event(event), **header)

    def move_text(self, seat: int, move: Any, narrator: Narrator) -> str:
        return _words(narrator).move(seat, move)

    def ending_text(self, result: Result, narrator: Narrator) -> str:
        return narrator.translator.text(f"kumbha.ending.{result.reason}")

    def repeats(self, event: Event) -> bool:
        # A move's effect says more than the move, except that a re-deal has one for each seat.
        if isinstance(event, MovePlayed):
            return not isinstance(event.move, Redeal)
        return isinstance(event, GoalRedealt) and event.goal is None

    def ending_cause(self, step: Step[Any]) -> Reason | None:
        played = step.events[0]
        if not isinstance(played, MovePlayed):
            return None
        return Reason(move_key(played.move), {"seat": played.seat})

    def ending_story(
        self, state: Any, result: Result, cause: Reason | None, narrator: Narrator
    ) -> str:
        words = _words(narrator)
        if result.reason is EndReason.BEST_AT_END and len(result.winners) > 1:
            return words.tie(result)
        return " ".join(
            words.win(seat, state.goals[seat], result, cause) for seat in result.winners
        )

    def refusal_text(self, refusal: RuleError, options: Options, translator: Translator) -> str:
        return Words(translator, options.palette).refusal(refusal)
