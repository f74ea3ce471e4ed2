import os
import subprocess
import sys

import pytest
from systems import IS_WINDOWS, makes_links, uses_any_name

from pegwise import load_strategy, save_strategy, shipped_strategy
from pegwise.formats.files import write_text, writing

SMALL = "--pegs", 2, "--colors", 3
WORDS = "bat cat hat mat rat"
LOG = '{"model": "m", "game": "mastermind", "secret": "1122", "history": [["1122", [4, 0]]]}\n'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("name", ["in", "./in", pytest.param("link", marks=makes_links), "hard"])
@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        (WORDS, "solve --words in --output"),
        (WORDS, "solve --secrets in --certificate"),
        (WORDS, "solve --guesses in --checkpoint"),
        (WORDS, "solve --words - --output"),
        (WORDS, "puzzle --words in --output"),
        (WORDS, "puzzle --words in --key"),
        ("warm 1\ncord 2", "puzzle --weights in --output"),
        (WORDS, "export tree --words in --output"),
        (WORDS, "grade log --words in --output"),
        ("1122 0 0", "solve --after in --output"),
        ("1122 0 0", "solve --after - --certificate"),
        ("1122 0 0", "export tree --after in --output"),
        ("{}", "solve --objective duel --against in --output"),
        ("{}", "export in --format dot --output"),
        ("{}", "export - --format html --output"),
        (LOG, "grade in --output"),
        (LOG, "grade - --output"),
    ],
)
def test_no_input_is_overwritten(cli, folder, monkeypatch, text, arguments, name):
    (folder / "in").write_text(text)
    if name == "link":
        (folder / "link").symlink_to("in")
    (folder / "hard").hardlink_to("in")
    (folder / "log").write_text(LOG)
    with (folder / "in").open() as stdin:
        monkeypatch.setattr("sys.stdin", stdin)
        outcome = cli(*arguments.split(), name)
    assert (outcome.status, "would overwrite" in outcome.err) == (2, True), outcome.err
    assert (folder / name).read_text() == text


@pytest.mark.parametrize("other", ["--certificate", "--checkpoint"])
def test_two_outputs_are_two_files(cli, folder, other):
    outcome = cli("solve", *SMALL, "-o", "new", other, folder / "new")
    assert (outcome.status, "would overwrite" in outcome.err) == (2, True)
    assert not list(folder.iterdir())


def test_what_may_share_a_name(cli, folder):
    assert cli("solve", *SMALL, "-o", os.devnull, "--certificate", os.devnull).status == 0
    assert cli("export", "lock", "--format", "dot", "-o", "lock").status == 0
    assert cli("solve", *SMALL, "-o", "tree").status == 0
    assert cli("export", "tree", "--format", "outline", "-o", "tree").status == 0
    assert cli("verify", "tree", *SMALL, "--json").json["total"] == 21


@pytest.mark.parametrize(
    ("name", "format"),
    [
        ("x.html", "html"),
        ("x.HTM", "html"),
        ("x.dot", "dot"),
        ("x.gv", "dot"),
        ("x.outline", "outline"),
        ("x.knuth", "knuth"),
        ("x.txt", "json"),
        ("x", "json"),
    ],
)
def test_an_ending_picks_the_format(cli, folder, name, format):
    cli("solve", *SMALL, "-o", "tree.json")
    expected = cli("export", "tree.json", "--format", format).out
    for write in (
        lambda: cli("solve", *SMALL, "-o", name),
        lambda: cli("export", "tree.json", "-o", name),
        lambda: save_strategy(load_strategy("tree.json"), name),
    ):
        write()
        assert (folder / name).read_text() == expected
        (folder / name).unlink()


def test_a_given_format_wins_over_the_ending(cli, folder):
    cli("export", "lock", "--format", "json", "-o", "x.html")
    assert load_strategy("x.html").tree == shipped_strategy("lock").tree


@uses_any_name
@pytest.mark.parametrize("command", [("solve", *SMALL), ("grade", "log")])
def test_a_path_is_printed_as_text(cli, folder, command):
    (folder / "log").write_text(LOG)
    outcome = cli(*command, "-o", "a\x1b[2J.html")
    assert "Saved to a" in outcome.out
    assert "\x1b" not in outcome.out


def test_the_draft_of_a_killed_process_is_cleared_by_the_next_write(folder):
    program = (
        "import os; from pegwise.formats.files import writing\n"
        "with writing('tree'): os.kill(os.getpid(), 9)"
    )
    subprocess.run([sys.executable, "-c", program], check=False)
    [draft] = folder.iterdir()
    assert draft.suffix == ".tmp"
    if IS_WINDOWS:  # where a new one is spared
        os.utime(draft, (1e9, 1e9))
    write_text("other", "text")
    assert [path.name for path in folder.iterdir()] == ["other"]


def test_a_draft_in_use_is_kept(folder):
    with writing("slow") as stream:
        write_text("quick", "text")
        stream.write(b"whole")
    assert (folder / "slow").read_text() == "whole"


def test_rules_that_are_given_take_nothing_from_the_file(cli, folder):
    (folder / "w").write_text(WORDS)
    saved = "t.json", "--certificate", "t.cert"
    assert cli("solve", "--words", "w", "-o", *saved, "--json").json["total"] == 15
    assert cli("solve", "--secrets", "w", "--json").json["total"] < 15
    assert cli("verify", *saved, "--words", "w", "--json").json["optimal"] is True
    for arguments in ("verify", *saved), ("verify", *saved[1:]), ("export", saved[0]):
        outcome = cli(*arguments, "--secrets", "w")
        assert (outcome.status, "The options say" in outcome.err) == (2, True)


@pytest.mark.parametrize("format", ["json", "outline"])
def test_the_options_of_solve_serve_verify(cli, folder, format):
    """The turns add Z to the symbols of the list."""
    (folder / "w").write_text(WORDS)
    options = "--secrets", "w", "--after", "zat 2 0", "--json"
    total = cli("solve", *options, "--format", format, "-o", "tree").json["total"]
    assert cli("verify", "tree", *options).json["total"] == total
