"""How the engine's loops become machine code.

Set NUMBA_DISABLE_JIT=1 to run them as plain Python and step through them in a debugger.
"""

import hashlib
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import register_jitable
from numpy.typing import ArrayLike, NDArray
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])


def _cache_folder() -> Path:
    # numba watches only the file of the function that it caches, not those of its callees.
    here = Path(__file__).parent
    digest = hashlib.sha256(f"{here} {sys.version} {numba.__version__}".encode())
    for source in sorted(here.glob("*.py")):
        digest.update(source.read_bytes())
    return Path(numba.config.CACHE_DIR or user_cache_path("treeviz")) / digest.hexdigest()[:16]


CACHE_FOLDER = _cache_folder()


def is_compiled() -> bool:
    """Whether the grower is already on disk, so that the next fit starts at once."""
    return any(CACHE_FOLDER.glob("*/growth.grow-*.nbi"))


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It frees the GIL, so threads can run it at once."""
    others_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(CACHE_FOLDER)
    compiled = numba.njit(cache=True, nogil=True, error_model="numpy", no_cfunc_wrapper=True)
    try:
        return cast(Function, compiled(function))
    finally:
        numba.config.CACHE_DIR = others_folder


def step(function: Function) -> Function:
    """Compile a function that kernels call. It cannot allocate, so it counts no references."""
    return cast(Function, register_jitable(_nrt=False, error_model="numpy")(function))


def inlined(function: Function) -> Function:
    """A step that runs so often that the call itself would show in a profile."""
    compiled = register_jitable(_nrt=False, error_model="numpy", forceinline=True)
    return cast(Function, compiled(function))


def read_only(numbers: ArrayLike) -> NDArray[np.float64]:
    """Floats in the one form that kernels take: each other form would be compiled again."""
    view = np.require(numbers, np.float64, "CA").view(np.ndarray)
    view.flags.writeable = False
    return view
