"""Writes down what a release offers, for the compatibility tests to hold later code to.

From the root of a checkout of that release, with this folder copied over its own:

    python -m tests.compatibility.freeze FOLDER
"""

import json
import sys
from pathlib import Path

from tests.compatibility.promises import operating, python_names
from tests.support.processes import printed_by


def freeze(folder):
    folder.mkdir()
    (folder / "schema.graphql").write_text(printed_by("schema"), "utf-8")
    # This document has the players' routes too.
    (folder / "openapi.json").write_text(printed_by("schema", "--operator"), "utf-8")
    described = {
        "commands": operating.describe_commands(),
        "settings": operating.describe_settings(),
        "metrics": operating.describe_metrics(),
        "python": python_names.describe_offered(),
    }
    for name, description in described.items():
        (folder / f"{name}.json").write_text(json.dumps(description, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    freeze(Path(sys.argv[1]))
