"""Who wins, draws and loses, in standings, words, webhooks and records."""

from itertools import count

import pytest
from msgspec.structs import replace

from ai.levels import Level
from service.api.results.result import standings_of
from service.games.plug_ins import catalogue_of
from service.model.results import result_of
from service.model.settings import Settings
from service.model.tables.outcome import Verdict
from service.model.tables.table import Status
from service.model.webhooks import WebhookType
from service.replay.checking import check_record
from service.replay.errors import RecordError
from service.tables.play import absence
from service.tables.play.records import RecordedResult, record_of
from service.tables.results.fitting import UnfitResultError
from service.tables.webhooks.news import news_of
from sobremesa import Catalogue, EndReason, HostedGame, Result
from tests.kinds.partners import Partners
from tests.support.drafts import (
    ENGLISH,
    after_moves,
    checked_outcome,
    leave,
    play_on,
    shown_result,
    started,
)

HOOKED = Settings(webhook_url="http://127.0.0.1:1/", webhook_secret="whsec_" + "a" * 32)


def ending_in(winners, scores, teams=None, **more):
    """A game of twelve moves that always has this result."""

    class Rigged(Partners):
        key, name, can_resample = "rigged", "Rigged", False

        def seat_teams(self, seats, options):
            return teams

        def scores(self, state):
            return scores

        def result(self, state):
            return super().result(state) and Result(winners, EndReason.BEST_AT_END, scores, **more)

    return catalogue_of([HostedGame(Rigged())])["rigged"]


def played_out(game, people=4, absent=(), **setup):
    draft = started(game, people, **setup)
    play_on(draft, absent)
    return draft


def hooks_of_the_end(draft):
    before = replace(draft.table, status=Status.PLAYING, ended_at=None)
    return [each for each in news_of(before, draft, HOOKED) if each.kind is WebhookType.ENDED]


@pytest.mark.parametrize(
    ("winners", "scores", "ranks", "expected"),
    [
        ((0, 2), (40, 10, 25, 45), None, (1, 3, 1, 3)),
        ((0,), (1, 2, 5, 9), None, (1, 2, 2, 2)),
        ((0,), (1, 2, 5, 9), (1, 2, 3, 4), (1, 2, 3, 4)),
    ],
)
def test_the_rules_decide_the_winners_and_the_ranks(winners, scores, ranks, expected):
    outcome = checked_outcome(played_out(ending_in(winners, scores, ranks=ranks)))
    assert (outcome.winners, outcome.ranks) == (winners, expected)


def test_a_record_of_1_1_is_checked_by_the_ranking_of_its_day():
    draft = played_out(ending_in((0,), (1, 2, 5, 9)))
    record, games = record_of(draft.table, draft.moves, None), Catalogue([draft.table.hosted])
    record.result = RecordedResult([0], "best_at_end", [1, 2, 5, 9], [1, 4, 3, 2])
    assert check_record(record, games, ENGLISH).table.outcome.ranks == (1, 4, 3, 2)
    record.result.payoffs = [1, 0, 0, 0]
    with pytest.raises(RecordError):
        check_record(record, games, ENGLISH)


@pytest.mark.parametrize("teams", [None, ((0, 2), (1, 3))])
def test_a_level_game_is_a_draw(teams):
    draft = played_out(ending_in((0, 1, 2, 3), (5, 5, 5, 5), teams))
    result = shown_result(draft)
    assert (result.winners, result.is_draw) == ([], True)
    assert result.text.startswith("It is a draw.")
    assert result.story is None
    assert {(each.rank, each.verdict) for each in result.standings} == {(1, Verdict.DRAWN)}
    assert result_of(draft.table, "Ana")[0].verdict is Verdict.DRAWN
    assert hooks_of_the_end(draft)[0].details["result"]["isDraw"]


def test_a_score_that_no_int_holds_is_never_stored_and_an_old_one_breaks_no_list():
    with pytest.raises(UnfitResultError):
        started(ending_in((0,), (7_000_000_000, 0, 0, 0)), 4)
    table = played_out("partners").table
    old = replace(table, outcome=replace(table.outcome, scores=(7_000_000_000, 0, 0, 0)))
    assert standings_of(old)[0].score == 2**31 - 1


@pytest.mark.parametrize("bots", [1, 3])
def test_leaving_a_game_against_bots_loses_it(bots):
    draft = started(people=1, bots=(Level.EASY,) * bots)
    play_on(draft, until=after_moves(5))
    leave(draft, 0)
    assert checked_outcome(draft).ranks == (1 + bots, *[1] * bots)
    assert result_of(draft.table, "Ana")[0].verdict is Verdict.LOST
    assert shown_result(draft).text.endswith("Ana resigned.")


def test_a_stand_ins_win_is_not_the_players():
    draft = played_out(ending_in((0,), (9, 5, 2, 1)), absent={0}, turn_seconds=60)
    result = shown_result(draft)
    assert result.winners == [1]
    assert [(each.seat, each.was_away) for each in result.standings][-2:] == [(3, False), (0, True)]
    assert "Ana was away for too long." in result.text
    assert "Ana was away for too long." in result.story
    assert result_of(draft.table, "Ana")[0].verdict is Verdict.LOST


