from service.model.safety.reports import ReportReason
from service.model.settings import Settings
from service.process.wiring import open_service
from tests.support.in_process import open_table, signed_in
from tests.support.redis_topologies import cluster


async def test_every_script_keeps_to_one_slot():
    with cluster() as shards:
        async with open_service(Settings(**shards.settings), shards.url) as service:
            actions = service.actions
            ana, bo = await signed_in(service), await signed_in(service, "Bo")
            ana_id, bo_id = await ana.viewer_id(), await bo.viewer_id()
            table_id = (await open_table(ana)).id
            await actions.seating.inviting.invite_players(ana, table_id, [bo_id])
            await actions.seating.joining.join_table(bo, table_id, None)
            await service.opponents.note_game(
                (await actions.play.aborting.abort_game(bo, table_id)).table
            )
            await actions.safety.contacts.block(bo, ana_id)
            await actions.seating.inviting.invite_players(ana, (await open_table(ana)).id, [bo_id])
            report = await actions.safety.reporting.report_player(
                bo, ana_id, ReportReason.OTHER, table_id
            )
            assert (await service.reports.close(report.id)).closed_at

            async def held_for_bo():
                kinds = ("blocks", "reports", "recentOpponents")
                return [len(await service.player_data[kind].export(bo_id)) for kind in kinds]

            assert await held_for_bo() == [1, 1, 1]
            await actions.players.profiles.delete_my_data(ana)
            assert await held_for_bo() == [0, 0, 0]
