"""The `sobremesa` command, hosting a small game of each kind, and the examples."""

from pathlib import Path

from sobremesa import Catalogue, HostedGame, main
from tests.kinds.bids import Bids
from tests.kinds.examples import EXAMPLES
from tests.kinds.harvest import Harvest
from tests.kinds.lanterns import Lanterns
from tests.kinds.partners import Partners
from tests.kinds.raids import Raids
from tests.kinds.straws import Straws

RULES = {kind.key: kind() for kind in (Bids, Harvest, Lanterns, Partners, Raids, Straws)}
WORDS = {folder.name: folder for folder in (Path(__file__).parent / "words").iterdir()}
HOSTED = {key: HostedGame(rules, words=WORDS.get(key)) for key, rules in RULES.items()}
ALL_RULES = RULES | EXAMPLES
CATALOGUE = Catalogue([*HOSTED.values(), *map(HostedGame, EXAMPLES.values())])

if __name__ == "__main__":
    main(CATALOGUE)
