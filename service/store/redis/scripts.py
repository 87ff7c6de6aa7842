"""Loads the Lua scripts.

Lua does not roll back, so each script checks everything before it writes. A script whose reply
was lost may be sent again, so each is safe to run twice.
"""

import re
from pathlib import Path

from service.store.redis.connection import Script


def load_script(module_file: str, name: str, *, batched: bool = False, flags: str = "") -> Script:
    """Read `NAME.lua` from beside a module, and put the shared prelude after its first line.

    A script that calls `wake(channel, message)` gets a second form, for sharded pub/sub.
    """
    shebang, _, body = _read(module_file, name).partition("\n")
    shebang += f" flags={flags}" if flags else ""
    head = f"{shebang}\n{_read(__file__, 'prelude')}"
    if not re.search(r"\bwake\(", body):
        return Script(head + body, name, batched=batched)
    sharded = Script(head + _read(__file__, "wake_sharded") + body, name)
    return Script(head + _read(__file__, "wake_plain") + body, name, sharded, batched=batched)


def _read(module_file: str, name: str) -> str:
    return Path(module_file).with_name(f"{name}.lua").read_text("utf-8")
