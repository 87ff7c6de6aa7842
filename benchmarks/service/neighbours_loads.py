"""What one heavy client can send within the limits.

Each load prepares its tables, enters `scene.watched()`, and checks that it got its answers.
"""

import asyncio
import time
from collections.abc import Sequence
from itertools import product

from ai.levels import THINK_MS, Level
from benchmarks.service.games import SEATS, Script, kumbha_games, long_calabaza_games
from benchmarks.service.neighbours_scene import Scene
from benchmarks.service.wire import require
from engine.dealer import Dealer, seed_from_text
from engine.registry import GAMES
from service.actions.bundle import ApiCaller
from service.model.tables.setup import Setup, Visibility
from service.tables.draft import Draft
from service.tables.play import moves
from tests.support.in_process import open_table, signed_in

LONG_GAME_MOVES = 800
LEGAL_MOVES = "legalMoves { notation label }"


def _aliases(count: int, field: str) -> str:
    return " ".join(f"a{number}: {field}" for number in range(count))


async def table_after(
    scene: Scene, script: Script, count: int, setup: Setup, players: Sequence[ApiCaller] = ()
) -> str:
    """Returns the id of a table at which the script's first moves have been played."""
    host, *guests = players or [await signed_in(scene.backstage)]
    opened = await host.actions.seating.opening.create_table(
        host, script.game, setup, options_by_game={script.game: script.options}, seed=script.seed
    )
    for guest in guests:
        await host.actions.seating.joining.join_table(guest, opened.table.id, None)

    def catch_up(draft: Draft) -> None:
        for seat, notation in script.turns[:count]:
            moves.make_move(draft, seat, moves.parse_move(draft.table, notation), by_bot=not guests)

    await scene.backstage.committer.change(opened.table.id, catch_up)
    return opened.table.id


async def _long_game(scene: Scene) -> str:
    (script,) = long_calabaza_games(1, LONG_GAME_MOVES)
    setup = Setup(SEATS, bots=(Level.RANDOM,) * SEATS, visibility=Visibility.PUBLIC)
    return await table_after(scene, script, len(script.turns), setup)


def _widest_choice(script: Script) -> int:
    """Returns the number of moves after which a game has the most legal moves."""
    rules = GAMES[script.game]
    step, counts = rules.start(SEATS, script.options, Dealer(seed_from_text(script.seed))), []
    for _, notation in script.turns:
        counts.append(len(rules.legal_moves(step.state)))
        step = rules.apply(step.state, rules.parse_move(notation), step.dealer)
    return counts.index(max(counts))


async def _busy_player(scene: Scene) -> str:
    """Returns the token of a player who must move at 100 Kumbha tables."""
    (script,) = kumbha_games(1)
    players = [await signed_in(scene.backstage) for _ in range(SEATS)]
    played = _widest_choice(script)
    for _ in range(100):
        await table_after(scene, script, played, Setup(SEATS), players)
    return players[script.turns[played].seat].token


async def aliased_events(scene: Scene) -> None:
    """10 queries, each with 99 aliases of 1,000 events"""
    events = _aliases(99, "events(first: 1000) { text }")
    query = f'{{ table(id: "{await _long_game(scene)}") {{ {events} }} }}'
    async with scene.watched() as heavy:
        await heavy.send_all([query] * 10)
        await heavy.until_results(3)


async def unread_records(scene: Scene) -> None:
    """100 records with 38 aliases each, never read"""
    query = f'{{ gameRecord(tableId: "{await _long_game(scene)}") {{ {_aliases(38, "json")} }} }}'
    async with scene.watched() as heavy:
        heavy.stop_reading()
        await heavy.send_all([query] * 100)
        await asyncio.sleep(8)


async def legal_moves(scene: Scene) -> None:
    """Legal moves at 100 tables, then with 15 aliases, then as updates"""
    aliased = _aliases(15, LEGAL_MOVES)
    async with scene.watched(await _busy_player(scene)) as heavy:
        await heavy.send_all([f"{{ myTables(first: 100) {{ tables {{ {LEGAL_MOVES} }} }} }}"])
        await heavy.until_results(1)
        scene.note("the first reply", f"{heavy.most_bytes / 1e6:.1f} MB")
        await heavy.send_all([f"{{ myTables(first: 25) {{ tables {{ {aliased} }} }} }}"])
        await heavy.until_results(2, or_refused_as="TOO_COMPLEX")
        await heavy.send_all([f"subscription {{ myTableUpdates {{ table {{ {aliased} }} }} }}"])
        await heavy.until_results(22, or_refused_as="TOO_COMPLEX")


async def many_subscriptions(scene: Scene) -> None:
    """100 subscriptions, each to 100 tables"""
    query = "subscription { myTableUpdates { table { version } } }"
    async with scene.watched(await _busy_player(scene)) as heavy:
        await heavy.send_all([query] * 100)
        await heavy.until_results(2000)


