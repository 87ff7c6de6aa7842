import pytest

from service.model.players.word_file import read_entries
from service.model.players.word_list import WordList
from service.model.startup import StartupError

WORDS = WordList(["turnip", "rotten egg", "*sprout*", "kale*", "*beet", "ñame", "репа", "69", "🥦"])


@pytest.mark.parametrize(
    "name",
    [
        *("turnip", "TÚRNIP", "Big Turnip", "BigTurnip7", "xX_turnip_Xx", "TURNIPKing", "tUrNiP"),
        *("t.u.r.n.i.p", "t u r n i p", "7urn1p", "turn!p", "turnlp", "tuuurnip", "tur\u200bnip"),
        *("turn\u0456\u0440", "\uff54urnip", "🅣🅤🅡🅝🅘🅟", "tu\u0301rnip", "t🙂urnip"),
        *("RottenEgg", "rotten  eggggg", "r0tten-3gg", "Brusselssprouts", "$prout"),
        *(
            "Kalear",
            "kaIe",
            "ka1e",
            "Sugarbeet",
            "ÑAME",
            "n\u0303ame",
            "Big Ñ4me",
            "РЕПА",
            "Ana69",
            "Ana 🥦",
        ),
    ],
)
def test_a_listed_word_is_refused_in_any_disguise(name):
    assert WORDS.refuses(name)


@pytest.mark.parametrize(
    "name", ["Turnips", "Saturnip", "Egg", "Makale", "Beetle", "Ana 1969", "репах", "Ana 🙂", "李"]
)
def test_a_name_that_only_resembles_one_is_allowed(name):
    assert not WORDS.refuses(name)


@pytest.mark.parametrize(
    "name",
    [
        "Ana1",
        "Ana 1",
        "Ana L.",
        "Ana_L",
        "Ana Lopez",
        "A. Nal",
        "Trillo",
        "Cono Sur",
        "ANAI",
        "Ana!",
    ],
)
def test_an_ordinary_name_with_digits_or_initials_is_allowed(name):
    assert not WordList(["anal", "*anal*", "trio", "coño"]).refuses(name)


@pytest.mark.parametrize(
    "saved",
    [
        "ñame\nrotten egg\n*sprout*",
        "\ufeffñame\r\nrotten egg\r\n\r\n*sprout*\r\n",
        "ÑAME \r\u00a0Rotten\u00a0Egg\r *sprout* \r",
        "n\u0303ame\t\nrotten  egg\n*sprout*\u200b\n",
        "# Ana, Bo\nñame # Ana, Bo\nrotten egg\n*sprout*",
    ],
)
def test_a_file_means_the_same_however_it_was_saved(tmp_path, saved):
    (tmp_path / "words").write_bytes(saved.encode())
    words = WordList(read_entries(tmp_path / "words"))
    names = ["Ñame", "Rotten Egg", "Asprouts", "Ana", "Sep", "Csv", "Egg", "Unrotten egg", "A-*-B"]
    assert [name for name in names if words.refuses(name)] == names[:3]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("ñame".encode("cp1252"), "save it again as UTF-8"),
        ("name".encode("utf-16"), "save it again as UTF-8"),
        ("name".encode("utf-16-le"), "save it again as UTF-8"),
        (b"# To come\n", "holds no words"),
        (b"kale\nt*****", r"line 2 has 't\*+', but"),
        *((f"kale\r\n\r\nturnip{gap}1".encode(), "line 3") for gap in ",;\t |"),
        *((f"kale\n{mark} turnip".encode(), "line 2") for mark in ("1.", "1)", "1", "-", "*", "•")),
        (b'{"words": ["kale"]}', "line 1"),
        (b'[\n"kale"\n]', "line 1"),
        (b"```\nkale\n```", "line 1"),
        (b"kale, turnip", "line 1"),
    ],
)
def test_a_file_that_would_be_misread_stops_the_start(tmp_path, saved, cause):
    (tmp_path / "words").write_bytes(saved)
    with pytest.raises(StartupError, match=cause):
        read_entries(tmp_path / "words")
