"""Recognises the English sentence that ends a game, whose outcome no test can choose."""

import re

ENDING = re.compile(" win|It is a draw")
