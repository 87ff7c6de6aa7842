import re
from dataclasses import replace
from pathlib import Path
from random import Random
from string import Formatter

import pytest

import engine
from engine.calabaza.cards import Pumpkin
from engine.calabaza.options import DeckOptions
from engine.calabaza.state import Phase
from engine.errors import RuleError
from engine.game import EndReason
from service.games.registry import GAME_APIS
from service.i18n import read_catalogue, translator_for
from tests.support.narration import HEADER, narrator_for, texts_of
from tests.support.notations import notations_for, refusal_of
from tests.support.playthroughs import SETUPS, playthrough, setup_named, twin_steps
from tests.support.positions import calabaza_at, kumbha_at, started
from tests.support.twins import twin_state

LANGUAGES = ("en", "es")
every_setup = pytest.mark.parametrize("setup", SETUPS, ids=str)
every_game = pytest.mark.parametrize("key", GAME_APIS)


def messages(key, language):
    return {name: text for name, text in read_catalogue(language).items() if name.startswith(key)}


def refusal_texts(setup, step, notations, language):
    refusals = filter(None, (refusal_of(setup.game, step, notation) for notation in notations))
    word = GAME_APIS[setup.game.key].refusal_text
    return [word(refusal, setup.options, translator_for(language)) for refusal in refusals]


def all_texts(setup, language):
    """Every sort of text that one game gives its players and its spectators."""
    api, rng, steps = GAME_APIS[setup.game.key], Random(0), playthrough(setup, "a")
    narrator = narrator_for(setup, language)
    yield api.ending_text(setup.game.result(steps[-1].state), narrator)
    for step in steps[:150] + steps[-1:]:
        for viewer in setup.viewers:
            yield from texts_of(setup, step, viewer, language)
        yield from (api.move(move, narrator).word() for move in api.game.legal_moves(step.state))
        notations = rng.sample(list(notations_for(setup.game, step.state)), 20)
        yield from refusal_texts(setup, step, notations, language)


@every_game
def test_spanish_has_every_message_with_the_same_blanks(key):
    def blanks(language):
        return {
            name: {blank for _, blank, _, _ in Formatter().parse(text) if blank}
            for name, text in messages(key, language).items()
        }

    assert blanks("es") == blanks("en")


@every_game
def test_every_refusal_of_the_engine_has_a_message_and_no_other_does(key):
    folder = Path(engine.__file__).parent
    source = "".join(
        file.read_text() for file in [*folder.glob("*.py"), *folder.glob(f"{key}/*.py")]
    )
    reasons = set(re.findall(r'(?:Error|__init__)\(\s*"(\w+)",', source))
    # Only a turn that several seats take at once is refused so, and these games have none.
    reasons.remove("not_a_choice")
    if "metadata=" not in source:
        # Only an option that declares its bounds in its field's metadata is refused so.
        reasons.remove("option_range")
    if key == "calabaza":
        reasons |= {f"phase_{phase}" for phase in Phase if phase is not Phase.OVER}
    prefix = f"{key}.refusal."
    worded = {name.removeprefix(prefix) for name in messages(prefix, "en")}
    assert worded == reasons


@every_setup
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_text_is_whole(setup, language):
    for text in set(all_texts(setup, language)):
        assert re.match("¡?[A-Z]", text)
        assert not re.search(
            r"None|[{}<>_]|  |\ba [aeiou]" if language == "en" else r"None|[{}<>_]", text
        )


@pytest.mark.parametrize(
    ("language", "rainbow", "xeno"),
    [
        ("en", r"\b(red|yellow|green|blue|black)\b", "an orange"),
        ("es", r"\b(roj[oa]|amarill[oa]|verde|azul|negr[oa])\b", "pirámide morada"),
    ],
)
def test_a_xeno_table_never_names_a_rainbow_colour(language, rainbow, xeno):
    texts = "\n".join(all_texts(setup_named("kumbha-3-xeno"), language))
    assert re.findall(rainbow, texts) == []
    assert xeno in texts


@every_setup
def test_twins_give_the_same_texts(setup):
    game, rng = setup.game, Random(0)
    for viewer, step, other in twin_steps(setup, "a"):
        for language in LANGUAGES:
            assert texts_of(setup, step, viewer, language) == texts_of(
                setup, other, viewer, language
            )
    for step in playthrough(setup, "a")[:-1][:40]:
        twin = replace(step, state=twin_state(game, step.state, game.to_act(step.state), rng))
        notations = rng.sample(list(notations_for(game, step.state)), 20)
        ours, theirs = (refusal_texts(setup, each, notations, "es") for each in (step, twin))
        assert ours == theirs


@pytest.mark.parametrize("name", ["kumbha-2-usual", "calabaza-2-usual"])
def test_names_are_never_templates(name):
    setup, names = setup_named(name), ("{name.__class__}", "%s{")
    for step in playthrough(setup, "a"):
        plain = texts_of(setup, step, 0, names=("\1", "\2"))
        expected = [text.translate({1: names[0], 2: names[1]}) for text in plain]
        assert texts_of(setup, step, 0, names=names) == expected


