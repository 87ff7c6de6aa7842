"""Times some operations, or all of them, on a small service and on a large one."""

import argparse
import sys
from pathlib import Path

import uvloop

from benchmarks.service.wide.timing import wide

if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks.service.wide", description=__doc__)
    parser.add_argument("operations", nargs="*", metavar="OPERATION", help="such as lobby")
    parser.add_argument("--saved", type=Path, help="a folder that keeps the data between runs")
    arguments = parser.parse_args()
    sys.exit(not uvloop.run(wide(arguments.operations, arguments.saved)))
