"""What differs between systems. `.ci/wine` runs these on the Windows wheel."""

import json
import os
import platform
import subprocess
import sys
import threading
from urllib.request import urlopen

import psutil
import pytest
from logged_games import many_games
from systems import IS_WINDOWS, only_on_windows
from terminal import COMMAND, PATIENCE, Pipes

from pegwise import FileError, _native
from pegwise.formats.files import read_text, write_text, writing
from pegwise.platform.arguments import command_line
from pegwise.platform.resources import installed_memory

SMALL = "solve", "--pegs", "2", "--colors", "2"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_the_kernels_are_all_that_the_processor_can_run():
    from numpy.core._multiarray_umath import __cpu_features__ as has  # NumPy asks it for itself

    expected = [name for name in ("avx2", "ssse3", "neon") if has.get(name.upper())]
    assert _native.available_kernels() == [*expected, "portable"]
    assert expected or platform.machine().lower() not in ("x86_64", "amd64", "aarch64", "arm64")


def test_both_classic_games_are_proved(cli):
    for game, total in ("mastermind", 5625), ("bulls-and-cows", 26274):
        answer = cli("solve", "--game", game, "--json").json
        assert (answer["total"], answer["proven"]) == (total, True)


def test_the_installed_memory():
    assert 2**28 < installed_memory() <= psutil.virtual_memory().total


def test_a_closed_pipe_ends_the_command_quietly():
    command = [*COMMAND, "candidates", "11112222 0 0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"00000000\n"
        process.stdout.close()
        assert b"Error" not in process.stderr.read()
        assert process.wait(PATIENCE) == 141


def test_any_symbol_goes_in_and_comes_out_as_utf_8():
    command = [*COMMAND, "candidates", "--pegs", "2", "--symbols", "Ж🔴", "-"]
    printed = subprocess.check_output(command, input="Ж🔴 0 2\r\n".encode(), timeout=PATIENCE)
    assert printed == "🔴Ж\n".encode()


@pytest.mark.parametrize(
    ("passed", "meant"),
    [
        ("score '1234' '1122'", ["score", "1234", "1122"]),
        ("check '1122 1 0; 1344 0 1' --json", ["check", "1122 1 0; 1344 0 1", "--json"]),
        ("solve --after='1122 1 0' ''", ["solve", "--after=1122 1 0", ""]),
        ("check Jo's Al's 'open", ["check", "Jo's", "Al's", "'open"]),
        ("", []),
    ],
)
def test_single_quotes_that_the_shell_left_in(monkeypatch, passed, meant):
    monkeypatch.setattr("sys.argv", ["pegwise", *passed.split()])
    assert command_line() == (meant if IS_WINDOWS else passed.split())


def test_a_path_that_leaves_a_draft_no_room_within_260_characters(folder):
    deep = folder / ("n" * (245 - len(str(folder))))
    deep.mkdir()
    for text in "new", "replaced":
        write_text(deep / "tree", text)
        assert read_text(deep / "tree", 1) == text


def test_an_abandoned_draft_is_removed_and_one_in_use_is_not(folder):
    (folder / ".pegwise-dead.tmp").touch()
    with writing("first") as stream:
        for draft in folder.iterdir():
            os.utime(draft, (1e9, 1e9))
        subprocess.run([*COMMAND, *SMALL, "-o", "second"], check=True, capture_output=True)
        stream.write(b"whole")
    assert sorted(path.name for path in folder.iterdir()) == ["first", "second"]
    assert (folder / "first").read_text() == "whole"


def test_the_page_has_its_types_whatever_the_system_says(monkeypatch):
    program = """
import mimetypes, pegwise.__main__
for ending in ".html", ".js", ".css":
    mimetypes.add_type("text/plain", ending)
pegwise.__main__.main()
"""
    monkeypatch.setattr("terminal.COMMAND", [sys.executable, "-c", program])
    with Pipes("serve", "--port", "0") as server:
        address = server.expect(r"(http://\S+) ")[1]
        for name, kind in ("", "html"), ("dom.js", "javascript"), ("base.css", "css"):
            with urlopen(address + name, timeout=PATIENCE) as answer:
                assert answer.headers.get_content_type() == f"text/{kind}"


@only_on_windows("elsewhere, an open file can be replaced")
def test_a_file_that_another_program_has_open(folder):
    write_text("tree", "old")
    with (folder / "tree").open() as held:
        with pytest.raises(FileError, match="another program has it open"):
            write_text("tree", "new")
        assert [path.read_text() for path in folder.iterdir()] == ["old"]
        threading.Timer(0.2, held.close).start()
        write_text("tree", "new")
    assert read_text("tree", 1) == "new"


@only_on_windows("elsewhere, they may be two files")
def test_names_that_differ_in_case_are_one_file(cli):
    assert "would overwrite" in cli(*SMALL, "-o", "tree", "--certificate", "TREE").err


@only_on_windows("elsewhere, the shell expands them")
def test_wildcards(cli, folder):
    for name in "a[1].jsonl", "b.jsonl":
        (folder / name).write_text("\n".join(map(json.dumps, many_games(2))))
    both = cli("grade", "--game", "mastermind", "--json", "a[1].jsonl", "b.jsonl")
    assert both.status == 0
    assert cli("grade", "--game", "mastermind", "--json", "*.jsonl") == both
    assert "No file matches" in cli("grade", "--game", "mastermind", "*.csv").err


@only_on_windows("elsewhere, it is a name like any other")
@pytest.mark.parametrize("name", ["best?.json", "at 12:30.json", "aux.json", "tree.", "tree "])
def test_a_name_that_windows_forbids_is_refused_before_the_work(cli, name):
    outcome = cli("solve", "--pegs", "5", "--colors", "7", "-o", name)
    assert (outcome.status, "this system" in outcome.err) == (2, True)
