"""La Caza de la Calabaza behind the API's game interface."""

from dataclasses import asdict, fields
from functools import partial
from typing import Any

from ai.reasons import Reason
from engine.calabaza import Calabaza
from engine.calabaza.cards import Card, CardKind, Pumpkin
from engine.calabaza.events import CardRevealed, SacksSwapped
from engine.calabaza.moves import DiscardSack, Hide, Keep, PlayCat
from engine.calabaza.options import MAX_COPIES, DeckOptions, Options, deck_counts, min_copies
from engine.errors import RuleError
from engine.game import EndReason, Event, MovePlayed, Result, Step
from service.api.games.game_api import (
    EventHeader,
    GameApi,
    GameMove,
    GameOption,
    Narrator,
    OptionKind,
    TableEvent,
)
from service.games.calabaza.events import EVENTS, MASKABLE
from service.games.calabaza.moves import MOVES
from service.games.calabaza.options import (
    CalabazaDeck,
    CalabazaOptions,
    CalabazaOptionsInput,
    to_engine,
)
from service.games.calabaza.state import CalabazaState
from service.games.calabaza.words import Words
from service.games.forms import choices_of, describe_option
from service.i18n import Translator

# Nothing else tells of these moves. Each of the others has an effect that says more than it does.
_TOLD_AS_MOVES = (DiscardSack, Keep, PlayCat)


def _words(narrator: Narrator) -> Words:
    return Words(narrator.translator, narrator.seat_names)


def _sacks_are_open(narrator: Narrator) -> bool:
    return bool(narrator.options.open_sacks) or len(narrator.seat_names) == 1


def _log_tells_sacks(narrator: Narrator) -> bool:
    return narrator.is_finished or _sacks_are_open(narrator)


class CalabazaApi(GameApi):
    game = Calabaza()
    state_type = CalabazaState
    options_type = CalabazaOptions
    options_input_type = CalabazaOptionsInput
    move_types = MOVES.types
    event_types = EVENTS.types

    def state(self, view: Any) -> CalabazaState:
        return CalabazaState(
            phase=view.phase,
            turn_seat=view.turn_seat,
            deck_count=view.deck_count,
            discards=view.discards,
            pending=view.pending,
            monster_route=view.monster_route,
            peek=view.peek,
            draws_left=view.draws_left,
            turns_left=view.turns_left,
            seats=view.seats,
        )

    def options(self, seats: int, options: Options) -> CalabazaOptions:
        deck = CalabazaDeck(**asdict(deck_counts(seats, options)))
        return CalabazaOptions(
            open_sacks=options.open_sacks, adventurer=options.adventurer, deck=deck
        )

    def parse_options(self, given: CalabazaOptionsInput) -> Options:
        return to_engine(given)

    def describe_options(self, translator: Translator) -> list[GameOption]:
        describe = partial(describe_option, translator, self.game)
        adventurers = choices_of(translator, "calabaza.adventurers", Pumpkin)
        counts = [
            describe(
                f"deck.{count.name}",
                OptionKind.INTEGER,
                min_seats=2,
                min=min_copies(count.name),
                max=MAX_COPIES,
            )
            for count in fields(DeckOptions)
        ]
        return [
            describe("open_sacks", OptionKind.BOOLEAN, min_seats=2, default="false"),
            describe("adventurer", OptionKind.CHOICE, max_seats=1, choices=adventurers),
            *counts,
        ]

    def move(self, move: Any, narrator: Narrator) -> GameMove:
        words = _words(narrator)
        label = words.label if _log_tells_sacks(narrator) else words.masked_label
        return MOVES.build(move, notation=move.notation, word=partial(label, move))

    def move_in(self, view: Any, move: Any, narrator: Narrator) -> GameMove:
        return MOVES.build(
            move, notation=move.notation, word=lambda: _words(narrator).label(move, view.phase)
        )

    def event(self, event: Event, header: EventHeader, narrator: Narrator) -> TableEvent:
        return self.event_after(None, event, header, narrator)

    def event_after(
        self, previous: Event | None, event: Event, header: EventHeader, narrator: Narrator
    ) -> TableEvent:
        wording = {"word": lambda: _words(narrator).event(event, previous)}
        if isinstance(event, MASKABLE):
            revealing, masked = wording["word"], partial(_words(narrator).masked_event, event)
            wording = {
                "word": revealing if _log_tells_sacks(narrator) else masked,
                "word_masked": revealing if _sacks_are_open(narrator) else masked,
                "word_revealing": revealing,
            }
        return EVENTS.build(event, **wording, **header)

    def unfinished_record_notation(self, move: Any, options: Any) -> str:
        return "hide" if isinstance(move, Hide) and not options.open_sacks else str(move.notation)

    def reason_text(self, reason: Reason, narrator: Narrator) -> str:
        return _words(narrator).reason(reason)

    def move_text(self, seat: int, move: Any, narrator: Narrator) -> str:
        return _words(narrator).move(seat, move)

    def ending_text(self, result: Result, narrator: Narrator) -> str:
        return narrator.translator.text(f"calabaza.ending.{result.reason}")

    def repeats(self, event: Event) -> bool:
        return isinstance(event, MovePlayed) and not isinstance(event.move, _TOLD_AS_MOVES)

    def ending_cause(self, step: Step[Any]) -> Reason | None:
        for event in step.events:
            match event:
                case SacksSwapped():
                    return Reason("swap")
                case CardRevealed(_, Card(CardKind.PUMPKIN, Pumpkin() as pumpkin), by_cat):
                    return Reason("cat" if by_cat else "draw", {"pumpkin": pumpkin.value})
        return None

    def ending_story(
        self, state: Any, result: Result, cause: Reason | None, narrator: Narrator
    ) -> str:
        words = _words(narrator)
        if result.reason is EndReason.BEST_AT_END and len(result.winners) > 1:
            return words.tie(result)
        # A lost solo game has no winner to tell of.
        seats = result.winners or (0,)
        return " ".join(words.finish(seat, state.seats[seat], result, cause) for seat in seats)

    def refusal_text(self, refusal: RuleError, options: Options, translator: Translator) -> str:
        return Words(translator).refusal(refusal)
