"""Games as they are posted: puzzles, logs, colours and other languages."""

import pickle
import re

import pytest

from pegwise import Rules, TranscriptError, parse_transcript
from pegwise.core.rule_choices import RuleChoices
from pegwise.formats.transcripts.reader import read_transcript
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.replies.tokens import kind_under
from pegwise.formats.transcripts.vocabulary import WORD, folded, languages, phrases_of
from pegwise.formats.transcripts.writer import turns_in_line

LOCK = Rules.preset("lock")


def read(text, reply=None, marks=None, **choices):
    return read_transcript(text, RuleChoices(**choices), Style.of(reply, marks))


WORDING = {
    "0 0": [
        "all digits are wrong",
        "All three numbers are incorrect!",
        "None of the 3 digits are in the code",
        "no digit is right",
        "not a single match",
        "no matches at all",
        "none of the guessed colours is present in the secret code",
        "所有数字都不对",
        "Aucun chiffre n'est bon",
        "No hay ningún número correcto",
        "Nenhum algarismo está certo",
        "Keine Zahl stimmt",
        "Ни одна цифра не верна",
        "没有一个数字正确",
        "正しい数字はありません",
        "맞는 숫자 없음",
    ],
    "1 0": [
        "A number is right and is in its place",
        "one digit is correct, placed correctly",
        "right spot: 1",
        "one is right in colour and position",
        "one is well placed, the others are wrong",
        "Un seul chiffre est bon et il est à sa place",
        "Una cifra es correcta y está en la posición correcta",
        "Um dígito certo e na posição certa",
        "Eine Zahl ist richtig und richtig platziert",
        "Одна цифра верная и стоит на своём месте",
        "有一個數字正確，而且位置正確",
        "1つの数字が正しく、位置も正しい",
        "숫자 하나는 맞고 위치도 맞음",
    ],
    "0 1": [
        "a digit is correct but placed incorrectly",
        "one's right but it isn't in the right place",
        "One is right, but not its position",
        "one number is right, but it is not in the correct position",
        "one color is in the secret code but in the wrong position",
        "one correct digit in a wrong spot",
        "un chiffre est correct mais n'est pas à la bonne place",
        "un dígito correcto, aunque no en su lugar",
        "um número certo, mas no lugar errado",
        "eine Ziffer stimmt, steht aber nicht an der richtigen Stelle",
        "одна цифра верна, но не на своем месте",
        "一个数字对，但位置不对",
        "一つの数字は正しいが、場所が違う",
        "숫자 한 개는 맞지만 자리가 틀림",
    ],
    "0 2": [
        "Two digits right but both are at wrong positions",
        "two are right, but neither is in the right place",
        "two are correct but all are misplaced",
        "One digit wrong and others in wrong place",
        "两个号码正确，位置都不正确",
    ],
    "1 1": [
        "two are correct, one in the right place and the other in the wrong place",
        "One is right and in its place. Another is right but elsewhere.",
        "Two digits correct, only one rightly placed",
        "1 red 1 white",
        "a bull and a cow",
        "BULL COW",
        "1 well placed, 1 misplaced, 1 wrong",
        "1 taureau, 1 vache",
        "1 бык, 1 корова",
        "1볼 1스트라이크",
        "1ヒット1ブロー",
    ],
}


@pytest.mark.parametrize("reply", WORDING)
def test_wording(reply):
    for words in WORDING[reply]:
        assert turns_in_line(parse_transcript(f"507 - {words}", LOCK)) == f"507 {reply}", words


@pytest.mark.parametrize(
    "words",
    [
        "at least one is correct and well placed",
        "one or two are wrongly placed",
        "not all are wrong",
        "nothing is wrong",
        "all are correct",
        "one is correct",
        "two are right, but not both are well placed",
        "one is well placed. Or not.",
        "one is well placed, and tow are wrongly placed",
        "one is well placed (maybe two)",
        "three are correct, one well placed and one wrongly placed",
        "1 bull, 2 cwos",
        "1 bull, 1 different",
        "b, b, x",
        "I cannot work it out",
        "the kettle whistles",
    ],
)
@pytest.mark.parametrize("form", ["{}\n123 0 0", "123 0 0\n{}", "Hello\n{}\nBye"])
def test_wording_that_is_not_understood(words, form):
    with pytest.raises(TranscriptError, match="507"):
        parse_transcript(form.format(f"507 - {words}"), LOCK)


