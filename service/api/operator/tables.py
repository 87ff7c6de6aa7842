"""Tables as an operator sees them: what a spectator would see, and the service's own notes."""

import json
from typing import Self

import strawberry

from service.actions.operator.support import Inspection
from service.actions.operator.table_lists import ArchivedTable
from service.actions.play.reading import Viewer
from service.api.declare import NEXT_CURSOR, computed, field, optional
from service.api.games.game_types import GameKind
from service.api.json_values import JsonObject, RecordJson
from service.api.play.table import GameTable
from service.api.play.table_view import TableView
from service.api.results.result import GameResult
from service.api.seating.setup import CreateTableInput
from service.model.instants import Instant, instant_or_none
from service.model.operator.metadata import MAX_METADATA_BYTES
from service.model.tables.table import Table

_METADATA = "What the operator attached when pairing."
_BINDING = "Whether players may not abort the game, nor its host cancel it or remove anyone."


@strawberry.input(description="A new table for named players.")
class PairPlayersInput(CreateTableInput):
    players: list[strawberry.ID] = field("Their ids, in the order of seats. The first is the host.")
    metadata: JsonObject | None = optional(
        f"Comes back in the table's webhooks, and is never shown to players. It may have "
        f"{MAX_METADATA_BYTES} bytes as compact JSON."
    )
    binding: bool = field(_BINDING, default=False)


@strawberry.type(description="Something that the workers have yet to do for a table.")
class DueWork:
    kind: str = field("Such as MOVE, FILL, ABANDON, RATE or NOTIFY.")
    due_at: Instant | None = field("When it will be tried next; null while it is parked.")
    attempts: int = field("How often it has been tried so far. Parking resets the count.")
    parked_at: Instant | None = field("When the workers gave up on it.")


@strawberry.type(description="What a retry of all parked work found.")
class RetriedWork:
    count: int = field("How many parked entries are due again.")


@strawberry.type(description="A table, private or not, with no more of its game than is public.")
class OperatorTable(GameTable):
    work: list[DueWork] = field("What is due, or parked.")

    @classmethod
    def inspected(cls, spectator: Viewer, inspection: Inspection) -> Self:
        work = [
            DueWork(
                kind=queued.kind.name,
                due_at=instant_or_none(queued.due_at),
                attempts=queued.attempts,
                parked_at=instant_or_none(queued.parked_at),
            )
            for queued in inspection.work
        ]
        return cls(view=TableView(spectator, inspection.snapshot), work=work)

    @computed("Lets a player take a free seat.")
    def invite_code(self) -> str:
        return self.view.table.invite_code

    @computed("What its opener wrote for its players' clients.")
    def client_metadata(self) -> str | None:
        return self.view.table.setup.client_metadata

    @computed(_METADATA)
    def metadata(self) -> JsonObject | None:
        return _metadata_of(self.view.table)

    @computed(_BINDING)
    def binding(self) -> bool:
        return self.view.table.is_binding

    @computed("Whether it was abandoned on an operator's word.")
    def ended_by_operator(self) -> bool:
        return self.view.table.ended_by_operator


@strawberry.type(description="A page of tables.")
class OperatorTablePage:
    tables: list[OperatorTable] = field("The tables. A page may be short and still have a next.")
    next_cursor: str | None = field(NEXT_CURSOR)


@strawberry.type(description="A finished game.")
class ArchivedGame:
    table_id: str = field("Its table's id.")
    game: GameKind = field("The game.")
    ended_at: Instant = field("When it ended.")
    rated: bool = field("Whether the table was rated.")
    player_ids: list[str | None] = field("By seat. Null for a bot, and for an erased player.")
    metadata: JsonObject | None = field(_METADATA)
    result: GameResult = field("Who won.")
    record: RecordJson = field("The file for `sobremesa replay`.")

    @classmethod
    def of(cls, spectator: Viewer, archived: ArchivedTable) -> Self:
        table = archived.snapshot.table
        assert table.outcome, "the archive holds only finished games"
        return cls(
            table_id=table.id,
            game=GameKind(table.game),
            ended_at=Instant(table.ended_at or 0),
            rated=table.setup.rated,
            player_ids=[seat.person.id if seat.person else None for seat in table.seats],
            metadata=_metadata_of(table),
            result=GameResult.of(TableView(spectator, archived.snapshot), table.outcome),
            record=RecordJson(archived.record),
        )


@strawberry.type(description="A page of finished games, the earliest end first.")
class ArchivePage:
    games: list[ArchivedGame] = field("The games. A page may be short and still have a next.")
    next_cursor: str | None = field(NEXT_CURSOR)


def _metadata_of(table: Table) -> JsonObject | None:
    return None if table.metadata is None else JsonObject(json.loads(table.metadata))
