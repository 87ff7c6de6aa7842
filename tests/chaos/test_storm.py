import pytest

from tests.chaos.storm import Mode, weather


async def test_nothing_is_lost_or_doubled_through_every_kind_of_fault():
    counts, is_complete = await weather(seed=1, tables=10, tables_at_once=10, pause_seconds=0.5)
    assert is_complete
    assert counts["tables"] >= 10
    assert counts["rated tables"]
    assert counts["timed tables"]
    assert counts["simultaneous tables"]
    assert counts["calls retried"]
    assert counts["streams resumed"]


async def test_a_storm_that_runs_out_of_time_audits_what_it_played():
    counts, is_complete = await weather(
        seed=1, tables=1000, tables_at_once=2, pause_seconds=1, minutes=0.05
    )
    assert not is_complete
    assert 0 < counts["tables"] < 1000
    assert counts["moves"]


@pytest.mark.parametrize("mode", [Mode.SENTINEL, Mode.CLUSTER])
async def test_nothing_is_lost_or_taken_back_through_failovers_with_a_lagging_replica(mode):
    counts, is_complete = await weather(
        seed=1, tables=3, tables_at_once=3, pause_seconds=0.5, mode=mode
    )
    assert is_complete
    assert counts["kill_primary_of_lagging_replica"]
    assert counts["calls retried"]
