import io
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pegwise.formats.decoding import decode, stream_lines

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
ALPHABETS = ["0123456789", "ABCDEFGH", "+-*/", "éàüñ", "🔴🟢🔵🟡", "红绿蓝黄"]
REPLIES = [" 1 2", "12", " 1A2B", " 4\u20130", " ●○○", " ••", "\xa01\xa02", ": one is well placed"]


@st.composite
def texts(draw):
    code = st.text(draw(st.sampled_from(ALPHABETS)), min_size=3, max_size=5)
    turns = draw(st.lists(st.tuples(code, st.sampled_from(REPLIES)), min_size=1, max_size=4))
    return "\n".join(map("".join, turns)) + draw(st.sampled_from(["", "\n"]))


def lines_of(data, block=8192):
    return list(stream_lines(io.BufferedReader(io.BytesIO(data), block), 1000))


@settings(max_examples=300)
@given(texts())
def test_a_game_reads_back_in_any_encoding(text):
    is_mostly_ascii = sum(map(str.isascii, text)) > len(text) / 2
    for encoding in ENCODINGS:
        # Text with neither a byte-order mark nor much ASCII has nothing to tell UTF-16 by.
        if is_mostly_ascii or not encoding.endswith(("le", "be")):
            with suppress(UnicodeEncodeError):
                assert decode(text.encode(encoding), "It") == text, encoding


@pytest.mark.parametrize("encoding", ["gbk", "shift_jis"])
def test_a_remark_in_another_code_page_does_no_harm(encoding):
    assert decode("# ゲーム、\n1234 1 2".encode(encoding), "It").endswith("\n1234 1 2")


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("block", range(100, 116))
def test_a_log_reads_the_same_wherever_its_first_block_ends(encoding, block):
    line = "éàé 1 black\n" if encoding == "cp1252" else "🔴🟢 1 black, 0 white\n"
    assert lines_of((line * 20).encode(encoding), block) == [line] * 20


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_standard_input_is_read_like_a_file(cli, stdin, encoding):
    for more in (), ("--each-line",):
        stdin("éBéB 0 4\r\n".encode(encoding))
        assert "must be BéBé" in cli("check", "-", "--symbols", "éB", *more).out
    stdin("éBéB\r\n".encode(encoding))
    assert "éBéB: " in cli("play", "--mode", "break", "--symbols", "éB").out
