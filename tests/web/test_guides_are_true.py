"""What the guides say in random games, checked against the engine's own state."""

import json
from random import Random
from typing import NamedTuple

from engine.calabaza import events as happened
from engine.calabaza.game import Calabaza
from engine.dealer import seed_from_text
from engine.game import MovePlayed
from engine.kumbha.game import Kumbha
from engine.kumbha.moves import Grab, Place, Relocate
from engine.replay import Replay
from tests.support.client import seat_all

SELECTIONS = "import('/assets/js/api/fields.js').then((module) => module.LIVE_TABLE)"
LESSONS = """async ([kind, turns]) => {
  const { courseOf } = await import("/assets/js/learn/courses.js");
  return JSON.parse(turns).map(([table, log]) => courseOf(kind).lesson(table.state, table, log));
}"""
MOST_MOVES = 60


class Turn(NamedTuple):
    seat: int
    step: object
    # From the seat's last move on.
    story: list
    lesson: dict


def guided_turns(page, players, game, numbers, choose):
    """Plays games by `choose`, and gives every turn with what the guide says to its seat."""
    selected, kind = page.evaluate(SELECTIONS), game.key.upper()
    for number in numbers:
        seed = f"guide-{number}"
        table_id, random = seat_all(players, kind, seed=seed), Random(number)
        replay, events = Replay(game, 2, game.options_type(), seed_from_text(seed)), []
        logs, shown, truths = [[], []], [], []
        while (seat := replay.next_seat) is not None and len(shown) < MOST_MOVES:
            log = f"events(afterVersion: {len(logs[seat])}) {{ {selected['eventFields']} }}"
            table = players[seat].table(
                table_id, f"{selected['fields']} {selected['settledFields']} {log}"
            )
            logs[seat] = logs[seat] + table.pop("events")
            shown.append((table, logs[seat]))
            own = [i for i, e in enumerate(events) if isinstance(e, MovePlayed) and e.seat == seat]
            truths.append((seat, replay.step, events[own[-1] :] if own else None))
            move = choose(random, seat, replay.step)
            players[seat].move(table, move.notation)
            events += replay.play(move).events
        lessons = page.evaluate(LESSONS, [kind, json.dumps(shown)])
        for truth, lesson, (table, _) in zip(truths, lessons, shown, strict=True):
            assert lesson.get("move") in [None, *table["legalMoves"]]
            assert "undefined" not in lesson["text"]
            yield Turn(*truth, lesson)


def test_kumbhas_guide_misses_no_win_and_promises_only_what_its_move_does(visit, guest):
    game, topics = Kumbha(), set()

    def sizes_after(seat, step):
        """The seat's group after each move that changes the board."""
        return {
            move: game.scores(game.apply(step.state, move, step.dealer).state)[seat]
            for move in game.legal_moves(step.state)
            if isinstance(move, Place | Relocate | Grab)
        }

    def choose(random, seat, step):
        """Random play seldom comes near a win, so half the moves build."""
        sizes = sizes_after(seat, step) if random.random() < 0.5 else None
        return max(sizes, key=sizes.get) if sizes else random.choice(game.legal_moves(step.state))

    # The last game is one in which laying a pyramid can win.
    games = [*range(7), 15]
    for seat, step, _, lesson in guided_turns(visit(), [guest(), guest()], game, games, choose):
        topic, sizes = lesson["topic"], sizes_after(seat, step)
        joined, most = game.scores(step.state)[seat], max(sizes.values(), default=0)
        move = lesson.get("move") and game.parse_move(lesson["move"]["notation"])
        topics.add(topic)
        assert (topic in ("last", "shift_to_win")) == (most == 6), lesson
        if topic == "grab":
            assert isinstance(move, Grab)
        elif move:
            assert sizes[move] == most > joined
            assert topic == "bag" or isinstance(move, Relocate) == topic.startswith("shift")
        else:
            assert topic in ("none", "bag")
            assert most <= joined
        assert topic != "build" or f"joined {joined} of 6" in lesson["text"]
    assert topics >= {"goal", "grab", "build", "shift", "none", "last", "shift_to_win"}


def true_topics(seat, story):
    """The topics that speak of what happened or of what is held, and whether each is true."""
    revealed = {e.card.kind.name for e in story if isinstance(e, happened.CardRevealed)}
    visits = {e.outcome.name for e in story if isinstance(e, happened.MonsterVisited)}
    losses = {e.cause.name for e in story if isinstance(e, happened.CardDiscarded)}
    items, types = {item.name for item in seat.items}, len(set(seat.pumpkins))
    return {
        "monster": "NO_PUMPKIN" in visits and "MONSTER" not in losses,
        "shield": "SHIELDED" in visits,
        "eaten": "MONSTER" in losses,
        "repelled": any(isinstance(event, happened.MonsterRepelled) for event in story),
        "cat": "CAT" in items,
        "items": bool(items & {"JACK", "SPRAYER"}),
        "hidden": bool(seat.hidden),
        "nearly": len({*seat.pumpkins, *seat.hidden}) == 4,
        "nearly_with_sack": bool(seat.hidden) and types == 3,
        "spare_sack": set(seat.pumpkins) == {seat.adventurer},
    } | {kind.lower(): kind in revealed for kind in ("ALARM", "SWAPPER", "DOCTOR")}


def test_calabazas_guide_speaks_only_of_what_happened_and_what_is_held(visit, guest):
    game, topics = Calabaza(), set()
    phases = {"defend": "DEFENDING", "looking": "LOOKING", "new_cat": "NEW_CAT", "pick": "PICKING"}

    def choose(random, _, step):
        return random.choice(game.legal_moves(step.state))

    for seat, step, story, lesson in guided_turns(
        visit(), [guest(), guest()], game, range(8), choose
    ):
        topic, held = lesson["topic"], step.state.seats[seat]
        topics.add(topic)
        own = [e for e in story or () if e.seat == seat or isinstance(e, happened.CardRevealed)]
        assert true_topics(held, own).get(topic, True), (lesson, held, own)
        assert phases.get(topic, step.state.phase.name) == step.state.phase.name
        assert topic != "goal" or story is None
        assert (topic == "pick") == (lesson.get("move") is None)
        if topic == "sack":
            assert game.parse_move(lesson["move"]["notation"]).pumpkin != held.adventurer
    assert topics >= {*phases, "monster", "eaten", "alarm", "swapper", "doctor", "cat", "hidden"}
