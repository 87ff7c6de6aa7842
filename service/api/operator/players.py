"""Players and reports, as an operator sees them."""

from typing import Self

import strawberry

from service.actions.operator.directory import Dossier
from service.api.declare import NEXT_CURSOR, field, optional
from service.api.enums import ReportReason
from service.api.players.player import IS_PROGRAM, PlayerRating
from service.model.instants import Instant, instant_or_none
from service.model.paging import Page
from service.model.safety.reports import Report


@strawberry.input(description="One of the backend's own users.")
class OperatorSignInInput:
    external_id: str = field("The backend's id for them, of 1 to 200 characters. Case matters.")
    name: str | None = optional(
        "A new player's name; made up if left out or not allowed. Others keep theirs."
    )


@strawberry.input(description="A player's new name.")
class OperatorRenameInput:
    name: str = field("1 to 40 characters.")


@strawberry.input(description="A ban.")
class BanInput:
    reason: str | None = optional("Up to 200 characters. It is part of the player's export.")


@strawberry.input(description="The closing of a report.")
class CloseReportInput:
    note: str | None = optional("What was decided, in up to 200 characters.")


@strawberry.type(description="A ban that is in force.")
class PlayerBan:
    at: Instant = field("When it began.")
    reason: str | None = field("What the operator wrote.")


@strawberry.type(description="A player, as an operator sees them.")
class OperatorPlayer:
    id: strawberry.ID = field("Never changes.")
    name: str = field("Show it as text, never as markup.")
    is_program: bool = field(IS_PROGRAM)
    external_id: str | None = field("The backend's id for them, if it signs them in.")
    issuers: list[str] = field("Who vouches for them: `backend`, or a provider. Empty for a guest.")
    ratings: list[PlayerRating] = field("One for each game in which they have a rating.")
    ban: PlayerBan | None = field("Null unless they are banned.")

    @classmethod
    def of(cls, dossier: Dossier) -> Self:
        person, identities, rankings, ban = dossier
        return cls(
            id=strawberry.ID(person.id),
            name=person.name,
            is_program=person.is_program,
            external_id=next((each.external_id for each in identities if each.external_id), None),
            issuers=[each.issuer for each in identities],
            ratings=list(map(PlayerRating.of, rankings)),
            ban=PlayerBan(at=Instant(ban.at), reason=ban.reason) if ban else None,
        )


@strawberry.type(description="A page of players, in no set order.")
class OperatorPlayerPage:
    players: list[OperatorPlayer] = field("A page may be short, or empty, and still have a next.")
    next_cursor: str | None = field(NEXT_CURSOR)

    @classmethod
    def of(cls, page: Page[Dossier]) -> Self:
        return cls(players=list(map(OperatorPlayer.of, page.items)), next_cursor=page.next_cursor)


@strawberry.type(description="What one player has told the operator about another.")
class OperatorReport:
    id: str = field("Never changes.")
    reporter_id: str | None = field("Who made it; null once they are erased.")
    player_id: str = field("Whom it is about.")
    player_name: str = field("Their name when it was made; empty if they were erased since.")
    reason: ReportReason = field("Why it was made.")
    table_id: str | None = field("Where it happened.")
    made_at: Instant = field("When it was made.")
    closed_at: Instant | None = field("When it was closed.")
    note: str | None = field("What the operator wrote on closing it.")

    @classmethod
    def of(cls, report: Report) -> Self:
        return cls(
            id=report.id,
            reporter_id=report.reporter_id,
            player_id=report.player_id,
            player_name=report.player_name,
            reason=report.reason,
            table_id=report.table_id,
            made_at=Instant(report.made_at),
            closed_at=instant_or_none(report.closed_at),
            note=report.note,
        )


@strawberry.type(description="A page of reports, newest first.")
class OperatorReportPage:
    reports: list[OperatorReport] = field("The reports on this page.")
    next_cursor: str | None = field(NEXT_CURSOR)

    @classmethod
    def of(cls, page: Page[Report]) -> Self:
        return cls(reports=list(map(OperatorReport.of, page.items)), next_cursor=page.next_cursor)
