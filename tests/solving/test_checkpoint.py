import base64
import errno
import json
import os
import random
import shutil
import sqlite3
import subprocess
import time
import zlib
from contextlib import closing
from pathlib import Path

import pytest
import reference
from systems import not_on_windows
from terminal import COMMAND, PATIENCE

from pegwise import CheckpointError, Rules, load_strategy, solve, verify
from pegwise.engine import reply_tables
from pegwise.engine.prices import Prices
from pegwise.position import Position
from pegwise.solving import checkpoint, widening
from pegwise.solving.checkpoint import Checkpoint
from pegwise.solving.exact_search import ExactSearch

MASTERMIND = Rules.preset("mastermind")
SOME = reference.codes(MASTERMIND)[::5]
SOLVE_4X8 = [*COMMAND, "solve", "--colors", "8", "--checkpoint"]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "search.db"


def version_of(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


def change(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"objective": "crush"},
        {"max_guesses": 4},
        {"after": "1122 1 1"},
        {"after": "1122 0 3"},
        {"first": "1111"},
    ],
)
def test_it_goes_on_from_any_point(path, options):
    whole = solve(MASTERMIND, checkpoint=path, **options)
    again = solve(MASTERMIND, checkpoint=path, threads=1, **options)
    assert (again, again.strategy, again.nodes) == (whole, whole.strategy, 0)
    for share in (0.9, 0.5, 0.1):
        change(
            path,
            f"DELETE FROM entries WHERE rowid > 1 + {share} * (SELECT max(rowid) FROM entries)",
        )
        assert solve(MASTERMIND, checkpoint=path, **options).strategy == whole.strategy


@pytest.mark.parametrize(
    "rules",
    [
        Rules(4, 6, feedback="positions"),
        Rules(4, 4, feedback="black"),
        Rules(4, 4, feedback="total"),
        Rules(4, 6, secrets=SOME, guesses=SOME),
    ],
    ids=str,
)
def test_other_games_go_on_too_and_need_version_2(path, rules):
    whole = solve(rules, checkpoint=path)
    assert solve(rules, checkpoint=path).nodes == 0
    change(path, "DELETE FROM entries WHERE rowid > 1 + 0.5 * (SELECT max(rowid) FROM entries)")
    assert solve(rules, checkpoint=path).strategy == whole.strategy
    assert version_of(path) == 2


def test_a_checkpoint_knows_its_lists(path):
    solve(Rules(4, 6, secrets=SOME[1:]), checkpoint=path)
    with pytest.raises(CheckpointError, match="rules"):
        solve(Rules(4, 6, secrets=SOME[:-1]), checkpoint=path)


def test_version_1_is_written_where_it_will_do(path):
    solve(Rules.preset("classic"), checkpoint=path)
    assert version_of(path) == 1


def test_a_version_2_file_opens(path):
    shutil.copy(Path(__file__).parents[1] / "data" / "checkpoint_version_2.sqlite", path)
    rules = Rules(4, 6, feedback="positions", secrets=SOME, guesses=SOME)
    resumed = solve(rules, checkpoint=path)
    assert (resumed, resumed.nodes) == (solve(rules), 0)


def saved_memo(path):
    with closing(sqlite3.connect(path)) as database:
        rows = database.execute("SELECT body FROM entries WHERE kind = 'memo'").fetchall()
    return b"".join(base64.b64decode(json.loads(body)[2]) for [body] in rows)


def nodes_from_the_memo_alone(rules, path, **options):
    whole = solve(rules, threads=1, checkpoint=path, **options)
    change(path, "DELETE FROM entries WHERE kind IN ('facts', 'subtree')")
    again = solve(rules, threads=1, checkpoint=path, **options)
    assert again.strategy == whole.strategy
    return again.nodes / whole.nodes


@pytest.mark.parametrize("objective", ["average", "crush"])
def test_the_saved_memo_spares_most_of_the_work(path, objective):
    assert nodes_from_the_memo_alone(Rules(4, 7), path, objective=objective) < 0.4


@pytest.mark.sanitized
def test_a_full_journal_keeps_the_dearest_entries(path, monkeypatch):
    monkeypatch.setattr("pegwise.engine.thread_pool.TICK_SECONDS", 0.002)
    monkeypatch.setattr(Checkpoint, "most_memo_entries", 200)
    assert nodes_from_the_memo_alone(Rules(4, 7), path) < 0.6
    assert 0 < len(saved_memo(path)) <= 200 * 32


