"""Random games, written in every notation among labels, prompts and prose."""

import random
from functools import partial

import pytest
import reference

from pegwise import Rules, Transcript, TranscriptError, parse_transcript, score
from pegwise.cli.commands.score import NOTATION_CHOICES
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import feedback_of
from pegwise.formats.transcripts.assumed_rules import guess_shape
from pegwise.formats.transcripts.doubts import resolve_doubts
from pegwise.formats.transcripts.forms import read_table_or_text
from pegwise.formats.transcripts.found import Reading
from pegwise.formats.transcripts.replies.any_feedback import write_reply
from pegwise.formats.transcripts.replies.notations import NOTATIONS
from pegwise.formats.transcripts.replies.peg_marks import PEG_NOTATIONS
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.short_cut import commonest_turns

KINDS = [
    *(("black-white", name) for name in NOTATIONS),
    *(("positions", name) for name in PEG_NOTATIONS),
    *((feedback, name) for feedback in ("black", "total") for name in ("", "words")),
]
ALPHABETS = ["0-9", "1-6", "A-Z", "red,green,blue,yellow,orange,pink", "🔴🟣🔵🟠"]
CODES = [
    "".join,
    " ".join,
    "-".join,
    lambda code: f"[{']['.join(code)}]",
    lambda code: repr([*code]),
]
LABELS = ["", "{n}. ", "{a}) ", "#{n} ", "Clue {n}: ", ">> ", "Try #{n}:\n", "Type your guess: "]
LAYOUTS = ["{g} -> {r}", "{g}: {r}", "{g}\n{r}", "{g}\nHmm, let me see.\nResult: {r}"]
PROSE = ["", "Can you open it?\n", "My niece sent me 5 clues and I am stuck.\n", "Thanks a lot!\n"]
GARBLED = ["", "???", "the kettle whistles", "qqqqqqqq zz"]


class Post:
    def __init__(self, rng, feedback, notation):
        rules = self.rules = Rules(rng.randint(3, 5), rng.choice(ALPHABETS), feedback=feedback)
        code = partial(rng.choices, rules.symbols, k=rules.pegs)
        secret, self.turns = code(), []
        while len(self.turns) < 3:
            guess = code()
            if sorted(guess) != sorted(secret) and guess not in [turn[0] for turn in self.turns]:
                self.turns.append((guess, score(secret, guess, rules)))
        spell = rng.choice(CODES[len(rules.symbols[0]) > 1 :])
        self.guesses = [spell(guess) for guess, _ in self.turns]
        self.replies = [write_reply(r, feedback_of(rules), notation) for _, r in self.turns]
        layouts = LAYOUTS + ["{r}: {g}", "{r}\n{g}"] * (notation in ("sentence", "squares"))
        self.layout, self.label = rng.choice(layouts), rng.choice(LABELS)
        self.above, self.below, self.between = (rng.choice(PROSE) for _ in range(3))

    def __str__(self):
        turns = [
            self.label.format(n=n, a="ABC"[n - 1]) + self.layout.format(g=guess, r=reply) + "\n"
            for n, guess, reply in zip((1, 2, 3), self.guesses, self.replies, strict=True)
        ]
        return self.above + self.between.join(turns) + self.below

    def is_all_dashes(self):
        return self.rules.feedback != "positions" and set(self.replies) == {"-"}


def posts(kind, count):
    rng = random.Random(repr(kind))
    return [post for _ in range(count) if not (post := Post(rng, *kind)).is_all_dashes()]


@pytest.mark.parametrize("kind", KINDS, ids="-".join)
def test_a_post_reads_back(kind):
    for post in posts(kind, 120):
        game = parse_transcript(str(post), post.rules)
        assert game == Transcript(post.rules, post.turns), str(post)


@pytest.mark.parametrize("kind", KINDS, ids="-".join)
def test_a_damaged_post_is_never_a_shorter_game(kind):
    rng = random.Random(1)
    for post in posts(kind, 120):
        whole = parse_transcript(str(post), post.rules)
        rng.choice([post.guesses, post.replies])[rng.randrange(3)] = rng.choice(GARBLED)
        try:
            game = parse_transcript(str(post), post.rules)
        except TranscriptError:
            continue
        assert game.notes and game.notes != whole.notes, str(post)


@pytest.mark.parametrize("notation", NOTATIONS)
def test_each_writer_is_read_by_the_parser_beside_it(notation):
    rules = Rules(5, 10)
    for reply in reference.all_replies(rules, (0, 0)):
        text = f"01234 {NOTATIONS[notation].write(*reply)}"
        assert parse_transcript(text, rules).turns == (("01234", *reply),)


def test_the_command_offers_real_notations():
    assert set(NOTATION_CHOICES) <= {*NOTATIONS, *PEG_NOTATIONS}


def test_the_short_cut_agrees_with_the_full_reader():
    rng, taken = random.Random(1), 0
    codes = ["123", "0042", "1234", "ABCD", "abc", "one", "Try", "BWB", "good", "12AB", "001"]
    replies = [
        " 1 2",
        ",1,2",
        ": 1A2B",
        " 12",
        "12",
        " 1",
        " 0",
        " BW",
        " -",
        " 1 bull",
        " 2B",
        " 1, 2",
    ]
    replies += [
        " 12, 01",
        " 1 black, 2 white",
        "\t1\t?",
        " +1",
        " GY-",
        " 1/4",
        " white",
        " 1 2 # a",
    ]
    for _ in range(6000):
        turns = [rng.choice(codes) + rng.choice(replies) for _ in range(rng.choice([1, 1, 2]))]
        text = rng.choice([";", "; ", "\n", ",", ", "]).join(turns)
        choices = RuleChoices(
            pegs=rng.choice([None, 3, 4]), symbols=rng.choice([None, "0-9", "A-Z"])
        )
        style = Style.of(rng.choice([None, None, "black"]), rng.choice([None, None, "B,W"]))
        turns = commonest_turns(text, guess_shape(choices), style)
        quick = turns and resolve_doubts(Reading(turns, []), style)
        if isinstance(quick, Reading):
            taken += 1
            assert quick == read_table_or_text(text, guess_shape(choices), style), text
    assert taken > 500


@pytest.mark.parametrize(
    "text",
    [
        "JGCY: -\n???: W\nKYPT: -",
        "JGCY -\nOne letter is correct and well placed\nKYPT -",
        "Type your guess: ECKG: BW\nType your guess: qqqqqqqq zz: W\nType your guess: SEMK: B",
    ],
)
def test_nothing_else_stands_in_for_a_lost_guess_or_reply(text):
    with pytest.raises(TranscriptError):
        parse_transcript(text, Rules(4, 26))
