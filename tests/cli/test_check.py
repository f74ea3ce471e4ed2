import json
import subprocess

import pytest
from terminal import COMMAND, PATIENCE

LOG = """\
ABCD00,EFGH22

# a remark
{"history": [["ABCD", 3, 1]], "model": "m"}
[["ABCD", 1
abcd 4 0
"""


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_each_line(cli, tmp_path, encoding):
    (tmp_path / "log").write_text(LOG, encoding, newline="\r\n")
    outcome = cli("check", "--each-line", "--json", tmp_path / "log")
    answers = [json.loads(line) for line in outcome.out.splitlines()]
    assert [(answer["line"], answer.get("count")) for answer in answers] == [
        (1, 6),
        (4, 0),
        (5, None),
        (6, 1),
    ]
    assert answers[2].keys() == {"line", "error"}
    assert (outcome.status, outcome.err) == (
        2,
        "4 games: 2 possible, 1 with a wrong reply, 0 undecided, 1 unreadable.\n",
    )


def test_an_overlong_line_does_not_end_the_log(cli, tmp_path):
    (tmp_path / "log").write_text("1" * 3 * 2**20 + "\nABCD40\n")
    first, second = cli("check", "--each-line", tmp_path / "log").out.splitlines()
    assert "longer than 1 MB" in first
    assert second == "Line 2: Possible: the secret must be ABCD"


def test_each_line_answers_a_pipe_at_once():
    command = [*COMMAND, "check", "--each-line", "-"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env={}, text=True, **pipes) as process:
        print("ABCD31", file=process.stdin, flush=True)
        assert "cannot happen" in process.stdout.readline()
        process.stdin.close()
        assert process.wait(PATIENCE) == 1


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (("1122 0 0",), 0),
        (("1122 0 0", "--secret", "3614"), 1),
        (("1122 3 1",), 1),
        (("1122 0",), 2),
        (("", "--game", "lock"), 2),
        (("missing/game.txt",), 2),
        (("1122 0 0", "--time-limit", "1e-9"), 3),
    ],
)
def test_exit_statuses(cli, arguments, status):
    assert cli("check", *arguments).status == status


@pytest.mark.parametrize(
    ("options", "text", "codes"),
    [
        (
            (),
            "1243\n1324\n1432\n2134\n3214\n4231\n",
            ["1243", "1324", "1432", "2134", "3214", "4231"],
        ),
        (("--limit", 2), "1243\n1324\n", ["1243", "1324"]),
        (("--limit", 0), "", []),
        (("--count",), "6\n", None),
    ],
)
def test_candidates(cli, options, text, codes):
    assert cli("candidates", "1234 2 2", *options).out == text
    answer = cli("candidates", "1234 2 2", "--json", *options).json
    assert (answer["count"], answer["codes"]) == (6, codes)


def test_no_candidates(cli):
    outcome = cli("candidates", "1234 3 1")
    assert (outcome.status, outcome.out) == (1, "No\n")


def test_json_is_whole_across_batches(cli):
    answer = cli("candidates", "1234567 0 4", "--colors", 7, "--json").json
    assert len(set(answer["codes"])) == answer["count"] > 50_000


def test_solve_reads_any_transcript(cli, tmp_path):
    (tmp_path / "game.csv").write_text("guess,result\n1122,XO\n")
    answer = cli("solve", "--after", tmp_path / "game.csv", "--marks", "X,O", "--json").json
    assert answer["secrets"] == 208


@pytest.mark.parametrize("secret", ['"secret": "1234"', '"Target": [1, 2, 3, 4]', '"secret": 1234'])
@pytest.mark.parametrize("more", [(), ("--each-line",)])
def test_a_logs_own_secret_is_used(cli, secret, more):
    log = f'{{{secret}, "history": [["5678", [4, 0]]]}}'
    outcome = cli("check", log, "--json", *more)
    assert (outcome.status, outcome.json["wrong_turns"]) == (1, [1])
    assert "cored wrongly" in cli("check", log, *more).out
    assert cli("check", log, "--secret", "5678", *more).status == 0


def test_a_secret_that_is_no_code_is_noted(cli):
    outcome = cli("check", "--each-line", '{"secret": "hidden", "history": [["5678", [4, 0]]]}')
    assert (outcome.status, "not compared" in outcome.out) == (0, True)


@pytest.mark.parametrize(
    ("log", "options", "games"),
    [("#1 1234 1A1B\n#2 was lost\n# 1234 0 0", (), 1), ("#@ 1 0\n@# 0 2", ("--symbols", "#@"), 2)],
)
def test_a_game_that_starts_with_a_hash(cli, log, options, games):
    assert cli("check", "--each-line", log, *options).out.count("Possible") == games


def test_a_fence_is_not_a_game(cli):
    assert "1 game:" in cli("check", "--each-line", "--game", "lock", "```json\n123 1 0\n```").err


def test_a_crash_on_one_game_does_not_end_the_log(cli, monkeypatch):
    monkeypatch.setattr("pegwise.deduction.reasons.why_impossible", None)
    outcome = cli("check", "--each-line", "1234 3 1\n1234 0 0")
    assert outcome.status == 2
    assert "fault in Pegwise" in outcome.out and "Line 2: Possible" in outcome.out


def test_many_repairs_fit_on_a_line(cli):
    options = "--feedback", "positions", "--pegs", 6, "--colors", 6
    said = cli("check", "123456 GGGGGY", *options).out
    [line] = [line for line in said.splitlines() if "Turn 1, 123456" in line]
    assert (len(line) <= 96, line.endswith(" more")) == (True, True)
