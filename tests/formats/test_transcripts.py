import json

import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st

from pegwise import (
    LimitError,
    OptionError,
    PegwiseError,
    Rules,
    TranscriptError,
    parse_transcript,
)
from pegwise.core.rule_choices import RuleChoices
from pegwise.formats.transcripts.reader import read_transcript
from pegwise.formats.transcripts.replies.style import Style

DIGITS = Rules.preset("digits")
WORDS = ["zero", "one", "two", "three", "four", "five", "six"]

REPLIES = [
    *(
        template.format
        for template in [
            " {} {}",
            ": ({}, {})",
            " -> {},{}",
            " {}.{}",
            " {}-{}",
            " {}/{}",
            ",{},{}",
            "\t{}\t{}",
            " {}{}",
            " {}A{}B",
            " {}b{}c",
            " => {}B {}W",
            " B={}, W={}",
            " {}S{}B",
            " {}H {}B",
            " +{} -{}",
            ": {} bulls and {} cows",
            " {1} white, {0} black",
            " {} black peg(s), {} white peg(s)",
            " - {} strike {} balls",
            " Black: {}; White: {}",
        ]
    ),
    lambda b, w: " " + ("B" * b + "W" * w or "-"),
    lambda b, w: " " + ("●" * b + "○" * w or "none"),
    lambda b, w: " " + (" ".join(["Fermi"] * b + ["Pico"] * w) or "Bagels"),
    lambda b, w: f" +{b}" * bool(b) + f" -{w}" * bool(w or not b),
    lambda b, w: f" {b} bulls" * bool(b) + f" {w} cows" * bool(w or not b),
    lambda b, w: f": {WORDS[b + w]} numbers are correct, {WORDS[b]} is well placed",
    lambda b, w: f" - {WORDS[b]} well placed, and {WORDS[w]} correct but wrongly placed",
]
GUESSES = [str, str.lower, " ".join, lambda code: f"[{', '.join(code)}]", '"{}"'.format]
LABELS = ["", "{}. ", "Guess {}: ", "{}) ", "Turn #{} - ", "#{} "]
TABLES = [
    ("Guess,Black,White", "{1},{2},{3}"),
    ("Friday;;;\nTurn;Cows;Bulls;Guess", "{0};{3};{2};{1}"),
    ("guess\tresult\tnotes", '{1}\t{2}A{3}B\t"a\nb"'),
    ("| # | Code | A | B |\n|--|:-:|--|--|", "| {0} | `{1}` | {2} | {3} |"),
    ("Guess White Black", "{1}  {3}  {2}"),
    ('"guess","black pegs","white pegs",', '="{1}",{2}.0, {3},'),
]
JSONS = [
    lambda turns: json.dumps(turns),
    lambda turns: repr(turns),
    lambda turns: json.dumps(
        {"history": [[g, [b, w]] for g, b, w in turns], "model": "m"}, indent=1
    ),
    lambda turns: json.dumps([{"Guess": list(g), "white": w, "black": b} for g, b, w in turns]),
    lambda turns: json.dumps([{"guess": g, "feedback": f"{b}A{w}B"} for g, b, w in turns]),
    lambda turns: "\n".join(
        json.dumps({"guess": g, "reply": {"bulls": b, "cows": w}}) for g, b, w in turns
    ),
]


@st.composite
def games(draw):
    rules = Rules(draw(st.integers(3, 6)), draw(st.sampled_from([10, 26])))
    code = st.text(st.sampled_from(rules.symbols), min_size=rules.pegs, max_size=rules.pegs)
    reply = st.sampled_from(reference.all_replies(rules, (0, 0)))
    return rules, [
        (g, *r) for g, r in draw(st.lists(st.tuples(code, reply), min_size=1, max_size=5))
    ]


@settings(max_examples=1500)
@given(games(), st.sampled_from(REPLIES), st.sampled_from(GUESSES), st.data())
def test_any_notation_reads_back(game, reply, guess, data):
    rules, turns = game
    label = data.draw(st.sampled_from(LABELS))
    between = data.draw(st.sampled_from(["\n", "\r\n\r\n", " # ok\n", "; ", ", "]))
    written = [label.format(n) + guess(g) + reply(b, w) for n, (g, b, w) in enumerate(turns, 1)]
    text = between.join(written)
    assert list(parse_transcript(text, rules).turns) == turns
    try:
        assert list(parse_transcript(text).turns) == turns
    except TranscriptError:
        assert guess is GUESSES[2], "only a spaced-out guess may need --pegs"


