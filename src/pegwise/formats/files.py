"""Reading text files, and writing them atomically."""

import os
import re
import stat
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from pegwise.core.cures import Cure
from pegwise.core.errors import FileError, LimitError, OptionError
from pegwise.core.quoting import quoted
from pegwise.formats.decoding import decode
from pegwise.platform.files import claim_draft, put_in_place, remove_if_abandoned
from pegwise.platform.paths import check_name, comparable_name, descriptor_of, real_path

PathLike = str | os.PathLike[str]

_NEVER_IN_A_PATH = re.compile(r"[\0\ud800-\udc7f\udd00-\udfff]")  # other surrogates stand for bytes


@contextmanager
def as_file_error(verb: str, path: PathLike) -> Iterator[None]:
    """Turn the system's complaint about a path into the package's own error."""
    name = name_of(path)
    try:
        check_name(path)
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        # Windows says of a folder only that permission is denied.
        is_folder = isinstance(error, IsADirectoryError | PermissionError) and os.path.isdir(path)  # noqa: PTH112
        cause = "it is a folder" if is_folder else (error.strerror or str(error)).lower()
        raise FileError(f"Cannot {verb} {name}: {cause}.") from error


def name_of(path: PathLike) -> str:
    """The path as a message shows it. Raises FileError if it is no path."""
    if not isinstance(path, str | os.PathLike) or _NEVER_IN_A_PATH.search(str(path)):
        raise FileError(f"{quoted(path)} is not the path of a file.")
    return quoted(os.fspath(path), width=200)


def read_stream(stream: BinaryIO, name: str, megabytes: int, *cures: Cure) -> str:
    """All of a stream, as text. Raises LimitError, with the cures, if it is too large."""
    data = stream.read(megabytes * 2**20 + 1)
    if len(data) > megabytes * 2**20:
        raise LimitError(f"{name} is larger than the limit of {megabytes} MB.", *cures)
    return decode(data, name)


def read_text(path: PathLike, megabytes: int, *cures: Cure) -> str:
    """All of a file, as text. Raises LimitError, with the cures, if it is too large."""
    with as_file_error("read", path), Path(path).open("rb") as stream:
        return read_stream(stream, name_of(path), megabytes, *cures)


def check_writable(path: PathLike) -> None:
    """Fail now if `writing` is going to, and leave nothing behind."""
    with as_file_error("write", path):
        if (descriptor := descriptor_of(path)) is not None:
            os.write(descriptor, b"")
        elif not _is_device(path):
            with _draft_of(path):
                pass


def write_text(path: PathLike, text: str) -> None:
    """Write the text in UTF-8, as `writing` does."""
    with writing(path) as stream:
        stream.write(text.encode())


@contextmanager
def writing(path: PathLike) -> Iterator[BinaryIO]:
    """Replace the file whole, or not at all. A device or an open stream is written as it stands."""
    stream: BinaryIO
    with as_file_error("write", path):
        if (descriptor := descriptor_of(path)) is not None:
            with open(descriptor, "wb", closefd=False) as stream:
                yield stream
        elif _is_device(path):
            with Path(path).open("wb") as stream:
                yield stream
        else:
            with _draft_of(path) as (draft, stream, target):
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
                if target.exists():
                    draft.chmod(stat.S_IMODE(target.stat().st_mode))
                put_in_place(stream, draft, target)


def check_distinct(
    outputs: Mapping[str, PathLike | None], inputs: Iterable[tuple[str, PathLike | int]] = ()
) -> None:
    """Refuse an output that is also an input or another output, under whatever name.

    Each file comes with what a message calls it. An input may be an open file's descriptor.
    """
    seen = {_identity(path): name for name, path in inputs}
    for name, path in outputs.items():
        if path is None:
            continue
        shown, identity = name_of(path), _identity(path)
        if identity and identity in seen:
            raise OptionError(f"{name} {shown} would overwrite {seen[identity]}. Give two files.")
        seen[identity] = name


def _identity(path: PathLike | int) -> object:
    """What all names of one file share. None for a terminal or the like, which holds nothing."""
    try:
        status = os.stat(path)  # noqa: PTH116  (Path takes no descriptor)
    except OSError:
        status = None
    if status and stat.S_ISCHR(status.st_mode):
        return None
    if status and status.st_ino:  # some drives number no file
        return status.st_dev, status.st_ino
    return None if isinstance(path, int) else comparable_name(path)


def _is_device(path: PathLike) -> bool:
    """Whether it is a terminal, a pipe or the like, which cannot be replaced."""
    try:
        mode = Path(path).stat().st_mode
    except (FileNotFoundError, NotADirectoryError):
        return False
    return stat.S_ISCHR(mode) or stat.S_ISFIFO(mode)


@contextmanager
def _draft_of(path: PathLike) -> Iterator[tuple[Path, BinaryIO, Path]]:
    """A new file to write, its stream, and the file that it is to replace."""
    target = real_path(path)
    if target.is_dir() or os.fspath(path).endswith((os.sep, "/")):
        raise IsADirectoryError(0, "it is a folder")
    if not target.parent.is_dir():
        raise FileNotFoundError(0, "its folder does not exist")
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(0, "it is read-only")
    _remove_abandoned_drafts(target.parent)
    while True:
        draft = target.with_name(f".pegwise-{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("xb") as stream:
                claim_draft(stream)
                if draft.exists():  # until it was claimed, another process could remove it
                    yield draft, stream, target
                    return
        finally:
            draft.unlink(missing_ok=True)


def _remove_abandoned_drafts(folder: Path) -> None:
    """Delete what killed processes were writing."""
    for draft in folder.glob(".pegwise-*.tmp"):
        with suppress(OSError):
            remove_if_abandoned(draft)
