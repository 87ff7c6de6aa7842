"""What release 1.1 offered, as freeze.py wrote it down. Never edit those files."""

import json
from pathlib import Path

VERSION = "1.1"
RELEASE = Path(__file__).with_name("release_1_1")


def frozen_text(name):
    return (RELEASE / name).read_text("utf-8")


def frozen_json(name):
    return json.loads(frozen_text(name))