@given(games(), st.sampled_from(TABLES), st.sampled_from(JSONS))
def test_tables_and_json_read_back(game, table, write_json):
    rules, turns = game
    rows = [table[1].format(number, *turn) for number, turn in enumerate(turns, 1)]
    for text in "\n".join([table[0], *rows]), write_json(turns):
        assert list(parse_transcript(text, rules).turns) == turns
        assert list(parse_transcript(text).turns) == turns


PIECES = [
    *"0123ABWbw ,;:.-+?#|\t\n[](){}\"'",
    "guess",
    "black",
    "white",
    "1234",
    "correct",
    "null",
    "²",
    "٣",
]


@settings(max_examples=2000)
@given(
    st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=25).map("".join),
    st.sampled_from(["", "1234 ", "guess,black,white\n", '[["1234",', '[{"guess":']),
    st.sampled_from([None, DIGITS, Rules(1, "red,b"), Rules(2, "-]#")]),
    st.sampled_from([{}, {"reply": "black"}, {"marks": "+,-"}]),
)
def test_any_text_gives_turns_or_our_own_error(text, start, rules, options):
    try:
        game = parse_transcript(start + text, rules, **options)
    except PegwiseError as error:
        assert 1 <= len(str(error).split("\n")) <= 2
    else:
        assert all(turn.black >= 0 for turn in game.turns)


