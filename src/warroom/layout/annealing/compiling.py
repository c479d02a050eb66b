"""Compiling this package's functions with Numba, and keeping the result on disk if possible."""

import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache

_Function = TypeVar("_Function", bound=Callable[..., Any])

# A disk may be full or unreadable, and a crash may leave a file empty or cut short.
_CACHE_ERRORS = (OSError, EOFError, pickle.UnpicklingError)

_SOURCE = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_SOURCE_DIGEST = hashlib.sha256(_SOURCE).hexdigest()[:12]


class _OptionalCache(FunctionCache):  # type: ignore[misc]
    """Numba's cache of compiled code, except that a full disk or a damaged file is not an error."""

    def load_overload(self, signature: object, context: object) -> object:
        with suppress(*_CACHE_ERRORS):
            return super().load_overload(signature, context)
        # This replaces a damaged index, which would keep the new code from being saved.
        with suppress(OSError):
            self.flush()
        return None

    def save_overload(self, signature: object, code: object) -> None:
        with suppress(*_CACHE_ERRORS):
            super().save_overload(signature, code)


def compiled(function: _Function) -> _Function:
    """A decorator that compiles a function when it is first called, and caches it on disk.

    The function may use only the functions and constants of this package.
    """
    # Numba notices a change only in a function's own file. It names the cached files after the
    # function, so this makes it notice a change anywhere in the package.
    function.__qualname__ += f"_{_SOURCE_DIGEST}"
    # Nothing here allocates memory, so Numba's reference counting (NRT) would only slow it down.
    dispatcher = numba.njit(_nrt=False)(function)
    # This is what `cache=True` does. It raises RuntimeError if no folder for the cache is writable,
    # and then the function is compiled on every run.
    with suppress(RuntimeError):
        dispatcher._cache = _OptionalCache(function)
    return cast(_Function, dispatcher)


def inlined(function: _Function) -> _Function:
    """A decorator for a helper that is compiled into its callers. Python must not call it.

    This saves the cost of passing a Workspace, and the time to compile a wrapper for Python.
    """
    inline = numba.njit(
        _nrt=False, forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True
    )
    return cast(_Function, inline(function))
