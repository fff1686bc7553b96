"""Public data with published values, which lie beside the project and are not part of it."""

from pathlib import Path

import pytest

REFERENCE = Path(__file__).resolve().parents[3] / "shared" / "reference"


@pytest.fixture
def reference():
    if not REFERENCE.is_dir():
        pytest.skip("the public reference data are not in ../shared/reference")
    return REFERENCE
