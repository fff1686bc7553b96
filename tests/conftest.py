import pytest

from derivations.audit import processes


@pytest.fixture(scope="session", autouse=True)
def forked_children():
    """Children must inherit what a test patches, even once another test has imported a library that has threads."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(processes, "has_threads", lambda: False)
        yield
