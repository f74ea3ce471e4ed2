"""The proof of Super Mastermind: its ledger, and the script that writes one."""

import csv
import itertools
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

import pytest
import reference
from terminal import PATIENCE

from pegwise import Rules, load_strategy, save_strategy, shipped_strategy, solve, verify
from pegwise.coach.books import strategy_opening_with
from pegwise.formats.strategies.figures import figures_of

ROOT = Path(__file__).parents[1]
LEDGER = ROOT / "docs" / "super-ledger.csv"
MASTERMIND = Rules.preset("mastermind")


def lines_in(ledger):
    with ledger.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def pattern_of(code):
    return tuple(sorted(Counter(code).values()))


def assert_proves(ledger, strategy):
    """The lines cover every first guess, and none adds up to less than the tree."""
    rules, tree = strategy.rules, figures_of(strategy)
    codes = ["".join(code) for code in itertools.product(rules.symbols, repeat=rules.pegs)]
    by_opening = defaultdict(dict)
    for line in lines_in(ledger):
        by_opening[line["opening"]][int(line["black"]), int(line["white"])] = line
    assert sorted(map(pattern_of, by_opening)) == sorted({*map(pattern_of, codes)})
    for opening, lines in by_opening.items():
        sizes = Counter(reference.score(code, opening) for code in codes if code != opening)
        assert {reply: int(line["secrets"]) for reply, line in lines.items()} == sizes
        assert 1 + sum(int(line["lower_bound"]) for line in lines.values()) >= tree.total
    own = by_opening[tree.guess]
    assert {reply: (int(line["lower_bound"]), line["exact"]) for reply, line in own.items()} == {
        branch.reply: (branch.total, "True") for branch in tree.children
    }
    assert verify(strategy).total == tree.total


def test_the_ledger_adds_up_to_the_shipped_tree():
    assert_proves(LEDGER, shipped_strategy("super"))


def test_the_tree_for_the_other_good_opening_meets_its_lines():
    tree = figures_of(strategy_opening_with("super", "average", "11223"))
    own = [line for line in lines_in(LEDGER) if line["opening"] == "11223"]
    assert {(int(line["black"]), int(line["white"])): int(line["lower_bound"]) for line in own} == {
        branch.reply: branch.total for branch in tree.children
    }


def test_its_small_lines_come_out_again():
    small = [line for line in lines_in(LEDGER) if 100 <= int(line["secrets"]) <= 400]
    assert len(small) > 10
    for line in small:
        bound, is_exact = int(line["lower_bound"]), line["exact"] == "True"
        after = "{opening} {black} {white}".format(**line)
        found = solve(Rules.preset("super"), after=after, below=bound + is_exact)
        assert (found.proven, found.total) == (True, bound if is_exact else None)


@pytest.fixture
def prove(tmp_path):
    """Runs the script on Mastermind, from Knuth's tree and an empty ledger at first."""
    save_strategy(solve(MASTERMIND, strategy="knuth").strategy, tmp_path / "tree", format="braces")

    def run(work="work", seconds="1e-6"):
        script = [sys.executable, ROOT / "scripts" / "prove-super", "--game", "mastermind"]
        files = "--ledger", tmp_path / "ledger", "--tree", tmp_path / "tree"
        command = [*script, *files, "--work", tmp_path / work, "--seconds", seconds]
        return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)

    return run


def lines_searched(done, folder):
    assert "the least total is 5,625" in done.stdout, done.stderr
    assert_proves(folder / "ledger", load_strategy(folder / "tree", MASTERMIND))
    return done.stdout.count(", in ")


def test_the_script_proves_mastermind_and_skips_the_lines_that_it_has(prove, tmp_path):
    assert lines_searched(prove(), tmp_path) >= len(lines_in(tmp_path / "ledger"))
    for lost in 0, 9, 40:
        rows = (tmp_path / "ledger").read_text().splitlines(keepends=True)
        (tmp_path / "ledger").write_text("".join(rows[: len(rows) - lost]))
        assert lost <= lines_searched(prove(f"work after {lost}"), tmp_path) <= 2 * lost


def test_a_guide_that_no_line_improves_is_shipped(prove, tmp_path):
    assert lines_searched(prove(seconds="600"), tmp_path)


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("tree", "{1122:{00:3345}}", "fails"),
        ("ledger", "heading\n1122,0,0,256,9999,True,0\n", "is wrong"),
        ("ledger", "heading\n11234,0,0,1024,4978,True,0\n", "another game"),
        ("ledger", "heading\n1122,0,0,2", "Line 2"),
    ],
)
def test_the_script_proves_nothing_from_bad_files(prove, tmp_path, file, text, cause):
    (tmp_path / file).write_text(text)
    done = prove()
    assert (done.returncode, done.stdout, cause in done.stderr) == (1, "", True), done.stderr
