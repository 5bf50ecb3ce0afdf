"""A SIMD vector of 16 float32 values for kernels, which LLVM keeps in vector registers.

Vectors add and multiply with each other and with a number. Nothing checks that a `load` or `store`
stays within its array. Kernels inline all this: after a change here, delete Numba's cache.
"""

import operator
from collections.abc import Callable
from typing import Any, cast

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

SIMD_FLOAT32 = 16

Vector = Any  # It exists only in compiled code.

_VECTOR = ir.VectorType(ir.FloatType(), SIMD_FLOAT32)
_PLACES = ir.VectorType(ir.IntType(32), SIMD_FLOAT32)


class _VectorType(numba.types.Type):
    def __init__(self) -> None:
        super().__init__("Float32x16")


@register_model(_VectorType)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)  # type: ignore[no-untyped-call]


_F32X16 = _VectorType()


def _instruction(typed: Callable[..., Any]) -> Callable[..., Any]:
    return cast(Callable[..., Any], intrinsic(typed))


@_instruction
def load(_: Any, table: Any, row: Any, column: Any) -> Any:
    """table[row, column:][:16], from floats or integers. It may run on into the next row."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        values = builder.load(_address(context, builder, table, *arguments), align=1)
        return values if values.type == _VECTOR else builder.sitofp(values, _VECTOR)

    return _F32X16(table, numba.int64, numba.int64), generate


@_instruction
def store(_: Any, table: Any, row: Any, column: Any, values: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[3], _address(context, builder, table, *arguments[:3]), align=1)

    return numba.void(table, numba.int64, numba.int64, _F32X16), generate


@_instruction
def spread(_: Any, number: Any) -> Any:
    """The number in every place."""
    return _F32X16(numba.float32), lambda _, builder, __, arguments: _vector(builder, *arguments)


def _address(context: Any, builder: Any, kind: Any, table: Any, row: Any, column: Any) -> Any:
    assert (kind.ndim, kind.layout) == (2, "C")
    table = context.make_array(kind)(context, builder, table)
    at = builder.add(builder.mul(row, builder.extract_value(table.shape, 1)), column)
    vector = ir.VectorType(context.get_data_type(kind.dtype), SIMD_FLOAT32)
    return builder.bitcast(builder.gep(table.data, [at]), vector.as_pointer())


def _vector(builder: Any, value: Any) -> Any:
    if value.type == _VECTOR:
        return value
    first = builder.insert_element(_VECTOR(None), value, cgutils.int32_t(0))
    return builder.shuffle_vector(first, first, _PLACES(None))


def _pairwise(combine: Callable[[Any, Any, Any], Any]) -> Callable[..., Any]:
    def typed(_: Any, a: Any, b: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return combine(builder, arguments[0], _vector(builder, arguments[1]))

        return _F32X16(_F32X16, b if b == _F32X16 else numba.float32), generate

    return _instruction(typed)


def _folded(combine: Callable[[Any, Any, Any], Any]) -> Callable[..., Any]:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        values = arguments[0]
        for distance in (8, 4, 2, 1):
            swapped = _PLACES([place ^ distance for place in range(SIMD_FLOAT32)])
            values = combine(builder, values, builder.shuffle_vector(values, values, swapped))
        return builder.extract_element(values, cgutils.int32_t(0))

    return _instruction(lambda _, values: (numba.float32(_F32X16), generate))


def _add(builder: Any, a: Any, b: Any) -> Any:
    return builder.fadd(a, b, flags=["contract"])


def _multiply(builder: Any, a: Any, b: Any) -> Any:
    return builder.fmul(a, b, flags=["contract"])


def _larger(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", a, b), a, b)


def _define(symbols: tuple[Any, Any], instruction: Callable[..., Any]) -> None:
    for symbol in symbols:
        overload(symbol)(lambda a, b: (lambda a, b: instruction(a, b)) if a == _F32X16 else None)


larger, largest, total = _pairwise(_larger), _folded(_larger), _folded(_add)
_define((operator.add, operator.iadd), _pairwise(_add))
_define((operator.mul, operator.imul), _pairwise(_multiply))
