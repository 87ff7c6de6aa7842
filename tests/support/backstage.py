"""Does to stored tables what only time or an accident could."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from service.model.tables import log
from service.store import keys

HOUR = 3600


async def rewind(service, table_id, seconds):
    """As if the table had been opened, and its turn begun, that much earlier."""

    def age(draft):
        table, milliseconds = draft.table, seconds * 1000
        draft.update(
            created_at=table.created_at - milliseconds,
            turn_started_at=table.turn_started_at - milliseconds,
        )
        for index, seat in enumerate(table.seats):
            draft.update_seat(index, changed_hands_at=max(0, seat.changed_hands_at - milliseconds))
        # A commit needs an event.
        draft.emit(log.PlayerChanged(None))

    # Whenever no shared node ran, there was an outage, which the longer turn would now take in.
    await service.connection.call("DEL", keys.PULSE[1])
    await service.committer.change(table_id, age)


async def run_out_clock(service, client, table_id):
    before = client.table(table_id)["moveCount"]
    # A clock that ran out only just now would wait for the next pulse.
    await rewind(service, table_id, HOUR + 60)
    return client.wait_for(table_id, lambda t: t["moveCount"] > before)


def all_at_once(actions):
    """Runs each on a thread of its own, released together, and gives their results."""
    barrier = Barrier(len(actions))

    def run(action):
        barrier.wait()
        return action()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))
