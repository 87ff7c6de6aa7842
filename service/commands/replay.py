"""`sobremesa replay`."""

import sys
from typing import Annotated

import typer

from service.commands.hosted import hosted_games
from service.commands.terminal import print_inert
from service.i18n import DEFAULT_LANGUAGE, translator_for, translators


def replay(
    context: typer.Context,
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="An exported game, or - for standard input.")
    ],
    language: Annotated[
        str, typer.Option(help="The language to tell it in, such as es.")
    ] = DEFAULT_LANGUAGE,
) -> None:
    """Check a game's record against the rules and its seed's hash, and print the game."""
    from service.replay.checking import check_record
    from service.replay.errors import RecordError
    from service.replay.reading import read_record
    from service.replay.rerunning import rerun
    from service.replay.telling import tell

    catalogue = hosted_games(context)
    translator = translator_for(language)
    try:
        if not language.lower().startswith(translator.language.lower()):
            raise RecordError("unknown_language", given=language, known=", ".join(translators()))
        record = read_record(file)
        if record.fault:
            has_thrown, lines = rerun(record, catalogue, translator)
            for line in lines:
                print_inert(line, sys.stderr if has_thrown else sys.stdout)
            raise typer.Exit(int(has_thrown))
        played = check_record(record, catalogue, translator)
    except RecordError as error:
        print_inert(error.sentence(translator), sys.stderr)
        raise typer.Exit(1) from None
    for line in tell(record, played, translator):
        print_inert(line, sys.stdout)
