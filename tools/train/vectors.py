"""A number for every kind of hand, which compiled code can add and multiply as one value.

Numba makes a new array for each NumPy expression, and often fails to turn a loop over part of an
array into vector instructions. A `Vector` is one of LLVM's own vectors, so it needs neither.

These functions can be called only from compiled code.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

Vector: TypeAlias = Any

_FLOAT = ir.FloatType()
_INDEX = ir.IntType(32)
_CACHE_LINE_BYTES = 64
_FAST = ("fast",)  # This lets LLVM reorder and fuse the arithmetic.


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, size: int) -> None:
        self.size = size
        super().__init__(f"Vector({size})")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector_type: _VectorType) -> None:
        super().__init__(manager, vector_type, ir.VectorType(_FLOAT, vector_type.size))


def _shuffle(builder: Any, first: Any, second: Any, indices: list[int]) -> Any:
    mask = ir.Constant(ir.VectorType(_INDEX, len(indices)), indices)
    return builder.shuffle_vector(first, second, mask)


def _as_vector(context: Any, builder: Any, value: Any, value_type: Any, size: int) -> Any:
    """Return a vector as it is, and a plain number repeated to fill a vector."""
    if isinstance(value_type, _VectorType):
        return value
    number = context.cast(builder, value, value_type, types.float32)
    zeros = ir.Constant(ir.VectorType(_FLOAT, size), None)
    return _shuffle(builder, builder.insert_element(zeros, number, _INDEX(0)), zeros, [0] * size)


def _define(function: Any, build: Callable[[Any, Any, Any], Any]) -> None:
    """Make a function of two arguments work element by element. One may be a plain number."""

    def result_type(first: Any, second: Any) -> Any:
        return next((each for each in (first, second) if isinstance(each, _VectorType)), None)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first, second = (
            _as_vector(context, builder, value, value_type, signature.return_type.size)
            for value, value_type in zip(arguments, signature.args, strict=True)
        )
        return build(builder, first, second)

    type_callable(function)(lambda context: result_type)
    lower_builtin(function, _VectorType, _VectorType)(generate)
    lower_builtin(function, _VectorType, types.Number)(generate)
    lower_builtin(function, types.Number, _VectorType)(generate)


_define(operator.add, lambda builder, a, b: builder.fadd(a, b, flags=_FAST))
_define(operator.sub, lambda builder, a, b: builder.fsub(a, b, flags=_FAST))
_define(operator.mul, lambda builder, a, b: builder.fmul(a, b, flags=_FAST))
_define(operator.truediv, lambda builder, a, b: builder.fdiv(a, b))
_define(min, lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))
_define(max, lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))


def _pointer(context: Any, builder: Any, row: Any, row_type: Any, size: int) -> Any:
    data = context.make_array(row_type)(context, builder, row).data
    return builder.bitcast(data, ir.VectorType(_FLOAT, size).as_pointer())


@intrinsic  # type: ignore[untyped-decorator]
def load(typing_context: Any, row: Any, like: Any) -> Any:
    """Read a row of 32-bit floats. `like` is a vector as long, or a tuple a 128th as long."""
    size = like.size if isinstance(like, _VectorType) else 128 * len(like)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_pointer(context, builder, arguments[0], row, size), align=4)

    return _VectorType(size)(row, like), generate


@intrinsic  # type: ignore[untyped-decorator]
def store(typing_context: Any, row: Any, vector: Any) -> Any:
    """Write a vector to a row of 32-bit floats."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer = _pointer(context, builder, arguments[0], row, vector.size)
        builder.store(arguments[1], pointer, align=4)

    return types.none(row, vector), generate


@intrinsic  # type: ignore[untyped-decorator]
def total(typing_context: Any, vector: Any) -> Any:
    """Return the sum of a vector's elements."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = ir.FunctionType(_FLOAT, [_FLOAT, arguments[0].type])
        name = f"llvm.vector.reduce.fadd.v{vector.size}f32"
        function = cgutils.get_or_insert_function(builder.module, kind, name)
        return builder.call(function, [_FLOAT(0), arguments[0]], fastmath=_FAST)

    return types.float32(vector), generate


@intrinsic  # type: ignore[untyped-decorator]
def running_total(typing_context: Any, vector: Any) -> Any:
    """Return the sum of each element with all those before it."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        sums = arguments[0]
        zeros = ir.Constant(sums.type, None)
        distance = 1
        while distance < vector.size:
            indices = [vector.size + index - distance for index in range(vector.size)]
            sums = builder.fadd(sums, _shuffle(builder, zeros, sums, indices))
            distance *= 2
        return sums

    return vector(vector), generate


@intrinsic  # type: ignore[untyped-decorator]
def prefetch(typing_context: Any, row: Any, like: Any) -> Any:
    """Ask the processor to start fetching a row, which is as long as `like`, from memory."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        byte_pointer = ir.IntType(8).as_pointer()
        kind = ir.FunctionType(ir.VoidType(), [byte_pointer, _INDEX, _INDEX, _INDEX])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        start = builder.bitcast(_pointer(context, builder, arguments[0], row, 1), byte_pointer)
        for offset in range(0, 4 * like.size, _CACHE_LINE_BYTES):
            address = builder.gep(start, [_INDEX(offset)])
            builder.call(function, [address, _INDEX(0), _INDEX(3), _INDEX(1)])

    return types.none(row, like), generate
