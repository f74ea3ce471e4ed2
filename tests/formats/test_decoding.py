import codecs
import gzip
import io
import json
import subprocess
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from terminal import COMMAND, PATIENCE

from pegwise import FileError, grade
from pegwise.formats.decoding import decode, decode_lines

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"]
ALPHABETS = ["0123456789", "ABCDEFGH", "+-*/", "éàüñ", "🔴🟢🔵🟡", "红绿蓝黄", "♠♥♦♣"]
REPLIES = [" 1 2", "12", " 1A2B", " 4\u20130", " ●○○", " ⚫⚫⚪", " ••", "\xa01\xa02", ": one is"]
SAMPLES = [
    "",
    "é",
    "5084 ⚫⚫⚪",
    "VOCÊ ÓRGÃO\n",
    "maçãs\nações\n",
    "ÇIÇEK GÜNEŞ IŞIK İZMİR\n",
    "사과\n바다\nㅅㅏㄱㅗㅏ\n",
    "книга птица\n",
    "一心一意\n画蛇添足\n",
    "\x1b[32mélève\x1b[0m\n",
    '# <meta charset="windows-1252">\néBéB 1 0\n',
    "🔴🔴🔵🔵 ⚫⚫⚪; 🔴🟢🔴🔵 ⚫⚫⚫⚫\n",
    "1122 1 0\n" * 1000 + "# déjà vu\n",
]


@st.composite
def texts(draw):
    code = st.text(draw(st.sampled_from(ALPHABETS)), min_size=3, max_size=5)
    turns = draw(st.lists(st.tuples(code, st.sampled_from(REPLIES)), min_size=1, max_size=4))
    return "\n".join(map("".join, turns)) + draw(st.sampled_from(["", "\n"]))


def saved_forms(text):
    yield codecs.BOM_UTF16_BE + text.encode("utf-16-be")
    for encoding in ENCODINGS:
        with suppress(UnicodeEncodeError):
            yield text.encode(encoding)


def streamed(data, longest=1000):
    return decode_lines(io.BufferedReader(io.BytesIO(data)), "It", longest)


@settings(max_examples=300)
@given(texts())
def test_a_game_reads_back_in_any_encoding(text):
    for data in saved_forms(text):
        assert decode(data, "It") == text


@pytest.mark.parametrize("copies", [1, 30])
@pytest.mark.parametrize("sample", SAMPLES, ids=range(len(SAMPLES)))
def test_a_file_reads_the_same_whole_and_by_lines(tmp_path, sample, copies):
    text = sample * copies
    for data in saved_forms(text.replace("\n", "\r\n")):
        assert decode(data, "It") == text
        (tmp_path / "log").write_bytes(data)
        with (tmp_path / "log").open("rb") as stream:
            assert "".join(decode_lines(stream, "It", 1000)) == text


@pytest.mark.parametrize(
    "data", [gzip.compress(b"1122 1 0", mtime=0), "1122 1 0".encode("utf-16-le"), b"\x81\x8d"]
)
def test_what_is_no_known_text_is_refused(data):
    with pytest.raises(FileError, match=r"It is not a text file.*UTF-8"):
        decode(data, "It")


def test_a_stream_is_utf_8_with_any_line_ends():
    data = "🔴🟢 1 0\r\né\r".encode("utf-8-sig") + b"long" * 9 + b"\nend"
    assert list(streamed(data, longest=20)) == ["🔴🟢 1 0\n", "é\n", None, "end"]


@pytest.mark.parametrize("bad", [b"\xe9", b"\0", "🔴".encode()[:2]])
def test_a_bad_byte_in_a_stream_names_its_line(bad):
    lines = streamed(b"1122 1 0\n" * 2000 + bad)
    assert [next(lines) for _ in range(2000)] == ["1122 1 0\n"] * 2000
    with pytest.raises(FileError, match="It is not UTF-8 text on line 2001"):
        next(lines)


def test_a_very_large_file_must_be_utf_8(tmp_path, monkeypatch):
    game = json.dumps({"model": "é", "history": [["12", 2, 0]]}, ensure_ascii=False)
    (tmp_path / "log").write_text(f"12 2 0\n{game}\n", "cp1252")
    assert [player.name for player in grade(tmp_path / "log").players] == ["log", "é"]
    monkeypatch.setattr("pegwise.formats.decoding.LARGEST_READ_WHOLE", 10)
    with pytest.raises(FileError, match="not UTF-8 text on line 2"):
        grade(tmp_path / "log")


def test_a_file_that_is_no_text_does_not_stop_other_logs(tmp_path):
    (tmp_path / "log").write_text("12 2 0")
    (tmp_path / "chart").write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    grades = grade([tmp_path / "chart", tmp_path / "log"])
    [problem] = grades.problems
    assert "not a text file" in problem.message
    assert grades.players[0].solved == 1


@pytest.mark.parametrize("command", [("check", "--each-line"), ("grade",)])
def test_a_bad_byte_in_a_pipe(command):
    piped = b"12 2 0\n12 2 0\n# \xe9\n"
    run = subprocess.run(
        [*COMMAND, *command, "-"], input=piped, capture_output=True, timeout=PATIENCE, check=False
    )
    assert run.returncode == 2
    assert b"Standard input is not UTF-8 text on line 3" in run.stderr


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_file_on_standard_input_is_read_like_any_file(cli, stdin, encoding):
    for more in (), ("--each-line",):
        stdin("éBéB 0 4\r\n".encode(encoding))
        assert "must be BéBé" in cli("check", "-", "--symbols", "éB", *more).out
    stdin("éBéB\r\n".encode(encoding))
    assert "éBéB: " in cli("play", "--mode", "break", "--symbols", "éB").out
