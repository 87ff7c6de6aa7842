import json
import re
import subprocess
from pathlib import Path

import pytest
from typer.testing import CliRunner

from service.cli import app
from tests.support.client import play, seat_all
from tests.support.processes import SOBREMESA, environment

# Exported by the first release. Every later one must still read them, so never write them anew.
RECORDS = Path(__file__).with_name("records")
KUMBHA = (RECORDS / "kumbha.json").read_text("utf-8")
EXPORT = "query($id: ID!) { gameRecord(tableId: $id) { json error { message } } }"


def run(*arguments, content=None):
    return CliRunner().invoke(app, ["replay", *arguments], input=content, catch_exceptions=False)


def told(content, *options):
    result = run("-", *options, content=content)
    assert (result.exit_code, result.stderr) == (0, "")
    return result.stdout


def refusal(content=None, path="-"):
    result = run(path, content=content)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    return result.stderr


def changed(path, value):
    """The Kumbha record with one value replaced."""
    record = part = json.loads(KUMBHA)
    *way, last = path
    for step in way:
        part = part[step]
    part[last] = value(part[last]) if callable(value) else value
    return json.dumps(record)


@pytest.mark.parametrize(("game", "moves"), [("kumbha", 41), ("calabaza", 35)])
def test_the_first_releases_records_still_check(game, moves):
    result = run(str(RECORDS / f"{game}.json"))
    assert result.exit_code == 0
    assert f"  {moves}. " in result.stdout
    assert f"the moves ({moves}) and the result all agree" in result.stdout


def test_the_game_is_told_with_its_secrets_and_in_the_language_asked_for():
    lines = told(KUMBHA).splitlines()
    assert lines[0] == "Kumbha: Ana, Zoë, Medium bot 3"
    assert "Ana is dealt clear as a goal" in lines[3]
    assert any(line.startswith("   3. Zoë, score") and "forfeited" in line for line in lines)
    assert "El registro es correcto" in told(KUMBHA, "--language", "es-MX")
    assert "the languages are en, es" in run("-", "--language", "xx", content=KUMBHA).stderr


def test_an_export_today_has_the_fields_of_the_first_release(guest):
    ana, bo = guest(), guest()
    table_id = seat_all([ana, bo], seed="chosen")
    play([ana, bo], table_id, moves=3)
    assert "still under way" in refusal(ana.query(EXPORT, id=table_id)["json"])
    result = bo.do("resign", tableId=table_id)["result"]

    exported = ana.query(EXPORT, id=table_id)["json"]

    assert json.loads(KUMBHA).keys() <= json.loads(exported).keys()
    assert result["text"] in told(exported)
    assert "chosen by the host: chosen" in told(exported)


@pytest.mark.parametrize(
    ("seats", "endings"),
    [
        (1, [(0, "resign")]),
        (2, [(0, "leaveTable"), (1, "resign")]),
        (4, [(2, "resign"), (1, "leaveTable"), (3, "deleteMyData")]),
    ],
)
def test_forfeits_rank_as_they_did_at_the_table(guest, seats, endings):
    players = [guest(f"P{seat}") for seat in range(seats)]
    table_id = seat_all(players, "KUMBHA" if seats > 1 else "CALABAZA", fillWith="RANDOM")
    for seat, ending in endings:
        if ending == "deleteMyData":
            players[seat].query("mutation { deleteMyData { done } }")
        else:
            players[seat].do(ending, tableId=table_id)
    result = play(players, table_id)["result"]

    assert result["text"] in told(players[0].query(EXPORT, id=table_id)["json"])


def test_the_result_says_when_a_stand_in_would_have_won():
    record = json.loads(changed(["seats", 0, "forfeitOrder"], 2))
    record["result"] |= {"winners": [2], "ranks": [2, 3, 1]}
    assert "The bot that took over from Ana would have won." in told(json.dumps(record))
    assert re.search(r"Ana \(bot\).* ranks last\. .* wins\.\n", told(json.dumps(record)))
    assert "would have won" not in told(KUMBHA)


def test_a_forfeit_by_absence_is_told_as_one():
    record = json.loads(changed(["moves"], []))
    record["seats"] = record["seats"][:2]
    record["seats"][1]["wasAway"] = True
    record["result"] = {"winners": [0], "reason": "resignation", "scores": [0, 1], "ranks": [1, 2]}
    assert "Ana wins. Zoë was away for too long." in told(json.dumps(record))


def test_a_rated_game_that_everyone_left_is_checked_too(guest):
    players = [guest(), guest()]
    table_id = seat_all(players, rated=True, bots=["RANDOM"], botDelayMs=60_000)
    for player in players:
        result = player.do("leaveTable", tableId=table_id)["result"]
    exported = players[0].query(EXPORT, id=table_id)["json"]
    assert result["text"] in told(exported)
    assert told(exported).count("(forfeited)") == 2


