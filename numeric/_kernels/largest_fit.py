"""The largest norm of beta_M(Sigma, Gamma) over the models of a branch, by elimination down the tree of subsets.

A node holds, for every later column, its Schur pivot, its right-hand side and its coefficients on the node's model.
These are rows over the columns, so all models with one more column are judged together, a lane each.
"""

import numpy as np

from .._core.input import Array, Indices
from .lanes import (
    WIDTH,
    aligned_zeros,
    helper,
    kernel,
    larger,
    largest,
    load,
    magnitude,
    power,
    splat,
    steps,
    store,
    total,
)

# Elimination without pivoting is trusted while no pivot is nearly zero, and none has grown, as only an indefinite
# matrix can make it.
LEAST_PIVOT, LARGEST_PIVOT = 1e-13, 1e4
PIVOTS, RIGHT, COUPLINGS, SLOPES = 0, 1, 2, 3


@helper
def _accumulate(sums: Array, lanes: Array, r: float) -> Array:
    if r == 2:
        return sums + lanes * lanes
    if r == 1:
        return sums + magnitude(lanes)
    if r == np.inf:
        return larger(sums, magnitude(lanes))
    return sums + power(magnitude(lanes), splat(r))


@helper
def _judge(
    nodes: Array, base: int, pitch: int, j: int, level: int, coef: Array, weights: Array, path: Indices, r: float
) -> tuple[Array, Array]:
    """For the node's model plus each column from j on: the r-th power of the norm, and the doubt (< 0 if none)."""
    pivots = load(nodes, base + PIVOTS * pitch + j)
    slopes = load(nodes, base + RIGHT * pitch + j) / pivots
    sums, length = _accumulate(splat(0.0), slopes * load(weights, j), r), splat(1.0)
    for i in steps(0, level, 1):
        along = load(nodes, base + (SLOPES + i) * pitch + j)
        entries = splat(coef[np.uint64(level * len(path) + i)]) - slopes * along
        sums = _accumulate(sums, entries * splat(weights[np.uint64(path[np.uint64(i)])]), r)
        length = length + along * along
    size = magnitude(pivots)
    return sums, larger(splat(LEAST_PIVOT) * length - size, size - splat(LARGEST_PIVOT))


@helper
def _descend(
    nodes: Array, matrix: Array, stride: int, p: int, level: int, coef: Array, path: Indices, work: Array
) -> None:
    """Make the node below, whose model also has the column path[level]."""
    pitch, k, column, base = matrix.shape[1], len(path), path[level], level * stride
    inverse = 1 / nodes[np.uint64(base + PIVOTS * pitch + column)]
    slope = nodes[np.uint64(base + RIGHT * pitch + column)] * inverse
    for i in steps(0, level, 1):
        along = nodes[np.uint64(base + (SLOPES + i) * pitch + column)]
        coef[np.uint64((level + 1) * k + i)] = coef[np.uint64(level * k + i)] - slope * along
    coef[np.uint64((level + 1) * k + level)] = slope
    work[np.uint64(level)] = inverse
    for j in steps(column + 1, p, WIDTH):
        couplings = load(matrix, column * pitch + j)
        for i in steps(0, level, 1):
            row = i * stride + COUPLINGS * pitch
            couplings = couplings - splat(nodes[np.uint64(row + column)] * work[np.uint64(i)]) * load(nodes, row + j)
        store(nodes, base + COUPLINGS * pitch + j, couplings)
        along, at = couplings * splat(inverse), base + j
        store(nodes, at + stride + PIVOTS * pitch, load(nodes, at + PIVOTS * pitch) - along * couplings)
        store(nodes, at + stride + RIGHT * pitch, load(nodes, at + RIGHT * pitch) - splat(slope) * couplings)
        for row in steps(SLOPES * pitch, (SLOPES + level) * pitch, pitch):
            own = splat(nodes[np.uint64(base + row + column)])
            store(nodes, at + stride + row, load(nodes, at + row) - along * own)
        store(nodes, at + stride + (SLOPES + level) * pitch, along)


@kernel
def largest_fit(
    matrix: Array, vector: Array, weights: Array, r: float, prefix: Indices, start: int, stop: int, best: Indices
) -> tuple[int, bool]:
    """Find the model of a branch whose coefficients, times `weights`, have the largest r-norm, and put it in `best`.

    Returns its size and True; or stops at a model whose elimination is not to be trusted, and returns its size and
    False. The models next to the path to the branch are judged as well. `matrix` is near unit diagonal, and its rows
    and `weights` are padded with `WIDTH` zeros.
    """
    p, pitch, k = len(matrix), matrix.shape[1], len(best)
    stride = (SLOPES + k) * pitch
    nodes, coef, work, seen = aligned_zeros(k * stride), np.zeros(k * k), np.zeros(k), np.zeros(2 * WIDTH)
    for level in range(k):
        for j in range(pitch):
            nodes[level * stride + PIVOTS * pitch + j] = matrix[j, j] if j < p else 1.0
    for j in range(p):
        nodes[RIGHT * pitch + j] = vector[j]
    path, level, record, size = np.zeros(k, np.int64), 0, -1.0, 0
    while True:
        first = path[level - 1] + 1 if level else 0
        for j in steps(first, p, WIDTH):
            sums, doubt = _judge(nodes, level * stride, pitch, j, level, coef, weights, path, r)
            if largest(larger(sums - splat(record), doubt)) < 0 and total(sums) < np.inf:
                continue
            store(seen, 0, sums)
            store(seen, WIDTH, doubt)
            for lane in range(min(WIDTH, p - j)):
                trusted = seen[WIDTH + lane] < 0 and seen[lane] < np.inf
                if seen[lane] > record or not trusted:
                    for i in steps(0, level, 1):
                        best[i] = path[i]
                    best[level], record, size = j + lane, seen[lane], level + 1
                    if not trusted:
                        return size, False
        given = level - len(prefix)
        path[level] = prefix[level] if given < 0 else start if given == 0 else first
        while level == k - 1 or path[level] >= (min(stop, p - 1) if level == len(prefix) else p - 1):
            if level <= len(prefix):
                return size, True
            level -= 1
            path[level] += 1
        _descend(nodes, matrix, stride, p, level, coef, path, work)
        level += 1