def test_a_stopped_piece_leaves_its_memo_entries(path, monkeypatch):
    def give_up(*_):
        raise TimeoutError

    monkeypatch.setattr(Checkpoint, "keep_facts", give_up)
    with pytest.raises(TimeoutError):
        solve(MASTERMIND, checkpoint=path, threads=1)
    assert saved_memo(path)


def test_memo_entries_with_other_keys_are_ignored_and_replaced(path, monkeypatch):
    # A tick while the tree is being built would save entries that the other run does not.
    monkeypatch.setattr("pegwise.engine.thread_pool.TICK_SECONDS", PATIENCE)
    fresh = solve(MASTERMIND, threads=1, checkpoint=path)
    entries = saved_memo(path)
    change(path, "DELETE FROM entries WHERE kind IN ('facts', 'subtree')")
    monkeypatch.setattr(checkpoint, "JOURNAL_VERSION", -1)
    assert solve(MASTERMIND, threads=1, checkpoint=path).nodes == fresh.nodes
    assert saved_memo(path) == entries


@pytest.mark.parametrize(
    ("rules", "fingerprint"),
    [
        (Rules(4, 6), 3744168615),
        (Rules(3, 5, feedback="black"), 2538686262),
        (Rules(3, 4, feedback="total"), 4256739230),
        (Rules(4, 6, secrets=SOME, guesses=SOME), 2570663607),
    ],
    ids=str,
)
def test_the_keys_change_only_with_their_version(rules, fingerprint):
    search = ExactSearch(Position(rules))
    saved = b""
    for prices in Prices(), Prices(tuple(range(1, 30))):
        solver = search.new_solver(prices, 2**16)
        solver.restore(2**16, b"")
        solver.solve_set(search.secrets[: 40 * rules.pegs], 1)
        saved += solver.take_news()[0][-32:-8]  # the key and the cost of that set
    assert (checkpoint.JOURNAL_VERSION, zlib.crc32(saved)) == (1, fingerprint)


def test_kill_9_again_and_again(path):
    for _ in range(3):
        before = path.stat().st_size if path.exists() else 0
        with subprocess.Popen([*SOLVE_4X8, path], stdout=subprocess.DEVNULL) as search:
            patience = time.monotonic() + PATIENCE
            while search.poll() is None and not (path.exists() and path.stat().st_size > before):
                assert time.monotonic() < patience
                time.sleep(0.001)
            search.kill()
    assert solve(Rules(4, 8), checkpoint=path).total == 20471
    assert list(path.parent.iterdir()) == [path]


def test_a_full_disk_keeps_what_was_saved(path):
    resource = pytest.importorskip("resource", reason="this system cannot limit a file's size")

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    for size in (100, 12_288):
        failed = subprocess.run(
            [*SOLVE_4X8, path], preexec_fn=limit_files, capture_output=True, text=True
        )
        assert (failed.returncode, "disk full" in failed.stderr) == (2, True), failed.stderr
        assert list(path.parent.iterdir()) == [path] * (size > 100)
    assert solve(Rules(4, 8), checkpoint=path).total == 20471


def test_a_full_disk_does_not_cost_the_best_tree(cli, path, monkeypatch):
    def fail(_):
        raise CheckpointError("The disk is full.")

    monkeypatch.setattr(Checkpoint, "flush", fail)
    tree = path.with_name("tree")
    outcome = cli("solve", "--time-limit", 1000, "--checkpoint", path, "-o", tree, "--json")
    assert (outcome.status, "full" in outcome.err) == (2, True)
    assert verify(load_strategy(tree)).total == outcome.json["total"]


def test_another_programs_database_is_not_opened(cli, path):
    original = path.with_name("original")
    with closing(sqlite3.connect(original)) as database:
        database.executescript("PRAGMA journal_mode = WAL; CREATE TABLE notes (text)")
        for ending in ("", "-wal"):
            shutil.copy(f"{original}{ending}", f"{path}{ending}")
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    assert cli("solve", "--checkpoint", path).status == 2
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before


def test_a_version_1_file_opens(path):
    shutil.copy(Path(__file__).parents[1] / "data" / "checkpoint_version_1.sqlite", path)
    resumed = solve(Rules(3, 6), objective="crush", checkpoint=path)
    assert (resumed, resumed.nodes) == (solve(Rules(3, 6), objective="crush"), 0)


