"""A hint to the processor, so that a kernel keeps its pace on networks that outgrow the cache."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

_BYTE_POINTER, _INT = ir.IntType(8).as_pointer(), ir.IntType(32)
_FOR_READING, _KEEP_CLOSE, _DATA = _INT(0), _INT(3), _INT(1)


@intrinsic  # type: ignore[untyped-decorator]
def _prefetch(typing: Any, array: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        view = context.make_array(array)(context, builder, arguments[0])
        offset = builder.mul(arguments[1], builder.extract_value(view.strides, 0))
        address = builder.gep(builder.bitcast(view.data, _BYTE_POINTER), [offset])
        kind = ir.FunctionType(ir.VoidType(), [_BYTE_POINTER, _INT, _INT, _INT])
        hint = builder.module.declare_intrinsic("llvm.prefetch", [_BYTE_POINTER], kind)
        builder.call(hint, [address, _FOR_READING, _KEEP_CLOSE, _DATA])

    return types.void(array, types.intp), emit


# In a kernel, `prefetch(array, row)` starts to load that row. One out of range does no harm.
prefetch: Any = _prefetch
