"""A plug-in that cannot be hosted stops start-up, and one that throws harms only its own table."""

import shutil
import subprocess

import pytest

from service.commands.hosted import require_sound_apis
from service.games.registry import default_catalogue
from service.i18n import translator_for
from service.model.startup import StartupError
from tests.support.client import Client, FaultError, play
from tests.support.processes import SOBREMESA, Node, environment
from tests.support.redis_server import RedisServer

POINTS = "    points: int\n"
FLAWS = {
    "an import that fails": ("import re\n", "import missing\n", "No module named 'missing'"),
    "bad syntax": ("import re\n", "import\n", "SyntaxError"),
    "an exit": ("import re\n", "raise SystemExit(3)\n", "SystemExit: 3"),
    "a missing method": ("def scores", "def other", "abstract method"),
    "a missing attribute": ("    min_seats = 2\n", "", "has no min_seats"),
    "no view type": ("    view_type = View\n", "", "has no view_type"),
    "another key": ('    key = "', '    key = "x', "must have the name of its key"),
    "a dict": (POINTS, "    points: dict[str, int]\n", "TrickWon.points has the type dict"),
    "a state that cannot be read back": (
        "    turn: int\n",
        "    turn: complex\n",
        "cannot be stored",
    ),
    "a mixed tuple": (POINTS, "    points: tuple[int, str]\n", "TrickWon.points has the type"),
    "a taken field": (POINTS, "    text: str\n", "TrickWon.text has a name that every Event has"),
    "an unfilled blank": (POINTS, "    score: int\n", "nothing fills {points} in"),
    "a field that REST uses": ("    turn_seat: int", "    typename: int", "the name typename"),
    "earlier rules with another event": (
        "    event_types = (Dealt, TrickWon)\n",
        "    event_types = (Dealt,)\n    earlier_rules = (type('Old', (), dict(rules_version=0, "
        "move_types=(Play,), event_types=(TrickWon,))),)\n",
        "version 0 of its rules has TrickWon",
    ),
    "options with no default": ("default=4, ", "", "hand_size"),
    "two types of one name": ("TrickWon", "DealtEvent", "DealtEvent"),
}


def start_up():
    require_sound_apis(default_catalogue())


def refusal_of(package):
    with pytest.raises(StartupError) as refusal:
        start_up()
    assert str(refusal.value).startswith(f"The game {package.key} cannot be hosted: ")
    assert "\n" not in str(refusal.value)
    return str(refusal.value)


@pytest.mark.parametrize(("old", "new", "reason"), FLAWS.values(), ids=FLAWS)
def test_a_flaw_is_one_sentence_that_names_the_game(package, old, new, reason):
    package.edit(old, new)
    assert reason in refusal_of(package)


@pytest.mark.parametrize(
    ("file", "text", "reason"),
    [
        ("KEY.toml", "summary = ", ".toml is not valid TOML"),
        ("KEY.toml", "summary = 'Añil'", ".toml must be saved as UTF-8"),
        ("KEY.toml", "events.trick_won = '{points:d}'", "events.trick_won (en) are wrong"),
        ("KEY.toml", "refusals.not_in_hand = '{card'", "refusals.not_in_hand (en) are wrong"),
        ("KEY.toml", "summary = 1", "not text"),
        ("errors.toml", "a = 'b'", "errors is neither"),
        ("KEY.toml", "events.trick_win = 'Won.'", "the nearest key is events.trick_won"),
        ("KEY.toml", "endings.best_at_ned = 'a'", "the nearest key is endings.best_at_end"),
        ("KEY.toml", "stories.best_at_ned = 'a'", "the nearest key is stories.best_at_end"),
        ("KEY.toml.txt", "summary = 'a'", "neither a .toml nor a .md"),
        ("../KEY.toml", "summary = 'a'", "belongs in a language's folder"),
        ("../spanish/KEY.toml", "summary = 'a'", "spanish is not named by a tag"),
    ],
)
def test_so_is_a_flaw_in_its_texts(package, file, text, reason):
    path = package.source / "locales" / "en" / file.replace("KEY", package.key)
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, "cp1252")
    assert reason in refusal_of(package)


def test_its_texts_may_be_in_a_language_that_the_service_lacks(package):
    (folder := package.source / "locales" / "pt-BR").mkdir()
    (folder / f"{package.key}.toml").write_text("summary = 'Um jogo.'")
    start_up()
    portuguese = translator_for("pt")
    assert portuguese.text(f"{package.key}.summary") == "Um jogo."
    assert portuguese.text("errors.table_full") == translator_for("en").text("errors.table_full")


def test_a_clashing_key_names_both_packages_and_stops_the_command(package):
    package.name_entry_point("kumbha")
    done = subprocess.run([SOBREMESA, "schema"], env=environment(), capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (
        1,
        "The game kumbha cannot be hosted: the packages sobremesa and trial both use that key.\n",
    )


def test_the_setting_leaves_a_broken_game_unloaded_and_refuses_an_unknown_one(package, monkeypatch):
    package.edit("import re\n", "import missing\n")
    monkeypatch.setenv("SOBREMESA_GAMES", " KUMBHA, ")
    assert [game.key for game in default_catalogue()] == ["kumbha"]
    monkeypatch.setenv("SOBREMESA_GAMES", "kumbha,chess")
    with pytest.raises(StartupError, match="names chess, but the installed games are calabaza, "):
        default_catalogue()


def test_a_game_with_no_words_or_options_is_plain_and_its_faults_stay_at_their_table(package, http):
    shutil.rmtree(package.source / "locales")
    package.edit("    options_type = Options\n", "")
    package.edit("known.options.hand_size", "2")
    package.edit("options.hand_size", "2")
    # With three seats its view fails after a move, and with four its resampling never returns.
    package.edit(
        "        hand = None if",
        "        assert len(state.hands) != 3 or not state.played\n        hand = None if",
    )
    package.edit(
        "        own = view.hand", "        while known.seats == 4: pass\n        own = view.hand"
    )
    kind = package.key.upper()
    with RedisServer() as redis, Node(redis.url, games=f"kumbha,{package.key}") as node:
        ana = Client(node, http).sign_in("Ana")
        _, game = ana.query("{ games { summary rules options { path } } }")
        broken, sound = ana.create(kind, 3, bots=["RANDOM"] * 2), ana.create(kind, bots=["HARD"])
        with pytest.raises(FaultError) as fault:
            ana.move(broken)
        listed = http.get(f"{node.url}/v1/me/tables", headers=ana.headers).json()["tables"]
        stalling = ana.create(kind, 4, bots=["RANDOM", "RANDOM", "HARD"])
        ends = [play([ana], table["id"])["status"] for table in (stalling, sound)]
        texts = [event["text"] for event in ana.events(sound["id"])]

    assert (game["summary"][:10], game["options"]) == ("Win tricks", [])
    assert game["summary"] in game["rules"]
    assert fault.value.code == "INTERNAL"
    assert [table["options"]["seats"] for table in listed] == [2, 3]
    assert ends == ["FINISHED", "FINISHED"]
    assert '"reason":"overrun"' in node.logs
    assert "Hard bot 2: Dealt." in texts
    assert any(text.startswith("Ana played “play:") for text in texts)