async def unknown_types(scene: Scene) -> None:
    """30 short queries that each name 19 unknown types"""
    queries = [
        "{" + " ".join(f"...on CalabazaEvent{query}x{n} {{a}}" for n in range(19)) + "}"
        for query in range(30)
    ]
    async with scene.watched() as heavy:
        await heavy.send_all(queries)
        await heavy.until_results(30, or_refused_as="BAD_REQUEST|RATE_LIMITED")


async def long_documents(scene: Scene) -> None:
    """12 valid documents of 9,000 tokens"""
    spreads = " ".join(f"...on Game{{{'id ' * 4}}}" for _ in range(20))
    operations = " ".join(f"query Q{n} {{ games {{ {spreads} }} }}" for n in range(48))
    async with scene.watched() as heavy:
        await heavy.send_all([f"{operations} # {n}" for n in range(12)], operationName="Q0")
        await heavy.until_results(12, or_refused_as="RATE_LIMITED|TOO_COMPLEX")


async def cold_positions(scene: Scene) -> None:
    """50 positions at once, of a game not yet replayed"""
    table_id, last = await _long_game(scene), LONG_GAME_MOVES
    queries = [
        f'{{ position(tableId: "{table_id}", afterMove: {move}) {{ position {{ moveCount }} }} }}'
        for move in range(last - 50, last)
    ]
    async with scene.watched() as heavy:
        await heavy.send_all(queries)
        await heavy.until_results(50)


async def rest_pages(scene: Scene) -> None:
    """The largest REST pages, one after another"""
    events = f"/v1/tables/{await _long_game(scene)}/events?first=1000"
    token = await _busy_player(scene)
    async with scene.watched(), scene.http(token) as http:
        for path in [events, "/v1/me/tables?first=100"] * 15:
            (await http.get(path)).raise_for_status()


async def lobby_filters(scene: Scene) -> None:
    """100 different lobby subscriptions"""
    host = await signed_in(scene.backstage)
    for _ in range(100):
        await open_table(host, seats=SEATS, visibility=Visibility.PUBLIC)
    follow = "subscription { lobbyUpdates(first: %d, filter: {%s}) { tables { id } } }"
    filters = product(range(51, 101), ("rated: false", "timed: false"))
    async with scene.watched() as heavy, scene.socket() as watcher:
        await watcher.send_all([follow % (20, "")])
        await heavy.send_all([follow % each for each in filters])
        await heavy.until_results(100)
        delays = []
        for change in range(10):
            await open_table(host, seats=SEATS, visibility=Visibility.PUBLIC)
            began = time.perf_counter()
            await watcher.until_results(change + 2)
            delays.append(time.perf_counter() - began)
    scene.note("another watcher's slowest update", f"{1000 * max(delays):.0f} ms")


async def bot_lateness_ms(scene: Scene, moves: int) -> int:
    """Plays a newcomer against a bot, and returns its longest wait beyond its thinking time."""
    player, tables, delays = await signed_in(scene.backstage), scene.backstage.tables, []
    while len(delays) < moves:
        table = await open_table(player, bots=(Level.HARD,))
        while table.ended_at is None and len(delays) < moves:
            if table.to_act == 0:
                move, number = table.rules.legal_moves(table.state)[0], table.move_count + 1
                playing = player.actions.play.playing
                table = (await playing.play_move(player, table.id, move.notation, number)).table
            await asyncio.sleep(0.01)
            before, table = table, (await tables.load(table.id)).table
            if before.to_act == 1 and table.move_count == before.move_count + 1:
                delays.append(table.turn_started_at - before.turn_started_at)
    return max(delays) - THINK_MS[Level.HARD]


async def bots_alone(scene: Scene) -> None:
    """200 tables of bots alone, late in their games"""
    (script,) = long_calabaza_games(1, LONG_GAME_MOVES)
    setup = Setup(SEATS, bots=(Level.HARD,) * SEATS, bot_delay_ms=0)
    crowd = [await table_after(scene, script, LONG_GAME_MOVES - 200, setup) for _ in range(200)]
    tables = scene.backstage.tables
    async with scene.watched(bots=True):
        late = await bot_lateness_ms(scene, moves=40)
    counts = [(await tables.load(table_id)).table.move_count for table_id in crowd]
    played = sum(counts) - len(crowd) * (LONG_GAME_MOVES - 200)
    require(played, "the tables of bots stood still")
    scene.note("a person's bot, beyond its thinking time", f"{late} ms at most")
    scene.note("moves that the bots alone made meanwhile", str(played))


LOADS = (
    aliased_events,
    unread_records,
    legal_moves,
    many_subscriptions,
    unknown_types,
    long_documents,
    cold_positions,
    rest_pages,
    lobby_filters,
    bots_alone,
)
