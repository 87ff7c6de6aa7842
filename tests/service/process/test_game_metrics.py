from prometheus_client import REGISTRY

from tests.support.in_process import open_table, signed_in

SERIES = {
    "started": ("games_started_total", {}),
    "finished": ("games_finished_total", {}),
    "abandoned": ("games_abandoned_total", {}),
    **{
        each: ("match_wait_seconds_count", {"outcome": each}) for each in ("people", "bots", "left")
    },
}


def counts():
    return {
        name: REGISTRY.get_sample_value(f"sobremesa_{series}", {"game": "kumbha", **labels}) or 0
        for name, (series, labels) in SERIES.items()
    }


async def test_games_and_waits_are_counted_once_each(service):
    ana, bo = await signed_in(service), await signed_in(service)
    actions, before = service.actions, counts()

    async def match(caller):
        find_seat = actions.matchmaking.quick_match.find_seat
        return (await find_seat(caller, "kumbha", 2, turn_seconds=4323)).table.id

    await actions.play.playing.leave_table(ana, await match(ana))
    await actions.play.playing.leave_table(ana, (await open_table(ana)).id)
    met = await match(ana)
    await match(bo)
    for _ in range(2):
        await actions.play.playing.resign(ana, met)
    await match(ana)
    await actions.play.aborting.abort_game(ana, await match(bo))
    risen = {name: count - before[name] for name, count in counts().items()}
    assert risen == {"started": 2, "finished": 1, "abandoned": 1, "people": 2, "bots": 0, "left": 1}
