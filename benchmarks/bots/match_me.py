"""Lets bots play as people who ask to be matched: `python -m benchmarks.bots.match_me`."""

from statistics import fmean

import typer

from ai.arena.referee import Contest, play_game
from ai.arena.standings import interval
from ai.even_strength import Encounter, even_strength


def career(game: str, player: str, name: str, games: int) -> list[Encounter]:
    """Return the two-seat games of a player who starts with no history, the latest first."""
    recent: list[Encounter] = []
    for number in range(games):
        strength = even_strength(game, recent)
        contest = Contest(game, (player, f"strength-{strength}"), 2, f"match/{name}/{number}")
        recent.insert(0, Encounter((strength,), play_game(contest, number % 2)[0].share))
    return recent


def main(game: str, players: list[str], careers: int = 4, games: int = 50) -> None:
    for player in players:
        played = [
            each
            for number in range(careers)
            for each in career(game, player, f"{player}/{number}", games)
        ]
        shares = [each.share for each in played]
        low, high = interval(shares, 1)
        met = fmean(each.strengths[0] for each in played)
        wins = f"{fmean(shares):.0%} ({100 * low:.0f} to {100 * high:.0f})"
        print(f"| `{player}` | {met:.1f} | {wins} |", flush=True)


if __name__ == "__main__":
    typer.run(main)