@pytest.mark.parametrize(
    "text",
    [
        "A. 5-0-7: 1 bull\nB. 1-2-3: 2 cows",
        "S1: [5][0][7] 1A0B\nS2: [1][2][3] 0A2B",
        ">> 5️⃣0️⃣7️⃣ 1 0\n>> 1️⃣2️⃣3️⃣ 0 2",
        "1st try: 507 (1B 0C)\n2nd try: 123 (0B 2C)",
        "**Clue 1. Code 5 0 7:** one is well placed\n**Clue 2. Code 1 2 3:** two are misplaced",
        "  • 507: one is in place\n  • 123: two are out of place",
        "Clue #1:\n`507`\n\n– One is well placed - Clue #2:\n`123`\n\n– Two are wrongly placed",
        "507 -\nOne is well placed\n123 -\nTwo are wrongly placed",
        "Any ideas? 1. 507 one is well placed 2. 123 two are wrongly placed Thanks a lot!",
        "1) One is well placed (507)\n2) Two are wrongly placed (123)",
        "One is well placed\n507\nTwo are wrongly placed\n123",
        "Puzzle 318, from 2026-05-01\n507 1 0\n123 0 2\nI think the answer is 512?",
        "2\n507 1 0\n123 0 2",
        "Black / White\n507 1/0\n123 0/2",
        "507 ⚫x1 ⚪x0\n123 ⚫x0 ⚪x2",
        "guess=507 black=1 white=0 remaining=44\nguess=123 black=0 white=2 remaining=7",
        "Guess | Correct digits | Correct positions\n507 | 1 | 1\n123 | 2 | 0",
        "507\nRight color, right place: 1\nRight color, wrong place: 0\n"
        "123\nRight color, right place: 0\nRight color, wrong place: 2",
        "[1] [5][0][7] 1 0\n[2] [1][2][3] 0 2",
        "\x1b[1;31m507 - one is well placed\x1b[0m\n123 - \x1b[33mtwo\x1b[m are misplaced",
        "| 1 | 507 | 1 | 0 |\n| 2 | 123 | 0 | 2 |",
        "[12:30] Guess 507\n[12:31] 1A0B\n[12:32] Guess 123\n[12:33] 0A2B",
        "Is it 507?\nHow many bulls? (0 - 3)\n1\nGot that.\nHow many cows?\n0\n"
        "Is it 123?\nHow many bulls? (0 - 3)\n0\nGot that.\nHow many cows?\n2",
        "I try 507 (from 720 codes). Cows, bulls? 0,1\nI try 123. Cows, bulls? 20",
        "Type a 3-digit number: 507\nYou guessed 507. You found 1 bull. 9 tries left.\n"
        "Type a 3-digit number: 123\nYou guessed 123. You found 2 cows. 8 tries left.",
        "Your go: 507\n1: 507 B\nYour go: 123\n1: 507 B\n2: 123 WW",
        "Your go: 507\n507 B\nYour go: 123\n507 B\n123 WW",
        "Hidden code: 512 Ann's go: 507 Result: 1 bull\nAnn's go: 123 Result: 2 cows",
        "Computer guesses: 507\nWell placed beads: 1\nMisplaced beads: 0\n"
        "Computer guesses: 123\nWell placed beads: 0\nMisplaced beads: 2",
        "507 Correct: 1. Wrong place: 0.\n123 Correct: 0. Wrong place: 2.",
        "507 1 correct, 0 misplaced\n123 0 correct, 2 misplaced",
        "Score for: 5 0 7\nBulls:1\nCows:0\nScore for: 1 2 3\nBulls:0\nCows:2",
        "MOVE #  1  GUESS ? 507\nYOU HAVE  1  BLACKS AND  0  WHITES.\n"
        "MOVE #  2  GUESS ? 123\nYOU HAVE  0  BLACKS AND  2  WHITES.",
        "Essai;Bien placés;Mal placés\n507;1;0\n123;0;2",
        '[{"guess": "507", "correctPositions": 1, "wrong_positions": 0},'
        '{"guess": "123", "correctPositions": 0, "wrong_positions": 2}]',
        "| guess | bulls | cows |\n| 507 | 1 | 0 |\n| 123 | 0 | 2 |\nWhat comes next?",
    ],
)
def test_layouts(text):
    assert turns_in_line(read(text)) == turns_in_line(read(text, game="lock")) == "507 1 0; 123 0 2"


