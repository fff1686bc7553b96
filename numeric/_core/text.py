"""Plain-text tables."""

from collections.abc import Mapping, Sequence


def table(labels: Sequence[str], columns: Mapping[str, Sequence[str]]) -> str:
    """A heading line, and then a line for each label: labels to the left, and columns aligned to the right."""
    cells = [[text.ljust(max(map(len, labels))) for text in ("", *labels)]]
    for heading, values in columns.items():
        texts = [heading, *values]
        cells.append([text.rjust(max(map(len, texts))) for text in texts])
    return "\n".join(map("  ".join, zip(*cells, strict=True)))
