"""Answers about a table that are not the live table, and so have no id."""

from typing import Self

import strawberry

from ai.findings import MOST_UNCERTAINTY
from engine.legal_moves import Branch, Parts
from service.actions.bundle import ApiCaller
from service.actions.play.reading import Viewer
from service.api.declare import NEXT_CURSOR, field
from service.api.enums import Level, Status, Visibility
from service.api.games.game_api import GameMove
from service.api.games.game_types import GameOptions, GameState
from service.api.games.listings import Game
from service.api.games.unusual_options import UNUSUAL_OPTIONS, unusual_options
from service.api.play.clocks import TimeBank
from service.api.play.table_view import TableView
from service.api.players.player import Player, player_or_none
from service.model.errors import UserErrorCode, refused
from service.model.instants import Instant, instant_or_none
from service.model.paging import check_page_size, parse_number_cursor
from service.model.validation import MAX_INT, check_range
from service.tables.play.legal_moves import parse_prefix
from service.tables.refusals import require_move_number, require_unsealed, wrong_status


@strawberry.type(description="A seat, as an invitation shows it.")
class InvitationSeat:
    index: int = field("From 0.")
    player: Player | None = field("Who sits here.")
    bot: Level | None = field("Set if a bot plays this seat.")
    strength: int | None = field("Its bot's strength from 1 to 10, if it has one.")


@strawberry.type(description="What an invite code leads to, shown before joining.")
class Invitation:
    table_id: strawberry.ID = field("The table's id. A private table stays closed until joined.")
    game: Game = field("The game.")
    options: GameOptions = field("The game's options.")
    unusual_options: list[str] = field(UNUSUAL_OPTIONS)
    status: Status = field("The table's status.")
    visibility: Visibility = field("Who may watch the table without joining it.")
    host: Player | None = field("The table's host.")
    seats: list[InvitationSeat] = field("Every seat, in order.")
    free_seats: int = field("How many seats can still be taken.")
    rated: bool = field("Whether the result will change ratings.")
    seeded: bool = field("Whether the host chose the seed, and so may know the deal.")
    hints: bool = field("Whether players may ask for hints.")
    turn_seconds: int | None = field("The time allowed for each decision, if it is limited.")
    time_bank: TimeBank | None = field("Null unless the table has one.")
    starts_at: Instant | None = field("When bots will fill the empty seats.")

    @classmethod
    async def find(cls, caller: ApiCaller, invite_code: str) -> Self | None:
        snapshot = await caller.actions.seating.joining.find_invited(caller, invite_code)
        if snapshot is None:
            return None
        table = snapshot.table
        outsider = Viewer(None, caller.translator, caller.actions.play.reader)
        return cls(
            table_id=strawberry.ID(table.id),
            game=Game.of(table.hosted, caller.translator),
            options=TableView(outsider, snapshot).options(),
            unusual_options=unusual_options(table, caller.translator),
            status=table.status,
            visibility=table.setup.visibility,
            host=player_or_none(table.host),
            seats=[
                InvitationSeat(
                    index=index,
                    player=player_or_none(seat.person),
                    bot=seat.bot,
                    strength=seat.strength,
                )
                for index, seat in enumerate(table.seats)
            ],
            free_seats=len(table.free_seats) if table.is_open else 0,
            rated=table.setup.rated,
            seeded=table.seeded,
            hints=table.setup.offers_hints,
            turn_seconds=table.setup.turn_seconds,
            time_bank=TimeBank.of(TableView(outsider, snapshot)),
            starts_at=instant_or_none(outsider.reader.starts_at(table)),
        )


async def view_of(caller: ApiCaller, table_id: str) -> TableView:
    """Return a table as the caller sees it, or refuse if they may not see it."""
    snapshot = await caller.actions.play.reader.load_visible(caller, table_id)
    return TableView(await caller.viewer(), snapshot)


