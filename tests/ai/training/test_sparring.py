"""A game with secrets is also trained against a plain player, if that plays it sensibly."""

from dataclasses import replace
from random import Random
from statistics import fmean

import msgspec
import numpy as np
import pytest

from ai.arena.tables import seat_counts
from ai.generic.network_guide import NetworkGuide
from ai.networks.trained import ACTOR, DEALS, PLAIN, Trained
from ai.networks.weights import Header, read_weights
from ai.observation import observe
from ai.strategy import strategy_for
from ai.training import course, plain_player, rules_play
from ai.training.plain_player import PlainPlayer
from ai.training.rules_play import RulesPlay
from ai.training.session import train
from engine.game import NoOptions
from tests.ai.generic.test_search import Nim
from tests.ai.training.boasts import Boast, Boasts, Call, State
from tests.kinds.serve import RULES

BOASTS = Boasts()


class OpenNim(Nim):
    """Its view has a type of its own, and still hides nothing."""

    view_type = tuple

    def resample(self, known, dealer):
        return known.view


def blank(rules):
    header = Header(rules.key, rules.rules_version, tuple(seat_counts(rules)[:1]))
    return RulesPlay(rules).first_weights(header, seat_counts(rules))


def facing(die, boast):
    return observe(BOASTS, 2, NoOptions(), State((die, 1), boast, (2, 2), 0), ())


def sparring_part(rules, weights, rounds):
    seats = weights.header.seats[0]
    lessons = [RulesPlay(rules).play(weights, seats, seed).lessons[0] for seed in range(rounds)]
    return np.concatenate([np.isnan(each.payoffs[:, 0]) for each in lessons]).mean()


@pytest.fixture(scope="module", autouse=True)
def short_rounds():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rules_play, "_DECISIONS", 300)
        patch.setattr(plain_player, "_LESSONS", 0.5)
        yield


@pytest.fixture(scope="module")
def weights(short_rounds, tmp_path_factory):
    path = tmp_path_factory.mktemp("boasts") / "weights.npz"
    return train(
        BOASTS, strategy_for(BOASTS), blank(BOASTS), [2], path, seconds=1, seed=1, rounds=80
    )


@pytest.mark.parametrize(
    ("rules", "networks"),
    [
        (BOASTS, {ACTOR, DEALS, PLAIN}),
        (RULES["lanterns"], {ACTOR, DEALS}),
        (RULES["bids"], {ACTOR}),
        (OpenNim(), {ACTOR}),
    ],
    ids=["rivals with secrets", "partners with secrets", "only an unseen deck", "nothing hidden"],
)
def test_a_game_gets_only_the_networks_that_it_has_a_use_for(rules, networks):
    assert set(blank(rules).networks) == networks


def test_a_plain_player_weighs_a_move_by_how_likely_it_is_to_cost_a_point():
    player = PlainPlayer(BOASTS, Trained(blank(BOASTS)), Random(0), [])
    moves = [Boast(4), Boast(6), Boast(9), Call()]
    sure, even, absurd, call = np.mean([player.worths(facing(3, 3), moves) for _ in range(300)], 0)
    assert sure == 0 > absurd == call
    assert even == pytest.approx(absurd / 2, rel=0.2)


def test_it_learns_to_tell_the_truth_and_to_call_what_cannot_be_true(weights):
    def choices(seen):
        players = (PlainPlayer(BOASTS, Trained(weights), Random(seed), []) for seed in range(20))
        return {player.choose(seen, (), lessons=0) for player in players}

    assert choices(facing(1, 7)) == {Call()}
    assert choices(facing(4, 2)) <= {Boast(3), Boast(4), Boast(5)}


def test_it_is_sparred_with_only_once_it_beats_random_play(weights):
    rules = RULES["partners"]
    assert sparring_part(rules, blank(rules), rounds=6) == 0
    assert sparring_part(BOASTS, weights, rounds=6) > 0.3


def test_sparring_teaches_payoffs_that_hints_do_not_read(weights):
    lesson = RulesPlay(BOASTS).play(weights, 2, seed=0).lessons[0]
    is_known = np.isfinite(lesson.payoffs)
    assert {tuple(row) for row in is_known} == {(1, 1, 0, 0), (0, 0, 1, 1)}
    trained = Trained(weights)

    def total(is_sparring):
        def expected(seen):
            position, traits = trained.read(seen)
            return trained.judge(seen, position.inputs, traits, is_sparring)[1][0]

        return fmean(expected(facing(die, 0)) for die in range(1, 5))

    assert (
        total(True)
        != total(False)
        == fmean(trained.opinion(facing(die, 0))[1][0] for die in range(1, 5))
    )


def test_playouts_must_show_more_to_overrule_a_network_that_has_sparred(weights):
    def lead_needed(header):
        guide = NetworkGuide(Trained(replace(weights, header=header)), BOASTS, facing(1, 0))
        return guide.payoff_per_point(0.05)

    unsparred = msgspec.structs.replace(weights.header, sparring_games=0)
    assert lead_needed(weights.header) > 2 * lead_needed(unsparred)


def test_kept_weights_leave_it_out_and_further_training_brings_it_back(
    weights, tmp_path, monkeypatch
):
    monkeypatch.setattr(course, "weights_path", lambda _: tmp_path / "boasts.npz")
    monkeypatch.setattr(course, "measure_correction", lambda *_: None)
    strategy = replace(strategy_for(BOASTS), breadths=(0.5,) * 10)
    run = course.Course(BOASTS, strategy, [2], 1, lambda *_: None)
    run.unfinished.touch()
    run.keep(weights, [2], games=8)
    assert set(read_weights(run.path).networks) == {ACTOR, DEALS}
    again = run.start().networks
    assert again[ACTOR].middle.any()
    assert not again[PLAIN].middle.any()
