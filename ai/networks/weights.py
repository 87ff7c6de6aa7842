"""The file of a game's trained networks: NumPy arrays and a JSON header, with no code in it."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import msgspec
import numpy as np

from ai.findings import Correction
from ai.levels import STRENGTHS
from ai.networks.layers import MOST_UNITS, Array, Layers, blank_layers
from engine.game import AnyGame

# It changes when a network or its facts come to mean something else.
FORMAT = 1
MOST_ROWS = 1 << 16
_MOST_CORRECTION = 10


class WeightsError(Exception):
    """Why a file of weights cannot be used, in a sentence for the user."""


class Header(msgspec.Struct, frozen=True):
    """What a file's networks were trained for, and how long."""

    game: str
    rules_version: int
    seats: tuple[int, ...]
    # The shape of each part of the views and moves, as `ai.networks.layout` found it.
    layout: dict[str, str] = {}
    # The measured breadth of each strength.
    breadths: tuple[float, ...] | None = None
    # What puts hints' chances right, for the numbers of seats at which they were clearly off.
    corrections: dict[int, Correction] = {}
    games: int = 0
    # Those of them that were against the plain player.
    sparring_games: int = 0
    cpu_seconds: float = 0
    format: int = FORMAT


@dataclass(frozen=True, eq=False)
class Weights:
    header: Header
    networks: Mapping[str, Layers]

    def __reduce__(self) -> tuple[object, ...]:
        return _unpacked, (_packed(self, np.float32),)


def save_weights(weights: Weights, path: Path) -> None:
    """Write the file whole or not at all."""
    unfinished = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with unfinished.open("wb") as file:
            np.savez_compressed(file, **_packed(weights, np.float16))
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def read_weights(path: Path, rules: AnyGame | None = None) -> Weights:
    """Read a file, or raise WeightsError if it is damaged or is not for these rules."""
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            weights = _unpacked(arrays)
    except Exception as error:
        flaw = f"cannot be read ({type(error).__name__}: {error})"
    else:
        header = weights.header
        if not rules or (header.game, header.rules_version) == (rules.key, rules.rules_version):
            return weights
        flaw = f"is for version {header.rules_version} of the rules of {header.game}"
    raise WeightsError(f"{path} {flaw}. Restore it, or delete it and train again.")


def load_weights(path: Path) -> Weights:
    """Return a file's weights, which are shared and must not be changed."""
    return _read_once(path, path.stat().st_mtime_ns)


@lru_cache(32)
def _read_once(path: Path, _written: int) -> Weights:
    return read_weights(path)


def _packed(weights: Weights, precision: type) -> dict[str, Array]:
    """Keep only the rows that are not zero, with a flag for each row that says so."""
    arrays = {"header": np.frombuffer(msgspec.json.encode(weights.header), np.uint8)}
    for name, layers in weights.networks.items():
        for part, table in layers._asdict().items():
            arrays[f"{name}.{part}.used"] = used = table.any(axis=1)
            arrays[f"{name}.{part}"] = table[used].astype(precision)
    return arrays


def _unpacked(arrays: Mapping[str, Array]) -> Weights:
    header = msgspec.json.decode(arrays["header"].tobytes(), type=Header)
    if header.format != FORMAT:
        raise ValueError(f"it has format {header.format}, and this release reads {FORMAT}")
    if header.breadths and len(header.breadths) != len(STRENGTHS):
        raise ValueError("it does not have a breadth for each strength")
    if not all(map(_is_plausible, header.corrections.values())):
        raise ValueError("it has a correction that no training could have found")
    networks = {}
    for name in (key.removesuffix(".middle") for key in arrays if key.endswith(".middle")):
        used = [arrays[f"{name}.{part}.used"] for part in Layers._fields]
        sizes = min(MOST_ROWS, len(used[0])), min(MOST_ROWS, len(used[2]))
        widths = min(MOST_UNITS, len(used[1])), min(MOST_UNITS, arrays[f"{name}.middle"].shape[1])
        networks[name] = blank_layers(*sizes, widths)
        for part, table, rows in zip(Layers._fields, networks[name], used, strict=True):
            table[rows] = values = arrays[f"{name}.{part}"]
            if not np.isfinite(values).all():
                raise ValueError("some of its weights are not numbers")
    if not networks:
        raise ValueError("it holds no network")
    return Weights(header, networks)


def _is_plausible(curve: Correction) -> bool:
    is_rising = curve.slope > 0 and curve.power > 0
    return is_rising and all(abs(each) < _MOST_CORRECTION for each in curve)
