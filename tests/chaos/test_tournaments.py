"""A tournament through crashes."""

import itertools

import pytest

from service.actions.tournaments.hosting import Proposal
from service.model.settings import Settings
from service.model.tables.setup import Setup
from service.model.tournaments.tournament import OddPlayers, Plan
from service.process.wiring import open_service
from tests.chaos.tournaments import weather_tournament
from tests.support.in_process import signed_in
from tests.support.redis_topologies import cluster


class KilledError(Exception):
    pass


async def test_nothing_is_lost_or_doubled_when_workers_nodes_and_shards_are_killed():
    counts = await weather_tournament(seed=1, players=9, rounds=2)

    assert (counts["games"], counts["workers killed after pairing"]) == (8, 2)


@pytest.mark.parametrize("stride", [1, 7])
async def test_a_director_that_dies_after_any_command_is_taken_over(stride, monkeypatch):
    """Each director gets further than the last, and no table's end is ever reported to one."""
    with cluster() as shards:
        settings = Settings(rate_limits=False, **shards.settings)
        async with (
            open_service(settings, shards.url) as service,
            open_service(settings, shards.url) as doomed,
        ):
            host, *others = callers = [await signed_in(service) for _ in range(4)]
            tournaments, execute = service.actions.tournaments, doomed.connection._execute
            plan = Plan(
                game="kumbha",
                setup=Setup(2, turn_seconds=3600),
                rounds=3,
                max_players=4,
                break_seconds=0,
                odd_players=OddPlayers.BOTS,
                ends_when_decided=False,
                allows_programs=False,
                is_public=False,
            )
            proposal = Proposal(plan, {}, None, None, None)
            made = (await tournaments.hosting.create(host, proposal, host_plays=True)).tournament
            for caller in others:
                await tournaments.entering.join(caller, None, made.invite_code)

            async def dying(*args, **options):
                if next(commands) >= allowed:
                    raise KilledError
                return await execute(*args, **options)

            monkeypatch.setattr(doomed.connection, "_execute", dying)
            deaths, allowed = 0, 0
            while True:
                commands, allowed = itertools.count(), allowed + stride
                try:
                    if await doomed.actions.tournaments.hosting.director.advance(made.id) is None:
                        break
                except KilledError:
                    deaths += 1
                    # Whoever has a table is told of it, though the round is not fully seated.
                    for caller in callers:
                        report = await tournaments.following.standings(caller, made.id, 4, None)
                        tables = await service.actions.seating.my_tables.open_tables(
                            (await caller.account()).id
                        )
                        assert {each.table.id for each in tables} <= {report.table_id}
                    continue
                allowed = 0
                for caller in callers:
                    report = await tournaments.following.standings(caller, made.id, 4, None)
                    if (
                        report.table_id
                        and (await service.tables.load(report.table_id)).table.is_open
                    ):
                        await service.actions.play.playing.resign(caller, report.table_id)

            rows = (await tournaments.following.standings(host, made.id, 4, None)).page.items
            assert [(row.standing.points, row.standing.games) for row in rows] == [
                (points, 3) for points in (3, 2, 1, 0)
            ]
            for caller in callers:
                assert await service.memberships.count((await caller.account()).id, "tables") == 3
            assert deaths > 30 // stride
