"""Least squares on every model of a branch: modified Gram-Schmidt down the tree of subsets.

A level is the number of columns in the current model. At each level, every later column and the response have a
record: their residual on the model (`height` entries, of which column j uses the first j + 1) and then their
coefficients on it (`depth` entries). The square of each residual, and its product with the response's, are kept apart.
"""

import math

import numpy as np

from .._core.input import Array, Indices
from .lanes import WIDTH, aligned_zeros, helper, kernel, load, padded, splat, steps, store, total, with_lane

# A leaf needs no residual if its column keeps this share of its square, since subtracting then loses two bits at most.
KEPT_SHARE = 0.25
# A loss below this share of its parent's is summed from the residual, since subtracting would lose its digits.
CLOSE_FIT = 1e-3


@helper
def _dot(records: Array, first: int, second: int, length: int) -> float:
    products = splat(0.0)
    for i in steps(0, length, WIDTH):
        products = products + load(records, first + i) * load(records, second + i)
    return total(products)


@helper
def _subtract(records: Array, source: int, pivot: int, target: int, slope: float, length: int) -> None:
    for i in steps(0, length, WIDTH):
        store(records, target + i, load(records, source + i) - splat(slope) * load(records, pivot + i))


@helper
def _extend(records: Array, source: int, pivot: int, target: int, slope: float, level: int) -> None:
    """Write the coefficients of a column once the pivot has joined the model."""
    for i in steps(0, level + 1, WIDTH):
        lanes = load(records, source + i) - splat(slope) * load(records, pivot + i)
        store(records, target + i, with_lane(lanes, level - i, slope))


@kernel
def small_triangle(design: Array, response: Array, intercept: bool) -> tuple[Array, Array]:
    """`design.triangle` by modified Gram-Schmidt, for data so small that calling LAPACK is most of the work."""
    (n, p), first, height = design.shape, int(intercept), padded(len(design))
    width = first + p + 1
    columns, factor = aligned_zeros(width * height), np.zeros((width, width))
    scale, lengths = np.empty(width), np.empty(width)
    for j in range(width):
        at, top = j * height, 0.0
        for i in range(n):
            value = 1.0 if j < first else response[i] if j == width - 1 else design[i, j - first]
            columns[np.uint64(at + i)], top = value, max(top, abs(value))
        scale[j] = math.ldexp(0.5, math.frexp(top)[1])
        for i in steps(0, n, WIDTH):
            store(columns, at + i, load(columns, at + i) / splat(scale[j]))
        norm = math.ldexp(0.5, math.frexp(math.sqrt(_dot(columns, at, at, n)))[1])
        for earlier in range(j):
            if lengths[earlier] > 1e-100:
                product = _dot(columns, earlier * height, at, n) / lengths[earlier]
                factor[earlier, j] = product / norm
                _subtract(columns, at, earlier * height, at, product / lengths[earlier], n)
        lengths[j] = math.sqrt(_dot(columns, at, at, n))
        factor[j, j], scale[j] = lengths[j] / norm, scale[j] * norm
    return factor, scale


@kernel
def column_sums(design: Array, vectors: Array) -> tuple[Array, Array]:
    """The squares of the columns, and their products with each row of `vectors`, in one pass over the design."""
    n, p = design.shape
    squares, products = np.zeros(p), np.zeros((len(vectors), p))
    for i in range(0, n - 1, 2):
        upper, lower = design[i], design[i + 1]
        for v in range(len(vectors)):
            sums, a, b = products[v], vectors[v, i], vectors[v, i + 1]
            for j in range(p):
                sums[j] += a * upper[j] + b * lower[j]
        for j in range(p):
            squares[j] += upper[j] * upper[j] + lower[j] * lower[j]
    for j in range(p * (n % 2)):
        squares[j] += design[n - 1, j] ** 2
        for v in range(len(vectors)):
            products[v, j] += vectors[v, n - 1] * design[n - 1, j]
    return squares, products