@pytest.mark.parametrize(
    "unit",
    ["1", "1 ", "1,", "[", "([", " ", "a", "-", "- ", "guess ", '"', "B,", "#1 ", "\u0301\u0323"],
)
@pytest.mark.parametrize("start", ["", "1234 ", "guess,black,white\n"])
def test_a_long_run_of_one_thing(unit, start):
    """Each is so long that a reader of quadratic time would not end."""
    with pytest.raises(PegwiseError):
        parse_transcript(start + unit * (300_000 // len(unit)) + "~" + "\n~" * (unit == "#1 "))


@pytest.mark.parametrize(
    ("text", "options", "turns"),
    [
        ("012312,450101", {}, [("0123", 1, 2), ("4501", 0, 1)]),
        ("0123 1A2B; 4501 1B", {}, [("0123", 1, 2), ("4501", 0, 1)]),
        ("4501 1B; 0123 1B2C", {}, [("4501", 1, 0), ("0123", 1, 2)]),
        ("0123 0B", {}, [("0123", 0, 0)]),
        ("0123 1 ?", {}, [("0123", 1, None)]),
        ("0123 3 1", {"reply": "total-black"}, [("0123", 1, 2)]),
        ("0123 1 3", {"reply": "black-total"}, [("0123", 1, 2)]),
        ("0123 2 1; 4567 1A0B", {"reply": "white-black"}, [("0123", 1, 2), ("4567", 1, 0)]),
        ("0123 ;2 correct\n4567 0", {"reply": "black"}, [("0123", 2, None), ("4567", 0, None)]),
        ("0123 XOO; 4567 -", {"marks": "X,O"}, [("0123", 1, 2), ("4567", 0, 0)]),
        (
            "0123 +--; 4567 -; 8901 0",
            {"marks": "+,-"},
            [("0123", 1, 2), ("4567", 0, 1), ("8901", 0, 0)],
        ),
        ("0123 -> +--; 4567 - +", {"marks": "+,-"}, [("0123", 1, 2), ("4567", 1, 1)]),
        ("0123 1 red, 2 whites", {"marks": ("red", "white")}, [("0123", 1, 2)]),
        ("0123 BWW", {"marks": "W,B"}, [("0123", 2, 1)]),
        ("0123: nothing is correct", {}, [("0123", 0, 0)]),
        ("0123: one is correct but in the wrong place", {}, [("0123", 0, 1)]),
        ("0123: three are correct, one is wrongly placed", {}, [("0123", 2, 1)]),
        ("\uff10\uff11\uff12\uff13\xa01\u20132", {}, [("0123", 1, 2)]),
        ("guess,black,white\n123,1,2\n0,0,?", {}, [("0123", 1, 2), ("0000", 0, None)]),
        ('guess,black,total\n"1,234",1,3', {}, [("1234", 1, 2)]),
        ("Peg 1,Peg 2,Peg 3,Peg 4,B,W\n0,1,2,3,1,2", {}, [("0123", 1, 2)]),
        ("Guess Reply\n0 1 2 3  1 bull, 2 cows", {}, [("0123", 1, 2)]),
        ("n,guess,b,w\n#N/A,0123,1,2\n# a remark", {}, [("0123", 1, 2)]),
        ('```json\n// a remark\n[["0123", 1, 2]]\n```', {}, [("0123", 1, 2)]),
        ("# nothing yet", {}, []),
        ("#1 0123 1A2B\n#2: 4501 0 1 # ok", {}, [("0123", 1, 2), ("4501", 0, 1)]),
        ("#1 - 0123 12; #2) 4501 01", {}, [("0123", 1, 2), ("4501", 0, 1)]),
        ("0123 1 2 #1 of 3\n#4501 0 1\n# 2 4501 0 1\n#2 was lost", {}, [("0123", 1, 2)]),
        ("#1 2026-05-01\n0123 1 2 #2 10 minutes in", {}, [("0123", 1, 2)]),
        ("```0123 1 2```\n```text\n4501 0 1\n```", {}, [("0123", 1, 2), ("4501", 0, 1)]),
        ("note,guess,b,w\n#lucky,0123,1,2\n# no, not, this, one", {}, [("0123", 1, 2)]),
        ('guess,"black\npegs","white\npegs"\n0123,1,2', {}, [("0123", 1, 2)]),
        ('"Your\nguess";b;w\n0123;1;2', {}, [("0123", 1, 2)]),
        ("0123 both black", {}, [("0123", 2, 0)]),
        ("0123 one black, both white", {}, [("0123", 1, 2)]),
        ("0123 both are correct and well placed", {}, [("0123", 2, 0)]),
        ("0123 two are right but both are in the wrong place", {}, [("0123", 0, 2)]),
        ("0123 one is both correct and well placed", {}, [("0123", 1, 0)]),
    ],
)
def test_readings(text, options, turns):
    assert list(parse_transcript(text, DIGITS, **options).turns) == turns


@pytest.mark.parametrize(
    ("text", "turns"),
    [
        ("[A, A, A] -; [B, A, A] -", [("AAA", 0, 0), ("BAA", 0, 0)]),
        ("A, A, A -; B, A, A -", [("AAA", 0, 0), ("BAA", 0, 0)]),
        ("ABC BW; BWB BB", [("ABC", 1, 1), ("BWB", 2, 0)]),
        ("ABC B, B, W", [("ABC", 2, 1)]),
        ("ABC one black, one white", [("ABC", 1, 1)]),
        ("1. [B, A, B] 0 cows, 2. [B, B, B] 3 bulls", [("BAB", 0, 0), ("BBB", 3, 0)]),
        ("Guess 1: [G, B, W] 1 0", [("GBW", 1, 0)]),
        ("Guess 1: G, B, W, 1 0", [("GBW", 1, 0)]),
        ("001 Fermi Pico", [("001", 1, 1)]),
    ],
)
def test_a_guess_is_not_taken_for_a_reply_a_header_or_a_label(text, turns):
    assert list(parse_transcript(text).turns) == turns


@pytest.mark.parametrize(
    ("text", "rules", "words"),
    [
        ("0123 1 2\n\n134 0 3", DIGITS, "Line 3, '134 0 3':\nThe guess '134' has 3 pegs"),
        ("0123 1 2; 134 0 3", DIGITS, "'134' has 3 pegs"),
        ("01234 1", DIGITS, "5 pegs"),
        ("01A3 1 2", DIGITS, "'A'"),
        ("0123", DIGITS, "no reply"),
        ("0123 1", DIGITS, "reply='black'"),
        ("0123 0", DIGITS, "reply='black'"),
        ("0123 1 -2", DIGITS, "no known notation"),
        ("0123 1 2 3", DIGITS, "no known notation"),
        ("0123 2B", DIGITS, "2B may mean"),
        ("0123 2B; 4567 1A1B; 8901 1B1C", DIGITS, "2B may mean"),
        ("0123 XOO", DIGITS, "marks="),
        ("0123 +--", DIGITS, "marks="),
        ("0123 2 correct, 1 misplaced", DIGITS, "blacks or the total"),
        ("3. 0123 1 2\n1. 4567 0 0", DIGITS, "order of play"),
        ("0123 1 2\nguess,black,white\n4567,0,0", DIGITS, "above the header"),
        ("guess,black,white\n0123,1,", DIGITS, "white count is empty"),
        ("guess,black\n0123,1", DIGITS, "reply='black'"),
        ("guess,black,white,cows\n0123,1,2,3", DIGITS, "Two columns"),
        ("guess,black,white\n4501,0,1\n123,1,2", None, "pegs="),
        ('[["0123", 1, 2], [123, 1, 2]]', DIGITS, "Turn 2"),
        ('[["0123", true, 2]]', DIGITS, "Turn 1"),
        ('[["0123", 1.5]]', DIGITS, "Turn 1"),
        ('[["0123", 1, 2]', DIGITS, "cut short"),
        ('[{"guess": "0123", "black": 1, "white": 2, "black": 0}]', DIGITS, "twice"),
        ('[{"guess": "0123", "black": 1, "white": NaN}]', DIGITS, "holds nan"),
        ('[["0123", 1.5, 0]]', DIGITS, "holds 1.5."),
        pytest.param(f"[('0123', 0x{'f' * 4000}, 0)]", DIGITS, "huge number", id="hex"),
        ("#1 0123 1 2\n#2 4501 1X2Y", DIGITS, "Line 2"),
        ("#1 0123 1 2\n#2 450 1 2", DIGITS, "Line 2"),
        ('guess,b,w,note\n0123,1,2,"oops\n4501,0,1,', DIGITS, "never closed"),
        ("012312", None, "pegs="),
        ("1,2,3,4,1,2,5,6,7,8,0,1", None, "pegs="),
        ("red red blue blue 0 0", None, "symbols="),
        ("12AB 1 0", None, "symbols="),
        ("", None, "rules="),
    ],
)
def test_refusals_name_the_line_and_the_cure(text, rules, words):
    with pytest.raises(TranscriptError) as refusal:
        parse_transcript(text, rules)
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "choices", "rules"),
    [
        ("abcd12", {}, Rules.preset("eight-colors")),
        ("ABCD12", {"colors": 6}, Rules(4, "ABCDEF", repeats="guess")),
        ("ABCD12", {"symbols": "ABCDEFGH"}, Rules(4, "ABCDEFGH")),
        ("ABCD12", {"game": "mastermind", "colors": 6}, Rules(4, "ABCDEF")),
        ("ABCZ12", {}, Rules.preset("letters")),
        ("6 8 2 1 0", {}, Rules.preset("lock")),
        ("12_ 1 0", {"blank": "_", "colors": 3}, Rules(3, 3, blank="_")),
        ("123412", {"pegs": 4, "repeats": "none"}, Rules.preset("bulls-and-cows")),
        ("Black White: 1 black", {"symbols": "black,white"}, Rules(2, "black,white")),
        ("12 30 7 1 0", {"colors": 30, "pegs": 3}, Rules(3, 30)),
        ("🔴🟢🟢 1 0", {"symbols": "🔴🟢"}, Rules(3, "🔴🟢")),
    ],
)
def test_assumed_rules(text, choices, rules):
    assert read_transcript(text, RuleChoices(**choices), Style()).rules == rules


