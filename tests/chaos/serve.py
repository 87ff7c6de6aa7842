"""The `sobremesa` command, hosting a game of simultaneous choices beside the usual ones."""

import sys

from sobremesa import Calabaza, Catalogue, HostedGame, Kumbha, default_catalogue, main
from tests.kinds.bids import Bids

PROGRAM = [sys.executable, "-m", "tests.chaos.serve"]
RULES = {rules.key: rules for rules in (Calabaza(), Kumbha(), Bids())}

if __name__ == "__main__":
    main(Catalogue([*default_catalogue(), HostedGame(RULES["bids"])]))