@pytest.mark.parametrize("spell", [float, str])
def test_numbers_may_be_saved_with_a_point_or_as_text_even_in_the_options(spell):
    text = (RECORDS / "calabaza.json").read_text("utf-8")
    assert told(json.dumps(json.loads(text, parse_int=spell))) == told(text)


def test_an_empty_name_is_told_as_no_name():
    assert told(changed(["seats", 0, "name"], "")) == told(changed(["seats", 0, "name"], None))


def as_reply(text):
    return json.dumps({"data": {"gameRecord": {"json": text, "error": None}}})


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: f"```json\n{text}```\n",
        lambda text: changed(["version"], 1.0),
        json.dumps,
        as_reply,
        lambda text: json.dumps(json.loads(as_reply(text))["data"]),
        lambda text: text.replace("{", '{"addedLater": 1, ', 1),
    ],
)
def test_a_record_is_read_however_it_was_saved(save):
    assert told(save(KUMBHA)) == told(KUMBHA)


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        (["version"], 2, "upgrade sobremesa"),
        (["version"], 0, "no record format with version 0"),
        (["rulesVersion"], 2, "version 2 of the rules of Kumbha"),
        (["game"], "chess", "knows only calabaza, kumbha"),
        (["seed"], "other", "not the record's seedHash"),
        (["seed"], "\ud800", "seed"),
        (["seed"], None, "has no seed"),
        (["status"], "playing", "not the status and result"),
        (["options", "palette"], "sepia", "options are malformed"),
        (["seats"], [], "2 to 5 seats"),
        (["seats", 2, "bot"], "oracle", "level of bot"),
        (["seats", 1, "forfeitOrder"], 2, "count up from 1"),
        (["seats", 0, "forfeitOrder"], 3, "with no gap"),
        (["seats", 0, "forfeitOrder"], 2, "but the game gives"),
        (["moves", 4, "seat"], "first", "$.moves[4].seat"),
        (["moves", 4, "seat"], 1, "Move 5 (grab:0,0) is recorded for seat 1, but seat 0"),
        (["moves", 4, "move"], "grab:9,9", "Move 5 (grab:9,9) cannot be played"),
        (["moves", 4, "move"], "dance", "Move 5 (dance) cannot be played"),
        (["moves"], lambda moves: moves[:-1], "not over after its moves (40)"),
        (["moves"], lambda moves: [*moves, moves[0]], "Move 42 (redeal) comes after the end"),
        (["result"], None, "not the status and result"),
        (["result", "winners"], [1], "[1] as the result's winners"),
        (["result", "scores", 0], 99, "the result's scores"),
        (["result", "ranks", 1], 1, "the result's ranks"),
        (["result", "reason"], "resignation", "the result's reason"),
    ],
)
def test_tampering_is_named(path, value, words):
    assert words in refusal(changed(path, value))


def test_three_seats_cannot_end_by_resignation_while_someone_stays():
    record = json.loads(changed(["moves"], []))
    record["result"]["reason"] = "resignation"
    assert "every person needs one" in refusal(json.dumps(record))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b" \n", "is empty"),
        (KUMBHA[:200], "not valid JSON; the fault is at line"),
        (KUMBHA.encode("cp1252"), "save the file as UTF-8"),
        ("[" * 100_000, "not a game record"),
        ('{"name": "Ana"}', "not a game record"),
        (KUMBHA.replace("{", '{"seed": "mine", ', 1), "“seed” appears twice"),
        ('{"data": {"gameRecord": {"json": null, "error": {"message": "No."}}}}', "record: No."),
        ('{"code": "NOT_FOUND", "detail": "No."}', "record: No."),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_file_that_is_no_record_gets_a_sentence(content, words):
    assert words in refusal(content)


def test_a_path_that_cannot_be_read_gets_a_sentence(tmp_path):
    assert "There is no file named" in refusal(path=str(tmp_path / "gone.json"))
    assert "cannot be read" in refusal(path=str(tmp_path))


def test_text_from_a_record_cannot_steer_the_terminal():
    hostile = "\x1b[2J[red]{name}\nThe record is sound\u202e"
    escaped = r"\x1b[2J[red]{name}\nThe record is sound\u202e"

    assert f"Kumbha: {escaped}, Zoë" in told(changed(["seats", 0, "name"], hostile))
    assert escaped in refusal(changed(["moves", 0, "move"], hostile))
    assert "👩‍🚀 مریم" in told(changed(["seats", 0, "name"], "👩‍🚀 مریم"))


def test_the_command_copes_with_a_terminal_that_shows_only_ascii():
    printed = subprocess.run(
        [SOBREMESA, "replay", RECORDS / "kumbha.json"],
        env=environment() | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
        check=True,
    )
    assert printed.stdout.startswith(rb"Kumbha: Ana, Zo\xeb, ")
