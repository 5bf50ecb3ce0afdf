"""Sums of rows of small integers, in vector registers.

Numba vectorises a loop only where it is long, and a row has a few dozen numbers. So a few
instructions are written out here, and LLVM fits them to the machine. Kernels in other files inline
them: after a change here, delete Numba's cache.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.lib.array_utils import byte_bounds
from numpy.typing import NDArray

from freshner.kernels.compiled import Ids, Ints, Shorts, kernel

SIMD_INT16 = 32
PADDING_BYTES = 4 * SIMD_INT16
LEFT_OUT = -(2**15)
_LINE = 64  # Bytes that the processor fetches at once.

Value = TypeVar("Value", bound=np.generic)
Small = TypeVar("Small", np.int8, np.int16)


def _sum_block(
    _: Any, sums: Any, at: Any, table: Any, offset: Any, starts: Any, first: Any, stop: Any
) -> Any:
    whole = numba.int64
    types = (sums, whole, table, whole, starts, whole, whole)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        sums, at, table, offset, starts, first, stop = arguments
        sums, table, starts = (
            context.make_array(types[place])(context, builder, array).data
            for place, array in ((0, sums), (2, table), (4, starts))
        )
        wide = ir.VectorType(ir.IntType(16), SIMD_INT16)
        narrow = ir.VectorType(ir.IntType(types[2].dtype.bitwidth), SIMD_INT16)
        total = cgutils.alloca_once_value(builder, wide(None))  # type: ignore[no-untyped-call]
        with cgutils.for_range(builder, stop, start=first) as loop:
            start = builder.add(builder.load(builder.gep(starts, [loop.index])), offset)
            place = builder.bitcast(builder.gep(table, [start]), narrow.as_pointer())
            values = builder.load(place, align=1)
            values = values if narrow == wide else builder.sext(values, wide)
            builder.store(builder.add(builder.load(total), values), total)
        place = builder.bitcast(builder.gep(sums, [at]), wide.as_pointer())
        builder.store(builder.load(total), place, align=1)

    return numba.void(*types), generate


def _largest_sum(_: Any, table: Any, at: Any, terms: Any, column: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = ir.VectorType(ir.IntType(16), SIMD_INT16)

        def block(kind: Any, array: Any, at: Any) -> Any:
            first = builder.gep(context.make_array(kind)(context, builder, array).data, [at])
            return builder.load(builder.bitcast(first, vector.as_pointer()), align=1)

        def call(name: str, result: Any, *values: Any) -> Any:
            kind = ir.FunctionType(result, [vector] * len(values))
            function = builder.module.declare_intrinsic(f"llvm.{name}.v{SIMD_INT16}i16", fnty=kind)
            return builder.call(function, values)

        added, least = block(terms, *arguments[2:]), vector(LEFT_OUT)
        sums = call("sadd.sat", vector, block(table, *arguments[:2]), added)
        sums = builder.select(builder.icmp_signed("==", added, least), least, sums)
        return call("vector.reduce.smax", vector.element, sums)

    return numba.int16(table, numba.int64, terms, numba.int64), generate


def _prefetch(_: Any, table: Any, at: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(table)(context, builder, arguments[0]).data
        byte, word = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [byte, word, word, word])
        place = builder.bitcast(builder.gep(data, [arguments[1]]), byte)
        function = builder.module.declare_intrinsic("llvm.prefetch", [byte], kind)
        builder.call(function, [place, word(0), word(3), word(1)])  # To read, and to keep.

    return numba.void(table, numba.int64), generate


# sum_block(sums, at, table, offset, starts, first, stop):
# sums[at:][:SIMD_INT16] = Σ over start in starts[first:stop] of table[start + offset:][:SIMD_INT16]
sum_block = cast(Callable[..., None], intrinsic(_sum_block))
# largest_sum(table, at, terms, column): the largest of table[at:] + terms[column:], SIMD_INT16 of
# each, where the term is not LEFT_OUT.
largest_sum = cast(Callable[..., int], intrinsic(_largest_sum))
# prefetch(table, at): start to fetch table[at] from memory, and go on without waiting for it.
prefetch = cast(Callable[..., None], intrinsic(_prefetch))


def padded(rows: NDArray[Value]) -> NDArray[Value]:
    """With room after them, for a SIMD load that runs past the last row."""
    buffer = rows.base if isinstance(rows.base, np.ndarray) and rows.flags.c_contiguous else rows
    if byte_bounds(buffer)[1] - byte_bounds(rows)[1] >= PADDING_BYTES:
        return rows
    return np.concatenate((rows.ravel(), np.zeros(SIMD_INT16, rows.dtype)))[:-SIMD_INT16].reshape(
        rows.shape
    )


@kernel
def sum_rows(table: NDArray[Small], rows: Ids, bounds: Ints) -> Shorts:
    """(len(bounds) − 1, width): the sum of each stretch of `rows`, less those that `table` lacks.

    `table` is `padded`.
    """
    count, width = len(bounds) - 1, table.shape[1]
    starts, kept = np.empty(len(rows) + 1, np.int64), np.empty(count + 2, np.int64)
    kept[0] = found = 0
    for item in range(count):
        for at in range(np.uint64(bounds[item]), np.uint64(bounds[item + 1])):
            starts[np.uint64(found)] = rows[at] * width
            found += int(np.uint32(rows[at]) < len(table))
        kept[item + 1] = kept[item + 2] = found
    sums = np.empty(count * width + SIMD_INT16, np.int16)
    for item in range(count):
        first, stop = kept[item], kept[item + 1]
        # Most rows are not in the cache, so the next item's are asked for now.
        for start in starts[stop : kept[item + 2]]:
            for column in range(0, width, _LINE // table.itemsize):
                prefetch(table, start + column)
            prefetch(table, start + width - 1)
        for column in range(0, width, SIMD_INT16):
            sum_block(sums, item * width + column, table, column, starts, first, stop)
    return sums[: count * width].reshape(count, width)
