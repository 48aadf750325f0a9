"""The leading left singular vectors of a sparse matrix, by block Lanczos."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
from scipy import linalg, sparse

from lexfield.arrays import Floats
from lexfield.jobs import one_thread

BLOCK = 32
TOLERANCE = 1e-3
"""The largest residual allowed, relative to the smallest eigenvalue kept."""
ROUGH_TOLERANCE = 0.05
"""This takes half the time, and moves a word's position by about a tenth of what another sample of texts would."""


def truncated_svd(
    matrix: sparse.csr_array, rank: int, seed: int, tolerance: float = TOLERANCE
) -> tuple[Floats, Floats]:
    """Return U and S, largest first, with each vector's sign fixed so that every run agrees.

    With a gamma of 0 the last vectors matter as much as the first. Randomised SVD leaves those unconverged, and
    ARPACK, which takes one vector at a time, is several times slower.
    """
    # One BLAS thread adds in one order on every run. The sparse products are shared out by rows instead.
    with one_thread():
        values, vectors = _lanczos(matrix.astype(np.float32), rank, seed, tolerance) or _dense(matrix, rank)
    values, vectors = values[::-1], vectors[:, ::-1]
    signs = np.sign(vectors[np.abs(vectors).argmax(axis=0), np.arange(rank)])
    return (vectors * signs).astype(np.float32), np.sqrt(np.maximum(values, 0))


def _dense(matrix: sparse.csr_array, rank: int) -> tuple[Floats, Floats]:
    full = matrix.toarray()
    values, vectors = linalg.eigh(full @ full.T, driver="evd")
    return values[-rank:], vectors[:, -rank:]


def _lanczos(matrix: sparse.csr_array, rank: int, seed: int, tolerance: float) -> tuple[Floats, Floats] | None:
    """Return the top eigenpairs of A At, or None if the search grows to the size of the matrix."""
    size = matrix.shape[0]
    planned = (9 * rank // 2 // BLOCK + 2) * BLOCK
    factors = [_halves(sparse.csr_array(matrix.T)), _halves(matrix)]
    random = np.random.default_rng(seed)
    basis, projected = np.empty((0, size), dtype=np.float32), np.empty((0, 0), dtype=np.float32)
    block = _orthonormal(random.standard_normal((size, BLOCK), dtype=np.float32))[0]
    with ThreadPoolExecutor(2) as pool:
        while planned + BLOCK < size:
            done = len(basis)
            basis = np.concatenate([basis, np.empty((planned - done, size), dtype=np.float32)])
            projected = np.pad(projected, (0, planned - done))
            for end in range(done + BLOCK, planned + 1, BLOCK):
                basis[end - BLOCK : end] = block.T
                for halves in factors:
                    block = np.concatenate(list(pool.map(sparse.csr_array.dot, halves, [block, block])))
                recent = slice(max(0, end - 2 * BLOCK), end)
                projected[recent, end - BLOCK : end] = weights = basis[recent] @ block
                block, link = _orthonormal(block - basis[recent].T @ weights)
                # Rounding brings old directions back. Where the block had almost vanished, it takes a second pass.
                for _ in range(1 if np.abs(np.diag(link)).min() > 1e-4 * np.abs(weights).max() else 3):
                    block = _orthonormal(block - basis[:end].T @ (basis[:end] @ block))[0]
            values, vectors = linalg.eigh(projected, lower=False, driver="evd")
            residuals = np.linalg.norm(link @ vectors[-BLOCK:, -rank:], axis=0)
            if residuals.max() <= max(tolerance * values[-rank], 1e-6 * values[-1]):
                return values[-rank:], basis.T @ vectors[:, -rank:]
            planned += (rank // 2 // BLOCK + 2) * BLOCK
    return None


def _halves(matrix: sparse.csr_array) -> list[sparse.csr_array]:
    middle = np.searchsorted(matrix.indptr, matrix.nnz // 2)
    return [matrix[:middle], matrix[middle:]]


def _orthonormal(block: Floats) -> tuple[Floats, Floats]:
    columns, triangle = linalg.qr(block, mode="economic", check_finite=False)
    return np.ascontiguousarray(columns), triangle
