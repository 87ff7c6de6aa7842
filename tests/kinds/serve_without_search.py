"""A server whose one game gives its bots no way to search."""

from sobremesa import Catalogue, HostedGame, main
from tests.kinds.straws import Straws


class UnsearchedStraws(Straws):
    can_resample = False


CATALOGUE = Catalogue([HostedGame(UnsearchedStraws())])

if __name__ == "__main__":
    main(CATALOGUE)
