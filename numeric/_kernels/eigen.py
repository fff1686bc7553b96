"""Branch and bound for the largest eigenvalue of any k x k principal block of a symmetric matrix A.

That eigenvalue is below t exactly when every block of tI - A is positive definite. A node of the search has chosen
some rows, and holds the Schur complement of the rows still open, scaled to unit diagonal (stored as zero). If r more
rows make a block that is not positive definite, then by Gershgorin's theorem one of them has r - 1 correlations whose
sizes sum to at least 1. So only such rows are branched on, and each is dropped from the node when its branch is done.
"""

import numpy as np

from .._core.input import Array, Indices
from .lanes import (
    WIDTH,
    helper,
    kernel,
    larger,
    largest,
    load,
    magnitude,
    padded,
    root,
    smaller,
    splat,
    steps,
    store,
    with_lane,
)

CERTIFIED, PAUSED, VIOLATED = 0, 1, 2


@helper
def _score(cells: Array, base: int, pitch: int, m: int, terms: int, scores: Array, at: int, work: Array) -> float:
    """For each row, the sum of its `terms` largest correlations. Returns the largest correlation of all."""
    width = padded(m)
    for i in steps(0, terms * width, WIDTH):
        store(work, i, splat(0.0))
    for j in range(0, m - 1, 2):
        for i in steps(0, width, WIDTH):
            one = magnitude(load(cells, base + j * pitch + i))
            two = magnitude(load(cells, base + (j + 1) * pitch + i))
            for slot in steps(i, terms * width, width):
                kept = load(work, slot)
                kept, one = larger(kept, one), smaller(kept, one)
                kept, two = larger(kept, two), smaller(kept, two)
                store(work, slot, kept)
    peak = splat(0.0)
    for i in steps(0, width, WIDTH):
        one = magnitude(load(cells, base + (m - 1) * pitch + i)) if m % 2 else splat(0.0)
        peak = larger(peak, larger(one, load(work, i)))
        sums = splat(0.0)
        for slot in steps(i, terms * width, width):
            kept = load(work, slot)
            sums, one = sums + larger(kept, one), smaller(kept, one)
        store(scores, at + i, sums)
    return largest(peak)


@helper
def _row_score(cells: Array, row: int, m: int, terms: int, work: Array) -> float:
    """The sum of the `terms` largest correlations of one row."""
    for i in steps(0, m, WIDTH):
        store(work, i, magnitude(load(cells, row + i)))
    result = 0.0
    for _ in range(terms):
        peak, where = _peak(work, 0, m)
        result += peak
        work[where] = 0.0
    return result


@helper
def _peak(values: Array, at: int, m: int) -> tuple[float, int]:
    """The largest of m values, whose padding is not larger, and its place."""
    lanes = load(values, at)
    for i in steps(WIDTH, m, WIDTH):
        lanes = larger(lanes, load(values, at + i))
    peak, where = largest(lanes), 0
    while where < m - 1 and values[np.uint64(at + where)] != peak:
        where += 1
    return peak, where


@helper
def _definite(cells: Array, base: int, pitch: int, m: int, work: Array) -> bool:
    """Whether the whole of a node is positive definite, by a Cholesky factorisation that stops at the first failure."""
    for j in range(m):
        for i in steps(j & -WIDTH, m, WIDTH):
            lanes = with_lane(load(cells, base + j * pitch + i), j - i, 1.0)
            for earlier in steps(0, j * pitch, pitch):
                lanes = lanes - splat(work[np.uint64(earlier + j)]) * load(work, earlier + i)
            store(work, j * pitch + i, lanes)
        if not work[j * pitch + j] > 0:
            return False
        scale = splat(1 / np.sqrt(work[j * pitch + j]))
        for i in steps(j & -WIDTH, m, WIDTH):
            store(work, j * pitch + i, scale * load(work, j * pitch + i))
    return True


@helper
def _drop(cells: Array, base: int, pitch: int, m: int, row: int) -> None:
    """Remove a row and its column from a node of m rows, by moving the last into its place."""
    last = m - 1
    for i in steps(0, m, WIDTH):
        store(cells, base + row * pitch + i, load(cells, base + last * pitch + i))
    for j in steps(base, base + last * pitch, pitch):
        cells[np.uint64(j + row)] = cells[np.uint64(j + last)]
        cells[np.uint64(j + last)] = 0.0


@helper
def _condition(cells: Array, base: int, target: int, pitch: int, m: int, pivot: Array, work: Array) -> None:
    """Write the scaled Schur complement of a node on a row whose correlations are in `pivot`."""
    for i in steps(0, m, WIDTH):
        lanes = load(pivot, i)
        store(work, i, splat(1.0) / root((splat(1.0) - lanes) * (splat(1.0) + lanes)))
    for j in range(m):
        along, scale = splat(pivot[np.uint64(j)]), splat(work[np.uint64(j)])
        for i in steps(0, m, WIDTH):
            lanes = (load(cells, base + j * pitch + i) - along * load(pivot, i)) * load(work, i) * scale
            store(cells, target + j * pitch + i, lanes)
        cells[np.uint64(target + j * pitch + j)] = 0.0


