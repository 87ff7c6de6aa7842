"""The bot of an earlier commit, which `versus_commit` runs with that commit's packages on the path.

It follows each game in its own engine, so that only seeds and notation pass between the commits.
Each line of input is a JSON list: ["start", seats, seed], ["play", notation] or ["choose"].
"""

import json
import sys
import time
from unittest.mock import patch

# A budget takes its default clock on import. The arena's bots go by CPU time, so this one must too.
with patch("time.monotonic", time.thread_time):
    import ai.budget  # noqa: F401

from ai.bots import choose_move
from ai.levels import THINK_MS, Level
from ai.observation import observe
from ai.warmup import warm_up
from engine.dealer import Dealer, seed_from_text
from engine.registry import GAMES


def main(key: str, level: Level) -> None:
    game = GAMES[key]
    options = game.options_type()
    if THINK_MS[level]:
        warm_up()
    print("ready", flush=True)
    for line in sys.stdin:
        match json.loads(line):
            case ["start", seats, seed]:
                step = game.start(seats, options, Dealer(seed_from_text(seed)))
                events = list(step.events)
            case ["play", notation]:
                step = game.apply(step.state, game.parse_move(notation), step.dealer)
                events += step.events
            case ["choose"]:
                observation = observe(game, seats, options, step.state, events)
                print(choose_move(observation, level).notation, flush=True)


if __name__ == "__main__":
    main(sys.argv[1], Level(sys.argv[2]))
