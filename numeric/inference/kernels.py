"""Numba kernels for a batch of models of one size, each a row of `models` with the fixed columns first.

Long vectors are stored in tiles: entry [t, v, i] of a table is entry TILE t + i of vector v, and zeros pad the end.
"""

import math
from typing import Any

import numpy as np

from .._core.input import Array, Indices
from .._kernels.lanes import WIDTH, aligned_zeros, helper, kernel, larger, load, magnitude, splat, store, total

TILE = 4 * WIDTH
# Models, or tiles of rows, that are taken together so that their data stay in the cache.
_MODELS, _TILES = 64, 16


def tiled(vectors: Array) -> Array:
    """The table of the rows of a matrix. It starts on a cache line."""
    count, length = vectors.shape
    whole, rest = divmod(length, TILE)
    size = (whole + bool(rest)) * count * TILE
    spare = np.zeros(size + WIDTH)
    table = spare[-(spare.ctypes.data // 8) % WIDTH :][:size].reshape(-1, count, TILE)
    table[:whole] = vectors[:, : whole * TILE].reshape(count, whole, TILE).swapaxes(0, 1)
    table[whole:, :, :rest] = vectors[:, whole * TILE :]
    return table


@helper
def _combine(table: Array, base: int, vectors: Indices, first: int, weights: Array, start: int, terms: int) -> Any:
    """One tile of the sum over i < terms of weights[start + i] times the vector vectors[first + i]."""
    a = b = c = d = splat(0.0)
    for i in range(terms):
        weight, at = splat(weights[np.uint64(start + i)]), base + vectors[np.uint64(first + i)] * TILE
        a = a + weight * load(table, at)
        b = b + weight * load(table, at + WIDTH)
        c = c + weight * load(table, at + 2 * WIDTH)
        d = d + weight * load(table, at + 3 * WIDTH)
    return a, b, c, d


@helper
def _raise_maxima(
    table: Array, base: int, vectors: Indices, first: int, weights: Array, start: int, size: int, out: Array, at: int
) -> None:
    """Raise one tile of `out` to the magnitude of each of a model's `size` combinations."""
    a, b, c, d = load(out, at), load(out, at + WIDTH), load(out, at + 2 * WIDTH), load(out, at + 3 * WIDTH)
    for j in range(size):
        t = _combine(table, base, vectors, first, weights, start + j * size, size)
        a, b = larger(a, magnitude(t[0])), larger(b, magnitude(t[1]))
        c, d = larger(c, magnitude(t[2])), larger(d, magnitude(t[3]))
    store(out, at, a)
    store(out, at + WIDTH, b)
    store(out, at + 2 * WIDTH, c)
    store(out, at + 3 * WIDTH, d)


@helper
def _regress(gram: Array, column: int, models: Indices, m: int, basis: Array, size: int, slopes: Array) -> float:
    """Write the slopes of a column on the first `size` columns of model m, and return its squared residual."""
    residual = gram[column, column]
    for r in range(size):
        along = slopes[r] = 0.0
        for a in range(r + 1):
            along += basis[r, a] * gram[column, models[m, a]]
        for a in range(r + 1):
            slopes[a] += along * basis[r, a]
        residual -= along * along
    return residual


@kernel
def solve(gram: Array, back: Array, models: Indices, tolerance: float) -> tuple[Array, Array, Array, np.ndarray]:
    """What `sweep.Solver` returns, sharing the work of models that start with the same columns."""
    (count, size), fixed, response = models.shape, len(back), len(gram) - 1
    contrasts, squares, weights = np.empty((count, size, size)), np.empty((count, size)), np.ones((count, size + 1))
    # Row r of `basis` gives the r-th orthonormal vector from the columns, and inverse[r] is the inverse Gram matrix of
    # the first r columns. Successive models share most of both. Solving by `inverse` would lose twice the digits.
    basis, inverse, slopes = np.zeros((size, size)), np.zeros((size + 1, size, size)), np.empty(size)
    singular, sound = np.zeros(count, np.bool_), 0
    for m in range(count):
        shared = 0
        while shared < sound and models[m, shared] == models[m - 1, shared]:
            shared += 1
        sound = size
        for r in range(shared, size):
            residual, length = _regress(gram, models[m, r], models, m, basis, r, slopes), 1.0
            for a in range(r):
                length += slopes[a] * slopes[a]
            if not residual > tolerance * length:
                singular[m], sound = True, r
                break
            slopes[r], factor = -1.0, 1 / math.sqrt(residual)
            for a in range(r + 1):
                basis[r, a] = slopes[a] * factor
            for a in range(r + 1):
                for b in range(r + 1):
                    inverse[r + 1, a, b] = inverse[r, a, b] + basis[r, a] * basis[r, b]
        _regress(gram, response, models, m, basis, size, slopes)
        for j in range(size):
            weights[m, j], squares[m, j] = -slopes[j], inverse[size, j, j]
            for a in range(size):
                contrasts[m, j, a] = inverse[size, j, a]
        for j in range(fixed):
            squares[m, j] = 0.0
            for a in range(size):
                entry = 0.0
                for b in range(size):
                    entry += back[j, models[m, b]] * inverse[size, b, a]
                contrasts[m, j, a] = entry
                squares[m, j] += entry * back[j, models[m, a]]
    return contrasts, squares, weights, singular


@kernel
def sandwich(rows: Array, models: Indices, contrasts: Array, weights: Array) -> Array:
    """The HC0 variance of each coefficient. `models` ends with the response."""
    count, size = contrasts.shape[:2]
    variances = np.zeros((count, size))
    vectors, flat, residual, sums = models.ravel(), contrasts.ravel(), weights.ravel(), aligned_zeros(size * WIDTH)
    for start in range(0, len(rows), _TILES):
        for m in range(count):
            first = m * (size + 1)
            for tile in range(start, min(start + _TILES, len(rows))):
                base = tile * rows.shape[1] * TILE
                e = _combine(rows, base, vectors, first, residual, first, size + 1)
                for j in range(size):
                    u = _combine(rows, base, vectors, first, flat, (m * size + j) * size, size)
                    p, q, r, s = u[0] * e[0], u[1] * e[1], u[2] * e[2], u[3] * e[3]
                    store(sums, j * WIDTH, load(sums, j * WIDTH) + (p * p + q * q + r * r + s * s))
            for j in range(size):
                variances[m, j] += total(load(sums, j * WIDTH))
                store(sums, j * WIDTH, splat(0.0))
    return variances


@helper
def _list_pairs(models: Indices, start: int, stop: int, pairs: Indices) -> None:
    """Write, for each column of some models, where the table has its products with their columns and the response."""
    size = models.shape[1] - 1
    for m in range(start, stop):
        for a in range(size):
            for b in range(size + 1):
                i, j = max(models[m, a], models[m, b]), min(models[m, a], models[m, b])
                pairs[((m - start) * size + a) * (size + 1) + b] = i * (i + 1) // 2 + j


@helper
def _scores(
    moments: Array, tile: int, pairs: Indices, place: int, weights: Array, m: int, size: int, out: Array
) -> None:
    """Write one tile of the moments of each column of model m with its residual. Its pairs are at `place`."""
    base = tile * moments.shape[1] * TILE
    for a in range(size):
        score = _combine(moments, base, pairs, (place * size + a) * (size + 1), weights, m * (size + 1), size + 1)
        store(out, a * TILE, score[0])
        store(out, a * TILE + WIDTH, score[1])
        store(out, a * TILE + 2 * WIDTH, score[2])
        store(out, a * TILE + 3 * WIDTH, score[3])


@kernel
def moment_maxima(moments: Array, models: Indices, contrasts: Array, weights: Array) -> Array:
    """The largest |t| in each draw, from the perturbed moments: vector i (i + 1) / 2 + j is that of columns i >= j."""
    count, size = contrasts.shape[:2]
    out, scores, order = aligned_zeros(len(moments) * TILE), aligned_zeros(size * TILE), np.arange(size)
    flat, residual, pairs = contrasts.ravel(), weights.ravel(), np.empty(_MODELS * size * (size + 1), np.int64)
    for start in range(0, count, _MODELS):
        stop = min(start + _MODELS, count)
        _list_pairs(models, start, stop, pairs)
        for tile in range(len(moments)):
            for m in range(start, stop):
                _scores(moments, tile, pairs, m - start, residual, m, size, scores)
                _raise_maxima(scores, 0, order, 0, flat, m * size * size, size, out, tile * TILE)
    return out


@kernel
def cluster_sandwich(moments: Array, models: Indices, contrasts: Array, weights: Array) -> Array:
    """The CR0 variance of each coefficient, from each cluster's moments, laid out as for `moment_maxima`."""
    count, size = contrasts.shape[:2]
    variances, scores, order = np.zeros((count, size)), aligned_zeros(size * TILE), np.arange(size)
    flat, residual, pairs = contrasts.ravel(), weights.ravel(), np.empty(_MODELS * size * (size + 1), np.int64)
    for start in range(0, count, _MODELS):
        stop = min(start + _MODELS, count)
        _list_pairs(models, start, stop, pairs)
        for tile in range(len(moments)):
            for m in range(start, stop):
                _scores(moments, tile, pairs, m - start, residual, m, size, scores)
                for j in range(size):
                    p, q, r, s = _combine(scores, 0, order, 0, flat, (m * size + j) * size, size)
                    variances[m, j] += total(p * p + q * q + r * r + s * s)
    return variances


@kernel
def score_maxima(scores: Array, models: Indices, contrasts: Array) -> Array:
    """The largest |contrast| in each draw, from each column's inner product with the draw."""
    count, size = models.shape
    out, vectors, flat = aligned_zeros(len(scores) * TILE), models.ravel(), contrasts.ravel()
    for start in range(0, count, _MODELS):
        for tile in range(len(scores)):
            base = tile * scores.shape[1] * TILE
            for m in range(start, min(start + _MODELS, count)):
                _raise_maxima(scores, base, vectors, m * size, flat, m * size * size, size, out, tile * TILE)
    return out
