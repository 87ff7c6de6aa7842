"""The `sobremesa` command, hosting the built-in games and a plug-in."""

from service.games.built_in import CALABAZA, KUMBHA
from service.games.plug_ins import catalogue_of
from sobremesa import HostedGame, main
from tests.kinds.examples import EXAMPLES

CATALOGUE = catalogue_of([CALABAZA, KUMBHA, HostedGame(EXAMPLES["brisca"])])
# The games that are played. Calabaza is not, so a filter for it has to pass over everything.
GAMES = ("kumbha", "brisca")

if __name__ == "__main__":
    main(CATALOGUE)
