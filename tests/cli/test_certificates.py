import gzip
import os

import pytest
from systems import uses_dev, uses_dev_full
from terminal import Terminal

from pegwise.solving import certify

SMALL = "--pegs", 3, "--colors", 4


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_tree_and_its_certificate(cli):
    assert (
        "certificate is in proof"
        in cli("solve", *SMALL, "-o", "tree", "--certificate", "proof").out
    )
    checked = cli("verify", "tree", "--certificate", "proof", "--json")
    assert checked.status == 0
    assert (checked.json["lower_bound"], checked.json["optimal"]) == (206, True)
    terms = {"objective": "average", "max_guesses": None, "consistent": False, "first": None}
    assert checked.json["terms"] == terms | {"after": []}
    assert cli("verify", "tree", "--json").json["optimal"] is None

    cli("solve", *SMALL, "--strategy", "first", "-o", "worse")
    worse = cli("verify", "worse", "--certificate", "proof")
    assert worse.status == 0 and "Not shown optimal" in worse.out

    other = cli("verify", "lock", "--certificate", "proof")
    assert other.status == 1 and "Not proved" in other.out and "another game" in other.out


def test_no_strategy(cli, tmp_path):
    assert cli("solve", *SMALL, "--max-guesses", 3, "--certificate", "proof").status == 1
    checked = cli("verify", "--certificate", "proof", *SMALL, "--after", "")
    assert checked.status == 0 and "no strategy that finds every secret within 3" in checked.out
    text = gzip.decompress((tmp_path / "proof").read_bytes())
    (tmp_path / "false").write_bytes(gzip.compress(text.replace(b'guesses": 3', b'guesses": 4')))
    assert cli("verify", "--certificate", "false").status == 1


def test_a_broken_tree_is_not_optimal(cli, tmp_path):
    cli("solve", *SMALL, "--certificate", "proof")
    (tmp_path / "tree").write_text("123")
    checked = cli("verify", "tree", *SMALL, "--certificate", "proof", "--json")
    assert (checked.status, checked.json["secret"], checked.json["optimal"]) == (1, "111", False)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("verify", "STRATEGY"),
        ("verify --certificate missing", "no such file"),
        ("verify --certificate .", "folder"),
        ("verify --certificate proof --colors 5", "The options say"),
        ("verify --certificate proof --after 123:1,0", "other turns"),
        ("verify --certificate proof --objective worst", "has its own"),
        ("verify proof", "--certificate"),
        ("solve --certificate proof -o ./proof", "overwrite"),
        pytest.param("solve --certificate /dev/full", "no space", marks=uses_dev_full),
    ],
)
def test_an_error(line, cause, cli):
    cli("solve", *SMALL, "--certificate", "proof")
    outcome = cli(*line.split())
    assert outcome.status == 2 and cause in outcome.err


def test_a_tree_that_states_no_rules_takes_the_certificates(cli):
    options = "--after", "112 1 0", "--first", "333", "--format", "braces"
    cli("solve", *SMALL, *options, "-o", "tree", "--certificate", "proof")
    checked = cli("verify", "tree", "--certificate", "proof")
    assert "After 112 1 0, no strategy" in checked.out and "Optimal on those terms" in checked.out


def test_the_tree_is_saved_before_the_certificate_is_begun(cli, tmp_path, monkeypatch):
    def stop(*_):
        assert (tmp_path / "tree").exists()
        raise KeyboardInterrupt

    monkeypatch.setattr(certify, "certificate_writer", stop)
    stopped = cli("solve", *SMALL, "-o", "tree", "--certificate", "proof")
    assert stopped.status == 130 and "206" in stopped.out and "No certificate" in stopped.err


def test_an_input_is_not_overwritten(cli, tmp_path):
    (tmp_path / "list").write_text("cat dog")
    assert "overwrite" in cli("solve", "--words", "list", "--certificate", "list").err
    assert (tmp_path / "list").read_text() == "cat dog"


@uses_dev
def test_a_pipe_is_an_error_and_no_verdict(cli):
    ends = os.pipe()
    outcome = cli("verify", "lock", "--certificate", f"/dev/fd/{ends[0]}")
    list(map(os.close, ends))
    assert outcome.status == 2 and "is a pipe" in outcome.err


def test_a_progress_bar(cli, tmp_path):
    cli("solve", "--game", "bulls-and-cows", "--certificate", "proof")
    with Terminal("verify", "--certificate", str(tmp_path / "proof")) as terminal:
        assert terminal.expect(r"\d+%.*Checking the certificate")


@pytest.mark.parametrize(
    "terms",
    [
        ("--prices", "0,0,0,0"),
        ("--prices", "1,4,9,16"),
        ("--objective", "duel", "--against", "1,2,6"),
    ],
)
def test_optimal_under_prices_is_only_on_those_terms(cli, tmp_path, terms):
    files = tmp_path / "tree", "--certificate", tmp_path / "proof"
    cli("solve", "--pegs", 2, "--colors", 3, *terms, "-o", *files)
    assert "Optimal on those terms" in cli("verify", *files).out
