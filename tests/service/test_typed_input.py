"""Names, codes and numbers as people type and paste them, and the words that refuse them."""

import pytest

from service.model.errors import ServiceError
from service.model.ids import INVITE_CODE_LENGTHS, parse_code
from service.model.validation import clean_name
from tests.support.client import seat_all
from tests.support.rest import Rest

PASTINGS = [
    lambda code: f"{code}\u200b",
    lambda code: f"\ufeff{code[:3]}\u2013{code[3:]}\n",
    lambda code: f"\u202a{code[:3]}\u00a0\u2212\u00ad{code[3:].lower()}\u202c",
    lambda code: f"“{code}”.",
    lambda code: "".join(chr(ord(letter) + 0xFEE0) for letter in code),
]


@pytest.mark.parametrize("paste", PASTINGS)
def test_a_pasted_code_is_found(guest, spectator, paste):
    ana = guest()
    table = ana.create(visibility="PRIVATE", seats=3)
    pasted = paste(table["inviteCode"])
    assert guest().mutate("joinTable", inviteCode=pasted)["table"]["id"] == table["id"]
    link = Rest(ana).post("/me/link-codes")["code"]
    assert Rest(spectator).post("/tokens", {"code": paste(link)})["player"]["id"] == ana.id


@pytest.mark.parametrize("typed", ["", "BCDFG", "BCDFGHJ", "BCDFGA", "BCDFG\ufdfa", "BCDFG\ud800"])
def test_what_is_no_code_stays_none(typed):
    assert parse_code(typed, 6) is None


@pytest.mark.parametrize(
    "name",
    [*"\u2065\u3164\u115f\u2800\ufffc\ufff0\uffff\U000e0080\U0001d159\u0301", "\u200b \u2065"],
    ids=ascii,
)
def test_a_name_that_shows_nothing_is_refused(name):
    with pytest.raises(ServiceError, match="empty"):
        clean_name(name)


@pytest.mark.parametrize(
    "name",
    [
        *("Zoë", "李", "अनु", "ᠮᠣᠩ\u180b", "می\u200cشود", "한", "👩\u200d🚀", "❤\ufe0f", "?"),
        # A letter and an emoji that are newer than Python's own tables.
        *("\U0001e4d0", "\U0001fae9"),
    ],
    ids=ascii,
)
def test_a_name_in_any_script_is_kept_without_its_padding(name):
    assert clean_name(name) == clean_name(f"\ufeff {name}\u200b\u3000") == name


def test_an_empty_id_or_code_counts_as_left_out(guest):
    table = guest().create(seats=4, visibility="PUBLIC")
    for given in (
        {"tableId": "", "inviteCode": table["inviteCode"]},
        {"tableId": table["id"], "inviteCode": ""},
    ):
        assert guest().mutate("joinTable", **given)["table"]["id"] == table["id"]
    error = guest().refusal("joinTable", tableId="other", inviteCode=table["inviteCode"])
    assert (error["code"], error["field"]) == ("NOT_FOUND", "tableId")


def test_an_empty_page_of_moves_is_the_last(guest):
    players = [guest(), guest()]
    table = players[0].table(seat_all(players, "KUMBHA"))
    path = f"/tables/{table['id']}/legal-moves"
    page = Rest(players[table["toAct"]]).get(path, moveNumber=1, first=0)
    assert (page["moves"], page["nextCursor"]) == ([], None)
    assert page["totalCount"] > 0


@pytest.mark.parametrize(
    ("path", "body", "english", "spanish"),
    [
        (
            "/players",
            {"name": ""},
            "The name must not be empty.",
            "El nombre no puede quedar en blanco.",
        ),
        (
            "/tables",
            {"game": "KUMBHA", "seats": 2, "turnSeconds": 1},
            "The time for a turn, in seconds, must be from 10 to 1209600, not 1.",
            "El tiempo por turno, en segundos, debe estar entre 10 y 1209600; no puede ser 1.",
        ),
        (
            "/tables",
            {"game": "KUMBHA", "seats": 2, "rated": 1},
            "The value of “rated” must be true or false.",
            "El valor de «rated» debe ser true o false.",
        ),
    ],
)
def test_a_refusal_is_a_sentence_in_each_language(guest, path, body, english, spanish):
    ana = guest()
    for language, sentence in (("en", english), ("es", spanish)):
        assert Rest(ana.on(language=language)).problem("POST", path, body)["detail"] == sentence


def test_new_invite_codes_are_long_and_stored_short_ones_are_still_read(guest):
    assert len(guest().create()["inviteCode"]) == 10
    assert parse_code("bcd-fgh", *INVITE_CODE_LENGTHS) == "BCDFGH"
