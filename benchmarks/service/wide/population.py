"""Fills a service with players, waiting tables, and a veteran who has played many games."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple

import hiredis
from msgspec.structs import replace

from ai.levels import Level
from benchmarks.service.wide.serve import GAMES
from benchmarks.service.wire import require
from service.actions.operator.directory import backend_identity
from service.model import daily, ids
from service.model.players.player import Person, Rating
from service.model.tables.setup import Setup, Visibility
from service.model.tables.table import Snapshot, days_to_ms
from service.process.wiring import Service
from service.store import keys
from service.store.players.player_store import PlayerStore
from service.store.redis.connection import Script
from service.store.results.ratings import RatingUpdate
from service.tables.draft import Draft
from service.tables.play import absence
from service.tables.play.moves import make_move
from service.tables.seating import creation
from tests.support.in_process import do_chores

VETERAN = "veteran"
# Exactly one player has this name, and the rest have common ones.
RARE_NAME = "Eustaquia Zorrilla"
_FIRST_NAMES = ("Ana", "Begoña", "Carlos", "Dmitri", "Élodie", "Farid", "Guest", "Hana", "Iñigo")
_PLAYED_OUT = 40
_AT_ONCE = 200


class Size(NamedTuple):
    players: int
    waiting_tables: int
    veterans_games: int


# Every list of the small service still fills a page.
SIZES = {"small": Size(200, 50, 80), "large": Size(100_000, 10_000, 10_000)}


async def populate(service: Service, redis_port: int, size: Size) -> None:
    # As on a service that has run since it was empty, no walk has anything left to migrate.
    await do_chores(service)
    dice = random.Random(0)
    names = (f"{dice.choice(_FIRST_NAMES)} {dice.randrange(10**4)}" for _ in range(size.players))
    people = [Person(ids.new_player_id(), name) for name in names]
    people[-1] = replace(people[-1], name=RARE_NAME)
    await _create(service, redis_port, people)
    for game in GAMES:
        await _rate(service, game, people, dice)
        await _rank_daily_tries(service, game, people[: size.players // 4][:1000], dice)

    async def wait(number: int) -> None:
        setup = Setup(2, visibility=Visibility.PUBLIC)
        await _store(service, _opened(service, number, people[number], setup))

    await _for_each(size.waiting_tables, wait)
    await _play_career(service, size.veterans_games)


class _Recorder:
    """Stands in for a connection, and keeps the scripts that it is given to send them in bulk."""

    def __init__(self) -> None:
        self.commands: list[bytes] = []
        self._loaded: set[Script] = set()

    async def run(self, script: Script, names: Sequence[str], arguments: Sequence[Any]) -> None:
        start = ("EVALSHA", script.sha) if script in self._loaded else ("EVAL", script.source)
        self._loaded.add(script)
        self.commands.append(hiredis.pack_command((*start, len(names), *names, *arguments)))


async def _create(service: Service, redis_port: int, people: list[Person]) -> None:
    recorder = _Recorder()
    players = PlayerStore(recorder, days_to_ms(service.settings.guest_days))
    for person in people:
        await players.create(person, ids.new_token(person.id))
    reader, writer = await asyncio.open_connection("127.0.0.1", redis_port)
    writer.writelines([b"CLIENT REPLY OFF\r\n", *recorder.commands, b"CLIENT REPLY ON\r\n"])
    await reader.readline()
    writer.close()
    require(await service.connection.call("ZCARD", keys.LAPSES) == len(people), "players are lost")
    require(await service.players.find(people[-1].id), "the last player was not stored")


async def _rate(service: Service, game: str, people: list[Person], dice: random.Random) -> None:
    for start in range(0, len(people), 1000):
        updates = [
            RatingUpdate(None, person, None, Rating(dice.gauss(25, 4), 2, 30, 15, established=True))
            for person in people[start : start + 1000]
        ]
        table = _opened(service, GAMES.index(game), people[0], Setup(2)).table
        await service.ratings.apply(table, updates, (), remember_ms=1)


async def _rank_daily_tries(
    service: Service, game: str, people: list[Person], dice: random.Random
) -> None:
    day = daily.day_of(service.clock.now())

    async def rank(number: int) -> None:
        score = daily.Score(dice.randrange(1000) / 10)
        played = daily.Try(game, day, ids.new_table_id(), daily.TryStatus.RANKED, score)
        await service.daily_tries.save(people[number].id, played)

    await _for_each(len(people), rank)


async def _play_career(service: Service, games: int) -> None:
    """Give the veteran finished games. The latest are played out, and the rest given up at once."""
    identities = service.actions.players.identities
    _, veteran = await identities.sign_in(backend_identity(VETERAN), "Veterana")

    async def finish(number: int) -> Snapshot:
        draft = _opened(service, number, veteran, Setup(2, bots=(Level.EASY,)))
        if number < games - _PLAYED_OUT:
            absence.resign(draft, draft.table.seat_of(veteran.id))
        play_out(draft)
        return await _store(service, draft)

    await _for_each(games - _PLAYED_OUT, finish)
    for number in range(games - _PLAYED_OUT, games):
        require(await service.tables.compact(await finish(number)), "a table was not compacted")
    # What the workers would have done by now, and the player's next look at their open tables.
    await service.actions.results.scorekeeping.catch_up(veteran.id)
    await service.connection.call("DEL", f"{keys.player(veteran.id)}:open")
    await service.connection.call("DEL", keys.arrivals(veteran.id))
    for partition in range(keys.PARTITIONS):
        await service.connection.call("DEL", *keys.work(partition))


def play_out(draft: Draft, moves: int = 10_000) -> None:
    """Make random moves until the game ends, or so many of them."""
    dice = random.Random(draft.table.seed)
    while draft.table.is_open and draft.table.move_count < moves:
        table = draft.table
        move = dice.choice(table.rules.legal_moves(table.state))
        make_move(draft, table.to_act, move, by_bot=table.seats[table.to_act].bot is not None)


def _opened(service: Service, number: int, host: Person, setup: Setup) -> Draft:
    game = service.catalogue[GAMES[number % len(GAMES)]]
    table = creation.empty_table(
        ids.new_table_id(),
        game,
        setup,
        game.rules.options_type(),
        seed=None,
        invite_code=ids.new_code(ids.INVITE_CODE_LENGTH),
        now=service.clock.now(),
    )
    # Both services then hold the same games, though they count as dealt at random.
    return creation.first_draft(replace(table, seed=str(number % _PLAYED_OUT)), host)


async def _store(service: Service, draft: Draft) -> Snapshot:
    await service.memberships.add(draft.table.host.id, draft.table.id)
    return await service.committer.create(draft, None)


async def _for_each(count: int, act: Callable[[int], Awaitable[object]]) -> None:
    for start in range(0, count, _AT_ONCE):
        await asyncio.gather(*map(act, range(start, min(start + _AT_ONCE, count))))
