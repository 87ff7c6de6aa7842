"""Builds the operator's use cases, and the stores that only they need."""

from service.actions.operator.auditing import Auditing
from service.actions.operator.backend_users import BackendUsers
from service.actions.operator.bundle import OperatorActions
from service.actions.operator.directory import Directory
from service.actions.operator.moderation import Moderation
from service.actions.operator.pairing import Pairing
from service.actions.operator.pausing import Pausing
from service.actions.operator.season_starting import SeasonStarting
from service.actions.operator.support import Support
from service.actions.operator.table_lists import TableLists
from service.actions.operator.tournaments import OperatorTournaments
from service.actions.upkeep.index_walks import walk_of_players, walk_of_tables
from service.model.operator.keys import OperatorKeys
from service.model.tables.table import days_to_ms
from service.process.wiring import Service
from service.store.operator.audit import AuditStore
from service.store.operator.secret import OperatorSecret
from service.store.operator.table_index import TableIndex
from service.store.operator.walks import Walks


def operator_actions(service: Service) -> OperatorActions | None:
    """Return the operator's use cases, or None if no key is set."""
    settings, connection, clock = service.settings, service.connection, service.clock
    if settings.operator_key is None:
        return None
    actions, players, bans = service.actions, service.players, service.bans
    audit_log = AuditStore(connection, clock, days_to_ms(settings.audit_days))
    auditing = Auditing(audit_log, clock, settings)
    index, walks = TableIndex(connection), Walks(connection)
    index_walk = walk_of_tables(walks, service.tables, index)
    support = Support(
        service.tables, service.faults, service.work, service.receiver, service.committer, auditing
    )
    directory = Directory(
        players,
        walk_of_players(walks, players.names),
        bans,
        actions.players.identities,
        actions.results.rankings,
        settings,
    )
    return OperatorActions(
        keys=OperatorKeys(settings.operator_key.get_secret_value()),
        auditing=auditing,
        backend_users=BackendUsers(actions.players.identities, service.names, auditing),
        pairing=Pairing(
            actions.seating.opening,
            actions.seating.my_tables,
            support,
            service.committer,
            players,
            bans,
            OperatorSecret(connection),
            auditing,
            settings,
        ),
        pausing=Pausing(actions.seating.opening.pauses, auditing),
        directory=directory,
        moderation=Moderation(
            directory,
            actions.players.profiles,
            actions.players.exports,
            actions.players.profiles.tables,
            bans,
            service.ratings,
            service.daily_tries,
            service.reports,
            service.tournament_data,
            auditing,
            clock,
            settings,
        ),
        seasons=SeasonStarting(service.seasons, auditing, clock),
        support=support,
        tournaments=OperatorTournaments(
            actions.tournaments.hosting, OperatorSecret(connection), auditing
        ),
        table_lists=TableLists(index, index_walk, service.tables, service.memberships, settings),
    )