def test_a_time_limit_keeps_its_best_tree(path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(reply_tables, "MAX_GUESSES", 0)
        patch.setattr(widening, "MAX_BREADTH", 4)
        widened = solve(MASTERMIND, time_limit=1000, checkpoint=path)
        resumed = solve(MASTERMIND, time_limit=1e-9, checkpoint=path)
    assert verify(resumed.strategy).total == widened.total < 5700
    assert solve(MASTERMIND, checkpoint=path).total == 5625


@pytest.mark.parametrize(
    ("spoil", "options", "cause"),
    [
        (None, ("--colors", 5), "other values of: rules"),
        (None, ("--objective", "worst", "--consistent"), "objective, consistent"),
        (None, ("--after", "1122 0 0"), "after"),
        (None, ("--max-guesses", 5), "max-guesses"),
        (None, ("--first", "1122"), "first"),
        (None, ("--feedback", "black"), "rules"),
        ("PRAGMA user_version = 5", (), "version 5"),
        ("PRAGMA application_id = 0", (), "no Pegwise checkpoint"),
        ("DROP TABLE entries", (), "damaged"),
        ("DELETE FROM entries WHERE kind = 'question'", (), "damaged"),
        ("UPDATE entries SET body = replace(body, '5', '4') WHERE kind = 'facts'", (), "damaged"),
        (lambda data: data[: len(data) // 2], (), "damaged"),
        (lambda data: b"my notes\n", (), "no Pegwise checkpoint"),
        (lambda data: b"\n", (), "no Pegwise checkpoint"),
    ],
)
def test_a_refused_file_is_left_as_it_was(cli, path, spoil, options, cause):
    solve(MASTERMIND, checkpoint=path)
    if isinstance(spoil, str):
        change(path, spoil)
    elif spoil:
        path.write_bytes(spoil(path.read_bytes()))
    before = path.read_bytes()
    outcome = cli("solve", "--checkpoint", path, *options)
    assert (outcome.status, cause in outcome.err) == (2, True), outcome.err
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_no_changed_byte_gives_a_wrong_answer(path):
    right, rng, refusals = solve(Rules(3, 6), checkpoint=path), random.Random(1), 0
    clean = path.read_bytes()
    for at in [*range(100), *rng.sample(range(len(clean)), 150)]:
        path.write_bytes(clean[:at] + bytes([clean[at] ^ 1 << rng.randrange(8)]) + clean[at + 1 :])
        try:
            assert solve(Rules(3, 6), checkpoint=path) == right
        except CheckpointError:
            refusals += 1
    assert refusals > 30


@pytest.mark.parametrize("is_new", [True, False])
def test_one_in_use(path, is_new):
    if not is_new:
        solve(Rules(2, 2), checkpoint=path)
    with Checkpoint(path, {}, 1):
        with pytest.raises(CheckpointError, match="in use"):
            solve(Rules(2, 2), checkpoint=path)
        second = subprocess.run([*SOLVE_4X8, path], capture_output=True, text=True)
    assert (second.returncode, "in use" in second.stderr, path.exists()) == (2, True, True)


def test_bad_paths(cli, path):
    assert "folder" in cli("solve", "--checkpoint", path.parent).err
    assert "ordinary file" in cli("solve", "--checkpoint", os.devnull).err
    assert "two files" in cli("solve", "--checkpoint", path, "--output", path).err


@pytest.mark.parametrize(
    "name",
    [
        "n" * 250,
        pytest.param("folder/" * 80 + "search.db", marks=not_on_windows("Windows takes it")),
    ],
    ids=["name", "path"],
)
def test_a_path_that_is_too_long_is_not_a_full_disk(cli, tmp_path, name):
    path = tmp_path / name
    path.parent.mkdir(parents=True, exist_ok=True)
    outcome = cli("solve", "--checkpoint", path)
    assert ("too long" in outcome.err, "full" in outcome.err) == (True, False)
    assert not list(path.parent.iterdir())


@not_on_windows("on Windows, every file system has locks")
def test_a_file_system_with_no_locks(cli, path, monkeypatch):
    def busy(*_):
        error = sqlite3.OperationalError("database is locked")
        error.sqlite_errorname = "SQLITE_BUSY"  # which is what SQLite makes of ENOLCK
        raise error

    def no_locks(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(Checkpoint, "_open", busy)
    monkeypatch.setattr("fcntl.lockf", no_locks)
    assert "has no locks" in cli("solve", "--checkpoint", path).err
    assert not list(path.parent.iterdir())
