"""Words a game's moves and events without a table."""

from engine.game import MovePlayed
from service.api.games.game_api import Narrator
from service.games.registry import GAME_APIS
from service.i18n import translator_for

NAMES = ("Ana", "Bo", "Cy", "Di", "Ed")
HEADER = {"version": 1, "at": 0, "seat": None, "move_number": None}


def narrator_for(setup, language="en", names=NAMES):
    return Narrator(translator_for(language), setup.options, names[: setup.seats])


def texts_of(setup, step, viewer, language="en", names=NAMES):
    """The move's label and sentence, if there was a move, then each event's sentence."""
    api, narrator = GAME_APIS[setup.game.key], narrator_for(setup, language, names)
    texts = []
    for event in (event.seen_by(viewer) for event in step.events):
        if isinstance(event, MovePlayed):
            texts.append(api.move(event.move, narrator).word())
            texts.append(api.move_text(event.seat, event.move, narrator))
        else:
            texts.append(api.event(event, HEADER, narrator).word())
    return texts
