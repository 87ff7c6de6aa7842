"""Compiled self-play on a planner's forward model, which notes down every position."""

import math
from collections.abc import Callable

import numba
import numpy as np

from ai.search import network as net
from ai.search.chance import fraction, mix
from ai.search.jit import Array, Record, compiled
from ai.search.model import GAME_OVER, MAX_SEATS, share_of
from ai.search.planner import Planner
from ai.search.policy import NO_MOVE, build_policy
from ai.training.lessons import NO_NEXT

# The league: how often the other seats play at random, or by the rules of thumb. Only a critic is
# told who does, and without that its estimates would come out too high.
_CARELESS_GAMES, _PLAIN_GAMES = 0.06, 0.14
# In this part of those games all the other seats do so, and otherwise each by chance.
_WHOLE_TABLES = 0.65
# A critic rates so many moves of a decision, drawn by this much of their scores.
_TRIED_MOVES, _TRIAL_SHARPNESS = 6, 0.15
# So often one of them is any legal move, since the root of a search has to score them all.
_STRAY_TRIALS = 0.3
_EXPLORING_MOVES = 0.05
# Games are decided late, so a critic is shown only the end of most. It misses at most this part.
_WHOLE_GAMES, _MOST_SKIPPED = 0.12, 0.7
# A move is rated in so many other lucks: for the draw that follows it, or if it is itself a gamble.
_OTHER_DRAWS, _OTHER_GAMBLES = 2, 7
# A game is given up, as nobody's win, after so many positions.
LONGEST_GAME = 2048

_NOTES = np.dtype([("count", np.int64), ("rows", np.int16, (net.MAX_NOTES,))])
POSITION = np.dtype(
    [
        ("seat", np.int64),
        ("following", np.int64),
        ("estimates", np.float32, (MAX_SEATS,)),
        ("ending", np.float32, (MAX_SEATS,)),
        # Each seat's share after the move, and its mean. The difference is what chance added.
        ("actual", np.float32, (MAX_SEATS,)),
        ("expected", np.float32, (MAX_SEATS,)),
        ("critic", _NOTES),
        # The rest is set only where the actor had a choice.
        ("actor", _NOTES),
        ("options", np.int64),
        ("traits", np.int64, (net.MAX_SHORTLIST,)),
        ("moves", np.int64, (_TRIED_MOVES,)),
        ("worths", np.float32, (_TRIED_MOVES,)),
        ("chosen", np.int64),
        ("odds", np.float32),
    ]
)


@compiled
def _leave_as_is(_world: Record) -> None:
    pass


@compiled
def _copy_notes(menu: Record, notes: Record) -> None:
    notes["count"] = menu.note_count
    for at in range(menu.note_count):
        notes.rows[at] = menu.notes[at]


@compiled
def _draw_trials(menu: Record, position: Record) -> None:
    """Draws different moves to try, the better ones more often."""
    for at in range(menu.count):
        noise = -math.log(1e-9 - math.log(fraction(menu) * 0.999 + 1e-9))
        menu.odds[at] = _TRIAL_SHARPNESS * menu.scores[at] + noise
    position.options = min(_TRIED_MOVES, menu.count)
    for trial in range(position.options):
        best = 0
        for at in range(menu.count):
            best = at if menu.odds[at] > menu.odds[best] else best
        position.moves[trial], position.traits[trial] = menu.moves[best], menu.traits[best]
        menu.odds[best] = -1e9


@compiled
def _some_seats(world: Record, menu: Record, learner: int, how_often: float) -> int:
    others: int = (1 << world.seats) - 1 & ~(1 << learner)
    draw = fraction(menu) / how_often
    return others if draw < _WHOLE_TABLES else others & int(32 * fraction(menu)) if draw < 1 else 0


