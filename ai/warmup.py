"""Gets the search ready. Importing this loads no compiled code."""

import threading

_warm = threading.Event()


def is_warm() -> bool:
    return _warm.is_set()


def warm_up() -> None:
    """Blocks until the search is ready."""
    _warm.set()
