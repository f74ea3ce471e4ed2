import errno
import os

import pytest
from systems import makes_links, uses_dev

from pegwise import FileError, LimitError
from pegwise.formats.files import check_writable, read_text, write_text


def test_a_failed_write_keeps_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "tree"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match="no space"):
        write_text(path, "new")
    assert [(p, p.read_text()) for p in tmp_path.iterdir()] == [(path, "old")]


@makes_links
def test_links_and_permissions_survive(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    write_text(link, "new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )


def test_checking_leaves_nothing(tmp_path):
    check_writable(tmp_path / "tree")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "cause"), [("", "folder"), ("no/tree", "does not exist"), ("n" * 300, "too long")]
)
def test_bad_targets(name, cause, tmp_path):
    with pytest.raises(FileError, match=cause):
        check_writable(tmp_path / name)


def test_reading(tmp_path):
    path = tmp_path / "file"
    path.write_bytes("éB 1 0\r".encode("cp1252"))
    assert read_text(path, 1) == "éB 1 0\n"
    path.write_bytes(b"PK\3\4\0\0\0\xff")
    with pytest.raises(FileError, match="not a text file"):
        read_text(path, 1)
    path.write_bytes(b" " * (2**20 + 1))
    with pytest.raises(LimitError, match="1 MB"):
        read_text(path, 1)


@uses_dev
def test_an_open_stream_is_written_where_it_stands(tmp_path):
    log = tmp_path / "log"
    log.write_text("old ")
    with log.open("a") as stream:
        (tmp_path / "link").symlink_to(f"/dev/fd/{stream.fileno()}")
        check_writable(tmp_path / "link")
        write_text(tmp_path / "link", "new")
    assert log.read_text() == "old new"
    with log.open() as stream, pytest.raises(FileError):
        check_writable(f"/dev/fd/{stream.fileno()}")
