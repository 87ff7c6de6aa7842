"""What each kind of client sends."""

import json
import subprocess
from pathlib import Path
from typing import NamedTuple

from graphql import parse, print_ast, separate_operations

import service

_DOCUMENT = parse(Path(__file__).with_name("operations.graphql").read_text())
OPERATIONS = {name: print_ast(each) for name, each in separate_operations(_DOCUMENT).items()}


class Frontend(NamedTuple):
    subscription: str = OPERATIONS["Kumbha"]
    mutation: str = OPERATIONS["Play"]
    moves_over_http: bool = False


def browser_client() -> Frontend:
    """Returns the operations of the bundled browser client.

    It also asks for every legal move and for the texts of its help.
    """
    root = Path(service.__file__).parents[1]
    fields = json.dumps((root / "service/web/static/js/api/fields.js").as_uri())
    library = json.dumps((root / "clients/javascript/src/table-documents.js").as_uri())
    program = f"""
        import {{ LIVE_TABLE }} from {fields};
        import {{ PLAY_MOVE, tableDocuments }} from {library};
        console.log(JSON.stringify([tableDocuments(LIVE_TABLE).updates, PLAY_MOVE]));
    """
    command = ["node", "--no-warnings", "--input-type=module", "--eval", program]
    return Frontend(*json.loads(subprocess.check_output(command)))
