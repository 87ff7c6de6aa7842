"""The `sobremesa` command, also hosting games with reaction windows and with moves in steps."""

import sys

from sobremesa import Catalogue, default_catalogue, main
from tests.kinds.serve import HOSTED

PROGRAM = [sys.executable, "-m", "tests.clients.libraries.serve"]

if __name__ == "__main__":
    main(Catalogue([*default_catalogue(), HOSTED["raids"], HOSTED["harvest"]]))
