"""A search's finished pieces, in an SQLite file. docs/formats.md describes it."""

import base64
import json
import os
import zlib
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from pegwise.core.errors import CheckpointError
from pegwise.engine.exact_solver import JOURNAL_VERSION
from pegwise.engine.packed_trees import PackedTree
from pegwise.engine.prices import Prices
from pegwise.formats.files import PathLike, as_file_error, check_writable, name_of
from pegwise.formats.rules_json import LATEST_VERSION, WITHOUT_MISSES, stored_rules, stored_version
from pegwise.platform.files import has_locks
from pegwise.platform.paths import longest_name, real_path
from pegwise.position import Position
from pegwise.solving.pieces import Fact, Line

APPLICATION_ID = int.from_bytes(b"Pegw")

_SCHEMA = "CREATE TABLE entries (kind TEXT NOT NULL, body TEXT NOT NULL, crc INTEGER NOT NULL)"
# Closing a file drops all of a process's locks on it, so one in use here must not even be read.
_OPEN: set[Path] = set()
_LONGEST_PATH = 512  # bytes, in SQLite
_START_AFRESH = "It is left as it was. Give another path to start afresh."


class Checkpoint:
    """An open checkpoint: what it held, and what is kept for the next flush.

    Any thread may keep something. Only the one that opened the file may flush.
    """

    most_memo_entries = 2**19

    def __init__(self, path: PathLike, question: Mapping[str, Any], version: int) -> None:
        import sqlite3

        self._name, self._path = name_of(path), real_path(path)
        check_writable(path)
        is_new = not self._path.exists()
        if not (is_new or self._path.is_file()):
            raise CheckpointError(f"The checkpoint {self._name} must be an ordinary file.")
        if self._path in _OPEN:
            raise self._in_use()
        if not is_new:
            self._require_own_header()
        # Version 3 asks about fewer secrets than a file of version 2 with the same question. Its
        # entries have kinds of their own, so that either work is kept and neither is mistaken.
        self._prefix = "3:" if version == WITHOUT_MISSES else ""
        self._entries: dict[str, list[Any]] = defaultdict(list)
        self._unwritten: deque[tuple[str, Any, bool]] = deque()
        self._best: tuple[PackedTree, int] | None = None
        self._memo_prices: Prices | None = None  # of the memo entries that are worth keeping
        with self._translating_errors():
            self._database = sqlite3.connect(self._path, timeout=0, isolation_level=None)
        try:
            with self._translating_errors():
                self._open(json.loads(json.dumps(question)), version)
        except BaseException as error:
            self._database.close()
            is_busy = getattr(error.__cause__, "sqlite_errorname", "") == "SQLITE_BUSY"
            if is_new and not (is_busy and has_locks(self._path.parent)):
                self._path.unlink(missing_ok=True)
            raise
        _OPEN.add(self._path)

    @classmethod
    def of(cls, path: PathLike, position: Position, made_by: Mapping[str, object]) -> Self:
        """Open or begin the checkpoint of this search. Raises CheckpointError for another's."""
        game = position.transcript()
        version = stored_version(game)
        question = {"rules": stored_rules(game.rules, version), "after": game.turns, **made_by}
        return cls(path, question, version)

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
        """The facts that it held under these prices, by their lines."""
        facts: dict[Line, list[Fact]] = defaultdict(list)
        for line, known in self._entries_under("facts", prices):
            facts[line] += [Fact(bytes.fromhex(guess), *rest) for guess, *rest in known]
        return facts

    def subtrees(self, prices: Prices) -> dict[Line, bytes]:
        """The packed subtrees that it held under these prices, by their lines."""
        return {line: bytes.fromhex(tree) for line, tree in self._entries_under("subtree", prices)}

    def memo(self, prices: Prices) -> bytes:
        """What the solver's journal saved. Entries with other keys are left out."""
        rows, wanted = self._entries["memo"], [list(prices.by_turn), JOURNAL_VERSION]
        saved = b"".join(base64.b64decode(row[2]) for row in rows if row[:2] == wanted)
        if saved:
            self._memo_prices = prices
            rows.clear()
        return saved

    def best(self) -> tuple[PackedTree, int] | None:
        """The best tree of a search with a time limit, and the breadth that it had finished."""
        for packed, histogram, breadth in self._entries.pop("best", ()):
            self._best = PackedTree(bytes.fromhex(packed), tuple(histogram)), breadth
        return self._best

    def keep_facts(self, prices: Prices, line: Line, facts: list[Fact]) -> None:
        """Keep the answers to a piece."""
        self._unwritten.append(("facts", [list(prices.by_turn), _stored_line(line), facts], False))

    def keep_subtree(self, prices: Prices, line: Line, packed: bytes) -> None:
        """Keep the optimal strategy after a line."""
        self._unwritten.append(
            ("subtree", [list(prices.by_turn), _stored_line(line), packed], False)
        )

    def keep_memo(self, prices: Prices, entries: bytes, is_whole: bool) -> None:
        """Keep a solver's journal entries. If whole, they replace all earlier ones."""
        if not entries:
            return
        row = [list(prices.by_turn), JOURNAL_VERSION, base64.b64encode(entries).decode()]
        self._unwritten.append(("memo", row, is_whole or prices != self._memo_prices))
        self._memo_prices = prices

    def keep_best(self, tree: PackedTree, breadth: int) -> None:
        """Keep what `best` should give from now on."""
        if self._best != (tree, breadth):
            self._best = tree, breadth
            self._unwritten.append(("best", [*tree, breadth], True))

    def flush(self) -> None:
        """Write all that was kept, or none of it."""
        if count := len(self._unwritten):
            with self._translating_errors(), self._database:
                self._database.execute("BEGIN")
                for at in range(count):
                    self._insert(*self._unwritten[at])
            for _ in range(count):
                self._unwritten.popleft()

    def _entries_under(self, kind: str, prices: Prices) -> Iterator[tuple[Line, Any]]:
        """The line and the value of each entry of this kind under these prices."""
        wanted = list(prices.by_turn)
        for own, turns, value in self._entries[kind]:
            if own == wanted:
                yield tuple((bytes.fromhex(g), high << 8 | low) for g, high, low in turns), value

    def _insert(self, kind: str, value: object, replaces: bool = False) -> None:
        kind = kind if kind == "question" else self._prefix + kind
        if replaces:
            self._database.execute("DELETE FROM entries WHERE kind = ?", (kind,))
        body = json.dumps(value, default=bytes.hex, separators=(",", ":"))
        self._database.execute(
            "INSERT INTO entries VALUES (?, ?, ?)", (kind, body, _crc(kind, body))
        )

    def _require_own_header(self) -> None:
        """Refuse a file of another kind, before SQLite opens it and tidies it up."""
        with as_file_error("read", self._path), self._path.open("rb") as stream:
            header = stream.read(72)
        was_cut_short = os.path.lexists(f"{self._path}-journal") and not header.strip(b"\0")
        if header and int.from_bytes(header[68:]) != APPLICATION_ID and not was_cut_short:
            raise self._damaged()

    def _open(self, question: dict[str, Any], version: int) -> None:
        """Lock the file. Then write the question in a new one, or read an old one and compare."""
        ask = self._database.execute
        # The lock then lasts until the file is closed or the process dies.
        ask("PRAGMA locking_mode = EXCLUSIVE")
        with self._database:
            ask("BEGIN EXCLUSIVE")
            if not self._path.stat().st_size:
                ask(f"PRAGMA application_id = {APPLICATION_ID}")
                ask(f"PRAGMA user_version = {version}")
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
        """Read all entries, and refuse the file if any is damaged."""
        ask = self._database.execute
        [version] = ask("PRAGMA user_version").fetchone()
        if not 1 <= version <= LATEST_VERSION:
            raise CheckpointError(
                f"The checkpoint {self._name} has format version {version}, and this Pegwise reads "
                f"versions up to {LATEST_VERSION}.\n{_START_AFRESH}"
            )
        if ask("PRAGMA integrity_check").fetchone() != ("ok",):
            raise self._damaged()
        # SQLite does not notice a changed digit, which would void the proof.
        for kind, body, crc in ask("SELECT kind, body, crc FROM entries ORDER BY rowid"):
            if _crc(kind, body) != crc:
                raise self._damaged()
            if kind == "question" or kind.startswith(self._prefix):
                self._entries[kind.removeprefix(self._prefix)].append(json.loads(body))
        if len(self._entries["question"]) != 1:
            raise self._damaged()

    def _in_use(self) -> CheckpointError:
        return CheckpointError(f"The checkpoint {self._name} is in use by another search.")

    def _damaged(self) -> CheckpointError:
        return CheckpointError(
            f"{self._name} is damaged, or is no Pegwise checkpoint.\n{_START_AFRESH}"
        )

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        import sqlite3

        try:
            yield
        except (sqlite3.Error, UnicodeError) as error:
            cause = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").split("_")[0]
            raise self._error_for(cause, str(error)) from error

    def _error_for(self, cause: str, message: str) -> CheckpointError:
        """The error to show for one of SQLite's codes, each of which has several causes."""
        cannot = f"Cannot write the checkpoint {self._name}"
        if cause in ("BUSY", "IOERR") and not has_locks(self._path.parent):
            return CheckpointError(f"{cannot}: its file system has no locks. Use a local disk.")
        if cause == "BUSY":
            return self._in_use()
        if cause == "CANTOPEN" and self._is_path_too_long():
            return CheckpointError(f"{cannot}: its path is too long for SQLite. Use a shorter one.")
        if cause in ("FULL", "IOERR", "READONLY", "CANTOPEN", "PERM"):
            question = " Is the disk full?" if cause in ("FULL", "IOERR") else ""
            return CheckpointError(
                f"{cannot}: {message}.{question}\n"
                "What it held is safe, and the same command goes on from there."
            )
        return self._damaged()

    def _is_path_too_long(self) -> bool:
        whole, name = (len(os.fsencode(f"{own}-journal")) for own in (self._path, self._path.name))
        return whole > _LONGEST_PATH or name > longest_name(self._path.parent)


def _stored_line(line: Line) -> list[tuple[bytes, int, int]]:
    """The line with each reply's number in two parts: in version 1, its blacks and whites."""
    return [(guess, *divmod(reply, 256)) for guess, reply in line]


def _crc(kind: object, body: object) -> int:
    return zlib.crc32(f"{kind}:{body}".encode())
