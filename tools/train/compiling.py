"""How the trainer's functions are compiled, and how they share their tables cheaply."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit, types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    infer_getattr,
    intrinsic,
    lower_getattr_generic,
    models,
    overload,
    register_jitable,
    register_model,
)

from badugi_lessons.study.full_table import situations, table_state
from badugi_lessons.study.strategy import minimum, where

Function = TypeVar("Function", bound=Callable[..., object])

# Compiled code makes no array, so it need not count references, which would make the threads wait.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False}


def compiled(function: Function) -> Function:
    """Compile a function, so that several threads can run it at once."""
    return cast(Function, njit(**_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """Compile a function into each of its callers."""
    return cast(Function, njit(forceinline=True, **_OPTIONS)(function))


def pasted(function: Function) -> Function:
    """Paste a function into its caller before either is compiled, so that it can call it back."""
    return cast(Function, njit(inline="always", **_OPTIONS)(function))


@overload(where, strict=False)  # type: ignore[untyped-decorator]
def _where_for_one_deal(condition: Any, if_true: Any, if_false: Any) -> Any:
    return lambda condition, if_true, if_false: if_true if condition else if_false


@overload(minimum, strict=False)  # type: ignore[untyped-decorator]
def _minimum_for_one_deal(a: Any, b: Any) -> Any:
    return lambda a, b: min(a, b)


# The trainer plays by the package's own rules of the game.
for _function in (
    situations.situations,
    table_state.after_choice,
    table_state.can_fold,
    table_state.choice_count,
    table_state.draw_history,
    table_state.half_bets_to_call,
    table_state.is_over,
):
    register_jitable(forceinline=True)(_function)


class _ReferenceType(types.Type):  # type: ignore[misc]
    def __init__(self, target: Any) -> None:
        self.target = target
        super().__init__(f"Reference({target})")


@register_model(_ReferenceType)
class _ReferenceModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, reference_type: _ReferenceType) -> None:
        pointer = manager.lookup(reference_type.target).get_value_type().as_pointer()
        super().__init__(manager, reference_type, pointer)


@infer_getattr
class _ReferenceFields(AttributeTemplate):  # type: ignore[misc]
    key = _ReferenceType

    def generic_resolve(self, reference_type: _ReferenceType, name: str) -> Any:
        return reference_type.target[reference_type.target.fields.index(name)]


@lower_getattr_generic(_ReferenceType)  # type: ignore[untyped-decorator]
def _read_field(context: Any, builder: Any, reference_type: Any, pointer: Any, name: str) -> Any:
    index = reference_type.target.fields.index(name)
    return builder.load(cgutils.gep_inbounds(builder, pointer, 0, index))


@intrinsic  # type: ignore[untyped-decorator]
def by_reference(typing_context: Any, named_tuple: Any) -> Any:
    """Return a pointer that reads like a named tuple, until the calling function returns.

    Numba passes a tuple by copying every word of it. For the trainer's tables, that took more than
    half of its time.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.alloca_once_value(builder, arguments[0])

    return _ReferenceType(named_tuple)(named_tuple), generate
