"""Builds the workers' chores, and what follows a restore."""

from service.actions.players.bundle import PlayerActions
from service.actions.upkeep.index_walks import walk_of_players, walk_of_tables
from service.actions.upkeep.lapsing import Lapsing
from service.actions.upkeep.lifetime_walk import LifetimeWalk
from service.actions.upkeep.restoring import Restoring
from service.process.wiring.foundation import Foundation
from service.store.operator.restore_mark import RestoreMark
from service.store.operator.table_index import TableIndex
from service.store.operator.walks import Walks
from service.worker.upkeep import Chore


def restoring(base: Foundation, players: PlayerActions) -> Restoring:
    mark, walks = RestoreMark(base.connection), Walks(base.connection)
    return Restoring(mark, walks, base.tables, base.lobby, base.committer, players.profiles)


def chores(base: Foundation, players: PlayerActions) -> list[Chore]:
    walks, index = Walks(base.connection), TableIndex(base.connection)
    walk = LifetimeWalk(
        walks,
        base.tables,
        index,
        base.players,
        players.profiles.tables,
        base.ratings,
        base.bans,
        base.catalogue,
        base.settings,
    )
    return [
        walk_of_tables(walks, base.tables, index).step,
        walk_of_players(walks, base.players.names).step,
        walk.step,
        Lapsing(base.players.lapses, players.profiles).step,
    ]
