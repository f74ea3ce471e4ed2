"""A search's finished pieces, in an SQLite file. docs/long-searches.md describes it."""

import errno
import json
import os
import zlib
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from pegwise.core.errors import CheckpointError
from pegwise.formats.files import PathLike, check_writable, explained, name_of
from pegwise.solving.objectives import Prices
from pegwise.solving.pieces import Fact, Line
from pegwise.solving.request import PackedTree

APPLICATION_ID = int.from_bytes(b"Pegw")
VERSION = 1

_SCHEMA = "CREATE TABLE entries (kind TEXT NOT NULL, body TEXT NOT NULL, crc INTEGER NOT NULL)"
# Closing a file drops all of a process's locks on it, so one in use here must not even be read.
_OPEN: set[Path] = set()
_LONGEST_PATH = 512  # bytes, in SQLite
_START_AFRESH = "It is left as it was. Give another path to start afresh."


class Checkpoint:
    """Any thread may keep something. Only the one that opened the file may flush."""

    def __init__(self, path: PathLike, question: Mapping[str, Any]) -> None:
        import sqlite3

        self._name, self._path = name_of(path), Path(os.path.realpath(path))
        check_writable(path)
        is_new = not self._path.exists()
        if not (is_new or self._path.is_file()):
            raise CheckpointError(f"The checkpoint {self._name} must be an ordinary file.")
        if self._path in _OPEN:
            raise self._in_use()
        if not is_new:
            self._require_own_header()
        self._entries: dict[str, list[Any]] = defaultdict(list)
        self._unwritten: deque[tuple[str, Any]] = deque()
        self._best: tuple[PackedTree, int] | None = None
        with self._explained():
            self._database = sqlite3.connect(self._path, timeout=0, isolation_level=None)
        try:
            with self._explained():
                self._open(json.loads(json.dumps(question)))
        except BaseException as error:
            self._database.close()
            is_busy = getattr(error.__cause__, "sqlite_errorname", "") == "SQLITE_BUSY"
            if is_new and not (is_busy and self._can_lock()):
                self._path.unlink(missing_ok=True)
            raise
        _OPEN.add(self._path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        try:
            if kind is not CheckpointError:
                self.flush()
        finally:
            self._database.close()
            _OPEN.discard(self._path)

    def facts(self, prices: Prices) -> dict[Line, list[Fact]]:
        facts: dict[Line, list[Fact]] = defaultdict(list)
        for position, known in self._under("facts", prices):
            facts[position] += [Fact(bytes.fromhex(guess), *rest) for guess, *rest in known]
        return facts

    def subtrees(self, prices: Prices) -> dict[Line, bytes]:
        return {position: bytes.fromhex(tree) for position, tree in self._under("subtree", prices)}

    def best(self) -> tuple[PackedTree, int] | None:
        """The best tree of a search with a time limit, and the breadth that it had finished."""
        for packed, histogram, breadth in self._entries.pop("best", ()):
            self._best = PackedTree(bytes.fromhex(packed), tuple(histogram)), breadth
        return self._best

    def keep_facts(self, prices: Prices, position: Line, facts: list[Fact]) -> None:
        self._unwritten.append(("facts", [prices.as_list(), position, facts]))

    def keep_subtree(self, prices: Prices, position: Line, packed: bytes) -> None:
        self._unwritten.append(("subtree", [prices.as_list(), position, packed]))

    def keep_best(self, tree: PackedTree, breadth: int) -> None:
        if self._best != (tree, breadth):
            self._best = tree, breadth
            self._unwritten.append(("best", [*tree, breadth]))

    def flush(self) -> None:
        """Write all that was kept, or none of it."""
        if count := len(self._unwritten):
            with self._explained(), self._database:
                self._database.execute("BEGIN")
                for at in range(count):
                    self._insert(*self._unwritten[at])
            for _ in range(count):
                self._unwritten.popleft()

    def _under(self, kind: str, prices: Prices) -> Iterator[tuple[Line, Any]]:
        wanted = prices.as_list()
        for own, turns, value in self._entries[kind]:
            if own == wanted:
                yield tuple((bytes.fromhex(guess), b, w) for guess, b, w in turns), value

    def _insert(self, kind: str, value: object) -> None:
        if kind == "best":
            self._database.execute("DELETE FROM entries WHERE kind = 'best'")
        body = json.dumps(value, default=bytes.hex, separators=(",", ":"))
        self._database.execute(
            "INSERT INTO entries VALUES (?, ?, ?)", (kind, body, _crc(kind, body))
        )

    def _require_own_header(self) -> None:
        """SQLite tidies up any database that it opens, so look before it does."""
        with explained("read", self._path), self._path.open("rb") as stream:
            header = stream.read(72)
        was_cut_short = os.path.lexists(f"{self._path}-journal") and not header.strip(b"\0")
        if header and int.from_bytes(header[68:]) != APPLICATION_ID and not was_cut_short:
            raise self._damaged()

    def _open(self, question: dict[str, Any]) -> None:
        ask = self._database.execute
        # The lock then lasts until the file is closed or the process dies.
        ask("PRAGMA locking_mode = EXCLUSIVE")
        with self._database:
            ask("BEGIN EXCLUSIVE")
            if not self._path.stat().st_size:
                ask(f"PRAGMA application_id = {APPLICATION_ID}")
                ask(f"PRAGMA user_version = {VERSION}")
                ask(_SCHEMA)
                self._insert("question", question)
                return
            self._read()
            self._database.rollback()
        [own] = self._entries["question"]
        if other := [key for key in question if own.get(key) != question[key]]:
            raise CheckpointError(
                f"The checkpoint {self._name} is for another search, with other values of: "
                f"{', '.join(other).replace('_', '-')}.\n{_START_AFRESH}"
            )

    def _read(self) -> None:
        ask = self._database.execute
        if (version := ask("PRAGMA user_version").fetchone()[0]) != VERSION:
            raise CheckpointError(
                f"The checkpoint {self._name} has format version {version}, and this Pegwise reads "
                f"version {VERSION}.\n{_START_AFRESH}"
            )
        if ask("PRAGMA integrity_check").fetchone() != ("ok",):
            raise self._damaged()
        # SQLite does not notice a changed digit, which would void the proof.
        for kind, body, crc in ask("SELECT kind, body, crc FROM entries ORDER BY rowid"):
            if _crc(kind, body) != crc:
                raise self._damaged()
            self._entries[kind].append(json.loads(body))
        if len(self._entries["question"]) != 1:
            raise self._damaged()

    def _in_use(self) -> CheckpointError:
        return CheckpointError(f"The checkpoint {self._name} is in use by another search.")

    def _damaged(self) -> CheckpointError:
        return CheckpointError(
            f"{self._name} is damaged, or is no Pegwise checkpoint.\n{_START_AFRESH}"
        )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        import sqlite3

        try:
            yield
        except (sqlite3.Error, UnicodeError) as error:
            cause = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").split("_")[0]
            raise self._error_for(cause, str(error)) from error

    def _error_for(self, cause: str, message: str) -> CheckpointError:
        """SQLite gives one code for several causes."""
        cannot = f"Cannot write the checkpoint {self._name}"
        if cause in ("BUSY", "IOERR") and not self._can_lock():
            return CheckpointError(f"{cannot}: its file system has no locks. Use a local disk.")
        if cause == "BUSY":
            return self._in_use()
        if cause == "CANTOPEN" and self._is_path_too_long():
            return CheckpointError(f"{cannot}: its path is too long for SQLite. Use a shorter one.")
        if cause in ("FULL", "IOERR", "READONLY", "CANTOPEN", "PERM"):
            question = " Is the disk full?" * (cause in ("FULL", "IOERR"))
            return CheckpointError(
                f"{cannot}: {message}.{question}\n"
                "What it held is safe, and the same command goes on from there."
            )
        return self._damaged()

    def _can_lock(self) -> bool:
        """Tried on a file beside it: closing the checkpoint itself would drop its lock."""
        import fcntl
        import tempfile

        try:
            with tempfile.TemporaryFile(dir=self._path.parent) as scratch:
                fcntl.lockf(scratch, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            return error.errno not in (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP)
        return True

    def _is_path_too_long(self) -> bool:
        journal = os.fsencode(f"{self._path}-journal")
        longest_name = os.pathconf(self._path.parent, "PC_NAME_MAX")
        return len(journal) > _LONGEST_PATH or len(journal.rpartition(b"/")[2]) > longest_name


def _crc(kind: object, body: object) -> int:
    return zlib.crc32(f"{kind}:{body}".encode())
