"""A review is computed once, whatever happens to the workers."""

import asyncio
import threading
from dataclasses import replace

import pytest

from ai import warmup
from ai.levels import Level
from ai.observation import observe_opening
from ai.review.judgement import Judgement
from ai.review.judging import Allowance
from ai.strategy import NO_STRATEGY, strategy_for
from service.api.coach.review import GameReview
from service.model.work import WorkKind
from service.process.wiring import coach, play
from service.store import keys
from service.worker import worker
from service.worker.bots.thinking import Thinker
from service.worker.coach import reviewing
from tests.support.in_process import open_table, signed_in, work_done, working

MOVES = 8


def new_reviewing(service):
    return coach.reviewing(service, service.actions.play, play.bot_moves(service))


@pytest.fixture
def judged(monkeypatch):
    """Stands in for the search, and lists the seat and the decisions left at each call."""
    calls = []

    def judge(observation, played, strategy, allowance):
        calls.append((observation.seat, allowance.decisions_left))
        return Judgement(played.notation, None, 0.5, 0.1, 0.01), 0.25

    monkeypatch.setattr(reviewing, "judge", judge)
    monkeypatch.setattr(warmup, "is_warm", lambda: True)
    return calls


@pytest.fixture
async def game(service):
    """A player, and the table that they resigned after four moves by each seat."""
    players, actions = [await signed_in(service), await signed_in(service)], service.actions
    table = await open_table(players[0], seed="reviewing")
    table = (await actions.seating.joining.join_table(players[1], table.id, None)).table
    for number in range(1, MOVES + 1):
        move = table.rules.legal_moves(table.state)[-1].notation
        mover = players[table.to_act]
        table = (await actions.play.playing.play_move(mover, table.id, move, number)).table
    return players[0], (await actions.play.playing.resign(players[0], table.id)).table


async def claim_review(service, table):
    partition = keys.partition_of(table.id)
    claims, _ = await service.work.claim(partition, 8, 60_000)
    return next(claim for claim in claims if claim.kind is WorkKind.REVIEW)


async def test_two_workers_judge_each_decision_once_however_often_it_is_asked_for(
    service, game, judged
):
    ana, table = game
    for seat in (0, 1, 0, 1):
        assert await GameReview.find(ana, table.id, seat, 100, None) is None
    async with working(service), working(service):
        await work_done(service, table.id, WorkKind.REVIEW)
        review = await GameReview.find(ana, table.id, None, 100, None)
        await work_done(service, table.id, WorkKind.REVIEW)
    assert sorted(judged) == [(seat, left) for seat in (0, 1) for left in (1, 2, 3, 4)]
    assert (review.decision_count, review.total_loss) == (4, pytest.approx(0.4))
    assert (await service.reviews.find(table, 0)).cpu_seconds == 1
    assert await service.connection.call("PTTL", keys.table(table.id)) == -1


async def test_a_dead_workers_review_goes_on_where_it_stopped(service, game, judged):
    ana, table = game
    await service.actions.coach.reviews.ask(ana, table.id, 0)
    dying = new_reviewing(service)
    dying.lease_seconds = 0
    claims, _ = await service.work.claim(keys.partition_of(table.id), 8, 1)
    await dying.run(next(claim for claim in claims if claim.kind is WorkKind.REVIEW))
    assert judged == [(0, 4)]
    async with working(service):
        await work_done(service, table.id, WorkKind.REVIEW)
    assert judged == [(0, 4), (0, 3), (0, 2), (0, 1)]
    assert (await service.reviews.find(table, 0)).is_complete


async def test_a_slow_worker_cannot_undo_what_another_has_stored(
    service, game, judged, monkeypatch
):
    ana, table = game
    await service.actions.coach.reviews.ask(ana, table.id, 0)
    claim = await claim_review(service, table)
    slow, quick = new_reviewing(service), new_reviewing(service)
    quick.lease_seconds = 1000

    async def overtaken(*_):
        await quick.run(claim)
        return None, 9

    monkeypatch.setattr(slow.thinker, "study", overtaken)
    await slow.run(claim)
    review = await service.reviews.find(table, 0)
    assert review.is_complete
    assert [move.judgement is not None for move in review.moves] == [True] * 4


