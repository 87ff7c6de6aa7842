import pytest

from service.i18n import translator_for, translators
from service.model.errors import ServiceError
from service.model.players.names import NamePolicy
from service.model.settings import Settings
from service.model.startup import StartupError
from service.model.validation import clean_name
from tests.support.rest import Rest

ENGLISH = translator_for("en")


def name_of(client):
    return client.query("{ me { name } }")["name"]


def all_names(language):
    return NamePolicy(Settings()).suggestions(translator_for(language), 10_000)


@pytest.mark.parametrize("language", translators())
def test_each_language_has_its_own_valid_names(language):
    names = all_names(language)
    assert len(set(names)) == 1536
    assert list(map(clean_name, names)) == names
    assert language == "en" or not set(names) & set(all_names("en"))


def test_a_typed_name_is_replaced_at_sign_in_and_refused_later(child):
    ana = child("Ana García, 9", "es")
    assert name_of(ana) in all_names("es")
    refusal = ana.refusal("rename", name="Ana")
    assert (refusal["code"], refusal["field"]) == ("INVALID_INPUT", "name")
    assert name_of(child("Brave Puffin")) == "Brave Puffin"


def test_a_suggested_name_is_taken_however_it_is_typed(child):
    ana = child()
    choices = ana.query("{ nameChoices { mode suggestions } }")
    assert (choices["mode"], len(set(choices["suggestions"]))) == ("GENERATED", 12)
    spanish = Rest(ana.on(language="es")).get("/name-choices")["suggestions"][0]
    for typed, name in [
        (choices["suggestions"][0],) * 2,
        (spanish,) * 2,
        (" buho  AGIL", "Búho Ágil"),
    ]:
        assert ana.mutate("rename", "player { name }", name=typed)["player"] == {"name": name}
    assert "not allowed" in ana.refusal("rename", name="Brave Wombat")["message"]


def test_the_word_list_holds_for_every_source_of_names(tmp_path):
    (tmp_path / "words").write_text("turnip\nwombat")
    names = NamePolicy(Settings(refused_words_file=tmp_path / "words"))
    for choose in (
        names.chosen_by_player,
        names.set_by_backend,
    ):
        assert choose(" Ana ") == "Ana"
        with pytest.raises(ServiceError, match="name_refused"):
            choose("Türn1p")
    assert names.for_guest("Turnip", ENGLISH).startswith("Guest ")
    for name in ("Turnip", " ", "a" * 41, "a\nb"):
        assert names.allowed_or_made_up(name, ENGLISH, by_backend=True).startswith("Guest ")
    assert len(names.suggestions(ENGLISH, 10_000)) == 1536 - 32


def test_only_the_backend_names_players_in_its_mode():
    names = NamePolicy(Settings(names="backend"))
    assert names.set_by_backend("Ana") == "Ana"
    assert names.for_guest("Ana", ENGLISH) in all_names("en")
    with pytest.raises(ServiceError, match="NOT_ALLOWED"):
        names.chosen_by_player("Brave Puffin")


def test_a_list_that_leaves_no_generated_name_stops_the_start(tmp_path):
    (tmp_path / "words").write_text("*a*\n*e*\n*i*\n*o*\n*u*")
    with pytest.raises(StartupError, match="every generated name"):
        NamePolicy(Settings(names="generated", refused_words_file=tmp_path / "words"))


def test_allowed_words_pass_and_hide_no_others(tmp_path):
    refused, allowed = tmp_path / "refused", tmp_path / "allowed"
    refused.write_text("kale\n*beet*\nturnip")
    allowed.write_text("Kale Smith\nbeethoven")
    settings = Settings(refused_words_file=refused, allowed_words_file=allowed)
    given = ["Kále-Smith7", "L. BEETHOVEN", "Kale", "Kale Smith Turnip", "Beethovenbeet"]
    kept = [name for name in given if NamePolicy(settings).for_guest(name, ENGLISH) == name]
    assert kept == given[:2]
    allowed.write_text("beethoven*")
    with pytest.raises(StartupError, match="line 1"):
        NamePolicy(settings)
