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

config: Any = numba.config


def _cache_folder() -> Path:
    # numba watches only the file of the function that it caches, not those of its callees.
    here = Path(__file__).parent
    digest = hashlib.sha256(f"{here} {sys.version} {numba.__version__}".encode())
    for source in sorted(here.glob("*.py")):
        digest.update(source.read_bytes())
    return Path(config.CACHE_DIR or user_cache_path("treeviz")) / digest.hexdigest()[:16]


CACHE_FOLDER = _cache_folder()


def is_compiled() -> bool:
    """Whether the grower is already on disk, so that the next fit starts at once."""
    return any(CACHE_FOLDER.glob("*/growth.grow-*.nbi"))


def kernel(function: Function, **options: Any) -> Function:
    """Compile a function that Python calls. It frees the GIL, so threads can run it at once."""
    others_folder, config.CACHE_DIR = config.CACHE_DIR, str(CACHE_FOLDER)
    options |= {"no_cfunc_wrapper": True}  # one entry point less to compile
    compiled = numba.njit(cache=True, nogil=True, error_model="numpy", **options)
    try:
        return cast(Function, compiled(function))
    finally:
        config.CACHE_DIR = others_folder


def lean_kernel(function: Function) -> Function:
    """A kernel that allocates nothing, and so need not count references to its arrays."""
    return kernel(function, _nrt=False)


def step(function: Function) -> Function:
    """Compile a function that kernels call. It is lean too."""
    return cast(Function, register_jitable(_nrt=False, error_model="numpy")(function))


def inlined(function: Function) -> Function:
    """A step that runs so often that the call itself would show in a profile."""
    compiled = register_jitable(_nrt=False, error_model="numpy", forceinline=True)
    return cast(Function, compiled(function))


def folded(function: Function) -> Function:
    """A step with one caller, compiled as a part of it.

    numba optimises a function again for each caller above it, so this shortens the first start.
    """
    return cast(Function, numba.njit(inline="always")(function))


def read_only(numbers: ArrayLike) -> NDArray[np.float64]:
    """Floats in the one form that kernels take: each other form would be compiled again."""
    view = np.require(numbers, np.float64, ["C", "A"]).view(np.ndarray)
    view.flags.writeable = False
    return view