def test_a_row_that_is_struck_out_is_noted():
    game = parse_transcript("guess,b,w\n# 0123,1,2\n# a remark", DIGITS)
    assert (game.turns, [note[:6] for note in game.notes]) == ((), ["Line 2"])


def test_a_hash_that_is_a_symbol_starts_no_comment():
    assert len(parse_transcript("guess,b,w\n#@,1,0", Rules(2, "#@")).turns) == 1


def test_restored_zeros_are_noted():
    assert parse_transcript("guess,b,w\n42,1,2", DIGITS).notes == ("Line 2: read 42 as 0042.",)


def test_limits_and_options():
    assert len(parse_transcript("1122 0 1;" * 1000).turns) == 1000
    for text in ("1122 0 1;" * 1001, "#" * (2**20 + 1)):
        with pytest.raises(LimitError):
            parse_transcript(text)
    with pytest.raises(OptionError, match="two different"):
        parse_transcript("1122 X", marks="X")


@pytest.mark.parametrize(
    ("text", "rules", "turns"),
    [
        ("ABCD Black: 1; White: 2", Rules(4, 26), [("ABCD", 1, 2)]),
        ("1 2 3,0,2, 4 5 1,1,1", Rules(3, 10), [("123", 0, 2), ("451", 1, 1)]),
    ],
)
def test_the_end_of_a_reply_is_not_taken_for_the_next_guess(text, rules, turns):
    assert list(parse_transcript(text, rules).turns) == turns
