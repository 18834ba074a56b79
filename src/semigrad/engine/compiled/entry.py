"""The way into compiled code."""

import contextlib
import gc
import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numba
from numba.core.compiler_lock import global_compiler_lock

from semigrad.digest import digest
from semigrad.engine.compiled import cache
from semigrad.engine.compiled.advice import explain
from semigrad.engine.compiled.functions import clone, link
from semigrad.engine.compiled.objects import type_of
from semigrad.engine.compiled.pipelines import OUTER, overloads_unbuilt

_entries: dict[str, Callable[[Any], Any] | tuple[str, bool]] = {}


class NotCompilable(Exception):
    """Some code cannot be compiled safely. It holds why, and whether dense vectors might help."""


@global_compiler_lock
def compile_call(
    function: Any, example: Any, careful: bool, others: Iterable[Any] = ()
) -> Callable[[Any], Any]:
    """Compile a function of one argument, for arguments like the example. It releases the GIL.

    Careful code checks its indices and divisors as Python does. It is for when any of the code is
    a user's: the library's own checks its input once, before it starts. The `others` must be like
    the example, since the compiled function does not check its argument.
    """
    kind = type_of(example, careful)
    if any(type_of(other, careful) != kind for other in others):
        raise NotCompilable("Each run's objects have grown in their own way", False)
    key = digest(function, kind.name, cache.toolchain())
    if key not in _entries:
        with uncollected():
            _entries[key] = cache.load(key) or fresh(function, kind, careful, key)
    if isinstance(entry := _entries[key], tuple):
        raise NotCompilable(*entry)
    return entry


def fresh(function: Any, kind: Any, careful: bool, key: str) -> Any:
    """Compile a function and store it, or return the arguments of `NotCompilable`."""
    copy = clone(function, key)
    link(copy, careful)
    dispatcher = numba.njit(**OUTER)(copy)
    quiet = warnings.catch_warnings(action="ignore", category=numba.NumbaWarning)
    try:
        with quiet, overloads_unbuilt():
            entry = dispatcher.compile((kind,))
    except Exception as error:  # unsupported code can raise nearly anything
        return explain(error)
    cache.store(key, dispatcher.overloads[(kind,)])
    return entry


@contextlib.contextmanager
def uncollected() -> Iterator[None]:
    """Pause the garbage collector, which Numba's many objects would keep busy for nothing."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
