import signal

import pytest

from derivations.audit import processes


@pytest.fixture(scope="session", autouse=True)
def forked_children():
    """Children must inherit what a test patches, even once another test has imported a library that has threads."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(processes, "has_threads", lambda: False)
        yield


@pytest.fixture(scope="session", autouse=True)
def ctrl_c():
    """A shell that starts the tests in the background has them ignore Ctrl-C, which some of them send."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)