@pytest.mark.parametrize(
    ("text", "options", "turns", "feedback"),
    [
        ("905 +1\n111 0", {}, "905 1 0; 111 0 0", "black-white"),
        (">LAMP\n>Entry denied.\n>Likeness=1\n>FORK\n>Likeness=0", {}, "LAMP 1; FORK 0", "black"),
        ("lamp: 1/4 correct\nfork: 0/4 correct", {}, "LAMP 1; FORK 0", "black"),
        ("LAMP 1/4", {"feedback": "black"}, "LAMP 1", "black"),
        ("2\n1234 2\n5678 0", {"reply": "black"}, "1234 2; 5678 0", "black"),
        ("Guess: chalk\nTwo letters in common", {"feedback": "total"}, "CHALK 2", "total"),
        (
            "Day 212 3/6\n⬛🟨⬛⬛🟩 ||PLACE||\n🟩⬜⬜⬜🟩 score",
            {},
            "PLACE -Y--G; SCORE G---G",
            "positions",
        ),
        ("Guess 1: roast\nResult: BGBBY", {"feedback": "positions"}, "ROAST -G--Y", "positions"),
        ("1234 ⬛⬛⬛⬛", {"game": "digits"}, "1234 ----", "positions"),
        ("1234 ⬛⬜\n5678 ⬜", {}, "1234 1 1; 5678 0 1", "black-white"),
        (
            "Guess: CRANE\nScore: 1 2\nGuess: PLACE\nBlack: 0\nWhite: 0",
            {},
            "CRANE 1 2; PLACE 0 0",
            "black-white",
        ),
        ("Your go: 507\n507 B\nYour go: 507\n507 B", {}, "507 1 0; 507 1 0", "black-white"),
        ("lamp 1 0\nYour go: fork\nWinner!", {}, "LAMP 1 0; FORK 4 0", "black-white"),
        ("ABCD\nBBWW\nBWBW\nB", {}, "ABCD 2 2; BWBW 1 0", "black-white"),
        (
            "1: 12 - It gives a long hum and two clicks.\n2: 34 - It gives nothing.",
            {"pegs": 2, "marks": "hum,click"},
            "12 1 2; 34 0 0",
            "black-white",
        ),
        ("[10 12] 0 0", {"colors": 12}, "10 12 0 0", "black-white"),
        ("AL 0 0", {"colors": 12}, "AL 0 0", "black-white"),
    ],
)
def test_other_replies(text, options, turns, feedback):
    game = read(text, **options)
    assert (turns_in_line(game), game.rules.feedback) == (turns, feedback)