@kernel
def search(
    cells: Array, scores: Array, work: Array, rows: Indices, counts: Indices, path: Indices, level: int, quota: int
) -> tuple[int, int]:
    """Continue the search for about `quota` operations. Returns the outcome and the level to continue from.

    The node at a level has counts[level] rows, which are the rows[level] of A. A level of -1 starts at the root, which
    the caller has put in `cells`. After a violation, path[:level + 2] is a block that is not positive definite.
    """
    k, pitch = len(path), padded(rows.shape[1])
    stride = rows.shape[1] * pitch
    pivot = work[len(work) - pitch :]
    fresh, level = level < 0, max(level, 0)
    while True:
        m, terms, base, at = counts[level], k - level - 1, level * stride, level * pitch
        if fresh:
            quota -= m * m * (terms + 1) + 200
            if _score(cells, base, pitch, m, terms, scores, at, work) >= 1:
                for j in range(m):
                    for i in range(m):
                        if abs(cells[base + j * pitch + i]) >= 1:
                            path[level], path[level + 1] = rows[level, j], rows[level, i]
                            return VIOLATED, level
        elif quota < 0:
            return PAUSED, level
        score, row = 0.0, 0
        while m > 1:
            # Stored scores date from before the latest drops, so they are upper bounds.
            stale, row = _peak(scores, at, m)
            score = stale if fresh or stale < 1 else _row_score(cells, base + row * pitch, m, terms, work)
            scores[at + row] = score
            if stale < 1 or score >= max(1.0, stale * (1 - 1e-12)):
                break
        if score >= 1 and (level == 0 or m <= 3 * terms or (fresh and terms > 3)):
            quota -= m * m * m // 6
            if _definite(cells, base, pitch, m, work):
                score = 0.0
        if score < 1:
            if level == 0:
                return CERTIFIED, 0
            level, fresh = level - 1, False
            continue
        path[level], m = rows[level, row], m - 1
        for i in steps(0, m + 1, WIDTH):
            lanes = with_lane(load(cells, base + row * pitch + i), row - i, cells[base + row * pitch + m])
            store(pivot, i, with_lane(lanes, m - i, 0.0))
        _drop(cells, base, pitch, m + 1, row)
        rows[level, row], rows[level, m] = rows[level, m], rows[level, row]
        scores[at + row] = scores[at + m]
        scores[at + m] = 0.0
        counts[level], fresh = m, terms > 1
        if fresh:
            _condition(cells, base, base + stride, pitch, m, pivot, work)
            level += 1
            counts[level] = m
            for j in range(m):
                rows[level, j] = rows[level - 1, j]


@helper
def _ritz(first: float, second: float, coupling: float) -> float:
    """The top eigenvalue of a 2 x 2 matrix."""
    half = (first - second) / 2
    return (first + second) / 2 + np.sqrt(half * half + coupling * coupling)


@kernel
def climb(matrix: Array, model: Indices, size: int) -> float:
    """Grow the first `size` entries of `model` to fill it, then swap columns while the top eigenvalue rises.

    A move is judged in the plane of the entering column and the rest of the eigenvector. Returns the eigenvalue.
    """
    p, k = len(matrix), len(model)
    value, swaps = 0.0, 0
    while True:
        block, inside, image = np.empty((size, size)), np.zeros(p, np.bool_), np.zeros(p)
        for a in range(size):
            inside[model[a]] = True
            for b in range(size):
                block[a, b] = matrix[model[a], model[b]]
        values, vectors = np.linalg.eigh(block)
        value = values[size - 1]
        for a in range(size):
            for j in range(p):
                image[j] += vectors[a, size - 1] * matrix[model[a], j]
        best, entering, place = (-np.inf if size < k else value + 1e-12 * abs(value)), -1, size
        for a in range(1 if size < k else k):
            weight, leaving = (0.0 if size < k else vectors[a, size - 1]), model[a]
            rest = 1 - weight * weight
            if rest < 1e-3:
                continue
            quotient = (value * (rest - weight * weight) + weight * weight * matrix[leaving, leaving]) / rest
            scale = 1 / np.sqrt(rest)
            for j in range(p):
                estimate = _ritz(quotient, matrix[j, j], (image[j] - weight * matrix[leaving, j]) * scale)
                if estimate > best and not inside[j]:
                    best, entering, place = estimate, j, (size if size < k else a)
        if entering < 0 or swaps == 4 * k:
            return value
        model[place] = entering
        size, swaps = (size + 1, swaps) if size < k else (size, swaps + 1)
