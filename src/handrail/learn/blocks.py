"""Eight words of a bitset as one value in a kernel.

Numba vectorises long loops only, and counting visits a few scattered words at a time. LLVM fits
these operations to whatever registers the processor has. On large tables the structure search is
about twice as fast as with one word at a time.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from handrail.engine.passes import LINE, line_aligned
from handrail.model.arrays import Ints

WORDS = 8
_WORD = ir.IntType(64)
_VECTOR = ir.VectorType(_WORD, WORDS)
_operation: Callable[[Any], Any] = intrinsic  # kernels call it without its first argument


class _BlockType(types.Type):
    pass


_BLOCK = _BlockType("Block")
register_model(_BlockType)(partial(models.PrimitiveModel, be_type=_VECTOR))


def empty_bitsets(count: int, blocks: int) -> Ints:
    """(count, words) of zeros, with each block in a cache line of its own."""
    words = count * blocks * WORDS
    return line_aligned(np.zeros(words + LINE, np.int64))[:words].reshape(count, blocks * WORDS)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    assert signature.args[0].layout == "C"
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    row_start = builder.mul(arguments[1], builder.extract_value(array.shape, 1))
    word = builder.add(row_start, builder.mul(arguments[2], _WORD(WORDS)))
    return builder.bitcast(builder.gep(array.data, [word]), _VECTOR.as_pointer())


def _call(builder: Any, name: str, result: Any, block: Any) -> Any:
    kind = ir.FunctionType(result, [_VECTOR])
    function = builder.module.declare_intrinsic(f"llvm.{name}.v{WORDS}i64", fnty=kind)
    return builder.call(function, [block])


@_operation
def load(typing: Any, bitsets: Any, row: Any, position: Any) -> Any:
    """A block of one row of a C-ordered array."""

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=8)

    return _BLOCK(bitsets, types.int64, types.int64), lower


@_operation
def store(typing: Any, bitsets: Any, row: Any, position: Any, block: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[3], _address(context, builder, signature, arguments), align=8)

    return types.void(bitsets, types.int64, types.int64, _BLOCK), lower


@_operation
def zeros(typing: Any) -> Any:
    return _BLOCK(), lambda context, builder, signature, arguments: _VECTOR(None)


@_operation
def both(typing: Any, one: Any, other: Any) -> Any:
    return _BLOCK(_BLOCK, _BLOCK), lambda context, builder, _, arguments: builder.and_(*arguments)


@_operation
def is_occupied(typing: Any, block: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.icmp_unsigned(
            "!=", _call(builder, "vector.reduce.or", _WORD, *arguments), _WORD(0)
        )

    return types.boolean(_BLOCK), lower


@_operation
def add_ones(typing: Any, sums: Any, block: Any, shifts: Any) -> Any:
    """Word by word, sums + (the number of ones in block << shifts)."""

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        sums, block, shifts = arguments
        return builder.add(sums, builder.shl(_call(builder, "ctpop", _VECTOR, block), shifts))

    return _BLOCK(_BLOCK, _BLOCK, _BLOCK), lower


@_operation
def summed(typing: Any, block: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _call(builder, "vector.reduce.add", _WORD, *arguments)

    return types.int64(_BLOCK), lower
