"""Compiled loops, with the solver's innermost. Importing numba takes a good part of a second, so only batches do."""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from scipy import sparse

from lexfield.arrays import Floats


def add_product(matrix: sparse.csr_array, columns: Floats, added: Floats, out: Floats) -> None:
    """Set `out` to `matrix @ columns + added`, row by row, so that it may be a part of `columns`."""
    parts = frozen(matrix.indptr, np.int32), frozen(matrix.indices, np.int32), frozen(matrix.data, np.float64)
    _rows(*parts, columns, added, out)


def frozen(array: Any, dtype: Any) -> Any:
    """Give arrays from memory the type of those mapped from disk, so that the loop is compiled only once."""
    view = np.asarray(array, dtype=dtype).view()
    view.flags.writeable = False
    return view


def _loop(starts: Any, sources: Any, weights: Any, columns: Any, added: Any, out: Any) -> None:
    width = columns.shape[1]
    total = np.empty(width, dtype=np.float32)
    for row in range(len(starts) - 1):
        for walk in range(width):
            total[walk] = added[row, walk]
        entry, end = starts[row], starts[row + 1]
        # Four entries at a time, since storing the total costs more than the arithmetic does.
        while entry + 4 <= end:
            a, b = columns[sources[entry]], columns[sources[entry + 1]]
            c, d = columns[sources[entry + 2]], columns[sources[entry + 3]]
            to_a, to_b = np.float32(weights[entry]), np.float32(weights[entry + 1])
            to_c, to_d = np.float32(weights[entry + 2]), np.float32(weights[entry + 3])
            for walk in range(width):
                total[walk] += (to_a * a[walk] + to_b * b[walk]) + (to_c * c[walk] + to_d * d[walk])
            entry += 4
        for rest in range(entry, end):
            a, to_a = columns[sources[rest]], np.float32(weights[rest])
            for walk in range(width):
                total[walk] += to_a * a[walk]
        for walk in range(width):
            out[row, walk] = total[walk]


def compiled(loop: Callable[..., None]) -> Callable[..., None]:
    """Compile a loop, and keep it on disk for the next run."""
    try:
        function = numba.njit(nogil=True, cache=True)(loop)
    except RuntimeError:  # There is nowhere to keep the compiled loop, which costs only time.
        function = numba.njit(nogil=True)(loop)

    def run(*arguments: Any) -> None:
        try:
            function(*arguments)
        except OSError:
            # numba compiled the loop, and failed to write it to its cache before running it. It is still in memory.
            function(*arguments)

    return run


_rows = compiled(_loop)