def build_self_play(game: str, planner: Planner) -> Callable[..., tuple[int, int]]:
    """Return a function that fills positions with games, and returns how many of each it made."""
    model, has_critic = planner.model, planner.describe_secrets is not None
    set_up, deal, play, random_move = model.set_up, model.deal, model.play, model.random_move
    traits_of, has_plain = model.traits_of, model.plain_move is not None
    # Only a critic needs it, and a planner with a critic has one.
    reshuffle = model.reshuffle or _leave_as_is
    _, _, weigh, estimate, habitual_move = build_policy(game, model, planner.describe_secrets)

    @compiled
    def look_after(worlds: Array, spare: Record, pair: Record, move: int, retry: int) -> bool:
        """Puts the shares after a move on the spare menu, and tells whether it drew on chance.

        Each retry after the one numbered 0 has its own luck.
        """
        after, worlds[1] = worlds[1], worlds[0]
        if retry:
            after.chance = after.luck = mix(after.luck ^ spare.chance, retry)
            reshuffle(after)
        chance = after.chance
        play(after, move)
        if after.to_act != GAME_OVER:
            estimate(after, pair, spare)
        else:
            for seat in range(after.seats):
                spare.shares[seat] = share_of(after, seat)
        return bool(after.chance != chance)

    @compiled
    def average_after(
        worlds: Array, spare: Record, position: Record, pair: Record, move: int, other_draws: int
    ) -> None:
        """Puts the shares after a move on the position: as it turns out, and on average."""
        retries = _OTHER_GAMBLES if look_after(worlds, spare, pair, move, 0) else other_draws
        for seat in range(MAX_SEATS):
            position.actual[seat] = position.expected[seat] = spare.shares[seat]
        for retry in range(1, retries + 1):
            look_after(worlds, spare, pair, move, retry)
            for seat in range(MAX_SEATS):
                position.expected[seat] += (spare.shares[seat] - position.expected[seat]) / (
                    retry + 1
                )

    @compiled
    def ask_critic(worlds: Array, menus: Array, position: Record, pair: Record) -> None:
        """Notes what a few of the moves are worth, by the positions that they lead to."""
        world, menu, spare = worlds[0], menus[0], menus[1]
        _draw_trials(menu, position)
        if fraction(menu) < _STRAY_TRIALS:
            spare.chance, last = mix(menu.chance, 1), position.options - 1
            position.moves[last] = random_move(world, spare)
            position.traits[last] = traits_of(world, position.moves[last])
        for trial in range(position.options):
            average_after(worlds, spare, position, pair, position.moves[trial], 0)
            position.worths[trial] = net.OUTPUT_PER_WIN * position.expected[world.to_act]

    @compiled
    def choose(world: Record, menu: Record, pair: Record) -> int:
        """Fills the menu with what the mover weighs, and returns the index of its choice."""
        move = habitual_move(world, menu)
        if move == NO_MOVE:
            weigh(world, pair, menu)
            return net.pick_by_odds(menu)
        menu.moves[0], menu.count = move, 1
        return 0

    @compiled
    def decide(worlds: Array, menus: Array, positions: Array, at: int, pair: Record) -> int:
        world, menu, position = worlds[0], menus[0], positions[at]
        chosen = choose(world, menu, pair)
        if menu.count > 1:
            _copy_notes(menu, position.actor)
            if has_critic:
                ask_critic(worlds, menus, position, pair)
                if fraction(menu) < _EXPLORING_MOVES:
                    # What follows a move made only to explore says nothing of this position.
                    position.following = at
                    return int(position.moves[position.options - 1])
            else:
                position.options, position.chosen = menu.count, chosen
                position.odds = menu.odds[chosen]
                estimate(world, pair, menu)
                position.estimates[world.to_act] = menu.shares[world.to_act]
                for option in range(menu.count):
                    position.traits[option] = menu.traits[option]
        return int(menu.moves[chosen])

    @compiled
    def skip_ahead(world: Record, menu: Record, pair: Record, moves: int) -> int:
        """Plays up to so many moves with nothing noted, and returns how many it played."""
        for played in range(moves):
            if world.to_act == GAME_OVER:
                return played
            play(world, menu.moves[choose(world, menu, pair)])
        return moves

    @compiled
    def play_game(worlds: Array, menus: Array, positions: Array, first: int, pair: Record) -> int:
        world, spare, end = worlds[0], menus[1], first
        while world.to_act != GAME_OVER and end < first + LONGEST_GAME:
            position = positions[end]
            position.seat, position.following, position.options = world.to_act, NO_NEXT, 0
            if has_critic:
                estimate(world, pair, spare)
                _copy_notes(spare, position.critic)
                for seat in range(world.seats):
                    position.estimates[seat] = spare.shares[seat]
            move = decide(worlds, menus, positions, end, pair)
            for seat in range(MAX_SEATS):
                position.actual[seat] = position.expected[seat] = 0
            if has_critic and position.following == NO_NEXT:
                spare.chance = mix(spare.chance, end)
                average_after(worlds, spare, position, pair, move, _OTHER_DRAWS)
            play(world, move)
            end += has_critic or position.options > 0
        for at in range(first, end):
            position, later = positions[at], at + 1
            # A critic knows everything, but an actor can learn only from its own seat's guesses.
            while later < end and not (has_critic or positions[later].seat == position.seat):
                later += 1
            if later < end and position.following == NO_NEXT:
                position.following = later
            for seat in range(world.seats):
                position.ending[seat] = share_of(world, seat)
        return end

    @numba.njit(_nrt=False, fastmath=True, error_model="numpy")  # type: ignore[call-overload,untyped-decorator]
    def self_play(
        known: Array, beliefs: Array, worlds: Array, menus: Array, positions: Array, pair: Record
    ) -> tuple[int, int]:
        world, menu, count, games, length = worlds[0], menus[0], 0, 0, 0
        while count + LONGEST_GAME <= len(positions) and games < len(positions):
            start, games = int(fraction(menu) * len(known)), games + 1
            worlds[0] = known[start]
            world.chance, world.luck = mix(menu.chance, 1), mix(menu.chance, 2)
            set_up(world, beliefs[start])
            deal(world, beliefs[start])
            learner = games % world.seats
            world.careless = _some_seats(world, menu, learner, _CARELESS_GAMES) * has_critic
            plain = _some_seats(world, menu, learner, _PLAIN_GAMES) & ~world.careless
            world.plain = plain * has_critic * has_plain
            is_whole = not has_critic or fraction(menu) < _WHOLE_GAMES
            part = 0.0 if is_whole else _MOST_SKIPPED * fraction(menu) ** (1 / 3)
            length = skip_ahead(world, menu, pair, int(part * length)) - count
            count = play_game(worlds, menus, positions, count, pair)
            length += count
        return count, games

    return self_play  # type: ignore[no-any-return]