@pytest.mark.parametrize(
    ("text", "options", "guess", "symbols"),
    [
        ("Red Blue Pink Red 1 2", {}, "red blue pink red", "red green blue yellow orange pink"),
        (
            "['red', 'blue', 'black'] -> (1, 0)",
            {},
            "red blue black",
            "red green blue yellow black white",
        ),
        ("I played red-red-blue-green and got 1 black", {}, "red red blue green", None),
        ("rouge vert bleu : 1 noir", {"colors": 4}, "rouge vert bleu", "rouge vert bleu jaune"),
        ("🔴🔴🔵🔵⚫⚪", {}, "🔴🔴🔵🔵", "🔴 🟢 🔵 🟡 🟠 🟣"),
        ("🟥🟩🟨🟦 ⬛⬜", {}, "🟥🟩🟨🟦", "🟥 🟩 🟦 🟨 🟧 🟪"),
        ("rgbk 1 2", {"game": "classic"}, "red green blue black", None),
        ("blu, bla, W, ye: 1 2", {"game": "classic"}, "blue black white yellow", None),
        ("🔴🟢⚫⚪ 1 2", {"game": "classic"}, "red green black white", None),
        ("guess,b,w\nrrgg,1,2", {"game": "classic"}, "red red green green", None),
    ],
)
def test_colors(text, options, guess, symbols):
    game = read(text, **options)
    assert game.turns[0].guess == guess
    assert symbols in (None, " ".join(game.rules.symbols))


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("Hello\n507 1 0\nBye now", {}, "Passed over 2 lines with no new turn: 1, 3."),
        ("507 1 0 (pure luck)", {}, "some of the words on 1 line"),
        ("Guess: 507\n1 bull\nGuess: 123", {}, "123 has no reply yet"),
        ("Guess: 507\n1 bull\nGuess: 512\nYou win!", {}, "512 is taken for the winning guess"),
        ("Guess: 507\n1 bull\n2 cows\nGuess: 123\n1 cow", {}, "Lines 2 to 3 are read as one"),
        ("Hi\n507\none is well placed. One is right but wrongly placed", {}, "two sentences"),
        ("507 Correct: 2, wrong place: 1", {}, "'Correct' is taken to count the blacks"),
        ("507 -\n123 two are wrongly placed", {}, "a lone dash"),
        ("#1 was lost\n123 0 2", {}, "taken for a comment"),
        ("red green blue 1 0", {}, "made up to 6 with yellow, orange, purple"),
        ("rgbk 1 2", {"game": "classic"}, "b is blue"),
        ("CRANE BBBBB", {}, "feedback='positions'"),
        ("2462 -YG-", {"marks": "G,Y"}, "feedback='positions'"),
        ("TEAR 1/4", {}, "feedback='black'"),
        ("RRGB 1 0", {}, "initials of colours"),
        ("Cows and Bulls\n507 1 0", {}, "reply='white-black'"),
        ("Here white means right place\n507 1 white", {}, "other meanings"),
        ("Me: 507 1 0\nYou: 123 0 2\nMe: 456 0 0\nYou: 789 0 1", {}, "alternate between 'Me'"),
    ],
)
def test_notes(text, options, words):
    assert words in " ".join(read(text, **options).notes)


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("507 1 0\n123\n456 0 0", {}, "'123' has no reply"),
        ("507\nOne is well placed\n123", {}, "'123' has no reply"),
        ("507 1 bull\n2 cows\n123 1 cow", {}, "Line 2, '2 cows':\nThis reply has no guess"),
        ("Is it 507?\nHow many bulls? 1\nHow many cows?\nIs it 123? 0 0", {}, "Line 3"),
        ("Guess: 123\n1 cow\nGuess: 507\nWell placed gizmos: 1", {}, "Line 4"),
        ("Is it 507?\nFoo? 1\nBar? 0", {}, "Line"),
        (
            "Guess: 507\n3 bulls\nWell done\nGuess: 123\n1 cow",
            {},
            "Line 4, 'Guess: 123':\nA second game",
        ),
        ("Game 1\n507 1 0\nGame 2\n123 0 0", {}, "Line 4, '123 0 0':\nA second game"),
        ("1. 507 1 0\n2. 123 0 0\n1. 456 0 1", {}, "A second game may start here"),
        ("3\n507 1 0\n123 0 2", {}, "there are 2"),
        ("Day 212 3/6\n⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩", {}, "squares have no guess"),
        ("lamp camp cord word\nlamp 1", {"reply": "black"}, "look like a list"),
        ("LAMP\nCAMP\nCORD\nWORD\nLAMP 1", {"reply": "black"}, "look like a list"),
        ("507 1 in the right place, 2 right colours", {}, "the whites or the total"),
        ("507 1 hum 2 clicks", {}, "marks="),
        ("bl re re re 1 0", {"game": "classic"}, "'bl' could be blue or black"),
        ("guess,reply\nred blue,1 0\nred grene,0 0", {}, "'grene' is no known colour"),
        ("Top row - one is well placed\n123 - two are misplaced", {}, "Line 1"),
        ("abc 1 0\n123 0 0\n456 0 1", {}, "as 'abc' shows"),
        ("Guess: 507\nBlack: 1\nGrey: 2\nGuess: 123\nBlack: 0\nGrey: 1", {}, "Line 3"),
        ("Guess: 507\nWhtie: 2\nBlack: 1", {}, "Line 2"),
        ("Guess: 507\n1 bull\n2 calves", {}, "marks="),
        ("Guess: 507\nPerfect: 1\nAlmost: 2", {}, "marks="),
        ("Each is guess (cows, bulls)\n507 (1, 0)", {}, "reply='white-black'"),
        ("Guess  Digits right  Places right\n507  2  1", {}, "reply='total-black'"),
        ("rde blue green yellow 1 2", {}, "'rde' stands with the guess"),
        ("red blue green yelow 1 2", {}, "'yelow' stands with the guess"),
        ("light blue, red, green, red: 1 black", {}, "'light' stands with the guess"),
        ("For example, 123 gets 1 bull.\n507 1 0", {}, "123 may be an example"),
        ("507 1 bull\n123 2 cows\nEdit: the last one was 1 cow", {}, "Line 3"),
        ("507 2 correct, 1 misplaced", {}, "Write 2A1B or 1A1B"),
        ("What a fine day", {"game": "lock"}, "No guess of 3 pegs"),
    ],
)
def test_refusals(text, options, words):
    with pytest.raises(TranscriptError) as refusal:
        read(text, **options)
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    "text",
    [
        "507 one is well placed\n123 the kettle whistles\n456 nothing",
        "guess,black,white\n507,1,0\n123,,\n456,0,0",
        '[["507", 1, 0], ["123", "hm"], ["456", 0, 0]]',
    ],
)
def test_a_refusal_has_the_guesses_and_what_was_understood(text):
    with pytest.raises(TranscriptError) as refusal:
        parse_transcript(text)
    error = pickle.loads(pickle.dumps(refusal.value))
    assert error.guesses == ("507", "123", "456")
    assert str(error).endswith(" Understood before it: '507 1 0'.")