def test_a_kumbha_move_reads_naturally():
    setup = setup_named("kumbha-2-usual")
    game = kumbha_at("red-large:0,0", "red-medium", "", bag="black-small")
    step = game.play("place:red-medium:1,0").step
    assert texts_of(setup, step, 0) == [
        "Place a medium red at (1, 0)",
        "Ana plays a medium red.",
        "Ana places a medium red at (1, 0).",
        "Bo draws a pyramid.",
    ]
    assert texts_of(setup, step, 1, "es")[-1] == "Bo roba una pirámide negra pequeña."
    blocked = kumbha_at("blue-medium:0,0", "red-large", "").step
    assert refusal_texts(setup, blocked, ["place:red-large:1,0"], "en") == [
        "A large red must touch a red or a large."
    ]


@pytest.mark.parametrize(
    ("rest", "bag", "sentence"),
    [
        ("", "", "Ana no devuelve nada a la bolsa y no roba nada."),
        ("red-large", "red-large", "Ana devuelve una pirámide a la bolsa y roba 2 pirámides."),
    ],
)
def test_a_new_hand_agrees_in_number(rest, bag, sentence):
    game = kumbha_at("", f"black-small {rest}", "blue-small", bag=bag).play("new-hand")
    assert texts_of(setup_named("kumbha-2-usual"), game.step, None, "es")[2] == sentence


@pytest.mark.parametrize(
    ("deck", "pick", "label", "seen_by_others"),
    [
        ("jack", "1", "Take card 1", "the last card"),
        ("jack jack", "2,1", "Take card 2 and put back card 1", "the last two"),
        (
            "jack jack jack",
            "2,3,1",
            "Take card 2 and put back card 3 on top of card 1",
            "top three",
        ),
    ],
)
def test_a_pick_is_labelled_for_the_picker_alone(deck, pick, label, seen_by_others):
    setup, game = setup_named("calabaza-2-usual"), calabaza_at(deck, "onion: cat", "apple")
    assert seen_by_others in texts_of(setup, game.play("cat").step, 1)[-1]
    step = game.play("cat", f"pick:{pick}").step
    assert [texts_of(setup, step, viewer)[0] for viewer in (0, 1)] == [label, "Pick a card"]


@pytest.mark.parametrize(("language", "lemon"), [("en", "lemon"), ("es", "limón")])
@pytest.mark.parametrize(
    ("name", "is_masked"),
    [("calabaza-3-usual", True), ("calabaza-3-open", False), ("calabaza-1-usual", False)],
)
def test_a_log_can_mask_what_is_in_a_closed_sack(name, is_masked, language, lemon):
    api, narrator = GAME_APIS["calabaza"], narrator_for(setup_named(name), language)
    hiding = calabaza_at("doctor", "onion: lemon sack", "apple").play("hide:lemon")
    for played, effect in (hiding.step.events, hiding.play("look").step.events):
        event = api.event(effect, HEADER, narrator)
        assert lemon in event.word_revealing()
        assert (lemon not in event.word()) == is_masked
        assert (lemon not in event.word_masked()) == is_masked
        assert lemon not in api.move_text(0, played.move, narrator)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("key", "attempt", "detail"),
    [
        ("kumbha", lambda: started("kumbha", 9), "9"),
        ("kumbha", lambda: started("kumbha", 2).play("{x}"), "new-hand"),
        ("kumbha", lambda: kumbha_at("", "green-small", "").play("trade:7"), "7"),
        ("kumbha", lambda: kumbha_at("", "red-large", "").play("place:red-large:1,1"), "(0, 0)"),
        ("calabaza", lambda: started("calabaza", 9), "9"),
        ("calabaza", lambda: started("calabaza", 2).play("{x}"), "hide:lemon"),
        ("calabaza", lambda: started("calabaza", 2, deck=DeckOptions(cats=77)), "77"),
        ("calabaza", lambda: started("calabaza", 1, deck=DeckOptions()), "sol"),
        ("calabaza", lambda: started("calabaza", 2, adventurer=Pumpkin.APPLE), "sol"),
    ],
)
def test_rare_refusals_are_worded_with_their_details(key, attempt, detail, language):
    api = GAME_APIS[key]
    with pytest.raises(RuleError) as refusal:
        attempt()
    text = api.refusal_text(refusal.value, api.game.options_type(), translator_for(language))
    assert detail in text


def test_every_ending_has_a_sentence():
    endings = {key: set(messages(f"{key}.ending.", "en")) for key in GAME_APIS}
    assert endings["calabaza"] == {f"calabaza.ending.{reason}" for reason in EndReason}
    assert endings["kumbha"] == {
        f"kumbha.ending.{reason}" for reason in EndReason if reason is not EndReason.COUNTER_RAN_OUT
    }


@pytest.mark.parametrize(
    ("deck", "held", "move", "label"),
    [
        ("sack doctor", "lemon", "draw", "Hide nothing"),
        ("cat doctor", "lemon", "draw", "Save the wild cat for later"),
        ("cat doctor", "[lemon]", "look", "Leave the pumpkin in the sack"),
    ],
)
def test_keep_is_labelled_by_what_it_answers(deck, held, move, label):
    api, setup = GAME_APIS["calabaza"], setup_named("calabaza-2-usual")
    position = calabaza_at(deck, f"onion: {held}", "apple").play(move)
    keep, narrator = api.game.parse_move("keep"), narrator_for(setup, "en")
    assert api.move_in(position.view(0), keep, narrator).word() == label
    assert api.move(keep, narrator).word() == "End the turn"
