"""The games that a command works with."""

import typer

from service.commands.locales import serve_further_locales
from service.model.catalogue import Catalogue, HostedGame
from service.model.startup import StartupError


def hosted_games(context: typer.Context, *, with_further_locales: bool = True) -> Catalogue:
    """Return the catalogue that `main` was handed, or else the installed games, ready to host."""
    from service.games.plug_ins import catalogue_of
    from service.games.registry import default_catalogue

    if with_further_locales:
        serve_further_locales()
    catalogue = catalogue_of(context.obj) if context.obj else default_catalogue()
    require_sound_apis(catalogue)
    return catalogue


def game_named(context: typer.Context, typed: str) -> HostedGame:
    """Return one game by its key, whether or not SOBREMESA_GAMES names it. No other is loaded."""
    from service.games.plug_ins import catalogue_of
    from service.games.registry import installed_game, installed_keys

    key = typed.strip().lower()
    known = [game.key for game in context.obj] if context.obj else installed_keys()
    if key not in known:
        raise StartupError(f"There is no game {key!r}; choose from {', '.join(known)}.")
    return catalogue_of([context.obj[key] if context.obj else installed_game(key)])[key]


def require_sound_apis(catalogue: Catalogue) -> None:
    """Build both APIs with one more plug-in at a time, so that a failure names the one at fault."""
    from service.games.plug_ins import blaming
    from service.i18n import translators

    sound = [game for game in catalogue if game.is_built_in]
    for game in (game for game in catalogue if not game.is_built_in):
        from service.graphql.schema import Schema
        from service.rest.app import print_openapi

        sound.append(game)
        with blaming(game.key):
            Schema(Catalogue(sound))
            print_openapi(Catalogue(sound))
            # The list of games holds these, so a fault in one would break it for all.
            for translator in translators().values():
                translator.text(f"{game.key}.summary")
                game.api.describe_options(translator)
