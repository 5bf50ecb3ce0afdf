"""Instructions that handle a whole word at once.

A loop over its characters would end at a branch that the processor cannot foresee. Kernels inline
these: after a change here, delete Numba's cache.
"""

import hashlib
from collections.abc import Callable
from typing import Any, cast

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

SIMD_BYTES, SIMD_CODES = 32, 16

_INT, _LONG = ir.IntType(32), ir.IntType(64)
_FACTORS = [
    int.from_bytes(hashlib.sha256(bytes([place])).digest()[:8]) | 1 for place in range(SIMD_CODES)
]


def _address(context: Any, builder: Any, kind: Any, array: Any, at: Any, size: int) -> Any:
    vector = ir.VectorType(context.get_data_type(kind.dtype), size)
    first = builder.gep(context.make_array(kind)(context, builder, array).data, [at])
    return builder.bitcast(first, vector.as_pointer())


def _block(context: Any, builder: Any, kind: Any, array: Any, at: Any, size: int) -> Any:
    return builder.load(_address(context, builder, kind, array, at, size), align=1)


def _run_length(_: Any, kinds: Any, at: Any, least: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        block = _block(context, builder, kinds, arguments[0], arguments[1], SIMD_BYTES)
        lower = builder.icmp_signed("<", block, _spread(builder, arguments[2], SIMD_BYTES))
        return builder.zext(builder.cttz(builder.bitcast(lower, _INT), cgutils.false_bit), _LONG)

    return numba.int64(kinds, numba.int64, numba.uint8), generate


def _weighted_sum(_: Any, codes: Any, at: Any, count: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        block = _block(context, builder, codes, arguments[0], arguments[1], SIMD_CODES)
        places, wide = block.type(list(range(SIMD_CODES))), ir.VectorType(_LONG, SIMD_CODES)
        wanted = builder.icmp_signed("<", places, _spread(builder, arguments[2], SIMD_CODES))
        block = builder.select(wanted, builder.add(block, block.type(1)), block.type(0))
        name = f"llvm.vector.reduce.add.v{SIMD_CODES}i64"
        total = builder.module.declare_intrinsic(name, fnty=ir.FunctionType(_LONG, [wide]))
        return builder.call(total, [builder.mul(builder.zext(block, wide), wide(_FACTORS))])

    return numba.uint64(codes, numba.int64, numba.int32), generate


def _copy_codes(_: Any, target: Any, to: Any, codes: Any, at: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        block = _block(context, builder, codes, arguments[2], arguments[3], SIMD_CODES)
        is_zero = builder.icmp_signed("==", block, block.type(0))
        address = _address(context, builder, target, arguments[0], arguments[1], SIMD_CODES)
        builder.store(builder.select(is_zero, block.type(ord(" ")), block), address, align=1)

    return numba.void(target, numba.int64, codes, numba.int64), generate


def _spread(builder: Any, value: Any, size: int) -> Any:
    first = builder.insert_element(ir.VectorType(value.type, size)(None), value, _INT(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INT, size)(None))


# run_length(kinds, at, least): how many bytes in a row from `at` are `least` or more, up to
# SIMD_BYTES. It reads that many.
run_length = cast(Callable[..., int], intrinsic(_run_length))
# weighted_sum(codes, at, count): Σ over i < min(count, SIMD_CODES) of (codes[at + i] + 1) × a
# random factor for i, in 64 bits. It reads SIMD_CODES codes.
weighted_sum = cast(Callable[..., Any], intrinsic(_weighted_sum))
# copy_codes(target, to, codes, at): SIMD_CODES of them, with a space for each zero.
copy_codes = cast(Callable[..., None], intrinsic(_copy_codes))