@pytest.mark.parametrize(("missed", "winner"), [(1, 0), (2, 1)])
def test_coming_back_for_the_last_move_wins_only_a_game_that_was_mostly_ones_own(missed, winner):
    draft = started(ending_in((0,), (9, 5, 2, 1)), 4, turn_seconds=60)
    play_on(draft, {0}, lambda table: table.seats[0].stand_in_moves == missed)
    absence.reclaim(draft, 0)
    play_on(draft)
    assert checked_outcome(draft).winners == (winner,)


@pytest.mark.parametrize("rated", [False, True])
@pytest.mark.parametrize("people", [2, 3])
def test_a_game_to_which_nobody_came_has_no_winner(people, rated):
    draft = played_out("kumbha", people, range(people), rated=rated, turn_seconds=60)
    assert (checked_outcome(draft).winners, set(draft.table.outcome.ranks)) == ((), {1})
    standings = hooks_of_the_end(draft)[0].details["result"]["standings"]
    assert {(each["wasAway"], each["verdict"]) for each in standings} == {(True, "LOST")}


def test_partners_win_together_and_share_a_rank_whatever_their_own_scores():
    result = shown_result(played_out(ending_in((0, 2), (9, 1, 8, 3), ((0, 2), (1, 3)))))
    assert result.text.startswith("Ana and Cy win together.")
    assert [(each.seat, each.team, each.rank, each.payoff) for each in result.standings] == [
        (0, 0, 1, 1),
        (2, 0, 1, 1),
        (1, 1, 3, 0),
        (3, 1, 3, 0),
    ]


@pytest.mark.parametrize("people", [1, 2, 4])
def test_a_resignation_is_the_whole_teams(people):
    draft = started("partners", people, bots=(Level.EASY,) * (4 - people))
    absence.resign(draft, 0)
    result = shown_result(draft)
    assert (result.winners, draft.table.outcome.ranks) == ([1, 3], (3, 1, 3, 1))
    assert result.text.endswith("win together. Ana resigned.")
    assert [each.seat for each in result.standings if each.forfeited] == [0]


def test_with_three_teams_bots_play_on_for_both_partners():
    draft = started(ending_in((0, 1), (9, 9, 2, 1), ((0, 1), (2,), (3,))), 4)
    absence.resign(draft, 1)
    assert [bool(seat.bot) for seat in draft.table.seats] == [True, True, False, False]
    play_on(draft)
    assert (checked_outcome(draft).winners, draft.table.outcome.ranks) == ((2,), (3, 3, 1, 2))


@pytest.mark.parametrize(("rated", "winners"), [(False, (2,)), (True, (1, 3))])
@pytest.mark.parametrize("absent", [(), {0}])
def test_a_partner_who_goes_loses_it_for_both_only_if_it_is_rated(absent, rated, winners):
    game = ending_in((0, 2), (9, 1, 9, 1), ((0, 2), (1, 3)))
    draft = started(game, 4, rated=rated, turn_seconds=60)
    if not absent:
        leave(draft, 0)
    play_on(draft, absent)
    assert checked_outcome(draft).winners == winners


def test_one_team_wins_or_loses_together_in_the_games_own_words():
    everyone = ((0, 1, 2, 3),)
    won = shown_result(played_out(ending_in((0, 1, 2, 3), (5,) * 4, everyone)))
    assert (won.is_draw, won.text[:32]) == (False, "Ana, Bo, Cy and Di win together.")

    games = (played_out("lanterns", 2, seed=str(seed)) for seed in count())
    draft = next(each for each in games if each.table.outcome.scores[0])
    lost = shown_result(draft)
    assert (lost.winners, lost.ending) == ([], "out_of_cards")
    assert lost.text == "Everyone loses together. The cards ran out."
    assert [each.payoff for each in lost.standings] == [lost.standings[0].score / 9] * 2
    assert hooks_of_the_end(draft)[0].details["result"]["ending"] == "out_of_cards"


def test_a_shared_game_goes_on_until_its_last_person_resigns():
    draft = started("lanterns", 2, bots=(Level.EASY,))
    absence.resign(draft, 0)
    assert draft.table.is_open
    assert not draft.table.seats[1].forfeited_at
    absence.resign(draft, 1)
    assert (checked_outcome(draft).winners, draft.table.outcome.payoffs) == ((), (0, 0, 0))


@pytest.mark.parametrize("rated", [False, True])
def test_a_seat_that_is_out_may_leave_and_keeps_its_place(rated):
    stayed, draft = played_out("straws", rated=rated), started("straws", 4, rated=rated)
    play_on(draft, until=lambda table: len(table.seats_out) == 2)
    second = draft.table.seats_out[1]
    leave(draft, second)
    assert (draft.table.seats[second].bot, draft.table.seats[second].forfeited_at) == (None, None)
    play_on(draft)
    assert checked_outcome(draft) == stayed.table.outcome
    assert second in [each.seat for each in hooks_of_the_end(draft)]


def test_bots_play_on_to_settle_the_place_of_the_last_person_to_leave():
    games = (started("straws", 1, str(seed), (Level.EASY,) * 3) for seed in count())
    for draft in games:
        play_on(draft, until=lambda table: 0 in table.seats_out)
        if draft.table.seats_out[1:] == (0,):
            break
    leave(draft, 0)
    play_on(draft)
    assert checked_outcome(draft).ranks[0] == 3
