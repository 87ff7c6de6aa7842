"""The game's API types and words. They would live in service/games/ and the catalogues."""

import strawberry
from service.api.game_api import GameApi, GameMove, TableEvent

from service.api.declare import field
from service.games.family import Family
from tests.third_game import rules

MOVES, EVENTS = Family(GameMove), Family(TableEvent)


@strawberry.type(description="A game of Stand or Swap.")
class SwapState:
    numbers: list[int | None] = field("Each seat's number, where the viewer may see it.")


@strawberry.type(description="The options of Stand or Swap.")
class SwapOptions:
    lowest: int = field("The lowest number dealt.")


@strawberry.input(description="The options of Stand or Swap.")
class SwapOptionsInput:
    lowest: int = field("The lowest number dealt.", default=1)


@MOVES.member(rules.Choice, "Stand or swap.")
class SwapChoiceMove(GameMove):
    swaps: bool = field("Whether it takes the spare number.")


@EVENTS.member(rules.Received, "A seat got a number.")
class SwapReceivedEvent(TableEvent):
    number: int | None = field("Shown only to that seat.")


class SwapApi(GameApi):
    game = rules.StandOrSwap()
    state_type = SwapState
    options_type = SwapOptions
    options_input_type = SwapOptionsInput
    move_types = MOVES.types
    event_types = EVENTS.types

    def state(self, view):
        return SwapState(numbers=view.numbers)

    def options(self, seats, options):
        return SwapOptions(lowest=options.lowest)

    def parse_options(self, given):
        return rules.Options(given.lowest)

    def describe_options(self, translator):
        return []

    def move(self, move, narrator):
        return MOVES.build(move, notation=move.notation, word=move.notation.capitalize)

    def event(self, event, header, narrator):
        name = narrator.seat_names[event.seat]
        return EVENTS.build(event, word=lambda: f"{name} got a number.", **header)

    def move_text(self, seat, move, narrator):
        return f"{narrator.seat_names[seat]} chose to {move.notation}."

    def ending_text(self, result, narrator):
        return "Everyone has chosen."

    def refusal_text(self, refusal, options, translator):
        return str(refusal)
