"""Reviews games between bots, to show whether the grades tell good play from bad.

Run `python -m benchmarks.bots.reviews GAME LEVEL... --games N`, with one level for each seat.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean, stdev

from ai.bots import advise, choose_move
from ai.levels import Level
from ai.observation import Observation, observe
from ai.registry import STRATEGIES
from ai.review.judgement import LEAST_LOSS, Grade, Judgement
from ai.review.judging import Allowance, judge
from ai.review.summary import accuracy
from ai.warmup import warm_up
from engine.dealer import Dealer, seed_from_text
from engine.game import Event, Move
from engine.registry import GAMES

# A count keeps a busy machine from weakening HARD.
_PLAYOUTS = 1000

_SECOND_OPINION_PLAYOUTS = 20_000

Turn = tuple[Observation, Move]


@dataclass
class _Review:
    judgements: list[Judgement] = field(default_factory=list)
    seconds: float = 0
    # For each move graded worse than GOOD, whether a longer search also finds the best one better.
    upheld: list[bool] = field(default_factory=list)


def _play(key: str, levels: Sequence[Level], number: int) -> list[Turn]:
    game, options = GAMES[key], GAMES[key].options_type()
    step = game.start(len(levels), options, Dealer(seed_from_text(f"review {number}")))
    events: list[Event] = []
    turns: list[Turn] = []
    while not game.result(step.state):
        events += step.events
        seen = observe(game, len(levels), options, step.state, events)
        seed = number * 10_000 + len(turns)
        turns.append((seen, choose_move(seen, levels[seen.seat], iterations=_PLAYOUTS, seed=seed)))
        step = game.apply(step.state, turns[-1][1], step.dealer)
    return turns


def _review(turns: list[Turn], seat: int) -> _Review:
    own = [(seen, move) for seen, move in turns if seen.seat == seat and seen.legal_moves[1:]]
    review = _Review()
    for done, (seen, move) in enumerate(own):
        allowance = Allowance(len(own), len(own) - done, review.seconds)
        judgement, seconds = judge(seen, move, STRATEGIES[seen.game], allowance)
        assert judgement is not None
        review.judgements.append(judgement)
        review.seconds += seconds
        if judgement.grade in LEAST_LOSS:
            pair = replace(seen, legal_moves=(move, GAMES[seen.game].parse_move(judgement.best)))
            better, _ = advise(pair, count=2, iterations=_SECOND_OPINION_PLAYOUTS, seed=0)
            review.upheld.append(better.move != move)
    return review


def _report(level: Level, reviews: list[_Review]) -> str:
    scores = [score for each in reviews if (score := accuracy(each.judgements)) is not None]
    every = [judgement for each in reviews for judgement in each.judgements]
    upheld = [is_upheld for each in reviews for is_upheld in each.upheld]
    grades = Counter(judgement.grade for judgement in every)
    seconds = [each.seconds for each in reviews]
    return (
        f"{level}: accuracy {fmean(scores):.0f} (deviation {stdev(scores):.0f}, "
        f"{min(scores):.0f} to {max(scores):.0f}), {len(every)} decisions: "
        + ", ".join(f"{grades[grade] / len(every):.0%} {grade}" for grade in Grade)
        + f"; mean noise {fmean(each.noise for each in every):.3f}"
        f", {fmean(each.reason is not None for each in every):.0%} with a reason"
        f", {sum(upheld)} of {len(upheld)} faults upheld"
        f", CPU {fmean(seconds):.1f} s (at most {max(seconds):.1f})"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("levels", nargs="+", type=Level)
    parser.add_argument("--games", type=int, default=10)
    given = parser.parse_args()
    warm_up()
    games = [_play(given.game, given.levels, number) for number in range(given.games)]
    for seat, level in enumerate(given.levels):
        print(_report(level, [_review(turns, seat) for turns in games]))


if __name__ == "__main__":
    main()
