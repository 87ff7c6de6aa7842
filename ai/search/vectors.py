"""Arithmetic on whole rows of a record's table of floats, in the processor's vector instructions.

Numba turns short loops over such rows into one instruction for each number, which is far slower.
"""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending
from numba.core import cgutils

from ai.search.jit import Array

_FAST = ("fast",)
_extending: Any = extending
_cgutils: Any = cgutils


class _Rows:
    """Writes the instructions of one call, whose first argument is the table."""

    def __init__(self, context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        self._builder = builder
        self._width = signature.args[0].shape[1]
        self.type = ir.VectorType(ir.FloatType(), self._width)
        self._starts = [
            context.make_array(kind)(context, builder, value).data
            if isinstance(kind, numba.types.Array)
            else None
            for kind, value in zip(signature.args, arguments, strict=True)
        ]

    def item(self, argument: int, index: Any) -> Any:
        return self._builder.load(self._builder.gep(self._starts[argument], [index]))

    def load(self, argument: int, row: Any = None) -> Any:
        return self._builder.load(self._address(argument, row), align=4)

    def store(self, value: Any, argument: int, row: Any = None) -> None:
        self._builder.store(value, self._address(argument, row), align=4)

    def plus_scaled(self, total: Any, vector: Any, scale: Any) -> Any:
        builder, lane = self._builder, ir.IntType(32)
        first = builder.insert_element(self.type(None), scale, lane(0))
        spread = builder.shuffle_vector(first, first, ir.VectorType(lane, self._width)(None))
        return builder.fadd(total, builder.fmul(vector, spread, flags=_FAST), flags=_FAST)

    def _address(self, argument: int, row: Any) -> Any:
        start = self._starts[argument]
        if row is not None:
            start = self._builder.gep(start, [self._builder.mul(row, row.type(self._width))])
        return self._builder.bitcast(start, self.type.as_pointer())


def _sum_rows(_context: Any, table: Any, rows: Any, scales: Any, _count: Any, out: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        code = _Rows(context, builder, signature, arguments)
        total = _cgutils.alloca_once(builder, code.type)
        builder.store(code.type(None), total)
        with _cgutils.for_range(builder, arguments[3]) as loop:
            row = code.load(0, code.item(1, loop.index))
            is_scaled = scales is not numba.types.none
            scale = code.item(2, loop.index) if is_scaled else ir.FloatType()(1)
            builder.store(code.plus_scaled(builder.load(total), row, scale), total)
        code.store(builder.load(total), 4)

    return numba.void(table, rows, scales, numba.int64, out), generate


def _dot_row(_context: Any, table: Any, _row: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        code, number = _Rows(context, builder, signature, arguments), ir.FloatType()
        products = builder.fmul(code.load(0, arguments[1]), code.load(2), flags=_FAST)
        name = f"llvm.vector.reduce.fadd.v{code.type.count}f32"
        kind = ir.FunctionType(number, [number, code.type])
        add_up = _cgutils.get_or_insert_function(builder.module, kind, name)
        return builder.call(add_up, [number(0), products], fastmath=_FAST)

    return numba.float32(table, numba.int64, vector), generate


# (table, rows, scales, count, out): sets `out` to the sum of the first `count` of these rows, each
# times its scale unless `scales` is None.
sum_rows: Callable[[Array, Array, Array, int, Array], None] = _extending.intrinsic(_sum_rows)
# (table, row, vector)
dot_row: Callable[[Array, int, Array], float] = _extending.intrinsic(_dot_row)