@kernel
def fit_branch(
    triangle: Array,
    scale: Array,
    starts: Indices,
    k: int,
    prefix: Indices,
    start: int,
    stop: int,
    with_prefix: bool,
    tolerance: float,
    out: Array,
    labels: Indices,
    losses: Array,
) -> int:
    """Write the coefficients of a branch's models to `out`, one after another, and NaN for a singular model.

    `triangle` is the R of [X y] with its columns divided by `scale`. Unit u has the columns from starts[u] to
    starts[u + 1] - 1. Unless it is empty, `labels` gets the column of each coefficient, with the bits of each model's
    last one inverted, and `losses` gets each model's scaled sum of squared residuals within the first p rows of the
    triangle. Returns the number of singular models.
    """
    p, rows, units = len(scale) - 1, min(len(triangle), len(scale) - 1), len(starts) - 1
    height, depth = padded(rows), padded(k)
    size = height + depth
    stride = (p + 1) * size
    records = aligned_zeros(k * stride)
    for j in range(p + 1):
        for i in range(min(j + 1, rows)):
            records[j * size + i] = triangle[i, j]
    squares, products = np.empty((k, p)), np.empty((k, p))
    for j in range(p):
        squares[0, j] = _dot(records, j * size, j * size, min(j + 1, rows))
        products[0, j] = _dot(records, j * size, p * size, min(j + 1, rows))
    factor, factors, path = scale[p] / scale, aligned_zeros(depth), np.empty(k, np.int64)
    spill, residual, fitted = aligned_zeros(depth), aligned_zeros(height), 0
    scored, unexplained = len(losses) > 0, np.full(k, _dot(records, p * size, p * size, rows))
    # For each unit on the path: the unit after it, and the level before it. The forced columns count as unit -1.
    following, levels = np.empty(k + 2, np.int64), np.empty(k + 2, np.int64)
    top, level, unit, written, singular = 0, 0, -1, 0, 0
    while True:
        given = top - 1 - len(prefix)
        end = 0 if top == 0 else prefix[top - 1] + 1 if given < 0 else stop if given == 0 else units
        if unit >= end or level == k:
            if given <= 0:
                return singular
            top -= 1
            unit, level = following[top], levels[top]
            continue
        first, last = (starts[unit] if top else 0), starts[unit + 1]
        unit += 1
        if level + last - first > k:
            continue
        following[top], levels[top] = unit, level
        for column in range(first, last):
            base = level * stride
            pivot, response = base + column * size, base + p * size
            square, product = squares[level, column], products[level, column]
            # square / (1 + |coefficients|^2) is a Rayleigh quotient, so it exposes a near null vector of the model.
            sound = square > tolerance * (1.0 + _dot(records, pivot + height, pivot + height, level))
            inverse = 1.0 / square if sound else np.nan
            slope = product * inverse
            if level + 1 < k and column + 1 < p:
                _subtract(records, response, pivot, response + stride, slope, rows)
                _extend(records, response + height, pivot + height, response + stride + height, slope, level)
                if scored:
                    unexplained[level + 1] = _dot(records, response + stride, response + stride, rows)
                for j in range(column + 1, p):
                    source, length = base + j * size, min(j + 1, rows)
                    coupling, target = _dot(records, pivot, source, min(column + 1, rows)), source + stride
                    along = coupling * inverse
                    _extend(records, source + height, pivot + height, target + height, along, level)
                    left, right = squares[level, j] - along * coupling, products[level, j] - along * product
                    close = scored and right * right > (1 - 2 * CLOSE_FIT) * left * unexplained[level + 1]
                    if (level + 2 < k and column + 2 < p) or close or not left > KEPT_SHARE * squares[level, j]:
                        _subtract(records, source, pivot, target, along, length)
                        left = _dot(records, target, target, length)
                        right = _dot(records, target, response + stride, length)
                    squares[level + 1, j], products[level + 1, j] = left, right
            chunk, path[level] = level & -WIDTH, column
            store(factors, chunk, with_lane(load(factors, chunk), level - chunk, factor[column]))
            if column + 1 == last and (given >= 0 or (given == -1 and with_prefix)):
                roomy = written + depth <= len(out)
                for i in steps(0, level + 1, WIDTH):
                    lanes = load(records, response + height + i) - splat(slope) * load(records, pivot + height + i)
                    lanes = with_lane(lanes, level - i, slope) * load(factors, i)
                    if roomy:
                        store(out, written + i, lanes)
                    else:
                        store(spill, i, lanes)
                if not roomy:
                    for i in range(level + 1):
                        out[written + i] = spill[i]
                if len(labels):
                    for i in range(level):
                        labels[written + i] = path[i]
                    labels[written + level] = ~column
                if scored:
                    losses[fitted] = unexplained[level] - slope * product
                    if losses[fitted] < CLOSE_FIT * unexplained[level]:
                        for i in steps(0, rows, WIDTH):
                            store(residual, i, load(records, response + i) - splat(slope) * load(records, pivot + i))
                        losses[fitted] = _dot(residual, 0, 0, rows)
                    fitted += 1
                written += level + 1
                singular += not sound
            level += 1
        if given >= 0 and (level == k or unit == units):
            level = levels[top]
        else:
            top += 1
            if given < 0:
                unit = start if given == -1 else prefix[top - 1]


@kernel
def by_size(values: Array, labels: Indices, order: Indices, k: int) -> tuple[Array, Indices, Indices]:
    """Sort the output of `fit_branch` by model size. Returns coefficients, columns, and where each size ends."""
    cursors, first = np.zeros(k + 2, np.int64), 0
    for i in range(len(labels)):
        if labels[i] < 0:
            cursors[i + 2 - first] += i + 1 - first
            first = i + 1
    for size in range(1, k + 1):
        cursors[size] += cursors[size - 1]
    coef, columns, first = np.empty(len(values)), np.empty(len(labels), np.int64), 0
    for i in range(len(labels)):
        if labels[i] < 0:
            size = i + 1 - first
            for j in range(first, i + 1):
                at, label = np.uint64(cursors[size] + j - first), labels[np.uint64(j)]
                coef[at], columns[at] = values[np.uint64(j)], order[np.uint64(max(label, ~label))]
            cursors[size] += size
            first = i + 1
    return coef, columns, cursors
