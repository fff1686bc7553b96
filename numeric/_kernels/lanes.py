"""Eight floats as one Numba value.

The kernels' loops run over a few dozen entries, too few for the compiler's own vectoriser. So their rows are padded to
a multiple of `WIDTH`, and they work on whole lanes. LLVM maps these to whatever vector registers the machine has.
Indices are into the flat storage of a C-contiguous array and are not checked.

Numba's cache notices a change to a kernel's own file only: after editing this one, delete `__pycache__` here.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import intrinsic, lower_builtin, models, overload, register_model

WIDTH = 8
_VECTOR = ir.VectorType(ir.DoubleType(), WIDTH)
_INT = ir.IntType(32)


def kernel(function: Callable[..., Any]) -> Any:
    """Compile on first call, release the GIL, and cache on disk if there is a writable place."""
    try:
        return njit(cache=True, nogil=True, error_model="numpy")(function)
    except RuntimeError:
        return njit(nogil=True, error_model="numpy")(function)


_INLINED: dict[str, Any] = {"forceinline": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
helper: Any = njit(error_model="numpy", **_INLINED)


class _Lanes(types.Type):
    def __init__(self) -> None:
        super().__init__("Lanes")


_LANES = _Lanes()


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


def _operation(result: Any, *arguments: Any) -> Callable[[Callable[..., Any]], Any]:
    """Make a function that emits LLVM instructions callable from kernels; an array arrives as a pointer to its data."""

    def define(emit: Callable[..., Any]) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            operands = [
                context.make_array(kind)(context, builder, value).data if isinstance(kind, types.Array) else value
                for kind, value in zip(signature.args, values, strict=True)
            ]
            return emit(builder, *operands) or context.get_dummy_value()

        def typed(*given: Any) -> Any:
            kinds = [
                actual if wanted is types.Array else wanted for wanted, actual in zip(arguments, given, strict=True)
            ]
            return result(*kinds), generate

        by_arity = (lambda _, a: typed(a), lambda _, a, b: typed(a, b), lambda _, a, b, c: typed(a, b, c))
        return intrinsic(by_arity[len(arguments) - 1])

    return define


def _address(builder: Any, data: Any, index: Any) -> Any:
    return builder.bitcast(builder.gep(data, [index]), _VECTOR.as_pointer())


def _shuffle(builder: Any, lanes: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(lanes, lanes, ir.Constant(ir.VectorType(_INT, WIDTH), order))


def _fold(builder: Any, lanes: Any, combine: Callable[[Any, Any], Any]) -> Any:
    for step in (4, 2, 1):
        lanes = combine(lanes, _shuffle(builder, lanes, [lane ^ step for lane in range(WIDTH)]))
    return builder.extract_element(lanes, _INT(0))


def _pick(builder: Any, relation: str, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_ordered(relation, a, b), a, b)


def _call(builder: Any, name: str, *lanes: Any) -> Any:
    signature = ir.FunctionType(_VECTOR, [_VECTOR] * len(lanes))
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name}.v{WIDTH}f64"), lanes)


def _store(builder: Any, data: Any, index: Any, lanes: Any) -> None:
    builder.store(lanes, _address(builder, data, index), align=8)


def _splat(builder: Any, number: Any) -> Any:
    return _shuffle(builder, builder.insert_element(ir.Constant(_VECTOR, None), number, _INT(0)), [0] * WIDTH)


def _with_lane(builder: Any, lanes: Any, lane: Any, number: Any) -> Any:
    numbers = ir.Constant(_VECTOR, [float(i) for i in range(WIDTH)])
    chosen = builder.fcmp_ordered("==", numbers, _splat(builder, builder.sitofp(lane, ir.DoubleType())))
    return builder.select(chosen, _splat(builder, number), lanes)


load = _operation(_LANES, types.Array, types.intp)(lambda b, data, i: b.load(_address(b, data, i), align=8))
store = _operation(types.void, types.Array, types.intp, _LANES)(_store)
splat = _operation(_LANES, types.float64)(_splat)
# Replaces one lane; a lane number outside 0..WIDTH-1 replaces none.
with_lane = _operation(_LANES, _LANES, types.intp, types.float64)(_with_lane)
magnitude = _operation(_LANES, _LANES)(lambda b, x: _call(b, "fabs", x))
root = _operation(_LANES, _LANES)(lambda b, x: _call(b, "sqrt", x))
power = _operation(_LANES, _LANES, _LANES)(lambda b, x, y: _call(b, "pow", x, y))
larger = _operation(_LANES, _LANES, _LANES)(lambda b, x, y: _pick(b, ">", x, y))
smaller = _operation(_LANES, _LANES, _LANES)(lambda b, x, y: _pick(b, "<", x, y))
total = _operation(types.float64, _LANES)(lambda b, x: _fold(b, x, b.fadd))
largest = _operation(types.float64, _LANES)(lambda b, x: _fold(b, x, lambda u, v: _pick(b, ">", u, v)))


def _arithmetic(symbol: Any, instruction: str) -> None:
    apply = _operation(_LANES, _LANES, _LANES)(lambda b, x, y: getattr(b, instruction)(x, y, flags=("contract",)))
    overload(symbol)(lambda x, y: (lambda x, y: apply(x, y)) if x == y == _LANES else None)


_arithmetic(operator.add, "fadd")
_arithmetic(operator.sub, "fsub")
_arithmetic(operator.mul, "fmul")
_arithmetic(operator.truediv, "fdiv")


class _Steps(types.SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__("Steps", types.intp)


@register_model(_Steps)
class _StepsModel(models.StructModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        members = [("cursor", types.EphemeralPointer(types.intp)), ("stop", types.intp), ("step", types.intp)]
        super().__init__(manager, kind, members)


def _start_steps(builder: Any, start: Any, stop: Any, step: Any) -> Any:
    return cgutils.pack_struct(builder, [cgutils.alloca_once_value(builder, start), stop, step])


@lower_builtin("iternext", _Steps)
@iternext_impl(RefType.UNTRACKED)
def _next_step(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    cursor, stop, step = cgutils.unpack_tuple(builder, arguments[0], 3)
    index = builder.load(cursor)
    result.set_valid(builder.icmp_signed("<", index, stop))
    result.yield_(index)
    # An empty instruction hides the sum from the compiler, which then cannot count the turns.
    hidden = builder.asm(ir.FunctionType(index.type, [index.type]), "", "=r,0", [builder.add(index, step)], False)
    builder.store(hidden, cursor)


# `range(start, stop, step)` for a loop of a few turns, which unrolling would only slow down.
steps = _operation(_Steps(), types.intp, types.intp, types.intp)(_start_steps)


@helper
def padded(length: int) -> int:
    """The next multiple of `WIDTH`."""
    return (length + WIDTH - 1) & -WIDTH


@helper
def aligned_zeros(length: int) -> Any:
    """A flat array of zeros that starts on a cache line, so that no lanes straddle two."""
    spare = np.zeros(length + WIDTH)
    skip = -np.int64(spare.ctypes.data // 8) % WIDTH
    return spare[skip : skip + length]
