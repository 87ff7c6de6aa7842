"""Runs the bot benchmarks, prints each result, and keeps them all in results.json.

pip install -r benchmarks/bots/requirements.txt
python -m benchmarks.bots [PART ...]
"""

import argparse
import json
from pathlib import Path
from typing import Any

from ai.warmup import warm_up
from benchmarks.bots import calibration, memory, speed, strength

RESULTS = Path(__file__).with_name("results.json")
MEASURES = {"speed": speed.measure, "memory": memory.measure, "calibration": calibration.measure}
PARTS = [*strength.CONTESTS, *MEASURES]


def recorded() -> dict[str, Any]:
    return json.loads(RESULTS.read_text()) if RESULTS.exists() else {}


def record(name: str, result: object) -> None:
    print(name, json.dumps(result), sep="\n", flush=True)
    RESULTS.write_text(json.dumps(recorded() | {name: result}, indent=1) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.bots", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; default all")
    parser.add_argument("--jobs", type=int, help="cores for the arena; default all")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts).difference(PARTS):
        parser.error(f"no part {min(unknown)!r}; choose from {', '.join(PARTS)}")
    warm_up()
    for part in arguments.parts or PARTS:
        if part in MEASURES:
            record(part, MEASURES[part]())
        else:
            for contest in strength.CONTESTS[part]:
                record(strength.command(*contest), strength.play(*contest, arguments.jobs))


if __name__ == "__main__":
    main()