@strawberry.type(description="A game as it stood after some move.")
class GamePosition:
    move_count: int = field("How many moves had been played.")
    state: GameState = field("What the viewer could see then, or everything if that was asked.")

    @classmethod
    async def find(cls, caller: ApiCaller, table_id: str, after_move: int, reveal: bool) -> Self:
        view = await view_of(caller, table_id)
        if view.table.state is None:
            raise wrong_status(view.table)
        check_range("afterMove", after_move, 0, view.table.move_count)
        if reveal and view.table.status is not Status.FINISHED:
            raise refused(UserErrorCode.NOT_ALLOWED, "reveal_needs_finished", field="reveal")
        if reveal:
            require_unsealed(view.table, "reveal")
        return cls(move_count=after_move, state=await view.state_after(after_move, reveal=reveal))


@strawberry.type(description="Legal moves that begin alike, such as all placings of one piece.")
class MoveBranch:
    prefix: str = field("Pass it as `prefix` to get these moves.")
    count: int = field("How many there are, or the largest Int if there are more.")
    example: GameMove = field("The first of them. Its typed fields show what they have in common.")
    part: str | None = field(
        "What it adds to the prefix that was asked for. Null if that prefix is itself a move."
    )
    label: str = field("That step in the viewer's language, for a button.")

    @classmethod
    def of(cls, view: TableView, chosen: Parts, branch: Branch) -> Self:
        part = branch.parts[-1] if branch.parts != chosen else None
        return cls(
            prefix=":".join(branch.parts),
            count=min(branch.size, MAX_INT),
            example=view.shown_moves([branch.first])[0],
            part=part,
            label=view.api.part_label(part, view.narrator),
        )


@strawberry.type(description="Some of the viewer's legal moves.")
class LegalMovePage:
    moves: list[GameMove] = field("This page of those that match, in the game's own order.")
    next_cursor: str | None = field(NEXT_CURSOR)
    total_count: int = field("How many match in all, or the largest Int if more do.")
    branches: list[MoveBranch] = field("All that match, grouped by their next choice.")

    @classmethod
    async def find(
        cls,
        caller: ApiCaller,
        table_id: str,
        move_number: int,
        prefix: str | None,
        first: int,
        after: str | None,
    ) -> Self:
        view = await view_of(caller, table_id)
        check_page_size(view.reader.settings, first)
        start = parse_number_cursor(after) or 0
        chosen = parse_prefix(prefix)
        require_move_number(view.table, move_number)
        legal = view.legal_moves
        total = legal.count(chosen)
        return cls(
            moves=view.shown_moves(legal.page(start, start + first, chosen)),
            next_cursor=str(start + first) if first and start + first < total else None,
            total_count=min(total, MAX_INT),
            branches=[MoveBranch.of(view, chosen, branch) for branch in legal.branches(chosen)],
        )


@strawberry.type(description="A move worth considering.")
class MoveSuggestion:
    move: GameMove = field("The move.")
    win_chance: float = field(
        "The estimated share of a win after it, or the payoff if the rules give one. It is 0 or 1 "
        "only if that is proven."
    )
    uncertainty: float = field("How far out `winChance` may be, either way. 0 means proven.")
    reason: str | None = field("A true fact in its favour, in the viewer's language, if any.")


@strawberry.type(
    description="Advice for a seat that must decide, from that seat's knowledge alone."
)
class Hint:
    move_number: int = field("The move that it is for.")
    suggestions: list[MoveSuggestion] = field("Best first.")
    is_unsure: bool = field(
        f"Whether the best move's `uncertainty` is over {MOST_UNCERTAINTY}, so that the evidence "
        "is too thin to rely on."
    )
    caution: str | None = field("If `isUnsure`, a sentence that says so in the viewer's language.")

    @classmethod
    async def find(
        cls, caller: ApiCaller, table_id: str, move_number: int | None, first: int
    ) -> Self:
        snapshot, advice = await caller.actions.coach.hints.suggest(
            caller, table_id, move_number, first
        )
        view = TableView(await caller.viewer(), snapshot)
        is_unsure = advice[0].uncertainty > MOST_UNCERTAINTY
        return cls(
            move_number=view.table.move_count + 1,
            is_unsure=is_unsure,
            caution=caller.translator.text("tables.hint.unsure") if is_unsure else None,
            suggestions=[
                MoveSuggestion(
                    move=view.legal_move(view.table.rules.parse_move(each.notation)),
                    win_chance=each.win_chance,
                    uncertainty=each.uncertainty,
                    reason=view.reason(each.reason),
                )
                for each in advice
            ],
        )