def test_rules_that_are_given_keep_their_feedback():
    with pytest.raises(TranscriptError, match="feedback='positions'"):
        parse_transcript("507 🟩🟨⬛", LOCK)


@pytest.mark.parametrize("language", languages())
def test_a_phrase_has_one_meaning(language):
    meanings = {}
    for heading, phrases in phrases_of(language).items():
        lists = "peg", "mark", "field", "share", "repeats", "symbols"
        assert heading.isdigit() or heading.split()[0] in lists or len(kind_under(heading)) <= 1
        for phrase in phrases if " " not in heading else ():
            assert (
                meanings.setdefault(tuple(re.findall(WORD, folded(phrase))), heading) == heading
            ), phrase


@pytest.mark.parametrize(
    "text", ["[1][2][3] 1 0\n[4][5][6] 0 1", "[1] [2] [3] 1 0\n[4] [5] [6] 0 1"]
)
def test_a_first_peg_in_brackets_is_no_label(text):
    assert [turn.guess for turn in parse_transcript(text).turns] == ["123", "456"]


def test_a_spreadsheets_exponents_are_read_unless_they_round():
    table = "guess,black,white\n1.120E+03,1.00E+00,0.00E+00\n{},0,2"
    assert parse_transcript(table.format("5.67800E+03")).turns == (("1120", 1, 0), ("5678", 0, 2))
    with pytest.raises(TranscriptError, match="rounded"):
        parse_transcript(table.format("5.68E+03"))


def test_a_legend_is_passed_over_once_its_order_is_given():
    assert read("White / Black\n507 2/1", reply="white-black").turns == (("507", 1, 2),)


def test_a_word_after_squares_is_a_guess_whatever_it_means():
    assert read("⬛🟨⬛⬛🟩 CRANE\n🟩🟩🟩🟩🟩 PLACE, phew").turns[1] == ("PLACE", "GGGGG")


def test_the_names_of_squares_from_a_chat():
    game = read("CAT :black_large_square::large_yellow_square::green_square:")
    assert game.turns == (("CAT", "-YG"),)
