"""How functions are compiled, and the machine instructions that Python has no name for."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba import extending

from ai.cache import cache_folder
from ai.sources import source_digest

F = TypeVar("F", bound=Callable[..., Any])

# A NumPy structured value, whose fields compiled code reaches as attributes.
Record = Any
Array = Any

# Compiled code allocates nothing, so it can do without Numba's reference counting.
_OPTIONS: dict[str, Any] = {
    "_nrt": False,
    "error_model": "numpy",
    "fastmath": True,
    "no_cfunc_wrapper": True,
}
_numba: Any = numba
_extending: Any = extending


def compiled(function: F) -> F:
    """Lets other compiled functions call this one."""
    return cast(F, _extending.register_jitable(**_OPTIONS)(function))


def compiled_for(game: str) -> Callable[[F], F]:
    """Works as `compiled` does, for a closure over one game's functions."""
    return lambda function: compiled(_renamed(function, game))


def entry_point(game: str) -> Callable[[F], F]:
    """Lets Python call a function. It is cached on disk, and runs without the GIL."""

    def decorate(function: F) -> F:
        _numba.config.CACHE_DIR = str(cache_folder())
        jit = _numba.njit(cache=True, nogil=True, **_OPTIONS)
        return cast(F, jit(_renamed(function, game)))

    return decorate


def _renamed(function: F, game: str) -> F:
    # Numba names symbols and cache files by this. Two games' closures would otherwise be confused,
    # and an edited model would be served from the cache.
    function.__qualname__ = f"{game}_{function.__name__}_{source_digest()}"
    return function


def _count_ones(_context: Any, _bits: Any) -> Any:
    return numba.int64(numba.int64), lambda _c, builder, _s, args: builder.ctpop(args[0])


def _lowest_one(_context: Any, _bits: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], context.get_constant(numba.boolean, False))

    return numba.int64(numba.int64), generate


count_ones: Callable[[int], int] = _extending.intrinsic(_count_ones)
lowest_one: Callable[[int], int] = _extending.intrinsic(_lowest_one)
