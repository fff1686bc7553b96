"""A file is replaced whole or not at all, and nothing is written into an installed package."""

import os
import stat

import pytest

from derivations.audit import files
from derivations.audit.errors import UnusableInput
from derivations.audit.store import Store

posix = pytest.mark.skipif(os.name != "posix", reason="it needs modes, links and limits")


@posix
def test_a_full_disk_leaves_the_old_file(tmp_path):
    import resource

    path, before = tmp_path / "report.html", resource.getrlimit(resource.RLIMIT_FSIZE)
    path.write_text("old")
    with pytest.raises(UnusableInput, match=r"cannot write .*report\.html: File too large; the file is as it was"):
        resource.setrlimit(resource.RLIMIT_FSIZE, (10, before[1]))
        try:
            files.write(path, "new" * 100)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


@posix
def test_modes_and_links_are_kept(tmp_path):
    real, link, new, plain = (tmp_path / name for name in ("real", "link", "new", "plain"))
    real.touch()
    real.chmod(0o640)
    link.symlink_to("real")
    files.write(link, "β ≤ 1\n")
    assert link.is_symlink() and real.read_bytes() == "β ≤ 1\n".encode()
    assert stat.S_IMODE(real.stat().st_mode) == 0o640
    files.write(new, b"")
    plain.touch()
    assert new.stat().st_mode == plain.stat().st_mode


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with open(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        files.write(tmp_path / "pipe", "text")
        assert reader.read() == b"text"


@pytest.mark.parametrize("content", [b"", b"{", b"[]", b"\xff", b'{"format": 1}', b'{"format": 1, "witnesses": [3]}'])
def test_a_damaged_stored_file_is_named(tmp_path, content):
    store = Store(tmp_path)
    store.path("eq-1").write_bytes(content)
    with pytest.raises(UnusableInput, match=r"eq-1\.json cannot be read .* delete it and use --store"):
        store.read("eq-1")


@pytest.mark.parametrize("argv", [["map"], ["map", "--store"], ["audit", "eq-1b", "--store"]], ids=" ".join)
def test_an_installed_copy_is_left_alone(argv, command, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "ROOT", tmp_path)
    monkeypatch.chdir(tmp_path)
    done = command(*argv)
    assert done.status == 2 and "run it in a clone" in done.err
    assert list(tmp_path.iterdir()) == []
