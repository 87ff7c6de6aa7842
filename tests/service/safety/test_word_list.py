import pytest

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
        *("Kalear", "kaIe", "ka1e", "Sugarbeet", "ÑAME", "name", "РЕПА", "Ana69", "Ana 🥦"),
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
    "saved",
    [
        "ñame\nrotten egg\n*sprout*",
        "\ufeffñame\r\nrotten egg\r\n\r\n*sprout*\r\n",
        "ÑAME \r\u00a0Rotten\u00a0Egg\r *sprout* \r",
        "n\u0303ame, rotten egg; *sprout*,,\n;;\n",
        '"ñame"\t"rotten egg"\t“*sprout*”',
        "# Ana, Bo\nñame # Ana, Bo\n---\n*\nrotten egg\n*sprout*",
        "```csv\nsep=;\nñame;rotten egg;*sprout*\n```",
        "1. ñame\n* rotten egg\n- *sprout*",
        '["ñame", "rotten egg", "*sprout*"]',
    ],
)
def test_a_file_means_the_same_however_it_was_saved(tmp_path, saved):
    (tmp_path / "words").write_bytes(saved.encode())
    words = WordList.read(tmp_path / "words")
    names = ["Ñame", "Rotten Egg", "Asprouts", "Ana", "Sep", "Csv", "Egg", "Unrotten egg", "A-*-B"]
    assert [name for name in names if words.refuses(name)] == names[:3]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("ñame".encode("cp1252"), "save it again as UTF-8"),
        ("name".encode("utf-16"), "save it again as UTF-8"),
        ("name".encode("utf-16-le"), "save it again as UTF-8"),
        (b"# To come\n", "holds no words"),
        (b"kale\nt*****", r"line 2 has t\*+, but"),
    ],
)
def test_a_file_that_would_be_misread_stops_the_start(tmp_path, saved, cause):
    (tmp_path / "words").write_bytes(saved)
    with pytest.raises(StartupError, match=cause):
        WordList.read(tmp_path / "words")
