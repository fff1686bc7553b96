"""Least squares on every model of a branch: modified Gram-Schmidt down the tree of subsets.

A level is the number of columns in the current model. At each level, every later column and the response have a
record: their residual on the model (`height` entries) and then their coefficients on it (`depth` entries).
"""

import numpy as np

from .._input import Array, Indices
from .lanes import WIDTH, aligned_zeros, helper, kernel, load, padded, splat, store, total, with_lane


@helper
def _dot(records: Array, first: int, second: int, length: int) -> float:
    products = splat(0.0)
    for i in range(0, length, WIDTH):
        products = products + load(records, first + i) * load(records, second + i)
    return total(products)


@helper
def _adjust(records: Array, source: int, pivot: int, target: int, slope: float, height: int, level: int) -> None:
    """Write the record of a column once the pivot has joined the model."""
    slopes = splat(slope)
    for i in range(0, height + level + 1, WIDTH):
        lanes = load(records, source + i) - slopes * load(records, pivot + i)
        store(records, target + i, with_lane(lanes, height + level - i, slope))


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
) -> int:
    """Write the coefficients of a branch's models to `out`, one after another, and NaN for a singular model.

    `triangle` is the R of [X y] with its columns divided by `scale`. Unit u has the columns from starts[u] to
    starts[u + 1] - 1. Unless it is empty, `labels` gets the column of each coefficient, with the bits of each model's
    last one inverted. Returns the number of singular models.
    """
    p, rows, units = len(scale) - 1, min(len(triangle), len(scale) - 1), len(starts) - 1
    height, depth = padded(rows), padded(k)
    size = height + depth
    stride = (p + 1) * size
    records = aligned_zeros(k * stride)
    for j in range(p + 1):
        for i in range(min(j + 1, rows)):
            records[j * size + i] = triangle[i, j]
    factor, factors, path = scale[p] / scale, aligned_zeros(depth), np.empty(k, np.int64)
    spill = aligned_zeros(depth)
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
            square = _dot(records, pivot, pivot, height)
            # square / (1 + |coefficients|^2) is a Rayleigh quotient, so it exposes a near null vector of the model.
            sound = square > tolerance * (1.0 + _dot(records, pivot + height, pivot + height, level))
            inverse = 1.0 / square if sound else np.nan
            slope = _dot(records, pivot, response, height) * inverse
            if level + 1 < k and column + 1 < p:
                for j in range(column + 1, p):
                    source = base + j * size
                    along = _dot(records, pivot, source, height) * inverse
                    _adjust(records, source, pivot, source + stride, along, height, level)
                _adjust(records, response, pivot, response + stride, slope, height, level)
            chunk, path[level] = level & -WIDTH, column
            store(factors, chunk, with_lane(load(factors, chunk), level - chunk, factor[column]))
            if column + 1 == last and (given >= 0 or (given == -1 and with_prefix)):
                roomy = written + depth <= len(out)
                for i in range(0, level + 1, WIDTH):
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
                written += level + 1
                singular += not sound
            level += 1
        if given >= 0 and (level == k or unit == units):
            level = levels[top]
        else:
            top += 1
            if given < 0:
                unit = start if given == -1 else prefix[top - 1]