async def test_a_seat_that_is_asked_for_as_the_work_ends_is_not_forgotten(
    service, game, judged, monkeypatch
):
    ana, table = game
    finish = service.work.finish

    async def ask_and_finish(claim):
        if claim.kind is WorkKind.REVIEW:
            await service.actions.coach.reviews.ask(ana, table.id, 1)
        await finish(claim)

    monkeypatch.setattr(service.work, "finish", ask_and_finish)
    await service.actions.coach.reviews.ask(ana, table.id, 0)
    job = new_reviewing(service)
    job.lease_seconds = 1000
    for _ in range(3):
        claim = await claim_review(service, table)
        if await job.run(claim) is not None:
            await service.work.defer(claim, 0)
    assert (await service.reviews.find(table, 1)).is_complete


async def test_a_search_that_keeps_failing_leaves_its_decision_ungraded(
    service, game, judged, monkeypatch
):
    ana, table = game
    judge, failures = reviewing.judge, []

    def fail_at_one(observation, played, strategy, allowance):
        if allowance.decisions_left == 3:
            failures.append(played)
            raise RuntimeError
        return judge(observation, played, strategy, allowance)

    monkeypatch.setattr(reviewing, "judge", fail_at_one)
    monkeypatch.setattr(worker, "_FIRST_BACK_OFF_MS", 1)
    await service.actions.coach.reviews.ask(ana, table.id, 0)
    async with working(service):
        await work_done(service, table.id, WorkKind.REVIEW)
    review = await GameReview.find(ana, table.id, 0, 100, None)
    assert [each.grade is None for each in review.decisions] == [False, True, False, False]
    assert len(failures) > 1


async def test_a_table_that_has_expired_is_not_brought_back(service, game):
    _, table = game
    await service.reviews.ask(table, 0)
    (stored,) = (await service.reviews.unfinished(table)).values()
    await service.connection.call("DEL", keys.table(table.id))
    await service.reviews.ask(table, 0)
    assert await service.reviews.advance(table, 0, stored, stored.value) is None
    assert not await service.connection.call("EXISTS", keys.table(table.id))
    async with working(service):
        await work_done(service, table.id, WorkKind.REVIEW)


async def test_a_review_waits_for_peoples_moves_and_never_holds_them_up(service, monkeypatch):
    thinker, hosted, order = Thinker(1, service.catalogue), service.catalogue["kumbha"], []
    observation, moved = observe_opening(hosted.rules, 2), threading.Event()

    all_asked = threading.Event()

    def choose_move(observation, *_, **__):
        assert all_asked.wait(20)
        order.append("move")
        return observation.legal_moves[0]

    def move():
        return thinker.choose(observation, hosted.strategy, Level.HARD, 1)

    monkeypatch.setattr("ai.bots.choose_move", choose_move)
    study = thinker.study(lambda: order.append("review"), hosted.strategy)
    work = asyncio.gather(move(), study, move())
    await asyncio.sleep(0)
    all_asked.set()
    await work
    assert order == ["move", "move", "review"]

    long_study = asyncio.create_task(thinker.study(lambda: moved.wait(20), hosted.strategy))
    await asyncio.sleep(0)
    await move()
    moved.set()
    assert await long_study
    thinker.close()


def fail_to_explain(observation, move):
    raise RuntimeError


@pytest.mark.parametrize("can_search", [True, False])
async def test_a_game_with_no_compiled_search_is_not_graded_on_little_or_no_evidence(
    service, game, can_search, monkeypatch
):
    ana, table = game
    hosted = service.catalogue["kumbha"]
    strategy = strategy_for(hosted.rules) if can_search else NO_STRATEGY
    monkeypatch.setattr(hosted, "strategy", strategy)
    # As in a long game, each decision gets few playouts.
    monkeypatch.setattr(reviewing, "Allowance", lambda _, *rest: Allowance(1000, *rest))
    await service.actions.coach.reviews.ask(ana, table.id, 0)
    async with working(service):
        await work_done(service, table.id, WorkKind.REVIEW)
    review = await GameReview.find(ana, table.id, 0, 100, None)
    assert (review.decision_count, review.exact) == (4, False)
    # So few random playouts are no evidence.
    assert (review.accuracy, review.luck) == (None, None)
    assert {decision.grade for decision in review.decisions} == {None}
    assert {decision.reason for decision in review.decisions} == {None}


async def test_a_hint_outlives_a_failure_to_explain_it(service):
    thinker, hosted = Thinker(1, service.catalogue), service.catalogue["kumbha"]
    observation = observe_opening(hosted.rules, 2)
    strategy = replace(hosted.strategy, explain=fail_to_explain)
    assert await thinker.explain(observation, strategy, observation.legal_moves[:2]) == [None] * 2
    thinker.close()
