"""File locks, and the life of a draft: a new file that is to take another's place."""

import errno
import sys
import time
from pathlib import Path
from typing import BinaryIO

if sys.platform == "win32":
    # An open file can be neither deleted nor renamed. So a draft needs no lock while it is written,
    # but must be closed to be put in place, and for that moment only its age protects it.
    _SECONDS_TO_ABANDONED = 60
    _SECONDS_TO_REPLACE = 2

    def has_locks(folder: Path) -> bool:
        """Whether files in this folder can be locked."""
        return True

    def claim_draft(stream: BinaryIO) -> None:
        """Keep `remove_if_abandoned` from the stream's file, for as long as it is open."""

    def remove_if_abandoned(draft: Path) -> None:
        """Delete the draft, unless a living process has a claim on it. It may raise OSError."""
        if time.time() - draft.stat().st_mtime > _SECONDS_TO_ABANDONED:
            draft.unlink()

    def put_in_place(stream: BinaryIO, draft: Path, target: Path) -> None:
        """Replace the target with the draft, in one step. The stream may be closed for it."""
        stream.close()
        deadline = time.monotonic() + _SECONDS_TO_REPLACE
        while True:
            try:
                draft.replace(target)
                return
            except PermissionError as error:  # a virus scanner holds a new file for a moment
                if time.monotonic() > deadline:
                    raise PermissionError(error.errno, "another program has it open") from error
                time.sleep(0.05)

else:

    def has_locks(folder: Path) -> bool:
        """Whether files in this folder can be locked.

        It is tried on a new file, since closing one that is in use would drop its lock.
        """
        import fcntl
        import tempfile

        try:
            with tempfile.TemporaryFile(dir=folder) as scratch:
                fcntl.lockf(scratch, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            return error.errno not in (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP)
        return True

    def claim_draft(stream: BinaryIO) -> None:
        """Keep `remove_if_abandoned` from the stream's file, for as long as it is open."""
        _lock(stream, wait=True)

    def remove_if_abandoned(draft: Path) -> None:
        """Delete the draft, unless a living process has a claim on it. It may raise OSError."""
        with draft.open("r+b") as stream:
            if _lock(stream, wait=False):
                draft.unlink()

    def put_in_place(stream: BinaryIO, draft: Path, target: Path) -> None:
        """Replace the target with the draft, in one step. The stream may be closed for it."""
        draft.replace(target)

    def _lock(stream: BinaryIO, *, wait: bool) -> bool:
        """Whether the stream now has its file's lock, which ends with the stream or the process."""
        import fcntl

        try:
            fcntl.flock(stream, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            return False
        return True
